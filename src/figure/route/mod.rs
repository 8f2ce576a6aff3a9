//! Routes on a board: a short one as arrows, and a long one as a line that is coloured along its length.
//! A [`Disc`] paints each stop.

mod arrows;
mod disc;
pub(super) mod knight;
mod line;
mod patches;
pub(super) mod pieces;
mod projection;
pub(super) mod ramp;
mod shortest;
#[cfg(test)]
mod tests;

pub(super) use arrows::{LeapArrow, Pen, Router, Stop};
pub(super) use disc::{Disc, Label, Ring, SectorLabel};
pub(super) use line::{Line, MAX_FINE_LEAPS};
pub(super) use projection::Projection;
pub(super) use shortest::{ShortestPaths, numbered_radius, path_pen};
