//! What users write, on a command line, in a manifest or inside a figure, as typed requests.

mod gallery;
mod invocation;
pub(crate) mod manifest;
pub(crate) mod recipe;

pub(crate) use gallery::{CardFigure, FOLDER, GalleryRequest, PRUNE, Shard};
pub(crate) use invocation::{FORMAT, FigureRequest, Invocation, JOBS, OUTPUT, Offer, Subject, Verb};
