//! One room: what its members may do, and what follows from any change. A refused request changes nothing.

use popfall_protocol::{
    Code, GameId, GameKind, PlayerId, Queue, Refusal, Skill,
    api::RoomListing,
    game::{Input, MAX_SEATS, MAX_WINS_NEEDED},
    wire::{self, Emote, LeftReason, Move, RoomSettings, ServerMessage},
};

use super::{
    BotMoves, Member,
    list::Order,
    member::{Presence, connected},
    running::{LEAST_WAIT_MS, Match},
};
use crate::{
    base::address::Address,
    live::{
        Connection, ConnectionId, Tick,
        context::{Context, seconds},
        game::{LiveGame, Origin},
        timers::Timer,
    },
    model::{Glicko, RoomCode, RoomRecord, SeatRecord, Write, text::chat_line},
};

const LONGEST_GRACE_SECONDS: u16 = 300;
/// A list of removed or muted people forgets its earliest past this many.
const MOST_REMEMBERED: usize = 200;

pub(in crate::live) struct Room {
    code: RoomCode,
    /// Not known after a restart.
    opened_from: Option<Address>,
    owner: Option<PlayerId>,
    queue: Option<Queue>,
    settings: RoomSettings,
    members: Vec<Member>,
    /// Those whom the owner removed.
    barred: Vec<PlayerId>,
    running: Option<Match>,
    last_game: Option<GameId>,
    unpublished: Change,
    /// If it has changed since this was last taken: those who have gone.
    news: Option<Vec<PlayerId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    /// Members need to be told.
    Shown,
    /// It needs to be stored too.
    Stored,
}

/// What a queue knows about the match that it makes.
pub(in crate::live) struct Pairing {
    pub(in crate::live) queue: Queue,
    /// By seat; empty if the match is not rated.
    pub(in crate::live) ratings: Vec<Glicko>,
}

pub(in crate::live) fn check_settings(settings: &RoomSettings) -> Result<(), Refusal> {
    let cause = if !(2..=MAX_SEATS).contains(&settings.seats) {
        format!("A room has 2 to {MAX_SEATS} seats.")
    } else if !(1..=MAX_WINS_NEEDED).contains(&settings.wins_needed) {
        format!("A match takes 1 to {MAX_WINS_NEEDED} rounds to win.")
    } else if !(1..=LONGEST_GRACE_SECONDS).contains(&settings.grace_seconds) {
        format!("The time to return is 1 to {LONGEST_GRACE_SECONDS} seconds.")
    } else {
        return Ok(());
    };
    Err(Refusal::new(Code::BadSettings, cause))
}

