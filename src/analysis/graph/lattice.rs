//! The offsets that sums of moves can make, ignoring the board's edges.

use num_integer::Integer;

use crate::chess::{Board, Case, Knight, Square};

/// A sublattice of the plane is held in Hermite form: it is spanned by `(run, 0)` and `(shear, rise)`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lattice {
    run: i128,
    shear: i128,
    rise: i128,
}

impl Lattice {
    /// This lattice has no point but the origin.
    pub const ORIGIN: Self = Self { run: 0, shear: 0, rise: 0 };

    /// Returns the lattice that the knight's moves span.
    pub fn of(knight: &Knight) -> Self {
        knight.move_list().iter().fold(Self::ORIGIN, |lattice, step| lattice.with(step.dx, step.dy))
    }

    /// Returns the lattice that a case's moves span together with the laps round its board.
    pub fn of_case(case: &Case) -> Self {
        Self::of(case.knight()).wrapped(case.board())
    }

    /// Returns the lattice of the offsets that are multiples of `factor` along both axes.
    pub fn multiples(factor: u32) -> Self {
        Self { run: factor.into(), shear: 0, rise: factor.into() }
    }

    /// Extends the lattice by a whole lap round each wrapped axis.
    pub fn wrapped(self, board: Board) -> Self {
        let lap = |side: u32, wraps: bool| if wraps { i64::from(side) } else { 0 };
        self.with(lap(board.width(), board.wraps_x()), 0).with(0, lap(board.height(), board.wraps_y()))
    }

    /// Extends the lattice by one more vector.
    pub fn with(self, dx: i64, dy: i64) -> Self {
        let (dx, dy) = (i128::from(dx), i128::from(dy));
        if dy == 0 {
            return Self { run: self.run.gcd(&dx), ..self };
        }
        // Euclid's algorithm on the y parts leaves one vector that rises and one that lies along the x axis.
        let euclid = self.rise.extended_gcd(&dy);
        let along_x = dy / euclid.gcd * self.shear - self.rise / euclid.gcd * dx;
        let run = self.run.gcd(&along_x);
        let mut shear = euclid.x * self.shear + euclid.y * dx;
        if run != 0 {
            shear %= run;
        }
        Self { run, shear, rise: euclid.gcd }
    }

    /// Returns the number of cosets into which the lattice splits the plane. The lattice must span both axes, here
    /// and in `row` and `contains`.
    pub fn index(self) -> u128 {
        (self.run * self.rise).unsigned_abs()
    }

    /// Returns the x offsets of the lattice's points at height `dy`, as a remainder and a modulus, or `None` if it has
    /// no point there.
    pub fn row(self, dy: i64) -> Option<(i64, i64)> {
        let (rises, left_over) = dy.div_rem(&(self.rise as i64));
        if left_over != 0 {
            return None;
        }
        let remainder = (i128::from(rises) * self.shear).rem_euclid(self.run);
        Some((remainder as i64, self.run as i64))
    }

    /// Returns one fixed square of the coset of `square`. It is the first in state order among those with no negative
    /// coordinate along the axes that the lattice spans.
    #[inline]
    pub fn reduced(self, square: Square) -> Square {
        let (run, shear, rise) = (self.run as i64, self.shear as i64, self.rise as i64);
        let rises = if rise == 0 { 0 } else { square.y.div_euclid(rise) };
        let x = square.x - rises * shear;
        Square::new(if run == 0 { x } else { x.rem_euclid(run) }, square.y - rises * rise)
    }

    pub fn contains(self, dx: i64, dy: i64) -> bool {
        self.row(dy).is_some_and(|(remainder, modulus)| dx.rem_euclid(modulus) == remainder)
    }
}
