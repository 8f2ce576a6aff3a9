//! Themes: the two built in, and the options that override one.

#[cfg(test)]
mod colour_blindness;
mod file;
mod shades;

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use self::file::built_in;
use super::fonts::{Fonts, OwnFont};
use super::palette::Palette;
use crate::error::{Error, Result, quoted};
use crate::options::{ParsedValue, ThemeName};
use crate::scene::Colour;
use crate::text::parse::clean;

#[derive(Debug, Clone, Default)]
pub(crate) struct Theme {
    pub background: Colour,
    /// The background is not painted. Its colour is then a guess at the page behind the figure.
    pub is_transparent: bool,
    pub ink: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub unreached: Colour,
    /// The author chose `unreached`, which may match the author's own page on purpose.
    has_own_unreached: bool,
    pub blocked: Colour,
    pub light_square: Colour,
    pub dark_square: Colour,
    /// The colour of whatever a figure wants the reader to notice.
    pub accent: Colour,
    /// The colour of joined left and right edges. `wrap_ranks` is that of the top and bottom.
    pub wrap: Colour,
    pub wrap_ranks: Colour,
    pub knight: Colour,
    pub knight_outline: Colour,
    /// The evenly spaced colours for whole counts, such as of moves, from low to high.
    pub ramp: Vec<Colour>,
    /// The ramp for all other quantities, and for time along a route.
    pub heat: Vec<Colour>,
    /// The ramp for numbers of both signs, with zero in its middle.
    pub diverging: Vec<Colour>,
    /// The ramp's colours are used unaltered, since the author or a figure chose them.
    keeps_ramp_unaltered: bool,
    pub categories: Vec<Colour>,
    pub font: OwnFont,
    pub bold_font: OwnFont,
    /// These are made from `font` and `bold_font` when the theme is adjusted.
    pub fonts: Fonts,
}

/// A theme that has been read, and adjusted by the options that override it.
#[derive(Debug, Clone)]
pub(crate) struct NamedTheme {
    pub name: ThemeName,
    pub theme: Arc<Theme>,
}

static LIGHT: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../../templates/themes/light.toml")));
static DARK: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../../templates/themes/dark.toml")));

impl Theme {
    pub fn light() -> Self {
        LIGHT.clone()
    }

    pub fn dark() -> Self {
        DARK.clone()
    }

    pub fn with_unaltered_ramp(&self, ramp: Vec<Colour>) -> Self {
        Self { ramp, keeps_ramp_unaltered: true, ..self.clone() }
    }

    /// A ramp serves for heat too, unless that is given as well.
    fn set_ramp(&mut self, ramp: Vec<Colour>) {
        self.heat.clone_from(&ramp);
        self.ramp = ramp;
        self.keeps_ramp_unaltered = true;
    }

    /// The library reads no file, so a program must hand over the fonts that its theme names.
    pub fn check_fonts(&self) -> Result<()> {
        for (font, method) in [(&self.font, "font"), (&self.bold_font, "bold_font")] {
            if let (Some(name), None) = (&font.name, &font.face) {
                let error = Error::input(format!("the theme names the font {}, which was not given", quoted(name)));
                return Err(error.with_hint(format!("pass its bytes to `Look::{method}`")));
            }
        }
        Ok(())
    }

    /// Applies the options that override a theme, and makes its text legible on the resulting background.
    pub fn adjusted(mut self, background: Option<Background>, palette: Option<&Palette>) -> Self {
        match background {
            Some(Background::None) => self.is_transparent = true,
            Some(Background::Colour(colour)) => {
                if colour.is_dark() != self.background.is_dark() {
                    // A light theme on a dark background takes the dark theme's greys, and the reverse.
                    let other = if colour.is_dark() { Self::dark() } else { Self::light() };
                    (self.ink, self.muted, self.rule) = (other.ink, other.muted, other.rule);
                }
                self.background = colour;
            }
            None => {}
        }
        if let Some(palette) = palette {
            if let Some(ramp) = palette.ramp(self.unreached) {
                self.diverging.clone_from(&ramp);
                self.set_ramp(ramp);
            }
            self.categories = palette.categories(self.unreached);
        }
        if !self.has_own_unreached || matches!(background, Some(Background::Colour(_))) {
            self.unreached = self.apart_from_page(self.unreached, self.background.ink());
        }
        self.unreached = self.distinct_unreached();
        self.ink = self.ink.legible_on(self.background);
        self.muted = self.muted.legible_on(self.background);
        self.accent = self.accent.legible_on(self.background);
        self.fonts = Fonts::new(self.font.face.as_ref(), self.bold_font.face.as_ref());
        self
    }

    /// Returns the theme with unreached squares tinted in the accent colour, unless the author chose their colour or
    /// the ramp.
    pub fn stressing_unreached(&self) -> Self {
        if self.has_own_unreached || self.keeps_ramp_unaltered {
            return self.clone();
        }
        Self { unreached: self.apart_from_page(self.tint(self.accent), self.accent), ..self.clone() }
    }

    /// Returns the colour for text on `fill`: the theme's ink or background if one is legible, else black or white.
    pub fn ink_on(&self, fill: Colour) -> Colour {
        let best = if self.ink.contrast(fill) > self.background.contrast(fill) { self.ink } else { self.background };
        if best.legible_on(fill) == best { best } else { fill.ink() }
    }

    /// Returns the colours of dark and light squares, each moved further from the page's colour.
    pub fn deepened_chequer(&self) -> [Colour; 2] {
        const SHARE: f32 = 0.09;
        [self.dark_square, self.light_square].map(|square| square.mixed(self.muted, SHARE))
    }

    /// Returns `colour` faded most of the way into the page.
    pub fn tint(&self, colour: Colour) -> Colour {
        self.background.mixed(colour, 0.14)
    }

    /// Returns the colour that a scene and its empty cells are painted in, which may be transparent.
    pub fn page_colour(&self) -> Colour {
        self.background.with_opacity(if self.is_transparent { 0.0 } else { 1.0 })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Background {
    None,
    Colour(Colour),
}

impl ParsedValue for Background {}

impl FromStr for Background {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match clean(text).as_str() {
            "none" | "transparent" => Ok(Self::None),
            _ => text.parse().map(Self::Colour),
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Colour(colour) => colour.fmt(f),
        }
    }
}
