//! The kinds of bubble, and their tokens.

use crate::{
    Color,
    token::{Token, token_traits},
};

/// What a cell of a Bubble board, or the launcher, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bubble {
    /// `R`: an ordinary bubble.
    Plain(Color),
    /// `R*`: when freed, pops another bubble or strikes the boss.
    Fairy(Color),
    /// `R@`: holds a captive to rescue.
    Captive(Color),
    /// `R^`: garbage from an opponent. It matches, but adds nothing to an attack.
    Junk(Color),
    /// `RG`: matches either of two different colours.
    Duo(Color, Color),
    /// `#`: only drops or is blasted.
    Stone,
    /// `!`: blasts its neighbours.
    Bomb,
    /// `=`: blasts its row.
    Line,
    /// `&`: climbs to the top.
    Ghost,
    /// `$`: feeds a lane.
    Spawner,
    /// `%`: the charged shot.
    Orb,
}

const COLORLESS: [(Bubble, u8); 6] = [
    (Bubble::Stone, b'#'),
    (Bubble::Bomb, b'!'),
    (Bubble::Line, b'='),
    (Bubble::Ghost, b'&'),
    (Bubble::Spawner, b'$'),
    (Bubble::Orb, b'%'),
];
const FIRST_COLORLESS: u8 = 32;
const FIRST_DUO: u8 = 64;

impl Bubble {
    /// Its colour; the first one, for a duo.
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Plain(color)
            | Self::Fairy(color)
            | Self::Captive(color)
            | Self::Junk(color)
            | Self::Duo(color, _) => Some(color),
            _ => None,
        }
    }

    /// The set of colours that it matches.
    pub(crate) fn colors(self) -> u8 {
        match self {
            Self::Duo(first, second) => first.bit() | second.bit(),
            _ => self.color().map_or(0, Color::bit),
        }
    }

    /// Anchors hold up what touches them, and nothing removes them.
    pub(crate) fn is_anchor(self) -> bool {
        matches!(self, Self::Ghost | Self::Spawner)
    }
}

impl Token for Bubble {
    fn spell(self, mut put: impl FnMut(u8)) {
        let Some(color) = self.color() else {
            return put(COLORLESS[usize::from(self.code() - FIRST_COLORLESS)].1);
        };
        put(color.byte());
        match self {
            Self::Fairy(_) => put(b'*'),
            Self::Captive(_) => put(b'@'),
            Self::Junk(_) => put(b'^'),
            Self::Duo(_, second) => put(second.byte()),
            _ => {}
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (&first, rest) = text.as_bytes().split_first()?;
        match (Color::from_byte(first), rest) {
            (Some(color), []) => Some(Self::Plain(color)),
            (Some(color), b"*") => Some(Self::Fairy(color)),
            (Some(color), b"@") => Some(Self::Captive(color)),
            (Some(color), b"^") => Some(Self::Junk(color)),
            (Some(color), &[second]) if second != first => Some(Self::Duo(color, Color::from_byte(second)?)),
            (None, []) => COLORLESS.iter().find(|(_, sign)| *sign == first).map(|(bubble, _)| *bubble),
            _ => None,
        }
    }

    fn code(self) -> u8 {
        match self {
            Self::Plain(color) => color as u8,
            Self::Fairy(color) => 8 + color as u8,
            Self::Captive(color) => 16 + color as u8,
            Self::Junk(color) => 24 + color as u8,
            Self::Stone => FIRST_COLORLESS,
            Self::Bomb => FIRST_COLORLESS + 1,
            Self::Line => FIRST_COLORLESS + 2,
            Self::Ghost => FIRST_COLORLESS + 3,
            Self::Spawner => FIRST_COLORLESS + 4,
            Self::Orb => FIRST_COLORLESS + 5,
            Self::Duo(first, second) => FIRST_DUO + 8 * first as u8 + second as u8,
        }
    }

    fn from_code(code: u8) -> Option<Self> {
        let color = Color::from_code(code);
        match code {
            0..8 => Some(Self::Plain(color)),
            8..16 => Some(Self::Fairy(color)),
            16..24 => Some(Self::Captive(color)),
            24..FIRST_COLORLESS => Some(Self::Junk(color)),
            FIRST_COLORLESS..FIRST_DUO => COLORLESS.get(usize::from(code - FIRST_COLORLESS)).map(|(bubble, _)| *bubble),
            FIRST_DUO..128 => {
                Some(Color::from_code(code >> 3)).filter(|&first| first != color).map(|first| Self::Duo(first, color))
            }
            _ => None,
        }
    }
}

token_traits!(
    Bubble,
    "A colour letter (R O Y G C B P W) alone, or followed by * (fairy), @ (captive), ^ (garbage) or a second colour (duo); or # stone, ! bomb, = line blast, & ghost, $ spawner, % orb."
);
