//! Runs one job: its cases are analysed once, and each of its targets is written from the results.

use std::io::{self, Write};

use super::frames;
use super::runner::{Print, Runner};
use super::summary::Summary;
use crate::app::plan::{Job, Target};
use crate::app::store::Draft;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::limits::cost::Progress;
use crate::report::gallery::Picture;
use crate::request::{Analysed, Worker, check_stills};
use crate::scene::Artefact;

#[derive(Default)]
pub(super) struct Written {
    pub summary: Summary,
    pub last_picture: Option<Picture>,
}

pub(super) fn run(job: &Job, runner: &Runner<'_>, progress: Progress<'_>) -> Summary {
    match job.request.analyse(job.wanted, Worker { cost: job.cost, progress }) {
        Ok(analysed) => write_targets(job, &*analysed, runner, progress).summary,
        Err(error) => Summary { errors: vec![job.targets[0].blame(error)], ..Summary::default() },
    }
}

pub(super) fn write_targets(
    job: &Job,
    analysed: &dyn Analysed,
    runner: &Runner<'_>,
    progress: Progress<'_>,
) -> Written {
    let mut done = Written::default();
    // Only now is it known whether the words fit a page of a given size, and how many frames there are. A refusal must
    // leave no file, so every picture is tried before any is written.
    let look = job.request.look();
    let has_frames = job.request.motion().frame.is_some() || job.targets.iter().any(|target| target.frames.is_some());
    if has_frames || look.width.is_some() || look.height.is_some() {
        let mut pictures = job.targets.iter().filter(|target| target.format.is_picture());
        let refusal =
            pictures.find_map(|target| try_drawing(job, target, analysed).map_err(|error| target.blame(error)).err());
        if let Some(error) = refusal {
            done.summary.errors.push(error);
            return done;
        }
    }
    // Only animations report progress while they are encoded, which is nearly all of their work.
    let progress = |share: f64| progress(share * job.cost.operations / job.targets.len() as f64);
    for target in &job.targets {
        let outcome = match &target.frames {
            Some(names) => frames::write(job, target, names, analysed, runner.mode, &progress)
                .map(|summary| done.summary.merge(summary)),
            None => write_target(job, target, analysed, runner, &progress, &mut done),
        };
        if let Err(error) = outcome {
            done.summary.errors.push(error);
        }
    }
    done
}

fn try_drawing(job: &Job, target: &Target, analysed: &dyn Analysed) -> Result<()> {
    let request = job.request_for(target);
    request.present(analysed, target.format)?;
    if target.frames.is_some() && job.request.motion().frame.is_none() {
        let (_, still_count) = request.frames(analysed)?;
        check_stills(still_count.into())?;
    }
    Ok(())
}

fn write_target(
    job: &Job,
    target: &Target,
    analysed: &dyn Analysed,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    done: &mut Written,
) -> Result<()> {
    let request = job.request_for(target);
    let artefact = request.present(analysed, target.format).map_err(|error| target.blame(error))?;
    done.summary.warnings.extend(request.drawing_warnings(&artefact));
    // A web page cannot show a PDF as an image.
    if let Some(scene) = artefact.scene().filter(|_| target.format != Format::Pdf) {
        let (width, height) = scene.pixels();
        let is_animated = matches!(artefact, Artefact::Animation(_));
        done.last_picture = Some(Picture { width, height, alt: scene.description.clone(), is_animated });
    }
    if let Some(path) = &target.path {
        let title = artefact.scene().map(|scene| scene.title.clone()).filter(|title| !title.is_empty());
        done.summary.titles.extend(title.map(|title| (path.clone(), title)));
        let mut draft = Draft::new(path, target.format, runner.mode);
        let written = request.write(artefact, target.format, false, progress, &mut draft);
        done.summary.record(path, draft.finish(written));
        return Ok(());
    }
    let mut printer = Printer { print: runner.print, failure: None };
    let written = request.write(artefact, target.format, runner.is_coloured, progress, &mut printer);
    Error::from_stdout_write(printer.failure.map_or(written, Err)).map_or(Ok(()), Err)
}

struct Printer<'a> {
    print: Print<'a>,
    /// The first failure is kept, since an encoder's own error would not tell a closed pipe from a full disk.
    failure: Option<io::Error>,
}

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match (self.print)(bytes) {
            Ok(()) => Ok(bytes.len()),
            Err(cause) => Err(self.failure.get_or_insert(cause).kind().into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
