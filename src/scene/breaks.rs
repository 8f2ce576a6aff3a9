//! Where a line of text may end.

use std::ops::Range;

const SPACES: [char; 2] = [' ', '\u{3000}'];
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Lists the parts of `text` that a line may not break, without the spaces after them.
///
/// A line may end at any space. Chinese, Japanese and other scripts also break where Unicode allows. Latin, Greek and
/// Cyrillic do not, because Unicode would break `(5,2)-knight` and `3/8`.
pub(crate) fn unbreakable_parts(text: &str) -> Vec<Range<usize>> {
    // The first range runs from ASCII to Cyrillic, and the second from extended Latin and Greek to the symbols.
    let breaks_only_at_spaces =
        |letter: char| letter != ZERO_WIDTH_SPACE && matches!(letter, '\0'..='\u{52f}' | '\u{1d00}'..='\u{2bff}');
    let is_allowed = |&end: &usize| {
        let (before, after) = text.split_at(end);
        !before.chars().next_back().into_iter().chain(after.chars().next()).all(breaks_only_at_spaces)
    };
    let mut ends: Vec<usize> = unicode_linebreak::linebreaks(text).map(|(end, _)| end).filter(is_allowed).collect();
    ends.extend(text.match_indices(' ').map(|(space, _)| space + 1));
    ends.push(text.len());
    ends.sort_unstable();

    let starts = std::iter::once(0).chain(ends.iter().copied());
    let parts = starts.zip(&ends).map(|(start, &end)| start..start + text[start..end].trim_end_matches(SPACES).len());
    parts.filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> Vec<&str> {
        unbreakable_parts(text).into_iter().map(|part| &text[part]).collect()
    }

    #[test]
    fn latin_breaks_only_at_spaces() {
        assert_eq!(parts(" A (5,2)-knight:  3/8 of a1–h8 "), ["A", "(5,2)-knight:", "3/8", "of", "a1–h8"]);
    }

    #[test]
    fn chinese_breaks_between_letters_but_keeps_its_punctuation() {
        assert_eq!(parts("马从「起点」跳到d4。好"), ["马", "从", "「起", "点」", "跳", "到", "d4。", "好"]);
    }

    #[test]
    fn a_zero_width_space_allows_a_break() {
        assert_eq!(parts("ม้า\u{200b}เดิน"), ["ม้า\u{200b}", "เดิน"]);
    }
}
