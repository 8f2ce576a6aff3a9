//! The phrases that the figures' words share.

mod case_names;
mod nouns;
mod numbers;
mod place;
mod tally;

pub(crate) use self::case_names::{CaseKind, CaseNames};
pub(crate) use self::nouns::*;
pub(crate) use self::numbers::*;
pub(crate) use self::place::Whereabouts;
pub(crate) use self::tally::{Tally, min_and_max};
use crate::text::prose::capitalised;

/// Gives `text` a capital and a full stop, unless it has them.
pub(crate) fn sentence(text: &str) -> String {
    // A square's name keeps its small letter, and so does a name like `iPhone`.
    let is_name = |word: &str| word.contains(|letter: char| letter.is_ascii_digit() || letter.is_uppercase());
    let opened = if text.split(' ').next().is_some_and(is_name) { text.to_owned() } else { capitalised(text) };
    let unquoted = text.trim_end_matches(['"', '”', '’', '»', '」', ')']);
    if unquoted.ends_with(['.', '?', '!', '…', '؟', '。', '？', '！']) { opened } else { opened + "." }
}
