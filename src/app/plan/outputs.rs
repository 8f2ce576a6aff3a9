//! A request's files: which cases each holds, and the jobs that write them.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;

use super::destination::{Destination, Variants};
use super::extensions::format_of;
use super::job::Job;
use super::markup::FilePlanner;
use super::names::{self, Template};
use super::path_context::PathContext;
use crate::app::input::{FORMAT, FigureRequest, OUTPUT, Subcommand};
use crate::app::store;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Result, quoted};
use crate::figure::{Look, NamedTheme, look};
use crate::limits;
use crate::options::ThemeName;
use crate::request::{ListedRequest, Request, Sizing, wants_both_themes};
use crate::scene::Output;

const STDOUT_DESCRIPTOR: u32 = 1;

/// Plans the jobs of one invocation. Files that hold the same cases share a job.
pub(super) fn jobs(
    figure: &FigureRequest,
    request: &ListedRequest,
    themes: &[NamedTheme],
    context: &PathContext<'_>,
) -> Result<Vec<Job>> {
    let (cases, look) = (request.cases(), &figure.request.look);
    let within_limit = limits::WIDTHS.check(figure.widths.len() as f64, || "the figure".to_owned());
    within_limit.map_err(|error| look::WIDTH.blame(error))?;
    let sizings = Sizing::each_of(&figure.widths, Sizing::OfLook);
    let destinations = destinations(figure, request, sizings.len(), context)?;
    let has_html = destinations.iter().any(|destination| destination.format == Format::Html);
    let light_and_dark =
        || context.themes(&Look { theme_names: vec![ThemeName::Light, ThemeName::Dark], ..look.clone() });
    let both_themes = (has_html && wants_both_themes(look)).then(light_and_dark).transpose()?;
    let planner = FilePlanner {
        variants: Variants { themes, sizings: &sizings },
        web_variants: Variants {
            themes: both_themes.as_deref().unwrap_or(themes),
            sizings: &Sizing::each_of(&figure.widths, Sizing::for_the_web(look)),
        },
        url_prefix: figure.url_prefix.as_deref(),
        context,
    };

    let mut groups: IndexMap<Vec<usize>, Vec<&Destination>> = IndexMap::new();
    for destination in &destinations {
        for case_indices in cases_by_name(destination.name.as_ref(), cases) {
            destination.check_case_count(figure.request.kind, case_indices.len())?;
            groups.entry(case_indices).or_default().push(destination);
        }
    }

    let mut jobs = Vec::new();
    let mut operations = 0.0;
    for (case_indices, destinations) in groups {
        let (targets, markups) = planner.plan(&destinations, case_indices.first().map(|&index| &cases[index]))?;
        let job = Job { markups, ..Job::admitted(request.subset(&case_indices), targets)? };
        operations += job.cost.operations;
        // The whole run is checked again later. This check refuses it before every file has been planned.
        limits::RUN_OPERATIONS.check(operations / 1e9, || "this request, in just its first files,".to_owned())?;
        jobs.push(job);
    }
    Ok(jobs)
}

fn destinations(
    figure: &FigureRequest,
    request: &ListedRequest,
    width_count: usize,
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
            check_frames(name, &figure.request, format)?;
        }
        Ok(Destination { name: Some(template), format })
    };
    if !figure.names.is_empty() {
        let distinct = figure.names.iter().unique_by(|name| &name.0);
        return distinct.map(|name| named(&name.0).map_err(|error| OUTPUT.blame(error))).collect();
    }
    let format = figure.format.unwrap_or(kind.formats()[0]);
    kind.check_format(format).map_err(|error| FORMAT.blame(error))?;
    let destination = match context {
        PathContext::Manifest { .. } => named(&names::default_name(request, format, width_count))?,
        PathContext::CommandLine(_) if figure.format.is_none() && format.is_picture() => {
            named(&Path::new("output").join(names::default_name(request, format, width_count)).to_string_lossy())?
        }
        PathContext::CommandLine(stdout) => Destination::standard_output(format, *stdout)?,
    };
    Ok(vec![destination])
}

/// Refuses the name `text`, which has `{frame}`, if this request and format have no frames to write.
fn check_frames(text: &str, request: &Request, format: Format) -> Result<()> {
    if format.output() != Output::Still {
        let message = format!("{} asks for a still of each frame, and {format} is not a still", quoted(text));
        return Err(OUTPUT.refusal(message, "end it with .png, .webp, .svg or .pdf, or leave out {frame}"));
    }
    request.check_animation()
}

/// Returns the indices of the cases that go to each file. The files are in the order of their first cases.
fn cases_by_name(name: Option<&Template>, cases: &[Case]) -> Vec<Vec<usize>> {
    let Some(template) = name.filter(|name| name.has_case()) else { return vec![(0..cases.len()).collect()] };
    let mut groups: IndexMap<String, Vec<usize>> = IndexMap::new();
    for (index, case) in cases.iter().enumerate() {
        groups.entry(template.filled(Some(case), "")).or_default().push(index);
    }
    groups.into_values().collect()
}
