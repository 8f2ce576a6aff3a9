//! The squares that a piece keeps to: one colour of the chessboard, or the grid of its leaps' common factor.

use super::steps::{MAX_LEAP, colour_flips};
use crate::analysis::graph::lattice::Lattice;
use crate::chess::{Knight, Square};
use crate::figure::layout::{DiagramShape, Picture, trim};
use crate::figure::style::{Style, sizes, sprite};
use crate::scene::{Mark, Point, Rect};

/// A piece with a longer leap stands in the corner of its picture, which keeps the squares large.
const MAX_CENTRED_LEAP: i64 = 7;

/// Returns a picture of why the piece misses squares, or `None` if it misses none or they would be too small.
///
/// If its leaps share a factor, they are drawn on the shaded squares that it keeps to. Otherwise one leap is counted
/// out in steps, from the colour of `start`.
pub(crate) fn kept_squares<'a>(knight: &'a Knight, start: Square) -> Option<Picture<'a>> {
    if Lattice::of(knight).index() == 1 || knight.longest_leap() > MAX_LEAP {
        return None;
    }
    if knight.common_factor() == 1 {
        return colour_flips(knight, start);
    }
    let shape = DiagramShape::Scaled { height_per_width: 1.0 };
    Some(Picture::diagram(shape, move |style, area| marks(style, area, knight)))
}

fn marks(style: Style<'_>, area: Rect, knight: &Knight) -> Vec<Mark<'static>> {
    let theme = style.theme;
    let high = i64::from(knight.longest_leap()).max(2);
    let low = if high <= MAX_CENTRED_LEAP { -high } else { -1 };
    let count = (high - low + 1) as f32;
    let cell = (area.width().min(area.height()) / count).floor().max(1.0);
    let scrap = Rect::new(area.left, area.top, cell * count, cell * count);
    let centre = |x: i64, y: i64| scrap.corner() + Point::new((x - low) as f32 + 0.5, (high - y) as f32 + 0.5) * cell;

    let lattice = Lattice::of(knight);
    let shade = theme.light_square.mixed(theme.muted, 0.45);
    let squares = (low..=high).flat_map(|y| (low..=high).map(move |x| (x, y)));
    let mut marks = vec![Mark::SolidRect(scrap, theme.light_square)];
    for (x, y) in squares {
        let square = Rect::around(centre(x, y), cell);
        if lattice.contains(x, y) {
            marks.push(Mark::SolidRect(square, shade));
        } else if (x + y) % 2 == 0 {
            marks.push(Mark::SolidRect(square, theme.dark_square));
        }
    }
    marks.push(Mark::frame(scrap, 1.0, shade));

    let piece = (cell * 0.9).max(style.length(sizes::SYMBOL));
    let dot = (cell * 0.22).max(style.length(sizes::LINE));
    for step in knight.move_list().into_iter().filter(|step| step.dx.min(step.dy) >= low) {
        let mut line = [[centre(0, 0), centre(step.dx, step.dy)]];
        trim(&mut line, piece * 0.55, dot + style.unit);
        marks.extend(sprite::arrow(line[0], 1.6 * style.unit, style.length(sizes::ARROWHEAD) * 0.75, theme.ink));
        marks.push(Mark::disc(centre(step.dx, step.dy), dot, theme.ink));
    }
    marks.extend(sprite::knight(theme, centre(0, 0), piece));
    marks
}
