//! The knight of a walk: at rest, in flight or fallen.

use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::layout::View;
use crate::figure::style::choices::PagePart;
use crate::figure::style::sizes::{self, Size};
use crate::figure::style::sprite;
use crate::scene::{Mark, Point, Pose};

/// The hop that follows `step` earlier ones. A long fall is cut short, so that it stays in sight.
pub(super) fn flight(view: &View<'_>, walk: &Walk, step: usize) -> [Point; 2] {
    let flight = view.flight(walk.square(step), walk.move_after(step));
    if !walk.fell() || step + 1 < walk.steps() {
        return flight;
    }
    view.cut_at(view.stage.grown(if view.style.look.bare { 0.0 } else { -view.cell / 2.0 }), flight)
}

/// The side of the knight at rest. Where squares are tiny it stays large enough to see.
pub(super) fn side(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.82;
    const MIN: Size = Size(20.0);
    (view.cell * SHARE).max(view.marker_style().length(MIN)).min(view.stage.width().max(view.stage.height()))
}

/// The knight, `share` of the way through the hop that follows `step` earlier ones.
pub(super) fn knight(view: &View<'_>, walk: &Walk, step: usize, share: f32) -> Mark<'static> {
    hopping_knight(view, walk, step, [share; 2])
}

/// The same, given its share in this frame and in the next.
pub(super) fn hopping_knight(view: &View<'_>, walk: &Walk, step: usize, shares: [f32; 2]) -> Mark<'static> {
    if walk.fell() && step == walk.steps() {
        return fallen(view, walk);
    }
    let flight = if shares[1] > 0.0 { flight(view, walk, step) } else { [view.centre(walk.square(step)); 2] };
    in_flight(view, flight, shares)
}

pub(crate) fn in_flight(view: &View<'_>, [from, to]: [Point; 2], shares: [f32; 2]) -> Mark<'static> {
    /// At the top of a hop: how much larger it is, and how many squares above the board.
    const GROWTH: f32 = 0.15;
    const LIFT: f32 = 0.3;
    let wrapping = view.wrapping(from.towards(to, shares[0]));
    let poses = shares.map(|share| {
        let height = 4.0 * share * (1.0 - share);
        let at = from.towards(to, share) + wrapping - Point::new(0.0, LIFT * view.cell * height);
        Pose { at, size: side(view) * (1.0 + GROWTH * height), turns: 0.0 }
    });
    if view.wrapping(to) == Point::ZERO {
        kept_in_sight(view, poses)
    } else if shares[0] == 0.0 && side(view) > view.cell {
        // At rest it must be whole, though it is larger than its square.
        kept_in_sight(view, [poses[0]; 2])
    } else {
        across_edges(view, poses)
    }
}

fn moving(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    Mark::Moving(Box::new(poses), sprite::knight(view.style.theme, poses[0].at, poses[0].size))
}

/// On its back where it landed, with a cross where it left the board.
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
    Mark::Group(view.style.look.bare.then_some(view.stage), marks.concat())
}

fn kept_in_sight(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    /// How far the sprite reaches from its centre, for its side.
    const REACH: f32 = 0.46;
    let is_bare = view.style.look.bare;
    let overhang = if is_bare { 0.0 } else { view.style.length(sizes::BOLD_LINE) };
    let kept = |place: f32, low: f32, high: f32| if low < high { place.clamp(low, high) } else { (low + high) / 2.0 };
    let poses = poses.map(|pose| {
        let room = view.stage.grown(overhang - pose.size * REACH);
        Pose { at: Point::new(kept(pose.at.x, room.left, room.right), kept(pose.at.y, room.top, room.bottom)), ..pose }
    });
    Mark::Group(is_bare.then_some(view.stage), vec![moving(view, poses)])
}

/// Whatever sticks out past one joined edge comes in at the other, now or by the next frame.
fn across_edges(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    let corners = |pose: Pose| {
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| pose.at + Point::new(x, y) * (pose.size / 2.0))
    };
    let mut shifts: Vec<Point> = poses.into_iter().flat_map(corners).map(|corner| view.wrapping(corner)).collect();
    shifts.sort_unstable_by(|first, second| first.x.total_cmp(&second.x).then(first.y.total_cmp(&second.y)));
    shifts.dedup();
    let copy = |shift: Point| moving(view, poses.map(|pose| Pose { at: pose.at + shift, ..pose }));
    Mark::Group(Some(view.stage), shifts.into_iter().map(copy).collect())
}

/// A ring on the first square, which leaves a number there clear. `resting` is the square that the knight rests on,
/// where it would hide all but a sliver of the ring.
pub(super) fn start_ring(view: &View<'_>, walk: &Walk, resting: Option<Square>) -> Mark<'static> {
    let style = view.marker_style();
    let start = walk.square(0);
    if !style.look.shows(PagePart::Start) || resting == Some(start) {
        return Mark::NOTHING;
    }
    Mark::Group(None, sprite::ring(style, view.centre(start), start_radius(view), style.theme.knight))
}

pub(super) fn start_radius(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.26;
    const MIN: Size = Size(5.0);
    const ROUND_A_NUMBER: Size = Size(10.0);
    let least = view.style.length(ROUND_A_NUMBER).min(view.cell / 2.0).max(view.marker_style().length(MIN));
    (view.cell * SHARE).max(least)
}
