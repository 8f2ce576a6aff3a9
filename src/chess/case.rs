//! One knight, board and start: what every analysis is asked about.

use std::fmt;

use super::{Board, Knight, Move, Shape, Square, SquareSet, Surface, Topology};
use crate::error::Result;

/// A case is a knight standing on a square of a board.
///
/// ```
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "d4".parse()?)?;
/// assert_eq!(case.to_string(), "(3,1) camel on 8×8 from 3,3");
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Case {
    knight: Knight,
    surface: Surface,
    start: Square,
}

impl Case {
    /// Puts `knight` on `start`.
    ///
    /// # Errors
    /// Fails if `start` is off the board.
    pub fn new(knight: Knight, board: Board, start: Square) -> Result<Self> {
        Self::on(knight, board.into(), start)
    }

    /// Puts `knight` on `start`, on a board of this shape.
    ///
    /// # Errors
    /// Fails if `start` is not one of the shape's squares, or if the topology is the plane.
    pub fn shaped(knight: Knight, shape: &Shape, topology: Topology, start: Square) -> Result<Self> {
        Self::on(knight, shape.surface(topology)?, start)
    }

    pub(crate) fn on(knight: Knight, surface: Surface, start: Square) -> Result<Self> {
        let surface = surface.starting_on(start)?;
        surface.check(start)?;
        Ok(Self { knight, surface, start })
    }

    /// Takes these squares off the board, as well as any that it already lacks. The knight can still leap over them.
    ///
    /// ```
    /// use leapers::{Board, Case, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// let walled_in = case.block(["b3".parse()?, "c2".parse()?])?;
    /// assert_eq!(leapers::distances(&walled_in)?.reached(), 1);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a square is the start or lies outside the board, if the topology is the plane, or if the board has
    /// more squares than 8,192 × 8,192.
    pub fn block(self, squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        let board = self.board();
        Surface::check_blockable(board)?;
        let mut walls = SquareSet::empty(board);
        for square in squares {
            board.check(square)?;
            walls.insert(square);
        }
        Self::on(self.knight, self.surface.with_walls(&walls)?, self.start)
    }

    /// Returns the knight.
    pub fn knight(&self) -> &Knight {
        &self.knight
    }

    /// Returns the board as a whole rectangle, without regard to blocked squares.
    pub fn board(&self) -> Board {
        self.surface.board()
    }

    /// Returns the squares of the rectangle that are blocked or outside its shape, by `y` and then `x`.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.surface.blocked()
    }

    pub(crate) fn surface(&self) -> &Surface {
        &self.surface
    }

    pub(crate) fn with_knight(&self, knight: Knight) -> Self {
        Self { knight, ..self.clone() }
    }

    /// Returns the same case with nothing blocked.
    pub(crate) fn unblocked(&self) -> Self {
        if self.has_blocks() { Self { surface: self.board().into(), ..self.clone() } } else { self.clone() }
    }

    /// Returns true if `square` is on the board and not blocked. The square is not wrapped first.
    #[inline]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.surface.contains(square)
    }

    /// Returns the square that a move lands on, or `None` if that is off the board or blocked.
    #[inline]
    pub(crate) fn landing(&self, from: Square, step: Move) -> Option<Square> {
        self.surface.landing(from, step)
    }

    /// Returns where each move from `square` lands, if that is on the board and not blocked. On a board that wraps,
    /// several moves may land on one square. A square that is itself off the board or blocked has no moves.
    ///
    /// ```
    /// use leapers::{Board, Case, Square, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// assert!(case.moves_from(case.start()).eq([Square::new(2, 1), Square::new(1, 2)]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn moves_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let moves = if self.contains(square) { self.knight.move_list() } else { Vec::new() };
        moves.into_iter().filter_map(move |step| self.landing(square, step))
    }

    /// Returns the squares that are not blocked, by `y` and then `x`.
    ///
    /// ```
    /// use leapers::{Board, Case, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// assert_eq!(case.block(["d4".parse()?])?.squares().count(), 63);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.surface.squares()
    }

    pub(crate) fn square_count(&self) -> usize {
        self.surface.square_count()
    }

    pub(crate) fn has_blocks(&self) -> bool {
        self.surface.blocks().is_some()
    }

    /// Returns the square that the knight starts on.
    pub fn start(&self) -> Square {
        self.start
    }

    /// Returns the start by the coordinates that the user knows. They differ from the board's only in a window on the
    /// plane that has grown left or down.
    pub(crate) fn start_on_plane(&self) -> Square {
        self.surface.on_plane(self.start)
    }

    /// Describes the knight and the board for prose, like `(2,1)-knight on 8×8`.
    pub(crate) fn without_start(&self) -> String {
        format!("{} on {}", self.knight.in_words(), self.surface)
    }

    /// Returns the knight, board, topology and start, each written for a file name.
    pub(crate) fn slugs(&self) -> [String; 4] {
        let knight = self.knight.to_string().replace(',', "-");
        let start = self.start_on_plane().to_string().replace(',', "-");
        [knight, self.surface.name(), self.board().topology().to_string(), start]
    }

    /// Returns the case written for a file name, like `2-1_8x8_bounded_0-0`.
    pub(crate) fn slug(&self) -> String {
        self.slugs().join("_")
    }

    /// Returns the longest leap that stays on the board from some square, or 0 if none does. Along an axis that wraps,
    /// a leap is measured without its whole laps, and the shorter way round.
    pub(crate) fn longest_fitting_leap(&self) -> u32 {
        let board = self.board();
        let along = |length: i64, side: u32, wraps: bool| {
            let length = length.unsigned_abs() as u32;
            if wraps { length.min(side - length) } else { length }
        };
        let length = |step: Move| {
            along(step.dx, board.width(), board.wraps_x()).max(along(step.dy, board.height(), board.wraps_y()))
        };
        board.fitting(&self.knight.move_list()).into_iter().map(length).max().unwrap_or(0)
    }

    /// Returns the width of the rim along x and along y. The rim is the border, as wide as the longest leap, that holds
    /// every square onto which the knight can fall.
    pub(crate) fn rim(&self) -> (u32, u32) {
        let width = |wraps: bool| if wraps { 0 } else { self.knight.longest_leap() };
        (width(self.board().wraps_x()), width(self.board().wraps_y()))
    }

    /// Returns the number of squares in the rim. Blocked squares count as part of it.
    pub(crate) fn rim_area(&self) -> f64 {
        let (rim_x, rim_y) = self.rim();
        let width = f64::from(self.board().width()) + 2.0 * f64::from(rim_x);
        let height = f64::from(self.board().height()) + 2.0 * f64::from(rim_y);
        width * height - self.square_count() as f64
    }
}

/// Writes the case for messages and data, like `(2,1)-knight on 8×8 from 0,0`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {} from {}", self.knight.in_words_as(self.knight.name()), self.surface, self.start_on_plane())
    }
}
