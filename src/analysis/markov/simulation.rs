//! Monte Carlo estimates of survival, from independent falling walks.
//!
//! Walks run in chunks that are seeded by their number and tallied in whole numbers, so threads
//! cannot change the result. All the walks of a chunk advance together, a jump of several moves at
//! a time, so following them further never changes the steps already tallied.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::jump::{Jump, LONGEST};
use crate::analysis::graph::symmetry::Symmetry;
use crate::analysis::kernels::jump_table::JumpTable;
use crate::analysis::{Cost, Progress};
use crate::chess::Case;

const CHUNK: u64 = 1 << 13;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Trials {
    pub count: u64,
    pub seed: u64,
    /// The last step of the curve.
    pub steps: u64,
    /// Whether every walk is followed past that, to its fall.
    pub to_the_fall: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Simulation {
    /// The share of the walks still on the board after each step.
    pub chances: Vec<f64>,
    /// One standard error of each.
    pub errors: Vec<f64>,
    /// The mean length of a walk, if all were followed to a fall.
    pub mean_steps: Option<f64>,
}

#[derive(Default)]
struct Tally {
    /// How many fell on each step of the curve, from step 1.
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

    fn merged(mut self, other: Self) -> Self {
        self.falls.resize(self.falls.len().max(other.falls.len()), 0);
        self.falls.iter_mut().zip(other.falls).for_each(|(sum, fallen)| *sum += fallen);
        Self { total_steps: self.total_steps + other.total_steps, ..self }
    }
}

/// The height of a walk is a martingale, which bounds the mean time that it takes to leave a strip.
fn mean_steps_bound(case: &Case, trials: Trials) -> f64 {
    let board = case.board();
    let start = case.start();
    let spread = case.knight().spread();
    let leap = f64::from(case.knight().longest_leap());
    let across = |place: i64, side: u32| (place as f64 + leap) * (f64::from(side) - 1.0 - place as f64 + leap) / spread;
    let vertical = across(start.y, board.height());
    let bound = if board.wraps_x() { vertical } else { vertical.min(across(start.x, board.width())) };
    if trials.to_the_fall { bound } else { bound.min(trials.steps as f64) }
}

impl Simulation {
    pub fn cost(case: &Case, trials: Trials) -> Cost {
        let jump = Jump::new(case);
        let steps = trials.count as f64 * (mean_steps_bound(case, trials) + jump.length as f64);
        let work = if JumpTable::fits(&jump) { 0.5 } else { 5.0 } * if case.board().has_edge() { steps } else { 0.0 };
        Cost::new(work, trials.steps as f64 * 16.0, trials.steps as f64 * 32.0 + 3e7)
    }

    pub fn new(case: &Case, trials: Trials, progress: Progress<'_>) -> Self {
        let jump = Jump::new(case);
        let jumps = trials.count as f64 * (mean_steps_bound(case, trials) / jump.length as f64 + 1.0);
        Self::run(case, trials, JumpTable::is_faster(&jump, jumps), progress)
    }

    fn run(case: &Case, trials: Trials, tabulate: bool, progress: Progress<'_>) -> Self {
        let jump = Jump::new(case);
        let start = Symmetry::Whole.first(case.board(), case.start());
        let work = Self::cost(case, trials).work;
        let runner = Runner { jump: &jump, trials, progress: &|walks| progress(work * walks / trials.count as f64) };
        let tally = if !case.board().has_edge() {
            Tally::default()
        } else if tabulate {
            let table = JumpTable::new(case, &jump);
            runner.tally(table.walker(start), |walkers, choices| table.advance(walkers, choices))
        } else {
            runner.tally(start, |walkers, choices| jump.advance(walkers, choices))
        };

        let (count, mut alive) = (trials.count as f64, trials.count);
        let falls = std::iter::once(0).chain(tally.falls).chain(std::iter::repeat(0));
        let share_left = |fallen: u64| {
            alive -= fallen;
            alive as f64 / count
        };
        let chances: Vec<f64> = falls.take(trials.steps as usize + 1).map(share_left).collect();
        Self {
            errors: chances.iter().map(|chance| (chance * (1.0 - chance) / count).sqrt()).collect(),
            chances,
            mean_steps: (trials.to_the_fall && case.board().has_edge()).then(|| tally.total_steps as f64 / count),
        }
    }
}

struct Runner<'a> {
    jump: &'a Jump,
    trials: Trials,
    /// Told of walks finished.
    progress: Progress<'a>,
}

impl Runner<'_> {
    fn tally<W: Copy + Sync>(&self, start: W, advance: impl Fn(&mut Vec<W>, &[u16]) -> [u64; LONGEST] + Sync) -> Tally {
        let Trials { count, seed, steps, to_the_fall } = self.trials;
        let first_seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let run_chunk = |mut tally: Tally, chunk: u64| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(first_seed.wrapping_add(chunk));
            let size = CHUNK.min(count - chunk * CHUNK) as usize;
            let (mut walkers, mut choices, mut step) = (vec![start; size], vec![0; size], 0);
            while !walkers.is_empty() && (to_the_fall || step < steps) {
                choices.truncate(walkers.len());
                self.jump.choose(&mut choices, &mut random);
                for &fallen in &advance(&mut walkers, &choices)[..self.jump.length] {
                    step += 1;
                    tally.record(step, fallen, steps);
                }
            }
            (self.progress)(size as f64);
            tally
        };
        (0..count.div_ceil(CHUNK)).into_par_iter().fold(Tally::default, run_chunk).reduce(Tally::default, Tally::merged)
    }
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
        fn the_table_follows_the_same_walks_as_single_moves(case in any_case(4, 9), seed: u64, count in 1..20_000u64) {
            let trials = Trials { count, seed, steps: 12, to_the_fall: true };
            let plain = Simulation::run(&case, trials, false, UNWATCHED);
            prop_assert_eq!(&Simulation::run(&case, trials, true, UNWATCHED), &plain);
            let cut_short = Simulation::run(&case, Trials { steps: 3, to_the_fall: false, ..trials }, true, UNWATCHED);
            prop_assert_eq!(&cut_short.chances[..], &plain.chances[..4]);
        }
    }
}
