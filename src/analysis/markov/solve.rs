//! Expected steps, visits and hitting times in floats.

use super::method::{Method, Problem};
use super::system::{LinearSystem, stalled};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::falls::{FallingSquares, can_fall};
use crate::analysis::{Cost, Progress, UNWATCHED};
use crate::chess::{Case, Grid};
use crate::error::Result;

/// A square's residual may be at most this fraction of its own visits.
const LOCAL_TOLERANCE: f64 = 1e-12;

/// Visits are computed multiplied by 2 to this power, so that the smallest is far from underflow.
const HEADROOM_BITS: i32 = 200;

/// A round covers some twelve of a float's 308 powers of ten, so this many rounds mean that they have stalled.
const MAX_ROUNDS: usize = 400;

pub(crate) fn lifetimes_cost(case: &Case) -> Cost {
    Method::new(case, Problem::Lifetimes).cost
}

pub(crate) fn hitting_cost(case: &Case) -> Cost {
    Method::new(case, Problem::HittingTimes).cost
}

pub(crate) fn visits_cost(case: &Case) -> Cost {
    Method::new(case, Problem::Visits).cost
}

/// Returns the expected steps of the falling walk from every square, and 0 where the walk never ends.
pub(crate) fn lifetimes(case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    lifetimes_by(&Method::new(case, Problem::Lifetimes), case, progress)
}

fn lifetimes_by(method: &Method, case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    let mut system = LinearSystem::new(case, method, progress);
    let mut right = system.stencil.ones();
    right.iter_mut().for_each(|one| *one *= system.stencil.moves());
    // The matrix is singular on a class that never falls, but no value ever gets there from another.
    let falls = FallingSquares::of(case);
    if !falls.everywhere() {
        for square in case.squares().filter(|&square| !falls.ends_from(square)) {
            right[system.stencil.cell(square)] = 0.0;
        }
    }
    let lifetimes = system.solve(right, 0.0)?;
    Ok(system.stencil.grid(&lifetimes))
}

/// Returns the expected steps of the falling walk from the start, or `None` if it can never fall.
pub(crate) fn expected_steps(case: &Case, progress: Progress<'_>) -> Result<Option<f64>> {
    if !can_fall(case) {
        return Ok(None);
    }
    let lifetimes = lifetimes(case, progress)?;
    Ok(Some(*lifetimes.at(case.start())))
}

/// Returns the mean steps of the legal walk to the start. Squares that cannot reach the start get 0.
pub(crate) fn hitting_times(case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    hitting_times_by(&Method::new(case, Problem::HittingTimes), case, distances, progress)
}

fn hitting_times_by(method: &Method, case: &Case, distances: &Distances, progress: Progress<'_>) -> Result<Grid<f64>> {
    let mut system = LinearSystem::new(case, method, progress);
    // One step from all ones gives the share of each square's moves that stay on the board.
    let mut legal_moves = system.stencil.zeros();
    system.stencil.step(&mut system.stencil.ones_on(distances), &mut legal_moves);
    for share in &mut legal_moves {
        *share = (*share * system.stencil.moves()).round();
    }
    legal_moves[system.stencil.cell(case.start())] = 0.0;
    system.diagonal = Some(legal_moves.clone());
    let times = system.solve(legal_moves, 0.0)?;
    Ok(system.stencil.grid(&times))
}

/// Returns the expected visits to every square by the falling walk from the start, which must end. They are a row of
/// (I − Q)⁻¹.
pub(crate) fn visits(case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    visits_by(&Method::new(case, Problem::Visits), case, progress)
}

