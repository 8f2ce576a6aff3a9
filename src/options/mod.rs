//! Every option, declared once. The command line, manifests and recipes all set them from text.

pub(crate) mod arguments;
mod commands;
mod flags;
mod kind;
pub(crate) mod manifest;
pub(crate) mod recipe;
mod selection;
mod values;

pub(crate) use flags::{Flag, Options};
pub(crate) use kind::Kind;
pub(crate) use selection::{BoardChoice, KnightChoice, Knights, Start};
pub(crate) use values::{CardFigure, Count, Shard, ThemeName};

/// A command that draws or reports, as the user stated it.
#[derive(Debug, Clone)]
pub(crate) struct Request {
    pub kind: Kind,
    pub options: Options,
    /// The options that were given for this very request, and not as defaults.
    pub stated: Vec<&'static str>,
}
