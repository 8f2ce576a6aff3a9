//! What is written on a plot: the quoted step with its numbers, and the names and remarks on the curves.

use super::free_space::FreeSpace;
use super::labels::{Label, LabelRequest, Labeller, PADDING};
use super::plot::Plot;
use super::readout::Readout;
use super::series::Series;
use super::words;
use crate::figure::insets::Bar;
use crate::figure::style::{Size, sizes};
use crate::scene::{Mark, Point, Rect};

const DOT_RADIUS: Size = Size(4.4);
/// On a linear scale, a curve below this chance seems to lie on the x axis.
pub(super) const MIN_VISIBLE_CHANCE: f64 = 0.02;
const STEP_DASHES: [f32; 2] = [2.0, 3.5];

#[derive(Default)]
pub(super) struct Annotations {
    pub labels: Vec<Label>,
    /// The line that marks the quoted step, and the dots on it.
    pub step_marks: Vec<Mark<'static>>,
    /// Some curve that has a name is not named in the plot.
    pub needs_key: bool,
}

pub(super) struct Annotator<'p, 'a> {
    plot: &'p Plot<'a>,
    labeller: Labeller<'a>,
    shows_numbers: bool,
    annotations: Annotations,
}

impl<'p, 'a> Annotator<'p, 'a> {
    pub fn new(plot: &'p Plot<'a>) -> Self {
        let style = plot.style();
        let space = FreeSpace::new(plot.axes.field, style.length(PADDING), &plot.lines, plot.simulated_bounds());
        let shows_numbers = style.look.shows_our_notes();
        Self { plot, labeller: Labeller { style, space }, shows_numbers, annotations: Annotations::default() }
    }

    /// Returns whether the curves need a key. This is quicker than placing every label.
    pub fn needs_key(self) -> bool {
        let has_readout = self.plot.figure.series.len() > 1 && self.readout().is_some();
        !has_readout && self.annotate().needs_key
    }

    pub fn annotate(mut self) -> Annotations {
        match &self.plot.figure.series[..] {
            [series] => self.annotate_lone(series),
            _ => self.annotate_several(),
        }
        self.annotations
    }

    fn annotate_several(&mut self) {
        let figure = self.plot.figure;
        let readout = self.readout();
        if self.shows_numbers {
            self.mark_step(readout.as_ref().map(|readout| readout.bounds));
        }
        let has_readout = readout.is_some();
        if let Some(readout) = readout {
            self.labeller.space.occupy(readout.bounds, None);
            self.annotations.labels.push(readout);
        }
        // The lowest curve is the most hemmed in, so it chooses first.
        for index in figure.ranking.featured().into_iter().rev() {
            let name = &figure.names[index];
            let lacks_value = self.shows_numbers && !has_readout;
            let value = words::chance(&figure.series[index], figure.ranking.step);
            let dot = vec![self.quoted_point(index)];
            if lacks_value && self.label(index, name, value.clone(), dot.clone()) {
                continue;
            }
            if lacks_value {
                self.label(index, "", value, dot);
            }
            let is_named = name.is_empty() || self.name_curve(index);
            self.annotations.needs_key |= !is_named && !has_readout;
        }
    }

    /// Returns whether there was room for the name.
    fn name_curve(&mut self, index: usize) -> bool {
        let (name, points) = (&self.plot.figure.names[index], self.labeller.space.roomiest_points(index));
        let mut remarks = self.slope(index).into_iter().chain([String::new()]);
        remarks.any(|remark| self.label(index, name, remark, points.clone()))
    }

