//! Expected steps, visits and hitting times in floats.

use super::kernels::stencil::Stencil;
use super::method::{Method, Problem};
use super::system::{LinearSystem, stalled};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::falls::{FallingSquares, can_fall};
use crate::analysis::{Cost, Progress};
use crate::chess::{Case, Grid};
use crate::error::Result;

/// A square's residual may be at most this fraction of its own visits.
const LOCAL_TOLERANCE: f64 = 1e-12;

/// A round also mends residuals above this share of their tolerance, since it could push them over it.
const MENDED_SHARE: f64 = 0.125;

/// Visits are computed multiplied by 2 to this power, so that the smallest is far from underflow.
const HEADROOM_BITS: i32 = 200;

/// A round gains about ten of a float's 308 powers of ten, so some thirty are enough, and this many mean a stall.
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
    let stencil = Stencil::new(case, method.may_fold);
    let mut moves = moves_on_squares(&stencil);
    // The matrix is singular on a class that never falls, but no value ever gets there from another.
    let falls = FallingSquares::of(case);
    if !falls.everywhere() {
        for square in case.squares().filter(|&square| !falls.ends_from(square)) {
            moves[stencil.cell(square)] = 0.0;
        }
    }
    let mut system = LinearSystem::new(case, method, stencil, &moves, progress);
    let lifetimes = system.solve(moves, 0.0)?;
    Ok(system.stencil.grid(&lifetimes))
}

