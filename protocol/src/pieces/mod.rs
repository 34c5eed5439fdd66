//! The pieces and cells that both the rules and the wire speak of. Each game's module makes its own public.

mod bubble;
mod square;
mod swap;

pub use bubble::Bubble;
pub(crate) use square::{MAX_SIDE, Squares};
pub use square::{Spot, Square};
pub use swap::Piece;
