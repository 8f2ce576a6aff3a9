//! The free space of a plot, which tells a label and its leader line what to keep clear of.

use crate::scene::{Point, Rect};

pub(super) struct FreeSpace {
    pub field: Rect,
    /// A label keeps this much space round its text.
    padding: f32,
    /// Points about a pixel apart along each curve, from left to right.
    curves: Vec<Vec<Point>>,
    /// The simulated points and the line at the quoted step, which a leader line may cross.
    obstacles: Vec<Rect>,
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
    pub fn new(field: Rect, padding: f32, lines: &[Vec<Point>], obstacles: Vec<Rect>) -> Self {
        let traced = |line: &Vec<Point>| line.windows(2).flat_map(|ends| points_along(ends[0], ends[1])).collect();
        Self { field, padding, curves: lines.iter().map(traced).collect(), obstacles, labels: Vec::new() }
    }

    /// Returns points along a curve, starting with those that are farthest from the other curves and the x axis.
    pub fn roomiest_points(&self, series: usize) -> Vec<Point> {
        const SPACING: usize = 4;
        let room = |point: Point| {
            let others = self.curves.iter().enumerate().filter(|&(index, _)| index != series);
            let level = others.filter_map(|(_, curve)| curve.get(curve.partition_point(|other| other.x < point.x)));
            level.map(|other| (other.y - point.y).abs()).fold(self.field.bottom - point.y, f32::min)
        };
        let mut points: Vec<_> =
            self.curves[series].iter().step_by(SPACING).map(|&point| (room(point), point)).collect();
        points.sort_by(|(first, _), (second, _)| second.total_cmp(first));
        points.into_iter().map(|(_, point)| point).collect()
    }

    /// Returns whether a label's text fits in `bounds` without touching anything.
    pub fn is_clear(&self, bounds: Rect) -> bool {
        self.holds(bounds) && !self.curves.iter().any(|curve| passes_through(curve, bounds.grown(self.padding)))
    }

    /// Returns whether a label's text in `bounds` would touch nothing but the curve of `series`.
    pub fn can_interrupt(&self, series: usize, bounds: Rect) -> bool {
        self.holds(bounds) && self.is_clear_except_for(series, bounds.grown(2.0 * self.padding))
    }

    fn holds(&self, bounds: Rect) -> bool {
        let padded = bounds.grown(self.padding);
        self.field.union(bounds) == self.field
            && !self.obstacles.iter().chain(&self.labels).any(|taken| taken.overlaps(padded))
    }

    pub fn avoid(&mut self, obstacle: Rect) {
        self.obstacles.push(obstacle);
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
        self.labels.push(bounds.grown(3.0 * self.padding));
        self.labels.extend(line.into_iter().flat_map(covering_squares));
    }
}
