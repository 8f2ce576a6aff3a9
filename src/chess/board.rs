//! A board, and the one function that says where a move on it lands.

use std::fmt;

use super::{Move, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::parse::choice;

/// A topology says which edges of a board wrap round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// No edge wraps.
    Bounded,
    /// Both axes wrap, as on a torus.
    Modular,
    /// The x axis wraps.
    Cylinder,
    /// The board is a window on the endless plane, and paths may leave it.
    Plane,
}

choice!(Topology, "topology": Bounded = "bounded", Modular = "modular" | "torus", Cylinder = "cylinder", Plane = "plane");

/// A board is a rectangle of squares with a [`Topology`].
///
/// ```
/// use leapers::{Board, Square, Topology};
///
/// let board = Board::new(12, 5, Topology::Cylinder)?;
/// assert!(board.contains(Square::new(11, 4)));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    width: u32,
    height: u32,
    topology: Topology,
}

impl Board {
    /// Makes a board of `width` files and `height` ranks.
    ///
    /// # Errors
    /// Fails if a side is 0, or if there are more squares than 16,384 × 16,384.
    pub fn new(width: u32, height: u32, topology: Topology) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::input(format!("the board {width}x{height} has no squares"))
                .with_hint("make each side at least 1"));
        }
        limits::SQUARES.check(f64::from(width) * f64::from(height), || format!("the board {width}x{height}"))?;
        Ok(Self { width, height, topology })
    }

    /// Makes a square board that is only drawn. It skips the size limit, so nothing may be stored for each of its
    /// squares.
    pub(crate) fn for_drawing(side: u32, topology: Topology) -> Self {
        Self { width: side, height: side, topology }
    }

    /// Returns the number of files.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Returns the number of ranks.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Returns the topology, which says which edges wrap.
    pub fn topology(self) -> Topology {
        self.topology
    }

    /// Returns true if `square` is on the board. The square is not wrapped first.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        // A negative coordinate becomes a huge unsigned number, so one comparison checks both ends.
        (square.x as u64) < u64::from(self.width) && (square.y as u64) < u64::from(self.height)
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Returns the middle square, rounded down.
    pub(crate) fn centre(self) -> Square {
        Square::new(((self.width - 1) / 2).into(), ((self.height - 1) / 2).into())
    }

    pub(crate) fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    pub(crate) fn wraps_x(self) -> bool {
        matches!(self.topology, Topology::Modular | Topology::Cylinder)
    }

    pub(crate) fn wraps_y(self) -> bool {
        self.topology == Topology::Modular
    }

    /// Returns true if a walk can fall off the board.
    pub(crate) fn has_edge(self) -> bool {
        matches!(self.topology, Topology::Bounded | Topology::Cylinder)
    }

    /// Returns true if the board is a window on the endless plane.
    pub(crate) fn is_window(self) -> bool {
        self.topology == Topology::Plane
    }

    /// Returns true if a quarter turn maps the board onto itself.
    pub(crate) fn can_turn(self) -> bool {
        self.width == self.height && self.wraps_x() == self.wraps_y()
    }

    /// Returns the square that a move lands on, which may be off the board.
    #[inline]
    pub(crate) fn step(self, from: Square, step: Move) -> Square {
        self.wrap(Square::new(from.x + step.dx, from.y + step.dy))
    }

    /// Brings a square back onto the board along each axis that wraps.
    #[inline]
    pub(crate) fn wrap(self, square: Square) -> Square {
        let along = |coordinate: i64, side: u32, wraps: bool| {
            // Most squares are on the board already, and testing for that saves a division.
            if wraps && coordinate as u64 >= u64::from(side) { coordinate.rem_euclid(side.into()) } else { coordinate }
        };
        Square::new(along(square.x, self.width, self.wraps_x()), along(square.y, self.height, self.wraps_y()))
    }

    /// Removes a move's whole laps round the board, and keeps its direction.
    pub(crate) fn shortened(self, step: Move) -> Move {
        let along = |length: i64, side: u32, wraps: bool| if wraps { length % i64::from(side) } else { length };
        Move { dx: along(step.dx, self.width, self.wraps_x()), dy: along(step.dy, self.height, self.wraps_y()) }
    }

    /// Returns the moves that stay on the board from some square, each [shortened](Self::shortened).
    pub(crate) fn fitting(self, moves: &[Move]) -> Vec<Move> {
        let fits = |step: &Move| self.contains(Square::new(step.dx.abs(), step.dy.abs()));
        moves.iter().map(|&step| self.shortened(step)).filter(fits).collect()
    }

    /// Returns how far beyond the board the farthest of these squares lie, along x and along y.
    pub(crate) fn overshoot(self, squares: impl Iterator<Item = Square>) -> (u32, u32) {
        let beyond = |coordinate: i64, side: u32| (-coordinate).max(coordinate + 1 - i64::from(side)).max(0) as u32;
        squares.fold((0, 0), |(x, y), square| {
            let (beyond_x, beyond_y) = (beyond(square.x, self.width), beyond(square.y, self.height));
            (x.max(beyond_x), y.max(beyond_y))
        })
    }

    /// Returns the index of a square of the board. Squares are numbered by `y` and then `x`, like a chain's states.
    #[inline]
    pub(crate) fn index(self, square: Square) -> usize {
        square.y as usize * self.width as usize + square.x as usize
    }

    #[inline]
    pub(crate) fn square(self, index: usize) -> Square {
        let index = index as u32;
        Square::new((index % self.width).into(), (index / self.width).into())
    }

    /// Returns every square, by `y` and then `x`.
    ///
    /// ```
    /// use leapers::{Board, Topology};
    ///
    /// let squares = Board::new(2, 2, Topology::Bounded)?.squares();
    /// assert_eq!(squares.map(|square| square.to_string()).collect::<Vec<_>>(), ["0,0", "1,0", "0,1", "1,1"]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Square::new(x.into(), y.into())))
    }

    /// Returns the size as it is typed and as file names hold it, like `8x8`.
    pub(crate) fn size(self) -> String {
        format!("{}x{}", self.width, self.height)
    }

    /// Refuses a square that is off the board.
    pub(crate) fn check(self, square: Square) -> Result<()> {
        if self.contains(square) {
            return Ok(());
        }
        let last = self.square(self.area() - 1);
        Err(Error::input(format!("the square {} is off the {} board", square.in_both_notations(), self.size()))
            .with_hint(format!("choose one from 0,0 to {last}, or a larger board")))
    }
}

/// Writes the board for prose: `8×8`, `modular 7×7`, `cylindrical 12×5` or `the plane (9×9 shown)`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.topology {
            Topology::Bounded => "",
            Topology::Modular => "modular ",
            Topology::Cylinder => "cylindrical ",
            Topology::Plane => return write!(f, "the plane ({}×{} shown)", self.width, self.height),
        };
        write!(f, "{kind}{}×{}", self.width, self.height)
    }
}
