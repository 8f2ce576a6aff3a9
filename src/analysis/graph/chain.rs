//! The transition graph. It stores no arcs: petgraph walks it through the `visit` traits.

use std::ops::Range;
use std::slice;

use fixedbitset::FixedBitSet;
use petgraph::Direction;
use petgraph::visit::{GraphBase, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, Visitable};

use super::symmetry::Symmetry;
use super::symmetry::whole::{orbit_count, rim_orbit_count};
use crate::analysis::{Cost, LOOKUP};
use crate::chess::{Board, Case, Grid, Move, Square, Surface};
use crate::error::Result;
use crate::limits;
use crate::text::parse::choice;

/// What lies beyond the board, which decides the Markov chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// Nothing lies beyond the board. This is the legal walk, which picks among the moves that stay on it.
    None,
    /// The falling walk ends in one absorbing state.
    Sink,
    /// The falling walk has an absorbing state for each off-board square that a move lands on.
    Landings,
    /// The falling walk has an absorbing state for each blocked square, and for each square of a margin one leap wide.
    Rim,
}

choice!(Outside, "outside": None = "none", Sink = "sink", Landings = "landings", Rim = "rim");

impl Outside {
    /// Returns an upper bound on the off-board states of the case's chain.
    pub(crate) fn max_states(self, case: &Case) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Sink => 1.0,
            Self::Landings => {
                let all_moves = case.square_count() as f64 * f64::from(case.knight().move_count());
                case.rim_area().min(all_moves)
            }
            Self::Rim => case.rim_area(),
        }
    }

    /// Returns an upper bound on the off-board states when symmetric states are merged.
    pub(crate) fn max_orbits(self, case: &Case) -> f64 {
        let Some(board) = case.surface().whole() else { return self.max_states(case) };
        match self {
            Self::None | Self::Sink => self.max_states(case),
            Self::Landings => {
                let all_moves = orbit_count(board) as f64 * f64::from(case.knight().move_count());
                rim_orbit_count(case, board).min(all_moves)
            }
            Self::Rim => rim_orbit_count(case, board),
        }
    }

    pub(crate) fn check(self, case: &Case) -> Result<()> {
        let subject = || format!("the rim of the {} on {}", case.knight().in_words(), case.surface());
        limits::OUTSIDE.check(self.max_states(case), subject)
    }
}

/// States are numbered with the on-board ones first and the outside ones after them, each by y and then x.
pub(crate) type State = u32;

/// A transition is an arc to another state, with the number of moves that lead there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transition {
    pub to: State,
    pub moves: u32,
}

#[derive(Debug)]
pub(crate) struct Chain {
    surface: Surface,
    moves: Vec<Move>,
    /// No move is longer than this along either axis.
    longest_step: i64,
    outside: Outside,
    symmetry: Symmetry,
    is_folded: bool,
    /// The numbering is `None` when a state's number is simply its square's index on the board.
    numbering: Option<Numbering>,
    /// This lists the square of each outside state, in order. The sink has none.
    off_board: Vec<Square>,
    /// These states have a move into the sink. They are listed because the sink has no square to step back from.
    sink_feeders: Vec<State>,
}

/// A board that is folded or lacks squares has a state for each orbit, which is named after the orbit's first square.
#[derive(Debug)]
struct Numbering {
    /// Blocked squares have [`State::MAX`].
    state_of_square: Vec<State>,
    /// Each state's first square is stored as its index on the board.
    first_squares: Vec<u32>,
}

impl Numbering {
    fn new(surface: &Surface, symmetry: &Symmetry) -> Self {
        let board = surface.board();
        let mut state_of_square = vec![State::MAX; board.area()];
        let mut first_squares = Vec::new();
        for square in surface.squares() {
            let index = board.index(square);
            let first = symmetry.first(square);
            if first == square {
                state_of_square[index] = first_squares.len() as State;
                first_squares.push(index as u32);
            } else {
                state_of_square[index] = state_of_square[board.index(first)];
            }
        }
        Self { state_of_square, first_squares }
    }
}

impl Chain {
    /// `orbits` says that the chain is folded, so that it has one state for each set of symmetric squares.
    pub fn cost(case: &Case, outside: Outside, orbits: bool) -> Cost {
        const NUMBERING_BYTES_PER_SQUARE: f64 = 8.0;
        const KEPT_PER_OUTSIDE_STATE: f64 = 16.0;
        const SCRATCH_PER_OUTSIDE_STATE: f64 = 80.0;

        let squares = case.board().area() as f64;
        let outside_states = outside.max_states(case);
        let moves = f64::from(case.knight().move_count());
        let operations = (squares + outside_states * LOOKUP) * moves;
        let numbering_bytes = if orbits || case.has_blocks() { NUMBERING_BYTES_PER_SQUARE * squares } else { 0.0 };
        let kept = numbering_bytes + outside_states * KEPT_PER_OUTSIDE_STATE;
        Cost::new(operations, kept, outside_states * SCRATCH_PER_OUTSIDE_STATE)
    }

