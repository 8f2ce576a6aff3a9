//! What guides the eye on a lone board too large for numbers: a path across it, and a closer look at its start.
//!
//! Both go with the insets. A gallery's cards have neither, since a slanting line makes a grid slow to compress.

use super::insets::region_round;
use super::labels::SingledOut;
use super::trip::Trip;
use crate::analysis::facts::reach::{Coverage, MAX_NEAR_RADIUS, examples, tidy};
use crate::analysis::graph::distances::Distances;
use crate::chess::{Case, Region, Route, Square, Topology};
use crate::figure::style::ResolvedLook;

#[derive(Default)]
pub(super) struct Guides {
    pub trip: Option<Trip>,
    pub detail: Option<Detail>,
}

/// What the one inset about the start's surroundings shows.
#[derive(Clone)]
pub(super) enum Detail {
    Numbers(Region),
    /// The way to a near square that the title calls slow, in a rectangle of the board.
    EnlargedRoute(Route, Region),
    /// The same way, when it spans so much of the board that an inset cannot enlarge it.
    Route(Route),
}

impl Guides {
    pub fn new(
        look: &ResolvedLook,
        (case, distances): (&Case, &Distances),
        coverage: &Coverage,
        singled_out: &[SingledOut],
    ) -> Self {
        let trip = singled_out.iter().find(|square| square.is_far).and_then(|end| {
            // Only a square that the title speaks of has the accent colour.
            let colour = if end.colour == look.theme.accent { end.colour } else { look.theme.ink };
            Some(Trip { route: examples::straight_route(case, distances, end.square)?, colour })
        });
        Self { trip, detail: (coverage.reached > 1).then(|| Detail::new(case, distances, coverage)) }
    }
}

impl Detail {
    fn new(case: &Case, distances: &Distances, coverage: &Coverage) -> Self {
        /// An inset is about this share of the board's width.
        const MAX_ENLARGED_SHARE: f32 = 0.36;
        const MAX_ENLARGED_CROSSINGS: usize = 2;
        let board = case.board();
        let slow = coverage.telling_slow_squares().filter(|slow| slow.is_striking);
        let route = slow.and_then(|slow| examples::short_route(case, distances, board.step(case.start(), slow.offset)));

        let Some(route) = route.filter(|_| board.topology() == Topology::Bounded) else {
            return Self::Numbers(round_start(case));
        };
        let region = region_round(board, &route.squares().collect::<Vec<_>>());
        let is_small = region.width().max(region.height()) as f32 <= MAX_ENLARGED_SHARE * board.longer_side() as f32;
        match (is_small, tidy::crossings(&route)) {
            (true, ..=MAX_ENLARGED_CROSSINGS) => Self::EnlargedRoute(route, region),
            (false, 0) if has_room_for_numbers(&route, region) => Self::Route(route),
            _ => Self::Numbers(round_start(case)),
        }
    }

    /// Returns the squares that get a frame on the main board.
    pub fn frame(&self) -> Option<Region> {
        match *self {
            Self::Numbers(region) | Self::EnlargedRoute(_, region) => Some(region),
            Self::Route(_) => None,
        }
    }
}

/// Returns whether a route's stops are far enough apart to be numbered, in an inset that shows `region`.
fn has_room_for_numbers(route: &Route, region: Region) -> bool {
    const NUMBERS_ACROSS_INSET: i64 = 12;
    let side = i64::from(region.width().max(region.height()));
    let stops: Vec<Square> = route.squares().skip(1).collect();
    let are_apart = |first: &Square, second: &Square| {
        ((first.x - second.x).pow(2) + (first.y - second.y).pow(2)) * NUMBERS_ACROSS_INSET.pow(2) >= side.pow(2)
    };
    stops.iter().enumerate().all(|(index, stop)| stops[..index].iter().all(|earlier| are_apart(stop, earlier)))
}

/// Returns the squares near the start. At an edge the region is slid onto the board, so that it keeps its size.
fn round_start(case: &Case) -> Region {
    let (board, start) = (case.board(), case.start());
    let span = |position: i64, side: u32| {
        let last = i64::from(side) - 1;
        let low = (position - MAX_NEAR_RADIUS).min(last - 2 * MAX_NEAR_RADIUS).max(0);
        [low, (low + 2 * MAX_NEAR_RADIUS).min(last)]
    };
    let (files, ranks) = (span(start.x, board.width()), span(start.y, board.height()));
    Region::between([0, 1].map(|end| Square::new(files[end], ranks[end])))
}
