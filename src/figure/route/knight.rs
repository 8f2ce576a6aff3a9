//! The knight as it travels along a route.

use crate::figure::layout::View;
use crate::figure::style::{Size, sizes, sprite};
use crate::scene::{Mark, Point, Pose};

/// Returns the side of the knight at rest. Where squares are tiny, the knight stays large enough to see.
pub(crate) fn side(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.82;
    const MIN: Size = Size(20.0);
    (view.cell * SHARE).max(view.marker_style().length(MIN)).min(view.outer_area.width().max(view.outer_area.height()))
}

/// Draws the knight on its way between two points. `shares` say how far it has come, in this frame and the next.
pub(crate) fn in_flight(view: &View<'_>, [from, to]: [Point; 2], shares: [f32; 2]) -> Mark<'static> {
    /// At the top of a hop the knight is larger by this share, and is `LIFT` squares above the board.
    const GROWTH: f32 = 0.15;
    const LIFT: f32 = 0.3;
    let wrapping = view.wrapping(from.towards(to, shares[0]));
    let poses = shares.map(|share| {
        // The hop is a parabola, whose height is 0 at both ends and 1 halfway.
        let height = 4.0 * share * (1.0 - share);
        let at = from.towards(to, share) + wrapping - Point::new(0.0, LIFT * view.cell * height);
        Pose { at, size: side(view) * (1.0 + GROWTH * height), turns: 0.0 }
    });
    if view.wrapping(to) == Point::ZERO {
        kept_in_sight(view, poses)
    } else if shares[0] == 0.0 && side(view) > view.cell {
        // A knight at rest must not be cut by an edge, even if it is larger than its square.
        kept_in_sight(view, [poses[0]; 2])
    } else {
        across_edges(view, poses)
    }
}

fn moving(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    Mark::Moving(Box::new(poses), sprite::knight(view.style.theme, poses[0].at, poses[0].size))
}

fn kept_in_sight(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    /// The sprite reaches this share of its side from its centre.
    const REACH: f32 = 0.46;
    let overhang = if view.clip().is_some() { 0.0 } else { view.style.length(sizes::BOLD_LINE) };
    let clamp = |value: f32, low: f32, high: f32| {
        if low < high { value.clamp(low, high) } else { (low + high) / 2.0 }
    };
    let poses = poses.map(|pose| {
        let room = view.outer_area.grown(overhang - pose.size * REACH);
        Pose {
            at: Point::new(clamp(pose.at.x, room.left, room.right), clamp(pose.at.y, room.top, room.bottom)),
            ..pose
        }
    });
    Mark::Group(view.clip(), vec![moving(view, poses)])
}

/// Draws a copy of the knight for each joined edge that it overlaps, in this frame or the next.
fn across_edges(view: &View<'_>, poses: [Pose; 2]) -> Mark<'static> {
    let corners = |pose: Pose| {
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| pose.at + Point::new(x, y) * (pose.size / 2.0))
    };
    let mut shifts: Vec<Point> = poses.into_iter().flat_map(corners).map(|corner| view.wrapping(corner)).collect();
    shifts.sort_unstable_by(|first, second| first.x.total_cmp(&second.x).then(first.y.total_cmp(&second.y)));
    shifts.dedup();
    let copy = |shift: Point| moving(view, poses.map(|pose| Pose { at: pose.at + shift, ..pose }));
    Mark::Group(Some(view.outer_area), shifts.into_iter().map(copy).collect())
}
