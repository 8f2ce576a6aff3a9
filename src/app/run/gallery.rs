//! Draws a gallery's cards a batch at a time, and streams each batch into the indexes.

use std::collections::HashSet;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tempfile::SpooledTempFile;

use super::runner::Runner;
use super::summary::Summary;
use super::{card, record};
use crate::app::plan::{Gallery, PlannedCard};
use crate::app::store::{self, Draft, Mode};
use crate::chess::Knight;
use crate::encode::{Format, data};
use crate::error::Result;
use crate::limits;
use crate::limits::cost::Progress;
use crate::report::gallery::{Index, IndexPart, Overview};

/// The index entries of this many cards are held in memory at once.
const CARDS_PER_BATCH: usize = 512;

/// Past this many bytes, the page's cards wait in a temporary file.
const MAX_HELD_MARKUP: usize = 16 << 20;

pub(super) fn run(gallery: &Gallery, runner: &Runner<'_>) -> Summary {
    let mut summary = Summary::default();
    match draw(gallery, runner, &mut summary) {
        // After a failure the old indexes may stay, and they need the old files.
        Ok(tidy_folders) if gallery.prune && runner.mode == Mode::Write && summary.errors.is_empty() => {
            prune(gallery, &tidy_folders, &mut summary);
        }
        outcome => summary.errors.extend(outcome.err()),
    }
    summary
}

fn prune(gallery: &Gallery, tidy_folders: &HashSet<String>, summary: &mut Summary) {
    let wanted: HashSet<String> = gallery.cards.iter().map(|card| card.case.slug()).collect();
    for name in store::folders_in(&gallery.folder).into_iter().filter(|name| !tidy_folders.contains(name)) {
        let wanted_files = if wanted.contains(&name) { &gallery.file_names[..] } else { &[] };
        summary.merge(record::prune(gallery, &gallery.folder.join(name), wanted_files));
    }
}

/// Returns the names of the cards' folders that were found to have nothing to prune.
fn draw(gallery: &Gallery, runner: &Runner<'_>, summary: &mut Summary) -> Result<HashSet<String>> {
    if runner.mode == Mode::Write {
        store::remove_dead_temporaries(&gallery.folder);
    }
    let index = Index::new()?;
    let names = if gallery.is_shard { &[][..] } else { &Gallery::INDEXES };
    let mut files: Vec<IndexFile> =
        names.iter().map(|name| IndexFile::new(gallery.folder.join(name), runner.mode)).collect();
    append(&mut files, index.opening(&overview(gallery))?, "");

    let draw_card = |planned: &PlannedCard, progress: Progress<'_>| {
        let mut summary = Summary::default();
        let drawn = card::draw(gallery, planned, runner, progress, &mut summary);
        let part = drawn.and_then(|drawn| Ok((index.card(&drawn.card)?, drawn.has_leftovers)));
        let part = part.map_err(|error| summary.errors.push(error)).ok();
        (part.filter(|_| summary.errors.is_empty()), summary)
    };
    let mut separator = "\n";
    let mut page_cards = PageCards::new();
    let mut failed = HashSet::new();
    let mut tidy_folders = HashSet::new();
    for batch in gallery.cards.chunks(CARDS_PER_BATCH) {
        for (planned, (part, done)) in batch.iter().zip(runner.each(batch, |card| card.cost, draw_card)) {
            summary.merge(done);
            let Some((mut part, has_leftovers)) = part else {
                failed.insert(planned.case.slug());
                continue;
            };
            if let Some(page) = files.first_mut() {
                page.note(page_cards.hold(planned.case.knight(), &std::mem::take(&mut part.html)));
            }
            append(&mut files, part, separator);
            separator = ",\n";
            if !has_leftovers {
                tidy_folders.insert(planned.case.slug());
            }
        }
    }
    if !gallery.is_shard && would_lose_cards(gallery, &failed) {
        summary.warnings.insert("no index is written, since it would lack the cards that failed".to_owned());
        return Ok(tidy_folders);
    }
    if let Some(page) = files.first_mut() {
        let written = page_cards.write_in_order(&mut page.draft);
        page.note(written);
    }
    append(&mut files, index.closing()?, "");
    for IndexFile { path, mut draft, written } in files {
        let written = written.and_then(|()| draft.flush());
        summary.record(&path, draft.into_parts().0.finish(written));
    }
    Ok(tidy_folders)
}

