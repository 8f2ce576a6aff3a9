//! A figure's title, subtitle and notes.

use super::symbol::Symbol;

/// These are the default words, which the author's replace.
#[derive(Clone, Default)]
pub(crate) struct Headings {
    pub title: String,
    pub subtitle: String,
    pub notes: Vec<Note>,
    /// These sentences say what the eye would take from the picture. Only its stored description has them.
    pub details: String,
}

#[derive(Clone)]
pub(crate) struct Note {
    /// The mark that ties the note to its squares.
    pub symbol: Option<Symbol>,
    pub text: String,
}

impl Note {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { symbol: None, text: text.into() }
    }
}
