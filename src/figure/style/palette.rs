//! `--palette`: a named set that is safe for colour-blind readers, or the user's own colours.

use std::fmt;
use std::str::FromStr;

use colorous::Gradient;

use crate::error::{Error, Result, quoted};
use crate::options::ParsedValue;
use crate::scene::Colour;
use crate::text::parse::{clean, nearest};
use crate::text::prose::{counted, listed};

/// A figure's data has at most this many colours, which leaves room for text in a GIF's palette.
pub(crate) const MAX_COLOURS: usize = 200;

/// Two colours at this [`Colour::distance`] cannot be confused.
pub(crate) const DISTINCT_DISTANCE: u32 = 20_000;

const RAMPS: [(&str, Gradient); 8] = [
    ("viridis", colorous::VIRIDIS),
    ("cividis", colorous::CIVIDIS),
    ("magma", colorous::MAGMA),
    ("inferno", colorous::INFERNO),
    ("plasma", colorous::PLASMA),
    ("blues", colorous::BLUES),
    ("oranges", colorous::ORANGES),
    ("greys", colorous::GREYS),
];

const OKABE_ITO: &str = "okabe-ito";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Palette {
    /// The number is an index into the list of named ramps.
    Ramp(usize),
    /// This palette has categories, but no ramp.
    OkabeIto,
    Colours(Vec<Colour>),
}

impl Palette {
    /// Returns the ramp's colours. Of a named ramp's 64 stops, it keeps the longest run that is distinct from the
    /// colour of unreached squares, or all of them if that run has eight or fewer.
    pub(crate) fn ramp(&self, unreached: Colour) -> Option<Vec<Colour>> {
        match self {
            Self::Ramp(index) => {
                let stops = (0..64).map(|stop| Colour::opaque(RAMPS[*index].1.eval_rational(stop, 64).as_array()));
                let stops: Vec<Colour> = stops.collect();
                let longest_distinct_run =
                    stops.split(|stop| stop.distance(unreached) < DISTINCT_DISTANCE).max_by_key(|run| run.len());
                Some(longest_distinct_run.filter(|run| run.len() > 8).unwrap_or(&stops).to_vec())
            }
            Self::OkabeIto => None,
            Self::Colours(colours) => Some(colours.clone()),
        }
    }

    pub(crate) fn categories(&self, unreached: Colour) -> Vec<Colour> {
        match (self, self.ramp(unreached)) {
            // The two ends come first, so that a few categories are far apart.
            (Self::Ramp(_), Some(stops)) => {
                [0, 6, 3, 1, 5, 2, 4].map(|sixth| stops[(stops.len() - 1) * sixth / 6]).into()
            }
            (_, Some(colours)) => colours,
            (_, None) => [0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0xcc79a7, 0x56b4e9, 0xf0e442]
                .map(u32::to_be_bytes)
                .map(|[_, red, green, blue]| Colour::opaque([red, green, blue]))
                .into(),
        }
    }
}

pub(crate) fn checked_list(colours: Vec<Colour>) -> Result<Vec<Colour>> {
    if (2..=MAX_COLOURS).contains(&colours.len()) {
        return Ok(colours);
    }
    Err(Error::input(format!("a palette cannot have {}", counted(colours.len() as u64, "colour")))
        .with_hint(format!("list from 2 to {MAX_COLOURS}")))
}

impl ParsedValue for Palette {}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = clean(text).replace(['_', ' ', '–'], "-").replace("grays", "greys");
        let names: Vec<&str> = RAMPS.iter().map(|&(name, _)| name).chain([OKABE_ITO]).collect();
        match names.iter().position(|known| *known == name) {
            Some(index) if index < RAMPS.len() => Ok(Self::Ramp(index)),
            Some(_) => Ok(Self::OkabeIto),
            None if text.contains(',') => {
                // Commas inside `rgb(…)` do not separate colours.
                let mut depth = 0;
                let parts = text.split(|letter: char| {
                    depth += i32::from(letter == '(') - i32::from(letter == ')');
                    letter == ',' && depth == 0
                });
                let colours = parts.filter(|part| !part.trim().is_empty()).map(str::parse).collect::<Result<_>>()?;
                checked_list(colours).map(Self::Colours)
            }
            None => Err(Error::input(format!("unknown palette {}", quoted(text)))
                .with_hint(format!("use {}, or two or more colours like gold,navy", listed(&names, "or")))
                .suggesting(nearest(&name, names.iter().copied()))),
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ramp(index) => f.write_str(RAMPS[*index].0),
            Self::OkabeIto => f.write_str(OKABE_ITO),
            Self::Colours(colours) => f.write_str(&colours.iter().map(Colour::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}
