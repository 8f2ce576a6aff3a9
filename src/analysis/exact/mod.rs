//! The chain in exact arithmetic: counts of walks, and solves, mostly on a board folded by symmetry.
//!
//! A folded board has one state for each orbit, which is a set of squares that are alike by symmetry.

mod elimination;
pub(crate) mod formula;
pub(crate) mod fraction;
mod recurrence;
mod system;

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};
use petgraph::visit::IntoNeighbors;

use self::elimination::Elimination;
use self::fraction::{Fraction, over_power, reducer};
pub(crate) use self::system::{Solve, is_quick_to_solve};
use super::graph::chain::{Chain, Outside, State};
use super::graph::distances::Distances;
use super::graph::falls::{FallingSquares, can_fall};
use super::graph::lattice::Lattice;
use super::graph::symmetry::{Symmetry, max_orbits};
use super::{Cost, Progress, UNWATCHED};
use crate::chess::{Case, Grid, Square};
use crate::error::Result;
use crate::limits;

/// The memory of a big integer, apart from its digits.
pub(super) const INTEGER_BYTES: f64 = 32.0;

/// Returns the size in bytes of a count of walks of `steps` steps.
fn count_bytes(case: &Case, steps: f64) -> f64 {
    let bits = steps * libm::log2(case.knight().move_count().into());
    bits / 8.0 + INTEGER_BYTES
}

/// Returns the number of characters in a chance after `steps` steps, written as a fraction.
pub(crate) fn fraction_length(case: &Case, steps: f64) -> f64 {
    2.0 * steps * libm::log10(case.knight().move_count().into()) + 4.0
}

/// A product of two numbers of this size takes an operation for each pair of their 32-bit digits.
fn product_operations(bytes: f64) -> f64 {
    (bytes / 4.0) * (bytes / 4.0)
}

/// Reducing a fraction and printing it take a few products.
pub(super) fn fraction_operations(bytes: f64) -> f64 {
    4.0 * product_operations(bytes)
}

/// Returns the cost of making `count` fractions whose terms fit a machine word.
pub(super) fn small_fractions_cost(count: f64) -> Cost {
    Cost::new(count * fraction_operations(INTEGER_BYTES), count * 4.0 * INTEGER_BYTES, 0.0)
}

/// Returns the cost of counting the walks of up to `steps` steps from each of `states` states.
pub(super) fn counting_cost(case: &Case, states: usize, steps: f64) -> Cost {
    let states = states as f64;
    let bytes = count_bytes(case, steps);
    let additions = states * f64::from(case.knight().move_count()) * steps;
    let words = bytes / 8.0;
    let counting = Cost::new(additions * words, 0.0, 2.0 * states * bytes);
    Chain::cost(case, Outside::None, true).as_scratch() + counting
}

pub(crate) fn curve_cost(case: &Case, steps: u64) -> Cost {
    let steps = steps as f64;
    let bytes = count_bytes(case, steps);
    // If no walk can fall, every chance is 1.
    let printed_bytes = if case.surface().has_outside() { bytes } else { 0.0 };
    counting_cost(case, max_orbits(case), steps)
        + Cost::new(steps * fraction_operations(printed_bytes), steps * bytes, 0.0)
}

/// Returns how many steps of the falling walk make fractions as long as `steps` steps of the given walk do.
///
/// The legal walk's denominator is a power of the least common multiple of its squares' numbers of moves. The least
/// common multiple of all the numbers up to m is about eᵐ.
pub(crate) fn equivalent_steps(case: &Case, steps: u64, is_legal: bool) -> f64 {
    let moves = f64::from(case.knight().move_count());
    steps as f64 * if is_legal { moves / libm::log(moves) } else { 1.0 }
}

pub(super) fn map_cost(case: &Case, steps: u64, is_legal: bool) -> Cost {
    let squares = case.board().area();
    let steps = equivalent_steps(case, steps, is_legal);
    let bytes = count_bytes(case, steps);
    let values = Cost::new(squares as f64 * fraction_operations(bytes), squares as f64 * bytes * 2.0, 0.0);
    counting_cost(case, squares, steps) + values
}

pub(crate) fn check_solvable(case: &Case, unknowns: usize) -> Result<()> {
    limits::EXACT_SOLVE.check(unknowns as f64, || format!("the {} board", case.surface().name()))
}

/// Returns the cost of a solve whose values are then spread over `squares` squares.
pub(super) fn solved_map_cost(case: &Case, solve: Solve, squares: f64) -> Cost {
    let bytes = count_bytes(case, solve.unknowns(case) as f64);
    // Only the start's class has visits or hitting times.
    let classes = if solve == Solve::Lifetimes { 1.0 } else { Lattice::of_case(case).index() as f64 };
    let printing = squares / classes * fraction_operations(bytes / classes);
    solve.cost(case) + Cost::new(printing, squares * 4.0 * bytes, 0.0)
}

