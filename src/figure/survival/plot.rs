//! One plot: the curves, their simulated points and their labels, on a pair of axes.

use super::Curves;
use super::axes::{Axes, Heights};
use super::labels::{AIR, Label, Labeller, Wish};
use super::room::Room;
use super::series::Series;
use super::simulated::Sample;
use super::words;
use crate::figure::style::sizes::Size;
use crate::figure::style::{Style, sprite};
use crate::scene::{Colour, Mark, Outline, Point, Rect};

const CURVE: Size = Size(2.4);
const THIN_CURVE: Size = Size(1.7);
const DOT: Size = Size(2.7);
const CROSS: Size = Size(4.0);
/// Steps that are closer than this have no dots.
const DOTTED_STEP: Size = Size(12.0);
const DASHES: [Option<[f32; 2]>; 4] = [None, Some([6.0, 6.5]), Some([0.5, 4.5]), Some([14.0, 6.0])];
const PLUNGE_DASHES: [f32; 2] = [2.0, 5.0];

/// More curves than this are thin, and have a key in place of labels.
pub(super) const MAX_LABELLED: usize = 4;
/// With more curves than this, dots would be clutter.
const MAX_ADORNED: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    /// One for each curve. A few that are too close to be labelled differ in their dashes, so that each shows.
    pub fn all(style: Style<'_>, count: usize, are_labelled: bool) -> Vec<Self> {
        let colours = &style.theme.categories;
        let sharing_dashes = if are_labelled || count > MAX_LABELLED { colours.len() } else { 1 };
        let pen = |number: usize| Self {
            colour: colours[number % colours.len()],
            dashes: DASHES[number / sharing_dashes % DASHES.len()],
        };
        (0..count).map(pen).collect()
    }
}

fn step_at(series: &Series<'_>, twentieths: usize) -> usize {
    (series.last_step() * twentieths).div_ceil(20)
}

pub(super) fn cross(style: Style<'_>, centre: Point) -> Vec<Mark<'static>> {
    sprite::cross(style.theme, centre, style.length(CROSS))
}

pub(super) struct Plot<'a> {
    axes: Axes<'a>,
    series: &'a [Series<'a>],
    /// Each list has an entry for every series.
    pens: &'a [Pen],
    lines: Vec<Vec<Point>>,
    samples: Vec<Vec<Sample>>,
}

