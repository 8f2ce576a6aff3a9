//! The plan of a whole run: one request from the command line, or every entry of a manifest.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cases;
use super::gallery::Gallery;
use super::job::{Job, Target};
use super::names::{self, Template};
use super::task::{self, SurvivalTask, Task};
use crate::analysis::exact;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted, quoted_path};
use crate::figure::Theme;
use crate::figure::network::Layout;
use crate::options::manifest::Manifest;
use crate::options::{Kind, Options, Request, ThemeName};
use crate::scene::missing_glyphs;
use crate::typed::unknown;
use crate::{limits, store};

/// The most states that Graphviz draws in a few seconds, pinned and layered.
const GRAPHVIZ_STATES: (f64, f64) = (6_400.0, 1_100.0);

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub jobs: Vec<Job>,
    pub galleries: Vec<Gallery>,
    pub warnings: Vec<String>,
    /// The most threads to use.
    pub threads: Option<u64>,
    /// Whether a file was given a name that the user does not know yet.
    pub names_its_files: bool,
    /// Every file and the folders above it, so that no two are one.
    claimed: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

/// What standard output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Terminal,
    Pipe,
}

/// Where a request's paths start from.
enum Setting<'a> {
    CommandLine(Stream),
    Manifest { folder: &'a Path, output: &'a Path },
}

