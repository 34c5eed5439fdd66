//! The eight colours that both games share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A piece's colour, written as one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum Color {
    #[serde(rename = "R")]
    Red,
    #[serde(rename = "O")]
    Orange,
    #[serde(rename = "Y")]
    Yellow,
    #[serde(rename = "G")]
    Green,
    #[serde(rename = "C")]
    Cyan,
    #[serde(rename = "B")]
    Blue,
    #[serde(rename = "P")]
    Purple,
    #[serde(rename = "W")]
    White,
}

const LETTERS: [u8; 8] = *b"ROYGCBPW";

impl Color {
    /// Every colour, in the order of their codes.
    pub const ALL: [Self; 8] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Cyan, Self::Blue, Self::Purple, Self::White];

    /// The letter that stands for this colour on a written board.
    pub fn letter(self) -> char {
        self.byte().into()
    }

    pub(crate) fn byte(self) -> u8 {
        LETTERS[self as usize]
    }

    pub(crate) fn from_byte(letter: u8) -> Option<Self> {
        LETTERS.iter().position(|&known| known == letter).map(|index| Self::ALL[index])
    }

    /// The colour in the low three bits of a piece's code.
    pub(crate) fn from_code(code: u8) -> Self {
        Self::ALL[usize::from(code & 7)]
    }

    /// This colour's bit in a set of colours.
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) fn set_of(colors: impl IntoIterator<Item = Self>) -> u8 {
        colors.into_iter().fold(0, |set, color| set | color.bit())
    }

    pub(crate) fn in_set(set: u8) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(move |color| set & color.bit() != 0)
    }
}
