//! The straight line of a move, and what the board's edges do to it.

use super::View;
use crate::chess::{Move, Square};
use crate::scene::{Point, Rect};

impl View<'_> {
    /// Returns the line of a move as if the board did not wrap. Whole turns round the board are left out.
    pub fn flight(&self, from: Square, step: Move) -> [Point; 2] {
        let start = self.centre(from);
        [start, start + self.displacement(self.board.shortened(step))]
    }

    /// Cuts a line where it leaves `limit`, which holds its start. An axis that wraps has no limit.
    pub fn cut_at(&self, limit: Rect, [from, to]: [Point; 2]) -> [Point; 2] {
        let limit = if self.board.wraps_x() { Rect { left: f32::MIN, right: f32::MAX, ..limit } } else { limit };
        let limit = if self.board.wraps_y() { Rect { top: f32::MIN, bottom: f32::MAX, ..limit } } else { limit };
        let inside = |from: f32, to: f32, low: f32, high: f32| {
            if to == from { 1.0 } else { (to.clamp(low, high) - from) / (to - from) }
        };
        let share = inside(from.x, to.x, limit.left, limit.right).min(inside(from.y, to.y, limit.top, limit.bottom));
        [from, from.towards(to, share.max(0.0))]
    }

    /// Returns the shift that brings a point back over the board, along the axes that wrap.
    pub fn wrapping(&self, point: Point) -> Point {
        let shift_back = |coordinate: f32, low: f32, length: f32, wraps: bool| {
            if wraps { -((coordinate - low) / length).floor() * length } else { 0.0 }
        };
        let x = shift_back(point.x, self.area.left, self.area.width(), self.board.wraps_x());
        Point::new(x, shift_back(point.y, self.area.top, self.area.height(), self.board.wraps_y()))
    }

    /// Splits a line where it leaves by a joined edge and enters by the opposite one.
    pub fn pieces(&self, [from, to]: [Point; 2]) -> Vec<[Point; 2]> {
        let crossing = |from: f32, to: f32, edges: [f32; 2], wraps: bool| {
            edges
                .map(|edge| (edge - from) / (to - from))
                .into_iter()
                .find(|share| wraps && *share > 0.0 && *share < 1.0)
        };
        let across = crossing(from.x, to.x, [self.area.left, self.area.right], self.board.wraps_x());
        let along = crossing(from.y, to.y, [self.area.top, self.area.bottom], self.board.wraps_y());
        let mut cuts: Vec<f32> = [Some(0.0), across, along, Some(1.0)].into_iter().flatten().collect();
        cuts.sort_unstable_by(f32::total_cmp);
        cuts.dedup();
        let piece = |ends: &[f32]| {
            let shift = self.wrapping(from.towards(to, (ends[0] + ends[1]) / 2.0));
            [from.towards(to, ends[0]) + shift, from.towards(to, ends[1]) + shift]
        };
        cuts.windows(2).map(piece).collect()
    }
}

/// Shortens a line made of pieces at its two ends, to leave room for what stands there.
pub(crate) fn trim(pieces: &mut [[Point; 2]], at_start: f32, at_end: f32) {
    let pull = |end: Point, other: Point, by: f32| end + (other - end).unit() * by.min((other - end).length());
    if let Some([from, to]) = pieces.first_mut() {
        *from = pull(*from, *to, at_start);
    }
    if let Some([from, to]) = pieces.last_mut() {
        *to = pull(*to, *from, at_end);
    }
}
