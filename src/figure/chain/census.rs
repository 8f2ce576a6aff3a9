//! A chain's classes sorted into the few kinds that a reader needs, and the square whose moves are picked out.

use std::cmp::Reverse;
use std::collections::HashSet;

use petgraph::Direction;
use petgraph::visit::IntoNeighborsDirected;

use crate::analysis::graph::chain::{Chain, Outside};
use crate::analysis::graph::classes::{Class, Classes};
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::Square;

/// On a larger board one square's moves would be lost anyway.
const MAX_SQUARES_WITH_EXAMPLE: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Squares of the board that moves join.
    Roaming,
    /// A square that no move leaves.
    Stuck,
    /// A square that is left only by a fall.
    Isolated,
    /// Off the board, where a fall lands.
    Exit,
    /// Off the board, where no move lands.
    Untouched,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Roaming, Self::Stuck, Self::Isolated, Self::Exit, Self::Untouched];

    fn of(chain: &Chain, class: Class<'_>) -> Self {
        if class.is_outside() {
            let is_entered = chain.neighbors_directed(class.states()[0], Direction::Incoming).next().is_some();
            return if is_entered { Self::Exit } else { Self::Untouched };
        }
        if class.squares().next().is_some_and(|square| Moves::of(chain, square).lead_on) {
            Self::Roaming
        } else if class.is_closed() {
            Self::Stuck
        } else {
            Self::Isolated
        }
    }
}

/// The moves that the walk chooses among on one square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Moves {
    pub from: Square,
    pub staying: u64,
    pub falling: u64,
    /// Whether any reaches another square of the board.
    lead_on: bool,
}

impl Moves {
    fn of(chain: &Chain, from: Square) -> Self {
        let landings = || chain.moves().iter().filter_map(|&step| chain.surface().landing(from, step));
        let staying = landings().count() as u64;
        let falling = if chain.outside() == Outside::None { 0 } else { chain.moves().len() as u64 - staying };
        Self { from, staying, falling, lead_on: landings().any(|to| to != from) }
    }

    /// On a small board that wraps, several moves land on one square.
    pub fn distinct_landings(self, chain: &Chain) -> u64 {
        let landings = chain.moves().iter().filter_map(|&step| chain.surface().landing(self.from, step));
        landings.collect::<HashSet<Square>>().len() as u64
    }
}

pub(crate) struct Census<'a> {
    pub classes: &'a Classes,
    pub chain: &'a Chain,
    kinds: Vec<Kind>,
    counts: [u64; Kind::ALL.len()],
}

impl<'a> Census<'a> {
    pub fn new(classes: &'a Classes) -> Self {
        let chain = classes.chain();
        let kinds: Vec<Kind> = classes.iter().map(|class| Kind::of(chain, class)).collect();
        let counts = Kind::ALL.map(|kind| kinds.iter().filter(|&&other| other == kind).count() as u64);
        Self { classes, chain, kinds, counts }
    }

    pub fn kind(&self, class: u32) -> Kind {
        self.kinds[class as usize]
    }

    pub fn count(&self, kind: Kind) -> u64 {
        self.counts[kind as usize]
    }

    /// The classes of one kind, with their numbers.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (u32, Class<'a>)> {
        (0..).zip(self.classes.iter()).filter(move |&(number, _)| self.kind(number) == kind)
    }

    /// The number of classes on the board.
    pub fn on_board(&self) -> u64 {
        self.count(Kind::Roaming) + self.count(Kind::Stuck) + self.count(Kind::Isolated)
    }

    /// Whether some class on the board has no way out. Where there are falls, only a torus can have one.
    pub fn has_closed_class(&self) -> bool {
        self.classes.iter().any(|class| !class.is_outside() && class.is_closed())
    }

    pub fn has_falls(&self) -> bool {
        self.count(Kind::Exit) > 0
    }

    /// The squares from which no other square of the board can be reached.
    pub fn lone_squares(&self) -> impl Iterator<Item = Square> {
        self.of_kind(Kind::Stuck).chain(self.of_kind(Kind::Isolated)).flat_map(|(_, class)| class.squares())
    }

    /// The square that shows most: as many falls as other moves, then many moves, then a place near the middle.
    pub fn example(&self) -> Option<Moves> {
        let board = self.chain.board();
        if board.area() > MAX_SQUARES_WITH_EXAMPLE || self.chain.is_folded() {
            return None;
        }
        let merit = |moves: &Moves| (moves.lead_on, moves.staying.min(moves.falling), moves.staying);
        let candidates = self.chain.surface().squares().map(|square| Moves::of(self.chain, square));
        candidates
            .filter(|moves| moves.lead_on || moves.falling > 0)
            .min_by_key(|moves| (Reverse(merit(moves)), distance_from_middle(board, moves.from)))
    }
}
