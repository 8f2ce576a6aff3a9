//! The words that stand on a lone board, beside what they name.

use super::bundle::Weight;
use super::detour;
use super::guides::{Detail, Guides};
use crate::analysis::facts::reach::Detour;
use crate::analysis::graph::paths::Layers;
use crate::chess::{Case, Region, Route, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{Placement, View};
use crate::figure::route;
use crate::figure::style::{PagePart, sizes};
use crate::scene::{Align, Colour, Mark, Point, Rect};

/// A square that the title or a note speaks of.
pub(super) struct SingledOut {
    pub square: Square,
    /// When several squares tie, only one of them has a text.
    pub text: String,
    pub colour: Colour,
    /// No note marks the square.
    pub needs_ring: bool,
    /// The square is singled out for its distance, so a path to it is worth drawing.
    pub is_far: bool,
}

/// Returns whether the board is large enough for words, which a close-up never has.
pub(super) fn has_room(view: &View<'_>) -> bool {
    let (area, min_side) = (view.outer_area, view.style.length(sizes::MIN_PANEL));
    view.style.look.shows_our_notes() && !view.is_close_up() && area.width().min(area.height()) >= min_side
}

fn knight_radius(view: &View<'_>) -> f32 {
    (view.cell * 0.4).max(view.style.length(sizes::SYMBOL) * 0.7)
}

/// The words on a route's board, and what they spare the key and the notes.
pub(super) struct RouteLabels {
    pub mark: Mark<'static>,
    pub names_blocks: bool,
    pub explains_detour: bool,
}

/// Names a route's start and goal, a large block, and the parts of a detour. The words keep off the `others` too:
/// off their lines unless those are faint, and off their numbered stops.
pub(super) fn of_route(
    placement: &Placement<'_>,
    view: &View<'_>,
    path: &Route,
    others: Option<(&Layers, Weight)>,
    detour: Option<&Detour>,
) -> RouteLabels {
    let theme = view.style.theme;
    let stop_radius = route::numbered_radius(view, path.leaps()).max(view.style.length(sizes::TICK_GAP));
    let hops = path.hops().chain(detour.into_iter().flat_map(|detour| detour.shortcut.hops()));
    let strong_others = others.filter(|&(_, weight)| weight != Weight::Faint);
    let other_hops = strong_others
        .into_iter()
        .flat_map(|(layers, _)| layers.arcs.iter().map(|arc| (layers.square(arc.from), arc.step)));
    let lines: Vec<[Point; 2]> =
        hops.chain(other_hops).flat_map(|(from, step)| view.pieces(view.flight(from, step))).collect();
    let mut labels = DirectLabels::new(view, &[]);
    lines.iter().for_each(|&line| labels.avoid_line(line));
    if view.has_large_cells() {
        path.squares().for_each(|square| labels.keep_clear(Rect::around(view.centre(square), 1.4 * stop_radius)));
        for &(square, _) in others.iter().filter(|_| detour.is_none()).flat_map(|(layers, _)| &layers.nodes) {
            labels.keep_clear(Rect::around(view.centre(square), view.style.length(sizes::SYMBOL)));
        }
    }
    let on_block = on_block(view, &placement.label("blocked"), &lines);
    on_block.iter().for_each(|&(plate, _)| labels.keep_clear(plate));
    if view.style.look.shows(PagePart::Start) {
        labels.add(&placement.label("start"), view.centre(path.square(0)), knight_radius(view), theme.ink);
    }
    labels.add(&placement.label("goal"), view.centre(path.end()), stop_radius, theme.accent);
    let explains_detour = detour.is_some_and(|detour| {
        let names_shortcut = detour::crossed_squares(view, &detour.shortcut).first().is_some_and(|&square| {
            labels.add(
                &placement.label("shortcut fails here"),
                view.centre(square),
                detour::cross_radius(view),
                theme.ink,
            )
        });
        let [gap] = detour.gaps[..] else { return names_shortcut && detour.gaps.is_empty() };
        let area = view.cell_area(gap.low).union(view.cell_area(gap.high));
        labels.keep_clear(area.grown(-1.0));
        let (text, halves) = (placement.label("every path lands here"), [area.width() / 2.0, area.height() / 2.0]);
        halves.into_iter().any(|half| labels.add(&text, area.centre(), half, theme.accent)) && names_shortcut
    });
    let names_blocks = on_block.is_some();
    let marks = on_block.map(|(_, mark)| mark).into_iter().chain([labels.finish()]);
    RouteLabels { mark: Mark::Group(None, marks.collect()), names_blocks, explains_detour }
}

/// Sets `text` on blocked squares, as near to their middle as the `lines` allow, and returns its plate too.
fn on_block(view: &View<'_>, text: &str, lines: &[[Point; 2]]) -> Option<(Rect, Mark<'static>)> {
    /// The layout asks many times, so the search must be short.
    const MAX_WALLS: usize = 1_000;
    const MAX_TRIED_PLACES: usize = 60;
    const FONT_SHARE: f32 = 0.33;
    const SAMPLES_PER_LINE: u8 = 24;
    let (style, theme) = (view.style, view.style.theme);
    let blocks = view
        .surface
        .blocks()
        .filter(|blocks| blocks.wall_count <= MAX_WALLS && view.surface.pieces().next().is_none())?;
    let font = style.semibold(sizes::TEXT);
    let font = font.sized((view.cell * FONT_SHARE).round().clamp(font.size, style.length(sizes::TITLE)));
    let padding = style.length(sizes::BOLD_LINE);
    let size = Point::new(font.width(text) + 2.0 * padding, font.size + 3.0 * padding);
    // A place is measured in half squares, so that the text can stand in the middle of an even width.
    let walls = || blocks.walls.squares();
    let places =
        walls().flat_map(|wall| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (2 * wall.x + x, 2 * wall.y + y)));
    // These are the squares under opposite corners of a box of `spread` pixels that is centred on a place.
    let corners = |(x, y): (i64, i64), spread: Point| {
        [-1.0_f32, 1.0].map(|sign| {
            let square_at =
                |halves: i64, pixels: f32| (halves as f32 / 2.0 + sign * pixels / view.cell / 2.0).round() as i64;
            Square::new(square_at(x, spread.x), square_at(y, spread.y))
        })
    };
    let is_wall = |square: Square| view.board.contains(square) && blocks.walls.contains(square);
    let mut places: Vec<(i64, i64)> =
        places.filter(|&place| Region::between(corners(place, size)).squares().all(is_wall)).collect();
    let count = places.len() as i64;
    let sum = places.iter().fold((0, 0), |sum, place| (sum.0 + place.0, sum.1 + place.1));
    // The middle is `sum / count`. Distances from it are scaled by `count`, so that they stay whole.
    places.sort_by_key(|&(x, y)| (count * x - sum.0).pow(2) + (count * y - sum.1).pow(2));
    let plate = |(x, y): (i64, i64)| {
        let [first, second] = [0, 1].map(|odd| view.centre(Square::new((x + odd) / 2, (y + odd) / 2)));
        let corner = first.towards(second, 0.5) - size * 0.5;
        Rect::new(corner.x.round(), corner.y.round(), size.x.round(), size.y.round())
    };
    let is_clear = |plate: &Rect| {
        let shares = || (0..=SAMPLES_PER_LINE).map(|sample| f32::from(sample) / f32::from(SAMPLES_PER_LINE));
        let mut points = lines.iter().flat_map(|&[from, to]| shares().map(move |share| from.towards(to, share)));
        points.all(|point| !plate.overlaps(Rect::around(point, 2.0 * detour::cross_radius(view))))
    };
    let plate = places.into_iter().take(MAX_TRIED_PLACES).map(plate).find(is_clear)?;
    let word = font.text(text, plate.centre(), Align::Centre, theme.ink_on(theme.blocked));
    Some((plate, Mark::Group(None, vec![Mark::SolidRect(plate, theme.blocked), word.into()])))
}

