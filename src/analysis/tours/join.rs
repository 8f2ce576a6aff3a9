//! Joins the cycles of a 2-factor into one: across rhombuses while it can, and then by random detours.

use petgraph::unionfind::UnionFind;

use super::cycles::Cycles;
use super::effort::Effort;
use super::factor::Factor;
use super::graph::{Graph, Node};
use super::trails::{Detour, Trails};

/// The cycles as sets of nodes, and how many there are. A sweep is much kinder to the cache than going round each.
fn cycle_sets(graph: &Graph, factor: &Factor) -> (UnionFind<Node>, usize) {
    let mut sets = UnionFind::new(graph.node_count());
    let mut count = 0;
    for node in graph.nodes() {
        for other in factor.links(node) {
            // Just one link of each cycle joins what is joined already.
            count += usize::from(other < node && !sets.union(other, node));
        }
    }
    (sets, count)
}

/// Wherever two cycles hold opposite sides of a rhombus of moves, takes its other sides instead, which makes them one.
/// Returns whether one cycle is left.
pub(super) fn join_across_rhombuses(graph: &Graph, factor: &mut Factor) -> bool {
    let (mut sets, mut count) = cycle_sets(graph, factor);
    for a in graph.nodes() {
        if count == 1 {
            break;
        }
        let mut own = sets.find_mut(a);
        for &b in graph.neighbours(a) {
            if b < a || sets.find_mut(b) == own {
                continue;
            }
            let mut corners = factor.links(a).into_iter().flat_map(|c| factor.links(b).map(|d| (c, d)));
            if let Some((c, d)) = corners.find(|&(c, d)| graph.has_edge(c, d)) {
                factor.unlink(a, c);
                factor.unlink(b, d);
                factor.link(a, b);
                factor.link(c, d);
                sets.union(a, b);
                own = sets.find_mut(a);
                count -= 1;
            }
        }
    }
    count == 1
}

/// What it costs to go once up or down a tree of [`Cycles`].
const STEPS_IN_A_TREE: usize = 16;

/// Reroutes links at random near the places where cycles meet, and keeps most changes only if they add no cycle.
pub(super) struct Joiner<'a> {
    graph: &'a Graph,
    pub cycles: Cycles,
    trails: Trails,
    /// Edges that ran between two cycles when last looked at.
    borders: Vec<(Node, Node)>,
    /// The tries since the borders were listed.
    tries: usize,
}

impl<'a> Joiner<'a> {
    pub fn new(graph: &'a Graph, factor: Factor) -> Self {
        Self { graph, cycles: Cycles::new(graph, factor), trails: Trails::new(graph), borders: Vec::new(), tries: 0 }
    }

    /// Whether one cycle is left. It gives up after `patience` steps that bring no new least count.
    pub fn join(&mut self, patience: u64, effort: &mut Effort<'_>) -> bool {
        let mut fewest = self.cycles.count;
        let mut last_gain = effort.spent();
        while self.cycles.count > 1 && !effort.is_spent() && effort.spent() - last_gain < patience {
            self.try_near_a_border(effort);
            if self.cycles.count < fewest {
                fewest = self.cycles.count;
                last_gain = effort.spent();
            }
        }
        self.cycles.count == 1
    }

    /// Links two cycles however far the mending must go, and however many others that makes.
    ///
    /// A cycle that short detours cannot reach is often the only hard one, and those made in its place are easy.
    pub fn break_in(&mut self, effort: &mut Effort<'_>) {
        if let Some((node, through)) = self.border(effort) {
            self.reroute(node, Detour { through, most_nodes: usize::MAX }, usize::MAX, effort);
            self.borders.clear();
        }
    }

    fn try_near_a_border(&mut self, effort: &mut Effort<'_>) {
        const FARTHEST_FROM_A_BORDER: usize = 3;
        const SMALLEST_SEARCH: usize = 8;
        const SEARCH_SIZES: u32 = 10;
        const TRIES_TO_A_SETBACK: usize = 10;
        let Some((mut node, _)) = self.border(effort) else { return };
        for _ in 0..effort.below(FARTHEST_FROM_A_BORDER + 1) {
            node = effort.pick(self.graph.neighbours(node));
        }
        let through = effort.pick(self.graph.neighbours(node));
        // Searches of twice the size are half as common, so each size has the same share of the time.
        let most_nodes = SMALLEST_SEARCH << effort.below(1 << SEARCH_SIZES).trailing_zeros().min(SEARCH_SIZES);
        let most_cycles = self.cycles.count + usize::from(effort.below(TRIES_TO_A_SETBACK) == 0);
        self.reroute(node, Detour { through, most_nodes }, most_cycles, effort);
    }

    /// A random edge between two cycles, or `None` if the one that it drew is so no longer.
    fn border(&mut self, effort: &mut Effort<'_>) -> Option<(Node, Node)> {
        const NODES_PER_TRY: usize = 4;
        if self.borders.is_empty() || self.tries * NODES_PER_TRY > self.graph.node_count() {
            self.list_borders(effort);
        }
        effort.spend(STEPS_IN_A_TREE);
        let place = effort.below(self.borders.len());
        let (a, b) = *self.borders.get(place)?;
        if self.cycles.root(a) == self.cycles.root(b) {
            self.borders.swap_remove(place);
            return None;
        }
        self.tries += 1;
        Some((a, b))
    }

    fn list_borders(&mut self, effort: &mut Effort<'_>) {
        let graph = self.graph;
        let labels = cycle_sets(graph, &self.cycles.factor).0.into_labeling();
        self.borders.clear();
        for a in graph.nodes() {
            // One for each node is enough, and bounds the memory.
            let across = graph.neighbours(a).iter().find(|&&b| labels[a as usize] != labels[b as usize]);
            self.borders.extend(across.map(|&b| (a, b)));
        }
        self.tries = 0;
        effort.spend(graph.arc_count());
    }

    /// Swaps one of a node's links for another edge and mends the rest, unless that leaves more than `most_cycles`.
    fn reroute(&mut self, node: Node, detour: Detour, most_cycles: usize, effort: &mut Effort<'_>) {
        let factor = &mut self.cycles.factor;
        if factor.has_link(node, detour.through) {
            return;
        }
        let dropped = effort.pick(&factor.links(node));
        factor.unlink(node, dropped);
        let is_found = self.trails.find(self.graph, factor, node, Some(detour), effort);
        factor.link(node, dropped);
        if !is_found {
            return;
        }
        let mut ring = std::mem::take(&mut self.trails.found);
        ring.push(dropped);
        let before = self.cycles.count;
        self.exchange(&ring[1..], &ring, effort);
        if self.cycles.count > most_cycles {
            self.exchange(&ring, &ring[1..], effort);
        } else if self.cycles.count >= before {
            // Where the cycles meet may have moved to the edges that were unlinked.
            self.borders.extend(ring[1..].chunks_exact(2).map(|edge| (edge[0], edge[1])));
        }
        self.trails.found = ring;
    }

    /// Both lists are of the ends of edges, in pairs.
    fn exchange(&mut self, unlinked: &[Node], linked: &[Node], effort: &mut Effort<'_>) {
        for edge in unlinked.chunks_exact(2) {
            self.cycles.unlink(edge[0], edge[1]);
        }
        for edge in linked.chunks_exact(2) {
            self.cycles.link(edge[0], edge[1]);
        }
        effort.spend(2 * STEPS_IN_A_TREE * linked.len());
    }
}
