//! Where some squares are, in as few words as will do.

use super::counted_in_words;
use crate::analysis::facts::squares::{Landmark, Squares};
use crate::chess::{Board, Naming};
use crate::text::prose::listed;

pub(crate) enum Whereabouts {
    Landmark(Landmark),
    Names(Vec<String>),
    /// The squares are only counted, because they are too many to name.
    Count(u64),
}

impl Whereabouts {
    /// Prefers a landmark to the squares' names.
    pub fn of(squares: &Squares, board: Board, naming: &Naming) -> Self {
        squares.landmark(board).map_or_else(|| Self::named(squares, naming), Self::Landmark)
    }

    pub fn named(squares: &Squares, naming: &Naming) -> Self {
        const MAX_NAMES: u64 = 4;
        /// A longer list of names such as `10,3` would be hard to read.
        const MAX_NAMES_WITH_COMMAS: u64 = 2;
        let have_own_names = squares.listed.iter().all(|&square| naming.own_name(square).is_some());
        let max_names = if naming.is_chess() || have_own_names { MAX_NAMES } else { MAX_NAMES_WITH_COMMAS };
        if squares.count > max_names {
            return Self::Count(squares.count);
        }
        let mut names: Vec<String> = squares.listed.iter().map(|&square| naming.square(square)).collect();
        if have_own_names {
            names.sort_unstable();
        }
        Self::Names(names)
    }

    /// Returns whether the words say exactly which squares are meant.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Self::Count(_))
    }

    /// Returns `the centre`, `a corner`, `a8 and h1` or `12 squares`.
    pub fn noun(&self) -> String {
        match self {
            Self::Landmark(Landmark::Centre) => "the centre".to_owned(),
            Self::Landmark(Landmark::Corner) => "a corner".to_owned(),
            Self::Names(names) => listed(names, "and"),
            Self::Count(count) => counted_in_words(*count, "square"),
        }
    }

    /// Returns `in the centre` or `on h8`.
    pub fn with_preposition(&self) -> String {
        let preposition = if matches!(self, Self::Landmark(_)) { "in" } else { "on" };
        format!("{preposition} {}", self.noun())
    }
}
