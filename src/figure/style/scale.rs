//! From numbers to colours and ticks. Ramps are quantised here, so that every format agrees.

use std::sync::Arc;

use super::choices::ColorScale;
use super::palette::MAX_COLOURS;
use super::resolved_look::ResolvedLook;
use super::theme::Theme;
use crate::scene::Colour;
use crate::text::prose::{grouped, superscript};

/// Squares without a value have this colour index. The data's colours follow it.
pub(crate) const BLANK: u8 = 0;

const CONTINUOUS_SHADES: usize = 140;

/// Returns whether each panel should have its own scale, given each one's lowest and highest value.
///
/// A bare figure has no key to say so, and so keeps one scale unless it is told otherwise.
pub(crate) fn has_scale_each(look: &ResolvedLook, ranges: &[(f64, f64)]) -> bool {
    const MIN_SHARE: f64 = 1.0 / 3.0;
    /// More panels than this share a scale, because a key under each would swamp them.
    const MAX_PANELS: usize = 9;
    let low = ranges.iter().map(|range| range.0).fold(f64::INFINITY, f64::min);
    let high = ranges.iter().map(|range| range.1).fold(f64::NEG_INFINITY, f64::max);
    // A panel with one value has no structure to lose.
    let is_squeezed =
        |&(own_low, own_high): &(f64, f64)| own_high > own_low && own_high - own_low < MIN_SHARE * (high - low);
    match look.color_scale {
        ColorScale::Shared => false,
        ColorScale::Each => ranges.len() > 1,
        ColorScale::Auto => !look.bare && ranges.len() <= MAX_PANELS && ranges.iter().any(is_squeezed),
    }
}

#[derive(Clone)]
pub(crate) struct Scale {
    /// The blank colour comes first, and then the data's colours.
    pub colours: Arc<[Colour]>,
    mapping: Mapping,
}

#[derive(Clone, Copy)]
enum Mapping {
    /// The scale has `count` whole numbers from `low`, and its colours repeat for larger numbers. If `count` is over
    /// [`MAX_COLOURS`], neighbouring numbers share a colour.
    Whole {
        low: u64,
        count: u64,
    },
    Categories,
    Linear {
        low: f64,
        high: f64,
    },
    /// `low` and `high` are the base-10 logarithms of the scale's ends.
    Logarithmic {
        low: f64,
        high: f64,
    },
}

impl Scale {
    fn new(theme: &Theme, colours: Vec<Colour>, mapping: Mapping) -> Self {
        Self { colours: std::iter::once(theme.unreached).chain(colours).collect(), mapping }
    }

    pub fn whole(theme: &Theme, low: u64, count: u64) -> Self {
        Self::new(theme, theme.shades(count.min(MAX_COLOURS as u64) as usize), Mapping::Whole { low, count })
    }

    /// Returns a scale of whole numbers from 0, in colours on which a number is legible.
    pub fn numbered(theme: &Theme, count: u64) -> Self {
        Self::new(
            theme,
            theme.shades_under_numbers(count.min(MAX_COLOURS as u64) as usize),
            Mapping::Whole { low: 0, count },
        )
    }

    /// Returns a scale of categories that are numbered from 0. Its colours repeat when they run out.
    pub fn categories(theme: &Theme, colours: Vec<Colour>) -> Self {
        Self::new(theme, colours, Mapping::Categories)
    }

    /// Returns a scale with a colour for reached squares, and then one for each obstacle.
    pub fn obstacles(theme: &Theme) -> Self {
        let colours = theme.category_colours();
        let softened = |index: usize, share: f32| colours[index % colours.len()].mixed(theme.background, share);
        let reached = colours[0];
        let common_factor = theme.muted.mixed(theme.background, 0.8);
        let (parity, cramped, blocked) = (softened(3, 0.45), softened(1, 0.3), softened(4, 0.3));
        Self::categories(theme, vec![reached, common_factor, parity, cramped, blocked])
    }

    pub fn linear(theme: &Theme, low: f64, high: f64) -> Self {
        // Values that differ only by a solver's rounding are one value.
        let shade_count = if high - low > high.abs() * 1e-7 { CONTINUOUS_SHADES } else { 1 };
        Self::new(theme, theme.spread(&theme.heat, shade_count), Mapping::Linear { low, high })
    }

