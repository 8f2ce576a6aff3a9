//! `survival`: the chance that the falling walk is still on the board.

use super::shared::{DIGITS, EXACT, SEED, recipe_value};
use crate::analysis::exact;
use crate::analysis::exact::formula::Formula;
use crate::analysis::exact::fraction::{Fraction, to_float};
use crate::analysis::graph::symmetry::max_orbits;
use crate::analysis::markov::simulation::{Simulation, Trials};
use crate::analysis::markov::survival::Survival as Curve;
use crate::analysis::markov::{decay, solve};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::survival::Curves;
use crate::figure::{self, FigureSpec, PageKind, ResolvedLook, look};
use crate::limits;
use crate::limits::cost::{Cost, Progress};
use crate::options::{Binding, Flag, Form, RecipeValues};
use crate::report::survival::{LongRunFacts, Report};
use crate::request::{CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Seeds, Worker};
use crate::results::{AnyResults, FallingWalk, by_case};
use crate::scene::{Output, Outputs, PictureSize};
use crate::text::prose::Digits;

/// The chance that the falling walk is still on the board after each step.
#[derive(Debug, Clone)]
pub struct Survival {
    cases: CaseOptions,
    steps: Option<u64>,
    at: Vec<u64>,
    digits: Digits,
    log: bool,
    exact: bool,
    formula: bool,
    simulate: Option<u64>,
    seeds: Vec<u64>,
}

const DEFAULT_STEPS: u64 = 20;

static STEPS: Flag = Flag::new("steps", Form::Count("N", 0, limits::STEPS.max), "How many steps the walk takes")
    .showing_default("20")
    .common();
static AT: Flag = Flag::new(
    "at",
    Form::Counts("STEPS", limits::STEPS.max),
    "Keep only these steps in tables, like 0,1,10; run to the largest",
);
static LOG: Flag = Flag::new("log", Form::Switch, "Plot on a log scale")
    .in_detail("Tables get a column log10")
    .common()
    .affecting(Outputs::ALL.without(Outputs::only(Output::Json)));
static FORMULA: Flag = Flag::new("formula", Form::Switch, "Give the recurrence, generating function and long-run form")
    .affecting(Outputs::REPORTS);
static SIMULATE: Flag =
    Flag::new("simulate", Form::Count("TRIALS", 1, limits::TRIALS.max), "Simulate this many walks too").common();

impl Survival {
    /// Makes a curve for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Sets the number of steps. The default is 20.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Keeps just these steps in tables, and runs to the largest.
    pub fn at(self, steps: impl IntoIterator<Item = u64>) -> Self {
        // The list may be endless. Only 0 to the limit are in range, so a longer list is wrong or repeats itself.
        Self { at: steps.into_iter().take(limits::STEPS.max as usize + 2).collect(), ..self }
    }

    /// Rounds text, Markdown, TeX and labels to this many significant digits.
    pub fn digits(self, digits: u8) -> Self {
        Self { digits: Digits(Some(digits)), ..self }
    }

    /// Gives the plot a log scale, and tables a column of logarithms.
    pub fn log(self, log: bool) -> Self {
        Self { log, ..self }
    }

    /// Gives fractions in the tables too.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Adds the recurrence, generating function and long-run form to the reports.
    pub fn formula(self, formula: bool) -> Self {
        Self { formula, ..self }
    }

    /// Simulates this many walks too.
    pub fn simulate(self, trials: u64) -> Self {
        Self { simulate: Some(trials), ..self }
    }

    /// Sets the simulation's seed. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seeds: vec![seed], ..self }
    }
}

impl Command for Survival {
    const NAME: &str = "survival";
    const ABOUT: &str = "Plot the chance that a random walk has not yet left the board";
    const EXAMPLES: &[&str] =
        &["survival --from a1 --from d4 --steps 100 --log -o survival.svg", "survival --exact --formula --format text"];
    const PAGE: PageKind = PageKind::Plot;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedSurvival;

