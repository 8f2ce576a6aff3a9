//! What every report shares: the JSON envelope, a case's own keys and columns, and boards as text.

use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::chess::{Case, Square};
use crate::parse::Choice;
use crate::scene::{Origin, Sheet, Table};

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
    from: [i64; 2],
    #[serde(flatten)]
    further: T,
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
    vec![case.knight().to_string(), case.board().size(), case.board().topology().to_string(), case.start().to_string()]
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
    Sheet { header: header(columns), rows: Box::new(rows) }
}

/// The shortest digits that read back as the same float; nothing, where JSON has `null`.
pub(super) fn float(value: f64) -> String {
    if value.is_finite() { format!("{value:?}") } else { String::new() }
}

/// A rectangle of squares as a table, with y down the left and x along the bottom.
pub(super) struct TextBoard {
    pub xs: Range<i64>,
    pub ys: Range<i64>,
    pub origin: Origin,
}

impl TextBoard {
    pub fn of(case: &Case, origin: Origin) -> Self {
        Self { xs: 0..case.board().width().into(), ys: 0..case.board().height().into(), origin }
    }

    /// The square in a row and column of the table, unless coordinates stand there.
    pub fn square(&self, row: usize, column: usize) -> Option<Square> {
        let y = if self.origin == Origin::Top { self.ys.start + row as i64 } else { self.ys.end - 1 - row as i64 };
        (column > 0 && self.ys.contains(&y)).then(|| Square::new(self.xs.start + column as i64 - 1, y))
    }

    pub fn table<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Table<'a> {
        Table::new((self.ys.end - self.ys.start + 1) as usize, move |row| match self.square(row, 1) {
            Some(Square { y, .. }) => {
                std::iter::once(format!("{y} |")).chain(self.xs.clone().map(|x| entry(Square::new(x, y)))).collect()
            }
            None => std::iter::once("x =".to_owned()).chain(self.xs.clone().map(|x| x.to_string())).collect(),
        })
    }
}
