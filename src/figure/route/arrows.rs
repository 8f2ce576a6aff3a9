//! Leaps as arrows between stops. They bend round what is in their way, and cross joined edges.

use std::collections::HashMap;

use crate::figure::layout::View;
use crate::figure::style::{Size, sprite};
use crate::scene::{Colour, Mark, Outline, Point, Rect};

/// A bend is the distance from an arrow's middle to the straight line. It is in squares, or in quarters of the leap if
/// that is longer than four squares.
const BENDS: [f32; 13] = [0.0, 0.07, -0.07, 0.15, -0.15, 0.24, -0.24, 0.36, -0.36, 0.5, -0.5, 0.7, -0.7];
/// A leap that is also made backwards bends at least this much, so that the two arrows stay apart.
const MIN_RETRACED_BEND: f32 = 0.15;
/// More arrows than this are left straight, since each is tried against all the others.
const MAX_ROUTED: usize = 160;
const SEGMENTS: usize = 24;
/// A midway head may stand at these shares of its line, best first, to keep off the squares' numbers.
const MIDWAY_SHARES: [f32; 7] = [0.5, 0.44, 0.56, 0.38, 0.62, 0.3, 0.7];

/// A disc that arrows stop short of, or go round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    pub centre: Point,
    pub radius: f32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LeapArrow {
    /// The leap's two ends before any wrapping, as [`View::flight`] gives them.
    pub flight: [Point; 2],
    pub colour: Colour,
}

/// How arrows are drawn. Lengths are in pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    pub width: f32,
    pub head: f32,
    /// Heads sit halfway along their lines, clear of the crowd round the stops.
    pub has_midway_heads: bool,
}

impl Pen {
    /// Returns a pen whose lines are `share` of a square's side, within limits that keep them neither faint nor heavy.
    pub fn new(view: &View<'_>, share: f32) -> Self {
        const MIN_WIDTH: Size = Size(1.5);
        const MAX_WIDTH: Size = Size(4.0);
        const HEAD_PER_WIDTH: f32 = 4.8;
        let style = view.marker_style();
        let width = (view.cell * share).clamp(style.length(MIN_WIDTH), style.length(MAX_WIDTH));
        Self { width, head: width * HEAD_PER_WIDTH, has_midway_heads: false }
    }
}

/// The curve of one arrow, before it is wrapped.
struct Curve {
    /// These points run from the tail to the neck of the head, or on to the stop if the head is midway.
    shaft: Vec<Point>,
    tip: Point,
    /// This vector runs from the base of the head to its tip. It is zero if there is no room for a head.
    heading: Point,
}

impl Curve {
    fn head_centre(&self) -> Point {
        self.tip - self.heading * 0.5
    }
}

/// Arrows that are laid out together, so that the frames of an animation can show more and more of them.
pub(super) struct Arrows {
    /// A leap has no arrow if its stops leave no room.
    arrows: Vec<Option<Arrow>>,
    clip: Option<Rect>,
}

struct Arrow {
    shaft: Vec<Mark<'static>>,
    /// The head with its casing, and the short line that joins it to the shaft.
    tip: Vec<Mark<'static>>,
}

impl Arrows {
    /// Draws the arrows of the first `count` leaps. The tips come last, so that no shaft hides another's direction.
    pub fn first(&self, count: usize) -> Mark<'static> {
        let shown = || self.arrows.iter().take(count).flatten();
        if shown().next().is_none() {
            return Mark::NOTHING;
        }
        let shafts = shown().flat_map(|arrow| &arrow.shaft).cloned().collect();
        let tips = shown().flat_map(|arrow| &arrow.tip).cloned().collect();
        Mark::Group(self.clip, vec![Mark::Group(None, shafts), Mark::Group(None, tips)])
    }
}

/// Draws arrows, and bends each to keep it off the stops and the other arrows' heads.
pub(crate) struct Router<'a> {
    pub view: &'a View<'a>,
    pub pen: Pen,
    pub stops: &'a [Stop],
}

