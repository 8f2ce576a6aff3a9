//! The free room of a plot: what labels and their lines must keep clear of.

use crate::scene::{Point, Rect};

#[derive(Clone)]
pub(super) struct Room {
    pub field: Rect,
    /// The space that a label keeps round its words.
    air: f32,
    /// Points about a pixel apart along each curve, from left to right.
    curves: Vec<Vec<Point>>,
    /// Simulated points, which a label's line may cross.
    samples: Vec<Rect>,
    /// The words and lines of the labels so far, which nothing may cross.
    labels: Vec<Rect>,
}

fn along(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let pieces = (to - from).length().ceil().max(1.0);
    (0..=pieces as usize).map(move |piece| from.towards(to, piece as f32 / pieces))
}

/// Small squares that cover a line.
fn cover([from, to]: [Point; 2]) -> impl Iterator<Item = Rect> {
    along(from, to).map(|point| Rect::around(point, 2.0))
}

fn meets(curve: &[Point], area: Rect) -> bool {
    let rest = &curve[curve.partition_point(|point| point.x < area.left)..];
    rest.iter().take_while(|point| point.x <= area.right).any(|point| (area.top..=area.bottom).contains(&point.y))
}

impl Room {
    pub fn new(field: Rect, air: f32, lines: &[Vec<Point>], samples: Vec<Rect>) -> Self {
        let traced = |line: &Vec<Point>| line.windows(2).flat_map(|ends| along(ends[0], ends[1])).collect();
        Self { field, air, curves: lines.iter().map(traced).collect(), samples, labels: Vec::new() }
    }

    /// Where a curve first comes down to this height.
    pub fn point_at(&self, series: usize, y: f32) -> Option<Point> {
        self.curves[series].iter().find(|point| point.y >= y).map(|point| Point::new(point.x, y))
    }

    /// Whether words can stand there.
    pub fn is_clear(&self, bounds: Rect) -> bool {
        let airy = bounds.grown(self.air);
        self.field.union(bounds) == self.field
            && !self.samples.iter().chain(&self.labels).any(|taken| taken.overlaps(airy))
            && !self.curves.iter().any(|curve| meets(curve, airy))
    }

    /// Whether no label is there, nor any curve but this one.
    pub fn belongs_to(&self, series: usize, area: Rect) -> bool {
        !self.labels.iter().any(|label| label.overlaps(area))
            && self.curves.iter().enumerate().all(|(number, curve)| number == series || !meets(curve, area))
    }

    pub fn has_way(&self, series: usize, line: [Point; 2]) -> bool {
        cover(line).all(|piece| self.belongs_to(series, piece))
    }

    pub fn take(&mut self, bounds: Rect, line: Option<[Point; 2]>) {
        self.labels.push(bounds.grown(self.air));
        self.labels.extend(line.into_iter().flat_map(cover));
    }
}
