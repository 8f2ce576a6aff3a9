//! Marks with a size, which can be stacked and set side by side.

use crate::figure::style::Style;
use crate::scene::{Align, Colour, Font, Mark, Point, Rect, has_right_to_left};

/// The marks are measured from the block's own top left.
#[derive(Clone, Default)]
pub struct Block {
    pub marks: Vec<Mark<'static>>,
    pub size: Point,
}

impl Block {
    pub fn of_lines(font: Font<'_>, lines: Vec<String>, colour: Colour) -> Self {
        let mut block = Self::default();
        for line in lines {
            let text = font.text(line, Point::new(0.0, block.size.y + font.line_height() / 2.0), Align::Left, colour);
            block.size = Point::new(block.size.x.max(text.width.ceil()), block.size.y + font.line_height());
            block.marks.push(text.into());
        }
        block
    }

    pub fn paragraph(font: Font<'_>, text: &str, colour: Colour, width: f32) -> Self {
        Self::of_lines(font, font.wrapped(text, width), colour)
    }

    /// Sets a paragraph in lines of nearly equal length.
    pub fn balanced(font: Font<'_>, text: &str, colour: Colour, width: f32) -> Self {
        Self::of_lines(font, font.balanced(text, width), colour)
    }

    /// Sets a balanced heading in ink, with the first occurrence of `key_phrase` in the accent colour.
    pub fn heading(style: Style<'_>, font: Font<'_>, text: &str, key_phrase: &str, width: f32) -> Self {
        let lines = font.balanced(text, width);
        let mut block = Self::of_lines(font, lines.clone(), style.theme.ink);
        // The pieces of a right-to-left line would come out in the wrong order.
        let start = text.find(key_phrase).filter(|_| !key_phrase.is_empty() && !has_right_to_left(text));
        let Some(start) = start else { return block };
        block.marks.clear();
        let mut line_start = 0;
        for (number, line) in lines.iter().enumerate() {
            line_start += text[line_start..].find(line.as_str()).unwrap_or(0);
            let [from, to] = [start, start + key_phrase.len()].map(|at| at.saturating_sub(line_start).min(line.len()));
            let mut anchor = Point::new(0.0, (number as f32 + 0.5) * font.line_height());
            for (piece, is_stressed) in [(&line[..from], false), (&line[from..to], true), (&line[to..], false)] {
                if !piece.is_empty() {
                    let colour = if is_stressed { style.theme.accent } else { style.theme.ink };
                    let text = font.text(piece, anchor, Align::Left, colour);
                    // Rounding up keeps neighbouring pieces from overlapping by a float's error.
                    anchor.x = ((anchor.x + text.width) * 8.0 + 0.5).ceil() / 8.0;
                    block.marks.push(text.into());
                }
            }
            line_start += line.len();
        }
        block
    }

    /// Makes a thin horizontal line.
    pub fn rule(style: Style<'_>, width: f32) -> Self {
        let line = Mark::SolidRect(Rect::new(0.0, 0.0, width, 1.0), style.theme.rule);
        Self { marks: vec![line], size: Point::new(width, 1.0) }
    }

    /// Returns the height with a gap after it. An empty block needs no gap.
    pub fn height_with(&self, gap: f32) -> f32 {
        if self.is_empty() { 0.0 } else { self.size.y + gap }
    }

    /// Returns the width with a gap after it. An empty block needs no gap.
    pub fn width_with(&self, gap: f32) -> f32 {
        if self.is_empty() { 0.0 } else { self.size.x + gap }
    }

    pub fn is_empty(&self) -> bool {
        self.size.y == 0.0
    }

    /// Puts `other` with its top left at `at`, and grows to hold it.
    pub fn put(&mut self, other: Self, at: Point) {
        if other.is_empty() {
            return;
        }
        let at = Point::new(at.x.round(), at.y.round());
        self.size = Point::new(self.size.x.max(at.x + other.size.x), self.size.y.max(at.y + other.size.y));
        self.marks.extend(other.marks.into_iter().map(|mark| mark.placed(at, 1.0)));
    }

    /// Puts `other` underneath. There is no gap if either is empty.
    pub fn stack(&mut self, other: Self, gap: f32) {
        self.put(other, Point::new(0.0, self.height_with(gap)));
    }

    /// Sets blocks from left to right, on as many lines as `width` needs. Each is centred in its line's height.
    pub fn flow(blocks: Vec<Self>, width: f32, gaps: Point) -> Self {
        let mut whole = Self::default();
        let mut line = Self::default();
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            if !line.is_empty() && line.size.x + gaps.x + block.size.x > width {
                whole.stack(std::mem::take(&mut line), gaps.y);
            }
            line.extend_line(block, gaps.x);
        }
        whole.stack(line, gaps.y);
        whole
    }

    /// Adds a block at the right, with the middles of the two level.
    fn extend_line(&mut self, other: Self, gap: f32) {
        let line = std::mem::take(self);
        let (left, height) = (line.width_with(gap), line.size.y.max(other.size.y));
        for (block, left) in [(line, 0.0), (other, left)] {
            let top = (height - block.size.y) / 2.0;
            self.put(block, Point::new(left, top));
        }
    }
}
