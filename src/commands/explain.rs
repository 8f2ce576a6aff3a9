//! `explain`: why squares are missed, and what would cure it.

use crate::analysis::diagnosis::Diagnosis;
use crate::chess::Case;
use crate::error::Result;
use crate::figure::{PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::Binding;
use crate::report::explain::{self as report, Explanation};
use crate::request::{CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Worker};
use crate::results::{self, AnyResults, Connectivity, by_case};
use crate::scene::Outputs;

/// Why squares are out of reach, and what would cure it. It draws nothing, so any look will do.
#[derive(Debug, Clone)]
pub struct Explain {
    cases: CaseOptions,
}

impl Explain {
    /// Makes a paragraph for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases) }
    }
}

impl Command for Explain {
    const NAME: &str = "explain";
    const ABOUT: &str = "Say why squares are out of reach, and what would cure it";
    const EXAMPLES: &[&str] = &["explain 5,2", "explain 7,7 --board 7 --topology modular"];
    const PAGE: PageKind = PageKind::Prose;

    type Resolved = ResolvedExplain;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::default() }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        self.cases.followed_by([])
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedExplain> {
        Ok(ResolvedExplain { cases })
    }
}

pub(crate) struct ResolvedExplain {
    cases: Cases,
}

/// Each list has an entry for every case.
pub(crate) struct Results {
    diagnoses: Vec<Diagnosis>,
    explanations: Vec<Explanation>,
}

impl ResolvedCommand for ResolvedExplain {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Text(
            |explain, results, look| report::text(&explain.cases, &results.explanations, look),
            Self::data_size,
        ),
        Presenter::Json(
            |explain, results| Box::new(report::json(&explain.cases, &results.explanations)),
            Self::data_size,
        ),
    ];

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(Diagnosis::cost).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Results> {
        let explained = worker.each(&self.cases, |case| {
            let diagnosis = Diagnosis::new(case);
            let explanation = Explanation::new(case, &diagnosis);
            worker.finish_one_of(&self.cases);
            (diagnosis, explanation)
        });
        let (diagnoses, explanations) = explained.into_iter().unzip();
        Ok(Results { diagnoses, explanations })
    }

    fn typed(&self, Results { diagnoses, explanations }: Results) -> AnyResults {
        let typed = |(Diagnosis { summary, cures, .. }, Explanation { explanation, .. })| results::Diagnosis {
            connectivity: Connectivity(summary),
            cures,
            explanation,
        };
        AnyResults::Explain(by_case(&self.cases, diagnoses.into_iter().zip(explanations).map(typed)))
    }
}

impl ResolvedExplain {
    fn data_size(&self) -> DataSize {
        DataSize::of_facts(&self.cases)
    }
}
