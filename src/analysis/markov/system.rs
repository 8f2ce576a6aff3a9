//! The linear system of a walk, solved by conjugate gradients on the stencil.

use multiversion::multiversion;
use rayon::prelude::*;

use super::kernels::spectral::Preconditioner;
use super::kernels::stencil::{DotProduct, Stencil};
use super::method::Method;
use crate::analysis::Progress;
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::prose::grouped;

/// A solve stops when its residual is this fraction of the right-hand side.
const TOLERANCE: f64 = 1e-13;

/// Returns far more iterations than theory needs, so that a stalled solve ends in an error and not a hang.
pub(super) fn max_iterations(stencil: &Stencil) -> usize {
    20 * stencil.cell_count() + 1_000
}

pub(super) fn stalled() -> Error {
    Error::failure("an iterative solve did not converge").with_hint("use a smaller board, with `--exact`")
}

/// Counts and reports a solve's iterations. Their number cannot be foreseen, since blocks can make a maze of any board.
pub(super) struct Budget<'a> {
    operations_per_iteration: f64,
    spent: f64,
    progress: Progress<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(operations_per_iteration: f64, progress: Progress<'a>) -> Self {
        Self { operations_per_iteration, spent: 0.0, progress }
    }

    /// Fails once the iterations have taken all the operations that one file is allowed.
    pub fn count_iteration(&mut self) -> Result<()> {
        (self.progress)(self.operations_per_iteration);
        self.spent += self.operations_per_iteration;
        if limits::FILE_OPERATIONS.admits(self.spent / 1e9) {
            return Ok(());
        }
        let limit = grouped(limits::FILE_OPERATIONS.max);
        Err(Error::limit(format!("a solve converged slowly, and was stopped after {limit} billion operations"))
            .with_hint("use a smaller board, a shorter leap or fewer blocks"))
    }
}

/// The system's matrix is `D − A`, where `A` counts the moves between squares. It is symmetric and positive definite.
///
/// For the falling walk that is I − Q times the number of moves, so the matrix itself is not rounded.
pub(super) struct LinearSystem<'a> {
    pub stencil: Stencil,
    /// This is `D`, whose zeros mark squares that are held at 0. If it is `None`, `D` is the number of moves.
    pub diagonal: Option<Vec<f64>>,
    preconditioner: Option<Preconditioner>,
    budget: Budget<'a>,
}

impl<'a> LinearSystem<'a> {
    pub fn new(case: &Case, method: &Method, progress: Progress<'a>) -> Self {
        Self {
            stencil: Stencil::new(case, method.may_fold),
            diagonal: None,
            preconditioner: method.preconditioner.map(|plan| Preconditioner::new(case.knight(), plan)),
            budget: Budget::new(method.operations_per_iteration, progress),
        }
    }

    /// Solves for the right-hand side `right`, stopping early if the residual's length falls to `target_length`.
    pub fn solve(&mut self, right: Vec<f64>, target_length: f64) -> Result<Vec<f64>> {
        let Self { stencil, diagonal, preconditioner, budget } = self;
        let diagonal = diagonal.as_deref();
        let mut residual = right;
        let mut norm_squared = stencil.dot(&residual, &residual);
        let target_norm_squared = (norm_squared * TOLERANCE * TOLERANCE).max(target_length * target_length);
        let mut solution = stencil.zeros();
        let mut direction = stencil.zeros();
        // `image` is the matrix times `direction`.
        let mut image = stencil.zeros();
        // `guess` is the preconditioner's solution for the residual. Without one, the residual itself is used.
        let mut guess = if preconditioner.is_some() { stencil.zeros() } else { Vec::new() };
        let (mut step_length, mut guess_dot_residual) = (0.0, 1.0);
        for _ in 0..max_iterations(stencil) {
            if norm_squared <= target_norm_squared {
                advance(stencil, &mut solution, &mut direction, step_length, &residual, 0.0);
                return Ok(solution);
            }
            let previous_dot = guess_dot_residual;
            let (towards, momentum) = if let Some(preconditioner) = preconditioner {
                preconditioner.apply(stencil, &residual, norm_squared.sqrt(), &mut guess);
                for (value, &weight) in guess.iter_mut().zip(diagonal.unwrap_or_default()) {
                    *value = if weight > 0.0 { *value } else { 0.0 };
                }
                guess_dot_residual = stencil.dot(&guess, &residual);
                // Polak and Ribière's form of the momentum allows for the preconditioner's rounding.
                (&guess, -step_length * stencil.dot(&guess, &image) / previous_dot)
            } else {
                guess_dot_residual = norm_squared;
                (&residual, guess_dot_residual / previous_dot)
            };
            advance(stencil, &mut solution, &mut direction, step_length, towards, momentum);
            step_length = guess_dot_residual / multiply(stencil, diagonal, &mut direction, &mut image);
            norm_squared = subtract(stencil, &mut residual, step_length, &image);
            budget.count_iteration()?;
        }
        Err(stalled())
    }
}

