//! The patterns in one walk.

use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::Case;

/// How the parity of x + y changes along a walk.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ParityPattern {
    Constant(u64),
    Alternating,
}

impl ParityPattern {
    /// Returns `None` if the walk follows neither pattern, or stays on one square.
    pub fn of(walk: &Walk, visits: &Visits) -> Option<Self> {
        let first = walk.square(0).parity();
        if visits.squares <= 1 {
            None
        } else if visits.visited().all(|square| square.parity() == first) {
            Some(Self::Constant(first))
        } else {
            let alternates = walk.squares().zip(first..).all(|(square, turn)| square.parity() == turn % 2);
            alternates.then_some(Self::Alternating)
        }
    }
}

/// Returns the congruence, by the knight's common factor, that all the visited squares share.
///
/// Returns `None` also where that would say nothing: if the factor is 1, or the walk stays on one square.
pub(crate) fn shared_congruence(case: &Case, walk: &Walk, visits: &Visits) -> Option<u64> {
    let factor = case.knight().common_factor();
    if factor == 1 || visits.squares <= 1 {
        return None;
    }
    let first = walk.square(0).congruence(factor);
    visits.visited().all(|square| square.congruence(factor) == first).then_some(first)
}

pub(crate) fn count_revisited(visits: &Visits) -> u64 {
    visits.visited().filter(|&square| visits.count(square) > 1).count() as u64
}
