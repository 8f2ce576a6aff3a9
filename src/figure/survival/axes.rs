//! The two axes of a plot: their ticks, the room that they take, and where a value falls.

use plotters::coord::CoordTranslate;
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;

use crate::figure::style::Style;
use crate::figure::style::choices::PagePart;
use crate::figure::style::scale::{multiples, round_step, tick_label};
use crate::figure::style::sizes::{self, Size};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::superscript;

const TICK_LENGTH: Size = Size(4.0);
/// Between the curves and the ends of their axes, so that a dot is whole.
const INSET: Size = Size(7.0);
const BETWEEN_STEP_TICKS: Size = Size(26.0);
const BETWEEN_RULES: Size = Size(20.0);
/// Ticks cut an axis into no more parts than this.
const MAX_PARTS: f64 = 10.0;

/// plotters counts in whole numbers, so it is given this many to a pixel, for smooth curves.
const UNITS_PER_PIXEL: f32 = 256.0;

/// A smaller power of ten is too long as a percentage.
const MIN_PERCENT_POWER: f64 = -7.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heights {
    Chances,
    /// From this power of ten up to 0.
    Logarithms(f64),
}

impl Heights {
    fn floor(self) -> f64 {
        match self {
            Self::Chances => 0.0,
            Self::Logarithms(floor) => floor,
        }
    }

    fn ceiling(self) -> f64 {
        if self == Self::Chances { 1.0 } else { 0.0 }
    }

    /// They cut the axis into at most `parts`.
    fn ticks(self, parts: f64) -> Vec<(f64, String)> {
        let Self::Logarithms(floor) = self else {
            let every = if parts >= 4.0 { 0.25 } else { 0.5 };
            return multiples(every, 0.0, 1.0).map(|chance| (chance, format!("{}%", chance * 100.0))).collect();
        };
        let label = |power: f64| match power {
            0.0 => "100%".to_owned(),
            _ if floor < MIN_PERCENT_POWER => format!("10{}", superscript(power as i64)),
            _ => format!("{:.*}%", (-power - 2.0).max(0.0) as usize, libm::pow(10.0, power + 2.0)),
        };
        multiples(round_step(-floor, parts).max(1.0), floor, 0.0).map(|power| (power, label(power))).collect()
    }

    /// The room for its ticks at the left, however many there are.
    pub fn gutter(self, style: Style<'_>) -> f32 {
        if !style.look.shows(PagePart::Axes) {
            return 0.0;
        }
        let font = style.regular(sizes::TICK);
        let widths = self.ticks(MAX_PARTS).into_iter().map(|(_, label)| font.width(&label));
        widths.fold(0.0, f32::max).ceil() + style.pixels(sizes::TICK_GAP)
    }
}

pub(super) struct Axes<'a> {
    pub style: Style<'a>,
    pub heights: Heights,
    /// All the room of the plot, with its ticks and names.
    pub area: Rect,
    /// From step 0 at the ceiling to the last step at the floor.
    pub field: Rect,
    last_step: f64,
    /// From a step and a height to a place in the field.
    plane: Cartesian2d<RangedCoordf64, RangedCoordf64>,
    /// The lines of each axis's name: that of the steps, and that of the chances.
    names: [Vec<String>; 2],
}

impl<'a> Axes<'a> {
    pub fn new(style: Style<'a>, area: Rect, gutter: f32, heights: Heights, steps: usize, names: &[String]) -> Self {
        let tick = style.regular(sizes::TICK);
        let name = style.regular(sizes::SMALL);
        let inset = style.pixels(INSET);
        let last_step = steps.max(1) as f64;
        let names = [0, 1].map(|axis| names.get(axis).map_or(Vec::new(), |words| name.wrapped(words, area.width())));
        let mut field = area.grown(-inset);
        if style.look.shows(PagePart::Axes) {
            field.left += gutter;
            field.right = area.right - (tick.width(&tick_label(last_step, 1.0)) / 2.0).ceil().max(inset);
            field.top += names[1].len() as f32 * name.line_height() + style.pixels(sizes::UNDER_CAPTION);
            field.bottom = area.bottom
                - style.pixels(sizes::TICK_GAP)
                - tick.line_height()
                - names[0].len() as f32 * name.line_height();
        }
        field.bottom = field.bottom.max(field.top + 1.0);
        let units = |pixels: f32| 0..(pixels * UNITS_PER_PIXEL).round() as i32;
        let downwards = heights.ceiling()..heights.floor();
        let plane = Cartesian2d::new(0.0..last_step, downwards, (units(field.width()), units(field.height())));
        Self { style, heights, area, field, last_step, plane, names }
    }

