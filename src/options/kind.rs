//! The commands that draw or report, and the formats that each can write.

use crate::encode::Format;
use crate::error::{Error, Result};
use crate::parse::{Choice, choice};
use crate::words::listed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Reach,
    Roam,
    Survival,
    Classes,
    Map,
    Matrix,
    Explain,
    Atlas,
    Clock,
    Gallery,
}

choice!(Kind, "kind":
    Reach = "reach", Roam = "roam", Survival = "survival", Classes = "classes", Map = "map", Matrix = "matrix",
    Explain = "explain", Atlas = "atlas", Clock = "clock", Gallery = "gallery",
);

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|&(kind, _)| kind)
    }

    /// The first is the one that is written when none is asked for.
    pub fn formats(self) -> &'static [Format] {
        use Format::{Csv, Dot, Gif, Json, Png, Svg, Tex, Text, Webp};
        match self {
            Self::Reach => &[Png, Webp, Svg, Gif, Json, Csv, Text],
            Self::Roam => &[Gif, Png, Webp, Svg, Json, Csv],
            Self::Survival => &[Png, Webp, Svg, Json, Csv, Text, Tex],
            Self::Classes => &[Dot, Png, Webp, Svg, Json, Text],
            Self::Map => &[Png, Webp, Svg, Gif, Json, Csv, Text],
            Self::Matrix => &[Text, Csv, Tex, Json],
            Self::Explain => &[Text, Json],
            Self::Atlas => &[Png, Webp, Svg, Json, Csv],
            Self::Clock => &[Gif, Png, Webp, Svg, Json],
            Self::Gallery => &[],
        }
    }

    pub fn check_format(self, format: Format) -> Result<()> {
        if self.formats().contains(&format) {
            return Ok(());
        }
        let formats: Vec<&str> = self.formats().iter().map(|format| format.word()).collect();
        Err(Error::input(format!("`{self}` cannot write {format}"))
            .with_hint(format!("use {}", listed(&formats, "or"))))
    }
}
