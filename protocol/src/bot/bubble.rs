//! Weighing Bubble shots.

use std::sync::LazyLock;

use super::{Candidate, ghost};
use crate::{
    Hex,
    bubble::{Aim, Bubble, Effects, Grid, MAX_ANGLE, Resolution, Scoring},
    random::Random,
    wire::{Action, BubbleBoard, GoalKind, SeatState},
};

const ANGLE_STEP: usize = 100;
const HASTY_ANGLES: usize = 12;
pub(super) const LOSING: i64 = -100_000;

pub(super) static AIMS: LazyLock<Vec<(i32, Aim)>> = LazyLock::new(|| {
    (-MAX_ANGLE..=MAX_ANGLE).step_by(ANGLE_STEP).filter_map(|angle| Some((angle, Aim::new(angle).ok()?))).collect()
});

pub(super) fn candidates(seat: &SeatState, board: &BubbleBoard, hasty: bool, random: &mut Random) -> Vec<Candidate> {
    let grid = Grid::from_view(board);
    let mut landings: Vec<(Hex, i32)> = Vec::with_capacity(32);
    // From the middle outward, so that a cell is reached by its most direct shot.
    let middle = AIMS.len() / 2;
    for turn in 0..if hasty { HASTY_ANGLES } else { AIMS.len() } {
        let index = match turn {
            _ if hasty => middle / 3 + random.index(middle * 4 / 3),
            _ if turn % 2 == 0 => middle + turn / 2,
            _ => middle - turn.div_ceil(2),
        };
        let (angle, aim) = AIMS[index];
        let cell = grid.landing(board.line, aim);
        if landings.iter().all(|(known, _)| *known != cell) {
            landings.push((cell, angle));
        }
    }
    let judge = Judge::new(seat, board, &grid);
    let mut candidates = Vec::with_capacity(2 * landings.len() + 1);
    let hand = [(false, board.loaded), (true, board.next)];
    for &(exchange, bubble) in &hand[..if hasty || board.loaded == board.next { 1 } else { 2 }] {
        for &(cell, angle) in &landings {
            let value = match Resolution::has_effect(&grid, cell, bubble) {
                true if hasty => 300 + i64::from(cell.r - board.top),
                true => judge.clearing(cell, bubble, random),
                false => judge.sticking(cell, bubble),
            };
            candidates.push(Candidate { exchange, action: Action::Shoot { angle }, value });
        }
    }
    if board.charge < board.full_charge && board.loaded != Bubble::Orb && board.next != Bubble::Orb {
        candidates.push(Candidate { exchange: false, action: Action::Feed {}, value: 55 });
    }
    candidates
}

pub(super) struct Judge<'a> {
    board: &'a BubbleBoard,
    grid: &'a Grid,
    effects: Effects,
    /// Bubbles near these are worth more: captives, fairies for a boss, or the first in the ghost's way.
    targets: Vec<Hex>,
    /// How many bubbles are in the ghost's way.
    obstacles: Option<usize>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(seat: &SeatState, board: &'a BubbleBoard, grid: &'a Grid) -> Self {
        let wants = |kind| seat.goals.iter().any(|goal| goal.kind == kind && goal.done < goal.target);
        let targets = board.bubbles.iter().filter_map(|placed| match placed.bubble {
            Bubble::Captive(_) if wants(GoalKind::Rescue) => Some(placed.cell),
            Bubble::Fairy(_) if wants(GoalKind::Boss) => Some(placed.cell),
            _ => None,
        });
        let effects =
            Effects { scoring: Scoring::DEFAULT, streak: 0, fairy_damage: wants(GoalKind::Boss).then_some(1) };
        let obstacles = ghost::obstacles(grid);
        let targets = targets.chain(obstacles.iter().flatten().take(2).copied()).collect();
        Self { board, grid, effects, targets, obstacles: obstacles.map(|way| way.len()) }
    }

    /// How much a bubble in row `r` threatens: nothing far from the line, and steeply more near it.
    fn danger(&self, r: i16) -> i64 {
        i64::from((5 - (self.board.line - r)).max(0)).pow(2)
    }

    fn nearness(&self, cell: Hex) -> i64 {
        self.targets.iter().map(|target| i64::from((4 - target.distance(cell)).max(0))).max().unwrap_or(0)
    }

    pub(super) fn clearing(&self, cell: Hex, bubble: Bubble, random: &mut Random) -> i64 {
        let mut after = self.grid.clone();
        let tally = Resolution::new(&mut after, self.effects, random, &mut Vec::with_capacity(4)).land(cell, bubble);
        if after.count() == 0 {
            return -LOSING;
        }
        let gone = self.board.bubbles.iter().filter(|placed| after.get(placed.cell).is_none());
        let removed: i64 =
            gone.map(|placed| 100 + 15 * self.danger(placed.cell.r) + 30 * self.nearness(placed.cell)).sum();
        let opened = self.obstacles.and_then(|before| Some(before as i64 - ghost::obstacles(&after)?.len() as i64));
        let goals =
            i64::from(tally.rescued * 600 + tally.damage * 600 + tally.climbed * 400) + opened.unwrap_or(0) * 200;
        // The orb is worth keeping for a crowd.
        let cost = if bubble == Bubble::Orb { 700 } else { 0 };
        let is_lost = after.lowest() >= Some(self.board.line);
        removed + goals - cost + if is_lost { LOSING } else { 0 }
    }

    /// A shot that pops nothing is best as half of a future group, high up, and hiding no pair.
    pub(super) fn sticking(&self, cell: Hex, bubble: Bubble) -> i64 {
        let is_ceiling_due = self.board.ceiling_in == Some(1);
        if cell.r + i16::from(is_ceiling_due) >= self.board.line {
            return LOSING;
        }
        let touched = cell.neighbors().into_iter().filter_map(|neighbor| Some((neighbor, self.grid.get(neighbor)?)));
        let (mut pairs, mut hidden) = (false, 0);
        for (neighbor, other) in touched {
            let is_twin =
                |beyond: Hex| self.grid.get(beyond).is_some_and(|beyond| beyond.colors() & other.colors() != 0);
            if other.colors() & bubble.colors() != 0 {
                pairs = true;
            } else {
                hidden += if neighbor.neighbors().into_iter().any(is_twin) { 9 } else { 2 };
            }
        }
        let promise = if pairs { 90 + 10 * self.nearness(cell) } else { 35 };
        promise - hidden - 4 * self.danger(cell.r) - i64::from(cell.r - self.board.line + 12).max(0)
    }
}
