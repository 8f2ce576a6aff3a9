//! Gives every node two links, so that the links form cycles: a 2-factor. A link is an edge that has been chosen.

use fixedbitset::FixedBitSet;

use super::effort::Effort;
use super::graph::{Graph, NO_NODE, Node};
use crate::analysis::buffer::Buffer;

/// A factor holds the two links of each node. A missing link is [`NO_NODE`].
pub(super) struct TwoFactor {
    links: Buffer<[Node; 2]>,
}

impl Clone for TwoFactor {
    fn clone(&self) -> Self {
        Self { links: Buffer::Heap(self.links.to_vec()) }
    }
}

impl TwoFactor {
    /// Links each node to its outermost neighbours that lack a link, from the rim inwards. Few nodes are left with
    /// fewer than two. Nodes with lower numbers are nearer the rim.
    pub fn greedy(graph: &Graph) -> Self {
        let mut factor = Self { links: Buffer::filled(graph.node_count(), [NO_NODE; 2]) };
        // A node that is full or already visited has a mask of -1. Widened to a `Node` that is all ones, so an `or`
        // turns the node into `NO_NODE` with no branch to mispredict.
        let mut masks = vec![0_i8; graph.node_count()];
        for node in graph.nodes() {
            if std::mem::replace(&mut masks[node as usize], -1) != 0 {
                continue;
            }
            let mut two_lowest = [NO_NODE; 2];
            for &other in graph.neighbours(node) {
                let other = other | masks[other as usize] as Node;
                two_lowest = [two_lowest[0].min(other), two_lowest[1].min(two_lowest[0].max(other))];
            }
            for other in two_lowest {
                if other != NO_NODE && factor.lacks_link(node) {
                    factor.link(node, other);
                    masks[other as usize] = -i8::from(!factor.lacks_link(other));
                }
            }
        }
        factor
    }

    #[inline]
    pub fn links(&self, node: Node) -> [Node; 2] {
        self.links[node as usize]
    }

    #[inline]
    pub fn has_link(&self, from: Node, to: Node) -> bool {
        let [a, b] = self.links(from);
        (a == to) | (b == to)
    }

    #[inline]
    pub fn lacks_link(&self, node: Node) -> bool {
        self.has_link(node, NO_NODE)
    }

    #[inline]
    fn replace(&mut self, node: Node, old: Node, new: Node) {
        let links = &mut self.links[node as usize];
        links[usize::from(links[0] != old)] = new;
    }

    #[inline]
    pub fn link(&mut self, a: Node, b: Node) {
        self.replace(a, NO_NODE, b);
        self.replace(b, NO_NODE, a);
    }

    #[inline]
    pub fn unlink(&mut self, a: Node, b: Node) {
        self.replace(a, b, NO_NODE);
        self.replace(b, a, NO_NODE);
    }

    /// Drops the links that are not edges of `graph`.
    pub fn keep_within(&mut self, graph: &Graph) {
        for node in graph.nodes() {
            for other in self.links(node) {
                if other != NO_NODE && !graph.has_edge(node, other) {
                    self.unlink(node, other);
                }
            }
        }
    }

    /// Returns the nodes of the cycle through `first`, in order.
    pub fn cycle(&self, first: Node) -> impl Iterator<Item = Node> {
        let onward = move |&(previous, node): &(Node, Node)| {
            let [a, b] = self.links(node);
            Some((node, if a == previous { b } else { a })).filter(|&(_, next)| next != first)
        };
        std::iter::successors(Some((NO_NODE, first)), onward).map(|(_, node)| node)
    }

    /// Returns the nodes in order. They must form one cycle.
    ///
    /// On a large board, following each link misses the cache. So runners set out both ways from several nodes until
    /// each meets another, which lets the processor overlap their reads.
    pub fn only_cycle(&self) -> Vec<Node> {
        const STARTS: usize = 32;
        let size = self.links.len();
        let mut is_taken = FixedBitSet::with_capacity(size);
        let starts = (0..size as Node).step_by(size.div_ceil(STARTS));
        is_taken.extend(starts.clone().map(|start| start as usize));
        // A runner is the list of the nodes that it has taken, and the node ahead of it.
        let mut runners: Vec<(Vec<Node>, Node)> =
            starts.flat_map(|start| self.links(start).map(|ahead| (vec![start], ahead))).collect();
        let mut running: Vec<_> = runners.iter_mut().collect();
        let mut fetched = Vec::new();
        while !running.is_empty() {
            fetched.clear();
            fetched.extend(running.iter().map(|(_, ahead)| self.links(*ahead)));
            let mut links_ahead = fetched.iter();
            running.retain_mut(|(nodes, ahead)| {
                let Some([a, b]) = links_ahead.next() else { return false };
                let is_new = !is_taken.put(*ahead as usize);
                if is_new {
                    let behind = nodes[nodes.len() - 1];
                    // One of `a` and `b` is `behind`, so the exclusive or leaves the other.
                    nodes.push(std::mem::replace(ahead, a ^ b ^ behind));
                }
                is_new
            });
        }

        let mut cycle = Vec::with_capacity(size);
        let mut runner = 0;
        while cycle.len() < size {
            let (nodes, ahead) = &runners[runner];
            let faces_it = |(theirs, their_ahead): &(Vec<Node>, Node)| {
                theirs.last() == Some(ahead) && nodes.last() == Some(their_ahead)
            };
            let Some(met) = runners.iter().position(faces_it) else { break };
            cycle.extend(nodes.iter().chain(runners[met].0[1..].iter().rev()));
            // Runners 2k and 2k + 1 share a start, and the cycle goes on with the other of the pair.
            runner = met ^ 1;
        }
        cycle
    }

    /// Passes a node's lack of a link on to some other node, from which a trail may be easier to find.
    pub fn pass_on(&mut self, graph: &Graph, node: Node, effort: &mut Effort<'_>) {
        let other = effort.random_item(graph.neighbours(node));
        if self.has_link(node, other) {
            return;
        }
        if !self.lacks_link(other) {
            self.unlink(other, effort.random_item(&self.links(other)));
        }
        self.link(node, other);
    }
}
