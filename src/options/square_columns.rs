//! The columns that say which square a row is about, in a table of a walk or of values.

use std::borrow::Borrow;

use crate::chess::{Board, Square};
use crate::error::{Error, Result};
use crate::text::delimited::{Row, Separator, whole_number};

#[derive(Clone, Copy)]
pub(super) enum SquareColumns {
    Square(usize),
    XAndY(usize, usize),
    /// Rows count from the top, so the squares must pass through [`rows_as_ranks`].
    ColumnAndRow(usize, usize),
    /// A file is a letter or a number. Both files and ranks count from 1.
    FileAndRank(usize, usize),
}

impl SquareColumns {
    pub fn find(names: &[&str]) -> Option<Self> {
        let pair = |first: &[&str], second: &[&str]| column(names, first).zip(column(names, second));
        (pair(&["x"], &["y"]).map(|(x, y)| Self::XAndY(x, y)))
            .or_else(|| column(names, &["square"]).map(Self::Square))
            .or_else(|| pair(&["col", "column"], &["row"]).map(|(x, y)| Self::ColumnAndRow(x, y)))
            .or_else(|| pair(&["file"], &["rank"]).map(|(x, y)| Self::FileAndRank(x, y)))
    }

    pub fn indices(self) -> [usize; 2] {
        match self {
            Self::Square(column) => [column; 2],
            Self::XAndY(x, y) | Self::ColumnAndRow(x, y) | Self::FileAndRank(x, y) => [x, y],
        }
    }

    pub fn square(self, row: &Row) -> Result<Square> {
        let [x, y] = self.indices().map(|column| row.cell(column));
        match self {
            Self::Square(_) => x.trim_end_matches(':').parse(),
            Self::XAndY(..) | Self::ColumnAndRow(..) => square_at(x, y),
            Self::FileAndRank(..) => match (whole_number(x), whole_number(y)) {
                (Some(..=0), _) | (_, Some(..=0)) => Err(Error::input("files and ranks count from 1")
                    .with_hint("to count from 0, call the columns `x` and `y`")),
                (Some(file), Some(rank)) => Ok(Square::new(file - 1, rank - 1)),
                (None, Some(rank)) => format!("{x}{rank}").parse(),
                (_, None) => format!("{x}{y}").parse(),
            },
        }
    }
}

/// Returns the column that has the first of the `wanted` names. NumPy writes a header as a comment.
pub(super) fn column(names: &[&str], wanted: &[&str]) -> Option<usize> {
    let is = |name: &str, wanted: &str| name.trim_start_matches(['#', ' ']).eq_ignore_ascii_case(wanted);
    wanted.iter().find_map(|wanted| names.iter().position(|name| is(name, wanted)))
}

/// Returns the name of each column of `rows`. Where only spaces separate cells, NumPy's `#` heads no column, and the
/// index that pandas and R print has no heading.
pub(super) fn column_names(
    header: &Row,
    mut rows: impl Iterator<Item = impl Borrow<Row>>,
    separator: Separator,
) -> Vec<&str> {
    let is_spaced = separator == Separator::Spaces;
    let mut names: Vec<&str> = header.cells().skip(usize::from(is_spaced && header.cell(0) == "#")).collect();
    let has_index = |row: &Row| row.cells().len() == names.len() + 1 && whole_number(row.cell(0)).is_some();
    if is_spaced && names.len() > 1 && rows.all(|row| has_index(row.borrow())) {
        names.insert(0, "");
    }
    names
}

/// Reads two cells or words as `x` and `y`.
pub(super) fn square_at(x: &str, y: &str) -> Result<Square> {
    whole_number(x).zip(whole_number(y)).map_or_else(|| format!("{x},{y}").parse(), |(x, y)| Ok(Square::new(x, y)))
}

/// Turns columns and rows from the top into squares. They count from 0, or from 1 if only that fits the board.
/// If the walk may fall, its last square need not be on the board.
pub(super) fn rows_as_ranks(cells: &[Square], board: Board, may_fall: bool) -> Vec<Square> {
    let on_board = &cells[..cells.len() - usize::from(may_fall)];
    let lowered = |cell: Square, by: i64| Square::new(cell.x.saturating_sub(by), cell.y.saturating_sub(by));
    let fits = |first: i64| on_board.iter().all(|&cell| board.contains(lowered(cell, first)));
    let first = i64::from(!fits(0) && fits(1));
    let top = i64::from(board.height()) - 1;
    cells.iter().map(|&cell| lowered(cell, first)).map(|cell| Square::new(cell.x, top.saturating_sub(cell.y))).collect()
}
