//! The themes and widths in which a web page gets a figure.

use std::sync::OnceLock;

use itertools::Itertools;

use super::erased::Analysed;
use super::resolved::ResolvedRequest;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{Background, Length, Look};
use crate::limits::cost::Cost;

/// This is the width of a blog's column, in pixels.
const WIDE: u32 = 700;
/// This is the width inside the margins of a phone's page.
const NARROW: u32 = 340;

/// How the width of a picture is chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sizing {
    /// The look's own width holds, or else the layout chooses one.
    OfLook,
    Exact(Length),
    /// There is a picture for a blog's column, and one for a phone. Each is wider if the figure needs that.
    WideAndNarrow,
}

impl Sizing {
    /// Returns a sizing for each of `widths`, or just `default` if there are none. Widths that round to the same number
    /// of pixels count once.
    pub fn each_of(widths: &[Length], default: Self) -> Vec<Self> {
        let distinct = widths.iter().unique_by(|width| width.whole_pixels() as u32);
        if widths.is_empty() { vec![default] } else { distinct.copied().map(Self::Exact).collect() }
    }

    /// Returns the default for a web page. A bare board has no text, so one picture serves every screen.
    pub fn for_the_web(look: &Look) -> Self {
        if look.bare || look.width.is_some() { Self::OfLook } else { Self::WideAndNarrow }
    }

    pub fn whole_pixels(self) -> Option<u32> {
        match self {
            Self::Exact(width) => Some(width.whole_pixels() as u32),
            Self::OfLook | Self::WideAndNarrow => None,
        }
    }
}

/// Returns whether a web page gets a light and a dark picture. It does unless the author chose a theme or a
/// background colour.
pub(crate) fn wants_both_themes(look: &Look) -> bool {
    look.theme_names.is_empty() && !matches!(look.background, Some(Background::Colour(_)))
}

impl ResolvedRequest {
    /// Returns the same request on a page of this width. The two can share one analysis.
    pub fn at_width(&self, width: Length) -> Self {
        let parts = self.parts.iter().map(|part| part.at_width(width)).collect();
        let mut request = Self { parts, filled_look: OnceLock::new(), ..self.clone() };
        request.source.request.look.width = Some(width);
        request.look.width = Some(width);
        request
    }

    /// Returns the cost of analysing once and writing each of `files`, if that is within the limits.
    pub fn admit_sized(&self, files: &[(Format, Sizing)]) -> Result<Cost> {
        let mut cost = self.analysis_cost(files.iter().map(|&(format, _)| self.motion.output_of(format)).collect());
        for &(format, sizing) in files {
            cost += match sizing {
                Sizing::OfLook => self.writing_cost(format)?,
                Sizing::Exact(width) => self.at_width(width).writing_cost(format)?,
                // Neither picture is larger than the one whose width the layout chooses.
                Sizing::WideAndNarrow => [self.writing_cost(format)?; 2].into_iter().sum(),
            };
        }
        self.check_cost(cost)?;
        Ok(cost)
    }

    /// Returns the requests of [`Sizing::WideAndNarrow`], which are known to fit. There is just one if the figure can
    /// be no narrower than the wide picture.
    pub fn wide_and_narrow(&self, analysed: &dyn Analysed, format: Format) -> Result<Vec<Self>> {
        let wide = self.narrowest_from(WIDE, analysed, format)?;
        let narrow = if wide == WIDE { self.narrowest_from(NARROW, analysed, format)? } else { wide };
        let widths = std::iter::once(wide).chain((narrow < wide).then_some(narrow));
        Ok(widths.map(|width| self.at_width(width.into())).collect())
    }

    /// Returns the first width, from `width` up, at which the figure fits its page.
    fn narrowest_from(&self, mut width: u32, analysed: &dyn Analysed, format: Format) -> Result<u32> {
        /// The layout cannot tell which width would mend a page that is too tall, so widths are tried this far apart.
        const STEP: u32 = 10;
        loop {
            let Some(error) = self.at_width(width.into()).present(analysed, format).err() else { return Ok(width) };
            width = match error.min_width() {
                Some(min_width) if min_width > width => min_width,
                Some(_) if width < WIDE => WIDE.min(width + STEP),
                _ => return Err(error),
            };
        }
    }
}
