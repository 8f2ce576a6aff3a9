//! Runs one job: its cases are analysed once, and each of its targets is written from the results.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::frames;
use super::runner::{Print, Runner};
use super::summary::Summary;
use crate::app::plan::{HtmlTarget, Job, Target};
use crate::app::store::Draft;
use crate::encode::html::{self, WebImage};
use crate::encode::{Format, url};
use crate::error::{Error, Result};
use crate::limits::cost::{Progress, UNWATCHED};
use crate::report::gallery::Picture;
use crate::request::{Analysed, ResolvedRequest, Sizing, Worker, check_stills};
use crate::scene::Artefact;

#[derive(Default)]
pub(super) struct Written {
    pub summary: Summary,
    /// This describes the last picture that a web page could show. A gallery's card records it for its one target.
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
    // Only now is it known whether the words fit a page of a given size, and how many frames there are. A refusal must
    // leave no file, so every picture is tried before any is written.
    let tried = |target: &Target| tried_requests(job, target, analysed).map_err(|error| target.blame(error));
    let requests: Vec<Vec<ResolvedRequest>> = match job.targets.iter().map(tried).collect() {
        Ok(requests) => requests,
        Err(error) => {
            return Written { summary: Summary { errors: vec![error], ..Summary::default() }, last_picture: None };
        }
    };

    // Only animations report progress while they are encoded, which is nearly all of their work.
    let file_count: usize = requests.iter().map(Vec::len).sum();
    let progress = |share: f64| progress(share * job.cost.operations / file_count as f64);
    let mut writer = JobWriter { job, analysed, runner, progress: &progress, done: Written::default() };
    let images: Vec<Option<Vec<WebImage>>> =
        job.targets.iter().zip(&requests).map(|(target, requests)| writer.write_target(target, requests)).collect();
    job.markups.iter().for_each(|markup| writer.write_markup(markup, &images));
    writer.done
}

/// Returns the request of each of the target's pictures, or that of its first frame, if they can be drawn.
fn tried_requests(job: &Job, target: &Target, analysed: &dyn Analysed) -> Result<Vec<ResolvedRequest>> {
    let request = job.request_for(target);
    if target.sizing == Sizing::WideAndNarrow {
        return request.wide_and_narrow(analysed, target.format);
    }
    let look = request.look();
    let may_not_fit = request.motion().frame.is_some() || look.width.is_some() || look.height.is_some();
    if may_not_fit && target.format.is_picture() {
        request.present(analysed, target.format)?;
    }
    if target.frames.is_some() && job.request.motion().frame.is_none() {
        let (_, still_count) = request.frames(analysed)?;
        check_stills(still_count.into())?;
    }
    Ok(vec![request])
}

struct JobWriter<'a> {
    job: &'a Job,
    analysed: &'a dyn Analysed,
    runner: &'a Runner<'a>,
    progress: Progress<'a>,
    done: Written,
}

impl JobWriter<'_> {
    /// Returns the pictures as HTML would name them in their own folder, or `None` if a file failed.
    fn write_target(&mut self, target: &Target, requests: &[ResolvedRequest]) -> Option<Vec<WebImage>> {
        let earlier_errors = self.done.summary.errors.len();
        let written = match &target.frames {
            Some(names) => frames::write(self.job, target, names, self.analysed, self.runner.mode, self.progress)
                .map(|summary| self.done.summary.merge(summary))
                .map(|()| Vec::new()),
            None => requests.iter().filter_map(|request| self.write_file(target, request).transpose()).collect(),
        };
        let images: Vec<WebImage> = written.map_err(|error| self.done.summary.errors.push(error)).ok()?;
        if let Some(names) = target.names_by_width.as_ref().filter(|_| !self.job.markups.is_empty()) {
            let ours = images.iter().map(|image| names.with_number(&image.width.to_string()));
            self.done.summary.warnings.extend(names.leftover_warning(ours));
        }
        (self.done.summary.errors.len() == earlier_errors).then_some(images)
    }

    /// Returns the picture, if the file is one.
    fn write_file(&mut self, target: &Target, request: &ResolvedRequest) -> Result<Option<WebImage>> {
        let artefact = request.present(self.analysed, target.format).map_err(|error| target.blame(error))?;
        self.done.summary.warnings.extend(request.drawing_warnings(&artefact));
        let path: Option<PathBuf> = match (&target.names_by_width, artefact.scene()) {
            (Some(names), Some(scene)) => Some(names.with_number(&scene.width.to_string())),
            _ => target.path.clone(),
        };
        let name = path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let image = artefact.scene().map(|scene| WebImage::of(scene, url::of_path(&name)));
        self.note_picture(&artefact, target.format, path.as_deref());
        if !target.is_inlined {
            let (is_coloured, progress) = (self.runner.is_coloured && path.is_none(), self.progress);
            let write = |out: &mut dyn Write| request.write(artefact, target.format, is_coloured, progress, out);
            self.deliver(target.format, path.as_deref(), write)?;
            return Ok(image);
        }
        let mut svg = Vec::new();
        let written = request.write(artefact, target.format, false, UNWATCHED, &mut svg);
        written.map_err(|cause| Error::failure(format!("cannot encode {}: {cause}", target.format)))?;
        Ok(image.map(|image| WebImage { url: url::of_svg(&svg), ..image }))
    }

    fn note_picture(&mut self, artefact: &Artefact<'_>, format: Format, path: Option<&Path>) {
        let Some(scene) = artefact.scene() else { return };
        // A web page cannot show a PDF as an image.
        if format != Format::Pdf {
            let (width, height) = scene.pixels();
            let is_animated = matches!(artefact, Artefact::Animation(_));
            self.done.last_picture = Some(Picture { width, height, alt: scene.description.clone(), is_animated });
        }
        if let Some(path) = path.filter(|_| !scene.title.is_empty()) {
            self.done.summary.titles.insert(path.to_owned(), scene.title.clone());
        }
    }

    /// Writes HTML only if all its pictures are in place, so that it never names one that is missing.
    fn write_markup(&mut self, markup: &HtmlTarget, images: &[Option<Vec<WebImage>>]) {
        let mut shown = Vec::new();
        for (target, folder_url) in &markup.pictures {
            let Some(images) = &images[*target] else { return };
            shown.extend(images.iter().map(|image| WebImage { url: folder_url.clone() + &image.url, ..image.clone() }));
        }
        let delivered =
            self.deliver(Format::Html, markup.path.as_deref(), |out| out.write_all(html::file(&shown).as_bytes()));
        self.done.summary.errors.extend(delivered.err());
    }

    /// Writes to a file or, without a path, to standard output.
    fn deliver(
        &mut self,
        format: Format,
        path: Option<&Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if let Some(path) = path {
            let mut draft = Draft::new(path, format, self.runner.mode);
            let written = write(&mut draft);
            self.done.summary.record(path, draft.finish(written));
            return Ok(());
        }
        let mut printer = Printer { print: self.runner.print, failure: None };
        let written = write(&mut printer);
        Error::from_stdout_write(printer.failure.map_or(written, Err)).map_or(Ok(()), Err)
    }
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
