//! Text that can be selected, with each glyph exactly where the other formats draw it.

use pdf_writer::{Name, Str, TextStr};

use super::clusters::{Placed, clusters, is_reversed_compound};
use super::file::resource_name;
use super::fonts::BlankFont;
use super::painter::{Painter, rounded};
use crate::scene::{Direction, Glyph, Text};

/// How a glyph is written, so that a viewer both shows it and copies the right letters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// The glyph's font gives its letters.
    Plain,
    /// A span round the glyph gives its letters. Those can differ between uses, as for the missing-glyph box.
    Span,
    /// The glyph is drawn as a shape, and blank glyphs give its letters.
    Shapes,
}

impl Painter<'_> {
    pub fn text(&mut self, text: &Text) {
        let glyphs: Vec<Placed<'_>> = text.glyphs().collect();
        let mut methods = Vec::new();
        for cluster in clusters(&glyphs) {
            methods.extend(cluster.iter().map(|(glyph, _)| self.method(glyph, cluster)));
        }
        self.content.save_state();
        let mut rest = &glyphs[..];
        for alike in methods.chunk_by(|first, second| first == second) {
            let stretch;
            (stretch, rest) = rest.split_at(alike.len());
            match alike[0] {
                Method::Plain => self.runs_of_glyphs(text, stretch),
                Method::Span => {
                    let letters: String = stretch.iter().map(|(glyph, _)| &*glyph.letters).collect();
                    let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
                    span.properties().actual_text(TextStr(&letters));
                    drop(span);
                    self.runs_of_glyphs(text, stretch);
                    self.content.end_marked_content();
                }
                Method::Shapes => {
                    for &(glyph, offset) in stretch {
                        self.shape(&text.shape_of(glyph, offset));
                    }
                    self.blank_letters(text, stretch);
                }
            }
        }
        self.content.restore_state();
    }

    fn method(&self, glyph: &Glyph, cluster: &[Placed<'_>]) -> Method {
        if is_reversed_compound(cluster) || self.fonts.of(glyph).is_none() {
            Method::Shapes
        } else if self.fonts.copies_correctly(glyph) {
            Method::Plain
        } else if glyph.direction == Direction::LeftToRight {
            Method::Span
        } else {
            Method::Shapes
        }
    }

    /// Shares each cluster's width among blank glyphs, one for each of its letters.
    fn blank_letters(&mut self, text: &Text, stretch: &[Placed<'_>]) {
        let font = self.blank_font.id(self.objects);
        self.content.begin_text().set_font(Name(resource_name(font).as_bytes()), rounded(text.size));
        for cluster in clusters(stretch) {
            let (first, first_offset) = cluster[0];
            let mut codes: Vec<[u8; 2]> =
                first.letters.chars().map(|letter| self.blank_font.code(letter).to_be_bytes()).collect();
            if first.direction == Direction::RightToLeft {
                codes.reverse();
            }
            // An accent takes no room, and may stand anywhere over its base.
            let left = cluster.iter().find(|(glyph, _)| glyph.advance > 0.0).map_or(first_offset.x, |(_, at)| at.x);
            let width: f32 = cluster.iter().map(|(glyph, _)| glyph.advance).sum();
            let widening = width.max(1.0) / (BlankFont::ADVANCE * codes.len().max(1) as f32);
            self.content.set_text_matrix([
                widening,
                0.0,
                0.0,
                -1.0,
                rounded(text.at.x + left * text.unit()),
                rounded(text.at.y),
            ]);
            self.content.show(Str(codes.as_flattened()));
        }
        self.content.end_text();
    }

    fn runs_of_glyphs(&mut self, text: &Text, stretch: &[Placed<'_>]) {
        for run in stretch.chunk_by(|(a, a_at), (b, b_at)| a.face.id() == b.face.id() && a_at.y == b_at.y) {
            self.run(text, run);
        }
    }

    /// Sets glyphs of one embedded face on one baseline.
    fn run(&mut self, text: &Text, run: &[Placed<'_>]) {
        let (first, start) = run[0];
        let Some(font) = self.fonts.of(first) else { return };
        let at = text.at + start * text.unit();
        self.set_fill(text.colour);
        self.content.begin_text().set_font(Name(resource_name(font.id).as_bytes()), rounded(text.size));
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(at.x), rounded(at.y)]);
        let mut shown = self.content.show_positioned();
        let mut items = shown.items();
        let mut codes = Vec::new();
        let mut pen = start.x;
        for (glyph, offset) in run {
            let kerning = (pen - offset.x).round();
            if kerning != 0.0 {
                items.show(Str(&std::mem::take(&mut codes))).adjust(kerning);
            }
            let embedded = &font.glyphs[&glyph.number];
            codes.extend(embedded.code.to_be_bytes());
            pen += embedded.advance - kerning;
        }
        items.show(Str(&codes));
        drop(items);
        drop(shown);
        self.content.end_text();
    }
}
