//! The linear system of a walk, solved by conjugate gradients on the stencil.

use multiversion::multiversion;
use num_traits::AsPrimitive;
use rayon::prelude::*;

use super::dot_product::DotProduct;
use super::kernels::multigrid::Multigrid;
use super::kernels::stencil::Stencil;
use super::method::{DIGITS, Method};
use crate::analysis::Progress;
use crate::analysis::buffer::Buffer;
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::prose::grouped;

/// Returns far more iterations than theory needs, so that a stalled solve ends in an error and not a hang.
pub(super) fn max_iterations(stencil: &Stencil) -> usize {
    20 * stencil.cell_count() + 1_000
}

pub(super) fn stalled() -> Error {
    Error::failure("an iterative solve did not converge").with_hint("use a smaller board, with `--exact`")
}

/// Counts and reports a solve's operations, since the number of its iterations cannot be foreseen.
pub(super) struct Budget<'a> {
    spent: f64,
    progress: Progress<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self { spent: 0.0, progress }
    }

    /// Fails once the iterations have taken all the operations that one file is allowed.
    pub fn spend(&mut self, operations: f64) -> Result<()> {
        (self.progress)(operations);
        self.spent += operations;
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
    /// This is `D`, whose zeros mark the cells that are held at 0.
    diagonal: Vec<u8>,
    case: &'a Case,
    method: &'a Method,
    /// The preconditioner is made once plain iterations prove slow, and then serves every later solve too.
    multigrid: Option<Multigrid>,
    budget: Budget<'a>,
}

impl<'a> LinearSystem<'a> {
    /// `diagonal` is a vector of the stencil, which holds numbers of moves.
    pub fn new(case: &'a Case, method: &'a Method, stencil: Stencil, diagonal: &[f64], progress: Progress<'a>) -> Self {
        let diagonal = diagonal.iter().map(|&moves| moves as u8).collect();
        Self { stencil, diagonal, case, method, multigrid: None, budget: Budget::new(progress) }
    }

    /// Solves for the right-hand side `right`, stopping early if the residual's length falls to `target_length`.
    pub fn solve(&mut self, right: Vec<f64>, target_length: f64) -> Result<Vec<f64>> {
        let Self { stencil, diagonal, case, method, multigrid, budget } = self;
        let mut norm_squared = stencil.dot(&right, &right);
        let first_length = norm_squared.sqrt();
        let target_length = target_length.max(first_length / libm::exp10(DIGITS));
        let mut vectors = Buffer::filled(3 * right.len(), 0.0);
        let (residual, others) = vectors.split_at_mut(right.len());
        // `image` is the matrix times `direction`.
        let (direction, image) = others.split_at_mut(right.len());
        // The swap makes the right-hand side the first residual, and leaves zeros in its vector for the solution.
        let mut solution = right;
        residual.swap_with_slice(&mut solution);
        // The slope is the direction's product with the residual, and the curvature its product with the image.
        let (mut step_length, mut slope, mut curvature) = (0.0, 1.0, 1.0);
        for iteration in 0..max_iterations(stencil) {
            let length = norm_squared.sqrt();
            if length <= target_length {
                advance(stencil, [&mut solution, direction], step_length, residual, 0.0);
                return Ok(solution);
            }
            let is_turning = multigrid.is_none() && method.turns_to_multigrid(iteration, first_length / length);
            if is_turning {
                *multigrid = Some(Multigrid::new(case, stencil, diagonal));
                budget.spend(method.operations_to_make_multigrid)?;
            }
            let mut operations = method.operations_per_iteration;
            if let Some(multigrid) = multigrid {
                operations += method.operations_to_apply_multigrid;
                let guess = multigrid.apply(stencil, residual, length);
                // This form of the momentum allows for a preconditioner that is not quite linear.
                let momentum = if is_turning { 0.0 } else { -product(stencil, guess, image) / curvature };
                advance(stencil, [&mut solution, direction], step_length, guess, momentum);
                slope = product(stencil, direction, residual);
            } else {
                // After a plain iteration, the slope is the square of the previous residual's length.
                let momentum = norm_squared / slope;
                advance(stencil, [&mut solution, direction], step_length, residual, momentum);
                slope = norm_squared;
            }
            curvature = multiply(stencil, diagonal, direction, image);
            step_length = slope / curvature;
            norm_squared = subtract(stencil, residual, step_length, image);
            budget.spend(operations)?;
        }
        Err(stalled())
    }
}

