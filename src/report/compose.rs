//! The JSON of `compose`, which holds each part's own document.

use std::io::{self, Write};

use super::json::SCHEMA;
use crate::scene::Document;

/// The documents are written one after the other, so that a large board is never held twice.
pub(crate) struct PartDocuments<'a>(pub Vec<Box<dyn Document + 'a>>);

impl Document for PartDocuments<'_> {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"schema":{SCHEMA},"parts":["#)?;
        for (index, document) in self.0.iter().enumerate() {
            write!(out, "{}", if index > 0 { "," } else { "" })?;
            document.write_json(out)?;
        }
        write!(out, "]}}")
    }

    fn look_up(&self, path: &[&str]) -> Vec<Option<serde_json::Value>> {
        self.0.iter().flat_map(|document| document.look_up(path)).collect()
    }
}
