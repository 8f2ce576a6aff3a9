//! Survival as JSON, CSV, text and TeX.

use std::rc::Rc;

use serde::Serialize;

use super::csv::{case_sheet, float};
use super::formula;
use super::json::{Lazy, document};
use super::tex::{self, Equation};
use super::wording::{Markup, Wording};
use crate::analysis::exact::formula::Formula;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::figure::ResolvedLook;
use crate::scene::{Section, Sheet, Table};
use crate::text::prose::{Digits, chance_in_words, walk_in_words};

/// These facts cost a linear solve or more, so they are not worked out for plots and CSV.
#[derive(Debug, Clone)]
pub(crate) struct LongRunFacts {
    pub expected_steps: Option<f64>,
    /// The outer option is `None` unless this was asked for and is within the limit. The inner one is `None` if the
    /// walk never falls.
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
    pub long_run: &'a [LongRunFacts],
    pub log: bool,
    /// Tables keep only these steps, which are sorted. If there are none, they keep every step.
    pub at: &'a [u64],
    pub digits: Digits,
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

/// A quantity that can have a column in a table, to the right of the step.
#[derive(Clone, Copy)]
enum Quantity {
    Survival,
    Log10,
    Exact,
    Simulated,
    SimulatedError,
}

impl Quantity {
    fn name(self) -> &'static str {
        match self {
            Self::Survival => "survival",
            Self::Log10 => "log10",
            Self::Exact => "exact",
            Self::Simulated => "simulated",
            Self::SimulatedError => "simulated_error",
        }
    }
}

/// One quantity of one case, in the table that all the cases share.
struct CaseColumn {
    case: usize,
    quantity: Quantity,
    /// This tells the column's case from the others. It is empty if there is only one case.
    case_heading: String,
}

const NEVER_FALLS: &str = "The walk never falls.";

/// A summary holds the long-run facts about a walk that falls, with the decimals rounded.
struct Summary<'a> {
    /// This is `None` for a whole number, which `steps` already shows.
    exact_steps: Option<&'a Fraction>,
    steps: String,
    simulated_steps: Option<String>,
    decay_rate: String,
    /// If the author chose the digits, even a whole number may have been rounded.
    has_chosen_digits: bool,
}

impl Summary<'_> {
    fn sentences(self) -> String {
        let Self { steps, decay_rate, .. } = self;
        let exact = self.exact_steps.map_or(String::new(), |exact| format!("{exact} ≈ "));
        let simulated =
            self.simulated_steps.map_or(String::new(), |mean| format!(", and the simulated walks took {mean}"));
        format!("The expected number of steps is {exact}{steps}{simulated}. The decay rate is {decay_rate}.")
    }

    /// TeX cannot break a long number within a sentence, so it gets the facts as displayed equations.
    fn equations(self) -> Vec<Equation> {
        let equation = |name: &str, digits: &str| Equation {
            left: tex::words(name),
            relation: if digits.contains('.') || self.has_chosen_digits { r"\approx" } else { "=" },
            terms: vec![tex::number(digits)],
        };
        let mut steps = equation("expected steps", &self.steps);
        if let Some(exact) = self.exact_steps {
            steps.relation = "=";
            steps.terms = vec![tex::entry(&exact.to_string()), format!(r"\approx {}", tex::number(&self.steps))];
        }
        let mut equations = vec![steps];
        equations.extend(self.simulated_steps.map(|mean| equation("simulated steps", &mean)));
        equations.push(equation("decay rate", &self.decay_rate));
        equations
    }
}

const DEFAULT_DIGITS: usize = 12;

