//! The knight of a walk: at rest, in flight or fallen.

use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::layout::{View, trim};
use crate::figure::route::knight::{in_flight, side};
use crate::figure::route::{Pen, Stop};
use crate::figure::style::{PagePart, Size, sprite};
use crate::scene::{Colour, Mark, Point};

/// The time that one frame of an animation shows.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// So many moves have been made.
    pub step: usize,
    /// The share of the next hop that is done, in this frame and in the next.
    pub progress: [f32; 2],
}

impl Moment {
    /// Each move takes `tween` frames, and nothing moves after `last_step`.
    pub fn of_frame(frame: usize, tween: usize, last_step: usize) -> Self {
        let step = (frame / tween).min(last_step);
        // With one frame a move, the knight is never seen in flight.
        let is_flying = step < last_step && tween > 1;
        let progress = [0, 1].map(|later| if is_flying { (frame % tween + later) as f32 / tween as f32 } else { 0.0 });
        Self { step, progress }
    }
}

/// Returns the line of the hop that follows `step` earlier ones. A long fall is cut short, so that it stays in sight.
pub(super) fn flight(view: &View<'_>, walk: &Walk, step: usize) -> [Point; 2] {
    let flight = view.flight(walk.square(step), walk.move_after(step));
    if !walk.fell() || step + 1 < walk.steps() {
        return flight;
    }
    view.cut_at(view.outer_area.grown(if view.clip().is_some() { 0.0 } else { -view.cell / 2.0 }), flight)
}

/// Draws the first `share` of a hop as lines, which keep `clearance` from the centres of its squares.
pub(super) fn hop(
    view: &View<'_>,
    walk: &Walk,
    step: usize,
    share: f32,
    colour: Colour,
    clearance: f32,
) -> Vec<Mark<'static>> {
    const LINE_SHARE: f32 = 0.065;
    let [from, to] = flight(view, walk, step);
    let mut pieces = view.pieces([from, from.towards(to, share)]);
    trim(&mut pieces, clearance, if share < 1.0 { 0.0 } else { clearance });
    pieces.into_iter().map(|[from, to]| Mark::line(from, to, Pen::new(view, LINE_SHARE).width, colour)).collect()
}

/// Draws the knight on the hop after `step` moves. `progress` is how far it has come, in this frame and the next.
pub(super) fn knight(view: &View<'_>, walk: &Walk, step: usize, progress: [f32; 2]) -> Mark<'static> {
    if walk.fell() && step == walk.steps() {
        return fallen(view, walk);
    }
    let [_, next_progress] = progress;
    let flight = if next_progress > 0.0 { flight(view, walk, step) } else { [view.centre(walk.square(step)); 2] };
    in_flight(view, flight, progress)
}

/// Returns the circle round the fallen knight, at which its last arrow ends.
pub(super) fn fall_stop(view: &View<'_>, walk: &Walk) -> Option<Stop> {
    let [_, landing] = walk.fell().then(|| flight(view, walk, walk.steps() - 1))?;
    Some(Stop { centre: landing + view.wrapping(landing), radius: side(view) / 2.0 })
}

/// Draws the knight on its back where it landed, with a cross where it left the board.
fn fallen(view: &View<'_>, walk: &Walk) -> Mark<'static> {
    const CROSS_SHARE: f32 = 0.14;
    let theme = view.style.theme;
    let side = side(view);
    let [from, to] = flight(view, walk, walk.steps() - 1);
    // On a blocked square the knight would hide a cross, which then stands at its corner.
    let is_on_block = view.surface.is_blocked(walk.square(walk.steps()));
    let edge = if is_on_block {
        to + Point::new(1.0, -1.0) * (view.cell * 0.32)
    } else {
        view.cut_at(view.area, [from, to])[1]
    };
    let [edge, landing] = [edge, to].map(|point| point + view.wrapping(point));
    let marks = [sprite::fallen_knight(theme, landing, side), sprite::cross(theme, edge, side * CROSS_SHARE)];
    Mark::Group(view.clip(), marks.concat())
}

/// Draws a ring on the first square, which leaves a number there clear. There is none while the knight is `resting` on
/// that square, since it would hide all but a sliver of the ring.
pub(super) fn start_ring(view: &View<'_>, walk: &Walk, resting: Option<Square>) -> Mark<'static> {
    let style = view.marker_style();
    let start = walk.square(0);
    if !style.look.shows(PagePart::Start) || resting == Some(start) {
        return Mark::NOTHING;
    }
    Mark::Group(None, sprite::ring(style, view.centre(start), start_radius(view), style.theme.knight))
}

/// Returns the nearest point to a square's centre that is `inset` inside the board, for a marker larger than its square.
pub(super) fn kept_inside(view: &View<'_>, square: Square, inset: f32) -> Point {
    let (Point { x, y }, area) = (view.centre(square), view.outer_area);
    let clamped = |at: f32, low: f32, high: f32| {
        let inset = inset.min((high - low) / 2.0);
        at.max(low + inset).min(high - inset)
    };
    Point::new(clamped(x, area.left, area.right), clamped(y, area.top, area.bottom))
}

pub(super) fn start_radius(view: &View<'_>) -> f32 {
    const RADIUS_SHARE: f32 = 0.26;
    const MIN: Size = Size(5.0);
    const AROUND_NUMBER: Size = Size(10.0);
    let min_radius = view.style.length(AROUND_NUMBER).min(view.cell / 2.0).max(view.marker_style().length(MIN));
    (view.cell * RADIUS_SHARE).max(min_radius)
}
