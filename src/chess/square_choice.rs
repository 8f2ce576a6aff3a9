//! A square as an option names it, before the board is known.

use std::fmt;
use std::str::FromStr;

use super::{Board, Square};
use crate::error::{Error, Result};
use crate::text::parse::{clean, nearest};

/// A choice is a given square, or a landmark of whichever board it is used on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SquareChoice {
    Square(Square),
    Centre,
    /// The top right square.
    FarCorner,
}

impl SquareChoice {
    pub fn on(self, board: Board) -> Square {
        match self {
            Self::Square(square) => square,
            Self::Centre => Square::new(((board.width() - 1) / 2).into(), ((board.height() - 1) / 2).into()),
            Self::FarCorner => Square::new((board.width() - 1).into(), (board.height() - 1).into()),
        }
    }
}

impl FromStr for SquareChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match clean(text).as_str() {
            "center" | "centre" => Ok(Self::Centre),
            "corner" => Ok(Self::Square(Square::new(0, 0))),
            "far-corner" | "far_corner" | "far corner" => Ok(Self::FarCorner),
            _ => text.parse().map(Self::Square).map_err(|error: Error| {
                match nearest(text, ["center", "corner", "far-corner"]) {
                    Some(word) => error.with_hint(format!("did you mean `{word}`?")),
                    None => error
                        .with_hint("write x,y counted from 0, like 3,3, a name like d4, center, corner or far-corner"),
                }
            }),
        }
    }
}

impl fmt::Display for SquareChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square(square) => square.fmt(f),
            Self::Centre => f.write_str("center"),
            Self::FarCorner => f.write_str("far-corner"),
        }
    }
}
