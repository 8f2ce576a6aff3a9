//! Undoes the ways in which people and programs lay out a grid, so that each cell is one character.

use std::borrow::Cow;

use itertools::Itertools;
use num_integer::Integer;

use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Separator, Table, is_rule};
use crate::text::parse::lines;

/// A grid with one character for each cell, and a space for an empty one. Each row is still on its own line of the
/// file, so that errors can name it.
pub(super) struct Cells<'a> {
    pub text: Cow<'a, str>,
    /// The cells stood apart in the file, so a space is an empty cell and was never typed as a character.
    pub were_separated: bool,
}

impl<'a> Cells<'a> {
    /// `walls` are the characters that were declared to be gaps.
    pub fn read(text: &'a str, walls: &str) -> Result<Self> {
        let mut text = Cow::Borrowed(text);
        // Autocorrect turns three dots into one character, and web pages keep their spaces from breaking.
        // U+FE0F only asks for the emoji form of the character before it, so it is no cell.
        for (typed, meant) in [("…", "..."), ("\u{a0}", " "), ("\u{fe0f}", "")] {
            if !text.is_ascii() && text.contains(typed) {
                text = text.replace(typed, meant).into();
            }
        }
        if let Some(rows) = ['"', '|'].into_iter().find_map(|edge| enclosed_rows(&text, edge, walls)) {
            text = rows.into();
        } else if let Some(separator) = sheet_separator(&text, walls) {
            let (joined, were_separated) = joined_cells(&Table::with_separator(&text, separator)?)?;
            text = joined.into();
            if were_separated {
                return Ok(Self { text, were_separated });
            }
        }
        Ok(match without_spacing(&text)? {
            Some(text) => Self { text: text.into(), were_separated: true },
            None => Self { text, were_separated: false },
        })
    }
}

/// Returns the rows if each stands whole between two of `edge`, as in a list of strings or a frame. The reader of sheets
/// would trim the blanks at their ends, which are cells.
fn enclosed_rows(text: &str, edge: char, walls: &str) -> Option<String> {
    let mut rows = String::new();
    for line in lines(text).map(str::trim) {
        if !(line.is_empty() || (edge == '|' && is_rule(line))) {
            let row = line.trim_end_matches(',').strip_prefix(edge)?.strip_suffix(edge);
            rows += row.filter(|row| !row.contains(edge))?;
        }
        rows.push('\n');
    }
    (text.contains(edge) && !walls.contains(edge)).then_some(rows)
}

/// Returns the separator if the text is a spreadsheet's. Most lines must look like its rows, so that a single `,` typed
/// for `.` is still an error.
fn sheet_separator(text: &str, walls: &str) -> Option<Separator> {
    if ![',', ';', '\t', '|', '"'].iter().any(|&letter| text.contains(letter)) {
        return None;
    }
    let separator = match Separator::find(text) {
        Some(Separator::Bar) if walls.contains('|') => return None,
        Some(Separator::Spaces) | None if lines(text).any(|line| line.trim_end().contains('\t')) => Separator::Tab,
        Some(Separator::Spaces) | None => return text.contains('"').then_some(Separator::Spaces),
        Some(separator) => separator,
    };
    let is_row = |line: &&str| line.contains(separator.character()) || line.starts_with('"');
    let is_wide = |line: &&str| line.trim().chars().nth(1).is_some();
    let other_lines = lines(text).filter(|line| !is_row(line)).filter(is_wide).count();
    (lines(text).filter(is_row).count() > other_lines).then_some(separator)
}

/// Joins the cells of each row, and says whether they stood apart. They did not if each row fills one cell, as when
/// text is pasted into a sheet.
fn joined_cells(table: &Table) -> Result<(String, bool)> {
    let first_filled = table.rows().filter_map(|row| row.cells().position(|cell| !cell.is_empty())).min().unwrap_or(0);
    let mut joined = String::new();
    let mut has_columns = false;
    let mut has_whole_rows = false;
    for row in table.rows() {
        let is_alone = row.cells().skip(first_filled + 1).all(str::is_empty);
        has_columns |= !is_alone;
        for cell in row.cells() {
            let cell = if is_alone { cell } else { without_decimals(cell) };
            let is_long = cell.chars().nth(1).is_some();
            // A cell may hold a whole row, but beside others it would push them out of their columns.
            if is_long && (!is_alone || cell.contains('\n')) {
                return Err(Error::input(format!("{} fills one cell in line {}", quoted(cell), row.line)).with_hint(
                    "give each cell one character, like `.` for a square or `#` for none, and delete any headings",
                ));
            }
            has_whole_rows |= is_long;
            joined.push_str(if cell.is_empty() { " " } else { cell });
        }
        joined.push('\n');
    }
    Ok((joined, has_columns || !has_whole_rows))
}

/// Turns `1.0` into `1`, since a program may write a grid of whole numbers as floats.
fn without_decimals(cell: &str) -> &str {
    match cell.trim_end_matches("e+00").split_once(['.', ',']) {
        Some((whole @ ("0" | "1"), zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => cell,
    }
}

/// Closes up cells that spaces separate. Returns `None` if the rows are unspaced, so that a space is a cell.
fn without_spacing(text: &str) -> Result<Option<String>> {
    let rows = || lines(text).map(str::trim_end).filter(|row| !row.is_empty());
    if !text.contains(' ') || !rows().any(|row| row.trim_start().contains(' ')) {
        return Ok(None);
    }
    let split = || Ok(Some(joined_cells(&Table::with_separator(text, Separator::Spaces)?)?.0));
    let cell_count = |row: &str| row.split_whitespace().count();
    let is_spaced = |row: &str| row.split_whitespace().all(|cell| cell.chars().nth(1).is_none());
    if !rows().all(is_spaced) {
        // Rows like `.. ..` have blanks for gaps, unless they hold only numbers or are a slip among spaced rows.
        let are_numbers =
            |row: &str| cell_count(row) > 1 && row.split_whitespace().all(|cell| cell.parse::<f64>().is_ok());
        let spaced_count = rows().filter(|row| is_spaced(row) && cell_count(row) > 2).count();
        let is_slip = 2 * spaced_count > rows().count() && !rows().map(|row| row.chars().count()).all_equal();
        return if is_slip || rows().all(are_numbers) { split() } else { Ok(None) };
    }
    let margin = rows().map(indent).min().unwrap_or(0);
    let columns = rows().flat_map(|row| row.chars().skip(margin).enumerate().filter(|&(_, cell)| cell != ' '));
    // The pitch is the greatest number that divides the column of every cell.
    let pitch = columns.fold(0, |pitch: usize, (column, _)| pitch.gcd(&column));
    if pitch > 1 {
        // Cells that line up keep their columns, so that one may be left out.
        let closed_up = |line: &str| line.chars().skip(margin).step_by(pitch).chain(['\n']).collect::<String>();
        return Ok(Some(lines(text).map(closed_up).collect()));
    }
    match (rows().map(indent).all_equal(), rows().map(cell_count).all_equal()) {
        (true, true) => split(),
        (false, false) => Ok(None),
        _ => Err(Error::input("the cells do not line up, so a space may be a gap or only a separator")
            .with_hint("line up the columns, or write `#` for each gap and no spaces")),
    }
}

pub(super) fn indent(row: &str) -> usize {
    row.bytes().take_while(|&byte| byte == b' ').count()
}
