//! A job: some cases, analysed once, and the files that show them.

use std::path::PathBuf;

use super::numbered::NumberedNames;
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};
use crate::figure::NamedTheme;
use crate::limits::cost::Cost;
use crate::request::{ListedRequest, Motion, ResolvedRequest, Sizing};
use crate::scene::{Output, Outputs};

pub(crate) struct Job {
    /// The request is in the first target's theme.
    pub request: ResolvedRequest,
    pub wanted: Outputs,
    pub targets: Vec<Target>,
    pub markups: Vec<HtmlTarget>,
    pub cost: Cost,
}

#[derive(Clone)]
pub(crate) struct Target {
    /// Standard output has no path. A name with `{frame}` has the path of frame 0.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub theme: NamedTheme,
    /// This is present if the name has `{frame}`, and so asks for a still of each frame.
    pub frames: Option<NumberedNames>,
    pub sizing: Sizing,
    /// This is present if the name has a `{width}` that only the layout can fill in. `path` then shows the placeholder.
    pub names_by_width: Option<NumberedNames>,
    /// The picture has no file, since it stands inside HTML.
    pub is_inlined: bool,
}

/// HTML that shows some of a job's targets.
pub(crate) struct HtmlTarget {
    /// Standard output has no path.
    pub path: Option<PathBuf>,
    /// Each index of a target comes with what stands before its file's name in its address.
    pub pictures: Vec<(usize, String)>,
}

impl Target {
    pub(super) fn new(path: Option<PathBuf>, format: Format, theme: &NamedTheme) -> Self {
        Self {
            path,
            format,
            theme: theme.clone(),
            frames: None,
            sizing: Sizing::OfLook,
            names_by_width: None,
            is_inlined: false,
        }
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
            markups: Vec::new(),
            cost: Cost::default(),
        };

        let (frame_series, single_files): (Vec<&Target>, Vec<&Target>) =
            job.targets.iter().partition(|target| target.frames.is_some());
        let mut cost = Cost::default();
        if !single_files.is_empty() {
            let files: Vec<_> = single_files.iter().map(|target| (target.format, target.sizing)).collect();
            cost += job.request.admit_sized(&files)?;
        }
        for target in frame_series {
            cost += job.request_for(target).admit(&[target.format])?;
            if motion.frame.is_none() {
                cost += job.request_for(target).cost_of_further_frames(target.format)?;
            }
            job.request.check_cost(cost)?;
        }
        Ok(Self { cost, ..job })
    }

    /// Returns the request in the target's theme, and at its width if that is exact. A name with `{frame}` gets the
    /// request for its first file.
    pub fn request_for(&self, target: &Target) -> ResolvedRequest {
        let mut request = self.request.in_theme(&target.theme);
        if let Sizing::Exact(width) = target.sizing {
            request = request.at_width(width);
        }
        if target.frames.is_some() { request.at_frame(request.motion().frame.unwrap_or(0)) } else { request }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.targets.iter().flat_map(|target| self.request_for(target).warnings(target.format)).collect()
    }
}
