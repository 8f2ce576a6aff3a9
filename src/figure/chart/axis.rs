//! A linear axis whose ticks the figure chooses.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

/// A log plot puts logarithms on this linear axis. plotters' own log scale cannot show a chance that is too small for
/// a float, and hangs on an empty range.
pub(crate) struct Axis {
    /// The values at the left and right edges of the chart, or at its bottom and top.
    pub range: Range<f64>,
    /// Each tick's value and label.
    pub ticks: Vec<(f64, String)>,
}

impl Ranged for &Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limits: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, limits)
    }

    /// plotters asks once for the minor ticks, of which there are none, and once for the major ones.
    fn key_points<H: KeyPointHint>(&self, hint: H) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for &Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