    /// Returns the chain of the legal walk, with a state for each square.
    pub fn legal(case: &Case) -> Self {
        Self::new(case, Outside::None, None)
    }

    /// Returns the chain with a state for each orbit of all the board's symmetries.
    pub fn folded(case: &Case, outside: Outside) -> Self {
        Self::new(case, outside, Some(Symmetry::of(case.surface())))
    }

    pub fn folded_if(case: &Case, outside: Outside, orbits: bool) -> Self {
        if orbits { Self::folded(case, outside) } else { Self::new(case, outside, None) }
    }

    /// Returns the chain with a state for each orbit of `symmetry`, or for each square if that is `None`.
    pub fn new(case: &Case, outside: Outside, symmetry: Option<Symmetry>) -> Self {
        let board = case.board();
        let is_folded = symmetry.is_some();
        let symmetry = symmetry.unwrap_or(Symmetry::None);
        let mut chain = Self {
            surface: case.surface().clone(),
            moves: case.knight().move_list().into_iter().map(|step| board.shortened(step)).collect(),
            longest_step: case.knight().longest_leap().into(),
            outside,
            numbering: (is_folded || case.has_blocks()).then(|| Numbering::new(case.surface(), &symmetry)),
            symmetry,
            is_folded,
            off_board: Vec::new(),
            sink_feeders: Vec::new(),
        };
        match outside {
            Outside::None => {}
            Outside::Sink => {
                let can_fall = |&state: &State| chain.falls(chain.board_square(state)).next().is_some();
                chain.sink_feeders = (0..chain.board_states()).filter(can_fall).collect();
            }
            Outside::Landings => {
                let landings = case.squares().flat_map(|from| chain.falls(from)).collect();
                chain.set_off_board(landings);
            }
            Outside::Rim => {
                let with_rim = Grid::with_margin(board, case.rim(), |_| ());
                let squares = with_rim.iter().map(|(square, ())| square);
                chain.set_off_board(squares.filter(|&square| !case.contains(square)).collect());
            }
        }
        chain
    }

    /// Makes one outside state for each orbit among `squares`.
    fn set_off_board(&mut self, mut squares: Vec<Square>) {
        squares.retain(|&square| self.symmetry.first(square) == square);
        squares.sort_unstable();
        squares.dedup();
        self.off_board = squares;
    }

    #[inline]
    pub fn board(&self) -> Board {
        self.surface.board()
    }

    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    pub fn outside(&self) -> Outside {
        self.outside
    }

    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the number of on-board states, which come first.
    pub fn board_states(&self) -> State {
        match &self.numbering {
            None => self.board().area() as State,
            Some(numbering) => numbering.first_squares.len() as State,
        }
    }

    pub fn states(&self) -> State {
        self.board_states() + self.off_board.len() as State + State::from(self.outside == Outside::Sink)
    }

    /// Returns the index on the board of the square that an on-board state is named after.
    #[inline]
    pub fn board_index(&self, state: State) -> usize {
        match &self.numbering {
            None => state as usize,
            Some(numbering) => numbering.first_squares[state as usize] as usize,
        }
    }

    #[inline]
    fn board_square(&self, state: State) -> Square {
        self.board().square(self.board_index(state))
    }

    /// Returns the square that a state is named after. The sink has none.
    #[inline]
    pub fn square(&self, state: State) -> Option<Square> {
        match state.checked_sub(self.board_states()) {
            None => Some(self.board_square(state)),
            Some(index) => self.off_board.get(index as usize).copied(),
        }
    }

    /// Returns `x,y`, or `off` for the sink.
    pub fn name(&self, state: State) -> String {
        let mut name = String::new();
        self.push_name(state, &mut name);
        name
    }

    pub fn push_name(&self, state: State, text: &mut String) {
        match self.square(state) {
            Some(Square { x, y }) => text.extend([itoa::Buffer::new().format(x), ",", itoa::Buffer::new().format(y)]),
            None => text.push_str("off"),
        }
    }

    /// Returns the state of a square, which must be on the board.
    #[inline]
    pub fn board_state(&self, square: Square) -> State {
        let index = self.board().index(square);
        match &self.numbering {
            None => index as State,
            Some(numbering) => numbering.state_of_square[index],
        }
    }

