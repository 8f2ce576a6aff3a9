//! Draws one card of a gallery. A figure or tile is drawn only if the card's record does not show that it is up to
//! date.

use std::io::Write;
use std::path::PathBuf;

use super::job;
use super::record::{Drawn, Record, key};
use super::runner::Runner;
use super::summary::Summary;
use crate::analysis::diagnosis::Diagnosis;
use crate::app::plan::{CardJob, Gallery, PlannedCard, Tile, Wall};
use crate::app::store::{self, Draft, Mode};
use crate::encode::{Format, Thumbnail};
use crate::error::{Error, Result};
use crate::limits::cost::Progress;
use crate::report::explain::Explanation;
use crate::report::gallery::{Card, CardFile, Picture, ShownFigure, TileFile};
use crate::request::{Analysed, ResolvedRequest, Worker};
use crate::scene::{Artefact, Output, Outputs};

pub(super) struct DrawnCard<'a> {
    pub card: Card<'a>,
    /// The card's record lists files that an earlier run wrote and this one does not ask for.
    pub has_leftovers: bool,
}

/// Brings a card's folder up to date. It returns no card if any of its files failed.
pub(super) fn draw<'a>(
    gallery: &Gallery,
    planned: &'a PlannedCard,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    summary: &mut Summary,
) -> Result<Option<DrawnCard<'a>>> {
    let case = &planned.case;
    let folder = gallery.card_folder(case)?;
    let is_writing = runner.mode == Mode::Write;
    // `--check` does not trust the record, and redraws everything.
    let mut record = Record::default();
    if is_writing {
        record = Record::read(&folder).unwrap_or_default();
        store::remove_dead_temporaries(&folder);
    }
    let blocks_and_names =
        format!("{:?} {:?}", case.surface().blocks().map(|blocks| blocks.walls.fingerprint()), case.surface().names());
    let mut drawer = CardDrawer { gallery, runner, progress, folder, blocks_and_names, record, summary };
    let mut files = Vec::new();
    let mut figures: Vec<ShownFigure> = Vec::new();
    for card_job in gallery.jobs(planned)? {
        files.push(drawer.update(&card_job));
        if figures.iter().all(|figure| figure.name != card_job.figure) {
            let tile = card_job.tile.and_then(|_| drawer.tile_file(&card_job.figure));
            figures.push(ShownFigure { name: card_job.figure, tile });
        }
    }

    let CardDrawer { folder, mut record, .. } = drawer;
    let key = key(&case.slug());
    let explanation = match record.explanation.take() {
        Some((known_key, explanation)) if known_key == key => explanation,
        _ => Explanation::new(case, &Diagnosis::new(case)),
    };
    record.folder = Some(case.slug());
    record.explanation = Some((key, explanation.clone()));
    if is_writing && !record.files.is_empty() {
        record.write(&folder)?;
    }
    let boards = gallery.choices.boards(case);
    let starts = gallery.choices.starts(case);
    let card = Card { case, boards, starts, explanation, files, figures, has_default_alt: gallery.has_default_alt };
    let has_leftovers = record.files.keys().any(|name| !gallery.file_names.contains(name));
    Ok(summary.errors.is_empty().then_some(DrawnCard { card, has_leftovers }))
}

struct CardDrawer<'p, 'r> {
    gallery: &'p Gallery,
    runner: &'p Runner<'r>,
    progress: Progress<'p>,
    folder: PathBuf,
    /// The folder's name does not tell walls from gaps, nor what squares are called. So this text is part of each
    /// file's key.
    blocks_and_names: String,
    record: Record,
    summary: &'p mut Summary,
}

fn command_line(request: &ResolvedRequest, format: Format) -> String {
    request.recipe(format).map(|recipe| recipe.command_line()).unwrap_or_default()
}

