//! GIF: one palette, no dither, and each frame only the rectangle that changed.
//!
//! Runs of frames are encoded in parallel and written in order, so memory does not grow with length.

mod read_back;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};
use rayon::prelude::*;

use super::drawing_cost;
use super::raster::canvas::{Canvas, Pixel};
use super::raster::palette::{GifPalette, Indexer};
use super::raster::revealed::Revealed;
use super::raster::window::PixelWindow;
use super::raster::{changes, lzw};
use super::writer::{self, Content, Context, DARK_KEY, PictureBudget, RECIPE_KEY, Writer};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Animation, Mark, PictureSize};

/// A run is the consecutive frames that one thread encodes.
const FRAMES_PER_RUN: usize = 24;
const MAX_RUNS_AT_ONCE: usize = 32;
const MAX_PIXELS_AT_ONCE: usize = 30_000_000;

pub(super) static WRITER: Writer = Writer {
    extension: "gif",
    encoder: writer::Encoder::Animation(write, PictureBudget { longest_side: limits::GIF_SIDE, cost }),
    animated: None,
    content: Content::Binary(read_back::same),
    read_metadata: Some(read_back::metadata),
};

/// For each pixel, a run that is being encoded holds 4 bytes of true colour, a palette index, and a cropped copy of
/// that index. One more byte is allowed for its compressed frames.
fn cost(size: &PictureSize) -> Cost {
    const BYTES_PER_PIXEL: f64 = 7.0;
    let held = (size.pixels() * MAX_RUNS_AT_ONCE as f64).min(MAX_PIXELS_AT_ONCE as f64).max(size.pixels());
    let marks = drawing_cost::of_rasterising(size) + drawing_cost::of_moving_marks(size);
    Cost::new(
        size.painted_pixels() + marks + drawing_cost::of_lines(size),
        0.0,
        held * BYTES_PER_PIXEL + Revealed::<u8>::bytes(size),
    )
}

fn write(animation: &Animation<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Context { recipe, progress, .. } = *context;
    let timing = context.timing.rounded_for_gif();
    let palette = GifPalette::of(animation);
    let (width, height) = animation.backdrop.pixels();
    // Each run holds whole frames, so fewer runs are encoded at once when frames are large.
    let runs_at_once = (MAX_PIXELS_AT_ONCE / (width as usize * height as usize)).clamp(1, MAX_RUNS_AT_ONCE);
    // Each run paints on a `Screen`. They are used again, for their memory and the colours that they have looked up.
    let screens = Mutex::new(Vec::new());
    let paint = |frames: Range<usize>| {
        if frames.is_empty() {
            return Vec::new();
        }
        let spare = screens.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut screen = spare.unwrap_or_else(|| Screen::new(animation, &palette));
        let frames = screen.encode(frames);
        screens.lock().unwrap_or_else(PoisonError::into_inner).push(screen);
        frames
    };
    let revealed = revealed(animation, &palette);
    let frames_of = |run: Range<usize>| {
        let Some(revealed) = &revealed else { return paint(run) };
        let [start, end] = [revealed.frames.start, revealed.frames.end].map(|frame| frame.clamp(run.start, run.end));
        let mut frames = paint(run.start..start);
        // Only the first frame comes before those that `Revealed` cuts out. They are laid over it, so it must stay even
        // if the background is transparent.
        frames.iter_mut().for_each(|frame| frame.dispose = DisposalMethod::Keep);
        frames.extend(
            (start..end).map(|number| revealed.patch(number)).map(|(window, indices)| frame(&window, &indices)),
        );
        frames.extend(paint(end..run.end));
        frames
    };
    let encode = || -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(out, width as u16, height as u16, &palette.bytes())?;
        if timing.repeats {
            encoder.set_repeat(Repeat::Infinite)?;
        }
        let recipe = recipe.map(|recipe| format!("{RECIPE_KEY}:{recipe}"));
        let dark = animation.backdrop.is_dark().then(|| DARK_KEY.to_owned());
        for comment in recipe.iter().chain([&animation.backdrop.description]).chain(&dark) {
            encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()])?;
        }
        for batch in (0..animation.frames).step_by(FRAMES_PER_RUN * runs_at_once) {
            let starts = (batch..animation.frames.min(batch + FRAMES_PER_RUN * runs_at_once)).step_by(FRAMES_PER_RUN);
            let encode_run = |start: usize| {
                let mut frames = frames_of(start..animation.frames.min(start + FRAMES_PER_RUN));
                for (frame, number) in frames.iter_mut().zip(start..) {
                    frame.delay = (timing.of_frame(number, animation.frames) / timing.tick) as u16;
                }
                progress(frames.len() as f64 / animation.frames as f64);
                frames
            };
            let runs: Vec<_> = starts.collect::<Vec<_>>().into_par_iter().map(encode_run).collect();
            for frame in runs.iter().flatten() {
                encoder.write_lzw_pre_encoded_frame(frame)?;
            }
        }
        encoder.into_inner().map(drop)
    };
    encode().map_err(io::Error::other)
}

