//! A matrix as JSON, CSV, text and TeX, with its states' names along both sides.

use serde::Serialize;

use super::record::{Lazy, document, float};
use super::tex;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::graph::chain::Outside;
use crate::analysis::markov::matrix::{Matrix, Part, Request};
use crate::chess::Case;
use crate::scene::{Passage, Sheet, Table};
use crate::words::{counted, rounded, superscript, walk_in_words};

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
    std::iter::once(corner.to_owned()).chain(matrix.columns.iter().map(|column| name(column))).collect()
}

/// A row under its name, in fractions if there are any.
fn row(
    matrix: &Matrix,
    row: usize,
    name: String,
    fraction: fn(&Fraction) -> String,
    decimal: fn(f64) -> String,
) -> Vec<String> {
    let entry = |column: usize| {
        matrix.exact.as_ref().map_or_else(|| decimal(matrix.values[row][column]), |exact| fraction(&exact[row][column]))
    };
    std::iter::once(name).chain((0..matrix.columns.len()).map(entry)).collect()
}

pub(crate) fn csv(matrix: &Matrix) -> Sheet<'_> {
    let rows = matrix
        .rows
        .iter()
        .enumerate()
        .map(|(number, name)| row(matrix, number, name.clone(), Fraction::to_string, float));
    Sheet { header: header(matrix, "state", str::to_owned), rows: Box::new(rows) }
}

fn caption(case: &Case, request: Request) -> String {
    let what = match request.part {
        Part::P | Part::Q if request.power != 1 => format!("the chances after {}", counted(request.power, "step")),
        Part::P => "the chances of one step".to_owned(),
        Part::Q => "the chances of one step that stays on the board".to_owned(),
        Part::R => "the chances of one step off the board".to_owned(),
        Part::F => "the expected visits".to_owned(),
        Part::B => "the chances of where the walk ends".to_owned(),
    };
    let merged = if request.orbits {
        " Symmetric squares are merged into orbits, each named after its first square."
    } else {
        ""
    };
    let (knight, walk) = (case.knight().in_words(), walk_in_words(request.outside != Outside::None));
    format!("for the {knight} on {}: {what}, from each row's state. {walk}.{merged}", case.board())
}

pub(crate) fn text<'a>(case: &Case, matrix: &'a Matrix, request: Request) -> Vec<Passage<'a>> {
    let power = if request.power == 1 { String::new() } else { superscript(request.power as i64) };
    let table = Table::new(matrix.rows.len() + 1, |number| match number.checked_sub(1) {
        None => header(matrix, "", str::to_owned),
        Some(number) => {
            row(matrix, number, matrix.rows[number].clone(), Fraction::to_string, |value| rounded(value, 6))
        }
    });
    vec![Passage::Paragraph(format!("{:?}{power} {}", request.part, caption(case, request))), Passage::Table(table)]
}

pub(crate) fn tex(case: &Case, matrix: &Matrix, request: Request) -> Vec<Passage<'static>> {
    let symbol = if request.power == 1 {
        format!("{:?}", request.part)
    } else {
        format!("{:?}^{{{}}}", request.part, request.power)
    };
    let name = |state: &str| format!(r"\text{{{state}}}");
    let rows = matrix.rows.iter().enumerate().map(|(number, state)| {
        row(matrix, number, name(state), tex::fraction, |value| tex::number(&rounded(value, 6)))
    });
    vec![
        Passage::Paragraph(format!("${symbol}$ {}", tex::text(&caption(case, request)))),
        Passage::Lines(tex::array(&header(matrix, &symbol, name), rows)),
    ]
}