    /// A height below the floor stands on it.
    pub fn point(&self, step: usize, height: f64) -> Point {
        let height = height.clamp(self.heights.floor(), self.heights.ceiling());
        let (across, down) = self.plane.translate(&(step as f64, height));
        // Rules are blocks one pixel thick, and this is their middle.
        self.field.corner() + Point::new(across as f32 / UNITS_PER_PIXEL + 0.5, down as f32 / UNITS_PER_PIXEL + 0.5)
    }

    pub fn pixels_per_step(&self) -> f32 {
        self.field.width() / self.last_step as f32
    }

    fn height_ticks(&self) -> Vec<(f32, String)> {
        let parts = f64::from(self.field.height() / self.style.length(BETWEEN_RULES)).clamp(1.0, MAX_PARTS);
        self.heights.ticks(parts).into_iter().map(|(height, label)| (self.point(0, height).y.floor(), label)).collect()
    }

    fn rule(&self, top: f32) -> Rect {
        let left = self.field.left - self.style.pixels(INSET);
        Rect::new(left, top, self.area.right - left, 1.0)
    }

    /// The level lines. Each is broken where it would run through one of `labels`.
    pub fn grid(&self, labels: &[Rect]) -> Vec<Mark<'static>> {
        if !self.style.look.shows(PagePart::Grid) {
            return Vec::new();
        }
        let mut rules: Vec<Rect> = self.height_ticks().into_iter().map(|(top, _)| self.rule(top)).collect();
        for label in labels.iter().map(|label| label.grown(self.style.pixels(sizes::LINE))) {
            let parts = |rule: Rect| {
                if !rule.overlaps(label) {
                    return vec![rule];
                }
                vec![Rect { right: label.left.floor(), ..rule }, Rect { left: label.right.ceil(), ..rule }]
            };
            rules = rules.into_iter().flat_map(parts).filter(|rule| rule.width() > 0.0).collect();
        }
        rules.into_iter().map(|rule| Mark::Block(rule, self.style.theme.rule)).collect()
    }

    /// The base line, the ticks and the names.
    pub fn marks(&self) -> Vec<Mark<'static>> {
        let Self { style, field, area, .. } = *self;
        if !style.look.shows(PagePart::Axes) {
            return Vec::new();
        }
        let tick = style.regular(sizes::TICK);
        let name = style.regular(sizes::SMALL);
        let muted = style.theme.muted;
        let base = self.rule(field.bottom);
        let mut marks = vec![Mark::Block(base, muted)];
        for (y, label) in self.height_ticks() {
            let anchor = Point::new(base.left - style.pixels(sizes::TICK_GAP), y);
            marks.push(tick.text(label, anchor, Align::Right, muted).into());
        }
        let ticks_top = field.bottom + style.pixels(sizes::TICK_GAP);
        let room = tick.width(&tick_label(self.last_step, 1.0)) + style.length(BETWEEN_STEP_TICKS);
        let every = round_step(self.last_step, f64::from(field.width() / room).clamp(1.0, MAX_PARTS)).max(1.0);
        for step in multiples(every, 0.0, self.last_step) {
            let x = self.point(step as usize, 0.0).x;
            marks.push(Mark::Block(Rect::new(x.floor(), base.bottom, 1.0, style.pixels(TICK_LENGTH)), muted));
            let anchor = Point::new(x - 0.5, ticks_top + tick.line_height() / 2.0);
            marks.push(tick.text(tick_label(step, every), anchor, Align::Centre, muted).into());
        }
        let corners =
            [(Point::new(area.right, ticks_top + tick.line_height()), Align::Right), (area.corner(), Align::Left)];
        for (lines, (corner, align)) in self.names.iter().zip(corners) {
            for (number, line) in lines.iter().enumerate() {
                let anchor = corner + Point::new(0.0, (number as f32 + 0.5) * name.line_height());
                marks.push(name.text(line, anchor, align, style.theme.ink).into());
            }
        }
        marks
    }
}
