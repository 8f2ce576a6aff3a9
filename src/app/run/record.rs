//! The hidden file in a card's folder that says what was drawn there.
//!
//! A record is believed only in the folder that it was written for, and only if its checksum matches. A file is then
//! up to date only if its hash matches. So neither damage nor a copy can make us delete or replace a user's file.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::summary::Summary;
use crate::app::plan::Gallery;
use crate::app::store::{self, Draft, Mode};
use crate::encode::Format;
use crate::error::Result;
use crate::limits;
use crate::report::explain::Explanation;
use crate::report::gallery::Picture;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The name of the folder that the record was written for. Version 0.1.0 left it out.
    pub folder: Option<String>,
    /// The explanation comes with the key that it was worked out under.
    pub explanation: Option<(String, Explanation)>,
    /// This lists every file that any run wrote here and no run has pruned.
    pub files: BTreeMap<String, Drawn>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Drawn {
    /// The key is a hash of everything that decides the file's content.
    pub key: String,
    pub hash: String,
    pub picture: Option<Picture>,
}

/// Hashes `content` with the crate's version, since another release may draw or explain better.
pub(super) fn key(content: &str) -> String {
    checksum(&format!("{} {content}", env!("CARGO_PKG_VERSION")))
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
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

    /// Returns the file's entry, if it was drawn under this key and is still as it was written.
    pub fn current(&self, folder: &Path, name: &str, format: Format, key: &str) -> Option<&Drawn> {
        let drawn = self.files.get(name).filter(|drawn| drawn.key == key)?;
        (store::hash(&folder.join(name), format)? == drawn.hash).then_some(drawn)
    }

    /// Deletes the recorded files that are not `wanted`, unless they have changed since or this run uses them.
    fn prune(&mut self, gallery: &Gallery, folder: &Path, wanted: &[String], summary: &mut Summary) {
        self.files.retain(|name, drawn| {
            if wanted.contains(name) {
                return true;
            }
            let path = folder.join(name);
            let hash = Gallery::format_of(name).and_then(|format| store::hash(&path, format));
            let is_spared = store::real_path(&path).is_ok_and(|real| gallery.spared.has_file(&real));
            // Such a file stays on the disk, but leaves the record, since it is no longer the card's own.
            if is_spared || hash.as_ref() != Some(&drawn.hash) {
                return false;
            }
            match store::remove_file(&path) {
                Ok(()) => {
                    summary.pruned += 1;
                    false
                }
                Err(error) => {
                    summary.errors.push(error);
                    true
                }
            }
        });
    }
}

/// Deletes what earlier runs wrote in a card's folder, except the `wanted` files.
pub(super) fn prune(gallery: &Gallery, folder: &Path, wanted: &[String]) -> Summary {
    let mut summary = Summary::default();
    if let Some(mut record) = Record::read(folder) {
        store::remove_dead_temporaries(folder);
        record.prune(gallery, folder, wanted, &mut summary);
        if record.files.is_empty() {
            summary.errors.extend(store::remove_file(&folder.join(Gallery::RECORD)).err());
            store::remove_empty_folder(folder);
        } else {
            summary.errors.extend(record.write(folder).err());
        }
    }
    summary
}
