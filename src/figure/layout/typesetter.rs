//! The words of a page, set round one grid of panels: the heading, the key and the notes.

use super::block::Block;
use super::content::Words;
use super::grid::{Fitter, PanelGrid};
use super::headings::{Headings, Note};
use super::insets::setter::{InsetSetter, SetInsets};
use super::key::Key;
use super::legend::Legend;
use super::place::Place;
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Font, Point, Rect, has_right_to_left};

/// A page's words and the places of its panels, measured from the top left of its title.
#[derive(Default)]
pub(super) struct Composition {
    pub words: Block,
    /// The key, and the panels' own keys.
    pub key: Block,
    pub places: Vec<Place>,
    pub insets: SetInsets,
    /// The bottom right corner of the panels and their ticks, which the blocks do not count.
    pub panels_end: Point,
    pub title: String,
    pub description: String,
}

impl Composition {
    pub fn size(&self) -> Point {
        let sizes = [self.words.size, self.key.size, self.insets.size(), self.panels_end];
        sizes.into_iter().fold(Point::ZERO, |max, size| Point::new(max.x.max(size.x), max.y.max(size.y)))
    }

    pub fn shift(&mut self, by: Point) {
        for block in [&mut self.words, &mut self.key] {
            block.marks = std::mem::take(&mut block.marks).into_iter().map(|mark| mark.placed(by, 1.0)).collect();
        }
        for place in &mut self.places {
            place.shift(by);
        }
        let insets = std::mem::take(&mut self.insets);
        self.insets.put(insets, by);
    }

    /// Returns the corner of a block that stands `gap` under everything so far.
    pub fn below(&self, gap: f32) -> Point {
        Point::new(0.0, if self.size().y > 0.0 { self.size().y + gap } else { 0.0 })
    }
}

pub(super) struct Typesetter<'a, 'i> {
    pub style: Style<'a>,
    pub legend: Legend<'a>,
    pub fitter: &'a Fitter<'a>,
    pub grid: &'a PanelGrid,
    /// The width between the page's margins.
    pub width: f32,
    pub is_key_beside: bool,
    /// A part of a composed page has a caption of its own, so those of its panels are small.
    pub is_part: bool,
    pub insets: InsetSetter<'a, 'i>,
}

impl Typesetter<'_, '_> {
    pub fn set(&self, Words { headings, mut key, description }: Words) -> Composition {
        let badge = self.insets.next_to_title();
        let badge_room = badge.words.width_with(self.style.pixels(sizes::KEY_GAP));
        let words = heading(self.style, &headings, self.width - badge_room);
        let mut composition =
            Composition { words, title: headings.title.clone(), description, ..Composition::default() };
        let corner = Point::new(self.width - badge.size().x, 0.0);
        composition.insets.put(badge, corner);
        let under_heading = self.style.pixels(sizes::UNDER_HEADING);
        if self.is_key_above() {
            let corner = composition.below(under_heading * 0.75);
            composition.key.put(self.legend.rows(&std::mem::take(&mut key), self.width), corner);
        }
        let hole = self.set_rows(composition.below(under_heading).y, &mut composition);
        if !self.insets.plan.beside.is_empty() {
            self.set_with_side_insets(&key, &headings.notes, &mut composition);
        } else if self.is_key_beside {
            self.set_beside(&key, &headings.notes, &mut composition);
        } else {
            self.set_below(&key, &headings.notes, hole, &mut composition);
        }
        let corner = composition.below(self.style.pixels(sizes::OVER_FOOTER));
        composition.insets.put(self.insets.below(self.width), corner);
        composition
    }

    /// The key goes above many boards, so that a reader need not scroll to learn the colours.
    /// It also goes above panels that have their own keys under them.
    fn is_key_above(&self) -> bool {
        let panels = self.fitter.panels;
        let has_many_rows = self.grid.slots.len() > 2 * self.grid.columns.len();
        (has_many_rows && panels.iter().any(|panel| panel.board().is_some()))
            || panels.iter().any(|panel| !panel.key.is_empty())
    }

    /// Returns the left and the width of the column at the right of a lone panel.
    fn side_column(&self) -> (f32, f32) {
        let left = self.grid.width + self.style.pixels(sizes::KEY_GAP);
        (left, (self.width - left).min(self.style.pixels(sizes::MAX_KEY_COLUMN)))
    }

    /// Sets the key and the notes in a column at the right of a lone panel.
    fn set_beside(&self, key: &Key, notes: &[Note], composition: &mut Composition) {
        let style = self.style;
        let area = composition.places[0].area;
        let gap = 1.5 * style.pixels(sizes::OVER_FOOTER);
        let (left, width) = self.side_column();
        let notes = self.legend.notes(notes, style.regular(sizes::SMALL), width, 2.0);
        let key = self.legend.column(key, width, area.height() - notes.height_with(gap));
        composition.words.put(notes, Point::new(left, area.top + key.height_with(gap)));
        composition.key.put(key, Point::new(left, area.top));
    }

