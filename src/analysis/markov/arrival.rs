//! The mean steps of the legal walk from the start until it first stands on each square.
//!
//! Write H(u, v) for the mean steps from u to v, and s for the start. One solve gives H(v, s) for every v, but the way
//! there, H(s, v), would take a solve for each square. The walk is reversible, which gives two shortcuts.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::fundamental::Band;
use super::solve;
use crate::analysis::graph::chain::{Chain, Outside, State};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::symmetry::{Symmetry, max_orbits};
use crate::analysis::{Cost, Progress};
use crate::chess::{Case, Grid, Square};
use crate::error::Result;
use crate::limits;

/// Chooses [`by_orbits`] over [`by_inverse`]. An orbit is a set of squares that are alike by symmetry. A torus has one
/// orbit and a cylinder few, while their wrapped edges would make the band of the matrix wide.
///
/// The two methods round differently, so changing this rule changes the last digits of data.
fn has_few_orbits(case: &Case) -> bool {
    max_orbits(case) <= case.square_count().isqrt()
}

pub(crate) fn check(case: &Case) -> Result<()> {
    if has_few_orbits(case) {
        return Ok(());
    }
    limits::ARRIVAL.check(case.square_count() as f64, || format!("the {} board", case.surface().name()))
}

/// The case must have passed [`check`], since the estimate searches the board.
pub(crate) fn cost(case: &Case) -> Cost {
    let solving = if has_few_orbits(case) {
        let one_solve = solve::hitting_cost(case);
        Cost::new(one_solve.operations * max_orbits(case) as f64, 0.0, one_solve.memory() + 2.0 * one_solve.kept)
    } else {
        Band::new(&Chain::legal(case), case.start()).cost()
    };
    solving + Distances::cost(case).as_scratch() + Chain::cost(case, Outside::None, false).as_scratch()
}

/// Squares that the walk cannot reach get 0.
pub(crate) fn times(case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    let times = if has_few_orbits(case) { by_orbits(case, distances, progress)? } else { by_inverse(case, progress) };
    // Mirror images of a square get the very same digits, whatever the order of the sums that found them.
    let symmetry = Symmetry::fixing_start(case);
    Ok(times.map(|square, _| if distances.to(square).is_some() { *times.at(symmetry.first(square)) } else { 0.0 }))
}

/// H(s, v) − H(v, s) is T(v) − T(s), where T(v) is the mean steps to v from a square drawn from the stationary
/// distribution. T is the same throughout an orbit, so one solve for each orbit is enough.
fn by_orbits(case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    let chain = Chain::legal(case);
    let moves_from = |square: Square| chain.move_count(chain.board_state(square)) as f64;
    let total_moves: f64 = distances.reached_squares().map(moves_from).sum();
    let stationary_mean = |times: &Grid<f64>| {
        distances.reached_squares().map(|from| moves_from(from) * times.at(from)).sum::<f64>() / total_moves
    };
    let to_start = solve::hitting_times(case, distances, progress)?;
    let mean_to_start = stationary_mean(&to_start);

    let symmetry = Symmetry::of(case.surface());
    let mut excess_of_orbit = BTreeMap::from([(symmetry.first(case.start()), 0.0)]);
    for goal in distances.reached_squares() {
        if let Entry::Vacant(excess) = excess_of_orbit.entry(symmetry.first(goal)) {
            // The goal has the start's class, and a solve reads nothing else from the distances.
            let towards_goal = Case::on(case.knight().clone(), case.surface().clone(), goal)?;
            let to_goal = solve::hitting_times(&towards_goal, distances, progress)?;
            excess.insert(stationary_mean(&to_goal) - mean_to_start);
        }
    }
    Ok(to_start
        .map(|square, time| distances.to(square).map_or(0.0, |_| time + excess_of_orbit[&symmetry.first(square)])))
}

/// The round trip H(s, v) + H(v, s) is the total of all squares' moves, times the electrical resistance between s and
/// v. That resistance is on the diagonal of (D − A)⁻¹, where D has each square's moves on its diagonal, A is the
/// adjacency matrix, and both leave out s.
fn by_inverse(case: &Case, progress: Progress<'_>) -> Grid<f64> {
    let chain = Chain::legal(case);
    let moves_from = |state: State| chain.move_count(state) as f64;
    let band = Band::new(&chain, case.start());
    let moves: Vec<f64> = band.states().iter().map(|&state| moves_from(state)).collect();
    let total_moves = moves.iter().sum::<f64>() + moves_from(chain.board_state(case.start()));

    let factor = band.factor(&chain, progress);
    let to_start = factor.solve(moves);
    let resistances = factor.diagonal_of_inverse(progress);
    let mut times = vec![0.0; chain.board_states() as usize];
    for ((&state, resistance), back) in band.states().iter().zip(resistances).zip(to_start) {
        times[state as usize] = total_moves * resistance - back;
    }
    Grid::on(case.board(), |square| if case.contains(square) { times[chain.board_state(square) as usize] } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_two_methods_agree(case in any_case(5, 12)) {
            let solved = by_orbits(&case, &Distances::new(&case, UNWATCHED), UNWATCHED).unwrap();
            for (solved, inverted) in solved.values().iter().zip(by_inverse(&case, UNWATCHED).values()) {
                prop_assert!((solved - inverted).abs() <= 1e-9 * solved, "{solved} and {inverted}");
            }
        }
    }
}
