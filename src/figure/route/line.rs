//! A long route, coloured by time. It is made once, and every prefix shares the marks of the shorter ones, so that a
//! frame of an animation repaints only what it adds.

use std::ops::Range;

use super::patches::Patches;
use super::projection::Projection;
use crate::chess::{Route, Square};
use crate::figure::layout::{View, trim};
use crate::figure::style::{Scale, Size, Style, sizes, sprite};
use crate::scene::{Mark, Outline, Point, Shape, Stroke};

/// A line of more than [`MAX_FINE_LEAPS`] leaps is a blur in squares of fewer pixels than this, so the squares are
/// coloured in its place.
const MIN_TRACED_CELL: f32 = 3.0;
pub(crate) const MAX_FINE_LEAPS: usize = 5_000;
/// In squares of at least this size each leap has a casing and each stop a dot, up to [`MAX_CASED_LEAPS`] leaps.
const CASED_CELL: Size = Size(20.0);
const MAX_CASED_LEAPS: usize = 2_500;
/// A run is consecutive leaps drawn as one mark. It is kept short, since a frame repaints all of the run that grows.
pub(super) const MAX_LEAPS_IN_A_RUN: usize = 64;

pub(crate) struct Line<'a> {
    painter: Painter<'a>,
    body: Body<'a>,
}

enum Body<'a> {
    /// Each run is a range of consecutive leaps in one colour, with its mark.
    Runs(Vec<(Range<usize>, Mark<'static>)>),
    Patches(Box<Patches<'a>>),
}

struct Painter<'a> {
    projection: Projection<'a>,
    route: &'a Route,
    time_scale: Scale,
    clearance: f32,
    is_cased: bool,
    width: f32,
}

impl<'a> Line<'a> {
    /// Makes the line of a route on the view's own board. `time_scale` colours each move by its number.
    ///
    /// The line keeps `clearance` pixels from the centre of each stop, for a number to stand there.
    pub fn new(view: &View<'a>, route: &'a Route, time_scale: &Scale, clearance: f32) -> Self {
        let projection = Projection { view: view.clone(), zero: Square::new(0, 0), pitch: view.cell };
        Self::projected(projection, route, time_scale, clearance)
    }

    pub fn projected(projection: Projection<'a>, route: &'a Route, time_scale: &Scale, clearance: f32) -> Self {
        // The view's own style may be enlarged for a poster's heading, but the squares are not.
        let style = Style::new(projection.view.style.look);
        let is_cased = projection.pitch >= style.length(CASED_CELL) && route.leaps() <= MAX_CASED_LEAPS;
        let is_blur = projection.pitch < MIN_TRACED_CELL && route.leaps() > MAX_FINE_LEAPS;
        let width = width(style, &projection, route);
        let painter = Painter { projection, route, time_scale: time_scale.clone(), clearance, is_cased, width };
        let body = if is_blur {
            Body::Patches(Box::new(Patches::new(painter.projection.clone(), route, time_scale.clone())))
        } else {
            Body::Runs(painter.runs())
        };
        Self { painter, body }
    }

    /// Returns whether whole squares are coloured in place of a line, which hides the board under them.
    pub fn fills_squares(&self) -> bool {
        matches!(self.body, Body::Patches(_))
    }

    pub fn whole(&self) -> Mark<'static> {
        self.prefix(self.painter.route.leaps(), 0.0)
    }

    /// Draws the first `leaps` leaps, and `share` of the next. Coloured squares show only whole leaps.
    pub fn prefix(&self, leaps: usize, share: f32) -> Mark<'static> {
        let painter = &self.painter;
        let view = &painter.projection.view;
        let leaps = leaps.min(painter.route.leaps());
        match &self.body {
            Body::Runs(runs) => {
                let finished = runs.partition_point(|(run, _)| run.end <= leaps);
                let mut marks: Vec<Mark<'static>> = runs[..finished].iter().map(|(_, mark)| mark.clone()).collect();
                marks.extend(runs.get(finished).map(|(run, _)| painter.run(run.start..leaps, share)));
                Mark::Group(view.board.wraps_x().then_some(view.outer_area).or(view.clip()), marks)
            }
            Body::Patches(patches) => patches.prefix(leaps),
        }
    }
}

