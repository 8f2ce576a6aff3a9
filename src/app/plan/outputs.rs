//! A request's files: which cases and theme each holds, and the jobs that write them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::extensions::format_of;
use super::frames::{self, FrameNames};
use super::job::{Job, Target};
use super::names::{self, Template};
use super::path_context::{PathContext, Stdout};
use crate::app::input::{FORMAT, FigureRequest, OUTPUT, Subcommand};
use crate::app::store;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::figure::NamedTheme;
use crate::limits;
use crate::request::{Kind, ListedRequest};
use crate::scene::Outputs;

const STDOUT_DESCRIPTOR: u32 = 1;

/// One `-o`, or standard output, which has no name.
struct Destination {
    name: Option<Template>,
    format: Format,
}

/// Plans the jobs of one invocation. Files that hold the same cases share a job.
pub(super) fn jobs(
    figure: &FigureRequest,
    request: &ListedRequest,
    themes: &[NamedTheme],
    context: &PathContext<'_>,
) -> Result<Vec<Job>> {
    let cases = request.cases();
    let mut groups: Vec<(Vec<usize>, Vec<Target>)> = Vec::new();
    let mut group_of_cases = HashMap::new();
    for destination in destinations(figure, request, context)? {
        for case_indices in cases_by_name(destination.name.as_ref(), cases) {
            destination.check_case_count(figure.request.kind, case_indices.len())?;
            let targets = destination.targets(case_indices.first().map(|&index| &cases[index]), themes, context)?;
            let group = *group_of_cases.entry(case_indices.clone()).or_insert(groups.len());
            if group == groups.len() {
                groups.push((case_indices, Vec::new()));
            }
            groups[group].1.extend(targets);
        }
    }

    let mut jobs = Vec::new();
    let mut operations = 0.0;
    for (case_indices, targets) in groups {
        let job = Job::admitted(request.part(&case_indices), targets)?;
        operations += job.cost.operations;
        limits::RUN_OPERATIONS.check(operations / 1e9, || "this request, in just its first files,".to_owned())?;
        jobs.push(job);
    }
    Ok(jobs)
}

fn destinations(
    figure: &FigureRequest,
    request: &ListedRequest,
    context: &PathContext<'_>,
) -> Result<Vec<Destination>> {
    let kind = figure.request.kind;
    let named = |name: &str| {
        let template = Template::new(name, Subcommand::Figure(kind))?;
        let format = format_of(name, kind, figure.format)?;
        if (name == "-" || store::file_descriptor(Path::new(name)) == Some(STDOUT_DESCRIPTOR))
            && let PathContext::CommandLine(stdout) = context
        {
            return Destination::standard_output(format, *stdout);
        }
        if template.has_frame() {
            frames::check(name, &figure.request, format)?;
        }
        Ok(Destination { name: Some(template), format })
    };
    if !figure.names.is_empty() {
        let mut seen = HashSet::new();
        let distinct = figure.names.iter().filter(|name| seen.insert(&name.0));
        return distinct.map(|name| named(&name.0).map_err(|error| OUTPUT.blame(error))).collect();
    }
    let format = figure.format.unwrap_or(kind.formats()[0]);
    kind.check_format(format).map_err(|error| FORMAT.blame(error))?;
    let destination = match context {
        PathContext::Manifest { .. } => named(&names::default_name(request, format))?,
        PathContext::CommandLine(_) if figure.format.is_none() && format.is_picture() => {
            named(&Path::new("output").join(names::default_name(request, format)).to_string_lossy())?
        }
        PathContext::CommandLine(stdout) => Destination::standard_output(format, *stdout)?,
    };
    Ok(vec![destination])
}

impl Destination {
    fn standard_output(format: Format, stdout: Stdout) -> Result<Self> {
        if stdout == Stdout::Terminal && format.is_binary() {
            let error = Error::input(format!("{format} is not text, and standard output is a terminal"));
            return Err(error.with_hint(format!("name a file with `-o NAME.{format}`, or redirect the output")));
        }
        Ok(Self { name: None, format })
    }

    fn check_case_count(&self, kind: Kind, case_count: usize) -> Result<()> {
        let format = self.format;
        if case_count <= 1 || !kind.one_case_outputs.has(format.output()) {
            return Ok(());
        }
        let name = in_words(self.name.as_ref());
        Err(OUTPUT.refusal(
            format!("a {format} file of `{kind}` holds one case, and {name} would get {case_count}"),
            format!("name the outputs like -o '{{knight}}_{{board}}_{{topology}}_{{from}}.{}'", format.extension()),
        ))
    }

    fn targets(&self, case: Option<&Case>, themes: &[NamedTheme], context: &PathContext<'_>) -> Result<Vec<Target>> {
        let name = self.name.as_ref();
        let target = |theme: &NamedTheme| {
            let path = name.map(|name| context.path(&name.filled(case, &theme.name.stem()))).transpose()?;
            let frames = name.filter(|name| name.has_frame());
            let frames =
                frames.map(|name| FrameNames::new(&name.text, &name.pieces(case, &theme.name.stem()), context));
            Ok(Target { frames: frames.transpose()?, path, format: self.format, theme: theme.clone() })
        };
        themes_for(name, Outputs::DRAWINGS.has(self.format.output()), themes)?.iter().map(target).collect()
    }
}

fn in_words(name: Option<&Template>) -> String {
    name.map_or("standard output".to_owned(), |name| quoted(&name.text))
}

/// Returns the indices of the cases that go to each file. The files are in the order of their first cases.
fn cases_by_name(name: Option<&Template>, cases: &[Case]) -> Vec<Vec<usize>> {
    let Some(template) = name.filter(|name| name.has_case()) else { return vec![(0..cases.len()).collect()] };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of_name = HashMap::new();
    for (index, case) in cases.iter().enumerate() {
        let group = *group_of_name.entry(template.filled(Some(case), "")).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(index);
    }
    groups
}

/// Returns the themes that an output is written in. An output that shows no theme is written once.
pub(super) fn themes_for<'t>(
    name: Option<&Template>,
    shows_theme: bool,
    themes: &'t [NamedTheme],
) -> Result<&'t [NamedTheme]> {
    if name.is_some_and(Template::has_theme) {
        Ok(themes)
    } else if shows_theme && themes.len() > 1 {
        let message = format!("{} cannot hold {} themes", in_words(name), themes.len());
        Err(OUTPUT.refusal(message, "put {theme} in the output's name, or choose one theme"))
    } else {
        Ok(&themes[..1])
    }
}
