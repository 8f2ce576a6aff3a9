//! Values as a list, with a row for each square.

use super::cells::{is_number, whole_number};
use super::labels::MAX_ROWS_ABOVE;
use super::{Cell, Found, Layout, in_line};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::text::delimited::Row;
use crate::text::parse::clean;
use crate::text::prose::{counted, listed};

/// These columns hold no values: they are an index, or what our own CSV says of its case.
const OTHER_COLUMNS: [&str; 10] =
    ["", "index", "unnamed: 0", "x", "y", "square", "knight", "board", "topology", "from"];

/// The columns that say which square a row is about.
#[derive(Clone, Copy)]
enum Position {
    Square(usize),
    Coordinates {
        x: usize,
        y: usize,
    },
    /// Rows are counted from the top.
    Matrix {
        row: usize,
        column: usize,
    },
    /// A file is a letter, and ranks count from 1.
    Chess {
        file: usize,
        rank: usize,
    },
}

impl Position {
    fn in_header(header: &Row) -> Option<Self> {
        let find = |name: &str| {
            // NumPy writes a header as a comment.
            header.cells().position(|cell| cell.trim_start_matches(['#', ' ']).eq_ignore_ascii_case(name))
        };
        let coordinates = || Some(Self::Coordinates { x: find("x")?, y: find("y")? });
        let matrix = || Some(Self::Matrix { row: find("row")?, column: find("col").or(find("column"))? });
        let chess = || Some(Self::Chess { file: find("file")?, rank: find("rank")? });
        coordinates().or(find("square").map(Self::Square)).or_else(matrix).or_else(chess)
    }

    fn columns(self) -> [usize; 2] {
        match self {
            Self::Square(column) => [column; 2],
            Self::Coordinates { x, y } | Self::Matrix { column: x, row: y } | Self::Chess { file: x, rank: y } => {
                [x, y]
            }
        }
    }

    fn square(self, row: &Row) -> Result<Square> {
        let [across, up] = self.columns().map(|column| row.cell(column));
        let whole = |text: &str| {
            let refusal = || Error::input(format!("{} is not a coordinate", quoted(text)));
            whole_number(text).ok_or_else(|| refusal().with_hint("write a whole number"))
        };
        match self {
            Self::Square(_) => across.parse(),
            Self::Coordinates { .. } | Self::Matrix { .. } => Ok(Square::new(whole(across)?, whole(up)?)),
            Self::Chess { .. } => format!("{across}{}", whole(up)?).parse(),
        }
    }
}

/// Returns `None` if the rows are no list, and so may be a grid.
pub(super) fn find(rows: &[Row]) -> Result<Option<Found<'_>>> {
    let filled: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
    for (index, header) in filled.iter().enumerate().take(MAX_ROWS_ABOVE) {
        let below = &filled[index + 1..];
        // A grid of words may hold an `x` and a `y` too, but has no coordinates under them.
        let has_positions = |position: &Position| {
            let is_placed = |row: &&Row| is_number(row.cell(position.columns()[1])) || position.square(row).is_ok();
            let is_only_row = below.is_empty() && filled[..index].iter().all(|title| title.cells().len() == 1);
            is_only_row || below.iter().any(is_placed)
        };
        if let Some(position) = Position::in_header(header).filter(has_positions) {
            let column = value_column(header, position).map_err(|error| in_line(error, header.line))?;
            return list(below, position, column, header.cell(column), header.cells().len()).map(Some);
        }
    }
    // A square and a value need no header, or may have any.
    let names_a_square =
        |row: &&Row| row.cell(0).starts_with(char::is_alphabetic) && row.cell(0).parse::<Square>().is_ok();
    let is_pair =
        |row: &&Row| row.cells().len() == 2 && row.cell(1).parse::<Square>().map_or(true, |_| is_number(row.cell(1)));
    let (above, pairs) = filled.split_at(filled.iter().position(names_a_square).unwrap_or(filled.len()));
    if 2 * pairs.iter().filter(|row| names_a_square(row) && is_pair(row)).count() <= filled.len() {
        return Ok(None);
    }
    list(pairs, Position::Square(0), 1, above.last().map_or("", |header| header.cell(1)), 2).map(Some)
}

fn value_column(header: &Row, position: Position) -> Result<usize> {
    let name = |column: usize| clean(header.cell(column));
    let may_hold_values =
        |column: &usize| !position.columns().contains(column) && !OTHER_COLUMNS.contains(&&name(*column)[..]);
    let columns: Vec<usize> = (0..header.cells().len()).filter(may_hold_values).collect();
    // A column called `knight` or the like is the author's own if there is no other.
    let named =
        || (0..header.cells().len()).filter(|column| !position.columns().contains(column) && !name(*column).is_empty());
    let columns = if columns.is_empty() && named().count() == 1 { named().collect() } else { columns };
    match (&columns[..], columns.iter().find(|&&column| name(column) == "value")) {
        (&[column], _) | (_, Some(&column)) => Ok(column),
        ([], _) => Err(Error::input("the header names no column of values").with_hint("add one, as in `x,y,wins`")),
        _ => {
            let names: Vec<String> = columns.iter().take(5).map(|&column| quoted(header.cell(column))).collect();
            Err(Error::input(format!("the values may be {}", listed(&names, "or")))
                .with_hint("keep one of those columns, or call it `value`"))
        }
    }
}

fn list<'a>(rows: &[&'a Row], position: Position, column: usize, name: &'a str, width: usize) -> Result<Found<'a>> {
    let cell = |row: &'a Row| {
        if row.cells().skip(width).any(|cell| !cell.is_empty()) {
            let message = format!("it has {}, and the header has {width}", counted(row.cells().len() as u64, "cell"));
            return Err(Error::input(message).with_hint("put quotes round a cell that holds the separator"));
        }
        Ok(Cell { square: position.square(row)?, line: row.line, text: row.cell(column) })
    };
    let cells = rows.iter().map(|row| cell(row).map_err(|error| in_line(error, row.line))).collect::<Result<_>>()?;
    let layout = if let Position::Matrix { .. } = position { Layout::ListFromTop } else { Layout::List };
    // A column called `value` says nothing of what the values are.
    Ok(Found { name: if clean(name) == "value" { "" } else { name }, layout, cells })
}
