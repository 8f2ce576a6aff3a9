//! The transition graph. It stores no arcs: petgraph walks it through the `visit` traits.

use std::ops::Range;
use std::slice;

use fixedbitset::FixedBitSet;
use petgraph::Direction;
use petgraph::visit::{GraphBase, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, Visitable};

use super::symmetry::{Symmetry, orbit_count, rim_orbit_count};
use crate::analysis::Cost;
use crate::chess::{Board, Case, Grid, Move, Square};
use crate::error::Result;
use crate::limits;
use crate::parse::choice;

/// What lies beyond the board, which decides the Markov chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// Nothing: the legal walk, which picks among the moves that stay on the board.
    None,
    /// The falling walk, with one absorbing state.
    Sink,
    /// The falling walk, with an absorbing state for each off-board square that a move lands on.
    Landings,
    /// The falling walk, with an absorbing state for each square of a margin one leap wide.
    Rim,
}

choice!(Outside, "outside": None = "none", Sink = "sink", Landings = "landings", Rim = "rim");

impl Outside {
    /// The most off-board states that the chain of `case` can have.
    pub(crate) fn most_states(self, case: &Case) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Sink => 1.0,
            Self::Landings => case.rim_area().min(case.board().area() as f64 * f64::from(case.knight().move_count())),
            Self::Rim => case.rim_area(),
        }
    }

    /// The same when symmetric states are merged.
    pub(crate) fn most_orbits(self, case: &Case) -> f64 {
        match self {
            Self::None | Self::Sink => self.most_states(case),
            Self::Landings => {
                rim_orbit_count(case).min(orbit_count(case.board()) as f64 * f64::from(case.knight().move_count()))
            }
            Self::Rim => rim_orbit_count(case),
        }
    }

    pub(crate) fn check(self, case: &Case) -> Result<()> {
        let subject = || format!("the rim of the {} on {}", case.knight().in_words(), case.board());
        limits::OUTSIDE.check(self.most_states(case), subject)
    }
}

/// A state's number: the board first, by y then x, and then the outside likewise.
pub(crate) type State = u32;

/// All the moves from one state to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transition {
    pub to: State,
    pub moves: u32,
}

#[derive(Debug)]
pub(crate) struct Chain {
    board: Board,
    moves: Vec<Move>,
    outside: Outside,
    symmetry: Symmetry,
    /// Absent when every square is its own state.
    orbits: Option<Orbits>,
    off_board: Vec<Square>,
    /// The states with a move into the sink, which no step can find backwards.
    sink_feeders: Vec<State>,
}

#[derive(Debug)]
struct Orbits {
    state_of_square: Vec<State>,
    first_squares: Vec<Square>,
}

impl Orbits {
    fn new(board: Board, symmetry: &Symmetry) -> Self {
        let mut orbits = Self { state_of_square: Vec::with_capacity(board.area()), first_squares: Vec::new() };
        for square in board.squares() {
            let first = symmetry.first(board, square);
            if first == square {
                orbits.state_of_square.push(orbits.first_squares.len() as State);
                orbits.first_squares.push(square);
            } else {
                orbits.state_of_square.push(orbits.state_of_square[board.index(first)]);
            }
        }
        orbits
    }
}

impl Chain {
    pub fn cost(case: &Case, outside: Outside, orbits: bool) -> Cost {
        let (squares, off_board) = (case.board().area() as f64, outside.most_states(case));
        let moves = f64::from(case.knight().move_count());
        let bytes = if orbits { 8.0 * squares } else { 0.0 };
        Cost::new(squares * moves * 2.0 + off_board * 100.0, bytes + off_board * 16.0, off_board * 80.0)
    }

    /// The legal walk on single squares.
    pub fn legal(case: &Case) -> Self {
        Self::new(case, Outside::None, Symmetry::None)
    }

