//! The one painter behind PNG, WebP and GIF. It paints any window of a scene, in true colour.

use std::ops::Range;

use super::coverage::{self, FULL};
use super::window::Window;
use crate::scene::{Cells, Colour, Mark, Scene, Shape};

/// Red, green, blue and straight alpha, from the lowest byte.
pub(crate) type Pixel = u32;

pub(crate) fn pixel(colour: Colour) -> Pixel {
    let [red, green, blue] = colour.rgb;
    u32::from_le_bytes([red, green, blue, colour.alpha])
}

pub(crate) fn colour(pixel: Pixel) -> Colour {
    let [red, green, blue, alpha] = pixel.to_le_bytes();
    Colour { rgb: [red, green, blue], alpha }
}

#[derive(Default)]
pub(crate) struct Canvas {
    pixels: Vec<Pixel>,
    corner: (i32, i32),
    width: usize,
    zoom: f32,
}

impl Canvas {
    /// The rows of `window`, showing `scene` and then `more` on top.
    pub fn paint(&mut self, scene: &Scene<'_>, more: &[Mark<'_>], window: &Window) -> std::slice::Chunks<'_, Pixel> {
        (self.corner, self.width, self.zoom) = ((window.x.start, window.y.start), window.x.len(), scene.zoom as f32);
        self.pixels.clear();
        self.pixels.resize(window.area() as usize, pixel(scene.background));
        self.marks(&scene.marks, window);
        self.marks(more, window);
        self.pixels.chunks(self.width)
    }

    fn span(&self, y: i32, x: &Range<i32>) -> Range<usize> {
        let start = (y - self.corner.1) as usize * self.width + (x.start - self.corner.0) as usize;
        start..start + x.len()
    }

    fn marks(&mut self, marks: &[Mark<'_>], clip: &Window) {
        for mark in marks {
            if let Mark::Group(None, marks) = mark {
                self.marks(marks, clip);
                continue;
            }
            let Some(touched) = mark.reach().map(|area| Window::over(area, self.zoom)) else { continue };
            // Snapping may nudge a shape into the next pixel.
            let slack = i32::from(matches!(mark, Mark::Shape(_)));
            let Some(window) = touched.grown(slack).within(clip) else { continue };
            match mark {
                Mark::Block(_, colour) => {
                    for y in window.y.clone() {
                        let span = self.span(y, &window.x);
                        self.pixels[span].fill(pixel(*colour));
                    }
                }
                Mark::Cells(cells) => self.cells(cells, &touched, &window),
                Mark::Shape(shape) => self.shape(shape, &window),
                Mark::Text(text) => text.shapes().for_each(|glyph| self.shape(&glyph, &window)),
                Mark::Group(_, marks) => self.marks(marks, &window),
            }
        }
    }

    fn cells(&mut self, cells: &Cells<'_>, whole: &Window, window: &Window) {
        let side = cells.side as usize * self.zoom as usize;
        let mut indices = vec![0; cells.columns as usize];
        let skipped = (window.x.start - whole.x.start) as usize;
        for y in window.y.clone() {
            let (down, span) = ((y - whole.y.start) as usize, self.span(y, &window.x));
            if y > window.y.start && down % side > 0 {
                self.pixels.copy_within(span.start - self.width..span.end - self.width, span.start);
                continue;
            }
            (cells.fill_row)(down / side, &mut indices);
            let (first, rest) = self.pixels[span].split_at_mut((side - skipped % side).min(window.x.len()));
            for (run, &index) in std::iter::once(first).chain(rest.chunks_mut(side)).zip(&indices[skipped / side..]) {
                run.fill(pixel(cells.colours[usize::from(index)]));
            }
        }
    }

    fn shape(&mut self, shape: &Shape, clip: &Window) {
        let Some((coverage, (x, y))) = coverage::of(shape, self.zoom, clip) else { return };
        let placed = coverage.window.shifted(x, y);
        let Some(window) = placed.within(clip) else { return };
        let skipped = (window.x.start - placed.x.start) as usize;
        for y in window.y.clone() {
            let row = (y - placed.y.start) as usize;
            let covered = coverage.spans[row].start.max(skipped)..coverage.spans[row].end.min(skipped + window.x.len());
            if covered.is_empty() {
                continue;
            }
            let start = self.span(y, &window.x).start + covered.start - skipped;
            let levels = &coverage.levels[row * placed.x.len()..][covered];
            for (under, &level) in self.pixels[start..].iter_mut().zip(levels).filter(|(_, level)| **level > 0) {
                let alpha = (u32::from(shape.colour.alpha) * u32::from(level) + u32::from(FULL / 2)) / u32::from(FULL);
                *under = over(shape.colour, alpha, *under);
            }
        }
    }
}

/// `top` at an opacity of `alpha` in 255, over `under`.
#[inline]
fn over(top: Colour, alpha: u32, under: Pixel) -> Pixel {
    let under = colour(under);
    let mix = |shown: u32, total: u32| {
        let channel =
            |i: usize| ((u32::from(top.rgb[i]) * alpha + u32::from(under.rgb[i]) * shown + total / 2) / total) as u8;
        pixel(Colour { rgb: [channel(0), channel(1), channel(2)], alpha: total as u8 })
    };
    match under.alpha {
        _ if alpha == 0 => pixel(under),
        u8::MAX => mix(255 - alpha, 255),
        partly => {
            let shown = (u32::from(partly) * (255 - alpha) + 127) / 255;
            mix(shown, alpha + shown)
        }
    }
}

/// The colour of one pixel of a scene.
#[cfg(test)]
pub(crate) fn colour_under(scene: &Scene<'_>, point: crate::scene::Point) -> Colour {
    let (x, y) = ((point.x * scene.zoom as f32) as i32, (point.y * scene.zoom as f32) as i32);
    Canvas::default()
        .paint(scene, &[], &Window { x: x..x + 1, y: y..y + 1 })
        .flatten()
        .map(|&pixel| colour(pixel))
        .next()
        .unwrap()
}
