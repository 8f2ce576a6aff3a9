//! LaTeX that fits the page of a 10 pt `article`, in mathematics that amsmath, MathJax and KaTeX all set.
//!
//! None of the three breaks a display between lines or pages, so displays are measured and broken here.

mod equations;
mod prose;
mod table;
mod width;

use crate::analysis::exact::fraction::Fraction;

pub(super) use equations::{Equation, displays};
pub(super) use prose::{escaped, paragraph, title};
pub(super) use table::{Table, estimated_pages};

/// In points, as are all lengths here. The page's text is 345 wide, and this leaves a little to spare.
const LINE_WIDTH: f64 = 342.0;

/// A number as [`crate::text::prose::rounded`] gives it.
pub(super) fn number(digits: &str) -> String {
    digits.split_once('e').map_or(digits.to_owned(), |(mantissa, power)| format!(r"{mantissa} \times 10^{{{power}}}"))
}

pub(super) fn fraction(value: &Fraction) -> String {
    if value.is_integer() { value.to_string() } else { format!(r"\frac{{{}}}{{{}}}", value.numer(), value.denom()) }
}

/// The numerator and denominator, if `source` is what [`fraction`] writes for a number that is not whole.
fn fraction_parts(source: &str) -> Option<(&str, &str)> {
    source.strip_prefix(r"\frac{")?.strip_suffix('}')?.split_once("}{")
}

/// An entry of a board of text: a number, a fraction, a word, or the sign for no value or no square.
pub(super) fn entry(text: &str) -> String {
    match text.split_once('/') {
        Some((numerator, denominator)) => format!(r"\frac{{{numerator}}}{{{denominator}}}"),
        None if text == "." => r"\cdot".to_owned(),
        None if text == "#" => r"\#".to_owned(),
        None if text.starts_with(char::is_alphabetic) => words(text),
        None => number(text),
    }
}

/// Upright words within mathematics.
pub(super) fn words(words: &str) -> String {
    format!(r"\text{{{}}}", escaped(words))
}

/// Whether a column with these words in its heading leaves room on the line for a few words more and the rows' names.
pub(super) fn suits_heading(heading: &str) -> bool {
    const MAX_WIDTH: f64 = 185.0;
    width::in_table(&words(heading)) <= MAX_WIDTH
}
