//! The squares that have names of their own, like the keys of a telephone.

use super::Square;

/// The names are sorted by square, and a square has at most one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Names(Vec<(Square, String)>);

impl Names {
    /// Sorts the names. The caller must not name a square twice.
    pub fn new(mut names: Vec<(Square, String)>) -> Self {
        names.sort_unstable();
        Self(names)
    }

    pub fn all(&self) -> &[(Square, String)] {
        &self.0
    }

    pub fn of(&self, square: Square) -> Option<&str> {
        let index = self.0.binary_search_by_key(&square, |&(named, _)| named).ok()?;
        Some(&self.0[index].1)
    }

    /// Finds the square with this name. Letter case counts only where it tells two names apart.
    pub fn square_called(&self, name: &str) -> Option<Square> {
        let exact = self.0.iter().find(|(_, known)| known == name);
        let found = exact.or_else(|| self.0.iter().find(|(_, known)| known.to_lowercase() == name.to_lowercase()));
        found.map(|&(square, _)| square)
    }

    /// Names a square, or removes its name if `name` is empty.
    pub fn set(&mut self, square: Square, name: &str) {
        self.0.retain(|&(named, _)| named != square);
        if !name.is_empty() {
            let index = self.0.partition_point(|&(named, _)| named < square);
            self.0.insert(index, (square, name.to_owned()));
        }
    }
}
