//! Finds the largest eigenvalue of Q on the start's class by Lanczos iteration.
//!
//! The iteration starts from ones on the class, which always overlap the positive eigenvector, and
//! stops when the residual proves that an eigenvalue lies within the tolerance.

use super::largest_eigenvalue;
use crate::analysis::graph::distances::Distances;
use crate::analysis::markov::kernels::stencil::Stencil;
use crate::analysis::markov::method::crossing_iterations;
use crate::analysis::markov::system::{Budget, max_iterations, stalled};
use crate::analysis::{Cost, Progress};
use crate::chess::Case;
use crate::error::Result;

const TOLERANCE: f64 = 1e-11;

/// Folding adds the mirror images of the start's class to it. They have the same eigenvalues, so the rate is unchanged.
const MAY_FOLD: bool = true;

/// The estimate allows for this many vectors.
const VECTORS: f64 = 5.0;

pub(super) fn cost(case: &Case) -> Cost {
    Stencil::cost(case, MAY_FOLD, crossing_iterations(case), VECTORS)
}

pub(super) fn rate(case: &Case, distances: Distances, progress: Progress<'_>) -> Result<f64> {
    let stencil = Stencil::new(case, MAY_FOLD);
    let mut current = stencil.ones_on(&distances);
    drop(distances);
    let mut previous = stencil.zeros();
    let mut next = stencil.zeros();
    let mut length = stencil.dot(&current, &current).sqrt();
    let mut matrix = Tridiagonal::default();
    let mut budget = Budget::new(progress);
    let operations_per_iteration = cost(case).operations / crossing_iterations(case);
    let mut next_check = 1;
    for iteration in 1..max_iterations(&stencil) {
        for row in stencil.rows() {
            current[row.clone()].iter_mut().for_each(|value| *value /= length);
        }
        stencil.step(&mut current, &mut next);
        subtract(&stencil, &mut next, length, &previous);
        let diagonal = stencil.dot(&next, &current);
        subtract(&stencil, &mut next, diagonal, &current);
        length = stencil.dot(&next, &next).max(0.0).sqrt();
        matrix.diagonal.push(diagonal);
        if iteration >= next_check || length < TOLERANCE {
            let largest = largest_eigenvalue(|number| matrix.is_above_every_eigenvalue(number));
            if length * matrix.last_component(largest) < TOLERANCE {
                return Ok(largest);
            }
            // A check takes longer as the matrix grows, so checks become rarer.
            next_check = iteration + 1 + iteration / 64;
        }
        matrix.off_diagonal.push(length);
        (previous, current, next) = (current, next, previous);
        budget.spend(operations_per_iteration)?;
    }
    Err(stalled())
}

/// Subtracts `factor` · `other` from `from`, over the stencil's cells.
fn subtract(stencil: &Stencil, from: &mut [f64], factor: f64, other: &[f64]) {
    for row in stencil.rows() {
        from[row.clone()].iter_mut().zip(&other[row.clone()]).for_each(|(value, other)| *value -= factor * other);
    }
}

/// The symmetric tridiagonal matrix T is Q in the basis of the Lanczos vectors.
#[derive(Default)]
struct Tridiagonal {
    diagonal: Vec<f64>,
    off_diagonal: Vec<f64>,
}

impl Tridiagonal {
    /// A number is above every eigenvalue when all the pivots of `number·I − T` are positive.
    fn is_above_every_eigenvalue(&self, number: f64) -> bool {
        let mut pivot = number - self.diagonal[0];
        for (diagonal, off_diagonal) in self.diagonal[1..].iter().zip(&self.off_diagonal) {
            if pivot <= 0.0 {
                return false;
            }
            pivot = number - diagonal - off_diagonal * off_diagonal / pivot;
        }
        pivot > 0.0
    }

    /// Returns the size of the last entry of the unit eigenvector.
    ///
    /// The entries grow from the last to the first, so computing them in that order is stable.
    fn last_component(&self, eigenvalue: f64) -> f64 {
        let mut entry = 1.0;
        // `later_term` is what the entry after `entry` adds to its row of T.
        let mut later_term = 0.0;
        let mut sum_of_squares = 1.0;
        for (diagonal, off_diagonal) in self.diagonal[1..].iter().zip(&self.off_diagonal).rev() {
            let earlier_entry = ((eigenvalue - diagonal) * entry - later_term) / off_diagonal;
            later_term = off_diagonal * entry;
            entry = earlier_entry;
            sum_of_squares += entry * entry;
            // The answer is already far below the tolerance, and going on could overflow.
            if sum_of_squares > 1e200 {
                break;
            }
        }
        1.0 / f64::sqrt(sum_of_squares)
    }
}
