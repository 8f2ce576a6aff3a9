//! A gallery: cards are drawn a batch at a time, and each batch streams into the indexes.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use super::card;
use super::runner::Runner;
use super::summary::Summary;
use crate::analysis::{Cost, Progress};
use crate::chess::Case;
use crate::encode::{Format, data};
use crate::error::Result;
use crate::plan::Gallery;
use crate::report::gallery::{Index, Piece};
use crate::store::{self, Draft, Mode};

/// Cards whose pieces of the index are held at once.
const BATCH: usize = 512;

pub(super) fn run(gallery: &Gallery, runner: &Runner<'_>) -> Summary {
    let mut summary = Summary::default();
    let outcome = draw(gallery, runner, &mut summary);
    summary.errors.extend(outcome.err());
    if gallery.prune && runner.mode == Mode::Write {
        let wanted: HashSet<String> = gallery.cards.iter().map(|(case, _)| case.slug()).collect();
        let unwanted = store::children(&gallery.folder).into_iter().filter(|name| !wanted.contains(name));
        unwanted.for_each(|name| summary.absorb(card::prune(gallery, &gallery.folder.join(name))));
    }
    summary
}

fn draw(gallery: &Gallery, runner: &Runner<'_>, summary: &mut Summary) -> Result<()> {
    if runner.mode == Mode::Write {
        store::sweep(&gallery.folder);
    }
    let (index, mut files) = (Index::new()?, (!gallery.is_shard).then(|| IndexFiles::new(gallery, runner.mode)));
    let mut append = |piece: Piece, separator: &str| files.iter_mut().for_each(|files| files.append(&piece, separator));
    append(index.opening(gallery.title.as_deref(), &gallery.theme.colours.background.to_string())?, "");
    let draw_card = |(case, _): &(Case, Cost), progress: Progress<'_>| {
        let mut summary = Summary::default();
        let card = card::draw(gallery, case, runner, progress, &mut summary);
        let piece = card.and_then(|card| card.map(|card| index.card(case, &card.explanation, &card.files)).transpose());
        (piece.map_err(|error| summary.errors.push(error)).ok().flatten(), summary)
    };
    let mut separator = "\n";
    for batch in gallery.cards.chunks(BATCH) {
        for (piece, done) in runner.each(batch, |card| card.1, draw_card) {
            summary.absorb(done);
            piece.into_iter().for_each(|piece| append(piece, std::mem::replace(&mut separator, ",\n")));
        }
    }
    append(index.closing()?, "");
    for (name, (mut draft, written)) in Gallery::INDEXES.into_iter().zip(files.into_iter().flat_map(|files| files.0)) {
        let written = written.and_then(|()| draft.flush());
        summary.record(&gallery.folder.join(name), draft.into_parts().0.finish(written));
    }
    Ok(())
}

/// The page, the JSON and the CSV, each with how its writing has gone.
struct IndexFiles([(BufWriter<Draft>, io::Result<()>); 3]);

impl IndexFiles {
    fn new(gallery: &Gallery, mode: Mode) -> Self {
        Self(Gallery::INDEXES.map(|name| {
            (BufWriter::with_capacity(1 << 16, Draft::new(&gallery.folder.join(name), Format::Text, mode)), Ok(()))
        }))
    }

    /// `separator` goes before the piece of JSON.
    fn append(&mut self, piece: &Piece, separator: &str) {
        let mut csv = Vec::new();
        let recorded = data::write_records(piece.csv.clone(), &mut csv);
        self.0[2].1 = std::mem::replace(&mut self.0[2].1, Ok(())).and(recorded);
        let json = format!("{separator}{}", piece.json);
        for ((draft, written), bytes) in self.0.iter_mut().zip([piece.html.as_bytes(), json.as_bytes(), &csv]) {
            if written.is_ok() {
                *written = draft.write_all(bytes);
            }
        }
    }
}
