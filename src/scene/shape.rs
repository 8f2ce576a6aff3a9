//! An outline in its place, filled or stroked.

use super::{Colour, Outline, Point, Rect};

/// An outline that is enlarged by `size` and moved to `at`. It is filled, unless it has a stroke.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Shape {
    pub outline: Outline,
    pub at: Point,
    pub size: f32,
    pub stroke: Option<Stroke>,
    pub colour: Colour,
}

/// A stroke's ends and joins are round, and its lengths are in the outline's own units.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stroke {
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

impl Shape {
    pub fn bounds(&self) -> Rect {
        let half_width = self.stroke.map_or(0.0, |stroke| stroke.width / 2.0);
        self.outline.bounds().grown(half_width).placed(self.at, self.size)
    }
}
