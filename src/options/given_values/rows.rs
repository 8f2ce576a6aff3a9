//! Values as a list, with a row for each square.

use super::cells::is_number;
use super::labels::MAX_ROWS_ABOVE;
use super::{Cell, Found, Layout};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::options::square_columns::{SquareColumns, column_names};
use crate::text::delimited::{Row, Separator, in_line};
use crate::text::parse::clean;
use crate::text::prose::{counted, listed};

/// These columns hold no values: they are an index, or what our own CSV says of its case.
const OTHER_COLUMNS: [&str; 9] = ["index", "unnamed: 0", "x", "y", "square", "knight", "board", "topology", "from"];

/// Returns `None` if the rows are no list, and so may be a grid. `filled` are the rows that are not blank.
pub(super) fn find<'a>(filled: &[&'a Row], separator: Separator) -> Result<Option<Found<'a>>> {
    for (index, &header) in filled.iter().enumerate().take(MAX_ROWS_ABOVE) {
        let below = &filled[index + 1..];
        let names = column_names(header, below.iter().copied(), separator);
        // A grid of words may hold an `x` and a `y` too, but has no coordinates under them.
        let heads_squares = |columns: &SquareColumns| {
            let is_placed = |row: &&Row| is_number(row.cell(columns.indices()[1])) || columns.square(row).is_ok();
            let is_only_row = below.is_empty() && filled[..index].iter().all(|title| title.cells().len() == 1);
            is_only_row || below.iter().any(is_placed)
        };
        if let Some(squares) = SquareColumns::find(&names).filter(heads_squares) {
            let values_at = value_column(&names, squares).map_err(|error| in_line(error, header.line))?;
            return read_list(below, &names, squares, values_at).map(Some);
        }
    }
    // Rows like `d4,7` need no header, or may have any. They are a list if they are more than half of the rows.
    let squares = SquareColumns::Square(0);
    // Three letters, as in `row1`, are likelier a grid's label than a file.
    let names_a_square = |row: &&Row| {
        matches!(row.cell(0).find(|letter: char| !letter.is_alphabetic()), Some(1 | 2)) && squares.square(row).is_ok()
    };
    let has_one_value =
        |row: &&Row| row.cells().len() == 2 && (is_number(row.cell(1)) || Square::parse_short(row.cell(1)).is_none());
    let (above, pairs) = filled.split_at(filled.iter().position(names_a_square).unwrap_or(filled.len()));
    if 2 * pairs.iter().filter(|row| names_a_square(row) && has_one_value(row)).count() <= filled.len() {
        return Ok(None);
    }
    let values_at = 1;
    read_list(pairs, &["", above.last().map_or("", |header| header.cell(values_at))], squares, values_at).map(Some)
}

fn value_column(names: &[&str], squares: SquareColumns) -> Result<usize> {
    let name = |column: usize| clean(names[column]);
    let named: Vec<usize> =
        (0..names.len()).filter(|column| !squares.indices().contains(column) && !names[*column].is_empty()).collect();
    // A column called `knight` or the like is the author's own if there is no other.
    let may_hold_values = |&column: &usize| named.len() == 1 || !OTHER_COLUMNS.contains(&&name(column)[..]);
    let columns: Vec<usize> = named.iter().copied().filter(may_hold_values).collect();
    match (&columns[..], columns.iter().find(|&&column| name(column) == "value")) {
        (&[column], _) | (_, Some(&column)) => Ok(column),
        ([], _) => Err(Error::input("the header names no column of values").with_hint("add one, as in `x,y,wins`")),
        _ => {
            let choices: Vec<String> = columns.iter().take(5).map(|&column| quoted(names[column])).collect();
            Err(Error::input(format!("the values may be {}", listed(&choices, "or")))
                .with_hint("keep one of those columns, or call it `value`"))
        }
    }
}

fn read_list<'a>(rows: &[&'a Row], names: &[&'a str], squares: SquareColumns, values_at: usize) -> Result<Found<'a>> {
    let (name, width) = (names[values_at], names.len());
    let cell = |row: &'a Row| {
        if row.cells().skip(width).any(|cell| !cell.is_empty()) {
            let message = format!("it has {}, and the header has {width}", counted(row.cells().len() as u64, "cell"));
            return Err(Error::input(message).with_hint("put quotes round a cell that holds the separator"));
        }
        Ok(Cell { square: squares.square(row)?, line: row.line, text: row.cell(values_at) })
    };
    let cells = rows.iter().map(|row| cell(row).map_err(|error| in_line(error, row.line))).collect::<Result<_>>()?;
    let layout = if let SquareColumns::ColumnAndRow(..) = squares { Layout::ListFromTop } else { Layout::List };
    // A column called `value` says nothing of what the values are.
    Ok(Found { name: if clean(name) == "value" { "" } else { name }, layout, cells })
}
