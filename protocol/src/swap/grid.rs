//! Where the pieces are, and which swaps are legal.

use super::{MAX_SIDE, Piece, Spot, Square};
use crate::{Code, Color, wire::SwapBoard};

const CELLS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

/// Cells past the board's edge hold holes, so nothing needs to tell the two apart.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    cols: u8,
    rows: u8,
    pieces: [Piece; CELLS],
    jelly: [u8; CELLS],
}

/// A swap that was checked against the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    from: Square,
    to: Square,
}

impl Swap {
    pub(crate) fn cells(self) -> [Square; 2] {
        [self.from, self.to]
    }
}

impl Grid {
    pub(super) fn new(cols: u8, rows: u8) -> Self {
        Self { cols: cols.min(MAX_SIDE), rows: rows.min(MAX_SIDE), pieces: [Piece::Hole; CELLS], jelly: [0; CELLS] }
    }

    pub(crate) fn from_view(board: &SwapBoard) -> Self {
        let mut grid = Self::new(board.rows.first().map_or(0, Vec::len) as u8, board.rows.len() as u8);
        let cells = board.rows.iter().flatten().zip(board.jelly.iter().flatten());
        for (square, (&piece, &jelly)) in grid.squares().zip(cells) {
            grid.set(square, piece);
            grid.set_jelly(square, jelly);
        }
        grid
    }

    pub(crate) fn cols(&self) -> u8 {
        self.cols
    }

    pub(crate) fn rows(&self) -> u8 {
        self.rows
    }

    /// In reading order, holes included.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Square::at(col, row)))
    }

    /// From the bottom up.
    pub(crate) fn column(&self, col: u8) -> impl Iterator<Item = Square> + Clone + use<> {
        (0..self.rows).rev().map(move |row| Square::at(col, row))
    }

    pub(crate) fn get(&self, square: Square) -> Piece {
        self.pieces[square.index()]
    }

    pub(super) fn set(&mut self, square: Square, piece: Piece) {
        self.pieces[square.index()] = piece;
    }

    pub(crate) fn jelly(&self, square: Square) -> u8 {
        self.jelly[square.index()]
    }

    pub(super) fn set_jelly(&mut self, square: Square, layers: u8) {
        self.jelly[square.index()] = layers;
    }

    pub(super) fn color(&self, square: Square) -> Option<Color> {
        self.get(square).color()
    }

    pub(crate) fn count(&self, wanted: impl Fn(Piece) -> bool) -> u32 {
        self.squares().filter(|&square| wanted(self.get(square))).count() as u32
    }

    /// The cell from which a column's ingredients leave.
    pub(crate) fn exit(&self, col: u8) -> Option<Square> {
        self.column(col).find(|&square| self.get(square) != Piece::Hole)
    }

    pub(crate) fn check(&self, from: Spot, to: Spot) -> Result<Swap, Code> {
        let on_board = |spot: Spot| spot.square().filter(|square| square.col() < self.cols && square.row() < self.rows);
        let (Some(from), Some(to)) = (on_board(from), on_board(to)) else { return Err(Code::OutOfBounds) };
        if [from, to].iter().any(|&square| self.get(square) == Piece::Hole) {
            Err(Code::OutOfBounds)
        } else if from.col().abs_diff(to.col()) + from.row().abs_diff(to.row()) != 1 {
            Err(Code::NotAdjacent)
        } else if !self.get(from).is_movable() || !self.get(to).is_movable() {
            Err(Code::Immovable)
        } else {
            self.trial(from, to).ok_or(Code::NoMatch)
        }
    }

    /// Each pair once, from its upper or left cell.
    pub(crate) fn legal_swaps(&self) -> impl Iterator<Item = Swap> {
        self.squares().flat_map(|from| self.legal_swaps_from(from))
    }

    /// The legal swaps with the cells to the right of `from` and below it.
    pub(crate) fn legal_swaps_from(&self, from: Square) -> impl Iterator<Item = Swap> {
        [from.offset(1, 0), from.offset(0, 1)].into_iter().filter_map(move |to| self.trial(from, to?))
    }

    pub(super) fn has_move(&self) -> bool {
        self.legal_swaps().next().is_some()
    }

    fn trial(&self, from: Square, to: Square) -> Option<Swap> {
        let (moved, other) = (self.get(from), self.get(to));
        let lines_up =
            |piece: Piece, at, left| piece.color().is_some_and(|color| self.completes_line(at, color, Some(left)));
        let legal = moved.is_movable()
            && other.is_movable()
            && (is_pairing(moved, other) || lines_up(moved, to, from) || lines_up(other, from, to));
        legal.then_some(Swap { from, to })
    }

    /// Whether `color` in `square` would be part of a line, not counting the cell that it came from.
    pub(super) fn completes_line(&self, square: Square, color: Color, vacated: Option<Square>) -> bool {
        let matches = |cols, rows| {
            square.offset(cols, rows).is_some_and(|other| Some(other) != vacated && self.color(other) == Some(color))
        };
        let run = |cols, rows| if matches(cols, rows) { 1 + u8::from(matches(2 * cols, 2 * rows)) } else { 0 };
        run(-1, 0) + run(1, 0) >= 2 || run(0, -1) + run(0, 1) >= 2
    }
}

/// Whether swapping these two sets them off, with no line needed.
pub(super) fn is_pairing(first: Piece, second: Piece) -> bool {
    match (first, second) {
        (Piece::ColorBomb, Piece::Plain(_)) | (Piece::Plain(_), Piece::ColorBomb) => true,
        _ => first.is_special() && second.is_special(),
    }
}
