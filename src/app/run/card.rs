//! One card of a gallery, and the dot-file in its folder that says what was drawn there.
//!
//! The record is believed only in the folder that it was written for and while its own checksum
//! holds, and then a file only while its hash does. Damage therefore costs a redraw, and neither
//! damage nor a copy can cause a deletion.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::job;
use super::runner::Runner;
use super::tally::Tally;
use crate::app::input::CardFigure;
use crate::app::plan::Gallery;
use crate::app::store::{self, Draft, Mode};
use crate::chess::Case;
use crate::cost::Progress;
use crate::encode::Format;
use crate::error::Result;
use crate::limits;
use crate::report::explain::Explanation;
use crate::report::gallery::{CardFile, Picture};

#[derive(Debug, Default, Serialize, Deserialize)]
struct Record {
    /// The name of the folder that it was written for. Version 0.1.0 left it out.
    folder: Option<String>,
    /// With the key that it was worked out under.
    explanation: Option<(String, Explanation)>,
    /// Every file that any run wrote here and none has pruned.
    files: BTreeMap<String, Drawn>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Drawn {
    /// Of all that decides its content.
    key: String,
    hash: String,
    picture: Option<Picture>,
}

/// Another release may draw or explain better, so its version is part of every key.
fn key(content: &str) -> String {
    checksum(&format!("{} {content}", env!("CARGO_PKG_VERSION")))
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

impl Record {
    fn read(folder: &Path) -> Option<Self> {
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

    fn write(&self, folder: &Path) -> Result<()> {
        let json = serde_json::json!(self).to_string();
        let mut draft = Draft::new(&folder.join(Gallery::RECORD), Format::Json, Mode::Write);
        let written = draft.write_all(format!("{} {json}\n", checksum(&json)).as_bytes());
        draft.finish(written).map(drop)
    }

    /// Deletes the recorded files that are not `wanted`, unless someone has changed or taken them since.
    fn prune(&mut self, gallery: &Gallery, folder: &Path, wanted: &[String], tally: &mut Tally) {
        self.files.retain(|name, drawn| {
            if wanted.contains(name) {
                return true;
            }
            let path = folder.join(name);
            let figure = name.parse::<CardFigure>().ok().filter(|figure| figure.to_string() == *name);
            let hash = figure.and_then(|figure| store::hash(&path, figure.format));
            let is_spared = store::real_path(&path).is_ok_and(|real| gallery.spared.contains(&real));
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

/// What the index needs of a card.
pub(super) struct Card {
    pub explanation: Explanation,
    pub files: Vec<CardFile>,
}

/// Brings a card's folder up to date. A card that fails is left out of the index.
pub(super) fn draw(
    gallery: &Gallery,
    case: &Case,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    tally: &mut Tally,
) -> Result<Option<Card>> {
    let folder = gallery.card_folder(case)?;
    let writes = runner.mode == Mode::Write;
    // A check trusts nothing, and redraws.
    let mut record = Record::default();
    if writes {
        record = Record::read(&folder).unwrap_or_default();
        store::sweep(&folder);
    }
    // The folder's name tells which squares are missing, but not which of them are walls.
    let walls = case.surface().blocks().map(|blocks| blocks.walls.fingerprint());
    let mut files = Vec::new();
    for (name, job) in gallery.file_names().zip(gallery.jobs(case)?) {
        let format = job.targets[0].format;
        let command = job.request.recipe(format).map(|recipe| recipe.command_line()).unwrap_or_default();
        let path = folder.join(&name);
        let key = key(&format!("{command} {:?} {walls:?}", gallery.theme.colours));
        let hash = || store::hash(&path, format);
        let current = record.files.get(&name).filter(|drawn| drawn.key == key && hash().as_ref() == Some(&drawn.hash));
        let picture = if let Some(drawn) = current {
            tally.current += 1;
            drawn.picture.clone()
        } else {
            let delivered = job::run(&job, runner, progress);
            if delivered.tally.errors.is_empty()
                && let Some(hash) = hash()
            {
                record.files.insert(name.clone(), Drawn { key, hash, picture: delivered.picture.clone() });
            }
            tally.absorb(delivered.tally);
            delivered.picture
        };
        files.push(CardFile { command: format!("{command} -o {name}"), name, picture });
    }
    let key = key(&case.slug());
    let explanation = match record.explanation.take() {
        Some((known_key, explanation)) if known_key == key => explanation,
        _ => Explanation::of(case),
    };
    record.folder = Some(case.slug());
    record.explanation = Some((key, explanation.clone()));
    if writes && gallery.prune {
        record.prune(gallery, &folder, &gallery.file_names().collect::<Vec<_>>(), tally);
    }
    if writes && !record.files.is_empty() {
        record.write(&folder)?;
    }
    Ok(tally.errors.is_empty().then_some(Card { explanation, files }))
}

/// Deletes what earlier runs wrote for a card that is no longer in the gallery.
pub(super) fn prune(gallery: &Gallery, folder: &Path) -> Tally {
    let mut tally = Tally::default();
    if let Some(mut record) = Record::read(folder) {
        store::sweep(folder);
        record.prune(gallery, folder, &[], &mut tally);
        if record.files.is_empty() {
            tally.errors.extend(store::remove_file(&folder.join(Gallery::RECORD)).err());
            store::remove_empty_folder(folder);
        }
    }
    tally
}