impl Setting<'_> {
    fn path(&self, name: &str) -> Result<PathBuf> {
        let path = match self {
            Self::CommandLine(_) => PathBuf::from(name),
            Self::Manifest { output, .. } if store::is_inside(output, Path::new(name)) => {
                output.join(name).components().collect()
            }
            Self::Manifest { output, .. } => {
                return Err(Error::input(format!(
                    "{} would leave the output folder {}",
                    quoted(name),
                    quoted_path(output)
                ))
                .with_hint("name a place inside it, or change the manifest's own `output`"));
            }
        };
        store::refuse_unwritable(&path).map(|()| path)
    }

    fn theme(&self, name: &ThemeName, options: &Options) -> Result<Arc<(ThemeName, Theme)>> {
        let folder = if let Self::Manifest { folder, .. } = self { folder } else { Path::new("") };
        let theme = match name {
            ThemeName::Light => Theme::light(),
            ThemeName::Dark => Theme::dark(),
            ThemeName::File(file) => Theme::read(&store::read_source(&folder.join(&file.0), "theme")?)?,
        };
        Ok(Arc::new((name.clone(), theme.adjusted(options.background, options.palette.as_ref()))))
    }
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
        limits::RUN_WORK.check(self.work() / 1e9, || "all this".to_owned())
    }

    /// Returns the number of its cases.
    fn add(&mut self, request: &Request, setting: &Setting<'_>) -> Result<usize> {
        let (kind, mut options) = (request.kind, request.options.clone());
        kind.settle(&mut options)?;
        self.threads = [self.threads, options.jobs.map(|jobs| jobs.0)].into_iter().flatten().min();
        let cases = if kind == Kind::Clock { Vec::new() } else { cases::expand(&options)? };
        let mut names =
            if options.theme.is_empty() { vec![ThemeName::Light] } else { std::mem::take(&mut options.theme) };
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.to_string()));
        let themes = names
            .iter()
            .map(|name| setting.theme(name, &options).map_err(|error| error.about("theme")))
            .collect::<Result<Vec<_>>>()?;
        options.theme = names;
        if let Some(missing) =
            options.title.as_ref().map(|title| missing_glyphs(&title.0)).filter(|missing| !missing.is_empty())
        {
            self.warnings.push(format!("the font has no {}, so the title shows boxes there", quoted(&missing)));
        }
        for (key, time) in [("delay", options.delay), ("hold", options.hold)] {
            self.warnings.extend(
                time.filter(|time| time.0 % 10 > 0)
                    .map(|time| format!("a GIF counts in tens of ms, so `--{key} {time}` is rounded")),
            );
        }
        let count = cases.len();
        match kind {
            Kind::Gallery => self.add_galleries(request, &options, &cases, &themes, setting),
            _ => self.add_jobs(request, options, cases, &themes, setting),
        }
        .map(|()| count)
    }

    fn claim(&mut self, path: &Path) -> Result<()> {
        let key: PathBuf = path.components().filter(|part| *part != std::path::Component::CurDir).collect();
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

    fn add_galleries(
        &mut self,
        request: &Request,
        options: &Options,
        cases: &[Case],
        themes: &[Arc<(ThemeName, Theme)>],
        setting: &Setting<'_>,
    ) -> Result<()> {
        let template = Template::new(options.folder.as_ref().map_or("", |name| &name.0), Kind::Gallery)
            .map_err(|error| error.about("output"))?;
        for theme in themes_for(&template, true, themes)? {
            let folder =
                setting.path(&template.filled(None, &theme.0.stem())).map_err(|error| error.about("output"))?;
            Gallery::INDEXES.iter().try_for_each(|name| self.claim(&folder.join(name)))?;
            self.galleries.push(Gallery::new(request, options, cases, Arc::clone(theme), folder)?);
        }
        Ok(())
    }

    /// The names to write, each with its format. Standard output has no name.
    fn outputs(
        &mut self,
        kind: Kind,
        options: &Options,
        cases: &[Case],
        setting: &Setting<'_>,
    ) -> Result<Vec<(Option<Template>, Format)>> {
        let named = |name: &str| Ok((Some(Template::new(name, kind)?), names::format_of(name, kind, options.format)?));
        if !options.output.is_empty() {
            let mut seen = HashSet::new();
            let distinct = options.output.iter().filter(|name| seen.insert(&name.0));
            return distinct.map(|name| named(&name.0).map_err(|error: Error| error.about("output"))).collect();
        }
        let format = options.format.unwrap_or(kind.formats()[0]);
        kind.check_format(format).map_err(|error| error.about("format"))?;
        let name = names::default_name(kind, options, cases, format);
        Ok(vec![match setting {
            Setting::Manifest { .. } => named(&name)?,
            Setting::CommandLine(_) if options.format.is_none() && format.is_picture() => {
                self.names_its_files = true;
                named(&Path::new("output").join(name).to_string_lossy())?
            }
            Setting::CommandLine(Stream::Terminal) if format.is_raster() => {
                return Err(Error::input(format!("{format} is not text, and standard output is a terminal"))
                    .with_hint(format!("name a file with `-o NAME.{format}`, or redirect the output")));
            }
            Setting::CommandLine(_) => (None, format),
        }])
    }

    fn add_jobs(
        &mut self,
        request: &Request,
        options: Options,
        cases: Vec<Case>,
        themes: &[Arc<(ThemeName, Theme)>],
        setting: &Setting<'_>,
    ) -> Result<()> {
        let kind = request.kind;
        let outputs = self.outputs(kind, &options, &cases, setting)?;
        let (mut groups, mut group_of_cases) = (Vec::<(Vec<usize>, Vec<Target>)>::new(), HashMap::new());
        for (template, format) in &outputs {
            let stream = Template::new("standard output", kind)?;
            let (name, format) = (template.as_ref().unwrap_or(&stream), *format);
            for members in cases_by_name(name, &cases) {
                if members.len() > 1 && (format == Format::Dot || kind == Kind::Matrix) {
                    let holder = if format == Format::Dot { "a DOT file" } else { "a matrix" };
                    return Err(Error::input(format!(
                        "{holder} holds one case, and {} would get {}",
                        quoted(&name.text),
                        members.len()
                    ))
                    .with_hint(format!(
                        "name the outputs like -o '{{knight}}_{{board}}_{{topology}}_{{from}}.{}'",
                        format.extension()
                    ))
                    .about("output"));
                }
                let first = members.first().map(|&number| &cases[number]);
                let group = *group_of_cases.entry(members.clone()).or_insert_with(|| {
                    groups.push((members, Vec::new()));
                    groups.len() - 1
                });
                for theme in themes_for(name, format.is_picture() || format == Format::Dot, themes)? {
                    let path =
                        template.as_ref().map(|name| setting.path(&name.filled(first, &theme.0.stem()))).transpose();
                    let path = path.map_err(|error| error.about("output"))?;
                    path.iter().try_for_each(|path| self.claim(path))?;
                    groups[group].1.push(Target { path, format, theme: Arc::clone(theme) });
                }
            }
        }

        let formats: Vec<Format> = outputs.iter().map(|&(_, format)| format).collect();
        for (flag, reason) in task::idle_options(kind, &options, &formats)
            .into_iter()
            .filter(|(flag, _)| request.stated.contains(&flag.key))
        {
            self.warnings.push(format!("`--{}` has no effect: {reason}", flag.key));
        }
        let mut options = Options { output: Vec::new(), theme: Vec::new(), ..options };
        cases::narrow(&mut options, &cases, true);
        let mut work = self.work();
        for (members, targets) in groups {
            let (own_cases, mut options) =
                (members.iter().map(|&number| cases[number].clone()).collect::<Vec<_>>(), options.clone());
            cases::narrow(&mut options, &own_cases, own_cases.len() == cases.len());
            let job = Job::new(kind, options, own_cases, targets)?;
            work += job.cost.work;
            limits::RUN_WORK.check(work / 1e9, || "only a part of this".to_owned())?;
            self.warnings.extend(caution(&job).filter(|warning| !self.warnings.contains(warning)));
            self.jobs.push(job);
        }
        Ok(())
    }
}

