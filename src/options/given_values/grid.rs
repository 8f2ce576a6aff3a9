//! Values as a grid, with the top row first. A row or column at its edge may be values, labels or padding. The board's
//! size decides which, and a file that stays in doubt is refused.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::cells::{are_numbers, is_number, is_word};
use super::labels::{self, MAX_ROWS_ABOVE, SideLabels, stand_apart};
use super::{Cell, Found, Layout, Size, no_value};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Row, in_line, whole_number};
use crate::text::parse::clean;
use crate::text::prose::{counted, listed};

/// One way to read the file: the rows and columns that hold values.
#[derive(Clone)]
struct Reading<'a> {
    rows: Vec<&'a Row>,
    columns: Range<usize>,
}

impl Reading<'_> {
    fn size(&self) -> Size {
        (self.columns.len() as u32, self.rows.len() as u32)
    }

    fn is_square(&self) -> bool {
        self.columns.len() == self.rows.len()
    }
}

/// A part of the file that may or may not hold values.
struct Doubt {
    line: usize,
    message: &'static str,
    /// The part is empty or nearly so. Unless the board's size is stated, it is kept or left out so as to make the
    /// board square.
    is_padding: bool,
}

/// `filled` are those of `rows` that are not blank.
pub(super) fn find<'a>(rows: &'a [Row], filled: &'a [&'a Row], board: Option<Size>) -> Result<Found<'a>> {
    refuse_totals(filled)?;
    if let Some(found) = labels::find(filled, board)? {
        return Ok(found);
    }
    let reading = choose(whole_grid(rows, filled)?, board)?;
    let size = reading.size();
    let Reading { rows, columns } = reading;
    let mut cells = Vec::new();
    for (row, y) in rows.iter().zip((0..rows.len() as i64).rev()) {
        let texts = columns.clone().map(|column| row.cell(column));
        cells.extend(texts.zip(0..).map(|(text, x)| Cell { square: Square::new(x, y), line: row.line, text }));
    }
    Ok(Found { name: "", layout: Layout::Grid(size), cells })
}

/// Refuses the sums that a pivot table puts in its last column or row, which would pass for a file or a rank.
fn refuse_totals<'a>(filled: &[&'a Row]) -> Result<()> {
    let Some(&last) = filled.last().filter(|row| row.cells().any(is_number)) else { return Ok(()) };
    // Sums follow the labels and at least one column of values, so a title like `Visits, total` does not count.
    let last_heading = |row: &&'a Row| Some((row.cells().skip(2).rfind(|cell| !cell.is_empty())?, row.line));
    let last_headings = filled.iter().take(MAX_ROWS_ABOVE).filter_map(last_heading);
    let is_total = |label: &str| ["total", "totals", "grand total", "sum", "all"].contains(&&clean(label)[..]);
    match last_headings.chain([(last.cell(0), last.line)]).find(|(label, _)| is_total(label)) {
        Some((label, line)) => {
            let error = Error::input(format!("{} heads sums, which belong to no square", quoted(label)));
            Err(in_line(error.with_hint("delete the column and the row of sums"), line))
        }
        None => Ok(()),
    }
}

/// Returns whether the row has `width` cells, followed by none but empty ones.
pub(super) fn fits(row: &Row, width: usize) -> bool {
    row.cells().len() >= width && row.cells().skip(width).all(str::is_empty)
}

pub(super) fn ragged(row: &Row, width: usize) -> Error {
    let message = format!("it has {}, and the other rows have {width}", counted(row.cells().len() as u64, "cell"));
    in_line(Error::input(message).with_hint("give each row a cell for every file, even an empty one"), row.line)
}

