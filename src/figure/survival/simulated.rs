//! The share of simulated walks that survive each step, drawn as a hollow dot on its confidence interval.

use super::axes::Axes;
use crate::analysis::markov::simulation::Simulation;
use crate::figure::chart::{Chart, Measurement};
use crate::figure::layout::Symbol;
use crate::figure::style::Size;
use crate::figure::style::scale::round_step;
use crate::scene::{Colour, Mark, Point, Rect};

const DOT_RADIUS: Size = Size(2.9);
const RIM_WIDTH: Size = Size(1.3);
const BAR_WIDTH: Size = Size(3.0);
const BAR_OPACITY: f32 = 0.38;
const MIN_SPACING: Size = Size(13.0);
/// A simulation that ends early on a log scale has about this many dots at most, however little room they have.
const MAX_CROWDED_DOTS: f64 = 40.0;

/// This many standard deviations each way hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

/// Returns Wilson's 95% interval. Unlike two standard errors each way, it stays above 0 while any walk survives.
fn wilson_interval(share: f64, trials: u64) -> [f64; 2] {
    let weight = Z_95 * Z_95 / trials as f64;
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [-spread, spread].map(|side| ((share + weight / 2.0 + side) / (1.0 + weight)).clamp(0.0, 1.0))
}

pub(super) fn last_step_survived(simulation: &Simulation) -> usize {
    simulation.chances.iter().rposition(|&share| share > 0.0).unwrap_or(0)
}

/// Returns the last step that any walk survives, if it is in the first quarter, so that most of a log plot has no dots.
pub(super) fn early_end(simulation: &Simulation) -> Option<usize> {
    Some(last_step_survived(simulation)).filter(|last| last * 4 < simulation.chances.len() - 1)
}

/// Returns the lowest logarithm that any of the simulation's intervals reaches.
pub(super) fn lowest_logarithm(simulation: &Simulation, trials: u64) -> f64 {
    libm::log10(wilson_interval(simulation.chances[last_step_survived(simulation)], trials)[0])
}

/// Returns the simulation's result at as many evenly spaced steps as have room for a dot.
pub(super) fn measurements(axes: &Axes<'_>, simulation: &Simulation, trials: u64) -> Vec<Measurement> {
    let is_log = axes.is_log();
    let steps_per_dot = match early_end(simulation).filter(|_| is_log) {
        // A log scale cannot show 0, so the dots are spread over the steps that some walk survived.
        Some(last) => round_step(last as f64, MAX_CROWDED_DOTS),
        None => round_step(f64::from(axes.chart.style.length(MIN_SPACING) / axes.pixels_per_step), 1.0),
    };
    let shares = simulation.chances.iter().copied().enumerate().step_by(steps_per_dot.max(1.0) as usize);
    let measurement = |(step, share): (usize, f64)| {
        // Every walk starts on the board, so step 0 is in no doubt.
        let [low, high] = if step == 0 { [share; 2] } else { wilson_interval(share, trials) };
        let [low, y, high] = [low, share, high].map(|chance| if is_log { libm::log10(chance) } else { chance });
        Measurement { x: step as f64, y, low, high }
    };
    shares.filter(|&(_, share)| share > 0.0 || !is_log).map(measurement).collect()
}

/// Returns how many steps to shift the dots of curve `index`, so that all the curves' intervals stand side by side.
pub(super) fn sideways_shift(axes: &Axes<'_>, index: usize, curve_count: usize) -> f64 {
    const MAX_WIDTH: Size = Size(8.0);
    let style = axes.chart.style;
    let gap_count = curve_count as f32 - 1.0;
    let pitch = (style.length(BAR_WIDTH) + 1.0).min(style.length(MAX_WIDTH) / gap_count.max(1.0));
    f64::from((index as f32 - gap_count / 2.0) * pitch / axes.pixels_per_step)
}

pub(super) fn bounds(chart: &Chart<'_>, Measurement { x, y, low, high }: Measurement) -> Rect {
    let [low, high] = [low, high].map(|end| Rect::around(chart.position((x, end)), chart.style.length(BAR_WIDTH)));
    Rect::around(chart.position((x, y)), 2.0 * chart.style.length(DOT_RADIUS)).union(low).union(high)
}

pub(super) fn bars(chart: &Chart<'_>, measurements: &[Measurement], colour: Colour) -> Vec<Mark<'static>> {
    chart.error_bars(measurements, chart.style.length(BAR_WIDTH), colour.with_opacity(BAR_OPACITY))
}

pub(super) fn dots(chart: &Chart<'_>, measurements: &[Measurement], colour: Colour) -> Vec<Mark<'static>> {
    let points: Vec<_> = measurements.iter().map(|measurement| (measurement.x, measurement.y)).collect();
    chart.hollow_dots(&points, chart.style.length(DOT_RADIUS), chart.style.length(RIM_WIDTH), colour)
}

pub(super) fn symbol(colour: Colour) -> Symbol {
    Symbol::square(move |style, area| {
        let (centre, radius) = (area.centre(), style.length(DOT_RADIUS));
        let half_bar = Point::new(0.0, (area.height() - style.length(BAR_WIDTH)) / 2.0);
        vec![
            Mark::line(centre + half_bar, centre - half_bar, style.length(BAR_WIDTH), colour.with_opacity(BAR_OPACITY)),
            Mark::disc(centre, radius, style.theme.background),
            Mark::ring(centre, radius, style.length(RIM_WIDTH), colour),
        ]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_success_in_ten_has_wilsons_interval() {
        let [low, high] = wilson_interval(0.1, 10);
        assert!((low - 0.0179).abs() < 1e-4, "{low}");
        assert!((high - 0.4042).abs() < 1e-4, "{high}");
    }
}
