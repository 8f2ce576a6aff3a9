//! What a field's values amount to: which are on its scale, and where the least and the greatest are.

use std::collections::BTreeMap;

use crate::analysis::fields::{ABSENT, Field};
use crate::chess::Grid;
use crate::figure::voice::Squares;

/// Values that differ by less than this share of themselves differ only by a solver's rounding.
const TIE: f64 = 1e-9;
/// As a walk settles, its chances come to differ only in digits that no label shows.
const SETTLED_TIE: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    OnTheScale,
    /// Undefined, or a chance or count of 0, which would squeeze the scale.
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
            nothing: 0,
            endless: 0,
            counts: BTreeMap::new(),
        };
        for grid in grids {
            for &value in grid.values() {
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

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    /// Whether all the values on the scale are one.
    pub fn is_level(&self) -> bool {
        self.high - self.low <= TIE * self.high
    }
}
