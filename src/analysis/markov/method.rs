//! Says when plain conjugate gradients give way to preconditioned ones, and estimates their iterations.

use super::kernels::multigrid::Multigrid;
use super::kernels::stencil::Stencil;
use crate::analysis::Cost;
use crate::chess::{Board, Case};
use crate::limits;

/// A solve by multigrid takes about as long as this many plain iterations.
const MULTIGRID_IN_PLAIN_ITERATIONS: f64 = 150.0;

/// A solve shrinks its residual by this many powers of ten.
pub(super) const DIGITS: f64 = 13.0;

/// A residual may grow by this factor before plain iterations count as slow. The first ones lengthen it, even where
/// they go on to converge quickly.
const ALLOWED_GROWTH: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Problem {
    Lifetimes,
    Visits,
    HittingTimes,
}

impl Problem {
    fn may_fall(self) -> bool {
        self != Self::HittingTimes
    }
}

pub(super) struct Method {
    /// A problem may be folded if its solution is the same on all the squares of an orbit.
    pub may_fold: bool,
    /// A solve makes at least this many plain iterations before it turns to multigrid. Infinity means never.
    pub min_plain_iterations: f64,
    /// It goes on with them while they gain a power of ten in this many.
    pub plain_iterations_per_digit: f64,
    pub operations_per_iteration: f64,
    pub operations_to_make_multigrid: f64,
    pub operations_to_apply_multigrid: f64,
    pub cost: Cost,
}

impl Method {
    pub fn new(case: &Case, problem: Problem) -> Self {
        let is_small = plain_iterations(case, problem) <= MULTIGRID_IN_PLAIN_ITERATIONS;
        // Blocks only hasten a fall, so they cannot make a maze for the falling walk on a board with an edge.
        if is_small && problem.may_fall() && case.board().has_edge() {
            return Self::with(case, problem, f64::INFINITY);
        }
        let method = Self::with(case, problem, if is_small { MULTIGRID_IN_PLAIN_ITERATIONS } else { 0.0 });
        // The plain method needs less memory, so it can solve a few boards that are too large for the other.
        if limits::MEMORY.admits(method.cost.memory() / 1e6) {
            method
        } else {
            Self::with(case, problem, f64::INFINITY)
        }
    }

    pub fn with(case: &Case, problem: Problem, min_plain_iterations: f64) -> Self {
        let may_fold = problem == Problem::Lifetimes;
        // Visits are refined in several passes, or rounds, each a full solve for the error that remains.
        let rounds = if problem == Problem::Visits { rounds_for_visits(case) } else { 1.0 };
        // Conjugate gradients hold four vectors and a byte for the diagonal. The rounds of visits hold one more vector.
        let vectors = if problem == Problem::Visits { 5.125 } else { 4.125 };
        let setting_up = Stencil::cost(case, may_fold, 0.0, vectors);
        let operations_per_iteration = Stencil::cost(case, may_fold, 1.0, vectors).operations - setting_up.operations;
        let (multigrid, operations_to_apply_multigrid) = Multigrid::cost(case, may_fold);

        let plain = plain_iterations(case, problem);
        let iterating = if plain <= min_plain_iterations {
            rounds * plain * operations_per_iteration
        } else {
            let iterations = rounds * preconditioned_iterations(case, problem);
            multigrid.operations + iterations * (operations_per_iteration + operations_to_apply_multigrid)
        };
        let bytes = setting_up.scratch + if min_plain_iterations.is_finite() { multigrid.scratch } else { 0.0 };
        let squares = case.board().area() as f64;
        Self {
            may_fold,
            min_plain_iterations,
            plain_iterations_per_digit: plain_iterations_per_digit(case, problem),
            operations_per_iteration,
            operations_to_make_multigrid: multigrid.operations,
            operations_to_apply_multigrid,
            cost: Cost::new(setting_up.operations + iterating + squares, squares * size_of::<f64>() as f64, bytes),
        }
    }

