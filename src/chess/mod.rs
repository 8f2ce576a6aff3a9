//! Knights, squares and boards: small values that are valid once they exist.

mod board;
mod case;
mod grid;
mod knight;
mod square;

pub use board::{Board, Topology};
pub use case::Case;
pub(crate) use grid::Grid;
pub use knight::Knight;
pub(crate) use square::Move;
pub use square::Square;
