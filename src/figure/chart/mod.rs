//! Charts for any figure. plotters draws them, and a backend records its drawing as marks.

mod axis;
mod backend;

use std::convert::Infallible;

use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, DrawingAreaErrorKind, ErrorBar, IntoDrawingArea, IntoFont,
    LineSeries, Ranged, Rectangle, ShapeStyle, TRANSPARENT,
};

pub(crate) use self::axis::Axis;
use self::backend::{Recorder, shape_style, to_point, to_units};
use super::style::{Size, Style, sizes};
use crate::scene::{Colour, Mark, Point, Rect, Stroke};

const TICK_LENGTH: Size = Size(4.0);

/// A value on the x axis and one on the y axis.
pub(crate) type DataPoint = (f64, f64);

/// A value of y with the interval that it probably lies in.
#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

/// Each method returns the marks of one part of the chart, so that a figure can layer them with marks of its own.
/// plotters does not clip: it moves a point that lies outside the frame onto the frame's edge.
pub(crate) struct Chart<'a> {
    pub style: Style<'a>,
    /// The rectangle that the axes' ranges span. Ticks and their labels lie outside it.
    pub frame: Rect,
    pub x: Axis,
    pub y: Axis,
}

type Context<'a> = ChartContext<'a, Recorder<'a>, Cartesian2d<&'a Axis, &'a Axis>>;

impl Chart<'_> {
    /// Returns where plotters draws a data point, so that a figure can put a label by it.
    pub fn position(&self, (x, y): DataPoint) -> Point {
        let [left, top, right, bottom] = self.edges();
        to_point(((&self.x).map(&x, (left, right)), (&self.y).map(&y, (bottom, top))))
    }

    /// Draws a horizontal line at each tick of the y axis.
    pub fn grid(&self) -> Vec<Mark<'static>> {
        let line = shape_style(self.style.theme.rule, 0.0);
        self.record(None, |chart| chart.configure_mesh().disable_axes().disable_x_mesh().bold_line_style(line).draw())
    }

    /// Draws the line and ticks of the x axis, and the tick labels of both axes.
    pub fn axes(&self) -> Vec<Mark<'static>> {
        let line = shape_style(self.style.theme.muted, 0.0);
        let unused_font = ("", 1).into_font();
        // plotters has one line style for both axes, and puts labels two tick lengths away from them. So one pass
        // draws only the labels, with ticks half as long as the gap, and a second draws only the line and ticks.
        self.record(None, |chart| {
            chart
                .configure_mesh()
                .disable_mesh()
                .axis_style(TRANSPARENT)
                .label_style(unused_font.color(&line.color))
                .set_all_tick_mark_size(to_units(self.style.pixels(sizes::TICK_GAP) / 2.0))
                .draw()?;
            chart
                .configure_mesh()
                .disable_mesh()
                .disable_y_axis()
                .axis_style(line)
                .label_style(unused_font.color(&TRANSPARENT))
                .set_all_tick_mark_size(to_units(self.style.pixels(TICK_LENGTH)))
                .draw()
        })
    }

    pub fn line(&self, points: &[DataPoint], stroke: Stroke, colour: Colour) -> Vec<Mark<'static>> {
        let series = |chart: &mut Context<'_>| {
            chart.draw_series(LineSeries::new(points.iter().copied(), shape_style(colour, stroke.width))).map(drop)
        };
        self.record(stroke.dashes, series)
    }

    pub fn dots(&self, points: &[DataPoint], radius: f32, colour: Colour) -> Vec<Mark<'static>> {
        self.circles(points, radius, &[shape_style(colour, 0.0).filled()])
    }

    /// Draws rings that are filled with the page's background, so that they hide what lies under them.
    pub fn hollow_dots(&self, points: &[DataPoint], radius: f32, rim: f32, colour: Colour) -> Vec<Mark<'static>> {
        let inside = shape_style(self.style.theme.background, 0.0).filled();
        self.circles(points, radius, &[inside, shape_style(colour, rim)])
    }

    /// Draws each interval as a vertical line without caps.
    pub fn error_bars(&self, measurements: &[Measurement], width: f32, colour: Colour) -> Vec<Mark<'static>> {
        let style = shape_style(colour, width);
        let bar = |&Measurement { x, y, low, high }| ErrorBar::new_vertical(x, low, y, high, style, 0);
        self.record(None, |chart| chart.draw_series(measurements.iter().map(bar)).map(drop))
    }

    fn circles(&self, points: &[DataPoint], radius: f32, layers: &[ShapeStyle]) -> Vec<Mark<'static>> {
        let circles = |&point| layers.iter().map(move |&layer| Circle::new(point, to_units(radius), layer));
        self.record(None, |chart| chart.draw_series(points.iter().flat_map(circles)).map(drop))
    }

    /// Returns the frame's left, top, right and bottom in the backend's units.
    fn edges(&self) -> [i32; 4] {
        [self.frame.left, self.frame.top, self.frame.right, self.frame.bottom].map(to_units)
    }

    /// Sets up a plotters chart whose plotting area is the frame, and returns the marks that `draw` makes on it.
    fn record(
        &self,
        dashes: Option<[f32; 2]>,
        draw: impl FnOnce(&mut Context<'_>) -> Result<(), DrawingAreaErrorKind<Infallible>>,
    ) -> Vec<Mark<'static>> {
        let [left, top, right, bottom] = self.edges();
        let below = to_units(self.style.pixels(TICK_LENGTH));
        // plotters maps the end of a range to the last unit inside its area, so the canvas is one unit larger.
        let size = (right as u32 + 1, (bottom + below) as u32 + 1);
        let mut marks = Vec::new();
        let canvas =
            Recorder { size, font: self.style.regular(sizes::TICK), dashes, marks: &mut marks }.into_drawing_area();
        ChartBuilder::on(&canvas)
            .margin_top(top)
            .y_label_area_size(left)
            .x_label_area_size(below)
            .build_cartesian_2d(&self.x, &self.y)
            .and_then(|mut chart| draw(&mut chart))
            .expect("plotters fails only if its backend does, and recording cannot fail");
        drop(canvas);
        marks
    }
}

