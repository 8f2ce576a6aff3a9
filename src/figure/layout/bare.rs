//! Panels alone, with no words. Their sizes are promised: a lone board is its squares times the cell.

use super::content::{BoardBody, Body, Panel};
use super::fit::table_slots;
use super::place::Place;
use crate::figure::style::{Style, is_page_sized, sizes};
use crate::limits;
use crate::scene::{Point, Rect};

const MIN_GAP: f32 = 4.0;

fn squares(panel: &Panel) -> Point {
    let (width, height) = panel.board().map_or((1.0, 1.0), BoardBody::extent);
    Point::new(width as f32, height as f32)
}

/// Panels make about a square, but up to three stand in one row.
fn columns(style: Style<'_>, panels: &[Panel]) -> usize {
    let look = style.look;
    let count = panels.len();
    let longest = |side: fn(Point) -> f32| panels.iter().map(|panel| side(squares(panel))).fold(1.0, f32::max);
    let tallness = longest(|size| size.y) / longest(|size| size.x);
    match (&look.table_axes, look.columns) {
        (Some(axes), _) => axes.across.len(),
        (None, Some(columns)) => (columns as usize).min(count),
        (None, None) if count <= 3 && tallness > 0.5 => count,
        (None, None) => ((count as f32 * tallness.clamp(0.05, 3.0)).sqrt().ceil() as usize).clamp(1, count),
    }
}

/// The panels' places when each is at most `side` pixels a side, and the size of them all.
fn arrange(style: Style<'_>, panels: &[Panel], side: f32) -> (Vec<Place>, Point) {
    let look = style.look;
    let is_sized = is_page_sized(look);
    let cell = |panel: &Panel| match (&panel.body, look.cell) {
        (Body::Square { least, most }, _) => side.floor().clamp(style.pixels(*least), style.pixels(*most)),
        (Body::Board(body), _) if body.cell.is_scaled => side.floor().max(1.0),
        (_, Some(cell)) => cell as f32,
        (_, None) => {
            let most = if is_sized { f32::MAX } else { sizes::LARGEST_CELL.0 };
            (side / squares(panel).x.max(squares(panel).y)).floor().clamp(1.0, most)
        }
    };
    let cells: Vec<f32> = panels.iter().map(cell).collect();
    let size = |panel: usize| squares(&panels[panel]) * cells[panel];
    let least_cell = cells.iter().copied().fold(f32::MAX, f32::min);
    let gap = if panels[0].board().is_some_and(|body| !body.cell.is_scaled) {
        least_cell.max(MIN_GAP)
    } else {
        2.0 * MIN_GAP
    };
    let width = (0..panels.len()).map(|panel| size(panel).x).fold(0.0, f32::max);
    let columns = columns(style, panels);
    let slots = table_slots(look, panels).unwrap_or_else(|| (0..panels.len()).map(Some).collect());

    let mut places = Vec::new();
    let mut top = 0.0;
    for row in slots.chunks(columns) {
        for (column, panel) in row.iter().enumerate().filter_map(|(column, panel)| Some((column, (*panel)?))) {
            let left = column as f32 * (width + gap) + ((width - size(panel).x) / 2.0).floor();
            places.push(Place::bare(panel, Rect::new(left, top, size(panel).x, size(panel).y), cells[panel]));
        }
        top += row.iter().flatten().map(|&panel| size(panel).y).fold(0.0, f32::max) + gap;
    }
    (places, Point::new(columns as f32 * (width + gap) - gap, top - gap))
}

/// With the largest whole squares that fit `room`, or the least there are if none do.
pub(super) fn places(style: Style<'_>, panels: &[Panel], room: Point) -> (Vec<Place>, Point) {
    let fits = |side: u32| {
        let (_, size) = arrange(style, panels, side as f32);
        size.x <= room.x && size.y <= room.y
    };
    let mut sides = 0..limits::SIDE.max as u32 + 1;
    while sides.len() > 1 {
        let middle = sides.start.midpoint(sides.end);
        if fits(middle) { sides.start = middle } else { sides.end = middle }
    }
    arrange(style, panels, sides.start as f32)
}
