//! One plot: the curves, their simulated points and their labels, on a pair of axes.

use super::Curves;
use super::axes::Axes;
use super::free_space::FreeSpace;
use super::labels::{Label, LabelRequest, Labeller, PADDING};
use super::series::Series;
use super::simulated;
use super::words;
use crate::figure::chart::{DataPoint, Measurement};
use crate::figure::style::{Size, Style, sprite};
use crate::scene::{Colour, Mark, Point, Stroke};

const CURVE_WIDTH: Size = Size(2.4);
const THIN_CURVE_WIDTH: Size = Size(1.7);
const DOT_RADIUS: Size = Size(2.7);
const CROSS_SIZE: Size = Size(4.0);
/// Steps that are closer than this have no dots.
const MIN_DOTTED_STEP: Size = Size(12.0);
const DASHES: [Option<[f32; 2]>; 4] = [None, Some([6.0, 6.5]), Some([0.5, 4.5]), Some([14.0, 6.0])];
const DROP_DASHES: [f32; 2] = [2.0, 5.0];

/// More curves than this are thin, and have a key in place of labels.
pub(super) const MAX_LABELLED: usize = 4;
/// Dots would clutter a plot that has more curves than this.
const MAX_DOTTED_CURVES: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    /// Returns a pen for each curve. A few curves that are too close to be labelled get different dashes, so that each
    /// one shows.
    pub fn all(style: Style<'_>, count: usize, are_labelled: bool) -> Vec<Self> {
        let colours = &style.theme.categories;
        let curves_per_dash_pattern = if are_labelled || count > MAX_LABELLED { colours.len() } else { 1 };
        let pen = |index: usize| Self {
            colour: colours[index % colours.len()],
            dashes: DASHES[index / curves_per_dash_pattern % DASHES.len()],
        };
        (0..count).map(pen).collect()
    }
}

/// Returns the step that lies this many twentieths of the way along the curve.
fn step_at(series: &Series<'_>, twentieths: usize) -> usize {
    (series.last_step() * twentieths).div_ceil(20)
}

pub(super) fn cross(style: Style<'_>, centre: Point) -> Vec<Mark<'static>> {
    sprite::cross(style.theme, centre, style.length(CROSS_SIZE))
}

pub(super) struct Plot<'a> {
    axes: Axes<'a>,
    series: &'a [Series<'a>],
    /// This list and the next two have an entry for each series.
    pens: &'a [Pen],
    /// Where the points of each curve fall on the page.
    lines: Vec<Vec<Point>>,
    measurements: Vec<Vec<Measurement>>,
}

