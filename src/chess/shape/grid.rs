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
        let keeps_blanks = false;
        Self::around(cells, keeps_blanks)
    }

    /// Where blanks are squares, those round the characters belong to the board too, unless a wall shuts them out.
    pub fn with_blank_squares(cells: &'a Cells<'_>, legend: &ShapeLegend) -> Self {
        let tight = Self::tight(cells);
        let is_walled = tight.rows().all(|(row, _)| row.starts_with(|cell| cell != ' ' && legend.is_gap(cell)));
        let keeps_blanks = true;
        if is_walled { tight } else { Self::around(cells, keeps_blanks) }
    }

    fn around(cells: &'a Cells<'_>, keeps_blanks: bool) -> Self {
        let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
        // The reader of sheets gives an empty line one empty cell.
        let is_row = |line: &str| !line.is_empty() && line != " ";
        let rows = lines(&cells.text).map(|line| if keeps_blanks { line } else { line.trim_end() });
        for (index, line) in rows.enumerate().filter(|(_, line)| is_row(line)) {
            (top, bottom) = (top.min(index), index + 1);
            left = left.min(if keeps_blanks { 0 } else { indent(line) });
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
