//! How much of each pixel a shape covers. A shape's coverage depends only on the shape and on where
//! it stands within a pixel, so glyphs and sprites are rasterised once and never flicker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, StrokeDash, Transform};

use super::window::Window;
use crate::scene::{Point, Shape};

/// Full coverage. Few levels keep a figure within the 256 colours of an indexed file.
pub(crate) const FULL: u8 = 16;

/// Shapes are placed to this fraction of a pixel.
const SUBPIXELS: f32 = 4.0;

/// Larger shapes are rasterised only where they are needed, and not kept.
const MOST_KEPT_PIXELS: i64 = 1 << 20;
const MOST_KEPT_BYTES: usize = 8 << 20;

pub(crate) struct Coverage {
    /// From the pixel that holds the shape's origin.
    pub window: Window,
    /// From 0 to [`FULL`], row by row.
    pub levels: Vec<u8>,
    /// The columns of each row from its first covered pixel to its last.
    pub spans: Vec<Range<usize>>,
}

#[derive(Default)]
struct Kept {
    coverages: HashMap<(u64, [u32; 6]), Rc<Coverage>>,
    bytes: usize,
}

/// The coverage of `shape`, at least inside `needed`, and the pixel that it is measured from.
pub(crate) fn of(shape: &Shape, zoom: f32, needed: &Window) -> Option<(Rc<Coverage>, (i32, i32))> {
    thread_local! {
        static KEPT: RefCell<Kept> = RefCell::default();
    }
    let snapped = |place: f32| (place * zoom * SUBPIXELS).round() / SUBPIXELS;
    let (x, y) = (snapped(shape.at.x), snapped(shape.at.y));
    let origin = (x.floor() as i32, y.floor() as i32);
    let local = Shape { at: Point::new(x - x.floor(), y - y.floor()), size: shape.size * zoom, ..shape.clone() };
    let whole = Window::over(local.bounds(), 1.0);
    let visible = whole.within(&needed.shifted(-origin.0, -origin.1))?;
    if whole.area() > MOST_KEPT_PIXELS {
        return Some((Rc::new(rasterise(&local, visible, 1)?), origin));
    }

    let (width, [dash, gap]) =
        local.stroke.map_or((0.0, [0.0; 2]), |line| (line.width, line.dashes.unwrap_or([0.0; 2])));
    let key = (local.outline.id(), [local.at.x, local.at.y, local.size, width, dash, gap].map(f32::to_bits));
    KEPT.with_borrow_mut(|kept| {
        if let Some(coverage) = kept.coverages.get(&key) {
            return Some((Rc::clone(coverage), origin));
        }
        if kept.bytes > MOST_KEPT_BYTES {
            *kept = Kept::default();
        }
        // tiny-skia samples four rows a pixel, which is too coarse for small print.
        let samples = if whole.area() < 1_000 { 4 } else { 2 };
        let coverage = Rc::new(rasterise(&local, whole, samples)?);
        kept.bytes += coverage.levels.len() + 16 * coverage.spans.len() + 128;
        kept.coverages.insert(key, Rc::clone(&coverage));
        Some((coverage, origin))
    })
}

fn stroked(shape: &Shape, path: &Path, resolution: f32) -> Option<Path> {
    let Some(line) = shape.stroke else { return Some(path.clone()) };
    let dashed = line.dashes.and_then(|dashes| path.dash(&StrokeDash::new(dashes.to_vec(), 0.0)?, resolution));
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    let stroke = tiny_skia::Stroke { width: line.width, line_cap, line_join, ..Default::default() };
    dashed.as_ref().unwrap_or(path).stroke(&stroke, resolution)
}

fn rasterise(shape: &Shape, window: Window, samples: usize) -> Option<Coverage> {
    let (width, height, fine) = (window.x.len(), window.y.len(), samples as f32);
    let path = stroked(shape, shape.outline.path()?, shape.size * fine)?;
    let shift = (shape.at - Point::new(window.x.start as f32, window.y.start as f32)) * fine;
    let transform = Transform::from_row(shape.size * fine, 0.0, 0.0, shape.size * fine, shift.x, shift.y);
    let mut mask = Mask::new((width * samples) as u32, (height * samples) as u32)?;
    mask.fill_path(&path, FillRule::Winding, true, transform);

    let (mut levels, mut spans) = (vec![0; width * height], Vec::with_capacity(height));
    let (mut sums, most) = (vec![0u16; width * samples], 255 * (samples * samples) as u32);
    for (row, fine_rows) in levels.chunks_mut(width).zip(mask.data().chunks(width * samples * samples)) {
        sums.fill(0);
        for fine_row in fine_rows.chunks(width * samples) {
            sums.iter_mut().zip(fine_row).for_each(|(sum, &value)| *sum += u16::from(value));
        }
        let first = sums.iter().position(|&sum| sum > 0).map_or(0, |column| column / samples);
        let end = sums.iter().rposition(|&sum| sum > 0).map_or(0, |column| column / samples + 1);
        for (level, sums) in row[first..end].iter_mut().zip(sums[first * samples..].chunks(samples)) {
            *level = ((u32::from(sums.iter().sum::<u16>()) * u32::from(FULL) + most / 2) / most) as u8;
        }
        spans.push(first..end);
    }
    Some(Coverage { window, levels, spans })
}
