//! The dot-file in a card's folder that says what was drawn there.
//!
//! The record is believed only in the folder that it was written for and while its own checksum
//! holds, and then a file only while its hash does. So neither damage nor a copy can cause
//! a file to be deleted or replaced.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::tally::Tally;
use crate::app::input::CardFigure;
use crate::app::plan::{Gallery, Wall};
use crate::app::store::{self, Draft, Mode};
use crate::encode::Format;
use crate::error::Result;
use crate::limits;
use crate::report::explain::Explanation;
use crate::report::gallery::Picture;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The name of the folder that it was written for. Version 0.1.0 left it out.
    pub folder: Option<String>,
    /// With the key that it was worked out under.
    pub explanation: Option<(String, Explanation)>,
    /// Every file that any run wrote here and none has pruned.
    pub files: BTreeMap<String, Drawn>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Drawn {
    /// Of all that decides its content.
    pub key: String,
    pub hash: String,
    pub picture: Option<Picture>,
}

/// Another release may draw or explain better, so its version is part of every key.
pub(super) fn key(content: &str) -> String {
    checksum(&format!("{} {content}", env!("CARGO_PKG_VERSION")))
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// `None` for a name that no gallery gives a file.
fn format_of(name: &str) -> Option<Format> {
    if Wall::is_file_name(name) {
        return Some(Format::Png);
    }
    name.parse::<CardFigure>().ok().filter(|figure| figure.to_string() == name).map(|figure| figure.format)
}

impl Record {
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = store::read_bytes(&folder.join(Gallery::RECORD), "record", limits::TEXT_FILE).ok()?;
        let source = String::from_utf8(bytes).ok()?;
        let (sum, json) = source.trim_end().split_once(' ')?;
        let record: Self = serde_json::from_str(json).ok()?;
        let name = folder.file_name()?.to_str()?;
        (sum == checksum(json) && record.was_written_for(name)).then_some(record)
    }

    fn was_written_for(&self, name: &str) -> bool {
        match (&self.folder, &self.explanation) {
            (Some(folder), _) => folder == name,
            // Version 0.1.0 made the explanation's key from the folder's name.
            (None, Some((key, _))) => *key == checksum(&format!("0.1.0 {name}")),
            (None, None) => false,
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let json = serde_json::json!(self).to_string();
        let mut draft = Draft::new(&folder.join(Gallery::RECORD), Format::Json, Mode::Write);
        let written = draft.write_all(format!("{} {json}\n", checksum(&json)).as_bytes());
        draft.finish(written).map(drop)
    }

    /// The entry of a file that was drawn under this key, and is still as it was written.
    pub fn current(&self, folder: &Path, name: &str, format: Format, key: &str) -> Option<&Drawn> {
        let drawn = self.files.get(name).filter(|drawn| drawn.key == key)?;
        (store::hash(&folder.join(name), format)? == drawn.hash).then_some(drawn)
    }

    /// Deletes the recorded files that are not `wanted`, unless someone has changed or taken them since.
    fn prune(&mut self, gallery: &Gallery, folder: &Path, wanted: &[String], tally: &mut Tally) {
        self.files.retain(|name, drawn| {
            if wanted.contains(name) {
                return true;
            }
            let path = folder.join(name);
            let hash = format_of(name).and_then(|format| store::hash(&path, format));
            let is_spared = store::real_path(&path).is_ok_and(|real| gallery.spared.holds(&real));
            if is_spared || hash.as_ref() != Some(&drawn.hash) {
                return false;
            }
            match store::remove_file(&path) {
                Ok(()) => {
                    tally.pruned += 1;
                    false
                }
                Err(error) => {
                    tally.errors.push(error);
                    true
                }
            }
        });
    }
}

/// Deletes what earlier runs wrote in a card's folder, but for the `wanted` files.
pub(super) fn prune(gallery: &Gallery, folder: &Path, wanted: &[String]) -> Tally {
    let mut tally = Tally::default();
    if let Some(mut record) = Record::read(folder) {
        store::sweep(folder);
        record.prune(gallery, folder, wanted, &mut tally);
        if record.files.is_empty() {
            tally.errors.extend(store::remove_file(&folder.join(Gallery::RECORD)).err());
            store::remove_empty_folder(folder);
        } else {
            tally.errors.extend(record.write(folder).err());
        }
    }
    tally
}
