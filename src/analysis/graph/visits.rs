//! The time and the number of a walk's visits to each square.

use super::walk::Walk;
use crate::chess::{Board, Case, Square};

/// The start counts as a visit, at move 0.
pub(crate) struct Visits {
    board: Board,
    board_square_count: u64,
    first_visit_steps: Vec<u32>,
    counts: Vec<u32>,
    /// The walk visits this many squares.
    pub squares: u64,
    /// No square has more visits than this.
    pub max: u32,
    /// This move is the last that finds a new square.
    pub last_discovery: usize,
}

impl Visits {
    pub fn new(case: &Case, walk: &Walk) -> Self {
        let board = case.board();
        let board_square_count = case.square_count() as u64;
        let (first_visit_steps, counts) = (vec![0; board.area()], vec![0; board.area()]);
        let mut visits =
            Self { board, board_square_count, first_visit_steps, counts, squares: 0, max: 0, last_discovery: 0 };
        for step in (0..=walk.leaps()).filter(|&step| case.contains(walk.square(step))) {
            let index = board.index(walk.square(step));
            if visits.counts[index] == 0 {
                visits.first_visit_steps[index] = step as u32;
                visits.squares += 1;
                visits.last_discovery = step;
            }
            visits.counts[index] += 1;
            visits.max = visits.max.max(visits.counts[index]);
        }
        visits
    }

    pub fn count(&self, square: Square) -> u32 {
        self.counts[self.board.index(square)]
    }

    /// Returns the move that first lands on `square`.
    pub fn first(&self, square: Square) -> Option<usize> {
        (self.count(square) > 0).then(|| self.first_visit_steps[self.board.index(square)] as usize)
    }

    /// Returns the visited squares in state order.
    pub fn visited(&self) -> impl Iterator<Item = Square> {
        self.board.squares().filter(|&square| self.count(square) > 0)
    }

    pub fn busiest(&self) -> impl Iterator<Item = Square> {
        self.board.squares().filter(|&square| self.count(square) == self.max)
    }

    pub fn covers_board(&self) -> bool {
        self.squares == self.board_square_count
    }
}
