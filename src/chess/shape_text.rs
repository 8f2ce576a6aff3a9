//! Undoes what editors and spreadsheets do to a shape's text.

use std::borrow::Cow;

use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Row, Separator, Table};
use crate::text::parse::lines;

/// Rewrites the text with one letter for each square. Lines and columns stay in place, so that errors can name them.
pub(super) fn plain(text: &str) -> Result<Cow<'_, str>> {
    let text = text.trim_start_matches('\u{feff}');
    let table = Table::read(text)?;
    let text = if is_sheet(text, table.separator()) { Cow::Owned(without_cells(&table)?) } else { Cow::Borrowed(text) };
    // Autocorrect turns three dots into one character.
    Ok(if text.contains('…') { text.replace('…', "...").into() } else { text })
}

/// Returns true if the text is a spreadsheet's. Every line must look like a row, so that a single `,` typed for `.` is
/// still an error.
fn is_sheet(text: &str, separator: Separator) -> bool {
    let is_row = |line: &str| {
        line.contains(separator.character()) || line.starts_with('"') || line.trim().chars().nth(1).is_none()
    };
    (separator != Separator::Spaces || text.contains('"')) && lines(text).all(is_row)
}

/// Turns each cell into one letter, and an empty cell into `#`. Empty columns at the sides are no part of the shape,
/// like blank lines at its ends.
fn without_cells(table: &Table) -> Result<String> {
    let first_filled = |row: Row| row.cells().position(|cell| !cell.is_empty());
    let empty_columns = table.rows().filter_map(first_filled).min().unwrap_or(0);
    let mut plain = String::new();
    for row in table.rows() {
        let number = row.line;
        let mut cells: Vec<&str> = row.cells().skip(empty_columns).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        for &cell in &cells {
            // A cell may hold a whole rank, but beside others it would push them out of their columns.
            if cells.len() > 1 && (cell.chars().count() > 1 || cell == "…") {
                return Err(Error::input(format!("{} fills one cell in line {number}", quoted(cell))).with_hint(
                    "give each cell a `.` or one letter or digit for a square, or a `#` or nothing for none",
                ));
            }
            plain.push_str(if cell.is_empty() { "#" } else { cell });
        }
        plain.push('\n');
    }
    Ok(plain)
}
