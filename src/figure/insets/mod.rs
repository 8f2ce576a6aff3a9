//! The kinds of inset that several figures share. The layout itself makes boards and close-ups.

mod counts;
mod lattice;
mod leap;
mod steps;

pub(super) use counts::{Bar, bars};
pub(super) use lattice::kept_squares;
pub(super) use leap::leap;
pub(super) use steps::colour_flips;
