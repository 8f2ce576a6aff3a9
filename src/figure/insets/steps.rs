//! A leap as single steps round its corner. Each step flips the colour, so an even number of them keeps it.

use crate::chess::{Knight, Square};
use crate::figure::chequer;
use crate::figure::layout::{DiagramShape, Picture, trim};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Outline, Point, Rect};

/// With a longer leap the squares could not be seen.
pub(super) const MAX_LEAP: u32 = 33;
/// A line of words stands over the squares, and another under them.
const WORDS: Size = Size(18.0);
const SHARE_FOR_WORDS: f32 = 0.2;
const MIN_NUMBERED_BEAD: Size = Size(7.0);

/// Counts out the longest leap of a piece that keeps its colour, from a square of the colour of `start`.
pub(crate) fn colour_flips<'a>(knight: &Knight, start: Square) -> Option<Picture<'a>> {
    let (long, short) = knight.parts().iter().copied().max().filter(|&(long, _)| long <= MAX_LEAP)?;
    let shape = DiagramShape::Scaled { height_per_width: (short + 1) as f32 / (long + 1) as f32 + SHARE_FOR_WORDS };
    Some(Picture::diagram(shape, move |style, area| marks(style, area, (long, short), start.parity() as u32)))
}

fn marks(style: Style<'_>, area: Rect, (long, short): (u32, u32), parity: u32) -> Vec<Mark<'static>> {
    let Style { theme, unit, .. } = style;
    let words = style.pixels(WORDS);
    let (columns, rows) = ((long + 1) as f32, (short + 1) as f32);
    let cell = (area.width() / columns).min((area.height() - 2.0 * words) / rows).floor().max(1.0);
    let scrap = Rect::new(area.left, area.top + words, columns * cell, rows * cell);
    let centre = |(x, y): (u32, u32)| scrap.corner() + Point::new(x as f32 + 0.5, (short - y) as f32 + 0.5) * cell;
    let shade = |(x, y): (u32, u32)| ((x + y + parity) % 2) as usize;
    let squares = (0..=short).flat_map(|y| (0..=long).map(move |x| (x, y)));
    let square = |at| Mark::SolidRect(Rect::around(centre(at), cell), chequer::strong(theme)[shade(at)]);
    let mut marks: Vec<_> = squares.map(square).collect();

    let radius = (cell * 0.25).max(style.length(MIN_NUMBERED_BEAD)).min(cell * 0.42);
    let corner = [(0, 0), (long, 0), (long, short)].map(centre);
    marks.push(Mark::stroked(Outline::lines([corner]), Point::ZERO, unit, theme.muted));
    if short > 0 {
        let mut line = [[corner[0], corner[2]]];
        trim(&mut line, radius, radius + unit);
        marks.extend(sprite::arrow(line[0], 2.0 * unit, style.length(sizes::ARROWHEAD), theme.ink));
    }
    let path = (0..=long).map(|x| (x, 0)).chain((1..=short).map(|y| (long, y)));
    let digits = style.semibold(sizes::MIN_NUMBER);
    let digits = digits.sized(digits.size.max((radius * 1.1).round()));
    for (step, at) in path.enumerate() {
        let fill = chequer::beads(theme)[shade(at)];
        marks.push(Mark::disc(centre(at), radius, theme.muted));
        marks.push(Mark::disc(centre(at), radius - unit.min(radius * 0.3), fill));
        if step > 0 && radius >= style.length(MIN_NUMBERED_BEAD) {
            marks.push(digits.text(step.to_string(), centre(at), Align::Centre, theme.ink_on(fill)).into());
        }
    }

    let name = |at| ["dark", "light"][shade(at)];
    let (bold, plain) = (style.semibold(sizes::SMALL), style.regular(sizes::SMALL));
    let under =
        |x: u32, width: f32| Point::new(centre((x, 0)).x.max(scrap.left + width / 2.0), scrap.bottom + words / 2.0);
    let first = name((0, 0));
    marks.push(bold.text(first, under(0, bold.width(first)), Align::Centre, theme.ink).into());
    if cell >= bold.width("light") + style.length(sizes::TICK_GAP) {
        marks.extend((1..=long).map(|x| plain.text(name((x, 0)), under(x, 0.0), Align::Centre, theme.muted).into()));
    }
    let again = format!("{first} again");
    let half_width = bold.width(&again) / 2.0;
    let x = corner[2].x.min(scrap.right - half_width).max(scrap.left + half_width);
    marks.push(bold.text(again, Point::new(x, scrap.top - words / 2.0), Align::Centre, theme.ink).into());
    marks
}
