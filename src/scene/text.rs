//! Lines of text: measured, wrapped and placed.

use std::sync::Arc;

use super::typeface::{Glyph, Typeface, UNITS, Word};
use super::{Colour, Point, Rect, Shape};

/// The heights of a digit, an ascender and a descender, in ems.
const DIGIT_HEIGHT: f32 = 0.65;
const ASCENT: f32 = 0.72;
const DESCENT: f32 = 0.2;
const LINE_HEIGHT: f32 = 1.3;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Font<'a> {
    pub typeface: &'a Typeface,
    pub size: f32,
}

/// Which part of a line stands at its anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// One line.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub string: String,
    /// The left end of its baseline.
    pub at: Point,
    pub width: f32,
    pub size: f32,
    pub colour: Colour,
    /// Two lines with the same string and the same id have the same glyphs.
    pub typeface_id: u64,
    /// Its words and spaces, from the left.
    words: Vec<Arc<Word>>,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.size, self.colour, self.typeface_id) == (other.at, other.size, other.colour, other.typeface_id)
            && self.string == other.string
    }
}

impl Font<'_> {
    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Words are shaped one by one, since most of them come again.
    fn words(self, string: &str) -> Vec<Arc<Word>> {
        let mut words = Vec::new();
        for (place, word) in string.split(' ').enumerate() {
            if place > 0 {
                words.push(self.typeface.word(" "));
            }
            words.push(self.typeface.word(word));
        }
        words
    }

    pub fn width(self, string: &str) -> f32 {
        self.words(string).iter().map(|word| word.width).sum::<f32>() * self.size / UNITS
    }

    pub fn line_height(self) -> f32 {
        (self.size * LINE_HEIGHT).round().max(1.0)
    }

    /// A line whose digits and capitals are centred on the height of `anchor`.
    pub fn text(self, string: impl Into<String>, anchor: Point, align: Align, colour: Colour) -> Text {
        let string = string.into();
        let mut words = self.words(&string);
        if words[0].is_right_to_left {
            words.reverse();
        }
        let width = words.iter().map(|word| word.width).sum::<f32>() * self.size / UNITS;
        let left = match align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let at = Point::new(left, (anchor.y + self.size * DIGIT_HEIGHT / 2.0).round());
        Text { string, at, width, size: self.size, colour, typeface_id: self.typeface.id, words }
    }

    /// Lines no wider than `width`, broken at spaces, and inside a word only when it fits no line.
    pub fn wrapped(self, string: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in string.split(' ').filter(|word| !word.is_empty()) {
            let longer = if line.is_empty() { word.to_owned() } else { format!("{line} {word}") };
            if self.width(&longer) <= width {
                line = longer;
                continue;
            }
            if !line.is_empty() {
                lines.push(line);
            }
            line = word.to_owned();
            while self.width(&line) > width && line.chars().count() > 1 {
                let rest = line.split_off(self.fitting_length(&line, width));
                lines.push(std::mem::replace(&mut line, rest));
            }
        }
        if !line.is_empty() {
            lines.push(line);
        }
        lines
    }

    /// The bytes at the start of `word` that fit `width`. They hold at least one letter, and never all.
    fn fitting_length(self, word: &str, width: f32) -> usize {
        let ends: Vec<usize> = word.char_indices().skip(1).map(|(end, _)| end).collect();
        let most = ends[ends.partition_point(|&end| self.width(&word[..end]) <= width).saturating_sub(1)];
        // A compound knight's name breaks best between its parts.
        word[..most].rfind(['+', '-']).map_or(most, |joint| joint + 1)
    }

    /// As many lines as `wrapped` gives, but of nearly one length, so that no word is left alone.
    pub fn balanced(self, string: &str, width: f32) -> Vec<String> {
        const NARROWINGS: u8 = 8;
        let lines = self.wrapped(string, width);
        let longest_word = string.split(' ').map(|word| self.width(word)).fold(0.0, f32::max);
        let narrower = (1..=NARROWINGS).rev().map(|step| width * (1.0 - 0.5 * f32::from(step) / f32::from(NARROWINGS)));
        if lines.len() < 2 {
            return lines;
        }
        let mut trials = narrower.filter(|&width| width >= longest_word).map(|width| self.wrapped(string, width));
        trials.find(|trial| trial.len() == lines.len()).unwrap_or(lines)
    }
}

impl Text {
    /// From the top of its ascenders to the bottom of its descenders.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.at.x, self.at.y - self.size * ASCENT, self.width, self.size * (ASCENT + DESCENT))
    }

    /// Each word as a line of its own, in its place.
    pub fn into_words(self) -> Vec<Self> {
        if self.words.len() == 1 || self.words.iter().any(|word| word.is_right_to_left) {
            return vec![self];
        }
        let mut lines = Vec::new();
        let mut at = self.at;
        // A space stands between each word and the next.
        for (string, words) in self.string.split(' ').zip(self.words.chunks(2)) {
            let width = words[0].width * self.unit();
            lines.push(Self { string: string.to_owned(), at, width, words: words[..1].to_vec(), ..self });
            at.x += words.iter().map(|word| word.width).sum::<f32>() * self.unit();
        }
        lines
    }

    /// The size of one unit of a glyph's outline.
    pub fn unit(&self) -> f32 {
        self.size / UNITS
    }

    /// Each glyph, and where it stands from the start of the line, in thousandths of an em.
    pub fn glyphs(&self) -> impl Iterator<Item = (&Glyph, Point)> {
        let starts =
            self.words.iter().scan(0.0, |along, word| Some((word, std::mem::replace(along, *along + word.width))));
        starts
            .flat_map(|(word, start)| word.glyphs.iter().map(move |(glyph, at)| (glyph, *at + Point::new(start, 0.0))))
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.glyphs().map(|(glyph, offset)| self.shape_of(glyph, offset))
    }

    pub fn shape_of(&self, glyph: &Glyph, offset: Point) -> Shape {
        let at = self.at + offset * self.unit();
        Shape { outline: glyph.outline.clone(), at, size: self.unit(), stroke: None, colour: self.colour }
    }
}
