//! One font at one weight, and its glyphs. PDF embeds a face, and the other formats draw its outlines.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use harfrust::{Buffer, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::PathBuilder;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Direction, Outline, Point};
use crate::text::parse::is_zero_width;

/// Glyphs are measured and drawn on a grid of this many units to the em, whatever their face's own.
pub(super) const UNITS_PER_EM: f32 = 1000.0;

const MISSING_GLYPH: u32 = 0;
const BLANK_BRAILLE: char = '\u{2800}';
const WEIGHT_AXIS: Tag = Tag::new(b"wght");

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One font file, or a collection's first face.
#[derive(Clone)]
pub(crate) struct Face(Arc<FaceData>);

struct FaceData {
    id: u64,
    bytes: Bytes,
    font: harfrust::Font,
    weight: Option<f32>,
    /// Making a plan is most of the work of shaping a word, and nearly all words can share this one.
    latin_plan: OnceLock<ShapePlan>,
    draws_an_alphabet: OnceLock<bool>,
}

/// Digits are all one width, so that numbers line up in their squares, and each letter keeps its own glyph.
fn features() -> [Feature; 2] {
    [Feature::new(Tag::new(b"tnum"), 1, ..), Feature::new(Tag::new(b"liga"), 0, ..)]
}

/// Returns whether `letter` only changes its neighbours, as a joiner or a variation selector does.
pub(super) fn is_invisible(letter: char) -> bool {
    is_zero_width(letter)
        || matches!(letter, '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{e0000}'..='\u{e0fff}')
}

