//! A game in play, of a stage or a match: its rules, its log and its clock.

use std::{num::NonZeroU32, sync::Arc};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use popfall_protocol::{
    Code, GameId, MatchTime, PlayerId, Seat, Seed,
    game::{Entry, Game, Input},
    wire::{GameResult, Hold, Move, Outcome, Pace, Reason, SeatResult, ServerMessage, Snapshot},
};
use skillratings::Outcomes;

use super::{
    Outlet, RoomCode,
    desk::{Desk, Tick},
};
use crate::{
    clock::wall_time,
    config::Config,
    ratings::Glicko,
    secrets::{new_game_id, new_seed},
    store::{GameRecord, Log, NewGame, ResultRecord, SavedGame, SeatRecord, Settlement, StoredHeader, Write},
};

/// Those who are sent a game's diffs.
pub(super) trait Audience<'a>: Iterator<Item = &'a Outlet> + Clone {}
impl<'a, T: Iterator<Item = &'a Outlet> + Clone> Audience<'a> for T {}

pub(crate) struct Table {
    pub(super) id: GameId,
    pub(super) game: Game,
    pub(super) record: GameRecord,
    /// The first journal row that the stored log depends on, and when it was written.
    pub(super) journalled_since: Option<(i64, Tick)>,
    header: Arc<StoredHeader>,
    seed: Seed,
    log: Log,
    /// The hub's time at match time 0, while the clock runs.
    origin: Option<Tick>,
    /// By seat; empty if there is no limit.
    paces: Vec<DefaultDirectRateLimiter>,
}

fn pace(config: &Config, game: &Game) -> Option<Pace> {
    let limits = &config.limits;
    (game.header().is_timed() && !limits.no_rate_limits)
        .then_some(Pace { per_second: limits.moves_per_second, burst: limits.move_burst })
}

impl Table {
    fn new(id: GameId, header: Arc<StoredHeader>, seed: Seed, record: GameRecord, config: &Config) -> Self {
        let game = Game::new(header.header.clone(), seed);
        let at_least_one = |count: u16| NonZeroU32::new(count.into()).unwrap_or(NonZeroU32::MIN);
        let quota = pace(config, &game)
            .map(|pace| Quota::per_second(at_least_one(pace.per_second)).allow_burst(at_least_one(pace.burst)));
        let paces = record.seats.iter().filter_map(|_| quota.map(RateLimiter::direct)).collect();
        Self { id, game, record, journalled_since: None, header, seed, log: Log::default(), origin: None, paces }
    }

    pub(super) fn start(
        header: Arc<StoredHeader>,
        record: GameRecord,
        room: Option<RoomCode>,
        desk: &mut Desk,
    ) -> Self {
        let (id, seed, room) = (new_game_id(), new_seed(), room.map(|code| code.to_string()));
        desk.store_header(&header);
        desk.out.write(Write::Start(NewGame { id, room, header: header.id, seed, record: record.clone() }));
        Self { origin: Some(desk.now), ..Self::new(id, header, seed, record, &desk.config) }
    }

    /// Plays a stored log again, with the clock stopped at its end. A game that cannot be is given back, to be voided.
    pub(crate) fn restore(saved: SavedGame, config: &Config) -> Result<Self, Box<SavedGame>> {
        let replay = || {
            let header = saved.header.clone()?;
            if header.header.seats().len() != saved.record.seats.len() {
                return Err("its players do not fit its header".into());
            }
            let mut table = Self::new(saved.id, header, saved.seed, saved.record.clone(), config);
            for entry in saved.log.entries() {
                table.game.replay(entry.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?;
            }
            Ok::<_, String>(table)
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(replay)).unwrap_or(Err("the rules panicked".into()))
        {
            Ok(table) => {
                Ok(Self { journalled_since: saved.journalled_since.map(|batch| (batch, 0)), log: saved.log, ..table })
            }
            Err(cause) => {
                tracing::error!(game = %saved.id, cause, "a game cannot be replayed, and is void");
                Err(saved.into())
            }
        }
    }

    pub(super) fn run_clock(&mut self, now: Tick) {
        self.origin.get_or_insert(now - Tick::from(self.game.time().0));
    }

    pub(super) fn time(&self, now: Tick) -> MatchTime {
        self.origin.map_or(self.game.time(), |origin| MatchTime(u32::try_from(now - origin).unwrap_or(u32::MAX)))
    }

    pub(super) fn next_wake(&self) -> Option<Tick> {
        Some(self.origin? + Tick::from(self.game.next_deadline()?.0))
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.record.seats.iter().position(|seat| seat.player == player).map(|index| Seat(index as u8))
    }

    fn commit<'a>(
        &mut self,
        time: MatchTime,
        input: Input,
        audience: impl Audience<'a>,
        desk: &mut Desk,
    ) -> Result<(), Code> {
        let diff = self.game.apply(time, input)?;
        self.log.push(self.id, Entry::new(input, &diff), &mut desk.out.batch.journal);
        if self.journalled_since.is_none() {
            self.journalled_since = Some((desk.out.batch.number, desk.now));
            desk.schedule_journal_trim();
        }
        desk.out.broadcast(audience, &ServerMessage::Diff(diff));
        Ok(())
    }

