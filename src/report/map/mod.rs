//! A field as JSON, CSV and a board of text or TeX.

pub(crate) mod given;

use serde::{Serialize, Serializer};

use super::csv::{case_sheet, float};
use super::json::{Lazy, document, pair};
use super::text_board::{BLOCKED, TextBoard};
use super::wording::{Markup, Wording};
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::fields::{ABSENT, Field, FieldQuery, FieldValues};
use crate::analysis::obstacles::Obstacle;
use crate::chess::{Case, Square};
use crate::figure::ResolvedLook;
use crate::scene::{Section, Sheet};
use crate::text::parse::Choice;
use crate::text::prose::{Digits, walk_in_words};

/// A square's value is written as a word, a whole number or a float, depending on its field.
#[derive(Clone, Copy)]
struct Value {
    field: Field,
    number: f64,
}

impl Value {
    /// Returns the word for a blocked square or an obstacle, or `None` if the value is a number.
    fn word(self) -> Option<&'static str> {
        if self.number == ABSENT {
            return Some(BLOCKED);
        }
        if self.field != Field::Obstacles {
            return None;
        }
        // The field numbers the obstacles from 1.
        Some(match self.number as usize {
            0 => "reached",
            obstacle => Obstacle::ALL[obstacle - 1].word(),
        })
    }

    fn text(self, write_float: impl Fn(f64) -> String) -> String {
        match self.word() {
            Some(word) => word.to_owned(),
            None if self.field.is_whole() => self.number.to_string(),
            None => write_float(self.number),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.word() {
            Some(BLOCKED) => serializer.serialize_none(),
            Some(word) => serializer.serialize_str(word),
            None if self.field.is_whole() => serializer.serialize_u64(self.number as u64),
            None => serializer.serialize_f64(self.number),
        }
    }
}

#[derive(Serialize)]
struct Keys<V, E> {
    values: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<E>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<[i64; 2]>,
}

fn exact_text(map: &FieldValues, square: Square) -> Option<String> {
    map.exact.as_ref()?.at(square).as_ref().map(Fraction::to_string)
}

pub(crate) fn json(cases: &[Case], maps: &[FieldValues], field: Field) -> impl Serialize {
    document(cases, move |index| {
        let FieldValues { values, exact } = &maps[index];
        let exact = exact.as_ref().map(|grid| {
            Lazy(move || {
                grid.rows().map(|row| Lazy(move || row.iter().map(|value| value.as_ref().map(Fraction::to_string))))
            })
        });
        let offset = (field == Field::Exits).then(|| pair(values.first()));
        let value = move |&number: &f64| Value { field, number };
        let values = Lazy(move || values.rows().map(move |row| Lazy(move || row.iter().map(value))));
        Keys { values, exact, offset }
    })
}

pub(crate) fn csv<'a>(cases: &'a [Case], maps: &'a [FieldValues], query: FieldQuery) -> Sheet<'a> {
    let columns: &[&str] = if query.exact { &["x", "y", "value", "exact"] } else { &["x", "y", "value"] };
    case_sheet(cases, columns, move |index| {
        let map = &maps[index];
        map.values.iter().filter(|&(_, &value)| value != ABSENT).map(move |(square, &number)| {
            let value = Value { field: query.field, number };
            let Square { x, y } = cases[index].surface().on_plane(square);
            let mut row = vec![x.to_string(), y.to_string(), value.text(float)];
            row.extend(query.exact.then(|| exact_text(map, square).unwrap_or_default()));
            row
        })
    })
}

fn has_square_without_moves(case: &Case) -> bool {
    let moves = case.knight().move_list();
    let has_no_move = |square| moves.iter().all(|&step| case.landing(square, step).is_none());
    case.squares().any(has_no_move)
}

pub(crate) fn text<'a>(
    cases: &[Case],
    maps: &'a [FieldValues],
    query: FieldQuery,
    digits: Digits,
    look: &ResolvedLook,
    markup: Markup,
) -> Vec<Section<'a>> {
    let wording = Wording::new(look, cases).in_markup(markup);
    let mut sections = wording.opening();
    for (case, map) in cases.iter().zip(maps) {
        let walk = query.walk_may_fall().map_or(String::new(), |may_fall| format!(" {}.", walk_in_words(may_fall)));
        let waits = query.field == Field::Return && has_square_without_moves(case);
        let wait = if waits { " Where the piece has no move it only waits, and the 1 there is no return." } else { "" };
        let name = if query.field.depends_on_start() { wording.case(case) } else { case.without_start() };
        let note = format!("{}: {name}.{walk}{wait}", query.field.in_words(query.steps));
        sections.extend(wording.note_or_name(note, &name));
        let board = TextBoard::with_margin(look, case, map.values.first());
        let decimal = move |value: f64| if value.is_nan() { ".".to_owned() } else { digits.rounded(value, 6) };
        let entry = move |square: Square| {
            let value = Value { field: query.field, number: *map.values.at(square) };
            exact_text(map, square).unwrap_or_else(|| value.text(decimal))
        };
        match markup {
            Markup::Plain => sections.push(Section::Table(board.table(entry))),
            Markup::Tex => sections.extend(board.tex(entry)),
        }
    }
    sections
}
