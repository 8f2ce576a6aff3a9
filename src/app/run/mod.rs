//! Runs plans, in parallel.

mod batch;
mod card;
mod frames;
mod gallery;
mod job;
mod record;
mod runner;
mod summary;

pub(crate) use batch::{execute, execute_on_own_threads};
pub(crate) use runner::Runner;
pub(crate) use summary::Summary;
