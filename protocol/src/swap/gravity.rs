//! Falling, refilling, and ingredients leaving.

use super::{Grid, Piece, Square};
use crate::{
    Color,
    random::Luck,
    wire::{PlacedPiece, Run, Step},
};

/// Where new pieces come from.
#[derive(Clone, Debug)]
pub(super) struct Supply {
    /// Dealt from the end.
    pub(super) queue: Vec<Piece>,
    pub(super) colors: u8,
    pub(super) calm: bool,
    /// The next refill brings an ingredient.
    pub(super) ingredient_due: bool,
    pub(super) luck: Luck,
}

impl Grid {
    /// Pieces fall straight down, passing behind holes and fixed blockers. Returns the columns with gaps, a bit each.
    pub(super) fn fall(&mut self, steps: &mut Vec<Step>) -> u16 {
        let mut runs: Vec<Run> = Vec::new();
        let mut open_columns = 0;
        for col in 0..self.cols() {
            let Some(mut gap) = self.column(col).find(|&square| self.get(square) == Piece::Gap) else { continue };
            open_columns |= 1 << col;
            for cell in (0..gap.row()).rev().map(|row| Square::at(col, row)) {
                let piece = self.get(cell);
                if piece == Piece::Gap || piece.is_fixed() {
                    continue;
                }
                self.set(gap, piece);
                self.set(cell, Piece::Gap);
                let by = gap.row() - cell.row();
                match runs.last_mut() {
                    Some(run) if run.by == by && run.cell.offset(0, -i32::from(run.count)) == Some(cell) => {
                        run.count += 1
                    }
                    _ => runs.push(Run { cell, count: 1, by }),
                }
                let mut above = (cell.row()..gap.row()).rev().map(|row| Square::at(col, row));
                gap = above.find(|&square| self.get(square) == Piece::Gap).unwrap_or(cell);
            }
        }
        if !runs.is_empty() {
            steps.push(Step::Fall { runs });
        }
        open_columns
    }

    /// Column by column from the left, lowest gap first.
    pub(super) fn refill(&mut self, open_columns: u16, supply: &mut Supply, steps: &mut Vec<Step>) {
        let mut pieces = Vec::with_capacity(8);
        let columns = (0..self.cols()).filter(|col| open_columns >> col & 1 == 1);
        let ingredient_column = if supply.ingredient_due { supply.luck.own.pick_from(columns.clone()) } else { None };
        for col in columns {
            for cell in self.column(col) {
                if self.get(cell) == Piece::Gap {
                    let piece =
                        supply.queue.pop().unwrap_or_else(|| self.draw(cell, ingredient_column == Some(col), supply));
                    self.set(cell, piece);
                    pieces.push(PlacedPiece { cell, piece });
                }
            }
        }
        if !pieces.is_empty() {
            steps.push(Step::Spawn { pieces });
        }
    }

    fn draw(&self, cell: Square, may_bring_ingredient: bool, supply: &mut Supply) -> Piece {
        if may_bring_ingredient && std::mem::take(&mut supply.ingredient_due) {
            return Piece::Ingredient;
        }
        let pair = |cols: i32, rows: i32| {
            let color = self.color(cell.offset(cols, rows)?)?;
            (self.color(cell.offset(2 * cols, 2 * rows)?) == Some(color)).then(|| color.bit())
        };
        let avoided = if supply.calm { pair(-1, 0).unwrap_or(0) | pair(0, 1).unwrap_or(0) } else { 0 };
        Piece::Plain(supply.luck.pieces().pick_from(Color::in_set(supply.colors & !avoided)).unwrap_or(Color::Red))
    }

    /// Removes the ingredients that have reached the bottom, and returns their cells.
    pub(super) fn take_delivered(&mut self) -> Vec<Square> {
        let exits = (0..self.cols()).filter_map(|col| self.exit(col));
        let cells: Vec<_> = exits.filter(|&exit| self.get(exit) == Piece::Ingredient).collect();
        cells.iter().for_each(|&cell| self.set(cell, Piece::Gap));
        cells
    }
}
