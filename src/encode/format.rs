//! The formats that can be written.

use crate::parse::{Choice, choice};

/// A file format. Not every command has every one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A picture, with its description and recipe.
    Png,
    /// A lossless picture.
    Webp,
    /// A vector picture that needs no font, with its description and recipe.
    Svg,
    /// An animation, with its description and recipe.
    Gif,
    /// A graph for Graphviz.
    Dot,
    /// All the numbers.
    Json,
    /// A table with a header.
    Csv,
    /// A report to read.
    Text,
    /// A LaTeX fragment.
    Tex,
}

choice!(Format, "format":
    Png = "png", Webp = "webp", Svg = "svg", Gif = "gif", Dot = "dot" | "gv", Json = "json", Csv = "csv",
    Text = "text" | "txt", Tex = "tex",
);

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Text { "txt" } else { self.word() }
    }

    pub(crate) fn is_raster(self) -> bool {
        matches!(self, Self::Png | Self::Webp | Self::Gif)
    }

    /// Whether it states the results of solves, and not only curves and grids.
    pub(crate) fn holds_findings(self) -> bool {
        matches!(self, Self::Json | Self::Text | Self::Tex)
    }

    pub(crate) fn is_picture(self) -> bool {
        self.is_raster() || self == Self::Svg
    }
}
