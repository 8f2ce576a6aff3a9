//! The one painter behind PNG, WebP and GIF. It paints any window of a scene, in true colour.

use std::ops::Range;

use image::RgbaImage;

use super::coverage::{self, Coverage};
use super::scan::{FULL, Scanner};
use super::window::PixelWindow;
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
    window: PixelWindow,
    zoom: f32,
    scanner: Scanner,
}

impl Canvas {
    /// Paints `scene` and then `overlay` on top, and returns the rows of `window`.
    pub fn paint(
        &mut self,
        scene: &Scene<'_>,
        overlay: &[Mark<'_>],
        window: &PixelWindow,
    ) -> std::slice::Chunks<'_, Pixel> {
        self.window = window.clone();
        self.zoom = scene.zoom as f32;
        self.pixels.clear();
        self.pixels.resize(window.area() as usize, pixel(scene.background));
        self.paint_marks(&scene.marks, window);
        self.paint_marks(overlay, window);
        self.pixels.chunks(window.x.len())
    }

    /// Paints `window` of `scene`, a band at a time, into one image.
    pub fn paint_image(&mut self, scene: &Scene<'_>, window: &PixelWindow) -> RgbaImage {
        let mut image = RgbaImage::new(window.x.len() as u32, window.y.len() as u32);
        let mut rows = image.chunks_mut(size_of::<Pixel>() * window.x.len());
        for band in window.bands() {
            for (pixels, row) in self.paint(scene, &[], &band).zip(&mut rows) {
                row.as_chunks_mut().0.iter_mut().zip(pixels).for_each(|(bytes, pixel)| *bytes = pixel.to_le_bytes());
            }
        }
        image
    }

    /// Returns where the columns `x` of row `y` are in `pixels`.
    fn span(&self, y: i32, x: &Range<i32>) -> Range<usize> {
        let start = self.window.offset(x.start, y);
        start..start + x.len()
    }

