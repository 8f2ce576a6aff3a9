//! A 2-factor that knows its cycles while its links change.
//!
//! Each cycle, or path, is a randomised search tree of its nodes in order. Cutting, joining and reversing then take
//! logarithmic time, so a change costs as little on a large board as on a small one.

use super::factor::TwoFactor;
use super::graph::{Graph, NO_NODE, Node};

#[derive(Clone, Copy)]
struct Branch {
    children: [Node; 2],
    parent: Node,
    size: u32,
    /// A reversed branch is read backwards, with everything under it.
    is_reversed: bool,
}

pub(super) struct Cycles {
    pub factor: TwoFactor,
    /// The number of closed cycles.
    pub count: usize,
    branches: Vec<Branch>,
}

impl Cycles {
    /// Every node of `factor` must have two links.
    pub fn new(graph: &Graph, factor: TwoFactor) -> Self {
        let unplaced = Branch { children: [NO_NODE; 2], parent: NO_NODE, size: 0, is_reversed: false };
        let mut cycles = Self { factor, count: 0, branches: vec![unplaced; graph.node_count()] };
        for node in graph.nodes() {
            if cycles.size(node) == 0 {
                let nodes: Vec<Node> = cycles.factor.cycle(node).collect();
                cycles.build_tree(&nodes);
                cycles.count += 1;
            }
        }
        cycles
    }

    /// Returns the root of a node's tree, which identifies its cycle until the next change.
    pub fn root(&self, mut node: Node) -> Node {
        while self.branches[node as usize].parent != NO_NODE {
            node = self.branches[node as usize].parent;
        }
        node
    }

    pub fn unlink(&mut self, a: Node, b: Node) {
        let (root, position_a) = self.locate(a);
        let (_, position_b) = self.locate(b);
        let end = self.first_node(root);
        let is_closed = !self.factor.lacks_link(end);
        self.factor.unlink(a, b);
        self.count -= usize::from(is_closed);
        // Nodes whose positions are not adjacent are the tree's first and last, so its order is right already.
        if position_a.abs_diff(position_b) == 1 {
            let (before, after) = self.split(root, position_a.max(position_b));
            if is_closed {
                self.concatenate(after, before);
            }
        }
    }

    /// Both nodes must be ends of paths.
    pub fn link(&mut self, a: Node, b: Node) {
        let (root_a, position_a) = self.locate(a);
        let (root_b, position_b) = self.locate(b);
        self.factor.link(a, b);
        if root_a == root_b {
            self.count += 1;
            return;
        }
        // The paths are turned so that the first ends at `a` and the second begins at `b`.
        self.branches[root_a as usize].is_reversed ^= position_a == 0;
        self.branches[root_b as usize].is_reversed ^= position_b != 0;
        self.concatenate(root_a, root_b);
    }

    /// The empty tree is `NO_NODE`, which lies past the last branch.
    fn size(&self, tree: Node) -> u32 {
        self.branches.get(tree as usize).map_or(0, |branch| branch.size)
    }

    /// Returns a node's root, and its position in the order of that tree.
    fn locate(&self, mut node: Node) -> (Node, u32) {
        let [left, _] = self.branches[node as usize].children;
        let mut position = self.size(left);
        loop {
            let branch = self.branches[node as usize];
            if branch.is_reversed {
                position = branch.size - 1 - position;
            }
            let Some(parent) = self.branches.get(branch.parent as usize) else { return (node, position) };
            if parent.children[1] == node {
                position += parent.size - branch.size;
            }
            node = branch.parent;
        }
    }

    fn first_node(&mut self, mut tree: Node) -> Node {
        loop {
            match self.children(tree) {
                [NO_NODE, _] => return tree,
                [left, _] => tree = left,
            }
        }
    }

    /// Returns a node's children in their true order, after handing any reversal down to them.
    fn children(&mut self, node: Node) -> [Node; 2] {
        let branch = &mut self.branches[node as usize];
        if std::mem::take(&mut branch.is_reversed) {
            branch.children.reverse();
            for child in branch.children.into_iter().filter(|&child| child != NO_NODE) {
                self.branches[child as usize].is_reversed ^= true;
            }
        }
        self.branches[node as usize].children
    }

    /// Makes `node` a root with these children.
    fn make_root(&mut self, node: Node, children: [Node; 2]) -> Node {
        let size = 1 + self.size(children[0]) + self.size(children[1]);
        self.branches[node as usize] = Branch { children, parent: NO_NODE, size, is_reversed: false };
        for child in children.into_iter().filter(|&child| child != NO_NODE) {
            self.branches[child as usize].parent = node;
        }
        node
    }

    fn build_tree(&mut self, nodes: &[Node]) -> Node {
        if nodes.is_empty() {
            return NO_NODE;
        }
        let middle = nodes.len() / 2;
        let children = [self.build_tree(&nodes[..middle]), self.build_tree(&nodes[middle + 1..])];
        self.make_root(nodes[middle], children)
    }

    /// Returns the tree of the first `count` nodes, and the tree of the rest.
    fn split(&mut self, tree: Node, count: u32) -> (Node, Node) {
        if tree == NO_NODE {
            return (NO_NODE, NO_NODE);
        }
        let [left, right] = self.children(tree);
        if count <= self.size(left) {
            let (before, after) = self.split(left, count);
            (before, self.make_root(tree, [after, right]))
        } else {
            let (before, after) = self.split(right, count - self.size(left) - 1);
            (self.make_root(tree, [left, before]), after)
        }
    }

    fn concatenate(&mut self, first: Node, second: Node) -> Node {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        if first == NO_NODE || second == NO_NODE {
            // `NO_NODE` is the largest number, so this picks the other tree.
            return first.min(second);
        }
        // Either root stays on top with a chance in proportion to its size, which keeps trees shallow.
        let total = self.size(first) + self.size(second);
        let hash = (first ^ second.rotate_left(11) ^ total.rotate_left(22)).wrapping_mul(GOLDEN_RATIO);
        if (u64::from(hash) * u64::from(total)) >> 32 < u64::from(self.size(first)) {
            let [left, right] = self.children(first);
            let right = self.concatenate(right, second);
            self.make_root(first, [left, right])
        } else {
            let [left, right] = self.children(second);
            let left = self.concatenate(first, left);
            self.make_root(second, [left, right])
        }
    }
}
