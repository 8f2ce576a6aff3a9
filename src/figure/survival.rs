//! The survival plot: a curve for each case, with simulated points and their error bars over it.

use std::convert::Infallible;

use plotters::coord::cartesian::Cartesian2d;
use plotters::drawing::DrawingAreaErrorKind;
use plotters::prelude::{ChartBuilder, ChartContext, Circle, Color, ErrorBar, IntoDrawingArea, IntoFont, LineSeries};

use super::layout::captions::Captions;
use super::layout::legend::{Legend, Symbol};
use super::layout::page::{Body, Heading, page};
use super::layout::plot::{Axis, Recording, rgb, units};
use super::style::look::Look;
use super::style::scale::{multiples, power_of_ten, round_step, tick_label};
use super::style::sprite;
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::scene::{Align, Colour, Font, Point, Scene};
use crate::words::{chance_in_words, counted};

const SIZE: Point = Point::new(660.0, 390.0);
const TICKS: Font = Font::regular(13.0);
const DASHES: [Option<[f32; 2]>; 4] = [None, Some([7.0, 5.0]), Some([0.5, 4.5]), Some([14.0, 6.0])];

/// Longer curves have no dots, and only so many of their simulated points are drawn.
const MOST_DOTS: usize = 41;

/// Error bars reach this many standard errors each way.
const BAR_REACH: f64 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Curves<'a> {
    pub cases: &'a [Case],
    pub curves: &'a [Survival],
    /// The number of trials, and each case's simulation.
    pub simulated: Option<(u64, &'a [Simulation])>,
    pub log: bool,
}

type Chart<'a, 'r> = ChartContext<'a, &'r Recording, Cartesian2d<Axis, Axis>>;
type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;

/// The width and height in pixels, or a little more.
pub(crate) fn estimated_size(look: &Look, curves: usize) -> (f64, f64) {
    let scale = f64::from(look.scale);
    ((f64::from(SIZE.x) + 50.0) * scale, (f64::from(SIZE.y) + 200.0 + 22.0 * curves as f64) * scale)
}

fn style(look: &Look, number: usize) -> (Colour, Option<[f32; 2]>) {
    let colours = &look.theme.categories;
    (colours[number % colours.len()], DASHES[number / colours.len() % DASHES.len()])
}

impl Curves<'_> {
    fn steps(&self) -> usize {
        self.curves[0].chances().len() - 1
    }

    fn heights<'c>(&self, curve: &'c Survival) -> &'c [f64] {
        if self.log { curve.log10() } else { curve.chances() }
    }

    fn axes(&self) -> (Axis, Axis) {
        let last = self.steps().max(1) as f64;
        let every = round_step(last, 10.0).max(1.0);
        let steps = Axis {
            range: 0.0..last,
            ticks: multiples(every, 0.0, last).map(|step| (step, tick_label(step, every))).collect(),
        };
        if !self.log {
            return (
                steps,
                Axis {
                    range: 0.0..1.0,
                    ticks: multiples(0.2, 0.0, 1.0).map(|chance| (chance, tick_label(chance, 0.2))).collect(),
                },
            );
        }
        let finite = self.curves.iter().flat_map(Survival::log10).filter(|power| power.is_finite());
        let lowest = finite.fold(-1.0, |lowest: f64, &power| lowest.min(power));
        let every = round_step(-lowest, 8.0).max(1.0);
        // Error bars reach below their curves.
        let floor = lowest * 1.04 - if self.simulated.is_some() { 0.5 } else { 0.0 };
        (
            steps,
            Axis {
                range: floor..0.0,
                ticks: multiples(every, floor, 0.0).map(|power| (power, power_of_ten(power, floor))).collect(),
            },
        )
    }

    /// The last step that any simulated walk survives, if that leaves most of a log plot without points.
    fn early_end(&self) -> Option<usize> {
        let (_, simulations) = self.simulated.filter(|_| self.log)?;
        let last = simulations.iter().map(last_survived).max()?;
        (last > 0 && last * 4 < self.steps()).then_some(last)
    }

    fn summary(&self, captions: &Captions) -> String {
        let ending = |(case, curve): (&Case, &Survival)| {
            let chance = chance_in_words(curve.chances()[self.steps()], curve.log10()[self.steps()], 3);
            format!("{chance} {}", captions.own(case)).trim_end().to_owned()
        };
        let endings: Vec<String> = self.cases.iter().zip(self.curves).take(20).map(ending).collect();
        format!("After {}: {}", counted(self.steps() as u64, "step"), endings.join("; "))
    }
}

