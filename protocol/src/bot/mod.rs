//! Bots. They are given a [`SeatState`], so they see only what a player sees.

mod bubble;
mod ghost;
mod simulate;
mod swap;

pub use simulate::simulate;

use crate::{
    Seat, Skill,
    random::Random,
    swap::Square,
    wire::{Action, Board, GameState, Phase, SeatState},
};

/// A player of either game. Levels differ in the same two ways in both: pace, and how roughly options are judged.
#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    hasty: bool,
    random: Random,
}

/// A turn that a bot could take, and its worth: about 100 for each piece that it clears.
struct Candidate {
    exchange: bool,
    action: Action,
    value: i64,
}

impl Bot {
    /// The same `seed` gives the same choices.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, hasty: false, random: Random::from_number(seed) }
    }

    /// A bot that looks at only a few legal moves and never exchanges, so that one core can run thousands.
    pub fn hasty(seed: u64) -> Self {
        Self { hasty: true, ..Self::new(Skill::Hard, seed) }
    }

    /// How long to wait before the next turn.
    pub fn pause_ms(&mut self) -> u32 {
        let usual = match self.skill {
            Skill::Easy => 3000,
            Skill::Normal => 2000,
            Skill::Hard => 1200,
        };
        usual * (80 + self.random.below(41)) / 100
    }

    /// One turn: a move, perhaps after an exchange. Empty if the seat cannot move now.
    pub fn choose(&mut self, state: &GameState, seat: Seat) -> Vec<Action> {
        let can_move = |seat: &&SeatState| seat.out.is_none() && matches!(state.phase, Phase::Playing { .. });
        let Some(seat) = state.seats.get(seat.index()).filter(can_move) else { return Vec::new() };
        let candidates = match &seat.board {
            Board::Bubble(board) => bubble::candidates(seat, board, self.hasty, &mut self.random),
            Board::Swap(board) if self.hasty => swap::any_swap(board, &mut self.random).into_iter().collect(),
            Board::Swap(board) => swap::candidates(seat, board),
        };
        let doubt = match self.skill {
            Skill::Easy => 90,
            Skill::Normal => 50,
            Skill::Hard => 1,
        };
        let judged =
            |candidate: &Candidate| candidate.value * i64::from(100 - doubt + self.random.below(2 * doubt + 1));
        let Some(best) = candidates.into_iter().max_by_key(judged) else { return Vec::new() };
        best.exchange.then_some(Action::Exchange {}).into_iter().chain([best.action]).collect()
    }
}

/// The swap that a hard bot would make on a Swap board.
pub fn hint(seat: &SeatState) -> Option<[Square; 2]> {
    let Board::Swap(board) = &seat.board else { return None };
    match swap::candidates(seat, board).into_iter().max_by_key(|candidate| candidate.value)?.action {
        Action::Swap { from, to } => Some([from.square()?, to.square()?]),
        _ => None,
    }
}