/// Returns the diagonal of the falling walk's matrix.
fn moves_on_squares(stencil: &Stencil) -> Vec<f64> {
    let mut moves = stencil.ones();
    moves.iter_mut().for_each(|one| *one *= stencil.moves());
    moves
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
    let stencil = Stencil::new(case, method.may_fold);
    // One step from all ones gives the share of each square's moves that stay on the board.
    let mut legal_moves = stencil.zeros();
    stencil.step(&mut stencil.ones_on(distances), &mut legal_moves);
    for share in &mut legal_moves {
        *share = (*share * stencil.moves()).round();
    }
    // A diagonal of 0 holds the start at 0 steps. Elsewhere the legal moves are both the diagonal and the right side.
    legal_moves[stencil.cell(case.start())] = 0.0;
    let mut system = LinearSystem::new(case, method, stencil, &legal_moves, progress);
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
    let stencil = Stencil::new(case, method.may_fold);
    let moves = stencil.moves();
    let mut visits = stencil.zeros();
    let mut system = {
        let diagonal = moves_on_squares(&stencil);
        LinearSystem::new(case, method, stencil, &diagonal, progress)
    };
    let negligible = libm::scalbn(f64::MIN_POSITIVE, HEADROOM_BITS);
    for _ in 0..MAX_ROUNDS {
        let stencil = &system.stencil;
        let mut residual = stencil.zeros();
        // The visits should equal one step from themselves, plus the first visit to the start. `residual` holds that
        // sum until the loop below subtracts the visits.
        stencil.step(&mut visits, &mut residual);
        residual[stencil.cell(case.start())] += libm::scalbn(1.0, HEADROOM_BITS);
        let mut largest_excess: f64 = 0.0;
        let mut min_allowed = f64::INFINITY;
        let mut is_done = true;
        stencil.cells().for_each(|cell| {
            let excess = (residual[cell] - visits[cell]) * moves;
            let allowed = LOCAL_TOLERANCE * moves * visits[cell].max(negligible);
            is_done &= excess.abs() <= allowed;
            if excess.abs() > MENDED_SHARE * allowed {
                residual[cell] = excess;
                largest_excess = largest_excess.max(excess.abs());
                min_allowed = min_allowed.min(allowed);
            } else {
                residual[cell] = 0.0;
            }
        });
        if is_done {
            let unscaled = libm::scalbn(1.0, -HEADROOM_BITS);
            visits.iter_mut().for_each(|count| *count *= unscaled);
            return Ok(stencil.grid(&visits));
        }
        // The solve squares its values, so they are brought near 1 first.
        let scale = libm::scalbn(1.0, libm::ilogb(largest_excess));
        residual.iter_mut().for_each(|value| *value /= scale);
        let correction = system.solve(residual, MENDED_SHARE * min_allowed / scale)?;
        system.stencil.cells().for_each(|cell| visits[cell] += correction[cell] * scale);
    }
    Err(stalled())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicU32, Ordering};

    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::chess::{Board, Knight, Square, Topology};
    use crate::testing::{any_case, seeded};

    fn case_on(knight: &str, side: u32, topology: Topology, is_blocked: impl Fn(i64, i64) -> bool) -> Case {
        let board = Board::new(side, side, topology).unwrap();
        let blocks = board.squares().filter(|square| is_blocked(square.x, square.y));
        Case::new(knight.parse().unwrap(), board, Square::new(0, 0)).unwrap().block(blocks).unwrap()
    }

    /// The corridors run along the ranks, and are joined at alternate ends.
    fn serpentine(knight: &str, side: u32, width: i64) -> Case {
        case_on(knight, side, Topology::Bounded, |x, y| {
            let from_gap = if y / (width + 1) % 2 == 0 { i64::from(side) - 1 - x } else { x };
            y % (width + 1) == width && from_gap >= width
        })
    }

    fn solve_by(method: &Method, case: &Case, problem: Problem, progress: Progress<'_>) -> Grid<f64> {
        let solved = match problem {
            Problem::Lifetimes => lifetimes_by(method, case, progress),
            Problem::Visits => visits_by(method, case, progress),
            Problem::HittingTimes => hitting_times_by(method, case, &Distances::new(case, UNWATCHED), progress),
        };
        solved.unwrap()
    }

    /// Returns the operations that a solve reports, over those of its estimate.
    fn share_of_estimate(case: &Case, problem: Problem) -> f64 {
        let method = Method::new(case, problem);
        let spent = Mutex::new(0.0);
        solve_by(&method, case, problem, &|operations| *spent.lock().unwrap() += operations);
        spent.into_inner().unwrap() / method.cost.operations
    }

    #[test]
    fn lifetimes_obey_their_equation_on_a_board_of_several_bands() {
        let board = Board::new(600, 500, Topology::Bounded).unwrap();
        let whole = Case::new(Knight::new(3, 2).unwrap(), board, Square::new(0, 0)).unwrap();
        for case in [whole.clone(), whole.block([Square::new(200, 100)]).unwrap()] {
            let found = lifetimes(&case, UNWATCHED).unwrap();
            let moves = case.knight().move_list();
            for square in case.squares() {
                let onward: f64 =
                    moves.iter().filter_map(|&step| case.landing(square, step)).map(|to| found.at(to)).sum();
                assert!((found.at(square) - 1.0 - onward / 8.0).abs() < 1e-7, "{square:?}");
            }
        }
    }

    /// From k steps along a path of n steps, the walk takes k·(2n − k) on average to come back to the first square.
    #[test]
    fn hitting_times_in_a_long_corridor_keep_their_digits() {
        let case = serpentine("wazir", 301, 1);
        let distances = Distances::new(&case, UNWATCHED);
        let times = hitting_times(&case, &distances, UNWATCHED).unwrap();
        for square in case.squares() {
            let along = f64::from(distances.to(square).unwrap());
            let expected = along * (2.0 * f64::from(distances.depth()) - along);
            assert!((times.at(square) - expected).abs() <= 1e-13 * expected, "{square:?}: {}", times.at(square));
        }
    }

    #[test]
    fn a_maze_takes_about_the_operations_of_its_estimate() {
        let comb = case_on("wazir", 121, Topology::Bounded, |x, y| x % 2 == 1 && y > 0);
        let corridors = [("wazir", 1), ("wazir", 2), ("wazir", 3), ("wazir+ferz", 2), ("ferz", 3)];
        for case in corridors.map(|(knight, width)| serpentine(knight, 121, width)).into_iter().chain([comb]) {
            let share = share_of_estimate(&case, Problem::HittingTimes);
            assert!(share < 1.5, "{case}: {share}");
        }
    }

    #[test]
    fn any_knight_takes_about_the_operations_of_its_estimate_with_or_without_a_wall() {
        for knight in ["knight", "camel", "wazir", "2,2", "3,0", "gnu"] {
            for (topology, wall) in [(Topology::Bounded, 0), (Topology::Bounded, 80), (Topology::Modular, 20)] {
                let case = case_on(knight, 130, topology, |x, y| (60..66).contains(&x) && y < wall);
                let share = share_of_estimate(&case, Problem::Lifetimes);
                assert!(share < 1.5, "{case}: {share}");
            }
        }
    }

    #[test]
    fn the_number_of_threads_changes_no_bit() {
        let case = case_on("knight", 300, Topology::Bounded, |x, y| (140..150).contains(&x) && y < 200);
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| lifetimes(&case, UNWATCHED)).unwrap()
        });
        assert!(one.values() == three.values());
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
        fn multigrid_changes_no_value(
            case in any_case(5, 40),
            blocks in prop::collection::vec(any::<usize>(), 0..600),
            is_speckled: bool,
        ) {
            let (board, start) = (case.board(), case.start());
            let speckle = blocks.into_iter().map(|index| board.square(index % board.area()));
            let case = case.block(speckle.filter(|&square| is_speckled && square != start)).unwrap();
            let visits = can_fall(&case).then_some(Problem::Visits);
            for problem in [Problem::HittingTimes, Problem::Lifetimes].into_iter().chain(visits) {
                let [plain, tuned] = [f64::INFINITY, 0.0].map(|min_plain_iterations| {
                    let method = Method::with(&case, problem, min_plain_iterations);
                    solve_by(&Method { plain_iterations_per_digit: 0.0, ..method }, &case, problem, UNWATCHED)
                });
                for (plain, tuned) in plain.values().iter().zip(tuned.values()) {
                    prop_assert!((plain - tuned).abs() <= 1e-9 * plain, "{problem:?}: {plain} and {tuned}");
                }
            }
        }
    }
}
