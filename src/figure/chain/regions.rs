//! The background of a board: each class a shaded region, or each square a flat tile where squares are tiny.

use super::diagram::Diagram;
use crate::analysis::facts::classes::ClassKind;
use crate::chess::{Region, Square};
use crate::figure::chequer;
use crate::figure::layout::View;
use crate::figure::style::{Size, Theme, sizes, sprite};
use crate::scene::{Colour, Mark, NodeStyle, Rect};

/// These are shares of a square: the gap between a region and the side of its squares, and the radius of its corners.
const INSET: f32 = 0.04;
pub(super) const ROUNDING: f32 = 0.16;
const MAX_ROUNDING: Size = Size(9.0);

/// A hollow node's tile has this share of the node's colour.
const HOLLOW_TILE_SHARE: f32 = 0.45;

pub(super) fn tile_colour(theme: &Theme, style: NodeStyle) -> Colour {
    if style.fill == style.rim { style.rim } else { theme.background.mixed(style.rim, HOLLOW_TILE_SHARE) }
}

/// Fills each square with the colour of its class, or with one tint if the class `is_pale`.
pub(super) fn tiles<'a>(view: &View<'a>, diagram: &Diagram<'a>, is_pale: impl Fn(u32) -> bool) -> Mark<'a> {
    let theme = view.style.theme;
    let fills = diagram.styles.iter().map(|&style| tile_colour(theme, style));
    let mut colours: Vec<Colour> = std::iter::once(theme.page_colour()).chain(fills).collect();
    let classes = diagram.facts.classes;
    let pale = colours.len() as u8;
    // Colour 0 is for squares without a state, so the styles start at 1.
    let index = |class: u32| if is_pale(class) { pale } else { diagram.style_index(class) as u8 + 1 };
    let index_of_class: Vec<u8> = (0..classes.count() as u32).map(index).collect();
    if index_of_class.contains(&pale) {
        colours.push(theme.tint(theme.categories[0]));
    }
    let index_of = move |square: Square| {
        classes.chain().state(square).map_or(0, |state| index_of_class[classes.class_of(state) as usize])
    };
    view.cells(&colours, chequer::by_rank(view, index_of))
}

/// Draws a background that shows no classes.
pub(super) fn plain(view: &View<'_>) -> Vec<Mark<'static>> {
    let squares: Vec<Square> = view.shown_squares().collect();
    let mut marks = Vec::new();
    for run in squares.chunk_by(|before, after| *after == Square::new(before.x + 1, before.y)) {
        let area = view.cell_area(run[0]).union(view.cell_area(run[run.len() - 1]));
        marks.push(Mark::SolidRect(area, view.style.theme.light_square));
    }
    marks.extend(view.walls_and_outline());
    marks
}

/// Returns the first x, the last x and the class of each run of one class along a rank.
fn runs(first_x: i64, classes: &[Option<u32>]) -> Vec<(i64, i64, u32)> {
    let mut runs = Vec::new();
    let mut x = first_x;
    for run in classes.chunk_by(|first, second| first == second) {
        runs.extend(run[0].map(|class| (x, x + run.len() as i64 - 1, class)));
        x += run.len() as i64;
    }
    runs
}

/// Draws each run as a rounded bar, with rectangles that bridge it to the same class in the previous rank.
pub(super) fn regions(view: &View<'_>, diagram: &Diagram<'_>) -> Vec<Mark<'static>> {
    let facts = &diagram.facts;
    let inset = (view.cell * INSET).round().max(1.0);
    let rounding = (view.cell * ROUNDING).min(view.style.length(MAX_ROUNDING));
    let colour = |class: u32| view.style.theme.tint(diagram.class_style(class).rim);
    let span = |first: Square, last: Square| view.cell_area(first).union(view.cell_area(last)).grown(-inset);
    let class_at = |square: Square| facts.chain.state(square).map(|state| facts.classes.class_of(state));

    let Region { low: first, high: last } = view.shown();
    let mut marks = Vec::new();
    let mut previous_rank: Vec<Option<u32>> = Vec::new();
    for y in first.y..=last.y {
        let rank: Vec<Option<u32>> = (first.x..=last.x).map(|x| class_at(Square::new(x, y))).collect();
        for (first_x, last_x, class) in runs(first.x, &rank) {
            let bar = span(Square::new(first_x, y), Square::new(last_x, y));
            marks.push(Mark::filled(sprite::rounded(bar.width(), bar.height(), rounding), bar.corner(), colour(class)));
        }
        let shared: Vec<Option<u32>> =
            rank.iter().zip(&previous_rank).map(|(class, previous)| class.filter(|_| class == previous)).collect();
        for (first_x, last_x, class) in runs(first.x, &shared) {
            let both = span(Square::new(first_x, y - 1), Square::new(last_x, y));
            let bridge = Rect { top: both.top + rounding.ceil(), bottom: both.bottom - rounding.ceil(), ..both };
            marks.push(Mark::SolidRect(bridge, colour(class)));
        }
        previous_rank = rank;
    }
    if view.outer_area != view.area && !view.has_outline() {
        marks.push(edge(view, diagram, inset, rounding));
    }
    marks.extend(view.walls_and_outline());
    marks
}

/// Draws the edge that a walk falls over. If the board is one class, that is the region's outline.
fn edge(view: &View<'_>, diagram: &Diagram<'_>, inset: f32, rounding: f32) -> Mark<'static> {
    let facts = &diagram.facts;
    if view.board.wraps_x() || facts.classes_on_board() > 1 || facts.kind(0) != ClassKind::Joined {
        return view.open_edges();
    }
    let area = view.area.grown(-inset);
    let outline = sprite::rounded(area.width(), area.height(), rounding);
    Mark::stroked(outline, area.corner(), view.style.pixels(sizes::LINE), diagram.class_style(0).rim)
}
