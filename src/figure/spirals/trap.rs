//! The marks where a knight is trapped: a cross, and a spoke to each square that it might have leapt to.

use crate::chess::Knight;
use crate::figure::layout::{Symbol, View};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Mark, Outline, Point};

/// The width of a spoke, and the radius of the dot on its end.
const SPOKE: Size = Size(1.4);
const TARGET_RADIUS: Size = Size(2.6);

/// Returns the share of their full size at which the trap and the dots round it stay apart, or `None` if they would
/// then be specks.
pub(super) fn target_scale(view: &View<'_>, knight: &Knight) -> Option<f32> {
    /// The marks have their full size if a leap's longer leg is at least this long.
    const FULL_SIZE_LEG: Size = Size(14.0);
    const MIN_SHARE: f32 = 0.55;
    let share = view.cell * knight.longest_leap() as f32 / view.style.length(FULL_SIZE_LEG);
    (share >= MIN_SHARE).then_some(share.min(1.0))
}

/// Returns the symbol of the squares that the trapped knight might have leapt to.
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
    [Mark::line(from, to, style.length(SPOKE) * scale, ink), Mark::disc(to, style.length(TARGET_RADIUS) * scale, ink)]
}

pub(super) fn symbol() -> Symbol {
    Symbol::square(|style, area| cross(style, area.centre(), area.height() * 0.42))
}

/// Draws a cross on a disc.
pub(super) fn cross(style: Style<'_>, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    let theme = style.theme;
    vec![
        Mark::disc(centre, radius + style.length(sizes::CASING), theme.knight_outline),
        Mark::disc(centre, radius, theme.accent),
        Mark::stroked(Outline::cross(radius * 0.4), centre, radius * 0.3, theme.knight_outline),
    ]
}
