//! The offsets that sums of moves can make, edges aside.

use num_integer::Integer;

use crate::chess::{Board, Knight};

/// A sublattice of the plane in Hermite form: spanned by `(run, 0)` and `(shear, rise)`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lattice {
    run: i128,
    shear: i128,
    rise: i128,
}

impl Lattice {
    /// Spanned by the knight's moves.
    pub fn of(knight: &Knight) -> Self {
        let empty = Self { run: 0, shear: 0, rise: 0 };
        knight.moves().iter().fold(empty, |lattice, step| lattice.with(step.dx, step.dy))
    }

    /// Every offset that is a multiple of `factor` along both axes.
    pub fn multiples(factor: u32) -> Self {
        Self { run: factor.into(), shear: 0, rise: factor.into() }
    }

    /// With a whole turn round each wrapped axis added.
    pub fn wrapped(self, board: Board) -> Self {
        let turn = |side: u32, wraps: bool| if wraps { i64::from(side) } else { 0 };
        self.with(turn(board.width(), board.wraps_x()), 0).with(0, turn(board.height(), board.wraps_y()))
    }

    fn with(self, dx: i64, dy: i64) -> Self {
        let (dx, dy) = (i128::from(dx), i128::from(dy));
        if dy == 0 {
            return Self { run: self.run.gcd(&dx), ..self };
        }
        // Euclid on the y parts leaves one vector that rises and one that lies flat.
        let euclid = self.rise.extended_gcd(&dy);
        let flat = dy / euclid.gcd * self.shear - self.rise / euclid.gcd * dx;
        let (run, shear) = (self.run.gcd(&flat), euclid.x * self.shear + euclid.y * dx);
        Self { run, shear: if run == 0 { shear } else { shear % run }, rise: euclid.gcd }
    }

    /// Into how many cosets it splits the plane.
    pub fn index(self) -> u128 {
        (self.run * self.rise).unsigned_abs()
    }

    /// The x offsets of its points at height `dy`, as a remainder and a modulus.
    pub fn row(self, dy: i64) -> Option<(i64, i64)> {
        let (turns, left) = dy.div_rem(&(self.rise as i64));
        (left == 0).then(|| ((i128::from(turns) * self.shear).rem_euclid(self.run) as i64, self.run as i64))
    }

    pub fn contains(self, dx: i64, dy: i64) -> bool {
        self.row(dy).is_some_and(|(remainder, modulus)| dx.rem_euclid(modulus) == remainder)
    }
}
