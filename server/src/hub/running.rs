//! A room's match: starting it, its bots, absent players, holds after a restart, and its end.

use popfall_protocol::{
    Code, GameId, PlayerId, Queue, Seat,
    bot::Bot,
    game::Input,
    wire::{Action, GameState, Hold, Move, ServerMessage},
};

use super::{
    Outlet, RoomCode, Table,
    desk::{Desk, Tick, seconds},
    room::{Change, LEAST_WAIT_AFTER_RESTART_MS, Member, Room, outlets},
};
use crate::{ratings::Glicko, secrets::random_number, store::GameRecord};

const RESUME_COUNTDOWN_MS: Tick = 3000;

pub(super) struct Running {
    pub(super) table: Table,
    pause: Option<Pause>,
    bots: Vec<BotSeat>,
}

#[derive(Clone, Copy)]
enum Pause {
    Waiting { until: Tick },
    Resuming { until: Tick },
}

struct BotSeat {
    seat: Seat,
    /// The bot and its next turn; none while it is thinking.
    idle: Option<(Box<Bot>, Tick)>,
}

/// A bot's turn. It is worked out away from the hub, from what a player would see.
pub(super) struct Thought {
    pub(super) room: RoomCode,
    game: GameId,
    seat: Seat,
    bot: Box<Bot>,
    state: GameState,
    actions: Vec<Action>,
}

impl Thought {
    pub(super) fn think(&mut self) {
        self.actions = self.bot.choose(&self.state, self.seat);
    }
}

/// Where a match came from, if matchmaking made it.
pub(super) struct Pairing {
    pub(super) queue: Queue,
    /// By seat; empty if the match is not rated.
    pub(super) ratings: Vec<Glicko>,
}

impl Running {
    fn new(table: Table, pause: Option<Pause>, now: Tick) -> Self {
        let bot_seat = |(record, seat): (&crate::store::SeatRecord, u8)| {
            let mut bot = Box::new(Bot::new(record.skill?, random_number()));
            let first_turn = now + Tick::from(bot.pause_ms());
            Some(BotSeat { seat: Seat(seat), idle: Some((bot, first_turn)) })
        };
        Self { bots: table.record.seats.iter().zip(0..).filter_map(bot_seat).collect(), table, pause }
    }

    pub(super) fn live_seat(&self, player: PlayerId) -> Option<Seat> {
        self.table.seat_of(player).filter(|&seat| !self.table.game.has_forfeited(seat))
    }

    pub(super) fn send_snapshot(&self, outlet: &Outlet, desk: &mut Desk) {
        let remaining = |until: Tick| (until - desk.now).max(0) as u32;
        let hold = self.pause.map(|pause| match pause {
            Pause::Waiting { until } => Hold::Waiting { remaining_ms: remaining(until) },
            Pause::Resuming { until } => Hold::Resuming { remaining_ms: remaining(until) },
        });
        self.table.send_snapshot(outlet, hold, desk);
    }

    /// The members who still have a seat.
    fn players<'a>(&self, members: &'a [Member]) -> impl Iterator<Item = (Seat, &'a Member)> + Clone {
        members.iter().filter_map(|member| Some((self.live_seat(member.record.player)?, member)))
    }

    /// Those who are past their grace forfeit, but only to someone who is there. If nobody returns, it is void.
    fn judge_absences(&mut self, members: &[Member], grace: Tick, desk: &mut Desk) {
        let is_overdue = |member: &Member| member.away_since().is_some_and(|since| since + grace <= desk.now);
        if !members.iter().any(is_overdue) {
            return;
        }
        let overdue: Vec<_> =
            self.players(members).filter(|(_, member)| is_overdue(member)).map(|(seat, _)| seat).collect();
        let is_waiting = matches!(self.pause, Some(Pause::Waiting { .. }));
        let is_present = |member: &Member| member.outlet().is_some() || member.is_resident() && !is_waiting;
        let inputs = if self.players(members).any(|(_, member)| is_present(member)) {
            overdue.into_iter().map(|seat| Input::Abandon { seat }).collect()
        } else {
            let people = self.players(members).filter(|(_, member)| !member.is_resident()).count();
            Vec::from_iter((people > 0 && overdue.len() == people).then_some(Input::Void {}))
        };
        for input in inputs {
            // Refused only if an earlier one has ended the match.
            let _ = self.table.apply(input, outlets(members), desk);
        }
    }

    /// Returns whether the hold changed.
    fn update_pause(&mut self, members: &[Member], now: Tick) -> bool {
        let is_anyone_away = || self.players(members).any(|(_, member)| member.away_since().is_some());
        let is_anyone_back = || self.players(members).any(|(_, member)| member.outlet().is_some());
        self.pause = match self.pause {
            Some(Pause::Waiting { until }) if !is_anyone_away() || until <= now && is_anyone_back() => {
                Some(Pause::Resuming { until: now + RESUME_COUNTDOWN_MS })
            }
            Some(Pause::Resuming { until }) if until <= now => {
                self.table.run_clock(now);
                None
            }
            _ => return false,
        };
        true
    }

    fn wake_bots(&mut self, room: RoomCode, desk: &mut Desk) {
        for BotSeat { seat, idle } in &mut self.bots {
            if let Some((bot, _)) = idle.take_if(|(_, turn)| self.pause.is_none() && *turn <= desk.now) {
                let (game, state) = (self.table.id, self.table.game.state());
                desk.thoughts.push(Thought { room, game, seat: *seat, bot, state, actions: Vec::new() });
            }
        }
    }
}

