//! How a linear system is best solved, and what that will cost. The choice is made from sizes alone.

use super::system::TOLERANCE;
use crate::analysis::Cost;
use crate::analysis::kernels::spectral::Outlook;
use crate::analysis::kernels::stencil::Stencil;
use crate::chess::{Board, Case};

/// The vectors that conjugate gradients hold, the diagonal included.
const VECTORS: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Problem {
    Lifetimes,
    Visits,
    HittingTimes,
}

pub(crate) struct Method {
    /// Whether the solution is the same on all the squares of an orbit.
    pub(super) may_fold: bool,
    /// Absent if plain conjugate gradients are faster.
    pub(super) outlook: Option<Outlook>,
    pub(super) work_per_iteration: f64,
    pub cost: Cost,
}

impl Method {
    pub fn new(case: &Case, problem: Problem) -> Self {
        let plain = Self::with(case, problem, None);
        let Some(board) = case.surface().whole() else { return plain };
        let outlook = Outlook::new(case.knight(), board, problem != Problem::HittingTimes, plain.may_fold);
        let preconditioned = Self::with(case, problem, Some(outlook));
        if preconditioned.cost.operations < plain.cost.operations { preconditioned } else { plain }
    }

    pub(super) fn with(case: &Case, problem: Problem, outlook: Option<Outlook>) -> Self {
        const UNFOLDING_WORK_PER_SQUARE: f64 = 5.0;
        const BYTES_PER_SQUARE: f64 = 8.0;

        let may_fold = problem == Problem::Lifetimes;
        let rounds = if problem == Problem::Visits { rounds_for_visits(case) } else { 1.0 };
        let iterations = rounds
            * outlook.map_or_else(
                || plain_iterations(case, problem),
                |outlook| preconditioned_iterations(case, problem, outlook),
            );
        // The rounds of visits hold two vectors more, and a preconditioner one.
        let vectors = VECTORS + if problem == Problem::Visits { 2.0 } else { 0.0 } + f64::from(outlook.is_some());
        let mut solving = Stencil::cost(case, may_fold, iterations, vectors);
        if let Some(outlook) = outlook {
            solving =
                Cost::new(solving.operations + iterations * outlook.work(), 0.0, solving.scratch + outlook.bytes());
        }
        let squares = case.board().area() as f64;
        let grid = Cost::new(squares * UNFOLDING_WORK_PER_SQUARE, squares * BYTES_PER_SQUARE, 0.0);
        Self { may_fold, outlook, work_per_iteration: solving.operations / iterations, cost: solving + grid }
    }
}

// The numbers below were fitted to counts of iterations for short and long leapers, on boards from
// the most cramped to 1,619 a side.

/// How many steps of the walk's own size cross `length` squares.
fn strides_across(case: &Case, length: f64) -> f64 {
    // Blocks make values go round them.
    let detour = if case.has_blocks() { 1.5 } else { 1.0 };
    // A wrapped board may shorten the moves, and a narrow one leave only the short.
    let fitting = f64::from(case.longest_fitting_leap());
    if fitting == 0.0 { 0.0 } else { detour * length / case.knight().variance().sqrt().min(fitting) }
}

/// The iterations to expect when the slowest wave across the whole board must settle.
pub(super) fn crossing_iterations(case: &Case) -> f64 {
    let iterations = 3.0 * strides_across(case, case.board().longer_side().into())
        + 3.0 * f64::from(case.longest_fitting_leap())
        + 50.0;
    iterations.min(2.0 * case.square_count() as f64)
}

/// The lengths of the side across which the falling walk leaves the board soonest, and of the other side.
fn narrow_and_long_sides(board: Board) -> (f64, f64) {
    let (width, height) = (f64::from(board.width()), f64::from(board.height()));
    if board.wraps_x() || height < width { (height, width) } else { (width, height) }
}

/// On a board about twice its leap, a knight's graph is long and thin, and the legal walk crosses it slowly.
fn cramped_iterations(case: &Case) -> f64 {
    const ROOMY: f64 = 3.0;
    let (narrow, _) = narrow_and_long_sides(case.board());
    let leap = f64::from(case.longest_fitting_leap());
    if case.board().wraps_y() { 0.0 } else { leap * leap * (ROOMY - narrow / leap.max(1.0)).clamp(0.0, 1.0) }
}

fn plain_iterations(case: &Case, problem: Problem) -> f64 {
    let (narrow, long) = narrow_and_long_sides(case.board());
    let iterations = match problem {
        Problem::HittingTimes => {
            4.6 * strides_across(case, narrow.max(long))
                + 14.0 * f64::from(case.longest_fitting_leap())
                + cramped_iterations(case)
        }
        _ if !case.board().has_edge() => crossing_iterations(case),
        // The falling walk seldom travels further than the board is narrow, so the long side hardly matters.
        Problem::Lifetimes => strides_across(case, (2.0 * narrow.max(long)).min(10.0 * narrow)),
        Problem::Visits => strides_across(case, (2.5 * narrow.max(long)).min(10.0 * narrow)),
    };
    // The classes of a common factor are alike, and are all solved in the same iterations.
    let factor = f64::from(case.knight().common_factor());
    (iterations + 40.0).min(2.0 * (case.square_count() as f64 / (factor * factor)).ceil())
}

fn preconditioned_iterations(case: &Case, problem: Problem, outlook: Outlook) -> f64 {
    let leap = f64::from(case.longest_fitting_leap());
    match problem {
        Problem::HittingTimes => (18.0 + 5.0 * leap) * outlook.misfit() + cramped_iterations(case),
        Problem::Lifetimes | Problem::Visits => (11.0 + 0.7 * leap) * outlook.misfit(),
    }
}

/// Visits fade by a factor of e^π along each stretch of the board that is as long as the board is narrow.
/// A long leaper zigzags about as far as the square of its leap to get to the next square.
fn rounds_for_visits(case: &Case) -> f64 {
    /// log₁₀ of e^π.
    const DECADES_PER_STRETCH: f64 = 1.4;
    let (narrow, long) = narrow_and_long_sides(case.board());
    let leap = f64::from(case.longest_fitting_leap());
    let zigzag = 1.5 * leap * leap / f64::from(case.knight().common_factor());
    let decades = DECADES_PER_STRETCH * (long + zigzag) / narrow + 4.0 * libm::log10(narrow);
    1.0 + decades.min(f64::MAX_10_EXP.into()) / -libm::log10(TOLERANCE)
}
