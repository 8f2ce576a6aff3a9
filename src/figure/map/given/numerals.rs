//! How the author's numbers are written: all with the same decimals, which are enough to tell them apart.

use crate::analysis::facts::given::GivenFacts;
use crate::chess::Grid;
use crate::figure::phrases::with_power_of_ten;
use crate::text::prose::{Digits, grouped, rounded};

/// Numbers that need no more significant digits than this are written in full.
const MAX_EXACT_DIGITS: i32 = 4;
/// Others get this many digits of the largest, and more if they differ only further on.
const DEFAULT_DIGITS: i32 = 3;
/// Numbers get a power of ten if they have more whole digits than this, or if all are under 0.1 and need more decimals
/// than this.
const MAX_DECIMALS: i32 = 6;
const MAX_WHOLE_DIGITS: i32 = 15;

#[derive(Clone, Copy)]
pub(super) struct Numerals {
    is_in_percent: bool,
    /// Thousands are grouped only if some number has five digits, since a year has four.
    is_grouped: bool,
    precision: Precision,
}

#[derive(Clone, Copy)]
enum Precision {
    Decimals(usize),
    /// Each number has this many significant digits, and a power of ten.
    Scientific(usize),
    Asked(Digits),
}

/// Returns the number of digits before the point, which is 0 for 0.5 and −1 for 0.05.
fn whole_digits(value: f64) -> i32 {
    if value > 0.0 { (libm::log10(value) + 1e-12).floor() as i32 + 1 } else { 1 }
}

impl Numerals {
    pub fn new(grid: &Grid<f64>, facts: &GivenFacts, is_in_percent: bool, digits: Digits) -> Self {
        let factor = if is_in_percent { 100.0 } else { 1.0 };
        let largest = whole_digits(facts.low.abs().max(facts.high.abs()) * factor);
        let spread = if facts.high > facts.low { whole_digits((facts.high - facts.low) * factor) } else { largest };
        // `largest` and `spread` are counts of whole digits. These decimals show `DEFAULT_DIGITS` digits of the largest
        // number, and at least one fewer of the difference between the highest and the lowest.
        let needed = (DEFAULT_DIGITS - largest).max(DEFAULT_DIGITS - 1 - spread).max(0);
        let suffices = |&decimals: &i32| {
            let scale = factor * libm::exp10(decimals.into());
            let is_exact = |scaled: f64| (scaled - scaled.round()).abs() <= 1e-14 * scaled.abs();
            grid.values().iter().all(|value| value.is_nan() || is_exact(value * scale))
        };
        let max_exact = needed.max(MAX_EXACT_DIGITS - largest).min(MAX_DECIMALS);
        let decimals = (0..=max_exact).find(suffices).unwrap_or(needed);
        let precision = if digits.0.is_some() {
            Precision::Asked(digits)
        } else if largest > MAX_WHOLE_DIGITS || (decimals > MAX_DECIMALS && largest < 0) {
            Precision::Scientific(DEFAULT_DIGITS.max(largest - spread + 2) as usize)
        } else {
            Precision::Decimals(decimals as usize)
        };
        Self { is_in_percent, is_grouped: largest > 4, precision }
    }

    /// Writes a number for a square, where room is short.
    pub fn label(self, value: f64) -> String {
        self.signed(value, &self.magnitude(value))
    }

    /// Writes a number for a sentence or the key.
    pub fn in_words(self, value: f64) -> String {
        self.signed(value, &spelt_out(&self.magnitude(value), self.is_grouped))
    }

    /// Writes a multiple of `step` with just the digits that tell it from its neighbours.
    pub fn tick(self, value: f64, step: f64) -> String {
        let step_digits = whole_digits(step * self.factor());
        let precision = match self.precision {
            Precision::Scientific(_) => {
                Precision::Scientific((whole_digits(value.abs() * self.factor()) - step_digits + 1).max(1) as usize)
            }
            _ => Precision::Decimals((1 - step_digits).max(0) as usize),
        };
        Self { precision, ..self }.in_words(value)
    }

    fn factor(self) -> f64 {
        if self.is_in_percent { 100.0 } else { 1.0 }
    }

    fn magnitude(self, value: f64) -> String {
        let magnitude = value.abs() * self.factor();
        match self.precision {
            _ if magnitude == 0.0 => "0".to_owned(),
            Precision::Asked(digits) => digits.rounded(magnitude, DEFAULT_DIGITS as usize),
            Precision::Scientific(digits) => format!("{magnitude:.*e}", digits - 1),
            Precision::Decimals(decimals) => {
                let text = format!("{magnitude:.decimals$}");
                // A number that is not 0 must not read as 0.
                if text.parse() == Ok(0.0) { rounded(magnitude, 1) } else { text }
            }
        }
    }

    fn signed(self, value: f64, magnitude: &str) -> String {
        format!("{}{magnitude}{}", if value < 0.0 { "−" } else { "" }, if self.is_in_percent { "%" } else { "" })
    }
}

/// Writes out a power of ten, or groups the thousands.
fn spelt_out(magnitude: &str, is_grouped: bool) -> String {
    let (whole, rest) = magnitude.split_at(magnitude.find('.').unwrap_or(magnitude.len()));
    with_power_of_ten(magnitude).unwrap_or_else(|| match whole.parse() {
        Ok(whole) if is_grouped => grouped(whole) + rest,
        _ => magnitude.to_owned(),
    })
}
