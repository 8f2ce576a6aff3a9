//! The values of the look's options. Each prints in a form that it reads back.

use std::fmt;
use std::str::FromStr;

use crate::chess::SquareChoice;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::options::{ParsedValue, UserText};
use crate::scene::Scene;
use crate::text::parse::{choice, clean};

pub(crate) const PIXELS_PER_INCH: f64 = Scene::PIXELS_PER_INCH as f64;

/// Each unit is listed with how many of it make an inch. The first is the default.
const UNITS: [(&str, f64); 5] = [("px", PIXELS_PER_INCH), ("cm", 2.54), ("mm", 25.4), ("in", 1.0), ("pt", 72.0)];

/// A length on the page: a number of pixels, or text like `8.4cm`, `84mm`, `3.3in` or `240pt`, at 96 pixels an inch.
///
/// ```
/// use leapers::Length;
///
/// assert_eq!("700px".parse(), Ok(Length::from(700)));
/// assert!("8.4cm".parse::<Length>().is_ok());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Length {
    amount: f64,
    /// The unit's name, and how many of it make an inch.
    unit: (&'static str, f64),
}

impl Length {
    pub(crate) fn pixels(self) -> f32 {
        (self.amount / self.unit.1 * PIXELS_PER_INCH) as f32
    }

    pub(crate) fn whole_pixels(self) -> f32 {
        self.pixels().round()
    }

    pub(crate) fn check(self) -> Result<()> {
        let shown = || quoted(&self.to_string());
        if self.pixels() < 1.0 {
            return Err(Error::input(format!("{} is less than a pixel", shown())).with_hint("use a longer length"));
        }
        limits::SIDE.check(self.pixels().into(), shown)
    }
}

/// The number is in pixels.
impl From<u32> for Length {
    fn from(pixels: u32) -> Self {
        Self { amount: pixels.into(), unit: UNITS[0] }
    }
}

impl ParsedValue for Length {}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cleaned = clean(text);
        let with_unit = UNITS.into_iter().find_map(|unit| Some((cleaned.strip_suffix(unit.0)?, unit)));
        let (number, unit) = with_unit.unwrap_or((&cleaned, UNITS[0]));
        let Some(amount) = number.trim().parse::<f64>().ok().filter(|amount| amount.is_finite()) else {
            return Err(Error::input(format!("{} is not a length", quoted(text)))
                .with_hint("write one like 700, 700px, 8.4cm, 84mm, 3.3in or 240pt, with a point for decimals"));
        };
        let length = Self { amount, unit };
        length.check()?;
        Ok(length)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, if self.unit == UNITS[0] { "" } else { self.unit.0 })
    }
}

/// A part of the page that can be hidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PagePart {
    /// The title.
    Title,
    /// The line under the title.
    Subtitle,
    /// The names of panels and curves.
    Captions,
    /// Counts and remarks; in a report, the prose round a table.
    Notes,
    /// Coordinates and axes.
    Axes,
    /// The key to the colours and marks.
    Legend,
    /// The mark on the start.
    Start,
    /// The lines between squares, or across a plot.
    Grid,
    /// The small panels that explain the main one.
    Insets,
}

choice!(PagePart, "part of the page":
    Title = "title", Subtitle = "subtitle", Captions = "captions" | "caption", Notes = "notes" | "note",
    Axes = "axes" | "axis", Legend = "legend" | "key", Start = "start", Grid = "grid", Insets = "insets" | "inset",
);

/// The choice of whether panels share their scale of colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorScale {
    /// Panels share a scale, unless some panel would use under a third of it. More than nine panels, and bare ones,
    /// always share it, unless they show trapped knights.
    Auto,
    /// Panels always share a scale.
    Shared,
    /// Each panel has its own scale.
    Each,
}

choice!(ColorScale, "colour scale": Auto = "auto", Shared = "shared", Each = "each");

/// The choice of whether numbers stand in the squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Numbers are shown if they are legible.
    Auto,
    /// Numbers are shown, and the squares are enlarged to hold them.
    On,
    /// Numbers are never shown.
    Off,
}

choice!(Labels, "labels setting": Auto = "auto", On = "on" | "true", Off = "off" | "false");

/// The author's word for one label of a key or an axis, or for a square.
#[derive(Debug, Clone)]
pub(crate) struct Rename {
    pub old: UserText,
    pub new: UserText,
}

impl ParsedValue for Rename {}

impl FromStr for Rename {
    type Err = Error;

    /// A built-in label may contain ` = `, so an `=` without a space on each side is looked for first.
    fn from_str(text: &str) -> Result<Self> {
        let is_unspaced =
            |&(index, _): &(usize, &str)| !text[..index].ends_with(' ') || !text[index + 1..].starts_with(' ');
        let index = text.match_indices('=').find(is_unspaced).map(|(index, _)| index).or(text.rfind('='));
        match index.filter(|&index| !text[..index].trim().is_empty()) {
            Some(index) => Ok(Self { old: text[..index].parse()?, new: text[index + 1..].parse()? }),
            None => {
                Err(Error::input(format!("{} is not a renaming", quoted(text)))
                    .with_hint("write OLD=NEW, like Moves=Züge"))
            }
        }
    }
}

impl fmt::Display for Rename {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.old, self.new)
    }
}

/// A ring round a square, with the author's words if there are any.
#[derive(Debug, Clone)]
pub(crate) struct Callout {
    pub square: SquareChoice,
    pub text: UserText,
}

impl ParsedValue for Callout {}

impl FromStr for Callout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (square, text) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { square: square.parse()?, text: text.parse()? })
    }
}

impl fmt::Display for Callout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.square, if self.text.is_empty() { "" } else { ":" }, self.text)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Arrow {
    pub from: SquareChoice,
    pub to: SquareChoice,
}

impl ParsedValue for Arrow {}

impl FromStr for Arrow {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((from, to)) = text.split_once(':') else {
            return Err(
                Error::input(format!("{} is not an arrow", quoted(text))).with_hint("write two squares, like a1:b3")
            );
        };
        Ok(Self { from: from.parse()?, to: to.parse()? })
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.from, self.to)
    }
}