/// The number of walks of one length that stay on the board, from every state.
pub(super) struct WalkCounts {
    chain: Chain,
    counts: Vec<BigInt>,
    spare: Vec<BigInt>,
}

impl WalkCounts {
    /// Counts the walks that end anywhere on the board.
    pub fn surviving(case: &Case) -> Self {
        Self::new(Chain::folded(case, Outside::None), 1)
    }

    /// Counts the walks that end on the start. Read backwards, they are the walks that begin there.
    fn to_start(case: &Case) -> Self {
        let mut walks = Self::new(folded_about_start(case), 0);
        walks.counts[walks.chain.board_state(case.start()) as usize] = BigInt::one();
        walks
    }

    fn new(chain: Chain, count: u8) -> Self {
        let counts = vec![BigInt::from(count); chain.states() as usize];
        Self { chain, spare: counts.clone(), counts }
    }

    fn lengthen(&mut self) {
        for (state, sum) in (0..).zip(&mut self.spare) {
            *sum = self.chain.neighbors(state).map(|to| &self.counts[to as usize]).sum();
        }
        std::mem::swap(&mut self.counts, &mut self.spare);
    }

    /// Returns the counts from the start of `case`, for walks of each length in turn.
    pub fn sequence(mut self, case: &Case) -> impl Iterator<Item = BigInt> + use<> {
        let start = self.chain.board_state(case.start()) as usize;
        std::iter::repeat_with(move || {
            let count = self.counts[start].clone();
            self.lengthen();
            count
        })
    }

    fn chances(mut self, case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
        let operations = counting_cost(case, self.counts.len(), steps as f64).operations;
        for _ in 0..steps {
            self.lengthen();
            progress(operations / steps as f64);
        }
        let chances = self.counts.into_iter().map(reducer(case.knight().move_count().into(), steps));
        unfolded(&self.chain, &chances.collect::<Vec<_>>())
    }
}

fn folded_about_start(case: &Case) -> Chain {
    Chain::new(case, Outside::None, Some(Symmetry::fixing_start(case)))
}

/// Gives each square the value of its state. Blocked squares get 0.
fn unfolded(chain: &Chain, values: &[Fraction]) -> Grid<Fraction> {
    let value = |square: Square| {
        if chain.surface().contains(square) {
            values[chain.board_state(square) as usize].clone()
        } else {
            Fraction::zero()
        }
    };
    Grid::on(chain.board(), value)
}

/// Returns the survival from the start, after 0 to `steps` steps.
pub(crate) fn curve(case: &Case, steps: u64, progress: Progress<'_>) -> Vec<Fraction> {
    let moves = case.knight().move_count();
    let operations = curve_cost(case, steps).operations;
    let mut all_walks = BigInt::one();
    let mut chances = Vec::with_capacity(steps as usize + 1);
    for (step, count) in (0..=steps).zip(WalkCounts::surviving(case).sequence(case)) {
        chances.push(over_power(count, moves, step, all_walks.clone()));
        all_walks *= moves;
        progress(operations / (steps + 1) as f64);
    }
    chances
}

pub(super) fn survival(case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
    WalkCounts::surviving(case).chances(case, steps, progress)
}

pub(super) fn occupancy(case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
    WalkCounts::to_start(case).chances(case, steps, progress)
}

/// The chances are kept as whole numbers over one denominator. Each step multiplies that by a common multiple of the
/// squares' numbers of moves.
pub(super) fn legal_occupancy(case: &Case, steps: u64, progress: Progress<'_>) -> Grid<Fraction> {
    let mut walks = WalkCounts::to_start(case);
    let move_counts: Vec<usize> = (0..walks.chain.states()).map(|state| walks.chain.move_count(state)).collect();
    let is_stuck = move_counts[walks.chain.board_state(case.start()) as usize] == 0;
    let steps = if is_stuck { 0 } else { steps };
    let multiple = move_counts.iter().fold(BigInt::one(), |multiple, &count| multiple.lcm(&count.max(1).into()));
    let weights: Vec<BigInt> = move_counts.iter().map(|&count| &multiple / count.max(1)).collect();
    let operations = counting_cost(case, move_counts.len(), equivalent_steps(case, steps, true)).operations;
    for _ in 0..steps {
        walks.counts.iter_mut().zip(&weights).for_each(|(count, weight)| *count *= weight);
        walks.lengthen();
        progress(operations / steps as f64);
    }
    let chances: Vec<Fraction> = walks.counts.into_iter().map(reducer(multiple, steps)).collect();
    unfolded(&walks.chain, &chances)
}

