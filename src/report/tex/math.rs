//! Numbers, fractions and words as they are written within mathematics.

use super::prose::escaped;

/// Sets a number as [`crate::text::prose::rounded`] gives it, with any exponent as a power of ten.
pub(in crate::report) fn number(digits: &str) -> String {
    digits.split_once('e').map_or(digits.to_owned(), |(mantissa, power)| format!(r"{mantissa} \times 10^{{{power}}}"))
}

/// Returns the numerator and denominator, if `source` is what [`entry`] writes for a fraction.
pub(super) fn fraction_parts(source: &str) -> Option<(&str, &str)> {
    source.strip_prefix(r"\frac{")?.strip_suffix('}')?.split_once("}{")
}

/// Sets an entry of a table of text: a number, a fraction, a word, or the sign for no value or no square.
pub(in crate::report) fn entry(text: &str) -> String {
    match text.split_once('/') {
        Some((numerator, denominator)) => format!(r"\frac{{{numerator}}}{{{denominator}}}"),
        None if text == "." => r"\cdot".to_owned(),
        None if text == "−∞" => r"-\infty".to_owned(),
        None if text == "#" => r"\#".to_owned(),
        None if text.starts_with(char::is_alphabetic) => words(text),
        None => number(text),
    }
}

/// Sets upright words within mathematics.
pub(in crate::report) fn words(words: &str) -> String {
    format!(r"\text{{{}}}", escaped(words))
}
