//! The plot: the curves, their simulated points and their annotations, on a pair of axes.

use super::Figure;
use super::annotations::Annotations;
use super::axes::Axes;
use super::labels::MAX_TINT;
use super::series::Series;
use super::simulated;
use crate::figure::chart::{DataPoint, Measurement};
use crate::figure::style::{Size, Style, sprite};
use crate::scene::{Mark, Outline, Point, Rect, Stroke};

const DOT_RADIUS: Size = Size(2.9);
const CROSS_SIZE: Size = Size(4.0);
/// Steps that are closer than this have no dots.
const MIN_DOTTED_STEP: Size = Size(12.0);
const DASHES: [[f32; 2]; 3] = [[6.0, 6.5], [0.5, 4.5], [14.0, 6.0]];
const DROP_DASHES: [f32; 2] = [2.0, 5.0];
/// Dots would clutter a plot that has more curves than this.
const MAX_DOTTED_CURVES: usize = 2;
const AREA_OPACITY: f32 = 0.9 * MAX_TINT;

pub(super) fn cross(style: Style<'_>, centre: Point) -> Vec<Mark<'static>> {
    sprite::cross(style.theme, centre, style.length(CROSS_SIZE))
}

pub(super) struct Plot<'a> {
    pub axes: Axes<'a>,
    pub figure: &'a Figure<'a>,
    /// Where the points of each curve fall on the page.
    pub lines: Vec<Vec<Point>>,
    measurements: Vec<Vec<Measurement>>,
}

impl<'a> Plot<'a> {
    pub fn new(axes: Axes<'a>, figure: &'a Figure<'a>) -> Self {
        let mut plot = Self { axes, figure, lines: Vec::new(), measurements: Vec::new() };
        let on_page = |series| plot.data_points(series).map(|point| plot.axes.chart.position(point)).collect();
        plot.lines = figure.series.iter().map(on_page).collect();
        plot.measurements = (0..figure.series.len()).map(|index| plot.measurements_of(index)).collect();
        plot
    }

