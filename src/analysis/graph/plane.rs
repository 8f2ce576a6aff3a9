//! The endless plane, searched as a bounded board with a margin round the window.
//!
//! Each move of a shortest path differs from their mean by at most two longest leaps along an axis. By Steinitz's
//! lemma, the moves can be put in an order that stays within twice that of the straight line. That line lies in the
//! window, so a margin of four leaps makes every distance exact. Paths in other orders stray as far as half their
//! length, so counting them needs more.

use crate::analysis::Cost;
use crate::chess::{Board, Case, Square, Topology};
use crate::error::Result;
use crate::limits;

const LEAPS_OF_MARGIN: u64 = 4;

/// A patch is a bounded board that covers part of the plane.
pub(super) struct Patch {
    pub case: Case,
    /// This square of the plane is the patch's 0,0.
    corner: Square,
}

impl Patch {
    /// Returns the rectangle between two corners, with `margin` more squares on each side. The rectangle must hold the
    /// start.
    pub fn around(case: &Case, [first, last]: [Square; 2], margin: u64) -> Result<Self> {
        let side = |first: i64, last: i64| (first.abs_diff(last) + 1).saturating_add(margin.saturating_mul(2));
        let (width, height) = (side(first.x, last.x), side(first.y, last.y));
        limits::PLANE.check(width as f64 * height as f64, || format!("the search for the {case}"))?;
        let corner = Square::new(first.x.min(last.x) - margin as i64, first.y.min(last.y) - margin as i64);
        let start = Square::new(case.start().x - corner.x, case.start().y - corner.y);
        let board = Board::new(width as u32, height as u32, Topology::Bounded)?;
        Ok(Self { case: Case::new(case.knight().clone(), board, start)?, corner })
    }

    pub fn around_window(case: &Case, margin: u64) -> Result<Self> {
        let window = case.board();
        Self::around(case, [window.square(0), window.square(window.area() - 1)], margin)
    }

    /// Converts a square of the plane to the patch's coordinates.
    pub fn local(&self, square: Square) -> Square {
        Square::new(square.x - self.corner.x, square.y - self.corner.y)
    }
}

/// Returns the margin that makes distances exact.
pub(crate) fn exact_margin(case: &Case) -> u64 {
    LEAPS_OF_MARGIN * u64::from(case.knight().longest_leap())
}

/// Refuses a case on the plane whose search would be too large.
pub(crate) fn check(case: &Case) -> Result<()> {
    if case.board().is_window() {
        Patch::around_window(case, exact_margin(case))?;
    }
    Ok(())
}

/// Applies `cost` to the patch that makes the distances exact. The cost is infinite for a case that fails [`check`].
pub(super) fn cost(case: &Case, cost: fn(&Case) -> Cost) -> Cost {
    let endless = Cost::new(f64::INFINITY, 0.0, 0.0);
    Patch::around_window(case, exact_margin(case)).map_or(endless, |patch| cost(&patch.case).as_scratch())
}
