//! Sending each request to the room or the stage that it is for.

use std::time::Instant;

use popfall_protocol::{
    Code, GameId, GameKind, PlayerId, Queue, Refusal, bot,
    wire::{ClientMessage, Move, RoomSettings, ServerMessage},
};

use super::{
    Caller, Hub, RoomCode,
    lobby::check_settings,
    room::{Change, Member, Room},
    solo::Solo,
};

impl Hub {
    /// `read_at` is when the socket gave it up.
    pub(super) fn request(&mut self, caller: Caller, request: ClientMessage, read_at: Instant) {
        if self.connection(caller).is_err() {
            return;
        }
        let player = caller.player;
        let outcome = match request {
            ClientMessage::Move(request) => match self.play(player, &request) {
                Ok(()) => return self.desk.out.mail.moves.push(read_at),
                Err(code) => Err(Refusal { counter: Some(request.counter), ..code.into() }),
            },
            ClientMessage::Resign { game } => self.resign(player, game).map_err(Refusal::from),
            ClientMessage::Hint { game } => self.hint(player, game).map_err(Refusal::from),
            ClientMessage::CreateRoom { settings, game } => self.create_room(caller, settings, game),
            ClientMessage::CancelSearch {} => self.cancel_search(player).map_err(Refusal::from),
            ClientMessage::AcceptBot { skill } => self.accept_bot(player, skill).map_err(Refusal::from),
            request => self
                .with_own_room(player, |room, desk| room.handle(player, request, desk))
                .unwrap_or(Err(Code::NotInRoom.into())),
        };
        if let Err(refusal) = outcome {
            self.refuse(caller, refusal);
        }
    }

    /// In order with all else that the connection is told.
    pub(crate) fn refuse(&mut self, caller: Caller, refusal: Refusal) {
        if let Ok(outlet) = self.connection(caller).map(|online| online.outlet.clone()) {
            self.desk.refuse(&outlet, refusal);
        }
    }

    fn play(&mut self, player: PlayerId, request: &Move) -> Result<(), Code> {
        let in_room = self.with_own_room(player, |room, desk| room.play(player, request, desk));
        let played = in_room.or_else(|| {
            self.with_solo(player, |Solo { table, outlet }, desk| match table.id == request.game && outlet.is_some() {
                true => table.play(player, request, outlet.iter(), desk),
                false => Err(Code::NotYourGame),
            })
        });
        played
            .unwrap_or(Err(Code::NotYourGame))
            .map_err(|code| if code == Code::NotYourGame { self.why_not_in(player, request.game) } else { code })
    }

    fn why_not_in(&self, player: PlayerId, game: GameId) -> Code {
        let last_match = self.whereabouts.get(&player).and_then(|code| self.rooms.get(code)?.last_game);
        let last_stage = self.online.get(&player).and_then(|online| online.last_game);
        if [last_match, last_stage].contains(&Some(game)) { Code::GameOver } else { Code::NotYourGame }
    }

    fn resign(&mut self, player: PlayerId, game: GameId) -> Result<(), Code> {
        let in_room = self.with_own_room(player, |room, desk| {
            room.running.as_ref().is_some_and(|running| running.table.id == game).then(|| room.resign(player, desk))
        });
        let in_stage = || {
            self.with_solo(player, |solo, desk| {
                (solo.table.id == game && solo.outlet.is_some()).then(|| solo.resign(desk))
            })
        };
        in_room.or_else(in_stage).flatten().unwrap_or_else(|| Err(self.why_not_in(player, game)))
    }

    fn hint(&mut self, player: PlayerId, game: GameId) -> Result<(), Code> {
        let solo = self
            .solos
            .get(&player)
            .filter(|solo| solo.table.id == game && !solo.table.game.header().is_timed())
            .ok_or(Code::NoHint)?;
        let state = solo.table.game.state();
        let [from, to] = bot::hint(&state.seats[0]).ok_or(Code::NoHint)?;
        self.desk.out.broadcast(&solo.outlet, &ServerMessage::Hint { seq: state.seq, from, to });
        Ok(())
    }

    pub(super) fn check_room_space(&self) -> Result<(), Code> {
        if self.rooms.len() < self.desk.config.limits.max_rooms { Ok(()) } else { Err(Code::TooManyRooms) }
    }

    /// The caller settles it, with [`Hub::with_room`].
    pub(super) fn open_room(
        &mut self,
        owner: Option<PlayerId>,
        queue: Option<Queue>,
        settings: RoomSettings,
        members: Vec<Member>,
    ) -> RoomCode {
        let code = std::iter::repeat_with(RoomCode::random)
            .find(|code| !self.rooms.contains_key(code))
            .expect("the search is endless");
        self.insert_room(Room::new(code, owner, queue, settings, members));
        code
    }

    pub(super) fn insert_room(&mut self, room: Room) {
        let people = room.members.iter().filter(|member| !member.is_resident());
        self.whereabouts.extend(people.map(|member| (member.record.player, room.code)));
        self.rooms.insert(room.code, Box::new(room));
    }

    fn create_room(&mut self, caller: Caller, settings: RoomSettings, game: Option<GameKind>) -> Result<(), Refusal> {
        check_settings(&settings)?;
        self.check_room_space()?;
        let owner = self.connection(caller)?.member(game.map(|game| settings.only_game.unwrap_or(game)));
        self.vacate(caller.player)?;
        let code = self.open_room(Some(caller.player), None, settings, vec![owner]);
        self.with_room(code, |_, _| ());
        Ok(())
    }

    /// Joining the room that one is in already only shows it again.
    pub(crate) fn join_room(&mut self, caller: Caller, code: RoomCode, game: Option<GameKind>) -> Result<(), Code> {
        let (room, player) = (self.rooms.get(&code).ok_or(Code::UnknownRoom)?, caller.player);
        let online = self.connection(caller)?;
        let (outlet, member) =
            (online.outlet.clone(), online.member(game.map(|game| room.settings.only_game.unwrap_or(game))));
        let is_new = self.whereabouts.get(&player) != Some(&code);
        if is_new {
            if room.barred.contains(&player) {
                return Err(Code::RemovedFromRoom);
            }
            room.check_space(game.is_some(), &self.desk)?;
            self.vacate(player)?;
            self.whereabouts.insert(player, code);
        }
        self.with_room(code, |room, desk| {
            if is_new {
                room.members.push(member);
                room.mark(Change::Stored);
                room.publish(desk);
            } else {
                room.show_to(player, desk);
            }
            room.running.iter().for_each(|running| running.send_snapshot(&outlet, desk));
        });
        Ok(())
    }
}