impl Face {
    /// Returns `None` unless the bytes are a TrueType or OpenType font with outlines.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        Self::new(xxh3_64(&bytes), Arc::new(bytes))
    }

    /// A built-in face takes its id from its name, which spares hashing the whole file.
    pub fn built_in(name: &str, bytes: &'static [u8]) -> Self {
        Self::new(xxh3_64(name.as_bytes()), Arc::new(bytes)).expect("the built-in fonts are valid")
    }

    fn new(id: u64, bytes: Bytes) -> Option<Self> {
        let tables = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        tables.outline_glyphs().format()?;
        let font = harfrust::Font::new(Arc::clone(&bytes), 0)?;
        let is_usable = font.units_per_em() > 0 && tables.charmap().has_map();
        is_usable.then(|| Self::of_font(id, Arc::clone(&bytes), font, None))
    }

    fn of_font(id: u64, bytes: Bytes, font: harfrust::Font, weight: Option<f32>) -> Self {
        Self(Arc::new(FaceData {
            id,
            bytes,
            font,
            weight,
            latin_plan: OnceLock::new(),
            draws_an_alphabet: OnceLock::new(),
        }))
    }

    /// Sets a variable font as near to `weight` as it goes, where 400 is regular. Any other font stays as it is.
    pub fn at_weight(&self, weight: f32) -> Self {
        // Some old fonts measure weight on another scale, where 1 is regular.
        const MIN_WEIGHT: f32 = 100.0;
        let FaceData { id, bytes, font, .. } = &*self.0;
        if !font.axes().get_by_tag(WEIGHT_AXIS).is_some_and(|axis| axis.max_value() >= MIN_WEIGHT) {
            return self.clone();
        }
        let instance = font.instance_builder().variations([(WEIGHT_AXIS, weight)]).build();
        Self::of_font(xxh3_64_with_seed(&weight.to_le_bytes(), *id), Arc::clone(bytes), instance, Some(weight))
    }

    /// Returns the weight that [`Self::at_weight`] gave to a variable font.
    pub fn weight(&self) -> Option<f32> {
        self.0.weight
    }

    pub fn location(&self) -> LocationRef<'_> {
        LocationRef::new(self.0.font.normalized_coords())
    }

    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Returns the face's whole file.
    pub fn bytes(&self) -> &[u8] {
        (*self.0.bytes).as_ref()
    }

    fn glyph_of(&self, letter: char) -> Option<u32> {
        self.0.font.charmap().map_unicode(letter).map(|glyph| glyph.to_u32()).filter(|&glyph| glyph != MISSING_GLYPH)
    }

    /// Returns whether the face can set `letter`. A colour font lists letters whose outlines are empty, and those do
    /// not count.
    pub(super) fn has(&self, letter: char) -> bool {
        let Some(glyph) = self.glyph_of(letter) else { return false };
        // The spaces of an emoji font are as wide as its pictures.
        if letter.is_whitespace() {
            return self.draws_an_alphabet();
        }
        is_invisible(letter) || letter == BLANK_BRAILLE || self.draws(glyph)
    }

    /// Returns whether the face would set `letter` as its missing-glyph box.
    pub(super) fn shows_box_for(&self, letter: char) -> bool {
        self.glyph_of(letter).is_none() && self.draws(MISSING_GLYPH)
    }

    fn draws(&self, glyph: u32) -> bool {
        self.outline(glyph).path().is_some()
    }

    fn draws_an_alphabet(&self) -> bool {
        *self.0.draws_an_alphabet.get_or_init(|| {
            self.0.font.charmap().unicodes().any(|(code, glyph)| {
                char::from_u32(code).is_some_and(char::is_alphabetic) && self.draws(glyph.to_u32())
            })
        })
    }

    /// Adds a run of letters to the right of `word`.
    pub(super) fn shape(&self, run: &str, direction: Direction, word: &mut Word) {
        let FaceData { font, latin_plan, .. } = &*self.0;
        let features = features();
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(match direction {
            Direction::LeftToRight => harfrust::Direction::LeftToRight,
            Direction::RightToLeft => harfrust::Direction::RightToLeft,
        });
        buffer.guess_segment_properties();
        let mut options = ShapeOptions::new().features(&features);
        if direction == Direction::LeftToRight && buffer.script().is_none_or(|script| script == Script::LATIN) {
            buffer.set_script(Some(Script::LATIN));
            let plan = || ShapePlan::new(font, harfrust::Direction::LeftToRight, Some(Script::LATIN), None, &features);
            options = options.plan(Some(latin_plan.get_or_init(plan)));
        }
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, options).is_err() {
            return;
        }
        let scale = UNITS_PER_EM / f32::from(font.units_per_em());
        // A cluster is known by its first byte, and runs to the next one's.
        let mut clusters: Vec<usize> = buffer.glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect();
        clusters.push(run.len());
        clusters.sort_unstable();
        let mut is_cluster_seen = vec![false; run.len() + 1];
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = glyph.cluster as usize;
            let end = clusters.get(clusters.partition_point(|&other| other <= start)).copied().unwrap_or(start);
            let letters = if is_cluster_seen[start] { "" } else { run.get(start..end).unwrap_or_default() };
            is_cluster_seen[start] = true;
            let offset = Point::new(position.x_offset as f32, -position.y_offset as f32) * scale;
            let outline = self.outline(glyph.glyph_id);
            let advance = position.x_advance as f32 * scale;
            let drawn = Glyph {
                face: self.clone(),
                number: glyph.glyph_id as u16,
                outline,
                letters: letters.into(),
                advance,
                direction,
            };
            word.glyphs.push((drawn, Point::new(word.width, 0.0) + offset));
            word.width += advance;
        }
    }

    /// A damaged glyph is left blank.
    fn outline(&self, glyph: u32) -> Outline {
        thread_local! {
            static OUTLINES: RefCell<HashMap<(u64, u32), Outline>> = RefCell::default();
        }
        let trace = |path: &mut PathBuilder| {
            let tables = FontRef::from_index((*self.0.bytes).as_ref(), 0).ok()?;
            let outline = tables.outline_glyphs().get(GlyphId::new(glyph))?;
            let mut pen = Pen { path, scale: UNITS_PER_EM / f32::from(self.0.font.units_per_em()) };
            outline.draw((Size::unscaled(), self.location()), &mut pen).ok()
        };
        OUTLINES.with_borrow_mut(|outlines| {
            outlines.entry((self.0.id, glyph)).or_insert_with(|| Outline::traced(|path| _ = trace(path))).clone()
        })
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Face({:016x})", self.0.id)
    }
}

#[derive(Debug)]
pub(crate) struct Glyph {
    pub face: Face,
    /// The number is the glyph's id in `face`.
    pub number: u16,
    pub outline: Outline,
    /// The text that the glyph shows. Where several glyphs share some letters, the leftmost has them all.
    pub letters: Box<str>,
    pub advance: f32,
    pub direction: Direction,
}

/// Glyphs and their offsets, in [`UNITS_PER_EM`].
#[derive(Debug, Default)]
pub(super) struct Word {
    pub glyphs: Vec<(Glyph, Point)>,
    pub width: f32,
}

/// Turns a face's units and upward y into ours.
struct Pen<'a> {
    path: &'a mut PathBuilder,
    scale: f32,
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let [x0, y0, x, y] = [x0, -y0, x, -y].map(|length| length * self.scale);
        self.path.quad_to(x0, y0, x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let [x0, y0, x1, y1, x, y] = [x0, -y0, x1, -y1, x, -y].map(|length| length * self.scale);
        self.path.cubic_to(x0, y0, x1, y1, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