fn require(condition: bool, otherwise: Code) -> Result<(), Code> {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn remember(list: &mut Vec<PlayerId>, player: PlayerId) {
    list.drain(..list.len().saturating_sub(MOST_REMEMBERED - 1));
    list.push(player);
}

/// What it is.
impl Room {
    pub(super) fn new(
        code: RoomCode,
        opened_from: Option<Address>,
        queue: Option<Queue>,
        settings: RoomSettings,
        members: Vec<Member>,
    ) -> Self {
        let owner = members.first().filter(|_| queue.is_none()).map(|member| member.record.player);
        let (barred, running, last_game, news) = Default::default();
        Self {
            code,
            opened_from,
            owner,
            queue,
            settings,
            members,
            barred,
            running,
            last_game,
            unpublished: Change::Stored,
            news,
        }
    }

    pub(super) fn restore(code: RoomCode, record: RoomRecord, context: &Context) -> Self {
        let RoomRecord { owner, queue, settings, members, barred } = record;
        let members = members.into_iter().map(|record| Member::restore(record, context)).collect();
        Self { owner, barred, unpublished: Change::Shown, ..Self::new(code, None, queue, settings, members) }
    }

    pub(in crate::live) fn code(&self) -> RoomCode {
        self.code
    }

    pub(in crate::live) fn owner(&self) -> Option<PlayerId> {
        self.owner
    }

    pub(super) fn opened_from(&self) -> Option<Address> {
        self.opened_from
    }

    /// The latest match to end.
    pub(in crate::live) fn last_game(&self) -> Option<GameId> {
        self.last_game
    }

    pub(in crate::live) fn game(&self) -> Option<&LiveGame> {
        self.running.as_ref().map(|running| &running.game)
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut LiveGame> {
        self.running.as_mut().map(|running| &mut running.game)
    }

    pub(in crate::live) fn running_match(&self, id: GameId) -> Option<&Match> {
        self.running.as_ref().filter(|running| running.game.id() == id)
    }

    pub(super) fn seat_in_match(&self, player: PlayerId) -> Option<&SeatRecord> {
        let running = self.running.as_ref()?;
        running.game.seats().get(running.seat_of(player)?.index())
    }

    fn is_playing(&self, player: PlayerId) -> bool {
        self.seat_in_match(player).is_some()
    }

    pub(super) fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().filter(|member| !member.is_bot()).map(|member| member.record.player)
    }

    #[cfg(test)]
    pub(in crate::live) fn members(&self) -> &[Member] {
        &self.members
    }

    fn member(&mut self, player: PlayerId) -> Result<&mut Member, Code> {
        self.members.iter_mut().find(|member| member.record.player == player).ok_or(Code::NotInRoom)
    }

    fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.record.game.is_some())
    }

    fn spectators(&self) -> usize {
        self.members.len() - self.seated().count()
    }

    fn has_free_seat(&self) -> bool {
        self.seated().count() < self.settings.seats.into()
    }

    /// Since when nobody has been connected to it, unless it has a match between people, which is never given up.
    pub(super) fn spare_since(&self) -> Option<Tick> {
        let rivals = self.people().filter(|&player| self.is_playing(player)).count();
        let is_spare = rivals < 2 && self.members.iter().all(|member| member.connection().is_none());
        self.members.iter().filter_map(Member::away_since).max().filter(|_| is_spare)
    }

    pub(super) fn order(&self) -> Order {
        Order { is_playing: self.running.is_some(), is_full: !self.has_free_seat() }
    }

    /// Its order in the public list, if it belongs there.
    pub(super) fn rank(&self) -> Option<Order> {
        let is_attended = self.members.iter().any(|member| member.connection().is_some());
        (self.settings.public && is_attended && (self.queue.is_none() || self.running.is_some())).then(|| self.order())
    }

    pub(super) fn listing(&self) -> RoomListing {
        let name = |member: &Member| member.record.name.clone();
        let owner = self.members.iter().find(|member| Some(member.record.player) == self.owner).map(name);
        let (seated, spectators) = (self.seated().map(name).collect(), self.spectators() as u32);
        let Self { code, queue, settings, .. } = *self;
        RoomListing::new(code.to_string(), owner, queue, settings, seated, spectators, self.running.is_some())
    }
}

/// Coming and going.
impl Room {
    pub(in crate::live) fn check_entry(
        &self,
        player: PlayerId,
        is_seated: bool,
        context: &Context,
    ) -> Result<(), Code> {
        require(!self.barred.contains(&player), Code::RemovedFromRoom)?;
        self.check_space(is_seated, context)
    }

    fn check_space(&self, is_seated: bool, context: &Context) -> Result<(), Code> {
        match is_seated {
            true => require(self.has_free_seat(), Code::RoomFull),
            false => require(self.spectators() < context.config.limits.max_spectators, Code::AudienceFull),
        }
    }

    /// A member is only shown it again.
    pub(super) fn admit(&mut self, who: &Connection, game: Option<GameKind>, context: &mut Context) {
        if self.member(who.id.player).is_ok() {
            self.show_to(who.id.player, context);
        } else {
            self.members.push(Member::person(who, game.map(|game| self.settings.only_game.unwrap_or(game))));
            self.mark(Change::Stored);
            self.publish(context);
        }
        self.running.iter().for_each(|running| running.send_snapshot([who.id], context));
    }

    /// Gives the match that the player has a seat in.
    pub(in crate::live) fn reconnect(&mut self, id: ConnectionId, bot: bool, context: &mut Context) -> Option<GameId> {
        let member = self.member(id.player).ok()?;
        (member.presence, member.ready) = (Presence::Connected(id), false);
        let is_relabelled = std::mem::replace(&mut member.record.bot, bot) != bot;
        self.mark(if is_relabelled { Change::Stored } else { Change::Shown });
        self.publish(context);
        let running = self.running.as_ref()?;
        running.send_snapshot([id], context);
        running.seat_of(id.player).map(|_| running.game.id())
    }

