//! Carries plans out, in parallel. A single command is a batch of one.

mod batch;
mod card;
mod frames;
mod gallery;
mod job;
mod record;
mod runner;
mod tally;

pub(crate) use batch::{carry_out, carry_out_on_own_threads};
pub(crate) use runner::Runner;
pub(crate) use tally::Tally;
