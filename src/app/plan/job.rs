//! A job: some cases, analysed once, and the files that show them.

use std::path::PathBuf;
use std::sync::Arc;

use super::frames::FrameNames;
use crate::cost::Cost;
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};
use crate::figure::Theme;
use crate::options::ThemeName;
use crate::request::Request;
use crate::scene::{Output, Outputs};

pub(crate) struct Job {
    /// Settled, but for each target's theme.
    pub request: Request,
    pub targets: Vec<Target>,
    pub cost: Cost,
}

#[derive(Clone)]
pub(crate) struct Target {
    /// Standard output has none. Frames have that of a frame 0.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub theme: NamedTheme,
    /// For a still of each frame.
    pub frames: Option<FrameNames>,
}

impl Target {
    /// Says which of a run's many files an error is about.
    pub fn blame(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.within(&format!("for {}", quoted_path(path))),
            None => error,
        }
    }
}

/// A theme that has been read, and adjusted by the options that override it.
#[derive(Clone)]
pub(crate) struct NamedTheme {
    pub name: ThemeName,
    pub colours: Arc<Theme>,
}

impl Job {
    /// Refuses what cannot be done, or is over a limit. There must be a target.
    pub(super) fn admitted(request: &Request, targets: Vec<Target>) -> Result<Self> {
        let mut job = Self { request: themed(request, &targets[0].theme), targets, cost: Cost::default() };
        let wanted = job.wanted();
        job.request.settle(wanted)?;
        let (series, singles): (Vec<&Target>, Vec<&Target>) =
            job.targets.iter().partition(|target| target.frames.is_some());
        let mut cost = Cost::default();
        if !singles.is_empty() {
            cost += job.request.admit(&singles.iter().map(|target| target.format).collect::<Vec<_>>())?;
        }
        for target in series {
            cost += job.request_for(target).admit(&[target.format])?;
            if job.request.look.frame.is_none() {
                cost += job.request.cost_of_further_frames(target.format)?;
            }
            job.request.check_cost(cost)?;
        }
        Ok(Self { cost, ..job })
    }

    pub fn wanted(&self) -> Outputs {
        let output = |target: &Target| {
            if target.frames.is_some() { Output::Animation } else { self.request.output_of(target.format) }
        };
        self.targets.iter().map(output).collect()
    }

    /// For frames, that of the first.
    pub fn request_for(&self, target: &Target) -> Request {
        let mut request = themed(&self.request, &target.theme);
        if target.frames.is_some() {
            request.look.frame.get_or_insert(0);
        }
        request
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for target in &self.targets {
            warnings.extend(self.request_for(target).warnings(target.format));
        }
        warnings
    }
}

fn themed(request: &Request, theme: &NamedTheme) -> Request {
    let mut request = request.clone();
    request.look.theme = Theme::clone(&theme.colours);
    request.look.theme_names = vec![theme.name.clone()];
    request
}
