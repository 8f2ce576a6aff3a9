//! Reads a shape from a grid of characters.

use std::sync::Arc;

use super::cells::Cells;
use super::grid::TextGrid;
use super::legend::ShapeLegend;
use super::margins::{SizeLine, refuse_headings, refuse_netpbm, refuse_row_numbers, refuse_stray_lines};
use super::{HINT, Shape, rectangle, without_squares};
use crate::chess::{Names, Square, SquareSet};
use crate::error::Result;
use crate::text::delimited::without_brackets;

/// `walls` are the characters that were declared to be gaps.
pub(super) fn read(text: &str, walls: Option<&str>) -> Result<Shape> {
    refuse_netpbm(text)?;
    let unbracketed = without_brackets(text);
    let text = unbracketed.as_deref().unwrap_or(text);
    let declared = walls.unwrap_or_default();
    let or_keep = |text: &str| {
        let offer = |cells| grid_and_legend(&cells, walls).map(|(grid, legend)| legend.or_keep_as_squares(&grid));
        Cells::read(text, declared).and_then(offer).unwrap_or_default()
    };
    if let Some(size) = SizeLine::find(text) {
        let rest = size.erased_from(text);
        if let Ok(cells) = Cells::read(&rest, declared) {
            let (grid, legend) = grid_and_legend(&cells, walls)?;
            if size.describes(&grid, &legend) {
                refuse_stray_lines(&rest, walls, or_keep)?;
                return shape_of(&grid, &legend, walls);
            }
        }
    }
    refuse_stray_lines(text, walls, or_keep)?;
    let cells = Cells::read(text, declared)?;
    let (grid, legend) = grid_and_legend(&cells, walls)?;
    shape_of(&grid, &legend, walls)
}

fn grid_and_legend<'a>(cells: &'a Cells<'_>, walls: Option<&str>) -> Result<(TextGrid<'a>, ShapeLegend)> {
    let grid = TextGrid::tight(cells);
    if grid.height > 0 {
        // A grid that is over the limit is refused before its cells are counted.
        rectangle(grid.width, grid.height)?;
    }
    let legend = ShapeLegend::new(&grid, walls);
    let has_blank_floor = !legend.is_gap(' ') && legend.has_only_blanks_for_squares();
    Ok((if has_blank_floor { TextGrid::with_blank_squares(cells, &legend) } else { grid }, legend))
}

fn shape_of(grid: &TextGrid<'_>, legend: &ShapeLegend, walls: Option<&str>) -> Result<Shape> {
    if grid.height == 0 {
        return Err(without_squares(HINT));
    }
    refuse_headings(grid, legend, walls)?;
    refuse_row_numbers(grid, legend, walls)?;
    legend.check(grid)?;
    let rectangle = rectangle(grid.width, grid.height)?;
    let short_rows_end_in_gaps = legend.is_gap(' ') || !legend.has_only_blanks_for_squares();
    let is_gap_byte: [bool; 256] = std::array::from_fn(|byte| legend.is_gap(char::from(byte as u8)));
    let has_names = legend.names().next().is_some();
    let mut gaps = SquareSet::empty(rectangle);
    let mut names = Vec::new();
    for ((row, _), y) in grid.rows().zip((0..grid.height).rev()) {
        if row.is_ascii() {
            gaps.insert_marked(y, row.as_bytes(), |&cell| is_gap_byte[usize::from(cell)]);
        } else {
            gaps.insert_marked(y, &row.chars().collect::<Vec<_>>(), |&cell| legend.is_gap(cell));
        }
        if short_rows_end_in_gaps {
            gaps.insert_run(y, row.chars().count()..grid.width);
        }
        if has_names {
            let named = row.chars().zip(0..).filter(|&(cell, _)| legend.is_name(cell));
            names.extend(named.map(|(name, x)| (Square::new(x, y as i64), name.to_string())));
        }
    }
    if gaps.count() == rectangle.area() {
        return Err(without_squares(HINT));
    }
    Ok(Shape { rectangle, gaps, names: has_names.then(|| Arc::new(Names::new(names))), pieces: Vec::new() })
}
