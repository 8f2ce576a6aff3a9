//! Generalized chess knights, in numbers, graphs and pictures.
//!
//! An (a,b)-[`Knight`] leaps a squares along one axis and b along the other. Put one on a [`Board`] to make a
//! [`Case`], and give some cases to one of the [`commands`]. Then ask for its [`results`], or draw it in a [`Look`] to
//! get a [`Figure`].
//!
//! ```
//! use leapers::commands::Reach;
//! use leapers::{Board, Case, Format, Look, Topology};
//!
//! let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
//! let request = Reach::new([case]).to("g7".parse()?);
//!
//! // The numbers need no drawing.
//! let (_, reach) = &request.results()?[0];
//! assert_eq!(reach.distances().reached(), 32);
//! assert!(!leapers::petgraph::algo::is_cyclic_directed(&reach.graph()?));
//!
//! // A figure gives the bytes of a file, or its pixels.
//! let figure = request.draw(&Look::dark().width(600))?;
//! assert!(figure.encode(Format::Svg)?.starts_with(b"<svg"));
//! assert_eq!(figure.image()?.width(), 600);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! # Where to look
//!
//! | For | Use |
//! |---|---|
//! | Moves and squares | [`Knight::moves`], [`Case::moves_from`], [`Board::squares`], [`Case::squares`] |
//! | One number or grid for one case | [`distances`], [`classes`], [`survival`], [`expected_steps`] |
//! | All that a command finds | Its method `results`, like [`Tour::results`](commands::Tour::results) |
//! | A [`petgraph`] graph | [`Classes::graph`] for the random walk, and [`Reachability::graph`](results::Reachability::graph) for the shortest paths |
//! | A file's bytes | [`Figure::encode`] |
//! | A web page's pictures and markup | [`Figure::for_web`] |
//! | An [`image::RgbaImage`] | [`Figure::image`], and [`Figure::frame_images`] for an animation |
//! | Your own numbers on a board | [`Values`] |
//!
//! The crates whose types appear here are re-exported, so that your versions match: [`petgraph`], [`image`], and
//! [`num_bigint`] and [`num_rational`] for exact values. They have only the features that this crate needs. For more,
//! such as JPEG, list the crate in your own `Cargo.toml` too.
//!
//! There are two random walks. The *falling walk* picks among all the knight's moves, and ends when one leaves the
//! board. The *legal walk* picks among those that stay on it.
//!
//! Bad values are [`Error`]s and never panics, and so is a request that would take more than the documented time or
//! memory. The same call gives the same result on every machine.
//!
//! # Building
//!
//! The default feature `cli` adds the command line, as `main` and `render`. Without it the library still has all of
//! the above, and far fewer dependencies.
//!
//! Drawing is slow without optimisation. To keep your debug build quick, add this to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! ```

// Without the command line, much of the core has no caller. The default build still finds what is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
mod app;
mod chess;
pub mod commands;
mod encode;
mod error;
mod figure;
mod limits;
mod numbers;
mod options;
mod report;
mod request;
pub mod results;
mod scene;
#[cfg(test)]
mod testing;
mod text;

pub use analysis::graph::chain::Outside;
pub use analysis::graph::classes::{Class, Classes};
pub use analysis::graph::distances::Distances;
pub use analysis::markov::survival::Survival;
pub use analysis::tours::{Tours, Verdict};
#[cfg(feature = "cli")]
pub use app::{main, render};
pub use chess::{Board, Case, Coords, Knight, Shape, Square, Topology};
pub use encode::Format;
pub use error::{Error, ErrorKind};
pub use figure::{ColorScale, Labels, Length, Look, PagePart};
pub use numbers::{classes, distances, expected_steps, survival};
pub use options::given_values::Values;
pub use request::{Figure, WebFigure};
pub use scene::Origin;
pub use {image, num_bigint, num_rational, petgraph};
