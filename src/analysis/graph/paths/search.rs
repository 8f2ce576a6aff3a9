//! Distances on a board that holds every shortest path to some squares, and the number of those paths.

use std::ops::AddAssign;

use crate::analysis::UNWATCHED;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::plane::Patch;
use crate::chess::{Case, Move, Square};
use crate::error::Result;

pub(crate) struct Search<'a> {
    case: &'a Case,
    distances: &'a Distances,
    moves: Vec<Move>,
    /// Paths on the plane may leave the window, so they need a search of their own.
    patch: Option<(Patch, Distances)>,
}

/// Returns how far a path of `length` moves can stray. Each of its squares is within half its moves of one end.
pub(super) fn max_stray(case: &Case, length: u32) -> u64 {
    u64::from(length / 2) * u64::from(case.knight().longest_leap())
}

impl<'a> Search<'a> {
    /// Holds the paths to `target`. It fails only on the plane, if they stray too far to be searched.
    pub fn to_square(case: &'a Case, distances: &'a Distances, target: Square) -> Result<Self> {
        Self::new(case, distances, [case.start(), target], distances.to(target).unwrap_or(0))
    }

    /// Holds the paths to every square of the board.
    pub fn to_board(case: &'a Case, distances: &'a Distances) -> Result<Self> {
        let board = case.board();
        Self::new(case, distances, [board.square(0), board.square(board.area() - 1)], distances.depth())
    }

    /// Both ends of each path lie between the `corners`, and no path has more than `length` moves.
    fn new(case: &'a Case, distances: &'a Distances, corners: [Square; 2], length: u32) -> Result<Self> {
        let mut search = Self { case, distances, moves: case.knight().move_list(), patch: None };
        if case.board().is_window() {
            let patch = Patch::around(case, corners, max_stray(case, length))?;
            Distances::cost(&patch.case).check(|| format!("counting the paths of the {case}"))?;
            let distances = Distances::new(&patch.case, UNWATCHED);
            search.patch = Some((patch, distances));
        }
        Ok(search)
    }

    pub(super) fn distance(&self, square: Square) -> Option<u32> {
        match &self.patch {
            Some((patch, distances)) => distances.to(patch.local(square)),
            None => self.distances.to(square),
        }
    }

    /// Returns each move that leads from a square at `distance` to one of `squares`, as that origin, the index of its
    /// landing, and the move. They are in order of their origins, and just one move joins any two squares.
    pub(super) fn moves_into(&self, squares: &[Square], distance: u32) -> Vec<(Square, usize, Move)> {
        let board = self.case.board();
        let mut found = Vec::new();
        for &step in self.moves.iter().rev() {
            let back = Move { dx: -step.dx, dy: -step.dy };
            let all = squares.iter().enumerate().map(|(index, &square)| (board.step(square, back), index, step));
            found.extend(all.filter(|&(origin, ..)| self.distance(origin) == Some(distance)));
        }
        // Each move gives a sorted run, and the stable sort only has to merge them.
        found.sort_by_key(|&(origin, index, _)| (origin, index));
        found.dedup_by_key(|&mut (origin, index, _)| (origin, index));
        found
    }

    /// Counts the shortest sequences of squares that lead to `target`. It holds just two layers at a time.
    pub fn count<N: From<u8> + for<'n> AddAssign<&'n N>>(&self, target: Square) -> N {
        let Some(length) = self.distance(target) else { return N::from(0) };
        let (mut squares, mut ways) = (vec![target], vec![N::from(1)]);
        for distance in (0..length).rev() {
            let sum = |onward: &[(Square, usize, Move)]| {
                let mut total = N::from(0);
                for &(_, landing, _) in onward {
                    total += &ways[landing];
                }
                (onward[0].0, total)
            };
            let moves = self.moves_into(&squares, distance);
            (squares, ways) = moves.chunk_by(|first, second| first.0 == second.0).map(sum).unzip();
        }
        ways.swap_remove(0)
    }
}
