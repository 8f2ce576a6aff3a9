//! The words for a chain and its classes, in pictures and in DOT.
//!
//! DOT has the terms of Markov chains, in `titles` and `key`. Pictures have a general reader's, in `plain`.

pub(crate) mod insets;
mod key;
mod notes;
mod plain;
mod titles;

pub(crate) use self::key::KeyItem;
use crate::analysis::facts::classes::ClassFacts;
use crate::analysis::graph::chain::Outside;
use crate::chess::Case;
use crate::figure::phrases::{CaseNames, counted_in_words, min_and_max};
use crate::text::prose::{counted, grouped};

pub(crate) const TWO_WAY: &str = "a move, possible both ways";
pub(crate) const ONE_WAY: &str = "a fall, one way only";
pub(crate) const SINK: &str = "off";
pub(crate) const LOOP: &str = "a move that ends where it began";
pub(crate) const FRACTIONS: &str =
    "Fractions, where they fit, are the chances of leaving the nearer dot along their lines.";
pub(crate) const FOLDED_NAMES_NOTE: &str =
    "Squares that the board’s symmetries exchange share one dot, named after one of them.";
pub(crate) const FOLDED_PLACES_NOTE: &str =
    "Squares that the board’s symmetries exchange share one dot, drawn on one of them.";
pub(crate) const NO_ARCS: &str = "Where squares are this small, the moves are not drawn.";
pub(crate) const NO_SINK: &str = "A torus has no edge, so nothing falls off it.";
pub(crate) const DASHED: &str = "Dashed moves cross a joined edge.";

/// The words for some cases and their chains, which all have the same kind of states off the board.
pub(crate) struct ChainWords<'a> {
    pub case_names: CaseNames<'a>,
    pub class_facts: Vec<&'a ClassFacts<'a>>,
    /// Each class is drawn as one node.
    pub is_condensed: bool,
}

/// Returns the noun for a member of a class.
pub(crate) fn unit(facts: &ClassFacts<'_>) -> &'static str {
    if facts.chain.is_folded() { "state" } else { "square" }
}

/// Returns `32 squares`, or `10 states` if squares are merged.
fn members(facts: &ClassFacts<'_>, count: usize) -> String {
    counted(count as u64, unit(facts))
}

/// Returns `two classes`, or `2 to 16 classes`.
fn range_of(values: impl Iterator<Item = u64> + Clone, noun: &str) -> String {
    let (min, max) = min_and_max(values);
    if min == max { counted_in_words(max, noun) } else { format!("{} to {}", grouped(min), counted(max, noun)) }
}

impl ChainWords<'_> {
    /// Returns the case and its facts, if there is just one.
    fn lone_case(&self) -> Option<(&Case, &ClassFacts<'_>)> {
        let [facts] = self.class_facts[..] else { return None };
        Some((&self.case_names.cases[0], facts))
    }

    fn outside(&self) -> Outside {
        self.class_facts[0].chain.outside()
    }

    fn is_folded(&self) -> bool {
        self.class_facts[0].chain.is_folded()
    }
}
