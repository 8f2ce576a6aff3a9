//! The frame that every figure shares: a heading, a body and a legend, inside even margins.

use super::legend::Legend;
use crate::figure::style::look::Look;
use crate::scene::{Align, Font, Mark, Point, Scene};

const MARGIN: f32 = 24.0;

/// Room for a heading, however narrow the body.
const LEAST_WIDTH: f32 = 420.0;

const TITLE: Font = Font::bold(21.0);
const SUBTITLE: Font = Font::regular(13.0);

pub(crate) struct Heading {
    /// Stands unless the user gives another.
    pub title: String,
    /// One statement a line.
    pub subtitle: String,
}

pub(crate) struct Body {
    pub marks: Vec<Mark<'static>>,
    pub size: Point,
    /// What it shows, for those who cannot see it.
    pub summary: String,
    /// How many times the heading and legend are enlarged, to suit a huge body.
    pub unit: f32,
}

/// The scene, and where in it the body's top left is.
pub(crate) fn page<'a>(look: &Look, heading: &Heading, body: Body, legend: &Legend) -> (Scene<'a>, Point) {
    let title = look.title.as_deref().unwrap_or(&heading.title);
    let statements = std::iter::once(title).chain(heading.subtitle.lines()).chain([body.summary.as_str()]);
    let sentence = |text: &str| format!("{}{}", text, if text.ends_with(['.', '?', '!']) { "" } else { "." });
    let description = statements.filter(|text| !text.is_empty()).map(sentence).collect::<Vec<_>>().join(" ");
    let scene = |size: Point, marks: Vec<Mark<'a>>| {
        let (width, height) = (size.x.ceil() as u32, size.y.ceil() as u32);
        Scene {
            width,
            height,
            zoom: look.scale,
            background: look.theme.ground(),
            description,
            marks,
            warnings: Vec::new(),
        }
    };
    if look.bare {
        return (scene(body.size, Vec::new()), Point::ZERO);
    }

    let unit = body.unit;
    let width = (body.size.x / unit).ceil().max(LEAST_WIDTH);
    let (mut marks, mut y) = (Vec::<Mark<'a>>::new(), MARGIN - 5.0);
    let subtitles = heading.subtitle.lines().map(|line| (line, SUBTITLE, look.theme.muted));
    for (text, font, colour) in std::iter::once((title, TITLE, look.theme.ink)).chain(subtitles) {
        for line in font.wrapped(text, width) {
            let anchor = Point::new(MARGIN, y + font.line_height() / 2.0);
            marks.push(Mark::from(font.text(line, anchor, Align::Left, colour)).placed(Point::ZERO, unit));
            y += font.line_height();
        }
    }
    let corner = Point::new((MARGIN * unit + (width * unit - body.size.x) / 2.0).floor(), (y + 12.0) * unit);
    marks.extend(body.marks.into_iter().map(|mark| mark.placed(corner, 1.0)));

    let (legend, legend_height) = legend.marks(&look.theme, width);
    let legend_top = corner.y + body.size.y.ceil() + if legend.is_empty() { 0.0 } else { 14.0 * unit };
    marks.extend(legend.into_iter().map(|mark| mark.placed(Point::new(MARGIN * unit, legend_top), unit)));
    let size = Point::new((width + 2.0 * MARGIN) * unit, legend_top + (legend_height + MARGIN - 6.0) * unit);
    (scene(size, marks), corner)
}
