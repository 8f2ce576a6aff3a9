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
    let length = |step: Move| {
        let Move { dx, dy } = board.shortened(step);
        dx * dx + dy * dy
    };
    let mut targets: Vec<Target> = Vec::new();
    for step in case.knight().moves() {
        let Some(square) = case.landing(case.start(), step) else { continue };
        match targets.binary_search_by_key(&square, |target| target.square) {
            Ok(place) if length(step) < length(targets[place].step) => targets[place].step = step,
            Ok(_) => {}
            Err(place) => targets.insert(place, Target { square, step }),
        }
    }
    targets
}
