//! Leaps as arrows between stops. They bend round what is in their way, and cross joined edges.

use crate::figure::layout::View;
use crate::figure::style::sizes::Size;
use crate::figure::style::sprite;
use crate::scene::{Colour, Mark, Outline, Point};

/// The bends that are tried, as the distance in squares from an arrow's middle to the straight line.
const BENDS: [f32; 13] = [0.0, 0.07, -0.07, 0.15, -0.15, 0.24, -0.24, 0.36, -0.36, 0.5, -0.5, 0.7, -0.7];
/// A leap that is also made backwards keeps at least so far to its own side.
const MIN_RETRACED_BEND: f32 = 0.15;
/// More arrows than this are left straight, since each is tried against all the others.
const MAX_ROUTED: usize = 160;
const SEGMENTS: usize = 24;
/// The places along its line, best first, that a midway head may take to keep off the squares' numbers.
const MIDWAY_SHARES: [f32; 7] = [0.5, 0.44, 0.56, 0.38, 0.62, 0.3, 0.7];

/// A disc that arrows stop short of, or go round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    pub centre: Point,
    pub radius: f32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Leap {
    /// As [`View::flight`] gives it.
    pub flight: [Point; 2],
    pub colour: Colour,
}

/// How arrows are drawn. Lengths are in pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    pub width: f32,
    pub head: f32,
    /// Whether heads sit halfway along their lines, clear of the crowd round the stops.
    pub has_midway_heads: bool,
}

impl Pen {
    /// Lines of `share` of a square's side, while that is neither faint nor heavy.
    pub fn new(view: &View<'_>, share: f32) -> Self {
        const THINNEST: Size = Size(1.5);
        const THICKEST: Size = Size(4.0);
        const HEAD_PER_WIDTH: f32 = 4.8;
        let style = view.marker_style();
        let width = (view.cell * share).clamp(style.length(THINNEST), style.length(THICKEST));
        Self { width, head: width * HEAD_PER_WIDTH, has_midway_heads: false }
    }
}

/// One arrow's way, before it is wrapped.
struct Course {
    /// From its tail to the neck of its head, or to its stop if the head is midway.
    shaft: Vec<Point>,
    tip: Point,
    /// From the base of its head to the tip. It is zero if there is no room for a head.
    heading: Point,
}

impl Course {
    fn head_centre(&self) -> Point {
        self.tip - self.heading * 0.5
    }
}

pub(crate) struct Router<'a> {
    pub view: &'a View<'a>,
    pub pen: Pen,
    pub stops: &'a [Stop],
}

