//! The words that stand on a lone board, beside what they name.

use super::{detour, insets};
use crate::analysis::facts::reach::Detour;
use crate::chess::{Case, Route, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{Placement, View};
use crate::figure::route;
use crate::figure::style::{PagePart, sizes};
use crate::scene::{Mark, Rect};

/// A square that the title or a note speaks of.
pub(super) struct SingledOut {
    pub square: Square,
    /// Of several that tie, only one has a text.
    pub text: String,
    /// No note marks the square.
    pub needs_ring: bool,
}

/// Returns whether the board is large enough for words, which a close-up never has.
pub(super) fn has_room(view: &View<'_>) -> bool {
    let (area, min_side) = (view.outer_area, view.style.length(sizes::MIN_PANEL));
    view.style.look.shows_our_notes() && !view.is_close_up() && area.width().min(area.height()) >= min_side
}

fn knight_radius(view: &View<'_>) -> f32 {
    (view.cell * 0.4).max(view.style.length(sizes::SYMBOL) * 0.7)
}

/// Names a route's start and goal, and the block that spoils its shortcut.
pub(super) fn of_route(
    placement: &Placement<'_>,
    view: &View<'_>,
    path: &Route,
    detour: Option<&Detour>,
) -> Mark<'static> {
    let theme = view.style.theme;
    let stop_radius = route::numbered_radius(view, path.leaps()).max(view.style.length(sizes::TICK_GAP));
    let mut labels = DirectLabels::new(view, &[]);
    for route in std::iter::once(path).chain(detour.map(|detour| &detour.shortcut)) {
        for (from, step) in route.hops() {
            view.pieces(view.flight(from, step)).into_iter().for_each(|piece| labels.avoid_line(piece));
        }
    }
    if view.has_large_cells() {
        path.squares().for_each(|square| labels.keep_clear(Rect::around(view.centre(square), 1.4 * stop_radius)));
    }
    if view.style.look.shows(PagePart::Start) {
        labels.add(&placement.label("start"), view.centre(path.square(0)), knight_radius(view), theme.ink);
    }
    labels.add(&placement.label("goal"), view.centre(path.end()), stop_radius, theme.accent);
    if let Some(&square) = detour.map(|detour| detour::crossed_squares(view, &detour.shortcut)).iter().flatten().next()
    {
        labels.add(&placement.label("blocked shortcut"), view.centre(square), detour::cross_radius(view), theme.ink);
    }
    if let Some(gap) = detour.and_then(|detour| detour.gaps.first()) {
        let area = view.cell_area(gap.low).union(view.cell_area(gap.high));
        labels.keep_clear(area.grown(-1.0));
        let halves = [area.width() / 2.0, area.height() / 2.0];
        _ = halves.into_iter().any(|half| labels.add(&placement.label("the gap"), area.centre(), half, theme.accent));
    }
    labels.finish()
}

/// Labels the squares that the words single out, on a board too fine for numbers.
pub(super) fn of_squares(view: &View<'_>, case: &Case, singled_out: &[SingledOut]) -> Mark<'static> {
    const TRIED_DISTANCES: u8 = 8;
    let style = view.style;
    let mut labels = DirectLabels::new(view, &[]);
    let (radius, step) = (view.cell / 2.0 + style.length(sizes::TICK_GAP), style.length(sizes::TICK_GAP) * 1.5);
    labels.keep_clear(Rect::around(view.centre(case.start()), 2.0 * knight_radius(view)));
    for &SingledOut { square, .. } in singled_out {
        labels.keep_clear(Rect::around(view.centre(square), 1.6 * radius));
    }
    // The close-up's frame and its letter are drawn over the labels.
    let has_frame = style.look.shows_insets() && case.board().longer_side() > insets::MAX_NUMBERED_SIDE;
    let region = insets::round_start(case);
    let frame = view.cell_area(region.low).union(view.cell_area(region.high)).grown(style.length(sizes::LINE));
    if has_frame {
        let letter = style.length(sizes::SYMBOL);
        labels.keep_clear(Rect { top: frame.top - letter, ..frame });
    }
    let mut rings = Vec::new();
    for SingledOut { square, text, needs_ring } in singled_out.iter().filter(|square| !square.text.is_empty()) {
        let mut distances = (0..TRIED_DISTANCES).map(|steps| radius + f32::from(steps) * step);
        let is_placed = distances.any(|distance| labels.add(text, view.centre(*square), distance, style.theme.accent));
        rings.extend((is_placed && *needs_ring).then(|| view.ring(*square, style.theme.accent)));
    }
    Mark::Group(None, vec![Mark::Group(None, rings), labels.finish()])
}
