//! Where one panel ends up on the page.

use super::block::Block;
use crate::figure::style::{Style, sizes};
use crate::scene::{Mark, Point, Rect};

/// In a table a panel has two places, at (a,b) and at (b,a).
#[derive(Clone, Default)]
pub(crate) struct Place {
    pub panel: usize,
    pub area: Rect,
    pub(super) cell: f32,
    /// The room round `area` for a frame or joined edges.
    pub(super) border: f32,
    pub(super) counter: Option<CounterPlace>,
    pub(super) has_file_ticks: bool,
    pub(super) has_rank_ticks: bool,
    /// The badges of the author's marks, measured from the top left of `area`.
    pub(super) badges: Vec<Mark<'static>>,
}

#[derive(Debug, Clone)]
pub(super) struct CounterPlace {
    pub corner: Point,
    pub width: f32,
    pub label: String,
}

impl CounterPlace {
    pub fn mark(&self, style: Style<'_>, numbers: &str) -> Mark<'static> {
        let words = format!("{} {numbers}", self.label);
        let block = Block::paragraph(style.semibold(sizes::SMALL), &words, style.theme.ink, self.width);
        Mark::Group(None, block.marks).placed(self.corner, 1.0)
    }
}

impl Place {
    pub(super) fn new(panel: usize, area: Rect, cell: f32) -> Self {
        Self { panel, area, cell, ..Self::default() }
    }

    /// Draws the panel's counter with these numbers, unless it has none or it is hidden.
    pub fn counter(&self, style: Style<'_>, numbers: &str) -> Mark<'static> {
        self.counter.as_ref().map_or(Mark::NOTHING, |counter| counter.mark(style, numbers))
    }

    pub(super) fn shift(&mut self, by: Point) {
        self.area = self.area.placed(by, 1.0);
        if let Some(counter) = &mut self.counter {
            counter.corner = counter.corner + by;
        }
    }
}
