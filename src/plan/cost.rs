//! A job's whole cost, from its analyses' own estimates and the sizes of its files, held to the limits.

use super::job::{Job, Target};
use super::task::{SurvivalTask, Task};
use crate::analysis::exact::formula::Formula;
use crate::analysis::fields::{self, Field, Map};
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths;
use crate::analysis::graph::symmetry::orbit_count;
use crate::analysis::graph::walk::Walk;
use crate::analysis::markov::matrix::Matrix;
use crate::analysis::markov::simulation::{Simulation, Trials};
use crate::analysis::markov::survival::Survival;
use crate::analysis::markov::{decay, solve};
use crate::analysis::obstacles::Census;
use crate::analysis::obstacles::cures::Cures;
use crate::analysis::{Cost, exact};
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{self, Cell, Labels, Look};
use crate::limits;
use crate::words::counted;

/// The work and the bytes of one shape or label in a scene.
const MARK: (f64, f64) = (4_000.0, 400.0);

/// The job with its cost, if that is within the limits.
pub(super) fn admitted(mut job: Job) -> Result<Job> {
    job.cost = checked(&job)?;
    Ok(job)
}

fn checked(job: &Job) -> Result<Cost> {
    let subject = || match &job.cases[..] {
        [case] => format!("`{}` for the {case}", job.kind),
        [] => format!("`{}`", job.kind),
        cases => format!("`{}` for {}", job.kind, counted(cases.len() as u64, "case")),
    };
    let mut cost: Cost = job.cases.iter().map(|case| analysis(job, case)).sum();
    for target in &job.targets {
        cost += if target.format.is_picture() { picture(job, target)? } else { data(job, target.format) };
    }
    cost.check(subject).map(|()| cost)
}

fn when(wanted: bool, cost: impl FnOnce() -> Cost) -> Cost {
    if wanted { cost() } else { Cost::default() }
}

fn analysis(job: &Job, case: &Case) -> Cost {
    match job.task {
        Task::Reach { to, .. } => {
            Distances::cost(case) + when(to.is_some() && job.writes_findings(), || paths::count_cost(case))
        }
        Task::Roam { steps, .. } => Walk::cost(case, steps),
        Task::Survival(task) => survival(job, case, task),
        Task::Classes { outside, orbits, .. } => Classes::cost(case, outside, orbits),
        Task::Map(query) => {
            when(job.writes(|format| format != Format::Gif), || Map::cost(case, query))
                + when(job.writes(|format| format == Format::Gif), || fields::history_cost(case, query))
        }
        Task::Matrix(request) => Matrix::cost(case, request),
        Task::Explain => Distances::cost(case).passing() + Census::cost(case) + Cures::cost(case),
        Task::Atlas(..) => Distances::cost(case).passing() + Census::cost(case),
        Task::Clock(_) => Cost::default(),
    }
}

fn survival(job: &Job, case: &Case, task: SurvivalTask) -> Cost {
    let (steps, findings) = (task.steps, job.writes_findings());
    let simulation =
        task.simulate.map(|(count, seed)| Simulation::cost(case, Trials { count, seed, steps, to_the_fall: findings }));
    Survival::cost(case, steps)
        + simulation.unwrap_or_default()
        + when(task.exact && job.writes(|format| !format.is_picture()), || exact::curve_cost(case, steps))
        + when(findings, || solve::lifetimes_cost(case).passing() + decay::cost(case))
        + when(findings && task.exact && exact::can_solve(case), || {
            exact::solve_cost(case, orbit_count(case.board()), 1)
        })
        + when(findings && task.formula, || Formula::cost(case))
}

fn sum_over_cases(job: &Job, amount: impl Fn(&Case) -> f64) -> f64 {
    job.cases.iter().map(amount).sum()
}

fn squares(job: &Job) -> f64 {
    sum_over_cases(job, |case| case.board().area() as f64)
}

fn moves(job: &Job) -> f64 {
    sum_over_cases(job, |case| case.board().area() as f64 * f64::from(case.knight().move_count()))
}

fn data(job: &Job, format: Format) -> Cost {
    let values = match job.task {
        Task::Roam { steps, .. } | Task::Survival(SurvivalTask { steps, .. }) => {
            (steps + 1) as f64 * job.cases.len() as f64
        }
        Task::Classes { outside, .. } if format == Format::Dot => {
            let states = sum_over_cases(job, |case| case.board().area() as f64 + outside.most_states(case));
            return Cost::new(moves(job) * 40.0, 0.0, states * 140.0);
        }
        Task::Reach { .. } | Task::Classes { .. } | Task::Map(_) => squares(job),
        _ => 20.0 * job.cases.len() as f64,
    };
    Cost::new(values * if format == Format::Json { 30.0 } else { 400.0 }, 0.0, 1e5)
}

/// Holds a picture of this size to what its format and the limits allow.
pub(crate) fn check_pixels((width, height): (f64, f64), format: Format) -> Result<()> {
    let subject = || format!("the picture, at about {width:.0}×{height:.0},");
    let side = match format {
        Format::Gif => limits::GIF_SIDE,
        Format::Webp => limits::WEBP_SIDE,
        _ => limits::SIDE,
    };
    side.check(width.max(height), subject)
        .and_then(|()| limits::PIXELS.check(width * height, subject))
        .map_err(|error| error.about("cell"))
}

