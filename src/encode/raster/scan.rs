//! Large shapes, filled line by line. The work follows their edges, so a long slanted line costs no
//! more than a level one, and any window of a shape has the same pixels as the whole.

use std::ops::Range;

use tiny_skia::{Path, PathSegment, Transform};

use super::window::PixelWindow;
use crate::scene::Point;

/// A pixel that is fully covered has this level. Having few levels helps to keep a figure within the 256 colours of an
/// indexed file.
pub(super) const FULL: u8 = 16;
/// Each row of pixels is sampled along this many horizontal lines.
pub(crate) const LINES_PER_PIXEL: i32 = 8;
/// Positions along a sample line are measured in this many parts of a pixel.
const SUBPIXELS: i32 = 256;

/// The chords of a curve may stray this many pixels from it.
const TOLERANCE: f32 = 0.04;

/// A straight piece of an outline that crosses some sample lines.
#[derive(Clone)]
struct Edge {
    lines: Range<i32>,
    /// The edge crosses its first sample line at `first_x`, and moves by `slope` to each next one, in parts of a pixel.
    first_x: f64,
    slope: f64,
    winding: i32,
}

/// An outline's edges, from the top down.
pub(super) struct Edges(Vec<Edge>);

impl Edges {
    pub fn new(path: &Path, transform: Transform) -> Self {
        let placed = |mut point: tiny_skia::Point| {
            transform.map_point(&mut point);
            Point::new(point.x, point.y)
        };
        let mut edges = Self(Vec::new());
        let (mut start, mut end) = (Point::ZERO, Point::ZERO);
        for segment in path.segments() {
            end = match segment {
                PathSegment::MoveTo(to) => {
                    edges.add_line(end, start);
                    start = placed(to);
                    start
                }
                PathSegment::LineTo(to) => edges.add_line(end, placed(to)),
                PathSegment::QuadTo(control, to) => {
                    let (control, to) = (placed(control), placed(to));
                    edges.add_curve([end, end.towards(control, 2.0 / 3.0), to.towards(control, 2.0 / 3.0), to])
                }
                PathSegment::CubicTo(first, second, to) => {
                    edges.add_curve([end, placed(first), placed(second), placed(to)])
                }
                PathSegment::Close => edges.add_line(end, start),
            };
        }
        edges.add_line(end, start);
        edges.0.sort_unstable_by_key(|edge| edge.lines.start);
        edges
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Returns `to`.
    fn add_line(&mut self, from: Point, to: Point) -> Point {
        let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
        // Sample line n lies at the height n + ½.
        let height = |point: Point| f64::from(point.y) * f64::from(LINES_PER_PIXEL) - 0.5;
        let lines = height(top).ceil() as i32..height(bottom).ceil() as i32;
        if !lines.is_empty() {
            let slope = f64::from(bottom.x - top.x) * f64::from(SUBPIXELS) / (height(bottom) - height(top));
            let first_x = f64::from(top.x) * f64::from(SUBPIXELS) + slope * (f64::from(lines.start) - height(top));
            self.0.push(Edge { lines, first_x, slope, winding: if from.y < to.y { 1 } else { -1 } });
        }
        to
    }

    /// Adds a cubic as n chords, whose ends come from de Casteljau's algorithm, and returns `to`. The cubic strays from
    /// them by at most ¾ of its largest second difference over n².
    fn add_curve(&mut self, [from, first, second, to]: [Point; 4]) -> Point {
        let bend = ((from - first) - (first - second)).length().max(((first - second) - (second - to)).length());
        let chords = (0.75 * bend / TOLERANCE).sqrt().ceil().max(1.0) as u32;
        let last = (1..chords).fold(from, |last, chord| {
            let t = chord as f32 / chords as f32;
            let middle = first.towards(second, t);
            let near = from.towards(first, t).towards(middle, t);
            self.add_line(last, near.towards(middle.towards(second.towards(to, t), t), t))
        });
        self.add_line(last, to)
    }
}

/// The scan converter's buffers, which are reused from shape to shape.
#[derive(Default)]
pub(super) struct Scanner {
    active: Vec<Edge>,
    /// Where each active edge crosses the current sample line, and its winding.
    crossings: Vec<(i32, i32)>,
    /// Each entry is how much more of a pixel is covered than of the one before. All are 0 between rows.
    changes: Vec<i32>,
    /// The runs of pixels in the row that have changes.
    touched: Vec<Range<usize>>,
    levels: Vec<u8>,
}

impl Scanner {
    /// Gives `paint` the row, the first column and the levels of each covered run in `window`.
    pub fn scan(&mut self, edges: &Edges, window: &PixelWindow, mut paint: impl FnMut(i32, i32, &[u8])) {
        let width = window.x.len();
        // A span may end on the right edge, in column `width`, and each end also changes the column after its own.
        self.changes.resize(self.changes.len().max(width + 2), 0);
        self.active.clear();
        let mut waiting = edges.0.iter().filter(|edge| edge.lines.end > window.y.start * LINES_PER_PIXEL).peekable();
        for y in window.y.clone() {
            let lines = y * LINES_PER_PIXEL..(y + 1) * LINES_PER_PIXEL;
            self.active.retain(|edge| edge.lines.end > lines.start);
            while let Some(edge) = waiting.next_if(|edge| edge.lines.start < lines.end) {
                self.active.push(edge.clone());
            }
            if !self.active.is_empty() {
                lines.for_each(|line| self.add_spans(line, &window.x));
                self.finish_row(width, |column, levels| paint(y, window.x.start + column as i32, levels));
            }
        }
    }

