//! GIF: one palette, no dither, and each frame only the rectangle that changed.
//!
//! Runs of frames are encoded in parallel and written in order, so memory does not grow with length.

use std::io::{self, Write};
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};
use rayon::prelude::*;

use super::canvas::Canvas;
use super::palette::{Indexer, Palette};
use super::window::Window;
use super::{RECIPE_KEY, changes};
use crate::scene::{Animation, Mark, Timing};

const RUN: usize = 64;
const RUNS_IN_FLIGHT: usize = 16;

/// `progress` is told the share of the frames that each run finishes.
pub(crate) fn write(
    animation: &Animation<'_>,
    timing: Timing,
    recipe: &str,
    progress: &(dyn Fn(f64) + Sync),
    out: impl Write,
) -> io::Result<()> {
    let palette = Palette::of(animation);
    let (width, height) = animation.backdrop.pixels();
    // Each run holds whole frames, so large ones take turns.
    let in_flight = (50_000_000 / (width as usize * height as usize)).clamp(1, RUNS_IN_FLIGHT);
    let encode = || -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(out, width as u16, height as u16, &palette.bytes())?;
        if timing.repeats {
            encoder.set_repeat(Repeat::Infinite)?;
        }
        for comment in [format!("{RECIPE_KEY}:{recipe}"), animation.backdrop.description.clone()] {
            encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()])?;
        }
        for first in (0..animation.frames).step_by(RUN * in_flight) {
            let starts = (first..animation.frames.min(first + RUN * in_flight)).into_par_iter().step_by(RUN);
            let encode_run = |start: usize| {
                let frames = Screen::new(animation, &palette).encode(start..animation.frames.min(start + RUN), timing);
                progress(frames.len() as f64 / animation.frames as f64);
                frames
            };
            for frame in starts.map(encode_run).collect::<Vec<_>>().iter().flatten() {
                encoder.write_lzw_pre_encoded_frame(frame)?;
            }
        }
        encoder.into_inner().map(drop)
    };
    encode().map_err(|error| match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    })
}

/// What a viewer is showing.
struct Screen<'a, 'm> {
    animation: &'a Animation<'m>,
    palette: &'a Palette,
    whole: Window,
    shown: Vec<u8>,
    canvas: Canvas,
    indexer: Indexer,
}

impl<'a, 'm> Screen<'a, 'm> {
    fn new(animation: &'a Animation<'m>, palette: &'a Palette) -> Self {
        let whole = Window::whole(animation.backdrop.pixels());
        let shown = vec![Palette::TRANSPARENT; whole.area() as usize];
        Self { animation, palette, whole, shown, canvas: Canvas::default(), indexer: Indexer::new() }
    }

    fn encode(mut self, frames: Range<usize>, timing: Timing) -> Vec<Frame<'static>> {
        let (animation, whole) = (self.animation, [self.whole.clone()]);
        // Transparency cannot mean both "unchanged" and "see through", so such frames are written whole.
        let see_through = animation.backdrop.background.alpha == 0;
        let mut before = frames.start.checked_sub(1).filter(|_| !see_through).map(&animation.frame);
        if let Some(marks) = &before {
            self.show(marks, &whole);
        }
        let encode_frame = |number: usize| {
            let marks = (animation.frame)(number);
            let mut frame = if see_through {
                self.show(&marks, &whole);
                Frame { dispose: DisposalMethod::Background, ..cut(&self.shown, &self.whole, &self.whole) }
            } else {
                let changed = |before: &Vec<Mark<'_>>| changes::between(before, &marks, animation.backdrop.zoom, &self.whole);
                let windows = before.as_ref().map_or(whole.to_vec(), changed);
                self.show(&marks, &windows)
            };
            before = Some(marks);
            frame.delay = timing.of_frame(number, animation.frames);
            frame.make_lzw_pre_encoded();
            frame
        };
        frames.map(encode_frame).collect()
    }

    /// Repaints `windows`, and returns the least frame that makes the same change.
    fn show(&mut self, marks: &[Mark<'_>], windows: &[Window]) -> Frame<'static> {
        let hull = windows.iter().cloned().reduce(|hull, window| hull.union(&window)).unwrap_or(Window::whole((1, 1)));
        let mut patch = vec![Palette::TRANSPARENT; hull.area() as usize];
        let mut changed: Option<Window> = None;
        for band in windows.iter().flat_map(Window::bands) {
            for (y, row) in band.y.clone().zip(self.canvas.paint(&self.animation.backdrop, marks, &band)) {
                let fresh = &mut patch[hull.offset(band.x.start, y)..][..row.len()];
                self.indexer.index_row(row, fresh, |pixel| Some(self.palette.nearest(pixel)));
                let shown = &mut self.shown[self.whole.offset(band.x.start, y)..][..row.len()];
                let mut differs = false;
                for (fresh, shown) in fresh.iter_mut().zip(shown) {
                    differs |= fresh != shown;
                    (*shown, *fresh) = (*fresh, if fresh == shown { Palette::TRANSPARENT } else { *fresh });
                }
                let is_drawn = |&index: &u8| index != Palette::TRANSPARENT;
                if differs && let Some((first, last)) = fresh.iter().position(is_drawn).zip(fresh.iter().rposition(is_drawn)) {
                    let line = Window { x: first as i32..last as i32 + 1, y: y..y + 1 }.shifted(band.x.start, 0);
                    changed = Some(changed.map_or(line.clone(), |changed| changed.union(&line)));
                }
            }
        }
        cut(&patch, &hull, &changed.unwrap_or(Window::whole((1, 1)).shifted(hull.x.start, hull.y.start)))
    }
}

/// The frame that holds `part` of `indices`, which cover `window`.
fn cut(indices: &[u8], window: &Window, part: &Window) -> Frame<'static> {
    let rows: Vec<&[u8]> = part.y.clone().map(|y| &indices[window.offset(part.x.start, y)..][..part.x.len()]).collect();
    Frame {
        left: part.x.start as u16,
        top: part.y.start as u16,
        width: part.x.len() as u16,
        height: part.y.len() as u16,
        transparent: Some(Palette::TRANSPARENT),
        dispose: DisposalMethod::Keep,
        buffer: rows.concat().into(),
        ..Frame::default()
    }
}
