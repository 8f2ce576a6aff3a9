//! Walks as a table with a square in each row, under a header: `x` and `y`, `row` and `col`, or `square`.

use std::collections::HashMap;

use super::saved_for::{Blocks, SavedFor};
use super::{GivenWalk, Squares, list, within_line, without_decimals};
use crate::chess::{Board, Square};
use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Row, Separator, Table};
use crate::text::parse::{clean, lines};

/// A title may stand above the header, which must come within this many lines.
const MAX_HEADER_LINE: usize = 20;

/// The columns that say which square a row is.
#[derive(Clone, Copy)]
enum SquareColumns {
    XAndY(usize, usize),
    ColumnAndRow(usize, usize),
    Square(usize),
    /// The table has no other column, so a comma in a row is within its square.
    OnlySquare,
}

struct Header {
    line: usize,
    separator: Separator,
    square: SquareColumns,
    step: Option<usize>,
    /// Our own CSV has the columns `knight`, `board`, `topology` and `from`.
    case: [Option<usize>; 4],
}

/// A row's square, with its step if it has one.
type Stop = (Option<i64>, Square);

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    let Some(header) = lines(text).take(MAX_HEADER_LINE).zip(1..).find_map(|(text, line)| Header::read(text, line))
    else {
        return Ok(None);
    };
    let table = Table::with_separator(text, header.separator)?;
    let mut cases: Vec<([String; 4], Vec<Stop>)> = Vec::new();
    let mut index_of_case = HashMap::new();
    for row in table.rows().filter(|row| row.line > header.line && holds_a_stop(row)) {
        let case = header.case.map(|column| column.map(|column| clean(row.cell(column))).unwrap_or_default());
        let index = *index_of_case.entry(case).or_insert_with_key(|case| {
            cases.push((case.clone(), Vec::new()));
            cases.len() - 1
        });
        let step = header.step.and_then(|column| without_decimals(row.cell(column)).parse().ok());
        cases[index].1.push((step, header.square(&row).map_err(|error| within_line(error, row.line))?));
    }
    let mut walks = Vec::new();
    for (case, stops) in cases {
        for squares in in_order_of_steps(stops) {
            let is_from_top = matches!(header.square, SquareColumns::ColumnAndRow(..));
            let squares = if is_from_top { Squares::FromTop(squares) } else { Squares::Exact(squares) };
            walks.push(GivenWalk { squares, saved_for: saved_for(&case) });
        }
    }
    Ok(Some(walks))
}

/// A comment holds no stop, and nor does a blank row or the rule under a header.
fn holds_a_stop(row: &Row) -> bool {
    let is_comment = row.cell(0).starts_with('#') && list::without_comment(row.cell(0)).is_empty();
    !is_comment && row.cells().any(|cell| cell.contains(|letter| !"-:=+".contains(letter)))
}

impl Header {
    fn read(text: &str, line: usize) -> Option<Self> {
        let table = Table::read(text).ok()?;
        let names: Vec<String> = table.rows().next()?.cells().map(clean).collect();
        let column = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
        let pair = |first: &[&str], second: &[&str]| column(first).zip(column(second));
        let step = column(&["step", "move", "order"]);
        let square = if let Some((x, y)) = pair(&["x"], &["y"]) {
            SquareColumns::XAndY(x, y)
        } else if let Some((column, row)) = pair(&["col", "column"], &["row"]) {
            SquareColumns::ColumnAndRow(column, row)
        } else {
            let column = column(&["square"])?;
            if names.len() == 1 { SquareColumns::OnlySquare } else { SquareColumns::Square(column) }
        };
        // A title or a comment may speak of a square, or of x and y.
        let known_count = usize::from(step.is_some()) + if matches!(square, SquareColumns::Square(_)) { 1 } else { 2 };
        let is_prose = table.separator() == Separator::Spaces && names.len() > known_count;
        if is_prose || names[0].starts_with("# ") {
            return None;
        }
        let case = ["knight", "board", "topology", "from"].map(|name| column(&[name]));
        let case = if case[..3].contains(&None) { [None; 4] } else { case };
        Some(Self { line, separator: table.separator(), square, step, case })
    }

    fn square(&self, row: &Row) -> Result<Square> {
        match self.square {
            SquareColumns::XAndY(x, y) | SquareColumns::ColumnAndRow(x, y) => {
                [x, y].map(|column| without_decimals(row.cell(column))).join(",").parse()
            }
            SquareColumns::OnlySquare => sole_square(&row.cells().collect::<Vec<_>>().join(" ")),
            SquareColumns::Square(column) => sole_square(row.cell(column)),
        }
    }
}

fn sole_square(text: &str) -> Result<Square> {
    match list::squares_in(text)?[..] {
        [square] => Ok(square),
        _ => {
            Err(Error::input(format!("{} is not one square", quoted(text))).with_hint("write one in each row, like d4"))
        }
    }
}

/// Sorts one case's stops by their steps, if all have one. Another walk begins wherever the lowest step comes again.
fn in_order_of_steps(mut stops: Vec<Stop>) -> Vec<Vec<Square>> {
    let squares = |stops: &[Stop]| stops.iter().map(|&(_, square)| square).collect();
    let Some(Some(lowest)) = stops.iter().map(|&(step, _)| step).min() else { return vec![squares(&stops)] };
    if stops[0].0 > stops[stops.len() - 1].0 {
        stops.reverse();
    }
    let is_one_walk = stops.iter().filter(|&&(step, _)| step == Some(lowest)).count() == 1;
    let sorted = |walk: &mut [Stop]| {
        walk.sort_by_key(|&(step, _)| step);
        squares(walk)
    };
    stops.chunk_by_mut(|_, next| is_one_walk || next.0 != Some(lowest)).map(sorted).collect()
}

fn saved_for([knight, board, topology, _]: &[String; 4]) -> Option<SavedFor> {
    let (size, blocks) =
        board.split_once('-').map_or((&board[..], Blocks::None), |(size, hash)| (size, Blocks::Hash(hash.to_owned())));
    let (knight, size, topology) = (knight.clone(), size.to_owned(), topology.clone());
    (!knight.is_empty()).then_some(SavedFor::Options { knight, size, topology, blocks })
}

/// Turns columns and rows from the top into squares. They count from 0, or from 1 if only that fits the board.
pub(super) fn rows_as_ranks(cells: &[Square], board: Board, may_fall: bool) -> Vec<Square> {
    let on_board = &cells[..cells.len() - usize::from(may_fall)];
    let lowered = |cell: Square, by: i64| Square::new(cell.x.saturating_sub(by), cell.y.saturating_sub(by));
    let fits = |first: i64| on_board.iter().all(|&cell| board.contains(lowered(cell, first)));
    let first = i64::from(!fits(0) && fits(1));
    let top = i64::from(board.height()) - 1;
    cells.iter().map(|&cell| lowered(cell, first)).map(|cell| Square::new(cell.x, top.saturating_sub(cell.y))).collect()
}
