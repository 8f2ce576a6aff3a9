//! What a run did, in the order of its plan.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::error::Error;
use crate::store::Outcome;

#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub written: u64,
    pub current: u64,
    pub pruned: u64,
    /// The files that a check found missing or different.
    pub stale: Vec<(PathBuf, Outcome)>,
    pub errors: Vec<Error>,
    /// Those that only drawing could give, each once.
    pub warnings: BTreeSet<String>,
}

impl Summary {
    pub(super) fn record(&mut self, path: &std::path::Path, outcome: Result<Outcome, Error>) {
        match outcome {
            Ok(Outcome::Written) => self.written += 1,
            Ok(Outcome::Current) => self.current += 1,
            Ok(stale) => self.stale.push((path.to_owned(), stale)),
            Err(error) => self.errors.push(error),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.written += other.written;
        self.current += other.current;
        self.pruned += other.pruned;
        self.stale.extend(other.stale);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }
}
