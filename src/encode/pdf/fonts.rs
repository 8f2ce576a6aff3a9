//! Each face that a page uses, embedded with only the glyphs that it needs.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::clusters::{clusters, is_reversed_compound};
use super::file::Objects;
use crate::scene::{Face, Glyph, Mark};

/// PDF measures glyphs in thousandths of an em.
const EM: f32 = 1000.0;
/// The format asks for a stem's width, which matters only to a font that is not embedded.
const STEM_WIDTH: f32 = 80.0;
const IDENTITY: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The embedded fonts, by the ids of their faces. A face is left out if it cannot be embedded or its licence forbids it.
pub(super) struct Fonts(BTreeMap<u64, Font>);

pub(super) struct Font {
    pub id: Ref,
    /// This map holds each glyph that is embedded. Its key is the glyph's number in the original font file.
    pub glyphs: BTreeMap<u16, EmbeddedGlyph>,
}

pub(super) struct EmbeddedGlyph {
    /// The glyph's number in the subset.
    pub code: u16,
    pub advance: f32,
    letters: Box<str>,
}

/// The letters of each glyph's first use, by the glyph's number.
type LettersByGlyph = BTreeMap<u16, Box<str>>;

impl Fonts {
    pub fn embed(marks: &[Mark<'_>], objects: &mut Objects) -> Self {
        let mut used = BTreeMap::<u64, (Face, LettersByGlyph)>::new();
        for mark in marks {
            mark.for_each(&mut |mark| {
                let Mark::Text(text) = mark else { return };
                let glyphs: Vec<_> = text.glyphs().collect();
                // Reversed compounds are drawn as shapes, so their glyphs are not embedded.
                for (glyph, _) in clusters(&glyphs).filter(|cluster| !is_reversed_compound(cluster)).flatten() {
                    let (_, letters_by_glyph) =
                        used.entry(glyph.face.id()).or_insert_with(|| (glyph.face.clone(), LettersByGlyph::new()));
                    letters_by_glyph.entry(glyph.number).or_insert_with(|| glyph.letters.clone());
                }
            });
        }
        Self(
            used.into_iter()
                .filter_map(|(id, (face, letters_by_glyph))| Some((id, embed(&face, letters_by_glyph, objects)?)))
                .collect(),
        )
    }

    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        self.0.values().map(|font| font.id)
    }

    pub fn of(&self, glyph: &Glyph) -> Option<&Font> {
        self.0.get(&glyph.face.id())
    }

    /// Returns whether a viewer would copy the right letters for the glyph.
    pub fn copies_correctly(&self, glyph: &Glyph) -> bool {
        self.of(glyph).is_some_and(|font| font.glyphs[&glyph.number].letters == glyph.letters)
            && !glyph.letters.is_empty()
    }
}

/// A font of blank glyphs, which carry the letters of text that is drawn as shapes so that it can still be copied.
#[derive(Default)]
pub(super) struct BlankFont {
    id: Option<Ref>,
    codes: BTreeMap<char, u16>,
}

impl BlankFont {
    /// Each glyph is the space of DejaVu Sans Condensed, which is this wide.
    pub const ADVANCE: f32 = 286.0;

    pub fn id(&mut self, objects: &mut Objects) -> Ref {
        *self.id.get_or_insert_with(|| objects.reserve())
    }

    pub fn code(&mut self, letter: char) -> u16 {
        let next = u16::try_from(self.codes.len() + 1).unwrap_or(0);
        *self.codes.entry(letter).or_insert(next)
    }

    /// Returns `None` if the page never used the font.
    pub fn embed(self, objects: &mut Objects) -> Option<Ref> {
        let id = self.id?;
        let bytes = dejavu::sans_condensed::regular();
        let tables = FontRef::new(bytes).ok()?;
        let mut remapper = GlyphRemapper::new();
        let space = remapper.remap(tables.charmap().map(' ')?.to_u32() as u16);
        let subset = subsetter::subset(bytes, 0, &remapper).ok()?;
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&letter, &code) in &self.codes {
            unicode.pair(code, letter);
        }
        let glyph_map = objects.stream(&space.to_be_bytes().repeat(self.codes.len() + 1), |_| {});
        let widths = (0, vec![Self::ADVANCE; self.codes.len() + 1]);
        Subset { whole_face: tables, bytes: subset, unicode, widths, glyph_map: Some(glyph_map) }
            .write(Some(id), objects)
    }
}

/// Returns whether a font's `fsType` lets a document hold a subset of its outlines.
fn may_embed(tables: &FontRef<'_>) -> bool {
    const USAGE: u16 = 0x000e;
    const RESTRICTED: u16 = 0x0002;
    const NO_SUBSETTING: u16 = 0x0100;
    const BITMAPS_ONLY: u16 = 0x0200;
    let rights = tables.os2().map_or(0, |os2| os2.fs_type());
    // If an old font sets several usage bits, the least strict one holds.
    rights & USAGE != RESTRICTED && rights & (NO_SUBSETTING | BITMAPS_ONLY) == 0
}