pub(crate) fn draw(look: &Look, curves: Curves<'_>) -> Scene<'static> {
    let theme = &look.theme;
    let recording = Recording { size: SIZE, marks: Default::default(), dashes: Default::default() };
    plot(look, curves, &recording).expect("recording marks cannot fail");
    let mut marks = recording.marks.into_inner();
    let name = if curves.log { "chance, on a log scale" } else { "chance" };
    marks.push(Font::bold(12.0).text(name, Point::new(0.0, 8.0), Align::Left, theme.ink).into());
    marks.push(
        Font::bold(12.0).text("steps", Point::new(SIZE.x / 2.0 + 10.0, SIZE.y - 6.0), Align::Centre, theme.ink).into(),
    );

    let (captions, mut legend) = (Captions::new(curves.cases, true), Legend::default());
    for (number, case) in
        curves.cases.iter().enumerate().filter(|_| curves.cases.len() > 1 || curves.simulated.is_some())
    {
        let (colour, dashes) = style(look, number);
        legend.add(
            Symbol::Line(colour, dashes),
            if curves.cases.len() > 1 { captions.own(case) } else { "computed".to_owned() },
        );
    }
    if let Some((trials, _)) = curves.simulated {
        legend.add(Symbol::ErrorBar, format!("{}, ± {BAR_REACH} standard errors", counted(trials, "simulated walk")));
    }
    if let Some(last) = curves.early_end() {
        legend.add(Symbol::Note, format!("No simulated walk lasts past step {last}."));
    }
    if curves.log && curves.curves.iter().any(|curve| curve.log10()[curves.steps()].is_infinite()) {
        legend.add(Symbol::Cross, "falls to 0, below any log scale");
    }
    let heading = Heading {
        title: "Chance that the knight is still on the board".to_owned(),
        subtitle: captions.with_walk(Some(true)),
    };
    let body = Body { marks, size: SIZE, summary: curves.summary(&captions), unit: 1.0 };
    let (mut scene, _) = page(look, &heading, body, &legend);
    scene.warnings.extend(curves.early_end().map(|last| {
        format!("no simulated walk lasts past step {last}, so the points crowd at the left; lower `--steps`")
    }));
    scene
}

fn plot(look: &Look, curves: Curves<'_>, recording: &Recording) -> Drawn {
    let (theme, (steps, chances)) = (&look.theme, curves.axes());
    let widest = |axis: &Axis| axis.ticks.iter().map(|(_, label)| TICKS.width(label)).fold(0.0, f32::max);
    let (floor, area) = (chances.range.start, recording.into_drawing_area());
    let mut chart = ChartBuilder::on(&area)
        .margin_top(units(30.0))
        .margin_right(units((widest(&steps) / 2.0).ceil().max(6.0)))
        .x_label_area_size(units(42.0))
        .y_label_area_size(units(widest(&chances).ceil() + 12.0))
        .build_cartesian_2d(steps, chances)?;
    chart
        .configure_mesh()
        .bold_line_style(rgb(theme.rule).stroke_width(units(1.0)))
        .axis_style(rgb(theme.muted).stroke_width(units(1.0)))
        .set_all_tick_mark_size(units(4.0))
        .label_style(("", f64::from(units(TICKS.size))).into_font().color(&rgb(theme.muted)))
        .draw()?;

    for (number, curve) in curves.curves.iter().enumerate() {
        let ((colour, dashes), heights) = (style(look, number), curves.heights(curve));
        let points = drawn_points(heights);
        recording.dashes.set(dashes);
        chart.draw_series(LineSeries::new(points.iter().copied(), rgb(colour).stroke_width(units(2.2))))?;
        let is_sparse = heights.len() <= MOST_DOTS && curves.simulated.is_none() && curves.cases.len() <= 8;
        if is_sparse || points.len() == 1 {
            chart.draw_series(points.iter().map(|&point| Circle::new(point, units(3.2), rgb(colour).filled())))?;
        }
        if let Some(fall) = heights.iter().position(|height| height.is_infinite()) {
            recording.dashes.set(Some([2.0, 5.0]));
            let plunge = [(fall as f64 - 1.0, heights[fall - 1]), (fall as f64, floor)];
            chart.draw_series(LineSeries::new(plunge, rgb(colour).stroke_width(units(1.6))))?;
            let (x, y) = chart.backend_coord(&plunge[1]);
            let at = Point::new(x as f32, y as f32) * (1.0 / units(1.0) as f32);
            recording.marks.borrow_mut().extend(sprite::cross(theme, at, 4.0));
        }
    }
    for (number, simulation) in curves.simulated.iter().flat_map(|(_, simulations)| simulations.iter().enumerate()) {
        plot_simulation(&mut chart, look, style(look, number).0, simulation, curves.log.then_some(floor))?;
    }
    Ok(())
}

/// Survival never rises, so the ends of each run of steps that share half a pixel trace it exactly.
fn drawn_points(heights: &[f64]) -> Vec<(f64, f64)> {
    let run = heights.len().div_ceil(2 * SIZE.x as usize);
    let is_end = |step: usize| step.is_multiple_of(run) || (step + 1).is_multiple_of(run) || step + 1 == heights.len();
    let points = heights.iter().enumerate().filter(|&(step, height)| is_end(step) && height.is_finite());
    points.map(|(step, &height)| (step as f64, height)).collect()
}

fn last_survived(simulation: &Simulation) -> usize {
    simulation.chances.iter().rposition(|&chance| chance > 0.0).unwrap_or(0)
}

fn plot_simulation(
    chart: &mut Chart<'_, '_>,
    look: &Look,
    colour: Colour,
    simulation: &Simulation,
    log_floor: Option<f64>,
) -> Drawn {
    let height = |chance: f64| log_floor.map_or(chance, |floor| libm::log10(chance.max(0.0)).max(floor));
    // A log scale cannot show 0, so the points are spread over the steps that some walk survived.
    let last = if log_floor.is_some() { last_survived(simulation) } else { simulation.chances.len() - 1 };
    let every = round_step(last as f64, (MOST_DOTS - 1) as f64).max(1.0) as usize;
    let points = simulation.chances.iter().zip(&simulation.errors).enumerate().step_by(every);
    for (step, (&chance, error)) in
        points.filter(|(_, (chance, _))| log_floor.is_none_or(|floor| libm::log10(**chance) >= floor))
    {
        let (step, line) = (step as f64, rgb(colour).stroke_width(units(1.3)));
        let [low, middle, high] = [-BAR_REACH, 0.0, BAR_REACH].map(|reach| height(chance + reach * error));
        chart.draw_series([Circle::new((step, middle), units(3.5), rgb(look.theme.background).filled())])?;
        chart.draw_series([ErrorBar::new_vertical(step, low, middle, high, line, units(7.0))])?;
    }
    Ok(())
}
