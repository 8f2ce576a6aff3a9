//! Alternating trails, whose edges are unlinked and linked in turn. Swapping the two kinds changes the number of links
//! only at a trail's ends.
//!
//! With two colours, the search finds such a trail if there is one. Without them, it may miss one that runs round an
//! odd cycle, so its failure proves nothing.

use super::effort::Effort;
use super::factor::TwoFactor;
use super::graph::{Graph, NO_NODE, Node};

/// A detour fixes the first link of a trail, and may keep the search near where it starts.
#[derive(Clone, Copy)]
pub(super) struct TrailDetour {
    /// The first new link must go to this node.
    pub through: Node,
    pub max_nodes: usize,
}

/// A visit is a node that the search has left one link short.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    /// The node lost its link to this neighbour.
    lost: Node,
    /// The queue index of the visit whose node took that neighbour.
    parent: u32,
}

/// A breadth-first search for trails, which keeps its buffers from one search to the next.
pub(super) struct Trails {
    is_seen: Vec<bool>,
    queue: Vec<Visit>,
    /// These are the nodes of the last trail found, from its far end back to where the search began. Its first edge is
    /// to be linked, its second unlinked, and so on.
    pub found: Vec<Node>,
}

impl Trails {
    pub fn new(graph: &Graph) -> Self {
        Self { is_seen: vec![false; graph.node_count()], queue: Vec::new(), found: Vec::new() }
    }

    /// Gives every node its two links. The error is the first node for which it finds no way.
    pub fn complete(&mut self, graph: &Graph, factor: &mut TwoFactor, effort: &mut Effort<'_>) -> Result<(), Node> {
        effort.spend(graph.node_count());
        for node in graph.nodes() {
            while factor.lacks_link(node) {
                if effort.is_spent() || !self.find(graph, factor, node, None, effort) {
                    return Err(node);
                }
                // A trail's edges alternate between one to link and one to unlink, so only its two ends gain a link.
                for edge in self.found[1..].chunks_exact(2) {
                    factor.unlink(edge[0], edge[1]);
                }
                for edge in self.found.chunks_exact(2) {
                    factor.link(edge[0], edge[1]);
                }
            }
        }
        Ok(())
    }

    /// Looks for a trail from `first` to a node that is also short of a link, and returns `true` if it finds one.
    pub fn find(
        &mut self,
        graph: &Graph,
        factor: &TwoFactor,
        first: Node,
        detour: Option<TrailDetour>,
        effort: &mut Effort<'_>,
    ) -> bool {
        /// A detour tries at most this many of a node's neighbours, since an open tour's ends have half the board.
        const MAX_TRIED: usize = 32;

        for visit in self.queue.drain(..) {
            self.is_seen[visit.node as usize] = false;
        }
        self.visit(Visit { node: first, lost: NO_NODE, parent: 0 });
        let max_nodes = detour.map_or(usize::MAX, |detour| detour.max_nodes);
        let mut queue_index = 0;
        while queue_index < self.queue.len().min(max_nodes) {
            let node = self.queue[queue_index].node;
            let mut neighbours = graph.neighbours(node);
            if let Some(detour) = &detour {
                if queue_index == 0 {
                    neighbours = std::slice::from_ref(&detour.through);
                } else if neighbours.len() > MAX_TRIED {
                    neighbours = &neighbours[effort.random_below(neighbours.len() - MAX_TRIED + 1)..][..MAX_TRIED];
                }
            }
            effort.spend(2 * neighbours.len() + 1);
            // Testing all the neighbours without stopping early lets the processor overlap the reads of their links.
            let is_near_an_end = neighbours.iter().fold(false, |is_near, &other| is_near | factor.lacks_link(other));
            let (later, sooner) = neighbours.split_at(effort.random_below(neighbours.len()));
            for &other in sooner.iter().chain(later).filter(|&&other| !factor.has_link(node, other)) {
                // A trail that returns to `first` gives it a link at each end, so it must lack both.
                let has_room =
                    if other == first { factor.links(first) == [NO_NODE; 2] } else { factor.lacks_link(other) };
                if is_near_an_end && has_room && self.trace(queue_index, other, effort) {
                    return true;
                }
                for loser in factor.links(other) {
                    if loser != NO_NODE && !self.is_seen[loser as usize] {
                        self.visit(Visit { node: loser, lost: other, parent: queue_index as u32 });
                    }
                }
            }
            queue_index += 1;
        }
        false
    }

    fn visit(&mut self, visit: Visit) {
        self.is_seen[visit.node as usize] = true;
        self.queue.push(visit);
    }

    /// Follows the search back from `last`, and returns `true` if that trail uses no edge twice.
    fn trace(&mut self, mut queue_index: usize, last: Node, effort: &mut Effort<'_>) -> bool {
        self.found.clear();
        self.found.push(last);
        while queue_index > 0 {
            let Visit { node, lost, parent } = self.queue[queue_index];
            self.found.extend([node, lost]);
            queue_index = parent as usize;
        }
        self.found.push(self.queue[0].node);
        effort.spend(4 * self.found.len());
        let mut edges: Vec<_> =
            self.found.windows(2).map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).collect();
        edges.sort_unstable();
        edges.windows(2).all(|pair| pair[0] != pair[1])
    }
}
