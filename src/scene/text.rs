//! Lines of text: measured, wrapped and placed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::face::{UNITS_PER_EM, Word};
use super::{Colour, Direction, Glyph, Point, Rect, Shape, Typeface, bidi, unbreakable_parts};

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Breaking {
    Greedy,
    Balanced,
}

/// Which part of a line stands at its anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// One line of text, shaped and placed.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub string: String,
    /// The left end of the line's baseline.
    pub at: Point,
    pub width: f32,
    pub size: f32,
    pub colour: Colour,
    /// Two lines with the same string and the same id have the same glyphs.
    pub typeface_id: u64,
    /// The line's words and spaces, from the left.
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

    /// Lists a line's words and spaces from the left. They are shaped one by one, since most of them come again.
    fn words(self, string: &str) -> Vec<Arc<Word>> {
        let mut words = Vec::new();
        for (run, direction) in bidi::runs(string) {
            let start = words.len();
            for (index, word) in run.split(' ').enumerate() {
                if index > 0 {
                    words.push(self.typeface.word(" ", direction));
                }
                words.push(self.typeface.word(word, direction));
            }
            if direction == Direction::RightToLeft {
                words[start..].reverse();
            }
        }
        words
    }

    pub fn width(self, string: &str) -> f32 {
        self.words(string).iter().map(|word| word.width).sum::<f32>() * self.size / UNITS_PER_EM
    }

    pub fn line_height(self) -> f32 {
        (self.size * LINE_HEIGHT).round().max(1.0)
    }

    /// Sets a line whose digits and capitals are centred on the height of `anchor`.
    pub fn text(self, string: impl Into<String>, anchor: Point, align: Align, colour: Colour) -> Text {
        let string = string.into();
        let words = self.words(&string);
        let width = words.iter().map(|word| word.width).sum::<f32>() * self.size / UNITS_PER_EM;
        let left = match align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let at = Point::new(left, (anchor.y + self.size * DIGIT_HEIGHT / 2.0).round());
        Text { string, at, width, size: self.size, colour, typeface_id: self.typeface.id, words }
    }

    /// Breaks a paragraph into lines no wider than `width`. A word is broken only when it fits no line.
    pub fn wrapped(self, string: &str, width: f32) -> Vec<String> {
        self.cached(Breaking::Greedy, string, width, || self.wrap(string, width))
    }

    /// The layout tries many arrangements of one page, and breaks the same paragraphs in each.
    fn cached(self, breaking: Breaking, string: &str, width: f32, lines: impl FnOnce() -> Vec<String>) -> Vec<String> {
        const MAX_CACHED_PARAGRAPHS: usize = 2_000;
        type Key = (u64, [u32; 2], Breaking, String);
        thread_local! {
            static PARAGRAPHS: RefCell<HashMap<Key, Vec<String>>> = RefCell::default();
        }
        let key = (self.typeface.id, [self.size, width].map(f32::to_bits), breaking, string.to_owned());
        PARAGRAPHS.with_borrow(|paragraphs| paragraphs.get(&key).cloned()).unwrap_or_else(|| {
            let lines = lines();
            PARAGRAPHS.with_borrow_mut(|paragraphs| {
                if paragraphs.len() >= MAX_CACHED_PARAGRAPHS {
                    paragraphs.clear();
                }
                paragraphs.insert(key, lines.clone());
            });
            lines
        })
    }

    fn wrap(self, string: &str, width: f32) -> Vec<String> {
        let paragraph = string.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let fits = |line: Range<usize>| self.width(&paragraph[line]) <= width;
        let mut lines: Vec<Range<usize>> = Vec::new();
        for mut part in unbreakable_parts(&paragraph) {
            if let Some(line) = lines.last_mut().filter(|line| fits(line.start..part.end)) {
                line.end = part.end;
                continue;
            }
            while !fits(part.clone())
                && let Some(length) = self.fitting_length(&paragraph[part.clone()], width)
            {
                lines.push(part.start..part.start + length);
                part.start += length;
            }
            lines.push(part);
        }
        bidi::cut_lines(&paragraph, lines)
    }

    /// Counts the bytes at the start of `word` that fit `width`: at least one letter with its accents, and never all.
    /// Returns `None` for a single letter.
    fn fitting_length(self, word: &str, width: f32) -> Option<usize> {
        let letters = word.char_indices().skip(1).filter(|(_, letter)| letter.width() != Some(0));
        let ends: Vec<usize> = letters.map(|(end, _)| end).collect();
        let longest_fit =
            *ends.get(ends.partition_point(|&end| self.width(&word[..end]) <= width).saturating_sub(1))?;
        // A compound knight's name breaks best between its parts.
        Some(word[..longest_fit].rfind(['+', '-']).map_or(longest_fit, |sign| sign + 1))
    }

    /// Returns as many lines as `wrapped` does, but of nearly one length, so that no word is left alone.
    pub fn balanced(self, string: &str, width: f32) -> Vec<String> {
        self.cached(Breaking::Balanced, string, width, || self.balance(string, width))
    }

    fn balance(self, string: &str, width: f32) -> Vec<String> {
        const NARROWINGS: u8 = 8;
        let lines = self.wrapped(string, width);
        if lines.len() < 2 {
            return lines;
        }
        let parts = unbreakable_parts(string).into_iter();
        let longest_word = parts.map(|part| self.width(&string[part])).fold(0.0, f32::max);
        // The trials start at half the width, so the first that needs no more lines is the narrowest.
        let narrower = (1..=NARROWINGS).rev().map(|step| width * (1.0 - 0.5 * f32::from(step) / f32::from(NARROWINGS)));
        let mut trials = narrower.filter(|&width| width >= longest_word).map(|width| self.wrapped(string, width));
        trials.find(|trial| trial.len() == lines.len()).unwrap_or(lines)
    }
}

