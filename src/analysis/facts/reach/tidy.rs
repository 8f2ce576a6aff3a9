//! Of all the shortest paths to a square, one that is easy to follow by eye.

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::{self, Bundle, Layers};
use crate::chess::{Case, Move, Route, Square};

/// The search keeps this many of the tidiest beginnings at each move.
const BEAM_WIDTH: usize = 150;
/// A longer path is not worth tidying, since nobody follows it leap by leap.
const MAX_MOVES: u32 = 24;

/// A path's beginning, and how untidy it is.
#[derive(Clone, Default)]
struct Beginning {
    node: u32,
    leaps: Vec<(Square, Move)>,
    faults: u32,
}

/// Returns a shortest path to `target` with few faults. `is_avoided` tells which landings count as faults too.
pub(super) fn shortest(
    case: &Case,
    distances: &Distances,
    target: Square,
    is_avoided: impl Fn(Square) -> bool,
) -> Option<Route> {
    let moves = distances.to(target)?;
    // On the plane, the plain path is the one that keeps nearest to the window.
    let is_tidied = (2..=MAX_MOVES).contains(&moves) && !case.board().is_window();
    let Some(layers) = is_tidied.then(|| Bundle::new(case, distances, target).layers).flatten() else {
        return paths::shortest(case, distances, target);
    };
    let mut beam = vec![Beginning::default()];
    for _ in 0..moves {
        beam = beam.iter().flat_map(|beginning| beginning.extended(&layers, &is_avoided)).collect();
        beam.sort_by_key(|beginning| beginning.faults);
        beam.truncate(BEAM_WIDTH);
    }
    let steps = case.knight().move_list();
    let mut route = Route::new(Some(case.board()), case.start(), steps.clone());
    for (_, step) in &beam.first()?.leaps {
        route.push(steps.iter().position(|other| other == step)?);
    }
    Some(route)
}

/// Counts the places where a route crosses itself.
pub(crate) fn crossings(route: &Route) -> usize {
    let leaps: Vec<(Square, Move)> = route.hops().collect();
    (0..leaps.len()).map(|later| leaps[..later].iter().filter(|&&leap| cross(leap, leaps[later])).count()).sum()
}

impl Beginning {
    fn extended(&self, layers: &Layers, is_avoided: impl Fn(Square) -> bool) -> Vec<Self> {
        const CROSSING: u32 = 3;
        const CROWDING: u32 = 1;
        const WRAP: u32 = 5;
        const AVOIDED_LANDING: u32 = 20;
        let from = layers.square(self.node);
        let extend = |node: u32, step: Move| {
            let to = layers.square(node);
            let against = |&earlier: &(Square, Move)| {
                let is_crowded = (earlier.0.x - to.x).abs().max((earlier.0.y - to.y).abs()) <= 1;
                CROSSING * u32::from(cross(earlier, (from, step))) + CROWDING * u32::from(is_crowded)
            };
            let faults = self.leaps.iter().map(against).sum::<u32>()
                + WRAP * u32::from(to != end((from, step)))
                + AVOIDED_LANDING * u32::from(is_avoided(to));
            Self { node, leaps: [&self.leaps[..], &[(from, step)]].concat(), faults: self.faults + faults }
        };
        layers.arcs_from(self.node).iter().map(|arc| extend(arc.to, arc.step)).collect()
    }
}

fn end((from, step): (Square, Move)) -> Square {
    Square::new(from.x + step.dx, from.y + step.dy)
}

/// Two leaps cross if each has its ends on opposite sides of the other.
fn cross(first: (Square, Move), second: (Square, Move)) -> bool {
    let straddles = |(from, step): (Square, Move), other: (Square, Move)| {
        let side = |at: Square| (step.dx * (at.y - from.y) - step.dy * (at.x - from.x)).signum();
        side(other.0) * side(end(other)) < 0
    };
    straddles(first, second) && straddles(second, first)
}