/// Returns the line's width. On all but tiny squares it grows as the square root of their side, so that it neither
/// vanishes nor fills them. Long leaps cross more, and are thinner.
fn width(style: Style<'_>, projection: &Projection<'_>, route: &Route) -> f32 {
    const SHARE: f32 = 0.13;
    const MIN_WIDTH: f32 = 0.7;
    const MAX_WIDTH: Size = Size(4.0);
    /// This is about the length of the ordinary knight's leap, in squares.
    const KNIGHT_LEAP: f32 = 2.3;
    let Projection { ref view, pitch, .. } = *projection;
    let first_leap = route.hops().next().map_or(0.0, |(from, step)| {
        let [start, end] = view.flight(from, step);
        (end - start).length() / pitch
    });
    let crowding = (first_leap / KNIGHT_LEAP).max(1.0);
    let width = SHARE * (pitch * style.length(sizes::MIN_LARGE_CELL).min(2.0 * pitch) / crowding).sqrt();
    width.min(style.length(MAX_WIDTH)).max(MIN_WIDTH)
}

impl Painter<'_> {
    fn runs(&self) -> Vec<(Range<usize>, Mark<'static>)> {
        let max_leaps = if self.is_cased { 1 } else { MAX_LEAPS_IN_A_RUN };
        let shade = |step: usize| self.time_scale.index(step as f64 + 1.0);
        let mut runs = Vec::new();
        let mut run_start = 0;
        for step in 1..=self.route.leaps() {
            if step == self.route.leaps() || step - run_start == max_leaps || shade(step) != shade(run_start) {
                runs.push((run_start..step, self.run(run_start..step, 0.0)));
                run_start = step;
            }
        }
        runs
    }

    /// Draws the leaps in `steps` and `share` of the next, all in the colour of the first.
    fn run(&self, steps: Range<usize>, share: f32) -> Mark<'static> {
        /// A casing ends this many line widths short of a stop, where it would cut into the leap before.
        const CASING_SETBACK: f32 = 3.0;
        const DOT_PER_WIDTH: f32 = 1.15;
        let colour = self.time_scale.colour(steps.start as f64 + 1.0);
        let pieces = |setback: f32| {
            let shares = steps.clone().map(|step| (step, 1.0)).chain((share > 0.0).then_some((steps.end, share)));
            shares.flat_map(move |(step, share)| {
                let mut pieces = self.projection.pieces(self.route.square(step), self.route.move_after(step), share);
                trim(&mut pieces, setback, if share < 1.0 { 0.0 } else { setback });
                pieces
            })
        };
        let start = self.projection.centre(self.route.square(steps.start));
        let shape = |setback: f32| {
            let stroke = Some(Stroke { width: self.width / self.projection.pitch, dashes: None });
            let outline = self.outline(start, pieces(setback));
            Mark::Shape(Shape { outline, at: start, size: self.projection.pitch, stroke, colour })
        };
        if !self.is_cased {
            return shape(self.clearance);
        }
        let style = Style::new(self.projection.view.style.look);
        let mut marks = Vec::from_iter(sprite::casing(style, &shape(self.clearance.max(CASING_SETBACK * self.width))));
        marks.push(shape(self.clearance));
        if self.clearance == 0.0 && !steps.is_empty() {
            let stop = self.projection.centre(self.route.square(steps.end));
            marks.push(Mark::disc(stop, self.width * DOT_PER_WIDTH, colour));
        }
        Mark::Group(None, marks)
    }

    /// The outline is measured in squares from `start`, so that its numbers are short and equal leaps can share it.
    fn outline(&self, start: Point, pieces: impl Iterator<Item = [Point; 2]>) -> Outline {
        /// The precision is a power of two, so that the differences between points are exact.
        const PRECISION: f32 = 64.0;
        // Adding 0.0 turns -0.0 into 0.0, so that equal outlines have equal bits.
        let rounded = |length: f32| (length / self.projection.pitch * PRECISION).round() / PRECISION + 0.0;
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for piece in pieces {
            let [from, to] = piece.map(|end| Point::new(rounded(end.x - start.x), rounded(end.y - start.y)));
            match lines.last_mut() {
                Some(line) if line.last() == Some(&from) => line.push(to),
                _ => lines.push(vec![from, to]),
            }
        }
        Outline::chain(&lines)
    }
}
