//! The product as its users meet it. One program, so that it is linked once.

#![allow(clippy::unwrap_used, clippy::disallowed_methods)]

mod browser;
mod chain;
mod command_line;
#[cfg(target_os = "linux")]
mod failures;
mod galleries;
mod graph;
mod graphviz;
mod known;
mod library;
mod lost_files;
mod manifests;
#[cfg(unix)]
mod manual;
mod naive;
mod obstacles;
mod pictures;
mod random_input;
mod recipes;
mod refusals;
mod released;
mod support;
mod tex;
mod warnings;