impl<'a> Report<'a> {
    pub fn json(self) -> impl Serialize {
        document(self.cases, move |index| {
            let curve = &self.curves[index];
            let long_run = &self.long_run[index];
            Keys {
                survival: curve.chances(),
                log10: curve.log10(),
                expected_steps: long_run.expected_steps,
                decay_rate: long_run.decay_rate,
                exact: self.exact.get(index).map(|exact| Lazy(move || exact.iter().map(Fraction::to_string))),
                expected_steps_exact: long_run
                    .expected_steps_exact
                    .as_ref()
                    .map(|steps| steps.as_ref().map(Fraction::to_string)),
                simulation: self.simulations.get(index).map(|simulation| SimulationKeys {
                    simulated: &simulation.chances,
                    simulated_error: &simulation.errors,
                    simulated_steps: simulation.mean_steps,
                }),
                formula: long_run.formula.as_ref().map(formula::keys),
            }
        })
    }

    fn quantities(self) -> impl Iterator<Item = Quantity> {
        let is_simulated = !self.simulations.is_empty();
        let asked = [
            (true, Quantity::Survival),
            (self.log, Quantity::Log10),
            (!self.exact.is_empty(), Quantity::Exact),
            (is_simulated, Quantity::Simulated),
            (is_simulated, Quantity::SimulatedError),
        ];
        asked.into_iter().filter_map(|(is_asked, quantity)| is_asked.then_some(quantity))
    }

    fn row_count(self) -> usize {
        if self.at.is_empty() { self.curves[0].chances().len() } else { self.at.len() }
    }

    fn step_in_row(self, row: usize) -> usize {
        self.at.get(row).map_or(row, |&step| step as usize)
    }

    fn entry(self, index: usize, step: usize, quantity: Quantity, decimal: impl Fn(f64) -> String) -> String {
        let curve = &self.curves[index];
        match quantity {
            Quantity::Survival => decimal(curve.chances()[step]),
            Quantity::Log10 => decimal(curve.log10()[step]),
            Quantity::Exact => self.exact[index][step].to_string(),
            Quantity::Simulated => decimal(self.simulations[index].chances[step]),
            Quantity::SimulatedError => decimal(self.simulations[index].errors[step]),
        }
    }

    /// Returns an entry of the table that text and TeX share.
    fn rounded_entry(self, column: &CaseColumn, step: usize) -> String {
        let curve = &self.curves[column.case];
        self.entry(column.case, step, column.quantity, |value| match column.quantity {
            Quantity::Survival => chance_in_words(value, curve.log10()[step], self.digits.or(DEFAULT_DIGITS)),
            _ if value.is_finite() => self.digits.rounded(value, DEFAULT_DIGITS),
            _ => "−∞".to_owned(),
        })
    }

