//! Seeded random walks. A seed's walk is promised for good, so the generator, the reduction of its
//! numbers and the order of the moves must never change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::analysis::{Cost, LOOKUP};
use crate::chess::{Board, Case, Move, Route, Square};

/// A knight that has no legal move stays where it is, which the route records as this move.
const STAYED: Move = Move { dx: 0, dy: 0 };

#[derive(Debug, Clone)]
pub(crate) struct Walk {
    board: Board,
    route: Route,
    fell: bool,
    /// A given walk is the user's own, and any other is random.
    pub is_given: bool,
}

impl Walk {
    pub fn cost(case: &Case, steps: u64) -> Cost {
        let (steps, moves) = (steps as f64, f64::from(case.knight().move_count()));
        Cost::new(steps * (moves + LOOKUP), steps * Route::BYTES_PER_MOVE, 0.0)
    }

    /// Makes the falling walk if `may_fall`, and otherwise the legal one.
    pub fn new(case: &Case, steps: u64, seed: u64, may_fall: bool) -> Self {
        let board = case.board();
        let moves = case.knight().move_list();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut square = case.start();
        let mut route = Route::new(Some(board), square, [&moves[..], &[STAYED]].concat());
        let mut fell = false;
        let mut allowed = Vec::with_capacity(moves.len());
        for _ in 0..steps {
            allowed.clear();
            allowed.extend((0..moves.len()).filter(|&i| may_fall || case.landing(square, moves[i]).is_some()));
            if allowed.is_empty() {
                // `STAYED` is listed just after the knight's moves.
                route.push(moves.len());
            } else {
                let choice = allowed[uniform_below(allowed.len() as u64, &mut random) as usize];
                route.push(choice);
                square = route.end();
            }
            if !case.contains(square) {
                fell = true;
                break;
            }
        }
        Self { board, route, fell, is_given: false }
    }

    /// Makes the walk from the start through `rest`, whose last square may be off the board if `may_fall`. The error is
    /// the number, counted from 1, of the first leap that cannot be made.
    pub fn given(case: &Case, rest: &[Square], may_fall: bool) -> Result<Self, usize> {
        let (board, start) = (case.board(), case.start());
        let has_move =
            case.knight().move_list().into_iter().any(|step| may_fall || case.landing(start, step).is_some());
        // A knight with no move stays on its start, as it does in the legal walk of any seed.
        if !has_move && rest.iter().all(|&square| square == start) {
            return Ok(Self { is_given: true, ..Self::new(case, rest.len() as u64, 0, false) });
        }
        let leaps_on_board = rest.iter().take_while(|&&square| case.contains(square)).count();
        let leaps_made = rest.len().min(leaps_on_board + usize::from(may_fall));
        let route = Route::through(board, case.knight(), start, rest[..leaps_made].iter().copied())?;
        if leaps_made < rest.len() {
            return Err(leaps_made + 1);
        }
        Ok(Self { board, route, fell: leaps_on_board < leaps_made, is_given: true })
    }

    /// Returns the number of moves made, including a fall.
    pub fn steps(&self) -> usize {
        self.route.leaps()
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Returns `true` if the knight has no move. Every leap can be undone, so that can happen only at the start.
    pub fn is_stuck(&self) -> bool {
        self.steps() > 0 && self.move_after(0) == STAYED
    }

    /// Returns the number of steps on which the knight leaps.
    pub fn leaps(&self) -> usize {
        if self.is_stuck() { 0 } else { self.steps() }
    }

    pub fn fell(&self) -> bool {
        self.fell
    }

    /// Returns how many squares beyond the board the walk ends, along x and along y.
    pub fn overshoot(&self) -> (u32, u32) {
        self.board.overshoot(std::iter::once(self.route.end()))
    }

    /// Returns the move that follows `step` earlier ones.
    pub fn move_after(&self, step: usize) -> Move {
        self.route.move_after(step)
    }

    /// Returns where the knight is after `step` moves.
    pub fn square(&self, step: usize) -> Square {
        self.route.square(step)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.route.squares()
    }
}

/// Returns a uniform number below `bound`, by Lemire's method of multiplying and rejecting.
fn uniform_below(bound: u64, random: &mut Xoshiro256PlusPlus) -> u64 {
    loop {
        let product = u128::from(random.next_u64()) * u128::from(bound);
        if product as u64 >= bound.wrapping_neg() % bound {
            return (product >> 64) as u64;
        }
    }
}