    fn with_defaults() -> Self {
        Self {
            cases: CaseOptions::default(),
            steps: None,
            at: Vec::new(),
            digits: Digits::default(),
            log: false,
            exact: false,
            formula: false,
            simulate: None,
            seeds: vec![1],
        }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, steps, at, digits: Digits(digits), log, exact, formula, simulate, seeds } = self;
        let is_simulated = simulate.is_some();
        cases.followed_by([
            STEPS.bind(steps),
            AT.bind(at),
            DIGITS.bind(digits),
            LOG.bind(log),
            EXACT.bind(exact).affecting(Outputs::NUMBERS),
            FORMULA.bind(formula),
            SIMULATE.bind(simulate),
            SEED.bind(seeds).unused_if(!is_simulated, "nothing is simulated"),
        ])
    }

    fn affected_by(&self, option: &Flag) -> Outputs {
        if *option == look::TITLE { option.affects.union(Outputs::PROSE) } else { option.affects }
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedSurvival> {
        let Self { digits, log, exact, formula, simulate, .. } = *self;
        if formula {
            for case in cases.iter() {
                exact::check_solvable(case, max_orbits(case)).map_err(|error| FORMULA.blame(error))?;
            }
        }
        // Steps are counted from 0, so a full list has one more than the limit.
        limits::STEPS.check(self.at.len() as f64 - 1.0, || "the list in `--at`".to_owned())?;
        let mut at = self.at.clone();
        at.sort_unstable();
        at.dedup();
        let steps = self.steps.max(at.last().copied()).unwrap_or(DEFAULT_STEPS);
        let seeds = Seeds::new(&self.seeds, &cases).map_err(|error| SEED.blame(error))?;
        Ok(ResolvedSurvival { cases, steps, at, digits, log, exact, formula, simulate, seeds })
    }
}

pub(crate) struct ResolvedSurvival {
    cases: Cases,
    steps: u64,
    /// These steps are ascending, and none comes twice.
    at: Vec<u64>,
    digits: Digits,
    log: bool,
    exact: bool,
    formula: bool,
    simulate: Option<u64>,
    seeds: Seeds,
}

/// Each list has an entry for every case, or is empty if no wanted output shows it.
pub(crate) struct Results {
    curves: Vec<Curve>,
    exact: Vec<Vec<Fraction>>,
    simulations: Vec<Simulation>,
    long_run: Vec<LongRunFacts>,
}

impl ResolvedCommand for ResolvedSurvival {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|survival, results, look| Ok(survival.spec(results, look)), Self::still_size),
        Presenter::Json(|survival, results| Box::new(survival.report(results).json()), Self::data_size),
        Presenter::Sheet(|survival, results| survival.report(results).csv(), Self::data_size),
        Presenter::Text(|survival, results, look| survival.report(results).text(look), Self::data_size),
        Presenter::Tex(|survival, results, look| survival.report(results).tex(look), Self::data_size),
    ];

    fn recipe_values(&self) -> RecipeValues {
        vec![
            recipe_value(&STEPS, &[self.steps]),
            recipe_value(&AT, &self.at),
            recipe_value(&SEED, &self.seeds.restated),
        ]
    }

    fn warnings(&self, wanted: Outputs) -> Vec<String> {
        if self.exact && wanted.has_any(Outputs::REPORTS) && !self.cases.iter().all(exact::is_quick_to_solve) {
            vec!["exact expected steps are left out on so large a board; the curve is still exact".to_owned()]
        } else {
            Vec::new()
        }
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        let mut ways = vec!["a smaller board", "fewer cases", "fewer steps"];
        ways.extend(self.simulate.is_some().then_some("fewer trials"));
        ways.extend((self.exact || self.formula).then_some("floats in place of fractions"));
        ways
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        let of_case = |case: &Case| {
            let mut cost = Curve::cost(case, self.steps);
            if let Some(trials) = self.trials(wanted) {
                cost += Simulation::cost(case, trials);
            }
            if self.exact && wanted.has_any(Outputs::NUMBERS) {
                cost += exact::curve_cost(case, self.steps);
            }
            if wanted.has_any(Outputs::REPORTS) {
                cost += self.long_run_cost(case);
            }
            cost
        };
        self.cases.iter().map(of_case).sum()
    }

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Results> {
        let progress = worker.progress;
        let curves = worker.try_each(&self.cases, |case| Curve::new(case, self.steps, progress))?;
        let mut results = Results { curves, exact: Vec::new(), simulations: Vec::new(), long_run: Vec::new() };
        if self.exact && wanted.has_any(Outputs::NUMBERS) {
            results.exact = worker.each(&self.cases, |case| exact::curve(case, self.steps, progress));
        }
        if wanted.has_any(Outputs::REPORTS) {
            results.long_run = worker.try_each(&self.cases, |case| self.long_run(case, progress))?;
        }
        if let Some(trials) = self.trials(wanted) {
            let seeded: Vec<_> = self.cases.iter().zip(&self.seeds.per_case).collect();
            results.simulations =
                worker.each(&seeded, |&(case, &seed)| Simulation::new(case, Trials { seed, ..trials }, progress));
        }
        Ok(results)
    }

    fn typed(&self, results: Results) -> AnyResults {
        let (mut exact, mut simulations) = (results.exact.into_iter(), results.simulations.into_iter());
        let walk = |(survival, long_run)| FallingWalk {
            survival,
            long_run,
            exact: exact.next(),
            simulation: simulations.next(),
        };
        AnyResults::Survival(by_case(&self.cases, results.curves.into_iter().zip(results.long_run).map(walk)))
    }
}

