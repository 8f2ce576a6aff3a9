//! The squares on which one leap from the start can land.

use std::collections::BTreeMap;

use crate::chess::{Case, Move, Square};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub square: Square,
    /// If several moves land on the square, this is the shortest to draw.
    pub step: Move,
}

/// Returns the distinct landings on the board, in state order.
pub(crate) fn targets(case: &Case) -> Vec<Target> {
    let board = case.board();
    let length = |step: Move| {
        let Move { dx, dy } = board.shortened(step);
        dx * dx + dy * dy
    };
    let mut shortest: BTreeMap<Square, Move> = BTreeMap::new();
    for step in case.knight().move_list() {
        let Some(square) = case.landing(case.start(), step) else { continue };
        let best = shortest.entry(square).or_insert(step);
        if length(step) < length(*best) {
            *best = step;
        }
    }
    shortest.into_iter().map(|(square, step)| Target { square, step }).collect()
}
