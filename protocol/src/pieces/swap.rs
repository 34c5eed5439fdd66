//! The kinds of Swap piece, and their tokens.

use crate::{
    Color,
    token::{Token, token_traits},
};

/// What a cell of a Swap board holds. Jelly lies under it and is kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// `R`: an ordinary piece.
    Plain(Color),
    /// `R-`: striped; clears its row.
    RowStriped(Color),
    /// `R|`: striped; clears its column.
    ColumnStriped(Color),
    /// `R+`: blasts 3×3, twice.
    Wrapped(Color),
    /// `[R]`: matches, but cannot move until a match or blast frees it.
    Locked(Color),
    /// `.`: not part of the board.
    Hole,
    /// `_`: cleared and not yet refilled. Seen only between the steps of a diff.
    Gap,
    /// `*`: clears a colour.
    ColorBomb,
    /// `@`: to be brought to the bottom.
    Ingredient,
    /// `#`: falls, cannot be swapped, and breaks from beside.
    Stone,
    /// `M`: fixed, and spreads.
    Moss,
    /// `I1` to `I3`: fixed, with this many layers.
    Ice(u8),
    /// `!`: a wrapped piece before its second blast. Seen only between the steps of a diff.
    Fuse,
    /// `!!`: the same for two wrapped pieces, which blast 5×5.
    WideFuse,
}

const COLORLESS: [(Piece, &str); 11] = [
    (Piece::Hole, "."),
    (Piece::Gap, "_"),
    (Piece::ColorBomb, "*"),
    (Piece::Ingredient, "@"),
    (Piece::Stone, "#"),
    (Piece::Moss, "M"),
    (Piece::Ice(1), "I1"),
    (Piece::Ice(2), "I2"),
    (Piece::Ice(3), "I3"),
    (Piece::Fuse, "!"),
    (Piece::WideFuse, "!!"),
];
const FIRST_COLORLESS: u8 = 40;

impl Piece {
    /// The colour that it matches.
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Plain(color)
            | Self::RowStriped(color)
            | Self::ColumnStriped(color)
            | Self::Wrapped(color)
            | Self::Locked(color) => Some(color),
            _ => None,
        }
    }

    /// Whether a player may swap it.
    pub fn is_movable(self) -> bool {
        matches!(self, Self::Plain(_) | Self::Ingredient) || self.is_special()
    }

    pub(crate) fn is_special(self) -> bool {
        matches!(self, Self::RowStriped(_) | Self::ColumnStriped(_) | Self::Wrapped(_) | Self::ColorBomb)
    }

    /// Fixed cells stay where they are, and falling pieces pass behind them.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Hole | Self::Locked(_) | Self::Moss | Self::Ice(_))
    }

    /// The same kind of piece in another colour.
    pub(crate) fn painted(self, color: Color) -> Self {
        match self.color() {
            Some(old) => Self::from_code(self.code() - old as u8 + color as u8).unwrap_or(self),
            None => self,
        }
    }
}

impl Token for Piece {
    #[inline]
    fn spell(self, mut put: impl FnMut(u8)) {
        match self {
            Self::Plain(color) => put(color.byte()),
            Self::RowStriped(color) => [color.byte(), b'-'].into_iter().for_each(put),
            Self::ColumnStriped(color) => [color.byte(), b'|'].into_iter().for_each(put),
            Self::Wrapped(color) => [color.byte(), b'+'].into_iter().for_each(put),
            Self::Locked(color) => [b'[', color.byte(), b']'].into_iter().for_each(put),
            _ => COLORLESS[usize::from(self.code() - FIRST_COLORLESS)].1.bytes().for_each(put),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let colored = match *text.as_bytes() {
            [letter] => Color::from_byte(letter).map(Self::Plain),
            [letter, b'-'] => Color::from_byte(letter).map(Self::RowStriped),
            [letter, b'|'] => Color::from_byte(letter).map(Self::ColumnStriped),
            [letter, b'+'] => Color::from_byte(letter).map(Self::Wrapped),
            [b'[', letter, b']'] => Color::from_byte(letter).map(Self::Locked),
            _ => None,
        };
        colored.or_else(|| COLORLESS.iter().find(|(_, token)| *token == text).map(|(piece, _)| *piece))
    }

    fn code(self) -> u8 {
        match self {
            Self::Plain(color) => color as u8,
            Self::RowStriped(color) => 8 + color as u8,
            Self::ColumnStriped(color) => 16 + color as u8,
            Self::Wrapped(color) => 24 + color as u8,
            Self::Locked(color) => 32 + color as u8,
            Self::Hole => FIRST_COLORLESS,
            Self::Gap => FIRST_COLORLESS + 1,
            Self::ColorBomb => FIRST_COLORLESS + 2,
            Self::Ingredient => FIRST_COLORLESS + 3,
            Self::Stone => FIRST_COLORLESS + 4,
            Self::Moss => FIRST_COLORLESS + 5,
            Self::Ice(layers) => FIRST_COLORLESS + 5 + layers.clamp(1, 3),
            Self::Fuse => FIRST_COLORLESS + 9,
            Self::WideFuse => FIRST_COLORLESS + 10,
        }
    }

    fn from_code(code: u8) -> Option<Self> {
        let color = Color::from_code(code);
        match code {
            0..8 => Some(Self::Plain(color)),
            8..16 => Some(Self::RowStriped(color)),
            16..24 => Some(Self::ColumnStriped(color)),
            24..32 => Some(Self::Wrapped(color)),
            32..FIRST_COLORLESS => Some(Self::Locked(color)),
            _ => COLORLESS.get(usize::from(code - FIRST_COLORLESS)).map(|(piece, _)| *piece),
        }
    }
}

token_traits!(
    Piece,
    "A colour letter (R O Y G C B P W) alone, followed by - (clears its row), | (its column) or + (wrapped), or in [brackets] (locked); or . hole, _ gap, * colour bomb, @ ingredient, # stone, M moss, I1 I2 I3 ice, ! and !! a wrapped piece before its second blast."
);
