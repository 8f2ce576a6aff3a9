//! The linear systems that are solved exactly, and their sizes. A folded one has an unknown for each orbit.

use fixedbitset::FixedBitSet;

use super::{count_bytes, folded_about_start, fraction_operations, product_operations};
use crate::analysis::graph::chain::{Chain, Outside, State};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::graph::symmetry::{max_orbits, max_orbits_fixing_start};
use crate::analysis::{Cost, UNWATCHED};
use crate::chess::Case;
use crate::limits;

/// A linear system that can be solved exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solve {
    Lifetimes,
    Visits,
    HittingTimes,
    /// The system is that of hitting times, but unfolded, with a right-hand side for each orbit.
    ArrivalTimes,
    /// The matrix F or B of `markov::matrix`, which has a right-hand side for each of its columns.
    Matrix {
        is_folded: bool,
        columns: usize,
    },
}

impl Solve {
    /// Returns an upper bound on the number of unknowns.
    pub fn unknowns(self, case: &Case) -> usize {
        match self {
            Self::Lifetimes | Self::Matrix { is_folded: true, .. } => max_orbits(case),
            Self::ArrivalTimes | Self::Matrix { is_folded: false, .. } => case.square_count(),
            Self::Visits | Self::HittingTimes => max_orbits_fixing_start(case),
        }
    }

    /// A pivot with k entries under it takes k·(k + right-hand sides) products, of numbers that grow with each pivot.
    pub fn cost(self, case: &Case) -> Cost {
        let columns = match self {
            Self::Matrix { columns, .. } => columns as f64,
            Self::ArrivalTimes => max_orbits(case) as f64,
            _ => 1.0,
        };
        // A right-hand side stays 0 on the squares that no sum of moves joins to its own.
        let right_sides = (columns / Lattice::of_case(case).index() as f64).max(1.0);
        let entry_counts = self.entries_under_pivots(case);
        let bytes = count_bytes(case, entry_counts.len() as f64);

        let mut operations = entry_counts.len() as f64 * right_sides * fraction_operations(bytes);
        let mut scratch = 0.0;
        for (earlier_pivots, &entries) in entry_counts.iter().enumerate() {
            let (entries, bytes) = (entries as f64, count_bytes(case, earlier_pivots as f64));
            operations += entries * (entries + right_sides) * product_operations(bytes);
            scratch += 2.0 * entries * bytes;
        }
        let kept = entry_counts.len() as f64 * columns * 2.0 * bytes;
        Chain::cost(case, Outside::None, true).as_scratch() + Cost::new(operations, kept, scratch)
    }

    fn entries_under_pivots(self, case: &Case) -> Vec<usize> {
        /// Building the chain of a larger board would delay an estimate, so its whole band is taken to be full.
        const MAX_COUNTED_SQUARES: usize = 1 << 16;

        if case.board().area() > MAX_COUNTED_SQUARES {
            let unknowns = self.unknowns(case);
            return vec![band_width(case, unknowns); unknowns];
        }
        match self {
            Self::Lifetimes => entries_under_pivots(&Chain::folded(case, Outside::None), |_| true),
            Self::Matrix { is_folded, .. } => {
                entries_under_pivots(&Chain::folded_if(case, Outside::None, is_folded), |_| true)
            }
            Self::Visits | Self::HittingTimes | Self::ArrivalTimes => {
                let chain = if self == Self::ArrivalTimes { Chain::legal(case) } else { folded_about_start(case) };
                let distances = Distances::new(case, UNWATCHED);
                entries_under_pivots(&chain, |state| chain.square(state).and_then(|to| distances.to(to)).is_some())
            }
        }
    }
}

/// Returns `true` if an exact curve comes with its exact expected steps.
///
/// The curve should not wait long for them. So a board that is within the limit only once it is folded must also have
/// a small matrix. Its size is the entries in its band, times the bits that each pivot adds to them, over the number of
/// classes that the moves split the plane into.
pub(crate) fn is_quick_to_solve(case: &Case) -> bool {
    const MAX_SIZE: u128 = 180_000;

    let is_within_limit = |unknowns: usize| limits::EXACT_SOLVE.admits(unknowns as f64);
    if is_within_limit(case.square_count()) {
        return true;
    }
    let orbits = max_orbits(case);
    let band_entries = orbits as u128 * band_width(case, orbits) as u128;
    let bits_per_pivot = u128::from(case.knight().move_count().ilog2());
    is_within_limit(orbits) && band_entries * bits_per_pivot / Lattice::of_case(case).index() <= MAX_SIZE
}

/// Returns about how far from the diagonal the entries of a folded board's matrix can lie.
fn band_width(case: &Case, states: usize) -> usize {
    let board = case.board();
    // Folding may leave a triangle of half the ranks, whose longest row holds twice the mean.
    let states_per_row = (board.width() as usize).min(2 * states / board.height().div_ceil(2) as usize);
    let rows_crossed = case.knight().longest_leap() as usize * if board.wraps_y() { 2 } else { 1 };
    (rows_crossed * (states_per_row + 1)).min(states / 2) + 1
}

/// Returns, for each unknown, how many entries under its pivot are nonzero when its turn comes.
///
/// The band is no guide to that, since a long leaper on a small board fills almost none of it. Clearing a column joins
/// all the rows that have an entry in it. It is enough to record them in the first row, which passes them on.
fn entries_under_pivots(chain: &Chain, is_unknown: impl Fn(State) -> bool) -> Vec<usize> {
    let states = chain.board_states() as usize;
    let mut joined = vec![FixedBitSet::with_capacity(states); states];
    let mut counts = Vec::with_capacity(states);
    for state in (0..chain.board_states()).filter(|&state| is_unknown(state)) {
        let mut rows = std::mem::take(&mut joined[state as usize]);
        rows.extend(chain.on_board_neighbours(state).map(|neighbour| neighbour as usize));
        rows.remove_range(..state as usize + 1);
        if let Some(first) = rows.minimum() {
            joined[first].union_with(&rows);
        }
        counts.push(rows.count_ones(..));
    }
    counts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_entries_that_elimination_fills_are_counted(case in any_case(5, 8)) {
            let chain = Chain::legal(&case);
            let states = chain.board_states() as usize;
            let mut is_filled = vec![vec![false; states]; states];
            for (state, row) in (0..).zip(&mut is_filled) {
                chain.on_board_neighbours(state).for_each(|to| row[to as usize] = true);
            }
            for (pivot, entries) in entries_under_pivots(&chain, |_| true).into_iter().enumerate() {
                let rows = Vec::from_iter((pivot + 1..states).filter(|&row| is_filled[row][pivot]));
                prop_assert_eq!(entries, rows.len());
                for &row in &rows {
                    rows.iter().for_each(|&other| is_filled[row][other] = true);
                }
            }
        }
    }
}
