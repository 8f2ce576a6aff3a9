//! A whole plan: its jobs, and then its galleries.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;

use super::runner::Runner;
use super::tally::Tally;
use super::{gallery, job};
use crate::app::plan::Plan;
use crate::app::store::{self, Mode};
use crate::error::Error;

/// On a pool of its own, which keeps to the plan's most threads.
pub(crate) fn carry_out_on_own_threads(plan: &Plan, runner: &Runner<'_>) -> Tally {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = plan.threads.map_or(cores, |most| most.min(cores as u64) as usize);
    match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| carry_out(plan, runner)),
        Err(cause) => {
            let error = Error::failure(format!("cannot start threads: {cause}")).with_hint("try `--jobs 1`");
            Tally { errors: vec![error], ..Tally::default() }
        }
    }
}

/// On the caller's pool.
pub(crate) fn carry_out(plan: &Plan, runner: &Runner<'_>) -> Tally {
    if runner.mode == Mode::Write {
        let files: Vec<PathBuf> = plan.files().flat_map(|path| store::follow(Path::new(""), path)).collect();
        let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
        folders.into_iter().for_each(store::sweep);
    }
    let mut tally = Tally::default();
    for done in runner.each(&plan.jobs, |job| job.cost, |job, progress| job::run(job, runner, progress)) {
        tally.absorb(done);
    }
    for planned in &plan.galleries {
        tally.absorb(gallery::run(planned, runner));
    }
    tally
}
