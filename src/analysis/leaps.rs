//! Where one leap from the start can land.

use crate::chess::{Case, Move, Square};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub square: Square,
    /// Of the moves that land there, the shortest to draw.
    pub step: Move,
}

/// The distinct squares on the board, in state order.
pub(crate) fn targets(case: &Case) -> Vec<Target> {
    let board = case.board();
    let target = |step: Move| Target { square: board.step(case.start(), step), step };
    let mut targets: Vec<Target> =
        case.knight().moves().into_iter().map(target).filter(|target| case.contains(target.square)).collect();
    targets.sort_by_key(|target| {
        let Move { dx, dy } = board.shortened(target.step);
        (target.square, dx * dx + dy * dy)
    });
    targets.dedup_by_key(|target| target.square);
    targets
}