    pub fn logarithmic(theme: &Theme, low: f64, high: f64) -> Self {
        Self::new(
            theme,
            theme.spread(&theme.heat, CONTINUOUS_SHADES),
            Mapping::Logarithmic { low: libm::log10(low), high: libm::log10(high) },
        )
    }

    fn shade_count(&self) -> usize {
        self.colours.len() - 1
    }

    pub fn index(&self, value: f64) -> u8 {
        let shade_count = self.shade_count() as u64;
        let shade_of = |value: f64, low: f64, high: f64| {
            (((value - low) / (high - low) * shade_count as f64) as u64).min(shade_count - 1)
        };
        let shade = match self.mapping {
            _ if value.is_nan() => return BLANK,
            Mapping::Whole { low, count } => (value as u64 - low) % count * shade_count / count,
            Mapping::Categories => value as u64 % shade_count,
            Mapping::Linear { low, high } => shade_of(value, low, high),
            Mapping::Logarithmic { low, high } => shade_of(libm::log10(value), low, high),
        };
        shade as u8 + 1
    }

    pub fn colour(&self, value: f64) -> Colour {
        self.colours[usize::from(self.index(value))]
    }

    /// Returns the data's colours, from low to high.
    pub fn ramp(&self) -> Vec<Colour> {
        self.colours[1..].to_vec()
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.mapping, Mapping::Logarithmic { .. })
    }

    /// Returns round values along the scale, each with its share of the length. Labels are multiplied by `factor`.
    pub fn ticks(&self, factor: f64) -> Vec<(f32, String)> {
        let share = |value: f64, low: f64, high: f64| ((value - low) / (high - low)) as f32;
        match self.mapping {
            Mapping::Categories => Vec::new(),
            Mapping::Whole { low, count } => {
                let (low, high) = (low as f64, (low + count - 1) as f64);
                let step = round_step(high - low, 6.0).max(1.0);
                multiples(step, low, high)
                    .map(|value| (share(value, low - 0.5, high + 0.5), tick_label(value, step)))
                    .collect()
            }
            Mapping::Linear { .. } if self.shade_count() == 1 => Vec::new(),
            Mapping::Linear { low, high } => {
                let (low, high) = (low * factor, high * factor);
                let step = round_step(high - low, 6.0);
                multiples(step, low, high).map(|value| (share(value, low, high), tick_label(value, step))).collect()
            }
            Mapping::Logarithmic { low, high } => {
                let (low, high) = (low + libm::log10(factor), high + libm::log10(factor));
                let step = round_step(high - low, 7.0).max(1.0);
                multiples(step, low, high).map(|power| (share(power, low, high), power_of_ten(power, low))).collect()
            }
        }
    }
}

/// Returns the smallest of 1, 2 or 5 times a power of ten that cuts `span` into at most `parts` parts.
pub(crate) fn round_step(span: f64, parts: f64) -> f64 {
    let min_step = (span / parts).max(1e-300);
    let power = libm::pow(10.0, libm::log10(min_step).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= min_step * 0.999_999)
        .unwrap_or(10.0 * power)
}

/// Returns the multiples of `step` from `low` to `high`.
pub(crate) fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(move |factor| factor as f64 * step)
}

/// Writes a multiple of `step` with just the digits that tell it from its neighbours.
pub(crate) fn tick_label(value: f64, step: f64) -> String {
    let step_exponent = (libm::log10(step) + 1e-9).floor();
    match value {
        0.0 => "0".to_owned(),
        ..0.99e-4 => format!("{value:.*e}", ((libm::log10(value) + 1e-9).floor() - step_exponent).max(0.0) as usize),
        _ if step_exponent >= 0.0 => grouped(value.round() as u64),
        _ => format!("{value:.*}", -step_exponent as usize),
    }
}

/// Writes 10 to the `power` in full, or with an exponent if the scale's `lowest` power would need many zeros.
fn power_of_ten(power: f64, lowest: f64) -> String {
    let value = libm::pow(10.0, power);
    match power as i64 {
        0.. => grouped(value.round() as u64),
        _ if lowest > -4.0 => format!("{value:.*}", -power as usize),
        power => format!("10{}", superscript(power)),
    }
}
