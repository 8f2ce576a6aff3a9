//! The author's own values as JSON, CSV and a board of text or TeX.

use serde::{Serialize, Serializer};

use crate::chess::{Case, Grid, Square};
use crate::figure::ResolvedLook;
use crate::options::given_values::{Values, ValuesKind};
use crate::report::csv::{case_sheet, float, text_field};
use crate::report::json::{Lazy, document};
use crate::report::tex;
use crate::report::text_board::{BLOCKED, TextBoard};
use crate::report::wording::{Markup, Wording};
use crate::scene::{Section, Sheet};
use crate::text::prose::Digits;

/// Up to this size, a float holds every whole number exactly.
const MAX_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Copy)]
enum Value<'a> {
    None,
    Whole(i64),
    Float(f64),
    Word(&'a str),
}

impl<'a> Value<'a> {
    fn of(values: &'a Values, number: f64) -> Self {
        match values.kind() {
            _ if number.is_nan() => Self::None,
            ValuesKind::Words(words) => Self::Word(&words[number as usize]),
            _ if number.fract() == 0.0 && number.abs() <= MAX_WHOLE => Self::Whole(number as i64),
            _ => Self::Float(number),
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::None => serializer.serialize_none(),
            Self::Whole(number) => serializer.serialize_i64(number),
            Self::Float(number) => serializer.serialize_f64(number),
            Self::Word(word) => serializer.serialize_str(word),
        }
    }
}

#[derive(Serialize)]
struct Keys<'a, V> {
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    values: V,
}

pub(crate) fn json(cases: &[Case], values: &Values, grid: &Grid<f64>) -> impl Serialize {
    document(cases, move |_| {
        let value = move |&number: &f64| Value::of(values, number);
        Keys {
            name: values.name(),
            values: Lazy(move || grid.rows().map(move |row| Lazy(move || row.iter().map(value)))),
        }
    })
}

pub(crate) fn csv<'a>(cases: &'a [Case], values: &'a Values, grid: &'a Grid<f64>) -> Sheet<'a> {
    case_sheet(cases, &["x", "y", "value"], move |index| {
        cases[index].squares().map(move |square| {
            let field = match Value::of(values, *grid.at(square)) {
                Value::None => String::new(),
                Value::Whole(number) => number.to_string(),
                Value::Float(number) => float(number),
                Value::Word(word) => text_field(word.to_owned()),
            };
            vec![square.x.to_string(), square.y.to_string(), field]
        })
    })
}

pub(crate) fn text<'a>(
    cases: &'a [Case],
    values: &'a Values,
    grid: &'a Grid<f64>,
    digits: Digits,
    look: &ResolvedLook,
    markup: Markup,
) -> Vec<Section<'a>> {
    let case = &cases[0];
    let wording = Wording::new(look, cases).in_markup(markup);
    let mut sections = wording.opening();
    let name = if values.name().is_empty() { "Values" } else { values.name() };
    sections.extend(wording.note(format!("{name} on {}.", case.surface())));

    let typeset = move |text: String| if markup == Markup::Tex { tex::entry(&text) } else { text };
    let entry = move |square: Square| match Value::of(values, *grid.at(square)) {
        Value::None => typeset(if case.contains(square) { "." } else { BLOCKED }.to_owned()),
        Value::Word(word) if markup == Markup::Tex => tex::words(word),
        Value::Word(word) => word.to_owned(),
        Value::Whole(number) if digits.0.is_none() => number.to_string(),
        Value::Whole(_) | Value::Float(_) => typeset(digits.rounded(*grid.at(square), 6)),
    };
    let board = TextBoard::new(look, case);
    match markup {
        Markup::Plain => sections.push(Section::Table(board.table(entry))),
        Markup::Tex => sections.extend(board.typeset(entry)),
    }
    sections
}