fn revealed(animation: &Animation<'_>, palette: &GifPalette) -> Option<Revealed<u8>> {
    let mut indexer = Indexer::new();
    Revealed::new(animation, |old, new| {
        let [old, new] =
            [old, new].map(|pixel| indexer.index(pixel, |pixel| Some(palette.nearest(pixel))).unwrap_or_default());
        if old == new { GifPalette::TRANSPARENT } else { new }
    })
}

/// A model of what a viewer is showing, from which the next frame's changes are found.
struct Screen<'a, 'm> {
    animation: &'a Animation<'m>,
    palette: &'a GifPalette,
    whole: PixelWindow,
    /// The pixels are kept in true colour, so that only those that change need a palette index.
    shown: Vec<Pixel>,
    canvas: Canvas,
    indexer: Indexer,
}

impl<'a, 'm> Screen<'a, 'm> {
    fn new(animation: &'a Animation<'m>, palette: &'a GifPalette) -> Self {
        let whole = PixelWindow::whole(animation.backdrop.pixels());
        let shown = vec![0; whole.area() as usize];
        Self { animation, palette, whole, shown, canvas: Canvas::default(), indexer: Indexer::new() }
    }

    fn encode(&mut self, frames: Range<usize>) -> Vec<Frame<'static>> {
        let animation = self.animation;
        // Transparency cannot mean both "unchanged" and "see through", so such frames are written whole.
        let is_transparent = animation.backdrop.background.alpha == 0;
        let mut previous_marks = if is_transparent { None } else { frames.start.checked_sub(1).map(&animation.frame) };
        if let Some(marks) = &previous_marks {
            for band in self.whole.bands() {
                let shown = self.shown[self.whole.offset(0, band.y.start)..].chunks_mut(band.x.len());
                shown
                    .zip(self.canvas.paint(&animation.backdrop, marks, &band))
                    .for_each(|(shown, row)| shown.copy_from_slice(row));
            }
        }
        let encode_frame = |number: usize| {
            let marks = (animation.frame)(number);
            if is_transparent || number == 0 {
                self.shown.fill(0);
            }
            let windows = match &previous_marks {
                Some(previous_marks) if !is_transparent => {
                    changes::between(previous_marks, &marks, animation.backdrop.zoom, &self.whole)
                }
                _ => vec![self.whole.clone()],
            };
            // Some readers take the first frame's size for the animation's.
            let mut frame = self.show(&marks, &windows, number == 0);
            if is_transparent {
                frame.dispose = DisposalMethod::Background;
            }
            previous_marks = Some(marks);
            frame
        };
        frames.map(encode_frame).collect()
    }

    /// Repaints `windows`, and returns a frame that makes the same change. Unless `is_whole` is set, the frame is
    /// cropped to the pixels that changed.
    fn show(&mut self, marks: &[Mark<'_>], windows: &[PixelWindow], is_whole: bool) -> Frame<'static> {
        let hull =
            windows.iter().cloned().reduce(|hull, window| hull.union(&window)).unwrap_or(PixelWindow::whole((1, 1)));
        let mut patch = vec![GifPalette::TRANSPARENT; hull.area() as usize];
        let mut changed: Option<PixelWindow> = is_whole.then(|| hull.clone());
        for band in windows.iter().flat_map(PixelWindow::bands) {
            for (y, row) in band.y.clone().zip(self.canvas.paint(&self.animation.backdrop, marks, &band)) {
                let patch_row = &mut patch[hull.offset(band.x.start, y)..][..row.len()];
                let shown = &mut self.shown[self.whole.offset(band.x.start, y)..][..row.len()];
                if let Some(columns) = update(shown, row, patch_row, &mut self.indexer, self.palette) {
                    let line = PixelWindow { x: columns, y: y..y + 1 }.shifted(band.x.start, 0);
                    changed = Some(changed.map_or(line.clone(), |changed| changed.union(&line)));
                }
            }
        }
        cropped_frame(&patch, &hull, &changed.unwrap_or(PixelWindow::whole((1, 1)).shifted(hull.x.start, hull.y.start)))
    }
}

/// Copies `row` to `shown`, writes each palette index that changes into `patch`, and returns the columns that changed.
fn update(
    shown: &mut [Pixel],
    row: &[Pixel],
    patch: &mut [u8],
    indexer: &mut Indexer,
    palette: &GifPalette,
) -> Option<Range<i32>> {
    let mut index = |pixel: Pixel| indexer.index(pixel, |pixel| Some(palette.nearest(pixel))).unwrap_or_default();
    let mut changed: Option<Range<i32>> = None;
    for (column, (old, &new)) in shown.iter_mut().zip(row).enumerate().filter(|(_, (old, new))| *old != *new) {
        let new_index = index(new);
        if index(*old) != new_index {
            patch[column] = new_index;
            let column = column as i32;
            changed.get_or_insert(column..column).end = column + 1;
        }
        *old = new;
    }
    changed
}

/// Returns the frame that holds `part` of `indices`, which cover `window`.
fn cropped_frame(indices: &[u8], window: &PixelWindow, part: &PixelWindow) -> Frame<'static> {
    let rows: Vec<&[u8]> = part.y.clone().map(|y| &indices[window.offset(part.x.start, y)..][..part.x.len()]).collect();
    frame(part, &rows.concat())
}

