//! Quick match: pairing by rating, in a window that widens with the wait.

use popfall_protocol::{
    Code, GameKind, PlayerId, Queue, Skill,
    wire::{RoomSettings, ServerMessage},
};

use super::{
    Caller, Hub,
    desk::{Tick, Timer, seconds},
    room::Member,
    running::Pairing,
};
use crate::store::Standing;

/// Two players this close in rating are paired at once.
const FIRST_WINDOW: f64 = 100.0;
const WIDENING_PER_SECOND: f64 = 50.0;
const REVIEWED_EVERY_MS: Tick = 500;

pub(super) struct Ticket {
    pub(super) member: Member,
    queue: Queue,
    standing: Standing,
    since: Tick,
    bot_offered: bool,
}

impl Ticket {
    /// Only tickets in the same pool are paired.
    fn pool(&self) -> (Queue, bool) {
        (self.queue, self.member.record.bot)
    }

    fn rating(&self) -> f64 {
        self.standing.rating.rating
    }

    fn status(&self) -> ServerMessage {
        ServerMessage::Searching { queue: self.queue, bot_offered: self.bot_offered }
    }
}

/// At most one for each player. It stays short, since any two in a pool are paired within seconds.
#[derive(Default)]
pub(super) struct Tickets(Vec<Ticket>);

impl Tickets {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Ticket> {
        self.0.iter_mut().find(|ticket| ticket.member.record.player == player)
    }

    pub(super) fn remove(&mut self, player: PlayerId) -> Option<Ticket> {
        self.0.extract_if(.., |ticket| ticket.member.record.player == player).next()
    }

    /// The closest two whose gap the longer wait has made acceptable.
    fn take_pair(&mut self, now: Tick) -> Option<[Ticket; 2]> {
        self.0
            .sort_by(|first, second| first.pool().cmp(&second.pool()).then(first.rating().total_cmp(&second.rating())));
        let gaps = self.0.windows(2).enumerate().filter_map(|(index, pair)| {
            let waited = (now - pair[0].since.min(pair[1].since)) as f64 / 1000.0;
            let gap = pair[1].rating() - pair[0].rating();
            (pair[0].pool() == pair[1].pool() && gap <= FIRST_WINDOW + WIDENING_PER_SECOND * waited)
                .then_some((index, gap))
        });
        let (index, _) = gaps.min_by(|first, second| first.1.total_cmp(&second.1))?;
        Some([self.0.remove(index), self.0.remove(index)])
    }
}

fn only_game(queue: Queue) -> Option<GameKind> {
    GameKind::ALL.iter().copied().find(|&game| Queue::from(game) == queue)
}

impl Hub {
    /// Once this has been answered, the player's stored rating is current and nothing can change it.
    pub(crate) fn prepare_search(&mut self, caller: Caller, queue: Queue, game: GameKind) -> Result<(), Code> {
        self.connection(caller)?;
        if only_game(queue).is_some_and(|only| only != game) {
            return Err(Code::GameNotAllowed);
        }
        self.check_not_in_match(caller.player)?;
        self.check_room_space()?;
        self.tickets.remove(caller.player);
        Ok(())
    }

    pub(crate) fn search(
        &mut self,
        caller: Caller,
        queue: Queue,
        game: GameKind,
        standing: Standing,
    ) -> Result<(), Code> {
        let ticket = Ticket {
            member: self.connection(caller)?.member(Some(game)),
            queue,
            standing,
            since: self.desk.now,
            bot_offered: false,
        };
        self.vacate(caller.player)?;
        self.desk.out.broadcast(ticket.member.outlet(), &ticket.status());
        self.tickets.0.push(ticket);
        self.pair_tickets();
        Ok(())
    }

    pub(super) fn cancel_search(&mut self, player: PlayerId) -> Result<(), Code> {
        let ticket = self.tickets.remove(player).ok_or(Code::NotQueued)?;
        self.desk.out.broadcast(ticket.member.outlet(), &ServerMessage::SearchEnded {});
        Ok(())
    }

    pub(super) fn accept_bot(&mut self, player: PlayerId, skill: Skill) -> Result<(), Code> {
        self.check_room_space()?;
        let Ticket { member, queue, .. } = self.tickets.remove(player).ok_or(Code::NotQueued)?;
        // In the mixed queue, the bot brings the other game.
        let other = member.record.game.map_or(GameKind::Bubble, GameKind::other);
        self.start_quick_match(
            [member, Member::bot(only_game(queue).unwrap_or(other), skill)],
            Pairing { queue, ratings: Vec::new() },
        );
        Ok(())
    }

    pub(super) fn pair_tickets(&mut self) {
        let (now, versus) = (self.desk.now, self.desk.config.versus.clone());
        while self.check_room_space().is_ok()
            && let Some([first, second]) = self.tickets.take_pair(now)
        {
            let met_today =
                first.standing.rated_today.iter().filter(|&&opponent| opponent == second.member.record.player).count();
            let is_rated = !first.member.record.bot && met_today < versus.rated_per_pair as usize;
            let ratings = if is_rated { vec![first.standing.rating, second.standing.rating] } else { Vec::new() };
            self.start_quick_match([first.member, second.member], Pairing { queue: first.queue, ratings });
        }
        for ticket in &mut self.tickets.0 {
            if now - ticket.since >= seconds(versus.bot_offer_seconds)
                && !std::mem::replace(&mut ticket.bot_offered, true)
            {
                self.desk.out.broadcast(ticket.member.outlet(), &ticket.status());
            }
        }
        if self.tickets.len() > 0 {
            self.desk.timers.wake_by(Timer::Matchmaking, now + REVIEWED_EVERY_MS);
        }
    }

    fn start_quick_match(&mut self, members: [Member; 2], pairing: Pairing) {
        let settings = RoomSettings { only_game: only_game(pairing.queue), public: true, ..RoomSettings::default() };
        let code = self.open_room(None, Some(pairing.queue), settings, members.into());
        self.with_room(code, |room, desk| room.start_match(Some(pairing), desk));
    }
}
