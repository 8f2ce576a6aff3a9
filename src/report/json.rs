//! What every JSON report shares: the envelope with its schema, and the keys that describe a case.

use serde::{Serialize, Serializer};

use crate::chess::{Case, Square};
use crate::text::parse::Choice;

pub(super) const SCHEMA: u32 = 1;

/// A lazy list makes its items as they are written, so that a large board is never held twice.
pub(super) struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Envelope<T> {
    schema: u32,
    cases: T,
}

#[derive(Serialize)]
struct Record<'a, B, T> {
    knight: &'a [(u32, u32)],
    width: u32,
    height: u32,
    topology: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<B>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<[i64; 2]>,
    from: [i64; 2],
    #[serde(flatten)]
    results: T,
}

pub(super) fn pair(square: Square) -> [i64; 2] {
    [square.x, square.y]
}

/// Puts a list of records under the schema's number.
pub(super) fn envelope(cases: impl Serialize) -> impl Serialize {
    Envelope { schema: SCHEMA, cases }
}

/// Returns the keys that describe a case, followed by those of `results`.
pub(super) fn record(case: &Case, results: impl Serialize) -> impl Serialize {
    let board = case.board();
    Record {
        knight: case.knight().parts(),
        width: board.width(),
        height: board.height(),
        topology: board.topology().word(),
        blocked: case.has_blocks().then_some(Lazy(|| case.blocked().map(pair))),
        offset: board.is_window().then(|| pair(case.surface().on_plane(board.square(0)))),
        from: pair(case.start_on_plane()),
        results,
    }
}

/// Returns a whole report, with a record for each case. `results` is given the case's index.
pub(super) fn document<T: Serialize>(cases: &[Case], results: impl Fn(usize) -> T + Copy) -> impl Serialize {
    envelope(Lazy(move || cases.iter().enumerate().map(move |(index, case)| record(case, results(index)))))
}
