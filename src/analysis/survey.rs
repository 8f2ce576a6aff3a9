//! What stands out in a case's distances, for a figure to point at.

use super::graph::distances::Distances;
use super::obstacles::{Obstacle, ObstacleFinder};
use crate::chess::{Board, Case, Move, Square, Topology};
use crate::cost::UNWATCHED;

/// Squares of a larger board are too small to point at, so they are not looked for.
const LARGEST_SURVEYED: usize = 500 * 500;
/// More squares than this are common, and no longer stand out.
const MOST_SINGLED_OUT: usize = 12;

#[derive(Debug, Clone)]
pub(crate) struct Survey {
    pub squares: u64,
    pub reached: u64,
    pub depth: u32,
    /// The obstacles that occur, each with the number of squares that it costs.
    pub losses: Vec<(Obstacle, u64)>,
    /// The squares at the greatest distance, if they are few.
    pub farthest: Vec<Square>,
    /// The squares that the edges alone keep it from, if they are few.
    pub cramped: Vec<Square>,
    /// Of the squares that touch the start, those that take longest, with their distance.
    pub slowest_neighbours: (Vec<Square>, u32),
}

impl Survey {
    pub fn new(case: &Case, distances: &Distances) -> Self {
        let board = case.board();
        let finder = ObstacleFinder::new(case);
        let losses = finder.losses(distances);
        // The count is known already, which spares most boards a search of every square.
        let are_few_cramped =
            losses.iter().any(|&(obstacle, lost)| obstacle == Obstacle::Cramped && lost <= MOST_SINGLED_OUT as u64);
        let is_cramped = |square: Square| finder.obstacle(distances, square) == Some(Obstacle::Cramped);
        Self {
            squares: board.area() as u64,
            reached: distances.reached() as u64,
            depth: distances.depth(),
            losses,
            farthest: few_squares(board, &|square| distances.to(square) == Some(distances.depth())),
            cramped: if are_few_cramped { few_squares(board, &is_cramped) } else { Vec::new() },
            slowest_neighbours: slowest_neighbours(case, distances),
        }
    }

    pub fn missed(&self) -> u64 {
        self.squares - self.reached
    }
}

/// All the squares of a kind, or none if they are many.
fn few_squares(board: Board, is_such: &dyn Fn(Square) -> bool) -> Vec<Square> {
    if board.area() > LARGEST_SURVEYED {
        return Vec::new();
    }
    let squares: Vec<Square> = board.squares().filter(|&square| is_such(square)).take(MOST_SINGLED_OUT + 1).collect();
    if squares.len() > MOST_SINGLED_OUT { Vec::new() } else { squares }
}

fn slowest_neighbours(case: &Case, distances: &Distances) -> (Vec<Square>, u32) {
    let start = case.start();
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Square::new(start.x + dx, start.y + dy)));
    let most = around.clone().filter_map(|square| distances.to(square)).max().unwrap_or(0);
    (around.filter(|&square| distances.to(square) == Some(most)).collect(), most)
}

/// How many of the knight's moves from a square stay on the board.
pub(crate) fn moves_from(case: &Case, square: Square) -> u64 {
    let board = case.board();
    case.knight().moves().into_iter().filter(|&step| board.contains(board.step(square, step))).count() as u64
}

/// The squares that a case on a wrapped board would reach if its edges did not wrap.
pub(crate) fn reached_without_wrapping(case: &Case) -> Option<u64> {
    let board = case.board();
    if board.topology() == Topology::Bounded || board.area() > LARGEST_SURVEYED {
        return None;
    }
    let bounded = Board::new(board.width(), board.height(), Topology::Bounded).ok()?;
    let case = Case::new(case.knight().clone(), bounded, case.start()).ok()?;
    Some(Distances::new(&case, UNWATCHED).reached() as u64)
}

/// Whether some move on the board keeps the kind of its square, and whether some move changes it.
///
/// The corners are enough: a move that fits anywhere fits from one, both with and without each wrap.
pub(crate) fn keeps_and_changes(case: &Case, kind: &dyn Fn(Square) -> u64) -> (bool, bool) {
    let board = case.board();
    let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
    let moves: Vec<Move> = case.knight().moves();
    let (mut keeps, mut changes) = (false, false);
    for corner in [Square::new(0, 0), Square::new(right, 0), Square::new(0, top), Square::new(right, top)] {
        for landing in moves.iter().map(|&step| board.step(corner, step)).filter(|&landing| board.contains(landing)) {
            keeps |= kind(landing) == kind(corner);
            changes |= kind(landing) != kind(corner);
        }
    }
    (keeps, changes)
}
