//! What a landed bubble sets off: pops, blasts, drops, fairies and the ghost's climb.

use std::collections::VecDeque;

use super::{Bubble, Grid, Scoring};
use crate::{
    Color, Hex,
    random::Random,
    tally::Tally,
    wire::{BlastKind, PlacedBubble, Step},
};

const SMALLEST_GROUP: usize = 3;
/// In rows. It keeps the fairy in view on a tall stage.
const FAIRY_RANGE: i16 = 6;

/// The numbers that decide what a shot is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effects {
    pub(crate) scoring: Scoring,
    pub(crate) streak: u16,
    /// What a freed fairy takes from the boss, if there is one.
    pub(crate) fairy_damage: Option<u16>,
}

/// One shot's consequences, worked out on a grid. A bubble leaves the grid when first hit, so it counts once.
pub(crate) struct Resolution<'a> {
    grid: &'a mut Grid,
    effects: Effects,
    random: &'a mut Random,
    steps: &'a mut Vec<Step>,
    tally: Tally,
    lit: VecDeque<(Hex, BlastKind)>,
    fairies: VecDeque<Hex>,
}

impl<'a> Resolution<'a> {
    pub(crate) fn new(grid: &'a mut Grid, effects: Effects, random: &'a mut Random, steps: &'a mut Vec<Step>) -> Self {
        let tally = Tally { spent: true, ..Tally::default() };
        Self { grid, effects, random, steps, tally, lit: VecDeque::new(), fairies: VecDeque::new() }
    }

    /// The group that `bubble` would pop by landing in `cell`; empty if there is none.
    fn popped_by(grid: &Grid, cell: Hex, bubble: Bubble) -> Vec<Hex> {
        let groups = Color::in_set(bubble.colors()).map(|color| grid.group(cell, color.bit()));
        let merge = |mut all: Vec<Hex>, mut more: Vec<Hex>| {
            more.retain(|cell| !all.contains(cell));
            all.append(&mut more);
            all
        };
        groups.filter(|group| group.len() >= SMALLEST_GROUP).reduce(merge).unwrap_or_default()
    }

    /// Whether `bubble` would remove anything by landing in `cell`.
    pub(crate) fn has_effect(grid: &Grid, cell: Hex, bubble: Bubble) -> bool {
        let touched = cell.neighbors().into_iter().filter_map(|neighbor| grid.get(neighbor));
        touched.clone().chain([bubble]).any(|touched| blast_of(touched).is_some())
            || touched.into_iter().any(|touched| touched.colors() & bubble.colors() != 0)
                && !Self::popped_by(grid, cell, bubble).is_empty()
    }

    pub(crate) fn land(mut self, cell: Hex, bubble: Bubble) -> Tally {
        self.grid.put(cell, bubble);
        self.steps.push(Step::Land(PlacedBubble { cell, bubble }));
        for touched in [cell].into_iter().chain(cell.neighbors()) {
            if let Some(kind) = self.grid.get(touched).and_then(blast_of) {
                self.lit.push_back((touched, kind));
            }
        }
        let cells = Self::popped_by(self.grid, cell, bubble);
        if !cells.is_empty() {
            let points = self.remove(&cells, self.effects.scoring.pop);
            self.steps.push(Step::Pop { cells, points });
        } else if self.lit.is_empty() && self.grid.ghost().is_none() {
            return self.tally;
        }
        self.settle();
        self.tally
    }

    /// Ends, because each turn removes a bubble or lifts the ghost.
    fn settle(&mut self) {
        loop {
            while let Some((origin, kind)) = self.lit.pop_front() {
                let reaches = |cell: Hex| match kind {
                    BlastKind::Line => cell.r == origin.r,
                    BlastKind::Orb => cell.distance(origin) <= 2,
                    _ => cell.distance(origin) <= 1,
                };
                let cells = self.targets().map(|placed| placed.cell).filter(|&cell| reaches(cell)).collect();
                self.blast(kind, origin, cells);
            }
            let cells = self.grid.loose();
            if !cells.is_empty() {
                let points = self.remove(&cells, self.effects.scoring.drop);
                self.tally.dropped += cells.len() as u32;
                self.steps.push(Step::Drop { cells, points });
            }
            if let Some(origin) = self.fairies.pop_front() {
                self.release_fairy(origin);
            } else if !self.lift_ghost() {
                return;
            }
        }
    }

