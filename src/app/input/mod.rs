//! Reads what users write into typed requests, from a command line, a manifest or a figure's recipe.

mod gallery;
mod invocation;
pub(crate) mod manifest;
pub(crate) mod recipe;

pub(crate) use gallery::{CardFigure, FOLDER, GalleryRequest, PRUNE, Shard};
pub(crate) use invocation::{
    Asked, FORMAT, FigureRequest, Invocation, JOBS, OUTPUT, OptionHelp, Subcommand, URL_PREFIX, check_flag_of_part,
};