    /// Adds the parts of one sample line that lie inside the outline, by the rule of nonzero winding.
    fn add_spans(&mut self, line: i32, columns: &Range<i32>) {
        let (left, right) = (columns.start * SUBPIXELS, columns.end * SUBPIXELS);
        self.crossings.clear();
        for edge in self.active.iter().filter(|edge| edge.lines.contains(&line)) {
            let x = (edge.first_x + edge.slope * f64::from(line - edge.lines.start)) as i32;
            self.crossings.push((x.clamp(left, right) - left, edge.winding));
        }
        self.crossings.sort_unstable();
        let (mut winding, mut start) = (0, 0);
        for &(x, edge_winding) in &self.crossings {
            if winding == 0 {
                start = x;
            }
            winding += edge_winding;
            if winding == 0 && x > start {
                let [first, last] = [start, x].map(|x| (x / SUBPIXELS) as usize);
                // Each end covers only part of its pixel, so the rest of its change falls on the next pixel.
                self.changes[first] += SUBPIXELS - start % SUBPIXELS;
                self.changes[first + 1] += start % SUBPIXELS;
                self.changes[last] -= SUBPIXELS - x % SUBPIXELS;
                self.changes[last + 1] -= x % SUBPIXELS;
                match self.touched.last_mut() {
                    Some(run) if first <= run.end && run.start <= last + 2 => {
                        *run = run.start.min(first)..run.end.max(last + 2)
                    }
                    _ => self.touched.push(first..last + 2),
                }
            }
        }
    }

    fn finish_row(&mut self, width: usize, mut paint: impl FnMut(usize, &[u8])) {
        const FULL_AREA: i32 = LINES_PER_PIXEL * SUBPIXELS;
        self.touched.sort_unstable_by_key(|run| run.start);
        self.touched.dedup_by(|later, kept| {
            let overlaps = later.start <= kept.end;
            if overlaps {
                kept.end = kept.end.max(later.end);
            }
            overlaps
        });
        for run in self.touched.drain(..) {
            let mut covered = 0;
            self.levels.clear();
            self.levels.extend(self.changes[run.clone()].iter_mut().map(|change| {
                covered += std::mem::take(change);
                ((covered * i32::from(FULL) + FULL_AREA / 2) / FULL_AREA) as u8
            }));
            paint(run.start, &self.levels[..run.end.min(width) - run.start]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tiny_skia::{FillRule, Mask, PathBuilder, Stroke};

    use super::*;
    use crate::testing::seeded;

    const SIDE: usize = 48;

    fn scanned(path: &Path, window: &PixelWindow) -> Vec<u8> {
        let mut levels = vec![0; SIDE * SIDE];
        Scanner::default().scan(&Edges::new(path, Transform::identity()), window, |y, x, run| {
            levels[y as usize * SIDE + x as usize..][..run.len()].copy_from_slice(run);
        });
        levels
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn it_covers_what_tiny_skia_does_in_any_window(points in prop::array::uniform12(-10.0..60.0f32), width in prop::option::of(0.5..9.0f32), cut in 1..47i32) {
            const FINER: usize = 8;
            let [a, b, c, d, e, f, g, h, i, j, k, l] = points;
            let mut builder = PathBuilder::new();
            builder.move_to(a, b);
            builder.cubic_to(c, d, e, f, g, h);
            builder.quad_to(i, j, k, l);
            builder.line_to(c, f);
            let path = builder.finish().unwrap();
            let path = width.map_or(path.clone(), |width| path.stroke(&Stroke { width, ..Stroke::default() }, 1.0).unwrap());
            let mut mask = Mask::new((SIDE * FINER) as u32, (SIDE * FINER) as u32).unwrap();
            mask.fill_path(&path, FillRule::Winding, true, Transform::from_scale(FINER as f32, FINER as f32));

            let all = 0..SIDE as i32;
            let whole = scanned(&path, &PixelWindow { x: all.clone(), y: all });
            let part = scanned(&path, &PixelWindow { x: cut..SIDE as i32, y: cut / 2..cut });
            for (index, &level) in whole.iter().enumerate() {
                let (x, y) = (index % SIDE, index / SIDE);
                let samples = (0..FINER * FINER).map(|sample| (y * FINER + sample / FINER) * SIDE * FINER + x * FINER + sample % FINER);
                let expected = samples.map(|sample| f32::from(mask.data()[sample])).sum::<f32>() / (255 * FINER * FINER) as f32;
                prop_assert!((f32::from(level) / f32::from(FULL) - expected).abs() < 0.17);
                let is_in_part = x as i32 >= cut && (cut / 2..cut).contains(&(y as i32));
                prop_assert_eq!(part[index], if is_in_part { level } else { 0 });
            }
        }
    }
}
