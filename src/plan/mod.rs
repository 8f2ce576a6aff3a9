//! From requests to jobs: cases expanded, defaults and paths settled, and every refusal made before
//! any work starts.

mod cases;
mod cost;
mod gallery;
mod job;
mod names;
mod plane;
mod requests;
mod task;

pub(crate) use cost::check_pixels;
pub(crate) use gallery::Gallery;
pub(crate) use job::{Job, Target};
pub(crate) use requests::{Plan, Stream};
pub(crate) use task::{SurvivalTask, Task};