    fn targets(&self) -> impl Iterator<Item = PlacedBubble> + Clone + use<'_> {
        self.grid.bubbles().filter(|placed| !placed.bubble.is_anchor())
    }

    fn blast(&mut self, kind: BlastKind, origin: Hex, cells: Vec<Hex>) {
        for &cell in cells.iter().filter(|&&cell| cell != origin) {
            if let Some(kind) = self.grid.get(cell).and_then(blast_of)
                && !self.lit.contains(&(cell, kind))
            {
                self.lit.push_back((cell, kind));
            }
        }
        let points = self.remove(&cells, self.effects.scoring.blast);
        self.steps.push(Step::Blast { kind, origin, cells, points });
    }

    /// Returns the points that the bubbles score.
    fn remove(&mut self, cells: &[Hex], points_each: u16) -> u32 {
        let mut points = cells.len() as u32 * u32::from(points_each);
        for &cell in cells {
            match self.grid.take(cell) {
                Some(Bubble::Junk(_) | Bubble::Stone) => {
                    self.tally.broken += 1;
                    continue;
                }
                Some(Bubble::Fairy(_)) => self.fairies.push_back(cell),
                Some(Bubble::Captive(_)) => {
                    self.tally.rescued += 1;
                    points += u32::from(self.effects.scoring.rescue);
                }
                _ => {}
            }
            self.tally.cleared += 1;
        }
        let points = self.effects.scoring.with_streak(points, self.effects.streak);
        self.tally.points = self.tally.points.saturating_add(points);
        points
    }

    /// Without a boss, a fairy goes for a nearby captive, or else for any nearby bubble.
    fn release_fairy(&mut self, origin: Hex) {
        if let Some(damage) = self.effects.fairy_damage {
            self.tally.damage += u32::from(damage);
            self.tally.points = self.tally.points.saturating_add(self.effects.scoring.strike.into());
            return self.steps.push(Step::Strike { origin, damage: damage.into() });
        }
        let within_reach = |placed: &PlacedBubble| (placed.cell.r - origin.r).abs() <= FAIRY_RANGE;
        let near: Vec<_> = self.targets().filter(within_reach).collect();
        let captives: Vec<_> =
            near.iter().copied().filter(|placed| matches!(placed.bubble, Bubble::Captive(_))).collect();
        if let Some(target) = self.random.pick(if captives.is_empty() { &near } else { &captives }) {
            self.blast(BlastKind::Fairy, origin, vec![target.cell]);
        }
    }

    /// Moves the ghost to the highest empty cell that it can reach without going down.
    fn lift_ghost(&mut self) -> bool {
        let Some(start) = self.grid.ghost() else { return false };
        let mut reached = vec![(start, 0)];
        let (mut visited, mut highest) = (0, 0);
        while let Some(&(cell, _)) = reached.get(visited) {
            for next in cell.neighbors().into_iter().filter(|next| next.r <= cell.r) {
                if self.grid.has_cell(next)
                    && self.grid.get(next).is_none()
                    && reached.iter().all(|(seen, _)| *seen != next)
                {
                    if next.r < reached[highest].0.r {
                        highest = reached.len();
                    }
                    reached.push((next, visited));
                }
            }
            visited += 1;
        }
        if highest == 0 {
            return false;
        }
        let trail = std::iter::successors(Some(highest), |&index| (index != 0).then_some(reached[index].1));
        let mut path: Vec<_> = trail.map(|index| reached[index].0).collect();
        self.grid.take(start);
        self.grid.put(path[0], Bubble::Ghost);
        self.tally.climbed += (start.r - path[0].r) as u32;
        path.reverse();
        self.steps.push(Step::Climb { path });
        true
    }
}

fn blast_of(bubble: Bubble) -> Option<BlastKind> {
    match bubble {
        Bubble::Bomb => Some(BlastKind::Bomb),
        Bubble::Line => Some(BlastKind::Line),
        Bubble::Orb => Some(BlastKind::Orb),
        _ => None,
    }
}
