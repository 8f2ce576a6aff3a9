//! What stands out among the author's own values.

use crate::analysis::facts::squares::Squares;
use crate::chess::{Case, Grid};

/// Values that a program computed in floats are equal if they differ by no more than this share of themselves.
const ROUNDING_ERROR: f64 = 1e-14;

pub(crate) struct GivenFacts {
    pub low: f64,
    pub high: f64,
    pub lowest: Squares,
    pub highest: Squares,
    /// The numbers of the board's squares that have a value, and that have none.
    pub filled: u64,
    pub empty: u64,
}

impl GivenFacts {
    /// NaN marks a square without a value. At least one square must have one.
    pub fn new(case: &Case, grid: &Grid<f64>) -> Self {
        let values = || grid.values().iter().copied().filter(|value| !value.is_nan());
        let (low, high) = (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max));
        let ties = |first: f64, second: f64| (first - second).abs() <= ROUNDING_ERROR * first.abs();
        let high = if ties(low, high) { low } else { high };
        let holding = |wanted: f64| grid.iter().filter(|&(_, &value)| ties(wanted, value)).map(|(at, _)| at).collect();
        let filled = values().count() as u64;
        let empty = case.square_count() as u64 - filled;
        Self { low, high, lowest: holding(low), highest: holding(high), filled, empty }
    }
}

/// Counts the squares of each of `word_count` words, in a grid of their indices.
pub(crate) fn word_counts(grid: &Grid<f64>, word_count: usize) -> Vec<u64> {
    let mut counts = vec![0; word_count];
    grid.values().iter().filter(|value| !value.is_nan()).for_each(|&index| counts[index as usize] += 1);
    counts
}
