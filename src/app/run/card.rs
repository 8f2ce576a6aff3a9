//! Draws one card of a gallery. A file is drawn unless the card's record shows that it is up to date.
//!
//! Besides its own files, a figure has a tile, which is its thumbnail on the wall, and perhaps a still for the open card.

use std::io::{self, Write};
use std::path::PathBuf;

use super::job;
use super::record::{Drawn, Record, key};
use super::runner::Runner;
use super::summary::Summary;
use crate::analysis::diagnosis::Diagnosis;
use crate::app::plan::{AddedPicture, CardJob, Gallery, PlannedCard, Wall};
use crate::app::store::{self, Draft, Mode};
use crate::encode::{Format, Thumbnail};
use crate::error::{Error, Result};
use crate::limits::cost::Progress;
use crate::report::explain::Explanation;
use crate::report::gallery::{AddedFile, Card, CardFile, Picture, ShownFigure, tile_label};
use crate::request::quotes::Placeholders;
use crate::request::{Analysed, ResolvedRequest, Worker};
use crate::scene::{Artefact, Output, Outputs};

pub(super) struct DrawnCard<'a> {
    pub card: Card<'a>,
    /// The card's record lists files that an earlier run wrote and this one does not ask for.
    pub has_leftovers: bool,
}

/// Brings a card's folder up to date. A file that fails adds its error to `summary`, and the others are still drawn.
pub(super) fn draw<'a>(
    gallery: &'a Gallery,
    planned: &'a PlannedCard,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    summary: &mut Summary,
) -> Result<DrawnCard<'a>> {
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
    let jobs = gallery.jobs(planned)?;
    let naming = jobs.first().map(|first| first.job.request.look().naming(case));
    let start = match naming.filter(|naming| naming.own_name(case.start()).is_some()) {
        Some(naming) => naming.square(case.start()),
        None => case.start_on_plane().to_string(),
    };
    for card_job in jobs {
        files.push(drawer.update(&card_job));
        if figures.iter().all(|figure| figure.name != card_job.figure) {
            let tile = card_job.tile.and_then(|_| drawer.added_file(Wall::file_name(&card_job.figure)));
            let still = card_job.still.and_then(|_| drawer.added_file(Gallery::still_name(&card_job.figure)));
            figures.push(ShownFigure { name: card_job.figure, tile, still });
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
    let card = Card {
        case,
        start,
        needed_files: &gallery.needed_files,
        boards: gallery.choices.boards(case),
        starts: gallery.choices.starts(case),
        explanation,
        files,
        figures,
        has_default_alt: gallery.has_default_alt,
    };
    let has_leftovers = record.files.keys().any(|name| !gallery.file_names.contains(name));
    Ok(DrawnCard { card, has_leftovers })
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
    /// Draws a file, its tile and its still from one analysis, skipping any that is up to date.
    fn update(&mut self, CardJob { figure, name, job, tile, still }: &CardJob) -> CardFile {
        let format = job.targets[0].format;
        let command = command_line(&job.request, format);
        let gallery = self.gallery;
        let theme_fingerprint = format!("{:?}", gallery.theme.theme);
        let key = self.key_of(&command, &theme_fingerprint);
        let current = self.record.current(&self.folder, name, format, &key).map(|drawn| drawn.picture.clone());
        let is_current = current.is_some();
        self.summary.current += u64::from(is_current);
        let command = format!("{command} -o {name}");
        let mut file = CardFile { figure: figure.clone(), name: name.clone(), command, picture: current.flatten() };
        let tile =
            tile.as_ref().and_then(|tile| self.if_stale(tile, Wall::file_name(figure), &gallery.wall.fingerprint));
        let still =
            still.as_ref().and_then(|still| self.if_stale(still, Gallery::still_name(figure), &theme_fingerprint));

        let mut wanted = if is_current { Outputs::NONE } else { job.wanted };
        if still.as_ref().is_some_and(|still| Placeholders::of(still.request.look(), Outputs::PICTURES).need_json()) {
            wanted = wanted.with(Output::Json);
        }
        if tile.is_some() || still.is_some() {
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
        let outcomes = [
            tile.map(|tile| self.draw_tile(figure, tile, &*analysed)),
            still.map(|still| self.draw_still(still, &*analysed)),
        ];
        self.summary.errors.extend(outcomes.into_iter().flatten().filter_map(Result::err));
        file
    }

    fn key_of(&self, command: &str, theme_fingerprint: &str) -> String {
        key(&format!("{command} {theme_fingerprint} {}", self.blocks_and_names))
    }

    /// A file that the record does not list may be the user's own, so it is never replaced. If it matches the new one,
    /// it is taken to be left by an interrupted run.
    fn mode_for(&self, name: &str) -> Mode {
        match self.runner.mode {
            Mode::Write if !self.record.files.contains_key(name) => Mode::WriteNew,
            mode => mode,
        }
    }

    /// Returns the picture with the key to record it under, or `None` if it is up to date.
    fn if_stale<'t>(&mut self, picture: &'t AddedPicture, name: String, theme_fingerprint: &str) -> Option<Stale<'t>> {
        let key = self.key_of(&command_line(&picture.request, Format::Png), theme_fingerprint);
        let is_current = self.record.current(&self.folder, &name, Format::Png, &key).is_some();
        self.summary.current += u64::from(is_current);
        (!is_current).then_some(Stale { request: &picture.request, name, key })
    }

    fn draw_tile(&mut self, figure: &str, tile: Stale<'_>, analysed: &dyn Analysed) -> Result<()> {
        let look = tile.request.look();
        let Artefact::Still(scene) = analysed.present(Output::Still, look)? else { return Ok(()) };
        let Thumbnail { bytes, width, height } = Thumbnail::of(scene, look.timing(1))
            .map_err(|cause| Error::unwritable(&self.folder.join(&tile.name), &cause))?;
        let alt = tile_label(figure, || match analysed.present(Output::Json, look) {
            Ok(Artefact::Json(json)) => Some(json),
            _ => None,
        });
        let picture = Picture { width, height, alt: alt.unwrap_or_default(), is_animated: false };
        self.store(tile, picture, |draft| draft.write_all(&bytes))
    }

    fn draw_still(&mut self, still: Stale<'_>, analysed: &dyn Analysed) -> Result<()> {
        let (request, progress) = (still.request, self.progress);
        // A still that does not fit the author's page is left out, as one that is over a limit is.
        let Ok(Artefact::Still(scene)) = request.present(analysed, Format::Png) else {
            if let Some(outdated) = self.record.files.get_mut(&still.name) {
                outdated.picture = None;
                outdated.key.clear();
            }
            return Ok(());
        };
        let (width, height) = scene.pixels();
        let picture = Picture { width, height, alt: scene.description.clone(), is_animated: false };
        self.store(still, picture, |draft| request.write(Artefact::Still(scene), Format::Png, false, progress, draft))
    }

    fn store(
        &mut self,
        Stale { name, key, .. }: Stale<'_>,
        picture: Picture,
        write: impl FnOnce(&mut Draft) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(&name);
        let mut draft = Draft::new(&path, Format::Png, self.mode_for(&name));
        let written = write(&mut draft);
        self.summary.record(&path, Ok(draft.finish(written)?));
        // An old file with the same pixels is kept although its bytes may differ, so the hash is read from the disk.
        let hash = store::hash(&path, Format::Png).unwrap_or_default();
        self.record.files.insert(name, Drawn { key, hash, picture: Some(picture) });
        Ok(())
    }

    fn added_file(&self, name: String) -> Option<AddedFile> {
        let picture = self.record.files.get(&name)?.picture.clone()?;
        Some(AddedFile { name, picture })
    }
}

/// A tile or a still that must be drawn.
struct Stale<'t> {
    request: &'t ResolvedRequest,
    name: String,
    key: String,
}
