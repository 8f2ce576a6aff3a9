//! The values of `--block` and `--wall`, which say what to take off a board before it is known.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use crate::chess::{Square, SquareChoice, SquareSet, Surface};
use crate::error::{Error, Result, quoted};
use crate::options::{Form, ParsedValue, Slot, UserText};

/// The characters that are gaps in a shape's text. A space is one like any other, so none is trimmed.
#[derive(Debug, Clone)]
pub(crate) struct WallCharacters(pub String);

impl ParsedValue for WallCharacters {}

impl FromStr for WallCharacters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        UserText::check_length(text)?;
        if text.contains(char::is_control) {
            return Err(Error::input(format!("{} holds a control character", quoted(text)))
                .with_hint("give the characters of the gaps, like 1 or '#X'"));
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for WallCharacters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A wall is a rectangle of `--block`, by two opposite corners. It has nothing to do with [`WallCharacters`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Wall([SquareChoice; 2]);

impl FromStr for Wall {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) => Ok(Self([first, last])),
            _ => Err(Error::input(format!("{} is not a square or a rectangle", quoted(text)))
                .with_hint("write a square like d4 or 3,3, or two corners like c3:f6")),
        }
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, last] = self.0;
        if first == last { first.fmt(f) } else { write!(f, "{first}:{last}") }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Walls(Vec<Wall>);

impl Walls {
    /// Returns rectangles that cover exactly these squares. Each run along a rank is joined to an equal run below it.
    pub fn covering(squares: &SquareSet) -> Self {
        let squares: Vec<Square> = squares.squares().collect();
        let mut walls: Vec<Wall> = Vec::new();
        // The key is a rectangle's first file, last file and top rank so far, and the value is its index.
        let mut wall_ending_at = HashMap::new();
        for run in squares.chunk_by(|before, after| *after == Square::new(before.x + 1, before.y)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let index = wall_ending_at.remove(&(first.x, last.x, first.y - 1)).unwrap_or(walls.len());
            match walls.get_mut(index) {
                Some(Wall([_, corner])) => *corner = SquareChoice::Square(last),
                None => walls.push(Wall([first, last].map(SquareChoice::Square))),
            }
            wall_ending_at.insert((first.x, last.x, first.y), index);
        }
        Self(walls)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns `surface` without the squares of these walls.
    pub fn built_on(&self, surface: Surface) -> Result<Surface> {
        if self.is_empty() {
            return Ok(surface);
        }
        let board = surface.board();
        Surface::check_blockable(board)?;
        let mut walls = SquareSet::empty(board);
        for Wall(corners) in &self.0 {
            let (first, last) = (corners[0].within(&surface)?, corners[1].within(&surface)?);
            let files = first.x.min(last.x) as usize..first.x.max(last.x) as usize + 1;
            for y in first.y.min(last.y)..=first.y.max(last.y) {
                walls.insert_run(y as usize, files.clone());
            }
        }
        surface.with_walls(&walls)
    }
}

impl Slot for &mut Walls {
    /// One value may list several walls, separated by spaces, or by commas between names like `d4`.
    fn set(&mut self, text: &str, _: Form) -> Result<()> {
        let parse_all = |parts: Vec<&str>| {
            let walls: Vec<Wall> = parts.into_iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
            (!walls.is_empty()).then_some(walls)
        };
        let by_spaces = || parse_all(text.split_whitespace().map(|part| part.trim_end_matches(',')).collect());
        // Digits between commas may be coordinates, so they are never taken for names.
        let has_no_numbers = |parts: &Vec<&str>| parts.iter().all(|part| part.trim().parse::<u8>().is_err());
        let by_commas = || parse_all(Some(text.split(',').collect()).filter(has_no_numbers)?);
        match text.parse() {
            Ok(wall) => self.0.push(wall),
            Err(error) => self.0.extend(by_spaces().or_else(by_commas).ok_or(error)?),
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn texts(&self) -> Vec<String> {
        self.0.iter().map(Wall::to_string).collect()
    }

    fn repeats(&self) -> bool {
        true
    }
}
