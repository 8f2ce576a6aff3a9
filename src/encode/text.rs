//! Plain text, with colours behind table entries when a terminal is reading.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::writer::{Encoder, Writer};
use crate::scene::{Section, Table, unbreakable_parts};

const LINE_WIDTH: usize = 88;

pub(super) static WRITER: Writer =
    Writer::of_text("txt", Encoder::Text(|sections, context, out| write(sections, context.is_coloured, out)));
pub(super) static TEX_WRITER: Writer =
    Writer::of_text("tex", Encoder::Tex(|sections, out| write(sections, false, out)));

fn write(sections: &[Section<'_>], is_coloured: bool, out: &mut dyn Write) -> io::Result<()> {
    for (index, section) in sections.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match section {
            Section::Title(text) | Section::Paragraph(text) => write_paragraph(text, out)?,
            Section::Lines(lines) => lines.iter().try_for_each(|line| writeln!(out, "{line}"))?,
            Section::Generated(generate) => generate(&mut |line| writeln!(out, "{line}"))?,
            Section::Table(table) => write_table(table, is_coloured, out)?,
        }
    }
    Ok(())
}

fn write_paragraph(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut column = 0;
    let mut written = 0;
    for part in unbreakable_parts(text) {
        let with_spaces = &text[written..part.end];
        written = part.end;
        if column > 0 && column + with_spaces.width() > LINE_WIDTH {
            write!(out, "\n{}", &text[part.clone()])?;
            column = text[part].width();
        } else {
            write!(out, "{with_spaces}")?;
            column += with_spaces.width();
        }
    }
    writeln!(out)
}

fn write_table(table: &Table<'_>, is_coloured: bool, out: &mut dyn Write) -> io::Result<()> {
    let entries_of = |row: usize| {
        let mut entries = (table.row)(row);
        // A board's last row holds its file letters, and so has no rank to rule off.
        if table.is_board && row + 1 < table.rows {
            entries[0] += " |";
        }
        entries
    };
    let mut widths: Vec<usize> = Vec::new();
    for entries in (0..table.rows).map(entries_of) {
        widths.resize(widths.len().max(entries.len()), 0);
        widths.iter_mut().zip(entries).for_each(|(width, entry)| *width = entry.width().max(*width));
    }
    let fill = if is_coloured { table.fill.as_ref() } else { None };
    for row in 0..table.rows {
        let mut line = String::new();
        for (column, (entry, width)) in entries_of(row).iter().zip(&widths).enumerate() {
            let padded = format!(" {}{entry} ", " ".repeat(width - entry.width()));
            match fill.and_then(|fill| fill(row, column)) {
                Some(fill) => {
                    let [red, green, blue] = fill.rgb;
                    // Ink is black or white, so one channel serves for all three.
                    let [ink, ..] = fill.ink().rgb;
                    line += &format!("\x1b[48;2;{red};{green};{blue}m\x1b[38;2;{ink};{ink};{ink}m{padded}\x1b[0m");
                }
                None => line += &padded,
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
