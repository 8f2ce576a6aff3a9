//! How pictures and prose name squares. Input and data always count from 0.

use std::sync::Arc;

use super::{Board, Case, Names, Square, SquareChoice, Surface, Topology};
use crate::text::parse::{choice, clean};

/// The kind of coordinates says how pictures and prose name squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coords {
    /// Squares are named like `a1`. The file after z is aa.
    Chess,
    /// Squares are named `x,y`, counted from 0.
    FromZero,
    /// Squares are named `x,y`, counted from 1.
    FromOne,
    /// Squares are named `x,y`, counted from the start.
    Centered,
}

choice!(Coords, "kind of coordinates": Chess = "chess", FromZero = "0", FromOne = "1", Centered = "centered" | "centred");

impl Coords {
    /// Returns the kind of coordinates that a square was typed in, or `None` for a word like `center`.
    pub(crate) fn of_typed(text: &str) -> Option<Self> {
        let square = clean(text.split(':').next()?);
        square.parse::<Square>().ok()?;
        Some(if square.contains(',') { Self::FromZero } else { Self::Chess })
    }

    /// Returns the kind to use when no square was typed: chess if every board is the chessboard, and otherwise from 0.
    pub(crate) fn default_for(cases: &[Case]) -> Self {
        let is_chessboard = |case: &Case| {
            let board = case.board();
            (board.width(), board.height(), board.topology()) == (8, 8, Topology::Bounded)
        };
        if !cases.is_empty() && cases.iter().all(is_chessboard) { Self::Chess } else { Self::FromZero }
    }
}

/// A naming gives each square of one case its name in pictures and prose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Naming {
    coords: Coords,
    /// The squares that options name are looked up here. The spiral has no surface.
    surface: Option<Surface>,
    /// This square is shown as 0,0.
    origin: Square,
    /// On the spiral, the squares that options name are counted from `origin` too.
    is_input_from_origin: bool,
    /// These names take the place of their squares' coordinates.
    names: Option<Arc<Names>>,
}

fn with_minus_sign(value: i64) -> String {
    value.to_string().replace('-', "−")
}

impl Naming {
    pub fn new(coords: Coords, start: Square) -> Self {
        let origin = match coords {
            Coords::FromZero => Square::new(0, 0),
            Coords::Chess | Coords::FromOne => Square::new(-1, -1),
            Coords::Centered => start,
        };
        Self { coords, surface: None, origin, is_input_from_origin: false, names: None }
    }

