//! `reach`: the moves needed to reach each square.

use num_bigint::BigUint;

use super::shared::{affected_in_tables, bind_together, check_together};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::{self, Bundle, Layers, Search};
use crate::analysis::graph::plane;
use crate::analysis::obstacles::ObstacleFinder;
use crate::chess::{Case, Route, Square, SquareChoice, SquareSet};
use crate::error::Result;
use crate::figure::reach::Reaches;
use crate::figure::{self, CellNeeds, FigureSpec, PageKind, ResolvedLook, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::report;
use crate::report::Markup;
use crate::report::reach::Report;
use crate::request::{
    BoardsSize, CaseOptions, Cases, Command, DataSize, InputFiles, Presenter, ResolvedCommand, Worker,
};
use crate::results::{AnyResults, Reachability, by_case};
use crate::scene::{Document, Graph, Network, Output, Outputs, PictureSize, Section, Sheet};

const GRAPHS: Outputs = Outputs::only(Output::Network).with(Output::Graph);

/// The moves needed to reach each square. Each frame of its animation adds the squares that need one more.
#[derive(Debug, Clone)]
pub struct Reach {
    cases: CaseOptions,
    to: Option<SquareChoice>,
    cycle: Option<u64>,
    together: bool,
}

static TO: Flag = Flag::new("to", Form::Pair("SQUARE"), "Draw and count the shortest paths to this square")
    .common()
    .hidden_when_bare()
    .allowing_dash()
    .naming_squares();
static CYCLE: Flag = Flag::new("cycle", Form::Count("N", 1, u64::MAX), "Repeat the palette every N moves")
    .affecting(Outputs::DRAWINGS.with(Output::Text));

impl Reach {
    /// Makes a panel for each case. DOT and GraphML hold only one.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Draws and counts the shortest paths to this square.
    pub fn to(self, square: Square) -> Self {
        Self { to: Some(SquareChoice::Square(square)), ..self }
    }

    /// Repeats the palette after this many moves.
    pub fn cycle(self, moves: u64) -> Self {
        Self { cycle: Some(moves), ..self }
    }

    /// Draws all the pieces on one board, which the cases must share, and shows which gets to each square first.
    pub fn together(self, together: bool) -> Self {
        Self { together, ..self }
    }
}

impl Command for Reach {
    const NAME: &str = "reach";
    const ABOUT: &str = "Draw the moves needed to reach each square";
    const EXAMPLES: &[&str] =
        &["reach 4,2 9,6 --board 25 -o common.png -o common.gif", "reach zebra --to h8 --format text"];
    const PAGE: PageKind = PageKind::Boards;
    const ONE_CASE_OUTPUTS: Outputs = GRAPHS;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedReach;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::default(), to: None, cycle: None, together: false }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, to, cycle, together } = self;
        // `--cycle` affects the outputs that colour by distance. Pictures with `--together` and DOT with `--to` do not.
        let mut cycled = Outputs::only(Output::Text);
        if !*together {
            cycled = cycled.union(Outputs::PICTURES);
        }
        if to.is_none() {
            cycled = cycled.with(Output::Network);
        }
        let together = bind_together(together, cases);
        cases.followed_by([TO.bind(to), together, CYCLE.bind(cycle).affecting(cycled)])
    }

    /// The text report is a board, which is coloured on a terminal. In DOT, Graphviz chooses the nodes' places.
    fn affected_by(&self, option: &Flag) -> Outputs {
        if [&look::THEME, &look::PALETTE].contains(&option) {
            option.affects.with(Output::Text)
        } else if [&look::ORIGIN, &look::FLIP].contains(&option) {
            Outputs::PICTURES.union(Outputs::PROSE)
        } else if option == &look::CELL {
            Outputs::PICTURES
        } else if option == &look::COORDS {
            option.affects.with(Output::Network)
        } else if option == &look::TITLE {
            affected_in_tables(option).with(Output::Graph)
        } else {
            affected_in_tables(option)
        }
    }

    fn serves_the_plane(&self) -> bool {
        true
    }

    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        self.cases.holding(self.to, self.together).list(files)
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedReach> {
        let mut targets = Vec::new();
        for case in cases.iter() {
            plane::check(case)?;
            if let Some(target) = self.to.map(|to| to.on(case.surface())) {
                let target = target.map_err(|error| TO.blame(error.within("--to")))?;
                case.surface().check(target).map_err(|error| TO.blame(error))?;
                targets.push(target);
            }
        }
        let is_together = self.together && cases.len() > 1;
        let drawable = if is_together { check_together(&cases, look) } else { Ok(()) };
        // A picture's recipe with `--together` leaves out `--cycle`, so a lone piece must not obey it either.
        let picture_cycle = self.cycle.filter(|_| !self.together);
        Ok(ResolvedReach { cases, targets, cycle: self.cycle, picture_cycle, is_together, drawable })
    }
}

