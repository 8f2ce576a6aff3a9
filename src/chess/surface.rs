//! What a knight can stand on: a board, less any squares that are blocked.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::{Board, Move, Names, Piece, Square, SquareSet};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::prose::counted;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    board: Board,
    blocks: Option<Arc<Blocks>>,
    /// A shape may give names to its squares.
    names: Option<Arc<Names>>,
    /// Each piece of a chess position is a wall, but for one that the knight starts in place of.
    pieces: Option<Arc<[Piece]>>,
    /// A window that has grown has this square of the plane at its own 0,0. The code counts every square from there,
    /// and [`Self::on_plane`] converts it for the user.
    offset: Option<Square>,
}

/// Blocks are the squares that a board lacks. There is at least one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    /// This hash of `all` saves hashing every square again.
    fingerprint: u64,
    pub count: usize,
    pub all: SquareSet,
    /// Walls are the squares of `--block` and those under chess pieces. The other blocks are a shape's gaps, which are
    /// only drawn differently. Despite its name, the option `--wall` declares gaps.
    pub walls: SquareSet,
    pub wall_count: usize,
}

impl Hash for Blocks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

impl Blocks {
    pub fn has_gaps(&self) -> bool {
        self.wall_count < self.count
    }
}

/// A whole board has no blocks, and is no window on the plane. Code that is right only for such a board takes this
/// type, which only [`Surface::whole`] gives.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WholeBoard(Board);

impl Deref for WholeBoard {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.0
    }
}

impl From<Board> for Surface {
    fn from(board: Board) -> Self {
        Self { board, blocks: None, names: None, pieces: None, offset: None }
    }
}

impl Surface {
    /// Refuses a board that cannot have blocks: the plane, or one over the size limit for shapes.
    pub fn check_blockable(board: Board) -> Result<()> {
        if board.is_window() {
            return Err(Error::input("the plane cannot have blocked squares or a shape")
                .with_hint("use a bounded board that is large enough"));
        }
        limits::SHAPE.check(board.area() as f64, || format!("the board {}", board.size()))
    }

    /// The board must have passed [`Self::check_blockable`].
    pub fn shaped(board: Board, gaps: SquareSet, names: Option<Arc<Names>>, pieces: &[Piece]) -> Result<Self> {
        let mut walls = SquareSet::empty(board);
        pieces.iter().for_each(|piece| walls.insert(piece.square));
        Self { names, pieces: (!pieces.is_empty()).then(|| pieces.into()), ..board.into() }.with_blocks(gaps, walls)
    }

    /// Adds walls, which replace any pieces on their squares. The board must have passed [`Self::check_blockable`].
    pub fn with_walls(self, added: &SquareSet) -> Result<Self> {
        let (gaps, mut walls) = self.gaps_and_walls();
        walls.union_with(added);
        let remaining =
            |pieces: Arc<[Piece]>| pieces.iter().copied().filter(|piece| !added.contains(piece.square)).collect();
        Self { pieces: self.pieces.map(remaining), ..self }.with_blocks(gaps, walls)
    }

    /// Makes every piece block its square, except one on `start`.
    pub fn starting_on(self, start: Square) -> Result<Self> {
        let Some(pieces) = &self.pieces else { return Ok(self) };
        let (gaps, mut walls) = self.gaps_and_walls();
        for piece in pieces.iter() {
            if piece.square == start { walls.remove(start) } else { walls.insert(piece.square) }
        }
        self.with_blocks(gaps, walls)
    }