    fn paint_marks(&mut self, marks: &[Mark<'_>], clip: &PixelWindow) {
        for mark in marks {
            // A group with no clip needs no window of its own.
            if let Mark::Group(None, marks) | Mark::Moving(_, marks) = mark {
                self.paint_marks(marks, clip);
                continue;
            }
            let Some(area) = mark.bounds() else { continue };
            let touched = PixelWindow::over(area, self.zoom);
            // Snapping may nudge a shape into the next pixel.
            let slack = if matches!(mark, Mark::Shape(_)) { 1 } else { 0 };
            let Some(window) = touched.grown(slack).within(clip) else { continue };
            match mark {
                Mark::SolidRect(_, colour) => {
                    for y in window.y.clone() {
                        let span = self.span(y, &window.x);
                        self.pixels[span].fill(pixel(*colour));
                    }
                }
                Mark::Cells(cells) => self.paint_cells(cells, &touched, &window),
                Mark::Shape(shape) => self.paint_shape(shape, &window),
                Mark::Text(text) => {
                    for glyph in text.shapes() {
                        self.paint_shape(&glyph, &window);
                    }
                }
                Mark::Group(_, marks) | Mark::Moving(_, marks) => self.paint_marks(marks, &window),
            }
        }
    }

    /// Paints the part of `cells` that lies in `window`. `whole` is the window that all of them would fill.
    fn paint_cells(&mut self, cells: &Cells<'_>, whole: &PixelWindow, window: &PixelWindow) {
        let side = cells.side as usize * self.zoom as usize;
        let mut indices = vec![0; cells.columns as usize];
        let skipped_columns = (window.x.start - whole.x.start) as usize;
        for y in window.y.clone() {
            let down = (y - whole.y.start) as usize;
            let span = self.span(y, &window.x);
            // Within one row of cells, each row of pixels repeats the one above.
            if y > window.y.start && !down.is_multiple_of(side) {
                let above = self.span(y - 1, &window.x);
                self.pixels.copy_within(above, span.start);
                continue;
            }
            (cells.fill_row)(down / side, &mut indices);
            // The window may begin part of the way through a cell.
            let first_width = (side - skipped_columns % side).min(window.x.len());
            let (first, rest) = self.pixels[span].split_at_mut(first_width);
            let runs = std::iter::once(first).chain(rest.chunks_mut(side));
            for (run, &index) in runs.zip(&indices[skipped_columns / side..]) {
                run.fill(pixel(cells.colours[usize::from(index)]));
            }
        }
    }

    fn paint_shape(&mut self, shape: &Shape, clip: &PixelWindow) {
        // A long line repeats a few short segments, whose cached coverage is far cheaper to paint than one large shape.
        if let Some(links) = shape.outline.links() {
            for (link, start) in links {
                self.paint_shape(&Shape { outline: link.clone(), at: shape.at + *start * shape.size, ..*shape }, clip);
            }
            return;
        }
        let Some((coverage, (origin_x, origin_y))) = coverage::of(shape, self.zoom, clip) else { return };
        let coverage = match &*coverage {
            Coverage::Levels(pixels) => pixels,
            Coverage::Edges(edges) => {
                let mut scanner = std::mem::take(&mut self.scanner);
                scanner.scan(edges, &clip.shifted(-origin_x, -origin_y), |y, x, levels| {
                    self.blend(shape.colour, y + origin_y, x + origin_x, levels);
                });
                self.scanner = scanner;
                return;
            }
        };
        let placed = coverage.window.shifted(origin_x, origin_y);
        let Some(window) = placed.within(clip) else { return };
        let skipped_columns = (window.x.start - placed.x.start) as usize;
        for y in window.y.clone() {
            let row = (y - placed.y.start) as usize;
            let columns = &coverage.spans[row];
            let covered = columns.start.max(skipped_columns)..columns.end.min(skipped_columns + window.x.len());
            if covered.is_empty() {
                continue;
            }
            let x = placed.x.start + covered.start as i32;
            self.blend(shape.colour, y, x, &coverage.levels[row * placed.x.len()..][covered]);
        }
    }

    /// Paints a run of row `y` from `x` on. `levels` says how much of each pixel is covered.
    fn blend(&mut self, colour: Colour, y: i32, x: i32, levels: &[u8]) {
        let start = self.window.offset(x, y);
        for (under, &level) in self.pixels[start..].iter_mut().zip(levels).filter(|(_, level)| **level > 0) {
            let alpha = (u32::from(colour.alpha) * u32::from(level) + u32::from(FULL / 2)) / u32::from(FULL);
            *under = over(colour, alpha, *under);
        }
    }
}

/// Returns `top`, at an opacity of `alpha` in 255, composited over `under`.
fn over(top: Colour, alpha: u32, under: Pixel) -> Pixel {
    if alpha == 0 {
        return under;
    }
    let under = colour(under);
    // `under_alpha` is the opacity with which `under` shows through `top`.
    let mix = |under_alpha: u32, total_alpha: u32| {
        let channel = |i: usize| {
            let weighted = u32::from(top.rgb[i]) * alpha + u32::from(under.rgb[i]) * under_alpha;
            ((weighted + total_alpha / 2) / total_alpha) as u8
        };
        pixel(Colour { rgb: [channel(0), channel(1), channel(2)], alpha: total_alpha as u8 })
    };
    // An opaque background is the common case, and has its own branch so that the divisor is a constant.
    if under.alpha == u8::MAX {
        return mix(255 - alpha, 255);
    }
    let under_alpha = (u32::from(under.alpha) * (255 - alpha) + 127) / 255;
    mix(under_alpha, alpha + under_alpha)
}

/// Returns the colour of one pixel of a scene.
#[cfg(test)]
pub(crate) fn colour_under(scene: &Scene<'_>, point: crate::scene::Point) -> Colour {
    let (x, y) = ((point.x * scene.zoom as f32) as i32, (point.y * scene.zoom as f32) as i32);
    let mut canvas = Canvas::default();
    let row = canvas.paint(scene, &[], &PixelWindow { x: x..x + 1, y: y..y + 1 }).next().unwrap();
    colour(row[0])
}
