//! Pieces, boards, numbers and places as a careful author would put them.

mod case_names;
mod place;

pub(crate) use self::case_names::CaseNames;
pub(crate) use self::place::Place;
use crate::chess::{Board, Case, Knight, Topology};
use crate::text::prose::{capitalised, counted, grouped, percent, rounded, superscript};

/// With a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let has_stop = text.ends_with(['.', '?', '!', '。', '？', '！']);
    // A square's name keeps its small letter.
    let starts_with_square =
        text.split(' ').next().is_some_and(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    format!(
        "{}{}",
        if starts_with_square { text.to_owned() } else { capitalised(text) },
        if has_stop { "" } else { "." }
    )
}

/// `knight`, `camel` or `(5,2)-knight`.
pub(crate) fn piece(knight: &Knight) -> String {
    knight.name().map_or_else(|| format!("{}-knight", knight.bracketed()), str::to_owned)
}

/// `board`, `torus`, `cylinder` or `plane`.
pub(crate) fn topology_noun(board: Board) -> &'static str {
    match board.topology() {
        Topology::Bounded => "board",
        Topology::Modular => "torus",
        Topology::Cylinder => "cylinder",
        Topology::Plane => "plane",
    }
}

/// `8×8 board`, `7×7 torus`, `shaped 3×4 board` or `endless plane`.
pub(crate) fn board_noun(case: &Case) -> String {
    let board = case.board();
    let kind = match case.surface().blocks() {
        None if board.is_window() => return "endless plane".to_owned(),
        None => "",
        Some(blocks) if blocks.has_gaps() => "shaped ",
        Some(_) => "partly blocked ",
    };
    format!("{kind}{}×{} {}", board.width(), board.height(), topology_noun(board))
}

/// Small numbers as words.
pub(crate) fn number(value: u64) -> String {
    const WORDS: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    WORDS.get(value as usize).map_or_else(|| grouped(value), |&word| word.to_owned())
}

/// `one move`, `six moves` or `76 moves`.
pub(crate) fn number_of(value: u64, noun: &str) -> String {
    counted(value, noun).replacen(&grouped(value), &number(value), 1)
}

/// `both knights` or `all three knights`.
pub(crate) fn all_of(count: usize, plural: &str) -> String {
    if count == 2 { format!("both {plural}") } else { format!("all {} {plural}", number(count as u64)) }
}

pub(crate) fn none_of(count: usize, plural: &str) -> String {
    if count == 2 {
        format!("neither {}", plural.trim_end_matches('s'))
    } else {
        format!("none of the {} {plural}", number(count as u64))
    }
}

/// `half`, `a quarter` and so on, if `part` is exactly such a share of `whole`.
pub(crate) fn simple_share(part: u64, whole: u64) -> Option<&'static str> {
    let shares = [(2, "half"), (3, "a third"), (4, "a quarter"), (8, "an eighth"), (9, "a ninth")];
    shares.into_iter().find(|&(times, _)| part * times == whole).map(|(_, words)| words)
}

/// Writes a chance as a percentage with about `digits` digits. It is 0% or 100% only if the chance is.
pub(crate) fn percentage(chance: f64, digits: usize) -> String {
    percentage_or_bound(chance, digits, "over ")
}

/// Writes a [`percentage`] short enough to stand in a square.
pub(crate) fn percentage_label(chance: f64, digits: usize) -> String {
    percentage_or_bound(chance, digits, ">")
}

fn percentage_or_bound(chance: f64, digits: usize, more_than: &str) -> String {
    let shown = significant(chance * 100.0, digits);
    if chance < 1.0 - 1e-12 && shown.parse() == Ok(100.0) {
        format!("{more_than}{}%", percent(chance))
    } else {
        format!("{shown}%")
    }
}

/// A value with so many significant digits, its thousands grouped, and a power of ten if it is tiny.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    let shown = rounded(value, digits);
    if let Some((mantissa, power)) = shown.split_once('e') {
        return format!("{mantissa}×10{}", superscript(power.parse().unwrap_or(0)));
    }
    // A whole number that a solver has missed by a hair is still whole.
    if (value - value.round()).abs() <= 1e-9 * value.abs() || value >= 1_000.0 {
        grouped(value.round() as u64)
    } else {
        shown
    }
}

pub(crate) fn parity_in_words(parity: u64) -> &'static str {
    if parity == 0 { "x + y even" } else { "x + y odd" }
}

/// Names a value of `Square::congruence`, by its remainders if the knights share their factor.
pub(crate) fn remainders_in_words(cases: &[Case], value: u64) -> String {
    let factor = cases[0].knight().common_factor();
    if cases.iter().all(|case| case.knight().common_factor() == factor) {
        format!("x ≡ {}, y ≡ {} (mod {factor})", value % u64::from(factor), value / u64::from(factor))
    } else {
        format!("(x mod g) + g·(y mod g) = {value}")
    }
}
