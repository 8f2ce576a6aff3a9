//! How a figure should look, with every choice but the layout's own settled.

use super::Theme;
use crate::scene::Origin;
use crate::typed::choice;

#[derive(Debug, Clone)]
pub(crate) struct Look {
    pub theme: Theme,
    pub cell: Option<u32>,
    pub scale: u32,
    pub title: Option<String>,
    pub labels: Labels,
    pub origin: Origin,
    pub columns: Option<u32>,
    /// The axes of a table of panels.
    pub table: Option<Axes>,
    pub bare: bool,
}

/// Whether numbers stand in the squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Labels {
    /// While they are legible.
    #[default]
    Auto,
    /// With squares enlarged to hold them.
    On,
    Off,
}

choice!(Labels, "labels setting": Auto = "auto", On = "on" | "true", Off = "off" | "false");

/// The values along two axes, each ascending.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Axes {
    pub across: Vec<u32>,
    pub along: Vec<u32>,
}