    /// Sets a column of insets at the right of a lone panel. The key and the notes join it if it has room to spare,
    /// and otherwise stand under the panel.
    fn set_with_side_insets(&self, key: &Key, notes: &[Note], composition: &mut Composition) {
        /// A column that runs on past the panel by more than this share of its height would leave a hole under it.
        const MAX_OVERRUN: f32 = 0.16;
        let style = self.style;
        let top = composition.places[0].area.top;
        let panel_height = composition.panels_end.y - top;
        let (left, width) = self.side_column();
        let gap = style.pixels(sizes::BETWEEN_INSETS);

        let spare = panel_height - self.insets.beside(width, f32::MAX).size().y;
        let side_notes = self.legend.notes(notes, style.regular(sizes::SMALL), width, 2.0);
        let notes_height = side_notes.height_with(gap);
        let in_column = |key: &Key| {
            let column = self.legend.column(key, width, spare - notes_height - gap);
            (!key.stays_below && column.height_with(gap) + notes_height <= spare + gap).then_some(column)
        };
        // A scale that is too tall for the column stays under the panel, and the key's other entries may still move.
        let splits =
            [(key.clone(), Key::default()), (Key { scale: None, ..key.clone() }, Key::of_scale(key.scale.clone()))];
        let split = splits.into_iter().find_map(|(side, below)| Some((in_column(&side)?, below)));
        let holds_notes = split.is_some() || notes_height <= spare;
        let (side_key, key_below) = split.unwrap_or_else(|| (Block::default(), key.clone()));
        self.set_footer(&key_below, if holds_notes { &[] } else { notes }, self.grid.width, composition);

        let height = composition.size().y - top;
        let mut column = self.insets.beside(width, if holds_notes { f32::MAX } else { height });
        column.is_cramped |= column.size().y > height * (1.0 + MAX_OVERRUN);
        let key_top = top + column.size().y + gap;
        composition.insets.put(column, Point::new(left, top));
        if holds_notes {
            composition.words.put(side_notes, Point::new(left, key_top + side_key.height_with(gap)));
            composition.key.put(side_key, Point::new(left, key_top));
        }
    }

    /// Sets the key and the notes in rows under everything so far.
    pub fn set_footer(&self, key: &Key, notes: &[Note], width: f32, composition: &mut Composition) {
        let (key, notes, notes_top) = self.footer(key, notes, sizes::SMALL, width);
        let corner = composition.below((self.style.length(sizes::OVER_FOOTER) * 0.75).round());
        composition.key.put(key, corner);
        composition.words.put(notes, corner + Point::new(0.0, notes_top));
    }

    /// Returns the key in rows, the notes, and how far under the key's top they stand.
    fn footer(&self, key: &Key, notes: &[Note], font_size: Size, width: f32) -> (Block, Block, f32) {
        let style = self.style;
        let key = self.legend.rows(key, width);
        // Notes of several lines need more space between them.
        let spacing = if width < style.length(sizes::NARROW_PAGE) { 2.0 } else { 1.0 };
        let notes_top = key.height_with((style.pixels(sizes::OVER_FOOTER) * 0.75).round());
        (key, self.legend.notes(notes, style.regular(font_size), width, spacing), notes_top)
    }

    /// Sets the key and the notes under the panels, or in the `hole` that their last row leaves if they fit there.
    fn set_below(&self, key: &Key, notes: &[Note], hole: Option<Rect>, composition: &mut Composition) {
        let style = self.style;
        let gap = style.pixels(sizes::OVER_FOOTER);
        let footer = |font_size: Size, width: f32| self.footer(key, notes, font_size, width);
        let in_hole = hole.filter(|hole| hole.width() >= style.pixels(sizes::MIN_COLUMN)).and_then(|hole| {
            let (key, notes, notes_top) = footer(sizes::SMALL, hole.width());
            (notes_top + notes.size.y <= hole.height() + 2.0 * gap).then_some((hole.corner(), (key, notes, notes_top)))
        });
        let (corner, (key, notes, notes_top)) =
            in_hole.unwrap_or_else(|| (composition.below(gap), footer(sizes::TEXT, self.width)));
        composition.key.put(key, corner);
        composition.words.put(notes, corner + Point::new(0.0, notes_top));
    }
}

/// Sets a page's title and subtitle.
pub(super) fn heading(style: Style<'_>, headings: &Headings, width: f32) -> Block {
    let mut heading = Block::heading(style, style.bold(sizes::TITLE), &headings.title, &headings.key_phrase, width);
    let font = style.regular(sizes::TEXT);
    let subtitle = Block::of_lines(font, lines_by_sentence(font, &headings.subtitle, width), style.theme.muted);
    heading.stack(subtitle, style.pixels(sizes::UNDER_TITLE));
    heading
}

/// Breaks text so that each sentence starts a line, if that takes no more lines.
fn lines_by_sentence(font: Font<'_>, text: &str, width: f32) -> Vec<String> {
    let as_paragraph = font.balanced(text, width);
    // A sentence set alone could take another direction than its paragraph.
    if has_right_to_left(text) {
        return as_paragraph;
    }
    let by_sentence: Vec<String> =
        text.split_inclusive(". ").flat_map(|sentence| font.balanced(sentence.trim_end(), width)).collect();
    if by_sentence.len() <= as_paragraph.len() { by_sentence } else { as_paragraph }
}