    /// Adds the names that the board's shape gives, and then applies the author's pairs of an old name and a new one.
    /// In a window that has grown, it also keeps the coordinates those of the plane.
    pub fn with_names<'a>(self, surface: &Surface, renames: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut names = surface.names().cloned();
        for (old, new) in renames {
            if let Some(square) = Self::square_called(surface, old) {
                Arc::make_mut(names.get_or_insert_default()).set(square, new);
            }
        }
        // A window that has grown left or down has negative coordinates, which a chessboard cannot name.
        let zero = surface.in_window(Square::new(0, 0));
        let (coords, origin) = match self.coords {
            Coords::Chess if zero != Square::new(0, 0) => (Coords::FromZero, zero),
            Coords::Centered => (self.coords, self.origin),
            _ => (self.coords, surface.in_window(self.origin)),
        };
        Self { coords, origin, names, surface: Some(surface.clone()), ..self }
    }

    /// Finds a square by the name that its shape gives it, or by its coordinates. A pair in brackets is no square,
    /// because a figure's key writes a knight in that way.
    pub fn square_called(surface: &Surface, name: &str) -> Option<Square> {
        surface.names().and_then(|names| names.square_called(name)).or_else(|| {
            let is_knight = name.trim_start().starts_with(['(', '[']);
            let square = surface.in_window(name.replace('−', "-").parse().ok()?);
            Some(square).filter(|&square| !is_knight && surface.contains(square))
        })
    }

    pub fn counted_from_corner(self) -> Self {
        let zero = Square::new(0, 0);
        Self { origin: self.surface.as_ref().map_or(zero, |surface| surface.in_window(zero)), ..self }
    }

    /// Names the squares of a window on the spiral, whose centre is this square of the board.
    pub fn of_spiral(centre: Square) -> Self {
        Self { coords: Coords::Centered, surface: None, origin: centre, is_input_from_origin: true, names: None }
    }

    /// Returns the square of `board` that an option names.
    pub fn typed(&self, square: SquareChoice, board: Board) -> Square {
        match square {
            SquareChoice::Square(Square { x, y }) if self.is_input_from_origin => {
                Square::new(x + self.origin.x, y + self.origin.y)
            }
            // Every name was checked when the request was resolved.
            _ => square.on(self.surface.as_ref().unwrap_or(&board.into())).unwrap_or(self.origin),
        }
    }

    /// Returns the two numbers that are shown for a square. A chessboard's files and ranks count from 1.
    pub fn numbers(&self, square: Square) -> Square {
        Square::new(square.x - self.origin.x, square.y - self.origin.y)
    }

    pub fn is_chess(&self) -> bool {
        self.coords == Coords::Chess
    }

    /// Returns a file's name, or `None` for a file to the left of a chessboard, which has no letter.
    pub fn file(&self, x: i64) -> Option<String> {
        const LETTERS: i64 = 26;
        if !self.is_chess() {
            return Some(with_minus_sign(x - self.origin.x));
        }
        // Files are counted in bijective base 26: a to z, then aa.
        let mut letters = Vec::new();
        let mut rest = x;
        while rest >= 0 {
            letters.push(char::from(b'a' + (rest % LETTERS) as u8));
            rest = rest / LETTERS - 1;
        }
        (x >= 0).then(|| letters.into_iter().rev().collect())
    }

    pub fn rank(&self, y: i64) -> String {
        with_minus_sign(y - self.origin.y)
    }

    /// Returns the squares that have names of their own, by `y` and then `x`.
    pub fn own_names(&self) -> &[(Square, String)] {
        self.names.as_deref().map_or(&[], Names::all)
    }

    pub fn own_name(&self, square: Square) -> Option<&str> {
        self.names.as_ref()?.of(square)
    }

    /// Returns a name that is all digits and so looks like a figure's numbers. It picks the one that sorts first.
    pub fn numeral(&self) -> Option<&str> {
        let names = self.own_names().iter().map(|(_, name)| name.as_str());
        names.filter(|name| name.bytes().all(|letter| letter.is_ascii_digit())).min()
    }

    /// Returns true if every square has a name of its own, so that none needs coordinates.
    pub fn names_all_of(&self, surface: &Surface) -> bool {
        self.own_names().iter().filter(|&&(square, _)| surface.contains(square)).count() == surface.square_count()
    }

    /// Names a square within a sentence. Its own name is quoted, so that `“4”` is not taken for a count nor `“a”` for a
    /// word.
    pub fn square(&self, square: Square) -> String {
        self.own_name(square).map_or_else(|| self.coordinates(square), |name| format!("“{name}”"))
    }

    /// Names a square without quotes, for a node, a table's heading or the like.
    pub fn label(&self, square: Square) -> String {
        self.own_name(square).map_or_else(|| self.coordinates(square), str::to_owned)
    }

    /// Returns a square's coordinates, like `d4` or `3,3`. A square that a chessboard's letters cannot name is counted
    /// from 0, as it is typed, like `−1,2`.
    pub fn coordinates(&self, square: Square) -> String {
        if !self.is_chess() {
            return format!("{},{}", with_minus_sign(square.x - self.origin.x), self.rank(square.y));
        }
        match self.file(square.x) {
            Some(file) if square.y >= 0 => format!("{file}{}", self.rank(square.y)),
            _ => format!("{},{}", with_minus_sign(square.x), with_minus_sign(square.y)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_names_a_square() {
        let name = |coords, x, y| Naming::new(coords, Square::new(3, 4)).square(Square::new(x, y));
        let lettered = [0, 25, 26, 51, 52, 701, 702].map(|x| name(Coords::Chess, x, 9));
        assert_eq!(lettered, ["a10", "z10", "aa10", "az10", "ba10", "zz10", "aaa10"]);
        let numbered = [Coords::FromZero, Coords::FromOne, Coords::Centered].map(|coords| name(coords, 2, 7));
        assert_eq!(numbered, ["2,7", "3,8", "−1,3"]);
    }

    #[test]
    fn a_square_without_a_chess_name_is_counted_from_zero() {
        let name = |(x, y)| Naming::new(Coords::Chess, Square::new(3, 4)).square(Square::new(x, y));
        assert_eq!([(-1, 0), (0, -1), (-2, -2)].map(name), ["−1,0", "0,−1", "−2,−2"]);
    }
}
