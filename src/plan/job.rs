//! A job: some cases, analysed once, and the files that show them.

use std::path::PathBuf;

use super::idle::idle_options;
use super::plane;
use super::setting::NamedTheme;
use super::task::{self, Task};
use crate::analysis::Cost;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{Axes, Labels, Look, Theme};
use crate::options::recipe::Recipe;
use crate::options::{Kind, Options};
use crate::scene::Timing;

#[derive(Debug, Clone)]
pub(crate) struct Job {
    pub kind: Kind,
    pub task: Task,
    pub cases: Vec<Case>,
    pub targets: Vec<Target>,
    pub timing: Timing,
    /// Set when the job is admitted.
    pub cost: Cost,
    /// Resolved, and choosing exactly these cases.
    options: Options,
    table: Option<Axes>,
}

#[derive(Debug, Clone)]
pub(crate) struct Target {
    /// Standard output has none.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub theme: NamedTheme,
}

impl Job {
    pub(super) fn new(kind: Kind, mut options: Options, cases: Vec<Case>, targets: Vec<Target>) -> Result<Self> {
        let formats: Vec<Format> = targets.iter().map(|target| target.format).collect();
        let has_picture = formats.iter().any(|format| format.is_picture());
        let timing = task::timing(kind, &mut options)?;
        let task = Task::new(kind, &options, &cases, &formats)?;
        let table = (options.table && has_picture).then(|| plane::table(&options, &cases)).transpose()?;
        Ok(Self { kind, task, cases, targets, timing, cost: Cost::default(), options, table })
    }

    pub fn writes(&self, wanted: impl Fn(Format) -> bool) -> bool {
        self.targets.iter().any(|target| wanted(target.format))
    }

    pub fn writes_findings(&self) -> bool {
        self.writes(Format::holds_findings)
    }

    pub fn title(&self) -> Option<&str> {
        self.options.title.as_ref().map(|title| title.0.as_str())
    }

    pub fn look(&self, target: &Target) -> Look {
        let options = &self.options;
        Look {
            theme: Theme::clone(&target.theme.colours),
            cell: options.cell.map(|cell| cell.0 as u32),
            scale: options.scale.map_or(1, |scale| scale.0 as u32),
            title: self.title().map(str::to_owned),
            labels: options.labels.filter(|_| !options.bare).unwrap_or(Labels::Auto),
            origin: options.origin.unwrap_or_default(),
            columns: options.columns.map(|columns| columns.0 as u32),
            table: self.table.clone(),
            bare: options.bare,
        }
    }

    /// It holds only what bears on this one file, so the file is the same whatever is written beside it.
    pub fn recipe(&self, target: &Target) -> Recipe {
        let mut options = self.options.clone();
        options.theme = vec![target.theme.name.without_folder()];
        for (flag, _) in idle_options(self.kind, &self.options, &[target.format]) {
            flag.clear(&mut options);
        }
        Recipe { kind: self.kind, options }
    }
}
