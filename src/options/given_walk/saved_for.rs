//! The knight and board that one of our own files names beside a walk.

use std::fmt;

use crate::chess::{Case, Square};
use crate::error::quoted;

#[derive(Debug)]
pub(super) enum SavedFor {
    /// CSV and JSON give the values of options, like `2,1`, `8x8` and `bounded`.
    Options { knight: String, size: String, topology: String, blocks: SavedBlocks },
    /// Text gives words, like `(2,1)-knight on 8×8`.
    Words(String),
}

#[derive(Debug)]
pub(super) enum SavedBlocks {
    None,
    /// CSV has only the hash that ends the board's name.
    Hash(String),
    Listed(Vec<Square>),
}

impl SavedFor {
    pub fn is(&self, case: &Case) -> bool {
        let (knight, size, topology, blocks) = match self {
            Self::Words(words) => return *words == case.without_start(),
            Self::Options { knight, size, topology, blocks } => (knight, size, topology, blocks),
        };
        knight.parse().as_ref() == Ok(case.knight())
            && *size == case.board().size()
            && topology.parse() == Ok(case.board().topology())
            && match blocks {
                SavedBlocks::None => !case.has_blocks(),
                SavedBlocks::Hash(hash) => case.surface().name() == format!("{size}-{hash}"),
                SavedBlocks::Listed(squares) => case.blocked().eq(squares.iter().copied()),
            }
    }
}

impl fmt::Display for SavedFor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => write!(f, "the {}", quoted(words)),
            Self::Options { knight, size, topology, blocks } => {
                let options = quoted(&format!("{knight} --board {size} --topology {topology}"));
                write!(f, "{options}{}", if matches!(blocks, SavedBlocks::None) { "" } else { ", with its blocks" })
            }
        }
    }
}
