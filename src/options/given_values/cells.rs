//! Reads a file's cells as numbers, in the one notation that suits them all, or else as words.

use super::{Cell, ValuesKind, indexed};
use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Separator, in_line};

/// pandas, R and spreadsheets write these where there is no value.
const NO_VALUE: [&str; 7] = ["", "NaN", "nan", "NA", "<NA>", "#N/A", "NULL"];
/// These mean no value among numbers, in any letter case. Among words they may be meant.
const NO_NUMBER: [&str; 13] = ["nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "–", "—", "−", ".", "#"];

/// Whatever is not a notation's decimal mark may group its thousands.
#[derive(Clone, Copy)]
enum Notation {
    DecimalPoint,
    DecimalComma,
}

const NOTATIONS: [Notation; 2] = [Notation::DecimalPoint, Notation::DecimalComma];

impl Notation {
    /// Reads `-1.5e3`, `−1,234.5`, `1 234`, `(12)`, `$12` or `12.5%`, which is 0.125.
    fn number(self, text: &str) -> Option<f64> {
        let is_padding = |letter: char| letter.is_whitespace() || "$€£¥".contains(letter);
        let text = text.trim_matches(is_padding);
        let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let (sign, text) = match bracketed.or_else(|| text.strip_prefix(['-', '−', '–'])) {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (text, percent_shift) = text.strip_suffix('%').map_or((text, 0), |rest| (rest, -2));
        let text = text.trim_matches(is_padding);
        if ["inf", "infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Some(if sign.is_empty() { f64::INFINITY } else { f64::NEG_INFINITY });
        }
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let power = i32::from(power.parse::<i16>().ok()?) + percent_shift;
        let (mark, grouper) = if let Self::DecimalPoint = self { ('.', ',') } else { (',', '.') };
        let (whole, decimals) = mantissa.split_once(mark).unwrap_or((mantissa, ""));

        let groups: Vec<&str> = whole.split([grouper, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
        let is_grouped_rightly = match groups[..] {
            [first, ref middle @ .., last] => {
                // India groups all but the last three digits in pairs.
                let are_all = |length: usize| middle.iter().all(|group| group.len() == length);
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && (are_all(3) || are_all(2))
                    && last.len() == 3
            }
            _ => true,
        };
        let whole = groups.concat();
        let is_digits = whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
        // The decimal text is parsed whole, so that every notation gives the very same float.
        (is_grouped_rightly && is_digits).then(|| format!("{sign}{whole}.{decimals}e{power}").parse().ok())?
    }
}

pub(super) fn is_number(text: &str) -> bool {
    NOTATIONS.iter().any(|notation| notation.number(text).is_some())
}

/// Returns whether the text is neither a number nor a sign for the lack of one.
pub(super) fn is_word(text: &str) -> bool {
    !marks_no_number(text) && !is_number(text)
}

fn marks_no_number(text: &str) -> bool {
    text.is_empty() || NO_NUMBER.iter().any(|sign| text.eq_ignore_ascii_case(sign))
}

/// Texts are numbers if at least half of those that are filled are, so that one slip does not make them all words.
pub(super) fn are_numbers<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    const MAX_SAMPLED: usize = 10_000;
    let filled: Vec<&str> = texts.filter(|text| !marks_no_number(text)).take(MAX_SAMPLED).collect();
    !filled.is_empty() && 2 * filled.iter().filter(|text| is_number(text)).count() >= filled.len()
}

/// Returns a value for each cell, or NaN.
pub(super) fn read(cells: &[Cell<'_>], separator: Separator) -> Result<(ValuesKind, Vec<f64>)> {
    if !are_numbers(cells.iter().map(|cell| cell.text)) {
        return Ok(indexed(
            cells.iter().map(|cell| if NO_VALUE.contains(&cell.text) { "" } else { cell.text }).collect(),
        ));
    }
    let numbers = numbers(cells, separator)?;
    let Some(percentage) = cells.iter().find(|cell| cell.text.contains('%')) else {
        return Ok((ValuesKind::Numbers, numbers));
    };
    // Zero is the same with or without a percent sign, and NaN is no number, so neither needs one.
    match cells.iter().zip(&numbers).find(|(cell, number)| number.abs() > 0.0 && !cell.text.contains('%')) {
        Some((cell, _)) => {
            let fault = format!("has no percent sign, unlike {} in line {}", quoted(percentage.text), percentage.line);
            Err(refusal(cell, &fault, "write all the numbers with one, or none"))
        }
        None => Ok((ValuesKind::Percentages, numbers)),
    }
}

fn numbers(cells: &[Cell<'_>], separator: Separator) -> Result<Vec<f64>> {
    // An error is the index of the first cell that the notation cannot read.
    let [with_points, with_commas] = NOTATIONS.map(|notation| {
        let number = |text: &str| if marks_no_number(text) { Some(f64::NAN) } else { notation.number(text) };
        cells.iter().enumerate().map(|(index, cell)| number(cell.text).ok_or(index)).collect::<Result<Vec<_>, _>>()
    });
    match (with_points, with_commas) {
        (Ok(numbers), Err(_)) | (Err(_), Ok(numbers)) => Ok(numbers),
        (Ok(with_points), Ok(with_commas)) => {
            // Both notations read every cell, so the point wins unless a cell differs between them and may be meant the
            // other way: `1,234` in a file that commas do not separate, or `1.234` in one that semicolons do.
            let is_ambiguous = |&index: &usize| {
                let may_be_continental = if cells[index].text.contains(',') {
                    separator != Separator::Comma
                } else {
                    separator == Separator::Semicolon
                };
                may_be_continental && with_points[index].total_cmp(&with_commas[index]).is_ne()
            };
            let Some(index) = (0..cells.len()).find(is_ambiguous) else { return Ok(with_points) };
            let fault = format!("may be {} or {}", with_points[index], with_commas[index]);
            let hint = "write thousands without a separator, or give one number a fourth decimal";
            Err(refusal(&cells[index], &fault, hint))
        }
        (Err(first), Err(second)) => {
            let (earlier, later) = (&cells[first.min(second)], &cells[first.max(second)]);
            if is_word(later.text) {
                let hint = "mend it, or leave the cell empty; a map has either numbers or words";
                return Err(refusal(later, "is not a number, as the other values are", hint));
            }
            let fault = format!("has another decimal mark than {} in line {}", quoted(earlier.text), earlier.line);
            Err(refusal(later, &fault, "write all the numbers with a point, or all with a comma"))
        }
    }
}

fn refusal(cell: &Cell<'_>, fault: &str, hint: &str) -> Error {
    in_line(Error::input(format!("{} {fault}", quoted(cell.text))).with_hint(hint), cell.line)
}
