//! JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;

use crate::scene::Sheet;

pub(crate) fn write_json(document: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)
}

pub(crate) fn write_csv(sheet: Sheet<'_>, out: impl Write) -> io::Result<()> {
    write_records(std::iter::once(sheet.header).chain(sheet.rows), out)
}

pub(crate) fn write_records(records: impl IntoIterator<Item = Vec<String>>, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    records.into_iter().try_for_each(|record| writer.write_record(record))?;
    writer.flush()
}
