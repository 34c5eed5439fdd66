//! How a Swap board starts and behaves, and what makes that playable.

use serde::{Deserialize, Serialize};

use super::{Grid, MAX_SIDE, Piece, Square};
use crate::{Color, flaw::Flaw, random::Random, token::Token};

const MAX_JELLY: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// A row a line, in upper case, with single spaces.
    pub(crate) board: Vec<String>,
    /// What `?` and the refill draw from.
    pub(crate) colors: Vec<Color>,
    pub(crate) queue: Vec<Piece>,
    pub(crate) specials: bool,
    pub(crate) calm: bool,
    /// How many ingredients arrive in all, the written ones included.
    pub(crate) ingredients: u16,
    /// The share of stones that loses.
    pub(crate) stone_limit_percent: Option<u8>,
    pub(crate) scoring: Scoring,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scoring {
    /// Multiplied by the wave's number, up to `longest_cascade`.
    pub(crate) piece: u16,
    pub(crate) longest_cascade: u8,
    pub(crate) blocker: u16,
    pub(crate) jelly: u16,
    pub(crate) special: u16,
    pub(crate) ingredient: u16,
}

impl Scoring {
    pub(crate) const DEFAULT: Self =
        Self { piece: 20, longest_cascade: 5, blocker: 40, jelly: 100, special: 100, ingredient: 1000 };
}

impl Setup {
    /// The defaults, around a written board.
    pub(crate) fn around(board: Vec<String>) -> Self {
        use Color::{Blue, Green, Orange, Purple, Red, Yellow};
        let colors = vec![Red, Orange, Yellow, Green, Blue, Purple];
        let (queue, scoring) = (Vec::new(), Scoring::DEFAULT);
        Self { board, colors, queue, specials: true, calm: false, ingredients: 0, stone_limit_percent: None, scoring }
    }

    pub(super) fn color_set(&self) -> u8 {
        Color::set_of(self.colors.iter().copied())
    }

    /// The board as written, and the cells whose colour is still to be chosen.
    pub(crate) fn read_board(&self) -> Result<(Grid, Vec<Square>), Flaw> {
        let (cols, most) = (self.board.first().map_or(0, |row| row.split(' ').count()), usize::from(MAX_SIDE));
        if cols > most || self.board.len() > most {
            let row = if cols > most { 0 } else { most };
            return Err(Flaw::in_row(
                row,
                format!("a Swap board is at most {most}×{most}, not {cols}×{}", self.board.len()),
            ));
        }
        let mut grid = Grid::new(cols as u8, self.board.len() as u8);
        let mut random_cells = Vec::new();
        for (row, tokens) in self.board.iter().enumerate() {
            if let found = tokens.split(' ').count()
                && found != cols
            {
                return Err(Flaw::in_row(row, format!("this row has {found} cells, but the first has {cols}")));
            }
            for (col, token) in tokens.split(' ').enumerate() {
                let (cell, bare) = (Square::at(col as u8, row as u8), token.trim_end_matches('~'));
                let piece = match bare {
                    "?" => Some(Piece::Plain(Color::Red)),
                    _ => Piece::parse(&bare.replace('?', "R")),
                };
                let piece = piece.filter(|piece| !matches!(piece, Piece::Gap | Piece::Fuse | Piece::WideFuse));
                let piece = piece.ok_or_else(|| Flaw::in_cell(col, row, format!("unknown token {token:?}")))?;
                let jelly = token.len() - bare.len();
                if jelly > if piece == Piece::Hole { 0 } else { MAX_JELLY } {
                    return Err(Flaw::in_cell(
                        col,
                        row,
                        format!("jelly is at most {MAX_JELLY} layers, and cannot lie in a hole"),
                    ));
                }
                grid.set(cell, piece);
                grid.set_jelly(cell, jelly as u8);
                random_cells.extend(bare.contains('?').then_some(cell));
            }
        }
        Ok((grid, random_cells))
    }

    /// A start with no ready line and a legal move, as near to the written board as that allows.
    pub(super) fn deal(&self, random: &mut Random) -> Option<Grid> {
        let (grid, random_cells) = self.read_board().ok()?;
        grid.recolored(&random_cells, self.color_set(), random).or_else(|| grid.rearranged(self.color_set(), random))
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        if self.color_set().count_ones() < 3 {
            return Err(Flaw::new("colors", "a Swap stage needs at least 3 colours"));
        }
        if let Some(piece) = self.queue.iter().find(|piece| !piece.is_movable() || **piece == Piece::Ingredient) {
            return Err(Flaw::new("queue", format!("`{piece}` cannot be dealt")));
        }
        Flaw::check_range("stone_limit_percent", self.stone_limit_percent.unwrap_or(1), 1, 100)?;
        let (mut grid, random_cells) = self.read_board()?;
        let at = |cell: Square, cause| Flaw::in_cell(cell.col().into(), cell.row().into(), cause);
        if grid.count(|piece| piece != Piece::Hole) == 0 {
            return Err(Flaw::new("board", "the board is empty"));
        }
        random_cells.iter().for_each(|&cell| grid.set(cell, Piece::Gap));
        if let Some(start) = grid.lines().iter().map(|line| line.start).min() {
            return Err(at(start, "a line of three is ready before any move"));
        }
        if let Some(&cell) = grid.take_delivered().first() {
            return Err(at(cell, "an ingredient starts at the bottom"));
        }
        match self.deal(&mut Random::from_number(0)) {
            Some(_) => Ok(()),
            None => Err(Flaw::new("board", "the board has no move in any colouring")),
        }
    }
}
