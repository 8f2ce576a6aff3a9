//! How a piece leaps: one arrow on a scrap of chessboard, with the lengths of its two legs.

use crate::chess::Knight;
use crate::figure::layout::{DiagramShape, Inset, Picture};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Outline, Point, Rect};

const HEIGHT_PER_WIDTH: f32 = 0.6;
/// The legs' lengths take this much room under the scrap and at its right.
const NUMBER_ROOM: Size = Size(15.0);
const MAX_CELL: Size = Size(26.0);
/// Smaller squares are not chequered.
const MIN_CELL: f32 = 3.0;

/// Returns the badge that shows a knight's leap, or each leap of a compound knight.
pub(crate) fn leap<'a>(knight: &'a Knight) -> Inset<'a> {
    let label = if knight.plain().is_some() { "Its leap" } else { "Its leaps" };
    let shape = DiagramShape::Scaled { height_per_width: HEIGHT_PER_WIDTH };
    let legs: Vec<String> = knight.parts().iter().map(|(long, short)| format!("{long} by {short}")).collect();
    // A badge's caption is not drawn, and goes only into the alt text.
    let picture = Picture::diagram(shape, |style, area| marks(style, area, knight)).captioned(legs.join(", "), "");
    Inset::badge(label, picture)
}

fn marks(style: Style<'_>, area: Rect, knight: &Knight) -> Vec<Mark<'static>> {
    let theme = style.theme;
    let font = style.semibold(sizes::TICK);
    let columns = knight.longest_leap() + 1;
    let rows = knight.parts().iter().map(|&(_, short)| short + 1).max().unwrap_or(1);
    let numbers = knight.plain().map_or(Point::ZERO, |(_, short)| {
        let width = if short == 0 { 0.0 } else { font.width(&short.to_string()) + style.length(sizes::TICK_GAP) };
        Point::new(width.min(area.width() * 0.7), style.length(NUMBER_ROOM))
    });
    let fitting = ((area.width() - numbers.x) / columns as f32).min((area.height() - numbers.y) / rows as f32);
    let cell = if fitting < MIN_CELL { fitting } else { fitting.min(style.length(MAX_CELL)).floor() };
    let size = Point::new((columns as f32 * cell).round().max(1.0), (rows as f32 * cell).round().max(1.0));
    let spare = Point::new(area.width(), area.height()) - size - numbers;
    let scrap = Rect::new(area.left + (spare.x / 2.0).floor(), area.top + spare.y.floor(), size.x, size.y);
    let centre =
        |x: u32, y: u32| Point::new(scrap.left + (x as f32 + 0.5) * cell, scrap.bottom - (y as f32 + 0.5) * cell);

    let mut marks = vec![Mark::SolidRect(scrap, theme.light_square)];
    if cell >= MIN_CELL {
        let dark_squares = (0..rows).flat_map(|y| (y % 2..columns).step_by(2).map(move |x| (x, y)));
        marks.extend(dark_squares.map(|(x, y)| Mark::SolidRect(Rect::around(centre(x, y), cell), theme.dark_square)));
    }
    marks.push(Mark::frame(scrap, 1.0, theme.background.mixed(theme.muted, 0.35)));
    let start = centre(0, 0);
    if let Some((long, short)) = knight.plain() {
        let legs = Outline::lines([[start, centre(long, 0), centre(long, short)]]);
        marks.push(
            Mark::stroked(legs, Point::ZERO, style.unit, theme.muted).dashed(Some([style.unit, 2.5 * style.unit])),
        );
        let under = Point::new(scrap.centre().x, scrap.bottom + numbers.y / 2.0);
        marks.push(font.text(long.to_string(), under, Align::Centre, theme.ink).into());
        let beside = Point::new(scrap.right + style.length(sizes::TICK_GAP) * 0.7, scrap.centre().y);
        marks.extend((short > 0).then(|| font.text(short.to_string(), beside, Align::Left, theme.ink).into()));
    }
    for &(long, short) in knight.parts() {
        let head = style.length(sizes::ARROWHEAD) * 0.75;
        marks.extend(sprite::arrow([start, centre(long, short)], 1.5 * style.unit, head, theme.ink));
    }
    marks.push(Mark::disc(start, style.length(sizes::BOLD_LINE), theme.ink));
    marks
}
