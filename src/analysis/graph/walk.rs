//! Seeded random walks. A seed's walk is promised for good, so the generator, the reduction of its
//! numbers and the order of the moves must never change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::analysis::Cost;
use crate::chess::{Board, Case, Move, Square};

/// The choice recorded for a knight that has no legal move.
const STAYED: u8 = u8::MAX;

/// A walk, in five bytes a step.
#[derive(Debug, Clone)]
pub(crate) struct Walk {
    board: Board,
    moves: Vec<Move>,
    /// The on-board squares stood on, by index.
    stood_on: Vec<u32>,
    /// The index in `moves` of each move made, or [`STAYED`].
    choices: Vec<u8>,
}

impl Walk {
    pub fn cost(case: &Case, steps: u64) -> Cost {
        const WORK_PER_STEP: f64 = 10.0;
        const WORK_PER_MOVE_TRIED: f64 = 2.0;
        // Twice what a step needs, since the lists grow by doubling.
        const BYTES_PER_STEP: f64 = 10.0;

        let step_work = WORK_PER_STEP + WORK_PER_MOVE_TRIED * f64::from(case.knight().move_count());
        Cost::new(steps as f64 * step_work, steps as f64 * BYTES_PER_STEP, 0.0)
    }

    /// The falling walk if `may_fall`, and otherwise the legal one.
    pub fn new(case: &Case, steps: u64, seed: u64, may_fall: bool) -> Self {
        let board = case.board();
        let moves = case.knight().moves();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut square = case.start();
        let mut stood_on = vec![board.index(square) as u32];
        let mut choices = Vec::new();
        let mut allowed = Vec::with_capacity(moves.len());
        for _ in 0..steps {
            allowed.clear();
            allowed.extend((0..moves.len()).filter(|&i| may_fall || board.contains(board.step(square, moves[i]))));
            if allowed.is_empty() {
                choices.push(STAYED);
            } else {
                let choice = allowed[uniform_below(allowed.len() as u64, &mut random) as usize];
                choices.push(choice as u8);
                square = board.step(square, moves[choice]);
            }
            if !board.contains(square) {
                break;
            }
            stood_on.push(board.index(square) as u32);
        }
        Self { board, moves, stood_on, choices }
    }

    /// The moves made, a fall included.
    pub fn steps(&self) -> usize {
        self.choices.len()
    }

    /// Whether the knight has no move. Every leap can be undone, so that can only be at the start.
    pub fn is_stuck(&self) -> bool {
        self.choices.first() == Some(&STAYED)
    }

    /// The steps on which the knight leaps.
    pub fn leaps(&self) -> usize {
        if self.is_stuck() { 0 } else { self.steps() }
    }

    pub fn fell(&self) -> bool {
        self.stood_on.len() == self.choices.len()
    }

    /// How many squares beyond the board it ends, along x and along y.
    pub fn overshoot(&self) -> (u32, u32) {
        let end = self.square(self.steps());
        let beyond = |place: i64, side: u32| (-place).max(place + 1 - i64::from(side)).max(0) as u32;
        (beyond(end.x, self.board.width()), beyond(end.y, self.board.height()))
    }

    /// The move that follows `step` earlier ones.
    pub fn move_after(&self, step: usize) -> Move {
        self.moves.get(usize::from(self.choices[step])).copied().unwrap_or(Move { dx: 0, dy: 0 })
    }

    /// Where the knight is after `step` moves.
    pub fn square(&self, step: usize) -> Square {
        match self.stood_on.get(step) {
            Some(&index) => self.board.square(index as usize),
            None => self.board.step(self.square(step - 1), self.move_after(step - 1)),
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..=self.steps()).map(|step| self.square(step))
    }
}

/// A uniform number below `bound`, by Lemire's multiply-and-reject.
fn uniform_below(bound: u64, random: &mut Xoshiro256PlusPlus) -> u64 {
    loop {
        let product = u128::from(random.next_u64()) * u128::from(bound);
        if product as u64 >= bound.wrapping_neg() % bound {
            return (product >> 64) as u64;
        }
    }
}