impl<'a> Plot<'a> {
    pub fn new(axes: Axes<'a>, curves: Curves<'_>, series: &'a [Series<'a>], pens: &'a [Pen]) -> Self {
        let mut plot = Self { axes, series, pens, lines: Vec::new(), measurements: Vec::new() };
        let on_page = |series| plot.data_points(series).map(|point| plot.axes.chart.position(point)).collect();
        plot.lines = series.iter().map(on_page).collect();
        plot.measurements = (0..series.len()).map(|index| plot.measurements_of(curves, index)).collect();
        plot
    }

    fn style(&self) -> Style<'a> {
        self.axes.chart.style
    }

    fn data_point(&self, series: &Series<'_>, step: usize) -> DataPoint {
        let values = if self.axes.is_log() { series.curve.log10() } else { series.curve.chances() };
        self.axes.data_point(step, values[step])
    }

    fn point(&self, series: &Series<'_>, step: usize) -> Point {
        self.axes.chart.position(self.data_point(series, step))
    }

    /// Returns whether the curve falls to 0 on a log scale, which cannot show that.
    fn drops_off_scale(&self, series: &Series<'_>) -> bool {
        self.axes.is_log() && series.falls_at_once()
    }

    /// Survival never rises, so the ends of each group of steps within half a pixel trace the curve exactly.
    fn data_points(&self, series: &Series<'_>) -> impl Iterator<Item = DataPoint> {
        let last = if self.drops_off_scale(series) { 1 } else { series.last_step() };
        let group = (0.5 / self.axes.pixels_per_step).ceil().max(1.0) as usize;
        let is_end =
            move |&step: &usize| step.is_multiple_of(group) || (step + 1).is_multiple_of(group) || step == last;
        (0..=last).filter(is_end).map(|step| self.data_point(series, step))
    }

    fn measurements_of(&self, curves: Curves<'_>, index: usize) -> Vec<Measurement> {
        let Some((trials, simulations)) = curves.simulated else { return Vec::new() };
        // Only a log scale makes the intervals long enough to run into each other.
        let shift =
            if self.axes.is_log() { simulated::sideways_shift(&self.axes, index, self.series.len()) } else { 0.0 };
        let cases = self.series[index].cases.iter();
        let measurements = cases.flat_map(|&case| simulated::measurements(&self.axes, &simulations[case], trials));
        measurements.map(|measurement| Measurement { x: measurement.x + shift, ..measurement }).collect()
    }

    /// Asks for a label that gives the curve's chance at one of `steps`.
    fn value_request(&self, index: usize, name: &str, steps: impl Iterator<Item = usize>) -> LabelRequest {
        let series = &self.series[index];
        let gives_value = self.style().look.shows_our_notes() && !self.drops_off_scale(series);
        let if_shown = |words: String| if gives_value { words } else { String::new() };
        LabelRequest {
            series: index,
            name: name.to_owned(),
            colour: self.pens[index].colour,
            remark: if_shown(words::curve_summary(series)),
            points: steps.map(|step| (self.point(series, step), if_shown(words::chance_after(series, step)))).collect(),
            // A solid dot under a simulated one would blot it out.
            has_dot: gives_value && self.measurements[index].is_empty(),
        }
    }

    fn slope_request(&self, index: usize, name: &str, loss: f64) -> LabelRequest {
        const TWENTIETHS: [usize; 9] = [10, 8, 12, 6, 14, 16, 4, 18, 20];
        let series = &self.series[index];
        // A rate that all the curves share is stated once, above the plot or under it.
        let is_shared = self.series.len() > 1
            && self
                .series
                .iter()
                .all(|other| other.steady_loss().map(words::loss_per_step) == Some(words::loss_per_step(loss)));
        let remark =
            if self.style().look.shows_our_notes() && !is_shared { words::loss_per_step(loss) } else { String::new() };
        let points = TWENTIETHS.map(|part| (self.point(series, step_at(series, part)), remark.clone())).into();
        LabelRequest {
            series: index,
            name: name.to_owned(),
            colour: self.pens[index].colour,
            remark,
            points,
            has_dot: false,
        }
    }

    /// Asks for a curve's label. On a log scale the label gives the slope, if that is steady. Otherwise it gives a
    /// chance, as near as it can to the step by which most walks have fallen.
    fn request(&self, index: usize, name: &str) -> LabelRequest {
        const TWENTIETHS: [usize; 11] = [2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20];
        let series = &self.series[index];
        if let Some(loss) = series.steady_loss().filter(|_| self.axes.is_log()) {
            return self.slope_request(index, name, loss);
        }
        let best_step = series.median_step().unwrap_or(series.last_step());
        let mut steps = vec![best_step];
        if !self.drops_off_scale(series) {
            steps.extend(TWENTIETHS.map(|twentieths| step_at(series, twentieths)));
            steps.extend([best_step + 1, best_step + 2].map(|step| step.min(series.last_step())));
        }
        steps.sort_unstable_by_key(|&step| (step.abs_diff(best_step), step));
        steps.dedup();
        self.value_request(index, name, steps.into_iter())
    }

    /// Places a label for every curve that has anything to say, or returns `None` if they do not all fit.
    pub fn labels(&self, names: &[String]) -> Option<Vec<Label>> {
        let style = self.style();
        let measurements = self.measurements.iter().flatten();
        let samples = measurements.map(|&measurement| simulated::bounds(&self.axes.chart, measurement)).collect();
        let empty =
            Labeller { style, space: FreeSpace::new(self.axes.field, style.length(PADDING), &self.lines, samples) };
        let mut requests: Vec<LabelRequest> =
            self.lowest_first().into_iter().map(|index| self.request(index, &names[index])).collect();
        requests.retain(|request| !request.name.is_empty() || !request.remark.is_empty());

        // The lowest curve is the most hemmed in, so it chooses first.
        let mut labeller = empty.clone();
        if let Some(mut labels) =
            requests.iter().map(|request| labeller.place_by_curve(request)).collect::<Option<Vec<Label>>>()
        {
            labels.extend(self.last_value_request().and_then(|request| labeller.place_by_curve(&request)));
            return Some(labels);
        }
        // Failing that, the labels are listed from the highest curve down, without their remarks if need be.
        requests.reverse();
        let named = requests.iter().filter(|request| !request.name.is_empty());
        let names_alone: Vec<LabelRequest> =
            named.map(|request| LabelRequest { remark: String::new(), ..request.clone() }).collect();
        [requests, names_alone].iter().find_map(|requests| {
            if self.axes.is_log() { empty.place_in_corner(requests) } else { empty.clone().place_in_column(requests) }
        })
    }

    /// Asks for a second label on a lone curve, which has room to say where it ends.
    fn last_value_request(&self) -> Option<LabelRequest> {
        let [series] = self.series else { return None };
        let adds_information =
            series.median_step().is_some_and(|median_step| median_step < series.last_step()) && !series.falls_at_once();
        (adds_information && !self.axes.is_log() && self.style().look.shows_our_notes())
            .then(|| self.value_request(0, "", std::iter::once(series.last_step())))
    }

    fn lowest_first(&self) -> Vec<usize> {
        let area = |index: usize| self.series[index].curve.chances().iter().sum::<f64>();
        let mut indices: Vec<usize> = (0..self.series.len()).collect();
        indices.sort_by(|&first, &second| area(first).total_cmp(&area(second)));
        indices
    }

    pub fn marks(&self, labels: Vec<Label>) -> Vec<Mark<'static>> {
        let chart = &self.axes.chart;
        let simulations = || self.measurements.iter().zip(self.pens);
        let mut marks = self.axes.grid(labels.iter().map(|label| label.bounds));
        marks.extend(self.axes.marks());
        marks.extend(simulations().flat_map(|(measurements, pen)| simulated::bars(chart, measurements, pen.colour)));
        marks.extend((0..self.series.len()).flat_map(|index| self.curve(index)));
        marks.extend(labels.into_iter().flat_map(|label| label.marks));
        marks.extend(simulations().flat_map(|(measurements, pen)| simulated::dots(chart, measurements, pen.colour)));
        marks
    }

    /// Returns whether the curve runs so close to an earlier one that a solid line would hide that one.
    fn covers_another(&self, index: usize) -> bool {
        const MAX_SHARE_APART: f32 = 0.02;
        let line = &self.lines[index];
        let width = self.style().length(CURVE_WIDTH);
        let points_apart =
            |other: &[Point]| other.iter().zip(line).filter(|(under, over)| (under.y - over.y).abs() > width).count();
        let is_covered = |other: &Vec<Point>| {
            other.len() == line.len() && points_apart(other) as f32 <= MAX_SHARE_APART * line.len() as f32
        };
        self.lines[..index].iter().any(is_covered)
    }

    fn curve(&self, index: usize) -> Vec<Mark<'static>> {
        let (style, chart) = (self.style(), &self.axes.chart);
        let series = &self.series[index];
        let points: Vec<DataPoint> = self.data_points(series).collect();
        let Pen { colour, dashes } = self.pens[index];
        let line = |width: Size, dashes: Option<[f32; 2]>| {
            let dashes = dashes.map(|lengths| lengths.map(|length| length * style.unit));
            chart.line(&points, Stroke { width: style.length(width), dashes }, colour)
        };
        if self.drops_off_scale(series) {
            return [line(THIN_CURVE_WIDTH, Some(DROP_DASHES)), cross(style, self.point(series, 1))].concat();
        }
        let is_one_of_few = self.series.len() <= MAX_LABELLED;
        let dashes = if is_one_of_few && self.covers_another(index) { DASHES[index] } else { dashes };
        let mut marks = line(if is_one_of_few { CURVE_WIDTH } else { THIN_CURVE_WIDTH }, dashes);
        let has_room =
            self.series.len() <= MAX_DOTTED_CURVES && self.axes.pixels_per_step >= style.length(MIN_DOTTED_STEP);
        if points.len() == 1 || (has_room && self.measurements[index].is_empty()) {
            marks.extend(chart.dots(&points, style.length(DOT_RADIUS), colour));
        }
        marks
    }
}
