//! The operations that marks add to a picture, beside those for its pixels and squares.

use super::raster::coverage::MAX_RASTERISED_PIXELS;
use super::raster::scan::LINES_PER_PIXEL;
use crate::limits::cost::LOOKUP;
use crate::scene::PictureSize;

/// Counts the work of turning shapes into pixels. A mark is sampled over its whole box, which is about one square, up
/// to the size at which only its edges are followed. Later frames find the result in a cache.
pub(super) fn of_rasterising(size: &PictureSize) -> f64 {
    let pixels_per_square = size.pixels() / size.squares.max(1.0);
    size.marks * pixels_per_square.min(MAX_RASTERISED_PIXELS as f64)
}

/// Counts the work of repainting long lines. On average half of them are drawn already, and a frame's changes lie across
/// those. Each sample line along them sorts its crossings.
pub(super) fn of_lines(size: &PictureSize) -> f64 {
    size.frames * size.line_length / 2.0 * f64::from(LINES_PER_PIXEL) * LOOKUP
}

/// Counts the work on what moves. Even on the smallest board, each panel of each frame has a new counter, piece and
/// trail.
pub(super) fn of_moving_marks(size: &PictureSize) -> f64 {
    const MARKS_PER_PANEL: f64 = 10.0;
    /// A mark has about ten numbers. Each takes some hundred steps to work out, compare with the last frame and write.
    const OPERATIONS_PER_MARK: f64 = 1_000.0;
    size.frames * size.panels as f64 * MARKS_PER_PANEL * OPERATIONS_PER_MARK
}
