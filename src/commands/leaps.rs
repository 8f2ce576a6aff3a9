//! `leaps`: the piece, and where it can leap.

use crate::analysis::leaps::{Target, targets};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::{self, CellNeeds, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::Binding;
use crate::report;
use crate::request::{
    BoardChoice, BoardsSize, CaseOptions, Cases, Command, DataSize, DefaultStart, Presenter, ResolvedCommand, Worker,
};
use crate::scene::{Outputs, PictureSize};

/// The piece, the squares that it can leap to, and an arrow to each.
#[derive(Debug, Clone)]
pub struct Leaps {
    cases: CaseOptions,
}

impl Leaps {
    /// Makes a panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases) }
    }
}

impl Command for Leaps {
    const NAME: &str = "leaps";
    const ABOUT: &str = "Draw a knight and the squares that it can leap to";
    const EXAMPLES: &[&str] = &["leaps knight camel zebra -o leaps.svg", "leaps --board 8 --from b1 -o b1.png"];
    const PAGE: PageKind = PageKind::Boards;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedLeaps;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::with_defaults(BoardChoice::Fit, DefaultStart::Centre) }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        self.cases.followed_by([])
    }

    fn serves_the_plane(&self) -> bool {
        true
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedLeaps> {
        Ok(ResolvedLeaps { cases })
    }
}

pub(crate) struct ResolvedLeaps {
    cases: Cases,
}

impl ResolvedCommand for ResolvedLeaps {
    type Results = Vec<Vec<Target>>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(
            |leaps, targets, look| figure::leaps::spec(look, &leaps.cases, targets).still(),
            Self::still_size,
        ),
        Presenter::Json(|leaps, targets| Box::new(report::leaps::json(&leaps.cases, targets)), Self::data_size),
        Presenter::Sheet(|leaps, targets| report::leaps::csv(&leaps.cases, targets), Self::data_size),
    ];

    fn cost(&self, _: Outputs) -> Cost {
        Cost::new(self.total_moves(), self.total_moves() * size_of::<Target>() as f64, 0.0)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Self::Results> {
        Ok(worker.each(&self.cases, targets))
    }
}

impl ResolvedLeaps {
    fn total_moves(&self) -> f64 {
        self.cases.iter().map(|case| f64::from(case.knight().move_count())).sum()
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let page = BoardsSize::of_cases(look, &self.cases, |_| (0, 0), CellNeeds::PLAIN).page;
        Ok(PictureSize { marks: self.total_moves(), ..page })
    }

    fn data_size(&self) -> DataSize {
        DataSize { values: self.total_moves(), bytes_each: DataSize::SQUARE }
    }
}
