//! The symmetries of a board. Every knight's moves are unchanged by them, so they fold its chain.

use crate::chess::{Board, Case, Square};

/// Whether to swap x and y, and then the sign of each.
type Turn = (bool, i64, i64);

/// A group of symmetries, known by the first square of each orbit.
#[derive(Debug, Clone)]
pub(crate) enum Symmetry {
    /// Every square stands alone.
    None,
    /// Reflections, shifts along wrapped axes, and quarter turns where the board allows them.
    Whole,
    /// Those that leave one square where it is.
    Fixing(Square, Vec<Turn>),
}

impl Symmetry {
    pub fn whole_if(orbits: bool) -> Self {
        if orbits { Self::Whole } else { Self::None }
    }

    pub fn fixing(board: Board, pivot: Square) -> Self {
        Self::Fixing(pivot, turns_fixing(board, pivot))
    }

    /// The first square, in state order, of the orbit of `square`, which may be off the board.
    #[inline]
    pub fn first(&self, board: Board, square: Square) -> Square {
        match self {
            Self::None => square,
            Self::Whole => {
                let fold = |place: i64, side: u32, wraps: bool| {
                    if wraps { 0 } else { place.min(i64::from(side) - 1 - place) }
                };
                let x = fold(square.x, board.width(), board.wraps_x());
                let y = fold(square.y, board.height(), board.wraps_y());
                if board.can_turn() { Square::new(x.max(y), x.min(y)) } else { Square::new(x, y) }
            }
            Self::Fixing(pivot, turns) => {
                turns.iter().map(|&turn| turned(board, *pivot, turn, square)).fold(square, Ord::min)
            }
        }
    }
}

fn turns_fixing(board: Board, pivot: Square) -> Vec<Turn> {
    let corners = [board.square(0), board.square(board.area() - 1)];
    let turns = (0..8).map(|bits: i64| (bits & 4 != 0, 1 - (bits & 2), 1 - 2 * (bits & 1)));
    let keeps_board = |&turn: &Turn| {
        (!turn.0 || board.can_turn())
            && corners.iter().all(|&corner| board.contains(turned(board, pivot, turn, corner)))
    };
    turns.filter(keeps_board).collect()
}

/// A bound on the orbits under the symmetries that fix `pivot`.
///
/// By Burnside's lemma they number the mean of the squares that each symmetry fixes, and all but the
/// identity fix at most a line or two.
pub(crate) fn most_orbits_fixing(board: Board, pivot: Square) -> usize {
    let turns = turns_fixing(board, pivot).len();
    let lines = if board.wraps_x() { 2 } else { 1 };
    let fixed = board.area() + (turns - 1) * lines * board.longer_side() as usize;
    fixed.div_ceil(turns).min(board.area())
}

fn turned(board: Board, pivot: Square, (swap, x_sign, y_sign): Turn, square: Square) -> Square {
    let (dx, dy) = (square.x - pivot.x, square.y - pivot.y);
    let (dx, dy) = if swap { (dy, dx) } else { (dx, dy) };
    board.wrap(Square::new(pivot.x + x_sign * dx, pivot.y + y_sign * dy))
}

/// The width and height of the rectangle that holds the first square of every orbit.
pub(crate) fn folded_size(board: Board) -> (u32, u32) {
    let half = |side: u32, wraps: bool| if wraps { 1 } else { side.div_ceil(2) };
    (half(board.width(), board.wraps_x()), half(board.height(), board.wraps_y()))
}

/// How many orbits the board's squares fall into.
pub(crate) fn orbit_count(board: Board) -> usize {
    let (width, height) = folded_size(board);
    let (width, height) = (width as usize, height as usize);
    if board.can_turn() { width * (width + 1) / 2 } else { width * height }
}

/// How many orbits the squares of the rim fall into.
pub(crate) fn rim_orbit_count(case: &Case) -> f64 {
    let (board, rim) = (case.board(), case.rim());
    let (width, height) = folded_size(board);
    let width = f64::from(width) + f64::from(rim.0);
    let height = f64::from(height) + f64::from(rim.1);
    let with_rim = if board.can_turn() { width * (width + 1.0) / 2.0 } else { width * height };
    with_rim - orbit_count(board) as f64
}

/// How many squares share the orbit of `square`, which must be the first of them.
pub(crate) fn orbit_size(board: Board, square: Square) -> u32 {
    let images = |place: i64, side: u32, wraps: bool| match wraps {
        true => side,
        false if 2 * place + 1 == i64::from(side) => 1,
        false => 2,
    };
    let turns = if board.can_turn() && square.x != square.y { 2 } else { 1 };
    turns * images(square.x, board.width(), board.wraps_x()) * images(square.y, board.height(), board.wraps_y())
}
