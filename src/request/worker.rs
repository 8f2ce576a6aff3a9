//! How an analysis shares its cases among the threads, within the memory allowed.

use rayon::prelude::*;

use crate::chess::Case;
use crate::error::Result;
use crate::limits;
use crate::limits::cost::{Cost, Progress};

#[derive(Clone, Copy)]
pub(crate) struct Worker<'a> {
    /// This is the cost of the whole job.
    pub cost: Cost,
    pub progress: Progress<'a>,
}

/// Returns whether every thread may hold this many bytes at once.
pub(crate) fn fits_every_thread(bytes: f64) -> bool {
    limits::MEMORY.admits(bytes * rayon::current_num_threads() as f64 / 1e6)
}

impl Worker<'_> {
    /// Analyses each case, in parallel if there is memory for that, and returns the results in order.
    pub fn each<C: Sync, T: Send>(self, cases: &[C], analyse: impl Fn(&C) -> T + Send + Sync) -> Vec<T> {
        // The cost of a single case is not known here, so each thread is allowed the memory of the whole job.
        if fits_every_thread(self.cost.memory()) {
            cases.par_iter().map(analyse).collect()
        } else {
            cases.iter().map(analyse).collect()
        }
    }

    /// Returns the error of the first case that fails, whichever thread met it.
    pub fn try_each<C: Sync, T: Send>(
        self,
        cases: &[C],
        analyse: impl Fn(&C) -> Result<T> + Send + Sync,
    ) -> Result<Vec<T>> {
        self.each(cases, analyse).into_iter().collect()
    }

    /// Reports that one of the cases is done, for an analysis that reports no progress of its own.
    pub fn finish_one_of(self, cases: &[Case]) {
        (self.progress)(self.cost.operations / cases.len() as f64);
    }
}
