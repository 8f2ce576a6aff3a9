//! The diagonal of the fundamental matrix of the legal walk that stops at one square, found without the whole matrix.
//!
//! The matrix that is inverted is `D − A` without that square, where `A` counts the moves between squares and `D` those
//! from each. It is factored inside its band, and Takahashi's recurrence then gives the inverse inside the same band.
//! Nothing is ever subtracted, so every value is accurate relative to itself.

use multiversion::multiversion;
use petgraph::visit::{Bfs, IntoNeighbors, Walker};

use super::dot_product::dot;
use crate::analysis::graph::chain::{Chain, State};
use crate::analysis::{Cost, FLOATS_PER_OPERATION, Progress};
use crate::chess::Square;

/// An order of the states that keeps each near its neighbours, whatever the board's shape.
pub(super) struct Band {
    stop: State,
    /// These are the other states that can reach `stop`, in the order of a search from the one that is farthest from it.
    states: Vec<State>,
    /// Each state's index in `states`, if it has one.
    positions: Vec<Option<usize>>,
    /// The number of entries under the diagonal that elimination can fill, in each column.
    lengths: Vec<usize>,
}

impl Band {
    pub fn new(chain: &Chain, stop: Square) -> Self {
        let stop = chain.board_state(stop);
        let search = |first: State| Bfs::new(chain, first).iter(chain);
        let farthest = search(stop).last().unwrap_or(stop);
        let states: Vec<State> = search(farthest).filter(|&state| state != stop).collect();
        let mut positions = vec![None; chain.board_states() as usize];
        for (position, &state) in states.iter().enumerate() {
            positions[state as usize] = Some(position);
        }
        let mut last_row = 0;
        let mut lengths = Vec::with_capacity(states.len());
        for (column, &state) in states.iter().enumerate() {
            let rows = chain.neighbors(state).filter_map(|to| positions[to as usize]);
            last_row = rows.fold(last_row.max(column), usize::max);
            lengths.push(last_row - column);
        }
        Self { stop, states, positions, lengths }
    }

    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Returns the cost of factoring, and of finding the diagonal.
    pub fn cost(&self) -> Cost {
        const BYTES_PER_COLUMN: f64 = 100.0;

        let operations = self.lengths.iter().map(|&length| 3.0 * triangle_operations(length)).sum();
        let bytes = self.lengths.iter().map(|&length| (length * size_of::<f64>()) as f64 + BYTES_PER_COLUMN).sum();
        Cost::new(operations, 0.0, bytes)
    }

    /// Takes the states away one by one. Each passes its moves on to its later neighbours, in proportion to its moves
    /// to them.
    pub fn factor(&self, chain: &Chain, progress: Progress<'_>) -> BandedFactor {
        let mut columns: Vec<Vec<f64>> = self.lengths.iter().map(|&length| vec![0.0; length]).collect();
        let mut moves_to_stop = vec![0.0; columns.len()];
        for (column, &state) in self.states.iter().enumerate() {
            for to in chain.neighbors(state) {
                match self.positions[to as usize] {
                    Some(row) if row > column => columns[column][row - column - 1] += 1.0,
                    _ if to == self.stop => moves_to_stop[column] += 1.0,
                    _ => {}
                }
            }
        }
        let mut pivots = Vec::with_capacity(columns.len());
        for index in 0..columns.len() {
            let (done, later) = columns.split_at_mut(index + 1);
            let shares = &mut done[index];
            let to_stop = moves_to_stop[index];
            let pivot = to_stop + shares.iter().sum::<f64>();
            shares.iter_mut().for_each(|moves| *moves /= pivot);
            add_multiple(&mut moves_to_stop[index + 1..], to_stop, shares);
            pass_on(shares, pivot, later);
            pivots.push(pivot);
            progress(triangle_operations(shares.len()));
        }
        BandedFactor { columns, pivots }
    }
}

/// The matrix as (I − S)·P·(I − S)ᵀ, where P is diagonal and S is strictly lower triangular.
pub(super) struct BandedFactor {
    /// The columns of S, each from just under the diagonal.
    columns: Vec<Vec<f64>>,
    pivots: Vec<f64>,
}

impl BandedFactor {
    /// Turns a right-hand side into its solution.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (index, shares) in self.columns.iter().enumerate() {
            let value = values[index];
            add_multiple(&mut values[index + 1..], value, shares);
        }
        for (index, shares) in self.columns.iter().enumerate().rev() {
            values[index] = values[index] / self.pivots[index] + dot(shares, &values[index + 1..]);
        }
        values
    }

    /// Replaces each column, from the last, by that of the inverse.
    pub fn diagonal_of_inverse(self, progress: Progress<'_>) -> Vec<f64> {
        let Self { mut columns, pivots } = self;
        let mut diagonal = vec![0.0; pivots.len()];
        for index in (0..pivots.len()).rev() {
            let inverse = symmetric_product(&diagonal[index + 1..], &columns[index + 1..], &columns[index]);
            diagonal[index] = 1.0 / pivots[index] + dot(&columns[index], &inverse);
            progress(2.0 * triangle_operations(inverse.len()));
            columns[index] = inverse;
        }
        diagonal
    }
}

fn triangle_operations(side: usize) -> f64 {
    side as f64 * side as f64 / FLOATS_PER_OPERATION
}

#[multiversion(targets("x86_64+avx2"))]
fn pass_on(shares: &[f64], pivot: f64, later_columns: &mut [Vec<f64>]) {
    for (index, (&share, column)) in shares.iter().zip(later_columns).enumerate() {
        if share > 0.0 {
            add_multiple(column, share * pivot, &shares[index + 1..]);
        }
    }
}

/// Multiplies `vector` by the top left corner of the symmetric matrix that has these columns under its diagonal.
#[multiversion(targets("x86_64+avx2"))]
fn symmetric_product(diagonal: &[f64], columns: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; vector.len()];
    for (index, (&value, column)) in vector.iter().zip(columns).enumerate() {
        product[index] += diagonal[index] * value + dot(&vector[index + 1..], column);
        add_multiple(&mut product[index + 1..], value, column);
    }
    product
}

#[inline(always)]
fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
