//! Players coming and going. A seat belongs to the account, and an account has one connection.

use popfall_protocol::{
    Code, GameId, GameKind, PlayerId,
    wire::{LeftReason, ServerMessage, close},
};

use super::{
    Caller, Hub, Outlet, RoomCode,
    room::{Change, Link, Member, Room},
};
use crate::{secrets::TokenHash, store::MemberRecord};

pub(crate) struct Online {
    pub(super) outlet: Outlet,
    name: String,
    pub(super) bot: bool,
    token: TokenHash,
    /// The latest stage to end, so that a move just too late for it gets a fitting refusal.
    pub(super) last_game: Option<GameId>,
}

impl Online {
    pub(crate) fn new(outlet: Outlet, name: String, bot: bool, token: TokenHash) -> Self {
        Self { outlet, name, bot, token, last_game: None }
    }

    pub(super) fn member(&self, game: Option<GameKind>) -> Member {
        let (player, name) = (self.outlet.caller().player, self.name.clone());
        let record = MemberRecord { player, name, bot: self.bot, skill: None, game, muted: Vec::new() };
        Member { record, ready: false, link: Link::Connected(self.outlet.clone()) }
    }
}

impl Hub {
    /// Refused if the connection has been replaced, in which case nobody is listening for the refusal.
    pub(super) fn connection(&self, caller: Caller) -> Result<&Online, Code> {
        self.online.get(&caller.player).filter(|online| online.outlet.caller() == caller).ok_or(Code::BadToken)
    }

    pub(super) fn with_own_room<T>(
        &mut self,
        player: PlayerId,
        work: impl FnOnce(&mut Room, &mut super::Desk) -> T,
    ) -> Option<T> {
        self.with_room(*self.whereabouts.get(&player)?, work)
    }

    /// Replaces any earlier connection. Returns the player's room, and the match that they play in it.
    pub(crate) fn connect(&mut self, online: Online) -> Result<(Option<RoomCode>, Option<GameId>), Code> {
        let (outlet, bot) = (online.outlet.clone(), online.bot);
        let player = outlet.caller().player;
        if bot && self.seat_in_match(player).is_some_and(|seat| seat.rating.is_some()) {
            return Err(Code::InMatch);
        }
        if let Some(earlier) = self.online.insert(player, online) {
            self.desk.out.close(&earlier.outlet, close::REPLACED, "This account connected somewhere else.");
            self.tickets.remove(player);
            self.put_solo_aside(player);
        }
        let game = self.with_own_room(player, |room, desk| {
            let member = room.member(player)?;
            (member.link, member.ready) = (Link::Connected(outlet.clone()), false);
            let is_relabelled = std::mem::replace(&mut member.record.bot, bot) != bot;
            room.mark(if is_relabelled { Change::Stored } else { Change::Shown });
            room.publish(desk);
            let running = room.running.as_ref()?;
            running.send_snapshot(&outlet, desk);
            running.live_seat(player).map(|_| running.table.id)
        });
        Ok((self.whereabouts.get(&player).copied(), game.flatten()))
    }

    pub(super) fn disconnect(&mut self, caller: Caller) {
        if self.connection(caller).is_err() {
            return;
        }
        let player = caller.player;
        self.online.remove(&player);
        self.tickets.remove(player);
        self.put_solo_aside(player);
        self.with_own_room(player, |room, desk| {
            if let Some(member) = room.member(player) {
                (member.link, member.ready) = (Link::AwaySince(desk.now), false);
                room.mark(Change::Shown);
            }
        });
    }

    fn seat_in_match(&self, player: PlayerId) -> Option<&crate::store::SeatRecord> {
        let running = self.rooms.get(self.whereabouts.get(&player)?)?.running.as_ref()?;
        running.table.record.seats.get(running.live_seat(player)?.index())
    }

    pub(super) fn check_not_in_match(&self, player: PlayerId) -> Result<(), Code> {
        self.seat_in_match(player).map_or(Ok(()), |_| Err(Code::InMatch))
    }

    /// Ends whatever a player is at, so that they can start something else. A match they must leave themselves.
    pub(super) fn vacate(&mut self, player: PlayerId) -> Result<(), Code> {
        self.check_not_in_match(player)?;
        if let Some(ticket) = self.tickets.remove(player) {
            self.desk.out.broadcast(ticket.member.outlet(), &ServerMessage::SearchEnded {});
        }
        self.withdraw(player);
        Ok(())
    }

    /// Takes a player out of their room and their stage, forfeiting what cannot wait.
    pub(crate) fn withdraw(&mut self, player: PlayerId) {
        self.with_own_room(player, |room, desk| room.expel(player, LeftReason::Left, desk));
        self.leave_solo(player);
    }

    /// Closes the player's connection, if it used a token that `is_revoked`.
    pub(crate) fn kick(
        &mut self,
        player: PlayerId,
        is_revoked: impl Fn(TokenHash) -> bool,
        code: u16,
        reason: &'static str,
    ) {
        if let Some(outlet) =
            self.online.get(&player).filter(|online| is_revoked(online.token)).map(|online| online.outlet.clone())
        {
            self.desk.out.close(&outlet, code, reason);
            self.disconnect(outlet.caller());
        }
    }

    pub(crate) fn rename(&mut self, player: PlayerId, name: &str) {
        if let Some(online) = self.online.get_mut(&player) {
            online.name = name.into();
        }
        if let Some(ticket) = self.tickets.get_mut(player) {
            ticket.member.record.name = name.into();
        }
        self.with_own_room(player, |room, _| {
            let seats = room.running.iter_mut().flat_map(|running| &mut running.table.record.seats);
            seats.filter(|seat| seat.player == player).for_each(|seat| seat.name = name.into());
            if let Some(member) = room.member(player) {
                member.record.name = name.into();
            }
            room.mark(Change::Stored);
        });
    }
}
