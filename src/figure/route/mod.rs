//! Routes on a board: a short one as arrows, and a long one as a line that is coloured along its length.

mod arrows;
mod line;
mod projection;
pub(super) mod ramp;
#[cfg(test)]
mod tests;

pub(super) use arrows::{Leap, Pen, Router, Stop, shortest_path};
pub(super) use line::Line;
pub(super) use projection::Projection;
