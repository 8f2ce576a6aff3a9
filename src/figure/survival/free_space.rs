//! The free space of a plot, which tells a label and its leader line what to keep clear of.

use crate::scene::{Point, Rect};

#[derive(Clone)]
pub(super) struct FreeSpace {
    pub field: Rect,
    /// A label keeps this much space round its text.
    padding: f32,
    /// Points about a pixel apart along each curve, from left to right.
    curves: Vec<Vec<Point>>,
    /// The bounds of the simulated points, which a leader line may cross.
    simulated_bounds: Vec<Rect>,
    /// The text and leader lines of the labels so far, which nothing may cross.
    labels: Vec<Rect>,
}

fn points_along(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let piece_count = (to - from).length().ceil().max(1.0);
    (0..=piece_count as usize).map(move |piece| from.towards(to, piece as f32 / piece_count))
}

fn covering_squares([from, to]: [Point; 2]) -> impl Iterator<Item = Rect> {
    points_along(from, to).map(|point| Rect::around(point, 2.0))
}

fn passes_through(curve: &[Point], area: Rect) -> bool {
    let rest = &curve[curve.partition_point(|point| point.x < area.left)..];
    rest.iter().take_while(|point| point.x <= area.right).any(|point| (area.top..=area.bottom).contains(&point.y))
}

impl FreeSpace {
    pub fn new(field: Rect, padding: f32, lines: &[Vec<Point>], simulated_bounds: Vec<Rect>) -> Self {
        let traced = |line: &Vec<Point>| line.windows(2).flat_map(|ends| points_along(ends[0], ends[1])).collect();
        Self { field, padding, curves: lines.iter().map(traced).collect(), simulated_bounds, labels: Vec::new() }
    }

    /// Returns the point at which a curve first comes down to `y`.
    pub fn point_at(&self, series: usize, y: f32) -> Option<Point> {
        self.curves[series].iter().find(|point| point.y >= y).map(|point| Point::new(point.x, y))
    }

    /// Returns whether a label's text fits in `bounds` without touching anything.
    pub fn is_clear(&self, bounds: Rect) -> bool {
        let padded = bounds.grown(self.padding);
        self.field.union(bounds) == self.field
            && !self.simulated_bounds.iter().chain(&self.labels).any(|taken| taken.overlaps(padded))
            && !self.curves.iter().any(|curve| passes_through(curve, padded))
    }

    /// Returns whether `area` is free of labels, and of every curve but that of `series`.
    pub fn is_clear_except_for(&self, series: usize, area: Rect) -> bool {
        !self.labels.iter().any(|label| label.overlaps(area))
            && self.curves.iter().enumerate().all(|(index, curve)| index == series || !passes_through(curve, area))
    }

    pub fn can_run_leader(&self, series: usize, line: [Point; 2]) -> bool {
        covering_squares(line).all(|piece| self.is_clear_except_for(series, piece))
    }

    pub fn occupy(&mut self, bounds: Rect, line: Option<[Point; 2]>) {
        self.labels.push(bounds.grown(self.padding));
        self.labels.extend(line.into_iter().flat_map(covering_squares));
    }
}
