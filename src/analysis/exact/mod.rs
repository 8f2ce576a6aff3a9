//! The chain in exact arithmetic: counts of walks, and solves, each on a board folded by symmetry.

mod elimination;
pub(crate) mod formula;
pub(crate) mod fraction;
mod recurrence;

use num_bigint::BigInt;
use num_traits::{One, Pow};
use petgraph::visit::IntoNeighbors;

use self::elimination::Eliminated;
use self::fraction::{Fraction, over_power};
use super::graph::chain::{Chain, Outside, State};
use super::graph::distances::Distances;
use super::graph::symmetry::{Symmetry, orbit_count};
use super::{Cost, Progress};
use crate::chess::{Case, Grid};
use crate::error::Result;
use crate::limits;

/// The size in bytes of a count of walks of `steps` steps.
fn count_bytes(case: &Case, steps: f64) -> f64 {
    steps * libm::log2(case.knight().move_count().into()) / 8.0 + 32.0
}

/// The characters in a chance of `steps` steps, as a fraction.
pub(crate) fn fraction_length(case: &Case, steps: f64) -> f64 {
    2.0 * steps * libm::log10(case.knight().move_count().into()) + 4.0
}

/// The work of reducing a fraction of this many bytes and printing it.
pub(super) fn print_work(bytes: f64) -> f64 {
    bytes * bytes * 0.2 + 300.0
}

pub(super) fn counting_cost(case: &Case, states: usize, steps: f64) -> Cost {
    let (states, bytes) = (states as f64, count_bytes(case, steps));
    let work = states * f64::from(case.knight().move_count()) * steps * (10.0 + bytes / 16.0);
    Chain::cost(case, Outside::None, true).passing() + Cost::new(work, 0.0, 2.0 * states * bytes)
}

pub(crate) fn curve_cost(case: &Case, steps: u64) -> Cost {
    let (steps, bytes) = (steps as f64, count_bytes(case, steps as f64));
    counting_cost(case, orbit_count(case.board()), steps) + Cost::new(steps * print_work(bytes), steps * bytes, 0.0)
}

pub(super) fn map_cost(case: &Case, steps: u64) -> Cost {
    let (squares, bytes) = (case.board().area(), count_bytes(case, steps as f64));
    let values = Cost::new(squares as f64 * print_work(bytes), squares as f64 * bytes * 2.0, 0.0);
    counting_cost(case, squares, steps as f64) + values
}

/// Whether the expected steps come exactly beside an exact curve, which must not wait long for them.
pub(crate) fn can_solve(case: &Case) -> bool {
    const QUICK_WORK: f64 = 5e9;
    let is_small = |count: usize| limits::EXACT_SOLVE.admits(count as f64);
    let orbits = orbit_count(case.board());
    let cost = solve_cost(case, orbits, 1);
    is_small(case.board().area()) || (is_small(orbits) && cost.work < QUICK_WORK && cost.memory() < 1e8)
}

pub(crate) fn check_solvable(case: &Case, unknowns: usize) -> Result<()> {
    limits::EXACT_SOLVE.check(unknowns as f64, || format!("the {} board", case.board().size()))
}

/// Of a solve whose values are then spread over so many squares.
pub(super) fn solved_map_cost(case: &Case, unknowns: usize, squares: f64) -> Cost {
    let bytes = count_bytes(case, unknowns as f64);
    solve_cost(case, unknowns, 1) + Cost::new(squares * print_work(bytes), squares * 4.0 * bytes, 0.0)
}

/// Of eliminating among `states` states, and then solving and reducing for `rights` right-hand sides.
pub(crate) fn solve_cost(case: &Case, states: usize, rights: usize) -> Cost {
    let (board, size) = (case.board(), states as f64);
    // A rank holds fewer states than squares when the board is folded.
    let rank = f64::from(board.width()).min(2.0 * size / f64::from(board.height().div_ceil(2)));
    let reach = f64::from(case.knight().longest_leap()) * (rank + 1.0);
    let band = (if board.wraps_y() { 2.0 * reach } else { reach }).min(size / 2.0) + 1.0;
    let bytes = count_bytes(case, size);
    let product = 60.0 + bytes * bytes / 60.0;
    let work = size * band * (band + 2.0 * rights as f64) * product + size * rights as f64 * 3.0 * print_work(bytes);
    Chain::cost(case, Outside::None, true).passing()
        + Cost::new(work, size * rights as f64 * 2.0 * bytes, size * band * 2.0 * bytes)
}

/// Counts of on-board walks of one length from every state.
pub(super) struct WalkCounts {
    chain: Chain,
    counts: Vec<BigInt>,
    spare: Vec<BigInt>,
}

impl WalkCounts {
    /// Of walks that end anywhere.
    pub fn surviving(case: &Case) -> Self {
        Self::new(case, Symmetry::Whole, 1)
    }

    /// Of walks that end on the start, which read backwards are those that begin there.
    fn to_start(case: &Case) -> Self {
        let mut walks = Self::new(case, Symmetry::fixing(case.board(), case.start()), 0);
        walks.counts[walks.chain.board_state(case.start()) as usize] = BigInt::one();
        walks
    }

