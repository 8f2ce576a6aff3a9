//! One knight, board and start: what every analysis is asked about.

use std::fmt;

use super::{Board, Knight, Square};
use crate::error::Result;

/// A knight standing on a square of a board.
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
    board: Board,
    start: Square,
}

impl Case {
    /// Puts `knight` on `start`.
    ///
    /// # Errors
    /// If `start` is off the board.
    pub fn new(knight: Knight, board: Board, start: Square) -> Result<Self> {
        board.check(start)?;
        Ok(Self { knight, board, start })
    }

    /// The piece.
    pub fn knight(&self) -> &Knight {
        &self.knight
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The square that it stands on.
    pub fn start(&self) -> Square {
        self.start
    }

    /// Its knight, board, topology and start, as a file's name holds them.
    pub(crate) fn slugs(&self) -> [String; 4] {
        let knight = self.knight.to_string().replace(',', "-");
        let start = self.start.to_string().replace(',', "-");
        [knight, self.board.size(), self.board.topology().to_string(), start]
    }

    /// `2-1_8x8_bounded_0-0`.
    pub(crate) fn slug(&self) -> String {
        self.slugs().join("_")
    }

    /// How many squares the rim adds on each side, along x and along y.
    pub(crate) fn rim(&self) -> (u32, u32) {
        let width = |wraps: bool| if wraps { 0 } else { self.knight.longest_leap() };
        (width(self.board.wraps_x()), width(self.board.wraps_y()))
    }

    /// The number of squares in the rim.
    pub(crate) fn rim_area(&self) -> f64 {
        let (rim_x, rim_y) = self.rim();
        let width = f64::from(self.board.width()) + 2.0 * f64::from(rim_x);
        let height = f64::from(self.board.height()) + 2.0 * f64::from(rim_y);
        width * height - self.board.area() as f64
    }
}

/// Prose: `(2,1)-knight on 8×8 from 0,0`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {} from {}", self.knight.in_words(), self.board, self.start)
    }
}
