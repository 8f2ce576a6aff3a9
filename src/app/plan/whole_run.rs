//! The plan of a whole run: one invocation from the command line, or every entry of a manifest.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::claims::{Access, Claims};
use super::destination::themes_for;
use super::gallery::Gallery;
use super::job::Job;
use super::names::Template;
use super::outputs;
use super::path_context::{PathContext, Stdout};
use crate::app::input::manifest::Manifest;
use crate::app::input::{Asked, FOLDER, FigureRequest, GalleryRequest, Invocation, Subcommand, URL_PREFIX};
use crate::commands::Compose;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::figure::{NamedTheme, look};
use crate::limits;
use crate::limits::cost::Cost;
use crate::options::Flag;
use crate::request::{InputFiles, ListedRequest, in_part};
use crate::scene::{Output, Outputs};
use crate::text::parse::unknown;
use crate::text::prose::counted;

#[derive(Default)]
pub(crate) struct Plan {
    pub jobs: Vec<Job>,
    pub galleries: Vec<Gallery>,
    pub warnings: Vec<String>,
    pub max_threads: Option<u64>,
    /// A manifest's entries share one limit on this count.
    case_count: usize,
}

impl Plan {
    pub fn of_invocation(invocation: &Invocation, stdout: Stdout) -> Result<Self> {
        let mut claims = Claims::default();
        let mut plan = Self::of_one(invocation, &PathContext::CommandLine(stdout), &mut claims)?;
        plan.spare_from_pruning(claims);
        plan.check_operations()?;
        Ok(plan)
    }

    /// The whole manifest is checked. If `only` names any entries, the plan then keeps just those.
    pub fn of_manifest(manifest: &Manifest, path: &Path, output: Option<&Path>, only: &[String]) -> Result<Self> {
        if let Some(name) = only.iter().find(|name| !manifest.entries.iter().any(|entry| entry.answers_to(name))) {
            let names: Vec<&str> = manifest.entries.iter().map(|entry| entry.name.as_str()).unique().collect();
            return Err(unknown("entry", name, &names));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let output = output.map_or_else(|| folder.join(&manifest.output), Path::to_owned);
        let context = PathContext::Manifest { folder, output: &output };
        let mut claims = Claims::default();
        claims.add(path, Access::Read("manifest"))?;

        let mut plan = Self::default();
        for entry in &manifest.entries {
            let entry_plan =
                Self::of_one(&entry.invocation, &context, &mut claims).map_err(|error| entry.locate(error))?;
            plan.case_count += entry_plan.case_count;
            limits::CASES
                .check(plan.case_count as f64, || "the manifest".to_owned())
                .map_err(|error| entry.locate(error))?;
            plan.max_threads = plan.max_threads.into_iter().chain(entry_plan.max_threads).min();
            if only.is_empty() || only.iter().any(|name| entry.answers_to(name)) {
                plan.jobs.extend(entry_plan.jobs);
                plan.galleries.extend(entry_plan.galleries);
                plan.warnings
                    .extend(entry_plan.warnings.iter().map(|warning| format!("in {}: {warning}", quoted(&entry.name))));
            }
        }
        plan.spare_from_pruning(claims);
        plan.check_operations()?;
        Ok(plan)
    }

    /// Returns the files of the jobs. A gallery's files are not listed.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let targets = self.jobs.iter().flat_map(|job| &job.targets);
        targets.filter_map(|target| target.path.as_deref()).chain(self.html_files())
    }

    fn html_files(&self) -> impl Iterator<Item = &Path> {
        self.jobs.iter().flat_map(|job| &job.markups).filter_map(|markup| markup.path.as_deref())
    }

    /// Returns words like `310 cards`, with the reason if that may be fewer than the user expects.
    pub fn cards_in_words(&self) -> String {
        let cards = self.galleries.iter().map(|gallery| gallery.cards.len() as u64).sum();
        let merges_mirrors = self.galleries.iter().any(|gallery| gallery.merges_mirrors);
        counted(cards, "card") + if merges_mirrors { ", with a,b and b,a as one knight" } else { "" }
    }

    pub fn operations(&self) -> f64 {
        self.costs().map(|cost| cost.operations).sum()
    }

    /// Returns the bytes that the largest job or card needs.
    pub fn peak_memory(&self) -> f64 {
        self.costs().map(Cost::memory).fold(0.0, f64::max)
    }

    fn costs(&self) -> impl Iterator<Item = Cost> {
        let cards = self.galleries.iter().flat_map(|gallery| &gallery.cards);
        self.jobs.iter().map(|job| job.cost).chain(cards.map(|card| card.cost))
    }

    fn spare_from_pruning(&mut self, claims: Claims) {
        let claims = Arc::new(claims);
        for gallery in self.galleries.iter_mut().filter(|gallery| gallery.prune) {
            gallery.spared = Arc::clone(&claims);
        }
    }

    fn check_operations(&self) -> Result<()> {
        limits::RUN_OPERATIONS.check(self.operations() / 1e9, || "the whole run".to_owned())
    }

