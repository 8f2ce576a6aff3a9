//! Turns invocations into jobs. It lists the cases, names the files, and makes every refusal before any work starts.

mod choices;
mod claims;
mod extensions;
mod frames;
mod gallery;
mod job;
mod names;
mod outputs;
mod path_context;
mod wall;
mod whole_run;

pub(crate) use frames::FrameNames;
pub(crate) use gallery::{CardJob, Gallery, PlannedCard};
pub(crate) use job::{Job, Target};
pub(crate) use path_context::{PathContext, Stdout};
pub(crate) use wall::{Tile, Wall};
pub(crate) use whole_run::Plan;
