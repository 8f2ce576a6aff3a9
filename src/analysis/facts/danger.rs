//! Where on its board the falling walk is at risk.

use std::collections::{HashMap, VecDeque};

use super::walk::count_fatal_moves;
use crate::analysis::markov::stepper::Stepper;
use crate::chess::{Case, Grid, Move, Square};

/// A case with more squares × moves than this would take too long to explain.
const MAX_LEAPS: usize = 1_000_000;

/// Returns the chance of a fall from a square where this many of the knight's moves fall off.
pub(crate) fn risk(case: &Case, falls: u32) -> f64 {
    f64::from(falls) / f64::from(case.knight().move_count())
}

/// Returns the chance of a fall at the first step.
pub(crate) fn first_risk(case: &Case) -> f64 {
    risk(case, count_fatal_moves(case, &case.knight().move_list(), case.start()) as u32)
}

pub(crate) struct Danger {
    /// The number of moves from each square that fall off. A blocked square has 0.
    pub falls: Grid<u32>,
    /// The number of squares from which no move falls off.
    pub safe_count: u64,
    /// The share of all the moves from all the squares that fall off.
    pub share: f64,
}

impl Danger {
    pub fn is_quick_for(case: &Case) -> bool {
        case.board().area().saturating_mul(case.knight().move_count() as usize) <= MAX_LEAPS
    }

    pub fn of(case: &Case) -> Self {
        let moves = case.knight().move_list();
        let count = |square| count_fatal_moves(case, &moves, square) as u32;
        let falls = Grid::on(case.board(), |square| if case.contains(square) { count(square) } else { 0 });
        let safe_count = case.squares().filter(|&square| *falls.at(square) == 0).count() as u64;
        let total: u32 = falls.values().iter().sum();
        Self { falls, safe_count, share: f64::from(total) / (case.square_count() * moves.len()) as f64 }
    }
}

/// Where the walks that have survived some steps stand.
pub(crate) struct Survivors {
    pub steps: usize,
    pub chances: Grid<f64>,
    /// The share of them that fall at the next step.
    pub next_loss: f64,
}

impl Survivors {
    /// Returns the survivors of `steps`, or of one step fewer if only those are at risk. A knight that changes colour
    /// can land on a lone block only at every second step, and the steps between would make the board look safe.
    pub fn near(case: &Case, danger: &Danger, steps: usize) -> Option<Self> {
        let latest = Self::after(case, danger, steps)?;
        if latest.next_loss > 0.0 || steps <= 1 {
            return Some(latest);
        }
        Self::after(case, danger, steps - 1).filter(|earlier| earlier.next_loss > 0.0).or(Some(latest))
    }

    /// Returns `None` if no walk survives `steps`.
    fn after(case: &Case, danger: &Danger, steps: usize) -> Option<Self> {
        let is_legal = false;
        let mut stepper = Stepper::occupancy(case, is_legal);
        (0..steps).for_each(|_| stepper.advance());
        let chances = stepper.grid();
        let total: f64 = case.squares().map(|square| chances.at(square)).sum();
        let falling: f64 = case.squares().map(|square| chances.at(square) * f64::from(*danger.falls.at(square))).sum();
        let next_loss = falling / f64::from(case.knight().move_count()) / total;
        (total > 0.0).then_some(Self { steps, chances, next_loss })
    }
}

/// Returns a shortest walk from the start that falls off, as each move with the square that it leaves.
pub(crate) fn quickest_fall(case: &Case) -> Option<Vec<(Square, Move)>> {
    let moves = case.knight().move_list();
    let mut arrivals = HashMap::from([(case.start(), None)]);
    let mut queue = VecDeque::from([case.start()]);
    while let Some(square) = queue.pop_front() {
        for &step in &moves {
            let Some(landing) = case.landing(square, step) else {
                let mut walk: Vec<_> =
                    std::iter::successors(Some((square, step)), |(from, _)| arrivals[from]).collect();
                walk.reverse();
                return Some(walk);
            };
            arrivals.entry(landing).or_insert_with(|| {
                queue.push_back(landing);
                Some((square, step))
            });
        }
    }
    None
}
