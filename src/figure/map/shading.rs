//! The colours and labels of a field's values, on the kind of scale that they call for, and their key.

use std::sync::Arc;

use super::words::{
    MIN_PERCENTAGE, MIN_ROUNDED, MIN_WITHOUT_DECIMALS, highest_amount, kind_in_words, never_in_words, unit,
    value_on_map,
};
use crate::analysis::facts::extremes::{Extremes, ValueKind};
use crate::analysis::fields::{Field, FieldQuery};
use crate::chess::{Case, Grid, Square};
use crate::figure::keys;
use crate::figure::layout::{End, Entry, Ramp, ScaleKey, Symbol};
use crate::figure::phrases::{percentage, percentage_label, significant};
use crate::figure::style::{BLANK, Scale, Theme};
use crate::scene::Colour;
use crate::text::prose::{Digits, counted, grouped, rounded};

/// Occupancy, visits, exits and survival are shown on a log scale if they span more than this factor.
const MAX_LINEAR_RATIO: f64 = 50.0;
/// A key of more kinds than this lists half as many, and counts the rest.
const MAX_KINDS_IN_KEY: usize = 12;

#[derive(Clone)]
pub(super) struct Shading {
    /// These are the scale's colours, and then those of endless values and of values that do not apply.
    pub colours: Arc<[Colour]>,
    field: Field,
    scale: Scale,
    /// The value at the scale's low end. Smaller ones would take most of the ramp, so they share its colour.
    floor: f64,
    is_in_percent: bool,
    digits: Digits,
    /// All the labels have this many decimals, if they can share a number.
    decimals: Option<usize>,
}

/// Returns the decimals that give the highest value `digits` digits, and the lowest at least two. Returns `None` if
/// that takes too many, and each label is then rounded by itself.
fn shared_decimals(low: f64, high: f64, digits: i32) -> Option<usize> {
    const MAX_DECIMALS: i32 = 4;
    // The slack keeps a solver's rounding from adding a decimal.
    let suffices = |&decimals: &i32| {
        let unit = libm::pow(10.0, f64::from(-decimals)) * (1.0 - 1e-9);
        high >= unit * libm::pow(10.0, f64::from(digits - 1)) && low >= 10.0 * unit
    };
    (0..=MAX_DECIMALS).find(suffices).map(|decimals| decimals as usize)
}

/// Returns whether a label takes more than a glance to read, as `0.0006` and `3.1e-6` do.
pub(super) fn is_long(label: &str) -> bool {
    const MAX_SHORT: usize = 5;
    label.len() > MAX_SHORT || label.contains('e')
}

impl Shading {
    pub fn new(theme: &Theme, field: Field, digits: Digits, extremes: &Extremes) -> Self {
        let Extremes { low, high, .. } = *extremes;
        // A solver's values have fewer reliable digits, so their scale spans fewer powers of ten.
        let floor = low.max(high * if field.linear_system().is_some() { 1e-8 } else { 1e-12 });
        let is_wide = high > floor * MAX_LINEAR_RATIO;
        let scale = match field {
            _ if extremes.is_empty() => Scale::whole(theme, 0, 1),
            Field::Obstacles => Scale::obstacles(theme),
            _ if field.is_categorical() => Scale::categories(theme, theme.category_colours()),
            _ if field.is_count() => Scale::whole(theme, low as u64, (high - low) as u64 + 1),
            Field::Occupancy | Field::Visits | Field::Exits | Field::Survival if is_wide => {
                Scale::logarithmic(theme, floor, high)
            }
            _ => Scale::linear(theme, floor, high),
        };
        let endless = theme.categories[0].mixed(theme.background, 0.6);
        let colours = scale.colours.iter().copied().chain([endless, theme.page_colour()]).collect();
        let is_in_percent = field.is_chance() && low >= MIN_PERCENTAGE;
        let decimals = match digits.0 {
            Some(_) => None,
            None if scale.is_logarithmic() => None,
            None if is_in_percent => shared_decimals(100.0 * low, 100.0 * high, 2),
            None if (high >= MIN_WITHOUT_DECIMALS && low >= MIN_ROUNDED) || !extremes.has_fractions => Some(0),
            None => shared_decimals(low, high, 3),
        };
        Self { colours, field, scale, floor, is_in_percent, digits, decimals }
    }

