//! How much of each pixel a shape covers. A shape's coverage depends only on the shape and on where
//! it stands within a pixel, so glyphs and sprites are rasterised once and never flicker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, StrokeDash, Transform};

use super::scan::{Edges, FULL};
use super::window::PixelWindow;
use crate::scene::{Point, Shape};

/// A shape's position is rounded to this many steps a pixel.
const SUBPIXELS: f32 = 4.0;

/// Larger shapes are kept as edges, and scanned where they are needed.
pub(crate) const MAX_RASTERISED_PIXELS: i64 = 128 * 128;

const MAX_CACHE_BYTES_PER_THREAD: usize = 8 << 20;

const FINE_SAMPLING_PIXEL_LIMIT: i64 = 1_000;

pub(super) enum Coverage {
    Levels(Levels),
    Edges(Edges),
}

pub(super) struct Levels {
    /// The window is measured from the pixel that holds the shape's origin.
    pub window: PixelWindow,
    /// The levels run from 0 to [`FULL`], row by row.
    pub levels: Vec<u8>,
    /// The columns of each row from its first covered pixel to its last.
    pub spans: Vec<Range<usize>>,
}

impl Coverage {
    /// Returns about how much memory it takes in the cache.
    fn bytes(&self) -> usize {
        const BYTES_PER_SPAN: usize = 16;
        const OVERHEAD: usize = 128;

        match self {
            Self::Levels(pixels) => pixels.levels.len() + BYTES_PER_SPAN * pixels.spans.len() + OVERHEAD,
            Self::Edges(edges) => edges.bytes() + OVERHEAD,
        }
    }
}

#[derive(Default)]
struct Cache {
    coverages: HashMap<CacheKey, Rc<Coverage>>,
    bytes: usize,
}

/// An outline's id, and the bits of every number that affects its coverage.
type CacheKey = (u64, [u32; 6]);

fn cache_key(shape: &Shape) -> CacheKey {
    let width = shape.stroke.map_or(0.0, |stroke| stroke.width);
    let [dash, gap] = shape.stroke.and_then(|stroke| stroke.dashes).unwrap_or([0.0; 2]);
    (shape.outline.id(), [shape.at.x, shape.at.y, shape.size, width, dash, gap].map(f32::to_bits))
}

/// Returns the coverage of `shape` and the pixel that it is measured from, or `None` if the shape lies outside
/// `needed`.
pub(super) fn of(shape: &Shape, zoom: f32, needed: &PixelWindow) -> Option<(Rc<Coverage>, (i32, i32))> {
    thread_local! {
        static CACHE: RefCell<Cache> = RefCell::default();
    }
    let snapped = |coordinate: f32| (coordinate * zoom * SUBPIXELS).round() / SUBPIXELS;
    let (x, y) = (snapped(shape.at.x), snapped(shape.at.y));
    let origin = (x.floor() as i32, y.floor() as i32);
    let local = Shape { at: Point::new(x - x.floor(), y - y.floor()), size: shape.size * zoom, ..shape.clone() };
    let whole = PixelWindow::over(local.bounds(), 1.0);
    whole.within(&needed.shifted(-origin.0, -origin.1))?;

    let key = cache_key(&local);
    CACHE.with_borrow_mut(|cache| {
        if let Some(coverage) = cache.coverages.get(&key) {
            return Some((Rc::clone(coverage), origin));
        }
        if cache.bytes > MAX_CACHE_BYTES_PER_THREAD {
            *cache = Cache::default();
        }
        let coverage = Rc::new(if whole.area() > MAX_RASTERISED_PIXELS {
            let transform = Transform::from_row(local.size, 0.0, 0.0, local.size, local.at.x, local.at.y);
            // A large shape is stroked at twice the resolution that its size needs, so that its curves show no corners.
            Coverage::Edges(Edges::new(&stroked(&local, local.outline.path()?, 2.0 * local.size)?, transform))
        } else {
            Coverage::Levels(rasterise(&local, whole)?)
        });
        cache.bytes += coverage.bytes();
        cache.coverages.insert(key, Rc::clone(&coverage));
        Some((coverage, origin))
    })
}

/// Returns the path to fill for `shape`: its own `path`, or the outline of the stroke along that.
///
/// `resolution` is tiny-skia's scale from the path's units to pixels. A larger one gives smoother curves.
fn stroked(shape: &Shape, path: &Path, resolution: f32) -> Option<Path> {
    let Some(line) = shape.stroke else { return Some(path.clone()) };
    let dashed = line.dashes.and_then(|dashes| path.dash(&StrokeDash::new(dashes.to_vec(), 0.0)?, resolution));
    let stroke = tiny_skia::Stroke {
        width: line.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Default::default()
    };
    dashed.as_ref().unwrap_or(path).stroke(&stroke, resolution)
}

/// Paints the shape several times as large along each axis, and averages the result down to pixels.
fn rasterise(shape: &Shape, window: PixelWindow) -> Option<Levels> {
    // tiny-skia samples four rows a pixel, which is too coarse for small print.
    let samples = if window.area() < FINE_SAMPLING_PIXEL_LIMIT { 4 } else { 2 };
    let (width, height) = (window.x.len(), window.y.len());
    let scale = shape.size * samples as f32;
    let path = stroked(shape, shape.outline.path()?, scale)?;
    let shift = (shape.at - Point::new(window.x.start as f32, window.y.start as f32)) * samples as f32;
    let transform = Transform::from_row(scale, 0.0, 0.0, scale, shift.x, shift.y);
    let mut mask = Mask::new((width * samples) as u32, (height * samples) as u32)?;
    mask.fill_path(&path, FillRule::Winding, true, transform);

    let mut levels = vec![0; width * height];
    let mut spans = Vec::with_capacity(height);
    // The sum of each column of samples within one row of pixels.
    let mut sums = vec![0u16; width * samples];
    let full_total = 255 * (samples * samples) as u32;
    for (row, fine_rows) in levels.chunks_mut(width).zip(mask.data().chunks(width * samples * samples)) {
        sums.fill(0);
        for fine_row in fine_rows.chunks(width * samples) {
            sums.iter_mut().zip(fine_row).for_each(|(sum, &value)| *sum += u16::from(value));
        }
        let first = sums.iter().position(|&sum| sum > 0).map_or(0, |column| column / samples);
        let end = sums.iter().rposition(|&sum| sum > 0).map_or(0, |column| column / samples + 1);
        for (level, sums) in row[first..end].iter_mut().zip(sums[first * samples..].chunks(samples)) {
            let total = u32::from(sums.iter().sum::<u16>());
            *level = ((total * u32::from(FULL) + full_total / 2) / full_total) as u8;
        }
        spans.push(first..end);
    }
    Some(Levels { window, levels, spans })
}
