//! A chequered board: the neutral ground under arrows.

use std::sync::Arc;

use super::layout::View;
use super::style::Style;
use super::style::sizes::{self, Size};
use crate::chess::Square;
use crate::scene::{Colour, Mark};

/// Gives 0 for a dark square and 1 for a light one. Tiny squares are all dark, since a chequer of them only shimmers.
pub(super) fn shades(view: &View<'_>) -> impl Fn(Square) -> u8 + Copy + Send + Sync + use<> {
    const LEAST_CELL: Size = Size(6.0);
    let is_chequered = view.cell >= Style::new(view.style.look).length(LEAST_CELL);
    move |square| if is_chequered { square.parity() as u8 } else { 0 }
}

/// The stage's squares. They need no lines between them, but the light ones would run into the page without an edge.
pub(super) fn cells<'a>(
    view: &View<'a>,
    colours: &Arc<[Colour]>,
    index_of: impl Fn(Square) -> u8 + Send + Sync + 'a,
) -> Mark<'a> {
    let style = view.style;
    let mut marks = vec![view.plain_cells(colours, by_rank(view, index_of))];
    if view.stage != view.area {
        marks.push(view.open_edges());
    } else if !style.look.bare && view.cell > style.length(sizes::BOLD_LINE) {
        marks.push(Mark::frame(view.area, style.pixels(sizes::HAIRLINE), style.theme.dark_square));
    }
    Mark::Group(None, marks)
}

/// Fills the stage's ranks square by square.
pub(super) fn by_rank<F: Fn(Square) -> u8>(view: &View<'_>, index_of: F) -> impl Fn(i64, &mut [u8]) + use<F> {
    let first_x = view.corners().0.x;
    move |y, row| row.iter_mut().zip(first_x..).for_each(|(index, x)| *index = index_of(Square::new(x, y)))
}
