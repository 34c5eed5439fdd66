//! What a match does to a Bubble board: garbage from below and new rows from above.

use super::{Aim, Bubble, Field};
use crate::{
    Color, Hex,
    random::Random,
    wire::{PlacedBubble, Step},
};

impl Field {
    /// Each bubble rises in a column of its own while safe ones last, and sticks as a straight shot would.
    pub(crate) fn add_garbage(&mut self, count: u16, steps: &mut Vec<Step>) {
        let mut columns: Vec<_> = (0..self.grid.width()).collect();
        self.luck.own.shuffle(&mut columns);
        let mut bubbles = Vec::with_capacity(count.into());
        for _ in 0..count {
            let landing = |column: i16| self.grid.cast(f64::from(column) + 0.5, self.line, Aim::STRAIGHT, |_, _| {});
            let mut landings = columns.iter().map(|&column| landing(column)).enumerate();
            let (index, cell) =
                landings.find(|(_, cell)| cell.r < self.line).unwrap_or_else(|| (0, landing(columns[0])));
            // A used column goes to the back.
            columns[index..].rotate_left(1);
            let bubble = Bubble::Junk(any_color(self.colors, &mut self.luck.own));
            self.grid.put(cell, bubble);
            bubbles.push(PlacedBubble { cell, bubble });
            if cell.r >= self.line {
                break;
            }
        }
        steps.push(Step::Garbage { bubbles });
    }

    pub(crate) fn push_rows(&mut self, count: u8, steps: &mut Vec<Step>) {
        let mut bubbles = Vec::new();
        for _ in 0..count {
            self.grid.raise_top();
            self.line -= 1;
            for col in 0..self.grid.row_length(self.grid.top()) {
                let (cell, bubble) =
                    (Hex::in_row(col, self.grid.top()), Bubble::Plain(any_color(self.colors, self.luck.rows())));
                self.grid.put(cell, bubble);
                bubbles.push(PlacedBubble { cell, bubble });
            }
        }
        bubbles.sort_by_key(|placed| placed.cell);
        steps.extend([Step::Rows { bubbles }, Step::View { top: self.grid.top(), line: self.line }]);
    }
}

fn any_color(colors: u8, random: &mut Random) -> Color {
    random.pick_from(Color::in_set(colors)).unwrap_or(Color::Red)
}
