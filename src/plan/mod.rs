//! From requests to jobs: cases expanded, defaults and paths settled, and every refusal made before
//! any work starts.

mod cases;
mod claims;
mod cost;
mod file_size;
mod gallery;
mod idle;
mod job;
mod names;
mod outputs;
mod plane;
mod requests;
mod setting;
mod task;
mod warnings;

pub(crate) use cost::check_pixels;
pub(crate) use gallery::Gallery;
pub(crate) use job::{Job, Target};
pub(crate) use requests::Plan;
pub(crate) use setting::Stream;
pub(crate) use task::{SurvivalTask, Task};
