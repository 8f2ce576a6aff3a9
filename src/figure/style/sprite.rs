//! The small drawings that figures share: the knight, markers, nodes and arrowheads.

use std::sync::LazyLock;

use super::theme::Theme;
use super::{Style, sizes};
use crate::scene::{Colour, Mark, NodeStyle, Outline, Point, Rect, Shape, Stroke};

/// The knight is drawn in a box of this side, about the origin.
const KNIGHT_BOX_SIDE: f32 = 100.0;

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

/// Draws a knight that fits a square of `side` pixels, outlined so that it shows on any colour.
pub(crate) fn knight(theme: &Theme, centre: Point, side: f32) -> Vec<Mark<'static>> {
    let part = |outline: &Outline, stroke: Option<Stroke>, colour: Colour| {
        Mark::Shape(Shape { outline: outline.clone(), at: centre, size: side / KNIGHT_BOX_SIDE, stroke, colour })
    };
    // The width is in the box's units, so 240 / `side` is 2.4 pixels, kept between 6% and 12% of the side.
    let halo = Stroke { width: (240.0 / side).clamp(6.0, 12.0), dashes: None };
    vec![
        part(&BODY, Some(halo), theme.knight_outline),
        part(&BODY, None, theme.knight),
        part(&EYE_AND_MANE, None, theme.knight_outline),
    ]
}

/// Draws the knight on a disc of the page's colour, which separates it from a busy background.
pub(crate) fn knight_on_disc(theme: &Theme, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    const SIDE_PER_RADIUS: f32 = 1.5;
    let disc = NodeStyle { is_square: false, fill: theme.background, rim: theme.ink };
    [node(disc, centre, radius), knight(theme, centre, radius * SIDE_PER_RADIUS)].concat()
}

/// Draws a knight lying on its back.
pub(crate) fn fallen_knight(theme: &Theme, centre: Point, side: f32) -> Vec<Mark<'static>> {
    let tipped = |mark: Mark<'static>| match mark {
        Mark::Shape(shape) => Mark::Shape(Shape { outline: shape.outline.turned_to(Point::new(0.0, 1.0)), ..shape }),
        other => other,
    };
    knight(theme, centre, side).into_iter().map(tipped).collect()
}

/// Draws a line over a wider one in the knight's outline colour, so that it shows on any background.
fn cased(style: Style<'_>, outline: &Outline, at: Point, width: f32, colour: Colour) -> Vec<Mark<'static>> {
    let casing = width + 2.0 * style.length(sizes::CASING).min(width / 2.0);
    vec![
        Mark::stroked(outline.clone(), at, casing, style.theme.knight_outline),
        Mark::stroked(outline.clone(), at, width, colour),
    ]
}

/// Returns the line width for a ring or an outline that is `across` pixels across.
fn marker_width(style: Style<'_>, across: f32) -> f32 {
    // A line much thinner than a pixel would fade away.
    let min_visible_width = (across / 4.0).min(1.0);
    (across / 14.0).clamp(style.length(sizes::LINE) * 0.85, style.length(sizes::BOLD_LINE)).max(min_visible_width)
}

pub(crate) fn ring(style: Style<'_>, centre: Point, radius: f32, colour: Colour) -> Vec<Mark<'static>> {
    cased(style, &Outline::circle(radius), centre, marker_width(style, 2.0 * radius), colour)
}

/// Draws a rounded box along the sides of `area`.
pub(crate) fn outline(style: Style<'_>, area: Rect, colour: Colour) -> Vec<Mark<'static>> {
    let across = area.width().min(area.height());
    let radius = (across * 0.14).min(style.length(sizes::ARROWHEAD) / 2.0);
    cased(style, &rounded(area.width(), area.height(), radius), area.corner(), marker_width(style, across), colour)
}

/// Returns a rectangle with round corners, whose top left corner is the origin.
pub(crate) fn rounded(width: f32, height: f32, radius: f32) -> Outline {
    Outline::traced(|path| {
        path.move_to(radius, 0.0);
        path.line_to(width - radius, 0.0);
        path.quad_to(width, 0.0, width, radius);
        path.line_to(width, height - radius);
        path.quad_to(width, height, width - radius, height);
        path.line_to(radius, height);
        path.quad_to(0.0, height, 0.0, height - radius);
        path.line_to(0.0, radius);
        path.quad_to(0.0, 0.0, radius, 0.0);
        path.close();
    })
}

/// Fills `area`, with its corners rounded.
pub(crate) fn plate(area: Rect, radius: f32, colour: Colour) -> Mark<'static> {
    Mark::filled(rounded(area.width(), area.height(), radius), area.corner(), colour)
}

/// Draws a block of one colour, with a hairline round it if it would be lost on the page.
pub(crate) fn swatch(style: Style<'_>, area: Rect, colour: Colour) -> Vec<Mark<'static>> {
    const MIN_CONTRAST: f64 = 1.16;
    let mut marks = vec![Mark::SolidRect(area, colour)];
    if colour.contrast(style.theme.background) < MIN_CONTRAST {
        marks.push(Mark::frame(area, 1.0, style.theme.rule));
    }
    marks
}

/// Draws a straight arrow whose head ends at the second point.
pub(crate) fn arrow([from, to]: [Point; 2], width: f32, head: f32, colour: Colour) -> Vec<Mark<'static>> {
    let head = head.min((to - from).length());
    let neck = to - (to - from).unit() * (head * 0.7);
    vec![Mark::line(from, neck, width, colour), arrowhead(to, to - from, head, colour)]
}

/// Draws an arrow whose line a joined edge has cut into pieces. The last piece has the head.
pub(crate) fn arrow_in_pieces(
    pieces: &[[Point; 2]],
    width: f32,
    head_length: f32,
    colour: Colour,
) -> Vec<Mark<'static>> {
    let Some((&last, earlier)) = pieces.split_last() else { return Vec::new() };
    let lines = earlier.iter().map(|&[from, to]| Mark::line(from, to, width, colour));
    lines.chain(arrow(last, width, head_length, colour)).collect()
}

/// Draws an arrow with a casing, which shows it on any background and separates it from what it crosses.
pub(crate) fn cased_arrow(
    style: Style<'_>,
    ends: [Point; 2],
    width: f32,
    head: f32,
    colour: Colour,
) -> Vec<Mark<'static>> {
    let arrow = arrow(ends, width, head, colour);
    arrow.iter().filter_map(|mark| casing(style, mark)).chain(arrow.clone()).collect()
}

/// Returns a shape's casing: a slightly wider copy, in the knight's outline colour, to draw under it.
pub(crate) fn casing(style: Style<'_>, mark: &Mark<'_>) -> Option<Mark<'static>> {
    let Mark::Shape(shape) = mark else { return None };
    let width = shape.stroke.map_or(0.0, |stroke| stroke.width) + 2.0 * style.length(sizes::CASING) / shape.size;
    Some(Mark::Shape(Shape {
        stroke: Some(Stroke { width, dashes: None }),
        colour: style.theme.knight_outline,
        ..shape.clone()
    }))
}

pub(crate) fn fall_colour(theme: &Theme) -> Colour {
    theme.categories[1]
}

pub(crate) fn cross(theme: &Theme, centre: Point, half_side: f32) -> Vec<Mark<'static>> {
    let arms = Outline::cross(half_side);
    let width = (half_side * 0.45).max(half_side.min(2.0));
    vec![
        Mark::stroked(arms.clone(), centre, width + (width * 1.25).min(2.5), theme.background),
        Mark::stroked(arms, centre, width, fall_colour(theme)),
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
