//! Joins the cycles of a 2-factor into one: across rhombuses while it can, and then by random detours.

use petgraph::unionfind::UnionFind;

use super::cycles::Cycles;
use super::effort::Effort;
use super::factor::TwoFactor;
use super::graph::{Graph, Node};
use super::trails::{TrailDetour, Trails};

/// Returns the cycles as sets of nodes, and their number. A sweep has far fewer cache misses than a walk round each.
fn cycle_sets(graph: &Graph, factor: &TwoFactor) -> (UnionFind<Node>, usize) {
    let mut sets = UnionFind::new(graph.node_count());
    let mut count = 0;
    for node in graph.nodes() {
        for other in factor.links(node) {
            // Exactly one link of each cycle joins two nodes that are already in one set.
            count += usize::from(other < node && !sets.union(other, node));
        }
    }
    (sets, count)
}

/// Wherever two cycles hold opposite sides of a rhombus of moves, takes its other sides instead, which makes them one.
/// Returns whether one cycle is left.
pub(super) fn join_across_rhombuses(graph: &Graph, factor: &mut TwoFactor) -> bool {
    let (mut sets, mut count) = cycle_sets(graph, factor);
    for a in graph.nodes() {
        if count == 1 {
            break;
        }
        let mut set_of_a = sets.find_mut(a);
        for &b in graph.neighbours(a) {
            if b < a || sets.find_mut(b) == set_of_a {
                continue;
            }
            let mut corners = factor.links(a).into_iter().flat_map(|c| factor.links(b).map(|d| (c, d)));
            if let Some((c, d)) = corners.find(|&(c, d)| graph.has_edge(c, d)) {
                factor.unlink(a, c);
                factor.unlink(b, d);
                factor.link(a, b);
                factor.link(c, d);
                sets.union(a, b);
                set_of_a = sets.find_mut(a);
                count -= 1;
            }
        }
    }
    count == 1
}

/// Going once up or down a tree of [`Cycles`] counts as this many steps.
const STEPS_PER_TREE_WALK: usize = 16;

/// Reroutes links at random near the places where cycles meet, and keeps most changes only if they add no cycle.
pub(super) struct Joiner<'a> {
    graph: &'a Graph,
    pub cycles: Cycles,
    trails: Trails,
    /// These edges ran between two cycles when they were last checked.
    borders: Vec<(Node, Node)>,
    /// The number of tries since the borders were listed.
    tries: usize,
}

impl<'a> Joiner<'a> {
    pub fn new(graph: &'a Graph, factor: TwoFactor) -> Self {
        Self { graph, cycles: Cycles::new(graph, factor), trails: Trails::new(graph), borders: Vec::new(), tries: 0 }
    }

    /// Returns `true` if one cycle is left. It gives up after `patience` steps without a new lowest count of cycles.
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

    /// Links two cycles, however long the detour must be and however many other cycles that makes.
    ///
    /// A cycle that short detours cannot reach is often the only hard one, and those made in its place are easy.
    pub fn force_join(&mut self, effort: &mut Effort<'_>) {
        if let Some((node, through)) = self.pick_border(effort) {
            self.reroute(node, TrailDetour { through, max_nodes: usize::MAX }, usize::MAX, effort);
            self.borders.clear();
        }
    }

    fn try_near_a_border(&mut self, effort: &mut Effort<'_>) {
        const MAX_MOVES_FROM_BORDER: usize = 3;
        const MIN_SEARCH_NODES: usize = 8;
        const SEARCH_SIZES: u32 = 10;
        const TRIES_PER_ADDED_CYCLE: usize = 10;
        let Some((mut node, _)) = self.pick_border(effort) else { return };
        for _ in 0..effort.random_below(MAX_MOVES_FROM_BORDER + 1) {
            node = effort.random_item(self.graph.neighbours(node));
        }
        let through = effort.random_item(self.graph.neighbours(node));
        // Searches of twice the size are half as common, so each size has the same share of the time.
        let max_nodes = MIN_SEARCH_NODES << effort.random_below(1 << SEARCH_SIZES).trailing_zeros().min(SEARCH_SIZES);
        let max_cycles = self.cycles.count + usize::from(effort.random_below(TRIES_PER_ADDED_CYCLE) == 0);
        self.reroute(node, TrailDetour { through, max_nodes }, max_cycles, effort);
    }

    /// Returns a random edge between two cycles, or `None` if the edge that it picked now lies within one.
    fn pick_border(&mut self, effort: &mut Effort<'_>) -> Option<(Node, Node)> {
        const NODES_PER_TRY: usize = 4;
        if self.borders.is_empty() || self.tries * NODES_PER_TRY > self.graph.node_count() {
            self.list_borders(effort);
        }
        effort.spend(STEPS_PER_TREE_WALK);
        let index = effort.random_below(self.borders.len());
        let (a, b) = *self.borders.get(index)?;
        if self.cycles.root(a) == self.cycles.root(b) {
            self.borders.swap_remove(index);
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
            // One border for each node is enough, and bounds the memory.
            let across = graph.neighbours(a).iter().find(|&&b| labels[a as usize] != labels[b as usize]);
            self.borders.extend(across.map(|&b| (a, b)));
        }
        self.tries = 0;
        effort.spend(graph.arc_count());
    }

    /// Swaps one of a node's links for another edge and repairs the rest, unless that leaves more than `max_cycles`.
    fn reroute(&mut self, node: Node, detour: TrailDetour, max_cycles: usize, effort: &mut Effort<'_>) {
        let factor = &mut self.cycles.factor;
        if factor.has_link(node, detour.through) {
            return;
        }
        let dropped = effort.random_item(&factor.links(node));
        factor.unlink(node, dropped);
        let is_found = self.trails.find(self.graph, factor, node, Some(detour), effort);
        factor.link(node, dropped);
        if !is_found {
            return;
        }
        // The trail runs from `dropped` to `node`, so the dropped link closes it. Its edges are linked and unlinked in
        // turn: `ring` pairs up the ends of the first kind, and `ring[1..]` those of the second.
        let mut ring = std::mem::take(&mut self.trails.found);
        ring.push(dropped);
        let count_before = self.cycles.count;
        self.exchange(&ring[1..], &ring, effort);
        if self.cycles.count > max_cycles {
            self.exchange(&ring, &ring[1..], effort);
        } else if self.cycles.count >= count_before {
            // The cycles may now meet at the edges that were unlinked.
            self.borders.extend(ring[1..].chunks_exact(2).map(|edge| (edge[0], edge[1])));
        }
        self.trails.found = ring;
    }

    /// Unlinks some edges and links others. Both lists hold the ends of edges, in pairs.
    fn exchange(&mut self, unlinked: &[Node], linked: &[Node], effort: &mut Effort<'_>) {
        for edge in unlinked.chunks_exact(2) {
            self.cycles.unlink(edge[0], edge[1]);
        }
        for edge in linked.chunks_exact(2) {
            self.cycles.link(edge[0], edge[1]);
        }
        effort.spend(2 * STEPS_PER_TREE_WALK * linked.len());
    }
}
