//! One wave: lines clear, and special pieces set each other off.

use super::{
    Grid, Piece, Scoring, Square, Squares,
    lines::{Line, prizes},
};
use crate::{
    Color,
    tally::Tally,
    wire::{Cause, PlacedPiece, Shape, Step},
};

/// What a timed stage's combo adds to a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Boost {
    pub(crate) percent: u16,
    pub(crate) fever: bool,
}

/// A special piece going off.
#[derive(Clone, Copy)]
struct Blast {
    origin: Square,
    shape: Shape,
    /// For [`Shape::Color`]; without one, the commonest colour is taken.
    color: Option<Color>,
}

/// A cell is hit at most once a wave, however many effects reach it.
pub(super) struct Wave<'a> {
    grid: &'a mut Grid,
    tally: &'a mut Tally,
    steps: &'a mut Vec<Step>,
    before: Tally,
    hit: Squares,
    cleared: Squares,
    changed: Vec<PlacedPiece>,
    made: Vec<PlacedPiece>,
    peeled: Vec<Square>,
    blasts: Vec<Blast>,
}

impl<'a> Wave<'a> {
    pub(super) fn new(grid: &'a mut Grid, tally: &'a mut Tally, steps: &'a mut Vec<Step>) -> Self {
        let (hit, cleared, before) = (Squares::default(), Squares::default(), *tally);
        Self {
            grid,
            tally,
            steps,
            before,
            hit,
            cleared,
            changed: Vec::new(),
            made: Vec::new(),
            peeled: Vec::new(),
            blasts: Vec::new(),
        }
    }

    /// Sets off two swapped pieces that need no line. The effect centres on `to`.
    pub(super) fn pair(&mut self, from: Square, to: Square) {
        use Piece::{ColorBomb, Wrapped};
        let shape = match (self.grid.get(to), self.grid.get(from)) {
            (ColorBomb, ColorBomb) => Shape::Board,
            (ColorBomb, other) => return self.pair_with_bomb(to, other),
            (other, ColorBomb) => return self.pair_with_bomb(from, other),
            (Wrapped(_), Wrapped(_)) => Shape::WideBurst,
            (Wrapped(_), _) | (_, Wrapped(_)) => Shape::WideCross,
            _ => Shape::Cross,
        };
        self.spend(from, Piece::Gap);
        self.spend(to, if shape == Shape::WideBurst { Piece::WideFuse } else { Piece::Gap });
        self.blasts.push(Blast { origin: to, shape, color: None });
    }

    fn pair_with_bomb(&mut self, bomb: Square, other: Piece) {
        self.spend(bomb, Piece::Gap);
        self.blasts.push(Blast { origin: bomb, shape: Shape::Color, color: other.color() });
        let Some(color) = other.color().filter(|_| other.is_special()) else { return };
        let convert = |cell: Square| match other {
            Piece::Wrapped(_) => other,
            _ if (cell.col() + cell.row()).is_multiple_of(2) => Piece::RowStriped(color),
            _ => Piece::ColumnStriped(color),
        };
        let plain = self.grid.squares().filter(|&cell| self.grid.get(cell) == Piece::Plain(color));
        let pieces: Vec<_> = plain.map(|cell| PlacedPiece { cell, piece: convert(cell) }).collect();
        self.change(Cause::Convert, pieces);
    }

    /// Fires the second blasts that the last wave lit.
    pub(super) fn burn_fuses(&mut self) {
        for origin in self.grid.squares() {
            let shape = match self.grid.get(origin) {
                Piece::Fuse => Shape::Burst,
                Piece::WideFuse => Shape::WideBurst,
                _ => continue,
            };
            self.peel(origin);
            self.leave(origin, Piece::Gap);
            self.blasts.push(Blast { origin, shape, color: None });
        }
    }

    /// `moved` are the cells of the swap that made the lines, if one did.
    pub(super) fn clear_lines(&mut self, lines: &[Line], moved: &[Square], specials: bool, fever: bool) {
        let cells = lines.iter().flat_map(|line| line.cells());
        cells.clone().for_each(|cell| self.strike(cell));
        for neighbor in cells.flat_map(Square::neighbors) {
            if fever || matches!(self.grid.get(neighbor), Piece::Ice(_) | Piece::Stone | Piece::Moss) {
                self.strike(neighbor);
            }
        }
        if specials {
            for prize in prizes(lines, moved) {
                let place = prize.places.into_iter().find(|&cell| self.cleared.contains(cell));
                self.made.extend(place.map(|cell| PlacedPiece { cell, piece: prize.piece }));
            }
        }
    }

    fn strike(&mut self, cell: Square) {
        if self.hit.contains(cell) {
            return;
        }
        let (remains, shape) = match self.grid.get(cell) {
            Piece::Plain(_) => (Piece::Gap, None),
            Piece::RowStriped(_) => (Piece::Gap, Some(Shape::Row)),
            Piece::ColumnStriped(_) => (Piece::Gap, Some(Shape::Column)),
            Piece::Wrapped(_) => (Piece::Fuse, Some(Shape::Burst)),
            Piece::ColorBomb => (Piece::Gap, Some(Shape::Color)),
            Piece::Locked(color) => return self.damage(cell, Piece::Plain(color)),
            Piece::Ice(layers @ 2..) => return self.damage(cell, Piece::Ice(layers - 1)),
            Piece::Ice(_) | Piece::Stone | Piece::Moss => return self.damage(cell, Piece::Gap),
            Piece::Hole | Piece::Gap | Piece::Ingredient | Piece::Fuse | Piece::WideFuse => return,
        };
        self.spend(cell, remains);
        self.blasts.extend(shape.map(|shape| Blast { origin: cell, shape, color: None }));
    }

