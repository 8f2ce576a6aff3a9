//! Expected steps, visits and hitting times in floats, by conjugate gradients on the stencil.

use multiversion::multiversion;

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::falls::{Falls, can_fall};
use crate::analysis::kernels::stencil::{DotProduct, Stencil};
use crate::analysis::{Cost, Progress};
use crate::chess::{Board, Case, Grid, Square};
use crate::error::{Error, Result};

/// The residual at which a solve stops, relative to the right-hand side.
const TOLERANCE: f64 = 1e-13;

/// The residual that a square's visits may leave, relative to those visits themselves.
const LOCAL_TOLERANCE: f64 = 1e-12;

/// While they are worked out, visits are multiplied by 2 to this power, so that the least is far from underflow.
const HEADROOM: i32 = 200;

/// A round settles some twelve of a float's 308 decades, so this many mean that the rounds have stalled.
const MOST_ROUNDS: usize = 400;

/// The vectors that conjugate gradients hold, the diagonal included.
const VECTORS: f64 = 5.0;

/// The iterations to expect when the solution depends on the whole board.
///
/// An iteration carries a value one leap further, and values must cross the board a few times.
pub(crate) fn crossing_iterations(case: &Case) -> f64 {
    let board = case.board();
    // Blocks make values go round them.
    let crossings = if case.has_blocks() { 6.0 } else { 3.0 };
    (crossings * f64::from(board.longer_side()) + 50.0).min(2.0 * board.area() as f64)
}

/// The lengths of the side across which the falling walk leaves the board soonest, and of the other side.
fn narrow_and_long_sides(board: Board) -> (f64, f64) {
    let (width, height) = (f64::from(board.width()), f64::from(board.height()));
    if board.wraps_x() || height < width { (height, width) } else { (width, height) }
}

/// The iterations to expect for the falling walk. It seldom travels further than the board is narrow,
/// so the long side hardly matters.
fn falling_iterations(case: &Case) -> f64 {
    if !case.board().has_edge() {
        return crossing_iterations(case);
    }
    let (narrow, _) = narrow_and_long_sides(case.board());
    let leaps_across = narrow / case.knight().variance().sqrt();
    crossing_iterations(case).min(10.0 * leaps_across + 50.0)
}

/// Far more iterations than theory needs, so that a stalled solve ends in an error and not a hang.
pub(crate) fn most_iterations(stencil: &Stencil) -> usize {
    20 * stencil.cell_count() + 1_000
}

pub(crate) fn stalled() -> Error {
    Error::failure("an iterative solve did not converge").with_hint("use a smaller board, with `--exact`")
}

fn cost(case: &Case, may_fold: bool, iterations: f64) -> Cost {
    const UNFOLDING_WORK_PER_SQUARE: f64 = 5.0;
    const BYTES_PER_SQUARE: f64 = 8.0;

    let squares = case.board().area() as f64;
    let grid = Cost::new(squares * UNFOLDING_WORK_PER_SQUARE, squares * BYTES_PER_SQUARE, 0.0);
    Stencil::cost(case, may_fold, iterations, VECTORS) + grid
}

pub(crate) fn lifetimes_cost(case: &Case) -> Cost {
    cost(case, true, falling_iterations(case))
}

pub(crate) fn hitting_cost(case: &Case) -> Cost {
    cost(case, false, crossing_iterations(case))
}

/// Visits fade by a factor of e^π along each stretch of the board that is as long as the board is narrow.
pub(crate) fn visits_cost(case: &Case) -> Cost {
    let (narrow, long) = narrow_and_long_sides(case.board());
    // log₁₀ of e^π.
    let decades_per_stretch = 1.4;
    let decades = decades_per_stretch * long / narrow + 4.0 * libm::log10(narrow);
    let rounds = 1.0 + decades.min(f64::MAX_10_EXP.into()) / -libm::log10(TOLERANCE);
    let solves = cost(case, false, rounds * falling_iterations(case));
    // The rounds hold seven vectors, where one solve holds five.
    Cost { scratch: solves.scratch * 1.4, ..solves }
}

/// Expected steps of the falling walk from every square; 0 where it never ends.
pub(crate) fn lifetimes(case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    let system = LinearSystem::falling(case, true, progress);
    let mut right: Vec<f64> = system.stencil.ones().iter().map(|one| one * system.stencil.moves()).collect();
    // The matrix is singular on a class that never falls, but no value ever gets there from another.
    let falls = Falls::of(case);
    if !falls.everywhere() {
        for square in case.squares().filter(|&square| !falls.ends_from(square)) {
            right[system.stencil.cell(square)] = 0.0;
        }
    }
    Ok(system.stencil.grid(&system.solve(right, 0.0)?))
}

/// Expected steps of the falling walk from the start; `None` if it can never fall.
pub(crate) fn expected_steps(case: &Case, progress: Progress<'_>) -> Result<Option<f64>> {
    if !can_fall(case) {
        return Ok(None);
    }
    let lifetimes = lifetimes(case, progress)?;
    Ok(Some(*lifetimes.at(case.start())))
}