impl CardDrawer<'_, '_> {
    /// Draws a file and its tile from one analysis, skipping either if it is up to date.
    fn update(&mut self, CardJob { figure, name, job, tile }: &CardJob) -> CardFile {
        let format = job.targets[0].format;
        let command = command_line(&job.request, format);
        let key = key(&format!("{command} {:?} {}", self.gallery.theme.theme, self.blocks_and_names));
        let current = self.record.current(&self.folder, name, format, &key).map(|drawn| drawn.picture.clone());
        let is_current = current.is_some();
        self.summary.current += u64::from(is_current);
        let command = format!("{command} -o {name}");
        let mut file = CardFile { figure: figure.clone(), name: name.clone(), command, picture: current.flatten() };
        let tile_key = tile.as_ref().and_then(|tile| self.key_if_stale(figure, tile));

        let mut wanted = if is_current { Outputs::NONE } else { job.wanted };
        if tile_key.is_some() {
            wanted = wanted.with(Output::Still);
        } else if is_current {
            return file;
        }
        let worker = Worker { cost: job.cost, progress: self.progress };
        let analysed = match job.request.analyse(wanted, worker) {
            Ok(analysed) => analysed,
            Err(error) => {
                self.summary.errors.push(error);
                return file;
            }
        };
        if !is_current {
            let runner = Runner { mode: self.mode_for(name), ..*self.runner };
            let done = job::write_targets(job, &*analysed, &runner, self.progress);
            let has_failed = !done.summary.errors.is_empty();
            self.summary.merge(done.summary);
            if has_failed {
                return file;
            }
            file.picture = done.last_picture;
            let hash = store::hash(&self.folder.join(name), format).unwrap_or_default();
            self.record.files.insert(name.clone(), Drawn { key, hash, picture: file.picture.clone() });
        }
        if let (Some(tile), Some(key)) = (tile, tile_key) {
            let outcome = self.draw_tile(tile, &*analysed, Wall::file_name(figure), key);
            self.summary.errors.extend(outcome.err());
        }
        file
    }

    /// A file that the record does not list may be the user's own. If it matches the new one, it is taken to be left by
    /// an interrupted run.
    fn mode_for(&self, name: &str) -> Mode {
        match self.runner.mode {
            Mode::Write if !self.record.files.contains_key(name) => Mode::WriteNew,
            mode => mode,
        }
    }

    /// Returns the key to record a figure's tile under, or `None` if the tile is up to date.
    fn key_if_stale(&mut self, figure: &str, tile: &Tile) -> Option<String> {
        let command = command_line(&tile.request, Format::Png);
        let key = key(&format!("{command} {} {}", self.gallery.wall.fingerprint, self.blocks_and_names));
        let is_current = self.record.current(&self.folder, &Wall::file_name(figure), Format::Png, &key).is_some();
        self.summary.current += u64::from(is_current);
        (!is_current).then_some(key)
    }

    fn draw_tile(&mut self, tile: &Tile, analysed: &dyn Analysed, name: String, key: String) -> Result<()> {
        let path = self.folder.join(&name);
        let look = tile.request.look();
        let Artefact::Still(scene) = analysed.present(Output::Still, look)? else { return Ok(()) };
        let Thumbnail { bytes, width, height } =
            Thumbnail::of(scene, look.timing(1)).map_err(|cause| Error::unwritable(&path, &cause))?;
        let mut draft = Draft::new(&path, Format::Png, self.mode_for(&name));
        let written = draft.write_all(&bytes);
        self.summary.record(&path, Ok(draft.finish(written)?));
        // An old file with the same pixels is kept although its bytes may differ, so the hash is read from the disk.
        let hash = store::hash(&path, Format::Png).unwrap_or_default();
        let picture = Picture { width, height, alt: String::new(), is_animated: false };
        self.record.files.insert(name, Drawn { key, hash, picture: Some(picture) });
        Ok(())
    }

    fn tile_file(&self, figure: &str) -> Option<TileFile> {
        let name = Wall::file_name(figure);
        let picture = self.record.files.get(&name)?.picture.as_ref()?;
        Some(TileFile { name, width: picture.width, height: picture.height })
    }
}
