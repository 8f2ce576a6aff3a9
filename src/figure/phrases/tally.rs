//! Comparisons among several cases.

use super::{CaseKind, any_of};

/// How many of a figure's cases succeed at something.
pub(crate) struct Tally {
    /// The piece's name, as in `the camel`.
    pub subject: String,
    pub kind: CaseKind,
    pub successes: usize,
    pub total: usize,
    /// The successes in words, as in `two of the five boards`.
    pub share: String,
}

impl Tally {
    /// Returns a title that says how many of the cases reach `goal`.
    pub fn reaching(&self, goal: &str) -> String {
        let Self { subject, share, .. } = self;
        let any = any_of(self.total, self.kind.noun());
        match self.kind {
            CaseKind::Board if self.successes == 0 => format!("{subject} cannot reach {goal} on {any}"),
            CaseKind::Start if self.successes == 0 => format!("{subject} cannot reach {goal} from {any}"),
            CaseKind::Mixed if self.successes == 0 => format!("{share} reaches {goal}"),
            CaseKind::Knight if self.successes <= 1 => format!("{share} reaches {goal}"),
            CaseKind::Knight => format!("{share} reach {goal}"),
            CaseKind::Board => format!("{subject} reaches {goal} on {share}"),
            CaseKind::Start => format!("{subject} reaches {goal} from {share}"),
            CaseKind::Mixed => format!("{goal} is reached in {share}"),
        }
    }

    /// Returns a title that says how many of the cases have a `tour`. An undecided case is never said to have none.
    pub fn touring(&self, tour: &str, is_any_undecided: bool) -> String {
        let Self { subject, share, .. } = self;
        let any = any_of(self.total, self.kind.noun());
        match self.kind {
            _ if is_any_undecided => format!("a {tour} was found for {share}"),
            CaseKind::Board if self.successes == 0 => format!("{subject} has no {tour} on {any}"),
            CaseKind::Start if self.successes == 0 => format!("{subject} has no {tour} from {any}"),
            CaseKind::Board => format!("{subject} has a {tour} on {share}"),
            CaseKind::Start => format!("{subject} has a {tour} from {share}"),
            _ if self.successes <= 1 => format!("{share} has a {tour}"),
            _ => format!("{share} have a {tour}"),
        }
    }
}

pub(crate) fn min_and_max(values: impl Iterator<Item = u64> + Clone) -> (u64, u64) {
    (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
}
