//! The two axes of a survival plot: their ticks and titles, and the space that they leave for the curves.

use crate::figure::chart::{Axis, Chart, DataPoint};
use crate::figure::style::scale::{multiples, round_step, tick_label};
use crate::figure::style::{PagePart, Size, Style, sizes};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::superscript;

/// The curves stop this far from the plot's edges, so that a dot at either end is whole.
const EDGE_GAP: Size = Size(7.0);
const MIN_GAP_BETWEEN_STEP_LABELS: Size = Size(26.0);
const MIN_GAP_BETWEEN_GRID_LINES: Size = Size(20.0);
/// Ticks cut an axis into no more parts than this.
const MAX_PARTS: f64 = 10.0;

/// A smaller power of ten is too long as a percentage.
const MIN_PERCENT_POWER: f64 = -7.0;

/// The scale of the y axis.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    /// The values of y are chances, from 0 to 1.
    Linear,
    /// The values of y are the chances' logarithms to base 10, from this one up to 0.
    Log(f64),
}

impl Scale {
    /// Returns the y axis, with ticks that cut it into at most `parts`.
    fn axis(self, parts: f64) -> Axis {
        let Self::Log(lowest) = self else {
            let spacing = if parts >= 4.0 { 0.25 } else { 0.5 };
            let ticks = multiples(spacing, 0.0, 1.0).map(|chance| (chance, format!("{}%", chance * 100.0)));
            return Axis { range: 0.0..1.0, ticks: ticks.collect() };
        };
        let label = |power: f64| match power {
            0.0 => "100%".to_owned(),
            _ if lowest < MIN_PERCENT_POWER => format!("10{}", superscript(power as i64)),
            _ => format!("{:.*}%", (-power - 2.0).max(0.0) as usize, libm::pow(10.0, power + 2.0)),
        };
        let spacing = round_step(-lowest, parts).max(1.0);
        Axis { range: lowest..0.0, ticks: multiples(spacing, lowest, 0.0).map(|power| (power, label(power))).collect() }
    }

    /// Returns the width that the tick labels need at the left, whichever ticks are chosen.
    fn gutter(self, style: Style<'_>) -> f32 {
        if !style.look.shows(PagePart::Axes) {
            return 0.0;
        }
        let font = style.regular(sizes::TICK);
        let widths = self.axis(MAX_PARTS).ticks.into_iter().map(|(_, label)| font.width(&label));
        widths.fold(0.0, f32::max).ceil() + style.pixels(sizes::TICK_GAP)
    }
}

pub(super) struct Axes<'a> {
    pub chart: Chart<'a>,
    pub scale: Scale,
    /// The curves run inside this rectangle, from step 0 at its top left to the last step at its right.
    pub field: Rect,
    pub pixels_per_step: f32,
    titles: Vec<Mark<'static>>,
}

impl<'a> Axes<'a> {
    /// Fits a plot, with its ticks and titles, into `area`. `titles` has the x axis's and then the y axis's, or none.
    pub fn new(style: Style<'a>, area: Rect, scale: Scale, steps: usize, titles: &[String]) -> Self {
        let tick_font = style.regular(sizes::TICK);
        let title_font = style.regular(sizes::SMALL);
        let edge_gap = style.pixels(EDGE_GAP);
        let last_step = steps.max(1) as f64;
        let last_label_width = tick_font.width(&tick_label(last_step, 1.0));
        let [x_title, y_title] =
            [0, 1].map(|axis| titles.get(axis).map_or(Vec::new(), |title| title_font.wrapped(title, area.width())));
        let under_axis = style.pixels(sizes::TICK_GAP) + tick_font.line_height();

        let mut field = area.grown(-edge_gap);
        if style.look.shows(PagePart::Axes) {
            field.left += scale.gutter(style);
            field.right = area.right - (last_label_width / 2.0).ceil().max(edge_gap);
            field.top += y_title.len() as f32 * title_font.line_height() + style.pixels(sizes::UNDER_CAPTION);
            field.bottom = area.bottom - under_axis - x_title.len() as f32 * title_font.line_height();
        }
        field.right = field.right.max(field.left + 1.0);
        field.bottom = field.bottom.max(field.top + 1.0);

        // The grid lines and the x axis reach a little past the curves, as far as the area's last column of pixels.
        let frame = Rect { left: field.left - edge_gap, right: field.right.max(area.right - 1.0), ..field };
        let step_at = |x: f32| f64::from(x - field.left) / f64::from(field.width()) * last_step;
        let parts_in = |length: f32, min_part: f32| f64::from(length / min_part).clamp(1.0, MAX_PARTS);
        let x_parts = parts_in(field.width(), last_label_width + style.length(MIN_GAP_BETWEEN_STEP_LABELS));
        let spacing = round_step(last_step, x_parts).max(1.0);
        let x = Axis {
            range: step_at(frame.left)..step_at(frame.right),
            ticks: multiples(spacing, 0.0, last_step).map(|step| (step, tick_label(step, spacing))).collect(),
        };
        let y = scale.axis(parts_in(field.height(), style.length(MIN_GAP_BETWEEN_GRID_LINES)));

        let mut titles = title(style, x_title, Point::new(area.right, field.bottom + under_axis), Align::Right);
        titles.extend(title(style, y_title, area.corner(), Align::Left));
        let pixels_per_step = field.width() / last_step as f32;
        Self { chart: Chart { style, frame, x, y }, scale, field, pixels_per_step, titles }
    }

    pub fn is_log(&self) -> bool {
        self.scale != Scale::Linear
    }

    /// Moves a value that lies beyond the y axis onto its end, as the logarithm of 0 does.
    pub fn data_point(&self, step: usize, y: f64) -> DataPoint {
        (step as f64, y.clamp(self.chart.y.range.start, self.chart.y.range.end))
    }

    /// Draws the grid lines, and breaks each one where it would run through one of `labels`.
    pub fn grid(&self, labels: impl Iterator<Item = Rect>) -> Vec<Mark<'static>> {
        let style = self.chart.style;
        if !style.look.shows(PagePart::Grid) {
            return Vec::new();
        }
        let mut lines: Vec<Rect> = self.chart.grid().iter().filter_map(Mark::bounds).collect();
        for label in labels.map(|label| label.grown(style.pixels(sizes::LINE))) {
            let split_at_label = |line: Rect| {
                if !line.overlaps(label) {
                    return vec![line];
                }
                vec![Rect { right: label.left.floor(), ..line }, Rect { left: label.right.ceil(), ..line }]
            };
            lines = lines.into_iter().flat_map(split_at_label).filter(|line| line.width() > 0.0).collect();
        }
        lines.into_iter().map(|line| Mark::SolidRect(line, style.theme.rule)).collect()
    }

    pub fn marks(&self) -> Vec<Mark<'static>> {
        if !self.chart.style.look.shows(PagePart::Axes) {
            return Vec::new();
        }
        [self.chart.axes(), self.titles.clone()].concat()
    }
}

/// Sets the lines of an axis's title downwards from `corner`.
fn title(style: Style<'_>, lines: Vec<String>, corner: Point, align: Align) -> Vec<Mark<'static>> {
    let font = style.regular(sizes::SMALL);
    let set_line = |(row, line): (usize, String)| {
        let anchor = corner + Point::new(0.0, (row as f32 + 0.5) * font.line_height());
        font.text(line, anchor, align, style.theme.ink).into()
    };
    lines.into_iter().enumerate().map(set_line).collect()
}
