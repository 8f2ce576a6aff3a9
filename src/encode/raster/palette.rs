//! From true colour to indices: exactly for a PNG, and to the nearest of one palette for a GIF.

use rayon::prelude::*;

use super::canvas::{self, Canvas, Pixel};
use super::window::Window;
use crate::scene::{Animation, Colour};

const SLOTS: usize = 1 << 12;

/// Remembers the index of recent pixels, so that each colour is looked for about once.
pub(crate) struct Indexer {
    slots: Box<[Option<(Pixel, u8)>; SLOTS]>,
}

impl Indexer {
    pub fn new() -> Self {
        Self { slots: Box::new([None; SLOTS]) }
    }

    /// `find` is asked about a pixel that is not remembered, and may give up.
    #[inline]
    pub fn index(&mut self, pixel: Pixel, find: impl FnOnce(Pixel) -> Option<u8>) -> Option<u8> {
        let slot = &mut self.slots[(pixel.wrapping_mul(0x9e37_79b1) >> 20) as usize];
        match *slot {
            Some((kept, index)) if kept == pixel => Some(index),
            _ => find(pixel).inspect(|&index| *slot = Some((pixel, index))),
        }
    }
}

/// The one palette of an animation. Entry 0 is transparent.
pub(crate) struct Palette {
    colours: Vec<Colour>,
    matte: Colour,
}

impl Palette {
    pub const TRANSPARENT: u8 = 0;

    /// Blends nearer than this to an entry are not worth their own: fewer entries compress better.
    const NEAR: u32 = 9 * 11 * 11;

    /// Keeps the flat colours exactly, and spends the rest on the blends that sample frames need most.
    pub fn of(animation: &Animation<'_>) -> Self {
        let matte = Colour::opaque(animation.backdrop.background.rgb);
        let mut palette = Self { colours: vec![matte, matte], matte };
        for &flat in &animation.flat_colours {
            if palette.colours.len() < 256 && !palette.colours.contains(&flat) {
                palette.colours.push(flat);
            }
        }
        let seen = palette.sample(animation).into_iter();
        let error = |blend: Colour| palette.colours.iter().map(|entry| entry.distance(blend)).min().unwrap_or(0);
        let mut blends: Vec<(Colour, u64, u32)> = seen.map(|(blend, count)| (blend, count, error(blend))).collect();
        while palette.colours.len() < 256 {
            // A colour that fills whole areas is worth an entry however near another it is.
            blends.retain(|&(_, count, error)| error > Self::NEAR || (error > 0 && count > 4_000));
            let need = |&&(_, count, error): &&(Colour, u64, u32)| (count.isqrt() + 2) * u64::from(error);
            let Some(&(chosen, ..)) = blends.iter().max_by_key(need) else { break };
            palette.colours.push(chosen);
            blends.iter_mut().for_each(|(blend, _, error)| *error = chosen.distance(*blend).min(*error));
        }
        palette
    }

    fn sample(&self, animation: &Animation<'_>) -> Vec<(Colour, u64)> {
        let whole = Window::whole(animation.backdrop.pixels());
        let samples = (4_000_000 / whole.area()).clamp(2, 6) as usize;
        let mut frames: Vec<usize> = (0..samples).map(|i| i * (animation.frames - 1) / (samples - 1)).collect();
        frames.dedup();
        let runs_of = |canvas: &mut Canvas, frame: usize| {
            let (marks, mut runs) = ((animation.frame)(frame), Vec::new());
            for band in whole.bands() {
                let rows: Vec<&[Pixel]> = canvas.paint(&animation.backdrop, &marks, &band).collect();
                for equal_rows in rows.chunk_by(|above, below| above == below) {
                    let row_runs = equal_rows[0].chunk_by(|left, right| left == right);
                    runs.extend(row_runs.map(|run| (run[0], (run.len() * equal_rows.len()) as u64)));
                }
                runs = totals(runs);
            }
            runs
        };
        let counts =
            totals(frames.into_par_iter().with_min_len(2).map_init(Canvas::default, runs_of).flatten_iter().collect());
        counts.into_iter().filter_map(|(pixel, count)| Some((self.flattened(pixel)?, count))).collect()
    }

    /// A GIF's pixel is either there or not.
    fn flattened(&self, pixel: Pixel) -> Option<Colour> {
        let colour = canvas::colour(pixel);
        (colour.alpha >= 64).then(|| self.matte.mixed(colour, f32::from(colour.alpha) / 255.0))
    }

    pub fn nearest(&self, pixel: Pixel) -> u8 {
        // With the index in its low byte, the least distance is a plain minimum.
        let nearest = |colour: Colour| {
            (1..).zip(&self.colours[1..]).map(|(index, entry)| entry.distance(colour) << 8 | index).min()
        };
        self.flattened(pixel).and_then(nearest).map_or(Self::TRANSPARENT, |best| best as u8)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.rgb).collect()
    }
}

/// One sum for each pixel, in order.
fn totals(mut counts: Vec<(Pixel, u64)>) -> Vec<(Pixel, u64)> {
    counts.sort_unstable_by_key(|&(pixel, _)| pixel);
    let total = |same: &[(Pixel, u64)]| (same[0].0, same.iter().map(|&(_, count)| count).sum());
    counts.chunk_by(|first, second| first.0 == second.0).map(total).collect()
}
