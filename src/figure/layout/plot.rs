//! The joint with plotters: a backend that records its drawing as marks, and an axis with our ticks.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::style::RGBColor;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

use crate::scene::{Align, Colour, Font, Mark, Outline, Point, Rect};

/// plotters counts in whole numbers, so it is given this many to a pixel, for smooth curves.
const UNITS: f32 = 16.0;

pub(crate) fn units(pixels: f32) -> u32 {
    (pixels * UNITS).round() as u32
}

pub(crate) fn rgb(colour: Colour) -> RGBColor {
    RGBColor(colour.rgb[0], colour.rgb[1], colour.rgb[2])
}

/// What has been drawn so far.
pub(crate) struct Recording {
    pub size: Point,
    pub marks: RefCell<Vec<Mark<'static>>>,
    /// For the curves that follow. plotters' own dashes would be thousands of separate lines.
    pub dashes: Cell<Option<[f32; 2]>>,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

fn point((x, y): BackendCoord) -> Point {
    Point::new(x as f32, y as f32) * (1.0 / UNITS)
}

fn colour(BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> Colour {
    Colour::opaque([red, green, blue]).with_opacity(alpha as f32)
}

fn font(style: &impl BackendTextStyle) -> Font {
    Font::regular(style.size() as f32 / UNITS)
}

impl Recording {
    fn record(&self, mark: Mark<'static>) -> Drawn {
        self.marks.borrow_mut().push(mark);
        Ok(())
    }
}

impl DrawingBackend for &Recording {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (units(self.size.x), units(self.size.y))
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, paint: BackendColor) -> Drawn {
        self.record(Mark::disc(point(at), 0.5 / UNITS, colour(paint)))
    }

    /// Rules one pixel wide are snapped to whole pixels, to be crisp.
    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        let ([from, to], paint) = ([from, to].map(point), colour(style.color()));
        if paint.alpha == 0 || from == to {
            return Ok(());
        }
        if style.stroke_width() != units(1.0) || (from.x != to.x && from.y != to.y) {
            return self.record(Mark::line(from, to, style.stroke_width() as f32 / UNITS, paint));
        }
        let pixel = |at: Point| Rect::new(at.x.floor(), at.y.floor(), 1.0, 1.0);
        self.record(Mark::Block(pixel(from).union(pixel(to)), paint))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let path: Vec<BackendCoord> = path.into_iter().collect();
        if let ([from, to], true) = (&path[..], style.stroke_width() == units(1.0)) {
            return self.draw_line(*from, *to, style);
        }
        let outline = Outline::lines([path.into_iter().map(point).collect::<Vec<_>>()]);
        let curve = Mark::stroked(outline, Point::ZERO, style.stroke_width() as f32 / UNITS, colour(style.color()));
        self.record(curve.dashed(self.dashes.get()))
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        let (centre, radius, paint) = (point(centre), radius as f32 / UNITS, colour(style.color()));
        let width = style.stroke_width() as f32 / UNITS;
        self.record(if fill { Mark::disc(centre, radius, paint) } else { Mark::ring(centre, radius, width, paint) })
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let align = match style.anchor().h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => 0.4,
            VPos::Center => 0.0,
            VPos::Bottom => -0.4,
        };
        let anchor = point(at) + Point::new(0.0, down * font(style).size);
        self.record(font(style).text(text, anchor, align, colour(style.color())).into())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((units(font(style).width(text)), units(font(style).size)))
    }
}

/// A linear axis. A log plot puts logarithms on one, since plotters' own loses its labels below 10⁻¹⁶.
#[derive(Clone)]
pub(crate) struct Axis {
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (low, high): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        low + (share.clamp(0.0, 1.0) * f64::from(high - low)).round() as i32
    }

    fn key_points<H: KeyPointHint>(&self, hint: H) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks.iter().map(|&(value, _)| value).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|(tick, _)| tick == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
