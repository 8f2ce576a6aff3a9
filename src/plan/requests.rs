//! The plan of a whole run: one request from the command line, or every entry of a manifest.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::gallery::Gallery;
use super::job::Job;
use super::names::Template;
use super::setting::{Setting, Stream};
use super::{cases, outputs, warnings};
use crate::error::{Error, Result, quoted, quoted_path};
use crate::limits;
use crate::options::manifest::Manifest;
use crate::options::{Kind, Request};
use crate::typed::unknown;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub jobs: Vec<Job>,
    pub galleries: Vec<Gallery>,
    pub warnings: Vec<String>,
    /// The most threads to use.
    pub threads: Option<u64>,
    /// Every file and the folders above it, so that no two are one.
    claimed: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl Plan {
    pub fn of_request(request: &Request, stream: Stream) -> Result<Self> {
        let mut plan = Self::default();
        plan.add(request, &Setting::CommandLine(stream))?;
        plan.check_work().map(|()| plan)
    }

    /// The whole manifest is checked, and then only the entries named in `only` are kept, if any are.
    pub fn of_manifest(manifest: &Manifest, folder: &Path, output: Option<&Path>, only: &[String]) -> Result<Self> {
        if let Some(name) = only.iter().find(|name| !manifest.entries.iter().any(|entry| entry.answers_to(name))) {
            let mut names: Vec<&str> = manifest.entries.iter().map(|entry| entry.name.as_str()).collect();
            names.dedup();
            return Err(unknown("entry", name, &names));
        }
        let (mut plan, output) =
            (Self::default(), output.map_or_else(|| folder.join(&manifest.output), Path::to_owned));
        let mut cases = 0;
        for entry in &manifest.entries {
            let before = (plan.jobs.len(), plan.galleries.len(), plan.warnings.len());
            cases += plan
                .add(&entry.request, &Setting::Manifest { folder, output: &output })
                .map_err(|error| entry.locate(error))?;
            limits::CASES.check(cases as f64, || "the manifest".to_owned()).map_err(|error| entry.locate(error))?;
            plan.warnings[before.2..]
                .iter_mut()
                .for_each(|warning| *warning = format!("in {}: {warning}", quoted(&entry.name)));
            if !only.is_empty() && !only.iter().any(|name| entry.answers_to(name)) {
                plan.jobs.truncate(before.0);
                plan.galleries.truncate(before.1);
                plan.warnings.truncate(before.2);
            }
        }
        plan.check_work().map(|()| plan)
    }

    /// Nanoseconds, by estimate.
    pub fn work(&self) -> f64 {
        self.jobs.iter().map(|job| job.cost.work).chain(self.galleries.iter().map(Gallery::work)).sum()
    }

    fn check_work(&self) -> Result<()> {
        limits::RUN_WORK.check(self.work() / 1e9, || "the whole run".to_owned())
    }

    /// Returns the number of its cases.
    fn add(&mut self, request: &Request, setting: &Setting<'_>) -> Result<usize> {
        let (kind, mut options) = (request.kind, request.options.clone());
        kind.settle(&mut options)?;
        self.threads = [self.threads, options.jobs.map(|jobs| jobs.0)].into_iter().flatten().min();
        let cases = if kind == Kind::Clock { Vec::new() } else { cases::expand(&options)? };
        let themes = setting.themes(&options)?;
        let mut jobs = Vec::new();
        if let Some(folder) = &options.folder {
            let template = Template::new(&folder.0, kind).map_err(|error| error.about("output"))?;
            for theme in outputs::themes_for(Some(&template), true, &themes)? {
                let folder =
                    setting.path(&template.filled(None, &theme.name.stem())).map_err(|error| error.about("output"))?;
                Gallery::INDEXES.iter().try_for_each(|name| self.claim(&folder.join(name)))?;
                self.galleries.push(Gallery::new(request, &options, &cases, theme.clone(), folder)?);
            }
        } else {
            jobs = outputs::jobs(kind, &options, &cases, &themes, setting)?;
        }
        jobs.iter()
            .flat_map(|job| &job.targets)
            .flat_map(|target| &target.path)
            .try_for_each(|path| self.claim(path))?;
        self.warnings.extend(warnings::about(request, &options, &jobs));
        self.jobs.extend(jobs);
        Ok(cases.len())
    }

    fn claim(&mut self, path: &Path) -> Result<()> {
        let key: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        let is_nested =
            self.folders.contains(&key) || key.ancestors().skip(1).any(|folder| self.claimed.contains(folder));
        self.folders.extend(key.ancestors().skip(1).map(Path::to_owned));
        let fault = match self.claimed.insert(key) {
            _ if is_nested => format!("{} needs one name to be both a file and a folder", quoted_path(path)),
            false => format!("two outputs have the one path {}", quoted_path(path)),
            true => return Ok(()),
        };
        Err(Error::input(fault).with_hint("give each output its own name").about("output"))
    }
}
