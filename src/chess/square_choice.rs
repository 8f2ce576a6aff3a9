//! A square as an option names it, before the board is known.

use std::fmt;
use std::str::FromStr;

use super::{Square, Surface};
use crate::error::{Error, Result, quoted};
use crate::text::parse::{clean, nearest};
use crate::text::prose::listed;

/// A choice is a given square, or a landmark of whichever board it is used on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SquareChoice {
    Square(Square),
    Centre,
    /// The top right square.
    FarCorner,
    /// The square that a shape names with this character.
    Named(char),
}

const HINT: &str = "write x,y counted from 0, like 3,3, a name like d4, center, corner or far-corner";

impl SquareChoice {
    /// Returns the square, which may be off the board, or refuses a name that no square has.
    pub fn on(self, surface: &Surface) -> Result<Square> {
        let board = surface.board();
        match self {
            Self::Square(square) => Ok(surface.in_window(square)),
            Self::Centre => Ok(board.centre()),
            Self::FarCorner => Ok(Square::new((board.width() - 1).into(), (board.height() - 1).into())),
            Self::Named(name) => square_named(&name.to_string(), surface),
        }
    }

    /// Returns the square, or refuses one outside the board's rectangle. It may be blocked.
    pub fn within(self, surface: &Surface) -> Result<Square> {
        let square = self.on(surface)?;
        surface.check_rectangle(square)?;
        Ok(square)
    }

    /// Returns the square if it was given by its coordinates.
    pub fn coordinates(self) -> Option<Square> {
        if let Self::Square(square) = self { Some(square) } else { None }
    }
}

fn square_named(name: &str, surface: &Surface) -> Result<Square> {
    const MAX_NAMES_LISTED: usize = 12;
    let Some(names) = surface.names() else {
        return Err(Error::input(format!("{} is not a square", quoted(name))).with_hint(HINT));
    };
    names.square_called(name).ok_or_else(|| {
        let known: Vec<String> = names.all().iter().take(MAX_NAMES_LISTED).map(|(_, name)| quoted(name)).collect();
        Error::input(format!("{} names no square of the shape", quoted(name)))
            .with_hint(format!("use coordinates, or a character that stands in it once, like {}", listed(&known, "or")))
    })
}

impl FromStr for SquareChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(name) = text.trim().parse() {
            return Ok(Self::Named(name));
        }
        match clean(text).as_str() {
            "center" | "centre" => Ok(Self::Centre),
            "corner" => Ok(Self::Square(Square::new(0, 0))),
            "far-corner" | "far_corner" | "far corner" => Ok(Self::FarCorner),
            _ => text.parse().map(Self::Square).map_err(|error: Error| {
                error.with_hint(HINT).suggesting(nearest(text, ["center", "corner", "far-corner"]))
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
            Self::Named(name) => name.fmt(f),
        }
    }
}
