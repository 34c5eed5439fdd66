//! A room: its members, and what follows from any change to them.

use popfall_protocol::{
    GameId, GameKind, PlayerId, Queue, Skill,
    api::RoomListing,
    wire::{self, LeftReason, Player, RoomSettings, ServerMessage},
};

use super::{
    Outlet, RoomCode,
    desk::{Desk, Tick, Timer, seconds},
    running::Running,
    table::Audience,
};
use crate::{
    secrets::new_player_id,
    store::{MemberRecord, RoomRecord, Write},
};

/// Clients back off while the server is down, so even a room with a short grace waits this long for them.
pub(super) const LEAST_WAIT_AFTER_RESTART_MS: Tick = 10_000;

pub(super) struct Room {
    pub(super) code: RoomCode,
    pub(super) owner: Option<PlayerId>,
    pub(super) queue: Option<Queue>,
    pub(super) settings: RoomSettings,
    pub(super) members: Vec<Member>,
    /// Those whom the owner removed.
    pub(super) barred: Vec<PlayerId>,
    pub(super) running: Option<Running>,
    /// The latest match to end, so that a move just too late for it gets a fitting refusal.
    pub(super) last_game: Option<GameId>,
    /// Those who have just gone, for the hub to forget.
    pub(super) departed: Vec<PlayerId>,
    change: Change,
}

/// What has happened to a room since it last settled.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Change {
    None,
    /// Members need to be told.
    Shown,
    /// It needs to be stored too.
    Stored,
}

pub(super) struct Member {
    pub(super) record: MemberRecord,
    pub(super) ready: bool,
    pub(super) link: Link,
}

pub(super) enum Link {
    Connected(Outlet),
    AwaySince(Tick),
    /// One of the server's own bots.
    Resident,
}

impl Member {
    pub(super) fn bot(game: GameKind, skill: Skill) -> Self {
        // Brackets cannot be in a nickname, so nobody can pass for one of these.
        let name = format!("Bot ({skill})");
        let record = MemberRecord {
            player: new_player_id(),
            name,
            bot: true,
            skill: Some(skill),
            game: Some(game),
            muted: Vec::new(),
        };
        Self { record, ready: true, link: Link::Resident }
    }

    pub(super) fn is_resident(&self) -> bool {
        matches!(self.link, Link::Resident)
    }

    pub(super) fn outlet(&self) -> Option<&Outlet> {
        if let Link::Connected(outlet) = &self.link { Some(outlet) } else { None }
    }

    pub(super) fn away_since(&self) -> Option<Tick> {
        if let Link::AwaySince(time) = self.link { Some(time) } else { None }
    }

    fn shown(&self) -> wire::Member {
        let MemberRecord { player: id, name, bot, skill, game, .. } = self.record.clone();
        wire::Member {
            player: Player { id, name, bot, skill, rating: None },
            game,
            ready: self.ready,
            connected: self.away_since().is_none(),
        }
    }
}

pub(super) fn outlets(members: &[Member]) -> impl Audience<'_> {
    members.iter().filter_map(Member::outlet)
}

impl Room {
    pub(super) fn new(
        code: RoomCode,
        owner: Option<PlayerId>,
        queue: Option<Queue>,
        settings: RoomSettings,
        members: Vec<Member>,
    ) -> Self {
        Self {
            code,
            owner,
            queue,
            settings,
            members,
            barred: Vec::new(),
            running: None,
            last_game: None,
            departed: Vec::new(),
            change: Change::Stored,
        }
    }

    /// After a restart, everyone's time to return starts afresh.
    pub(super) fn restore(
        code: RoomCode,
        RoomRecord { owner, queue, settings, members, barred }: RoomRecord,
        now: Tick,
    ) -> Self {
        let now = now + (LEAST_WAIT_AFTER_RESTART_MS - seconds(settings.grace_seconds)).max(0);
        let member = |record: MemberRecord| {
            let link = if record.skill.is_some() { Link::Resident } else { Link::AwaySince(now) };
            Member { ready: record.skill.is_some(), record, link }
        };
        Self {
            barred,
            change: Change::None,
            ..Self::new(code, owner, queue, settings, members.into_iter().map(member).collect())
        }
    }

    pub(super) fn mark(&mut self, change: Change) {
        if change > self.change {
            self.change = change;
        }
    }