    /// Returns the labels' shared decimals, unless the labels are whole numbers, which sentences round alike anyway.
    pub fn quoted_decimals(&self) -> Option<usize> {
        self.decimals.filter(|&decimals| self.is_in_percent || decimals > 0)
    }

    pub fn index(&self, value: f64) -> u8 {
        match ValueKind::of(self.field, value) {
            ValueKind::OnScale => self.scale.index(value),
            ValueKind::Never => BLANK,
            ValueKind::Endless => self.colours.len() as u8 - 2,
            ValueKind::NotApplicable => self.colours.len() as u8 - 1,
        }
    }

    pub fn colour(&self, value: f64) -> Colour {
        self.colours[usize::from(self.index(value))]
    }

    /// Returns the text in a square with this value, if it has any.
    pub fn label(&self, value: f64) -> Option<String> {
        Some(match (ValueKind::of(self.field, value), value) {
            (ValueKind::Endless, _) => "∞".to_owned(),
            (ValueKind::NotApplicable, 0.0) => "0".to_owned(),
            (ValueKind::Never | ValueKind::NotApplicable, _) => return None,
            _ if self.field == Field::Obstacles => return None,
            // Readers count groups and kinds from 1.
            _ if matches!(self.field, Field::Classes | Field::Orbits) => (value + 1.0).to_string(),
            _ if self.field.is_whole() => value.to_string(),
            _ if self.is_in_percent => match self.decimals {
                // A chance that is not certain must not be rounded to 100%.
                Some(decimals) if value < 0.995 => format!("{:.decimals$}%", 100.0 * value),
                _ => percentage_label(value, self.digits.or(2)),
            },
            _ if self.decimals.is_some() => format!("{value:.*}", self.decimals?),
            _ if self.digits.0.is_some() => self.digits.rounded(value, 3),
            // Tiny values on a linear scale are close together, so they need a second digit to differ.
            (_, ..1e-4) if !self.scale.is_logarithmic() => format!("{value:.1e}"),
            (_, ..1e-4) => format!("{value:.0e}"),
            (_, ..1e-3) => format!("{value:.4}"),
            (_, ..0.1) => rounded(value, 2),
            _ => rounded(value, 3),
        })
    }

    /// Returns the squares and labels of a log scale's highest values: those within a factor of 25 of the highest, or
    /// else of 5, if they are few and their labels are short.
    pub fn highest_labels(&self, grid: &Grid<f64>, extremes: &Extremes) -> Vec<(Square, String)> {
        const MAX_LABELS: usize = 16;
        if !self.scale.is_logarithmic() {
            return Vec::new();
        }
        let above = |least: f64| grid.iter().filter(move |&(_, &value)| value >= least);
        let label = |(square, &value): (Square, &f64)| Some((square, self.label(value).filter(|text| !is_long(text))?));
        let are_few = |least: &f64| above(*least).nth(MAX_LABELS).is_none();
        let thresholds = [25.0, 5.0].map(|ratio| extremes.high / ratio).into_iter().filter(are_few);
        thresholds.filter_map(|least| above(least).map(label).collect()).next().unwrap_or_default()
    }

