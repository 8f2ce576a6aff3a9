//! Where a job's results leave: each kind of artefact goes to the targets whose formats take it.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::runner::{Runner, Stream};
use super::summary::Summary;
use crate::analysis::Progress;
use crate::encode::{self, Format};
use crate::error::Error;
use crate::figure::{Labels, Look};
use crate::limits;
use crate::plan::{Job, Target, check_pixels};
use crate::report::gallery::Picture;
use crate::scene::{Animation, Network, Passage, Scene, Sheet};
use crate::store::Draft;

const BUFFER: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Delivered {
    pub summary: Summary,
    /// The last that was drawn.
    pub picture: Option<Picture>,
}

pub(super) struct Outlet<'a> {
    job: &'a Job,
    runner: &'a Runner<'a>,
    progress: Progress<'a>,
    /// One for each target.
    looks: &'a [Look],
    pub delivered: Delivered,
}

impl<'a> Outlet<'a> {
    pub fn new(job: &'a Job, looks: &'a [Look], runner: &'a Runner<'a>, progress: Progress<'a>) -> Self {
        Self { job, runner, progress, looks, delivered: Delivered::default() }
    }

    fn targets(&self, formats: &'a [Format]) -> impl Iterator<Item = (&'a Target, &'a Look)> + use<'a> {
        self.job.targets.iter().zip(self.looks).filter(|(target, _)| formats.contains(&target.format))
    }

    fn deliver(&mut self, target: &Target, encode: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>) {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER, out);
            encode(&mut out).and_then(|()| out.flush())
        };
        let summary = &mut self.delivered.summary;
        if let Some(path) = &target.path {
            let mut draft = Draft::new(path, target.format, self.runner.mode);
            let written = buffered(&mut draft);
            summary.record(path, draft.finish(written));
        } else {
            let mut stream = Streamed { stream: self.runner.stream, failure: None };
            let written = buffered(&mut stream);
            summary.errors.extend(Error::of_stream(stream.failure.map_or(written, Err)));
        }
    }

    /// The plan knew a picture's size only roughly, and a layer count not at all.
    fn admits(&mut self, scene: &Scene<'_>, frames: usize, format: Format) -> bool {
        let size = [scene.width, scene.height].map(|side| f64::from(side) * f64::from(scene.zoom));
        let frames = limits::FRAMES.check(frames as f64, || "the animation".to_owned());
        if let Err(error) = check_pixels(size.into(), format).and(frames) {
            self.delivered.summary.errors.push(error);
            return false;
        }
        self.delivered.summary.warnings.extend(scene.warnings.iter().cloned());
        let (width, height) = scene.pixels();
        self.delivered.picture = Some(Picture { width, height, alt: scene.description.clone() });
        true
    }

    pub fn still<'s>(&mut self, draw: impl Fn(&'s Look) -> Scene<'s>)
    where
        'a: 's,
    {
        for (target, look) in self.targets(&[Format::Png, Format::Webp, Format::Svg]) {
            let (scene, recipe) = (draw(look), self.job.recipe(target).stored());
            self.delivered.summary.warnings.extend(look.illegible_labels(&scene.marks));
            if self.admits(&scene, 1, target.format) {
                self.deliver(target, |out| match target.format {
                    Format::Svg => encode::svg::write(&scene, &recipe, out),
                    Format::Webp => encode::webp::write(&scene, out),
                    _ => encode::png::write(&scene, &recipe, out),
                });
            }
        }
    }

    pub fn film<'s>(&mut self, draw: impl Fn(&'s Look) -> Animation<'s>)
    where
        'a: 's,
    {
        let (job, progress, files) = (self.job, self.progress, self.looks.len() as f64);
        for (target, look) in self.targets(&[Format::Gif]) {
            let (animation, recipe) = (draw(look), job.recipe(target).stored());
            if look.labels == Labels::On {
                self.delivered.summary.warnings.extend(look.illegible_labels(&(animation.frame)(animation.frames - 1)));
            }
            // Encoding is nearly all of an animation's work.
            let progress = |share: f64| progress(share * job.cost.work / files);
            if self.admits(&animation.backdrop, animation.frames, Format::Gif) {
                self.deliver(target, |out| encode::gif::write(&animation, job.timing, &recipe, &progress, out));
            }
        }
    }

    pub fn network<'s>(&mut self, draw: impl Fn(&Look) -> Network<'s>) {
        self.targets(&[Format::Dot])
            .for_each(|(target, look)| self.deliver(target, |out| encode::dot::write(&draw(look), out)));
    }

    pub fn json<T: Serialize>(&mut self, document: impl Fn() -> T) {
        self.targets(&[Format::Json])
            .for_each(|(target, _)| self.deliver(target, |out| encode::data::write_json(&document(), out)));
    }

    pub fn csv<'s>(&mut self, sheet: impl Fn() -> Sheet<'s>) {
        self.targets(&[Format::Csv])
            .for_each(|(target, _)| self.deliver(target, |out| encode::data::write_csv(sheet(), out)));
    }

    pub fn text<'s>(&mut self, passages: impl Fn(&Look) -> Vec<Passage<'s>>) {
        for (target, look) in self.targets(&[Format::Text]) {
            let coloured = self.runner.coloured && target.path.is_none();
            self.deliver(target, |out| encode::text::write(&passages(look), coloured, out));
        }
    }

    pub fn tex<'s>(&mut self, passages: impl Fn() -> Vec<Passage<'s>>) {
        self.targets(&[Format::Tex])
            .for_each(|(target, _)| self.deliver(target, |out| encode::text::write(&passages(), false, out)));
    }
}

struct Streamed<'a> {
    stream: Stream<'a>,
    /// Encoders wrap a failure in errors of their own, where a closed pipe cannot be told from a full disk.
    failure: Option<io::Error>,
}

impl Write for Streamed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.stream)(bytes).map(|()| bytes.len()).map_err(|cause| self.failure.get_or_insert(cause).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