    pub(super) fn outlets(&self) -> impl Audience<'_> {
        outlets(&self.members)
    }

    pub(super) fn member(&mut self, player: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.record.player == player)
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.record.game.is_some())
    }

    pub(super) fn spectators(&self) -> usize {
        self.members.len() - self.seated().count()
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.seated().count() < self.settings.seats.into()
    }

    /// Whether the player has a seat in the running match, and has not forfeited it.
    pub(super) fn is_playing(&self, player: PlayerId) -> bool {
        self.running.as_ref().is_some_and(|running| running.live_seat(player).is_some())
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.members.iter().all(Member::is_resident)
    }

    pub(super) fn is_listed(&self) -> bool {
        self.settings.public && self.outlets().next().is_some() && (self.queue.is_none() || self.running.is_some())
    }

    /// Leaving a match forfeits it. The leaver still hears how it ended, if that ends it.
    pub(super) fn expel(&mut self, player: PlayerId, reason: LeftReason, desk: &mut Desk) {
        let _ = self.resign(player, desk);
        self.finish_match(desk);
        let Some(index) = self.members.iter().position(|member| member.record.player == player) else { return };
        desk.out.broadcast(self.members.remove(index).outlet(), &ServerMessage::Left { reason });

        self.departed.push(player);
        if self.owner == Some(player) {
            let heirs = self.members.iter().filter(|member| !member.is_resident());
            self.owner = heirs.min_by_key(|member| member.away_since().is_some()).map(|member| member.record.player);
        }
        self.mark(Change::Stored);
    }

    /// When an absent member loses their place. A lobby waits long for its players, since sending an invite
    /// from a phone drops the socket.
    fn expiry(&self, member: &Member, desk: &Desk) -> Option<Tick> {
        let (since, player) = (member.away_since()?, member.record.player);
        let is_needed = self.queue.is_none() && (member.record.game.is_some() || self.owner == Some(player));
        let lobby = seconds(desk.config.versus.lobby_seconds);
        (!self.is_playing(player))
            .then(|| since + if is_needed { lobby } else { lobby.min(seconds(self.settings.grace_seconds)) })
    }

    pub(super) fn settle(&mut self, desk: &mut Desk) {
        self.run_match(desk);
        while let Some(member) =
            self.members.iter().find(|member| self.expiry(member, desk).is_some_and(|time| time <= desk.now))
        {
            self.expel(member.record.player, LeftReason::Left, desk);
        }
        if self.change != Change::None {
            let has_person = self.seated().any(|member| !member.is_resident());
            if has_person && self.is_ready() {
                self.start_match(None, desk);
            }
            self.publish(desk);
        }
        let expiries = self.members.iter().filter_map(|member| self.expiry(member, desk));
        if let Some(time) = expiries.chain(self.next_match_wake(desk.now)).min() {
            desk.timers.wake_by(Timer::Room(self.code), time);
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.running.is_none() && self.seated().count() >= 2 && self.seated().all(|member| member.ready)
    }

    /// Stores and announces what has changed.
    pub(super) fn publish(&mut self, desk: &mut Desk) {
        match std::mem::replace(&mut self.change, Change::None) {
            Change::None => return,
            Change::Shown => {}
            Change::Stored => self.store(desk),
        }
        desk.out.broadcast(self.outlets(), &self.shown());
    }

    /// Answers a request that changed nothing for the others, so that repeating it cannot flood them.
    pub(super) fn show_to(&mut self, player: PlayerId, desk: &mut Desk) {
        let room = self.shown();
        desk.out.broadcast(self.member(player).and_then(|member| member.outlet()), &room);
    }

    pub(super) fn store(&self, desk: &mut Desk) {
        let Self { owner, queue, settings, .. } = *self;
        let members = self.members.iter().map(|member| member.record.clone()).collect();
        let record = RoomRecord { owner, queue, settings, members, barred: self.barred.clone() };
        desk.out.write(Write::Room { code: self.code.to_string(), record });
    }

    fn shown(&self) -> ServerMessage {
        let Self { owner, queue, settings, .. } = *self;
        let members = self.members.iter().map(Member::shown).collect();
        let game = self.running.as_ref().map(|running| running.table.id);
        ServerMessage::Room(wire::Room { code: self.code.to_string(), owner, queue, settings, members, game }.into())
    }

    pub(super) fn listing(&self) -> RoomListing {
        let owner = self.members.iter().find(|member| Some(member.record.player) == self.owner);
        let name = |member: &Member| member.record.name.clone();
        let (seated, spectators) = (self.seated().map(name).collect(), self.spectators() as u32);
        let is_playing = self.running.is_some();
        RoomListing::new(
            self.code.to_string(),
            owner.map(name),
            self.queue,
            self.settings,
            seated,
            spectators,
            is_playing,
        )
    }
}
