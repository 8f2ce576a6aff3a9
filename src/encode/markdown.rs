//! Markdown, with GitHub's tables. Columns are padded, so the source can be read too.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::writer::{Encoder, Writer};
use crate::scene::{Section, Table};

pub(super) static WRITER: Writer = Writer::of_text("md", Encoder::Text(|sections, _, out| write(sections, out)));

fn write(sections: &[Section<'_>], out: &mut dyn Write) -> io::Result<()> {
    for (index, section) in sections.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match section {
            Section::Title(text) => writeln!(out, "**{}**", escaped(text))?,
            Section::Paragraph(text) => writeln!(out, "{}", escaped(text))?,
            // These lines are indented, so Markdown shows them as code.
            Section::Lines(lines) => lines.iter().try_for_each(|line| writeln!(out, "{line}"))?,
            Section::Generated(generate) => generate(&mut |line| writeln!(out, "{line}"))?,
            Section::Table(table) => write_table(table, out)?,
        }
    }
    Ok(())
}

/// Escapes text for the middle of a line, so that neither Markdown nor its common extensions obey any of it.
pub(crate) fn escaped(text: &str) -> String {
    let mut source = String::new();
    for letter in text.chars() {
        if r"\`*_[]<>&|~^${}".contains(letter) {
            source.push('\\');
        }
        source.push(letter);
    }
    source
}

/// Returns a row's cells. Markdown has its header on top, so a board's file letters move there, and its ranks are made
/// bold to match.
fn cells(table: &Table<'_>, row: usize) -> Vec<String> {
    let source_row = if table.is_board { row.checked_sub(1).unwrap_or(table.rows - 1) } else { row };
    let mut cells: Vec<String> = (table.row)(source_row).iter().map(|entry| escaped(entry)).collect();
    if table.is_board {
        cells[0] = if row == 0 { String::new() } else { format!("**{}**", cells[0]) };
    }
    cells
}

fn write_table(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    const MIN_WIDTH: usize = 2;
    let mut widths: Vec<usize> = Vec::new();
    for row in 0..table.rows {
        let cells = cells(table, row);
        widths.resize(cells.len(), MIN_WIDTH);
        widths.iter_mut().zip(cells).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    for row in 0..table.rows {
        for (cell, width) in cells(table, row).iter().zip(&widths) {
            write!(out, "| {}{cell} ", " ".repeat(width - cell.width()))?;
        }
        writeln!(out, "|")?;
        if row == 0 {
            widths.iter().try_for_each(|width| write!(out, "| {}: ", "-".repeat(width - 1)))?;
            writeln!(out, "|")?;
        }
    }
    Ok(())
}
