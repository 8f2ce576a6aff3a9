//! Simulated shares, as hollow dots on their confidence intervals.

use super::axes::{Axes, Heights};
use crate::analysis::markov::simulation::Simulation;
use crate::figure::layout::Symbol;
use crate::figure::style::Style;
use crate::figure::style::scale::round_step;
use crate::figure::style::sizes::Size;
use crate::scene::{Colour, Mark, Point, Rect};

const RADIUS: Size = Size(2.9);
const RIM: Size = Size(1.3);
const BAR: Size = Size(3.0);
const BAR_OPACITY: f32 = 0.38;
const MIN_SPACING: Size = Size(13.0);

const MAX_CROWDED_DOTS: f64 = 40.0;

/// Standard deviations that hold 95% of a normal distribution.
const REACH: f64 = 1.96;

/// Wilson's interval. Unlike two standard errors each way, it stays above 0 while any walk survives.
fn interval(share: f64, trials: u64) -> [f64; 2] {
    let weight = REACH * REACH / trials as f64;
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [-spread, spread].map(|side| ((share + weight / 2.0 + side) / (1.0 + weight)).clamp(0.0, 1.0))
}

pub(super) fn last_survived(simulation: &Simulation) -> usize {
    simulation.chances.iter().rposition(|&share| share > 0.0).unwrap_or(0)
}

/// The last step that any of its walks survives, if that leaves most of a log plot without dots.
pub(super) fn early_end(simulation: &Simulation) -> Option<usize> {
    Some(last_survived(simulation)).filter(|last| last * 4 < simulation.chances.len() - 1)
}

/// The least logarithm that any of its intervals reaches.
pub(super) fn lowest_logarithm(simulation: &Simulation, trials: u64) -> f64 {
    libm::log10(interval(simulation.chances[last_survived(simulation)], trials)[0])
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    centre: Point,
    ends: [Point; 2],
}

impl Sample {
    /// As many of its steps as have room.
    pub fn all_of(axes: &Axes<'_>, simulation: &Simulation, trials: u64) -> Vec<Self> {
        let is_log = axes.heights != Heights::Chances;
        let every = match early_end(simulation).filter(|_| is_log) {
            // A log scale cannot show 0, so the dots are spread over the steps that some walk survived.
            Some(last) => round_step(last as f64, MAX_CROWDED_DOTS),
            None => round_step(f64::from(axes.style.length(MIN_SPACING) / axes.pixels_per_step()), 1.0),
        }
        .max(1.0);
        let shares = simulation.chances.iter().copied().enumerate().step_by(every as usize);
        let sample = |(step, share): (usize, f64)| {
            let at = |chance: f64| axes.point(step, if is_log { libm::log10(chance) } else { chance });
            // Every walk starts on the board, so step 0 is in no doubt.
            Self { centre: at(share), ends: if step == 0 { [share; 2] } else { interval(share, trials) }.map(at) }
        };
        shares.filter(|&(_, share)| share > 0.0 || !is_log).map(sample).collect()
    }

    /// Moved sideways, so that the intervals of `count` curves at one step do not hide each other.
    pub fn dodged(self, style: Style<'_>, number: usize, count: usize) -> Self {
        const MAX_WIDTH: Size = Size(8.0);
        let apart = (style.length(BAR) + 1.0).min(style.length(MAX_WIDTH) / (count as f32 - 1.0).max(1.0));
        let shift = Point::new((number as f32 - (count as f32 - 1.0) / 2.0) * apart, 0.0);
        Self { centre: self.centre + shift, ends: self.ends.map(|end| end + shift) }
    }

    pub fn bounds(self, style: Style<'_>) -> Rect {
        let [low, high] = self.ends.map(|end| Rect::around(end, style.length(BAR)));
        Rect::around(self.centre, 2.0 * style.length(RADIUS)).union(low).union(high)
    }

    pub fn bar(self, style: Style<'_>, colour: Colour) -> Mark<'static> {
        Mark::line(self.ends[0], self.ends[1], style.length(BAR), colour.with_opacity(BAR_OPACITY))
    }

    pub fn dot(self, style: Style<'_>, colour: Colour) -> [Mark<'static>; 2] {
        let radius = style.length(RADIUS);
        [
            Mark::disc(self.centre, radius, style.theme.background),
            Mark::ring(self.centre, radius, style.length(RIM), colour),
        ]
    }

    pub fn symbol(colour: Colour) -> Symbol {
        Symbol::square(move |style, area| {
            let centre = area.centre();
            let reach = (area.height() - style.length(BAR)) / 2.0;
            let sample = Self { centre, ends: [reach, -reach].map(|down| centre + Point::new(0.0, down)) };
            std::iter::once(sample.bar(style, colour)).chain(sample.dot(style, colour)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_success_in_ten_has_wilsons_interval() {
        let [low, high] = interval(0.1, 10);
        assert!((low - 0.0179).abs() < 1e-4 && (high - 0.4042).abs() < 1e-4, "{low} to {high}");
    }
}
