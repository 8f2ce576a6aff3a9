//! Generalized chess knights, in numbers and pictures.
//!
//! An (a,b)-[`Knight`] leaps a squares along one axis and b along the other. Put one on a [`Board`]
//! to make a [`Case`], and ask for its [`distances`], its [`classes`], or the [`survival`] and
//! [`expected_steps`] of its random walk; [`Tour::find`](commands::Tour::find) gives its tours. For any
//! figure or report of the command line, draw one of the [`commands`] in a [`Look`], and encode the [`Figure`].
//!
//! ```
//! use leapers::commands::Reach;
//! use leapers::{Board, Case, Format, Look, Topology};
//!
//! let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
//! assert_eq!(leapers::distances(&case)?.reached(), 32);
//!
//! let png = Reach::new([case]).draw(&Look::dark())?.encode(Format::Png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! There are two random walks. The *falling walk* picks among all the knight's moves, and ends when one
//! leaves the board. The *legal walk* picks among those that stay on it.
//!
//! Bad values are [`Error`]s and never panics, and so is a request that would take more than the
//! documented time or memory. The same call gives the same result on every machine.
//!
//! The default feature `cli` adds the command line, as `main` and `render`. Without it the library
//! still draws everything but galleries, and has far fewer dependencies.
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
pub use image;
pub use numbers::{classes, distances, expected_steps, survival};
pub use options::given_values::Values;
pub use request::{Figure, WebFigure};
pub use scene::Origin;
