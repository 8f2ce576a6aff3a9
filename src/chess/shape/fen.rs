//! A chess position in Forsyth–Edwards notation.

use crate::chess::{Piece, Square};
use crate::error::{Error, Result, quoted};
use crate::text::parse::lines;

pub(super) const SIDE: usize = 8;

/// Returns the pieces, or `None` if the text is no FEN. It may be quoted, in a web address, or among PGN's tags.
pub(super) fn read(text: &str) -> Result<Option<Vec<Piece>>> {
    if !text.contains('/') {
        return Ok(None);
    }
    // In a web address, a space parts the ranks from the path, which would be taken for more ranks.
    let text =
        ["/editor/", "/standard/", "/analysis/"].iter().fold(text.to_owned(), |text, page| text.replace(page, "/ "));
    let is_placement = |word: &&str| {
        word.matches('/').count() > 2
            && word.contains(char::is_alphanumeric)
            && word.chars().all(|letter| letter == '/' || letter.is_ascii_alphanumeric())
    };
    let Some(placement) =
        text.split(|letter: char| letter.is_whitespace() || "\"',;:=_+%".contains(letter)).find(is_placement)
    else {
        return Ok(None);
    };
    let is_other_tag = |line: &str| line.starts_with('[') && !line.starts_with("[FEN");
    if lines(&text).filter(|line| line.contains(char::is_alphanumeric) && !is_other_tag(line)).count() > 1 {
        return Err(Error::input(format!("the FEN {} is not the only line", quoted(placement)))
            .with_hint("keep one position, and delete the rest"));
    }
    let malformed = |fault: String| {
        Error::input(format!("the FEN {} {fault}", quoted(placement)))
            .with_hint("write eight ranks of eight squares, like 8/8/8/8/8/1P6/8/N7")
    };
    let ranks: Vec<&str> = placement.trim_end_matches('/').rsplit('/').take(SIDE + 1).collect();
    if ranks.len() != SIDE {
        return Err(malformed(format!("has too {} ranks", if ranks.len() < SIDE { "few" } else { "many" })));
    }
    let mut pieces = Vec::new();
    for (rank, y) in ranks.into_iter().zip(0..) {
        let mut x = 0;
        for letter in rank.chars() {
            if let Some(empty_squares) = letter.to_digit(10) {
                x += i64::from(empty_squares);
                continue;
            }
            let piece = Piece::new(letter, Square::new(x, y));
            let piece = piece.ok_or_else(|| malformed(format!("holds `{letter}`, which is no piece")))?;
            pieces.extend((x < SIDE as i64).then_some(piece));
            x += 1;
        }
        if x != SIDE as i64 {
            return Err(malformed(format!("has {x} squares in rank {}", y + 1)));
        }
    }
    Ok(Some(pieces))
}
