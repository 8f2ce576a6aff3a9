//! Which of a field's values belong on its colour scale, and where the lowest and the highest are.

use std::collections::BTreeMap;

use super::squares::Squares;
use crate::analysis::fields::{ABSENT, Field};
use crate::chess::{Grid, Square};

/// Values that differ by less than this fraction of their size differ only by a solver's rounding.
pub(super) const TIE_TOLERANCE: f64 = 1e-9;
/// Occupancy ties more loosely, because the chances of a long walk differ only in digits that no label shows.
const OCCUPANCY_TIE_TOLERANCE: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    OnScale,
    /// The thing measured never happens here, so the square is left blank. Its value is undefined, or is a chance or
    /// mean of 0. A return time of 1 is also of this kind, since it only means that the piece cannot leave.
    Never,
    /// The visits or steps never end.
    Endless,
    /// The square is the start of a hitting or arrival time, is blocked, or is on the board in a map of exits.
    NotApplicable,
}

impl ValueKind {
    pub fn of(field: Field, value: f64) -> Self {
        match field {
            _ if value == ABSENT => Self::NotApplicable,
            Field::Visits | Field::Lifetime if value.is_nan() => Self::Endless,
            Field::Exits if value.is_nan() => Self::NotApplicable,
            Field::Hitting | Field::Arrival if value == 0.0 => Self::NotApplicable,
            Field::Return if value == 1.0 => Self::Never,
            _ if value > 0.0 || field.is_whole() => Self::OnScale,
            _ => Self::Never,
        }
    }
}

/// A summary of the values that are on the scale. If there are none, `low` is above `high`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Extremes {
    pub low: f64,
    pub high: f64,
    pub total: f64,
    /// Some value is further from a whole number than a solver's rounding.
    pub has_fractions: bool,
    /// The number of squares whose value is [`ValueKind::OnScale`].
    pub on_scale: u64,
    pub lowest: Squares,
    pub highest: Squares,
    /// The squares that tie for lowest have the values up to this one.
    pub top_of_lowest: f64,
    /// The squares that tie for highest have the values from this one up.
    pub bottom_of_highest: f64,
    /// The lowest squares may share a rounded label, like `213`, and yet differ in the digits that a sentence would give.
    /// Then this holds the label, for sentences to quote in place of `low`.
    pub lowest_label: Option<String>,
    /// The label that sentences quote in place of `high`, under the same condition.
    pub highest_label: Option<String>,
    /// If the squares show numbers with shared decimals, sentences and the key round to as many.
    pub decimals: Option<usize>,
    /// The number of squares whose value is [`ValueKind::Never`].
    pub never: u64,
    /// The number of squares whose value is [`ValueKind::Endless`].
    pub endless: u64,
    /// The number of squares with each value, if the values are whole numbers.
    pub counts: BTreeMap<u64, u64>,
}

impl Extremes {
    pub fn new(field: Field, grids: &[&Grid<f64>]) -> Self {
        let mut found = Self { low: f64::INFINITY, ..Self::default() };
        for &value in grids.iter().flat_map(|grid| grid.values()) {
            match ValueKind::of(field, value) {
                ValueKind::OnScale => {
                    found.low = found.low.min(value);
                    found.high = found.high.max(value);
                    found.total += value;
                    found.has_fractions |= (value - value.round()).abs() > TIE_TOLERANCE * value;
                    found.on_scale += 1;
                    if field.is_whole() {
                        *found.counts.entry(value as u64).or_default() += 1;
                    }
                }
                ValueKind::Never => found.never += 1,
                ValueKind::Endless => found.endless += 1,
                ValueKind::NotApplicable => {}
            }
        }
        // A square's name would be ambiguous among several grids.
        if let ([grid], false) = (grids, found.is_empty()) {
            let tie = if field == Field::Occupancy { OCCUPANCY_TIE_TOLERANCE } else { TIE_TOLERANCE };
            found.top_of_lowest = found.low * (1.0 + tie);
            found.bottom_of_highest = found.high * (1.0 - tie);
            for (square, &value) in grid.iter() {
                if (found.low..=found.top_of_lowest).contains(&value) {
                    found.lowest.add(square);
                }
                if (found.bottom_of_highest..=found.high).contains(&value) {
                    found.highest.add(square);
                }
            }
        }
        found
    }

    /// Finds the extremes again, treating squares with equal labels as tied. Returns `None` if that adds no square.
    ///
    /// `label_of` writes a value as its square shows it, and `in_sentence` writes it as a sentence states it.
    pub fn as_labelled(
        &self,
        field: Field,
        grid: &Grid<f64>,
        label_of: impl Fn((Square, &f64)) -> Option<String>,
        in_sentence: impl Fn(f64) -> String,
    ) -> Option<Self> {
        let labelled: Vec<Labelled> = grid
            .iter()
            .filter(|&(_, &value)| ValueKind::of(field, value) == ValueKind::OnScale)
            .filter_map(|(square, &value)| Some(Labelled { square, value, label: label_of((square, &value))? }))
            .collect();
        let (lowest, lowest_label) = tied_with(self.low, &labelled, &in_sentence)?;
        let (highest, highest_label) = tied_with(self.high, &labelled, &in_sentence)?;
        let has_new_ties = lowest.len() as u64 > self.lowest.count || highest.len() as u64 > self.highest.count;
        // If every square reads alike the range is collapsed, so that they all get one colour.
        let low = if highest.len() == labelled.len() { self.high } else { self.low };
        has_new_ties.then(|| Self {
            low,
            top_of_lowest: lowest.iter().map(|tied| tied.value).fold(self.low, f64::max),
            bottom_of_highest: highest.iter().map(|tied| tied.value).fold(self.high, f64::min),
            lowest: lowest.iter().map(|tied| tied.square).collect(),
            highest: highest.iter().map(|tied| tied.square).collect(),
            lowest_label,
            highest_label,
            ..self.clone()
        })
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    /// Returns whether all the values on the scale are equal.
    pub fn is_uniform(&self) -> bool {
        self.high - self.low <= TIE_TOLERANCE * self.high
    }
}

struct Labelled {
    square: Square,
    value: f64,
    label: String,
}

/// Returns the squares that have the same label as the value `extreme`, and that label if it hides differences among
/// them that a sentence would show.
fn tied_with(
    extreme: f64,
    squares: &[Labelled],
    in_sentence: impl Fn(f64) -> String,
) -> Option<(Vec<&Labelled>, Option<String>)> {
    let label = &squares.iter().find(|square| square.value == extreme)?.label;
    let tied: Vec<&Labelled> = squares.iter().filter(|square| read_alike(&square.label, label)).collect();
    let stated = in_sentence(extreme);
    let label_hides_differences = tied.iter().any(|square| !read_alike(&in_sentence(square.value), &stated));
    Some((tied, label_hides_differences.then(|| label.clone())))
}

/// Returns whether two numbers in one unit are equal as written, as `25%` and `25.0%` are.
fn read_alike(first: &str, second: &str) -> bool {
    let number = |text: &str| text.split([' ', '%']).next()?.parse::<f64>().ok();
    first == second || number(first).is_some_and(|first| Some(first) == number(second))
}
