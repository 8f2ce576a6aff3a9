//! The reasons why a square is missed. They come from the lattice of the moves and wraps, for any knight.

pub(crate) mod cures;

use std::cell::OnceCell;

use super::graph::chain::{Chain, Outside};
use super::graph::classes;
use super::graph::distances::Distances;
use super::graph::lattice::Lattice;
use super::{Cost, LOOKUP, UNWATCHED};
use crate::chess::{Case, Square};
use crate::text::parse::choice;

/// An obstacle is why a square is missed. A square's obstacle is the first of these that holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The square's offset from the start is not a multiple of the knight's common factor, even after wrapping.
    CommonFactor,
    /// No sum of moves gives the square's offset, even after wrapping.
    Parity,
    /// A sum of moves gives the square's offset, but the edges are in the way even with nothing blocked.
    Cramped,
    /// The square would be reached with nothing blocked.
    Blocked,
}

choice!(Obstacle, "obstacle": CommonFactor = "common-factor", Parity = "parity", Cramped = "cramped", Blocked = "blocked");

impl Obstacle {
    pub(crate) const ALL: [Self; 4] = [Self::CommonFactor, Self::Parity, Self::Cramped, Self::Blocked];
}

/// Tells why a square is missed, from two lattices of offsets from the start.
pub(crate) struct ObstacleFinder<'a> {
    case: &'a Case,
    /// This lattice holds the multiples of the knight's common factor.
    multiples: Lattice,
    /// This lattice holds the sums of moves, which all lie in `multiples`.
    sums: Lattice,
    /// The distances with nothing blocked are found only when they are first needed.
    unblocked: OnceCell<Distances>,
}

impl<'a> ObstacleFinder<'a> {
    pub fn cost(case: &Case) -> Cost {
        if case.has_blocks() { Distances::cost(&case.unblocked()).as_scratch() } else { Cost::default() }
    }

    pub fn new(case: &'a Case) -> Self {
        let multiples = Lattice::multiples(case.knight().common_factor()).wrapped(case.board());
        let sums = Lattice::of_case(case);
        Self { case, multiples, sums, unblocked: OnceCell::new() }
    }

    /// Returns the distances with nothing blocked, or `None` if the board has no blocks.
    pub fn unblocked(&self) -> Option<&Distances> {
        self.case.has_blocks().then(|| self.unblocked.get_or_init(|| Distances::new(&self.case.unblocked(), UNWATCHED)))
    }

    pub fn obstacle(&self, distances: &Distances, square: Square) -> Option<Obstacle> {
        let (dx, dy) = (square.x - self.case.start().x, square.y - self.case.start().y);
        if distances.to(square).is_some() || !self.case.contains(square) {
            None
        } else if !self.multiples.contains(dx, dy) {
            Some(Obstacle::CommonFactor)
        } else if !self.sums.contains(dx, dy) {
            Some(Obstacle::Parity)
        } else if self.unblocked().is_some_and(|unblocked| unblocked.to(square).is_some()) {
            Some(Obstacle::Blocked)
        } else {
            Some(Obstacle::Cramped)
        }
    }

    /// Returns the obstacles that occur, in order, each with the number of squares that it costs.
    pub fn losses(&self, distances: &Distances) -> Vec<(Obstacle, u64)> {
        let (squares, reached) = (self.case.square_count() as u64, distances.reached() as u64);
        if reached == squares {
            return Vec::new();
        }
        let (multiples, sums) = (self.count(self.multiples), self.count(self.sums));
        // If every sum of moves is reached, the blocks cut nothing off, so no second search is needed.
        let mut reached_without_blocks = reached;
        if self.is_known_to_connect_whole_board() {
            reached_without_blocks = squares;
        } else if sums > reached
            && let Some(unblocked) = self.unblocked()
        {
            // That search also reaches the blocks themselves, which do not count as squares.
            let blocks_reached = self.case.blocked().filter(|&square| unblocked.to(square).is_some()).count();
            reached_without_blocks = (unblocked.reached() - blocks_reached) as u64;
        }
        // Each of those sets holds the next, and each obstacle costs the squares between two of them.
        let lost =
            [squares - multiples, multiples - sums, sums - reached_without_blocks, reached_without_blocks - reached];
        Obstacle::ALL.into_iter().zip(lost).filter(|&(_, lost)| lost > 0).collect()
    }

    /// Returns whether the knight reaches every square with nothing blocked, if that is known without a search.
    fn is_known_to_connect_whole_board(&self) -> bool {
        const WAZIR: (u32, u32) = (1, 0);
        let (knight, board) = (self.case.knight(), self.case.board());
        // Joined edges and the plane only add moves to those of the bounded board.
        knight.parts().contains(&WAZIR) || cures::knuth_connects(knight, board.width(), board.height()) == Some(true)
    }

    /// Counts the squares whose offset from the start is in `lattice`.
    fn count(&self, lattice: Lattice) -> u64 {
        if lattice.index() == 1 {
            return self.case.square_count() as u64;
        }
        let board = self.case.board();
        let start = self.case.start();
        let rows = (0..i64::from(board.height())).filter_map(|y| lattice.row(y - start.y));
        let in_row = |(remainder, modulus): (i64, i64)| {
            let first = (start.x + remainder) % modulus;
            ((i64::from(board.width()) - first + modulus - 1) / modulus) as u64
        };
        let coset = lattice.reduced(start);
        let blocked = self.case.blocked().filter(|&square| lattice.reduced(square) == coset).count();
        rows.map(in_row).sum::<u64>() - blocked as u64
    }
}

/// A summary of what a knight reaches, and of how many squares each obstacle costs it.
#[derive(Debug, Clone)]
pub(crate) struct ReachSummary {
    pub squares: u64,
    pub reached: u64,
    pub depth: u32,
    pub class_count: u64,
    /// The obstacles that occur are listed in order, each with the number of squares that it costs.
    pub losses: Vec<(Obstacle, u64)>,
}

impl ReachSummary {
    /// Returns the cost once the distances are known.
    pub fn cost(case: &Case) -> Cost {
        const KEPT_BYTES: f64 = 200.0;
        const SCRATCH_PER_SQUARE: f64 = 9.0;

        // A start that reaches every square leaves no class to count.
        let is_likely_connected = case.surface().whole().is_some_and(|board| {
            let leap = case.knight().longest_leap();
            let is_wide = board.width().min(board.height()) / 4 >= leap;
            is_wide && Lattice::of_case(case).index() == 1
        });
        let squares = case.board().area() as f64;
        let operations =
            if is_likely_connected { 0.0 } else { squares * f64::from(case.knight().move_count()) * LOOKUP };
        let chain = Chain::cost(case, Outside::None, false).kept;
        ObstacleFinder::cost(case) + Cost::new(operations, KEPT_BYTES, chain + squares * SCRATCH_PER_SQUARE)
    }

    pub fn new(case: &Case, distances: &Distances) -> Self {
        let squares = case.square_count() as u64;
        let reached = distances.reached() as u64;
        let losses = ObstacleFinder::new(case).losses(distances);
        let class_count = if reached == squares { 1 } else { classes::count_on_board(case) as u64 };
        Self { squares, reached, depth: distances.depth(), class_count, losses }
    }

    pub fn is_connected(&self) -> bool {
        self.class_count == 1
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.losses.iter().map(|&(obstacle, _)| obstacle)
    }
}
