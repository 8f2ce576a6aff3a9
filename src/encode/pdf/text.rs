//! A line as text that can be selected, with each glyph just where the other formats draw it.

use pdf_writer::{Name, Str, TextStr};

use super::painter::{Painter, short};
use super::resource_name;
use crate::scene::{Glyph, Point, Text};

impl Painter<'_> {
    pub fn text(&mut self, text: &Text) {
        let glyphs: Vec<(&Glyph, Point)> = text.glyphs().collect();
        let fonts = self.fonts;
        self.content.save_state();
        for stretch in glyphs.chunk_by(|first, second| fonts.spells(first.0) == fonts.spells(second.0)) {
            // One glyph may stand for different letters, as the box for missing ones does.
            let is_misspelt = !fonts.spells(stretch[0].0);
            if is_misspelt {
                let letters: String = stretch.iter().map(|(glyph, _)| &*glyph.letters).collect();
                let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(&letters));
            }
            for run in
                stretch.chunk_by(|first, second| first.0.face.id() == second.0.face.id() && first.1.y == second.1.y)
            {
                self.run(text, run);
            }
            if is_misspelt {
                self.content.end_marked_content();
            }
        }
        self.content.restore_state();
    }

    /// Glyphs of one face on one baseline.
    fn run(&mut self, text: &Text, run: &[(&Glyph, Point)]) {
        let (first, start) = run[0];
        let Some(font) = self.fonts.of(first) else {
            for &(glyph, offset) in run {
                self.shape(&text.shape_of(glyph, offset));
            }
            return;
        };
        let at = text.at + start * text.unit();
        self.set_fill(text.colour);
        self.content.begin_text().set_font(Name(resource_name(font.id).as_bytes()), short(text.size));
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(at.x), short(at.y)]);
        let mut shown = self.content.show_positioned();
        let mut items = shown.items();
        let mut codes = Vec::new();
        let mut pen = start.x;
        for (glyph, offset) in run {
            let kerning = (pen - offset.x).round();
            if kerning != 0.0 {
                items.show(Str(&std::mem::take(&mut codes))).adjust(kerning);
            }
            let embedded = font.embedded(glyph);
            codes.extend(embedded.code.to_be_bytes());
            pen += embedded.advance - kerning;
        }
        items.show(Str(&codes));
        drop(items);
        drop(shown);
        self.content.end_text();
    }
}
