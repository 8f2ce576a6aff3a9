//! The symmetries of a board. Every knight's moves are unchanged by them, so they fold its chain.

use crate::chess::{Board, Case, Square};

/// One of the eight rotations and reflections about a square: perhaps a swap of x and y, and then a sign for each.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isometry {
    swaps_axes: bool,
    x_sign: i64,
    y_sign: i64,
}

impl Isometry {
    fn all() -> impl Iterator<Item = Self> {
        let sign = |is_negative: bool| if is_negative { -1 } else { 1 };
        (0..8u8).map(move |bits| Self {
            swaps_axes: bits & 4 != 0,
            x_sign: sign(bits & 2 != 0),
            y_sign: sign(bits & 1 != 0),
        })
    }

    fn apply(self, board: Board, pivot: Square, square: Square) -> Square {
        let (dx, dy) = (square.x - pivot.x, square.y - pivot.y);
        let (dx, dy) = if self.swaps_axes { (dy, dx) } else { (dx, dy) };
        board.wrap(Square::new(pivot.x + self.x_sign * dx, pivot.y + self.y_sign * dy))
    }
}

/// A group of symmetries, known by the first square of each orbit.
#[derive(Debug, Clone)]
pub(crate) enum Symmetry {
    /// Every square stands alone.
    None,
    /// Reflections, shifts along wrapped axes, and quarter turns where the board allows them.
    Whole,
    /// The symmetries that leave one square, the pivot, where it is.
    Fixing(Square, Vec<Isometry>),
}

impl Symmetry {
    pub fn whole_if(orbits: bool) -> Self {
        if orbits { Self::Whole } else { Self::None }
    }

    pub fn fixing(board: Board, pivot: Square) -> Self {
        Self::Fixing(pivot, isometries_fixing(board, pivot))
    }

    /// The first square, in state order, of the orbit of `square`, which may be off the board.
    #[inline]
    pub fn first(&self, board: Board, square: Square) -> Square {
        match self {
            Self::None => square,
            Self::Whole => {
                let fold = |coordinate: i64, side: u32, wraps: bool| {
                    if wraps { 0 } else { coordinate.min(i64::from(side) - 1 - coordinate) }
                };
                let x = fold(square.x, board.width(), board.wraps_x());
                let y = fold(square.y, board.height(), board.wraps_y());
                if board.can_turn() { Square::new(x.max(y), x.min(y)) } else { Square::new(x, y) }
            }
            Self::Fixing(pivot, isometries) => {
                isometries.iter().map(|isometry| isometry.apply(board, *pivot, square)).fold(square, Ord::min)
            }
        }
    }
}

/// The isometries about `pivot` that map the board onto itself.
fn isometries_fixing(board: Board, pivot: Square) -> Vec<Isometry> {
    let first_corner = board.square(0);
    let last_corner = board.square(board.area() - 1);
    let keeps_board = |isometry: &Isometry| {
        (!isometry.swaps_axes || board.can_turn())
            && board.contains(isometry.apply(board, pivot, first_corner))
            && board.contains(isometry.apply(board, pivot, last_corner))
    };
    Isometry::all().filter(keeps_board).collect()
}

/// A bound on the orbits under the symmetries that fix `pivot`.
///
/// By Burnside's lemma, the number of orbits is the mean number of squares that a symmetry fixes.
/// The identity fixes them all, and any other symmetry at most one line, or two on a board that wraps.
pub(crate) fn most_orbits_fixing(board: Board, pivot: Square) -> usize {
    let symmetries = isometries_fixing(board, pivot).len();
    let lines = if board.wraps_x() { 2 } else { 1 };
    let fixed = board.area() + (symmetries - 1) * lines * board.longer_side() as usize;
    fixed.div_ceil(symmetries).min(board.area())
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
    let board = case.board();
    let (rim_x, rim_y) = case.rim();
    let (width, height) = folded_size(board);
    let width = f64::from(width) + f64::from(rim_x);
    let height = f64::from(height) + f64::from(rim_y);
    let with_rim = if board.can_turn() { width * (width + 1.0) / 2.0 } else { width * height };
    with_rim - orbit_count(board) as f64
}

/// How many squares share the orbit of `square`, which must be the first of them.
pub(crate) fn orbit_size(board: Board, square: Square) -> u32 {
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