    pub(in crate::live) fn disconnect(&mut self, player: PlayerId, context: &Context) {
        if let Ok(member) = self.member(player) {
            (member.presence, member.ready) = (Presence::AwaySince(context.now.tick), false);
            self.mark(Change::Shown);
        }
    }

    /// Leaving a match forfeits it. The leaver still hears how it ended, if that ends it.
    pub(super) fn expel(&mut self, player: PlayerId, reason: LeftReason, context: &mut Context) {
        if let Some(game) = self.game().map(LiveGame::id) {
            let _ = self.resign(player, game, context);
            self.settle_if_over(context);
        }
        let Some(index) = self.members.iter().position(|member| member.record.player == player) else { return };
        context.out.send(self.members.remove(index).connection(), ServerMessage::Left { reason });
        self.news.get_or_insert_default().push(player);
        if self.owner == Some(player) {
            let heirs = self.members.iter().filter(|member| !member.is_bot());
            self.owner = heirs.min_by_key(|member| member.away_since().is_some()).map(|member| member.record.player);
        }
        self.mark(Change::Stored);
    }

    pub(in crate::live) fn rename(&mut self, player: PlayerId, name: &str) {
        self.game_mut().into_iter().for_each(|game| game.rename(player, name));
        self.member(player).into_iter().for_each(|member| member.record.name = name.into());
        self.mark(Change::Stored);
    }

    /// Everyone's time to return starts afresh.
    pub(in crate::live) fn excuse_absences(&mut self, must_count_down: bool, context: &mut Context) {
        let since = context.now.tick + (LEAST_WAIT_MS - self.grace()).max(0);
        for member in self.members.iter_mut().filter(|member| member.away_since().is_some()) {
            member.presence = Presence::AwaySince(since);
        }
        self.running.iter_mut().for_each(|running| running.excuse_absences(must_count_down, &self.members, context));
    }

    fn grace(&self) -> Tick {
        seconds(self.settings.grace_seconds)
    }

    /// When an absent member loses their place. A lobby waits long for its players, since sending an invite
    /// from a phone drops the socket.
    fn expiry(&self, member: &Member, context: &Context) -> Option<Tick> {
        let (since, player) = (member.away_since()?, member.record.player);
        let is_needed = self.queue.is_none() && (member.record.game.is_some() || self.owner == Some(player));
        let lobby = seconds(context.config.versus.lobby_seconds);
        (!self.is_playing(player)).then(|| since + if is_needed { lobby } else { lobby.min(self.grace()) })
    }

    pub(super) fn close(self, context: &mut Context) {
        self.running.into_iter().for_each(|running| running.game.settle(connected(&self.members), context));
        context.out.send(connected(&self.members), ServerMessage::Left { reason: LeftReason::Closed });
        context.out.write(Write::CloseRoom { code: self.code.to_string() });
    }
}

/// Members' requests.
impl Room {
    fn check_game(&self, game: GameKind) -> Result<(), Code> {
        require(self.settings.only_game.is_none_or(|only| only == game), Code::GameNotAllowed)
    }

    /// With no game, in the audience.
    pub(in crate::live) fn take_place(
        &mut self,
        player: PlayerId,
        game: Option<GameKind>,
        context: &mut Context,
    ) -> Result<(), Code> {
        require(!self.is_playing(player), Code::MatchRunning)?;
        game.map_or(Ok(()), |game| self.check_game(game))?;
        if self.member(player)?.record.game.is_some() != game.is_some() {
            self.check_space(game.is_some(), context)?;
        }
        let member = self.member(player)?;
        if (member.record.game, member.ready) == (game, false) {
            self.show_to(player, context);
        } else {
            (member.record.game, member.ready) = (game, false);
            self.mark(Change::Stored);
        }
        Ok(())
    }

    /// Does nothing for someone who is playing, so that it is safe to send again after a reconnect.
    pub(in crate::live) fn set_ready(
        &mut self,
        player: PlayerId,
        ready: bool,
        context: &mut Context,
    ) -> Result<(), Code> {
        if self.is_playing(player) {
            return Ok(());
        }
        let member = self.member(player)?;
        require(member.record.game.is_some(), Code::NotSeated)?;
        if std::mem::replace(&mut member.ready, ready) == ready {
            self.show_to(player, context);
        } else {
            self.mark(Change::Shown);
        }
        Ok(())
    }

