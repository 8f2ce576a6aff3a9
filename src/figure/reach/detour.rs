//! What blocks do to a route, drawn on its board: the shortcut that they spoil, and the gaps that they leave.
//! A gap here is an opening in a wall, and not a square that a shape lacks. Every route lands in one.

use crate::analysis::facts::reach::Detour;
use crate::chess::{Route, Square};
use crate::figure::layout::{View, trim};
use crate::figure::style::{Style, Theme, sizes, sprite};
use crate::scene::{Colour, Mark, Outline, Point};

pub(super) const DASHES: [f32; 2] = [4.0, 5.0];

pub(super) fn gap_colour(theme: &Theme) -> Colour {
    theme.tint(theme.accent)
}

/// Marks a place where a leap cannot land.
pub(super) fn crossed_disc(style: Style<'_>, centre: Point, radius: f32) -> Mark<'static> {
    let theme = style.theme;
    let cross = Mark::stroked(Outline::cross(radius * 0.42), centre, (radius * 0.2).max(1.3 * style.unit), theme.ink);
    let rim = Mark::ring(centre, radius, style.unit, theme.muted);
    Mark::Group(None, vec![Mark::disc(centre, radius, theme.background), rim, cross])
}

pub(super) fn cross_radius(view: &View<'_>) -> f32 {
    (view.cell * 0.26).max(view.marker_style().length(sizes::TICK_GAP) * 1.2)
}

/// Returns the shortcut's blocked landings. Among small squares only the first has room for its cross.
pub(super) fn crossed_squares(view: &View<'_>, shortcut: &Route) -> Vec<Square> {
    let blocked = shortcut.squares().filter(|&square| !view.surface.contains(square));
    blocked.take(if view.has_large_cells() { usize::MAX } else { 1 }).collect()
}

/// Tints the open squares of the gaps. This lies under their numbers.
pub(super) fn tinted_gaps(view: &View<'_>, detour: &Detour) -> Mark<'static> {
    let open = detour.gaps.iter().flat_map(|gap| gap.squares()).filter(|&square| view.surface.contains(square));
    Mark::Group(
        None,
        open.map(|square| Mark::SolidRect(view.cell_area(square), gap_colour(view.style.theme))).collect(),
    )
}

/// Draws a box round each gap, and the shortcut as a dashed line.
pub(super) fn marks(view: &View<'_>, detour: &Detour) -> Mark<'static> {
    let style = view.marker_style();
    let mut pieces = Vec::new();
    for (from, step) in detour.shortcut.hops() {
        let mut leap = view.pieces(view.flight(from, step));
        // The line stops short of the number in each square.
        let clearance = if view.has_large_cells() { view.cell * 0.27 } else { 0.0 };
        trim(&mut leap, clearance, clearance);
        pieces.extend(leap);
    }
    let line = Mark::stroked(Outline::lines(pieces), Point::ZERO, style.length(sizes::LINE), style.theme.muted);
    let mut marks: Vec<Mark<'static>> = detour.gaps.iter().map(|gap| view.outline(gap.low, gap.high)).collect();
    marks.extend(sprite::casing(style, &line));
    marks.push(line.dashed(Some(DASHES.map(|length| length * style.unit))));
    let crossed = crossed_squares(view, &detour.shortcut).into_iter();
    marks.extend(crossed.map(|square| crossed_disc(style, view.centre(square), cross_radius(view))));
    Mark::Group(None, marks)
}
