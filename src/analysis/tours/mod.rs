//! Tours: a way through every square once, or a proof that there is none.
//!
//! A closed tour gives every square two moves, and is the one cycle that those form. So `factor` gives every square
//! two, and `join` makes their cycles one. Where that fails, `deduce` rules out the moves that no tour can use, which
//! often leaves a proof, and otherwise `search` tries every way. `ends` makes an open tour a closed one.

mod choices;
mod cycles;
mod deduce;
mod effort;
mod ends;
mod factor;
mod goal;
mod graph;
mod join;
mod numbering;
mod reason;
mod search;
mod solve;
mod trails;

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use self::effort::Effort;
use self::goal::Goal;
use self::graph::{Colouring, Node};
use self::numbering::Numbering;
pub(crate) use self::reason::{Fault, Forced, Proof, Reason, Use};
use super::graph::lattice::Lattice;
use crate::chess::{Board, Case, Route, Square};
use crate::error::Result;
use crate::limits;
use crate::limits::cost::Cost;
use crate::text::parse::choice;

/// What a search for one kind of tour came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// One was found, and checked move by move.
    Found,
    /// It is proved that there is none.
    Impossible,
    /// The search ran out of effort.
    Unknown,
}

choice!(Verdict, "verdict": Found = "found", Impossible = "impossible", Unknown = "unknown");

/// Of a case for which both kinds of tour were sought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Verdicts {
    pub closed: Verdict,
    pub open: Verdict,
}

impl Verdicts {
    pub fn is_undecided(&self) -> bool {
        self.closed == Verdict::Unknown || self.open == Verdict::Unknown
    }
}

/// Which tours will do, and how hard to look.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TourOptions {
    pub only_closed: bool,
    /// Whether an open tour must begin on the case's start, as a closed one always does.
    pub keeps_start: bool,
    pub only_reachable: bool,
    pub seed: u64,
    pub effort: u64,
}

impl Default for TourOptions {
    fn default() -> Self {
        Self { only_closed: false, keeps_start: false, only_reachable: false, seed: 1, effort: 1 }
    }
}

impl TourOptions {
    /// The steps that a search may take for each unit of effort.
    fn steps(case: &Case) -> f64 {
        const FOR_ANY_BOARD: f64 = 1e8;
        const FOR_EACH_MOVE: f64 = 100.0;
        FOR_ANY_BOARD + FOR_EACH_MOVE * move_count(case)
    }

    /// What to do about a verdict of unknown.
    pub fn advice(self) -> String {
        format!("To search ten times as long, use --effort {}.", self.effort * 10)
    }

    /// Whether the start's colour, or its common factor, keeps it from squares that it is asked to tour.
    pub fn is_hopeless(self, case: &Case) -> bool {
        !self.only_reachable && !case.has_blocks() && Lattice::of_case(case).index() > 1
    }

    /// Most cases need none of a greater effort, so one that is over the limit gives way to the usual. Only if that
    /// leaves a case unknown is it refused, by [`Self::check_effort`].
    pub fn within_limit(self, cases: &[Case]) -> Self {
        if self.check_effort(cases).is_ok() { self } else { Self { effort: 1, ..self } }
    }

    pub fn check_effort(self, cases: &[Case]) -> Result<()> {
        let subject = || format!("some tours are still unknown, but `--effort {}`", self.effort);
        let checked = limits::FILE_OPERATIONS.check(self.cost(cases).operations / 1e9, subject);
        checked.map_err(|error| error.with_hint("lower `--effort`, or try another `--seed`"))
    }

    /// Whether the first weave may leave much to the search: round blocks, without two colours, or with a leap that is
    /// long for the board.
    fn may_be_hard(self, case: &Case) -> bool {
        let board = case.board();
        let has_odd_lap = (board.wraps_x() && board.width() % 2 == 1) || (board.wraps_y() && board.height() % 2 == 1);
        let leap = u64::from(case.longest_fitting_leap());
        let is_cramped = 2 * leap * leap > board.width().min(board.height()).into();
        !self.is_hopeless(case) && (case.has_blocks() || has_odd_lap || is_cramped)
    }

