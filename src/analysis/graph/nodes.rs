//! A chain as it is exported and drawn: a node for each state, or for each class if it is condensed.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::chain::Transition;
use super::classes::Classes;
use crate::chess::{Board, Square};

pub(crate) struct Nodes<'a> {
    classes: &'a Classes,
    condensed: Option<DiGraph<(), u32>>,
}

/// Returns four times the square of the straight-line distance, which is a whole number.
pub(crate) fn distance_from_middle(board: Board, square: Square) -> i64 {
    (2 * square.x + 1 - i64::from(board.width())).pow(2) + (2 * square.y + 1 - i64::from(board.height())).pow(2)
}

impl<'a> Nodes<'a> {
    pub fn new(classes: &'a Classes, condense: bool) -> Self {
        Self { classes, condensed: condense.then(|| classes.condensed()) }
    }

    pub fn is_condensed(&self) -> bool {
        self.condensed.is_some()
    }

    pub fn count(&self) -> u32 {
        (if self.is_condensed() { self.classes.count() } else { self.classes.states() }) as u32
    }

    pub fn class(&self, node: u32) -> u32 {
        if self.is_condensed() { node } else { self.classes.class_of(node) }
    }

    /// Returns the node's name, which is the same in every format of graph.
    pub fn id(&self, node: u32) -> String {
        let mut id = String::new();
        self.push_id(node, &mut id);
        id
    }

    pub fn push_id(&self, node: u32, text: &mut String) {
        if self.is_condensed() {
            text.push_str(&format!("class-{node}"));
        } else {
            self.classes.chain().push_name(node, text);
        }
    }

    /// Returns where a node is drawn. A class is drawn on its square nearest the middle, and the sink has no square.
    pub fn square(&self, node: u32) -> Option<Square> {
        let chain = self.classes.chain();
        if !self.is_condensed() {
            return chain.square(node);
        }
        self.classes.class(node).squares().min_by_key(|&square| distance_from_middle(chain.board(), square))
    }

    /// Returns a free place beside the nodes that stand on these squares.
    pub fn place_for_sink(&self, squares: impl Iterator<Item = Square>) -> Square {
        let (right, top) = squares.fold((0, 0), |(right, top), square| (square.x.max(right), square.y.max(top)));
        // A chain folded into a triangle leaves its upper left free.
        if self.classes.chain().is_folded() { Square::new(-1, top + 1) } else { Square::new(right + 2, top / 2) }
    }

    /// Replaces `arcs` with those out of `node`, and returns the total of their moves.
    pub fn arcs(&self, node: u32, arcs: &mut Vec<Transition>) -> u32 {
        let Some(graph) = &self.condensed else { return self.classes.chain().transitions(node, arcs) };
        let edges = graph.edges(NodeIndex::from(node));
        arcs.clear();
        arcs.extend(edges.map(|edge| Transition { to: edge.target().index() as u32, moves: *edge.weight() }));
        // petgraph lists the newest edge first, so reversing gives the order of the classes.
        arcs.reverse();
        arcs.iter().map(|arc| arc.moves).sum()
    }
}
