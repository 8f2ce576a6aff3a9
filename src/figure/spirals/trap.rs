//! The marks where a knight is trapped: a cross, and a spoke to each square that it might have leapt to.

use crate::chess::Knight;
use crate::figure::layout::{Symbol, View};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Mark, Outline, Point};

const WIDTH: Size = Size(1.4);
/// A target is a square that the knight might have leapt to, and is marked by a dot of this radius.
const TARGET_RADIUS: Size = Size(2.6);

/// Returns the scale at which the cross and its dots stay apart, or `None` if they would then be too small to see.
pub(super) fn target_scale(view: &View<'_>, knight: &Knight) -> Option<f32> {
    /// The marks have their full size if a leap's longer leg is at least this long.
    const FULL_SIZE_LEG: Size = Size(14.0);
    const MIN_SCALE: f32 = 0.55;
    let scale = view.cell * knight.longest_leap() as f32 / view.style.length(FULL_SIZE_LEG);
    (scale >= MIN_SCALE).then_some(scale.min(1.0))
}

pub(super) fn target_symbol(is_numbered: bool) -> Symbol {
    Symbol::square(move |style, area| {
        if is_numbered {
            sprite::outline(style, area, style.theme.ink)
        } else {
            let [from, to] =
                [area.left, area.right - style.length(TARGET_RADIUS)].map(|x| Point::new(x, area.centre().y));
            spoke(style, from, to, 1.0).into()
        }
    })
}

pub(super) fn spoke(style: Style<'_>, from: Point, to: Point, scale: f32) -> [Mark<'static>; 2] {
    let ink = style.theme.ink;
    [Mark::line(from, to, style.length(WIDTH) * scale, ink), Mark::disc(to, style.length(TARGET_RADIUS) * scale, ink)]
}

/// A numbered trap has a ringed disc, since a cross would hide its number.
pub(super) fn symbol(is_numbered: bool) -> Symbol {
    Symbol::square(move |style, area| {
        let (centre, radius, accent) = (area.centre(), area.height() * 0.42, style.theme.accent);
        if is_numbered {
            [sprite::ring(style, centre, radius, accent), vec![Mark::disc(centre, radius * 0.6, accent)]].concat()
        } else {
            cross_on_disc(style, centre, radius)
        }
    })
}

pub(super) fn cross_on_disc(style: Style<'_>, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    let theme = style.theme;
    vec![
        Mark::disc(centre, radius + style.length(sizes::CASING), theme.knight_outline),
        Mark::disc(centre, radius, theme.accent),
        Mark::stroked(Outline::cross(radius * 0.4), centre, radius * 0.3, theme.knight_outline),
    ]
}
