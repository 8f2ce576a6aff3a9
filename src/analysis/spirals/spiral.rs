//! The square spiral: from 0,0 through 1,0 and 1,1, and on anticlockwise. Here its squares are numbered from 0.
//!
//! The first n² squares fill the window of odd side n round 0,0.

use crate::chess::{Move, Square};

/// A square's position on one of the spiral's straight legs.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub number: usize,
    /// The heading is the step to the next square.
    pub heading: Move,
    /// The number of steps to the next corner.
    pub ahead: usize,
}

#[inline]
pub(crate) fn leg(Square { x, y }: Square) -> Leg {
    let (number, (dx, dy), ahead) = if x > y.abs() {
        (4 * x * x - 3 * x + y, (0, 1), x - y)
    } else if -y < x && x <= y {
        (4 * y * y - y - x, (-1, 0), x + y)
    } else if x < y {
        (4 * x * x - x - y, (0, -1), y - x)
    } else {
        (4 * y * y - 3 * y + x, (1, 0), 1 - y - x)
    };
    Leg { number: number as usize, heading: Move { dx, dy }, ahead: ahead as usize }
}

#[inline]
pub(crate) fn number(square: Square) -> usize {
    leg(square).number
}

pub(crate) fn square(number: usize) -> Square {
    let ring = number.isqrt().div_ceil(2) as i64;
    // The ring's upper left corner is number 4r², and each of its sides is 2r long.
    let past_corner = number as i64 - 4 * ring * ring;
    if past_corner < -2 * ring {
        Square::new(ring, 3 * ring + past_corner)
    } else if past_corner < 0 {
        Square::new(-ring - past_corner, ring)
    } else if past_corner < 2 * ring {
        Square::new(-ring, ring - past_corner)
    } else {
        Square::new(past_corner - 3 * ring, -ring)
    }
}

/// Returns the square's distance from 0,0 in king's moves.
pub(crate) fn ring(square: Square) -> u64 {
    square.x.unsigned_abs().max(square.y.unsigned_abs())
}
