//! A small comparison of counts: a bar for each, between its name and its value.

use crate::figure::chart::horizontal_bars;
use crate::figure::layout::{DiagramShape, Picture};
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Colour, Mark, Point, Rect};

const THICKNESS: Size = Size(12.0);
const ROW: Size = Size(21.0);

pub(crate) struct Bar {
    pub name: String,
    pub length: f64,
    /// The value in words, such as `39%`.
    pub value: String,
    pub colour: Colour,
}

/// Returns a picture of a few bars. Its inset is left out if the names and values leave them no room.
pub(crate) fn bars<'a>(style: Style<'a>, bars: Vec<Bar>) -> Picture<'a> {
    const MIN_BAR: Size = Size(48.0);
    let gap = style.pixels(sizes::AFTER_SYMBOL);
    let (name_font, value_font) = (style.regular(sizes::SMALL), style.semibold(sizes::SMALL));
    let name_room = bars.iter().map(|bar| name_font.width(&bar.name)).fold(0.0, f32::max).ceil() + gap;
    let value_room = bars.iter().map(|bar| value_font.width(&bar.value)).fold(0.0, f32::max).ceil() + gap;
    let shape = DiagramShape::Fixed {
        min_width: Size((name_room + value_room) / style.unit + MIN_BAR.0),
        height: Size(ROW.0 * bars.len() as f32),
    };
    let listed: Vec<String> = bars.iter().map(|bar| format!("{} {}", bar.name, bar.value)).collect();
    let draw = move |style: Style<'a>, area: Rect| {
        let row = area.height() / bars.len() as f32;
        let thickness = style.pixels(THICKNESS);
        let inset = ((row - thickness) / 2.0).round();
        let frame =
            Rect::new(area.left + name_room, area.top + inset, area.width() - name_room - value_room, area.height());
        let lengths: Vec<(f64, Colour)> = bars.iter().map(|bar| (bar.length, bar.colour)).collect();
        let mut marks = Vec::new();
        for (number, (bar, mark)) in bars.iter().zip(horizontal_bars(style, frame, thickness, &lengths)).enumerate() {
            let y = area.top + (number as f32 + 0.5) * row;
            let end = mark.bounds().map_or(frame.left, |bounds| bounds.right);
            marks.extend([
                Mark::from(name_font.text(&bar.name, Point::new(area.left, y), Align::Left, style.theme.ink)),
                value_font.text(&bar.value, Point::new(end + gap * 0.7, y), Align::Left, style.theme.ink).into(),
                mark,
            ]);
        }
        marks
    };
    Picture::diagram(shape, draw).captioned(listed.join(", "), "")
}
