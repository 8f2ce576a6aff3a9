//! `classes`: the transition graph and its communicating classes.

use super::shared::{ORBITS, OUTSIDE};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes as Partition;
use crate::analysis::graph::symmetry::max_orbits;
use crate::chess::Case;
use crate::error::Result;
use crate::figure::chain::graph;
use crate::figure::chain::network::{self, GraphOptions, Layout};
use crate::figure::{PageKind, ResolvedLook, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form, words};
use crate::report;
use crate::request::{
    BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, StartRole, Worker,
};
use crate::results::{AnyResults, by_case};
use crate::scene::{Graph, Output, Outputs, PictureSize};

const ARC_LIST_OUTPUTS: Outputs = Outputs::only(Output::Network).with(Output::Graph).with(Output::Sheet);

/// The Markov chain and its communicating classes: for Graphviz, or drawn on its board.
#[derive(Debug, Clone)]
pub struct Classes {
    cases: CaseOptions,
    outside: Outside,
    orbits: bool,
    graph: GraphOptions,
}

static CONDENSE: Flag = Flag::new("condense", Form::Switch, "Draw one node for each class").common();
static PROBABILITIES: Flag =
    Flag::new("probabilities", Form::Switch, "Label arcs with their probabilities").affecting(Outputs::DRAWINGS);
static LAYOUT: Flag = Flag::new("layout", Form::Word("LAYOUT", words::<Layout>), "Where nodes stand")
    .in_detail("Pinned is on their squares, and the others are for DOT")
    .affecting(Outputs::DRAWINGS);

impl Classes {
    /// Makes a panel for each case. DOT, GraphML and CSV hold only one.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Sets what lies beyond the board. By default nothing does.
    pub fn outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// Merges the squares that a symmetry exchanges.
    pub fn orbits(self, orbits: bool) -> Self {
        Self { orbits, ..self }
    }

    /// Makes each class one node.
    pub fn condense(self, condense: bool) -> Self {
        Self { graph: GraphOptions { condense, ..self.graph }, ..self }
    }

    /// Labels the arcs with their probabilities.
    pub fn probabilities(self, probabilities: bool) -> Self {
        Self { graph: GraphOptions { probabilities, ..self.graph }, ..self }
    }

    /// Sets how Graphviz places the states.
    pub fn layout(self, layout: Layout) -> Self {
        Self { graph: GraphOptions { layout, ..self.graph }, ..self }
    }
}

impl Command for Classes {
    const NAME: &str = "classes";
    const ABOUT: &str = "Export or draw the Markov chain and its communicating classes";
    const EXAMPLES: &[&str] =
        &["classes 2,1 --outside rim -o chain.dot", "classes --outside sink --orbits -o orbits.png"];
    const PAGE: PageKind = PageKind::Boards;
    const ONE_CASE_OUTPUTS: Outputs = ARC_LIST_OUTPUTS;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedClasses;

    fn with_defaults() -> Self {
        let graph = GraphOptions { condense: false, probabilities: false, layout: Layout::Pinned };
        Self { cases: CaseOptions::default(), outside: Outside::None, orbits: false, graph }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, outside, orbits, graph: GraphOptions { condense, probabilities, layout } } = self;
        cases.followed_by([
            OUTSIDE.value(outside),
            ORBITS.bind(orbits),
            CONDENSE.bind(condense),
            PROBABILITIES.bind(probabilities),
            LAYOUT.value(layout),
        ])
    }

    /// Graphviz places the nodes unless they are pinned. GraphML stores the title, and DOT labels nodes by `--coords`.
    fn affected_by(&self, option: &Flag) -> Outputs {
        let moves_nodes = [&look::CELL, &look::ORIGIN, &look::FLIP].contains(&option);
        if moves_nodes && self.graph.layout != Layout::Pinned {
            Outputs::PICTURES
        } else if option == &look::TITLE {
            option.affects.with(Output::Graph)
        } else if option == &look::COORDS {
            option.affects.with(Output::Network)
        } else {
            option.affects
        }
    }

    fn start_role(&self) -> StartRole {
        StartRole::Ignored
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedClasses> {
        for case in cases.iter() {
            self.outside.check(case).map_err(|error| OUTSIDE.blame(error))?;
        }
        Ok(ResolvedClasses { cases, outside: self.outside, orbits: self.orbits, graph: self.graph })
    }
}

pub(crate) struct ResolvedClasses {
    cases: Cases,
    outside: Outside,
    orbits: bool,
    graph: GraphOptions,
}

