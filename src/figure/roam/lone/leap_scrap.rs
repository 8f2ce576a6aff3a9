//! One leap on a scrap of the endless board, to show which kind of square it lands on.

use super::kinds::Kinds;
use crate::chess::{Region, Square};
use crate::figure::layout::trim;
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};

/// A longer leap leaves a scrap's squares too small to count.
pub(super) const MAX_LEAP: u32 = 9;
const MAX_CELL: Size = Size(36.0);
const MIN_NUMBERED_CELL: Size = Size(15.0);

/// Takes a leap apart into numbered strides along its two legs, at the top left of `room`. Returns the width too.
pub(super) fn strides(style: Style<'_>, room: Rect, leap: (u32, u32), kinds: Kinds) -> (Vec<Mark<'static>>, f32) {
    let theme = style.theme;
    let (start, stride) = match kinds {
        Kinds::Colours { start } => (start, 1),
        Kinds::Grid { start, factor } => (start, i64::from(factor)),
    };
    let (long, short) = (i64::from(leap.0), i64::from(leap.1));
    let end = Square::new(start.x + long, start.y + short);
    let (columns, rows) = ((long + 1) as f32, (short + 1) as f32);
    let cell = (room.width() / columns).min(room.height() / rows).min(style.length(MAX_CELL)).floor();
    let centre =
        |at: Square| room.corner() + Point::new((at.x - start.x) as f32 + 0.5, (end.y - at.y) as f32 + 0.5) * cell;

    let grounds = kinds.grounds(theme);
    let square = |at: Square| Mark::SolidRect(Rect::around(centre(at), cell), grounds[kinds.index(at)]);
    let mut marks: Vec<Mark<'static>> = Region::between([start, end]).squares().map(square).collect();
    marks.push(Mark::frame(Rect::new(room.left, room.top, columns * cell, rows * cell), 1.0, theme.rule));
    let mut line = [[centre(start), centre(end)]];
    trim(&mut line, cell * 0.45, cell * 0.45);
    // A straight leap's arrow would strike out its numbers.
    if short > 0 {
        let colour = if kinds.are_colours() { theme.accent } else { theme.ink };
        marks.extend(sprite::arrow(line[0], 1.4 * style.unit, style.length(sizes::ARROWHEAD) * 0.7, colour));
    }
    marks.extend([start, end].into_iter().flat_map(|at| kinds.stop(style, at, centre(at), cell * 0.38)));

    let font = style.semibold(if cell < style.length(sizes::SWATCH) { sizes::MIN_NUMBER } else { sizes::SMALL });
    for count in (1..=(long + short) / stride).filter(|_| cell >= style.length(MIN_NUMBERED_CELL)) {
        let at = Square::new(start.x + (count * stride).min(long), start.y + (count * stride - long).max(0));
        let fill = if at == end { kinds.stop_colour(theme, at) } else { grounds[kinds.index(at)] };
        marks.push(font.text(count.to_string(), centre(at), Align::Centre, theme.ink_on(fill)).into());
    }
    (marks, columns * cell)
}