    fn annotate_lone(&mut self, series: &Series<'_>) {
        let (plot, figure) = (self.plot, self.plot.figure);
        let (quoted, last) = (figure.ranking.step, series.last_step());
        let at = |step: usize| vec![plot.point(series, step)];
        if self.shows_numbers {
            self.mark_step(None);
            self.label(0, &words::chance_after(series, quoted), String::new(), at(quoted));
        }
        // A label tries these places in turn, each so many tenths of the way to the last step.
        let along = |tenths: [usize; 5]| tenths.map(|tenth| plot.point(series, last * tenth / 10)).to_vec();
        let name = &figure.names[0];
        self.annotations.needs_key = !name.is_empty() && !self.label(0, name, String::new(), along([3, 4, 2, 5, 7]));
        if !self.shows_numbers || series.falls_at_once() {
            return;
        }
        if quoted < last {
            self.label(0, "", words::chance_after(series, last), at(last));
        }
        if let Some(safe) = figure.words().safe_steps(series).filter(|&safe| safe < last) {
            self.label(0, "", words::safe_steps_label(safe), at(safe));
        }
        // A tail that lies on the axis shows no rate, and the board of survivors gives one.
        let is_flat = !plot.axes.is_log() && series.curve.chances()[last / 2] < MIN_VISIBLE_CHANCE;
        if let Some(loss) = series.steady_loss().filter(|_| !(is_flat && figure.look.shows_insets())) {
            self.label(
                0,
                "",
                words::long_run_loss(loss),
                along(if quoted * 2 < last { [5, 6, 4, 7, 8] } else { [8, 7, 9, 6, 5] }),
            );
        }
    }

    /// Returns whether there was room for the label.
    fn label(&mut self, series: usize, name: &str, remark: String, points: Vec<Point>) -> bool {
        let figure = self.plot.figure;
        let prefers_below = figure.series.len() > 1 && figure.ranking.order.last() == Some(&series);
        let colour = figure.pens[series].colour;
        let request = LabelRequest { series, name: name.to_owned(), remark, colour, points, prefers_below };
        self.labeller.place(&request).map(|label| self.annotations.labels.push(label)).is_some()
    }

    /// Words a curve's steady slope on a log scale, unless all the curves share it.
    fn slope(&self, index: usize) -> Option<String> {
        let all = &self.plot.figure.series;
        let slope = |series: &Series<'_>| series.steady_loss().map(words::loss_per_step);
        let own = slope(&all[index]).filter(|_| self.shows_numbers && self.plot.axes.is_log())?;
        all.iter().any(|other| slope(other).as_ref() != Some(&own)).then_some(own)
    }

    fn quoted_point(&self, index: usize) -> Point {
        self.plot.point(&self.plot.figure.series[index], self.plot.figure.ranking.step)
    }

    fn readout(&self) -> Option<Label> {
        let figure = self.plot.figure;
        let step = figure.ranking.step;
        let height = |index: usize| figure.series[index].curve.log10()[step];
        let highest = Some(height(figure.ranking.order[0])).filter(|_| self.shows_numbers)?;
        let bar = |index: usize| Bar {
            name: figure.names[index].clone(),
            length: libm::pow(10.0, height(index) - highest),
            value: words::chance(&figure.series[index], step),
            colour: figure.pens[index].colour,
        };
        let bars = figure.ranking.featured().into_iter().map(bar).collect();
        let readout = Readout { style: self.plot.style(), heading: words::readout_heading(step), bars };
        readout.place(&self.labeller.space, self.quoted_point(0).x).map(|area| readout.label(area))
    }

    /// Draws a line from the x axis up to the highest curve, or to the top of a readout that stands by it.
    fn mark_step(&mut self, readout: Option<Rect>) {
        let (figure, style) = (self.plot.figure, self.plot.style());
        let highest = self.quoted_point(figure.ranking.order[0]);
        let top = Point::new(highest.x, readout.map_or(highest.y, |area| area.top.min(highest.y)));
        let foot = Point::new(highest.x, self.plot.axes.field.bottom);
        let marks = &mut self.annotations.step_marks;
        let line = Mark::line(foot, top, style.length(sizes::HAIRLINE), style.theme.muted);
        marks.extend((top.y < foot.y).then(|| line.dashed(Some(STEP_DASHES.map(|length| length * style.unit)))));
        self.labeller.space.avoid(Rect::around(top, 1.0).union(Rect::around(foot, 1.0)));
        let radius = style.length(DOT_RADIUS);
        for index in figure.ranking.featured().into_iter().rev() {
            let series = &figure.series[index];
            let point = self.plot.point(series, figure.ranking.step);
            if !self.plot.drops_off_scale(series) {
                marks.push(Mark::disc(point, radius + style.unit, style.theme.background));
                marks.push(Mark::disc(point, radius, figure.pens[index].colour));
            }
        }
    }
}
