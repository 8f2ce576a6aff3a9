//! A chessman that stands in the knight's way.

use super::Square;

/// These are FEN's letters for White, in the order of Unicode's chess symbols.
const LETTERS: &str = "KQRBNP";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub square: Square,
    pub is_white: bool,
    /// This is the piece's place in [`LETTERS`].
    kind: usize,
}

impl Piece {
    /// Returns the piece that FEN writes with this letter.
    pub fn new(letter: char, square: Square) -> Option<Self> {
        Some(Self { square, is_white: letter.is_ascii_uppercase(), kind: LETTERS.find(letter.to_ascii_uppercase())? })
    }

    pub fn is_white_knight(self) -> bool {
        Self::new('N', self.square) == Some(self)
    }

    /// Returns the piece's symbol as a solid figure, and as an outline.
    pub fn symbols(self) -> (&'static str, &'static str) {
        [("♚", "♔"), ("♛", "♕"), ("♜", "♖"), ("♝", "♗"), ("♞", "♘"), ("♟", "♙")][self.kind]
    }
}
