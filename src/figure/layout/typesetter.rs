//! A whole page, set round one grid of panels: the heading, the key and the notes.

use super::block::Block;
use super::content::{Content, Note};
use super::fit::{Fitter, Grid};
use super::legend::Legend;
use super::place::Place;
use crate::figure::style::{Style, sizes};
use crate::scene::{Font, Point, has_right_to_left};

/// Measured from the left edge that the title and the panels share.
#[derive(Default)]
pub(super) struct Composition {
    pub words: Block,
    /// The key and the panels' own scales.
    pub key: Block,
    pub places: Vec<Place>,
    /// Of the panels and their ticks, which the blocks do not count.
    pub panels_end: Point,
}

impl Composition {
    pub fn size(&self) -> Point {
        let sizes = [self.words.size, self.key.size, self.panels_end];
        sizes.into_iter().fold(Point::ZERO, |most, size| Point::new(most.x.max(size.x), most.y.max(size.y)))
    }

    pub fn shift(&mut self, by: Point) {
        for block in [&mut self.words, &mut self.key] {
            block.marks = std::mem::take(&mut block.marks).into_iter().map(|mark| mark.placed(by, 1.0)).collect();
        }
        for place in &mut self.places {
            place.shift(by);
        }
    }

    /// Where the next block goes.
    fn below(&self, gap: f32) -> Point {
        Point::new(0.0, if self.size().y > 0.0 { self.size().y + gap } else { 0.0 })
    }
}

/// Sets content whose words are final: the author's have replaced ours, and hidden ones are empty.
pub(super) struct Typesetter<'a> {
    pub legend: Legend<'a>,
    pub content: &'a Content,
    pub fitter: &'a Fitter<'a>,
}

impl Typesetter<'_> {
    pub fn style(&self) -> Style<'_> {
        self.legend.style
    }

    pub fn has_footer(&self) -> bool {
        let Content { finding, key, .. } = self.content;
        key.scale.is_some() || !key.entries.is_empty() || !finding.notes.is_empty()
    }

    pub fn set(&self, grid: &Grid, width: f32, is_key_beside: bool) -> Composition {
        let style = self.style();
        let Content { finding, key, .. } = self.content;
        let title = style.bold(sizes::TITLE);
        let subtitle = style.regular(sizes::TEXT);
        let mut words = Block::balanced(title, &finding.title, style.theme.ink, width);
        let subtitle =
            Block::of_lines(subtitle, lines_by_sentence(subtitle, &finding.subtitle, width), style.theme.muted);
        words.stack(subtitle, style.pixels(sizes::UNDER_TITLE));
        let mut composition = Composition { words, ..Composition::default() };
        let under_heading = style.pixels(sizes::UNDER_HEADING);
        let over_footer = style.pixels(sizes::OVER_FOOTER);

        // A reader should not have to scroll past many rows to learn the colours.
        let has_many_rows = grid.slots.len() > 2 * grid.columns.len() && self.content.panels[0].board().is_some();
        // Under panels that have their own scales, one more key would be a crowd.
        let are_stacked_plots = grid.slots.len() > 1 && self.fitter.needs[0].is_plot;
        let is_key_above =
            has_many_rows || are_stacked_plots || self.content.panels.iter().any(|panel| panel.scale.is_some());
        if is_key_above {
            let at = composition.below(under_heading * 0.75);
            composition.key.put(self.legend.rows(key, width), at);
        }
        let top = composition.below(under_heading).y;
        let hole = self.set_panels(grid, top, width, is_key_beside, &mut composition);

        if is_key_beside {
            let area = composition.places[0].area;
            let left = grid.width + style.pixels(sizes::KEY_GAP);
            let column = (width - left).min(style.pixels(sizes::WIDEST_KEY_COLUMN));
            let notes = self.notes(&finding.notes, style.regular(sizes::SMALL), column, 2.0);
            let room = area.height() - if notes.is_empty() { 0.0 } else { notes.size.y + 1.5 * over_footer };
            let key = self.legend.column(key, column, room);
            let notes_top = area.top + if key.is_empty() { 0.0 } else { key.size.y + 1.5 * over_footer };
            composition.key.put(key, Point::new(left, area.top));
            composition.words.put(notes, Point::new(left, notes_top));
            return composition;
        }
        let footer = |font: Font<'_>, width: f32| {
            let key = if is_key_above { Block::default() } else { self.legend.rows(key, width) };
            // Notes of several lines need more air between them.
            let is_column = width < style.length(sizes::NARROW_PAGE);
            let notes = self.notes(&finding.notes, font, width, if is_column { 2.0 } else { 1.0 });
            let notes_top = if key.is_empty() { 0.0 } else { key.size.y + (over_footer * 0.75).round() };
            (key, notes, notes_top)
        };
        // A short panel, or an empty place in the last row, may leave room for the footer.
        let in_hole = hole.filter(|hole| hole.width() >= style.pixels(sizes::MIN_COLUMN)).and_then(|hole| {
            let (key, notes, notes_top) = footer(style.regular(sizes::SMALL), hole.width());
            (notes_top + notes.size.y <= hole.height() + 2.0 * over_footer)
                .then_some((hole.corner(), (key, notes, notes_top)))
        });
        let (corner, (key, notes, notes_top)) =
            in_hole.unwrap_or_else(|| (composition.below(over_footer), footer(style.regular(sizes::TEXT), width)));
        composition.key.put(key, corner);
        composition.words.put(notes, corner + Point::new(0.0, notes_top));
        composition
    }

    fn notes(&self, notes: &[Note], font: Font<'_>, width: f32, spacing: f32) -> Block {
        self.legend.notes(notes, font, width, spacing * self.style().pixels(sizes::BETWEEN_NOTES))
    }
}

/// Each sentence starts a line, if that takes no more lines.
fn lines_by_sentence(font: Font<'_>, text: &str, width: f32) -> Vec<String> {
    let running = font.balanced(text, width);
    // A sentence set alone could take another direction than its paragraph.
    if has_right_to_left(text) {
        return running;
    }
    let mut apart = Vec::new();
    for sentence in text.split_inclusive(". ") {
        apart.extend(font.balanced(sentence.trim_end(), width));
    }
    if apart.len() <= running.len() { apart } else { running }
}