    /// Fires the deadlines that have passed, each at its own time.
    pub(super) fn catch_up<'a>(&mut self, audience: impl Audience<'a>, desk: &mut Desk) {
        let now = self.time(desk.now);
        while let Some(deadline) = self.game.next_deadline().filter(|&deadline| deadline <= now) {
            self.commit(deadline, Input::Advance {}, audience.clone(), desk).expect("a game takes its own deadline");
        }
    }

    pub(super) fn apply<'a>(&mut self, input: Input, audience: impl Audience<'a>, desk: &mut Desk) -> Result<(), Code> {
        self.catch_up(audience.clone(), desk);
        self.commit(self.time(desk.now), input, audience, desk)
    }

    /// A repeated or stale move costs nothing; any other counts against the pace, legal or not.
    pub(super) fn play<'a>(
        &mut self,
        player: PlayerId,
        request: &Move,
        audience: impl Audience<'a>,
        desk: &mut Desk,
    ) -> Result<(), Code> {
        let seat = self.seat_of(player).ok_or(Code::NotYourGame)?;
        self.catch_up(audience.clone(), desk);
        let input = self.game.admit(seat, request)?;
        if self.origin.is_none() {
            return Err(Code::OnHold);
        }
        if self.paces.get(seat.index()).is_some_and(|pace| pace.check().is_err()) {
            return Err(Code::TooFast);
        }
        self.commit(self.time(desk.now), input, audience, desk)
    }

    pub(super) fn send_snapshot(&self, outlet: &Outlet, hold: Option<Hold>, desk: &mut Desk) {
        let GameRecord { stage, queue, seats } = &self.record;
        let mut state = self.game.state();
        state.time = self.time(desk.now);
        let snapshot = Snapshot {
            game: self.id,
            seed_hash: self.seed.hash(),
            mode: self.game.header().mode(stage.as_deref(), *queue, seats.iter().any(|seat| seat.rating.is_some())),
            players: seats.iter().map(SeatRecord::shown).collect(),
            you: self.seat_of(outlet.caller().player),
            pace: pace(&desk.config, &self.game),
            hold,
            state,
        };
        desk.out.send(outlet, &ServerMessage::Snapshot(snapshot.into()));
    }

    pub(super) fn checkpoint(&mut self, desk: &mut Desk) {
        self.journalled_since = None;
        desk.out.write(Write::Checkpoint { game: self.id, log: self.log.clone() });
    }

    /// Stores the game's result, or a void one if it has none.
    pub(super) fn settle(self, desk: &mut Desk) -> Outcome {
        let result = self.game.result().cloned().unwrap_or_else(|| void_result(&self.record));
        let new_ratings = new_ratings(&self.record, &result);
        let record = ResultRecord::new(self.record, &result, &new_ratings);
        let StoredHeader { id: header, content, .. } = *self.header;
        write_settlement(
            Settlement {
                id: self.id,
                header,
                content,
                seed: self.seed,
                record,
                log: self.log,
                finished_at: wall_time(),
            },
            desk,
        )
    }

    /// Ends a game whose rules may be in any state.
    pub(super) fn void(mut self, desk: &mut Desk) -> Outcome {
        let end = || self.commit(self.game.time(), Input::Void {}, [].iter(), desk);
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(end));
        self.settle(desk)
    }
}

/// The log is kept as it is, for whoever wants to find out what went wrong.
pub(super) fn void_saved(saved: SavedGame, desk: &mut Desk) -> Outcome {
    let SavedGame { id, header_id: header, seed, record, log, .. } = saved;
    let result = void_result(&record);
    let record = ResultRecord::new(record, &result, &[]);
    write_settlement(Settlement { id, header, content: 0, seed, record, log, finished_at: wall_time() }, desk)
}

fn write_settlement(mut settlement: Settlement, desk: &mut Desk) -> Outcome {
    let outcome = settlement.record.outcome(settlement.id, settlement.seed, settlement.finished_at);
    tracing::debug!(game = %outcome.game, reason = ?outcome.result.reason, "a game ended");
    settlement.record.forget_names();
    desk.out.write(Write::Settle(settlement));
    outcome
}

fn void_result(record: &GameRecord) -> GameResult {
    let seat = SeatResult { won: false, place: 1, score: 0, stars: 0, wins: 0, out: None };
    GameResult { reason: Reason::Void, seats: vec![seat; record.seats.len()] }
}

/// The ratings at the start are still current, since a player is in one match at a time.
fn new_ratings(record: &GameRecord, result: &GameResult) -> Vec<Glicko> {
    let (
        [SeatRecord { rating: Some(first), .. }, SeatRecord { rating: Some(second), .. }],
        [first_result, second_result],
    ) = (&record.seats[..], &result.seats[..])
    else {
        return Vec::new();
    };
    let (for_first, for_second) = match (first_result.won, second_result.won) {
        _ if result.reason == Reason::Void => return Vec::new(),
        (true, _) => (Outcomes::WIN, Outcomes::LOSS),
        (_, true) => (Outcomes::LOSS, Outcomes::WIN),
        _ => (Outcomes::DRAW, Outcomes::DRAW),
    };
    vec![first.after(&[(*second, for_first)]), second.after(&[(*first, for_second)])]
}
