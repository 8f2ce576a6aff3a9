//! Monte Carlo estimates of survival, from independent falling walks.
//!
//! Walks run in chunks that are seeded by their number and tallied in whole numbers, so threads
//! cannot change the result. All the walks of a chunk advance together, a jump of several moves at
//! a time, so following them further never changes the steps already tallied.

use std::sync::{Mutex, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::jump::{Jump, MAX_MOVES};
use super::kernels::jump_sums::{self, JumpSums};
use super::kernels::jump_table::JumpTable;
use crate::analysis::graph::falls::can_fall;
use crate::analysis::{Cost, Progress};
use crate::chess::{Board, Case};

const WALKS_PER_CHUNK: u64 = 1 << 13;
const KEPT_PER_POINT: f64 = 16.0;
const SCRATCH_PER_POINT: f64 = 32.0;

/// This many bytes hold the largest jump table and the walks that are under way.
const FIXED_SCRATCH: f64 = 3e7;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Trials {
    pub count: u64,
    pub seed: u64,
    /// The curve ends at this step.
    pub steps: u64,
    /// Follows every walk past the end of the curve, until it falls.
    pub to_the_fall: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Simulation {
    /// Each chance is the share of the walks still on the board after that step.
    pub chances: Vec<f64>,
    /// Each error is one standard error of its chance.
    pub errors: Vec<f64>,
    /// The mean length of a walk is known only if all were followed to a fall.
    pub mean_steps: Option<f64>,
}

#[derive(Default)]
struct Tally {
    /// The number of walks that fell on each step of the curve, from step 1.
    falls: Vec<u64>,
    total_steps: u128,
}

impl Tally {
    fn record(&mut self, step: u64, fallen: u64, last_step: u64) {
        self.total_steps += u128::from(step) * u128::from(fallen);
        if step <= last_step {
            self.falls.resize(self.falls.len().max(step as usize), 0);
            self.falls[step as usize - 1] += fallen;
        }
    }

    fn add(&mut self, other: Self) {
        self.falls.resize(self.falls.len().max(other.falls.len()), 0);
        for (sum, fallen) in self.falls.iter_mut().zip(other.falls) {
            *sum += fallen;
        }
        self.total_steps += other.total_steps;
    }
}

/// Returns a bound on the mean number of steps for which a walk is followed.
///
/// Each coordinate of a walk is a martingale. So the mean time to leave a strip is at most the product of the distances
/// to the furthest landings on its two sides, over the mean square of a move.
fn mean_steps_bound(case: &Case, trials: Trials) -> f64 {
    let board = case.board();
    let start = case.start();
    let variance = case.knight().variance();
    let leap = f64::from(case.knight().longest_leap());
    let steps_to_leave = |coordinate: i64, side: u32| {
        let behind = coordinate as f64 + leap;
        let ahead = f64::from(side) - 1.0 - coordinate as f64 + leap;
        // By the reflection principle, a walk lasts n steps with a chance of at most the nearer distance over
        // √(n·variance).
        let while_followed = 2.0 * behind.min(ahead) * (trials.steps as f64 / variance).sqrt();
        if trials.to_the_fall { behind * ahead / variance } else { while_followed.min(behind * ahead / variance) }
    };
    // Only a torus wraps in y, and there only a blocked square can end a walk.
    let mut bound =
        if board.wraps_y() { steps_to_find_a_square(board) } else { steps_to_leave(start.y, board.height()) };
    if !board.wraps_x() {
        bound = bound.min(steps_to_leave(start.x, board.width()));
    }
    if trials.to_the_fall { bound } else { bound.min(trials.steps as f64) }
}

/// Returns roughly the mean steps to one given square of a torus. That is its area times the electrical resistance
/// between far squares, which is about ln(area) for leaving a square plus length²/area for running along the torus.
fn steps_to_find_a_square(board: Board) -> f64 {
    let area = board.area() as f64;
    let length = f64::from(board.longer_side());
    area * libm::log(area + 1.0) + length * length
}

/// Returns a bound on the steps of all the walks together. Each walk finishes its last jump.
fn total_steps(case: &Case, trials: Trials) -> f64 {
    trials.count as f64 * (mean_steps_bound(case, trials) + Jump::new(case).length as f64)
}

impl Simulation {
    pub fn cost(case: &Case, trials: Trials) -> Cost {
        // If no walk can fall, none is run.
        let operations = if can_fall(case) { total_steps(case, trials) } else { 0.0 };
        let points = trials.steps as f64;
        Cost::new(operations, points * KEPT_PER_POINT, points * SCRATCH_PER_POINT + FIXED_SCRATCH)
    }

    pub fn new(case: &Case, trials: Trials, progress: Progress<'_>) -> Self {
        Self::run(case, trials, JumpTable::suits(&Jump::new(case), total_steps(case, trials)), progress)
    }

    fn run(case: &Case, trials: Trials, tabulate: bool, progress: Progress<'_>) -> Self {
        let jump = Jump::new(case);
        let start = jump.symmetry.first(case.start());
        let operations = Self::cost(case, trials).operations;
        let report_walks = |walks: f64| progress(operations * walks / trials.count as f64);
        let tally = if !can_fall(case) {
            Tally::default()
        } else if tabulate {
            let table = JumpTable::new(case, &jump);
            run_walks(&jump, trials, &report_walks, table.walker(start), |walkers, choices| {
                table.advance(walkers, choices)
            })
        } else {
            let (start, sums) = (jump_sums::position(start), JumpSums::new(&jump));
            run_walks(&jump, trials, &report_walks, start, |walkers, choices| sums.advance(walkers, choices))
        };

        let count = trials.count as f64;
        let mut alive = trials.count;
        let mut chances = Vec::with_capacity(trials.steps as usize + 1);
        for step in 0..=trials.steps as usize {
            chances.push(alive as f64 / count);
            // `falls[step]` counts the walks that fall on the step after this one.
            alive -= tally.falls.get(step).copied().unwrap_or(0);
        }
        let errors = chances.iter().map(|chance| (chance * (1.0 - chance) / count).sqrt()).collect();
        let all_fell = trials.to_the_fall && can_fall(case);
        let mean_steps = if all_fell { Some(tally.total_steps as f64 / count) } else { None };
        Self { chances, errors, mean_steps }
    }
}

/// Runs the walks, a chunk at a time on each thread, and reports the number in each chunk to `progress`.
///
/// `W` is where a walk stands. `advance` makes one jump for every walk, as [`JumpSums::advance`] does.
fn run_walks<W: Copy + Sync>(
    jump: &Jump,
    Trials { count, seed, steps, to_the_fall }: Trials,
    progress: Progress<'_>,
    start: W,
    advance: impl Fn(&mut Vec<W>, &[u16]) -> [u64; MAX_MOVES] + Sync,
) -> Tally {
    let first_seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let total = Mutex::new(Tally::default());
    (0..count.div_ceil(WALKS_PER_CHUNK)).into_par_iter().for_each(|chunk| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(first_seed.wrapping_add(chunk));
        let size = WALKS_PER_CHUNK.min(count - chunk * WALKS_PER_CHUNK) as usize;
        let mut walkers = vec![start; size];
        let mut choices = vec![0; size];
        let mut tally = Tally::default();
        let mut step = 0;
        while !walkers.is_empty() && (to_the_fall || step < steps) {
            choices.truncate(walkers.len());
            jump.choose(&mut choices, &mut random);
            let falls = advance(&mut walkers, &choices);
            for &fallen in &falls[..jump.length] {
                step += 1;
                tally.record(step, fallen, steps);
            }
        }
        total.lock().unwrap_or_else(PoisonError::into_inner).add(tally);
        progress(size as f64);
    });
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn sums_of_moves_follow_the_same_walks_as_single_moves(case in any_case(3, 70), seed: u64) {
            prop_assume!(case.surface().has_outside());
            let jump = Jump::new(&case);
            let trials = Trials { count: 2_000, seed, steps: 60, to_the_fall: false };
            let (start, sums) = (jump.symmetry.first(case.start()), JumpSums::new(&jump));
            let plain = run_walks(&jump, trials, UNWATCHED, start, |walkers, choices| jump.advance(walkers, choices));
            let summed = run_walks(&jump, trials, UNWATCHED, jump_sums::position(start), |walkers, choices| {
                sums.advance(walkers, choices)
            });
            prop_assert_eq!(summed.falls, plain.falls);
        }

        #[test]
        fn the_table_follows_the_same_walks_as_single_moves(case in any_case(4, 9), seed: u64, count in 1..20_000u64) {
            let trials = Trials { count, seed, steps: 12, to_the_fall: true };
            let plain = Simulation::run(&case, trials, false, UNWATCHED);
            prop_assert_eq!(&Simulation::run(&case, trials, true, UNWATCHED), &plain);
            let cut_short = Simulation::run(&case, Trials { steps: 3, to_the_fall: false, ..trials }, true, UNWATCHED);
            prop_assert_eq!(&cut_short.chances[..], &plain.chances[..4]);
        }
    }
}
