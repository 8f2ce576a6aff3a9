//! A plotters backend that records what is drawn as marks.
//!
//! plotters has only integer coordinates, so it works in units of 1/256 of a pixel, which keeps curves smooth.

use std::convert::Infallible;

use plotters::style::{RGBAColor, ShapeStyle};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

use crate::scene::{Align, Colour, Font, Mark, Outline, Point, Rect};

const UNITS_PER_PIXEL: f32 = 256.0;

pub(super) fn to_units(pixels: f32) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn to_pixels(units: i32) -> f32 {
    units as f32 / UNITS_PER_PIXEL
}

/// Adds half a pixel, so that a curve runs along the middle of a grid line at the same coordinate.
pub(super) fn to_point((x, y): BackendCoord) -> Point {
    Point::new(to_pixels(x) + 0.5, to_pixels(y) + 0.5)
}

/// Returns plotters' style for a line. A `width` of 0 asks for a crisp line that is one pixel thick.
pub(super) fn shape_style(Colour { rgb: [red, green, blue], alpha }: Colour, width: f32) -> ShapeStyle {
    let color = RGBAColor(red, green, blue, f64::from(alpha) / 255.0);
    ShapeStyle { color, filled: false, stroke_width: to_units(width) as u32 }
}

fn to_colour(BackendColor { alpha, rgb }: BackendColor) -> Colour {
    Colour::opaque(rgb.into()).with_opacity(alpha as f32)
}

fn stroke_width(style: &impl BackendStyle) -> f32 {
    to_pixels(style.stroke_width() as i32)
}

pub(super) struct Recorder<'a> {
    /// The width and height of the canvas, in units.
    pub size: (u32, u32),
    /// All text is set in this font, whichever one plotters names.
    pub font: Font<'a>,
    /// All curves get these dashes. plotters' own dashed series would make a separate mark of every dash.
    pub dashes: Option<[f32; 2]>,
    pub marks: &'a mut Vec<Mark<'static>>,
}

type DrawResult = Result<(), DrawingErrorKind<Infallible>>;

impl Recorder<'_> {
    /// Leaves out transparent marks, since transparency is how a chart hides a part that plotters always draws.
    fn record(&mut self, colour: BackendColor, mark: impl FnOnce(Colour) -> Mark<'static>) -> DrawResult {
        if colour.alpha > 0.0 {
            self.marks.push(mark(to_colour(colour)));
        }
        Ok(())
    }
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        Ok(())
    }

    fn present(&mut self) -> DrawResult {
        Ok(())
    }

    /// Draws nothing, because plotters' pixel is one unit, which is too small to see.
    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> DrawResult {
        Ok(())
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> DrawResult {
        // An error bar without caps still draws them, as lines of no length.
        if from == to {
            return Ok(());
        }
        let [from, to] = [from, to].map(to_point);
        if style.stroke_width() > 0 {
            return self.record(style.color(), |colour| Mark::line(from, to, stroke_width(style), colour));
        }
        let [first, last] = [from, to].map(|end| Rect::new(end.x.floor(), end.y.floor(), 1.0, 1.0));
        self.record(style.color(), |colour| Mark::SolidRect(first.union(last), colour))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> DrawResult {
        let path: Vec<BackendCoord> = path.into_iter().collect();
        // plotters draws an axis or a tick as a path of two points.
        if let (&[from, to], 0) = (&path[..], style.stroke_width()) {
            return self.draw_line(from, to, style);
        }
        let points: Vec<Point> = path.into_iter().map(to_point).collect();
        let (outline, dashes) = (Outline::lines([points]), self.dashes);
        self.record(style.color(), |colour| {
            Mark::stroked(outline, Point::ZERO, stroke_width(style), colour).dashed(dashes)
        })
    }

    /// Rounds the rectangle's edges to whole pixels, so that they are crisp.
    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        let [left, top, right, bottom] = [from.0, from.1, to.0, to.1].map(|edge| to_pixels(edge).round());
        let area = Rect { left, top, right, bottom };
        self.record(
            style.color(),
            |colour| if fill { Mark::SolidRect(area, colour) } else { Mark::frame(area, 1.0, colour) },
        )
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> DrawResult {
        // An error bar without caps also draws a circle of no size.
        if radius == 0 {
            return Ok(());
        }
        let (centre, radius) = (to_point(centre), to_pixels(radius as i32));
        self.record(style.color(), |colour| {
            if fill {
                Mark::disc(centre, radius, colour)
            } else {
                Mark::ring(centre, radius, stroke_width(style), colour)
            }
        })
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> DrawResult {
        let font = self.font;
        let align = match style.anchor().h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let down_to_middle = match style.anchor().v_pos {
            VPos::Top => font.line_height() / 2.0,
            VPos::Center => 0.0,
            VPos::Bottom => -font.line_height() / 2.0,
        };
        let anchor = Point::new(to_pixels(x), to_pixels(y).round() + down_to_middle);
        self.record(style.color(), |colour| font.text(text, anchor, align, colour).into())
    }
}
