//! Analyses as JSON records, tables and prose. The keys here are the promised schema.

pub(crate) mod classes;
pub(crate) mod clock;
pub(crate) mod explain;
mod formula;
#[cfg(feature = "cli")]
pub(crate) mod gallery;
pub(crate) mod leaps;
pub(crate) mod map;
pub(crate) mod matrix;
pub(crate) mod reach;
mod record;
pub(crate) mod roam;
#[cfg(feature = "cli")]
pub(crate) mod snippet;
pub(crate) mod spirals;
pub(crate) mod survival;
mod tex;
mod text_board;
pub(crate) mod tour;
mod wording;

pub(crate) use wording::Markup;