/// Eliminates `D − A` over the on-board states, where `D` is the `diagonal` and `A` counts moves.
/// A state without a diagonal entry gets a row of the identity, which holds it at 0.
fn eliminate(chain: &Chain, diagonal: impl Fn(State) -> Option<i64>) -> Elimination {
    let states = chain.board_states();
    Elimination::new((0..states).map(|state| {
        let mut row = vec![0; states as usize];
        if let Some(entry) = diagonal(state) {
            row[state as usize] = entry;
            for to in chain.on_board_neighbours(state) {
                row[to as usize] -= 1;
            }
        } else {
            row[state as usize] = 1;
        }
        row
    }))
}

/// Eliminates I − Q, times the number of moves. It leaves out the states from which the walk never ends.
pub(super) fn eliminate_falling(case: &Case, chain: &Chain) -> Elimination {
    let falls = FallingSquares::of(case);
    eliminate(chain, |state| falls.ends_from(chain.square(state)?).then_some(chain.moves().len() as i64))
}

fn solved(chain: &Chain, system: &Elimination, right: impl Fn(State) -> i64) -> Grid<Fraction> {
    unfolded(chain, &system.fractions(|state| right(state as State)))
}

/// Returns the expected steps of the falling walk from every square. They mean nothing where it never ends.
pub(super) fn lifetimes(case: &Case) -> Grid<Fraction> {
    let chain = Chain::folded(case, Outside::None);
    solved(&chain, &eliminate_falling(case, &chain), |_| chain.moves().len() as i64)
}

/// Returns the expected steps of the falling walk from the start, or `None` if it can never fall.
pub(crate) fn expected_steps(case: &Case) -> Option<Fraction> {
    if !can_fall(case) {
        return None;
    }
    let chain = Chain::folded(case, Outside::None);
    let system = eliminate_falling(case, &chain);
    let mut numerators = system.numerators(|_| chain.moves().len() as i64);
    let numerator = numerators.swap_remove(chain.board_state(case.start()) as usize);
    Some(Fraction::new(numerator, system.determinant().clone()))
}

/// Returns the expected visits to every square by the falling walk from the start. That walk must end.
pub(super) fn visits(case: &Case) -> Grid<Fraction> {
    let chain = folded_about_start(case);
    let start = chain.board_state(case.start());
    let moves = chain.moves().len() as i64;
    let distances = Distances::new(case, UNWATCHED);
    let system = eliminate(&chain, |state| distances.to(chain.square(state)?).map(|_| moves));
    solved(&chain, &system, |state| if state == start { moves } else { 0 })
}

/// Returns the mean steps of the legal walk to the start. Squares that cannot reach the start get 0.
pub(super) fn hitting_times(case: &Case, distances: &Distances) -> Grid<Fraction> {
    let chain = folded_about_start(case);
    let legal_moves = |state: State| moves_before_stopping(&chain, distances, state);
    solved(&chain, &eliminate(&chain, legal_moves), |state| legal_moves(state).unwrap_or(0))
}

/// Counts a state's legal moves in the walk that stops at the start. Returns `None` on the start and outside its class.
fn moves_before_stopping(chain: &Chain, distances: &Distances, state: State) -> Option<i64> {
    let distance = distances.to(chain.square(state)?)?;
    (distance > 0).then(|| chain.move_count(state) as i64)
}

/// Returns the mean steps of the legal walk from the start. Squares that it cannot reach get 0.
///
/// As in `markov::arrival`, a round trip follows from the diagonal of the inverse, and the way there exceeds the way
/// back by the same amount throughout an orbit.
pub(super) fn arrival_times(case: &Case, distances: &Distances) -> Grid<Fraction> {
    let chain = Chain::legal(case);
    let legal_moves = |state: usize| moves_before_stopping(&chain, distances, state as State);
    let system = eliminate(&chain, |state| legal_moves(state as usize));
    let ways_back = system.numerators(|state| legal_moves(state).unwrap_or(0));
    let total_moves: usize =
        distances.reached_squares().map(|square| chain.move_count(chain.board_state(square))).sum();
    let symmetry = Symmetry::of(case.surface());
    let mut excess_of_orbit = BTreeMap::from([(symmetry.first(case.start()), BigInt::zero())]);
    Grid::on(case.board(), |square| {
        if distances.to(square).is_none() {
            return Fraction::zero();
        }
        let goal = chain.board_state(square) as usize;
        let excess = excess_of_orbit.entry(symmetry.first(square)).or_insert_with(|| {
            let resistance = system.numerators(|state| i64::from(state == goal)).swap_remove(goal);
            resistance * total_moves - &ways_back[goal] * 2
        });
        Fraction::new(&ways_back[goal] + &*excess, system.determinant().clone())
    })
}
