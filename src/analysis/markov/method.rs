//! Chooses between plain and preconditioned conjugate gradients, and estimates their iterations.

use super::kernels::spectral::TransformPlan;
use super::kernels::stencil::Stencil;
use crate::analysis::Cost;
use crate::chess::{Board, Case};
use crate::limits;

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
    pub preconditioner: Option<TransformPlan>,
    pub operations_per_iteration: f64,
    pub cost: Cost,
}

impl Method {
    pub fn new(case: &Case, problem: Problem) -> Self {
        let plan = transform_plan(case, problem).filter(|&plan| suits_preconditioner(case, problem, plan));
        let method = Self::with(case, problem, plan);
        // The plain method needs less memory, so it can solve a few boards that are too large for the other.
        if limits::MEMORY.admits(method.cost.memory() / 1e6) { method } else { Self::with(case, problem, None) }
    }

    pub fn with(case: &Case, problem: Problem, preconditioner: Option<TransformPlan>) -> Self {
        let may_fold = problem == Problem::Lifetimes;
        // Visits are refined in several passes, or rounds, each a full solve for the error that remains.
        let rounds = if problem == Problem::Visits { rounds_for_visits(case) } else { 1.0 };
        let iterations_per_round = match preconditioner {
            Some(plan) => preconditioned_iterations(case, problem, plan),
            None => plain_iterations(case, problem),
        };
        let iterations = rounds * iterations_per_round;
        // Conjugate gradients hold five vectors. The rounds of visits hold two more, and a preconditioner one.
        let vectors = if problem == Problem::Visits { 7.0 } else { 5.0 } + f64::from(preconditioner.is_some());

        let mut solving = Stencil::cost(case, may_fold, iterations, vectors);
        if let Some(plan) = preconditioner {
            solving.operations += iterations * plan.operations();
            solving.scratch += plan.bytes();
        }
        let squares = case.board().area() as f64;
        let grid = Cost::new(squares, squares * size_of::<f64>() as f64, 0.0);
        Self {
            may_fold,
            preconditioner,
            operations_per_iteration: solving.operations / iterations,
            cost: solving + grid,
        }
    }
}

/// Returns `None` for a board with blocks, which has no preconditioner.
pub(super) fn transform_plan(case: &Case, problem: Problem) -> Option<TransformPlan> {
    let (may_fall, is_folded) = (problem.may_fall(), problem == Problem::Lifetimes);
    Some(TransformPlan::new(case.knight(), case.surface().whole()?, may_fall, is_folded))
}

/// The preconditioner is used on boards that are large compared with the leap squared. Plain iterations grow as
/// the span over the leap, and preconditioned ones as the leap.
///
/// The two methods round differently, so changing this rule changes the last digits of data.
fn suits_preconditioner(case: &Case, problem: Problem, plan: TransformPlan) -> bool {
    let span = span(case, problem);
    // The falling walk's transform is padded for every move, even one that never lands on the board.
    let leap = if problem.may_fall() { case.knight().longest_leap().into() } else { fitting_leap(case) };
    let mut min_span = match problem {
        // By symmetry a cylinder folds to one column, and rows of one cell make plain iterations slow.
        Problem::Lifetimes if case.board().wraps_x() => leap * (leap + 7.0),
        // Folding a square board halves a plain iteration, but not a transform.
        Problem::Lifetimes if case.board().can_turn() => 16.0 * leap * (leap + 8.0),
        Problem::Lifetimes => 8.0 * leap * (leap + 8.0),
        Problem::Visits => leap * (leap + 7.0),
        Problem::HittingTimes => 12.0 * leap * leap,
    };
    if plan.is_aliased() {
        min_span *= 32.0;
    } else if plan.is_doubled() {
        min_span *= 2.0;
    }
    // A wrapped axis cannot be padded, so a large prime factor in its length makes the transform slow.
    let has_slow_transform = plan.largest_wrapped_radix() as f64 * leap > 3.0 * span;
    case.longest_fitting_leap() > 0 && span >= min_span && !has_slow_transform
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

fn preconditioned_iterations(case: &Case, problem: Problem, plan: TransformPlan) -> f64 {
    let iterations = 16.0 + fitting_leap(case);
    // The transform only roughly fits the legal walk's edges, and fits aliased waves badly.
    if problem == Problem::HittingTimes || plan.is_aliased() { 4.0 * iterations } else { iterations }
}

/// Visits fade by about a power of ten along each stretch that is as long as the board is narrow. A round finds about
/// ten more powers of ten, until the range of a float is used up.
fn rounds_for_visits(case: &Case) -> f64 {
    let farthest = f64::from(case.board().longer_side()) + zigzag_moves(case) * fitting_leap(case);
    let powers_of_ten = (farthest / narrow_side(case.board())).min(f64::MAX_10_EXP.into());
    2.0 + powers_of_ten / 10.0
}
