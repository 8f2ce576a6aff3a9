//! A whole plan, on a pool of threads: its jobs, and then its galleries.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;

use super::runner::Runner;
use super::summary::Summary;
use super::{gallery, job};
use crate::error::Error;
use crate::plan::Plan;
use crate::store::{self, Mode};

pub(crate) fn carry_out(plan: &Plan, runner: &Runner<'_>) -> Summary {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = plan.threads.map_or(cores, |most| most.min(cores as u64) as usize);
    match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| everything(plan, runner)),
        Err(cause) => {
            let error = Error::failure(format!("cannot start threads: {cause}")).with_hint("try `--jobs 1`");
            Summary { errors: vec![error], ..Summary::default() }
        }
    }
}

fn everything(plan: &Plan, runner: &Runner<'_>) -> Summary {
    if runner.mode == Mode::Write {
        let paths = plan.jobs.iter().flat_map(|job| &job.targets).flat_map(|target| &target.path);
        let files: Vec<PathBuf> = paths.flat_map(|path| store::follow(Path::new(""), path)).collect();
        let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
        folders.into_iter().for_each(store::sweep);
    }
    let jobs = runner.each(&plan.jobs, |job| job.cost, |job, progress| job::run(job, runner, progress).summary);
    let mut summary = Summary::default();
    jobs.into_iter()
        .chain(plan.galleries.iter().map(|plan| gallery::run(plan, runner)))
        .for_each(|done| summary.absorb(done));
    summary
}
