//! The patterns in one walk.

use std::iter::successors;
use std::ops::Range;

use crate::analysis::UNWATCHED;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Move, Region, Square};

/// Returns the number of leaps that land on the board, which is all but a fall.
pub(crate) fn safe_leaps(walk: &Walk) -> usize {
    walk.leaps() - usize::from(walk.fell())
}

/// Returns the start, and the square that each safe leap lands on.
pub(crate) fn stops(walk: &Walk) -> impl Iterator<Item = Square> {
    walk.squares().take(safe_leaps(walk) + 1)
}

/// How the parity of x + y changes along a walk.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ParityPattern {
    Constant,
    Alternating,
}

impl ParityPattern {
    /// Returns `None` if the walk follows neither pattern, or stays on one square.
    pub fn of(walk: &Walk, visits: &Visits) -> Option<Self> {
        let first = walk.square(0).parity();
        if visits.squares <= 1 {
            None
        } else if visits.visited().all(|square| square.parity() == first) {
            Some(Self::Constant)
        } else {
            let alternates = stops(walk).zip(first..).all(|(square, turn)| square.parity() == turn % 2);
            alternates.then_some(Self::Alternating)
        }
    }
}

/// Returns whether the visited squares all lie on the start's grid, whose lines are the knight's common factor apart.
pub(crate) fn keeps_to_grid(case: &Case, visits: &Visits) -> bool {
    let factor = case.knight().common_factor();
    visits.visited().all(|square| square.congruence(factor) == case.start().congruence(factor))
}

pub(crate) fn count_revisited(visits: &Visits) -> u64 {
    visits.visited().filter(|&square| visits.count(square) > 1).count() as u64
}

/// Cuts out each loop as soon as it closes, and returns the steps whose leaps remain.
pub(crate) fn steps_without_loops(walk: &Walk) -> Vec<usize> {
    let mut route = Vec::new();
    for step in 0..walk.leaps() {
        route.push(step);
        if let Some(opening) = route.iter().position(|&earlier| walk.square(earlier) == walk.square(step + 1)) {
            route.truncate(opening);
        }
    }
    route
}

/// Returns how many moves are spent in loops at each stop of `route`, which is from [`steps_without_loops`].
pub(crate) fn moves_in_loops(walk: &Walk, route: &[usize]) -> Vec<usize> {
    let arrivals = [0].into_iter().chain(route.iter().map(|step| step + 1));
    let departures = route.iter().copied().chain([walk.leaps()]);
    arrivals.zip(departures).map(|(arrival, departure)| departure - arrival).collect()
}

/// Returns how many of these steps' leaps land on a square for the first time.
pub(crate) fn count_discoveries(case: &Case, walk: &Walk, visits: &Visits, steps: Range<usize>) -> u64 {
    let is_new = |step: usize| case.contains(walk.square(step)) && visits.first(walk.square(step)) == Some(step);
    steps.filter(|&step| is_new(step + 1)).count() as u64
}

/// Returns the smallest rectangle that holds every square of the board on which the walk stands.
pub(crate) fn bounds(walk: &Walk) -> Region {
    stops(walk).fold(Region::between([walk.square(0); 2]), |Region { low, high }, square| Region {
        low: Square::new(low.x.min(square.x), low.y.min(square.y)),
        high: Square::new(high.x.max(square.x), high.y.max(square.y)),
    })
}

/// Returns how many of the knight's moves from `square` would end the falling walk.
pub(crate) fn count_fatal_moves(case: &Case, moves: &[Move], square: Square) -> usize {
    moves.iter().filter(|&&step| case.landing(square, step).is_none()).count()
}

/// What the knight could have done, to set beside what it did.
pub(crate) struct Alternatives {
    /// The knight could reach these squares, and the walk never does.
    pub missed: Vec<Square>,
    /// These leaps are a shortest way from the walk's end to its start. A walk that falls has none.
    pub way_back: Vec<(Square, Move)>,
}

impl Alternatives {
    /// Returns `None` if the board is too large to search for a remark.
    pub fn of(case: &Case, walk: &Walk, visits: &Visits) -> Option<Self> {
        const MAX_MOVES_TRIED: usize = 2_000_000;
        let moves = case.knight().move_list();
        if case.board().area().saturating_mul(moves.len()) > MAX_MOVES_TRIED {
            return None;
        }
        let distances = Distances::new(case, UNWATCHED);
        let leap_back = |from: Square| {
            let nearer = distances.to(from)?.checked_sub(1)?;
            let leads_back = |step: &Move| case.landing(from, *step).and_then(|to| distances.to(to)) == Some(nearer);
            Some((from, moves.iter().copied().find(leads_back)?))
        };
        let first = leap_back(walk.square(walk.leaps()));
        Some(Self {
            missed: distances.reached_squares().filter(|&square| visits.count(square) == 0).collect(),
            way_back: successors(first, |&(from, step)| leap_back(case.landing(from, step)?)).collect(),
        })
    }
}
