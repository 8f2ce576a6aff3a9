//! Values as people type them: any letter case, stray spaces, `1e7`, and a suggestion for a near miss.

use crate::error::{Error, Result, quoted};
use crate::text::prose::listed;

/// Returns the text in lower case, without the spaces or byte-order mark around it.
pub(crate) fn clean(text: &str) -> String {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}').to_lowercase()
}

/// Returns true for the soft hyphen, zero-width spaces and joiners, marks of direction, and variation selectors.
pub(crate) fn is_zero_width(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
}

/// Splits a file into lines, whether they end in LF, CRLF or CR. A CRLF that was converted twice is still one end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Returns true for a line like Excel's `sep=;`, which may open a table.
pub(crate) fn names_delimiter(line: &str) -> bool {
    line.trim_start_matches(['\u{feff}', '"']).get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// Strips the brackets from `(2, 1)` or `[2, 1]`.
pub(crate) fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    let inside = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
    inside('(', ')').or_else(|| inside('[', ']')).map_or(text, str::trim)
}

/// Reads a whole number like `40`, `10_000_000`, `1e7` or `2.5e3`. It is read exactly, never through a float.
pub(crate) fn count(text: &str) -> Result<u64> {
    let digits = clean(text).replace('_', "");
    let (mantissa, power) = digits.split_once('e').unwrap_or((&digits, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `1.000` is one to some readers and a thousand to others.
    let is_ambiguous = decimals.len() == 3 && !digits.contains('e');
    let decimals = decimals.trim_end_matches('0');
    let is_number = !whole.is_empty() && whole.chars().chain(decimals.chars()).all(|d| d.is_ascii_digit());
    let zeros_to_append = power.parse::<u32>().ok().and_then(|power| power.checked_sub(decimals.len() as u32));
    let Some(zeros_to_append) = zeros_to_append.filter(|_| is_number && !is_ambiguous) else {
        return Err(Error::input(format!("{} is not a whole number", quoted(text)))
            .with_hint("write one like 2, 10_000 or 1e7"));
    };
    let value = format!("{whole}{decimals}").parse::<u64>().ok();
    value
        .and_then(|value| value.checked_mul(10u64.checked_pow(zeros_to_append)?))
        .ok_or_else(|| Error::limit(format!("{} is too large a number", quoted(text))).with_hint("use a smaller one"))
}

/// Returns the known word for which `word` is probably a typo.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = clean(word).chars().take(64).collect();
    let scored = known.into_iter().map(|name| (strsim::osa_distance(&word, name), name));
    let (edits, name) = scored.min_by_key(|&(edits, _)| edits)?;
    // A typo has at most one edit for every three letters of the name, rounded up, and at most three in all. It also
    // keeps some of the word.
    (edits <= name.len().div_ceil(3).min(3) && edits < word.len()).then_some(name)
}

/// Refuses `word` as an unknown `noun`. The hint gives the nearest known word, or else all of them.
pub(crate) fn unknown(noun: &str, word: &str, known: &[&str]) -> Error {
    Error::input(format!("unknown {noun} {}", quoted(word)))
        .with_hint(format!("use {}", listed(known, "or")))
        .suggesting(nearest(word, known.iter().copied()))
}

/// A choice is an enum whose values are typed as words.
pub(crate) trait Choice: Copy + 'static {
    /// This lists each value with its main word. Other spellings are not listed.
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str;
}

/// Implements [`Choice`], `FromStr` and `Display`. A variant's first word is its name.
macro_rules! choice {
    ($name:ident, $noun:literal: $($variant:ident = $word:literal $(| $also:literal)*),+ $(,)?) => {
        impl $crate::text::parse::Choice for $name {
            const WORDS: &'static [(Self, &'static str)] = &[$((Self::$variant, $word)),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match $crate::text::parse::clean(text).as_str() {
                    $($word $(| $also)* => Ok(Self::$variant),)+
                    _ => Err($crate::text::parse::unknown($noun, text, &[$($word),+])),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::text::parse::Choice::word(*self))
            }
        }
    };
}
pub(crate) use choice;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["10000000", "1e7", " 1E7 ", "10_000_000", "0.1e8", "1e+7", "10000000.0"] {
            assert_eq!(count(text), Ok(10_000_000), "{text}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn fractions_signs_and_ambiguous_separators_are_refused() {
        for text in ["", "e", "-1", "1.5", "1e-1", "1,000", "1.000", "1 0", "1e99", "nan", "1e4294967296"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