/// Draws a bar for each value, from the left edge of `area`. The largest value spans the area's width, and no bar is
/// too short to see. The bars share the area's height equally, each at the top of its share.
pub(crate) fn horizontal_bars(
    style: Style<'_>,
    area: Rect,
    thickness: f32,
    bars: &[(f64, Colour)],
) -> Vec<Mark<'static>> {
    let max_value = bars.iter().map(|&(value, _)| value).fold(f64::MIN_POSITIVE, f64::max);
    let min_value = max_value * f64::from(style.pixels(sizes::LINE) / area.width());
    let rows = bars.len() as f64;
    let share_of_row = rows * f64::from(thickness / area.height());
    let axis = |range| Axis { range, ticks: Vec::new() };
    let chart = Chart { style, frame: area, x: axis(0.0..max_value), y: axis(rows..0.0) };
    let bar = |(row, &(value, colour)): (usize, &(f64, Colour))| {
        let corners = [(0.0, row as f64), (value.max(min_value), row as f64 + share_of_row)];
        Rectangle::new(corners, shape_style(colour, 0.0).filled())
    };
    chart.record(None, |chart| chart.draw_series(bars.iter().enumerate().map(bar)).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::Look;

    /// Returns a chart in which a unit of x is 10 pixels and a unit of y is 20.
    fn chart(style: Style<'_>) -> Chart<'_> {
        let axis = |end: f64, tick: f64| Axis { range: 0.0..end, ticks: vec![(tick, tick.to_string())] };
        Chart { style, frame: Rect::new(30.0, 10.0, 100.0, 80.0), x: axis(10.0, 5.0), y: axis(4.0, 1.0) }
    }

    #[test]
    fn a_dot_is_drawn_at_the_position_of_its_data_point() {
        let look = Look::default().resolved();
        let chart = chart(Style::new(&look));
        for (point, x, y) in [((0.0, 0.0), 30.5, 90.5), ((10.0, 4.0), 130.5, 10.5), ((2.5, 3.0), 55.5, 30.5)] {
            let [Mark::Shape(dot)] = &chart.dots(&[point], 2.0, Colour::BLACK)[..] else { panic!("not one shape") };
            assert_eq!(dot.at, Point::new(x, y));
            assert_eq!(chart.position(point), Point::new(x, y));
        }
    }

    #[test]
    fn the_grid_the_axis_and_its_ticks_lie_on_whole_pixels() {
        let look = Look::default().resolved();
        let chart = chart(Style::new(&look));
        let marks = [chart.grid(), chart.axes()].concat();
        let blocks = marks.iter().filter(|mark| matches!(mark, Mark::SolidRect(..))).filter_map(Mark::bounds);
        let expected = [(30.0, 70.0, 101.0, 1.0), (30.0, 90.0, 101.0, 1.0), (80.0, 90.0, 1.0, 5.0)];
        assert_eq!(
            Vec::from_iter(blocks),
            expected.map(|(left, top, width, height)| Rect::new(left, top, width, height))
        );
    }
}
