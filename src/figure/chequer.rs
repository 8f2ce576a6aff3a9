//! A chequered board, which is the neutral background of arrows.

use std::sync::Arc;

use super::layout::View;
use super::style::{Size, Style, Theme, sizes};
use crate::chess::Square;
use crate::scene::{Colour, Mark};

/// Returns a function that gives 0 for a dark square and 1 for a light one. Tiny squares are all dark, since a chequer
/// of them only shimmers.
pub(super) fn shades(view: &View<'_>) -> impl Fn(Square) -> u8 + Copy + Send + Sync + use<> {
    const MIN_CELL: Size = Size(6.0);
    let is_chequered = view.cell >= Style::new(view.style.look).length(MIN_CELL);
    move |square| if is_chequered { square.parity() as u8 } else { 0 }
}

/// Returns the colours of a dark square and a light one, far enough apart for a proof to rest on them.
pub(super) fn strong(theme: &Theme) -> [Colour; 2] {
    let grey = |strength: f32| theme.background.mixed(theme.muted, strength);
    if theme.background.is_dark() { [grey(0.12), grey(0.45)] } else { [grey(0.4), grey(0.08)] }
}

/// Returns the colours of a dark bead and a light one. A bead is a disc that shows the colour of its square.
pub(super) fn beads(theme: &Theme) -> [Colour; 2] {
    let page = theme.background;
    if page.is_dark() { [page, theme.ink] } else { [theme.muted.mixed(theme.ink, 0.45), page] }
}

/// Draws the squares. They need no lines between them, but an edge keeps the light ones apart from the page.
pub(super) fn cells<'a>(
    view: &View<'a>,
    colours: &Arc<[Colour]>,
    index_of: impl Fn(Square) -> u8 + Send + Sync + 'a,
) -> Mark<'a> {
    let style = view.style;
    let mut colours = colours.to_vec();
    // The first two colours are the chequer's. Its light squares would pass for a shape's holes, so both are deepened.
    if view.surface.blocks().is_some_and(|blocks| blocks.has_gaps()) {
        colours[..2].copy_from_slice(&style.theme.deepened_chequer());
    }
    let mut marks = vec![Mark::Cells(view.plain_cells(&colours, by_rank(view, index_of)))];
    let has_straight_edges = !view.has_outline() && !view.board.is_window();
    if has_straight_edges && view.outer_area != view.area {
        marks.push(view.open_edges());
    } else if has_straight_edges && !style.look.bare && view.cell > style.length(sizes::BOLD_LINE) {
        marks.push(Mark::frame(view.area, style.pixels(sizes::HAIRLINE), style.theme.dark_square));
    }
    marks.extend(view.walls_and_outline());
    Mark::Group(None, marks)
}

/// Turns a function of one square into a function that fills a whole rank, its margin included.
pub(super) fn by_rank<F: Fn(Square) -> u8>(view: &View<'_>, index_of: F) -> impl Fn(i64, &mut [u8]) + use<F> {
    let first_x = view.region_with_cells().low.x;
    move |y, row| row.iter_mut().zip(first_x..).for_each(|(index, x)| *index = index_of(Square::new(x, y)))
}
