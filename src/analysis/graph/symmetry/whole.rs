//! The orbits of a whole board, by formula.

use crate::chess::{Case, Square, WholeBoard};

/// Returns the first square, in state order, of the orbit of `square`, which may be off the board.
#[inline]
pub(crate) fn first(board: WholeBoard, square: Square) -> Square {
    let fold = |coordinate: i64, side: u32, wraps: bool| {
        if wraps { 0 } else { coordinate.min(i64::from(side) - 1 - coordinate) }
    };
    let x = fold(square.x, board.width(), board.wraps_x());
    let y = fold(square.y, board.height(), board.wraps_y());
    if board.can_turn() { Square::new(x.max(y), x.min(y)) } else { Square::new(x, y) }
}

/// Returns the width and height of the rectangle that holds the first square of every orbit.
pub(crate) fn folded_size(board: WholeBoard) -> (u32, u32) {
    let half = |side: u32, wraps: bool| if wraps { 1 } else { side.div_ceil(2) };
    (half(board.width(), board.wraps_x()), half(board.height(), board.wraps_y()))
}

/// Returns the number of orbits of the board's squares.
pub(crate) fn orbit_count(board: WholeBoard) -> usize {
    let (width, height) = folded_size(board);
    let (width, height) = (width as usize, height as usize);
    if board.can_turn() { width * (width + 1) / 2 } else { width * height }
}

/// Returns the number of orbits of the rim's squares.
pub(crate) fn rim_orbit_count(case: &Case, board: WholeBoard) -> f64 {
    let (rim_x, rim_y) = case.rim();
    let (width, height) = folded_size(board);
    let width = f64::from(width) + f64::from(rim_x);
    let height = f64::from(height) + f64::from(rim_y);
    let with_rim = if board.can_turn() { width * (width + 1.0) / 2.0 } else { width * height };
    with_rim - orbit_count(board) as f64
}

/// Returns the number of squares in the orbit of `square`, which must be the first of them.
pub(crate) fn orbit_size(board: WholeBoard, square: Square) -> u32 {
    let images = |coordinate: i64, side: u32, wraps: bool| {
        let is_on_mirror = 2 * coordinate + 1 == i64::from(side);
        if wraps {
            side
        } else if is_on_mirror {
            1
        } else {
            2
        }
    };
    let diagonal_images = if board.can_turn() && square.x != square.y { 2 } else { 1 };
    diagonal_images
        * images(square.x, board.width(), board.wraps_x())
        * images(square.y, board.height(), board.wraps_y())
}
