//! Runs a whole plan: first its jobs, and then its galleries.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;

use super::runner::Runner;
use super::summary::Summary;
use super::{gallery, job};
use crate::app::plan::Plan;
use crate::app::store::{self, Mode};
use crate::error::Error;

/// Runs the plan on a new thread pool, which keeps to the plan's limit on threads.
pub(crate) fn execute_on_own_threads(plan: &Plan, runner: &Runner<'_>) -> Summary {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = plan.max_threads.map_or(cores, |max| max.min(cores as u64) as usize);
    match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| execute(plan, runner)),
        Err(cause) => {
            let error = Error::failure(format!("cannot start threads: {cause}")).with_hint("try `--jobs 1`");
            Summary { errors: vec![error], ..Summary::default() }
        }
    }
}

/// Runs the plan on the caller's thread pool.
pub(crate) fn execute(plan: &Plan, runner: &Runner<'_>) -> Summary {
    if runner.mode == Mode::Write {
        let files: Vec<PathBuf> = plan.files().flat_map(|path| store::follow(Path::new(""), path)).collect();
        let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
        folders.into_iter().for_each(store::remove_dead_temporaries);
    }
    let mut summary = Summary::default();
    for done in runner.each(&plan.jobs, |job| job.cost, |job, progress| job::run(job, runner, progress)) {
        summary.merge(done);
    }
    for planned in &plan.galleries {
        summary.merge(gallery::run(planned, runner));
    }
    summary
}