    /// `places` say where the lowest and the highest value are found.
    pub fn scale_key(&self, extremes: &Extremes, places: [Option<String>; 2], max_steps: u64) -> Option<ScaleKey> {
        let Extremes { low, high, .. } = *extremes;
        if extremes.is_empty() || self.field.is_categorical() || (extremes.is_uniform() && !self.field.is_count()) {
            return None;
        }
        let title = unit(self.field);
        if self.field.is_count() {
            return Some(if extremes.counts.len() as u64 <= max_steps {
                keys::steps(&self.scale, &title, "Squares", extremes.counts.clone())
            } else {
                keys::whole_ramp(&self.scale, &title, low as u64..=high as u64)
            });
        }
        let digits = self.digits.or(3);
        let in_words = |value: f64| {
            if extremes.decimals.is_some() || (self.decimals == Some(0) && !self.is_in_percent) {
                value_on_map(self.field, extremes, value)
            } else if self.is_in_percent {
                percentage(value, digits)
            } else {
                significant(self.digits.coarse(value), digits)
            }
        };
        let [low_at, high_at] = places;
        let low_end = if self.floor > low {
            End { value: format!("≤ {}", in_words(self.floor)), place: None }
        } else {
            End { value: extremes.lowest_label.clone().unwrap_or_else(|| in_words(low)), place: low_at }
        };
        let ticks = if self.is_in_percent {
            self.scale.ticks(100.0).into_iter().map(|(share, label)| (share, label + "%")).collect()
        } else {
            // The two ends give the size of tiny values, and ticks in another notation would only puzzle.
            self.scale.ticks(1.0).into_iter().filter(|(_, label)| !label.contains('e')).collect()
        };
        let title = if self.scale.is_logarithmic() { format!("{title}, log scale") } else { title };
        let ends =
            [low_end, End { value: extremes.highest_label.clone().unwrap_or_else(|| in_words(high)), place: high_at }];
        Some(ScaleKey::Ramp(Ramp { title, colours: self.scale.ramp(), ticks, ends }))
    }

    /// Returns the key's only entry if all the squares have one value.
    pub fn uniform_entry(&self, extremes: &Extremes) -> Option<Entry> {
        let is_uniform = !extremes.is_empty() && extremes.is_uniform() && !self.field.is_whole();
        is_uniform.then(|| Entry::new(Symbol::swatch(self.colour(extremes.high)), highest_amount(self.field, extremes)))
    }

    /// Returns entries for the colours that no ramp explains, with counts of their squares if `is_counted`.
    pub fn entries(&self, cases: &[Case], query: FieldQuery, extremes: &Extremes, is_counted: bool) -> Vec<Entry> {
        let entry = |colour: Colour, label: String, count: u64| {
            let entry = Entry::new(Symbol::swatch(colour), label);
            if is_counted { entry.with_detail(counted(count, "square")) } else { entry }
        };
        let mut entries = Vec::new();
        if self.field.is_categorical() {
            let kinds = extremes.counts.len();
            let shown = if kinds > MAX_KINDS_IN_KEY { MAX_KINDS_IN_KEY / 2 } else { kinds };
            for (&value, &count) in extremes.counts.iter().take(shown) {
                entries.push(entry(self.colour(value as f64), kind_in_words(cases, self.field, value), count));
            }
            if shown < kinds {
                let repeats = if kinds > self.scale.ramp().len() { "; colours repeat" } else { "" };
                let more = format!("and {} more{repeats}", grouped((kinds - shown) as u64));
                entries.push(Entry::new(Symbol::square(|_, _| Vec::new()), more));
            }
        }
        if extremes.endless > 0 {
            entries.push(entry(self.colours[self.colours.len() - 2], "without end".to_owned(), extremes.endless));
        }
        if extremes.never > 0 {
            entries.push(entry(self.colours[usize::from(BLANK)], never_in_words(query, extremes.low), extremes.never));
        }
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_labels_of_a_map_share_their_decimals() {
        for (field, digits, [low, high], expected) in [
            (Field::Arrival, None, [33.81, 212.9], ["34", "213"]),
            (Field::Arrival, Some(4), [33.81, 212.9], ["33.81", "212.9"]),
            (Field::Lifetime, None, [6.04, 12.34], ["6.0", "12.3"]),
            (Field::Lifetime, None, [1.0, 4.0 / 3.0], ["1.00", "1.33"]),
            (Field::Return, None, [8.0, 16.0], ["8", "16"]),
            (Field::Stationary, None, [2.0 / 336.0, 8.0 / 336.0], ["0.60%", "2.38%"]),
        ] {
            let extremes = Extremes { low, high, has_fractions: high.fract() > 0.0, ..Extremes::default() };
            let shading = Shading::new(&Theme::light(), field, Digits(digits), &extremes);
            assert_eq!([low, high].map(|value| shading.label(value).unwrap()), expected);
        }
    }
}
