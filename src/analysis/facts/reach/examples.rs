//! One square, leap or moment that shows a cause. Only the still of a lone case asks for these.

use super::{is_searchable, tidy};
use crate::analysis::graph::distances::Distances;
use crate::analysis::obstacles::{Obstacle, ObstacleFinder};
use crate::chess::{Case, Move, Route, Square, Topology};

/// Returns a shortest route to `target`, if it is short enough to follow in a small picture.
pub(crate) fn short_route(case: &Case, distances: &Distances, target: Square) -> Option<Route> {
    const MAX_MOVES: u32 = 24;
    /// On the plane, finding the route means searching a margin several leaps wide round the window.
    const MAX_LEAP_ON_PLANE: u32 = 30;
    let board = case.board();
    let is_quick = is_searchable(board) && (!board.is_window() || case.knight().longest_leap() <= MAX_LEAP_ON_PLANE);
    distances.to(target).filter(|moves| is_quick && (1..=MAX_MOVES).contains(moves))?;
    tidy::shortest(case, distances, target, |_| false)
}

/// Returns a shortest route to `target` whose stops keep near the straight line. There is none unless the board is
/// bounded, and the route is short and untangled enough to follow in a picture of the whole board.
pub(crate) fn straight_route(case: &Case, distances: &Distances, target: Square) -> Option<Route> {
    const MAX_CROSSINGS: usize = 2;
    // Many small leaps merge into a line, which says nothing unless it winds round blocks.
    let max_moves = if case.has_blocks() { 400 } else { 60 };
    let moves = distances.to(target).filter(|moves| (2..=max_moves).contains(moves))?;
    if case.board().topology() != Topology::Bounded {
        return None;
    }
    let (start, steps) = (case.start(), case.knight().move_list());
    // Every leap can be undone, so the route is traced back from the target.
    let mut squares = vec![target];
    for distance in (1..moves).rev() {
        let off_line = |square: &Square| {
            // The gap is from the point `distance / moves` of the way along the line, times `moves` to keep it whole.
            let gap = |at: i64, from: i64, to: i64| (at - from) * i64::from(moves) - (to - from) * i64::from(distance);
            gap(square.x, start.x, target.x).pow(2) + gap(square.y, start.y, target.y).pow(2)
        };
        let later = *squares.last()?;
        let neighbours = steps.iter().filter_map(|&step| case.landing(later, step));
        squares.push(neighbours.filter(|&square| distances.to(square) == Some(distance)).min_by_key(off_line)?);
    }
    let route = Route::through(case.board(), case.knight(), start, squares.into_iter().rev()).ok()?;
    (tidy::crossings(&route) <= MAX_CROSSINGS).then_some(route)
}

/// Returns the square that best shows `obstacle`: of those with the fewest moves, the nearest to the board's middle.
pub(crate) fn shut_out_square(case: &Case, distances: &Distances, obstacle: Obstacle) -> Option<Square> {
    if !is_searchable(case.board()) {
        return None;
    }
    let (finder, moves, middle) = (ObstacleFinder::new(case), case.knight().move_list(), case.board().centre());
    let move_count = |square: Square| moves.iter().filter_map(|&step| case.landing(square, step)).count();
    let missed = case.squares().filter(|&square| finder.obstacle(distances, square) == Some(obstacle));
    missed.min_by_key(|&square| (move_count(square), (square.x - middle.x).pow(2) + (square.y - middle.y).pow(2)))
}

/// Returns a leap that crosses the joined edge of the last file halfway through its flight, so that both halves show.
pub(crate) fn wrapping_leap(case: &Case) -> Option<(Square, Move)> {
    let board = case.board();
    let (width, height) = (i64::from(board.width()), i64::from(board.height()));
    let fits = |step: &Move| (1..width).contains(&step.dx) && (0..height).contains(&step.dy);
    let step =
        case.knight().move_list().into_iter().filter(fits).max_by_key(|step| step.dx).filter(|_| board.wraps_x())?;
    let origins = (0..height - step.dy).map(|y| Square::new(width - (step.dx + 2) / 2, y));
    let usable = origins.filter(|&from| case.contains(from) && case.landing(from, step).is_some());
    usable.min_by_key(|from| (2 * from.y + step.dy - height).abs()).map(|from| (from, step))
}

/// Returns up to five moments of the spread, each as a number of moves and the squares reached by then.
pub(crate) fn stages(distances: &Distances) -> Vec<(u32, u64)> {
    const PERCENTAGES: [u64; 5] = [2, 12, 35, 65, 92];
    let running_total = |total: &mut u64, count: usize| {
        *total += count as u64;
        Some(*total)
    };
    let totals: Vec<u64> = distances.layers().into_iter().scan(0, running_total).collect();
    let mut stages: Vec<(u32, u64)> = Vec::new();
    for percentage in PERCENTAGES {
        let by_share = totals.partition_point(|total| total * 100 < percentage * distances.reached() as u64);
        let moves = by_share.max(stages.last().map_or(1, |&(earlier, _)| earlier as usize + 1));
        stages.extend(totals.get(moves).map(|&total| (moves as u32, total)));
    }
    stages
}
