//! Finding lines, and the special pieces that their shapes earn.

use super::{Grid, Piece, Square};
use crate::Color;

/// Three or more of a colour in a row or a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) start: Square,
    length: u8,
    across: bool,
    color: Color,
}

impl Line {
    pub(super) fn cells(self) -> impl Iterator<Item = Square> + Clone {
        let (col, row) = (self.start.col(), self.start.row());
        (0..self.length)
            .map(move |step| if self.across { Square::at(col + step, row) } else { Square::at(col, row + step) })
    }

    fn crossing(self, other: Self) -> Option<Square> {
        self.cells().find(|&cell| self.across != other.across && other.cells().any(|theirs| theirs == cell))
    }
}

impl Grid {
    pub(super) fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for row in 0..self.rows() {
            self.scan(self.cols(), true, |col| Square::at(col, row), &mut lines);
        }
        for col in 0..self.cols() {
            self.scan(self.rows(), false, |row| Square::at(col, row), &mut lines);
        }
        lines
    }

    fn scan(&self, size: u8, across: bool, at: impl Fn(u8) -> Square, lines: &mut Vec<Line>) {
        let mut first = 0;
        while first + 2 < size {
            let start = at(first);
            // `&` for one rarely taken branch a cell: neighbours match too often to predict.
            let shade = self.color(start);
            match shade.filter(|_| (self.color(at(first + 1)) == shade) & (self.color(at(first + 2)) == shade)) {
                Some(color) => {
                    let length = (first..size).take_while(|&place| self.color(at(place)) == shade).count() as u8;
                    lines.push(Line { start, length, across, color });
                    first += length;
                }
                None => first += 1,
            }
        }
    }
}

/// A special piece that a group of joined lines earns, and its cells in order of preference.
pub(super) struct Prize {
    pub(super) piece: Piece,
    pub(super) places: Vec<Square>,
}

pub(super) fn prizes(lines: &[Line], moved: &[Square]) -> Vec<Prize> {
    if matches!(lines, [Line { length: 3, .. }]) {
        return Vec::new();
    }
    let mut ungrouped = lines.to_vec();
    let mut prizes = Vec::new();
    while let Some(first) = ungrouped.pop() {
        let (mut group, mut crossings) = (vec![first], Vec::new());
        while let Some((index, crossing)) = ungrouped
            .iter()
            .enumerate()
            .find_map(|(index, line)| Some((index, group.iter().find_map(|known| known.crossing(*line))?)))
        {
            group.push(ungrouped.remove(index));
            crossings.push(crossing);
        }
        let piece = match first {
            _ if group.iter().any(|line| line.length >= 5) => Piece::ColorBomb,
            Line { color, .. } if group.len() > 1 => Piece::Wrapped(color),
            // The stripes follow the swap that completes such a line, which runs across it.
            Line { length: 4, across: true, color, .. } => Piece::ColumnStriped(color),
            Line { length: 4, across: false, color, .. } => Piece::RowStriped(color),
            _ => continue,
        };
        let cells = group.iter().flat_map(|line| line.cells());
        let moved_here = moved.iter().copied().filter(|&square| cells.clone().any(|cell| cell == square));
        prizes.push(Prize {
            piece,
            places: moved_here.chain(crossings).chain(first.cells().skip(1)).chain(cells.clone()).collect(),
        });
    }
    prizes
}
