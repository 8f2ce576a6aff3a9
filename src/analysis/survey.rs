//! What stands out in a case's distances, for a figure to point at.

use super::graph::distances::Distances;
use super::obstacles::{Obstacle, ObstacleFinder};
use crate::chess::{Board, Case, Move, Square, Topology};
use crate::limits::cost::UNWATCHED;

/// Squares of a larger board are too small to point at, so they are not looked for.
const LARGEST_SURVEYED: usize = 500 * 500;
/// More squares than this are common, and no longer stand out.
const MAX_SINGLED_OUT: usize = 12;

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
    /// The same for the blocks.
    pub cut_off: Vec<Square>,
    /// What the blocks add to the squares that are still reached.
    pub detours: Option<Detours>,
    /// Of the squares that touch the start, those that take longest, with their distance.
    pub slowest_neighbours: (Vec<Square>, u32),
}

#[derive(Debug, Clone)]
pub(crate) struct Detours {
    /// How many squares take longer than with nothing blocked.
    pub squares: u64,
    /// The most moves that any takes longer.
    pub longest: u32,
}

impl Detours {
    pub fn new(distances: &Distances, unblocked: &Distances) -> Self {
        let mut detours = Self { squares: 0, longest: 0 };
        for square in distances.reached_squares() {
            let added = distances.to(square).zip(unblocked.to(square)).map_or(0, |(round, straight)| round - straight);
            detours.squares += u64::from(added > 0);
            detours.longest = detours.longest.max(added);
        }
        detours
    }
}

impl Survey {
    pub fn new(case: &Case, distances: &Distances) -> Self {
        let board = case.board();
        let finder = ObstacleFinder::new(case);
        let losses = finder.losses(distances);
        // The count is known already, which spares most boards a search of every square.
        let few_lost_to = |cause: Obstacle| {
            let are_few = losses.iter().any(|&(obstacle, lost)| obstacle == cause && lost <= MAX_SINGLED_OUT as u64);
            let is_lost = |square: Square| finder.obstacle(distances, square) == Some(cause);
            if are_few { few_squares(board, &is_lost) } else { Vec::new() }
        };
        let unblocked = if board.area() <= LARGEST_SURVEYED { finder.unblocked() } else { None };
        Self {
            squares: case.square_count() as u64,
            reached: distances.reached() as u64,
            depth: distances.depth(),
            farthest: few_squares(board, &|square| distances.to(square) == Some(distances.depth())),
            cramped: few_lost_to(Obstacle::Cramped),
            cut_off: few_lost_to(Obstacle::Blocked),
            detours: unblocked.map(|unblocked| Detours::new(distances, unblocked)),
            losses,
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
    let squares: Vec<Square> = board.squares().filter(|&square| is_such(square)).take(MAX_SINGLED_OUT + 1).collect();
    if squares.len() > MAX_SINGLED_OUT { Vec::new() } else { squares }
}

fn slowest_neighbours(case: &Case, distances: &Distances) -> (Vec<Square>, u32) {
    let start = case.start();
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Square::new(start.x + dx, start.y + dy)));
    let most = around.clone().filter_map(|square| distances.to(square)).max().unwrap_or(0);
    (around.filter(|&square| distances.to(square) == Some(most)).collect(), most)
}

/// How many of the knight's moves from a square stay on the board.
pub(crate) fn moves_from(case: &Case, square: Square) -> u64 {
    case.knight().moves().into_iter().filter_map(|step| case.landing(square, step)).count() as u64
}

/// The fewest moves to `target` with nothing blocked, if something is and the board is small enough to ask.
pub(crate) fn moves_without_blocks(case: &Case, target: Square) -> Option<u32> {
    if !case.has_blocks() || case.board().area() > LARGEST_SURVEYED {
        return None;
    }
    Distances::new(&case.unblocked(), UNWATCHED).to(target)
}

/// The squares that a case on a whole, wrapped board would reach if its edges did not wrap.
pub(crate) fn reached_without_wrapping(case: &Case) -> Option<u64> {
    let board = case.surface().whole().filter(|board| board.wraps_x() && board.area() <= LARGEST_SURVEYED)?;
    let bounded = Board::new(board.width(), board.height(), Topology::Bounded).ok()?;
    let case = Case::new(case.knight().clone(), bounded, case.start()).ok()?;
    Some(Distances::new(&case, UNWATCHED).reached() as u64)
}

/// Whether some move on the board keeps the kind of its square, and whether some move changes it.
pub(crate) fn keeps_and_changes(case: &Case, kind: &dyn Fn(Square) -> u64) -> (bool, bool) {
    let board = case.board();
    let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
    let corners = [Square::new(0, 0), Square::new(right, 0), Square::new(0, top), Square::new(right, top)];
    // Without blocks the corners are enough: a move that fits anywhere fits from one, both with and without each wrap.
    let origins: &mut dyn Iterator<Item = Square> =
        if case.has_blocks() { &mut case.squares() } else { &mut corners.into_iter() };
    let moves: Vec<Move> = case.knight().moves();
    let (mut keeps, mut changes) = (false, false);
    for origin in origins {
        let landings = moves.iter().map(|&step| board.step(origin, step));
        for landing in landings.filter(|&landing| board.is_window() || case.contains(landing)) {
            keeps |= kind(landing) == kind(origin);
            changes |= kind(landing) != kind(origin);
        }
    }
    (keeps, changes)
}
