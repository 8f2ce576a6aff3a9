//! One job: its cases are analysed once, and the results are offered in every format.

use rayon::prelude::*;

use super::outlet::{Delivered, Outlet};
use super::runner::{Runner, fits_every_thread};
use crate::analysis::exact::formula::Formula;
use crate::analysis::exact::fraction::to_float;
use crate::analysis::fields::{self, Map, Query};
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths;
use crate::analysis::graph::walk::Walk;
use crate::analysis::markov::matrix::Matrix;
use crate::analysis::markov::simulation::{Simulation, Trials};
use crate::analysis::markov::survival::Survival;
use crate::analysis::markov::{decay, solve};
use crate::analysis::obstacles::Census;
use crate::analysis::obstacles::cures::Cures;
use crate::analysis::{Progress, UNWATCHED, exact};
use crate::chess::Case;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{self, Look};
use crate::options::Start;
use crate::plan::{Job, SurvivalTask, Task};
use crate::report;
use crate::report::explain::Explanation;
use crate::report::survival::Findings;

pub(super) fn run(job: &Job, runner: &Runner<'_>, progress: Progress<'_>) -> Delivered {
    let looks: Vec<Look> = job.targets.iter().map(|target| job.look(target)).collect();
    let mut work = Work { job, progress, out: Outlet::new(job, &looks, runner, progress) };
    let outcome = work.all();
    work.out.delivered.summary.errors.extend(outcome.err());
    work.out.delivered
}

fn census(case: &Case) -> Census {
    Census::new(case, &Distances::new(case, UNWATCHED))
}

pub(super) fn explanation(case: &Case) -> Explanation {
    Explanation::new(case, &census(case), Cures::new(case))
}

struct Work<'a> {
    job: &'a Job,
    progress: Progress<'a>,
    out: Outlet<'a>,
}

