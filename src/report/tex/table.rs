//! Tables in blocks that fit a page, each with its own headers and row names.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use super::equations::{Equation, in_displays};
use super::math::{fraction_parts, words};
use super::width::{self, LINE_WIDTH};
use crate::scene::Section;

/// All lengths are in points. This is the height of a page's text.
const PAGE_HEIGHT: f64 = 550.0;
/// A block leaves room on its page for a title and a paragraph.
const MAX_BLOCK_HEIGHT: f64 = 460.0;
const ROW_HEIGHT: f64 = 12.0;
/// This gap keeps the fractions of neighbouring rows apart.
const FRACTION_GAP: f64 = 5.0;
/// This strut keeps the first row off the rule above it.
const STRUT: &str = r"\rule{0pt}{1.15em}";
/// An `array` leaves this much space on the two sides of a column together.
const COLUMN_MARGINS: f64 = 10.0;

/// A table makes each entry as it is written, from its row and column, because a matrix may have millions.
pub(in crate::report) struct Table<'a> {
    pub corner: String,
    pub headers: Vec<String>,
    /// This letter aligns each column of the `array`.
    pub alignment: &'static str,
    pub rows: usize,
    pub row_name: Box<dyn Fn(usize) -> String + 'a>,
    pub entry: Box<dyn Fn(usize, usize) -> String + 'a>,
    /// A column that is too wide for a page is listed as equations, with these names on their left sides.
    pub entry_name: Box<dyn Fn(usize, usize) -> String + 'a>,
}

/// A band is a set of columns that fit side by side on a page.
struct Band {
    columns: Vec<usize>,
    width: f64,
    has_fractions: bool,
}

impl<'a> Table<'a> {
    pub fn sections(self) -> Vec<Section<'a>> {
        let (bands, too_wide) = self.bands();
        let table = Rc::new(self);
        let mut sections = Vec::new();
        for band in bands {
            let table = Rc::clone(&table);
            sections.push(Section::Generated(Box::new(move |write| table.write_band(&band, write))));
        }
        if !too_wide.is_empty() {
            sections.push(Section::Generated(Box::new(move |write| {
                write("These values are too long for a table. A backslash continues a number.")?;
                table.listed(&too_wide).try_for_each(|display| write(&display))
            })));
        }
        sections
    }

    /// Returns the bands, and the columns that are too wide for any.
    fn bands(&self) -> (Vec<Band>, Vec<usize>) {
        let name_widths = (0..self.rows).map(|row| width::in_table(&(self.row_name)(row)));
        let room = LINE_WIDTH - name_widths.fold(width::in_table(&self.corner), f64::max) - COLUMN_MARGINS;
        let mut bands: Vec<Band> = Vec::new();
        let mut too_wide = Vec::new();
        for column in 0..self.headers.len() {
            let alone = self.band_of(column);
            if alone.width > room {
                too_wide.push(column);
            } else if let Some(band) = bands.last_mut().filter(|band| band.width + alone.width <= room) {
                band.columns.push(column);
                band.width += alone.width;
                band.has_fractions |= alone.has_fractions;
            } else {
                bands.push(alone);
            }
        }
        (bands, too_wide)
    }

    fn band_of(&self, column: usize) -> Band {
        let mut widest = width::in_table(&self.headers[column]);
        let mut has_fractions = false;
        for entry in (0..self.rows).map(|row| (self.entry)(row, column)) {
            widest = widest.max(width::in_table(&entry));
            has_fractions |= fraction_parts(&entry).is_some();
        }
        Band { columns: vec![column], width: widest + COLUMN_MARGINS, has_fractions }
    }

    fn write_band(&self, band: &Band, write: &mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        let max_rows = ((MAX_BLOCK_HEIGHT - ROW_HEIGHT) / row_height(band.has_fractions)) as usize;
        // The blocks are of nearly one size, so that the last is not a stray row.
        let block_count = self.rows.div_ceil(max_rows);
        for block in 0..block_count {
            if block > 0 {
                write("")?;
            }
            let rows = (block * self.rows).div_ceil(block_count)..((block + 1) * self.rows).div_ceil(block_count);
            write(&self.block(band, rows))?;
        }
        Ok(())
    }

    /// Returns one display, with a rule under its headers and another after its row names.
    fn block(&self, band: &Band, rows: Range<usize>) -> String {
        let headers: Vec<&str> = band.columns.iter().map(|&column| self.headers[column].as_str()).collect();
        let row = |row: usize| {
            let entries: Vec<String> = band.columns.iter().map(|&column| (self.entry)(row, column)).collect();
            format!("{} & {}", (self.row_name)(row), entries.join(" & "))
        };
        let row_end = if band.has_fractions { format!(" \\\\[{FRACTION_GAP}pt]\n") } else { " \\\\\n".to_owned() };
        [
            r"\[",
            &format!(r"\begin{{array}}{{r|{}}}", self.alignment.repeat(headers.len())),
            &format!(r"{} & {} \\ \hline {STRUT}", self.corner, headers.join(" & ")),
            &rows.map(row).collect::<Vec<_>>().join(&row_end),
            r"\end{array}",
            r"\]",
        ]
        .join("\n")
    }

    /// Lists the entries of `columns` as displayed equations, row by row.
    fn listed(&self, columns: &[usize]) -> impl Iterator<Item = String> {
        let positions = move || (0..self.rows).flat_map(move |row| columns.iter().map(move |&column| (row, column)));
        let left_width =
            positions().map(|(row, column)| width::in_display(&(self.entry_name)(row, column))).fold(0.0, f64::max);
        let lines = positions().flat_map(move |(row, column)| {
            let left = (self.entry_name)(row, column);
            Equation { left, relation: "=", terms: vec![(self.entry)(row, column)] }.lines(left_width)
        });
        in_displays(lines, left_width)
    }
}

/// Returns true if a column with this heading leaves room on the line for a few more words and the rows' names.
pub(in crate::report) fn suits_heading(heading: &str) -> bool {
    const MAX_WIDTH: f64 = 185.0;
    width::in_table(&words(heading)) <= MAX_WIDTH
}

fn row_height(has_fractions: bool) -> f64 {
    if has_fractions { ROW_HEIGHT + FRACTION_GAP } else { ROW_HEIGHT }
}

/// Estimates the pages of a table whose entries are `digits` long, above and below the line if they are fractions.
pub(in crate::report) fn estimated_pages(rows: f64, columns: f64, digits: f64, has_fractions: bool) -> f64 {
    /// The rest of a line goes to row names and a short last column, and the rest of a page to gaps between blocks.
    const SHARE_USED: f64 = 0.8;
    let room = LINE_WIDTH * SHARE_USED;
    let entry_width = digits * if has_fractions { width::SMALL_DIGIT } else { width::DIGIT };
    // An entry that is too wide for a table is listed, with its numerator and denominator at full size.
    let lines_per_entry = if entry_width > room {
        2.0 * digits * width::DIGIT / room
    } else {
        1.0 / (room / (entry_width + COLUMN_MARGINS)).floor().max(1.0)
    };
    rows * columns * lines_per_entry * row_height(has_fractions) / (PAGE_HEIGHT * SHARE_USED)
}