    pub(in crate::live) fn chat(&mut self, from: PlayerId, text: &str, context: &mut Context) -> Result<(), Code> {
        require(self.settings.chat && !context.config.no_chat, Code::ChatOff)?;
        let name = self.member(from)?.record.name.clone();
        self.say(from, ServerMessage::Chat { from, name, text: chat_line(text)? }, context)
    }

    pub(in crate::live) fn emote(&self, from: PlayerId, emote: Emote, context: &mut Context) -> Result<(), Code> {
        self.say(from, ServerMessage::Emote { from, emote }, context)
    }

    fn say(&self, speaker: PlayerId, message: ServerMessage, context: &mut Context) -> Result<(), Code> {
        let listeners = self.members.iter().filter(|member| !member.record.muted.contains(&speaker));
        context.out.send(listeners.filter_map(Member::connection), message);
        Ok(())
    }

    pub(in crate::live) fn mute(
        &mut self,
        player: PlayerId,
        other: PlayerId,
        is_muted: bool,
        context: &mut Context,
    ) -> Result<(), Code> {
        let muted = &mut self.member(player)?.record.muted;
        muted.retain(|&known| known != other);
        if is_muted {
            remember(muted, other);
        }
        self.store(context);
        self.show_to(player, context);
        Ok(())
    }
}

/// The owner's requests.
impl Room {
    pub(in crate::live) fn start_now(&mut self, context: &mut Context) -> Result<(), Code> {
        require(self.running.is_none(), Code::MatchRunning)?;
        let are_others_ready = self.seated().all(|member| member.ready || Some(member.record.player) == self.owner);
        require(self.seated().count() >= 2 && are_others_ready, Code::NotReady)?;
        self.start_match(None, context);
        Ok(())
    }

    pub(in crate::live) fn configure(&mut self, settings: RoomSettings) -> Result<(), Refusal> {
        require(self.running.is_none(), Code::MatchRunning)?;
        check_settings(&settings)?;
        if self.seated().count() > settings.seats.into() {
            return Err(Refusal::new(Code::BadSettings, "More players than that are seated."));
        }
        self.settings = settings;
        for member in &mut self.members {
            member.record.game = member.record.game.map(|game| settings.only_game.unwrap_or(game));
            member.ready = member.is_bot();
        }
        self.mark(Change::Stored);
        Ok(())
    }

    pub(in crate::live) fn add_bot(&mut self, game: GameKind, skill: Skill, context: &mut Context) -> Result<(), Code> {
        self.check_game(game)?;
        require(self.has_free_seat(), Code::RoomFull)?;
        self.members.push(Member::bot(game, skill, context));
        self.mark(Change::Stored);
        Ok(())
    }

    /// An owner cannot win by throwing an opponent out.
    pub(in crate::live) fn remove(&mut self, player: PlayerId, context: &mut Context) -> Result<(), Code> {
        let is_person = !self.member(player).map_err(|_| Code::UnknownPlayer)?.is_bot();
        require(!self.is_playing(player), Code::MatchRunning)?;
        if is_person && self.owner != Some(player) {
            remember(&mut self.barred, player);
        }
        self.expel(player, LeftReason::Removed, context);
        Ok(())
    }
}

/// Its match.
impl Room {
    pub(in crate::live) fn start_match(&mut self, pairing: Option<Pairing>, context: &mut Context) {
        let mut ratings = pairing.iter().flat_map(|pairing| &pairing.ratings).copied();
        let seats: Vec<_> = self
            .seated()
            .filter_map(|member| Some(member.record.seated(member.record.game?, ratings.next())))
            .collect();
        let games = seats.iter().map(|seat| seat.game).collect();
        let Some(header) = context.match_header(games, self.settings.wins_needed) else { return };
        let origin = pairing.map_or(Origin::Room(self.code), |pairing| Origin::Queue(self.code, pairing.queue));
        let game = LiveGame::start(origin, header, seats, context);
        self.take_up(game, context);
        self.members.iter_mut().for_each(|member| member.ready = member.is_bot());
        self.mark(Change::Shown);
        self.publish(context);
        self.running.iter().for_each(|running| running.send_snapshot(connected(&self.members), context));
    }