impl Work<'_> {
    /// The result for every case, or for none unless it is `wanted`.
    fn try_each<T: Send>(&self, wanted: bool, analyse: impl Fn(&Case) -> Result<T> + Sync + Send) -> Result<Vec<T>> {
        let cases = if wanted { &self.job.cases[..] } else { &[] };
        if cases.len() > 1 && fits_every_thread(self.job.cost.memory()) {
            // Collected first, so that the error is the first case's whichever thread met it.
            cases.par_iter().map(analyse).collect::<Vec<_>>().into_iter().collect()
        } else {
            cases.iter().map(analyse).collect()
        }
    }

    fn each<T: Send>(&self, analyse: impl Fn(&Case) -> T + Sync + Send) -> Result<Vec<T>> {
        self.try_each(true, |case| Ok(analyse(case)))
    }

    fn all(&mut self) -> Result<()> {
        let (job, progress) = (self.job, self.progress);
        let (cases, work_per_case) = (&job.cases[..], job.cost.work / job.cases.len().max(1) as f64);
        match job.task {
            Task::Reach { to, cycle } => self.reach(to, cycle)?,
            Task::Roam { steps, seed, may_fall, colour_by } => {
                let walks = self.each(|case| Walk::new(case, steps, seed, may_fall))?;
                let roams = figure::roam::Roams { cases, walks: &walks, may_fall, colour_by };
                self.out.film(|look| figure::roam::film(look, roams, job.timing.tween.into()));
                self.out.still(|look| figure::roam::still(look, roams));
                self.out.json(|| report::roam::json(cases, &walks));
                self.out.csv(|| report::roam::csv(cases, &walks));
            }
            Task::Survival(task) => self.survival(task)?,
            Task::Classes { outside, orbits, graph_options } => {
                let classes = self.each(|case| Classes::new(case, outside, orbits, progress))?;
                self.out.network(|look| figure::chain::network::draw(look, &cases[0], &classes[0], graph_options));
                self.out.still(|look| figure::chain::graph::draw(look, cases, &classes, graph_options));
                self.out.json(|| report::classes::json(cases, &classes, graph_options.condense));
                self.out.text(|_| report::classes::text(cases, &classes, graph_options.condense));
            }
            Task::Map(query) => self.map(query)?,
            Task::Matrix(request) => {
                let matrix = Matrix::new(&cases[0], request, progress)?;
                self.out.text(|_| report::matrix::text(&cases[0], &matrix, request));
                self.out.tex(|| report::matrix::tex(&cases[0], &matrix, request));
                self.out.json(|| report::matrix::json(cases, &matrix));
                self.out.csv(|| report::matrix::csv(&matrix));
            }
            Task::Explain => {
                let explanations = self.each(|case| (explanation(case), progress(work_per_case)).0)?;
                self.out.text(|_| report::explain::text(&explanations));
                self.out.json(|| report::explain::json(cases, &explanations));
            }
            Task::Atlas(measure, ref plane) => {
                let censuses = self.each(|case| (census(case), progress(work_per_case)).0)?;
                self.out.still(|look| figure::atlas::draw(look, plane, cases, &censuses, measure));
                self.out.json(|| report::explain::atlas_json(cases, &censuses));
                self.out.csv(|| report::explain::atlas_csv(cases, &censuses));
            }
            Task::Clock(ref dials) => {
                self.out.film(|look| figure::clock::draw(look, dials));
                self.out.still(|look| figure::clock::draw(look, dials).last_frame());
                self.out.json(|| report::clock::json(dials));
            }
        }
        Ok(())
    }

    fn reach(&mut self, to: Option<Start>, cycle: Option<u64>) -> Result<()> {
        let (cases, progress) = (&self.job.cases[..], self.progress);
        let distances = &self.each(|case| Distances::new(case, progress))?;
        let targets = || {
            cases.iter().zip(distances).filter_map(|(case, distances)| Some((case, distances, to?.on(case.board()))))
        };
        let routes: Vec<_> =
            targets().map(|(case, distances, target)| (target, paths::shortest(case, distances, target))).collect();
        let counted = targets().filter(|_| self.job.writes_findings());
        let counts: Vec<_> = counted.map(|(case, distances, target)| paths::count(case, distances, target)).collect();

        let reaches = figure::reach::Reaches { cases, distances, routes: &routes, cycle };
        let report = report::reach::Report { cases, distances, routes: &routes, counts: &counts };
        self.out.still(|look| figure::reach::draw(look, reaches).last_frame());
        self.out.film(|look| figure::reach::draw(look, reaches));
        self.out.json(|| report.json());
        self.out.csv(|| report.csv());
        self.out.text(|look| report.text(look.origin, reaches.colouring(look)));
        Ok(())
    }

    fn survival(&mut self, task: SurvivalTask) -> Result<()> {
        let (job, progress, steps) = (self.job, self.progress, task.steps);
        let curves = &self.try_each(true, |case| Survival::new(case, steps, progress))?;
        let exact = &self.try_each(task.exact && job.writes(|format| !format.is_picture()), |case| {
            Ok(exact::curve(case, steps, progress))
        })?;
        let findings = &self.try_each(job.writes_findings(), |case| findings(case, task, progress))?;
        let trials =
            task.simulate.map(|(count, seed)| Trials { count, seed, steps, to_the_fall: job.writes_findings() });
        let simulations =
            &trials.map_or(Ok(Vec::new()), |trials| self.each(|case| Simulation::new(case, trials, progress)))?;

        let (cases, simulated) = (&job.cases[..], trials.map(|trials| (trials.count, &simulations[..])));
        let report = report::survival::Report { cases, curves, exact, simulations, findings, log: task.log };
        self.out.still(|look| {
            figure::survival::draw(look, figure::survival::Curves { cases, curves, simulated, log: task.log })
        });
        self.out.json(|| report.json());
        self.out.csv(|| report.csv());
        self.out.text(|_| report.text(job.title()));
        self.out.tex(|| report.tex(job.title()));
        Ok(())
    }

    fn map(&mut self, query: Query) -> Result<()> {
        let (job, cases, progress) = (self.job, &self.job.cases[..], self.progress);
        let maps = self.try_each(job.writes(|format| format != Format::Gif), |case| Map::new(case, query, progress))?;
        let histories =
            self.try_each(job.writes(|format| format == Format::Gif), |case| Ok(fields::history(case, query)))?;
        self.out.still(|look| figure::map::still(look, cases, query, &maps));
        self.out.film(|look| figure::map::film(look, cases, query, &histories));
        self.out.json(|| report::map::json(cases, &maps, query.field));
        self.out.csv(|| report::map::csv(cases, &maps, query));
        self.out.text(|look| report::map::text(cases, &maps, query, look.origin));
        Ok(())
    }
}

fn findings(case: &Case, task: SurvivalTask, progress: Progress<'_>) -> Result<Findings> {
    let expected_steps_exact = (task.exact && exact::can_solve(case)).then(|| exact::expected_steps(case));
    let expected_steps = match &expected_steps_exact {
        Some(exact) => exact.as_ref().map(to_float),
        None => solve::expected_steps(case, progress)?,
    };
    Ok(Findings {
        expected_steps,
        expected_steps_exact,
        decay_rate: decay::rate(case, progress)?,
        formula: task.formula.then(|| Formula::new(case)),
    })
}