    fn of_one(invocation: &Invocation, context: &PathContext<'_>, claims: &mut Claims) -> Result<Self> {
        let themes = context.themes(invocation.look())?;
        for (file, noun) in context.files_read(invocation) {
            claims.add(&file, Access::Read(noun))?;
        }
        let files = context.input_files(invocation)?;
        let mut plan = match &invocation.subject {
            Asked::Figure(figure) if figure.request.kind.has_parts() => {
                Self::of_parts(figure, invocation, &themes, context)?
            }
            Asked::Figure(figure) => Self::of_figure(figure, &invocation.stated, &files, &themes, context)?,
            Asked::Gallery(gallery) => Self::of_gallery(gallery, &invocation.stated, &files, &themes, context)?,
        };
        plan.html_files().try_for_each(|file| claims.add(file, Access::Write))?;
        for target in plan.jobs.iter().flat_map(|job| &job.targets) {
            match (target.frames.as_ref().or(target.names_by_width.as_ref()), &target.path) {
                (Some(names), _) => claims.add_numbered(names)?,
                (None, Some(file)) => claims.add(file, Access::Write)?,
                (None, None) => {}
            }
        }
        for gallery in &plan.galleries {
            gallery.claim_files(claims)?;
        }
        plan.warnings.append(&mut claims.warnings);
        plan.warnings = plan.warnings.into_iter().unique().collect();
        Ok(Self { max_threads: invocation.threads, ..plan })
    }

    fn of_figure(
        figure: &FigureRequest,
        stated: &[&Flag],
        files: &InputFiles,
        themes: &[NamedTheme],
        context: &PathContext<'_>,
    ) -> Result<Self> {
        let request = ListedRequest::new(figure.request.clone(), files)?;
        let jobs = outputs::jobs(figure, &request, themes, context)?;
        let writes = |is_wanted: fn(Format) -> bool| {
            jobs.iter().any(|job| job.targets.iter().any(|target| is_wanted(target.format)))
        };
        let is_animated =
            figure.request.look.animate && stated.contains(&&look::ANIMATE) && writes(Format::can_be_animated);
        let is_frame = stated.contains(&&look::FRAME) && writes(|format| format.output() == Output::Still);
        // `--animate` and `--frame` are refused for a figure with no animation, unless they are only a manifest's
        // defaults.
        if is_animated || is_frame {
            figure.request.check_animation()?;
        }
        let asked = if is_frame { Outputs::only(Output::Still) } else { Outputs::NONE };
        let wanted = jobs.iter().map(|job| job.wanted).fold(asked, Outputs::union);
        let case_count = request.cases().len();
        let mut warnings = request.unused_options(stated, wanted);
        warnings.extend(jobs.iter().flat_map(Job::warnings));
        let mut plan = Self { jobs, warnings, case_count, ..Self::default() };
        if stated.contains(&&URL_PREFIX) && plan.html_files().next().is_none() {
            plan.warnings.push(format!("`{URL_PREFIX}` has no effect: it is for html that is written to a file"));
        }
        Ok(plan)
    }

    /// Reads each part's files and lists its cases, and then plans the page as one figure.
    fn of_parts(
        page: &FigureRequest,
        invocation: &Invocation,
        themes: &[NamedTheme],
        context: &PathContext<'_>,
    ) -> Result<Self> {
        let mut parts = Vec::new();
        let mut case_count = 0;
        for (index, part) in invocation.parts.iter().enumerate() {
            let Asked::Figure(figure) = &part.subject else { continue };
            let list = || {
                if part.stated.contains(&&look::FRAME) {
                    figure.request.check_animation()?;
                }
                ListedRequest::new(figure.request.clone(), &context.input_files(part)?)
            };
            let listed = list().map_err(|error| in_part(index, figure.request.kind, error))?;
            case_count += listed.cases().len();
            limits::CASES.check(case_count as f64, || "the page".to_owned())?;
            parts.push(listed);
        }
        let request = Compose::request(parts.clone(), &page.request.look);
        let page = FigureRequest { request, ..page.clone() };
        let mut plan = Self::of_figure(&page, &invocation.stated, &InputFiles::default(), themes, context)?;
        let wanted = plan.jobs.iter().map(|job| job.wanted).fold(Outputs::NONE, Outputs::union);
        let wanted = page.request.look.with_quoted_outputs(wanted);
        for (index, (listed, part)) in parts.into_iter().zip(&invocation.parts).enumerate() {
            plan.warnings.extend(listed.unused_options_of_part(index, &part.stated, wanted));
        }
        Ok(Self { case_count, ..plan })
    }

    fn of_gallery(
        request: &GalleryRequest,
        stated: &[&'static Flag],
        files: &InputFiles,
        themes: &[NamedTheme],
        context: &PathContext<'_>,
    ) -> Result<Self> {
        request.check_stated(stated)?;
        if let Some(figure) = request.figures.iter().find(|figure| figure.format == Format::Html) {
            let error = Error::input(format!("a card cannot hold `{figure}`, since the gallery has its own page"));
            return Err(error.with_hint(format!("use `{}.svg`", figure.name())).about("figures"));
        }
        let cases = request.list_cases(files)?;
        let mut plan = Self { case_count: cases.len(), ..Self::default() };
        let template = Template::new(&request.folder.0, Subcommand::Gallery).map_err(|error| FOLDER.blame(error))?;
        let shows_theme = true;
        for theme in themes_for(Some(&template), shows_theme, themes)? {
            let folder = context.path(&template.filled(None, &theme.name.stem()))?;
            let gallery = Gallery::new(request, &cases, theme.clone(), folder)?;
            plan.warnings.extend(gallery.warnings(stated)?);
            plan.galleries.push(gallery);
        }
        Ok(plan)
    }
}
