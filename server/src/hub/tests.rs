//! What would take minutes against a live server, on a clock that the test moves.

use std::time::Instant;

use clap::Parser;
use popfall_protocol::{
    GameKind, Queue,
    wire::{ClientMessage, Encoding, Reason, RoomSettings},
};

use super::*;
use crate::{ratings::Glicko, secrets::TokenHash, store::Standing};

struct Bench {
    hub: Hub,
    outlets: HashMap<PlayerId, Outlet>,
}

impl Bench {
    fn new() -> Self {
        let hub = Hub::new(Config::parse_from(["popfall-server"]).into(), Metrics::new().into(), 1);
        Self { hub, outlets: HashMap::new() }
    }

    fn connect(&mut self, number: u64) -> Caller {
        let outlet = Outlet::new(PlayerId::from_bits(number), Encoding::Postcard, 1000);
        let caller = outlet.caller();
        self.hub.connect(Online::new(outlet.clone(), format!("Player {number}"), false, TokenHash::of(""))).unwrap();
        self.outlets.insert(caller.player, outlet);
        caller
    }

    fn ask(&mut self, caller: Caller, request: ClientMessage) {
        self.hub.request(caller, request, Instant::now());
    }

    fn lobby(&mut self, first: u64) -> [Caller; 2] {
        let callers = [first, first + 1].map(|number| self.connect(number));
        self.ask(
            callers[0],
            ClientMessage::CreateRoom { settings: RoomSettings::default(), game: Some(GameKind::Swap) },
        );
        self.hub.join_room(callers[1], self.hub.whereabouts[&callers[0].player], Some(GameKind::Swap)).unwrap();
        callers
    }

    fn duel(&mut self, first: u64) -> [Caller; 2] {
        let callers = self.lobby(first);
        callers.iter().for_each(|&caller| self.ask(caller, ClientMessage::Ready { ready: true }));
        callers
    }

    fn search(&mut self, number: u64, rating: f64) -> Caller {
        let (caller, rating) = (self.connect(number), Glicko { rating, ..Glicko::NEW });
        self.hub.search(caller, Queue::Swap, GameKind::Swap, Standing { rating, rated_today: Vec::new() }).unwrap();
        caller
    }

    /// Wakes the hub whenever it asks to be, as the driver does.
    fn run_to(&mut self, time: Tick) {
        while let Some(due) = self.hub.desk.timers.next().filter(|&due| due < time) {
            self.hub.advance_to(due);
        }
        self.hub.advance_to(time);
    }

    fn room_of(&self, caller: Caller) -> Option<&Room> {
        self.hub.whereabouts.get(&caller.player).map(|code| &*self.hub.rooms[code])
    }

    fn endings(&mut self, caller: Caller) -> Vec<Reason> {
        self.hub.desk.out.seal().1.release(&self.hub.desk.metrics);

        let ending = |frame| match frame {
            Frame::Message(bytes) => match Encoding::Postcard.decode(&bytes).unwrap() {
                ServerMessage::Finished(outcome) => Some(outcome.result.reason),
                _ => None,
            },
            Frame::Close(..) => None,
        };
        std::iter::from_fn(|| self.outlets[&caller.player].try_take()).filter_map(ending).collect()
    }
}

#[test]
fn a_lobby_keeps_an_absent_owner_for_ten_minutes_and_then_leaves_nothing() {
    let mut bench = Bench::new();
    let [owner, friend] = bench.lobby(1);
    bench.hub.disconnect(owner);
    bench.run_to(599_999);
    assert_eq!(bench.room_of(owner).unwrap().owner, Some(owner.player));
    bench.run_to(600_000);
    assert!(bench.room_of(owner).is_none());
    assert_eq!(bench.room_of(friend).unwrap().owner, Some(friend.player));

    bench.hub.disconnect(friend);
    bench.run_to(1_200_000);
    let Hub { rooms, whereabouts, online, desk, .. } = &bench.hub;
    assert_eq!((rooms.len(), whereabouts.len(), online.len(), desk.timers.len()), (0, 0, 0, 0));
}