    /// Returns the pieces that block their squares.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().flat_map(|pieces| pieces.iter().copied()).filter(|piece| self.is_blocked(piece.square))
    }

    /// Replaces the blocks with these gaps and walls.
    fn with_blocks(self, gaps: SquareSet, mut walls: SquareSet) -> Result<Self> {
        let board = self.board;
        walls.difference_with(&gaps);
        let mut all = gaps;
        all.union_with(&walls);
        let count = all.count();
        if count == board.area() {
            return Err(Error::input(format!("every square of the {} board is blocked", board.size()))
                .with_hint("leave at least one"));
        }
        if count == 0 {
            return Ok(Self { blocks: None, ..self });
        }
        let blocks = Blocks { fingerprint: all.fingerprint(), count, all, wall_count: walls.count(), walls };
        Ok(Self { blocks: Some(Arc::new(blocks)), ..self })
    }

    fn gaps_and_walls(&self) -> (SquareSet, SquareSet) {
        let Some(blocks) = self.blocks() else { return (SquareSet::empty(self.board), SquareSet::empty(self.board)) };
        let mut gaps = blocks.all.clone();
        gaps.difference_with(&blocks.walls);
        (gaps, blocks.walls.clone())
    }

    pub fn grown_window(board: Board, offset: Square) -> Self {
        Self { offset: Some(offset), ..board.into() }
    }

    pub fn is_grown_window(&self) -> bool {
        self.offset.is_some()
    }

    /// Returns the coordinates that the user knows a square by.
    pub fn on_plane(&self, square: Square) -> Square {
        self.offset.map_or(square, |by| Square::new(square.x.wrapping_add(by.x), square.y.wrapping_add(by.y)))
    }

    /// Undoes [`Self::on_plane`].
    pub fn in_window(&self, square: Square) -> Square {
        self.offset.map_or(square, |by| Square::new(square.x.wrapping_sub(by.x), square.y.wrapping_sub(by.y)))
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn blocks(&self) -> Option<&Blocks> {
        self.blocks.as_deref()
    }

    pub fn names(&self) -> Option<&Arc<Names>> {
        self.names.as_ref()
    }

    pub fn whole(&self) -> Option<WholeBoard> {
        (self.blocks.is_none() && !self.board.is_window()).then_some(WholeBoard(self.board))
    }

    /// Returns true if `square` is on the board and not blocked. The square is not wrapped first.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.board.contains(square) && self.blocks().is_none_or(|blocks| !blocks.all.contains(square))
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocks().is_some_and(|blocks| self.board.contains(square) && blocks.all.contains(square))
    }

    /// Returns the square that a move lands on, or `None` if that is off the board or blocked.
    #[inline]
    pub fn landing(&self, from: Square, step: Move) -> Option<Square> {
        let square = self.board.step(from, step);
        self.contains(square).then_some(square)
    }

    /// Returns the unblocked squares, by `y` and then `x`.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.board.squares().filter(|&square| self.contains(square))
    }

    pub fn first_square(&self) -> Square {
        self.squares().next().unwrap_or(Square::new(0, 0))
    }

    /// Returns the blocked squares, by `y` and then `x`.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.blocks().into_iter().flat_map(|blocks| blocks.all.squares())
    }

    pub fn blocked_count(&self) -> usize {
        self.blocks().map_or(0, |blocks| blocks.count)
    }

    /// Returns the number of unblocked squares.
    pub fn square_count(&self) -> usize {
        self.board.area() - self.blocked_count()
    }

    /// Returns true if a knight has somewhere to fall: beyond an edge, or onto a blocked square.
    pub fn has_outside(&self) -> bool {
        self.board.has_edge() || self.blocks.is_some()
    }

    /// Returns the name used in file names and tables: `8x8`, or `8x8-3fa2c671` with a hash of the blocks.
    pub fn name(&self) -> String {
        match self.blocks() {
            None => self.board.size(),
            Some(blocks) => format!("{}-{:08x}", self.board.size(), blocks.fingerprint >> 32),
        }
    }

    /// Refuses a square that is off the board.
    pub fn check_rectangle(&self, square: Square) -> Result<()> {
        if !self.board.is_window() || self.board.contains(square) {
            return self.board.check(square);
        }
        let [square, first, last] =
            [square, self.board.square(0), self.board.square(self.board.area() - 1)].map(|at| self.on_plane(at));
        let square = square.in_both_notations();
        Err(Error::input(format!("the square {square} is off the {} window", self.board.size())).with_hint(format!(
            "choose one from {first} to {last}; without `--board`, the window grows to hold `--from` and `--to`"
        )))
    }

    /// Refuses a square that is off the board or blocked.
    pub fn check(&self, square: Square) -> Result<()> {
        self.check_rectangle(square)?;
        if self.is_blocked(square) {
            return Err(Error::input(format!("the square {} is blocked", square.in_both_notations()))
                .with_hint(format!("choose one that is not, like {}", self.first_square())));
        }
        Ok(())
    }
}

/// Writes the surface for prose, like `8×8` or `8×8 less 4 squares`.
impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.blocks() {
            None => self.board.fmt(f),
            Some(blocks) => write!(f, "{} less {}", self.board, counted(blocks.count as u64, "square")),
        }
    }
}