pub(crate) struct ResolvedReach {
    cases: Cases,
    /// Each case has a target, or none has.
    targets: Vec<Square>,
    cycle: Option<u64>,
    picture_cycle: Option<u64>,
    is_together: bool,
    /// Only pictures are refused for pieces that cannot share a board.
    drawable: Result<()>,
}

/// Whatever no wanted output needs is left empty.
#[derive(Default)]
pub(crate) struct Results {
    distances: Vec<Distances>,
    /// Each case has its target and its path there. The list is empty if there is no target.
    routes: Vec<(Square, Option<Route>)>,
    /// Pictures show these shortest paths to each target.
    bundles: Vec<Bundle>,
    /// Reports give the number of shortest paths to each target.
    counts: Vec<BigUint>,
    /// CSV marks the squares that lie on a shortest path to each target.
    on_paths: Vec<SquareSet>,
    /// DOT and GraphML hold one case. These are its graph, and the number of shortest paths to each of its nodes.
    layers: Layers,
    path_counts: Vec<String>,
}

impl ResolvedCommand for ResolvedReach {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|reach, results, look| Ok(reach.spec(results, look, Output::Still)), Self::still_size),
        Presenter::Animation(
            |reach, results, look| Ok(reach.spec(results, look, Output::Animation)),
            Self::animation_size,
        ),
        Presenter::Json(Self::json, Self::data_size),
        Presenter::Sheet(Self::sheet, Self::data_size),
        Presenter::Text(|reach, results, look| reach.text(results, look, Markup::Plain), Self::data_size),
        Presenter::Tex(|reach, results, look| reach.text(results, look, Markup::Tex), Self::data_size),
        Presenter::Network(Self::network, Self::graph_size),
        Presenter::Graph(Self::graph, Self::graph_size),
    ];

    fn check_outputs(&self, wanted: Outputs) -> Result<()> {
        if wanted.has_any(Outputs::PICTURES) { self.drawable.clone() } else { Ok(()) }
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        let mut cost: Cost = self.cases.iter().map(Distances::cost).sum();
        if wanted.has_any(Outputs::PICTURES) {
            cost += self.cases.iter().map(ObstacleFinder::cost).sum();
        }
        if wanted.has_any(GRAPHS) {
            cost += self.cases.iter().map(Layers::cost).sum();
        }
        let cases_with_targets = &self.cases[..self.targets.len()];
        for case in cases_with_targets {
            cost += paths::shortest_cost(case);
            if wanted.has_any(Outputs::PICTURES) {
                cost += Bundle::cost(case);
            }
            if wanted.has_any(Outputs::REPORTS) {
                cost += paths::exact_count_cost(case);
            }
            if wanted.has(Output::Sheet) {
                cost += paths::squares_cost(case);
            }
        }
        cost
    }

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Results> {
        let distances = worker.each(&self.cases, |case| Distances::new(case, worker.progress));
        let mut results = Results::default();
        for ((case, distances), &target) in self.cases.iter().zip(&distances).zip(&self.targets) {
            results.routes.push((target, paths::shortest(case, distances, target)));
            if wanted.has_any(Outputs::PICTURES) {
                results.bundles.push(Bundle::new(case, distances, target));
            }
            if wanted.has_any(Outputs::REPORTS) {
                results.counts.push(Search::to_square(case, distances, target)?.count(target));
            }
            if wanted.has(Output::Sheet) {
                results.on_paths.push(paths::squares_on_paths(case, distances, target));
            }
        }
        if wanted.has_any(GRAPHS) {
            results.layers = Layers::to_export(&self.cases[0], &distances[0], self.targets.first().copied())?;
            results.path_counts = results.layers.path_counts()?;
        }
        Ok(Results { distances, ..results })
    }

    fn typed(&self, results: Results) -> AnyResults {
        let (mut routes, mut counts) = (results.routes.into_iter(), results.counts.into_iter());
        let reachability = |(case, distances): (&Case, Distances)| Reachability {
            case: case.clone(),
            distances,
            route: routes.next(),
            path_count: counts.next(),
        };
        AnyResults::Reach(by_case(&self.cases, self.cases.iter().zip(results.distances).map(reachability)))
    }
}

