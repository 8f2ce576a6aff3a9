//! The decay rate λ: the largest eigenvalue of Q on the start's class, by Lanczos iteration.
//!
//! The iteration starts from ones on the class, which always overlap the positive eigenvector, and
//! stops when the residual proves that an eigenvalue lies within the tolerance.

use super::solve::{crossing_iterations, most_iterations, stalled};
use crate::analysis::graph::distances::Distances;
use crate::analysis::kernels::stencil::Stencil;
use crate::analysis::{Cost, Progress, UNWATCHED};
use crate::chess::Case;
use crate::error::Result;

const TOLERANCE: f64 = 1e-11;

pub(crate) fn cost(case: &Case) -> Cost {
    Distances::cost(case).passing() + Stencil::cost(case, true, crossing_iterations(case), 5.0)
}

pub(crate) fn rate(case: &Case, progress: Progress<'_>) -> Result<f64> {
    let stencil = Stencil::new(case, true);
    let mut current = stencil.ones_on(&Distances::new(case, UNWATCHED));
    let (mut previous, mut next) = (stencil.zeros(), stencil.zeros());
    let mut length = stencil.dot(&current, &current).sqrt();
    let mut matrix = Tridiagonal::default();
    let work_per_iteration = cost(case).work / crossing_iterations(case);
    let mut next_check = 1;
    for iteration in 1..most_iterations(&stencil) {
        for row in stencil.rows() {
            current[row.clone()].iter_mut().for_each(|value| *value /= length);
        }
        stencil.step(&mut current, &mut next);
        subtract(&stencil, &mut next, length, &previous);
        let own = stencil.dot(&next, &current);
        subtract(&stencil, &mut next, own, &current);
        length = stencil.dot(&next, &next).max(0.0).sqrt();
        matrix.diagonal.push(own);
        if iteration >= next_check || length < TOLERANCE {
            let largest = matrix.largest_eigenvalue();
            if length * matrix.last_component(largest) < TOLERANCE {
                return Ok(largest);
            }
            next_check = iteration + 1 + iteration / 64;
        }
        matrix.beside.push(length);
        (previous, current, next) = (current, next, previous);
        progress(work_per_iteration);
    }
    Err(stalled())
}

fn subtract(stencil: &Stencil, from: &mut [f64], times: f64, other: &[f64]) {
    for row in stencil.rows() {
        from[row.clone()].iter_mut().zip(&other[row.clone()]).for_each(|(value, other)| *value -= times * other);
    }
}

/// Q as the Lanczos vectors see it.
#[derive(Default)]
struct Tridiagonal {
    diagonal: Vec<f64>,
    beside: Vec<f64>,
}

impl Tridiagonal {
    /// By bisection: a number is above every eigenvalue when all the pivots of `number − T` are positive.
    fn largest_eigenvalue(&self) -> f64 {
        let is_above = |number: f64| {
            let mut pivot = number - self.diagonal[0];
            let mut rest = self.diagonal[1..].iter().zip(&self.beside);
            pivot > 0.0
                && rest.all(|(own, beside)| {
                    pivot = number - own - beside * beside / pivot;
                    pivot > 0.0
                })
        };
        let (mut low, mut high) = (0.0, 2.0);
        for _ in 0..64 {
            let middle = (low + high) / 2.0;
            *(if is_above(middle) { &mut high } else { &mut low }) = middle;
        }
        f64::min(low, 1.0)
    }

    /// The size of the last entry of the unit eigenvector. Entries grow backwards, so that way is stable.
    fn last_component(&self, eigenvalue: f64) -> f64 {
        let (mut entry, mut pull, mut squares) = (1.0, 0.0, 1.0);
        for (own, beside) in self.diagonal[1..].iter().zip(&self.beside).rev() {
            (entry, pull) = (((eigenvalue - own) * entry - pull) / beside, beside * entry);
            squares += entry * entry;
            if squares > 1e200 {
                break;
            }
        }
        1.0 / f64::sqrt(squares)
    }
}
