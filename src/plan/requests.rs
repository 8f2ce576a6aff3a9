//! The plan of a whole run: one request from the command line, or every entry of a manifest.

use std::collections::HashSet;
use std::path::Path;

use super::claims::{Access, Claims};
use super::gallery::Gallery;
use super::job::Job;
use super::names::Template;
use super::setting::{Setting, Stream};
use super::{cases, outputs, warnings};
use crate::error::{Result, quoted};
use crate::options::manifest::Manifest;
use crate::options::{Kind, Request, ThemeName};
use crate::parse::unknown;
use crate::{limits, store};

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub jobs: Vec<Job>,
    pub galleries: Vec<Gallery>,
    pub warnings: Vec<String>,
    /// The most threads to use.
    pub threads: Option<u64>,
}

impl Plan {
    pub fn of_request(request: &Request, stream: Stream) -> Result<Self> {
        let mut plan = Self::default();
        plan.add(request, &Setting::CommandLine(stream), &mut Claims::default())?;
        plan.check_work().map(|()| plan)
    }

    /// The whole manifest is checked, and then only the entries named in `only` are kept, if any are.
    pub fn of_manifest(manifest: &Manifest, path: &Path, output: Option<&Path>, only: &[String]) -> Result<Self> {
        if let Some(name) = only.iter().find(|name| !manifest.entries.iter().any(|entry| entry.answers_to(name))) {
            let mut names: Vec<&str> = manifest.entries.iter().map(|entry| entry.name.as_str()).collect();
            names.dedup();
            return Err(unknown("entry", name, &names));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let output = output.map_or_else(|| folder.join(&manifest.output), Path::to_owned);
        let mut plan = Self::default();
        let mut claims = Claims::default();
        claims.add(path, Access::Read("manifest"))?;
        let mut figures = HashSet::new();
        let mut cases = 0;
        for entry in &manifest.entries {
            let before = (plan.jobs.len(), plan.galleries.len(), plan.warnings.len());
            cases += plan
                .add(&entry.request, &Setting::Manifest { folder, output: &output }, &mut claims)
                .map_err(|error| entry.locate(error))?;
            limits::CASES.check(cases as f64, || "the manifest".to_owned()).map_err(|error| entry.locate(error))?;
            plan.warnings[before.2..]
                .iter_mut()
                .for_each(|warning| *warning = format!("in {}: {warning}", quoted(&entry.name)));
            let files = plan.jobs[before.0..].iter().flat_map(|job| &job.targets).flat_map(|target| &target.path);
            figures.extend(files.flat_map(|file| store::real_path(file)));
            if !only.is_empty() && !only.iter().any(|name| entry.answers_to(name)) {
                plan.jobs.truncate(before.0);
                plan.galleries.truncate(before.1);
                plan.warnings.truncate(before.2);
            }
        }
        for gallery in &mut plan.galleries {
            gallery.spared = figures.clone();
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
    fn add(&mut self, request: &Request, setting: &Setting<'_>, claims: &mut Claims) -> Result<usize> {
        let (kind, mut options) = (request.kind, request.options.clone());
        kind.settle(&mut options)?;
        self.threads = [self.threads, options.jobs.map(|jobs| jobs.0)].into_iter().flatten().min();
        let cases = if kind == Kind::Clock { Vec::new() } else { cases::expand(&options)? };
        let themes = setting.themes(&options)?;
        for theme in &themes {
            if let ThemeName::File(file) = &theme.name {
                claims.add(&setting.folder().join(&file.0), Access::Read("theme"))?;
            }
        }
        let mut jobs = Vec::new();
        if let Some(folder) = &options.folder {
            let template = Template::new(&folder.0, kind).map_err(|error| error.about("output"))?;
            for theme in outputs::themes_for(Some(&template), true, &themes)? {
                let folder =
                    setting.path(&template.filled(None, &theme.name.stem())).map_err(|error| error.about("output"))?;
                let gallery = Gallery::new(request, &options, &cases, theme.clone(), folder)?;
                gallery.claim_files(claims)?;
                if let Some((dearest, _)) = gallery.cards.iter().max_by(|a, b| a.1.work.total_cmp(&b.1.work)) {
                    self.warnings.extend(gallery.jobs(dearest)?.iter().find_map(warnings::huge_file));
                }
                self.galleries.push(gallery);
            }
        } else {
            jobs = outputs::jobs(kind, &options, &cases, &themes, setting)?;
        }
        jobs.iter()
            .flat_map(|job| &job.targets)
            .flat_map(|target| &target.path)
            .try_for_each(|path| claims.add(path, Access::Write))?;
        self.warnings.append(&mut claims.warnings);
        self.warnings.extend(warnings::about(request, &options, &jobs));
        self.jobs.extend(jobs);
        Ok(cases.len())
    }
}