impl ResolvedReach {
    fn reaches<'a>(&'a self, results: &'a Results) -> Reaches<'a> {
        let Results { distances, routes, bundles, .. } = results;
        Reaches { cases: &self.cases, distances, routes, bundles, cycle: self.cycle }
    }

    fn report<'a>(&'a self, results: &'a Results) -> Report<'a> {
        Report { cases: &self.cases, distances: &results.distances, routes: &results.routes, counts: &results.counts }
    }

    fn spec<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook, output: Output) -> FigureSpec<'a> {
        // A bare board shows no path, so its description must tell of none.
        let routes = if look.bare { &[][..] } else { &results.routes };
        let reaches = Reaches { routes, cycle: self.picture_cycle, ..self.reaches(results) };
        match output {
            _ if self.is_together => figure::reach::race::spec(look, reaches),
            Output::Animation => figure::reach::animation_spec(look, reaches),
            _ => figure::reach::spec(look, reaches),
        }
    }

    fn network<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> Network<'a> {
        figure::reach::network::draw(look, self.reaches(results), &results.layers, &results.path_counts)
    }

    fn graph<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> Graph<'a> {
        report::reach::graph(&self.cases[0], &results.layers, &results.path_counts, look.title.as_deref())
    }

    fn json<'a>(&'a self, results: &'a Results) -> Box<dyn Document + 'a> {
        Box::new(self.report(results).json())
    }

    fn sheet<'a>(&'a self, results: &'a Results) -> Sheet<'a> {
        self.report(results).csv(&results.on_paths)
    }

    fn text<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook, markup: Markup) -> Vec<Section<'a>> {
        self.report(results).text(look, markup, self.reaches(results).colouring(look))
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        // A path on the plane may leave the window, which then gets a margin.
        let has_path = !self.targets.is_empty() && !look.bare;
        let margin = |case: &Case| if has_path && case.board().is_window() { case.rim() } else { (0, 0) };
        let panels = if self.is_together { &self.cases[..1] } else { &self.cases };
        Ok(BoardsSize::of_cases(look, panels, margin, CellNeeds::PLAIN).labelled(look))
    }

    /// Only the search can count the frames, so the estimate is the number of leaps that it takes to cross the board.
    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let leaps_to_cross = |case: &Case| case.board().longer_side() / case.longest_fitting_leap().max(1);
        Ok(self.still_size(look)?.with_frames(self.cases.iter().map(leaps_to_cross).fold(1, u32::max).into()))
    }

    fn graph_size(&self) -> DataSize {
        DataSize::of(&self.cases, Layers::estimated_arcs, DataSize::ARC)
    }

    fn data_size(&self) -> DataSize {
        DataSize::of(&self.cases, |case| case.board().area() as f64, DataSize::WHOLE_NUMBER)
    }
}
