//! The window on the plane, which grows to hold a case's squares unless its size was given in numbers.

use super::selection::BoardChoice;
use crate::chess::{Board, Square, Surface, Topology};
use crate::error::Result;
use crate::limits;
use crate::options::{Form, Slot};

/// A grown window shows this many squares beyond those that it holds.
pub(super) const MARGIN: u32 = 2;

/// The field of `--board`, which forgets the default as soon as it is set.
pub(super) struct BoardSlot<'a> {
    pub boards: &'a mut Vec<BoardChoice>,
    pub default_board: &'a mut Option<BoardChoice>,
}

impl Slot for BoardSlot<'_> {
    fn set(&mut self, text: &str, form: Form) -> Result<()> {
        *self.default_board = None;
        Slot::set(&mut self.boards, text, form)
    }

    fn clear(&mut self) {
        self.boards.clear();
    }

    fn texts(&self) -> Vec<String> {
        Slot::texts(&self.boards)
    }

    fn repeats(&self) -> bool {
        true
    }
}

/// Returns `window`, grown on each side that has one of `squares` beyond it, with `margin` more squares there.
pub(super) fn holding(window: Board, squares: &[Square], margin: u32) -> Result<Surface> {
    let outside = || squares.iter().filter(|&&square| !window.contains(square));
    let Some(first_outside) = outside().next() else { return Ok(window.into()) };
    let span = |coordinate: fn(&Square) -> i64, side: u32| {
        let (side, margin) = (i128::from(side), i128::from(margin));
        let coordinates = || outside().map(|square| i128::from(coordinate(square)));
        let low = coordinates().filter(|&at| at < 0).min().map_or(0, |at| at - margin);
        let end = coordinates().filter(|&at| at >= side).max().map_or(side, |at| at + 1 + margin);
        // The low edge is rounded down to an even number, so that x + y has the same parity in the window as on the
        // plane.
        let low = low - low.rem_euclid(2);
        (low, end - low)
    };
    let (left, width) = span(|square| square.x, window.width());
    let (bottom, height) = span(|square| square.y, window.height());
    limits::SQUARES
        .check(width as f64 * height as f64, || format!("a window that holds {first_outside}"))
        .map_err(|error| error.with_hint("choose squares nearer to 0,0"))?;
    let board = Board::new(width as u32, height as u32, Topology::Plane)?;
    Ok(Surface::grown_window(board, Square::new(left as i64, bottom as i64)))
}
