//! The words for a field's values, in its key and in sentences.

use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery, Quantity};
use crate::analysis::obstacles::Obstacle;
use crate::chess::Case;
use crate::figure::phrases::{
    Whereabouts, obstacle_with_value, parity_in_words, percentage, plural, remainders_in_words, significant,
};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{capitalised, grouped};

/// The chances of a walk this long cannot underflow. A knight has at most 192 moves, and 192⁻¹³⁰ is about 10⁻²⁹⁷.
const MAX_STEPS_WITHOUT_UNDERFLOW: u64 = 130;
/// A smaller chance than this is no easier to read as a percentage.
pub(crate) const MIN_PERCENTAGE: f64 = 1e-5;
/// Beside a value this large, decimals are noise.
pub(crate) const MIN_WITHOUT_DECIMALS: f64 = 100.0;
/// A smaller value would keep only one digit without its decimals.
pub(crate) const MIN_ROUNDED: f64 = 10.0;

/// Returns the title of the field's scale.
pub(crate) fn unit(field: Field) -> String {
    match field.quantity() {
        Quantity::Count(noun) | Quantity::Mean(noun) => capitalised(&plural(noun)),
        Quantity::Chance if field == Field::Stationary => "Share of the time".to_owned(),
        Quantity::Chance => "Chance".to_owned(),
        Quantity::Category => String::new(),
    }
}

/// Writes a chance as a percentage, unless it is tiny.
pub(crate) fn chance(value: f64, digits: usize) -> String {
    if value > 0.0 && value < MIN_PERCENTAGE { significant(value, digits) } else { percentage(value, digits) }
}

fn value_in_words(field: Field, value: f64) -> String {
    if field.is_chance() { chance(value, 3) } else { significant(value, 3) }
}

/// Writes a value with its unit, as in `4.30 steps` or `12.5%`.
pub(crate) fn amount(field: Field, value: f64) -> String {
    with_unit(field, value_in_words(field, value))
}

/// Writes one of a map's values, rounded as its squares show it. A whole number needs no decimals.
pub(crate) fn value_on_map(field: Field, extremes: &Extremes, value: f64) -> String {
    let is_whole = |number: f64| (number - number.round()).abs() <= 1e-9 * number;
    match extremes.decimals.filter(|_| !is_whole(if field.is_chance() { 100.0 * value } else { value })) {
        Some(decimals) if !field.is_chance() => format!("{value:.decimals$}"),
        // A chance that is not certain must not be rounded to 100%.
        Some(decimals) if value < 0.995 => format!("{:.decimals$}%", 100.0 * value),
        _ if extremes.high >= MIN_WITHOUT_DECIMALS && value >= MIN_ROUNDED => grouped(value.round() as u64),
        // If the lowest chance is too small for a percentage, the key and the squares have none.
        _ if extremes.low < MIN_PERCENTAGE && value < 0.995 => significant(value, 3),
        _ => value_in_words(field, value),
    }
}

pub(crate) fn amount_on_map(field: Field, extremes: &Extremes, value: f64) -> String {
    with_unit(field, value_on_map(field, extremes, value))
}

/// Writes the lowest value, rounded so that it holds for all the squares tied for lowest.
pub(super) fn lowest_value(field: Field, extremes: &Extremes) -> String {
    extremes.lowest_label.clone().unwrap_or_else(|| value_on_map(field, extremes, extremes.low))
}

pub(super) fn lowest_amount(field: Field, extremes: &Extremes) -> String {
    with_unit(field, lowest_value(field, extremes))
}

/// Writes the highest value with its unit, rounded so that it holds for all the squares tied for highest.
pub(crate) fn highest_amount(field: Field, extremes: &Extremes) -> String {
    with_unit(field, extremes.highest_label.clone().unwrap_or_else(|| value_on_map(field, extremes, extremes.high)))
}

fn with_unit(field: Field, value: String) -> String {
    match field.quantity() {
        Quantity::Category | Quantity::Chance => value,
        Quantity::Count(noun) | Quantity::Mean(noun) if value == "1" => format!("1 {noun}"),
        Quantity::Count(noun) | Quantity::Mean(noun) => format!("{value} {}", plural(noun)),
    }
}

/// Squares beyond the edge are only counted, because they have no names that a reader knows.
pub(crate) fn place(look: &ResolvedLook, case: &Case, squares: &Squares) -> Whereabouts {
    if squares.listed.iter().all(|&square| case.board().contains(square)) {
        Whereabouts::of(squares, case.board(), &look.naming(case))
    } else {
        Whereabouts::Count(squares.count)
    }
}

/// Names the kind of square that `value` encodes, in a field whose values are kinds.
pub(crate) fn kind_in_words(cases: &[Case], field: Field, value: u64) -> String {
    match field {
        Field::Parity => parity_in_words(value).to_owned(),
        Field::Congruence => remainders_in_words(cases, value),
        Field::Classes => format!("group {}", value + 1),
        Field::Orbits => format!("kind {}", value + 1),
        Field::Obstacles => match obstacle_with_value(value) {
            None => "reached",
            Some(Obstacle::CommonFactor) => "common factor",
            Some(Obstacle::Parity) => "wrong colour",
            Some(Obstacle::Cramped) => "lack of room",
            Some(Obstacle::Blocked) => "cut off by blocks",
        }
        .to_owned(),
        _ => value.to_string(),
    }
}

/// Says why a square has no value on the scale. `low` is the lowest value that is on it.
pub(crate) fn never_in_words(query: FieldQuery, low: f64) -> String {
    let underflow = if query.steps > MAX_STEPS_WITHOUT_UNDERFLOW { ", or a chance below 1e-308" } else { "" };
    let near_underflow = if low < 1e-290 { ", or below 1e-308" } else { "" };
    match query.field {
        Field::Survival => format!("no chance{underflow}"),
        Field::Occupancy => format!("cannot be there{underflow}"),
        Field::Exits => format!("never landed on{near_underflow}"),
        Field::Return => "no way to leave".to_owned(),
        Field::Hitting => "no way there".to_owned(),
        _ => format!("never reached{near_underflow}"),
    }
}
