//! Swap, the match-3.

mod field;
mod gravity;
mod grid;
mod lines;
mod setup;
mod shuffle;
#[cfg(test)]
mod tests;
mod wave;

pub(crate) use field::Field;
pub(crate) use grid::{Grid, Swap};
pub(crate) use setup::{Scoring, Setup};

pub(crate) use crate::pieces::{MAX_SIDE, Squares};
pub use crate::pieces::{Piece, Spot, Square};
pub(crate) use wave::Boost;