/// Returns whether indexes without the `failed` cards would be empty, or would drop a card that the site shows now.
fn would_lose_cards(gallery: &Gallery, failed: &HashSet<String>) -> bool {
    if failed.is_empty() {
        return false;
    }
    let path = gallery.folder.join("index.json");
    // An index that cannot be read may list any card.
    let may_list_one = || OldIndex::read(&path).is_none_or(|old| old.folders().any(|folder| failed.contains(folder)));
    failed.len() == gallery.cards.len() || (path.is_file() && may_list_one())
}

/// The part of an earlier run's `index.json` that tells which cards it lists.
#[derive(Deserialize)]
struct OldIndex {
    cases: Vec<OldCard>,
}

#[derive(Deserialize)]
struct OldCard {
    /// Each path begins with the card's folder.
    files: Vec<String>,
}

impl OldIndex {
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&store::read_bytes(path, "index", limits::FIGURE_FILE).ok()?).ok()
    }

    fn folders(&self) -> impl Iterator<Item = &str> {
        self.cases.iter().flat_map(|card| &card.files).filter_map(|file| file.split('/').next())
    }
}

fn overview(gallery: &Gallery) -> Overview<'_> {
    Overview {
        title: gallery.title.as_deref(),
        subtitle: gallery.subtitle.as_deref(),
        command: &gallery.command,
        cases: gallery.cards.iter().map(|card| &card.case).collect(),
        figures: gallery.figure_names(),
        needed_files: &gallery.needed_files,
        scale: gallery.scale,
        cycle: gallery.cycle(),
        theme: &gallery.wall.shaded_theme.theme,
    }
}

/// The page sorts its cards by knight, while the other indexes keep the order in which the cards are drawn. So the
/// cards' markup waits until all are drawn.
struct PageCards<'a> {
    markup: SpooledTempFile,
    /// Each card has its knight, and the start and length of its markup.
    places: Vec<(&'a Knight, u64, usize)>,
}

impl<'a> PageCards<'a> {
    fn new() -> Self {
        Self { markup: SpooledTempFile::new(MAX_HELD_MARKUP), places: Vec::new() }
    }

    fn hold(&mut self, knight: &'a Knight, markup: &str) -> io::Result<()> {
        self.places.push((knight, self.markup.stream_position()?, markup.len()));
        self.markup.write_all(markup.as_bytes())
    }

    /// The order is by a and then b, with compounds after the plain knights.
    fn write_in_order(mut self, page: &mut impl Write) -> io::Result<()> {
        self.places.sort_by_key(|&(knight, ..)| (knight.parts().len(), knight.parts()));
        for (_, start, length) in self.places {
            let mut card = vec![0; length];
            self.markup.seek(SeekFrom::Start(start))?;
            self.markup.read_exact(&mut card)?;
            page.write_all(&card)?;
        }
        Ok(())
    }
}

struct IndexFile {
    path: PathBuf,
    draft: BufWriter<Draft>,
    /// This keeps the first failure, after which nothing more is written.
    written: io::Result<()>,
}

impl IndexFile {
    fn new(path: PathBuf, mode: Mode) -> Self {
        Self { draft: BufWriter::with_capacity(1 << 16, Draft::new(&path, Format::Text, mode)), path, written: Ok(()) }
    }

    fn note(&mut self, outcome: io::Result<()>) {
        if self.written.is_ok() {
            self.written = outcome;
        }
    }

    fn append(&mut self, bytes: io::Result<&[u8]>) {
        if self.written.is_ok() {
            self.written = bytes.and_then(|bytes| self.draft.write_all(bytes));
        }
    }
}

/// Adds a part to each index, with `separator` before the JSON's part. A shard has no indexes.
fn append(files: &mut [IndexFile], part: IndexPart, separator: &str) {
    let [page, json, csv] = files else { return };
    page.append(Ok(part.html.as_bytes()));
    json.append(Ok(format!("{separator}{}", part.json).as_bytes()));
    // The CSV writer flushes whatever it writes to, so it gets a buffer and not the file.
    let mut row = Vec::new();
    let recorded = data::write_records(part.csv, &mut row);
    csv.append(recorded.and(Ok(&row)));
}
