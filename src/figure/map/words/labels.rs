//! The words for a field's values, in its key and in sentences.

use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery};
use crate::analysis::obstacles::Obstacle;
use crate::chess::Case;
use crate::figure::phrases::{Place, parity_in_words, percentage, remainders_in_words, significant};
use crate::figure::style::resolved_look::ResolvedLook;

/// No knight has so many moves that the chances of a shorter walk underflow.
pub(super) const MAX_STEPS_WITHOUT_UNDERFLOW: u64 = 130;
/// Smaller chances are no easier to read as percentages.
pub(crate) const MIN_PERCENTAGE: f64 = 1e-5;

pub(crate) fn is_chance(field: Field) -> bool {
    matches!(field, Field::Survival | Field::Occupancy | Field::Exits | Field::Stationary)
}

/// The title of its scale.
pub(crate) fn unit(field: Field) -> &'static str {
    match field {
        Field::Moves => "Moves",
        Field::Visits => "Visits",
        Field::Stationary => "Share of the time",
        Field::Lifetime | Field::Return | Field::Hitting => "Steps",
        _ => "Chance",
    }
}

pub(super) fn value_in_words(field: Field, value: f64) -> String {
    if is_chance(field) && value >= MIN_PERCENTAGE { percentage(value, 3) } else { significant(value, 3) }
}

/// A value with its unit: `4.30 steps` or `12.5%`.
pub(crate) fn amount(field: Field, value: f64) -> String {
    with_unit(field, value_in_words(field, value))
}

/// The least value with its unit, to as many digits as are true of all the lowest squares.
pub(super) fn least_amount(field: Field, extremes: &Extremes) -> String {
    extremes.shared_labels[0].clone().map_or_else(|| amount(field, extremes.low), |label| with_unit(field, label))
}

/// The greatest value with its unit, to as many digits as are true of all the highest squares.
pub(crate) fn greatest_amount(field: Field, extremes: &Extremes) -> String {
    extremes.shared_labels[1].clone().map_or_else(|| amount(field, extremes.high), |label| with_unit(field, label))
}

fn with_unit(field: Field, value: String) -> String {
    match unit(field).to_lowercase() {
        _ if is_chance(field) => value,
        unit if value == "1" => format!("1 {}", unit.trim_end_matches('s')),
        unit => format!("{value} {unit}"),
    }
}

/// Squares beyond the edge are only counted, because they have no names that a reader knows.
pub(crate) fn place(look: &ResolvedLook, case: &Case, squares: &Squares) -> Place {
    if squares.listed.iter().all(|&square| case.board().contains(square)) {
        Place::of(squares, case.board(), &look.naming(case))
    } else {
        Place::Count(squares.count)
    }
}

/// The name of one kind of square, in a field whose values are kinds.
pub(crate) fn kind_in_words(cases: &[Case], field: Field, value: u64) -> String {
    match (field, value.checked_sub(1)) {
        (Field::Parity, _) => parity_in_words(value).to_owned(),
        (Field::Congruence, _) => remainders_in_words(cases, value),
        (Field::Classes, _) => format!("group {}", value + 1),
        (Field::Orbits, _) => format!("kind {}", value + 1),
        (_, None) => "reached".to_owned(),
        (_, Some(place)) => match Obstacle::ALL[place as usize] {
            Obstacle::CommonFactor => "common factor",
            Obstacle::Parity => "wrong colour",
            Obstacle::Cramped => "lack of room",
            Obstacle::Blocked => "cut off by blocks",
        }
        .to_owned(),
    }
}

/// `low` is the least value that is not nothing.
pub(crate) fn nothing_in_words(query: FieldQuery, low: f64) -> String {
    let underflow = if query.steps > MAX_STEPS_WITHOUT_UNDERFLOW { ", or a chance below 1e-308" } else { "" };
    let faded = if low < 1e-290 { ", or below 1e-308" } else { "" };
    match query.field {
        Field::Survival => format!("no chance{underflow}"),
        Field::Occupancy => format!("cannot be there{underflow}"),
        Field::Exits => format!("never landed on{faded}"),
        Field::Return => "no way to leave".to_owned(),
        Field::Hitting => "no way there".to_owned(),
        _ => format!("never reached{faded}"),
    }
}
