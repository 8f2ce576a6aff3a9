//! From invocations to jobs: cases listed, paths settled, and every refusal made before any work starts.

mod choices;
mod claims;
mod extensions;
mod frames;
mod gallery;
mod job;
mod names;
mod outputs;
mod setting;
mod wall;
mod whole_run;

pub(crate) use frames::FrameNames;
pub(crate) use gallery::{CardJob, Gallery, PlannedCard};
pub(crate) use job::{Job, Target};
pub(crate) use setting::{Setting, Stdout};
pub(crate) use wall::{Tile, Wall};
pub(crate) use whole_run::Plan;
