//! A turn as it acts on the nodes of a graph. An orbit is a node together with its turned copies.

use crate::analysis::tours::graph::{Graph, NO_NODE, Node};
use crate::analysis::tours::numbering::Numbering;
use crate::analysis::tours::symmetry::{Rotation, Turn};

pub(super) struct Orbits {
    pub turn: Turn,
    /// The turn takes each node to this one.
    images: Vec<Node>,
}

impl Orbits {
    /// The error lists the nodes that the turn takes to no node.
    pub fn new(turn: Turn, numbering: &Numbering, graph: &Graph) -> Result<Self, Vec<Node>> {
        let board = numbering.board();
        let squares = graph.nodes().map(|node| numbering.square(node));
        let mut nodes = vec![NO_NODE; board.area()];
        graph.nodes().zip(squares.clone()).for_each(|(node, square)| nodes[board.index(square)] = node);
        let rotation = Rotation::of(turn, squares.clone());
        let turned = squares.map(|square| rotation.image(square).filter(|&image| board.contains(image)));
        let images: Vec<Node> = turned.map(|image| image.map_or(NO_NODE, |image| nodes[board.index(image)])).collect();
        let strays: Vec<Node> = graph.nodes().filter(|&node| images[node as usize] == NO_NODE).collect();
        if strays.is_empty() { Ok(Self { turn, images }) } else { Err(strays) }
    }

    pub fn turned(&self, node: Node, turns: usize) -> Node {
        (0..turns).fold(node, |node, _| self.images[node as usize])
    }

    /// Returns the node and its turned copies. The middle square's are all itself.
    pub fn copies(&self, node: Node) -> impl Iterator<Item = Node> {
        (0..self.turn.order()).map(move |turns| self.turned(node, turns))
    }

    /// Returns the node that the turn keeps in place, if the middle is a square that is toured.
    pub fn middle(&self) -> Option<Node> {
        (0..).zip(&self.images).find_map(|(node, &image)| (node == image).then_some(node))
    }

    /// Returns `true` if the node has an edge to its own turned copy. A half turn reverses such an edge.
    pub fn has_crossing(&self, graph: &Graph, node: Node) -> bool {
        graph.has_edge(node, self.turned(node, 1))
    }

    /// Returns the graph of the edges whose turned copies are all edges, or `None` if that is the whole graph. Only a
    /// quarter turn of a board that wraps can take an edge to a pair with no edge.
    pub fn without_lopsided_edges(&self, graph: &Graph) -> Option<Graph> {
        let is_kept = |a: Node, b: Node| self.copies(a).zip(self.copies(b)).all(|(a, b)| graph.has_edge(a, b));
        let kept = Graph::new(graph.node_count(), graph.arc_count(), |node, list| {
            list.extend(graph.neighbours(node).iter().filter(|&&other| is_kept(node, other)));
        });
        (kept.arc_count() < graph.arc_count()).then_some(kept)
    }
}