/// Returns all that can hold values, which is not an empty line, a title, an index, or words above or before numbers.
fn whole_grid<'a>(rows: &'a [Row], filled: &[&'a Row]) -> Result<Reading<'a>> {
    // Labels and titles are words, so numbers are looked for past the first column, and in the lower half.
    let past_labels = filled.iter().rev().flat_map(|row| row.cells().skip(usize::from(row.cells().len() > 1)));
    let lower_half = filled.iter().rev().take(filled.len().div_ceil(2)).flat_map(|row| row.cells());
    let has_numbers = are_numbers(past_labels) || are_numbers(lower_half);
    let last_width = filled.last().ok_or_else(no_value)?.cells().len();
    let is_heading = |row: &&&Row| {
        let is_alone = row.cells().len() == 1 && last_width > 1;
        let is_unlike_numbers =
            !row.cells().any(is_number) || (row.cells().len() != last_width && is_word(row.cell(0)));
        row.cells().any(is_word) && (is_alone || (has_numbers && is_unlike_numbers))
    };
    let heading_count = filled.iter().take(MAX_ROWS_ABOVE.min(filled.len() - 1)).take_while(is_heading).count();
    let (headings, filled) = filled.split_at(heading_count);

    let rows_of_width = filled.iter().counts_by(|row| row.cells().len());
    // The commonest width wins. On a tie it is the top row's, since `max_by_key` takes the last.
    let widths = filled.iter().rev().map(|row| row.cells().len());
    let width = widths.max_by_key(|width| rows_of_width[width]).unwrap_or(last_width);
    if let Some(row) = filled.iter().find(|row| !fits(row, width)) {
        return Err(ragged(row, width));
    }
    let first_line = headings.last().map_or(0, |heading| heading.line + 1);
    let rows = rows.iter().filter(|row| row.line >= first_line && row.cells().len() >= width).collect();
    let has_named_rows = has_numbers && width > 1 && filled.len() > 1 && filled.iter().all(|row| is_word(row.cell(0)));
    // pandas names every column but its index, which may hold any numbers. A single name may only be a title.
    let skips_first = |header: &&Row| (0..width).all(|column| header.cell(column).is_empty() == (column == 0));
    let has_index = width > 2 && headings.last().is_some_and(skips_first);
    Ok(Reading { rows, columns: usize::from(has_named_rows || has_index)..width })
}

/// Lists every reading, beginning with the whole grid, and takes the first of the board's size. With no size stated, it
/// takes a square reading if only padding is in doubt, and otherwise refuses any doubt.
fn choose(whole: Reading<'_>, board: Option<Size>) -> Result<Reading<'_>> {
    let mut readings = vec![whole.clone()];
    let mut doubts = Vec::new();
    let mut interior_blank = None;
    for trim in [without_title, without_outer_rows, without_outer_columns, without_header, without_index] {
        for (reading, doubt) in readings.clone().iter().filter_map(trim) {
            readings.push(reading);
            doubts.push(doubt);
        }
    }
    // An empty row between others is left out only if the stated board says so.
    let likely_count = readings.len();
    for mut reading in readings.clone() {
        let blank = reading.rows.iter().find(|row| row.is_blank()).map(|row| row.line);
        reading.rows.retain(|row| !row.is_blank());
        if let Some(line) = blank {
            interior_blank.get_or_insert(line);
            readings.push(reading);
        }
    }
    doubts.extend(interior_blank.map(empty_row));
    doubts.extend(list_without_header(&whole));

    let Some(gravest) = doubts.iter().find(|doubt| !doubt.is_padding).or(doubts.first()) else { return Ok(whole) };
    let is_all_padding = doubts.iter().all(|doubt| doubt.is_padding);
    let chosen = match board {
        Some(size) => readings.iter().find(|reading| reading.size() == size).or(Some(&whole)),
        None => readings[..likely_count].iter().find(|reading| reading.is_square()).filter(|_| is_all_padding),
    };
    chosen.cloned().ok_or_else(|| {
        let sizes = readings.iter().map(Reading::size).unique();
        let options: Vec<String> = sizes.map(|(width, height)| format!("`--board {width}x{height}`")).collect();
        let hint = format!("if the grid is meant, give its size: {}", listed(&options, "or"));
        in_line(Error::input(gravest.message).with_hint(hint), gravest.line)
    })
}

fn empty_row(line: usize) -> Doubt {
    Doubt { line, message: "this empty row may or may not be a rank of the board", is_padding: true }
}

/// A spreadsheet pads a title with empty cells, so that it looks like a row of words.
fn without_title<'a>(grid: &Reading<'a>) -> Option<(Reading<'a>, Doubt)> {
    let is_lone = |row: &Row| row.cells().skip(1).all(str::is_empty);
    let count = grid.rows.iter().take_while(|row| is_lone(row)).count();
    let (index, title) = grid.rows[..count].iter().enumerate().rfind(|(_, row)| is_word(row.cell(0)))?;
    let is_unique = grid.rows[index + 1..].iter().all(|row| row.cells().all(|cell| cell != title.cell(0)));
    let doubt = Doubt { line: title.line, message: "this may be a title, or a rank with one word", is_padding: true };
    (count < grid.rows.len() && is_unique)
        .then(|| (Reading { rows: grid.rows[index + 1..].to_vec(), ..grid.clone() }, doubt))
}

fn without_outer_rows<'a>(grid: &Reading<'a>) -> Option<(Reading<'a>, Doubt)> {
    let first = grid.rows.iter().position(|row| !row.is_blank())?;
    let last = grid.rows.iter().rposition(|row| !row.is_blank())?;
    let blank = grid.rows[..first].first().or(grid.rows.get(last + 1))?;
    Some((Reading { rows: grid.rows[first..=last].to_vec(), ..grid.clone() }, empty_row(blank.line)))
}

