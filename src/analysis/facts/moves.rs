//! What follows from a case's moves alone, without a search.

use crate::chess::{Case, Square};

/// Counts the knight's moves from `square` that land on the board.
pub(crate) fn count_moves_from(case: &Case, square: Square) -> u64 {
    case.knight().move_list().into_iter().filter_map(|step| case.landing(square, step)).count() as u64
}

/// What the moves that fit on a board do to a colouring of its squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColourChange {
    NoMoveFits,
    Never,
    Sometimes,
    Always,
}

impl ColourChange {
    pub fn of(case: &Case, colour: impl Fn(Square) -> u64) -> Self {
        let board = case.board();
        let moves = case.knight().move_list();
        let (mut keeps, mut changes) = (false, false);
        let try_moves_from = |origin: Square| {
            let landings = moves.iter().map(|&step| board.step(origin, step));
            for landing in landings.filter(|&landing| board.is_window() || case.contains(landing)) {
                keeps |= colour(landing) == colour(origin);
                changes |= colour(landing) != colour(origin);
            }
        };
        if case.has_blocks() {
            case.squares().for_each(try_moves_from);
        } else {
            // The corners are enough: a move that fits anywhere fits from a corner, both with and without each wrap.
            let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
            let corners = [Square::new(0, 0), Square::new(right, 0), Square::new(0, top), Square::new(right, top)];
            corners.into_iter().for_each(try_moves_from);
        }
        match (keeps, changes) {
            (false, false) => Self::NoMoveFits,
            (true, false) => Self::Never,
            (true, true) => Self::Sometimes,
            (false, true) => Self::Always,
        }
    }
}

/// Returns whether the board has no blocks, and its edges are too far from the start for a fall within `steps`.
pub(crate) fn is_safe_for(case: &Case, steps: usize) -> bool {
    let board = case.board();
    let start = case.start();
    let max_travel = steps as i64 * i64::from(case.knight().longest_leap());
    let is_far_from_edges = |position: i64, side: u32| (max_travel..i64::from(side) - max_travel).contains(&position);
    !case.has_blocks()
        && (board.wraps_x() || is_far_from_edges(start.x, board.width()))
        && (board.wraps_y() || is_far_from_edges(start.y, board.height()))
}
