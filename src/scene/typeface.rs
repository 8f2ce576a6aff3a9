//! Faces, and words shaped in them. PDF embeds the faces, and the other formats draw their outlines.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::PathBuilder;
use xxhash_rust::xxh3::xxh3_64;

use super::{Outline, Point};
use crate::parse::is_zero_width;

/// Glyphs are measured and drawn on a grid of this many units to the em, whatever their face's own.
pub(super) const UNITS: f32 = 1000.0;

/// A cache that has grown to this many words starts again.
const MOST_CACHED: usize = 20_000;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One font file, or a collection's first face.
#[derive(Clone)]
pub(crate) struct Face(Arc<FaceData>);

struct FaceData {
    id: u64,
    bytes: Bytes,
    font: harfrust::Font,
    /// Making a plan is most of the work of shaping a word, and nearly all words can share this one.
    latin_plan: OnceLock<ShapePlan>,
}

/// Digits are all one width, so that numbers line up in their squares, and each letter keeps its own glyph.
fn features() -> [Feature; 2] {
    [Feature::new(Tag::new(b"tnum"), 1, ..), Feature::new(Tag::new(b"liga"), 0, ..)]
}

impl Face {
    /// Nothing, unless the bytes are TrueType or OpenType with outlines.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        Self::new(xxh3_64(&bytes), Arc::new(bytes))
    }

    /// It is known by its name, which spares reading the whole of it.
    pub fn built_in(name: &str, bytes: &'static [u8]) -> Self {
        Self::new(xxh3_64(name.as_bytes()), Arc::new(bytes)).expect("the built-in fonts are valid")
    }

    fn new(id: u64, bytes: Bytes) -> Option<Self> {
        let tables = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        tables.outline_glyphs().format()?;
        let font = harfrust::Font::new(Arc::clone(&bytes), 0)?;
        let is_usable = font.units_per_em() > 0 && tables.charmap().has_map();
        is_usable.then(|| Self(Arc::new(FaceData { id, bytes: Arc::clone(&bytes), font, latin_plan: OnceLock::new() })))
    }

    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Its whole file.
    pub fn bytes(&self) -> &[u8] {
        (*self.0.bytes).as_ref()
    }

    fn has(&self, letter: char) -> bool {
        self.0.font.charmap().map_unicode(letter).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// Adds a run of letters that it has to the end of `word`.
    fn shape(&self, run: &str, word: &mut Word) {
        let FaceData { font, latin_plan, .. } = &*self.0;
        let features = features();
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.guess_segment_properties();
        let mut options = ShapeOptions::new().features(&features);
        if buffer.script().is_none_or(|script| script == Script::LATIN) {
            buffer.set_script(Some(Script::LATIN));
            let plan = || ShapePlan::new(font, Direction::LeftToRight, Some(Script::LATIN), None, &features);
            options = options.plan(Some(latin_plan.get_or_init(plan)));
        }
        word.is_right_to_left |= buffer.direction() == Direction::RightToLeft;
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, options).is_err() {
            return;
        }
        let scale = UNITS / f32::from(font.units_per_em());
        // A cluster is known by its first byte, and runs to the next one's.
        let mut clusters: Vec<usize> = buffer.glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect();
        clusters.push(run.len());
        clusters.sort_unstable();
        let mut is_spelt = vec![false; run.len() + 1];
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = glyph.cluster as usize;
            let end = clusters.get(clusters.partition_point(|&other| other <= start)).copied().unwrap_or(start);
            let letters = if is_spelt[start] { "" } else { run.get(start..end).unwrap_or_default() };
            is_spelt[start] = true;
            let offset = Point::new(position.x_offset as f32, -position.y_offset as f32) * scale;
            let outline = self.outline(glyph.glyph_id);
            let drawn = Glyph { face: self.clone(), number: glyph.glyph_id as u16, outline, letters: letters.into() };
            word.glyphs.push((drawn, Point::new(word.width, 0.0) + offset));
            word.width += position.x_advance as f32 * scale;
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
            let mut pen = Pen { path, scale: UNITS / f32::from(self.0.font.units_per_em()) };
            outline.draw((Size::unscaled(), LocationRef::default()), &mut pen).ok()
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
    /// Its number in that face.
    pub number: u16,
    pub outline: Outline,
    /// The text that it stands for. Where several glyphs share some, the first has it all.
    pub letters: Box<str>,
}

/// Glyphs and their places, in [`UNITS`].
#[derive(Debug, Default)]
pub(super) struct Word {
    pub glyphs: Vec<(Glyph, Point)>,
    pub width: f32,
    pub is_right_to_left: bool,
}

/// A face, and those that its missing glyphs come from.
#[derive(Debug, Clone)]
pub(crate) struct Typeface {
    faces: Arc<[Face]>,
    pub(super) id: u64,
}

impl Typeface {
    /// There must be a face.
    pub fn new(faces: Vec<Face>) -> Self {
        let ids: Vec<[u8; 8]> = faces.iter().map(|face| face.0.id.to_le_bytes()).collect();
        Self { faces: faces.into(), id: xxh3_64(ids.as_flattened()) }
    }

    /// The letters that would be drawn as boxes.
    pub fn missing(&self, text: &str) -> String {
        let is_missing = |&letter: &char| !is_zero_width(letter) && !self.faces.iter().any(|face| face.has(letter));
        text.chars().filter(is_missing).collect()
    }

    pub(super) fn word(&self, text: &str) -> Arc<Word> {
        thread_local! {
            static WORDS: RefCell<HashMap<(u64, String), Arc<Word>>> = RefCell::default();
        }
        WORDS.with_borrow_mut(|words| {
            if words.len() >= MOST_CACHED {
                words.clear();
            }
            Arc::clone(words.entry((self.id, text.to_owned())).or_insert_with(|| Arc::new(self.shape(text))))
        })
    }

    fn shape(&self, text: &str) -> Word {
        let face_of = |letter: char| self.faces.iter().position(|face| face.has(letter)).unwrap_or(0);
        let letters: Vec<(usize, char)> = text.chars().map(|letter| (face_of(letter), letter)).collect();
        let mut word = Word::default();
        for run in letters.chunk_by(|first, second| first.0 == second.0) {
            self.faces[run[0].0].shape(&run.iter().map(|&(_, letter)| letter).collect::<String>(), &mut word);
        }
        word
    }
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
