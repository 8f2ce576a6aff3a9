//! Gaussian elimination of the nodes that have at most two links, which solves corridors and dead ends outright.
//!
//! Such a node's equation gives its value from those of its neighbours. Putting that into their equations links them to
//! each other and passes on its leak, so no node ever gains a link. Only positive numbers are added.
//! [`Graph`] says what links and leaks are.

use super::graph::{Graph, GraphBuilder, Link, NO_GROUP};

const MAX_LINKS: usize = 2;

/// The node's value is its right-hand side over its pivot, plus a share of each neighbour's value.
struct Step {
    node: u32,
    /// A missing neighbour is the node itself, with no share.
    neighbours: [u32; MAX_LINKS],
    shares: [f64; MAX_LINKS],
    inverse_pivot: f64,
}

pub(super) struct Elimination {
    steps: Vec<Step>,
    /// These nodes remain, and are numbered afresh in this order.
    pub kept: Vec<u32>,
}

impl Elimination {
    /// Returns the elimination, and the graph of the nodes that remain.
    pub fn new(graph: Graph) -> (Self, Graph) {
        let node_count = graph.node_count();
        let degrees = (0..node_count).map(|node| graph.links_of(node).len()).collect();
        let mut shrinking = ShrinkingGraph { graph, degrees };
        let mut is_gone = vec![false; node_count];
        let mut steps = Vec::new();
        let mut pending = Vec::new();
        for first in 0..node_count as u32 {
            pending.push(first);
            while let Some(node) = pending.pop() {
                if !is_gone[node as usize] && shrinking.degrees[node as usize] <= MAX_LINKS {
                    is_gone[node as usize] = true;
                    let step = shrinking.eliminate(node);
                    pending.extend(step.neighbours);
                    steps.push(step);
                }
            }
        }
        let kept: Vec<u32> = (0..node_count as u32).filter(|&node| !is_gone[node as usize]).collect();
        let rest = shrinking.renumbered(&kept);
        (Self { steps, kept }, rest)
    }

    /// Passes the right-hand sides of the eliminated nodes on to those that remain.
    pub fn pass_on(&self, values: &mut [f64]) {
        for step in &self.steps {
            let value = values[step.node as usize];
            for (neighbour, share) in step.neighbours.into_iter().zip(step.shares) {
                values[neighbour as usize] += share * value;
            }
        }
    }

    /// Solves for the eliminated nodes, once `values` holds the solution on those that remain.
    pub fn substitute(&self, values: &mut [f64]) {
        for &Step { node, neighbours, shares, inverse_pivot } in self.steps.iter().rev() {
            let onward = shares[0] * values[neighbours[0] as usize] + shares[1] * values[neighbours[1] as usize];
            values[node as usize] = values[node as usize] * inverse_pivot + onward;
        }
    }
}

/// Only the first `degrees[node]` of a node's links are still in use.
struct ShrinkingGraph {
    graph: Graph,
    degrees: Vec<usize>,
}

impl ShrinkingGraph {
    fn links_of(&self, node: u32) -> &[Link] {
        &self.graph.links_of(node as usize)[..self.degrees[node as usize]]
    }

    fn eliminate(&mut self, node: u32) -> Step {
        let mut links = [Link { to: node, weight: 0.0 }; MAX_LINKS];
        let degree = self.degrees[node as usize];
        links[..degree].copy_from_slice(self.links_of(node));
        let weights = links.map(|link| f64::from(link.weight));
        let leak = self.graph.leaks[node as usize];
        let pivot = leak + weights[0] + weights[1];
        // The last node of a class that never falls has no pivot, and its value is 0.
        let inverse_pivot = if pivot > 0.0 { pivot.recip() } else { 0.0 };
        let shares = weights.map(|weight| weight * inverse_pivot);
        let weight = (weights[0] * shares[1]) as f32;
        for (index, link) in links[..degree].iter().enumerate() {
            self.graph.leaks[link.to as usize] += shares[index] * leak;
            self.redirect(link.to, node, (degree == MAX_LINKS).then(|| Link { to: links[1 - index].to, weight }));
        }
        Step { node, neighbours: links.map(|link| link.to), shares, inverse_pivot }
    }

    /// Takes away the link from `node` to `gone`, and adds `new`.
    fn redirect(&mut self, node: u32, gone: u32, new: Option<Link>) {
        let degree = &mut self.degrees[node as usize];
        let links = &mut self.graph.links[self.graph.starts[node as usize] as usize..][..*degree];
        let Some(old) = links.iter().position(|link| link.to == gone) else { return };
        if let Some(new) = new {
            let Some(twin) = links.iter_mut().find(|link| link.to == new.to) else {
                links[old] = new;
                return;
            };
            twin.weight += new.weight;
        }
        *degree -= 1;
        links.swap(old, *degree);
    }

    fn renumbered(&self, kept: &[u32]) -> Graph {
        let mut numbers = vec![NO_GROUP; self.graph.node_count()];
        kept.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);
        let mut builder = GraphBuilder::new(kept.len());
        for &node in kept {
            self.links_of(node).iter().for_each(|link| builder.link(numbers[link.to as usize], link.weight.into()));
            builder.finish_node(self.graph.leaks[node as usize]);
        }
        builder.graph
    }
}
