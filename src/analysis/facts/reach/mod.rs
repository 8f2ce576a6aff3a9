//! What stands out in the distances from a start.

mod detour;
pub(crate) mod examples;
mod shortfall;
mod surprise;
pub(crate) mod tidy;

pub(crate) use self::detour::{Delays, Detour};
pub(crate) use self::shortfall::{Alternation, Measure, Shortfall};
pub(crate) use self::surprise::{MAX_NEAR_RADIUS, SlowSquares};
use super::moves::count_moves_from;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::obstacles::cures::knuth_connects;
use crate::analysis::obstacles::{Obstacle, ObstacleFinder};
use crate::chess::{Board, Case, Move, Route, Square, Topology};
use crate::limits::cost::UNWATCHED;

/// A larger board gets no further search, because its squares are too small to point at.
const MAX_SEARCHED_SQUARES: usize = 500 * 500;
/// More squares than this are too common to single out.
const MAX_SINGLED_OUT: usize = 12;
/// More cases than this are not compared with their bounded boards, because a sentence could not list the counts.
const MAX_COMPARED_CASES: usize = 6;

/// The facts about all the cases of one figure.
pub(crate) struct ReachFacts {
    pub coverages: Vec<Coverage>,
    /// Each case has a target, or none has.
    pub targets: Vec<Target>,
    /// The number of squares that each case would reach if its edges did not wrap, if every case would reach fewer.
    /// It is sought only without targets, and for several cases only if they all reach every square.
    pub reached_without_wrapping: Option<Vec<u64>>,
}

impl ReachFacts {
    /// `routes` holds each case's target and its path there, or is empty.
    pub fn new(cases: &[Case], distances: &[Distances], routes: &[(Square, Option<Route>)]) -> Self {
        let is_only_case = cases.len() == 1;
        let mut coverages = Vec::new();
        let mut targets = Vec::new();
        for (number, (case, distances)) in cases.iter().zip(distances).enumerate() {
            let finder = ObstacleFinder::new(case);
            let unblocked = if is_only_case && is_searchable(case.board()) { finder.unblocked() } else { None };
            coverages.push(Coverage::new(case, distances, &finder, unblocked));
            if let Some(&(square, ref path)) = routes.get(number) {
                targets.push(Target {
                    square,
                    moves: distances.to(square),
                    obstacle: is_only_case.then(|| finder.obstacle(distances, square)).flatten(),
                    detour: unblocked.and_then(|unblocked| Detour::find(case, distances, unblocked, square)),
                    moves_without_blocks: unblocked.and_then(|unblocked| unblocked.to(square)),
                    leaves_window: path.iter().flat_map(Route::squares).any(|square| !case.contains(square)),
                });
            }
        }
        let are_complete = coverages.iter().all(|coverage| coverage.missed() == 0);
        let is_compared = targets.is_empty() && cases.len() <= MAX_COMPARED_CASES && (is_only_case || are_complete);
        let fewer_without_wrapping = |(case, coverage): (&Case, &Coverage)| {
            reached_without_wrapping(case).filter(|&bounded| bounded < coverage.reached)
        };
        let reached_without_wrapping =
            if is_compared { cases.iter().zip(&coverages).map(fewer_without_wrapping).collect() } else { None };
        Self { coverages, targets, reached_without_wrapping }
    }
}

/// Returns whether the straight line of a leap runs across a blocked square.
pub(crate) fn passes_over_block(case: &Case, from: Square, step: Move) -> bool {
    let Move { dx, dy } = case.board().shortened(step);
    let samples = 2 * dx.abs().max(dy.abs());
    (0..samples).any(|sample| {
        let part = |length: i64| (length as f64 * (sample as f64 + 0.5) / samples as f64).round() as i64;
        case.surface().is_blocked(case.board().step(from, Move { dx: part(dx), dy: part(dy) }))
    })
}

/// The square that a path was asked for.
pub(crate) struct Target {
    pub square: Square,
    pub moves: Option<u32>,
    /// What keeps the knight from the square. It is sought only for the only case of a figure.
    pub obstacle: Option<Obstacle>,
    /// This and the detour are known only for the only case of a figure, on a small board with blocks.
    pub moves_without_blocks: Option<u32>,
    pub detour: Option<Detour>,
    /// The path goes outside the part of the plane that is shown.
    pub leaves_window: bool,
}