    /// Plain iterations go on while their pace would finish the solve sooner than multigrid. They do where falls are
    /// never far away, as on a speckled board. `shrinkage` is the residual's first length over its present one.
    ///
    /// The two methods round differently, so changing this rule changes the last digits of data.
    pub fn turns_to_multigrid(&self, iterations: usize, shrinkage: f64) -> bool {
        let earned = self.plain_iterations_per_digit * libm::log10(ALLOWED_GROWTH * shrinkage);
        iterations as f64 >= earned.max(self.min_plain_iterations)
    }
}

/// Returns the most plain iterations for each power of ten at which they would still beat multigrid.
fn plain_iterations_per_digit(case: &Case, problem: Problem) -> f64 {
    match problem {
        Problem::Lifetimes if case.has_blocks() => MULTIGRID_IN_PLAIN_ITERATIONS / DIGITS,
        // The rounds of visits share the work of making the preconditioner.
        Problem::Visits if case.has_blocks() => MULTIGRID_IN_PLAIN_ITERATIONS / DIGITS / 2.0,
        // Unless the walk can fall on blocks, values must cross the whole board, so no pace is good enough.
        _ => 0.0,
    }
}

/// Returns the distance in squares over which the values of a problem depend on each other.
fn span(case: &Case, problem: Problem) -> f64 {
    let board = case.board();
    let longer = f64::from(board.longer_side());
    // The falling walk seldom travels more than a few times as far as the board is narrow.
    if problem.may_fall() && board.has_edge() { longer.min(4.0 * narrow_side(board)) } else { longer }
}

/// Returns the side across which the falling walk leaves the board soonest.
fn narrow_side(board: Board) -> f64 {
    if board.wraps_x() { board.height() } else { board.width().min(board.height()) }.into()
}

fn fitting_leap(case: &Case) -> f64 {
    case.longest_fitting_leap().max(1).into()
}

/// Returns about how many moves a leaper takes to zigzag to a square next door, or g squares away if its leaps
/// have the common factor g.
fn zigzag_moves(case: &Case) -> f64 {
    fitting_leap(case) / f64::from(case.knight().common_factor())
}

/// An iteration carries values one move further, and they must make a journey of `moves` a few times.
fn iterations_for(case: &Case, moves: f64) -> f64 {
    (4.0 * moves + 40.0).min(2.0 * case.square_count() as f64)
}

/// Returns the iterations to expect when values must travel between any two squares.
pub(super) fn crossing_iterations(case: &Case) -> f64 {
    iterations_for(case, f64::from(case.board().longer_side()) / fitting_leap(case) + zigzag_moves(case))
}

fn plain_iterations(case: &Case, problem: Problem) -> f64 {
    let board = case.board();
    if problem.may_fall() && board.has_edge() {
        return iterations_for(case, span(case, problem) / fitting_leap(case));
    }
    // On a board of about twice its leap, a knight's graph is long and thin, and the legal walk crosses it slowly.
    let is_cramped = board.has_edge() && narrow_side(board) < 2.5 * fitting_leap(case);
    crossing_iterations(case) + if is_cramped { zigzag_moves(case) * zigzag_moves(case) } else { 0.0 }
}

/// Multigrid's pieces are ragged for a long leaper, and also in a maze, which matters most to the legal walk.
fn preconditioned_iterations(case: &Case, problem: Problem) -> f64 {
    let for_mazes = if problem == Problem::HittingTimes && case.has_blocks() { 12.0 } else { 0.0 };
    (16.0 + zigzag_moves(case)).min(70.0) + for_mazes
}

/// Visits fade by about a power of ten along each stretch that is as long as the board is narrow. A round finds about
/// ten more powers of ten, until the range of a float is used up.
fn rounds_for_visits(case: &Case) -> f64 {
    let farthest = f64::from(case.board().longer_side()) + zigzag_moves(case) * fitting_leap(case);
    let powers_of_ten = (farthest / narrow_side(case.board())).min(f64::MAX_10_EXP.into());
    2.0 + powers_of_ten / 10.0
}
