//! A matrix as JSON, CSV, text and TeX, with its states' names along both sides.

use serde::Serialize;

use super::csv::{float, sheet};
use super::json::{Lazy, document};
use super::tex;
use super::wording::Wording;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::graph::chain::Outside;
use crate::analysis::markov::matrix::{Matrix, MatrixQuery, Part};
use crate::chess::Case;
use crate::figure::ResolvedLook;
use crate::scene::{Section, Sheet, Table};
use crate::text::prose::{Digits, counted, superscript, walk_in_words};

const DEFAULT_DIGITS: usize = 6;
/// A matrix that takes more pages of TeX is of no use to a reader.
pub(crate) const MAX_TEX_PAGES: f64 = 50.0;

#[derive(Serialize)]
struct Keys<'a, E> {
    rows: &'a [String],
    columns: &'a [String],
    values: &'a [Vec<f64>],
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<E>,
}

pub(crate) fn json(cases: &[Case], matrix: &Matrix) -> impl Serialize {
    document(cases, move |_| {
        let exact = matrix
            .exact
            .as_ref()
            .map(|rows| Lazy(move || rows.iter().map(|row| Lazy(move || row.iter().map(Fraction::to_string)))));
        Keys { rows: &matrix.rows, columns: &matrix.columns, values: &matrix.values, exact }
    })
}

fn header(matrix: &Matrix, corner: &str, name: impl Fn(&str) -> String) -> Vec<String> {
    std::iter::once(corner.to_owned()).chain(matrix.columns.iter().map(|state| name(state))).collect()
}

/// Returns a fraction if the matrix is exact, and otherwise a decimal.
fn entry(matrix: &Matrix, row: usize, column: usize, decimal: impl Fn(f64) -> String) -> String {
    match &matrix.exact {
        Some(exact) => exact[row][column].to_string(),
        None => decimal(matrix.values[row][column]),
    }
}

fn row(matrix: &Matrix, row: usize, name: impl Fn(&str) -> String, decimal: impl Fn(f64) -> String) -> Vec<String> {
    let entries = (0..matrix.columns.len()).map(|column| entry(matrix, row, column, &decimal));
    std::iter::once(name(&matrix.rows[row])).chain(entries).collect()
}

pub(crate) fn csv(matrix: &Matrix) -> Sheet<'_> {
    let rows = (0..matrix.rows.len()).map(|index| row(matrix, index, str::to_owned, float));
    sheet(&header(matrix, "state", str::to_owned), rows)
}

fn caption(case: &Case, query: MatrixQuery) -> String {
    let what = match query.part {
        Part::P | Part::Q if query.power != 1 => format!("the chances after {}", counted(query.power, "step")),
        Part::P => "the chances of one step".to_owned(),
        Part::Q => "the chances of one step that stays on the board".to_owned(),
        Part::R => "the chances of one step off the board".to_owned(),
        Part::F => "the expected visits".to_owned(),
        Part::B => "the chances of where the walk ends".to_owned(),
    };
    let merged =
        if query.orbits { " Symmetric squares are merged into orbits, each named after its first square." } else { "" };
    let walk = walk_in_words(query.outside != Outside::None);
    format!("for the {}: {what}, from the state of each row. {walk}.{merged}", case.without_start())
}

pub(crate) fn text<'a>(
    case: &'a Case,
    matrix: &'a Matrix,
    query: MatrixQuery,
    digits: Digits,
    look: &'a ResolvedLook,
) -> Vec<Section<'a>> {
    let wording = Wording::new(look, std::slice::from_ref(case));
    let power = if query.power == 1 { String::new() } else { superscript(query.power as i64) };
    let name = move |state: &str| wording.state(case, state);
    let table = Table::new(matrix.rows.len() + 1, move |index| match index.checked_sub(1) {
        None => header(matrix, "", name),
        Some(index) => row(matrix, index, name, |value| digits.rounded(value, DEFAULT_DIGITS)),
    });
    let caption = wording.note(format!("{:?}{power} {}", query.part, caption(case, query)));
    caption.into_iter().chain([Section::Table(table)]).collect()
}

pub(crate) fn tex<'a>(
    case: &'a Case,
    matrix: &'a Matrix,
    query: MatrixQuery,
    digits: Digits,
    look: &'a ResolvedLook,
) -> Vec<Section<'a>> {
    let wording = Wording::new(look, std::slice::from_ref(case));
    let symbol =
        if query.power == 1 { format!("{:?}", query.part) } else { format!("{:?}^{{{}}}", query.part, query.power) };
    let mut sections = Vec::from_iter(wording.note(format!(r"\({symbol}\) {}", tex::paragraph(&caption(case, query)))));
    let name = move |state: &str| state_in_tex(&wording.state(case, state));
    let decimal = move |value| digits.rounded(value, DEFAULT_DIGITS);
    let table = tex::Table {
        corner: symbol.clone(),
        headers: matrix.columns.iter().map(|state| name(state)).collect(),
        alignment: if query.exact { "c" } else { "l" },
        rows: matrix.rows.len(),
        row_name: Box::new(move |row| name(&matrix.rows[row])),
        entry: Box::new(move |row, column| tex::entry(&entry(matrix, row, column, decimal))),
        entry_name: Box::new(move |row, column| {
            format!(r"{symbol}({} \to {})", name(&matrix.rows[row]), name(&matrix.columns[column]))
        }),
    };
    sections.extend(table.sections());
    sections
}

fn state_in_tex(name: &str) -> String {
    let is_coordinates = name.chars().all(|letter| letter.is_ascii_digit() || "-,".contains(letter));
    // In `\text` a minus would be set as a hyphen. The braces keep TeX from putting spaces round the signs.
    if is_coordinates && name.contains('-') { name.replace('-', "{-}").replace(',', "{,}") } else { tex::words(name) }
}

/// Estimates the pages that a matrix of this size takes in TeX, before it is worked out.
pub(crate) fn tex_pages(rows: f64, columns: f64, query: MatrixQuery) -> f64 {
    /// An entry is at least as wide as a state's name, or as 0.125.
    const MIN_ENTRY_DIGITS: f64 = 4.0;
    /// A rounded decimal is about as wide as 0.00731790.
    const DECIMAL_DIGITS: f64 = 10.0;
    /// A determinant has about this many digits for each of its rows, as measured for the (2,1)-knight.
    const DIGITS_PER_STATE: f64 = 0.4;
    let digits = match (query.exact, query.part.is_solved()) {
        (true, true) => rows * DIGITS_PER_STATE,
        // With eight moves, each step multiplies the denominator by up to 8, which adds nearly a digit.
        (true, false) => query.power as f64,
        (false, false) if query.power <= 1 => MIN_ENTRY_DIGITS,
        (false, _) => DECIMAL_DIGITS,
    };
    tex::estimated_pages(rows, columns, digits.max(MIN_ENTRY_DIGITS), query.exact)
}