/// A solve's error is relative to the largest value, but visits can span hundreds of powers of ten. So the residual is
/// solved for again, in rounds, until every square's residual is small relative to its own value. (I − Q)⁻¹ has no
/// negative entry, so every value is then right relative to itself.
fn visits_by(method: &Method, case: &Case, progress: Progress<'_>) -> Result<Grid<f64>> {
    let mut system = LinearSystem::new(case, method, progress);
    let moves = system.stencil.moves();
    // A preconditioner's waves spread to squares that the walk never gets to.
    if method.preconditioner.is_some() {
        let reached = system.stencil.ones_on(&Distances::new(case, UNWATCHED));
        system.diagonal = Some(reached.into_iter().map(|one| one * moves).collect());
    }
    let negligible = libm::scalbn(f64::MIN_POSITIVE, HEADROOM_BITS);
    let mut visits = system.stencil.zeros();
    for _ in 0..MAX_ROUNDS {
        let stencil = &system.stencil;
        let mut residual = stencil.zeros();
        stencil.step(&mut visits, &mut residual);
        residual[stencil.cell(case.start())] += libm::scalbn(1.0, HEADROOM_BITS);
        let mut largest_excess: f64 = 0.0;
        let mut min_allowed = f64::INFINITY;
        stencil.cells().for_each(|cell| {
            let excess = (residual[cell] - visits[cell]) * moves;
            let allowed = LOCAL_TOLERANCE * moves * visits[cell].max(negligible);
            if excess.abs() > allowed {
                residual[cell] = excess;
                largest_excess = largest_excess.max(excess.abs());
                min_allowed = min_allowed.min(allowed);
            } else {
                residual[cell] = 0.0;
            }
        });
        if largest_excess == 0.0 {
            let unscaled = libm::scalbn(1.0, -HEADROOM_BITS);
            visits.iter_mut().for_each(|count| *count *= unscaled);
            return Ok(stencil.grid(&visits));
        }
        // The solve squares its values, so they are brought near 1 first.
        let scale = libm::scalbn(1.0, libm::ilogb(largest_excess));
        residual.iter_mut().for_each(|value| *value /= scale);
        let correction = system.solve(residual, min_allowed / scale / 4.0)?;
        system.stencil.cells().for_each(|cell| visits[cell] += correction[cell] * scale);
    }
    Err(stalled())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use proptest::prelude::*;

    use super::*;
    use crate::analysis::markov::method::transform_plan;
    use crate::chess::{Board, Knight, Square, Topology};
    use crate::testing::{any_case, seeded};

    #[test]
    fn lifetimes_obey_their_equation_on_a_board_of_several_bands() {
        let board = Board::new(500, 420, Topology::Bounded).unwrap();
        let whole = Case::new(Knight::new(3, 2).unwrap(), board, Square::new(0, 0)).unwrap();
        for case in [whole.clone(), whole.block([Square::new(200, 100)]).unwrap()] {
            let found = lifetimes(&case, UNWATCHED).unwrap();
            let moves = case.knight().moves();
            for square in case.squares() {
                let onward: f64 =
                    moves.iter().filter_map(|&step| case.landing(square, step)).map(|to| found.at(to)).sum();
                assert!((found.at(square) - 1.0 - onward / 8.0).abs() < 1e-7, "{square:?}");
            }
        }
    }

    #[test]
    fn a_knight_that_keeps_its_colour_takes_few_iterations_on_any_board() {
        for (a, b) in [(2, 1), (3, 1), (1, 1), (2, 0)] {
            for side in [100, 401] {
                let board = Board::new(side, side, Topology::Bounded).unwrap();
                let case = Case::new(Knight::new(a, b).unwrap(), board, Square::new(0, 0)).unwrap();
                let iterations = AtomicU32::new(0);
                let method = Method::with(&case, Problem::Lifetimes, transform_plan(&case, Problem::Lifetimes));
                lifetimes_by(&method, &case, &|_| _ = iterations.fetch_add(1, Ordering::Relaxed)).unwrap();
                assert!(iterations.load(Ordering::Relaxed) <= 25, "({a},{b}) on {side}: {iterations:?}");
            }
        }
    }

    #[test]
    fn a_solve_stops_when_it_has_used_a_files_operations() {
        let board = Board::new(30, 30, Topology::Bounded).unwrap();
        let case = Case::new(Knight::new(2, 1).unwrap(), board, Square::new(0, 0)).unwrap();
        let method = Method { operations_per_iteration: 7e11, ..Method::new(&case, Problem::Lifetimes) };
        let iterations = AtomicU32::new(0);
        let error = lifetimes_by(&method, &case, &|_| _ = iterations.fetch_add(1, Ordering::Relaxed)).unwrap_err();
        assert!(error.to_string().contains("stopped after 2,000 billion operations"), "{error}");
        assert_eq!(iterations.into_inner(), 3);
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_preconditioner_changes_no_value(case in any_case(5, 40)) {
            let case = case.unblocked();
            let distances = Distances::new(&case, UNWATCHED);
            for problem in [Problem::HittingTimes, Problem::Lifetimes, Problem::Visits].into_iter().take(if can_fall(&case) { 3 } else { 1 }) {
                let [plain, tuned] = [None, transform_plan(&case, problem)].map(|plan| {
                    let method = Method::with(&case, problem, plan);
                    match problem {
                        Problem::Lifetimes => lifetimes_by(&method, &case, UNWATCHED),
                        Problem::Visits => visits_by(&method, &case, UNWATCHED),
                        Problem::HittingTimes => hitting_times_by(&method, &case, &distances, UNWATCHED),
                    }
                });
                for (plain, tuned) in plain.unwrap().values().iter().zip(tuned.unwrap().values()) {
                    prop_assert!((plain - tuned).abs() <= 1e-8 * plain, "{problem:?}: {plain} and {tuned}");
                }
            }
        }
    }
}
