//! Arranging a board so that it has no ready line and at least one move.

use super::{Grid, Piece, Square};
use crate::{Color, random::Random};

const TRIES: usize = 40;

impl Grid {
    pub(super) fn is_playable(&self) -> bool {
        self.lines().is_empty() && self.has_move()
    }

    /// Reshuffles or, failing that, recolours. `None` if blockers leave no move in any colouring.
    pub(super) fn rearranged(&self, colors: u8, random: &mut Random) -> Option<Self> {
        let colored: Vec<_> = self.squares().filter(|&cell| self.color(cell).is_some()).collect();
        (0..TRIES).find_map(|_| self.reshuffled(random)).or_else(|| self.recolored(&colored, colors, random))
    }

    /// One try. Ingredients stay, so that a shuffle neither delivers one nor undoes the player's work.
    fn reshuffled(&self, random: &mut Random) -> Option<Self> {
        let is_shuffled = |&cell: &Square| self.get(cell).is_movable() && self.get(cell) != Piece::Ingredient;
        let cells: Vec<_> = self.squares().filter(is_shuffled).collect();
        let mut pool: Vec<_> = cells.iter().map(|&cell| self.get(cell)).collect();
        random.shuffle(&mut pool);
        let mut grid = self.without(&cells);
        for cell in cells {
            let fits = |piece: &Piece| piece.color().is_none_or(|color| !grid.completes_line(cell, color, None));
            let piece = pool.swap_remove(pool.iter().position(fits)?);
            grid.set(cell, piece);
        }
        grid.is_playable().then_some(grid)
    }

    /// Gives `cells` new colours, and leaves the rest as they are.
    pub(super) fn recolored(&self, cells: &[Square], colors: u8, random: &mut Random) -> Option<Self> {
        let blank = self.without(cells);
        let by_chance = (0..TRIES).find_map(|_| blank.clone().painted(self, cells, colors, random));
        by_chance.or_else(|| {
            // Chance rarely finds the one move that a crowded board allows, so plant each possible move in turn.
            let mut patterns = self.move_patterns(cells);
            random.shuffle(&mut patterns);
            patterns.into_iter().flat_map(|pattern| [pattern; 4]).find_map(|pattern| {
                let color = random.pick_from(Color::in_set(colors))?;
                let mut grid = blank.clone();
                pattern.into_iter().for_each(|cell| grid.set(cell, self.get(cell).painted(color)));
                grid.painted(self, cells, colors, random)
            })
        })
    }

    fn without(&self, cells: &[Square]) -> Self {
        let mut grid = self.clone();
        cells.iter().for_each(|&cell| grid.set(cell, Piece::Gap));
        grid
    }

    /// One try at filling the gaps among `cells` with the pieces of `original`, in colours that make no line.
    fn painted(mut self, original: &Self, cells: &[Square], colors: u8, random: &mut Random) -> Option<Self> {
        for &cell in cells {
            if self.get(cell) == Piece::Gap {
                let free = Color::in_set(colors).filter(|&color| !self.completes_line(cell, color, None));
                let free = Color::set_of(free);
                self.set(cell, original.get(cell).painted(random.pick_from(Color::in_set(free))?));
            }
        }
        self.is_playable().then_some(self)
    }

    /// Every three of `cells` that would be one swap from a line, if they were of one colour.
    fn move_patterns(&self, cells: &[Square]) -> Vec<[Square; 3]> {
        let mut patterns = Vec::new();
        for target in self.squares().filter(|&cell| self.get(cell).is_movable()) {
            for (first, second) in [(-2, -1), (-1, 1), (1, 2)] {
                let pairs = [
                    (target.offset(first, 0), target.offset(second, 0)),
                    (target.offset(0, first), target.offset(0, second)),
                ];
                for (first, second) in pairs.into_iter().filter_map(|(first, second)| first.zip(second)) {
                    let movers = target
                        .neighbors()
                        .filter(|&mover| mover != first && mover != second && self.get(mover).is_movable());
                    patterns.extend(movers.map(|mover| [first, second, mover]));
                }
            }
        }
        patterns.retain(|pattern| pattern.iter().all(|cell| cells.contains(cell)));
        patterns
    }
}
