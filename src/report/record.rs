//! What every report shares: the JSON envelope, and a case's own keys and columns.

use serde::{Serialize, Serializer};

use crate::chess::{Case, Route, Square};
use crate::scene::{NumberRows, Sheet};
use crate::text::parse::Choice;

pub(super) const SCHEMA: u32 = 1;

/// A list that is made as it is written.
pub(super) struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
pub(super) struct Envelope<T> {
    pub schema: u32,
    pub cases: T,
}

#[derive(Serialize)]
pub(super) struct Record<'a, T> {
    knight: &'a [(u32, u32)],
    width: u32,
    height: u32,
    topology: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Blocked<'a>>,
    from: [i64; 2],
    #[serde(flatten)]
    further: T,
}

struct Blocked<'a>(&'a Case);

impl Serialize for Blocked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.blocked().map(pair))
    }
}

pub(super) fn pair(square: Square) -> [i64; 2] {
    [square.x, square.y]
}

pub(super) fn record<T>(case: &Case, further: T) -> Record<'_, T> {
    let knight = case.knight().parts();
    let board = case.board();
    Record {
        knight,
        width: board.width(),
        height: board.height(),
        topology: board.topology().word(),
        blocked: case.has_blocks().then_some(Blocked(case)),
        from: pair(case.start()),
        further,
    }
}

/// `further` gives the rest of the keys of the case with that number.
pub(super) fn document<T: Serialize>(cases: &[Case], further: impl Fn(usize) -> T + Copy) -> impl Serialize {
    let records = move || cases.iter().enumerate().map(move |(number, case)| record(case, further(number)));
    Envelope { schema: SCHEMA, cases: Lazy(records) }
}

pub(super) fn header(columns: &[&str]) -> Vec<String> {
    ["knight", "board", "topology", "from"].iter().chain(columns).map(|&name| name.to_owned()).collect()
}

pub(super) fn case_columns(case: &Case) -> Vec<String> {
    vec![
        case.knight().to_string(),
        case.surface().name(),
        case.board().topology().to_string(),
        case.start().to_string(),
    ]
}

/// `rows` gives the further columns of each row of the case with that number.
pub(super) fn sheet<'a, R>(cases: &'a [Case], columns: &[&str], rows: impl Fn(usize) -> R + 'a) -> Sheet<'a>
where
    R: Iterator<Item = Vec<String>> + 'a,
{
    let rows = cases.iter().enumerate().flat_map(move |(number, case)| {
        let own = case_columns(case);
        rows(number).map(move |further| own.iter().cloned().chain(further).collect())
    });
    Sheet { header: header(columns), rows: Box::new(rows), number_rows: Vec::new() }
}

/// Without the columns of a case.
pub(super) fn bare_sheet<'a>(header: &[&str], rows: Box<dyn Iterator<Item = Vec<String>> + 'a>) -> Sheet<'a> {
    Sheet { header: header.iter().map(|&name| name.to_owned()).collect(), rows, number_rows: Vec::new() }
}

/// Each case's route, if it has one, with how many of its squares to list.
pub(super) fn route_sheet<'a>(cases: &[Case], routes: impl Iterator<Item = Option<(&'a Route, usize)>>) -> Sheet<'a> {
    let of_case = |case: &Case, (route, count): (&'a Route, usize)| NumberRows {
        labels: case_columns(case),
        count,
        rows: Box::new(move |first| {
            let steps = (first..count).zip(route.squares_from(first));
            Box::new(steps.map(|(step, square)| [step as i64, square.x, square.y]))
        }),
    };
    let number_rows = cases.iter().zip(routes).filter_map(|(case, route)| Some(of_case(case, route?))).collect();
    Sheet { header: header(&["step", "x", "y"]), rows: Box::new(std::iter::empty()), number_rows }
}

/// The shortest digits that read back as the same float; nothing, where JSON has `null`.
pub(super) fn float(value: f64) -> String {
    if value.is_finite() { format!("{value:?}") } else { String::new() }
}

/// The author's text as a field of CSV. An apostrophe keeps a spreadsheet from running it as a formula.
#[cfg(feature = "cli")]
pub(super) fn text_field(text: String) -> String {
    let opens_a_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if opens_a_formula && !is_number { format!("'{text}") } else { text }
}
