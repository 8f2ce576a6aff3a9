//! The squares from which the falling walk ends.
//!
//! On a board with an edge it always ends, since the highest square of a class has a move over the top. On a torus the
//! moves join each coset of their lattice, so the walk ends in exactly those cosets that hold a block.

use std::collections::HashSet;

use super::lattice::Lattice;
use crate::chess::{Case, Square};

pub(crate) struct FallingSquares {
    /// This holds the lattice and the cosets with a block, or is `None` if the walk ends from every square.
    cosets: Option<(Lattice, HashSet<Square>)>,
}

impl FallingSquares {
    pub fn of(case: &Case) -> Self {
        if case.board().has_edge() {
            return Self { cosets: None };
        }
        let lattice = Lattice::of_case(case);
        let mut with_blocks = HashSet::new();
        for square in case.blocked() {
            with_blocks.insert(lattice.reduced(square));
            if with_blocks.len() as u128 == lattice.index() {
                return Self { cosets: None };
            }
        }
        Self { cosets: Some((lattice, with_blocks)) }
    }

    pub fn everywhere(&self) -> bool {
        self.cosets.is_none()
    }

    pub fn ends_from(&self, square: Square) -> bool {
        self.cosets.as_ref().is_none_or(|(lattice, with_blocks)| with_blocks.contains(&lattice.reduced(square)))
    }
}

/// Returns `true` if the falling walk from the start ends.
pub(crate) fn can_fall(case: &Case) -> bool {
    FallingSquares::of(case).ends_from(case.start())
}