    /// Few searches are long, so it allows for one among all the cases, and for all of any greater effort in one.
    pub fn cost(self, cases: &[Case]) -> Cost {
        const WORK_PER_CASE: f64 = 1e6;
        const WORK_PER_MOVE: f64 = 25.0;
        const WORK_PER_HARD_MOVE: f64 = 150.0;
        const WORK_PER_MOVE_OF_A_LONG_SEARCH: f64 = 1_200.0;
        const WORK_PER_STEP: f64 = 8.0;
        const BYTES_PER_MOVE: f64 = 4.0;
        const BYTES_PER_SQUARE: f64 = 60.0;
        /// A route, or half of the squares in a reason.
        const KEPT_PER_SQUARE: f64 = 8.0;

        let searches = if self.only_closed { 1.0 } else { 2.0 };
        let usual = |case: &Case| {
            let (moves, squares) = (move_count(case), case.board().area() as f64);
            let scratch = searches * BYTES_PER_MOVE * moves + BYTES_PER_SQUARE * squares;
            let work_per_move = if self.may_be_hard(case) { WORK_PER_HARD_MOVE } else { WORK_PER_MOVE };
            Cost::new(WORK_PER_CASE + work_per_move * moves, KEPT_PER_SQUARE * squares, scratch)
        };
        let hardest = cases.iter().filter(|case| self.may_be_hard(case)).map(move_count).fold(0.0, f64::max);
        let further_steps = (self.effort as f64 - 1.0) * cases.iter().map(Self::steps).fold(0.0, f64::max);
        let searching = searches * hardest * WORK_PER_MOVE_OF_A_LONG_SEARCH + further_steps * WORK_PER_STEP;
        cases.iter().map(usual).sum::<Cost>() + Cost::new(searching, 0.0, 0.0)
    }
}

/// From all the squares together, at most.
fn move_count(case: &Case) -> f64 {
    case.board().area() as f64 * f64::from(case.knight().move_count())
}

/// Whether a case has tours, and one of them if it has. [`Tour::find`](crate::commands::Tour::find) gives it.
#[derive(Debug, Clone)]
pub struct Tours {
    closed: Verdict,
    open: Option<Verdict>,
    /// A closed one ends on its start.
    pub(crate) route: Option<Route>,
    pub(crate) why_not_closed: Option<Reason>,
    pub(crate) why_not_open: Option<Reason>,
    /// How many squares a tour must visit.
    pub(crate) square_count: u64,
    /// Which those are, if some of the case's are left out for being out of reach.
    reachable: Option<(Board, Arc<FixedBitSet>)>,
}

impl Tours {
    pub(crate) const UNVISITED: u32 = u32::MAX;

