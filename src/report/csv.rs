//! What every CSV report shares: the columns that describe a case, and how numbers and text fill a field.

use crate::chess::{Case, Route};
use crate::scene::{NumberRows, Sheet};

const CASE_COLUMNS: [&str; 4] = ["knight", "board", "topology", "from"];

/// Returns the names of the columns that describe a case, followed by `columns`.
pub(super) fn header(columns: &[&str]) -> Vec<String> {
    CASE_COLUMNS.iter().chain(columns).map(|&name| name.to_owned()).collect()
}

pub(super) fn case_fields(case: &Case) -> Vec<String> {
    vec![
        case.knight().to_string(),
        case.surface().name(),
        case.board().topology().to_string(),
        case.start_on_plane().to_string(),
    ]
}

pub(super) fn sheet<'a>(header: &[impl ToString], rows: impl Iterator<Item = Vec<String>> + 'a) -> Sheet<'a> {
    Sheet { header: header.iter().map(ToString::to_string).collect(), rows: Box::new(rows), number_rows: Vec::new() }
}

/// Makes a sheet whose rows each begin with their case. `rows` is given a case's index, and fills `columns`.
pub(super) fn case_sheet<'a, R>(cases: &'a [Case], columns: &[&str], rows: impl Fn(usize) -> R + 'a) -> Sheet<'a>
where
    R: Iterator<Item = Vec<String>> + 'a,
{
    let rows = cases.iter().enumerate().flat_map(move |(index, case)| {
        let case_fields = case_fields(case);
        rows(index).map(move |fields| case_fields.iter().cloned().chain(fields).collect())
    });
    sheet(&header(columns), rows)
}

/// Lists the squares of each case's route, if it has one. Each route comes with the number of squares to list.
pub(super) fn route_sheet<'a>(cases: &[Case], routes: impl Iterator<Item = Option<(&'a Route, usize)>>) -> Sheet<'a> {
    let rows_of = |case: &Case, (route, count): (&'a Route, usize)| NumberRows {
        labels: case_fields(case),
        count,
        rows: Box::new(move |first| {
            let steps = (first..count).zip(route.squares_from(first));
            Box::new(steps.map(|(step, square)| [step as i64, square.x, square.y]))
        }),
    };
    let number_rows = cases.iter().zip(routes).filter_map(|(case, route)| Some(rows_of(case, route?))).collect();
    Sheet { number_rows, ..sheet(&header(&["step", "x", "y"]), std::iter::empty()) }
}

/// Writes the shortest digits that read back as the same float. The field is empty where JSON has `null`.
pub(super) fn float(value: f64) -> String {
    if value.is_finite() { format!("{value:?}") } else { String::new() }
}

/// Makes the author's text safe as a field. An apostrophe keeps a spreadsheet from running it as a formula.
pub(super) fn text_field(text: String) -> String {
    let opens_a_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if opens_a_formula && !is_number { format!("'{text}") } else { text }
}
