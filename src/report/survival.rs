//! Survival as JSON, CSV, text and TeX.

use serde::Serialize;

use super::record::{Lazy, document, float, sheet};
use super::{formula, tex};
use crate::analysis::exact::formula::Formula;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::scene::{Passage, Sheet, Table};
use crate::words::{chance_in_words, rounded, walk_in_words};

/// What takes a solve, and is left out of plots and CSV.
#[derive(Debug, Clone)]
pub(crate) struct Findings {
    pub expected_steps: Option<f64>,
    /// Absent unless it was asked for and is within the limit; then `None` if the walk never falls.
    pub expected_steps_exact: Option<Option<Fraction>>,
    pub decay_rate: f64,
    pub formula: Option<Formula>,
}

/// Each list has an entry for every case, or is empty if it was not asked for.
#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub cases: &'a [Case],
    pub curves: &'a [Survival],
    pub exact: &'a [Vec<Fraction>],
    pub simulations: &'a [Simulation],
    pub findings: &'a [Findings],
    pub log: bool,
}

#[derive(Serialize)]
struct Keys<'a, E> {
    survival: &'a [f64],
    log10: &'a [f64],
    expected_steps: Option<f64>,
    decay_rate: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<E>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_steps_exact: Option<Option<String>>,
    #[serde(flatten)]
    simulation: Option<SimulationKeys<'a>>,
    #[serde(flatten)]
    formula: Option<formula::Keys>,
}

#[derive(Serialize)]
struct SimulationKeys<'a> {
    simulated: &'a [f64],
    simulated_error: &'a [f64],
    simulated_steps: Option<f64>,
}

/// How a format writes the numbers of a row.
#[derive(Clone, Copy)]
struct Notation {
    chance: fn(f64, f64) -> String,
    decimal: fn(f64) -> String,
    fraction: fn(&Fraction) -> String,
}

fn decimal(value: f64) -> String {
    if value.is_finite() { rounded(value, 12) } else { "−∞".to_owned() }
}

impl<'a> Report<'a> {
    pub fn json(self) -> impl Serialize {
        document(self.cases, move |number| {
            let (curve, findings) = (&self.curves[number], &self.findings[number]);
            Keys {
                survival: curve.chances(),
                log10: curve.log10(),
                expected_steps: findings.expected_steps,
                decay_rate: findings.decay_rate,
                exact: self.exact.get(number).map(|exact| Lazy(move || exact.iter().map(Fraction::to_string))),
                expected_steps_exact: findings
                    .expected_steps_exact
                    .as_ref()
                    .map(|steps| steps.as_ref().map(Fraction::to_string)),
                simulation: self.simulations.get(number).map(|simulation| SimulationKeys {
                    simulated: &simulation.chances,
                    simulated_error: &simulation.errors,
                    simulated_steps: simulation.mean_steps,
                }),
                formula: findings.formula.as_ref().map(formula::keys),
            }
        })
    }

    fn columns(self) -> Vec<&'static str> {
        let simulated = !self.simulations.is_empty();
        let asked = [
            (self.log, "log10"),
            (!self.exact.is_empty(), "exact"),
            (simulated, "simulated"),
            (simulated, "simulated_error"),
        ];
        ["step", "survival"]
            .into_iter()
            .chain(asked.into_iter().filter(|column| column.0).map(|column| column.1))
            .collect()
    }

    fn points(self) -> usize {
        self.curves[0].chances().len()
    }

    fn row(self, number: usize, step: usize, notation: Notation) -> Vec<String> {
        let (chance, log10) = (self.curves[number].chances()[step], self.curves[number].log10()[step]);
        let mut row = vec![step.to_string(), (notation.chance)(chance, log10)];
        row.extend(self.log.then(|| (notation.decimal)(log10)));
        row.extend(self.exact.get(number).map(|exact| (notation.fraction)(&exact[step])));
        row.extend(
            self.simulations
                .get(number)
                .into_iter()
                .flat_map(|run| [run.chances[step], run.errors[step]])
                .map(notation.decimal),
        );
        row
    }

    pub fn csv(self) -> Sheet<'a> {
        let notation = Notation { chance: |chance, _| float(chance), decimal: float, fraction: Fraction::to_string };
        sheet(self.cases, &self.columns(), move |number| {
            (0..self.points()).map(move |step| self.row(number, step, notation))
        })
    }

    /// `inline` sets a number within a sentence.
    fn summary(self, number: usize, inline: impl Fn(Option<&Fraction>, String) -> String) -> String {
        let findings = &self.findings[number];
        let Some(steps) = findings.expected_steps else { return "The walk never falls.".to_owned() };
        let exact = findings.expected_steps_exact.as_ref().and_then(Option::as_ref).filter(|exact| !exact.is_integer());
        let simulated = self.simulations.get(number).and_then(|simulation| simulation.mean_steps);
        let simulated = simulated
            .map_or(String::new(), |mean| format!(", and the simulated walks took {}", inline(None, rounded(mean, 6))));
        let (steps, rate) = (inline(exact, rounded(steps, 9)), inline(None, rounded(findings.decay_rate, 8)));
        format!("The expected number of steps is {steps}{simulated}. The decay rate is {rate}.")
    }

    fn opening(self, number: usize) -> String {
        format!("The chance that the {} is still on the board. {}.", self.cases[number], walk_in_words(true))
    }

    pub fn text(self, title: Option<&str>) -> Vec<Passage<'a>> {
        let notation = Notation {
            chance: |chance, log10| chance_in_words(chance, log10, 12),
            decimal,
            fraction: Fraction::to_string,
        };
        let mut passages = Vec::from_iter(title.map(|title| Passage::Paragraph(title.to_owned())));
        for (number, case) in self.cases.iter().enumerate() {
            let summary = self
                .summary(number, |exact, digits| exact.map_or(digits.clone(), |exact| format!("{exact} ≈ {digits}")));
            passages.push(Passage::Paragraph(format!("{} {summary}", self.opening(number))));
            passages.extend(self.findings[number].formula.iter().flat_map(|found| formula::text(case, found)));
            passages.push(Passage::Table(Table::new(self.points() + 1, move |row| match row.checked_sub(1) {
                None => self.columns().into_iter().map(str::to_owned).collect(),
                Some(step) => self.row(number, step, notation),
            })));
        }
        passages
    }

    pub fn tex(self, title: Option<&str>) -> Vec<Passage<'a>> {
        let notation = Notation {
            chance: |chance, log10| tex::number(&chance_in_words(chance, log10, 12)),
            decimal: |value| if value.is_finite() { tex::number(&decimal(value)) } else { r"-\infty".to_owned() },
            fraction: tex::fraction,
        };
        let header: Vec<String> =
            self.columns().iter().map(|name| format!(r"\text{{{}}}", name.replace('_', " "))).collect();
        let mut passages =
            Vec::from_iter(title.map(|title| Passage::Lines(vec![format!(r"\textbf{{{}}}", tex::text(title))])));
        for (number, case) in self.cases.iter().enumerate() {
            let summary = self.summary(number, |exact, digits| {
                format!(
                    "${}{}$",
                    exact.map_or(String::new(), |exact| tex::fraction(exact) + r" \approx "),
                    tex::number(&digits)
                )
            });
            passages.push(Passage::Paragraph(format!("{} {summary}", tex::text(&self.opening(number)))));
            passages.extend(self.findings[number].formula.iter().flat_map(|found| formula::tex(case, found)));
            passages.push(Passage::Lines(tex::array(
                &header,
                (0..self.points()).map(|step| self.row(number, step, notation)),
            )));
        }
        passages
    }
}
