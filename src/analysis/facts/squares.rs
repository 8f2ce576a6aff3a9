//! Groups of squares that a sentence may name, and the places on a board that have names.

use crate::chess::{Board, Square, Topology};

/// A place that a reader can find without coordinates. Only a bounded board of at least 3×3 has any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landmark {
    /// The middle square, or the two or four that share the middle.
    Centre,
    Corner,
}

impl Landmark {
    /// Returns the landmark that `square` belongs to.
    pub fn at(board: Board, square: Square) -> Option<Self> {
        if board.topology() != Topology::Bounded || board.width().min(board.height()) <= 2 {
            return None;
        }
        let axes = [(square.x, i64::from(board.width())), (square.y, i64::from(board.height()))];
        if axes.iter().all(|&(position, side)| position == 0 || position == side - 1) {
            Some(Self::Corner)
        } else if axes.iter().all(|&(position, side)| (2 * position + 1 - side).abs() <= 1) {
            Some(Self::Centre)
        } else {
            None
        }
    }

    fn square_count(self, board: Board) -> u64 {
        let middles = |side: u32| u64::from(2 - side % 2);
        match self {
            Self::Centre => middles(board.width()) * middles(board.height()),
            Self::Corner => 4,
        }
    }
}

/// A count of distinct squares, with a list of the first few.
#[derive(Debug, Clone, Default)]
pub(crate) struct Squares {
    pub count: u64,
    /// The first [`Squares::MAX_LISTED`] squares, or all if there are no more.
    pub listed: Vec<Square>,
}

impl Squares {
    pub const MAX_LISTED: usize = 8;

    pub fn add(&mut self, square: Square) {
        self.count += 1;
        if self.listed.len() < Self::MAX_LISTED {
            self.listed.push(square);
        }
    }

    pub fn are_all_listed(&self) -> bool {
        self.count == self.listed.len() as u64
    }

    /// Returns the landmark that consists of exactly these squares.
    pub fn landmark(&self, board: Board) -> Option<Landmark> {
        let landmark = Landmark::at(board, *self.listed.first()?)?;
        let all_belong = self.listed.iter().all(|&square| Landmark::at(board, square) == Some(landmark));
        (all_belong && self.count == landmark.square_count(board)).then_some(landmark)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut all = Self::default();
        for square in squares {
            all.add(square);
        }
        all
    }
}
