//! Tours: a way through every square once, or a proof that there is none.
//!
//! A closed tour gives every square two moves, and those form one cycle. So `factor` and `trails` give every square two
//! moves, and `join` merges their cycles. Where that fails, `deduce` rules out the moves that no tour can use, which
//! often leaves a proof, and otherwise `search` tries every way. `ends` turns an open tour into a closed one, and
//! `symmetric` turns a symmetric tour into a closed tour of a smaller graph. A large rectangle is not searched whole,
//! but joined from `tiles`.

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
mod options;
mod reason;
mod search;
mod solve;
mod symmetric;
mod symmetry;
mod tiles;
mod trails;

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use self::effort::Effort;
use self::goal::Goal;
use self::graph::{Colouring, Graph, Node};
use self::numbering::Numbering;
pub(crate) use self::options::{TourOptions, TourSearch};
pub(crate) use self::reason::{Fault, Forced, Proof, Reason, Use};
pub use self::symmetry::Symmetry;
pub(crate) use self::symmetry::{Strands, Turn};
use self::tiles::Tiling;
use crate::chess::{Board, Case, Route, Square, SquareSet};
use crate::error::Result;
use crate::limits::cost::Progress;
use crate::text::parse::choice;

/// A verdict is the outcome of the search for one kind of tour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A tour was found, and checked move by move.
    Found,
    /// It is proved that there is no tour.
    Impossible,
    /// The search ran out of effort.
    Unknown,
}

choice!(Verdict, "verdict": Found = "found", Impossible = "impossible", Unknown = "unknown");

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

/// This says whether a case has tours, and holds one if it has. [`Tour::find`](crate::commands::Tour::find) returns it.
#[derive(Debug, Clone)]
pub struct Tours {
    closed: Verdict,
    open: Option<Verdict>,
    /// The verdict on closed tours is about those that this turn leaves unchanged.
    turn: Option<Turn>,
    /// A closed tour's route ends on its start.
    pub(crate) route: Option<Route>,
    /// Only a symmetric tour has strands, which are its stretches that are turned copies of each other.
    pub(crate) strands: Option<Strands>,
    pub(crate) why_not_closed: Option<Reason>,
    pub(crate) why_not_open: Option<Reason>,
    /// A tour must visit this many squares.
    pub(crate) square_count: u64,
    /// If unreachable squares are left out, this has a bit set for each square that is toured.
    reachable: Option<(Board, Arc<FixedBitSet>)>,
    search_steps: u64,
}

impl Tours {
    pub(crate) const UNVISITED: u32 = u32::MAX;

