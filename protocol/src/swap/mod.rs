//! Swap, the match-3.

mod field;
mod gravity;
mod grid;
mod lines;
mod piece;
mod setup;
mod shuffle;
mod square;
#[cfg(test)]
mod tests;
mod wave;

pub(crate) use field::Field;
pub(crate) use grid::{Grid, Swap};
pub use piece::Piece;
pub(crate) use setup::{Scoring, Setup};
pub(crate) use square::{MAX_SIDE, Squares};
pub use square::{Spot, Square};
pub(crate) use wave::Boost;
