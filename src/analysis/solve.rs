//! Expected steps, visits and hitting times in floats, by conjugate gradients on the stencil.

use multiversion::multiversion;

use super::distances::Distances;
use super::stencil::{Products, Stencil};
use super::{Cost, Progress};
use crate::chess::{Case, Grid, Square};
use crate::error::{Error, Result};

/// The residual at which a solve stops, relative to the right-hand side.
const TOLERANCE: f64 = 1e-13;

/// A solve carries news across the board a leap an iteration, a few times over.
pub(super) fn expected_iterations(case: &Case) -> f64 {
    let board = case.board();
    (3.0 * f64::from(board.longer_side()) + 50.0).min(2.0 * board.area() as f64)
}

/// Far more iterations than theory needs, so that a stalled solve ends in an error and not a hang.
pub(super) fn most_iterations(stencil: &Stencil) -> usize {
    20 * stencil.cell_count() + 1_000
}

pub(super) fn stalled() -> Error {
    Error::failure("an iterative solve did not converge").with_hint("use a smaller board, with `--exact`")
}

pub(crate) fn cost(case: &Case, folded: bool) -> Cost {
    let grid = Cost::new(case.board().area() as f64 * 5.0, case.board().area() as f64 * 8.0, 0.0);
    Stencil::cost(case, folded, expected_iterations(case), 5.0) + grid
}

/// Expected steps of the falling walk from every square. The board must have an edge.
pub(crate) fn lifetimes(case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    let system = System::falling(case, true, progress);
    system.solve(system.stencil.ones())
}

/// Expected steps of the falling walk from the start; `None` if it can never fall.
pub(crate) fn expected_steps(case: &Case, progress: Progress<'_>) -> Result<Option<f64>> {
    let solved = case.board().has_edge().then(|| lifetimes(case, progress)).transpose()?;
    Ok(solved.map(|lifetimes| *lifetimes.at(case.start())))
}

/// Mean steps of the legal walk to the start, from the squares that can reach it; 0 elsewhere.
pub(super) fn hitting_times(case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    let mut system = System::falling(case, false, progress);
    let mut legal_moves = system.stencil.zeros();
    system.stencil.step(&mut system.stencil.ones_on(distances), &mut legal_moves);
    legal_moves.iter_mut().for_each(|share| *share = (*share * system.stencil.moves()).round());
    legal_moves[system.stencil.cell(case.start())] = 0.0;
    system.diagonal = Some(legal_moves.clone());
    system.solve(legal_moves)
}

/// The symmetric, positive definite matrix `D − A`, where `A` counts the moves between squares.
pub(super) struct System<'a> {
    stencil: Stencil,
    /// `D`, whose zeros mark squares that are held at 0. Without it, `D` is the number of moves.
    diagonal: Option<Vec<f64>>,
    progress: Progress<'a>,
    work_per_iteration: f64,
}

impl<'a> System<'a> {
    pub fn falling(case: &Case, folded: bool, progress: Progress<'a>) -> Self {
        let work_per_iteration = cost(case, folded).work / expected_iterations(case);
        Self { stencil: Stencil::new(case, folded), diagonal: None, progress, work_per_iteration }
    }

    /// Expected visits to every square, of the falling walk from `start`: a row of (I − Q)⁻¹.
    pub fn visits(&self, start: Square) -> Result<Grid<f64>> {
        self.solve(self.stencil.unit(start))
    }

    fn solve(&self, mut right: Vec<f64>) -> Result<Grid<f64>> {
        if self.diagonal.is_none() {
            // I − Q is scaled to whole numbers, so that the matrix itself is not rounded.
            right.iter_mut().for_each(|value| *value *= self.stencil.moves());
        }
        let solution = conjugate_gradients(self, right).ok_or_else(stalled)?;
        Ok(self.stencil.grid(&solution))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn conjugate_gradients(system: &System<'_>, mut residual: Vec<f64>) -> Option<Vec<f64>> {
    let stencil = &system.stencil;
    let (mut solution, mut direction, mut image) = (stencil.zeros(), residual.clone(), stencil.zeros());
    let mut size = stencil.dot(&residual, &residual);
    let (goal, moves) = (size * TOLERANCE * TOLERANCE, stencil.moves());
    for _ in 0..most_iterations(stencil) {
        if size <= goal {
            return Some(solution);
        }
        stencil.fill_ghosts(&mut direction);
        let mut curvature = Products::default();
        for row in stencil.rows() {
            let (out, own) = (&mut image[row.clone()], &direction[row.clone()]);
            stencil.gather(&direction, row.start, out, |sum| sum);
            if let Some(diagonal) = &system.diagonal {
                for ((out, own), &weight) in out.iter_mut().zip(own).zip(&diagonal[row.clone()]) {
                    *out = if weight > 0.0 { weight * own - *out } else { 0.0 };
                }
            } else {
                out.iter_mut().zip(own).for_each(|(out, own)| *out = moves * own - *out);
            }
            curvature.add(own, out);
        }
        let stride = size / (curvature.total() - stencil.overcount(&direction, &image));

        let mut next_size = Products::default();
        for row in stencil.rows() {
            let residual = &mut residual[row.clone()];
            residual.iter_mut().zip(&image[row.clone()]).for_each(|(left, image)| *left -= stride * image);
            next_size.add(residual, residual);
        }
        let next_size = next_size.total() - stencil.overcount(&residual, &residual);

        let carry = next_size / size;
        for row in stencil.rows() {
            let cells = solution[row.clone()].iter_mut().zip(&mut direction[row.clone()]);
            for ((solution, direction), left) in cells.zip(&residual[row.clone()]) {
                *solution += stride * *direction;
                *direction = left + carry * *direction;
            }
        }
        size = next_size;
        (system.progress)(system.work_per_iteration);
    }
    None
}
