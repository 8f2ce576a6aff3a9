//! A request's files: which cases and theme each holds, and the jobs that write them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::job::{Job, Target};
use super::names::{self, Template};
use super::setting::{NamedTheme, Setting, Stream};
use super::{cases, cost};
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::options::{Kind, Options};

/// One `-o`, or standard output, which has no name.
struct Output {
    name: Option<Template>,
    format: Format,
}

/// Files that hold the same cases share a job.
pub(super) fn jobs(
    kind: Kind,
    options: &Options,
    cases: &[Case],
    themes: &[NamedTheme],
    setting: &Setting<'_>,
) -> Result<Vec<Job>> {
    let (mut groups, mut group_of_cases) = (Vec::<(Vec<usize>, Vec<Target>)>::new(), HashMap::new());
    for output in outputs(kind, options, cases, setting)? {
        for members in cases_by_name(output.name.as_ref(), cases) {
            output.check_room(kind, members.len())?;
            let targets = output.targets(members.first().map(|&number| &cases[number]), themes, setting)?;
            let group = *group_of_cases.entry(members.clone()).or_insert(groups.len());
            groups.extend((group == groups.len()).then(|| (members, Vec::new())));
            groups[group].1.extend(targets);
        }
    }

    let mut shared = Options { output: Vec::new(), theme: Vec::new(), ..options.clone() };
    cases::narrow(&mut shared, cases, true);
    let mut work = 0.0;
    let job = |(members, targets): (Vec<usize>, Vec<Target>)| {
        let (own, mut options) = (Vec::from_iter(members.iter().map(|&number| cases[number].clone())), shared.clone());
        cases::narrow(&mut options, &own, own.len() == cases.len());
        let job = cost::admitted(Job::new(kind, options, own, targets)?)?;
        work += job.cost.work;
        limits::RUN_WORK.check(work / 1e9, || "this request, in just its first files,".to_owned()).map(|()| job)
    };
    groups.into_iter().map(job).collect()
}

fn outputs(kind: Kind, options: &Options, cases: &[Case], setting: &Setting<'_>) -> Result<Vec<Output>> {
    let named = |name: &str| {
        Ok(Output { name: Some(Template::new(name, kind)?), format: names::format_of(name, kind, options.format)? })
    };
    if !options.output.is_empty() {
        let mut seen = HashSet::new();
        return options
            .output
            .iter()
            .filter(|name| seen.insert(&name.0))
            .map(|name| named(&name.0))
            .collect::<Result<_>>()
            .map_err(|error| error.about("output"));
    }
    let format = options.format.unwrap_or(kind.formats()[0]);
    kind.check_format(format).map_err(|error| error.about("format"))?;
    let name = names::default_name(kind, options, cases, format);
    let output = match setting {
        Setting::Manifest { .. } => named(&name)?,
        Setting::CommandLine(_) if options.format.is_none() && format.is_picture() => {
            named(&Path::new("output").join(name).to_string_lossy())?
        }
        Setting::CommandLine(Stream::Terminal) if format.is_raster() => {
            let error = Error::input(format!("{format} is not text, and standard output is a terminal"));
            return Err(error.with_hint(format!("name a file with `-o NAME.{format}`, or redirect the output")));
        }
        Setting::CommandLine(_) => Output { name: None, format },
    };
    Ok(vec![output])
}

impl Output {
    fn check_room(&self, kind: Kind, cases: usize) -> Result<()> {
        let holder = match self.format {
            Format::Dot if cases > 1 => "a DOT file",
            _ if cases > 1 && kind == Kind::Matrix => "a matrix",
            _ => return Ok(()),
        };
        let pattern = format!("{{knight}}_{{board}}_{{topology}}_{{from}}.{}", self.format.extension());
        let error =
            Error::input(format!("{holder} holds one case, and {} would get {cases}", in_words(self.name.as_ref())));
        Err(error.with_hint(format!("name the outputs like -o '{pattern}'")).about("output"))
    }

    fn targets(&self, case: Option<&Case>, themes: &[NamedTheme], setting: &Setting<'_>) -> Result<Vec<Target>> {
        let (name, format) = (self.name.as_ref(), self.format);
        let target = |theme: &NamedTheme| {
            let path = name.map(|name| setting.path(&name.filled(case, &theme.name.stem()))).transpose();
            Ok(Target { path: path.map_err(|error| error.about("output"))?, format, theme: theme.clone() })
        };
        themes_for(name, format.is_picture() || format == Format::Dot, themes)?.iter().map(target).collect()
    }
}

fn in_words(name: Option<&Template>) -> String {
    name.map_or("standard output".to_owned(), |name| quoted(&name.text))
}

/// The numbers of the cases that go to each file, in the order of their first cases.
fn cases_by_name(name: Option<&Template>, cases: &[Case]) -> Vec<Vec<usize>> {
    let Some(template) = name.filter(|name| name.has_case()) else { return vec![(0..cases.len()).collect()] };
    let (mut groups, mut group_of_name) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (number, case) in cases.iter().enumerate() {
        let group = *group_of_name.entry(template.filled(Some(case), "")).or_insert(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(number);
    }
    groups
}

/// The themes that an output is written in. One that shows no theme is written once.
pub(super) fn themes_for<'t>(
    name: Option<&Template>,
    shows_theme: bool,
    themes: &'t [NamedTheme],
) -> Result<&'t [NamedTheme]> {
    match themes.len() {
        _ if name.is_some_and(Template::has_theme) => Ok(themes),
        count @ 2.. if shows_theme => Err(Error::input(format!("{} cannot hold {count} themes", in_words(name)))
            .with_hint("put {theme} in the output's name, or choose one theme")
            .about("output")),
        _ => Ok(&themes[..1]),
    }
}
