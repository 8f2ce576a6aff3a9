//! Tours single tiles, and remembers the outcomes for later attempts.

use std::collections::{BTreeMap, BTreeSet};

use super::flow;
use super::tile::Tile;
use crate::analysis::tours::effort::Effort;
use crate::analysis::tours::ends::Ends;
use crate::analysis::tours::factor::TwoFactor;
use crate::analysis::tours::goal::Goal;
use crate::analysis::tours::graph::{Graph, Node};
use crate::analysis::tours::graph_of;
use crate::analysis::tours::solve::{Outcome, solve_from};
use crate::chess::{Board, Case, Knight, Square, Topology};

/// A plan says which tour a tile needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TilePlan {
    pub width: u32,
    pub height: u32,
    pub is_open: bool,
    /// An open tour must begin on this square of the tile, if there is one.
    pub start: Option<Square>,
}

pub(super) struct Tiles<'a> {
    knight: &'a Knight,
    /// All searching stops when the effort has spent this many steps.
    last_step: u64,
    found: BTreeMap<TilePlan, Tile>,
    failed: BTreeSet<TilePlan>,
}

impl<'a> Tiles<'a> {
    pub fn new(knight: &'a Knight, last_step: u64) -> Self {
        Self { knight, last_step, found: BTreeMap::new(), failed: BTreeSet::new() }
    }

    /// Returns a tile for each plan, or `None` as soon as one fails.
    pub fn tour_all(&mut self, plans: Vec<TilePlan>, effort: &mut Effort<'_>) -> Option<&BTreeMap<TilePlan, Tile>> {
        if plans.iter().any(|plan| self.failed.contains(plan)) {
            return None;
        }
        self.found.retain(|plan, _| plans.contains(plan));
        for plan in plans {
            if self.found.contains_key(&plan) {
                continue;
            }
            let Some(tile) = self.search(plan, effort) else {
                self.failed.insert(plan);
                return None;
            };
            self.found.insert(plan, tile);
        }
        Some(&self.found)
    }

    fn search(&self, TilePlan { width, height, is_open, start }: TilePlan, effort: &mut Effort<'_>) -> Option<Tile> {
        let steps_left = self.last_step.checked_sub(effort.spent())?;
        let board = Board::new(width, height, Topology::Bounded).ok()?;
        let case = Case::new(self.knight.clone(), board, start.unwrap_or(Square::new(0, 0))).ok()?;
        let (colouring, numbering, graph, first) = graph_of(&case, |_| true, effort);
        let start = start.and(Some(first));
        let goal = Goal { numbering: &numbering, graph: &graph, colouring: &colouring, is_open, start };
        let larger = goal.check_counts().ok()?;
        let nodes = if is_open {
            let ends = Ends::new(&graph, &colouring, larger, start);
            ends.opened(cycle(&ends.closed_graph(), |node| ends.colour(node), steps_left, effort)?)
        } else {
            cycle(&graph, |node| colouring.of(node), steps_left, effort)?
        };
        let squares = nodes.into_iter().map(|node| numbering.square(node)).collect();
        Some(Tile::new(board, squares, &self.knight.move_list(), is_open))
    }
}

/// Returns a cycle through every node. The search is short, since a wider tile is a better bet than a long search.
fn cycle(
    graph: &Graph,
    colour: impl Fn(Node) -> Option<bool> + Copy,
    max_steps: u64,
    effort: &mut Effort<'_>,
) -> Option<Vec<Node>> {
    const MIN_STEPS: u64 = 500_000;
    const STEPS_PER_ARC: u64 = 20;
    let mut factor = TwoFactor::greedy(graph);
    if colour(0).is_some() {
        factor = flow::complete(graph, |node| colour(node) == Some(true), factor, effort)?;
    }
    let steps = max_steps.min(MIN_STEPS + STEPS_PER_ARC * graph.arc_count() as u64);
    match solve_from(factor, graph, colour, steps, effort) {
        Outcome::Found(cycle) => Some(cycle),
        _ => None,
    }
}
