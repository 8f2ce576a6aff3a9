//! The size of a page, roughly, before its figure is built. It serves to refuse pictures that are too large.

use super::grid::min_cell;
use super::panel::CellNeeds;
use crate::figure::style::{Length, ResolvedLook, Style, sizes};
use crate::scene::PictureSize;

/// Words and ticks take about this many pixels round each panel, and round the page.
const PANEL_ROOM: f64 = 70.0;
const PAGE_ROOM: f64 = 260.0;
const MIN_COLUMN_WIDTH: f64 = 110.0;

/// Returns the smallest width and height in pixels of a board that has this extent in squares.
pub(crate) fn min_board_size(look: &ResolvedLook, (width, height): (f64, f64), cell: CellNeeds) -> (f64, f64) {
    let may_shrink_freely = look.bare && look.cell.is_none();
    let side =
        if may_shrink_freely { 1.0 } else { min_cell(look, width.max(height) as f32, cell.side_for_labels).into() };
    (width * side, height * side)
}

/// Returns a page's width and height in pixels, or somewhat more, from the smallest size of each of its panels.
pub(crate) fn estimated_size(look: &ResolvedLook, min_sizes: &[(f64, f64)]) -> (f64, f64) {
    let unit = f64::from(Style::new(look).unit);
    let (panel_room, page_room) = if look.bare { (0.0, 0.0) } else { (PANEL_ROOM * unit, PAGE_ROOM * unit) };
    let min_width = min_sizes.iter().map(|size| size.0).fold(0.0, f64::max);
    let min_height = min_sizes.iter().map(|size| size.1).fold(0.0, f64::max);
    let height_per_width = min_sizes.iter().map(|(width, height)| (height / width).min(1.0)).fold(0.0, f64::max);
    let page_width = f64::from(look.width.map_or(sizes::PAGE_WIDTH, Length::pixels));

    let count = min_sizes.len() as f64;
    let column_width = (min_width + panel_room / 4.0).max(MIN_COLUMN_WIDTH * unit);
    let page_grows = look.bare || min_width > page_width;
    let max_columns = if page_grows { count } else { (page_width / column_width).floor().max(1.0) };
    let (columns, rows) = match &look.table_axes {
        Some(axes) => (axes.across.len() as f64, axes.along.len() as f64),
        None => {
            let columns = look.columns.map_or(count.sqrt().ceil().min(max_columns), |asked| count.min(asked.into()));
            (columns, (count / columns).ceil())
        }
    };

    let grown_height = if look.cell.is_some() { 0.0 } else { page_width / columns * height_per_width };
    let is_exact = look.bare && look.cell.is_some();
    let width = (columns * (min_width + panel_room)).max(if is_exact { 0.0 } else { page_width });
    let height = rows * (min_height.max(grown_height) + panel_room) + page_room;
    let pixels = |asked: Option<Length>, estimate: f64| {
        asked.map_or(estimate, |length| length.pixels().into()) * f64::from(look.scale)
    };
    (pixels(look.width, width), pixels(look.height, height))
}

/// Returns the size of a composed page, from the size that each of its parts would have alone.
pub(crate) fn estimated_size_of_parts(look: &ResolvedLook, parts: &[PictureSize]) -> PictureSize {
    const SMALL_PART_SIDE: f64 = 200.0;
    let side = SMALL_PART_SIDE * f64::from(Style::new(look).unit);
    let (width, height) = estimated_size(look, &vec![(side, side); parts.len()]);
    // A part that cannot shrink to share a row has one to itself.
    let large = parts.iter().filter(|part| part.width > width || part.height > 2.0 * width);
    let width = large.clone().map(|part| part.width).fold(width, f64::max);
    let height = height + if look.height.is_some() { 0.0 } else { large.map(|part| part.height).sum() };
    let sum = |amount: fn(&PictureSize) -> f64| parts.iter().map(amount).sum();
    PictureSize {
        squares: sum(|part| part.squares),
        marks: sum(|part| part.marks),
        scratch: sum(|part| part.scratch),
        ..PictureSize::new((width, height), parts.iter().map(|part| part.panels).sum())
    }
}