impl Router<'_> {
    pub fn arrows(&self, leaps: &[LeapArrow]) -> Mark<'static> {
        self.lay_out(leaps).first(leaps.len())
    }

    pub(super) fn lay_out(&self, leaps: &[LeapArrow]) -> Arrows {
        let arrow = |(leap, curve): (&LeapArrow, Option<Curve>)| Some(self.arrow(&curve?, leap.colour));
        let is_clipped = self.view.board.wraps_x() || self.view.clip().is_some();
        Arrows {
            arrows: leaps.iter().zip(self.curves(leaps)).map(arrow).collect(),
            clip: is_clipped.then_some(self.view.outer_area),
        }
    }

    fn arrow(&self, curve: &Curve, colour: Colour) -> Arrow {
        /// A head's casing reaches beyond the head by this share of its length.
        const CASING_REACH: f32 = 0.25;
        let casing = |mark: &Mark<'_>| sprite::casing(self.view.marker_style(), mark);
        let line = |points: &[Point]| Mark::stroked(self.wrapped(points), Point::ZERO, self.pen.width, colour);
        let shaft = line(&curve.shaft);
        let heads = self.heads(curve, colour);
        let mut tip: Vec<Mark<'static>> = heads.iter().filter_map(casing).collect();
        // A short line is drawn over the head's casing, which would otherwise cut the head from its shaft.
        let ahead =
            if self.pen.has_midway_heads { curve.tip + curve.heading * CASING_REACH } else { curve.head_centre() };
        tip.push(line(&[curve.tip - curve.heading * (1.0 + CASING_REACH), ahead]));
        tip.extend(heads);
        Arrow { shaft: casing(&shaft).into_iter().chain([shaft]).collect(), tip }
    }

    fn curves(&self, leaps: &[LeapArrow]) -> Vec<Option<Curve>> {
        const PASSES: usize = 3;
        let radii = self.radii_at_ends(leaps);
        let mut curves: Vec<_> =
            leaps.iter().zip(&radii).map(|(leap, &radii)| self.curve(leap.flight, radii, 0.0)).collect();
        if leaps.len() > MAX_ROUTED || !self.view.has_large_cells() {
            return curves;
        }
        // Each pass gives every arrow in turn its best bend, given the others as they then lie.
        for index in (0..PASSES).flat_map(|_| 0..leaps.len()) {
            curves[index] = None;
            let flight = leaps[index].flight;
            let is_retraced = leaps.iter().any(|other| self.is_reverse(flight, other.flight));
            // A bend is measured to one side of the way of travel, so two positive bends part a leap from its reverse.
            let bends = BENDS.into_iter().filter(|&bend| !is_retraced || bend >= MIN_RETRACED_BEND);
            let tried = bends.filter_map(|bend| {
                let curve = self.curve(flight, radii[index], bend)?;
                Some((bend.abs() + self.penalty(flight, &curve, &curves), curve))
            });
            curves[index] = tried.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, curve)| curve);
        }
        curves
    }

    fn on_board(&self, point: Point) -> Point {
        point + self.view.wrapping(point)
    }

    fn is_same_place(&self, first: Point, second: Point) -> bool {
        (self.on_board(first) - self.on_board(second)).length() < self.view.cell / 2.0
    }

    fn is_reverse(&self, [from, to]: [Point; 2], [other_from, other_to]: [Point; 2]) -> bool {
        self.is_same_place(to, other_from) && ((to - from) + (other_to - other_from)).length() < self.view.cell / 2.0
    }

    /// Returns the radius of the stop at each end of each leap, or 0 where there is none.
    fn radii_at_ends(&self, leaps: &[LeapArrow]) -> Vec<[f32; 2]> {
        let cell_of = |point: Point| {
            let offset = self.on_board(point) - self.view.area.corner();
            [offset.x, offset.y].map(|pixels| (pixels / self.view.cell).floor() as i64)
        };
        // The stops go in backwards, so that of several on one square the first is kept.
        let radii: HashMap<[i64; 2], f32> =
            self.stops.iter().rev().map(|stop| (cell_of(stop.centre), stop.radius)).collect();
        leaps.iter().map(|leap| leap.flight.map(|end| radii.get(&cell_of(end)).copied().unwrap_or(0.0))).collect()
    }

    /// Returns `None` if the stops at its ends leave no room for the arrow.
    fn curve(&self, [from, to]: [Point; 2], [start_radius, end_radius]: [f32; 2], bend: f32) -> Option<Curve> {
        const NECK_SHARE: f32 = 0.7;
        const MAX_HEAD_SHARE: f32 = 0.7;
        /// A leap of more squares than this bends in proportion to its length.
        const MAX_SHORT_LEAP: f32 = 4.0;
        let bulge = bend * self.view.cell.max((to - from).length() / MAX_SHORT_LEAP);
        let control = from.towards(to, 0.5) + (to - from).unit().turned() * (2.0 * bulge);
        // The curve is a quadratic Bézier, whose middle lies halfway to its control point.
        let at = |share: f32| from.towards(control, share).towards(control.towards(to, share), share);
        let tail = share_at_distance(at, start_radius);
        let short_of_end = |distance: f32| 1.0 - share_at_distance(|share| at(1.0 - share), distance);
        let at_stop = short_of_end(end_radius);
        if tail >= at_stop || from == to {
            return None;
        }
        let length = (at(at_stop) - at(tail)).length();
        let has_head = length * MAX_HEAD_SHARE >= self.pen.head / 2.0;
        let head = if has_head { self.pen.head.min(length * MAX_HEAD_SHARE) } else { 0.0 };
        let head_room = |distance: f32| self.distance_from_numbers(at(short_of_end(distance + head / 2.0)) - from);
        let tip_distance = if self.pen.has_midway_heads {
            let distances = MIDWAY_SHARES.map(|share| end_radius + (length - head) * share);
            distances.into_iter().min_by(|&first, &second| head_room(second).total_cmp(&head_room(first)))?
        } else {
            end_radius
        };
        let tip = at(short_of_end(tip_distance));
        let neck = short_of_end(tip_distance + head * NECK_SHARE);
        let shaft_end = if self.pen.has_midway_heads { at_stop } else { neck };
        let shaft = (0..=SEGMENTS).map(|part| at(tail + (shaft_end - tail) * part as f32 / SEGMENTS as f32)).collect();
        Some(Curve { shaft, tip, heading: (tip - at(neck)).unit() * head })
    }

    /// Returns the distance from a point to the nearest centre of a square, capped where more would not help.
    /// `offset` is the point's position from the centre of any square.
    fn distance_from_numbers(&self, offset: Point) -> f32 {
        const ENOUGH_SHARE: f32 = 0.42;
        let cell = self.view.cell;
        let nearest = Point::new((offset.x / cell).round(), (offset.y / cell).round()) * cell;
        (offset - nearest).length().min(cell * ENOUGH_SHARE)
    }

    /// Returns a penalty for what a curve covers, on the same scale as its bend.
    fn penalty(&self, flight: [Point; 2], curve: &Curve, others: &[Option<Curve>]) -> f32 {
        const STOP_WEIGHT: f32 = 14.0;
        const HEAD_WEIGHT: f32 = 7.0;
        let head = self.pen.head;
        let all_on_board = |points: &[Point]| points.iter().map(|&point| self.on_board(point)).collect::<Vec<_>>();
        let own_head = self.on_board(curve.head_centre());
        let mut points = all_on_board(&curve.shaft);
        points.push(own_head);
        let overlap = |points: &[Point], centre: Point, radius: f32| {
            points.iter().map(|&point| radius - (point - centre).length()).fold(0.0, f32::max)
        };
        let is_unrelated = |stop: &&Stop| flight.iter().all(|&end| !self.is_same_place(stop.centre, end));
        let on_stops: f32 = self
            .stops
            .iter()
            .filter(is_unrelated)
            .map(|stop| overlap(&points, stop.centre, self.clearance(stop)))
            .sum();
        let on_heads = others.iter().flatten().map(|other| {
            let is_near = (other.head_centre() - curve.tip).length()
                < (flight[1] - flight[0]).length() + (other.tip - other.shaft[0]).length();
            if !is_near && !self.view.board.wraps_x() {
                return 0.0;
            }
            overlap(&points, self.on_board(other.head_centre()), head * 0.8)
                + overlap(&all_on_board(&other.shaft), own_head, head * 0.8)
        });
        let outer_area = self.view.outer_area;
        let beyond = |point: &Point| {
            (outer_area.left - point.x)
                .max(point.x - outer_area.right)
                .max(outer_area.top - point.y)
                .max(point.y - outer_area.bottom)
        };
        let outside = points.iter().map(beyond).fold(0.0, f32::max);
        (STOP_WEIGHT * (on_stops + outside) + HEAD_WEIGHT * on_heads.sum::<f32>()) / self.view.cell
    }

    /// Returns the distance that a passing line keeps from a stop's centre. A (2,1) leap passes 1/√5 ≈ 0.447 of a
    /// square from the nearest centres, so it bends only for a stop that nearly fills its square.
    fn clearance(&self, stop: &Stop) -> f32 {
        const MAX_SHARE: f32 = 0.44;
        (stop.radius + self.pen.width).min(self.view.cell * MAX_SHARE).max(stop.radius * 0.9)
    }

    /// Returns a line that leaves by each joined edge that it meets, and enters by the opposite one.
    fn wrapped(&self, points: &[Point]) -> Outline {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for [from, to] in points.windows(2).flat_map(|ends| self.view.pieces([ends[0], ends[1]])) {
            match lines.last_mut() {
                Some(line) if line.last().is_some_and(|&end| (end - from).length() < 0.5) => line.push(to),
                _ => lines.push(vec![from, to]),
            }
        }
        Outline::lines(lines)
    }

    /// A head that lies across a joined edge shows on both sides.
    fn heads(&self, curve: &Curve, colour: Colour) -> Vec<Mark<'static>> {
        let Curve { tip, heading, .. } = *curve;
        let mut shifts = vec![self.view.wrapping(tip), self.view.wrapping(tip - heading)];
        shifts.dedup();
        shifts.retain(|_| heading != Point::ZERO);
        shifts.into_iter().map(|shift| sprite::arrowhead(tip + shift, heading, heading.length(), colour)).collect()
    }
}

/// Finds by bisection the share of a curve at which it first lies `distance` from its beginning.
fn share_at_distance(at: impl Fn(f32) -> Point, distance: f32) -> f32 {
    const HALVINGS: usize = 14;
    let (mut near, mut far) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = (near + far) / 2.0;
        if (at(middle) - at(0.0)).length() < distance {
            near = middle;
        } else {
            far = middle;
        }
    }
    near
}
