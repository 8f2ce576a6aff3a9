//! Which of a field's values belong on its colour scale, and where the lowest and the highest are.

use std::collections::BTreeMap;

use super::squares::Squares;
use crate::analysis::fields::{ABSENT, Field};
use crate::chess::{Grid, Square};

/// Values that differ by less than this share of themselves differ only by a solver's rounding.
const TIE: f64 = 1e-9;
/// Occupancy ties more loosely, because the chances of a long walk differ only in digits that no label shows.
const OCCUPANCY_TIE: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    OnScale,
    /// The value is undefined, or is a chance or count of 0, which would squeeze the scale. The return time of a
    /// square that cannot be left is also of this kind, since it is 1 only because waiting counts as a step.
    Nothing,
    /// The visits or steps never end.
    Endless,
    /// The square is the goal of a hitting time, is blocked, or is on the board in a map of exits.
    NotApplicable,
}

impl ValueKind {
    pub fn of(field: Field, value: f64) -> Self {
        match field {
            _ if value == ABSENT => Self::NotApplicable,
            Field::Visits | Field::Lifetime if value.is_nan() => Self::Endless,
            Field::Exits if value.is_nan() => Self::NotApplicable,
            Field::Hitting if value == 0.0 => Self::NotApplicable,
            Field::Return if value == 1.0 => Self::Nothing,
            _ if value > 0.0 || field.is_whole() => Self::OnScale,
            _ => Self::Nothing,
        }
    }
}

/// A summary of the values that are on the scale. If there are none, `low` is above `high`.
#[derive(Debug, Clone)]
pub(crate) struct Extremes {
    pub low: f64,
    pub high: f64,
    pub total: f64,
    pub lowest: Squares,
    pub highest: Squares,
    /// The label that all the lowest squares show, and the one that all the highest show. Each is set only if the
    /// finer digits of a sentence would tell those squares apart.
    pub shared_labels: [Option<String>; 2],
    /// The number of squares whose value is [`ValueKind::Nothing`].
    pub nothing: u64,
    /// The number of squares whose value is [`ValueKind::Endless`].
    pub endless: u64,
    /// The number of squares with each value, if the values are whole numbers.
    pub counts: BTreeMap<u64, u64>,
}

impl Extremes {
    pub fn new(field: Field, grids: &[&Grid<f64>]) -> Self {
        let mut found = Self {
            low: f64::INFINITY,
            high: 0.0,
            total: 0.0,
            lowest: Squares::default(),
            highest: Squares::default(),
            shared_labels: [None, None],
            nothing: 0,
            endless: 0,
            counts: BTreeMap::new(),
        };
        for &value in grids.iter().flat_map(|grid| grid.values()) {
            match ValueKind::of(field, value) {
                ValueKind::OnScale => {
                    found.low = found.low.min(value);
                    found.high = found.high.max(value);
                    found.total += value;
                    if field.is_whole() {
                        *found.counts.entry(value as u64).or_default() += 1;
                    }
                }
                ValueKind::Nothing => found.nothing += 1,
                ValueKind::Endless => found.endless += 1,
                ValueKind::NotApplicable => {}
            }
        }
        // A square's name would be ambiguous among several grids.
        if let ([grid], false) = (grids, found.is_empty()) {
            let tie = if field == Field::Occupancy { OCCUPANCY_TIE } else { TIE };
            for (square, &value) in grid.iter() {
                if (value - found.low).abs() <= tie * found.low {
                    found.lowest.add(square);
                }
                if (value - found.high).abs() <= tie * found.high {
                    found.highest.add(square);
                }
            }
        }
        found
    }

    /// Returns the extremes of `grid` for a reader of its labels, to whom squares that show one number tie.
    /// Returns `None` if no more squares tie than already do.
    ///
    /// `label` writes a value as its square shows it, and `in_sentence` as a sentence states it.
    pub fn as_labelled(
        &self,
        field: Field,
        grid: &Grid<f64>,
        label: impl Fn((Square, &f64)) -> Option<String>,
        in_sentence: impl Fn(f64) -> String,
    ) -> Option<Self> {
        let on_scale = grid.iter().filter(|&(_, &value)| ValueKind::of(field, value) == ValueKind::OnScale);
        let labelled: Vec<(Square, f64, String)> =
            on_scale.filter_map(|entry @ (square, &value)| Some((square, value, label(entry)?))).collect();
        let tied_with = |extreme: f64| {
            let (.., shown) = labelled.iter().find(|(_, value, _)| *value == extreme)?;
            let tied = labelled.iter().filter(|(.., label)| read_alike(label, shown));
            let stated = in_sentence(extreme);
            let is_coarse = tied.clone().any(|&(_, value, _)| !read_alike(&in_sentence(value), &stated));
            let squares: Squares = tied.map(|&(square, ..)| square).collect();
            Some((squares, is_coarse.then(|| shown.clone())))
        };
        let (lowest, low_label) = tied_with(self.low)?;
        let (highest, high_label) = tied_with(self.high)?;
        let has_new_ties = lowest.count > self.lowest.count || highest.count > self.highest.count;
        // Squares that all read alike get one colour.
        let low = if highest.count == labelled.len() as u64 { self.high } else { self.low };
        has_new_ties.then(|| Self { low, lowest, highest, shared_labels: [low_label, high_label], ..self.clone() })
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    /// Returns whether all the values on the scale are equal.
    pub fn is_uniform(&self) -> bool {
        self.high - self.low <= TIE * self.high
    }
}

/// Returns whether two numbers in one unit are equal as written, as `25%` and `25.0%` are.
fn read_alike(first: &str, second: &str) -> bool {
    let number = |text: &str| text.split([' ', '%']).next()?.parse::<f64>().ok();
    first == second || number(first).is_some_and(|first| Some(first) == number(second))
}
