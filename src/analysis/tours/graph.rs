//! The plain graph in which tours are sought: no loops, no double edges and no geometry.

use std::ops::Range;

use rayon::prelude::*;

use crate::analysis::buffer::Buffer;

/// Squares are numbered from the rim inwards, which is all that the search knows of the board.
pub(super) type Node = u32;

pub(super) const NO_NODE: Node = Node::MAX;

/// Each edge is two arcs. A node's arcs are consecutive.
pub(super) struct Graph {
    first_arcs: Vec<u32>,
    /// The buffer may be longer than the arcs need.
    targets: Buffer<Node>,
}

impl Graph {
    /// `add_neighbours` pushes a node's neighbours onto the list that it is given.
    pub fn new(nodes: usize, max_arcs: usize, add_neighbours: impl Fn(Node, &mut Vec<Node>)) -> Self {
        let mut first_arcs = Vec::with_capacity(nodes + 1);
        let mut targets = Vec::with_capacity(max_arcs);
        first_arcs.push(0);
        for node in 0..nodes {
            add_neighbours(node as Node, &mut targets);
            first_arcs.push(targets.len() as u32);
        }
        Self { first_arcs, targets: Buffer::Heap(targets) }
    }

    /// Builds the graph on all threads. No node may have more than `max_neighbours`.
    pub fn of_bounded_degree(
        nodes: usize,
        max_neighbours: usize,
        add_neighbours: impl Fn(Node, &mut Vec<Node>) + Sync,
    ) -> Self {
        const NODES_PER_BAND: usize = 4_096;
        let arcs_per_band = NODES_PER_BAND * max_neighbours.max(1);
        let mut targets = Buffer::filled(nodes * max_neighbours.max(1), NO_NODE);
        let mut first_arcs = vec![0; nodes + 1];
        let bands = targets.par_chunks_mut(arcs_per_band).zip(first_arcs[1..].par_chunks_mut(NODES_PER_BAND));
        bands.enumerate().for_each(|(band, (targets, ends))| {
            let mut arcs = Vec::with_capacity(targets.len());
            for (node, end) in (band * NODES_PER_BAND..).zip(ends) {
                add_neighbours(node as Node, &mut arcs);
                *end = arcs.len() as u32;
            }
            targets[..arcs.len()].copy_from_slice(&arcs);
        });
        // The gaps between the bands are then closed.
        let mut stored = 0;
        for (band, ends) in first_arcs[1..].chunks_mut(NODES_PER_BAND).enumerate() {
            let length = ends[ends.len() - 1] as usize;
            targets.copy_within(band * arcs_per_band..band * arcs_per_band + length, stored);
            ends.iter_mut().for_each(|end| *end += stored as u32);
            stored += length;
        }
        Self { first_arcs, targets }
    }

    pub fn node_count(&self) -> usize {
        self.first_arcs.len() - 1
    }

    pub fn arc_count(&self) -> usize {
        self.first_arcs[self.node_count()] as usize
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.node_count() as Node
    }

    #[inline]
    pub fn arcs(&self, node: Node) -> Range<usize> {
        self.first_arcs[node as usize] as usize..self.first_arcs[node as usize + 1] as usize
    }

    #[inline]
    pub fn target(&self, arc: usize) -> Node {
        self.targets[arc]
    }

    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        &self.targets[self.arcs(node)]
    }

    #[inline]
    pub fn has_edge(&self, a: Node, b: Node) -> bool {
        let (of_a, of_b) = (self.neighbours(a), self.neighbours(b));
        if of_a.len() <= of_b.len() { of_a.contains(&b) } else { of_b.contains(&a) }
    }

    /// Returns, for each arc, the arc that runs back along it.
    pub fn reverse_arcs(&self) -> Vec<u32> {
        let mut reverse = vec![0; self.arc_count()];
        let weight = |node: Node| (self.arcs(node).len(), node);
        for node in self.nodes() {
            // Only the shorter list is searched, since the nodes that `ends` adds have half the board for neighbours.
            for arc in self.arcs(node).filter(|&arc| weight(self.target(arc)) < weight(node)) {
                if let Some(back) = self.arcs(self.target(arc)).find(|&back| self.target(back) == node) {
                    reverse[arc] = back as u32;
                    reverse[back] = arc as u32;
                }
            }
        }
        reverse
    }
}

/// A colouring gives alternating colours to the nodes that can be reached from one node.
pub(super) struct Colouring {
    /// Each node has a bit for each colour that a neighbour gave it.
    colours: Vec<u8>,
    pub reached: usize,
    /// The colours alternate if every edge that was reached joins the two.
    pub alternates: bool,
}

impl Colouring {
    const FIRST: u8 = 1;
    const SECOND: u8 = 2;

    /// Colours the component that holds `member`. Which colour is which is arbitrary.
    pub fn new(graph: &Graph, member: Node) -> Self {
        // The last node is at the centre. From there, a sweep meets nearly every node just as it is reached.
        let from_centre = Self::sweep(graph, graph.nodes().end - 1);
        if from_centre.reaches(member) { from_centre } else { Self::sweep(graph, member) }
    }

    fn sweep(graph: &Graph, first: Node) -> Self {
        let mut colours = vec![0; graph.node_count()];
        let mut reached = 0;
        let mut passed = Vec::new();
        colours[first as usize] = Self::FIRST;
        // A sweep from the last node down has far fewer cache misses than a queue. A node that is reached only after the
        // sweep has passed it waits on a stack.
        for front in graph.nodes().rev() {
            let mut next = Some(front).filter(|_| colours[front as usize] != 0);
            while let Some(node) = next {
                reached += 1;
                let opposite = if colours[node as usize] == Self::FIRST { Self::SECOND } else { Self::FIRST };
                for &other in graph.neighbours(node) {
                    let colour = &mut colours[other as usize];
                    // This is `*colour == 0 && other > front`, as one test that is seldom true and so is quicker.
                    if u32::from(*colour) | u32::from(other <= front) == 0 {
                        passed.push(other);
                    }
                    *colour |= opposite;
                }
                next = passed.pop();
            }
        }
        Self { alternates: !colours.contains(&(Self::FIRST | Self::SECOND)), colours, reached }
    }

    pub fn reaches(&self, node: Node) -> bool {
        self.colours[node as usize] != 0
    }

    /// Returns the colour of a node that was reached, or `None` if the colours do not alternate.
    pub fn of(&self, node: Node) -> Option<bool> {
        self.alternates.then(|| self.colours[node as usize] == Self::SECOND)
    }
}
