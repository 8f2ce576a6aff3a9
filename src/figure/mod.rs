//! One builder for each figure, and the parts that they share. It names no file format.

pub(crate) mod atlas;
#[cfg(test)]
mod awkward;
mod boards;
mod captions;
pub(crate) mod clock;
mod diagram;
pub(crate) mod graph;
mod labeller;
mod legend;
mod look;
pub(crate) mod map;
pub(crate) mod network;
mod page;
mod palette;
mod plot;
pub(crate) mod reach;
mod ring;
pub(crate) mod roam;
mod scale;
mod shading;
mod slots;
mod sprite;
pub(crate) mod survival;
mod theme;
mod view;

pub(crate) use boards::{Cell, estimated_size, extent};
pub(crate) use look::{Axes, Labels, Look};
pub(crate) use palette::Palette;
pub(crate) use theme::{Background, Theme};
