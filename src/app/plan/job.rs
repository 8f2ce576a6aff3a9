//! A job: some cases, analysed once, and the files that show them.

use std::path::PathBuf;

use super::frames::FrameNames;
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};
use crate::figure::NamedTheme;
use crate::limits::cost::Cost;
use crate::request::{ListedRequest, Motion, ResolvedRequest};
use crate::scene::{Output, Outputs};

pub(crate) struct Job {
    /// The request is in the first target's theme.
    pub request: ResolvedRequest,
    pub wanted: Outputs,
    pub targets: Vec<Target>,
    pub cost: Cost,
}

#[derive(Clone)]
pub(crate) struct Target {
    /// Standard output has no path. A name with `{frame}` has the path of frame 0.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub theme: NamedTheme,
    /// This is present if the name has `{frame}`, and so asks for a still of each frame.
    pub frames: Option<FrameNames>,
}

impl Target {
    pub(super) fn new(path: Option<PathBuf>, format: Format, theme: &NamedTheme) -> Self {
        Self { path, format, theme: theme.clone(), frames: None }
    }

    /// Adds the file's name to an error, since a run may write many.
    pub fn blame(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.within(&format!("for {}", quoted_path(path))),
            None => error,
        }
    }
}

impl Job {
    /// Makes a job, unless it cannot be done or is over a limit. There must be a target.
    pub(super) fn admitted(request: ListedRequest, targets: Vec<Target>) -> Result<Self> {
        let motion = Motion::of(request.asked());
        let output =
            |target: &Target| if target.frames.is_some() { Output::Animation } else { motion.output_of(target.format) };
        let wanted = targets.iter().map(output).collect();
        let job = Self {
            request: ResolvedRequest::new(request, &targets[0].theme, wanted)?,
            wanted,
            targets,
            cost: Cost::default(),
        };

        let (frame_series, single_files): (Vec<&Target>, Vec<&Target>) =
            job.targets.iter().partition(|target| target.frames.is_some());
        let mut cost = Cost::default();
        if !single_files.is_empty() {
            cost += job.request.admit(&single_files.iter().map(|target| target.format).collect::<Vec<_>>())?;
        }
        for target in frame_series {
            cost += job.request_for(target).admit(&[target.format])?;
            if motion.frame.is_none() {
                cost += job.request.cost_of_further_frames(target.format)?;
            }
            job.request.check_cost(cost)?;
        }
        Ok(Self { cost, ..job })
    }

    /// Returns the request in the target's theme. A name with `{frame}` gets the request for its first file.
    pub fn request_for(&self, target: &Target) -> ResolvedRequest {
        let request = self.request.in_theme(&target.theme);
        if target.frames.is_some() { request.at_frame(request.motion().frame.unwrap_or(0)) } else { request }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.targets.iter().flat_map(|target| self.request_for(target).warnings(target.format)).collect()
    }
}
