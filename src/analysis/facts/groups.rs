//! The classes that moves join, which pictures call groups: which to show, and the routes that prove what they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::classes::{ClassFacts, ClassKind};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::{Case, Move, Square};

/// A search from one square is made only if the case has at most this many squares × moves.
const MAX_SEARCHED_MOVES: usize = 2_000_000;
/// The search from every square for the longest journey may try this many moves in all.
const MAX_JOURNEY_MOVES: usize = 2_000_000;
/// A bridge is sought only if the case has at most this many squares × moves.
const MAX_BRIDGED_MOVES: usize = 40_000;

fn moves_of_all_squares(case: &Case) -> usize {
    case.board().area().saturating_mul(case.knight().move_count() as usize)
}

/// Returns the groups from the largest down, but with the one to single out second, because the second colour stands
/// out. Among three or more that is the largest, unless it holds most of the board and so is no exception.
pub(crate) fn in_colour_order(facts: &ClassFacts<'_>) -> Vec<u32> {
    let size = |class: u32| facts.classes.class(class).size();
    let mut groups: Vec<u32> = facts.of_kind(ClassKind::Joined).map(|(class, _)| class).collect();
    groups.sort_by_key(|&class| Reverse(size(class)));
    if groups.len() > 2 && 2 * size(groups[0]) <= facts.chain.board_states() as usize {
        groups.swap(0, 1);
    }
    groups
}

/// Returns at most `count` of `groups`, the largest first, with as many different sizes as there can be.
pub(crate) fn samples(facts: &ClassFacts<'_>, groups: &[u32], count: usize) -> Vec<u32> {
    let size = |class: u32| facts.classes.class(class).size();
    let mut sizes = BTreeSet::new();
    let (new, repeated): (Vec<u32>, Vec<u32>) = groups.iter().partition(|&&class| sizes.insert(size(class)));
    let mut samples: Vec<u32> = new.into_iter().chain(repeated).take(count).collect();
    samples.sort_by_key(|&class| Reverse(size(class)));
    samples
}

/// Counts the pairs of a group's squares that a move joins.
pub(crate) fn link_count(facts: &ClassFacts<'_>, group: u32) -> u64 {
    let links_from = |&state: &u32| {
        facts.chain.on_board_neighbours(state).filter(|&other| other > state).collect::<BTreeSet<u32>>().len() as u64
    };
    facts.classes.class(group).states().iter().map(links_from).sum()
}

/// The fewest moves from one square to the rest of its group.
pub(crate) struct Spread {
    pub from: Square,
    pub distances: Distances,
}

impl Spread {
    /// Returns `None` if the board is too large to search for the sake of a picture.
    pub fn new(case: &Case, from: Square) -> Option<Self> {
        if moves_of_all_squares(case) > MAX_SEARCHED_MOVES {
            return None;
        }
        let case = Case::on(case.knight().clone(), case.surface().clone(), from).ok()?;
        Some(Self { from, distances: Distances::new(&case, &|_| {}) })
    }

    /// Starts on the group's square nearest the middle.
    pub fn from_middle(case: &Case, facts: &ClassFacts<'_>, group: u32) -> Option<Self> {
        let squares = facts.classes.class(group).squares();
        Self::new(case, squares.min_by_key(|&square| distance_from_middle(case.board(), square))?)
    }

    fn route_to(&self, case: &Case, to: Square) -> Option<Journey> {
        let moves = case.knight().move_list();
        let mut leaps = Vec::new();
        let mut square = to;
        for distance in (0..self.distances.to(to)?).rev() {
            let back = |step: &Move| case.landing(square, Move { dx: -step.dx, dy: -step.dy });
            let nearer = |step: &Move| {
                back(step).filter(|&before| self.distances.to(before) == Some(distance)).map(|before| (before, *step))
            };
            let (before, step) = moves.iter().find_map(nearer)?;
            leaps.push((before, step));
            square = before;
        }
        leaps.reverse();
        Some(Journey { from: self.from, to, leaps })
    }

    /// Returns a shortest route to a square beside the start, if that takes more than one move.
    pub fn step_aside(&self, case: &Case) -> Option<Journey> {
        let beside = [Move { dx: 1, dy: 0 }, Move { dx: 0, dy: 1 }].map(|step| case.landing(self.from, step));
        self.route_to(case, beside.into_iter().flatten().next()?).filter(|journey| journey.leaps.len() > 1)
    }
}

/// A shortest route between two squares.
pub(crate) struct Journey {
    pub from: Square,
    pub to: Square,
    /// Each move, with the square that it leaves.
    pub leaps: Vec<(Square, Move)>,
}

impl Journey {
    /// Returns a route between two squares that are as many moves apart as any, or `None` on a large board.
    pub fn longest(case: &Case) -> Option<Self> {
        if moves_of_all_squares(case).saturating_mul(case.square_count()) > MAX_JOURNEY_MOVES {
            return None;
        }
        let spreads = case.squares().filter_map(|from| Spread::new(case, from));
        let spread = spreads.min_by_key(|spread| Reverse(spread.distances.depth()))?;
        let farthest = case.squares().max_by_key(|&square| spread.distances.to(square))?;
        spread.route_to(case, farthest)
    }
}

/// A square that the board lacks, and that is one move from each of two groups.
pub(crate) struct Bridge {
    pub square: Square,
    /// A square of each group, with its move onto the bridge.
    pub ends: [(Square, Move); 2],
}

impl Bridge {
    /// Finds the bridge that lies nearest the board.
    pub fn find(case: &Case, facts: &ClassFacts<'_>) -> Option<Self> {
        if moves_of_all_squares(case) > MAX_BRIDGED_MOVES {
            return None;
        }
        let board = case.board();
        // Each square that the board lacks, keyed by y and then x, has one move onto it from each group that has any.
        let mut entries: BTreeMap<(i64, i64), BTreeMap<u32, (Square, Move)>> = BTreeMap::new();
        for (group, class) in facts.of_kind(ClassKind::Joined) {
            for from in class.squares() {
                for &step in facts.chain.moves().iter().filter(|&&step| case.landing(from, step).is_none()) {
                    let Square { x, y } = board.step(from, step);
                    entries.entry((y, x)).or_default().entry(group).or_insert((from, step));
                }
            }
        }
        let bridges = entries.into_iter().filter_map(|((y, x), groups)| {
            let mut ends = groups.into_values();
            Some(Self { square: Square::new(x, y), ends: [ends.next()?, ends.next()?] })
        });
        bridges.min_by_key(|bridge| {
            let (x, y) = board.overshoot(std::iter::once(bridge.square));
            (x + y, distance_from_middle(board, bridge.square))
        })
    }
}
