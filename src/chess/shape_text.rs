//! Undoes what editors and spreadsheets do to a shape's text.

use std::borrow::Cow;

use crate::error::{Error, Result, quoted};
use crate::text::parse::{lines, names_delimiter};

/// Rewrites the text with one letter for each square. Lines and columns stay in place, so that errors can name them.
pub(super) fn plain(text: &str) -> Result<Cow<'_, str>> {
    let text = text.trim_start_matches('\u{feff}');
    let text = match sheet_delimiter(text) {
        Some(delimiter) => Cow::Owned(without_cells(text, delimiter)?),
        None => Cow::Borrowed(text),
    };
    // Autocorrect turns three dots into one character.
    Ok(if text.contains('…') { text.replace('…', "...").into() } else { text })
}

/// Returns the delimiter if the text is a spreadsheet's. Every line must look like a row, so that a single `,` typed
/// for `.` is still an error.
fn sheet_delimiter(text: &str) -> Option<char> {
    let delimiter = [';', ',', '\t', '"'].into_iter().find(|&letter| text.contains(letter))?;
    let is_row = |line: &str| line.contains(delimiter) || line.starts_with('"') || line.trim().chars().nth(1).is_none();
    // A sheet of one column has quotes but no delimiter, so any delimiter will do.
    lines(text).all(is_row).then_some(if delimiter == '"' { ',' } else { delimiter })
}

/// Turns each cell into one letter, and an empty cell into `#`. Empty columns at the sides are no part of the shape,
/// like blank lines at its ends.
fn without_cells(text: &str, delimiter: char) -> Result<String> {
    fn content(cell: &str) -> &str {
        cell.trim().trim_matches('"').trim()
    }
    let rows =
        || lines(text).enumerate().map(|(number, line)| if number == 0 && names_delimiter(line) { "" } else { line });
    let first_filled = |row: &str| row.split(delimiter).position(|cell| !content(cell).is_empty());
    let empty_columns = rows().filter_map(first_filled).min().unwrap_or(0);
    let mut plain = String::new();
    for (row, number) in rows().zip(1..) {
        let mut cells: Vec<&str> = row.split(delimiter).skip(empty_columns).map(content).collect();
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