/// Mean steps of the legal walk to the start, from the squares that can reach it; 0 elsewhere.
pub(crate) fn hitting_times(case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    let mut system = LinearSystem::falling(case, false, progress);
    // One step from all ones gives the share of each square's moves that stay on the board.
    let mut legal_moves = system.stencil.zeros();
    system.stencil.step(&mut system.stencil.ones_on(distances), &mut legal_moves);
    for share in &mut legal_moves {
        *share = (*share * system.stencil.moves()).round();
    }
    legal_moves[system.stencil.cell(case.start())] = 0.0;
    system.diagonal = Some(legal_moves.clone());
    Ok(system.stencil.grid(&system.solve(legal_moves, 0.0)?))
}

/// The symmetric, positive definite matrix `D − A`, where `A` counts the moves between squares.
///
/// For the falling walk that is I − Q times the number of moves, so the matrix itself is not rounded.
pub(crate) struct LinearSystem<'a> {
    stencil: Stencil,
    /// `D`, whose zeros mark squares that are held at 0. Without it, `D` is the number of moves.
    diagonal: Option<Vec<f64>>,
    progress: Progress<'a>,
    work_per_iteration: f64,
}

impl<'a> LinearSystem<'a> {
    pub fn falling(case: &Case, may_fold: bool, progress: Progress<'a>) -> Self {
        let work_per_iteration = cost(case, may_fold, crossing_iterations(case)).work / crossing_iterations(case);
        Self { stencil: Stencil::new(case, may_fold), diagonal: None, progress, work_per_iteration }
    }

    /// Expected visits to every square, of the falling walk from `start`: a row of (I − Q)⁻¹.
    ///
    /// A solve's error is relative to the largest value, but visits can span hundreds of decades. So
    /// the residual is solved for again, in rounds, until every square's residual is small beside its
    /// own value. (I − Q)⁻¹ has no negative entry, so every value is then right relative to itself.
    pub fn visits(&self, start: Square) -> Result<Grid<f64>> {
        let stencil = &self.stencil;
        let negligible = libm::scalbn(f64::MIN_POSITIVE, HEADROOM);
        let mut visits = stencil.zeros();
        for _ in 0..MOST_ROUNDS {
            let mut residual = stencil.zeros();
            stencil.step(&mut visits, &mut residual);
            residual[stencil.cell(start)] += libm::scalbn(1.0, HEADROOM);
            let mut largest: f64 = 0.0;
            let mut strictest = f64::INFINITY;
            for cell in stencil.cells() {
                let excess = (residual[cell] - visits[cell]) * stencil.moves();
                let allowed = LOCAL_TOLERANCE * stencil.moves() * visits[cell].max(negligible);
                if excess.abs() > allowed {
                    residual[cell] = excess;
                    largest = largest.max(excess.abs());
                    strictest = strictest.min(allowed);
                } else {
                    residual[cell] = 0.0;
                }
            }
            if largest == 0.0 {
                for count in &mut visits {
                    *count = libm::scalbn(*count, -HEADROOM);
                }
                return Ok(stencil.grid(&visits));
            }
            // The solve squares its values, so they are brought near 1 first.
            let scale = libm::scalbn(1.0, libm::ilogb(largest));
            residual.iter_mut().for_each(|value| *value /= scale);
            let correction = self.solve(residual, strictest / scale / 4.0)?;
            stencil.cells().for_each(|cell| visits[cell] += correction[cell] * scale);
        }
        Err(stalled())
    }

    /// Solves for the right-hand side `right`, stopping early if the residual's length falls to `enough`.
    fn solve(&self, right: Vec<f64>, enough: f64) -> Result<Vec<f64>> {
        conjugate_gradients(self, right, enough).ok_or_else(stalled)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn conjugate_gradients(system: &LinearSystem<'_>, mut residual: Vec<f64>, enough: f64) -> Option<Vec<f64>> {
    let stencil = &system.stencil;
    let mut solution = stencil.zeros();
    let mut direction = residual.clone();
    // The matrix times `direction`.
    let mut image = stencil.zeros();
    let mut norm_squared = stencil.dot(&residual, &residual);
    let goal = (norm_squared * TOLERANCE * TOLERANCE).max(enough * enough);
    let moves = stencil.moves();
    for _ in 0..most_iterations(stencil) {
        if norm_squared <= goal {
            return Some(solution);
        }
        stencil.fill_ghosts(&mut direction);
        let mut curvature = DotProduct::default();
        for row in stencil.rows() {
            let out = &mut image[row.clone()];
            let own = &direction[row.clone()];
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
        stencil.clear_blocked(&mut image);
        let step_length = norm_squared / (curvature.total() - stencil.overcount(&direction, &image));

        let mut next_norm_squared = DotProduct::default();
        for row in stencil.rows() {
            let residual = &mut residual[row.clone()];
            residual.iter_mut().zip(&image[row.clone()]).for_each(|(residual, image)| *residual -= step_length * image);
            next_norm_squared.add(residual, residual);
        }
        let next_norm_squared = next_norm_squared.total() - stencil.overcount(&residual, &residual);

        let momentum = next_norm_squared / norm_squared;
        for row in stencil.rows() {
            let cells = solution[row.clone()].iter_mut().zip(&mut direction[row.clone()]);
            for ((solution, direction), residual) in cells.zip(&residual[row.clone()]) {
                *solution += step_length * *direction;
                *direction = residual + momentum * *direction;
            }
        }
        norm_squared = next_norm_squared;
        (system.progress)(system.work_per_iteration);
    }
    None
}
