//! The checksum of a visible board: 32-bit FNV-1a, which is three lines in any language.

use super::{Board, PlacedBubble};
use crate::{
    pieces::{Bubble, Piece},
    token::Token,
};

pub(crate) struct Checksum(u32);

impl Checksum {
    pub(crate) fn new() -> Self {
        Self(0x811c_9dc5)
    }

    pub(crate) fn add(&mut self, byte: u8) {
        self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }

    pub(crate) fn value(self) -> u32 {
        self.0
    }

    fn add_pair(&mut self, first: i16, second: i16) {
        self.add(first as u8);
        self.add(second as u8);
    }

    /// For each bubble in reading order: `q`, `r`, its token. Then `top`, `line` and the launcher's two tokens.
    pub(crate) fn of_bubbles(
        bubbles: impl Iterator<Item = PlacedBubble>,
        top: i16,
        line: i16,
        hand: [Bubble; 2],
    ) -> u32 {
        let mut sum = Self::new();
        bubbles.for_each(|PlacedBubble { cell, bubble }| {
            sum.add_pair(cell.q, cell.r);
            bubble.spell(|byte| sum.add(byte));
        });
        sum.add_pair(top, line);
        hand.into_iter().for_each(|bubble| bubble.spell(|byte| sum.add(byte)));
        sum.value()
    }

    /// For each cell in reading order: its token, then its layers of jelly as one byte.
    pub(crate) fn of_pieces(cells: impl Iterator<Item = (Piece, u8)>) -> u32 {
        let mut sum = Self::new();
        cells.for_each(|(piece, jelly)| {
            piece.spell(|byte| sum.add(byte));
            sum.add(jelly);
        });
        sum.value()
    }
}

impl Board {
    /// The checksum that diffs and snapshots carry.
    pub fn checksum(&self) -> u32 {
        match self {
            Self::Bubble(board) => {
                Checksum::of_bubbles(board.bubbles.iter().copied(), board.top, board.line, [board.loaded, board.next])
            }
            Self::Swap(board) => {
                Checksum::of_pieces(board.rows.iter().flatten().copied().zip(board.jelly.iter().flatten().copied()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_fnv_1a() {
        let mut sum = Checksum::new();
        b"foobar".iter().for_each(|&byte| sum.add(byte));
        assert_eq!(sum.value(), 0xbf9c_f968);
    }
}
