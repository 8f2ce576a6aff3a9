//! Where the falling walk ends, if it starts on a square chosen at random.

use std::collections::HashMap;

use crate::analysis::fields::{Field, FieldQuery, FieldValues};
use crate::chess::{Case, Square};

/// A case with more squares × moves than this would take too long to solve for the sake of a picture.
const MAX_MOVES: usize = 20_000;

/// A positive number for each of some squares.
#[derive(Default)]
pub(crate) struct Amounts(HashMap<Square, f64>);

impl Amounts {
    fn add(&mut self, square: Square, amount: f64) {
        *self.0.entry(square).or_default() += amount;
    }

    pub fn get(&self, square: Square) -> Option<f64> {
        self.0.get(&square).copied()
    }

    pub fn min(&self) -> f64 {
        self.0.values().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn max(&self) -> f64 {
        self.0.values().copied().fold(0.0, f64::max)
    }
}

#[derive(Default)]
pub(crate) struct Endings {
    /// The chance that the fall lands on each square off the board.
    pub landings: Amounts,
    /// The chance that each square of the board is the walk's last.
    pub last_squares: Amounts,
    /// The mean number of moves from each square, the fall included.
    pub lifetimes: Amounts,
}

impl Endings {
    /// Returns `None` if the board is large. The walk must end from every square, or some amounts are NaN.
    ///
    /// Every move has its reverse, so the visits to a square from all starts add up to the lifetime from that square.
    pub fn of(case: &Case) -> Option<Self> {
        let moves = case.knight().move_list();
        if case.board().area().saturating_mul(moves.len()) > MAX_MOVES {
            return None;
        }
        let query = FieldQuery { field: Field::Lifetime, steps: 0, exact: false, legal: false };
        let lifetimes = FieldValues::new(case, query, &|_| {}).ok()?.values;
        let mut endings = Self::default();
        for from in case.squares() {
            let visits = lifetimes.at(from) / case.square_count() as f64;
            endings.lifetimes.add(from, *lifetimes.at(from));
            for &step in moves.iter().filter(|&&step| case.landing(from, step).is_none()) {
                endings.landings.add(case.board().step(from, step), visits / moves.len() as f64);
                endings.last_squares.add(from, visits / moves.len() as f64);
            }
        }
        Some(endings)
    }
}