fn without_outer_columns<'a>(grid: &Reading<'a>) -> Option<(Reading<'a>, Doubt)> {
    let is_filled = |&column: &usize| grid.rows.iter().any(|row| !row.cell(column).is_empty());
    let columns = grid.columns.clone().find(is_filled)?..grid.columns.clone().rfind(is_filled)? + 1;
    let message = "the empty column at the grid's edge may or may not be a file of the board";
    let doubt = Doubt { line: grid.rows[0].line, message, is_padding: true };
    (columns != grid.columns).then(|| (Reading { columns, ..grid.clone() }, doubt))
}

/// pandas numbers the columns from 0, and people letter or name them.
fn without_header<'a>(grid: &Reading<'a>) -> Option<(Reading<'a>, Doubt)> {
    let (header, rows) = grid.rows.split_first()?;
    let next = rows.first()?;
    let texts = |row: &'a Row| grid.columns.clone().map(|column| row.cell(column));
    let labels = SideLabels::of(texts(header))?;
    let width = grid.columns.len() as i64;
    // If the next row carries on the count, the grid only numbers its squares, and both rows are values.
    let counts_on = texts(next).zip(width..).all(|(text, number)| text == number.to_string());
    let is_a_count = labels.counts_from() == Some(0) && !counts_on && !texts(header).any(has_decimals);
    let are_names = || {
        !matches!(labels, SideLabels::Numbers(_)) && stand_apart(texts(header), rows.iter().flat_map(|&row| texts(row)))
    };
    let is_header = width > 1 && (is_a_count || are_names());
    let doubt = Doubt { line: header.line, message: "this row may be a header or values", is_padding: false };
    is_header.then(|| (Reading { rows: rows.to_vec(), ..grid.clone() }, doubt))
}

/// pandas numbers the rows from 0, and people number the ranks of a square board.
fn without_index<'a>(grid: &Reading<'a>) -> Option<(Reading<'a>, Doubt)> {
    let texts = grid.rows.iter().map(|row| row.cell(grid.columns.start));
    let labels = SideLabels::of(texts.clone()).filter(|_| !texts.clone().any(has_decimals))?;
    let rest = Reading { columns: grid.columns.start + 1..grid.columns.end, ..grid.clone() };
    let may_be_index =
        labels.counts_from() == Some(0) || (labels.is_a_count() && rest.is_square() && grid.rows.len() > 2);
    let doubt =
        Doubt { line: grid.rows[0].line, message: "the first column may be labels or values", is_padding: false };
    (may_be_index && grid.rows.len() > 1 && !rest.columns.is_empty()).then_some((rest, doubt))
}

fn has_decimals(number: &str) -> bool {
    number.contains(['.', ','])
}

/// Three columns whose first two name a different square in every row are likelier a list than a narrow grid.
fn list_without_header(grid: &Reading<'_>) -> Option<Doubt> {
    let square = |row: &&Row| Some((whole_number(row.cell(0))?, whole_number(row.cell(1))?));
    let squares: HashSet<(i64, i64)> = grid.rows.iter().map(square).collect::<Option<_>>()?;
    let (xs, ys): (HashSet<i64>, HashSet<i64>) = squares.iter().copied().unzip();
    let is_list = squares.len() == grid.rows.len() && xs.len().max(ys.len()) < squares.len();
    let message = "these rows may be a grid, or a list that lacks a header like `x,y,value`";
    (grid.columns.len() == 3 && grid.rows.len() > 3 && is_list).then(|| Doubt {
        line: grid.rows[0].line,
        message,
        is_padding: false,
    })
}
