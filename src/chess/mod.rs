//! Knights, squares and boards: small values that are valid once they exist.

mod board;
mod case;
mod grid;
mod knight;
mod names;
mod naming;
mod piece;
mod region;
mod route;
mod shape;
mod square;
mod square_choice;
mod square_set;
mod surface;

pub use board::{Board, Topology};
pub use case::Case;
pub(crate) use grid::Grid;
pub use knight::Knight;
pub(crate) use names::Names;
pub use naming::Coords;
pub(crate) use naming::Naming;
pub(crate) use piece::Piece;
pub(crate) use region::Region;
pub(crate) use route::Route;
pub use shape::Shape;
pub(crate) use square::Move;
pub use square::Square;
pub(crate) use square_choice::SquareChoice;
pub(crate) use square_set::SquareSet;
pub(crate) use surface::{Surface, WholeBoard};
