//! What the user should know about work that will still be done.

use super::file_size;
use super::idle::idle_options;
use super::job::Job;
use super::task::{SurvivalTask, Task};
use crate::analysis::exact;
use crate::encode::Format;
use crate::error::{quoted, quoted_path};
use crate::figure::Background;
use crate::figure::chain::network::Layout;
use crate::options::{Options, Request, ThemeName};
use crate::scene::{Colour, missing_glyphs};

/// The most states that Graphviz draws in a few seconds, pinned and layered.
const GRAPHVIZ_STATES: (f64, f64) = (6_400.0, 1_100.0);

/// `options` are the request's, with their defaults, and `jobs` carry it out.
pub(super) fn about(request: &Request, options: &Options, jobs: &[Job]) -> Vec<String> {
    let mut warnings = Vec::new();
    let missing = options.title.as_ref().map(|title| missing_glyphs(&title.0)).unwrap_or_default();
    if !missing.is_empty() && jobs.iter().any(|job| job.writes(Format::is_picture)) {
        warnings.push(format!("the font has no {}, so the title shows boxes there", quoted(&missing)));
    }
    for (key, time) in [("delay", options.delay), ("hold", options.hold)] {
        let uneven = time.filter(|time| time.0 % 10 > 0);
        warnings.extend(uneven.map(|time| format!("a GIF counts in tens of ms, so `--{key} {time}` is rounded")));
    }
    if let (Some(Background::Colour(colour)), [theme @ (ThemeName::Light | ThemeName::Dark)]) =
        (options.background, &options.theme[..])
    {
        let suited = if colour.ink() == Colour::WHITE { ThemeName::Dark } else { ThemeName::Light };
        warnings.extend(
            (*theme != suited).then(|| format!("the {theme} theme is not made for {colour}; try `--theme {suited}`")),
        );
    }
    let formats: Vec<Format> = jobs.iter().flat_map(|job| &job.targets).map(|target| target.format).collect();
    if !formats.is_empty() {
        let idle = idle_options(request.kind, options, &formats).into_iter();
        let stated = idle.filter(|(flag, _)| request.stated.contains(&flag.key));
        warnings.extend(stated.map(|(flag, reason)| format!("`--{}` has no effect: {reason}", flag.key)));
    }
    warnings.extend(jobs.iter().find_map(caution));
    warnings.extend(jobs.iter().find_map(huge_file));
    warnings
}

pub(super) fn huge_file(job: &Job) -> Option<String> {
    job.targets.iter().find_map(|target| {
        let gigabytes = file_size::estimate(job, target.format) / 1e9;
        let name = target.path.as_deref().map_or("the output".to_owned(), quoted_path);
        (gigabytes > 1.0).then(|| format!("{name} will be about {gigabytes:.1} GB; Ctrl-C stops the run"))
    })
}

fn caution(job: &Job) -> Option<String> {
    match job.task {
        Task::Survival(SurvivalTask { exact: true, .. })
            if job.writes_findings() && !job.cases.iter().all(exact::can_solve) =>
        {
            Some("exact expected steps are left out on so large a board; the curve is still exact".to_owned())
        }
        Task::Classes { outside, orbits, graph_options }
            if job.writes(|format| format == Format::Dot) && !graph_options.condense =>
        {
            let case = job.cases.first()?;
            let states = (case.board().area() as f64 + outside.most_states(case)) / if orbits { 4.0 } else { 1.0 };
            let (most, way_round) = match graph_options.layout {
                Layout::Pinned => (GRAPHVIZ_STATES.0, "`neato -n2` is faster, and `-o FILE.png` needs no Graphviz"),
                Layout::Layered => (GRAPHVIZ_STATES.1, "`--layout pinned` or `--condense` is faster"),
            };
            (states > most).then(|| format!("Graphviz will be slow to draw this many states; {way_round}"))
        }
        _ => None,
    }
}
