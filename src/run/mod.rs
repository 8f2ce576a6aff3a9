//! Carries plans out, in parallel. A single command is a batch of one.

mod batch;
mod card;
mod gallery;
mod job;
mod outlet;
mod runner;
mod summary;

pub(crate) use batch::carry_out;
pub(crate) use runner::Runner;
pub(crate) use summary::Summary;