/// The numbers of the cases that go to each file, in the order of their first cases.
fn cases_by_name(template: &Template, cases: &[Case]) -> Vec<Vec<usize>> {
    if !template.has_case() {
        return vec![(0..cases.len()).collect()];
    }
    let (mut groups, mut group_of_name) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (number, case) in cases.iter().enumerate() {
        let group = *group_of_name.entry(template.filled(Some(case), "")).or_insert(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(number);
    }
    groups
}

/// The themes that an output is written in. One that shows no theme is written once.
fn themes_for<'t, T>(template: &Template, shows_theme: bool, themes: &'t [T]) -> Result<&'t [T]> {
    match themes.len() {
        _ if template.has_theme() => Ok(themes),
        count @ 2.. if shows_theme => {
            Err(Error::input(format!("{} cannot hold {count} themes", quoted(&template.text)))
                .with_hint("put {theme} in the output's name, or choose one theme")
                .about("output"))
        }
        _ => Ok(&themes[..1]),
    }
}

/// What the user should know of a job that will still be done.
fn caution(job: &Job) -> Option<String> {
    match job.task {
        Task::Survival(SurvivalTask { exact: true, .. })
            if job.writes_findings() && !job.cases.iter().all(exact::can_solve) =>
        {
            Some(format!(
                "exact expected steps are left out on boards of over {} squares",
                crate::words::grouped(limits::EXACT_SOLVE.most)
            ))
        }
        Task::Classes { outside, orbits, manner } if job.writes(|format| format == Format::Dot) && !manner.condense => {
            let case = job.cases.first()?;
            let states = (case.board().area() as f64 + outside.most_states(case)) / if orbits { 4.0 } else { 1.0 };
            let (most, way_round) = match manner.layout {
                Layout::Pinned => (GRAPHVIZ_STATES.0, "`neato -n2` is faster, and `-o FILE.png` needs no Graphviz"),
                Layout::Layered => (GRAPHVIZ_STATES.1, "`--layout pinned` or `--condense` is faster"),
            };
            (states > most).then(|| format!("Graphviz will be slow to draw this many states; {way_round}"))
        }
        _ => None,
    }
}
