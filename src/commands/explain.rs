//! `explain`: why squares are missed, and what would cure it.

use crate::chess::Case;
use crate::cost::Cost;
use crate::error::Result;
use crate::figure::PageKind;
use crate::options::Binding;
use crate::report::explain::{self as report, Explanation};
use crate::request::{Cases, Command, DataSize, Presenter, Worker};
use crate::scene::Outputs;

/// Why squares are out of reach, and what would cure it. It draws nothing, so any look will do.
#[derive(Debug, Clone)]
pub struct Explain {
    cases: Cases,
}

impl Explain {
    /// A paragraph for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: Cases::listed(cases) }
    }

    fn data_size(&self) -> DataSize {
        DataSize::of_facts(self.cases.len())
    }
}

impl Command for Explain {
    const NAME: &str = "explain";
    const ABOUT: &str = "Say why squares are out of reach, and what would cure it";
    const EXAMPLES: &[&str] = &["explain 5,2", "explain 7,7 --board 7 --topology modular"];
    const PAGE: PageKind = PageKind::Prose;
    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Text(|explain, found, look| report::text(&explain.cases, found, look), Self::data_size),
        Presenter::Json(|explain, found| Box::new(report::json(&explain.cases, found)), Self::data_size),
    ];

    type Findings = Vec<Explanation>;

    fn usual() -> Self {
        Self { cases: Cases::default() }
    }

    fn cases(&self) -> Option<&Cases> {
        Some(&self.cases)
    }

    fn cases_mut(&mut self) -> Option<&mut Cases> {
        Some(&mut self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        Vec::new()
    }

    fn check(&self, _: Outputs) -> Result<()> {
        Ok(())
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(Explanation::cost).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Vec<Explanation>> {
        Ok(worker.each(&self.cases, &|case| {
            let explanation = Explanation::of(case);
            worker.finish_one_of(&self.cases);
            explanation
        }))
    }
}