    /// Searches one case. Progress is reported in steps.
    fn new(case: &Case, options: TourOptions, progress: Progress<'_>) -> Self {
        let mut effort = Effort::new(options.seed, progress);
        let (mut colouring, mut numbering, mut graph, mut start) =
            graph_of(case, |square| case.contains(square), &mut effort);
        let mut reachable = None;
        if options.only_reachable && colouring.reached < graph.node_count() {
            let board = case.board();
            let mut bits = FixedBitSet::with_capacity(board.area());
            let reached = graph.nodes().filter(|&node| colouring.reaches(node));
            bits.extend(reached.map(|node| board.index(numbering.square(node))));
            (colouring, numbering, graph, start) = graph_of(case, |square| bits[board.index(square)], &mut effort);
            reachable = Some((board, Arc::new(bits)));
        }

        let steps = options.steps_per_search(case);
        let goal = Goal { numbering: &numbering, graph: &graph, colouring: &colouring, is_open: false, start: None };
        let mut turn = options.symmetry.turn();
        let mut closed = match turn {
            Some(turn) => symmetric::find(&goal, turn, steps, &mut effort),
            None => goal.find(steps, &mut effort),
        };
        let mut open = Ok(None);
        if !options.only_closed && !matches!(closed, Ok(Some(_))) {
            open = Goal { is_open: true, start: options.keeps_start.then_some(start), ..goal }.find(steps, &mut effort);
        }
        // The search for an open tour may decide what the search for a closed one left unknown.
        match (&closed, &open) {
            (Ok(None), Err(_)) => closed = open.clone(),
            (Ok(None), Ok(Some(nodes))) if graph.has_edge(nodes[0], nodes[nodes.len() - 1]) => closed = open.clone(),
            _ => {}
        }

        let may_improve = closed.as_ref().is_ok_and(|tour| tour.is_none() || options.shows_tour);
        if options.symmetry == Symmetry::Auto
            && may_improve
            && let Some((found_turn, nodes)) = symmetric::find_quickly(&goal, &mut effort)
        {
            (turn, closed) = (Some(found_turn), Ok(Some(nodes)));
        }

        let square_count = graph.node_count();
        drop((graph, colouring));
        let checked = |nodes: &[Node], first: Option<Node>| checked_route(case, &numbering, square_count, nodes, first);
        let closed = closed.map(|nodes| checked(&nodes?, Some(start)));
        let strands = turn.and_then(|turn| checked_strands(case, turn, closed.as_ref().ok()?.as_ref()?));
        let closed = closed.map(|route| route.filter(|_| turn.is_none() || strands.is_some()));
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
            turn,
            strands,
            route: best.as_ref().ok().cloned().flatten(),
            why_not_closed: closed.err(),
            why_not_open: open.err(),
            square_count: square_count as u64,
            reachable,
            search_steps: effort.spent(),
        }
    }

    /// Joins a tour from tiles, or returns `None` if they fail. Progress is reported in steps.
    fn of_tiles(tiling: &Tiling<'_>, case: &Case, options: TourOptions, progress: Progress<'_>) -> Option<Self> {
        let mut effort = Effort::new(options.seed, progress);
        let route = tiling.tour(options.steps_for_tiles(case), &mut effort)?;
        Some(Self {
            closed: if tiling.is_open { Verdict::Impossible } else { Verdict::Found },
            open: (!options.only_closed).then_some(Verdict::Found),
            turn: None,
            route: Some(route),
            strands: None,
            why_not_closed: tiling.is_open.then(|| odd_colours(case.board())),
            why_not_open: None,
            square_count: case.square_count() as u64,
            reachable: None,
            search_steps: effort.spent(),
        })
    }

    /// Says whether there is a tour whose last square is a move from its first, and that has the
    /// [symmetry](Self::symmetry).
    pub fn closed(&self) -> Verdict {
        self.closed
    }

    /// Returns the symmetry that was asked for, or the one that [`Symmetry::Auto`] chose. It is never `Auto` itself.
    pub fn symmetry(&self) -> Symmetry {
        self.turn.map_or(Symmetry::None, Turn::symmetry)
    }

    /// Says whether there is any tour, open or closed. Returns `None` if only closed ones were sought.
    pub fn open(&self) -> Option<Verdict> {
        self.open
    }

    /// Returns the squares of the tour in order, without repeating the first. There are none unless a tour was found.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.route.iter().flat_map(Route::squares).take(self.square_count as usize)
    }

    /// Returns, for each square of the rectangle, the number of moves that the tour makes to get there.
    pub(crate) fn steps(&self, board: Board) -> Vec<u32> {
        let mut steps = vec![Self::UNVISITED; board.area()];
        (0..).zip(self.squares()).for_each(|(step, square)| steps[board.index(square)] = step);
        steps
    }

    /// The verdict on open tours is unknown if they were not sought.
    pub(crate) fn verdicts(&self) -> Verdicts {
        Verdicts { closed: self.closed, open: self.open.unwrap_or(Verdict::Unknown) }
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.closed == Verdict::Unknown || self.open == Some(Verdict::Unknown)
    }

    /// Returns the reason against any tour if there is one, and otherwise the reason against a closed tour.
    pub(crate) fn reason(&self) -> Option<&Reason> {
        self.why_not_open.as_ref().or(self.why_not_closed.as_ref())
    }

    /// Returns `true` if only the reachable squares are toured, and this square of the rectangle is not one of them.
    pub(crate) fn leaves_out(&self, square: Square) -> bool {
        self.reachable.as_ref().is_some_and(|(board, bits)| !bits[board.index(square)])
    }

    pub(crate) fn leaves_some_out(&self) -> bool {
        self.reachable.is_some()
    }
}

/// Returns the reason against a closed tour of an odd rectangle: the colour of its corners has one square more.
fn odd_colours(board: Board) -> Reason {
    let width = board.width() as usize;
    let is_even: Vec<bool> = (0..=width).map(|x| x % 2 == 0).collect();
    let mut squares = SquareSet::empty(board);
    for y in 0..board.height() as usize {
        squares.insert_marked(y, &is_even[y % 2..][..width], |&is_marked| is_marked);
    }
    let proof = Proof::Colours { others: board.area() as u64 / 2 };
    Reason { proof, squares, rules_out_open: false, start: None, turn: None }
}

/// Builds the graph of the squares that `is_toured` picks, colours it from the start, and finds the start's node.
fn graph_of(
    case: &Case,
    is_toured: impl Fn(Square) -> bool,
    effort: &mut Effort<'_>,
) -> (Colouring, Numbering, Graph, Node) {
    let (numbering, graph) = Numbering::new(case, is_toured, effort);
    let start = numbering.node(case.start());
    (Colouring::new(&graph, start), numbering, graph, start)
}

/// Returns the route through `nodes`, if each of the `count` nodes occurs once and the knight can make each leap. A
/// closed route runs from `closed_from` and back.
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

/// Returns the strands of a closed route, if the turn leaves it unchanged.
fn checked_strands(case: &Case, turn: Turn, route: &Route) -> Option<Strands> {
    let squares: Vec<Square> = route.squares().take(route.leaps()).collect();
    let strands = Strands::of(turn, &squares);
    debug_assert!(strands.is_some(), "the search gave a lopsided tour for the {case}");
    strands
}
