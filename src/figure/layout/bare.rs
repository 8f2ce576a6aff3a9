//! Panels alone, with no page round them.
//!
//! Users rely on exact sizes: a lone board's width is its number of files times `--cell` pixels.

use super::arrange::too_small;
use super::content::Content;
use super::grid::slots;
use super::insets::plan::InsetPlan;
use super::panel::{Body, Panel};
use super::place::Place;
use super::typesetter::Composition;
use crate::error::Result;
use crate::figure::style::{Length, ResolvedLook, Style, is_page_sized, sizes};
use crate::limits;
use crate::scene::{Point, Rect};

const MIN_GAP: f32 = 4.0;

/// Returns the panels' places, with the largest whole squares that fit, and the picture's size.
pub(super) fn compose(content: &Content<'_>) -> Result<(Composition, Point)> {
    let Content { style, ref panels, .. } = *content;
    let look = style.look;
    let [width, height] = [look.width, look.height].map(|length| length.map(Length::whole_pixels));
    let limit_if_unset = if is_page_sized(look) { f32::MAX } else { sizes::PAGE_WIDTH };
    let fits = |side: u32| {
        let (_, size) = places(style, panels, side as f32);
        size.x <= width.unwrap_or(limit_if_unset) && size.y <= height.unwrap_or(limit_if_unset)
    };
    // Bisection finds the largest side of a panel that fits.
    let mut sides = 0..limits::SIDE.max as u32 + 1;
    while sides.len() > 1 {
        let middle = sides.start.midpoint(sides.end);
        if fits(middle) { sides.start = middle } else { sides.end = middle }
    }
    let (places, used) = places(style, panels, sides.start as f32);
    let size = Point::new(width.unwrap_or(used.x), height.unwrap_or(used.y));
    if used.x > size.x || used.y > size.y {
        return Err(too_small(look, used));
    }
    let description = content.words(places.clone(), &InsetPlan::default()).description;
    let mut composition = Composition { places, description, ..Composition::default() };
    composition.shift(Point::new(((size.x - used.x) / 2.0).floor(), ((size.y - used.y) / 2.0).floor()));
    Ok((composition, size))
}

/// Returns the author's number of columns, or enough to make the picture about as wide as it is tall. Up to three
/// panels share one row, unless they are very flat.
fn columns(look: &ResolvedLook, panels: &[Panel]) -> usize {
    let count = panels.len();
    let width = panels.iter().map(|panel| panel.extent().x).fold(1.0, f32::max);
    let height_per_width = panels.iter().map(|panel| panel.extent().y).fold(1.0, f32::max) / width;
    match (&look.table_axes, look.columns) {
        (Some(axes), _) => axes.across.len(),
        (None, Some(columns)) => (columns as usize).min(count),
        (None, None) if count <= 3 && height_per_width > 0.5 => count,
        (None, None) => ((count as f32 * height_per_width.clamp(0.05, 3.0)).sqrt().ceil() as usize).clamp(1, count),
    }
}

/// Returns the panels' places when each is at most `side` pixels a side, and the size of them all.
fn places(style: Style<'_>, panels: &[Panel], side: f32) -> (Vec<Place>, Point) {
    let look = style.look;
    let cell = |panel: &Panel| match (&panel.body, look.cell) {
        (Body::Square { min_side, max_side }, _) => side.clamp(style.pixels(*min_side), style.pixels(*max_side)),
        (Body::Board(body), _) if body.cell.is_scaled => side.max(1.0),
        (_, Some(cell)) => cell as f32,
        (_, None) => {
            let max_cell = if is_page_sized(look) { f32::MAX } else { sizes::MAX_CELL.0 };
            (side / panel.extent().x.max(panel.extent().y)).floor().clamp(1.0, max_cell)
        }
    };
    let cells: Vec<f32> = panels.iter().map(cell).collect();
    let size = |panel: usize| panels[panel].extent() * cells[panel];
    let has_whole_squares = panels[0].board().is_some_and(|body| !body.cell.is_scaled);
    let smallest_cell = cells.iter().copied().fold(f32::MAX, f32::min);
    let gap = if has_whole_squares { smallest_cell.max(MIN_GAP) } else { 2.0 * MIN_GAP };
    let width = (0..panels.len()).map(|panel| size(panel).x).fold(0.0, f32::max);
    let columns = columns(look, panels);

    let mut places = Vec::new();
    let mut top = 0.0;
    for row in slots(look, panels, columns).chunks(columns) {
        for (column, panel) in row.iter().enumerate().filter_map(|(column, panel)| Some((column, (*panel)?))) {
            let left = column as f32 * (width + gap) + ((width - size(panel).x) / 2.0).floor();
            places.push(Place::new(panel, Rect::new(left, top, size(panel).x, size(panel).y), cells[panel]));
        }
        top += row.iter().flatten().map(|&panel| size(panel).y).fold(0.0, f32::max) + gap;
    }
    (places, Point::new(columns as f32 * (width + gap) - gap, top - gap))
}