#[test]
fn a_player_has_thirty_seconds_to_return_each_time() {
    let mut bench = Bench::new();
    let [leaver, stayer] = bench.duel(1);
    bench.hub.disconnect(leaver);
    bench.run_to(29_999);
    let leaver = bench.connect(1);
    bench.hub.disconnect(leaver);
    bench.run_to(59_998);
    assert_eq!(bench.endings(stayer), []);
    bench.run_to(59_999);
    assert_eq!(bench.endings(stayer), [Reason::Forfeit]);
}

#[test]
fn nobody_forfeits_to_an_opponent_who_is_away_too() {
    let mut bench = Bench::new();
    let [first, second] = bench.duel(1);
    bench.hub.disconnect(first);
    bench.run_to(20_000);
    bench.hub.disconnect(second);
    bench.run_to(40_000);
    assert!(bench.room_of(first).unwrap().running.is_some());
    let second = bench.connect(2);
    assert_eq!(bench.endings(second), [Reason::Forfeit]);
}

#[test]
fn close_ratings_pair_at_once_and_distant_ones_after_a_wait() {
    let mut bench = Bench::new();
    let (novice, expert) = (bench.search(1, 1000.0), bench.search(2, 2000.0));
    let (middling, rival) = (bench.search(3, 1600.0), bench.search(4, 1690.0));
    assert_eq!(bench.room_of(middling).unwrap().code, bench.room_of(rival).unwrap().code);
    bench.run_to(17_999);
    assert!(bench.room_of(novice).is_none());
    bench.run_to(18_000);
    assert_eq!(bench.room_of(novice).unwrap().code, bench.room_of(expert).unwrap().code);
}

#[test]
fn a_panic_in_one_room_takes_no_other_down() {
    let mut bench = Bench::new();
    let ([unlucky, _], [lucky, _]) = (bench.duel(1), bench.duel(3));
    bench.hub.guarded(Scope::Player(unlucky.player), |hub| {
        hub.with_own_room(unlucky.player, |_, _| panic!("a bug")).unwrap()
    });
    assert_eq!(bench.endings(unlucky), [Reason::Void]);
    bench.run_to(3000);
    assert!(bench.room_of(unlucky).is_none());
    assert_eq!(bench.room_of(lucky).unwrap().running.as_ref().unwrap().table.game.seq(), 1);
}

#[test]
fn the_journal_is_trimmed_only_behind_logs_that_are_saved_whole() {
    let mut bench = Bench::new();
    bench.duel(1);
    let (mut first_row, mut is_saved) = (None, false);
    for second in 0..130 {
        bench.run_to(second * 1000);
        let (batch, _) = bench.hub.desk.out.seal();
        first_row = first_row.or((!batch.journal.is_empty()).then_some(batch.number));
        for write in batch.writes {
            match write {
                Write::Checkpoint { .. } | Write::Settle(_) => is_saved = true,
                Write::TrimJournal { before } if first_row.is_some_and(|row| row < before) => return assert!(is_saved),
                _ => {}
            }
        }
    }
    panic!("the journal was never trimmed");
}

#[test]
fn logs_that_fall_due_together_are_saved_a_few_at_a_time() {
    let mut bench = Bench::new();
    for room in 0..60 {
        bench.duel(1 + 2 * room);
    }
    Hub::tables(&mut bench.hub.rooms, &mut bench.hub.solos)
        .for_each(|table| table.journalled_since = Some((1, -JOURNAL_KEPT_MS)));
    let saves = (0..=TRIMS_TO_SAVE_ALL).map(|_| {
        bench.hub.trim_journal();
        bench.hub.desk.out.seal().0.writes.iter().filter(|write| matches!(write, Write::Checkpoint { .. })).count()
    });
    assert_eq!(saves.collect::<Vec<_>>(), [&[2; TRIMS_TO_SAVE_ALL][..], &[0]].concat());
}