/// Returns the compressed frame that lays `indices` over `window`.
fn frame(window: &PixelWindow, indices: &[u8]) -> Frame<'static> {
    Frame {
        left: window.x.start as u16,
        top: window.y.start as u16,
        width: window.x.len() as u16,
        height: window.y.len() as u16,
        transparent: Some(GifPalette::TRANSPARENT),
        dispose: DisposalMethod::Keep,
        buffer: lzw::encode(indices).into(),
        ..Frame::default()
    }
}

/// Asserts that a viewer shows each frame of the GIF just as if it had been painted whole.
#[cfg(test)]
pub(crate) fn assert_equals_full_repaints(animation: &Animation<'_>) {
    let mut file = Vec::new();
    let timing = crate::scene::Timing { delay: 20, tween: 1, hold: 20, repeats: false, tick: 1 };
    let context = Context {
        recipe: None,
        timing,
        asked_size: [None; 2],
        progress: crate::limits::cost::UNWATCHED,
        is_coloured: false,
    };
    write(animation, &context, &mut file).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let mut viewer = gif_dispose::Screen::new_decoder(&decoder);
    let palette = GifPalette::of(animation);
    let colours = palette.bytes();
    let whole = PixelWindow::whole(animation.backdrop.pixels());
    let mut indexer = Indexer::new();
    for number in 0..animation.frames {
        viewer.blit_frame(decoder.read_next_frame().unwrap().unwrap()).unwrap();
        let mut canvas = Canvas::default();
        let painted = canvas.paint(&animation.backdrop, &(animation.frame)(number), &whole).flatten();
        for (position, (&pixel, shown)) in painted.zip(viewer.pixels_rgba().pixels()).enumerate() {
            let index = indexer.index(pixel, |pixel| Some(palette.nearest(pixel))).unwrap();
            let expected = (index != GifPalette::TRANSPARENT).then(|| &colours[3 * usize::from(index)..][..3]);
            let rgb = [shown.r, shown.g, shown.b];
            let about = &animation.backdrop.description;
            assert_eq!((shown.a > 0).then_some(&rgb[..]), expected, "pixel {position} of frame {number}: {about}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Colour, scattered_reveal};

    #[test]
    fn revealed_frames_equal_full_repaints() {
        for alpha in [u8::MAX, 0] {
            assert_equals_full_repaints(&scattered_reveal(Colour { alpha, ..Colour::WHITE }));
        }
    }
}
