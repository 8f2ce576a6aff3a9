//! `atlas`: one cell for each case, on axes of leaps or of board sizes.

use super::shared::EFFORT;
use crate::analysis::graph::distances::Distances;
use crate::analysis::obstacles::ReachSummary;
use crate::analysis::tours::{TourOptions, TourSearch, Verdicts};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::atlas::{Chart, Measure};
use crate::figure::{self, CellNeeds, FigureSpec, PageKind, ResolvedLook};
use crate::limits::cost::{Cost, UNWATCHED};
use crate::options::{Binding, Flag, Form, words};
use crate::report::explain as report;
use crate::request::{
    BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, StartRole, Worker, axes,
};
use crate::results::{AnyResults, AtlasCell, Connectivity, by_case};
use crate::scene::{Outputs, PictureSize};

/// Many cases compared, a cell for each. The axes are the leaps a and b, or the width and height of the board,
/// whichever vary.
#[derive(Debug, Clone)]
pub struct Atlas {
    cases: CaseOptions,
    measure: Measure,
    effort: u64,
}

static SHOW: Flag = Flag::new("show", Form::Word("MEASURE", words::<Measure>), "The quantity")
    .in_detail("Share is how much of the board is reached, and depth the most moves that a square needs")
    .common()
    .affecting(Outputs::PICTURES);

impl Atlas {
    /// Makes a cell for each case. They must share one knight or one size of board, and each topology and start is a
    /// panel.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Sets the quantity that is shown. The default is the share of the board that is reached.
    pub fn show(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Multiplies how long the search for tours goes on before it gives up.
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Lets an open tour begin on any square and not only on its case's start, as it may without `--from`.
    pub fn start_anywhere(mut self, start_anywhere: bool) -> Self {
        self.cases.start_anywhere = start_anywhere;
        self
    }
}

impl Command for Atlas {
    const NAME: &str = "atlas";
    const ABOUT: &str = "Compare many knights, or many boards, with a cell for each";
    const EXAMPLES: &[&str] = &[
        "atlas 1..24,1..24 --board 25 --show obstacles -o knights.png",
        "atlas 5,2 --board 2..20x2..20 -o boards.png",
    ];
    const PAGE: PageKind = PageKind::Grids;

    type Resolved = ResolvedAtlas;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::default(), measure: Measure::Share, effort: TourOptions::default().effort }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, measure, effort } = self;
        let shows_tours = *measure == Measure::Tours;
        cases.followed_by([
            SHOW.value(measure).affecting(if shows_tours { Outputs::ALL } else { SHOW.affects }),
            EFFORT.value(effort).unused_if(!shows_tours, "it is for `--show tours`"),
        ])
    }

    fn start_role(&self) -> StartRole {
        if self.measure == Measure::Tours { StartRole::Optional } else { StartRole::Needed }
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedAtlas> {
        let options =
            TourOptions { keeps_start: cases.is_start_given(), effort: self.effort, ..TourOptions::default() };
        let tour_options = (self.measure == Measure::Tours).then_some(options);
        Ok(ResolvedAtlas { chart: axes::atlas(&cases, look)?, cases, measure: self.measure, tour_options })
    }
}

pub(crate) struct ResolvedAtlas {
    cases: Cases,
    measure: Measure,
    chart: Chart,
    /// This is absent unless tours are shown.
    tour_options: Option<TourOptions>,
}

pub(crate) struct Results {
    summaries: Vec<ReachSummary>,
    /// This is empty unless tours are shown.
    verdicts: Vec<Verdicts>,
}

impl ResolvedCommand for ResolvedAtlas {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|atlas, results, look| Ok(atlas.spec(results, look)), Self::still_size),
        Presenter::Json(
            |atlas, results| Box::new(report::atlas_json(&atlas.cases, &results.summaries, &results.verdicts)),
            Self::data_size,
        ),
        Presenter::Sheet(
            |atlas, results| report::atlas_csv(&atlas.cases, &results.summaries, &results.verdicts),
            Self::data_size,
        ),
    ];

    fn cost(&self, _: Outputs) -> Cost {
        let summaries: Cost =
            self.cases.iter().map(|case| Distances::cost(case).as_scratch() + ReachSummary::cost(case)).sum();
        // Only the verdicts are kept, and not the tours.
        let search = |options: TourOptions| Cost { kept: 0.0, ..options.cost(&self.cases) };
        summaries + self.tour_options.map_or(Cost::default(), search)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Results> {
        let new_search = |options| TourSearch::new(options, &self.cases, worker.cost.operations, worker.progress);
        let search = self.tour_options.map(new_search);
        let results = worker.try_each(&self.cases, |case| {
            let summary = ReachSummary::new(case, &Distances::new(case, UNWATCHED));
            let Some(search) = &search else {
                worker.finish_one_of(&self.cases);
                return Ok((summary, None));
            };
            Ok((summary, Some(search.run(case)?.verdicts())))
        })?;
        let verdicts: Vec<Verdicts> = results.iter().filter_map(|&(_, verdicts)| verdicts).collect();
        // An effort over the limit was replaced by the default, and is refused only if that left a verdict unknown.
        if let Some(options) = self.tour_options
            && verdicts.iter().any(Verdicts::is_undecided)
        {
            options.check_effort(&self.cases).map_err(|error| EFFORT.blame(error))?;
        }
        let summaries = results.into_iter().map(|(summary, _)| summary).collect();
        Ok(Results { summaries, verdicts })
    }

    fn typed(&self, results: Results) -> AnyResults {
        let mut verdicts = results.verdicts.into_iter();
        let cell = |summary| AtlasCell { connectivity: Connectivity(summary), verdicts: verdicts.next() };
        AnyResults::Atlas(by_case(&self.cases, results.summaries.into_iter().map(cell)))
    }
}

impl ResolvedAtlas {
    fn spec<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> FigureSpec<'a> {
        if let Some(options) = self.tour_options {
            return figure::tour::atlas_spec(look, &self.chart, &self.cases, &results.verdicts, options);
        }
        figure::atlas::spec(look, &self.chart, &self.cases, &results.summaries, self.measure)
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let extents = vec![figure::extent(self.chart.shape, (0, 0)); self.chart.panels.len()];
        Ok(BoardsSize::new(look, &extents, CellNeeds::PLAIN).labelled(look))
    }

    fn data_size(&self) -> DataSize {
        DataSize::of_facts(&self.cases)
    }
}
