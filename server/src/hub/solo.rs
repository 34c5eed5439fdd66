//! Stages. The hub holds only the one that a player is at; their other unfinished ones rest in the database.

use std::sync::Arc;

use popfall_protocol::{Code, GameId, PlayerId, Seat, game::Input, wire::ServerMessage};

use super::{
    Caller, Hub, Outlet, Table,
    desk::{Desk, Timer},
    table::void_saved,
};
use crate::{
    catalog::Listed,
    store::{GameRecord, SavedGame, Write},
};

pub(super) struct Solo {
    pub(super) table: Table,
    /// A timed stage runs on while its player is away.
    pub(super) outlet: Option<Outlet>,
}

/// Which game a player asks for.
#[derive(Clone)]
pub(crate) enum Wanted {
    Game(GameId),
    Stage { stage: Arc<Listed>, restart: bool },
}

/// An unfinished attempt as it came from the database.
pub(crate) type Attempt = Result<Table, Box<SavedGame>>;

impl Solo {
    pub(super) fn resign(&mut self, desk: &mut Desk) -> Result<(), Code> {
        self.table.apply(Input::Resign { seat: Seat(0) }, self.outlet.iter(), desk)
    }
}

impl Hub {
    /// The only way to a stage in play: after `work`, it catches up and is settled if it has ended.
    pub(super) fn with_solo<T>(&mut self, player: PlayerId, work: impl FnOnce(&mut Solo, &mut Desk) -> T) -> Option<T> {
        let solo = self.solos.get_mut(&player)?;
        let outcome = work(solo, &mut self.desk);
        solo.table.catch_up(solo.outlet.iter(), &mut self.desk);
        if let Some(time) = solo.table.next_wake() {
            self.desk.timers.wake_by(Timer::Solo(player), time);
        }
        if solo.table.game.result().is_some() {
            self.end_solo(player, Table::settle);
        }
        Some(outcome)
    }

    pub(super) fn void_solo(&mut self, player: PlayerId) {
        self.end_solo(player, Table::void);
    }

    fn end_solo(&mut self, player: PlayerId, settle: fn(Table, &mut Desk) -> popfall_protocol::wire::Outcome) {
        let Some(solo) = self.solos.remove(&player) else { return };
        self.desk.timers.cancel(Timer::Solo(player));
        if let Some(online) = self.online.get_mut(&player) {
            online.last_game = Some(solo.table.id);
        }
        let outcome = settle(solo.table, &mut self.desk);
        self.desk.out.broadcast(&solo.outlet, &ServerMessage::Finished(outcome.into()));
    }

    /// The player has looked away. An untimed stage goes back to the database; a timed one cannot be paused.
    pub(super) fn put_solo_aside(&mut self, player: PlayerId) {
        match self.solos.get_mut(&player) {
            Some(solo) if solo.table.game.header().is_timed() => solo.outlet = None,
            Some(solo) => {
                solo.table.checkpoint(&mut self.desk);
                self.solos.remove(&player);
            }
            None => {}
        }
    }

    /// The player goes on to something else, which gives up a timed stage.
    pub(super) fn leave_solo(&mut self, player: PlayerId) {
        self.put_solo_aside(player);
        self.with_solo(player, Solo::resign);
    }

    /// Shows the wanted game if the hub holds it, and says whether it did. If not, the database has all of it.
    pub(crate) fn show_held_game(&mut self, caller: Caller, wanted: &Wanted) -> Result<bool, Code> {
        let (outlet, player) = (self.connection(caller)?.outlet.clone(), caller.player);
        let running = self.whereabouts.get(&player).and_then(|code| self.rooms.get(code)?.running.as_ref());
        if let Some(running) = running.filter(|running| matches!(wanted, Wanted::Game(id) if *id == running.table.id)) {
            running.send_snapshot(&outlet, &mut self.desk);
            return Ok(true);
        }
        let is_wanted = |table: &Table| match wanted {
            Wanted::Game(id) => table.id == *id,
            Wanted::Stage { stage, .. } => table.record.stage.as_ref() == Some(&stage.info.id),
        };
        if !self.solos.get(&player).is_some_and(|solo| is_wanted(&solo.table)) {
            return Ok(false);
        }
        let table = self.solos.remove(&player).map(|solo| Ok(solo.table));
        self.open_stage(caller, wanted.clone(), table).map(|()| true)
    }

    /// Continues `attempt`, or starts the stage if there is none or the player wants a fresh one.
    pub(crate) fn open_stage(&mut self, caller: Caller, wanted: Wanted, attempt: Option<Attempt>) -> Result<(), Code> {
        let (online, player) = (self.connection(caller)?, caller.player);
        let (outlet, member) = (online.outlet.clone(), online.member(None).record);
        self.vacate(player)?;
        let mut attempt = attempt.and_then(|attempt| attempt.map_err(|saved| void_saved(*saved, &mut self.desk)).ok());
        if let Some(table) = attempt.take_if(|_| matches!(wanted, Wanted::Stage { restart: true, .. })) {
            self.solos.insert(player, Box::new(Solo { table, outlet: None }));
            self.with_solo(player, Solo::resign);
        }
        let mut table = match (attempt, wanted) {
            (Some(mut table), _) => {
                // This also marks it as touched, so that it is not removed as abandoned while in play.
                table.checkpoint(&mut self.desk);
                table
            }
            (None, Wanted::Game(_)) => return Err(Code::GameOver),
            (None, Wanted::Stage { stage, .. }) => {
                let record = GameRecord {
                    stage: Some(stage.info.id.clone()),
                    queue: None,
                    seats: vec![member.seated(stage.info.game, None)],
                };
                Table::start(stage.header.clone(), record, None, &mut self.desk)
            }
        };
        // An attempt that a bot has touched stays out of the score tables.
        if member.bot && !std::mem::replace(&mut table.record.seats[0].bot, true) {
            self.desk.out.write(Write::Record { game: table.id, record: table.record.clone() });
        }
        table.record.seats[0].name = member.name;
        table.run_clock(self.desk.now);
        table.send_snapshot(&outlet, None, &mut self.desk);
        self.solos.insert(player, Box::new(Solo { table, outlet: Some(outlet) }));
        self.with_solo(player, |_, _| ());
        Ok(())
    }
}
