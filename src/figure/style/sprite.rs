//! The small drawings that figures share: the knight, markers, nodes and arrowheads.

use std::sync::LazyLock;

use super::theme::Theme;
use crate::scene::{Colour, Mark, NodeStyle, Outline, Point, Shape, Stroke};

/// The knight is drawn in a box of this side, about the origin.
const BOX: f32 = 100.0;

static BODY: LazyLock<Outline> = LazyLock::new(|| {
    Outline::traced(|path| {
        path.move_to(-19.0, 29.0);
        path.cubic_to(-19.0, 15.0, -3.0, 10.0, 0.0, -4.0); // chest
        path.cubic_to(-5.0, 1.0, -11.0, 1.0, -15.0, 4.0); // jaw
        path.cubic_to(-18.0, 7.0, -20.0, 11.0, -25.0, 10.0);
        path.cubic_to(-31.0, 9.0, -36.0, 4.0, -34.0, -2.0); // muzzle
        path.cubic_to(-30.0, -9.0, -24.0, -16.0, -21.0, -22.0);
        path.cubic_to(-19.0, -26.0, -16.0, -29.0, -12.0, -31.0); // forehead
        path.line_to(-12.0, -43.0); // ear
        path.line_to(-1.0, -34.0);
        path.cubic_to(22.0, -33.0, 33.0, -10.0, 28.0, 29.0); // mane
        path.close();
        path.move_to(-22.0, 33.0); // base
        path.line_to(31.0, 33.0);
        path.quad_to(34.0, 33.0, 34.0, 36.0);
        path.line_to(34.0, 42.0);
        path.line_to(-25.0, 42.0);
        path.line_to(-25.0, 36.0);
        path.quad_to(-25.0, 33.0, -22.0, 33.0);
        path.close();
    })
});

static EYE_AND_MANE: LazyLock<Outline> = LazyLock::new(|| {
    Outline::traced(|path| {
        path.push_circle(-12.0, -18.0, 3.0);
        path.move_to(4.0, -27.0);
        path.cubic_to(19.0, -22.0, 25.0, -3.0, 22.0, 21.0);
        path.cubic_to(20.0, -3.0, 15.0, -19.0, 4.0, -27.0);
        path.close();
    })
});

/// A knight that fits a square of `side` pixels, outlined so that it shows on any colour.
pub(crate) fn knight(theme: &Theme, centre: Point, side: f32) -> Vec<Mark<'static>> {
    let part = |outline: &Outline, stroke: Option<Stroke>, colour: Colour| {
        Mark::Shape(Shape { outline: outline.clone(), at: centre, size: side / BOX, stroke, colour })
    };
    let halo = Stroke { width: (240.0 / side).clamp(6.0, 12.0), dashes: None };
    vec![
        part(&BODY, Some(halo), theme.knight_outline),
        part(&BODY, None, theme.knight),
        part(&EYE_AND_MANE, None, theme.knight_outline),
    ]
}

/// A knight lying on its back.
pub(crate) fn fallen_knight(theme: &Theme, centre: Point, side: f32) -> Vec<Mark<'static>> {
    let tipped = |mark: Mark<'static>| match mark {
        Mark::Shape(shape) => Mark::Shape(Shape { outline: shape.outline.turned_to(Point::new(0.0, 1.0)), ..shape }),
        other => other,
    };
    knight(theme, centre, side).into_iter().map(tipped).collect()
}

/// A ring that shows on any colour. `weight` scales its line.
pub(crate) fn ring(theme: &Theme, centre: Point, radius: f32, weight: f32) -> Vec<Mark<'static>> {
    vec![
        Mark::ring(centre, radius, 4.4 * weight, theme.knight_outline),
        Mark::ring(centre, radius, 2.6 * weight, theme.knight),
    ]
}

/// The colour of a fall.
pub(crate) fn alarm(theme: &Theme) -> Colour {
    theme.categories[1]
}

pub(crate) fn cross(theme: &Theme, centre: Point, reach: f32) -> Vec<Mark<'static>> {
    let arms =
        Outline::lines([1.0, -1.0].map(|slope| [Point::new(-reach, -reach * slope), Point::new(reach, reach * slope)]));
    let width = (reach * 0.45).max(2.0);
    vec![
        Mark::stroked(arms.clone(), centre, width + 2.5, theme.background),
        Mark::stroked(arms, centre, width, alarm(theme)),
    ]
}

pub(crate) fn arrowhead(tip: Point, direction: Point, length: f32, colour: Colour) -> Mark<'static> {
    let back = direction.unit() * -length;
    let side = back.turned() * 0.4;
    Mark::filled(Outline::polygons([[Point::ZERO, back + side, back - side]]), tip, colour)
}

pub(crate) fn node(style: NodeStyle, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    let outline = |radius: f32| if style.is_square { Outline::square(radius * 1.85) } else { Outline::circle(radius) };
    let mut marks = vec![Mark::filled(outline(radius), centre, style.rim)];
    if style.fill != style.rim {
        marks.push(Mark::filled(outline(radius - (radius * 0.3).min(2.0)), centre, style.fill));
    }
    marks
}
