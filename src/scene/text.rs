//! The built-in font. Text is measured here and drawn from these outlines in every format.

use std::cell::RefCell;
use std::collections::BTreeMap;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::PathBuilder;

use super::{Colour, Outline, Point, Rect, Shape};

/// DejaVu's outlines are drawn on a grid of this many units to the em.
const UNITS: f32 = 2048.0;

/// The heights of a digit and of a descender, in ems.
const CAP_HEIGHT: f32 = 0.73;
const DESCENT: f32 = 0.21;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Font {
    pub size: f32,
    pub bold: bool,
}

/// Which part of a line stands at its anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// One line.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Text {
    pub string: String,
    /// The left end of its baseline.
    pub at: Point,
    pub width: f32,
    pub font: Font,
    pub colour: Colour,
}

impl Font {
    pub const fn regular(size: f32) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }

    pub fn width(self, string: &str) -> f32 {
        string.chars().map(|letter| with_glyph(letter, self.bold, |glyph| glyph.advance)).sum::<f32>() * self.size
            / UNITS
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.4).round()
    }

    /// A line whose digits and capitals are centred on the height of `anchor`.
    pub fn text(self, string: impl Into<String>, anchor: Point, align: Align, colour: Colour) -> Text {
        let string = string.into();
        let width = self.width(&string);
        let left = match align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let at = Point::new(left, (anchor.y + self.size * CAP_HEIGHT / 2.0).round());
        Text { string, at, width, font: self, colour }
    }

    /// Lines no wider than `width`, broken at spaces, and inside a word only when it fits no line.
    pub fn wrapped(self, string: &str, width: f32) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), String::new());
        for word in string.split(' ').filter(|word| !word.is_empty()) {
            let longer = if line.is_empty() { word.to_owned() } else { format!("{line} {word}") };
            if self.width(&longer) <= width {
                line = longer;
                continue;
            }
            lines.extend((!line.is_empty()).then(|| std::mem::take(&mut line)));
            for letter in word.chars() {
                if !line.is_empty() && self.width(&format!("{line}{letter}")) > width {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(letter);
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        lines
    }
}

impl Text {
    /// From the top of its capitals to the bottom of its descenders.
    pub fn bounds(&self) -> Rect {
        let size = self.font.size;
        Rect::new(self.at.x, self.at.y - size * CAP_HEIGHT, self.width, size * (CAP_HEIGHT + DESCENT))
    }

    /// The size of one unit of a glyph's outline.
    pub fn unit(&self) -> f32 {
        self.font.size / UNITS
    }

    /// Each glyph's outline, and how many units along the line it stands.
    pub fn outlines(&self) -> impl Iterator<Item = (Outline, f32)> {
        self.string.chars().scan(0.0, |along, letter| {
            let (outline, advance) = with_glyph(letter, self.font.bold, |glyph| (glyph.outline.clone(), glyph.advance));
            Some((outline, std::mem::replace(along, *along + advance)))
        })
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.outlines().map(|(outline, along)| {
            let at = self.at + Point::new(along * self.unit(), 0.0);
            Shape { outline, at, size: self.unit(), stroke: None, colour: self.colour }
        })
    }
}

/// The letters of a title that would be drawn as boxes.
pub(crate) fn missing_glyphs(string: &str) -> String {
    string.chars().filter(|&letter| with_glyph(letter, true, |glyph| glyph.is_missing)).collect()
}

struct Glyph {
    outline: Outline,
    advance: f32,
    is_missing: bool,
}

fn with_glyph<T>(letter: char, bold: bool, read: impl FnOnce(&Glyph) -> T) -> T {
    thread_local! {
        static GLYPHS: RefCell<BTreeMap<(char, bool), Glyph>> = const { RefCell::new(BTreeMap::new()) };
    }
    GLYPHS.with_borrow_mut(|glyphs| read(glyphs.entry((letter, bold)).or_insert_with(|| load(letter, bold))))
}

fn load(letter: char, bold: bool) -> Glyph {
    let data = if bold { dejavu::sans_condensed::bold() } else { dejavu::sans_condensed::regular() };
    let font = FontRef::new(data).expect("the built-in font is valid");
    let id = font.charmap().map(letter);
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let outline = Outline::traced(|path| {
        if let Some(glyph) = font.outline_glyphs().get(id.unwrap_or_default()) {
            glyph.draw((size, location), &mut Pen(path)).expect("the built-in font is valid");
        }
    });
    let advance = font.glyph_metrics(size, location).advance_width(id.unwrap_or_default()).unwrap_or(0.0);
    Glyph { outline, advance, is_missing: id.is_none() }
}

/// Turns the font's upward y into the scene's downward one.
struct Pen<'a>(&'a mut PathBuilder);

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.quad_to(x0, -y0, x, -y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.cubic_to(x0, -y0, x1, -y1, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
