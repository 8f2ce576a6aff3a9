//! The program around the library: the command line, manifests, files and galleries. It is the feature `cli`.

mod cli;
mod input;
mod plan;
mod render;
mod run;
mod store;

pub use cli::main;
pub use render::render;
