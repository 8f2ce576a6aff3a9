//! Keys to scales of colour.

use std::ops::RangeInclusive;

use super::layout::{End, Ramp, ScaleKey, Step, Steps};
use super::style::Scale;
use crate::text::prose::grouped;

/// A figure's key, and a single panel's key, have at most this many swatches.
pub(super) const MAX_STEPS: u64 = 16;
pub(super) const MAX_STEPS_OF_PANEL: u64 = 9;

/// Returns a key with a swatch for each value that has a count. `counted` says what is counted.
pub(super) fn steps(
    scale: &Scale,
    title: &str,
    counted: &'static str,
    counts: impl IntoIterator<Item = (u64, u64)>,
) -> ScaleKey {
    let step =
        |(value, count): (u64, u64)| Step { value: value.to_string(), colour: scale.colour(value as f64), count };
    let steps = counts.into_iter().filter(|&(_, count)| count > 0).map(step).collect();
    ScaleKey::Steps(Steps { title: title.to_owned(), counted, steps })
}

/// Returns a key with a bar between two whole numbers.
pub(super) fn whole_ramp(scale: &Scale, title: &str, values: RangeInclusive<u64>) -> ScaleKey {
    let ends = [*values.start(), *values.end()].map(|value| End { value: grouped(value), place: None });
    ScaleKey::Ramp(Ramp { title: title.to_owned(), colours: scale.ramp(), ticks: scale.ticks(1.0), ends })
}
