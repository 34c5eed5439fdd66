//! The hub owns every room, game and queue, and decides everything in one order.
//!
//! It does no I/O and reads no clock: [`driver`] tells it the time and what happened, commits what it
//! wrote, and only then releases what it said.

mod code;
mod desk;
mod driver;
mod handle;
mod lobby;
mod matchmaking;
mod outlet;
mod presence;
mod recovery;
mod requests;
mod room;
mod running;
mod solo;
mod table;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use popfall_protocol::{
    PlayerId,
    api::RoomListing,
    wire::{LeftReason, NoticeKind, ServerMessage},
};

pub(crate) use self::{
    code::RoomCode,
    driver::Driver,
    handle::Handle,
    outlet::{Caller, Frame, Outlet},
    presence::Online,
    solo::Wanted,
    table::Table,
};
use self::{
    desk::{Desk, Tick, Timer},
    matchmaking::Tickets,
    room::Room,
    solo::Solo,
};
use crate::{config::Config, metrics::Metrics, store::Write};

/// A log is saved whole once it has depended on the journal for this long, so that the journal stays short.
const JOURNAL_KEPT_MS: Tick = 120_000;
const JOURNAL_TRIMMED_EVERY_MS: Tick = 1000;
/// After a restart every log falls due at once. Saving them over this many trims keeps each commit short.
const TRIMS_TO_SAVE_ALL: usize = 30;

pub(crate) struct Hub {
    desk: Desk,
    online: HashMap<PlayerId, Online>,
    rooms: HashMap<RoomCode, Box<Room>>,
    /// The room of everyone who is in one, connected or not.
    whereabouts: HashMap<PlayerId, RoomCode>,
    solos: HashMap<PlayerId, Box<Solo>>,
    tickets: Tickets,
}

/// What a piece of work could leave half done if it panics.
#[derive(Clone, Copy)]
enum Scope {
    Player(PlayerId),
    Room(RoomCode),
    Hub,
}

impl Hub {
    fn new(config: Arc<Config>, metrics: Arc<Metrics>, next_batch: i64) -> Self {
        let (online, rooms, whereabouts, solos) = Default::default();
        Self {
            desk: Desk::new(config, metrics, next_batch),
            online,
            rooms,
            whereabouts,
            solos,
            tickets: Tickets::default(),
        }
    }

    /// Moves the clock on, and does all that is due by then.
    fn advance_to(&mut self, now: Tick) {
        self.desk.now = now;
        while let Some(timer) = self.desk.timers.pop_due(now) {
            match timer {
                Timer::Room(code) => {
                    self.guarded(Scope::Room(code), |hub| hub.with_room(code, |_, _| ()).unwrap_or(()))
                }
                Timer::Solo(player) => {
                    self.guarded(Scope::Player(player), |hub| hub.with_solo(player, |_, _| ()).unwrap_or(()))
                }
                Timer::Matchmaking => self.guarded(Scope::Hub, Self::pair_tickets),
                Timer::Journal => self.guarded(Scope::Hub, Self::trim_journal),
            }
        }
    }

    /// A panic closes the room or voids the stage that it happened in, and touches no other.
    fn guarded(&mut self, scope: Scope, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            tracing::error!("a panic was contained");
            self.discard(scope);
        }
    }

    fn discard(&mut self, scope: Scope) {
        let code = match scope {
            Scope::Room(code) => Some(code),
            Scope::Player(player) => {
                self.void_solo(player);
                self.whereabouts.get(&player).copied()
            }
            Scope::Hub => None,
        };

        if let Some(code) = code {
            self.close_room(code);
        }
    }

    /// The only way to a room: whatever `work` does, the room then catches up, tells its members and is stored.
    fn with_room<T>(&mut self, code: RoomCode, work: impl FnOnce(&mut Room, &mut Desk) -> T) -> Option<T> {
        let room = self.rooms.get_mut(&code)?;
        let outcome = work(room, &mut self.desk);
        room.settle(&mut self.desk);
        for player in room.departed.drain(..) {
            self.whereabouts.remove(&player);
        }
        if room.is_deserted() {
            self.close_room(code);
        }
        Some(outcome)
    }

    fn close_room(&mut self, code: RoomCode) {
        let Some(mut room) = self.rooms.remove(&code) else { return };
        if let Some(running) = room.running.take() {
            let outcome = running.table.void(&mut self.desk);
            self.desk.out.broadcast(room.outlets(), &ServerMessage::Finished(outcome.into()));
        }
        self.desk.out.broadcast(room.outlets(), &ServerMessage::Left { reason: LeftReason::Closed });
        for player in room.members.iter().map(|member| member.record.player).chain(room.departed.iter().copied()) {
            self.whereabouts.remove(&player);
        }
        self.desk.timers.cancel(Timer::Room(code));
        self.desk.out.write(Write::CloseRoom { code: code.to_string() });
    }

    fn tables<'a>(
        rooms: &'a mut HashMap<RoomCode, Box<Room>>,
        solos: &'a mut HashMap<PlayerId, Box<Solo>>,
    ) -> impl Iterator<Item = &'a mut Table> {
        let matches = rooms.values_mut().filter_map(|room| Some(&mut room.running.as_mut()?.table));
        matches.chain(solos.values_mut().map(|solo| &mut solo.table))
    }

    fn trim_journal(&mut self) {
        let (mut oldest, mut saves_left) = (None, (self.rooms.len() + self.solos.len()).div_ceil(TRIMS_TO_SAVE_ALL));
        for table in Self::tables(&mut self.rooms, &mut self.solos) {
            match table.journalled_since {
                Some((_, since)) if saves_left > 0 && self.desk.now - since >= JOURNAL_KEPT_MS => {
                    table.checkpoint(&mut self.desk);
                    saves_left -= 1;
                }
                Some((batch, _)) => oldest = Some(oldest.unwrap_or(batch).min(batch)),
                None => {}
            }
        }
        self.desk.out.trim_journal(oldest);
        if oldest.is_some() {
            self.desk.schedule_journal_trim();
        }
    }

    /// Public rooms and quick matches in play, or every room: those with a free seat first.
    pub(crate) fn listings(&self, all: bool, most: usize) -> Vec<RoomListing> {
        let mut rooms: Vec<_> = self.rooms.values().filter(|room| all || room.is_listed()).collect();
        rooms.sort_by_cached_key(|room| (room.running.is_some(), !room.has_free_seat(), room.code));
        rooms.into_iter().take(most).map(|room| room.listing()).collect()
    }

    /// Returns how many were told.
    pub(crate) fn announce(&mut self, kind: NoticeKind, text: String) -> usize {
        self.desk
            .out
            .broadcast(self.online.values().map(|online| &online.outlet), &ServerMessage::Notice { kind, text });
        self.online.len()
    }

    pub(crate) fn update_gauges(&mut self) {
        let games = Self::tables(&mut self.rooms, &mut self.solos).count();
        let metrics = &self.desk.metrics;
        metrics.players.set(self.online.len() as i64);
        metrics.rooms.set(self.rooms.len() as i64);
        metrics.games.set(games as i64);
        metrics.tickets.set(self.tickets.len() as i64);
        metrics.timers.set(self.desk.timers.len() as i64);
    }
}