impl Room {
    pub(super) fn start_match(&mut self, pairing: Option<Pairing>, desk: &mut Desk) {
        let rating = |seat: usize| pairing.as_ref()?.ratings.get(seat).copied();
        let seated = self
            .seated()
            .enumerate()
            .filter_map(|(seat, member)| Some(member.record.seated(member.record.game?, rating(seat))));
        let record =
            GameRecord { stage: None, seats: seated.collect(), queue: pairing.as_ref().map(|pairing| pairing.queue) };
        let Some(header) =
            desk.match_header(record.seats.iter().map(|seat| seat.game).collect(), self.settings.wins_needed)
        else {
            return;
        };
        self.running = Some(Running::new(Table::start(header, record, Some(self.code), desk), None, desk.now));
        self.members.iter_mut().for_each(|member| member.ready = member.is_resident());
        self.mark(Change::Shown);
        self.publish(desk);
        self.send_snapshots(desk);
    }

    /// The clock stays stopped until the players are back, so the time that the server was down never counts.
    pub(super) fn restore_match(&mut self, table: Table, now: Tick) {
        let until = now + seconds(self.settings.grace_seconds).max(LEAST_WAIT_AFTER_RESTART_MS);
        self.running = Some(Running::new(table, Some(Pause::Waiting { until }), now));
    }

    pub(super) fn send_snapshots(&self, desk: &mut Desk) {
        if let Some(running) = &self.running {
            self.outlets().for_each(|outlet| running.send_snapshot(outlet, desk));
        }
    }

    pub(super) fn play(&mut self, player: PlayerId, request: &Move, desk: &mut Desk) -> Result<(), Code> {
        let running =
            self.running.as_mut().filter(|running| running.table.id == request.game).ok_or(Code::NotYourGame)?;
        running.table.play(player, request, outlets(&self.members), desk)
    }

    pub(super) fn resign(&mut self, player: PlayerId, desk: &mut Desk) -> Result<(), Code> {
        let running = self.running.as_mut().ok_or(Code::NotYourGame)?;
        let seat = running.table.seat_of(player).ok_or(Code::NotYourGame)?;
        running.table.apply(Input::Resign { seat }, outlets(&self.members), desk)
    }

    /// A bot's moves go through the same checks as anyone's.
    pub(super) fn act_on(&mut self, Thought { game, seat, mut bot, state, actions, .. }: Thought, desk: &mut Desk) {
        let Some(running) = self.running.as_mut().filter(|running| running.table.id == game) else { return };
        let player = running.table.record.seats[seat.index()].player;
        for (action, counter) in actions.into_iter().zip(state.seats[seat.index()].counter + 1..) {
            let request = Move { game, round: state.round, counter, seen: state.seq, action };
            let _ = running.table.play(player, &request, outlets(&self.members), desk);
        }
        let next_turn = desk.now + Tick::from(bot.pause_ms());
        if let Some(own) = running.bots.iter_mut().find(|own| own.seat == seat) {
            own.idle = Some((bot, next_turn));
        }
    }

    /// Does all that is due in the match.
    pub(super) fn run_match(&mut self, desk: &mut Desk) {
        let Some(running) = &mut self.running else { return };
        running.table.catch_up(outlets(&self.members), desk);
        running.judge_absences(&self.members, seconds(self.settings.grace_seconds), desk);
        if running.table.game.result().is_some() {
            return self.finish_match(desk);
        }
        let has_hold_changed = running.update_pause(&self.members, desk.now);
        running.wake_bots(self.code, desk);
        if has_hold_changed {
            self.send_snapshots(desk);
        }
    }

    /// Settles the match if it is over.
    pub(super) fn finish_match(&mut self, desk: &mut Desk) {
        if let Some(running) = self.running.take_if(|running| running.table.game.result().is_some()) {
            self.last_game = Some(running.table.id);
            let outcome = running.table.settle(desk);
            desk.out.broadcast(self.outlets(), &ServerMessage::Finished(outcome.into()));
            self.mark(Change::Shown);
        }
    }

    pub(super) fn next_match_wake(&self, now: Tick) -> Option<Tick> {
        let running = self.running.as_ref()?;
        let pause = running.pause.map(|(Pause::Waiting { until } | Pause::Resuming { until })| until);
        let graces =
            self.members.iter().filter_map(|member| Some(member.away_since()? + seconds(self.settings.grace_seconds)));
        let turns = running.bots.iter().filter_map(|bot| Some(bot.idle.as_ref()?.1));
        graces.chain(turns).chain(pause).chain(running.table.next_wake()).filter(|&time| time > now).min()
    }
}
