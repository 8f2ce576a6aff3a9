//! The symmetries of a board. Every knight's moves are unchanged by them, so they fold its chain.

mod shaped;
pub(crate) mod whole;

use super::lattice::Lattice;
use crate::chess::{Board, Case, Square, Surface, WholeBoard};

/// The orbits of a larger shape are not counted for an estimate, which takes each square for one.
const LARGEST_COUNTED: usize = 1 << 16;

/// One of the eight rotations and reflections, and then a shift.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isometry {
    swaps_axes: bool,
    x_sign: i64,
    y_sign: i64,
    /// Where it takes 0,0.
    origin: Square,
}

impl Isometry {
    /// Those about 0,0 that the board's proportions allow, with the identity first.
    fn turns(board: Board) -> impl Iterator<Item = Self> {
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

    /// The same turn, shifted so that it takes `from` to `to`.
    fn taking(self, from: Square, to: Square) -> Self {
        let image = self.apply(from);
        Self { origin: Square::new(self.origin.x + to.x - image.x, self.origin.y + to.y - image.y), ..self }
    }

    fn keeps_rectangle(self, board: Board) -> bool {
        [0, board.area() - 1].into_iter().all(|corner| board.contains(board.wrap(self.apply(board.square(corner)))))
    }
}

/// A group of symmetries, known by the first square of each orbit.
#[derive(Debug, Clone)]
pub(crate) enum Symmetry {
    /// Every square stands alone.
    None,
    /// Reflections, shifts along wrapped axes, and quarter turns where the board allows them.
    Whole(WholeBoard),
    /// Each of the isometries, followed by any of the shifts.
    Listed(Vec<Isometry>, Lattice),
}

impl Symmetry {
    /// All that keep the board's squares.
    pub fn of(surface: &Surface) -> Self {
        match surface.whole() {
            Some(board) => Self::Whole(board),
            None => shaped::all(surface),
        }
    }

    /// Those that also leave the start where it is.
    pub fn fixing_start(case: &Case) -> Self {
        Self::Listed(isometries_fixing_start(case), Lattice::ORIGIN.wrapped(case.board()))
    }

    /// The first square, in state order, of the orbit of `square`, which may be off the board.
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
    let about_start = Isometry::turns(board).map(|turn| turn.taking(case.start(), case.start()));
    about_start.filter(|isometry| isometry.keeps_rectangle(board)).filter(keeps_blocks).collect()
}

fn most_orbits_of_shape(surface: &Surface, symmetry: &dyn Fn() -> Symmetry) -> usize {
    if surface.board().area() > LARGEST_COUNTED {
        return surface.square_count();
    }
    let symmetry = symmetry();
    surface.squares().filter(|&square| symmetry.first(square) == square).count()
}

/// A bound on the orbits that the board's squares fall into. It is exact but for a large shape.
pub(crate) fn most_orbits(case: &Case) -> usize {
    match case.surface().whole() {
        Some(board) => whole::orbit_count(board),
        None => most_orbits_of_shape(case.surface(), &|| Symmetry::of(case.surface())),
    }
}

/// A bound on the orbits under the symmetries that fix the start.
///
/// By Burnside's lemma, the number of orbits is the mean number of squares that a symmetry fixes.
/// The identity fixes them all, and any other symmetry at most one line, or two on a board that wraps.
pub(crate) fn most_orbits_fixing_start(case: &Case) -> usize {
    let Some(board) = case.surface().whole() else {
        return most_orbits_of_shape(case.surface(), &|| Symmetry::fixing_start(case));
    };
    let symmetries = isometries_fixing_start(case).len();
    let lines = if board.wraps_x() { 2 } else { 1 };
    let fixed = board.area() + (symmetries - 1) * lines * board.longer_side() as usize;
    fixed.div_ceil(symmetries).min(board.area())
}
