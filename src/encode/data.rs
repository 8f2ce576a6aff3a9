//! JSON and CSV.

use std::io::{self, Write};

use rayon::prelude::*;

use super::writer::{Encoder, Writer};
use crate::scene::{Document, NumberRows, Sheet};

pub(super) static JSON_WRITER: Writer = Writer::of_text("json", Encoder::Json(write_json));
pub(super) static CSV_WRITER: Writer = Writer::of_text("csv", Encoder::Sheet(write_csv));

/// A long table is formatted in pieces of this many rows, in parallel.
const ROWS_IN_A_PIECE: usize = 4_096;
const PIECES_IN_A_BATCH: usize = 16;

fn write_json(document: &dyn Document, out: &mut dyn Write) -> io::Result<()> {
    document.write_json(out)?;
    writeln!(out)
}

fn write_csv(sheet: Sheet<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_records(std::iter::once(sheet.header).chain(sheet.rows), out)?;
    for NumberRows { labels, count, rows } in sheet.number_rows {
        let mut prefix = Vec::new();
        write_records([labels], &mut prefix)?;
        prefix.pop(); // This drops the line end.
        let mut pieces = vec![Vec::new(); PIECES_IN_A_BATCH];
        for batch_start in (0..count).step_by(PIECES_IN_A_BATCH * ROWS_IN_A_PIECE) {
            pieces.iter_mut().for_each(Vec::clear);
            pieces.par_iter_mut().zip((batch_start..count).into_par_iter().step_by(ROWS_IN_A_PIECE)).for_each(
                |(piece, first_row)| {
                    rows(first_row).take(ROWS_IN_A_PIECE).for_each(|numbers| push_row(piece, &prefix, numbers));
                },
            );
            pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        }
    }
    Ok(())
}

fn push_row(text: &mut Vec<u8>, prefix: &[u8], numbers: [i64; 3]) {
    text.extend_from_slice(prefix);
    for number in numbers {
        text.push(b',');
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    text.push(b'\n');
}

pub(crate) fn write_records(records: impl IntoIterator<Item = Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for record in records {
        writer.write_record(record)?;
    }
    writer.flush()
}
