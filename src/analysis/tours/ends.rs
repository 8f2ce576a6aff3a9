//! An open tour is a closed one through a chain of extra nodes, which leads from its last square back to its first.

use super::graph::{Colouring, Graph, Node};

/// The squares on which one end of a tour may lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    At(Node),
    OfColour(bool),
    Anywhere,
}

/// Where an open tour may start and finish, as far as the colours tell.
pub(super) struct Ends<'a> {
    graph: &'a Graph,
    colouring: &'a Colouring,
    pub first: End,
    pub last: End,
    /// The chain has an inner node, whose only two edges force every cycle along it. The parity of its length keeps the
    /// colours alternating.
    chain_length: Node,
}

impl<'a> Ends<'a> {
    /// `larger` is the colour that has one square more, if either has. A start must be of that colour.
    pub fn new(graph: &'a Graph, colouring: &'a Colouring, larger: Option<bool>, start: Option<Node>) -> Self {
        // With equal colours and no start, a tour can be reversed, so either colour may come first.
        let first_colour = larger.or(colouring.of(start.unwrap_or(0)));
        let has_equal_colours = colouring.alternates && larger.is_none();
        Self {
            graph,
            colouring,
            first: start.map(End::At).or(first_colour.map(End::OfColour)).unwrap_or(End::Anywhere),
            // A tour of an even number of squares ends on the other colour, and any other on its first colour.
            last: first_colour.map_or(End::Anywhere, |colour| End::OfColour(colour != has_equal_colours)),
            chain_length: if has_equal_colours { 4 } else { 3 },
        }
    }

    pub fn allows(&self, end: End, node: Node) -> bool {
        match end {
            End::At(start) => node == start,
            // A tour cannot finish on its start.
            _ if self.first == End::At(node) => false,
            End::OfColour(colour) => self.colouring.of(node) == Some(colour),
            End::Anywhere => true,
        }
    }

    /// Returns the graph with the chain added. The chain's nodes come last. Its head is joined to every square on which
    /// the tour may start, and its tail to every square on which it may finish.
    pub fn closed_graph(&self) -> Graph {
        let graph = self.graph;
        let head = graph.nodes().end;
        let tail = head + self.chain_length - 1;
        let joints = [(head, self.first), (tail, self.last)];
        let nodes = tail as usize + 1;
        Graph::new(nodes, graph.arc_count() + 4 * nodes, |node, list| {
            if node < head {
                list.extend(graph.neighbours(node));
                list.extend(joints.iter().filter(|&&(_, end)| self.allows(end, node)).map(|&(joint, _)| joint));
                return;
            }
            list.extend((head..=tail).filter(|other| other.abs_diff(node) == 1));
            for &(_, end) in joints.iter().filter(|&&(joint, _)| joint == node) {
                list.extend(graph.nodes().filter(|&square| self.allows(end, square)));
            }
        })
    }

    /// Returns the colour of a node of [`Self::closed_graph`], or `None` if the graph has no two-colouring.
    pub fn colour(&self, node: Node) -> Option<bool> {
        let head = self.graph.nodes().end;
        match self.last {
            _ if node < head => self.colouring.of(node),
            // The tail's colour is the opposite of the last square's, and the chain alternates from there.
            End::OfColour(colour) => Some(colour ^ ((head + self.chain_length - node) % 2 == 1)),
            _ => None,
        }
    }

    /// Turns a cycle through [`Self::closed_graph`] into the open tour that it holds.
    pub fn opened(&self, mut cycle: Vec<Node>) -> Vec<Node> {
        let head = self.graph.nodes().end;
        let head_index = cycle.iter().position(|&node| node == head).unwrap_or(0);
        cycle.rotate_left(head_index);
        // If the rest of the chain follows its head, the squares run from the last to the first.
        if cycle[1] > head {
            cycle.reverse();
        }
        cycle.retain(|&node| node < head);
        cycle
    }
}
