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

    /// Reads `x,y` or a square like `d4`, for text in which more letters are likelier a word or a chess move.
    pub(crate) fn parse_short(text: &str) -> Option<Self> {
        text.parse().ok().filter(|_| text.chars().filter(|letter| letter.is_alphabetic()).count() <= 1)
    }

    /// Names the square for an error, like `3,3 (d4)`, since it may have been typed in either way.
    pub(crate) fn in_both_notations(self) -> String {
        match usize::try_from(self.x).ok().and_then(|x| ('a'..='z').nth(x)) {
            Some(file) if self.y >= 0 => format!("{self} ({file}{})", self.y.unsigned_abs() + 1),
            _ => self.to_string(),
        }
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
        parse_coordinates(&cleaned).or_else(|| parse_algebraic(&cleaned, text)).ok_or_else(|| {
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

/// Reads `d4` or `aa10`. A file of several letters must be typed just as it is printed, so that a move like `Nc3` or a
/// title like `run 1` is no square.
fn parse_algebraic(cleaned: &str, typed: &str) -> Option<Square> {
    let (file, rank) = cleaned.split_at(cleaned.find(|letter: char| !letter.is_ascii_lowercase())?);
    let is_as_printed = typed.contains(file) && !rank.starts_with(' ');
    if !(file.len() == 1 || (matches!(file.len(), 2 | 3) && is_as_printed)) || rank.contains('+') {
        return None;
    }
    let file = file.bytes().fold(0, |number, letter| 26 * number + i64::from(letter - b'a') + 1);
    Some(Square::new(file - 1, rank.trim().parse::<u32>().ok()?.checked_sub(1)?.into()))
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
