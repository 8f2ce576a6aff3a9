//! A board, and the one function that says where a move on it lands.

use std::fmt;

use super::{Move, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::parse::choice;

/// Which edges of a board wrap round.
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

/// A rectangle of squares with a [`Topology`].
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
    /// A board of `width` files and `height` ranks.
    ///
    /// # Errors
    /// For a side of 0, and for more squares than 16,384 × 16,384.
    pub fn new(width: u32, height: u32, topology: Topology) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::input(format!("the board {width}x{height} has no squares"))
                .with_hint("make each side at least 1"));
        }
        limits::SQUARES.check(f64::from(width) * f64::from(height), || format!("the board {width}x{height}"))?;
        Ok(Self { width, height, topology })
    }

    /// A square board to draw in. It may be too large to hold anything for each square.
    pub(crate) fn for_drawing(side: u32, topology: Topology) -> Self {
        Self { width: side, height: side, topology }
    }

    /// The number of files.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of ranks.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Which edges wrap.
    pub fn topology(self) -> Topology {
        self.topology
    }

    /// Whether `square` is on the board, without wrapping it.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        // As unsigned numbers, negative coordinates are too large.
        (square.x as u64) < u64::from(self.width) && (square.y as u64) < u64::from(self.height)
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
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

    /// Whether a walk can leave it.
    pub(crate) fn has_edge(self) -> bool {
        matches!(self.topology, Topology::Bounded | Topology::Cylinder)
    }

    /// Whether it is a window on the plane.
    pub(crate) fn is_window(self) -> bool {
        self.topology == Topology::Plane
    }

    /// Whether a quarter turn maps the board onto itself.
    pub(crate) fn can_turn(self) -> bool {
        self.width == self.height && self.wraps_x() == self.wraps_y()
    }

    /// Where a move lands, which may be off the board.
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

    /// The same move without its whole laps round the board, keeping its direction.
    pub(crate) fn shortened(self, step: Move) -> Move {
        let along = |length: i64, side: u32, wraps: bool| if wraps { length % i64::from(side) } else { length };
        Move { dx: along(step.dx, self.width, self.wraps_x()), dy: along(step.dy, self.height, self.wraps_y()) }
    }

    /// Those of `moves` that stay on the board from some square, shortened.
    pub(crate) fn fitting(self, moves: &[Move]) -> Vec<Move> {
        let fits = |step: &Move| self.contains(Square::new(step.dx.abs(), step.dy.abs()));
        moves.iter().map(|&step| self.shortened(step)).filter(fits).collect()
    }

    /// How far beyond it the farthest of these squares lie, along x and along y.
    pub(crate) fn overshoot(self, squares: impl Iterator<Item = Square>) -> (u32, u32) {
        let beyond = |place: i64, side: u32| (-place).max(place + 1 - i64::from(side)).max(0) as u32;
        squares
            .fold((0, 0), |(x, y), square| (x.max(beyond(square.x, self.width)), y.max(beyond(square.y, self.height))))
    }

    /// The index of an on-board square in state order.
    #[inline]
    pub(crate) fn index(self, square: Square) -> usize {
        square.y as usize * self.width as usize + square.x as usize
    }

    /// The square at `index` in state order.
    #[inline]
    pub(crate) fn square(self, index: usize) -> Square {
        let index = index as u32;
        Square::new((index % self.width).into(), (index / self.width).into())
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Square::new(x.into(), y.into())))
    }

    /// `8x8`, as typed and in file names.
    pub(crate) fn size(self) -> String {
        format!("{}x{}", self.width, self.height)
    }

    /// Refuses a square that is off the board.
    pub(crate) fn check(self, square: Square) -> Result<()> {
        if self.contains(square) {
            return Ok(());
        }
        let last = self.square(self.area() - 1);
        Err(Error::input(format!("the square {square} is off the {} board", self.size()))
            .with_hint(format!("choose one from 0,0 to {last}, or a larger board")))
    }
}

/// Prose: `8×8`, `modular 7×7`, `cylindrical 12×5` or `the plane (9×9 shown)`.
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
