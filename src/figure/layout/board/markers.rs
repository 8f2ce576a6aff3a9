//! What points at a square: the knight, a ring or a box. Each can be seen however small the square is,
//! and shrinks with a board that it would otherwise hide.

use super::View;
use crate::chess::Square;
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Point};

/// Markers shrink in proportion on a board of tiny squares whose side is less than this.
const MIN_SIDE_FOR_FULL_MARKERS: Size = Size(88.0);

impl<'a> View<'a> {
    /// Returns the style whose lengths size the markers and arrows on this board.
    pub fn marker_style(&self) -> Style<'a> {
        let mean_side = (self.outer_area.width() * self.outer_area.height()).sqrt();
        let share = if self.has_large_cells() { 1.0 } else { mean_side / self.style.length(MIN_SIDE_FOR_FULL_MARKERS) };
        Style { unit: self.style.unit * share.min(1.0), ..self.style }
    }

    /// Draws the knight on a square. Where squares are tiny, it stays large enough to see and inside the board.
    pub fn knight(&self, square: Square) -> Mark<'static> {
        const SHARE: f32 = 0.88;
        const DISC_RADIUS: Size = Size(11.0);
        let style = self.marker_style();
        let min_side = if self.has_large_cells() { 0.0 } else { style.length(sizes::SYMBOL) };
        let side = (self.cell * SHARE).max(min_side);
        // Among tiny squares of many colours, the knight's thin outline would not set it apart.
        let has_disc = self.cell < self.style.length(sizes::RULED_CELL);
        let inset = side * if has_disc { 0.5 } else { 0.4 };
        let clamped = |coordinate: f32, low: f32, high: f32| coordinate.min(high - inset).max(low + inset);
        let Point { x, y } = self.visible_centre(square);
        let centre = Point::new(
            clamped(x, self.outer_area.left, self.outer_area.right),
            clamped(y, self.outer_area.top, self.outer_area.bottom),
        );
        if has_disc {
            return Mark::Group(None, sprite::knight_on_disc(style.theme, centre, style.length(DISC_RADIUS)));
        }
        Mark::Group(None, sprite::knight(style.theme, centre, side))
    }

    /// Draws a ring round a square, which stays visible however small the square is.
    pub fn ring(&self, square: Square, colour: Colour) -> Mark<'static> {
        Mark::Group(None, sprite::ring(self.marker_style(), self.visible_centre(square), self.ring_radius(), colour))
    }

    pub(super) fn ring_radius(&self) -> f32 {
        const SHARE_OF_LARGE: f32 = 0.42;
        let large_cell = self.style.length(sizes::THICKLY_RULED_CELL);
        if self.cell >= large_cell {
            return self.cell * SHARE_OF_LARGE;
        }
        // A small square's number fills it, so its ring goes round the outside.
        (self.cell / 2.0 + self.marker_style().length(sizes::BOLD_LINE)).min(large_cell * SHARE_OF_LARGE)
    }

    /// Draws a box in the accent colour round the rectangle of squares between two corners.
    pub fn outline(&self, first: Square, last: Square) -> Mark<'static> {
        self.outline_in(first, last, self.style.theme.accent)
    }

    pub fn outline_in(&self, first: Square, last: Square, colour: Colour) -> Mark<'static> {
        let area = self.area_between(first, last);
        let min_side = self.marker_style().length(sizes::TICK_GAP) * 1.4;
        let area = area.grown(((min_side - area.width().min(area.height())) / 2.0).max(0.0));
        Mark::Group(None, sprite::outline(self.marker_style(), area, colour))
    }
}
