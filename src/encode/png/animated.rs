//! Animated PNG, in true colour with soft transparency. Each frame is only the rectangle that changed.
//!
//! Its default image is the last frame and no part of the animation, so a viewer that does not animate
//! shows the finished picture.

use std::io::{self, Write};

use png::{BlendOp, ColorType, chunk};
use rayon::prelude::*;

use super::still::{encoder_with_metadata, write_true_colour};
use crate::encode::drawing_cost;
use crate::encode::raster::canvas::{self, Canvas, Pixel};
use crate::encode::raster::revealed::Revealed;
use crate::encode::raster::window::PixelWindow;
use crate::encode::raster::{changes, strips};
use crate::encode::writer::{Context, Encoder, PictureBudget};
use crate::encode::zlib::compressed;
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Animation, Mark, PictureSize, Scene};

const CHANNELS: usize = 4;
/// Frames are encoded in parallel, as many at once as hold this many pixels.
const MAX_PIXELS_AT_ONCE: usize = 16_000_000;
/// A transparent pixel changes nothing when it is laid over a frame.
const UNCHANGED: Pixel = 0;

pub(super) const ENCODER: Encoder = Encoder::Animation(write, PictureBudget { longest_side: limits::SIDE, cost });

/// Each frame that is being encoded is held as pixels, as filtered rows, and compressed. Those are three passes over
/// it, and 4 + 4 + at most 5 bytes a pixel.
fn cost(size: &PictureSize) -> Cost {
    let held = (size.pixels() * size.frames).min(MAX_PIXELS_AT_ONCE as f64).max(size.pixels());
    let marks = drawing_cost::of_rasterising(size) + drawing_cost::of_moving_marks(size);
    let bytes = held * 13.0 + Revealed::<Pixel>::bytes(size);
    // Lines are painted twice, as they were and as they are, to find what changed.
    Cost::new(3.0 * size.painted_pixels() + marks + 2.0 * drawing_cost::of_lines(size), 0.0, bytes)
}

fn write(animation: &Animation<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Animation { backdrop, frames: frame_count, .. } = animation;
    let mut encoder = encoder_with_metadata(backdrop, context, out)?;
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    // A count of 0 plays means that it repeats for ever.
    let plays = u32::from(!context.timing.repeats);
    writer.write_chunk(chunk::acTL, &[*frame_count as u32, plays].map(u32::to_be_bytes).concat())?;
    write_true_colour(&mut writer, backdrop, &(animation.frame)(frame_count - 1), CHANNELS)?;

    let revealed = Revealed::new(animation, |_, new| new);
    let patch_of = |number: usize| match &revealed {
        Some(revealed) if revealed.frames.contains(&number) => {
            let (window, pixels) = revealed.patch(number);
            Patch::new(window, BlendOp::Over, &pixels)
        }
        _ => Patch::of(animation, number),
    };
    let frames_at_once = (MAX_PIXELS_AT_ONCE / PixelWindow::whole(backdrop.pixels()).area() as usize).max(1);
    for batch_start in (0..*frame_count).step_by(frames_at_once) {
        let numbers = batch_start..(batch_start + frames_at_once).min(*frame_count);
        let patches: Vec<Patch> = numbers.clone().into_par_iter().map(patch_of).collect();
        for (number, patch) in numbers.zip(patches) {
            // Each frame has a control chunk and a data chunk, which are numbered in one sequence.
            let sequence = 2 * number as u32;
            let milliseconds = context.timing.of_frame(number, *frame_count);
            writer.write_chunk(chunk::fcTL, &patch.control_chunk(sequence, milliseconds))?;
            writer.write_chunk(chunk::fdAT, &[&(sequence + 1).to_be_bytes(), &patch.data[..]].concat())?;
            (context.progress)(1.0 / *frame_count as f64);
        }
    }
    Ok(writer.finish()?)
}

/// The pixels that turn the previous frame into this one.
struct Patch {
    window: PixelWindow,
    blend: BlendOp,
    data: Vec<u8>,
}

impl Patch {
    fn of(animation: &Animation<'_>, number: usize) -> Self {
        let backdrop = &animation.backdrop;
        let whole = PixelWindow::whole(backdrop.pixels());
        let after = (animation.frame)(number);
        if number == 0 {
            return Self::replacing(whole, backdrop, &after);
        }
        let before = (animation.frame)(number - 1);
        let windows = changes::between(&before, &after, backdrop.zoom, &whole);
        let hull =
            windows.iter().cloned().reduce(|hull, window| hull.union(&window)).unwrap_or(PixelWindow::whole((1, 1)));
        let mut pixels = vec![UNCHANGED; hull.area() as usize];
        let mut old = Canvas::default();
        let mut new = Canvas::default();
        for band in windows.iter().flat_map(PixelWindow::bands) {
            let rows = old.paint(backdrop, &before, &band).zip(new.paint(backdrop, &after, &band));
            for (y, (old, new)) in band.y.clone().zip(rows) {
                let row = pixels[hull.offset(band.x.start, y)..].iter_mut();
                for (pixel, (_, &new)) in row.zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new) {
                    // The old pixel would show through a translucent new one, so the whole rectangle is replaced.
                    if canvas::colour(new).alpha < u8::MAX {
                        return Self::replacing(hull, backdrop, &after);
                    }
                    *pixel = new;
                }
            }
        }
        Self::new(hull, BlendOp::Over, &pixels)
    }

    fn replacing(window: PixelWindow, backdrop: &Scene<'_>, marks: &[Mark<'_>]) -> Self {
        let mut canvas = Canvas::default();
        let mut pixels = Vec::with_capacity(window.area() as usize);
        for band in window.bands() {
            canvas.paint(backdrop, marks, &band).for_each(|row| pixels.extend_from_slice(row));
        }
        Self::new(window, BlendOp::Source, &pixels)
    }

    fn new(window: PixelWindow, blend: BlendOp, pixels: &[Pixel]) -> Self {
        // Each row begins with a byte that names its filter.
        let stride = 1 + CHANNELS * window.x.len();
        let mut rows = vec![0; stride * window.y.len()];
        for (row, pixels) in rows.chunks_mut(stride).zip(pixels.chunks(window.x.len())) {
            for (bytes, pixel) in row[1..].as_chunks_mut().0.iter_mut().zip(pixels) {
                *bytes = pixel.to_le_bytes();
            }
        }
        strips::filter(&mut rows, stride);
        Self { window, blend, data: compressed(&rows) }
    }

    fn control_chunk(&self, sequence: u32, milliseconds: u32) -> Vec<u8> {
        const NO_DISPOSAL: u8 = png::DisposeOp::None as u8;
        let PixelWindow { x, y } = &self.window;
        let header = [sequence, x.len() as u32, y.len() as u32, x.start as u32, y.start as u32].map(u32::to_be_bytes);
        // A delay is a fraction of a second, whose numerator and denominator have 16 bits each. One that is too
        // long for thousandths is rounded to hundredths.
        let delay = u16::try_from(milliseconds).map_or([((milliseconds + 5) / 10) as u16, 100], |exact| [exact, 1000]);
        [header.concat(), delay.map(u16::to_be_bytes).concat(), vec![NO_DISPOSAL, self.blend as u8]].concat()
    }
}