    fn new(case: &Case, symmetry: Symmetry, count: u8) -> Self {
        let chain = Chain::new(case, Outside::None, symmetry);
        let counts = vec![BigInt::from(count); chain.states() as usize];
        Self { chain, spare: counts.clone(), counts }
    }

    fn lengthen(&mut self) {
        for (state, sum) in (0..).zip(&mut self.spare) {
            *sum = self.chain.neighbors(state).map(|to| &self.counts[to as usize]).sum();
        }
        std::mem::swap(&mut self.counts, &mut self.spare);
    }

    /// The counts from the start of `case`, for walks of each length in turn.
    pub fn sequence(mut self, case: &Case) -> impl Iterator<Item = BigInt> + use<> {
        let start = self.chain.board_state(case.start()) as usize;
        std::iter::repeat_with(move || {
            let count = self.counts[start].clone();
            self.lengthen();
            count
        })
    }

    fn chances(mut self, case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
        let work = counting_cost(case, self.counts.len(), steps as f64).work;
        for _ in 0..steps {
            self.lengthen();
            progress(work / steps as f64);
        }
        let moves = case.knight().move_count();
        let all_walks = BigInt::from(moves).pow(steps);
        let chances = self.counts.into_iter().map(|count| over_power(count, moves, steps, all_walks.clone()));
        unfolded(&self.chain, &chances.collect::<Vec<_>>())
    }
}

fn unfolded(chain: &Chain, values: &[Fraction]) -> Grid<Fraction> {
    Grid::on(chain.board(), |square| values[chain.board_state(square) as usize].clone())
}

/// Survival from the start, after 0 to `steps` steps.
pub(crate) fn curve(case: &Case, steps: u64, progress: Progress<'_>) -> Vec<Fraction> {
    let (moves, work) = (case.knight().move_count(), curve_cost(case, steps).work);
    let mut all_walks = BigInt::one();
    let chance = |(step, count): (u64, BigInt)| {
        let chance = over_power(count, moves, step, all_walks.clone());
        all_walks *= moves;
        progress(work / (steps + 1) as f64);
        chance
    };
    (0..=steps).zip(WalkCounts::surviving(case).sequence(case)).map(chance).collect()
}

pub(super) fn survival(case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
    WalkCounts::surviving(case).chances(case, steps, progress)
}

pub(super) fn occupancy(case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
    WalkCounts::to_start(case).chances(case, steps, progress)
}

/// `D − A` over the on-board states, where `A` counts moves. A state without a diagonal is held at 0.
fn eliminate(chain: &Chain, diagonal: impl Fn(State) -> Option<i64>) -> Eliminated {
    let states = chain.board_states();
    Eliminated::new((0..states).map(|state| {
        let mut row = vec![0; states as usize];
        row[state as usize] = diagonal(state).unwrap_or(1);
        if diagonal(state).is_some() {
            chain.on_board_neighbours(state).for_each(|to| row[to as usize] -= 1);
        }
        row
    }))
}

/// I − Q, times the number of moves. The board must have an edge.
pub(super) fn eliminate_falling(chain: &Chain) -> Eliminated {
    eliminate(chain, |_| Some(chain.moves().len() as i64))
}

fn solved(chain: &Chain, system: &Eliminated, right: impl Fn(State) -> i64) -> Grid<Fraction> {
    let numerators = system.solve(|state| right(state as State));
    let values = numerators.into_iter().map(|value| Fraction::new(value, system.determinant().clone()));
    unfolded(chain, &values.collect::<Vec<_>>())
}

/// The board must have an edge.
pub(super) fn lifetimes(case: &Case) -> Grid<Fraction> {
    let chain = Chain::new(case, Outside::None, Symmetry::Whole);
    solved(&chain, &eliminate_falling(&chain), |_| chain.moves().len() as i64)
}

/// `None` if the walk can never fall.
pub(crate) fn expected_steps(case: &Case) -> Option<Fraction> {
    if !case.board().has_edge() {
        return None;
    }
    let chain = Chain::new(case, Outside::None, Symmetry::Whole);
    let system = eliminate_falling(&chain);
    let mut numerators = system.solve(|_| chain.moves().len() as i64);
    let numerator = numerators.swap_remove(chain.board_state(case.start()) as usize);
    Some(Fraction::new(numerator, system.determinant().clone()))
}

/// The board must have an edge.
pub(super) fn visits(case: &Case) -> Grid<Fraction> {
    let chain = Chain::new(case, Outside::None, Symmetry::fixing(case.board(), case.start()));
    let (start, moves) = (chain.board_state(case.start()), chain.moves().len() as i64);
    solved(&chain, &eliminate_falling(&chain), |state| if state == start { moves } else { 0 })
}

/// 0 where the start is out of reach.
pub(super) fn hitting_times(case: &Case, distances: &Distances) -> Grid<Fraction> {
    let chain = Chain::new(case, Outside::None, Symmetry::fixing(case.board(), case.start()));
    let legal_moves = |state: State| {
        let distance = chain.square(state).and_then(|square| distances.to(square));
        (distance? > 0).then(|| chain.neighbors(state).count() as i64)
    };
    solved(&chain, &eliminate(&chain, legal_moves), |state| legal_moves(state).unwrap_or(0))
}
