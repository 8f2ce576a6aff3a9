//! JSON and CSV.

use std::io::{self, Write};

use super::format::{Encoder, Writer};
use crate::scene::{Document, NumberRows, Sheet, Sink};

pub(super) static JSON_WRITER: Writer = Writer::of_text("json", Encoder::Json(write_json));
pub(super) static CSV_WRITER: Writer = Writer::of_text("csv", Encoder::Sheet(write_csv));

fn write_json(document: &dyn Document, out: &mut Sink<'_>) -> io::Result<()> {
    document.write_json(out)?;
    writeln!(out)
}

fn write_csv(sheet: Sheet<'_>, out: &mut Sink<'_>) -> io::Result<()> {
    write_records(&mut std::iter::once(sheet.header).chain(sheet.rows), out)?;
    let mut digits = itoa::Buffer::new();
    for NumberRows { labels, rows } in sheet.number_rows {
        let mut opening = Vec::new();
        write_records(&mut std::iter::once(labels), &mut opening)?;
        opening.pop();
        for numbers in rows {
            out.write_all(&opening)?;
            for number in numbers {
                out.write_all(b",")?;
                out.write_all(digits.format(number).as_bytes())?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

pub(crate) fn write_records(records: &mut dyn Iterator<Item = Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for record in records {
        writer.write_record(record)?;
    }
    writer.flush()
}
