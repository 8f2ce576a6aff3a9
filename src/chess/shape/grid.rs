//! The rectangle of a text's cells, without the empty rows and columns round it.

use super::cells::{Cells, indent};
use super::legend::ShapeLegend;
use crate::text::parse::lines;

pub(super) struct TextGrid<'a> {
    text: &'a str,
    /// This many lines are above the grid, and this many columns to its left.
    top: usize,
    pub left: usize,
    pub width: usize,
    pub height: usize,
    pub were_separated: bool,
}

impl<'a> TextGrid<'a> {
    /// Returns the least rectangle that holds every character.
    pub fn tight(cells: &'a Cells<'_>) -> Self {
        let drops_indent = true;
        Self::around(cells, str::trim_end, drops_indent)
    }

    /// Where blanks are squares, those round the characters belong to the board too, unless a wall shuts them out.
    pub fn with_blank_squares(cells: &'a Cells<'_>, legend: &ShapeLegend) -> Self {
        let tight = Self::tight(cells);
        let is_walled = tight.rows().all(|(row, _)| row.starts_with(|cell| cell != ' ' && legend.is_gap(cell)));
        let drops_indent = false;
        if is_walled { tight } else { Self::around(cells, |line| line, drops_indent) }
    }

    fn around(cells: &'a Cells<'_>, extent: impl Fn(&str) -> &str, drops_indent: bool) -> Self {
        let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
        // The reader of sheets gives an empty line one empty cell.
        let is_row = |line: &str| !line.is_empty() && line != " ";
        for (index, line) in lines(&cells.text).map(extent).enumerate().filter(|(_, line)| is_row(line)) {
            (top, bottom) = (top.min(index), index + 1);
            left = left.min(if drops_indent { indent(line) } else { 0 });
            right = right.max(line.chars().count());
        }
        let (width, height) = (right.saturating_sub(left), bottom.saturating_sub(top));
        Self { text: &cells.text, top: top.min(bottom), left, width, height, were_separated: cells.were_separated }
    }

    /// Returns each row from the top, without the blanks at its end, and with its line's number.
    pub fn rows(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let rows = lines(self.text).zip(1..).skip(self.top).take(self.height);
        rows.map(|(line, number)| (line.get(self.left..).unwrap_or_default().trim_end(), number))
    }

    /// Says where `cell` stands, for each time that it does.
    pub fn places(&self, cell: char) -> impl Iterator<Item = String> {
        self.rows().flat_map(move |(row, number)| {
            let columns = row.chars().zip(self.left + 1..).filter(move |&(other, _)| other == cell);
            columns.map(move |(_, column)| format!("line {number}, column {column}"))
        })
    }
}
