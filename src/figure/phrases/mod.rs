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
pub(crate) use self::tally::{Tally, min_and_max, sole};
use crate::text::prose::capitalised;

/// Gives `text` a capital and a full stop, unless it has them.
pub(crate) fn sentence(text: &str) -> String {
    // A square's name keeps its small letter.
    let starts_with_square =
        text.split(' ').next().is_some_and(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    let opened = if starts_with_square { text.to_owned() } else { capitalised(text) };
    if text.ends_with(['.', '?', '!', '。', '？', '！']) { opened } else { opened + "." }
}
