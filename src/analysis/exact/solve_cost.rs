//! What an exact solve will cost. Nearly all of it goes on the entries that elimination fills in.

use fixedbitset::FixedBitSet;

use super::{count_bytes, folded_about_start, print_work};
use crate::analysis::Cost;
use crate::analysis::graph::chain::{Chain, Outside, State};
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::graph::symmetry::{most_orbits, most_orbits_fixing_start};
use crate::chess::Case;
use crate::limits;

/// Tracing the entries takes a look at every square, which a larger board or a quicker solve does not repay.
const MAX_TRACED_SQUARES: usize = 1 << 16;
const MIN_TRACED_WORK: f64 = 2e7;

/// Reducing a fraction takes about three times as long as printing it.
const PRINTS_PER_VALUE: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solve {
    Lifetimes,
    Visits,
    HittingTimes,
    /// So many columns of F or B, on a board that is folded or not.
    Matrix {
        orbits: bool,
        columns: usize,
    },
}

impl Solve {
    /// At most.
    pub fn unknowns(self, case: &Case) -> usize {
        match self {
            Self::Lifetimes | Self::Matrix { orbits: true, .. } => most_orbits(case),
            Self::Matrix { orbits: false, .. } => case.square_count(),
            Self::Visits | Self::HittingTimes => most_orbits_fixing_start(case),
        }
    }

    pub fn cost(self, case: &Case) -> Cost {
        let bound = self.bound(case);
        let is_solvable = limits::EXACT_SOLVE.admits(self.unknowns(case) as f64);
        if !is_solvable || bound.operations < MIN_TRACED_WORK || case.board().area() > MAX_TRACED_SQUARES {
            return bound;
        }
        Cost { operations: self.traced_work(case), ..bound }
    }

    fn right_sides(self) -> f64 {
        match self {
            Self::Matrix { columns, .. } => columns as f64,
            _ => 1.0,
        }
    }

    /// The cost if every entry within the band of the moves is filled.
    pub(super) fn bound(self, case: &Case) -> Cost {
        let board = case.board();
        let states = self.unknowns(case) as f64;
        let right_sides = self.right_sides();
        // A rank holds fewer states than squares when the board is folded.
        let states_per_rank = f64::from(board.width()).min(2.0 * states / f64::from(board.height().div_ceil(2)));
        // How far apart in state order the two ends of a move can be.
        let mut move_span = f64::from(case.knight().longest_leap()) * (states_per_rank + 1.0);
        if board.wraps_y() {
            move_span *= 2.0;
        }
        let band = move_span.min(states / 2.0) + 1.0;
        let bytes = count_bytes(case, states);
        let products = states * band * (band + 2.0 * right_sides);
        let work_per_product = 60.0 + bytes * bytes / 60.0;
        // The squares that no sum of moves joins are never combined, and their entries stay 0.
        let classes = (Lattice::of_case(case).index() as f64).clamp(1.0, states.max(1.0));
        let values = states * (right_sides / classes).max(1.0);
        let work = products * work_per_product / (classes * classes) + values * PRINTS_PER_VALUE * print_work(bytes);
        let kept = states * right_sides * 2.0 * bytes;
        let scratch = states * band * 2.0 * bytes;
        Chain::cost(case, Outside::None, true).as_scratch() + Cost::new(work, kept, scratch)
    }

    /// A cramped knight fills little of its band, so the work is counted pivot by pivot.
    fn traced_work(self, case: &Case) -> f64 {
        const WORK_PER_PRODUCT: f64 = 140.0;
        const WORK_PER_PAIR_OF_BYTES: f64 = 0.1;
        const WORK_PER_ENTRY_PASSED: f64 = 2.0;
        const WORK_PER_DENSE_ENTRY: f64 = 10.0;
        const WORK_PER_ZERO: f64 = 20.0;

        let chain = match self {
            Self::Lifetimes => Chain::folded(case, Outside::None),
            Self::Visits | Self::HittingTimes => folded_about_start(case),
            Self::Matrix { orbits, .. } => Chain::folded_if(case, Outside::None, orbits),
        };
        let columns = trace(&chain);
        let states = columns.len() as f64;
        let start_class = columns[chain.board_state(case.start()) as usize].class;
        let mut class_sizes = vec![0.0; columns.len()];
        for column in &columns {
            class_sizes[column.class] += 1.0;
        }

        let mut work = states * (states * WORK_PER_DENSE_ENTRY + self.right_sides() * WORK_PER_ZERO);
        // Each pivot is a minor, so it is about the product of the diagonal so far.
        let mut bytes = 0.0;
        let mut values = 0.0;
        for (state, column) in (0..).zip(&columns) {
            if matches!(self, Self::Visits | Self::HittingTimes) && column.class != start_class {
                continue;
            }
            let moves = match self {
                Self::HittingTimes => chain.on_board_neighbours(state).count().max(1),
                _ => chain.moves().len(),
            };
            bytes += libm::log2(moves as f64) / 8.0;
            let entries = column.entries as f64;
            let right_sides = (self.right_sides() * class_sizes[column.class] / states).max(1.0);
            let work_per_product = WORK_PER_PRODUCT + bytes * bytes * WORK_PER_PAIR_OF_BYTES;
            work += entries * (entries + 2.0 * right_sides) * work_per_product;
            work +=
                entries * ((states - f64::from(state)) * WORK_PER_ENTRY_PASSED + self.right_sides() * WORK_PER_ZERO);
            values += right_sides;
        }
        work + values * PRINTS_PER_VALUE * print_work(bytes)
    }
}

struct Column {
    /// The entries under its pivot that are not 0 when its turn comes.
    entries: usize,
    /// The last state of its class.
    class: usize,
}

/// Clearing a column joins all the rows that have an entry in it. It is enough to tell the first of them, which
/// passes that on in its turn.
fn trace(chain: &Chain) -> Vec<Column> {
    let states = chain.board_states() as usize;
    let mut joined = vec![FixedBitSet::with_capacity(states); states];
    let mut columns = Vec::with_capacity(states);
    for state in 0..states {
        let mut rows = std::mem::take(&mut joined[state]);
        for neighbour in chain.on_board_neighbours(state as State) {
            rows.insert(neighbour as usize);
        }
        rows.remove_range(..state + 1);
        let first = rows.minimum();
        if let Some(first) = first {
            joined[first].union_with(&rows);
        }
        columns.push(Column { entries: rows.count_ones(..), class: first.unwrap_or(state) });
    }
    for state in (0..states).rev() {
        columns[state].class = columns[columns[state].class].class;
    }
    columns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_trace_counts_the_entries_that_elimination_fills(case in any_case(5, 8)) {
            let chain = Chain::legal(&case);
            let states = chain.board_states() as usize;
            let mut is_filled = vec![vec![false; states]; states];
            for (state, row) in (0..).zip(&mut is_filled) {
                chain.on_board_neighbours(state).for_each(|to| row[to as usize] = true);
            }
            for (pivot, column) in trace(&chain).iter().enumerate() {
                let rows = Vec::from_iter((pivot + 1..states).filter(|&row| is_filled[row][pivot]));
                prop_assert_eq!(column.entries, rows.len());
                for &row in &rows {
                    rows.iter().for_each(|&other| is_filled[row][other] = true);
                }
            }
        }
    }
}
