//! A graph folded by a turn, so that each orbit is one node. Every symmetric tour folds into a cycle through all of
//! them.

use super::orbits::Orbits;
use crate::analysis::tours::effort::Effort;
use crate::analysis::tours::graph::{Colouring, Graph, NO_NODE, Node};

/// The direction in which the turned tour runs along the tour itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// One strand visits each orbit, and ends a turn away from where it began.
    Onward,
    /// One strand visits each orbit, between two crossings or from the middle square to a crossing.
    Reversed,
}

pub(super) struct Fold<'a> {
    whole: &'a Graph,
    orbits: &'a Orbits,
    direction: Direction,
    /// Each node of the whole graph folds into this node.
    folded_nodes: Vec<Node>,
    /// This holds one node of the whole graph for each orbit.
    members: Vec<Node>,
    pub graph: Graph,
    colouring: Colouring,
}

impl<'a> Fold<'a> {
    /// The turn must take every edge of `whole` to an edge. The orbits keep their order from the rim inwards, but are
    /// shuffled a little, so that each fold leads to another cycle.
    pub fn new(whole: &'a Graph, orbits: &'a Orbits, direction: Direction, effort: &mut Effort<'_>) -> Self {
        const SHUFFLED_TOGETHER: usize = 4;
        let mut members: Vec<Node> =
            whole.nodes().filter(|&node| orbits.copies(node).all(|copy| node <= copy)).collect();
        for run in members.chunks_mut(SHUFFLED_TOGETHER) {
            (1..run.len()).for_each(|index| run.swap(index, effort.random_below(index + 1)));
        }
        let mut folded_nodes = vec![NO_NODE; whole.node_count()];
        for (folded, &member) in (0..).zip(&members) {
            orbits.copies(member).for_each(|copy| folded_nodes[copy as usize] = folded);
        }

        // The hub is an extra node, which joins the two ends of a reversed tour's strand.
        let hub = members.len() as Node;
        let mut extra_edges = Vec::new();
        if direction == Direction::Reversed {
            let crossings = (0..hub).filter(|&node| orbits.has_crossing(whole, members[node as usize]));
            extra_edges.extend(crossings.map(|node| (node, hub)));
            // A node with just two edges forces the strand to end on the middle square.
            if let Some(middle) = orbits.middle() {
                extra_edges.extend([(hub, hub + 1), (folded_nodes[middle as usize], hub + 1)]);
            }
        }
        let node_count = extra_edges.last().map_or(hub, |&(_, last)| last + 1) as usize;
        let max_arcs = whole.arc_count() / orbits.turn.order() + 2 * extra_edges.len();
        let graph = Graph::new(node_count, max_arcs, |node, list| {
            let first = list.len();
            for &other in members.get(node as usize).map_or(&[][..], |&member| whole.neighbours(member)) {
                let other = folded_nodes[other as usize];
                if other != node && !list[first..].contains(&other) {
                    list.push(other);
                }
            }
            let both_ways = extra_edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            list.extend(both_ways.filter(|&(from, _)| from == node).map(|(_, to)| to));
        });
        effort.spend(whole.arc_count());
        let colouring = Colouring::new(&graph, 0);
        Self { whole, orbits, direction, folded_nodes, members, graph, colouring }
    }

    pub fn colour(&self, node: Node) -> Option<bool> {
        self.colouring.of(node)
    }

    pub fn is_connected(&self) -> bool {
        self.colouring.reached == self.graph.node_count()
    }

    /// Returns `true` if a dead end, or a colour with more nodes than the other, rules out a cycle through every node.
    pub fn fails_a_count(&self) -> bool {
        let count = |colour: bool| self.graph.nodes().filter(|&node| self.colour(node) == Some(colour)).count();
        count(false) != count(true) || self.graph.nodes().any(|node| self.graph.arcs(node).len() < 2)
    }

    /// Returns the symmetric tour that folds into this cycle, or `None` if its copies form several loops.
    pub fn unfold(&self, cycle: Vec<Node>) -> Option<Vec<Node>> {
        match self.direction {
            Direction::Onward => self.unfold_onward(&cycle),
            Direction::Reversed => self.unfold_reversed(cycle),
        }
    }

    /// Returns a path in the whole graph that visits these orbits in order.
    fn strand(&self, first: Node, rest: impl Iterator<Item = Node>) -> Option<Vec<Node>> {
        let mut strand = vec![self.members[first as usize]];
        for orbit in rest {
            let neighbours = self.whole.neighbours(strand[strand.len() - 1]);
            strand.push(*neighbours.iter().find(|&&next| self.folded_nodes[next as usize] == orbit)?);
        }
        Some(strand)
    }

    /// The copies of a strand form one loop only if it ends a single turn from its start, one way or the other.
    fn unfold_onward(&self, cycle: &[Node]) -> Option<Vec<Node>> {
        let orbits = self.orbits;
        let order = orbits.turn.order();
        let single_turns = [1, order - 1];
        let turns_made = |strand: &[Node]| {
            single_turns.into_iter().find(|&turns| orbits.turned(strand[0], turns) == strand[cycle.len()])
        };
        let mut strand = self.strand(cycle[0], cycle[1..].iter().chain(&cycle[..1]).copied())?;
        if turns_made(&strand).is_none() {
            // The strand ends an even number of turns from its start, and any one more turn makes that a single turn.
            // So where a node also has an edge to a turned copy of the next, the rest of the strand is turned.
            let mut forks = (1..strand.len()).flat_map(|step| single_turns.map(|turns| (step, turns)));
            let (step, turns) = forks
                .find(|&(step, turns)| self.whole.has_edge(strand[step - 1], orbits.turned(strand[step], turns)))?;
            strand[step..].iter_mut().for_each(|node| *node = orbits.turned(*node, turns));
        }
        let turns = turns_made(&strand)?;
        let copy = |index: usize| strand[1..].iter().map(move |&node| orbits.turned(node, index * turns % order));
        Some((0..order).flat_map(copy).collect())
    }

    fn unfold_reversed(&self, mut cycle: Vec<Node>) -> Option<Vec<Node>> {
        let hub = self.members.len() as Node;
        let hub_index = cycle.iter().position(|&node| node == hub)?;
        cycle.rotate_left(hub_index);
        cycle.retain(|&node| node < hub);
        let strand = self.strand(cycle[0], cycle[1..].iter().copied())?;
        // The middle square is its own copy, and must not be visited again.
        let back =
            strand.iter().rev().filter_map(|&node| Some(self.orbits.turned(node, 1)).filter(|&copy| copy != node));
        Some(strand.iter().copied().chain(back).collect())
    }
}