    /// Uses up a piece, and a layer of the jelly under it.
    fn spend(&mut self, cell: Square, remains: Piece) {
        self.tally.cleared += 1;
        if let Some(color) = self.grid.color(cell) {
            self.tally.colors[color as usize] += 1;
        }
        self.peel(cell);
        self.leave(cell, remains);
    }

    fn peel(&mut self, cell: Square) {
        if let Some(layers) = self.grid.jelly(cell).checked_sub(1) {
            self.grid.set_jelly(cell, layers);
            self.tally.jelly += 1;
            self.peeled.push(cell);
        }
    }

    /// Hits a blocker, which shields the jelly under it.
    fn damage(&mut self, cell: Square, remains: Piece) {
        self.tally.broken += 1;
        self.leave(cell, remains);
    }

    fn leave(&mut self, cell: Square, piece: Piece) {
        self.hit.insert(cell);
        if piece == Piece::Gap {
            self.cleared.insert(cell);
        } else {
            self.changed.push(PlacedPiece { cell, piece });
        }
    }

    fn detonate(&mut self, Blast { origin, shape, color }: Blast) {
        self.steps.push(Step::Fire { origin, shape });
        let color = color.or_else(|| (shape == Shape::Color).then(|| self.commonest_color()));
        for cell in self.grid.squares() {
            let (cols, rows) = (cell.col().abs_diff(origin.col()), cell.row().abs_diff(origin.row()));
            let is_reached = match shape {
                Shape::Row => rows == 0,
                Shape::Column => cols == 0,
                Shape::Cross => cols.min(rows) == 0,
                Shape::WideCross => cols.min(rows) <= 1,
                Shape::Burst => cols.max(rows) <= 1,
                Shape::WideBurst => cols.max(rows) <= 2,
                Shape::Color => self.grid.color(cell) == color,
                Shape::Board => true,
            };
            if is_reached {
                self.strike(cell);
            }
        }
    }

    fn commonest_color(&self) -> Color {
        let mut counts = [0; 8];
        let standing = self.grid.squares().filter(|&cell| !self.hit.contains(cell));
        standing.filter_map(|cell| self.grid.color(cell)).for_each(|color| counts[color as usize] += 1);
        Color::ALL.into_iter().max_by_key(|&color| counts[color as usize]).unwrap_or(Color::Red)
    }

    /// Runs the blasts to their end and writes the outcome to the board. Returns whether it lit a fuse.
    pub(super) fn finish(mut self, wave: u8, scoring: Scoring, boost: Boost) -> bool {
        let mut fired = 0;
        while let Some(&blast) = self.blasts.get(fired) {
            self.detonate(blast);
            fired += 1;
        }
        let worth = |now: u32, before: u32, each: u16| u64::from(now - before) * u64::from(each);
        let points = worth(self.tally.cleared, self.before.cleared, scoring.piece)
            * u64::from(wave.min(scoring.longest_cascade))
            + worth(self.tally.broken, self.before.broken, scoring.blocker)
            + worth(self.tally.jelly, self.before.jelly, scoring.jelly)
            + worth(self.made.len() as u32, 0, scoring.special);
        let points = u32::try_from(points * (100 + u64::from(boost.percent)) / 100).unwrap_or(u32::MAX);
        self.tally.points = self.tally.points.saturating_add(points);

        let mut cells = Vec::with_capacity(8);
        cells.extend(self.cleared.iter());
        cells.iter().for_each(|&cell| self.grid.set(cell, Piece::Gap));
        self.steps.push(Step::Clear { cells, wave, points });
        if !self.peeled.is_empty() {
            self.peeled.sort();
            self.steps.push(Step::Jelly { cells: std::mem::take(&mut self.peeled) });
        }
        let (changed, made) = (std::mem::take(&mut self.changed), std::mem::take(&mut self.made));
        let lit_a_fuse = changed.iter().any(|new| matches!(new.piece, Piece::Fuse | Piece::WideFuse));
        self.change(Cause::Hit, changed);
        self.change(Cause::Special, made);
        lit_a_fuse
    }

    fn change(&mut self, cause: Cause, pieces: Vec<PlacedPiece>) {
        self.grid.change(cause, pieces, self.steps);
    }
}

impl Grid {
    /// Replaces pieces in place, and records it.
    pub(super) fn change(&mut self, cause: Cause, pieces: Vec<PlacedPiece>, steps: &mut Vec<Step>) {
        if !pieces.is_empty() {
            pieces.iter().for_each(|new| self.set(new.cell, new.piece));
            steps.push(Step::Change { cause, pieces });
        }
    }
}