/// Calls `work` with each band of `vector` and its number, and sums the results in an order that threads do not change.
fn sum_over_bands(stencil: &Stencil, vector: &mut [f64], work: impl Fn(usize, &mut [f64]) -> f64 + Sync) -> f64 {
    let bands = vector.par_chunks_mut(stencil.band_length()).enumerate();
    bands.map(|(band, cells)| work(band, cells)).collect::<Vec<f64>>().iter().sum()
}

/// Moves the solution by the pending step along `direction`, and then turns `direction` towards `guess`.
fn advance(
    stencil: &Stencil,
    solution: &mut [f64],
    direction: &mut [f64],
    step_length: f64,
    guess: &[f64],
    momentum: f64,
) {
    let length = stencil.band_length();
    let bands = solution.par_chunks_mut(length).zip(direction.par_chunks_mut(length)).enumerate();
    bands.for_each(|(band, (solution, direction))| {
        advance_band(stencil, band, [solution, direction], step_length, &guess[band * length..], momentum);
    });
}

#[multiversion(targets("x86_64+avx2"))]
fn advance_band(
    stencil: &Stencil,
    band: usize,
    vectors: [&mut [f64]; 2],
    step_length: f64,
    guess: &[f64],
    momentum: f64,
) {
    let [solution, direction] = vectors;
    for row in stencil.rows_of_band(band) {
        let cells = solution[row.clone()].iter_mut().zip(&mut direction[row.clone()]);
        for ((solution, direction), guess) in cells.zip(&guess[row]) {
            *solution += step_length * *direction;
            *direction = guess + momentum * *direction;
        }
    }
}

/// Sets `image` to the matrix times `direction`, and returns the product of the two.
fn multiply(stencil: &Stencil, diagonal: Option<&[f64]>, direction: &mut [f64], image: &mut [f64]) -> f64 {
    stencil.fill_ghosts(direction);
    let curvature =
        sum_over_bands(stencil, image, |band, image| multiply_band(stencil, band, diagonal, direction, image));
    stencil.clear_blocked(image);
    curvature - stencil.overcount(direction, image)
}

/// `image` holds only this band, and the other vectors are whole.
#[multiversion(targets("x86_64+avx2"))]
fn multiply_band(
    stencil: &Stencil,
    band: usize,
    diagonal: Option<&[f64]>,
    direction: &[f64],
    image: &mut [f64],
) -> f64 {
    let moves = stencil.moves();
    let band_start = band * stencil.band_length();
    let mut curvature = DotProduct::default();
    for row in stencil.rows_of_band(band) {
        let out = &mut image[row.clone()];
        let input = &direction[band_start..][row.clone()];
        stencil.gather(direction, band_start + row.start, out, |sum| sum);
        if let Some(diagonal) = diagonal {
            for ((out, input), &weight) in out.iter_mut().zip(input).zip(&diagonal[band_start..][row]) {
                *out = if weight > 0.0 { weight * input - *out } else { 0.0 };
            }
        } else {
            out.iter_mut().zip(input).for_each(|(out, input)| *out = moves * input - *out);
        }
        curvature.add(input, out);
    }
    curvature.total()
}

/// Subtracts `factor` · `image` from `residual`, and returns the square of its new length.
fn subtract(stencil: &Stencil, residual: &mut [f64], factor: f64, image: &[f64]) -> f64 {
    let norm_squared = sum_over_bands(stencil, residual, |band, residual| {
        subtract_band(stencil, band, residual, factor, &image[band * stencil.band_length()..])
    });
    norm_squared - stencil.overcount(residual, residual)
}

#[multiversion(targets("x86_64+avx2"))]
fn subtract_band(stencil: &Stencil, band: usize, residual: &mut [f64], factor: f64, image: &[f64]) -> f64 {
    let mut norm_squared = DotProduct::default();
    for row in stencil.rows_of_band(band) {
        let residual = &mut residual[row.clone()];
        residual.iter_mut().zip(&image[row]).for_each(|(residual, image)| *residual -= factor * image);
        norm_squared.add(residual, residual);
    }
    norm_squared.total()
}
