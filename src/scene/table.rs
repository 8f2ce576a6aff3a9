//! Tables and prose. Rows are made as they are written, so a large board needs no copy in text.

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
    Table(Table<'a>),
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