    pub fn style(&self) -> Style<'a> {
        self.axes.chart.style
    }

    fn data_point(&self, series: &Series<'_>, step: usize) -> DataPoint {
        let values = if self.axes.is_log() { series.curve.log10() } else { series.curve.chances() };
        self.axes.data_point(step, values[step])
    }

    pub fn point(&self, series: &Series<'_>, step: usize) -> Point {
        self.axes.chart.position(self.data_point(series, step))
    }

    /// Returns whether the curve falls to 0 on a log scale, which cannot show that.
    pub fn drops_off_scale(&self, series: &Series<'_>) -> bool {
        self.axes.is_log() && series.falls_at_once()
    }

    /// Survival never rises, so the ends of each group of steps within half a pixel trace the curve exactly.
    fn data_points(&self, series: &Series<'_>) -> impl Iterator<Item = DataPoint> {
        let last = if self.drops_off_scale(series) { 1 } else { series.last_step() };
        let group = (0.5 / self.axes.pixels_per_step).ceil().max(1.0) as usize;
        let ends = move |first: usize| {
            let end = (first + group - 1).min(last);
            std::iter::once(first).chain((end > first).then_some(end))
        };
        (0..=last).step_by(group).flat_map(ends).map(|step| self.data_point(series, step))
    }

    fn measurements_of(&self, index: usize) -> Vec<Measurement> {
        let Figure { curves, series, .. } = self.figure;
        let Some((trials, simulations)) = curves.simulated else { return Vec::new() };
        // Only a log scale makes the intervals long enough to run into each other.
        let shift = if self.axes.is_log() { simulated::sideways_shift(&self.axes, index, series.len()) } else { 0.0 };
        let cases = series[index].cases.iter();
        let measurements = cases.flat_map(|&case| simulated::measurements(&self.axes, &simulations[case], trials));
        measurements.map(|measurement| Measurement { x: measurement.x + shift, ..measurement }).collect()
    }

    pub fn simulated_bounds(&self) -> Vec<Rect> {
        self.measurements
            .iter()
            .flatten()
            .map(|&measurement| simulated::bounds(&self.axes.chart, measurement))
            .collect()
    }

    pub fn marks(&self, Annotations { labels, step_marks, .. }: Annotations) -> Vec<Mark<'static>> {
        let chart = &self.axes.chart;
        let simulations = || self.measurements.iter().zip(&self.figure.pens);
        let featured = self.figure.ranking.featured();
        let crowd = (0..self.lines.len()).filter(|index| !featured.contains(index));
        let mut marks = self.axes.grid(labels.iter().map(|label| label.bounds));
        marks.extend(self.area_under_lone_curve());
        marks.extend(self.axes.marks());
        marks.extend(simulations().flat_map(|(measurements, pen)| simulated::bars(chart, measurements, pen.colour)));
        marks.extend(crowd.flat_map(|index| self.curve(index, None)));
        // The best curve is the widest, so it lies under any that runs along it.
        for (rank, &index) in featured.iter().enumerate() {
            // A curve that runs along better ones is dashed, in a pattern that depends on how many they are.
            let curves_under = featured[..rank].iter().filter(|&&under| self.runs_along(index, under)).count();
            let dashes = (curves_under > 0).then(|| DASHES[(curves_under - 1) % DASHES.len()]);
            marks.extend(self.curve(index, dashes));
        }
        marks.extend(step_marks);
        marks.extend(labels.into_iter().flat_map(|label| label.marks));
        marks.extend(simulations().flat_map(|(measurements, pen)| simulated::dots(chart, measurements, pen.colour)));
        marks
    }

    fn area_under_lone_curve(&self) -> Option<Mark<'static>> {
        let [line] = &self.lines[..] else { return None };
        let feet = [line.last()?, line.first()?].map(|end| Point::new(end.x, self.axes.field.bottom));
        let colour = self.figure.pens[0].colour.with_opacity(AREA_OPACITY);
        (!self.axes.is_log())
            .then(|| Mark::filled(Outline::polygons([[line, &feet[..]].concat()]), Point::ZERO, colour))
    }

    /// Returns whether a curve runs so close to another that a solid line would hide that one.
    fn runs_along(&self, index: usize, other: usize) -> bool {
        const MAX_SHARE_APART: f32 = 0.02;
        let (line, width) = (&self.lines[index], self.style().length(self.figure.pens[index].width));
        let other = &self.lines[other];
        let points_apart = other.iter().zip(line).filter(|(under, over)| (under.y - over.y).abs() > width).count();
        other.len() == line.len() && points_apart as f32 <= MAX_SHARE_APART * line.len() as f32
    }

    fn curve(&self, index: usize, dashes: Option<[f32; 2]>) -> Vec<Mark<'static>> {
        let (style, chart) = (self.style(), &self.axes.chart);
        let (series, pen) = (&self.figure.series[index], self.figure.pens[index]);
        let points: Vec<DataPoint> = self.data_points(series).collect();
        let line = |dashes: Option<[f32; 2]>| {
            let dashes = dashes.map(|lengths| lengths.map(|length| length * style.unit));
            chart.line(&points, Stroke { width: style.length(pen.width), dashes }, pen.colour)
        };
        if self.drops_off_scale(series) {
            return [line(Some(DROP_DASHES)), cross(style, self.point(series, 1))].concat();
        }
        let mut marks = line(dashes);
        let has_room =
            self.lines.len() <= MAX_DOTTED_CURVES && self.axes.pixels_per_step >= style.length(MIN_DOTTED_STEP);
        if points.len() == 1 || (has_room && self.measurements[index].is_empty()) {
            marks.extend(chart.dots(&points, style.length(DOT_RADIUS), pen.colour));
        }
        marks
    }
}
