//! A chain's classes, sorted into the few kinds that a reader needs, and a square whose moves make a good example.

use std::cmp::Reverse;
use std::collections::HashSet;

use petgraph::Direction;
use petgraph::visit::IntoNeighborsDirected;

use super::squares::Squares;
use crate::analysis::graph::chain::{Chain, Outside};
use crate::analysis::graph::classes::{Class, Classes};
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::{Case, Square};

/// A larger board gets no example, because one square's moves would be lost on it.
const MAX_SQUARES_WITH_EXAMPLE: usize = 10_000;
/// More lone squares than this are too common to single out.
const MAX_LONE_SQUARES: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClassKind {
    /// Squares of the board that moves join.
    Joined,
    /// A square that no move leaves.
    Stuck,
    /// A square that is left only by a fall.
    Isolated,
    /// A state off the board where a fall lands.
    Exit,
    /// A state off the board where no move lands.
    Unreached,
}

impl ClassKind {
    pub const ALL: [Self; 5] = [Self::Joined, Self::Stuck, Self::Isolated, Self::Exit, Self::Unreached];

    fn of(chain: &Chain, class: Class<'_>) -> Self {
        if class.is_outside() {
            let is_entered = chain.neighbors_directed(class.states()[0], Direction::Incoming).next().is_some();
            return if is_entered { Self::Exit } else { Self::Unreached };
        }
        if class.squares().next().is_some_and(|square| leads_elsewhere(chain, square)) {
            Self::Joined
        } else if class.is_closed() {
            Self::Stuck
        } else {
            Self::Isolated
        }
    }
}

fn landings(chain: &Chain, from: Square) -> impl Iterator<Item = Square> {
    chain.moves().iter().filter_map(move |&step| chain.surface().landing(from, step))
}

fn leads_elsewhere(chain: &Chain, from: Square) -> bool {
    landings(chain, from).any(|to| to != from)
}

/// The moves that the walk chooses among on one square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExampleMoves {
    pub from: Square,
    pub staying: u64,
    pub falling: u64,
    /// This is less than `staying` on a small board that wraps, where several moves land on one square.
    pub distinct_landings: u64,
}

/// Why the squares of a board form more than one class.
#[derive(Debug, Clone, Copy)]
pub(crate) enum SplitCause {
    CommonFactor(u32),
    KeepsColour,
    Cramped,
}

impl SplitCause {
    /// Returns the cause that the knight and the board's sides are enough to prove, given that the board is split.
    pub fn of(case: &Case) -> Option<Self> {
        let board = case.board();
        let survives_wrapping = |divisor: u32| {
            (!board.wraps_x() || board.width().is_multiple_of(divisor))
                && (!board.wraps_y() || board.height().is_multiple_of(divisor))
        };
        let factor = case.knight().common_factor();
        let keeps_colour = case.knight().parts().iter().all(|(a, b)| a % 2 == b % 2);
        if factor > 1 && survives_wrapping(factor) {
            Some(Self::CommonFactor(factor))
        } else if keeps_colour && survives_wrapping(2) {
            Some(Self::KeepsColour)
        } else if factor == 1 && !keeps_colour && !board.wraps_x() && !case.has_blocks() {
            Some(Self::Cramped)
        } else {
            None
        }
    }
}

pub(crate) struct ClassFacts<'a> {
    pub classes: &'a Classes,
    pub chain: &'a Chain,
    /// Some class on the board has no way out. Where there are falls, only a torus can have such a class.
    pub has_closed_class: bool,
    /// The squares that lead to no other square of the board, if they are a few exceptions.
    pub lone_squares: Option<Squares>,
    kinds: Vec<ClassKind>,
    counts: [u64; ClassKind::ALL.len()],
}

impl<'a> ClassFacts<'a> {
    pub fn new(classes: &'a Classes) -> Self {
        let chain = classes.chain();
        let kinds: Vec<ClassKind> = classes.iter().map(|class| ClassKind::of(chain, class)).collect();
        let counts = ClassKind::ALL.map(|kind| kinds.iter().filter(|&&other| other == kind).count() as u64);
        let has_closed_class = classes.iter().any(|class| !class.is_outside() && class.is_closed());
        let facts = Self { classes, chain, has_closed_class, lone_squares: None, kinds, counts };
        Self { lone_squares: facts.find_lone_squares(), ..facts }
    }

    fn find_lone_squares(&self) -> Option<Squares> {
        let count = self.lone_count();
        if !(1..=MAX_LONE_SQUARES).contains(&count) || self.count(ClassKind::Joined) == 0 || self.chain.is_folded() {
            return None;
        }
        let lone = self.of_kind(ClassKind::Stuck).chain(self.of_kind(ClassKind::Isolated));
        Some(lone.flat_map(|(_, class)| class.squares()).collect())
    }

    pub fn kind(&self, class: u32) -> ClassKind {
        self.kinds[class as usize]
    }

    pub fn count(&self, kind: ClassKind) -> u64 {
        self.counts[kind as usize]
    }

    /// Returns the classes of one kind, with their numbers.
    pub fn of_kind(&self, kind: ClassKind) -> impl Iterator<Item = (u32, Class<'a>)> {
        (0..).zip(self.classes.iter()).filter(move |&(number, _)| self.kind(number) == kind)
    }

    /// Counts the squares that lead to no other square of the board.
    pub fn lone_count(&self) -> u64 {
        self.count(ClassKind::Stuck) + self.count(ClassKind::Isolated)
    }

    pub fn classes_on_board(&self) -> u64 {
        self.count(ClassKind::Joined) + self.lone_count()
    }

    pub fn has_falls(&self) -> bool {
        self.count(ClassKind::Exit) > 0
    }

    /// Finds the square that is the best example. It prefers an even mix of falls and other moves, then many moves,
    /// and then a square near the middle.
    pub fn example(&self) -> Option<ExampleMoves> {
        let chain = self.chain;
        if chain.board().area() > MAX_SQUARES_WITH_EXAMPLE || chain.is_folded() {
            return None;
        }
        let staying_and_falling = |from: Square| {
            let staying = landings(chain, from).count() as u64;
            (staying, if chain.outside() == Outside::None { 0 } else { chain.moves().len() as u64 - staying })
        };
        let candidates = chain.surface().squares().filter_map(|square| {
            let (staying, falling) = staying_and_falling(square);
            let leads_elsewhere = leads_elsewhere(chain, square);
            let merit = (leads_elsewhere, staying.min(falling), staying);
            (leads_elsewhere || falling > 0).then_some((square, merit))
        });
        let (from, _) =
            candidates.min_by_key(|&(square, merit)| (Reverse(merit), distance_from_middle(chain.board(), square)))?;
        let (staying, falling) = staying_and_falling(from);
        let distinct_landings = landings(chain, from).collect::<HashSet<Square>>().len() as u64;
        Some(ExampleMoves { from, staying, falling, distinct_landings })
    }
}
