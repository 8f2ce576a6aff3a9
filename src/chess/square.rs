//! A square, on or off the board, and the displacement between two.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quoted};
use crate::text::parse::{clean, unbracketed};

/// A square is a file and a rank, counted from 0, so that `0,0` is `a1`. Squares off the board have coordinates too.
///
/// Squares are ordered as the states of a chain are: by `y`, then `x`.
///
/// ```
/// assert_eq!("d4".parse(), Ok(leapers::Square::new(3, 3)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    /// The file grows to the right.
    pub x: i64,
    /// The rank grows upwards.
    pub y: i64,
}

/// A move is one displacement of a knight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    pub dx: i64,
    pub dy: i64,
}

impl Square {
    /// Returns the square in file `x` and rank `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Returns 0 if x + y is even, and 1 if it is odd.
    pub(crate) fn parity(self) -> u64 {
        (self.x + self.y).rem_euclid(2) as u64
    }

    /// Returns both remainders modulo `factor` as one number: that of x, plus `factor` times that of y.
    pub(crate) fn congruence(self, factor: u32) -> u64 {
        let factor = i64::from(factor);
        (self.x.rem_euclid(factor) + factor * self.y.rem_euclid(factor)) as u64
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cleaned = clean(text);
        parse_coordinates(&cleaned).or_else(|| parse_algebraic(&cleaned)).ok_or_else(|| {
            Error::input(format!("{} is not a square", quoted(text)))
                .with_hint("write x,y counted from 0, like 3,3, or a name like d4")
        })
    }
}

/// Reads `3,3` or `(3,3)`.
fn parse_coordinates(text: &str) -> Option<Square> {
    let (x, y) = unbracketed(text).split_once(',')?;
    Some(Square::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Reads `d4`.
fn parse_algebraic(text: &str) -> Option<Square> {
    let file = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    let rank: u32 = text[1..].trim().parse().ok()?;
    Some(Square::new((file - b'a').into(), rank.checked_sub(1)?.into()))
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
