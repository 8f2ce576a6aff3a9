//! A job: some cases, analysed once, and the files that show them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::cost::Cost;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::Theme;
use crate::options::ThemeName;
use crate::request::Request;
use crate::scene::Outputs;

pub(crate) struct Job {
    /// Settled, but for each target's theme.
    pub request: Request,
    pub targets: Vec<Target>,
    pub cost: Cost,
}

#[derive(Clone)]
pub(crate) struct Target {
    /// Standard output has none.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub theme: NamedTheme,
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
        let formats: Vec<Format> = targets.iter().map(|target| target.format).collect();
        let mut request = themed(request, &targets[0].theme);
        let wanted = formats.iter().map(|&format| request.output_of(format)).collect();
        request.settle(wanted)?;
        let cost = request.admit(&formats)?;
        Ok(Self { request, targets, cost })
    }

    pub fn wanted(&self) -> Outputs {
        self.targets.iter().map(|target| self.request.output_of(target.format)).collect()
    }

    pub fn request_for(&self, target: &Target) -> Request {
        themed(&self.request, &target.theme)
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.targets.iter().flat_map(|target| self.request_for(target).warnings(target.format))
    }
}

fn themed(request: &Request, theme: &NamedTheme) -> Request {
    let mut request = request.clone();
    request.look.theme = Theme::clone(&theme.colours);
    request.look.theme_names = vec![theme.name.clone()];
    request
}
