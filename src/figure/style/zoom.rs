//! The value of `--zoom`, and its limits.

use std::fmt;
use std::str::FromStr;

use super::look::{Look, ZOOM};
use crate::chess::{Case, Region, Square, SquareChoice};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::options::ParsedValue;

/// A rectangle of squares to show close up, by two opposite corners.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Zoom {
    pub corners: [SquareChoice; 2],
}

impl ParsedValue for Zoom {}

impl FromStr for Zoom {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((first, second)) = text.split_once(':') else {
            let hint = "write two opposite corners, like a1:d4";
            return Err(Error::input(format!("{} is not a rectangle", quoted(text))).with_hint(hint));
        };
        Ok(Self { corners: [first.parse()?, second.parse()?] })
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.corners[0], self.corners[1])
    }
}

impl Zoom {
    /// Refuses a rectangle too large to be a close-up. `corners` are the squares that its two choices name.
    pub fn check_size(&self, corners: [Square; 2]) -> Result<()> {
        let region = Region::between(corners);
        let side = region.width().max(region.height());
        limits::ZOOM_SIDE.check(side.into(), || format!("`--zoom {self}`")).map_err(|error| ZOOM.blame(error))
    }
}

impl Look {
    /// Refuses close-ups that are off a board, too large or too many.
    pub(crate) fn check_zooms(&self, cases: &[Case]) -> Result<()> {
        let count = self.zooms.len() * cases.len().max(1);
        limits::CLOSE_UPS.check(count as f64, || "`--zoom`".to_owned()).map_err(|error| ZOOM.blame(error))?;
        for (case, zoom) in cases.iter().flat_map(|case| self.zooms.iter().map(move |zoom| (case, zoom))) {
            let [first, second] = zoom
                .corners
                .map(|corner| corner.within(case.surface()).map_err(|error| ZOOM.blame(error.within("--zoom"))));
            zoom.check_size([first?, second?])?;
        }
        Ok(())
    }
}
