//! The seed of each case's random numbers.
//!
//! Two walks of one knight on one board would soon merge if they made the same choices. So each later start of a knight
//! on a board takes a seed of its own.

use std::collections::HashMap;

use super::Cases;
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::text::prose::counted;

/// The seeds of successive starts are this far apart, so that they miss the 1, 2, 3… that an author tries.
const SEED_GAP: u64 = 1 << 32;

/// Where a case stands in its whole command, whose cases may be split among several files.
#[derive(Debug, Clone, Copy)]
pub(super) struct Position {
    index: usize,
    case_count: usize,
    /// The number of earlier cases that have the same knight and surface.
    earlier_starts: u64,
}

impl Position {
    pub fn of_each(cases: &[Case]) -> Vec<Self> {
        let mut starts_seen = HashMap::new();
        let position = |(index, case)| {
            let seen = starts_seen.entry((Case::knight(case), Case::surface(case))).or_insert(0);
            *seen += 1;
            Self { index, case_count: cases.len(), earlier_starts: *seen - 1 }
        };
        cases.iter().enumerate().map(position).collect()
    }

    fn seed(self, stated: &[u64]) -> Result<u64> {
        match stated {
            [seed] => Ok(seed.wrapping_add(self.earlier_starts * SEED_GAP)),
            _ if stated.len() == self.case_count => Ok(stated[self.index]),
            _ => {
                let cases = counted(self.case_count as u64, "case");
                Err(Error::input(format!("there are {} seeds for {cases}", stated.len()))
                    .with_hint("give one `--seed`, or one for each case"))
            }
        }
    }
}

/// The seeds of one file's cases.
#[derive(Debug, Clone)]
pub(crate) struct Seeds {
    pub per_case: Vec<u64>,
    /// The values of `--seed` that give the same seeds to a command with only these cases.
    pub restated: Vec<u64>,
}

impl Seeds {
    /// `stated` holds one seed, or one for each case of the whole command.
    pub fn new(stated: &[u64], cases: &Cases) -> Result<Self> {
        let seeds_at = |positions: &[Position], stated: &[u64]| -> Result<Vec<u64>> {
            positions.iter().map(|position| position.seed(stated)).collect()
        };
        let per_case = seeds_at(&cases.positions, stated)?;
        let first = &per_case[..1];
        let is_first_enough = seeds_at(&Position::of_each(cases), first)? == per_case;
        let restated = if is_first_enough { first.to_vec() } else { per_case.clone() };
        Ok(Self { per_case, restated })
    }
}
