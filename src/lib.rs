//! Generalized chess knights, in numbers and pictures.
//!
//! An (a,b)-[`Knight`] leaps a squares along one axis and b along the other. Put one on a [`Board`]
//! to make a [`Case`], and ask for its [`distances`], its [`classes`], or the [`survival`] and
//! [`expected_steps`] of its random walk. [`render`] makes any figure or report of the command line.
//!
//! ```
//! use leapers::{Board, Case, Format, Topology};
//!
//! let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
//! assert_eq!(leapers::distances(&case)?.reached(), 32);
//!
//! let png = leapers::render(["reach", "camel", "--theme", "dark"], Format::Png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! Bad values are [`Error`]s and never panics, and so is a request that would take more than the
//! documented time or memory. The same call gives the same result on every machine.

mod analysis;
mod api;
mod chess;
mod cli;
mod document;
mod encode;
mod error;
mod figure;
mod limits;
mod options;
mod parse;
mod plan;
mod report;
mod run;
mod scene;
mod store;
#[cfg(test)]
mod testing;
mod words;

pub use analysis::graph::chain::Outside;
pub use analysis::graph::classes::{Class, Classes};
pub use analysis::graph::distances::Distances;
pub use analysis::markov::survival::Survival;
pub use api::{classes, distances, expected_steps, render, survival};
pub use chess::{Board, Case, Knight, Square, Topology};
pub use cli::main;
pub use encode::Format;
pub use error::{Error, ErrorKind};
