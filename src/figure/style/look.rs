//! How a figure should look, with every choice but the layout's own settled.

use crate::figure::Theme;
use crate::parse::choice;
use crate::scene::{Mark, Origin};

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

/// Smaller text, in pixels of the file, is only specks.
const LEAST_READABLE: f32 = 7.0;

impl Look {
    /// A warning if `--labels on` has forced numbers into squares that are too small for them.
    pub fn illegible_labels(&self, marks: &[Mark<'_>]) -> Option<String> {
        let cell = self.cell.filter(|_| self.labels == Labels::On)?;
        let mut least = f32::INFINITY;
        for mark in marks {
            mark.for_each(&mut |mark| {
                if let Mark::Text(text) = mark {
                    least = least.min(text.font.size * self.scale as f32);
                }
            });
        }
        (least < LEAST_READABLE)
            .then(|| format!("the numbers are too small to read at `--cell {cell}`; raise it, or leave it out"))
    }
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
