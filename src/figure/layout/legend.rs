//! A key and notes as blocks: in a column beside a board, or in rows across a width.

use super::block::Block;
use super::headings::Note;
use super::key::{Entry, Key, ScaleKey};
use super::symbol::Symbol;
use super::vocabulary::Vocabulary;
use crate::figure::style::{Style, sizes};
use crate::scene::{Font, Point, Rect};

#[derive(Clone, Copy)]
pub(super) struct Legend<'a> {
    pub style: Style<'a>,
    pub vocabulary: &'a Vocabulary<'a>,
}

/// Returns the width that a key takes beside a panel, with its gap.
pub(super) fn key_room(style: Style<'_>) -> f32 {
    style.pixels(sizes::KEY_COLUMN) + style.pixels(sizes::KEY_GAP)
}

impl Legend<'_> {
    /// Sets the key as a column, which stays near `height` if it can.
    pub fn column(self, key: &Key, width: f32, height: f32) -> Block {
        let gap = self.style.pixels(sizes::BETWEEN_KEY_ROWS);
        let mut entries = Block::default();
        let slot_width = key.entries.iter().map(|entry| self.style.pixels(entry.symbol.width)).fold(0.0, f32::max);
        for entry in &key.entries {
            entries.stack(self.entry(entry, slot_width, width), gap);
        }
        let room = height - entries.size.y - 2.0 * gap;
        let mut column = match &key.scale {
            Some(ScaleKey::Steps(steps)) => self.histogram(steps, width, room),
            Some(ScaleKey::Ramp(ramp)) => self.vertical_ramp(ramp, width, room),
            None => Block::default(),
        };
        column.stack(entries, 2.0 * gap);
        column
    }

    pub fn rows(self, key: &Key, width: f32) -> Block {
        let gaps = Point::new(self.style.pixels(sizes::BETWEEN_ENTRIES), self.style.pixels(sizes::BETWEEN_KEY_ROWS));
        let scale = key.scale.as_ref().map(|scale| self.horizontal_scale(scale, width)).unwrap_or_default();
        // Entries of one line would look ragged beside those of two.
        let mut entries = Block::default();
        for alike in key.entries.chunk_by(|first, second| first.detail.is_some() == second.detail.is_some()) {
            entries.stack(
                Block::flow(alike.iter().map(|entry| self.entry(entry, 0.0, width)).collect(), width, gaps),
                gaps.y,
            );
        }
        let left = scale.size.x + 1.5 * gaps.x;
        let mut rows = scale;
        if !rows.is_empty() && left + entries.size.x <= width {
            let first_line = self.style.regular(sizes::SMALL).line_height();
            let scale_line_height =
                if let Some(ScaleKey::Steps(_)) = key.scale { self.style.pixels(sizes::SWATCH) } else { first_line };
            rows.put(entries, Point::new(left, (scale_line_height - first_line) / 2.0));
        } else {
            rows.stack(entries, 1.5 * gaps.y);
        }
        rows
    }

    /// `spacing` multiplies the default gap between notes.
    pub fn notes(self, notes: &[Note], font: Font<'_>, width: f32, spacing: f32) -> Block {
        let gap = spacing * self.style.pixels(sizes::BETWEEN_NOTES);
        let mut block = Block::default();
        for note in notes {
            let words = |width: f32| Block::balanced(font, &note.text, self.style.theme.muted, width);
            let note = match &note.symbol {
                Some(symbol) => self.after_symbol(symbol, 0.0, font, width, words),
                None => words(width),
            };
            block.stack(note, gap);
        }
        block
    }

    /// Sets words after a symbol, which is level with their first line unless it is taller than that line. The symbol
    /// is centred in `slot_width` if that is wider, so that the words of a column line up.
    fn after_symbol(
        self,
        symbol: &Symbol,
        slot_width: f32,
        font: Font<'_>,
        width: f32,
        words: impl Fn(f32) -> Block,
    ) -> Block {
        let size = Point::new(self.style.pixels(symbol.width), self.style.pixels(symbol.height));
        let slot_width = slot_width.max(size.x);
        let left = slot_width + self.style.pixels(sizes::AFTER_SYMBOL);
        let words = words(width - left);
        if words.is_empty() {
            return words;
        }
        let text_height = if size.y > font.line_height() { words.size.y } else { font.line_height() };
        let mut block = Block::default();
        let marks = (symbol.draw)(self.style, Rect::new(0.0, 0.0, size.x, size.y));
        block.put(
            Block { marks, size },
            Point::new((slot_width - size.x) / 2.0, ((text_height - size.y) / 2.0).max(0.0)),
        );
        block.put(words, Point::new(left, ((size.y - text_height) / 2.0).max(0.0)));
        block
    }

    fn entry(self, entry: &Entry, slot_width: f32, width: f32) -> Block {
        let Self { style, vocabulary } = self;
        let regular = style.regular(sizes::SMALL);
        let label = vocabulary.label(&entry.label);
        let label = entry.count.as_ref().map_or(label.clone(), |count| format!("{count} {label}"));
        self.after_symbol(&entry.symbol, slot_width, regular, width, |width| match &entry.detail {
            None => Block::balanced(regular, &label, style.theme.ink, width),
            Some(detail) => {
                let mut block = Block::balanced(style.semibold(sizes::TEXT), &label, style.theme.ink, width);
                block.stack(Block::balanced(regular, &vocabulary.label(detail), style.theme.muted, width), 0.0);
                block
            }
        })
    }
}
