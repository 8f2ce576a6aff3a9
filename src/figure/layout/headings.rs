//! A figure's title, subtitle and notes.

use super::symbol::Symbol;
use crate::figure::phrases::sentence;

/// These are the figure's default words. Any that the author gives replace them.
#[derive(Clone, Default)]
pub(crate) struct Headings {
    pub title: String,
    /// This part of the title has the accent colour, as do the marks that prove it. It may be empty.
    pub key_phrase: String,
    pub subtitle: String,
    pub notes: Vec<Note>,
    /// These sentences say what the eye would take from the picture. They are never drawn, and go only into the
    /// alt text that is stored in the file.
    pub details: String,
}

impl Headings {
    /// Takes the notes off the page, for a picture that shows what they say. The alt text keeps them.
    pub fn move_notes_to_details(&mut self) {
        let notes = self.notes.drain(..).map(|note| note.text);
        self.details = std::iter::once(sentence(&self.details)).chain(notes).collect::<Vec<_>>().join(" ");
    }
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