/// Calls `work` with each band of `vector` and its number, and sums the results in an order that threads do not change.
fn sum_over_bands(stencil: &Stencil, vector: &mut [f64], work: impl Fn(usize, &mut [f64]) -> f64 + Sync) -> f64 {
    let bands = vector.par_chunks_mut(stencil.band_length()).enumerate();
    bands.map(|(band, cells)| work(band, cells)).collect::<Vec<f64>>().iter().sum()
}

/// Returns the same inner product as [`Stencil::dot`], but shares the work among threads.
fn product<T: Copy + Into<f64> + Sync>(stencil: &Stencil, first: &[T], second: &[f64]) -> f64 {
    let length = stencil.band_length();
    let bands = first.par_chunks(length).zip(second.par_chunks(length)).enumerate();
    let products: Vec<f64> = bands.map(|(band, (first, second))| band_product(stencil, band, first, second)).collect();
    products.iter().sum::<f64>() - stencil.overcount(first, second)
}

#[multiversion(targets("x86_64+avx2"))]
fn band_product<T: Copy + Into<f64>>(stencil: &Stencil, band: usize, first: &[T], second: &[f64]) -> f64 {
    let mut product = DotProduct::default();
    for row in stencil.rows_of_band(band) {
        product.add(&first[row.clone()], &second[row]);
    }
    product.total()
}

/// Moves the solution by the pending step along the direction, and then turns the direction towards `guess`.
///
/// The direction is rounded to the precision of the guess. If that is single, then the matrix times it has no rounding
/// error, which in a long corridor would cost half of the solution's digits.
fn advance<T>(stencil: &Stencil, [solution, direction]: [&mut [f64]; 2], step_length: f64, guess: &[T], momentum: f64)
where
    T: Copy + Into<f64> + Sync + 'static,
    f64: AsPrimitive<T>,
{
    let length = stencil.band_length();
    let bands = solution.par_chunks_mut(length).zip(direction.par_chunks_mut(length)).enumerate();
    bands.for_each(|(band, (solution, direction))| {
        advance_band(stencil, band, [solution, direction], step_length, &guess[band * length..], momentum);
    });
}

#[multiversion(targets("x86_64+avx2"))]
fn advance_band<T>(
    stencil: &Stencil,
    band: usize,
    vectors: [&mut [f64]; 2],
    step_length: f64,
    guess: &[T],
    momentum: f64,
) where
    T: Copy + Into<f64> + 'static,
    f64: AsPrimitive<T>,
{
    let [solution, direction] = vectors;
    for row in stencil.rows_of_band(band) {
        let cells = solution[row.clone()].iter_mut().zip(&mut direction[row.clone()]);
        for ((solution, direction), &guess) in cells.zip(&guess[row]) {
            *solution += step_length * *direction;
            *direction = (guess.into() + momentum * *direction).as_().into();
        }
    }
}

/// Sets `image` to the matrix times `direction`, and returns the product of the two.
fn multiply(stencil: &Stencil, diagonal: &[u8], direction: &mut [f64], image: &mut [f64]) -> f64 {
    stencil.fill_ghosts(direction);
    let curvature =
        sum_over_bands(stencil, image, |band, image| multiply_band(stencil, band, diagonal, direction, image));
    curvature - stencil.overcount(direction, image)
}

/// `image` holds only this band, and the other vectors are whole.
#[multiversion(targets("x86_64+avx2"))]
fn multiply_band(stencil: &Stencil, band: usize, diagonal: &[u8], direction: &[f64], image: &mut [f64]) -> f64 {
    let band_start = band * stencil.band_length();
    let mut curvature = DotProduct::default();
    for row in stencil.rows_of_band(band) {
        let out = &mut image[row.clone()];
        let input = &direction[band_start..][row.clone()];
        stencil.gather(direction, band_start + row.start, out, |sum| sum);
        for ((out, input), &moves) in out.iter_mut().zip(input).zip(&diagonal[band_start..][row]) {
            *out = if moves > 0 { f64::from(moves) * input - *out } else { 0.0 };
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
