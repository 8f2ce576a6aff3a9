//! The symmetries of a board. Every knight's moves are unchanged by them, so they fold its chain.

mod shaped;
pub(crate) mod whole;

use super::lattice::Lattice;
use crate::chess::{Board, Case, Square, Surface, WholeBoard};

/// An estimate does not count the orbits of a shape with more squares than this, but assumes one for each square.
const MAX_COUNTED_SQUARES: usize = 1 << 16;

/// An isometry is one of the eight rotations and reflections, followed by a shift.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isometry {
    swaps_axes: bool,
    x_sign: i64,
    y_sign: i64,
    /// The isometry takes 0,0 to this square.
    origin: Square,
}

impl Isometry {
    /// Returns the rotations and reflections about 0,0 that the board's proportions allow, with the identity first.
    fn about_origin(board: Board) -> impl Iterator<Item = Self> {
        let sign = |is_negative: bool| if is_negative { -1 } else { 1 };
        (0..if board.can_turn() { 8 } else { 4 }).map(move |bits: u8| Self {
            swaps_axes: bits & 4 != 0,
            x_sign: sign(bits & 2 != 0),
            y_sign: sign(bits & 1 != 0),
            origin: Square::new(0, 0),
        })
    }

    /// The image is not wrapped.
    #[inline]
    fn apply(self, square: Square) -> Square {
        let (x, y) = if self.swaps_axes { (square.y, square.x) } else { (square.x, square.y) };
        Square::new(self.origin.x + self.x_sign * x, self.origin.y + self.y_sign * y)
    }

    /// Returns the same rotation or reflection, shifted so that it takes `from` to `to`.
    fn taking(self, from: Square, to: Square) -> Self {
        let image = self.apply(from);
        Self { origin: Square::new(self.origin.x + to.x - image.x, self.origin.y + to.y - image.y), ..self }
    }

    fn keeps_rectangle(self, board: Board) -> bool {
        [0, board.area() - 1].into_iter().all(|corner| board.contains(board.wrap(self.apply(board.square(corner)))))
    }
}

/// A group of symmetries, which is used only to find the first square of each orbit.
#[derive(Debug, Clone)]
pub(crate) enum Symmetry {
    /// Every square is an orbit by itself.
    None,
    /// The group has the reflections, the shifts along wrapped axes, and quarter turns where the board allows them.
    Whole(WholeBoard),
    /// The group has each of the isometries, followed by any of the shifts.
    Listed(Vec<Isometry>, Lattice),
}

impl Symmetry {
    /// Returns all the symmetries that map the board's squares onto themselves.
    pub fn of(surface: &Surface) -> Self {
        match surface.whole() {
            Some(board) => Self::Whole(board),
            None => shaped::all(surface),
        }
    }

    /// Returns the symmetries of the board that also leave the start where it is.
    pub fn fixing_start(case: &Case) -> Self {
        Self::Listed(isometries_fixing_start(case), Lattice::ORIGIN.wrapped(case.board()))
    }

    /// Returns the first square, in state order, of the orbit of `square`. The argument may be off the board.
    #[inline]
    pub fn first(&self, square: Square) -> Square {
        match self {
            Self::None => square,
            Self::Whole(board) => whole::first(*board, square),
            Self::Listed(isometries, shifts) => {
                isometries.iter().map(|isometry| shifts.reduced(isometry.apply(square))).min().unwrap_or(square)
            }
        }
    }
}

fn isometries_fixing_start(case: &Case) -> Vec<Isometry> {
    let (board, surface) = (case.board(), case.surface());
    let keeps_blocks =
        |isometry: &Isometry| surface.blocked().all(|square| surface.is_blocked(board.wrap(isometry.apply(square))));
    let about_start = Isometry::about_origin(board).map(|turn| turn.taking(case.start(), case.start()));
    about_start.filter(|isometry| isometry.keeps_rectangle(board)).filter(keeps_blocks).collect()
}

fn max_orbits_of_shape(surface: &Surface, symmetry: impl FnOnce() -> Symmetry) -> usize {
    if surface.board().area() > MAX_COUNTED_SQUARES {
        return surface.square_count();
    }
    let symmetry = symmetry();
    surface.squares().filter(|&square| symmetry.first(square) == square).count()
}

/// Returns an upper bound on the number of orbits of the board's squares. It is exact except for a large shape.
pub(crate) fn max_orbits(case: &Case) -> usize {
    match case.surface().whole() {
        Some(board) => whole::orbit_count(board),
        None => max_orbits_of_shape(case.surface(), || Symmetry::of(case.surface())),
    }
}

/// Returns an upper bound on the number of orbits under the symmetries that fix the start.
///
/// By Burnside's lemma, the number of orbits is the mean number of squares that a symmetry fixes. The identity fixes
/// them all, and any other symmetry at most one line, or two on a board that wraps.
pub(crate) fn max_orbits_fixing_start(case: &Case) -> usize {
    let Some(board) = case.surface().whole() else {
        return max_orbits_of_shape(case.surface(), || Symmetry::fixing_start(case));
    };
    let symmetries = isometries_fixing_start(case).len();
    let lines = if board.wraps_x() { 2 } else { 1 };
    let fixed = board.area() + (symmetries - 1) * lines * board.longer_side() as usize;
    fixed.div_ceil(symmetries).min(board.area())
}
