//! `reach`: the moves needed to reach each square.

use num_bigint::BigUint;

use super::shared::affected_in_tables;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths;
use crate::analysis::graph::plane;
use crate::analysis::obstacles::ObstacleFinder;
use crate::chess::{Case, Route, Square, SquareChoice};
use crate::error::Result;
use crate::figure::reach::Reaches;
use crate::figure::{self, CellNeeds, FigureSpec, PageKind, ResolvedLook, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::report::Markup;
use crate::report::reach::Report;
use crate::request::{BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Worker};
use crate::scene::{Document, Output, Outputs, PictureSize, Section, Sheet};

/// The moves needed to reach each square. Each frame of its animation adds the squares that need one more.
#[derive(Debug, Clone)]
pub struct Reach {
    cases: CaseOptions,
    to: Option<SquareChoice>,
    cycle: Option<u64>,
}

static TO: Flag = Flag::new("to", Form::Pair("SQUARE"), "Trace a shortest path to this square")
    .in_detail("Reports count such paths")
    .common()
    .affecting(Outputs::PICTURES.union(Outputs::REPORTS))
    .hidden_when_bare()
    .allowing_dash()
    .naming_squares();
static CYCLE: Flag = Flag::new("cycle", Form::Count("N", 1, u64::MAX), "Repeat the palette every N moves")
    .affecting(Outputs::PICTURES.with(Output::Text));

impl Reach {
    /// Makes a panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Traces a shortest path to this square, and counts such paths.
    pub fn to(self, square: Square) -> Self {
        Self { to: Some(SquareChoice::Square(square)), ..self }
    }

    /// Repeats the palette after this many moves.
    pub fn cycle(self, moves: u64) -> Self {
        Self { cycle: Some(moves), ..self }
    }
}

impl Command for Reach {
    const NAME: &str = "reach";
    const ABOUT: &str = "Draw the moves needed to reach each square";
    const EXAMPLES: &[&str] =
        &["reach 4,2 9,6 --board 25 -o common.png -o common.gif", "reach zebra --to h8 --format text"];
    const PAGE: PageKind = PageKind::Boards;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedReach;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::default(), to: None, cycle: None }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, to, cycle } = self;
        cases.followed_by([TO.bind(to), CYCLE.bind(cycle)])
    }

    /// The text report is a board, which is coloured on a terminal.
    fn affected_by(&self, option: &Flag) -> Outputs {
        let colours_text = [&look::THEME, &look::PALETTE].contains(&option);
        if colours_text { option.affects.with(Output::Text) } else { affected_in_tables(option) }
    }

    fn serves_the_plane(&self) -> bool {
        true
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedReach> {
        let mut targets = Vec::new();
        for case in cases.iter() {
            plane::check(case)?;
            if let Some(target) = self.to.map(|to| to.on(case.board())) {
                case.surface().check(target).map_err(|error| TO.blame(error))?;
                targets.push(target);
            }
        }
        Ok(ResolvedReach { cases, targets, cycle: self.cycle })
    }
}

pub(crate) struct ResolvedReach {
    cases: Cases,
    /// Each case has a target, or none has.
    targets: Vec<Square>,
    cycle: Option<u64>,
}

pub(crate) struct Results {
    distances: Vec<Distances>,
    /// Each case has its target and its path there. The list is empty if there is no target.
    routes: Vec<(Square, Option<Route>)>,
    /// Each route has its number of shortest paths. The list is empty unless a report is wanted.
    counts: Vec<BigUint>,
}

impl ResolvedCommand for ResolvedReach {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|reach, results, look| reach.spec(results, look).still(), Self::still_size),
        Presenter::Animation(|reach, results, look| reach.spec(results, look).animation(), Self::animation_size),
        Presenter::Json(Self::json, Self::data_size),
        Presenter::Sheet(Self::sheet, Self::data_size),
        Presenter::Text(|reach, results, look| reach.text(results, look, Markup::Plain), Self::data_size),
        Presenter::Tex(|reach, results, look| reach.text(results, look, Markup::Tex), Self::data_size),
    ];

    fn cost(&self, wanted: Outputs) -> Cost {
        let mut cost: Cost = self.cases.iter().map(Distances::cost).sum();
        if wanted.has_any(Outputs::PICTURES) {
            cost += self.cases.iter().map(ObstacleFinder::cost).sum();
        }
        if !self.targets.is_empty() {
            cost += self.cases.iter().map(paths::shortest_cost).sum();
        }
        if !self.targets.is_empty() && wanted.has_any(Outputs::REPORTS) {
            cost += self.cases.iter().map(paths::count_cost).sum();
        }
        cost
    }

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Results> {
        let distances = worker.each(&self.cases, |case| Distances::new(case, worker.progress));
        let mut routes = Vec::new();
        let mut counts = Vec::new();
        for ((case, distances), &target) in self.cases.iter().zip(&distances).zip(&self.targets) {
            routes.push((target, paths::shortest(case, distances, target)));
            if wanted.has_any(Outputs::REPORTS) {
                counts.push(paths::count(case, distances, target)?);
            }
        }
        Ok(Results { distances, routes, counts })
    }
}

impl ResolvedReach {
    fn reaches<'a>(&'a self, results: &'a Results) -> Reaches<'a> {
        Reaches { cases: &self.cases, distances: &results.distances, routes: &results.routes, cycle: self.cycle }
    }

    fn report<'a>(&'a self, results: &'a Results) -> Report<'a> {
        Report { cases: &self.cases, distances: &results.distances, routes: &results.routes, counts: &results.counts }
    }

    fn spec<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> FigureSpec<'a> {
        // A bare board shows no path, so its description must tell of none.
        let routes = if look.bare { &[][..] } else { &results.routes };
        figure::reach::spec(look, Reaches { routes, ..self.reaches(results) })
    }

    fn json<'a>(&'a self, results: &'a Results) -> Box<dyn Document + 'a> {
        Box::new(self.report(results).json())
    }

    fn sheet<'a>(&'a self, results: &'a Results) -> Sheet<'a> {
        self.report(results).csv()
    }

    fn text<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook, markup: Markup) -> Vec<Section<'a>> {
        self.report(results).text(look, markup, self.reaches(results).colouring(look))
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        // A path on the plane may leave the window, which then gets a margin.
        let has_path = !self.targets.is_empty() && !look.bare;
        let margin = |case: &Case| if has_path && case.board().is_window() { case.rim() } else { (0, 0) };
        Ok(BoardsSize::of_cases(look, &self.cases, margin, CellNeeds::PLAIN).labelled(look))
    }

    /// Only the search can count the frames, so the estimate is the number of leaps that it takes to cross the board.
    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let leaps_to_cross = |case: &Case| case.board().longer_side() / case.longest_fitting_leap().max(1);
        Ok(self.still_size(look)?.with_frames(self.cases.iter().map(leaps_to_cross).fold(1, u32::max).into()))
    }

    fn data_size(&self) -> DataSize {
        DataSize::of(&self.cases, |case| case.board().area() as f64, DataSize::WHOLE_NUMBER)
    }
}
