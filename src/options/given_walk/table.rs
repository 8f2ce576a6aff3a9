//! Walks as a table with a square in each row, under a header: `x` and `y`, `row` and `col`, `file` and `rank`,
//! or `square`.

use std::collections::{BTreeMap, HashMap};

use super::saved_for::{SavedBlocks, SavedFor};
use super::{GivenWalk, Squares, list};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::options::square_columns::{SquareColumns, column, column_names};
use crate::text::delimited::{Row, Separator, Table, in_line, whole_number};
use crate::text::parse::{clean, lines};

/// A title may stand above the header, which must come within this many lines.
const MAX_HEADER_LINE: usize = 20;

struct Header {
    square: SquareColumns,
    width: usize,
    step: Option<usize>,
    /// Our own CSV has the columns `knight`, `board`, `topology` and perhaps `from`.
    case_columns: [Option<usize>; 4],
}

/// One row of the table.
#[derive(Clone, Copy)]
struct Stop {
    line: usize,
    /// Cases are numbered in the order in which they first appear.
    case_number: usize,
    step: Option<i64>,
    square: Square,
}

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    let mut first_lines = lines(text).take(MAX_HEADER_LINE).zip(1..);
    let found = first_lines.find_map(|(line, number)| Some((number, separator_of_header(line)?)));
    let Some((header_line, separator)) = found else { return Ok(None) };
    let table = Table::with_separator(text, separator)?;
    let rows = || table.rows().filter(|row| row.line > header_line && holds_a_stop(row));
    let header = table.rows().find(|row| row.line == header_line);
    let Some(header) = header.and_then(|row| Header::new(&column_names(&row, rows(), separator))) else {
        return Ok(None);
    };
    let (mut stops, mut labels, mut case_numbers) = (Vec::new(), Vec::new(), HashMap::new());
    for row in rows() {
        let label = header.case_columns.map(|column| column.map(|column| clean(row.cell(column))).unwrap_or_default());
        let case_number = *case_numbers.entry(label).or_insert_with_key(|label| {
            labels.push(label.clone());
            labels.len() - 1
        });
        let step = header.step.and_then(|column| whole_number(row.cell(column)));
        let square = header.square(&row).map_err(|error| in_line(error, row.line))?;
        stops.push(Stop { line: row.line, case_number, step, square });
    }
    let walk = |stops: Vec<Stop>| {
        let squares = stops.iter().map(|stop| stop.square).collect();
        let is_from_top = matches!(header.square, SquareColumns::ColumnAndRow(..));
        let squares = if is_from_top { Squares::FromTop(squares) } else { Squares::Exact(squares) };
        GivenWalk { squares, saved_for: saved_for(&labels[stops[0].case_number]) }
    };
    let mut walks = Vec::new();
    for stops in by_case(stops) {
        walks.extend(in_order_of_steps(stops)?.into_iter().map(walk));
    }
    Ok(Some(walks))
}

/// A comment holds no stop, and nor does a blank row or the rule under a header.
fn holds_a_stop(row: &Row) -> bool {
    // A spreadsheet's `#N/A` begins like a comment, but `without_comment` keeps it.
    let is_comment = row.cell(0).starts_with('#') && list::without_comment(row.cell(0)).is_empty();
    !is_comment && row.cells().any(|cell| cell.contains(|letter| !"-:=+".contains(letter)))
}

/// Returns `None` unless the line is a header. A title or a comment may speak of a square, or of x and y, too.
fn separator_of_header(line: &str) -> Option<Separator> {
    let table = Table::read(line).ok()?;
    let row = table.rows().next()?;
    let header = Header::new(&row.cells().collect::<Vec<_>>())?;
    let square_count = if let SquareColumns::Square(_) = header.square { 1 } else { 2 };
    let has_other_words = header.width > square_count + usize::from(header.step.is_some());
    let is_prose = table.separator() == Separator::Spaces && has_other_words;
    (!is_prose && !row.cell(0).starts_with("# ")).then_some(table.separator())
}

impl Header {
    fn new(names: &[&str]) -> Option<Self> {
        let case_columns = match ["knight", "board", "topology", "from"].map(|name| column(names, &[name])) {
            ours @ [Some(_), Some(_), Some(_), _] => ours,
            _ => [None; 4],
        };
        let step = column(names, &["step", "move", "order"]);
        Some(Self { square: SquareColumns::find(names)?, width: names.len(), step, case_columns })
    }

    fn square(&self, row: &Row) -> Result<Square> {
        match self.square {
            // The table has no other column, so a comma in a row is within its square.
            SquareColumns::Square(_) if self.width == 1 => sole_square(&row.cells().collect::<Vec<_>>().join(" ")),
            SquareColumns::Square(column) => sole_square(row.cell(column)),
            columns => columns.square(row),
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

/// Gathers the rows of each case, which a sort may have mixed. If any case lacks the table's lowest step, its label is
/// taken for a typing error, and all the rows are one group.
fn by_case(stops: Vec<Stop>) -> Vec<Vec<Stop>> {
    let lowest = stops.iter().map(|stop| stop.step).min();
    let mut cases: BTreeMap<usize, Vec<Stop>> = BTreeMap::new();
    for &stop in &stops {
        cases.entry(stop.case_number).or_default().push(stop);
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
        return Err(in_line(error.with_hint("number every row"), stepless.line));
    }
    // A table written backwards is turned round, so that each walk begins at its lowest step.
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
    let (size, blocks) = board
        .split_once('-')
        .map_or((&board[..], SavedBlocks::None), |(size, hash)| (size, SavedBlocks::Hash(hash.to_owned())));
    let (knight, size, topology) = (knight.clone(), size.to_owned(), topology.clone());
    (!knight.is_empty()).then_some(SavedFor::Options { knight, size, topology, blocks })
}