/// How much of its board one case reaches, and why it misses the rest.
///
/// Each list of squares is empty if they are too many to single out.
pub(crate) struct Coverage {
    pub squares: u64,
    pub reached: u64,
    pub depth: u32,
    /// On the endless plane, the knight reaches one square in this many.
    pub lattice_index: u64,
    /// The obstacles that occur, each with the number of squares that it costs.
    pub losses: Vec<(Obstacle, u64)>,
    pub farthest: Vec<Square>,
    /// The squares that only the edges keep the knight from.
    pub cramped: Vec<Square>,
    /// There are `cramped` squares, and none of them has a move.
    pub are_cramped_moveless: bool,
    /// The squares that only the blocks keep the knight from.
    pub cut_off: Vec<Square>,
    /// The width and height of the smallest bounded board that Knuth's theorem says is connected.
    pub smallest_connected_board: Option<(u32, u32)>,
    /// This is known only for the only case of a figure, on a small board with blocks.
    pub delays: Option<Delays>,
    slow_squares: Option<SlowSquares>,
}

impl Coverage {
    fn new(case: &Case, distances: &Distances, finder: &ObstacleFinder<'_>, unblocked: Option<&Distances>) -> Self {
        let board = case.board();
        let losses = finder.losses(distances);
        // The count is known already, which spares most boards a search of every square.
        let few_lost_to = |cause: Obstacle| {
            let are_few = losses.iter().any(|&(obstacle, lost)| obstacle == cause && lost <= MAX_SINGLED_OUT as u64);
            let is_lost = |square: Square| finder.obstacle(distances, square) == Some(cause);
            if are_few { few_squares(board, is_lost) } else { Vec::new() }
        };
        let cramped = few_lost_to(Obstacle::Cramped);
        Self {
            squares: case.square_count() as u64,
            reached: distances.reached() as u64,
            depth: distances.depth(),
            lattice_index: Lattice::of(case.knight()).index() as u64,
            farthest: few_squares(board, |square| distances.to(square) == Some(distances.depth())),
            are_cramped_moveless: !cramped.is_empty()
                && cramped.iter().all(|&square| count_moves_from(case, square) == 0),
            cramped,
            cut_off: few_lost_to(Obstacle::Blocked),
            smallest_connected_board: smallest_connected_board(case),
            delays: unblocked.map(|unblocked| Delays::new(distances, unblocked)),
            losses,
            slow_squares: SlowSquares::find(case, distances),
        }
    }

    pub fn missed(&self) -> u64 {
        self.squares - self.reached
    }

    /// Returns a square that blocks delay most, if they delay any.
    pub fn most_delayed(&self) -> Option<Square> {
        self.delays.as_ref()?.most_delayed
    }

    /// Returns the slow squares near the start, unless missed squares or delays are the greater news.
    pub fn telling_slow_squares(&self) -> Option<&SlowSquares> {
        self.slow_squares.as_ref().filter(|_| self.missed() == 0 && self.most_delayed().is_none())
    }

    /// Returns whether the edges are the one reason that squares are missed.
    pub fn is_only_cramped(&self) -> bool {
        matches!(self.losses[..], [(Obstacle::Cramped, _)])
    }
}

fn is_searchable(board: Board) -> bool {
    board.area() <= MAX_SEARCHED_SQUARES
}

/// Returns all the squares that match, or none if they are many.
fn few_squares(board: Board, matches: impl Fn(Square) -> bool) -> Vec<Square> {
    if !is_searchable(board) {
        return Vec::new();
    }
    let squares: Vec<Square> = board.squares().filter(|&square| matches(square)).take(MAX_SINGLED_OUT + 1).collect();
    if squares.len() > MAX_SINGLED_OUT { Vec::new() } else { squares }
}

fn smallest_connected_board(case: &Case) -> Option<(u32, u32)> {
    let (long, short) = case.knight().plain().filter(|_| case.board().topology() == Topology::Bounded)?;
    let (width, height) = (2 * long, long + short);
    knuth_connects(case.knight(), width, height)?.then_some((width, height))
}

/// Counts the squares that a case on a whole, wrapped board would reach if its edges did not wrap.
fn reached_without_wrapping(case: &Case) -> Option<u64> {
    let board = case.surface().whole().filter(|board| board.wraps_x() && is_searchable(**board))?;
    let bounded = Board::new(board.width(), board.height(), Topology::Bounded).ok()?;
    let case = Case::new(case.knight().clone(), bounded, case.start()).ok()?;
    Some(Distances::new(&case, UNWATCHED).reached() as u64)
}
