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
        let (mut lines, [lined_rows, lined_cols]) = (Vec::new(), self.lined());
        for row in (0..self.rows()).filter(|row| lined_rows >> row & 1 == 1) {
            self.scan(self.cols(), true, |col| Square::at(col, row), &mut lines);
        }
        for col in (0..self.cols()).filter(|col| lined_cols >> col & 1 == 1) {
            self.scan(self.rows(), false, |row| Square::at(col, row), &mut lines);
        }
        lines
    }

    /// The rows and the columns that hold a line, a bit each. Few do, and this is far cheaper than scanning all.
    fn lined(&self) -> [u16; 2] {
        let (mut rows, mut cols) = (0, 0);
        // For each colour, the columns that have it in a row.
        let [mut above, mut two_above] = [[0u16; Color::ALL.len()]; 2];
        for row in 0..self.rows() {
            let mut here = [0; Color::ALL.len()];
            for col in 0..self.cols() {
                if let Some(color) = self.color(Square::at(col, row)) {
                    here[color as usize] |= 1 << col;
                }
            }
            let across = here.iter().fold(0, |starts, mask| starts | mask & mask >> 1 & mask >> 2);
            rows |= u16::from(across != 0) << row;
            cols |= (0..here.len()).fold(0, |ends, color| ends | here[color] & above[color] & two_above[color]);
            (two_above, above) = (above, here);
        }
        [rows, cols]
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
