//! What a field's values amount to: which are on its scale, and where the least and the greatest are.

use std::collections::BTreeMap;

use super::words::amount;
use crate::analysis::fields::{ABSENT, Field};
use crate::chess::{Grid, Square};
use crate::figure::phrases::Squares;

/// Values that differ by less than this share of themselves differ only by a solver's rounding.
const TIE: f64 = 1e-9;
/// As a walk settles, its chances come to differ only in digits that no label shows.
const SETTLED_TIE: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    OnTheScale,
    /// Undefined, or a chance or count of 0, which would squeeze the scale. Also the return time of a square that
    /// cannot be left, which is 1 only because waiting counts as a step.
    Nothing,
    /// Visits or steps without end, which are the opposite of none.
    Endless,
    /// The start's own hitting time, a blocked square, or the board amid its exits.
    Aside,
}

impl Reading {
    pub fn of(field: Field, value: f64) -> Self {
        match field {
            _ if value == ABSENT => Self::Aside,
            Field::Visits | Field::Lifetime if value.is_nan() => Self::Endless,
            Field::Exits if value.is_nan() => Self::Aside,
            Field::Hitting if value == 0.0 => Self::Aside,
            Field::Return if value == 1.0 => Self::Nothing,
            _ if value > 0.0 || field.is_whole() => Self::OnTheScale,
            _ => Self::Nothing,
        }
    }
}

/// Of the values on the scale. If there are none, `low` is above `high`.
#[derive(Debug, Clone)]
pub(crate) struct Extremes {
    pub low: f64,
    pub high: f64,
    pub total: f64,
    pub lowest: Squares,
    pub highest: Squares,
    /// The number that the lowest squares all show, and the highest, where it is coarser than a sentence's digits
    /// and those would tell the squares apart.
    pub shared_labels: [Option<String>; 2],
    /// The squares that are off the scale, as nothing and as endless.
    pub nothing: u64,
    pub endless: u64,
    /// The squares with each value, if the values are whole.
    pub counts: BTreeMap<u64, u64>,
}

impl Extremes {
    pub(super) fn new(field: Field, grids: &[&Grid<f64>]) -> Self {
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
            match Reading::of(field, value) {
                Reading::OnTheScale => {
                    found.low = found.low.min(value);
                    found.high = found.high.max(value);
                    found.total += value;
                    if field.is_whole() {
                        *found.counts.entry(value as u64).or_default() += 1;
                    }
                }
                Reading::Nothing => found.nothing += 1,
                Reading::Endless => found.endless += 1,
                Reading::Aside => {}
            }
        }
        // Only one grid's squares can be named.
        if let ([grid], false) = (grids, found.is_empty()) {
            let tie = if field == Field::Occupancy { SETTLED_TIE } else { TIE };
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
    pub(super) fn as_labelled(
        &self,
        field: Field,
        grid: &Grid<f64>,
        label: impl Fn((Square, &f64)) -> Option<String>,
    ) -> Option<Self> {
        let on_scale = grid.iter().filter(|&(_, &value)| Reading::of(field, value) == Reading::OnTheScale);
        let labelled: Vec<(Square, f64, String)> =
            on_scale.filter_map(|entry @ (square, &value)| Some((square, value, label(entry)?))).collect();
        let tied_with = |end: f64| {
            let (.., shown) = labelled.iter().find(|(_, value, _)| *value == end)?;
            let tied = labelled.iter().filter(|(.., label)| read_alike(label, shown));
            let words = amount(field, end);
            let is_coarse = tied.clone().any(|&(_, value, _)| !read_alike(&amount(field, value), &words));
            Some((tied.map(|&(square, ..)| square).collect::<Squares>(), is_coarse.then(|| shown.clone())))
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

    /// Whether all the values on the scale are one.
    pub fn is_level(&self) -> bool {
        self.high - self.low <= TIE * self.high
    }
}

/// Whether two numbers in one unit are equal as written, as `25%` and `25.0%` are.
fn read_alike(first: &str, second: &str) -> bool {
    let number = |text: &str| text.split([' ', '%']).next()?.parse::<f64>().ok();
    first == second || number(first).is_some_and(|first| Some(first) == number(second))
}