impl ResolvedCommand for ResolvedClasses {
    type Results = Vec<Partition>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Network(
            |classes, results, look| network::draw(look, &classes.cases[0], &results[0], classes.graph),
            Self::graph_size,
        ),
        Presenter::Still(
            |classes, results, look| Ok(graph::spec(look, &classes.cases, results, classes.graph)),
            Self::still_size,
        ),
        Presenter::Graph(|classes, results, look| classes.graph(results, look.title.as_deref()), Self::graph_size),
        Presenter::Sheet(|classes, results| report::classes::edges(classes.graph(results, None)), Self::graph_size),
        Presenter::Json(
            |classes, results| Box::new(report::classes::json(&classes.cases, results, classes.graph.condense)),
            Self::list_size,
        ),
        Presenter::Text(
            |classes, results, look| report::classes::text(&classes.cases, results, classes.graph.condense, look),
            Self::list_size,
        ),
    ];

    fn check_outputs(&self, wanted: Outputs) -> Result<()> {
        if self.graph.layout != Layout::Pinned && wanted.has_any(Outputs::PICTURES) {
            let message = format!("`--layout {}` is for DOT, and cannot be drawn as a picture", self.graph.layout);
            return Err(LAYOUT.refusal(message, "write DOT and run it through Graphviz"));
        }
        Ok(())
    }

    fn warnings(&self, wanted: Outputs) -> Vec<String> {
        // Graphviz draws this many arcs in a few seconds, as measured for `docs/dot.md`.
        let (slow_above, advice) = match (self.graph.layout, self.graph.probabilities) {
            (Layout::Pinned, false) => (52_000.0, "`neato -n2` is faster, and `-o FILE.png` needs no Graphviz"),
            (Layout::Pinned, true) => (19_000.0, "`neato -n2` is faster, and `-o FILE.png` needs no Graphviz"),
            (Layout::Layered, false) => (6_500.0, "`--layout pinned` or `--condense` is faster"),
            (Layout::Layered, true) => (2_100.0, "`--layout pinned` or `--condense` is faster"),
            // The time depends on the engine.
            (Layout::Free, _) => return Vec::new(),
        };
        if wanted.has(Output::Network) && !self.graph.condense && self.max_arc_count() > slow_above {
            vec![format!("Graphviz will be slow to draw this many arcs; {advice}")]
        } else {
            Vec::new()
        }
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        const NODE_BYTES: f64 = 160.0;
        let mut cost: Cost = self.cases.iter().map(|case| Partition::cost(case, self.outside, self.orbits)).sum();
        if wanted.has_any(ARC_LIST_OUTPUTS) {
            cost += Cost::new(0.0, 0.0, self.cases.iter().map(|case| self.state_count(case)).sum::<f64>() * NODE_BYTES);
        }
        cost
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Vec<Partition>> {
        Ok(worker.each(&self.cases, |case| Partition::new(case, self.outside, self.orbits, worker.progress)))
    }

    fn typed(&self, partitions: Vec<Partition>) -> AnyResults {
        AnyResults::Classes(by_case(&self.cases, partitions))
    }
}

impl ResolvedClasses {
    fn board_state_count(&self, case: &Case) -> f64 {
        (if self.orbits { max_orbits(case) } else { case.square_count() }) as f64
    }

    fn state_count(&self, case: &Case) -> f64 {
        self.board_state_count(case)
            + if self.orbits { self.outside.max_orbits(case) } else { self.outside.max_states(case) }
    }

    fn max_arc_count(&self) -> f64 {
        self.cases.iter().map(|case| self.board_state_count(case) * f64::from(case.knight().move_count())).sum()
    }

    /// Where the squares have room, each node is three marks and each arc is one.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let margin = |case: &Case| graph::margin(look, case, self.outside);
        let boards = BoardsSize::of_cases(look, &self.cases, margin, graph::cell(look, self.graph));
        let arcs = if boards.large_squares > 0.0 { self.max_arc_count() } else { 0.0 };
        Ok(PictureSize { marks: 3.0 * boards.large_squares + arcs, ..boards.page })
    }

    /// A condensed graph must visit every arc, but writes few.
    fn graph_size(&self) -> DataSize {
        DataSize { values: self.max_arc_count(), bytes_each: if self.graph.condense { 0.0 } else { DataSize::ARC } }
    }

    fn graph<'a>(&self, results: &'a [Partition], title: Option<&str>) -> Graph<'a> {
        report::classes::graph(&self.cases[0], &results[0], self.graph.condense, title)
    }

    fn list_size(&self) -> DataSize {
        DataSize::of(&self.cases, |case| self.state_count(case), DataSize::SQUARE)
    }
}
