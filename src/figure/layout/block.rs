//! Marks with a size, which can be stacked and set side by side.

use crate::scene::{Align, Colour, Font, Mark, Point};

/// The marks are measured from the block's own top left.
#[derive(Clone, Default)]
pub(super) struct Block {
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
        let top = if self.is_empty() { 0.0 } else { self.size.y + gap };
        self.put(other, Point::new(0.0, top));
    }

    /// Sets blocks from left to right, on as many lines as `width` needs.
    pub fn flow(blocks: Vec<Self>, width: f32, gaps: Point) -> Self {
        let mut whole = Self::default();
        let mut line = Self::default();
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            if !line.is_empty() && line.size.x + gaps.x + block.size.x > width {
                whole.stack(std::mem::take(&mut line), gaps.y);
            }
            let left = if line.is_empty() { 0.0 } else { line.size.x + gaps.x };
            line.put(block, Point::new(left, 0.0));
        }
        whole.stack(line, gaps.y);
        whole
    }
}