fn embed(face: &Face, letters_by_glyph: LettersByGlyph, objects: &mut Objects) -> Option<Font> {
    let tables = FontRef::from_index(face.bytes(), 0).ok().filter(may_embed)?;
    let metrics = tables.glyph_metrics(Size::new(EM), face.location());
    let mut remapper = GlyphRemapper::new();
    let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    let mut glyphs = BTreeMap::new();
    for (number, letters) in letters_by_glyph {
        let code = remapper.remap(number);
        let advance = metrics.advance_width(GlyphId::from(number)).unwrap_or(0.0).round();
        if !letters.is_empty() {
            unicode.pair_with_multiple(code, letters.chars());
        }
        glyphs.insert(number, EmbeddedGlyph { code, advance, letters });
    }
    let weight = face.weight().map(|weight| (subsetter::Tag::new(b"wght"), weight));
    let bytes = subsetter::subset_with_variations(face.bytes(), 0, weight.as_slice(), &remapper).ok()?;
    // The remapper gave out consecutive codes in this same order, so the first code locates them all.
    let widths = (glyphs.values().next()?.code, glyphs.values().map(|glyph| glyph.advance).collect());
    let id = Subset { whole_face: tables, bytes, unicode, widths, glyph_map: None }.write(None, objects)?;
    Some(Font { id, glyphs })
}

struct Subset<'a> {
    whole_face: FontRef<'a>,
    bytes: Vec<u8>,
    unicode: UnicodeCmap,
    /// The first code, and the advance of each code from there.
    widths: (u16, Vec<f32>),
    /// The stream that gives each code its glyph, unless the two have the same number.
    glyph_map: Option<Ref>,
}

impl Subset<'_> {
    /// Writes the font's objects, and returns the one that a page names. That is `reserved`, if one is given.
    fn write(self, reserved: Option<Ref>, objects: &mut Objects) -> Option<Ref> {
        let Self { whole_face, bytes, unicode, widths: (first_code, advances), glyph_map } = self;
        let name = subset_name(&whole_face, &bytes);
        let name = Name(name.as_bytes());
        let cff = FontRef::new(&bytes).ok()?.table_data(Tag::new(b"CFF "));
        let file = match cff {
            Some(cff) => objects.stream(cff.as_bytes(), |file| _ = file.pair(Name(b"Subtype"), Name(b"CIDFontType0C"))),
            None => objects.stream(&bytes, |file| _ = file.pair(Name(b"Length1"), bytes.len() as i32)),
        };
        let unicode = objects.stream(&unicode.finish(), |_| {});
        let descriptor =
            write_descriptor(&whole_face, name, if cff.is_some() { b"FontFile3" } else { b"FontFile2" }, file, objects);

        let descendant = objects.reserve();
        let mut font = objects.pdf.cid_font(descendant);
        font.subtype(if cff.is_some() { CidFontType::Type0 } else { CidFontType::Type2 });
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if let Some(glyph_map) = glyph_map {
            font.cid_to_gid_map_stream(glyph_map);
        } else if cff.is_none() {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        font.widths().consecutive(first_code, advances);
        font.finish();

        let id = reserved.unwrap_or_else(|| objects.reserve());
        let mut font = objects.pdf.type0_font(id);
        font.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(descendant).to_unicode(unicode);
        Some(id)
    }
}

fn write_descriptor(tables: &FontRef<'_>, name: Name<'_>, file_key: &[u8], file: Ref, objects: &mut Objects) -> Ref {
    let metrics = tables.metrics(Size::new(EM), LocationRef::default());
    let bounds = metrics.bounds.unwrap_or_default();
    let id = objects.reserve();
    let mut descriptor = objects.pdf.font_descriptor(id);
    descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(metrics.italic_angle).stem_v(STEM_WIDTH);
    descriptor.bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max));
    descriptor.ascent(metrics.ascent).descent(metrics.descent).cap_height(metrics.cap_height.unwrap_or(metrics.ascent));
    descriptor.pair(Name(file_key), file);
    id
}

/// Returns six capitals that tell this subset from those of a paper's other figures, and then the face's own name.
fn subset_name(tables: &FontRef<'_>, subset: &[u8]) -> String {
    const MAX_NAME_LENGTH: usize = 63;
    let tag: String = xxh3_64(subset).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    let face_name = tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
    let mut face_name = face_name.map(|face_name| face_name.to_string()).unwrap_or_default();
    face_name.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    face_name.truncate(MAX_NAME_LENGTH);
    format!("{tag}+{}", if face_name.is_empty() { "Font" } else { &face_name })
}
