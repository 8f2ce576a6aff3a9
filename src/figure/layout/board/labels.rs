//! The numbers in a board's squares.

use super::View;
use crate::chess::Square;
use crate::figure::layout::CellNeeds;
use crate::figure::style::{Labels, Style, sizes};
use crate::scene::{Align, Colour, Font, Mark, Point, Rect};

/// Returns a label's height as a multiple of its font size.
fn height_per_size(label: &str) -> f32 {
    if label.contains('/') { 2.3 } else { 1.0 }
}

impl<'a> View<'a> {
    /// Returns whether the squares are as large as the panel asked for.
    pub fn has_room_for_labels(&self) -> bool {
        self.cell >= self.min_cell_for_labels
    }

    /// Returns the font in which labels as wide as `widest` fit a square, or `None` if no labels are shown.
    pub fn label_font(&self, widest: &str) -> Option<Font<'a>> {
        const SPACED_HEIGHT_SHARE: f32 = 0.36;
        const HEIGHT_SHARE: f32 = 0.64;
        const SHARE_FOR_FRACTIONS: f32 = 0.3;
        const SPACED_WIDTH_SHARE: f32 = 0.6;
        let look = self.style.look;
        // A poster enlarges its headings, but not what stands in its squares.
        let unenlarged = Style::new(look);
        let has_room = self.cell >= CellNeeds::holding(look, widest).side_for_labels;
        if look.labels == Labels::Off || (look.labels == Labels::Auto && !has_room) {
            return None;
        }
        let font = unenlarged.semibold(sizes::MIN_NUMBER);
        let width_per_size = widest.split('/').map(|part| font.sized(1.0).width(part)).fold(0.1, f32::max);
        let by_height = if widest.contains('/') { self.cell * SHARE_FOR_FRACTIONS } else { self.cell * HEIGHT_SHARE };
        let under_tags = self.tags.map_or(f32::MAX, |tags| (self.cell - tags.depth()) / height_per_size(widest));
        let largest_fitting = by_height
            .min(under_tags)
            .min(self.cell * CellNeeds::LABEL_SHARE / width_per_size)
            .min((self.cell - unenlarged.length(sizes::TICK_GAP) * 0.8) / width_per_size);
        let well_spaced = (self.cell * SPACED_HEIGHT_SHARE).min(self.cell * SPACED_WIDTH_SHARE / width_per_size);
        // The size is rounded down to half a pixel.
        let size = (largest_fitting.min(well_spaced.max(unenlarged.length(sizes::DEFAULT_NUMBER))) * 2.0).floor() / 2.0;
        let min_size = if has_room { font.size } else { 1.0 };
        Some(font.sized(size.max(min_size)))
    }

    /// Draws a label in the ink that reads best on `background`. A fraction is stacked.
    pub fn label(&self, square: Square, label: &str, font: Font<'_>, background: Colour) -> Mark<'static> {
        self.label_in(square, label, font, self.style.theme.ink_on(background))
    }

    pub fn label_in(&self, square: Square, label: &str, font: Font<'_>, ink: Colour) -> Mark<'static> {
        let mut centre = self.visible_centre(square);
        if let Some(tags) = self.tags {
            let top = self.cell_area(square).top + tags.depth();
            centre.y = centre.y.max(top + font.size * height_per_size(label) / 2.0);
        }
        let text =
            |line: &str, down: f32| Mark::from(font.text(line, centre + Point::new(0.0, down), Align::Centre, ink));
        let Some((above, below)) = label.split_once('/') else { return text(label, 0.0) };
        let width = font.width(above).max(font.width(below)).round();
        let rule = Mark::SolidRect(Rect::new((centre.x - width / 2.0).round(), centre.y.floor(), width, 1.0), ink);
        Mark::Group(None, vec![text(above, -font.size * 0.62), rule, text(below, font.size * 0.66)])
    }
}