impl Router<'_> {
    /// The first `shown` of the arrows. Each lies as it will when all are shown.
    pub fn arrows(&self, leaps: &[Leap], shown: usize) -> Mark<'static> {
        /// How far a head's casing reaches beyond it, for its length.
        const CASING_REACH: f32 = 0.25;
        let casing = |mark: &Mark<'_>| sprite::casing(self.view.marker_style(), mark);
        let mut marks = Vec::new();
        let mut tips = Vec::new();
        for (leap, course) in leaps.iter().zip(self.courses(leaps)).take(shown) {
            let Some(course) = course else { continue };
            let line = |points: &[Point]| Mark::stroked(self.wrapped(points), Point::ZERO, self.pen.width, leap.colour);
            let shaft = line(&course.shaft);
            marks.extend(casing(&shaft));
            marks.push(shaft);
            let heads = self.heads(&course, leap.colour);
            tips.extend(heads.iter().filter_map(casing));
            // The casing of a head would part it from its own shaft.
            let ahead = if self.pen.has_midway_heads {
                course.tip + course.heading * CASING_REACH
            } else {
                course.head_centre()
            };
            tips.push(line(&[course.tip - course.heading * (1.0 + CASING_REACH), ahead]));
            tips.extend(heads);
        }
        // No line may hide the way that another goes.
        marks.extend(tips);
        let is_clipped = self.view.board.wraps_x() || self.view.style.look.bare;
        Mark::Group((is_clipped && !marks.is_empty()).then_some(self.view.stage), marks)
    }

    fn courses(&self, leaps: &[Leap]) -> Vec<Option<Course>> {
        const PASSES: usize = 3;
        let mut courses: Vec<_> = leaps.iter().map(|leap| self.course(leap.flight, 0.0)).collect();
        if leaps.len() > MAX_ROUTED || !self.view.is_roomy() {
            return courses;
        }
        for number in (0..PASSES).flat_map(|_| 0..leaps.len()) {
            courses[number] = None;
            let flight = leaps[number].flight;
            let is_retraced = leaps.iter().any(|other| self.is_reverse(flight, other.flight));
            let bends = BENDS.into_iter().filter(|&bend| !is_retraced || bend >= MIN_RETRACED_BEND);
            let tried = bends.filter_map(|bend| {
                let course = self.course(flight, bend)?;
                Some((bend.abs() + self.obstruction(flight, &course, &courses), course))
            });
            courses[number] = tried.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, course)| course);
        }
        courses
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

    fn radius_at(&self, point: Point) -> f32 {
        self.stops.iter().find(|stop| self.is_same_place(stop.centre, point)).map_or(0.0, |stop| stop.radius)
    }

    /// Nothing, if its stops leave no room for it.
    fn course(&self, [from, to]: [Point; 2], bend: f32) -> Option<Course> {
        const NECK_SHARE: f32 = 0.7;
        const MAX_HEAD_SHARE: f32 = 0.7;
        /// A longer leap bends in proportion to its length.
        const DEFAULT_LENGTH: f32 = 4.0;
        let bulge = bend * self.view.cell.max((to - from).length() / DEFAULT_LENGTH);
        let control = from.towards(to, 0.5) + (to - from).unit().turned() * (2.0 * bulge);
        let at = |share: f32| from.towards(control, share).towards(control.towards(to, share), share);
        let first = share_at_distance(at, self.radius_at(from));
        let short_of_end = |distance: f32| 1.0 - share_at_distance(|share| at(1.0 - share), distance);
        let end_radius = self.radius_at(to);
        let last = short_of_end(end_radius);
        if first >= last || from == to {
            return None;
        }
        let length = (at(last) - at(first)).length();
        let has_head = length * MAX_HEAD_SHARE >= self.pen.head / 2.0;
        let head = if has_head { self.pen.head.min(length * MAX_HEAD_SHARE) } else { 0.0 };
        let clearance = |distance: f32| self.distance_from_numbers(at(short_of_end(distance + head / 2.0)) - from);
        let tip_distance = if self.pen.has_midway_heads {
            let distances = MIDWAY_SHARES.map(|share| end_radius + (length - head) * share);
            distances.into_iter().min_by(|&first, &second| clearance(second).total_cmp(&clearance(first)))?
        } else {
            end_radius
        };
        let tip = at(short_of_end(tip_distance));
        let neck = short_of_end(tip_distance + head * NECK_SHARE);
        let end = if self.pen.has_midway_heads { last } else { neck };
        let shaft = (0..=SEGMENTS).map(|part| at(first + (end - first) * part as f32 / SEGMENTS as f32)).collect();
        Some(Course { shaft, tip, heading: (tip - at(neck)).unit() * head })
    }

    /// From a point, given from the centre of a square, to the nearest centre of any, up to as much as matters.
    fn distance_from_numbers(&self, offset: Point) -> f32 {
        const ENOUGH_SHARE: f32 = 0.42;
        let cell = self.view.cell;
        let nearest = Point::new((offset.x / cell).round(), (offset.y / cell).round()) * cell;
        (offset - nearest).length().min(cell * ENOUGH_SHARE)
    }

    /// How much a course covers, in units that compare with its bend.
    fn obstruction(&self, flight: [Point; 2], course: &Course, others: &[Option<Course>]) -> f32 {
        const STOP_WEIGHT: f32 = 14.0;
        const HEAD_WEIGHT: f32 = 7.0;
        let head = self.pen.head;
        let place = |points: &[Point]| points.iter().map(|&point| self.on_board(point)).collect::<Vec<_>>();
        let own_head = self.on_board(course.head_centre());
        let mut points = place(&course.shaft);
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
            let is_near = (other.head_centre() - course.tip).length()
                < (flight[1] - flight[0]).length() + (other.tip - other.shaft[0]).length();
            if !is_near && !self.view.board.wraps_x() {
                return 0.0;
            }
            overlap(&points, self.on_board(other.head_centre()), head * 0.8)
                + overlap(&place(&other.shaft), own_head, head * 0.8)
        });
        let stage = self.view.stage;
        let beyond = |point: &Point| {
            (stage.left - point.x).max(point.x - stage.right).max(stage.top - point.y).max(point.y - stage.bottom)
        };
        let outside = points.iter().map(beyond).fold(0.0, f32::max);
        (STOP_WEIGHT * (on_stops + outside) + HEAD_WEIGHT * on_heads.sum::<f32>()) / self.view.cell
    }

    /// How wide a line keeps of a stop. It is never so wide that a knight's leap must bend to pass its neighbours.
    fn clearance(&self, stop: &Stop) -> f32 {
        const MAX_SHARE: f32 = 0.44;
        (stop.radius + self.pen.width).min(self.view.cell * MAX_SHARE).max(stop.radius * 0.9)
    }

    /// A line that leaves by each joined edge that it meets, and enters by the opposite one.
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
    fn heads(&self, course: &Course, colour: Colour) -> Vec<Mark<'static>> {
        let Course { tip, heading, .. } = *course;
        let mut shifts = vec![self.view.wrapping(tip), self.view.wrapping(tip - heading)];
        shifts.dedup();
        shifts.retain(|_| heading != Point::ZERO);
        shifts.into_iter().map(|shift| sprite::arrowhead(tip + shift, heading, heading.length(), colour)).collect()
    }
}

/// How far along a curve it first lies `distance` from its beginning.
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
