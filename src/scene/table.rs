//! Tables and prose. Rows are made as they are written, so a large board needs no copy in text.

use std::io;

use super::Colour;

/// Records under a header.
pub(crate) struct Sheet<'a> {
    pub header: Vec<String>,
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 'a>,
}

/// One part of a text report. A blank line stands between parts.
pub(crate) enum Passage<'a> {
    /// Wrapped to be read.
    Paragraph(String),
    /// Written as they are.
    Lines(Vec<String>),
    /// Lines that are too many to hold.
    Stream(Box<Stream<'a>>),
    Table(Table<'a>),
}

/// Makes lines, and gives each to a function that writes it.
type Stream<'a> = dyn Fn(&mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()> + 'a;

impl Passage<'_> {
    /// Whether `text` would show nothing. A blank title takes no line.
    pub fn is_blank(text: &str) -> bool {
        text.chars().all(|letter| letter.is_whitespace() || Self::is_zero_width(letter))
    }

    /// The soft hyphen, zero-width spaces and joiners, marks of direction, and variation selectors.
    pub fn is_zero_width(letter: char) -> bool {
        matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
    }
}

/// Entries in right-aligned columns.
pub(crate) struct Table<'a> {
    pub rows: usize,
    pub row: Box<dyn Fn(usize) -> Vec<String> + 'a>,
    /// Used on a terminal.
    pub fill: Option<Box<Fill<'a>>>,
}

/// The colour behind the entry in a row and a column.
type Fill<'a> = dyn Fn(usize, usize) -> Option<Colour> + 'a;

impl<'a> Table<'a> {
    pub fn new(rows: usize, row: impl Fn(usize) -> Vec<String> + 'a) -> Self {
        Self { rows, row: Box::new(row), fill: None }
    }
}
