//! One card of a gallery: its figures and their tiles, each drawn only if the record does not vouch for it.

use std::io::Write;
use std::path::PathBuf;

use super::job;
use super::record::{Drawn, Record, key};
use super::runner::Runner;
use super::tally::Tally;
use crate::app::plan::{CardJob, Gallery, PlannedCard, Tile, Wall};
use crate::app::store::{self, Draft, Mode};
use crate::encode::{Format, Thumbnail};
use crate::error::{Error, Result, quoted_path};
use crate::limits::cost::Progress;
use crate::report::explain::Explanation;
use crate::report::gallery::{Card, CardFile, Picture, ShownFigure, TileFile};
use crate::request::{Analysed, ResolvedRequest, Worker};
use crate::scene::{Artefact, Output, Outputs};

/// Brings a card's folder up to date. A card that fails is left out of the index.
pub(super) fn draw<'a>(
    gallery: &Gallery,
    planned: &'a PlannedCard,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    tally: &mut Tally,
) -> Result<Option<Card<'a>>> {
    let case = &planned.case;
    let folder = gallery.card_folder(case)?;
    let writes = runner.mode == Mode::Write;
    // A check trusts nothing, and redraws.
    let mut record = Record::default();
    if writes {
        record = Record::read(&folder).unwrap_or_default();
        store::sweep(&folder);
    }
    let walls =
        format!("{:?} {:?}", case.surface().blocks().map(|blocks| blocks.walls.fingerprint()), case.surface().names());
    let mut painter = Painter { gallery, runner, progress, folder, walls, record, tally };
    let mut files = Vec::new();
    let mut figures: Vec<ShownFigure> = Vec::new();
    for card_job in gallery.jobs(planned)? {
        files.push(painter.update(&card_job));
        if figures.iter().all(|figure| figure.name != card_job.figure) {
            let tile = card_job.tile.and_then(|_| painter.tile_file(&card_job.figure));
            figures.push(ShownFigure { name: card_job.figure, tile });
        }
    }

    let Painter { folder, mut record, .. } = painter;
    let key = key(&case.slug());
    let explanation = match record.explanation.take() {
        Some((known_key, explanation)) if known_key == key => explanation,
        _ => Explanation::of(case),
    };
    record.folder = Some(case.slug());
    record.explanation = Some((key, explanation.clone()));
    if writes && !record.files.is_empty() {
        record.write(&folder)?;
    }
    let boards = gallery.choices.boards(case);
    let starts = gallery.choices.starts(case);
    let card = Card { case, boards, starts, explanation, files, figures, has_findings: gallery.has_findings };
    Ok(tally.errors.is_empty().then_some(card))
}

struct Painter<'p, 'r> {
    gallery: &'p Gallery,
    runner: &'p Runner<'r>,
    progress: Progress<'p>,
    folder: PathBuf,
    /// The folder's name tells which squares are missing, but not which are walls nor what any is called, so the keys must.
    walls: String,
    record: Record,
    tally: &'p mut Tally,
}

fn command_line(request: &ResolvedRequest, format: Format) -> String {
    request.recipe(format).map(|recipe| recipe.command_line()).unwrap_or_default()
}

impl Painter<'_, '_> {
    /// Draws whichever of a file and its tile are not current, from one analysis.
    fn update(&mut self, CardJob { figure, name, job, tile }: &CardJob) -> CardFile {
        let format = job.targets[0].format;
        let command = command_line(&job.request, format);
        let key = key(&format!("{command} {:?} {}", self.gallery.theme.theme, self.walls));
        let current = self.record.current(&self.folder, name, format, &key).map(|drawn| drawn.picture.clone());
        let is_current = current.is_some();
        self.tally.current += u64::from(is_current);
        let command = format!("{command} -o {name}");
        let mut file = CardFile { figure: figure.clone(), name: name.clone(), command, picture: current.flatten() };
        let tile_key = tile.as_ref().and_then(|tile| self.stale_key(figure, tile));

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
                self.tally.errors.push(error);
                return file;
            }
        };
        if !is_current {
            let runner = Runner { mode: self.mode_for(name), ..*self.runner };
            let mut delivered = job::deliver_all(job, &*analysed, &runner, self.progress);
            self.refuse_foreign_files(&mut delivered.tally);
            let has_failed = !delivered.tally.errors.is_empty();
            self.tally.absorb(delivered.tally);
            if has_failed {
                return file;
            }
            file.picture = delivered.picture;
            let hash = store::hash(&self.folder.join(name), format).unwrap_or_default();
            self.record.files.insert(name.clone(), Drawn { key, hash, picture: file.picture.clone() });
        }
        if let (Some(tile), Some(key)) = (tile, tile_key) {
            let outcome = self.draw_tile(tile, &*analysed, Wall::file_name(figure), key);
            self.tally.errors.extend(outcome.err());
        }
        file
    }

    /// A file that the record does not list may be the user's own, so it is only compared. If it is the same, a run
    /// that was cut short left it.
    fn mode_for(&self, name: &str) -> Mode {
        let is_unlisted = !self.record.files.contains_key(name) && self.folder.join(name).is_file();
        if is_unlisted { Mode::Check } else { self.runner.mode }
    }

    /// Turns the differences that [`Self::mode_for`] let a comparison find into errors.
    fn refuse_foreign_files(&self, tally: &mut Tally) {
        if self.runner.mode == Mode::Write {
            tally.errors.extend(tally.stale.drain(..).map(|(path, _)| {
                Error::failure(format!("the gallery has no record of {}, and will not replace it", quoted_path(&path)))
                    .with_hint("move that file away or delete it, then run again")
            }));
        }
    }

    /// The key under which a figure's tile must be drawn, unless it is current.
    fn stale_key(&mut self, figure: &str, tile: &Tile) -> Option<String> {
        let command = command_line(&tile.request, Format::Png);
        let key = key(&format!("{command} {} {}", self.gallery.wall.fingerprint, self.walls));
        let is_current = self.record.current(&self.folder, &Wall::file_name(figure), Format::Png, &key).is_some();
        self.tally.current += u64::from(is_current);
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
        let mut tally = Tally::default();
        tally.record(&path, draft.finish(written));
        self.refuse_foreign_files(&mut tally);
        if let Some(error) = tally.errors.pop() {
            return Err(error);
        }
        self.tally.absorb(tally);
        // A file that shows the same is kept, and may have other bytes.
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
