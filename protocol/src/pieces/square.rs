//! Cells of a Swap board.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::whole;

/// The most columns, and the most rows, that a Swap board can have.
pub(crate) const MAX_SIDE: u8 = 16;

/// A cell of a Swap board, from `0,0` at the top left. In postcard it is one byte, `16 × row + col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "Spot")]
pub struct Square(u8);

/// A cell of a Swap board as a client names it, from `0,0` at the top left. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spot {
    /// Counted from the left.
    #[serde(deserialize_with = "whole::number")]
    pub col: i32,
    /// Counted from the top.
    #[serde(deserialize_with = "whole::number")]
    pub row: i32,
}

impl Square {
    pub(crate) fn at(col: u8, row: u8) -> Self {
        debug_assert!(col < MAX_SIDE && row < MAX_SIDE);
        Self(row << 4 | col)
    }

    /// Counted from the left.
    pub fn col(self) -> u8 {
        self.0 & 15
    }

    /// Counted from the top.
    pub fn row(self) -> u8 {
        self.0 >> 4
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn offset(self, cols: i32, rows: i32) -> Option<Self> {
        Spot { col: i32::from(self.col()) + cols, row: i32::from(self.row()) + rows }.square()
    }

    pub(crate) fn neighbors(self) -> impl Iterator<Item = Self> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |(cols, rows)| self.offset(cols, rows))
    }
}

impl Spot {
    pub(crate) fn square(self) -> Option<Square> {
        let side = 0..i32::from(MAX_SIDE);
        (side.contains(&self.col) && side.contains(&self.row)).then(|| Square::at(self.col as u8, self.row as u8))
    }
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self { col: square.col().into(), row: square.row().into() }
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Spot::from(*self).serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Spot::deserialize(deserializer)?.square().ok_or_else(|| de::Error::custom("the cell is off any board"))
        } else {
            u8::deserialize(deserializer).map(Self)
        }
    }
}

/// A set of cells, listed in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Squares([u64; 4]);

impl Squares {
    /// Returns whether the cell is new to the set.
    pub(crate) fn insert(&mut self, square: Square) -> bool {
        let new = !self.contains(square);
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
        new
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros();
            *word &= *word - 1;
            Some(Square(index as u8 * 64 + bit as u8))
        })
    }
}

impl Extend<Square> for Squares {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        for square in squares {
            self.insert(square);
        }
    }
}
