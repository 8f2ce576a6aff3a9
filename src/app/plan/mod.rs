//! Turns invocations into jobs. It lists the cases, names the files, and makes every refusal before any work starts.

mod choices;
mod claims;
mod destination;
mod extensions;
mod gallery;
mod job;
mod markup;
mod names;
mod numbered;
mod outputs;
mod path_context;
mod wall;
mod whole_run;

pub(crate) use gallery::{CardJob, Gallery, PlannedCard};
pub(crate) use job::{HtmlTarget, Job, Target};
pub(crate) use numbered::NumberedNames;
pub(crate) use path_context::{PathContext, Stdout};
pub(crate) use wall::{AddedPicture, Wall};
pub(crate) use whole_run::Plan;
