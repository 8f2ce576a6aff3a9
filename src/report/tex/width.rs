//! How wide our mathematics is in 10 pt Computer Modern. A width may be a little over, and is never under.

use super::math::fraction_parts;

/// All lengths are in points. The page's text is 345 wide, and this leaves a little to spare.
pub(super) const LINE_WIDTH: f64 = 342.0;

pub(super) const DIGIT: f64 = 5.0;
/// Digits are smaller in an exponent, and in a fraction in a table.
pub(super) const SMALL_DIGIT: f64 = 4.0;
/// The widths of an operator and of a relation include the space on both sides.
const OPERATOR: f64 = 12.3;
const RELATION: f64 = 13.4;
const WIDEST_LETTER: f64 = 10.3; // `W`
/// TeX leaves this much space on the two sides of a fraction together.
const FRACTION_MARGINS: f64 = 2.4;

pub(super) fn in_display(source: &str) -> f64 {
    term_width(source, DIGIT)
}

/// Returns the width in a table, where fractions are smaller.
pub(super) fn in_table(source: &str) -> f64 {
    term_width(source, SMALL_DIGIT)
}

fn term_width(source: &str, per_digit: f64) -> f64 {
    match fraction_parts(source) {
        Some((numerator, denominator)) => numerator.len().max(denominator.len()) as f64 * per_digit + FRACTION_MARGINS,
        None => math_width(source),
    }
}

fn math_width(source: &str) -> f64 {
    let mut width = 0.0;
    let mut rest = source;
    while let Some(symbol) = rest.chars().next() {
        rest = &rest[symbol.len_utf8()..];
        if symbol == '\\' {
            let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            width += command_width(name);
            rest = after;
            if name == "text" {
                let (words, after) = split_argument(rest);
                width += prose_width(words);
                rest = after;
            }
        } else if symbol == '^' {
            let (exponent, after) = split_argument(rest);
            // TeX leaves half a point, its `\scriptspace`, after an exponent.
            width += exponent.chars().map(exponent_width).sum::<f64>() + 0.5;
            rest = after;
        } else {
            width += symbol_width(symbol);
        }
    }
    width
}

/// Splits off a braced group, or else one ASCII character.
fn split_argument(source: &str) -> (&str, &str) {
    let Some(inside) = source.strip_prefix('{') else { return source.split_at(source.len().min(1)) };
    let mut depth = 0;
    let mut letters = inside.char_indices();
    while let Some((index, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '{' => depth += 1,
            '}' if depth == 0 => return (&inside[..index], &inside[index + 1..]),
            '}' => depth -= 1,
            _ => {}
        }
    }
    (inside, "")
}

/// Returns the width of escaped prose, in which a command sets at most one sign.
fn prose_width(source: &str) -> f64 {
    let mut width = 0.0;
    let mut letters = source.chars().peekable();
    while let Some(letter) = letters.next() {
        width += match letter {
            '{' | '}' => 0.0,
            '\\' => match letters.next() {
                Some('(' | ')') => 0.0,
                Some('a'..='z') => {
                    while letters.next_if(char::is_ascii_alphabetic).is_some() {}
                    WIDEST_LETTER
                }
                _ => WIDEST_LETTER,
            },
            _ => letter_width(letter),
        };
    }
    width
}

fn command_width(name: &str) -> f64 {
    match name {
        "text" => 0.0,
        "backslash" => DIGIT,
        "cdot" => 7.3,
        "times" => OPERATOR,
        "approx" => RELATION,
        // `\dots` is the widest of the rest.
        _ => 13.4,
    }
}

fn symbol_width(symbol: char) -> f64 {
    match symbol {
        ' ' | '{' | '}' => 0.0,
        '.' => 2.8,
        '(' | ')' => 3.9,
        ',' | 'c' => 4.5,
        '0'..='9' | '/' => DIGIT,
        'n' | 'x' => 6.1,
        '+' | '-' => OPERATOR,
        '=' => RELATION,
        // `N` is the widest of the capitals that we use.
        _ => 9.2,
    }
}

fn exponent_width(symbol: char) -> f64 {
    if symbol.is_ascii_digit() { SMALL_DIGIT } else { 6.3 }
}

fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | ',' | '-' | 'f' | 'i' | 'l' => 3.4,
        '(' | ')' | 'r' | 't' => 4.0,
        '0'..='9' => DIGIT,
        'm' | 'w' => 8.4,
        'a'..='z' | ':' => 5.6,
        _ => WIDEST_LETTER,
    }
}