    pub fn csv(self) -> Sheet<'a> {
        let header: Vec<&str> = std::iter::once("step").chain(self.quantities().map(Quantity::name)).collect();
        case_sheet(self.cases, &header, move |index| {
            (0..self.row_count()).map(move |row| {
                let step = self.step_in_row(row);
                let entries = self.quantities().map(|quantity| self.entry(index, step, quantity, float));
                std::iter::once(step.to_string()).chain(entries).collect()
            })
        })
    }

    /// Returns `None` if the walk never falls.
    fn summary(self, index: usize) -> Option<Summary<'a>> {
        let long_run = &self.long_run[index];
        let exact_steps = long_run.expected_steps_exact.as_ref().and_then(Option::as_ref);
        let simulated_steps = self.simulations.get(index).and_then(|simulation| simulation.mean_steps);
        Some(Summary {
            exact_steps: exact_steps.filter(|exact| !exact.is_integer()),
            steps: self.digits.rounded(long_run.expected_steps?, 9),
            simulated_steps: simulated_steps.map(|mean| self.digits.rounded(mean, 6)),
            decay_rate: self.digits.rounded(long_run.decay_rate, 8),
            has_chosen_digits: self.digits.0.is_some(),
        })
    }

    fn introduction(self, index: usize, wording: Wording<'_>) -> String {
        let (name, may_fall) = (wording.case(&self.cases[index]), true);
        format!("The chance that the {name} is still on the board. {}.", walk_in_words(may_fall))
    }

    fn case_columns(self, case_headings: &[String]) -> Vec<CaseColumn> {
        let numbered = case_headings.iter().enumerate();
        numbered
            .flat_map(|(case, heading)| {
                self.quantities().map(move |quantity| CaseColumn { case, quantity, case_heading: heading.clone() })
            })
            .collect()
    }

    /// Returns a column's heading. If each of several cases has just one column, the case alone heads it.
    fn heading(self, column: &CaseColumn, name: &str) -> String {
        match column.case_heading.as_str() {
            "" => name.to_owned(),
            case if self.quantities().count() == 1 => case.to_owned(),
            case => format!("{case}: {name}"),
        }
    }

    pub fn text(self, look: &ResolvedLook) -> Vec<Section<'a>> {
        let wording = Wording::new(look, self.cases);
        let mut sections = wording.opening();
        for (index, case) in self.cases.iter().enumerate() {
            let summary = self.summary(index).map_or(NEVER_FALLS.to_owned(), Summary::sentences);
            sections.extend(wording.note(format!("{} {summary}", self.introduction(index, wording))));
            if let Some(found) = &self.long_run[index].formula {
                sections.extend(wording.name_for_hidden_note(&wording.case(case)));
                sections.extend(formula::text(case, found));
            }
        }
        let (case_headings, key) = wording.column_headings(self.cases);
        sections.extend(key);
        let columns = self.case_columns(&case_headings);
        sections.push(Section::Table(Table::new(self.row_count() + 1, move |row| {
            let Some(step) = row.checked_sub(1).map(|row| self.step_in_row(row)) else {
                let headings = columns.iter().map(|column| self.heading(column, column.quantity.name()));
                return std::iter::once("step".to_owned()).chain(headings).collect();
            };
            let entries = columns.iter().map(|column| self.rounded_entry(column, step));
            std::iter::once(step.to_string()).chain(entries).collect()
        })));
        sections
    }

    pub fn tex(self, look: &ResolvedLook) -> Vec<Section<'a>> {
        let wording = Wording::new(look, self.cases).in_markup(Markup::Tex);
        let mut sections = wording.opening();
        for (index, case) in self.cases.iter().enumerate() {
            let introduction = self.introduction(index, wording);
            sections.extend(wording.shows_notes().then(|| match self.summary(index) {
                Some(summary) => Section::Lines(tex::displays(tex::paragraph(&introduction), &summary.equations())),
                None => Section::Paragraph(tex::paragraph(&format!("{introduction} {NEVER_FALLS}"))),
            }));
            if let Some(found) = &self.long_run[index].formula {
                sections.extend(wording.name_for_hidden_note(&wording.case(case)));
                sections.extend(formula::tex(case, found));
            }
        }
        let (case_headings, key) = wording.column_headings(self.cases);
        sections.extend(key);
        sections.extend(self.tex_table(self.case_columns(&case_headings).into()).sections());
        sections
    }

    fn tex_table(self, columns: Rc<[CaseColumn]>) -> tex::Table<'a> {
        let heading =
            |column: &CaseColumn| tex::words(&self.heading(column, &column.quantity.name().replace('_', " ")));
        let named_columns = Rc::clone(&columns);
        tex::Table {
            corner: tex::words("step"),
            headers: columns.iter().map(heading).collect(),
            alignment: "l",
            rows: self.row_count(),
            row_name: Box::new(move |row| self.step_in_row(row).to_string()),
            entry: Box::new(move |row, index| tex::entry(&self.rounded_entry(&columns[index], self.step_in_row(row)))),
            // Only a column of exact chances can be too wide for a page and need names, so every name is S(n).
            entry_name: Box::new(move |row, index| match named_columns[index].case_heading.as_str() {
                "" => format!("S({})", self.step_in_row(row)),
                heading => format!("{}S({})", tex::words(&format!("{heading}: ")), self.step_in_row(row)),
            }),
        }
    }
}