impl<'a> Plot<'a> {
    pub fn new(axes: Axes<'a>, curves: Curves<'_>, series: &'a [Series<'a>], pens: &'a [Pen]) -> Self {
        let mut plot = Self { axes, series, pens, lines: Vec::new(), samples: Vec::new() };
        plot.lines = series.iter().map(|series| plot.line(series)).collect();
        plot.samples = (0..series.len()).map(|number| plot.samples_of(curves, number)).collect();
        plot
    }

    fn is_log(&self) -> bool {
        self.axes.heights != Heights::Chances
    }

    fn point(&self, series: &Series<'_>, step: usize) -> Point {
        self.axes.point(step, if self.is_log() { series.curve.log10() } else { series.curve.chances() }[step])
    }

    fn plunges(&self, series: &Series<'_>) -> bool {
        self.is_log() && series.falls_at_once()
    }

    /// Survival never rises, so the ends of each run of steps that share half a pixel trace it exactly.
    fn line(&self, series: &Series<'_>) -> Vec<Point> {
        let last = if self.plunges(series) { 1 } else { series.last_step() };
        let run = (0.5 / self.axes.pixels_per_step()).ceil().max(1.0) as usize;
        let is_end = |&step: &usize| step.is_multiple_of(run) || (step + 1).is_multiple_of(run) || step == last;
        (0..=last).filter(is_end).map(|step| self.point(series, step)).collect()
    }

    fn samples_of(&self, curves: Curves<'_>, number: usize) -> Vec<Sample> {
        let Some((trials, simulations)) = curves.simulated else { return Vec::new() };
        let members = self.series[number].members.iter();
        let samples = members.flat_map(|&case| Sample::all_of(&self.axes, &simulations[case], trials));
        // Only a log scale makes the intervals long enough to run into each other.
        let abreast = if self.is_log() { (number, self.series.len()) } else { (0, 1) };
        samples.map(|sample| sample.dodged(self.axes.style, abreast.0, abreast.1)).collect()
    }

    /// A label that gives the curve's chance at one of `steps`.
    fn value_wish(&self, number: usize, name: &str, steps: impl Iterator<Item = usize>) -> Wish {
        let series = &self.series[number];
        let gives_value = self.axes.style.look.shows_our_notes() && !self.plunges(series);
        let said = |words: String| if gives_value { words } else { String::new() };
        Wish {
            series: number,
            name: name.to_owned(),
            colour: self.pens[number].colour,
            remark: said(words::fall(series)),
            points: steps.map(|step| (self.point(series, step), said(words::chance_after(series, step)))).collect(),
            // A dot under a simulated one would be a blot.
            marks_point: gives_value && self.samples[number].is_empty(),
        }
    }

    fn slope_wish(&self, number: usize, name: &str, loss: f64) -> Wish {
        const TWENTIETHS: [usize; 9] = [10, 8, 12, 6, 14, 16, 4, 18, 20];
        let series = &self.series[number];
        // A rate that all the curves share is said once, over the plot or under it.
        let is_shared = self.series.len() > 1
            && self.series.iter().all(|other| other.steady_loss().map(words::slope) == Some(words::slope(loss)));
        let remark =
            if self.axes.style.look.shows_our_notes() && !is_shared { words::slope(loss) } else { String::new() };
        let points = TWENTIETHS.map(|share| (self.point(series, step_at(series, share)), remark.clone())).into();
        Wish {
            series: number,
            name: name.to_owned(),
            colour: self.pens[number].colour,
            remark,
            points,
            marks_point: false,
        }
    }

    /// On a log scale it gives the slope if there is one. Otherwise it is best at the step by which most walks fall.
    fn wish(&self, number: usize, name: &str) -> Wish {
        const TWENTIETHS: [usize; 11] = [2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20];
        let series = &self.series[number];
        if let Some(loss) = series.steady_loss().filter(|_| self.is_log()) {
            return self.slope_wish(number, name, loss);
        }
        let telling = series.median().unwrap_or(series.last_step());
        let mut steps = vec![telling];
        if !self.plunges(series) {
            steps.extend(TWENTIETHS.map(|share| step_at(series, share)));
            steps.extend([telling + 1, telling + 2].map(|step| step.min(series.last_step())));
        }
        steps.sort_unstable_by_key(|&step| (step.abs_diff(telling), step));
        steps.dedup();
        self.value_wish(number, name, steps.into_iter())
    }

    /// A label for every curve that has anything to say; nothing, if they cannot all have room.
    pub fn labels(&self, names: &[String]) -> Option<Vec<Label>> {
        let style = self.axes.style;
        let samples = self.samples.iter().flatten().map(|sample| sample.bounds(style)).collect();
        let empty = Labeller { style, room: Room::new(self.axes.field, style.length(AIR), &self.lines, samples) };
        let mut wishes: Vec<Wish> =
            self.lowest_first().into_iter().map(|number| self.wish(number, &names[number])).collect();
        wishes.retain(|wish| !wish.name.is_empty() || !wish.remark.is_empty());

        // The lowest curve is the most hemmed in, so it chooses first.
        let mut labeller = empty.clone();
        if let Some(mut labels) = wishes.iter().map(|wish| labeller.beside(wish)).collect::<Option<Vec<Label>>>() {
            labels.extend(self.last_value_wish().and_then(|wish| labeller.beside(&wish)));
            return Some(labels);
        }
        wishes.reverse();
        let named = wishes.iter().filter(|wish| !wish.name.is_empty());
        let names_alone: Vec<Wish> = named.map(|wish| Wish { remark: String::new(), ..wish.clone() }).collect();
        [wishes, names_alone]
            .iter()
            .find_map(|wishes| if self.is_log() { empty.in_a_list(wishes) } else { empty.clone().in_a_ladder(wishes) })
    }

    /// A lone curve has room to say where it ends too.
    fn last_value_wish(&self) -> Option<Wish> {
        let [series] = self.series else { return None };
        let is_news = series.median().is_some_and(|median| median < series.last_step()) && !series.falls_at_once();
        (is_news && !self.is_log() && self.axes.style.look.shows_our_notes())
            .then(|| self.value_wish(0, "", std::iter::once(series.last_step())))
    }

    fn lowest_first(&self) -> Vec<usize> {
        let area = |number: usize| self.series[number].curve.chances().iter().sum::<f64>();
        let mut numbers: Vec<usize> = (0..self.series.len()).collect();
        numbers.sort_unstable_by(|&first, &second| area(first).total_cmp(&area(second)).then(first.cmp(&second)));
        numbers
    }

    pub fn marks(&self, labels: Vec<Label>) -> Vec<Mark<'static>> {
        let style = self.axes.style;
        let samples = || {
            let coloured = self.samples.iter().enumerate();
            coloured.flat_map(|(number, samples)| samples.iter().map(move |sample| (sample, self.pens[number].colour)))
        };
        let mut marks = self.axes.grid(&labels.iter().map(|label| label.bounds).collect::<Vec<Rect>>());
        marks.extend(self.axes.marks());
        marks.extend(samples().map(|(sample, colour)| sample.bar(style, colour)));
        marks.extend((0..self.series.len()).flat_map(|number| self.curve(number)));
        marks.extend(labels.into_iter().flat_map(|label| label.marks));
        marks.extend(samples().flat_map(|(sample, colour)| sample.dot(style, colour)));
        marks
    }

    /// Whether it runs so close to a curve drawn before it that, solid, it would hide that one.
    fn covers_another(&self, number: usize) -> bool {
        const MAX_SHARE_APART: f32 = 0.02;
        let line = &self.lines[number];
        let width = self.axes.style.length(CURVE);
        let points_apart =
            |other: &[Point]| other.iter().zip(line).filter(|(under, over)| (under.y - over.y).abs() > width).count();
        let is_covered = |other: &Vec<Point>| {
            other.len() == line.len() && points_apart(other) as f32 <= MAX_SHARE_APART * line.len() as f32
        };
        self.lines[..number].iter().any(is_covered)
    }

    fn curve(&self, number: usize) -> Vec<Mark<'static>> {
        let style = self.axes.style;
        let line = &self.lines[number];
        let Pen { colour, dashes } = self.pens[number];
        let is_one_of_few = self.series.len() <= MAX_LABELLED;
        let dashes = if is_one_of_few && self.covers_another(number) { DASHES[number] } else { dashes };
        let stroke = |width: Size, dashes: Option<[f32; 2]>| {
            Mark::stroked(Outline::lines([line]), Point::ZERO, style.length(width), colour)
                .dashed(dashes.map(|lengths| lengths.map(|length| length * style.unit)))
        };
        if let (true, &[.., end]) = (self.plunges(&self.series[number]), &line[..]) {
            return std::iter::once(stroke(THIN_CURVE, Some(PLUNGE_DASHES))).chain(cross(style, end)).collect();
        }
        let mut marks = vec![stroke(if is_one_of_few { CURVE } else { THIN_CURVE }, dashes)];
        let has_room = self.series.len() <= MAX_ADORNED && self.axes.pixels_per_step() >= style.length(DOTTED_STEP);
        if line.len() == 1 || (has_room && self.samples[number].is_empty()) {
            marks.extend(line.iter().map(|&point| Mark::disc(point, style.length(DOT), colour)));
        }
        marks
    }
}
