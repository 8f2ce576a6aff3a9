//! What a run did, in the order of its plan.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::app::store::{Mode, Outcome};
use crate::error::Error;
use crate::text::prose::{counted, grouped};

#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub written: u64,
    pub current: u64,
    pub pruned: u64,
    /// `--check` found these files missing or different.
    pub stale: Vec<(PathBuf, Outcome)>,
    pub errors: Vec<Error>,
    /// These are the warnings that only drawing could give.
    pub warnings: BTreeSet<String>,
    /// Each picture that has a title is listed with it.
    pub titles: BTreeMap<PathBuf, String>,
}

impl Summary {
    /// Returns words like `3 files written, 18 current`.
    pub fn in_words(&self, mode: Mode) -> String {
        let mut line = match mode {
            Mode::Write | Mode::WriteNew => format!("{} written", counted(self.written, "file")),
            Mode::Check => format!("{} missing or different", counted(self.stale.len() as u64, "file")),
        };
        line += &format!(", {} current", grouped(self.current));
        for (count, word) in [(self.pruned, "pruned"), (self.errors.len() as u64, "failed")] {
            if count > 0 {
                line += &format!(", {} {word}", grouped(count));
            }
        }
        line
    }

    pub(super) fn record(&mut self, path: &std::path::Path, outcome: Result<Outcome, Error>) {
        match outcome {
            Ok(Outcome::Written) => self.written += 1,
            Ok(Outcome::Current) => self.current += 1,
            Ok(stale) => self.stale.push((path.to_owned(), stale)),
            Err(error) => self.errors.push(error),
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.written += other.written;
        self.current += other.current;
        self.pruned += other.pruned;
        self.stale.extend(other.stale);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
        self.titles.extend(other.titles);
    }
}