/// The width and height of each panel in squares, and the sizes of square that suit them.
fn extents(job: &Job, look: &Look) -> (Vec<(f64, f64)>, Cell) {
    let extent = |case: &Case| {
        let margin = match job.task {
            Task::Roam { may_fall, .. } => figure::roam::margin(look, case, may_fall),
            Task::Classes { outside, .. } => figure::chain::graph::margin(look, case, outside),
            Task::Map(query) if query.field == Field::Exits => case.rim(),
            _ => (0, 0),
        };
        figure::extent(case.board(), margin)
    };
    match &job.task {
        Task::Atlas(_, plane) => (vec![figure::extent(plane.shape, (0, 0)); plane.panels.len()], Cell::PLAIN),
        Task::Classes { graph_options, .. } => {
            (job.cases.iter().map(extent).collect(), figure::chain::graph::cell(*graph_options))
        }
        _ => (job.cases.iter().map(extent).collect(), Cell::PLAIN),
    }
}

fn picture(job: &Job, target: &Target) -> Result<Cost> {
    let (look, format) = (job.look(target), target.format);
    let panels = match &job.task {
        Task::Atlas(_, plane) => plane.panels.len(),
        Task::Clock(dials) => dials.len(),
        _ => job.cases.len(),
    };
    limits::PANELS.check(panels as f64, || "the figure".to_owned())?;
    if let Some(cell) = look.cell.filter(|&cell| cell < 8 && look.labels == Labels::On) {
        let error =
            Error::input(format!("`--labels on` cannot fit numbers in squares of {}", counted(cell.into(), "pixel")));
        return Err(error.with_hint("use `--cell 18` or more, or leave `--cell` out").about("labels"));
    }
    let (extents, cell) = extents(job, &look);
    let size = match &job.task {
        Task::Survival(_) => figure::survival::estimated_size(&look, panels),
        Task::Clock(dials) => figure::clock::estimated_size(&look, dials),
        _ => figure::estimated_size(&look, &extents, cell),
    };
    check_pixels(size, format)?;

    let (pixels, cells) = (size.0 * size.1, extents.iter().map(|(width, height)| width * height).sum::<f64>());
    let cell_area = pixels / f64::from(look.scale) / f64::from(look.scale) / cells.max(1.0);
    let is_roomy = cell_area > 190.0 || look.labels == Labels::On;
    let (marks, frames, work_per_frame) = match &job.task {
        Task::Roam { steps, .. } => {
            let frames = *steps as f64 * f64::from(job.timing.tween) + 1.0;
            let hops = if format == Format::Gif { 0.0 } else { (*steps as f64 * panels as f64).min(moves(job)) };
            let hop_pixels =
                sum_over_cases(job, |case| 12.0 * cell_area * libm::pow(case.knight().longest_leap().into(), 2.0));
            let changed = if look.theme.see_through {
                pixels
            } else {
                (hop_pixels * libm::pow(look.scale.into(), 2.0)).min(pixels)
            };
            (hops, frames, changed * 3.0 + pixels / 20.0 + cells * 6.0)
        }
        Task::Classes { .. } => (if is_roomy { 3.0 * cells + moves(job) } else { 0.0 }, 1.0, 0.0),
        Task::Clock(dials) => {
            let hours: f64 = dials.iter().map(|dial| 3.0 * dial.modulus as f64).sum();
            (
                hours,
                dials.iter().map(|dial| dial.reached()).max().unwrap_or(0) as f64 + 1.0,
                pixels * 5.0 + hours * MARK.0,
            )
        }
        Task::Survival(_) => (panels as f64 * 200.0, 1.0, 0.0),
        task => {
            let labels = if is_roomy && !look.bare { cells } else { 0.0 };
            // A knight's depth is unknown until it is searched, and is about the board's side.
            let layers = job
                .cases
                .iter()
                .map(|case| f64::from(case.board().longer_side()) / f64::from(case.knight().longest_leap()));
            let frames =
                if let Task::Map(query) = task { query.steps as f64 + 1.0 } else { 2.0 * layers.fold(5.0, f64::max) };
            (labels, frames, pixels * 5.0 + labels * MARK.0)
        }
    };
    let scene = Cost::new(
        marks * MARK.0,
        0.0,
        marks * MARK.1 + if matches!(job.task, Task::Roam { .. }) { cells * 8.0 } else { 0.0 },
    );
    let (work, bytes) = match format {
        Format::Gif => {
            limits::FRAMES.check(frames, || "the animation".to_owned()).map_err(|error| error.about("steps"))?;
            (pixels * 20.0 + frames * work_per_frame, (pixels * 7.0).max((pixels * 100.0).min(2.5e8)))
        }
        Format::Webp => (pixels * 12.0, pixels * 10.0),
        Format::Svg => (cells * 100.0, cells.min(1e7) * 20.0),
        _ => (pixels * 2.0, if look.bare && panels == 1 { 0.0 } else { pixels }),
    };
    Ok(Cost::new(scene.work + work + 3e5, 0.0, scene.scratch + bytes + 5e6))
}
