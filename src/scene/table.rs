//! Tables and prose. Rows are made as they are written, so a large board needs no copy in text.

use std::io;

use super::Colour;

/// Records under a header.
pub(crate) struct Sheet<'a> {
    pub header: Vec<String>,
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 'a>,
    /// These records follow `rows`.
    pub number_rows: Vec<NumberRows<'a>>,
}

/// Records that all begin with `labels` and end in three whole numbers. They are written ten times as fast as others.
pub(crate) struct NumberRows<'a> {
    pub labels: Vec<String>,
    pub count: usize,
    /// Returns the numbers of each record, from a given one on.
    pub rows: Box<dyn Fn(usize) -> Numbers<'a> + Sync + 'a>,
}

type Numbers<'a> = Box<dyn Iterator<Item = [i64; 3]> + 'a>;

/// One part of a text report. A blank line stands between parts.
pub(crate) enum Section<'a> {
    /// The title that the author gave.
    Title(String),
    /// Prose, which is wrapped to the width of a line.
    Paragraph(String),
    /// Lines that are written as they are.
    Lines(Vec<String>),
    /// Lines that are too many to hold.
    Generated(Box<Generator<'a>>),
    Table(Table<'a>),
}

/// Makes lines, and gives each to a function that writes it.
type Generator<'a> = dyn Fn(&mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()> + 'a;

/// Entries in right-aligned columns.
pub(crate) struct Table<'a> {
    pub rows: usize,
    pub row: Box<dyn Fn(usize) -> Vec<String> + 'a>,
    /// A board's first column names its ranks, and its last row its files. Any other table's first row is a header.
    pub is_board: bool,
    /// Only a terminal shows these colours.
    pub fill: Option<Box<Fill<'a>>>,
}

/// Returns the colour behind the entry in a row and a column.
type Fill<'a> = dyn Fn(usize, usize) -> Option<Colour> + 'a;

impl<'a> Table<'a> {
    pub fn new(rows: usize, row: impl Fn(usize) -> Vec<String> + 'a) -> Self {
        Self { rows, row: Box::new(row), is_board: false, fill: None }
    }
}