    #[inline]
    pub fn state(&self, square: Square) -> Option<State> {
        if self.surface.contains(square) { Some(self.board_state(square)) } else { self.outside_state(square) }
    }

    fn outside_state(&self, square: Square) -> Option<State> {
        let index = match self.outside {
            Outside::None => return None,
            Outside::Sink => 0,
            _ => self.off_board.binary_search(&self.symmetry.first(square)).ok()?,
        };
        Some(self.board_states() + index as State)
    }

    fn landings(&self, from: Square) -> impl Iterator<Item = Square> {
        self.moves.iter().map(move |&step| self.board().step(from, step))
    }

    /// Returns the off-board squares one move from `from`.
    fn falls(&self, from: Square) -> impl Iterator<Item = Square> {
        self.landings(from).filter(|&square| !self.surface.contains(square))
    }

    /// Counts the moves out of a state. Several may lead to the same one.
    pub fn move_count(&self, state: State) -> usize {
        self.neighbors(state).count()
    }

    /// Returns the on-board states one move from an on-board state, once for each move.
    #[inline]
    pub fn on_board_neighbours(&self, state: State) -> impl Iterator<Item = State> {
        let landings = self.landings(self.board_square(state));
        landings.filter(|&square| self.surface.contains(square)).map(|square| self.board_state(square))
    }

    /// Returns whether states are numbered as their squares are, and no move from this one passes an edge. An outside
    /// state fails, because its number lies past the top rank.
    #[inline]
    fn is_far_from_edges(&self, state: State) -> bool {
        let (board, margin) = (self.board(), self.longest_step);
        let Square { x, y } = board.square(state as usize);
        let is_inside = |coordinate: i64, side: u32| (margin..i64::from(side) - margin).contains(&coordinate);
        self.numbering.is_none() && is_inside(x, board.width()) && is_inside(y, board.height())
    }

    /// Fills `row` with the arcs out of `state`, in state order, and returns the total of their moves.
    /// An absorbing state, like a knight with no legal move, has one loop.
    pub fn transitions(&self, state: State, row: &mut Vec<Transition>) -> u32 {
        row.clear();
        if self.is_far_from_edges(state) {
            // The moves are sorted by y and then x, as the states are, and here no two land together.
            let width = i64::from(self.board().width());
            let landing = |step: &Move| (i64::from(state) + step.dy * width + step.dx) as State;
            row.extend(self.moves.iter().map(|step| Transition { to: landing(step), moves: 1 }));
            return row.len() as u32;
        }
        if state < self.board_states() {
            for square in self.landings(self.board_square(state)) {
                if let Some(to) = self.state(square) {
                    row.push(Transition { to, moves: 1 });
                }
            }
        }
        if row.is_empty() {
            row.push(Transition { to: state, moves: 1 });
        }
        let total = row.len() as u32;
        if !row.is_sorted_by(|first, second| first.to < second.to) {
            row.sort_unstable_by_key(|arc| arc.to);
            // Moves to the same state become one arc, which counts them.
            row.dedup_by(|later, kept| {
                let same = later.to == kept.to;
                kept.moves += u32::from(same);
                same
            });
        }
        total
    }
}

/// This iterator gives the states one move away, once for each move. It leaves out absorbing loops.
pub(crate) struct Neighbours<'a> {
    chain: &'a Chain,
    from: Square,
    moves: slice::Iter<'a, Move>,
    may_leave_board: bool,
    /// This is empty except when the iterator looks backwards from the sink.
    sink_feeders: slice::Iter<'a, State>,
}

impl Iterator for Neighbours<'_> {
    type Item = State;

    #[inline(always)]
    fn next(&mut self) -> Option<State> {
        let chain = self.chain;
        for &step in self.moves.by_ref() {
            let square = chain.board().step(self.from, step);
            if chain.surface.contains(square) {
                return Some(chain.board_state(square));
            } else if self.may_leave_board {
                return chain.outside_state(square);
            }
        }
        self.sink_feeders.next().copied()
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
        let mut neighbours = Neighbours {
            chain: self,
            from: Square::new(0, 0),
            moves: [].iter(),
            may_leave_board: outgoing && self.outside != Outside::None,
            sink_feeders: [].iter(),
        };
        // No move leaves an outside state.
        if outgoing && state >= self.board_states() {
            return neighbours;
        }
        match self.square(state) {
            Some(square) => {
                neighbours.from = square;
                neighbours.moves = self.moves.iter();
            }
            None => neighbours.sink_feeders = self.sink_feeders.iter(),
        }
        neighbours
    }
}