    pub(crate) fn new(case: &Case, options: TourOptions) -> Self {
        let mut effort = Effort::new(options.seed);
        let mut graph_of = |is_toured: &dyn Fn(Square) -> bool| {
            let (numbering, graph) = Numbering::new(case, is_toured, &mut effort);
            let start = numbering.node(case.start());
            (Colouring::new(&graph, start), numbering, graph, start)
        };
        let (mut colouring, mut numbering, mut graph, mut start) = graph_of(&|square| case.contains(square));
        let mut reachable = None;
        if options.only_reachable && colouring.reached < graph.node_count() {
            let board = case.board();
            let mut bits = FixedBitSet::with_capacity(board.area());
            let reached = graph.nodes().filter(|&node| colouring.reaches(node));
            bits.extend(reached.map(|node| board.index(numbering.square(node))));
            (colouring, numbering, graph, start) = graph_of(&|square| bits[board.index(square)]);
            reachable = Some((board, Arc::new(bits)));
        }

        let steps = (TourOptions::steps(case) * options.effort as f64) as u64;
        let goal = Goal { numbering: &numbering, graph: &graph, colouring: &colouring, is_open: false, start: None };
        let mut closed = goal.pursue(steps, &mut effort);
        let mut open = Ok(None);
        if !options.only_closed && !matches!(closed, Ok(Some(_))) {
            open =
                Goal { is_open: true, start: options.keeps_start.then_some(start), ..goal }.pursue(steps, &mut effort);
        }
        // The search for an open tour may settle what that for a closed one left unknown.
        match (&closed, &open) {
            (Ok(None), Err(_)) => closed = open.clone(),
            (Ok(None), Ok(Some(nodes))) if graph.has_edge(nodes[0], nodes[nodes.len() - 1]) => closed = open.clone(),
            _ => {}
        }

        let square_count = graph.node_count();
        drop((graph, colouring));
        let checked = |nodes: &[Node], first: Option<Node>| checked_route(case, &numbering, square_count, nodes, first);
        let closed = closed.map(|nodes| checked(&nodes?, Some(start)));
        let open = open.map(|nodes| checked(&nodes?, None));
        let verdict = |answer: &Result<Option<Route>, Reason>| match answer {
            Ok(Some(_)) => Verdict::Found,
            Ok(None) => Verdict::Unknown,
            Err(_) => Verdict::Impossible,
        };
        let best = if verdict(&closed) == Verdict::Found { &closed } else { &open };
        Self {
            closed: verdict(&closed),
            open: (!options.only_closed).then(|| verdict(best)),
            route: best.as_ref().ok().cloned().flatten(),
            why_not_closed: closed.err(),
            why_not_open: open.err(),
            square_count: square_count as u64,
            reachable,
        }
    }

    /// Whether there is a tour whose last square is a move from its first.
    pub fn closed(&self) -> Verdict {
        self.closed
    }

    /// Whether there is any tour, a closed one included; `None` if only closed ones were sought.
    pub fn open(&self) -> Option<Verdict> {
        self.open
    }

    /// The squares of the tour in order, the first not repeated. There are none unless one was found.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.route.iter().flat_map(Route::squares).take(self.square_count as usize)
    }

    /// For each square of the rectangle, the moves that the tour makes before it comes there.
    pub(crate) fn steps(&self, board: Board) -> Vec<u32> {
        let mut steps = vec![Self::UNVISITED; board.area()];
        (0..).zip(self.squares()).for_each(|(step, square)| steps[board.index(square)] = step);
        steps
    }

    pub(crate) fn verdicts(&self) -> Verdicts {
        Verdicts { closed: self.closed, open: self.open.unwrap_or(Verdict::Unknown) }
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.closed == Verdict::Unknown || self.open == Some(Verdict::Unknown)
    }

    /// The strongest reason that there is.
    pub(crate) fn reason(&self) -> Option<&Reason> {
        self.why_not_open.as_ref().or(self.why_not_closed.as_ref())
    }

    /// Whether a square of the rectangle is not among those that the start can reach, where only those are toured.
    pub(crate) fn leaves_out(&self, square: Square) -> bool {
        self.reachable.as_ref().is_some_and(|(board, bits)| !bits[board.index(square)])
    }

    pub(crate) fn leaves_some_out(&self) -> bool {
        self.reachable.is_some()
    }
}

/// The route through `nodes`, if they are all `count` and the knight can make each leap. A closed one runs from
/// `closed_from` and back.
fn checked_route(
    case: &Case,
    numbering: &Numbering,
    count: usize,
    nodes: &[Node],
    closed_from: Option<Node>,
) -> Option<Route> {
    let mut seen = FixedBitSet::with_capacity(count);
    let is_each_once = nodes.len() == count && nodes.iter().all(|&node| !seen.put(node as usize));
    let (before, after) = nodes.split_at(nodes.iter().position(|&node| Some(node) == closed_from).unwrap_or(0));
    let indices = numbering.indices(after.iter().chain(before).copied().chain(closed_from));
    let mut squares = indices.into_iter().map(|index| case.board().square(index as usize));
    let route = Route::through(case.board(), case.knight(), squares.next()?, squares).ok().filter(|_| is_each_once);
    debug_assert!(route.is_some(), "the search gave a false tour for the {case}");
    route
}
