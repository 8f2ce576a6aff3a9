//! What stands out among the mean steps from the start to each square.
//!
//! Near and far are measured in files plus ranks, and not in moves.

use itertools::Itertools;

use super::extremes::{Extremes, TIE_TOLERANCE};
use super::squares::Squares;
use crate::analysis::UNWATCHED;
use crate::analysis::graph::distances::Distances;
use crate::chess::{Case, Grid, Square};

/// A near square is a surprise only if it takes this many times as long as a far one.
const MIN_CONTRAST: f64 = 1.1;
/// A square is far off only if it is at least this many times as far as the nearest. It must also be at least half as
/// far as the farthest, and further than any one leap goes.
const MIN_DISTANCE_RATIO: i64 = 3;

pub(crate) struct ArrivalFacts {
    /// Some squares near the start take longer to reach than some far from it.
    pub contrast: Option<Contrast>,
    /// The length of a shortest path to each of the slowest squares, if they agree.
    pub moves_to_slowest: Option<u32>,
}

pub(crate) struct Contrast {
    pub near: Goal,
    pub far: Goal,
    /// The near squares share a side with the start, in the picture too.
    pub is_next_door: bool,
    /// No other square as near as they are is quicker.
    pub are_nearest_alike: bool,
}

/// Squares that are equally far from the start, and take equally long to reach.
pub(crate) struct Goal {
    pub squares: Squares,
    pub steps: f64,
}

impl ArrivalFacts {
    pub fn new(case: &Case, times: &Grid<f64>, extremes: &Extremes) -> Self {
        let distances = Distances::new(case, UNWATCHED);
        let moves_to_slowest = shared(&extremes.highest, |square| distances.to(square)).flatten();
        Self { contrast: Contrast::find(case, times), moves_to_slowest }
    }
}

impl Contrast {
    /// Sets the slowest of the nearest squares against the farthest square that is clearly quicker.
    fn find(case: &Case, times: &Grid<f64>) -> Option<Self> {
        let reached = || times.iter().filter(|&(_, &time)| time > 0.0).map(|(square, &time)| (square, time));
        let distance = |square: Square| files_and_ranks_from_start(case, square);
        let times_at = |apart: i64| reached().filter(move |&(square, _)| distance(square) == apart);
        let goal = |apart: i64, steps: f64| {
            let tied = times_at(apart).filter(|(_, time)| (time - steps).abs() <= TIE_TOLERANCE * steps);
            let squares: Squares = tied.map(|(square, _)| square).collect();
            Goal { squares, steps }
        };
        let nearest = reached().map(|(square, _)| distance(square)).min()?;
        let farthest = reached().map(|(square, _)| distance(square)).max()?;
        let near = goal(nearest, times_at(nearest).map(|(_, time)| time).reduce(f64::max)?);

        let quicker = reached().filter(|&(_, time)| time * MIN_CONTRAST <= near.steps);
        let apart = quicker.map(|(square, _)| distance(square)).max()?;
        let far = goal(apart, times_at(apart).map(|(_, time)| time).reduce(f64::min)?);

        let start = case.start();
        let touches_start = |square: &Square| (square.x - start.x).abs() + (square.y - start.y).abs() == 1;
        let is_next_door = near.squares.listed.iter().all(touches_start);
        let are_nearest_alike = times_at(nearest).count() as u64 == near.squares.count;
        let is_beyond_a_leap = case.knight().parts().iter().all(|&(a, b)| apart > i64::from(a + b));
        let is_far_off = is_beyond_a_leap && apart >= MIN_DISTANCE_RATIO * nearest && 2 * apart >= farthest;
        let can_be_marked = near.squares.are_all_listed() && far.squares.are_all_listed();
        (is_far_off && can_be_marked).then_some(Self { near, far, is_next_door, are_nearest_alike })
    }
}

/// Returns the value of `property`, if the squares are all listed and agree on it.
fn shared<T: PartialEq>(squares: &Squares, property: impl Fn(Square) -> T) -> Option<T> {
    squares.listed.iter().copied().map(property).all_equal_value().ok().filter(|_| squares.are_all_listed())
}

/// Counts the shorter way round along an axis that wraps.
fn files_and_ranks_from_start(case: &Case, square: Square) -> i64 {
    let (board, start) = (case.board(), case.start());
    let along = |length: i64, side: u32, wraps: bool| if wraps { length.min(i64::from(side) - length) } else { length };
    along((square.x - start.x).abs(), board.width(), board.wraps_x())
        + along((square.y - start.y).abs(), board.height(), board.wraps_y())
}