impl ResolvedSurvival {
    /// Returns the trials to simulate, with the first case's seed. Reports give the mean length of the walks, so for a
    /// report each walk is followed until it falls.
    fn trials(&self, wanted: Outputs) -> Option<Trials> {
        let to_the_fall = wanted.has_any(Outputs::REPORTS);
        self.simulate.map(|count| Trials { count, seed: self.seeds.per_case[0], steps: self.steps, to_the_fall })
    }

    fn long_run_cost(&self, case: &Case) -> Cost {
        let mut cost = solve::lifetimes_cost(case).as_scratch() + decay::cost(case);
        if self.exact && exact::is_quick_to_solve(case) {
            cost += exact::Solve::Lifetimes.cost(case);
        }
        if self.formula {
            cost += Formula::cost(case);
        }
        cost
    }

    fn long_run(&self, case: &Case, progress: Progress<'_>) -> Result<LongRunFacts> {
        let expected_steps_exact = (self.exact && exact::is_quick_to_solve(case)).then(|| exact::expected_steps(case));
        let expected_steps = match &expected_steps_exact {
            Some(exact) => exact.as_ref().map(to_float),
            None => solve::expected_steps(case, progress)?,
        };
        let decay_rate = decay::rate(case, progress)?;
        let formula = self.formula.then(|| Formula::new(case));
        Ok(LongRunFacts { expected_steps, expected_steps_exact, decay_rate, formula })
    }

    fn report<'a>(&'a self, results: &'a Results) -> Report<'a> {
        let Results { curves, exact, simulations, long_run } = results;
        Report {
            cases: &self.cases,
            curves,
            exact,
            simulations,
            long_run,
            log: self.log,
            at: &self.at,
            digits: self.digits,
        }
    }

    fn spec<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> FigureSpec<'a> {
        let simulated = self.simulate.map(|trials| (trials, &results.simulations[..]));
        figure::survival::spec(
            look,
            Curves { cases: &self.cases, curves: &results.curves, simulated, log: self.log, digits: self.digits },
        )
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let curves = self.cases.len();
        Ok(PictureSize::new(figure::estimated_size(look, &[figure::survival::min_size(look, curves)]), curves))
    }

    fn data_size(&self) -> DataSize {
        let rows = self.steps as f64 + 1.0;
        // A row has a chance and its logarithm, and a simulation adds a share and its error.
        let floats_per_row = if self.simulate.is_some() { 4.0 } else { 2.0 };
        // Fractions lengthen evenly with the steps, so the middle row has their mean length.
        let fraction_length = |case: &Case| if self.exact { exact::fraction_length(case, rows / 2.0) } else { 0.0 };
        DataSize::of(
            &self.cases,
            |_| rows,
            floats_per_row * DataSize::FLOAT + self.cases.iter().map(fraction_length).fold(0.0, f64::max),
        )
    }
}
