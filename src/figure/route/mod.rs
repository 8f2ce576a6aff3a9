//! Routes on a board: a short one as arrows, and a long one as a line that is coloured along its length.

mod arrows;
#[allow(dead_code)]
mod line;
pub(super) mod ramp;
#[allow(dead_code)]
mod surface;

pub(super) use arrows::{Leap, Pen, Router, Stop, shortest_path};
#[allow(unused_imports)]
pub(super) use {line::Line, surface::Surface};
