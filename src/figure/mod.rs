//! One builder for each figure, over the layout and style that they share. It names no file format.

pub(crate) mod atlas;
#[cfg(test)]
mod awkward;
pub(crate) mod chain;
pub(crate) mod clock;
mod layout;
pub(crate) mod map;
pub(crate) mod reach;
pub(crate) mod roam;
mod style;
pub(crate) mod survival;

pub(crate) use layout::boards::{Cell, estimated_size, extent};
pub(crate) use style::look::{self, Axes, Page};
pub use style::look::{Labels, Look};
pub(crate) use style::theme::{Background, Theme};
