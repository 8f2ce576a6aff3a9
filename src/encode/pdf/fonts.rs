//! Each face that a page uses, embedded with only the glyphs that it needs.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::Objects;
use crate::scene::{Face, Glyph, Mark};

/// PDF measures glyphs in thousandths of an em.
const EM: f32 = 1000.0;
/// The format asks for a stem's width, which matters only to a font that is not embedded.
const STEM: f32 = 80.0;
const IDENTITY: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A face that cannot be embedded, such as a variable CFF2 one, is not here.
pub(super) struct Fonts(Vec<Font>);

pub(super) struct Font {
    pub id: Ref,
    face: u64,
    /// In the order of their numbers.
    glyphs: Vec<EmbeddedGlyph>,
}

impl Font {
    /// The glyph must be among the marks for which this was embedded.
    pub fn embedded(&self, glyph: &Glyph) -> &EmbeddedGlyph {
        &self.glyphs[self.glyphs.partition_point(|embedded| embedded.number < glyph.number)]
    }
}

pub(super) struct EmbeddedGlyph {
    /// Its number in the whole face.
    number: u16,
    /// Its number in the subset.
    pub code: u16,
    pub advance: f32,
    letters: Box<str>,
}

/// Each glyph's number, in order, with the letters that it first stood for.
type Spellings = Vec<(u16, Box<str>)>;

impl Fonts {
    pub fn embed(marks: &[Mark<'_>], objects: &mut Objects) -> Self {
        let mut used = Vec::<(Face, Spellings)>::new();
        for mark in marks {
            mark.for_each(&mut |mark| {
                let Mark::Text(text) = mark else { return };
                for (glyph, _) in text.glyphs() {
                    let place = used.partition_point(|(face, _)| face.id() < glyph.face.id());
                    if used.get(place).is_none_or(|(face, _)| face.id() != glyph.face.id()) {
                        used.insert(place, (glyph.face.clone(), Spellings::new()));
                    }
                    let spellings = &mut used[place].1;
                    if let Err(place) = spellings.binary_search_by_key(&glyph.number, |&(number, _)| number) {
                        spellings.insert(place, (glyph.number, glyph.letters.clone()));
                    }
                }
            });
        }
        let mut fonts = Vec::new();
        for (face, spellings) in used {
            fonts.extend(embed(&face, spellings, objects));
        }
        Self(fonts)
    }

    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        self.0.iter().map(|font| font.id)
    }

    pub fn of(&self, glyph: &Glyph) -> Option<&Font> {
        self.0.iter().find(|font| font.face == glyph.face.id())
    }

    /// Whether a viewer would copy the right letters for it.
    pub fn spells(&self, glyph: &Glyph) -> bool {
        self.of(glyph).is_some_and(|font| font.embedded(glyph).letters == glyph.letters) && !glyph.letters.is_empty()
    }
}

fn embed(face: &Face, spellings: Spellings, objects: &mut Objects) -> Option<Font> {
    let tables = FontRef::from_index(face.bytes(), 0).ok()?;
    let measures = tables.glyph_metrics(Size::new(EM), LocationRef::default());
    let mut remapper = GlyphRemapper::new();
    let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    let mut glyphs = Vec::new();
    for (number, letters) in spellings {
        let code = remapper.remap(number);
        let advance = measures.advance_width(GlyphId::from(number)).unwrap_or(0.0).round();
        if !letters.is_empty() {
            unicode.pair_with_multiple(code, letters.chars());
        }
        glyphs.push(EmbeddedGlyph { number, code, advance, letters });
    }
    let subset = subsetter::subset(face.bytes(), 0, &remapper).ok()?;
    let name = subset_name(&tables, &subset);
    let name = Name(name.as_bytes());
    let cff = FontRef::new(&subset).ok()?.table_data(Tag::new(b"CFF "));
    let file = match cff {
        Some(cff) => objects.stream(cff.as_bytes(), |file| _ = file.pair(Name(b"Subtype"), Name(b"CIDFontType0C"))),
        None => objects.stream(&subset, |file| _ = file.pair(Name(b"Length1"), subset.len() as i32)),
    };
    let unicode = objects.stream(&unicode.finish(), |_| {});
    let descriptor = describe(&tables, name, if cff.is_some() { b"FontFile3" } else { b"FontFile2" }, file, objects);

    let descendant = objects.reserve();
    let mut font = objects.pdf.cid_font(descendant);
    font.subtype(if cff.is_some() { CidFontType::Type0 } else { CidFontType::Type2 });
    font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
    if cff.is_none() {
        font.cid_to_gid_map_predefined(Name(b"Identity"));
    }
    // Codes were given in the order of the numbers.
    font.widths().consecutive(glyphs.first()?.code, glyphs.iter().map(|glyph| glyph.advance));
    font.finish();

    let id = objects.reserve();
    let mut font = objects.pdf.type0_font(id);
    font.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(descendant).to_unicode(unicode);
    Some(Font { id, face: face.id(), glyphs })
}

fn describe(tables: &FontRef<'_>, name: Name<'_>, file_key: &[u8], file: Ref, objects: &mut Objects) -> Ref {
    let metrics = tables.metrics(Size::new(EM), LocationRef::default());
    let bounds = metrics.bounds.unwrap_or_default();
    let id = objects.reserve();
    let mut descriptor = objects.pdf.font_descriptor(id);
    descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(metrics.italic_angle).stem_v(STEM);
    descriptor.bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max));
    descriptor.ascent(metrics.ascent).descent(metrics.descent).cap_height(metrics.cap_height.unwrap_or(metrics.ascent));
    descriptor.pair(Name(file_key), file);
    id
}

/// Six capitals that tell this subset from those of a paper's other figures, and then the face's own name.
fn subset_name(tables: &FontRef<'_>, subset: &[u8]) -> String {
    const LONGEST: usize = 63;
    let tag: String = xxh3_64(subset).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    let own = tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
    let mut own = own.map(|own| own.to_string()).unwrap_or_default();
    own.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    own.truncate(LONGEST);
    format!("{tag}+{}", if own.is_empty() { "Font" } else { &own })
}