    pub(super) fn take_up(&mut self, game: LiveGame, context: &mut Context) {
        self.running = Some(Match::new(game, self.grace(), context));
    }

    pub(in crate::live) fn play(
        &mut self,
        player: PlayerId,
        request: &Move,
        context: &mut Context,
    ) -> Result<(), Code> {
        self.running.as_mut().ok_or(Code::NotYourGame)?.game.play(player, request, connected(&self.members), context)
    }

    pub(in crate::live) fn resign(&mut self, player: PlayerId, id: GameId, context: &mut Context) -> Result<(), Code> {
        let game = &mut self.running.as_mut().filter(|running| running.game.id() == id).ok_or(Code::NotYourGame)?.game;
        let seat = game.seat_of(player).ok_or(Code::NotYourGame)?;
        game.apply(Input::Resign { seat }, connected(&self.members), context)
    }

    pub(in crate::live) fn play_for_bot(&mut self, turn: BotMoves, context: &mut Context) {
        if let Some(running) = self.running.as_mut().filter(|running| running.game.id() == turn.game) {
            running.play_for_bot(&turn, &self.members, context);
        }
    }

    fn settle_if_over(&mut self, context: &mut Context) {
        if let Some(running) = self.running.take_if(|running| running.game.is_over()) {
            self.last_game = Some(running.game.id());
            running.game.settle(connected(&self.members), context);
            self.mark(Change::Shown);
        }
    }
}

/// What follows from any change.
impl Room {
    fn mark(&mut self, change: Change) {
        self.unpublished = self.unpublished.max(change);
    }

    /// Does all that is due, tells the members, and sets its timer.
    pub(super) fn update(&mut self, context: &mut Context) {
        let now = context.now.tick;
        self.running.iter_mut().for_each(|running| running.update(self.code, &self.members, context));
        self.settle_if_over(context);
        while let Some(member) =
            self.members.iter().find(|member| self.expiry(member, context).is_some_and(|time| time <= now))
        {
            self.expel(member.record.player, LeftReason::Left, context);
        }
        if self.unpublished != Change::None && self.is_ready() {
            self.start_match(None, context);
        }
        self.publish(context);
        let in_match = self.running.as_ref().and_then(|running| running.next_deadline(&self.members, now));
        if let Some(time) = self.members.iter().filter_map(|member| self.expiry(member, context)).chain(in_match).min()
        {
            context.timers.wake_by(Timer::Room(self.code), time);
        }
    }

    /// Bots alone wait for the owner's word.
    fn is_ready(&self) -> bool {
        let has_players = self.seated().count() >= 2 && !self.seated().all(Member::is_bot);
        self.running.is_none() && has_players && self.seated().all(|member| member.ready)
    }

    pub(super) fn take_news(&mut self) -> Option<Vec<PlayerId>> {
        self.news.take()
    }

    fn publish(&mut self, context: &mut Context) {
        match std::mem::replace(&mut self.unpublished, Change::None) {
            Change::None => return,
            Change::Shown => {}
            Change::Stored => self.store(context),
        }
        self.news.get_or_insert_default();
        context.out.send(connected(&self.members), self.shown());
    }

    /// Answers a request that changed nothing for the others, so that repeating it cannot flood them.
    fn show_to(&mut self, player: PlayerId, context: &mut Context) {
        let to = self.member(player).ok().and_then(|member| member.connection());
        context.out.send(to, self.shown());
    }

    fn store(&self, context: &mut Context) {
        let Self { code, owner, queue, settings, .. } = *self;
        let members = self.members.iter().map(|member| member.record.clone()).collect();
        let record = RoomRecord { owner, queue, settings, members, barred: self.barred.clone() };
        context.out.write(Write::Room { code, record });
    }

    fn shown(&self) -> ServerMessage {
        let Self { owner, queue, settings, .. } = *self;
        let (members, game) = (self.members.iter().map(Member::shown).collect(), self.game().map(LiveGame::id));
        ServerMessage::Room(wire::Room { code: self.code.to_string(), owner, queue, settings, members, game }.into())
    }
}
