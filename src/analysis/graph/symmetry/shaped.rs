//! The search for the symmetries that keep a board's blocks.
//!
//! Any such symmetry takes the first blocked square to some blocked square, so each rotation or reflection has one
//! shift to try for each block. The pure shifts that work form a lattice, so every other rotation or reflection needs
//! only one shift that works.

use std::collections::VecDeque;

use super::{Isometry, Symmetry};
use crate::analysis::graph::lattice::Lattice;
use crate::chess::{Square, Surface};

/// This many of the latest counterexamples are tried first.
const MAX_COUNTEREXAMPLES: usize = 16;

pub(super) fn all(surface: &Surface) -> Symmetry {
    let board = surface.board();
    let mut shifts = Lattice::ORIGIN.wrapped(board);
    let Some(anchor) = surface.blocked().next() else { return Symmetry::None };
    let mut tester = BlockTester { surface, counterexamples: VecDeque::new() };
    let mut isometries = Vec::new();
    for turn in Isometry::about_origin(board) {
        let mut candidates = surface
            .blocked()
            .map(|image| turn.taking(anchor, image))
            .filter(|isometry| isometry.keeps_rectangle(board));
        // The identity comes first, and its candidates are the pure shifts.
        if isometries.is_empty() {
            isometries.push(turn);
            for shift in candidates {
                if shifts.reduced(shift.origin) != Square::new(0, 0) && tester.keeps_blocks(shift) {
                    shifts = shifts.with(shift.origin.x, shift.origin.y);
                }
            }
        } else {
            isometries.extend(candidates.find(|&isometry| tester.keeps_blocks(isometry)));
        }
    }
    Symmetry::Listed(isometries, shifts)
}

/// A pattern that repeats but for one flaw fails each shift only at the flaw, which would take a
/// search of the whole board every time. So the squares at which earlier isometries failed come first.
struct BlockTester<'a> {
    surface: &'a Surface,
    counterexamples: VecDeque<Square>,
}

impl BlockTester<'_> {
    fn keeps_blocks(&mut self, isometry: Isometry) -> bool {
        let surface = self.surface;
        let image = |square: Square| surface.board().wrap(isometry.apply(square));
        let changes = |square: Square| surface.contains(square) != surface.contains(image(square));
        if self.counterexamples.iter().any(|&square| changes(square)) {
            return false;
        }
        let Some(square) = surface.blocked().find(|&square| changes(square)) else { return true };
        // Either this square or its image may be the odd one that spoils other symmetries too, so both are kept.
        self.counterexamples.truncate(MAX_COUNTEREXAMPLES - 2);
        self.counterexamples.push_front(square);
        self.counterexamples.push_front(image(square));
        false
    }
}
