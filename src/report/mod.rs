//! Results as JSON, CSV, text and TeX. The keys and columns here are the schema that users are promised.

// Each command's report is in the file of its name. `atlas` shares `explain`, and the two games share `spirals`.
pub(crate) mod classes;
pub(crate) mod clock;
pub(crate) mod compose;
pub(crate) mod explain;
pub(crate) mod leaps;
pub(crate) mod map;
pub(crate) mod matrix;
pub(crate) mod reach;
pub(crate) mod roam;
pub(crate) mod spirals;
pub(crate) mod survival;
pub(crate) mod tour;

// These make a gallery's indexes, and the markup that `embed` prints.
#[cfg(feature = "cli")]
pub(crate) mod gallery;
#[cfg(feature = "cli")]
pub(crate) mod snippet;

// The reports are built from these parts.
mod csv;
mod formula;
mod json;
mod tex;
mod text_board;
mod wording;

pub(crate) use wording::Markup;