impl Text {
    /// Returns the line's box, from the top of its ascenders to the bottom of its descenders.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.at.x, self.at.y - self.size * ASCENT, self.width, self.size * (ASCENT + DESCENT))
    }

    /// Makes each word a line of its own, in the same place.
    pub fn into_words(self) -> Vec<Self> {
        if self.words.len() == 1 || bidi::has_right_to_left(&self.string) {
            return vec![self];
        }
        let mut lines = Vec::new();
        let mut at = self.at;
        // `self.words` alternates words and spaces, so each chunk is a word and the space after it.
        for (string, words) in self.string.split(' ').zip(self.words.chunks(2)) {
            let width = words[0].width * self.unit();
            lines.push(Self { string: string.to_owned(), at, width, words: words[..1].to_vec(), ..self });
            at.x += words.iter().map(|word| word.width).sum::<f32>() * self.unit();
        }
        lines
    }

    /// Returns the size in pixels of one unit of a glyph's outline.
    pub fn unit(&self) -> f32 {
        self.size / UNITS_PER_EM
    }

    /// Returns each glyph and its offset from the start of the line, in thousandths of an em.
    pub fn glyphs(&self) -> impl Iterator<Item = (&Glyph, Point)> {
        let starts =
            self.words.iter().scan(0.0, |pen_x, word| Some((word, std::mem::replace(pen_x, *pen_x + word.width))));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Face;

    fn typeface() -> Typeface {
        let latin = Face::built_in("Regular", include_bytes!("../../fonts/SourceSans3-Regular.ttf"));
        Typeface::new(vec![latin, Face::built_in("DejaVu", dejavu::sans_condensed::regular())])
    }

    fn set(line: &str) -> Text {
        Font { typeface: &typeface(), size: 10.0 }.text(line, Point::ZERO, Align::Left, Colour::WHITE)
    }

    /// Lists the letters of a line from the left. Hebrew letters become capitals, so that an editor keeps their order.
    fn from_the_left(line: &str) -> String {
        let letters: String = set(line).glyphs().map(|(glyph, _)| &*glyph.letters).collect();
        letters.replace('\u{5d0}', "A").replace('\u{5d1}', "B").replace('\u{5d2}', "C")
    }

    fn hebrew(capitals: &str) -> String {
        capitals.replace('A', "\u{5d0}").replace('B', "\u{5d1}").replace('C', "\u{5d2}")
    }

    /// Wraps a paragraph to the width of its first line.
    fn lines(paragraph: &str, first_line: &str) -> Vec<String> {
        let font = Font { typeface: &typeface(), size: 10.0 };
        font.wrapped(paragraph, font.width(first_line) + 0.1)
    }

    #[test]
    fn each_script_keeps_its_own_direction() {
        for (typed, shown) in [
            ("ABC abc def", "abc def CBA"),
            ("abc AB C def", "abc C BA def"),
            ("AB, C!", "!C ,BA"),
            ("AB 12 345 C", "C 345 12 BA"),
            ("AB-d4", "d4-BA"),
            ("\u{200f}abc AB", "BA abc"),
        ] {
            assert_eq!(from_the_left(&hebrew(typed)), shown);
        }
    }

    #[test]
    fn a_route_in_an_english_sentence_follows_its_arrows() {
        assert_eq!(from_the_left(&hebrew("goes AB → C → B")), "goes BA → C → B");
    }

    #[test]
    fn brackets_face_what_they_hold() {
        let leftmost = |line: &str| set(line).glyphs().next().unwrap().0.outline.clone();
        assert_eq!(leftmost(&hebrew("A (B)")), leftmost("("));
    }

    #[test]
    fn a_line_takes_its_order_from_its_paragraph() {
        for (first, second, shown) in [
            ("ABC ABC ABC", "abc AB!", "!BA abc"),
            ("abc def ghi", "AB abc!", "BA abc!"),
            ("ABC ABC abc", "12 34 AB", "BA 12 34"),
            ("abc def \u{2067}ghi", "jk AB\u{2069} l", "BA jk l"),
        ] {
            let lines = lines(&hebrew(&format!("{first} {second}")), &hebrew(first));
            assert_eq!(from_the_left(&lines[1]), shown);
        }
    }

    #[test]
    fn chinese_fills_its_lines_and_starts_none_with_a_stop() {
        assert_eq!(lines("马 从起点跳到终点。", "马 从起点"), ["马 从起点", "跳到终", "点。"]);
    }

    #[test]
    fn a_word_that_fits_no_line_keeps_each_accent_with_its_letter() {
        assert_eq!(lines("q\u{301}x\u{301}", ""), ["q\u{301}", "x\u{301}"]);
    }
}