    pub fn new(case: &Case, outside: Outside, symmetry: Symmetry) -> Self {
        let board = case.board();
        let orbits = (!matches!(symmetry, Symmetry::None)).then(|| Orbits::new(board, &symmetry));
        let moves = case.knight().moves().into_iter().map(|step| board.shortened(step)).collect();
        let mut chain = Self { board, moves, outside, symmetry, orbits, off_board: vec![], sink_feeders: vec![] };
        let falls = |from: Square| chain.landings(from).filter(|&square| !board.contains(square));
        let mut off_board: Vec<Square> = match outside {
            Outside::None => vec![],
            Outside::Sink => {
                let feeds = |&state: &State| falls(chain.board_square(state)).next().is_some();
                chain.sink_feeders = (0..chain.board_states()).filter(feeds).collect();
                vec![]
            }
            Outside::Landings => board.squares().flat_map(falls).collect(),
            Outside::Rim => {
                let whole = Grid::with_margin(board, case.rim(), |_| ());
                whole.iter().map(|(square, ())| square).filter(|&square| !board.contains(square)).collect()
            }
        };
        off_board.retain(|&square| chain.symmetry.first(board, square) == square);
        off_board.sort_unstable();
        off_board.dedup();
        chain.off_board = off_board;
        chain
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn outside(&self) -> Outside {
        self.outside
    }

    pub fn is_folded(&self) -> bool {
        self.orbits.is_some()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// On-board states, which come first.
    pub fn board_states(&self) -> State {
        self.orbits.as_ref().map_or(self.board.area(), |orbits| orbits.first_squares.len()) as State
    }

    pub fn states(&self) -> State {
        self.board_states() + self.off_board.len() as State + State::from(self.outside == Outside::Sink)
    }

    #[inline]
    fn board_square(&self, state: State) -> Square {
        match &self.orbits {
            None => self.board.square(state as usize),
            Some(orbits) => orbits.first_squares[state as usize],
        }
    }

    /// The square that a state is named after. The sink has none.
    #[inline]
    pub fn square(&self, state: State) -> Option<Square> {
        match state.checked_sub(self.board_states()) {
            None => Some(self.board_square(state)),
            Some(past) => self.off_board.get(past as usize).copied(),
        }
    }

    /// `x,y`, or `off` for the sink.
    pub fn name(&self, state: State) -> String {
        let name = |Square { x, y }| [itoa::Buffer::new().format(x), ",", itoa::Buffer::new().format(y)].concat();
        self.square(state).map_or_else(|| "off".to_owned(), name)
    }

    /// The state of a square that is on the board.
    #[inline]
    pub fn board_state(&self, square: Square) -> State {
        let index = self.board.index(square);
        self.orbits.as_ref().map_or(index as State, |orbits| orbits.state_of_square[index])
    }

    #[inline]
    pub fn state(&self, square: Square) -> Option<State> {
        if self.board.contains(square) { Some(self.board_state(square)) } else { self.outside_state(square) }
    }

    fn outside_state(&self, square: Square) -> Option<State> {
        let past = match self.outside {
            Outside::None => return None,
            Outside::Sink => 0,
            _ => self.off_board.binary_search(&self.symmetry.first(self.board, square)).ok()?,
        };
        Some(self.board_states() + past as State)
    }

    fn landings(&self, from: Square) -> impl Iterator<Item = Square> {
        self.moves.iter().map(move |&step| self.board.step(from, step))
    }

    /// The on-board states one move from an on-board one, once for each move.
    #[inline]
    pub fn on_board_neighbours(&self, state: State) -> impl Iterator<Item = State> {
        let landings = self.landings(self.board_square(state));
        landings.filter(|&square| self.board.contains(square)).map(|square| self.board_state(square))
    }

    /// Fills `row` with the arcs out of `state`, in state order, and returns the number of moves
    /// that they share. An absorbing state, like a knight with no legal move, has one loop.
    pub fn transitions(&self, state: State, row: &mut Vec<Transition>) -> u32 {
        row.clear();
        if state < self.board_states() {
            let targets = self.landings(self.board_square(state)).filter_map(|square| self.state(square));
            targets.for_each(|to| row.push(Transition { to, moves: 1 }));
        }
        if row.is_empty() {
            row.push(Transition { to: state, moves: 1 });
        }
        let total = row.len() as u32;
        if !row.is_sorted_by(|first, second| first.to < second.to) {
            row.sort_unstable_by_key(|arc| arc.to);
            row.dedup_by(|later, kept| {
                let same = later.to == kept.to;
                kept.moves += u32::from(same);
                same
            });
        }
        total
    }
}

/// The states one move away, once for each move. Absorbing loops are left out.
pub(crate) struct Neighbours<'a> {
    chain: &'a Chain,
    from: Square,
    moves: slice::Iter<'a, Move>,
    may_leave_board: bool,
    listed: slice::Iter<'a, State>,
}

impl Iterator for Neighbours<'_> {
    type Item = State;

    #[inline(always)]
    fn next(&mut self) -> Option<State> {
        let chain = self.chain;
        for &step in self.moves.by_ref() {
            let square = chain.board.step(self.from, step);
            if chain.board.contains(square) {
                return Some(chain.board_state(square));
            } else if self.may_leave_board {
                return chain.outside_state(square);
            }
        }
        self.listed.next().copied()
    }
}

impl GraphBase for Chain {
    type NodeId = State;
    type EdgeId = (State, State);
}

impl Visitable for Chain {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.states() as usize)
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        map.clear();
        map.grow(self.states() as usize);
    }
}

impl IntoNodeIdentifiers for &Chain {
    type NodeIdentifiers = Range<State>;

    fn node_identifiers(self) -> Range<State> {
        0..self.states()
    }
}

impl<'a> IntoNeighbors for &'a Chain {
    type Neighbors = Neighbours<'a>;

    #[inline(always)]
    fn neighbors(self, state: State) -> Neighbours<'a> {
        self.neighbors_directed(state, Direction::Outgoing)
    }
}

impl<'a> IntoNeighborsDirected for &'a Chain {
    type NeighborsDirected = Neighbours<'a>;

    /// Every move has its reverse, so the arcs into a square come from its on-board landings.
    #[inline(always)]
    fn neighbors_directed(self, state: State, direction: Direction) -> Neighbours<'a> {
        let outgoing = direction == Direction::Outgoing;
        let (from, moves, listed): (Square, &[Move], &[State]) = match self.square(state) {
            _ if outgoing && state >= self.board_states() => (Square::new(0, 0), &[], &[]),
            Some(square) => (square, &self.moves, &[]),
            None => (Square::new(0, 0), &[], &self.sink_feeders),
        };
        let may_leave_board = outgoing && self.outside != Outside::None;
        Neighbours { chain: self, from, moves: moves.iter(), may_leave_board, listed: listed.iter() }
    }
}
