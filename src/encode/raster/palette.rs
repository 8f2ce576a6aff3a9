//! Palette indices for true colours: exact ones for a PNG, and the nearest in one shared palette for a GIF.

use rayon::prelude::*;

use super::canvas::{self, Canvas, Pixel};
use super::window::PixelWindow;
use crate::scene::{Animation, Colour};

const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;

/// This is close to 2³² over the golden ratio, so the top bits of a product with it make a good hash.
const HASH_MULTIPLIER: u32 = 0x9e37_79b1;

const MAX_COLOURS: usize = 256;

/// About this many pixels are sampled for blends, in two to six frames.
const SAMPLED_PIXELS: i64 = 4_000_000;

/// A blend with more sampled pixels than this fills whole areas, and not only edges.
const AREA_PIXELS: u64 = 4_000;

const MIN_VISIBLE_ALPHA: u8 = 64;

/// Remembers the index of recent pixels, so that each colour is looked for about once.
pub(crate) struct Indexer {
    slots: Box<[Option<(Pixel, u8)>; SLOTS]>,
}

impl Indexer {
    pub fn new() -> Self {
        Self { slots: Box::new([None; SLOTS]) }
    }

    /// Returns the pixel's index. `find` is asked about a pixel that is not remembered, and may give up.
    pub fn index(&mut self, pixel: Pixel, find: impl FnOnce(Pixel) -> Option<u8>) -> Option<u8> {
        let slot = &mut self.slots[(pixel.wrapping_mul(HASH_MULTIPLIER) >> (u32::BITS - SLOT_BITS)) as usize];
        if let Some((remembered, index)) = *slot
            && remembered == pixel
        {
            return Some(index);
        }
        let index = find(pixel)?;
        *slot = Some((pixel, index));
        Some(index)
    }
}

/// The one palette of an animation. Entry 0 is transparent.
pub(crate) struct GifPalette {
    colours: Vec<Colour>,
    /// The colour that partly transparent pixels are blended with.
    matte: Colour,
}

/// A colour in the sample frames that may deserve an entry.
struct Blend {
    colour: Colour,
    pixels: u64,
    /// The colour's distance from the nearest entry so far.
    error: u32,
}

impl Blend {
    /// This is the [`Colour::distance`] of 11 in each channel. Nearer blends share an entry, which compresses better.
    const MAX_TOLERATED_ERROR: u32 = (3 + 4 + 2) * 11 * 11;

    /// A colour that fills whole areas is worth an entry however near another it is.
    fn deserves_entry(&self) -> bool {
        self.error > Self::MAX_TOLERATED_ERROR || (self.error > 0 && self.pixels > AREA_PIXELS)
    }

    /// The pixels count by their square root, so that a rare blend with a large error can come before a common one.
    fn priority(&self) -> u64 {
        (self.pixels.isqrt() + 2) * u64::from(self.error)
    }
}

impl GifPalette {
    pub const TRANSPARENT: u8 = 0;

    /// Keeps the flat colours exactly, and spends the rest on the blends that sample frames need most.
    pub fn of(animation: &Animation<'_>) -> Self {
        let matte = Colour::opaque(animation.backdrop.background.rgb);
        // The first entry only fills the transparent index, and the second is the background.
        let mut palette = Self { colours: vec![matte, matte], matte };
        for &flat in &animation.flat_colours {
            if palette.colours.len() < MAX_COLOURS && !palette.colours.contains(&flat) {
                palette.colours.push(flat);
            }
        }
        let blend = |(colour, pixels): (Colour, u64)| {
            let error = palette.colours.iter().map(|entry| entry.distance(colour)).min().unwrap_or(0);
            Blend { colour, pixels, error }
        };
        let mut blends: Vec<Blend> = palette.sample(animation).into_iter().map(blend).collect();
        while palette.colours.len() < MAX_COLOURS {
            blends.retain(Blend::deserves_entry);
            let Some(best) = blends.iter().max_by_key(|blend| blend.priority()) else { break };
            let chosen = best.colour;
            palette.colours.push(chosen);
            for blend in &mut blends {
                blend.error = chosen.distance(blend.colour).min(blend.error);
            }
        }
        palette
    }

    /// Returns the visible colours in a few evenly spaced frames, each with its number of pixels.
    fn sample(&self, animation: &Animation<'_>) -> Vec<(Colour, u64)> {
        /// Each thread must rasterise the glyphs anew, which costs too much for a single frame.
        const FRAMES_IN_A_TASK: usize = 3;
        let whole = PixelWindow::whole(animation.backdrop.pixels());
        let samples = (SAMPLED_PIXELS / whole.area()).clamp(2, 6) as usize;
        let mut frames: Vec<usize> = (0..samples).map(|i| i * (animation.frames - 1) / (samples - 1)).collect();
        frames.dedup();
        let counts = frames.par_chunks(FRAMES_IN_A_TASK).flat_map_iter(|frames| {
            let mut canvas = Canvas::default();
            frames.iter().flat_map(move |&frame| count_pixels(&mut canvas, animation, frame))
        });
        totals(counts.collect())
            .into_iter()
            .filter_map(|(pixel, count)| Some((self.flattened(pixel)?, count)))
            .collect()
    }

    /// A GIF has no partial alpha, so a pixel is blended with the matte, or is `None` if it is too faint to show.
    fn flattened(&self, pixel: Pixel) -> Option<Colour> {
        let colour = canvas::colour(pixel);
        if colour.alpha < MIN_VISIBLE_ALPHA {
            return None;
        }
        Some(self.matte.mixed(colour, f32::from(colour.alpha) / 255.0))
    }

    pub fn nearest(&self, pixel: Pixel) -> u8 {
        let Some(colour) = self.flattened(pixel) else { return Self::TRANSPARENT };
        // Each distance carries its entry's index in the low byte, so a plain minimum finds both.
        let keys = (1..).zip(&self.colours[1..]).map(|(index, entry)| entry.distance(colour) << 8 | index);
        keys.min().map_or(Self::TRANSPARENT, |key| key as u8)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.rgb).collect()
    }
}

/// Counts each pixel value in one frame. Equal rows, and runs within a row, are counted in one go.
fn count_pixels(canvas: &mut Canvas, animation: &Animation<'_>, frame: usize) -> Vec<(Pixel, u64)> {
    let marks = (animation.frame)(frame);
    let mut counts = Vec::new();
    for band in PixelWindow::whole(animation.backdrop.pixels()).bands() {
        let rows: Vec<&[Pixel]> = canvas.paint(&animation.backdrop, &marks, &band).collect();
        for equal_rows in rows.chunk_by(|above, below| above == below) {
            let runs = equal_rows[0].chunk_by(|left, right| left == right);
            counts.extend(runs.map(|run| (run[0], (run.len() * equal_rows.len()) as u64)));
        }
        counts = totals(counts);
    }
    counts
}

/// Adds up the counts of each pixel value, and sorts them by value.
fn totals(mut counts: Vec<(Pixel, u64)>) -> Vec<(Pixel, u64)> {
    counts.sort_unstable_by_key(|&(pixel, _)| pixel);
    let total = |same: &[(Pixel, u64)]| (same[0].0, same.iter().map(|&(_, count)| count).sum());
    counts.chunk_by(|first, second| first.0 == second.0).map(total).collect()
}
