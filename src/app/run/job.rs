//! One job: its cases are analysed once, and each of its targets is written from the findings.

use std::io::{self, Write};

use super::frames;
use super::runner::{Print, Runner};
use super::tally::Tally;
use crate::app::plan::{Job, Target};
use crate::app::store::Draft;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::limits::cost::Progress;
use crate::report::gallery::Picture;
use crate::request::{Analysed, Worker, check_stills};
use crate::scene::Artefact;

#[derive(Default)]
pub(super) struct Delivered {
    pub tally: Tally,
    /// The last that was drawn.
    pub picture: Option<Picture>,
}

pub(super) fn run(job: &Job, runner: &Runner<'_>, progress: Progress<'_>) -> Tally {
    match job.request.analyse(job.wanted, Worker { cost: job.cost, progress }) {
        Ok(analysed) => deliver_all(job, &*analysed, runner, progress).tally,
        Err(error) => Tally { errors: vec![job.targets[0].blame(error)], ..Tally::default() },
    }
}

pub(super) fn deliver_all(
    job: &Job,
    analysed: &dyn Analysed,
    runner: &Runner<'_>,
    progress: Progress<'_>,
) -> Delivered {
    let mut delivered = Delivered::default();
    // Whether the words fit a page of a given size, and how many frames there are, is known only now.
    // A refusal must leave no file.
    let look = job.request.look();
    let has_frames = job.request.motion().frame.is_some() || job.targets.iter().any(|target| target.frames.is_some());
    if has_frames || look.width.is_some() || look.height.is_some() {
        let mut pictures = job.targets.iter().filter(|target| target.format.is_picture());
        let refusal =
            pictures.find_map(|target| try_drawing(job, target, analysed).map_err(|error| target.blame(error)).err());
        if let Some(error) = refusal {
            delivered.tally.errors.push(error);
            return delivered;
        }
    }
    // Only animations report their encoding, which is nearly all of their work.
    let progress = |share: f64| progress(share * job.cost.operations / job.targets.len() as f64);
    for target in &job.targets {
        let outcome = match &target.frames {
            Some(names) => frames::deliver(job, target, names, analysed, runner.mode, &progress)
                .map(|tally| delivered.tally.absorb(tally)),
            None => deliver(job, target, analysed, runner, &progress, &mut delivered),
        };
        if let Err(error) = outcome {
            delivered.tally.errors.push(error);
        }
    }
    delivered
}

fn try_drawing(job: &Job, target: &Target, analysed: &dyn Analysed) -> Result<()> {
    let request = job.request_for(target);
    request.present(analysed, target.format)?;
    if target.frames.is_some() && job.request.motion().frame.is_none() {
        check_stills(request.frames(analysed)?.1.into())?;
    }
    Ok(())
}

fn deliver(
    job: &Job,
    target: &Target,
    analysed: &dyn Analysed,
    runner: &Runner<'_>,
    progress: Progress<'_>,
    delivered: &mut Delivered,
) -> Result<()> {
    let request = job.request_for(target);
    let artefact = request.present(analysed, target.format).map_err(|error| target.blame(error))?;
    delivered.tally.warnings.extend(request.drawing_warnings(&artefact));
    // A web page cannot show a PDF as an image.
    if let Some(scene) = artefact.scene().filter(|_| target.format != Format::Pdf) {
        let (width, height) = scene.pixels();
        let is_animated = matches!(artefact, Artefact::Animation(_));
        delivered.picture = Some(Picture { width, height, alt: scene.description.clone(), is_animated });
    }
    if let Some(path) = &target.path {
        let mut draft = Draft::new(path, target.format, runner.mode);
        let written = request.write(artefact, target.format, false, progress, &mut draft);
        delivered.tally.record(path, draft.finish(written));
        return Ok(());
    }
    let mut printer = Printer { print: runner.print, failure: None };
    let written = request.write(artefact, target.format, runner.is_coloured, progress, &mut printer);
    Error::of_stream(printer.failure.map_or(written, Err)).map_or(Ok(()), Err)
}

struct Printer<'a> {
    print: Print<'a>,
    /// Encoders wrap a failure in errors of their own, where a closed pipe cannot be told from a full disk.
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
