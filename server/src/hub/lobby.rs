//! What members and owners can do in a room. A refused request changes nothing.

use popfall_protocol::{
    Code, GameKind, PlayerId, Refusal, Skill,
    game::{MAX_SEATS, MAX_WINS_NEEDED},
    wire::{ClientMessage, LeftReason, RoomSettings, ServerMessage},
};

use super::{
    desk::Desk,
    room::{Change, Member, Room},
};
use crate::text::chat_line;

const LONGEST_GRACE_SECONDS: u16 = 300;
/// A list of removed or muted people forgets its earliest past this many.
const MOST_REMEMBERED: usize = 200;

pub(super) fn check_settings(settings: &RoomSettings) -> Result<(), Refusal> {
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

impl Room {
    pub(super) fn handle(&mut self, player: PlayerId, request: ClientMessage, desk: &mut Desk) -> Result<(), Refusal> {
        let as_owner = require(self.owner == Some(player), Code::NotOwner);
        match request {
            ClientMessage::LeaveRoom {} => self.expel(player, LeftReason::Left, desk),
            ClientMessage::Sit { game } => self.take_place(player, Some(game), desk)?,
            ClientMessage::Stand {} => self.take_place(player, None, desk)?,
            ClientMessage::Ready { ready } => self.set_ready(player, ready, desk)?,
            ClientMessage::Start {} => as_owner.and_then(|()| self.start_now(player, desk))?,
            ClientMessage::Configure { settings } => {
                as_owner.map_err(Refusal::from).and_then(|()| self.configure(settings))?
            }
            ClientMessage::AddBot { game, skill } => as_owner.and_then(|()| self.add_bot(game, skill))?,
            ClientMessage::Remove { player: other } => as_owner.and_then(|()| self.remove(other, desk))?,
            ClientMessage::Chat { text } => {
                require(self.settings.chat && !desk.config.no_chat, Code::ChatOff)?;
                let name = self.member(player).ok_or(Code::NotInRoom)?.record.name.clone();
                self.say(player, &ServerMessage::Chat { from: player, name, text: chat_line(&text)? }, desk);
            }
            ClientMessage::Emote { emote } => self.say(player, &ServerMessage::Emote { from: player, emote }, desk),
            ClientMessage::Mute { player: other, muted } => self.mute(player, other, muted, desk)?,
            _ => return Err(Code::Malformed.into()),
        }
        Ok(())
    }

    /// Whether there is a seat, or a place in the audience, for one more.
    pub(super) fn check_space(&self, is_seated: bool, desk: &Desk) -> Result<(), Code> {
        if is_seated {
            require(self.has_free_seat(), Code::RoomFull)
        } else {
            require(self.spectators() < desk.config.limits.max_spectators, Code::AudienceFull)
        }
    }

    fn check_game(&self, game: GameKind) -> Result<(), Code> {
        require(self.settings.only_game.is_none_or(|only| only == game), Code::GameNotAllowed)
    }

    fn take_place(&mut self, player: PlayerId, game: Option<GameKind>, desk: &mut Desk) -> Result<(), Code> {
        require(!self.is_playing(player), Code::MatchRunning)?;
        game.map_or(Ok(()), |game| self.check_game(game))?;
        if self.member(player).ok_or(Code::NotInRoom)?.record.game.is_some() != game.is_some() {
            self.check_space(game.is_some(), desk)?;
        }
        let member = self.member(player).ok_or(Code::NotInRoom)?;
        if (member.record.game, member.ready) == (game, false) {
            self.show_to(player, desk);
        } else {
            (member.record.game, member.ready) = (game, false);
            self.mark(Change::Stored);
        }
        Ok(())
    }

    /// Does nothing for someone who is playing, so that it is safe to send again after a reconnect.
    fn set_ready(&mut self, player: PlayerId, ready: bool, desk: &mut Desk) -> Result<(), Code> {
        if self.is_playing(player) {
            return Ok(());
        }
        let member = self.member(player).filter(|member| member.record.game.is_some()).ok_or(Code::NotSeated)?;
        if std::mem::replace(&mut member.ready, ready) == ready {
            self.show_to(player, desk);
        } else {
            self.mark(Change::Shown);
        }
        Ok(())
    }

    fn start_now(&mut self, owner: PlayerId, desk: &mut Desk) -> Result<(), Code> {
        require(self.running.is_none(), Code::MatchRunning)?;
        let are_others_ready = self.seated().all(|member| member.ready || member.record.player == owner);
        require(self.seated().count() >= 2 && are_others_ready, Code::NotReady)?;
        self.start_match(None, desk);
        Ok(())
    }

    fn configure(&mut self, settings: RoomSettings) -> Result<(), Refusal> {
        require(self.running.is_none(), Code::MatchRunning)?;
        check_settings(&settings)?;
        if self.seated().count() > settings.seats.into() {
            return Err(Refusal::new(Code::BadSettings, "More players than that are seated."));
        }
        self.settings = settings;
        for member in &mut self.members {
            member.record.game = member.record.game.map(|game| settings.only_game.unwrap_or(game));
            member.ready = member.is_resident();
        }
        self.mark(Change::Stored);
        Ok(())
    }

    fn add_bot(&mut self, game: GameKind, skill: Skill) -> Result<(), Code> {
        self.check_game(game)?;
        require(self.has_free_seat(), Code::RoomFull)?;
        self.members.push(Member::bot(game, skill));
        self.mark(Change::Stored);
        Ok(())
    }

    /// An owner cannot win by throwing an opponent out.
    fn remove(&mut self, player: PlayerId, desk: &mut Desk) -> Result<(), Code> {
        let is_person = !self.member(player).ok_or(Code::UnknownPlayer)?.is_resident();
        require(!self.is_playing(player), Code::MatchRunning)?;
        if is_person && self.owner != Some(player) {
            remember(&mut self.barred, player);
        }
        self.expel(player, LeftReason::Removed, desk);
        Ok(())
    }

    fn mute(&mut self, player: PlayerId, other: PlayerId, is_muted: bool, desk: &mut Desk) -> Result<(), Code> {
        let muted = &mut self.member(player).ok_or(Code::NotInRoom)?.record.muted;
        muted.retain(|&known| known != other);
        if is_muted {
            remember(muted, other);
        }
        self.store(desk);
        self.show_to(player, desk);
        Ok(())
    }

    fn say(&self, speaker: PlayerId, message: &ServerMessage, desk: &mut Desk) {
        let listeners = self.members.iter().filter(|member| !member.record.muted.contains(&speaker));
        desk.out.broadcast(listeners.filter_map(Member::outlet), message);
    }
}