/// Labels the squares that the words single out, on a board too fine for numbers.
pub(super) fn of_squares(view: &View<'_>, case: &Case, singled_out: &[SingledOut], guides: &Guides) -> Mark<'static> {
    const TRIED_RADII: u8 = 8;
    let style = view.style;
    let mut labels = DirectLabels::new(view, &[]);
    let (radius, step) = (view.cell / 2.0 + style.length(sizes::TICK_GAP), style.length(sizes::TICK_GAP) * 1.5);
    labels.keep_clear(Rect::around(view.centre(case.start()), 2.0 * knight_radius(view)));
    for &SingledOut { square, .. } in singled_out {
        labels.keep_clear(Rect::around(view.centre(square), 1.6 * radius));
    }
    // The close-up's frame and its letter are drawn over the labels.
    if let Some(region) = guides.detail.as_ref().and_then(Detail::frame) {
        let frame = view.cell_area(region.low).union(view.cell_area(region.high)).grown(style.length(sizes::LINE));
        let letter = style.length(sizes::SYMBOL);
        labels.keep_clear(Rect { top: frame.top - letter, ..frame });
    }
    for leap in guides.trip.iter().flat_map(|trip| trip.leaps(view)) {
        labels.avoid_line(leap);
    }
    let mut rings = Vec::new();
    let labelled = singled_out.iter().filter(|singled| !singled.text.is_empty());
    for SingledOut { square, text, colour, needs_ring, .. } in labelled {
        let mut radii = (0..TRIED_RADII).map(|steps| radius + f32::from(steps) * step);
        let is_placed = radii.any(|radius| labels.add(text, view.centre(*square), radius, *colour));
        rings.extend((is_placed && *needs_ring).then(|| view.ring(*square, *colour)));
    }
    Mark::Group(None, vec![Mark::Group(None, rings), labels.finish()])
}
