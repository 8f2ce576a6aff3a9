//! From numbers to colours and ticks. Ramps are quantised here, so that every format agrees.

use std::sync::Arc;

use super::palette::MOST_COLOURS;
use super::theme::Theme;
use crate::figure::layout::legend::{Bar, Legend, Symbol};
use crate::scene::Colour;
use crate::words::{grouped, rounded, superscript};

/// The index of squares without a value, before those of the data.
pub(crate) const BLANK: u8 = 0;

const CONTINUOUS_SHADES: usize = 140;

/// More categories than this are not listed one by one.
const MOST_LISTED: usize = 12;

#[derive(Clone)]
pub(crate) struct Scale {
    /// The blank colour, and then the data's.
    pub colours: Arc<[Colour]>,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    /// `count` whole numbers from `low`, which repeat if there are more.
    Whole {
        low: u64,
        count: u64,
    },
    Categories,
    Linear {
        low: f64,
        high: f64,
    },
    /// Between two powers of ten.
    Logarithmic {
        low: f64,
        high: f64,
    },
}

impl Scale {
    fn new(theme: &Theme, colours: Vec<Colour>, rule: Rule) -> Self {
        Self { colours: std::iter::once(theme.unreached).chain(colours).collect(), rule }
    }

    pub fn whole(theme: &Theme, low: u64, count: u64) -> Self {
        Self::new(theme, theme.shades(count.min(MOST_COLOURS as u64) as usize), Rule::Whole { low, count })
    }

    /// Numbers from 0, whose colours repeat when they run out.
    pub fn categories(theme: &Theme, colours: Vec<Colour>) -> Self {
        Self::new(theme, colours, Rule::Categories)
    }

    /// The colour of reached squares, and then of each obstacle.
    pub fn obstacles(theme: &Theme) -> Self {
        let colours = theme.category_colours();
        let softened = |place: usize, share: f32| colours[place % colours.len()].mixed(theme.background, share);
        Self::categories(
            theme,
            vec![colours[0], theme.muted.mixed(theme.background, 0.72), softened(3, 0.3), softened(1, 0.12)],
        )
    }

    pub fn linear(theme: &Theme, low: f64, high: f64) -> Self {
        // Values that differ only by a solver's rounding are one value.
        let shades = if high - low > high.abs() * 1e-7 { CONTINUOUS_SHADES } else { 1 };
        Self::new(theme, theme.shades(shades), Rule::Linear { low, high })
    }

    pub fn logarithmic(theme: &Theme, low: f64, high: f64) -> Self {
        Self::new(
            theme,
            theme.shades(CONTINUOUS_SHADES),
            Rule::Logarithmic { low: libm::log10(low), high: libm::log10(high) },
        )
    }

    fn shades(&self) -> usize {
        self.colours.len() - 1
    }

    pub fn index(&self, value: f64) -> u8 {
        let shades = self.shades() as u64;
        let between =
            |value: f64, low: f64, high: f64| (((value - low) / (high - low) * shades as f64) as u64).min(shades - 1);
        let shade = match self.rule {
            _ if value.is_nan() => return BLANK,
            Rule::Whole { low, count } => (value as u64 - low) % count * shades / count,
            Rule::Categories => value as u64 % shades,
            Rule::Linear { low, high } => between(value, low, high),
            Rule::Logarithmic { low, high } => between(libm::log10(value), low, high),
        };
        shade as u8 + 1
    }

    pub fn colour(&self, value: f64) -> Colour {
        self.colours[usize::from(self.index(value))]
    }

    /// The legend of a scale of numbers.
    pub fn bar(&self, title: &str) -> Legend {
        let share = |value: f64, low: f64, high: f64| ((value - low) / (high - low)) as f32;
        let (mut title, mut ticks) = (title.to_owned(), Vec::new());
        match self.rule {
            Rule::Whole { low, count } => {
                let (low, high) = (low as f64, (low + count - 1) as f64);
                let every = if count <= 20 { 1.0 } else { round_step(high - low, if high < 1e3 { 9.0 } else { 5.0 }) };
                ticks.extend(
                    multiples(every, low, high)
                        .map(|value| (share(value, low - 0.5, high + 0.5), tick_label(value, every))),
                );
            }
            Rule::Categories => {}
            Rule::Linear { low, .. } if self.shades() == 1 => ticks.push((0.5, rounded(low, 4))),
            Rule::Linear { low, high } => {
                let every = round_step(high - low, 7.0);
                ticks.extend(
                    multiples(every, low, high).map(|value| (share(value, low, high), tick_label(value, every))),
                );
            }
            Rule::Logarithmic { low, high } if high - low < 3.0 => {
                title += ", on a log scale";
                let powers = multiples(1.0, low - 1.0, high).map(|power| libm::pow(10.0, power));
                let values = powers.flat_map(|power| [1.0, 2.0, 5.0].map(|times| (times * power, power)));
                ticks.extend(
                    values.map(|(value, power)| (share(libm::log10(value), low, high), tick_label(value, power))),
                );
                ticks.retain(|(share, _)| (0.0..=1.0).contains(share));
            }
            Rule::Logarithmic { low, high } => {
                title += ", on a log scale";
                let every = round_step(high - low, 8.0).max(1.0);
                ticks.extend(
                    multiples(every, low, high).map(|power| (share(power, low, high), power_of_ten(power, low))),
                );
            }
        }
        Legend::with_bar(Bar { title, colours: self.colours[1..].to_vec(), ticks })
    }

    /// The legend of a scale of categories: each of `present`, or a summary if there are many.
    pub fn key(&self, present: &[u64], plural: &str, name: impl Fn(u64) -> String) -> Legend {
        let mut legend = Legend::default();
        let shown = if present.len() > MOST_LISTED { MOST_LISTED / 2 } else { present.len() };
        present[..shown].iter().for_each(|&value| legend.add(Symbol::Swatch(self.colour(value as f64)), name(value)));
        if shown < present.len() {
            let repeats = if present.last() >= Some(&(self.shades() as u64)) { "; colours repeat" } else { "" };
            legend.add(Symbol::Note, format!("and {} more {plural}{repeats}", grouped((present.len() - shown) as u64)));
        }
        legend
    }
}

/// The least of 1, 2 or 5 times a power of ten that cuts `span` into at most `parts`.
pub(crate) fn round_step(span: f64, parts: f64) -> f64 {
    let least = (span / parts).max(1e-300);
    let power = libm::pow(10.0, libm::log10(least).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|times| times * power)
        .find(|&step| step >= least * 0.999_999)
        .unwrap_or(10.0 * power)
}

/// The multiples of `step` from `low` to `high`.
pub(crate) fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(move |times| times as f64 * step)
}

/// A multiple of `step`, with just the digits that tell it from its neighbours.
pub(crate) fn tick_label(value: f64, step: f64) -> String {
    let place = (libm::log10(step) + 1e-9).floor();
    match value {
        0.0 => "0".to_owned(),
        ..0.99e-4 => format!("{value:.*e}", ((libm::log10(value) + 1e-9).floor() - place).max(0.0) as usize),
        _ if place >= 0.0 => grouped(value.round() as u64),
        _ => format!("{value:.*}", -place as usize),
    }
}

/// Written out in full, unless the scale goes down to a `lowest` power that would be long so.
pub(crate) fn power_of_ten(power: f64, lowest: f64) -> String {
    let value = libm::pow(10.0, power);
    match power as i64 {
        0.. => grouped(value as u64),
        _ if lowest > -4.0 => format!("{value:.*}", -power as usize),
        power => format!("10{}", superscript(power)),
    }
}
