//! The author's names for pieces. A name from `--rename` is stored in the `Knight`, so all words about the piece use
//! it.

use super::asked::Request;
use super::cases::{Cases, KNIGHTS, KnightChoice};
use crate::chess::{Case, Knight};
use crate::figure::Look;
use crate::limits;

impl Request {
    /// Returns the piece of each case. A command that has knights but no cases, like `armies`, has one for each knight.
    pub(super) fn pieces(&self, cases: &Cases) -> Vec<Knight> {
        if !cases.is_empty() {
            return cases.iter().map(Case::knight).cloned().collect();
        }
        let texts = self.texts_of(|flag| *flag == KNIGHTS);
        let choices = texts.iter().filter_map(|text| text.parse::<KnightChoice>().ok());
        // A range over the limit on armies is never listed, since it may be huge.
        let admitted = choices.filter(|choice| choice.knights.count() <= limits::ARMIES.max as f64);
        admitted.flat_map(|choice| choice.knights.list()).map(|knight| cases.named(knight)).collect()
    }
}

impl Look {
    /// Returns each knight that `--rename` may be naming, under its new name.
    pub(crate) fn named_pieces(&self) -> Vec<Knight> {
        let renames = self.renames.iter().filter(|rename| !rename.new.is_empty());
        renames.filter_map(|rename| Some(rename.old.parse::<Knight>().ok()?.called(&rename.new))).collect()
    }

    /// Returns the look without the names of the pieces that `is_dropped` picks. Left in a look whose figure lacks the
    /// piece, `4,2=stag` would name a square.
    pub(crate) fn without_names_of(&self, is_dropped: impl Fn(&Knight) -> bool) -> Self {
        let mut look = self.clone();
        look.renames.retain(|rename| !rename.old.parse().is_ok_and(|knight| is_dropped(&knight)));
        look
    }

    /// Returns the look for a figure of only a subset of these cases.
    pub(crate) fn for_subset(&self, cases: &[Case], subset: &[Case]) -> Self {
        let has = |cases: &[Case], knight: &Knight| cases.iter().any(|case| case.knight() == knight);
        self.without_names_of(|knight| !has(subset, knight) && has(cases, knight))
    }
}
