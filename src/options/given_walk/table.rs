//! Walks as a table with a square in each row, under a header: `x` and `y`, `row` and `col`, or `square`.

use std::collections::{BTreeMap, HashMap};

use super::saved_for::{Blocks, SavedFor};
use super::{GivenWalk, Squares, list, square_at, whole_number, within_line};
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

/// One row of the table.
#[derive(Clone, Copy)]
struct Stop {
    line: usize,
    /// Cases are numbered in the order in which they first appear.
    case: usize,
    step: Option<i64>,
    square: Square,
}

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    let Some(header) = lines(text).take(MAX_HEADER_LINE).zip(1..).find_map(|(text, line)| Header::read(text, line))
    else {
        return Ok(None);
    };
    let table = Table::with_separator(text, header.separator)?;
    let (mut stops, mut labels, mut case_numbers) = (Vec::new(), Vec::new(), HashMap::new());
    for row in table.rows().filter(|row| row.line > header.line && holds_a_stop(row)) {
        let label = header.case.map(|column| column.map(|column| clean(row.cell(column))).unwrap_or_default());
        let case = *case_numbers.entry(label).or_insert_with_key(|label| {
            labels.push(label.clone());
            labels.len() - 1
        });
        let step = header.step.and_then(|column| whole_number(row.cell(column)));
        let square = header.square(&row).map_err(|error| within_line(error, row.line))?;
        stops.push(Stop { line: row.line, case, step, square });
    }
    let walk = |stops: Vec<Stop>| {
        let squares = stops.iter().map(|stop| stop.square).collect();
        let is_from_top = matches!(header.square, SquareColumns::ColumnAndRow(..));
        let squares = if is_from_top { Squares::FromTop(squares) } else { Squares::Exact(squares) };
        GivenWalk { squares, saved_for: saved_for(&labels[stops[0].case]) }
    };
    let mut walks = Vec::new();
    for stops in by_case(stops) {
        walks.extend(in_order_of_steps(stops)?.into_iter().map(walk));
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
            SquareColumns::XAndY(x, y) | SquareColumns::ColumnAndRow(x, y) => square_at(row.cell(x), row.cell(y)),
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

/// Gathers the rows of each case, which a sort may have mixed. If a case lacks the lowest step, its label is a slip
/// within a walk, and the rows stay as they are.
fn by_case(stops: Vec<Stop>) -> Vec<Vec<Stop>> {
    let lowest = stops.iter().map(|stop| stop.step).min();
    let mut cases: BTreeMap<usize, Vec<Stop>> = BTreeMap::new();
    for &stop in &stops {
        cases.entry(stop.case).or_default().push(stop);
    }
    let are_whole = cases.values().all(|stops| stops.iter().any(|stop| Some(stop.step) == lowest));
    if are_whole { cases.into_values().collect() } else { vec![stops] }
}

/// Sorts stops by their steps, and begins another walk wherever the lowest step comes again.
fn in_order_of_steps(mut stops: Vec<Stop>) -> Result<Vec<Vec<Stop>>> {
    if let Some(stepless) = stops.iter().find(|stop| stop.step.is_none()) {
        if stops.iter().filter_map(|stop| stop.step).is_sorted() {
            return Ok(vec![stops]);
        }
        let error = Error::input("its step is no whole number, so the rows cannot be put in order");
        return Err(within_line(error.with_hint("number every row"), stepless.line));
    }
    if stops[0].step > stops[stops.len() - 1].step {
        stops.reverse();
    }
    let lowest = stops.iter().filter_map(|stop| stop.step).min();
    let is_one_walk = stops.iter().filter(|stop| stop.step == lowest).count() == 1;
    let sorted = |walk: &mut [Stop]| {
        walk.sort_by_key(|stop| stop.step);
        walk.to_vec()
    };
    Ok(stops.chunk_by_mut(|_, next| is_one_walk || next.step != lowest).map(sorted).collect())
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
