//! The decisions about each edge of a tour, and a flow that shows whether the free edges can give every node two.
//!
//! Each node sends as many units as it still needs edges, and takes as many, at most one along an arc. A tour is such a
//! flow, with each edge used both ways. So if there is no flow there is no tour, an arc that no flow uses is in no
//! tour, and one that every flow uses is in every tour. With two colours it is enough that one colour sends and the
//! other takes.

use super::effort::Effort;
use super::factor::TwoFactor;
use super::graph::{Graph, NO_NODE, Node};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Free,
    Forced,
    Barred,
}

/// Node n has the sending port 2n and the taking port 2n + 1, so `port / 2` is the node.
pub(super) type Port = u32;

pub(super) fn sender(node: Node) -> Port {
    2 * node
}

pub(super) fn taker(node: Node) -> Port {
    2 * node + 1
}

pub(super) struct Choices<'a> {
    pub graph: &'a Graph,
    /// Only these ports take part in the flow.
    pub ports: Vec<Port>,
    reverse_arcs: Vec<u32>,
    choices: Vec<Choice>,
    /// This lists one arc of each edge that is no longer free, oldest first.
    history: Vec<u32>,
    /// Each node still needs this many edges.
    needs: Vec<u8>,
    is_flowing: Vec<bool>,
    /// Each port sends or takes this many units.
    loads: Vec<u8>,
    /// The current search came to each port by this arc.
    arrivals: Vec<u32>,
}

impl<'a> Choices<'a> {
    /// `colour` gives a node's colour, if edges alternate between two. The flow starts from the links of `factor`.
    pub fn new(graph: &'a Graph, colour: impl Fn(Node) -> Option<bool>, factor: &TwoFactor) -> Self {
        // With two colours, nodes of the colour `true` only take, and the others only send.
        let is_used = |&port: &Port| colour(port / 2).is_none_or(|colour| colour == (port == taker(port / 2)));
        let mut choices = Self {
            graph,
            ports: (0..sender(graph.nodes().end)).filter(is_used).collect(),
            reverse_arcs: graph.reverse_arcs(),
            choices: vec![Choice::Free; graph.arc_count()],
            history: Vec::new(),
            needs: vec![2; graph.node_count()],
            is_flowing: vec![false; graph.arc_count()],
            loads: vec![0; 2 * graph.node_count()],
            arrivals: vec![NO_NODE; 2 * graph.node_count()],
        };
        for node in graph.nodes().filter(|&node| is_used(&sender(node))) {
            for arc in graph.arcs(node).filter(|&arc| factor.has_link(node, graph.target(arc))) {
                choices.set_flow(arc, true);
            }
        }
        choices
    }

    #[inline]
    pub fn of(&self, arc: usize) -> Choice {
        self.choices[arc]
    }

    pub fn need(&self, node: Node) -> u8 {
        self.needs[node as usize]
    }

    #[inline]
    pub fn reverse(&self, arc: usize) -> usize {
        self.reverse_arcs[arc] as usize
    }

    #[inline]
    pub fn is_flowing(&self, arc: usize) -> bool {
        self.is_flowing[arc]
    }

    /// Returns how many edges are decided. [`Self::undo_to`] goes back to such a count.
    pub fn made(&self) -> usize {
        self.history.len()
    }

    /// Decides a free edge. If it is forced, both of its ends must still need an edge.
    pub fn choose(&mut self, arc: usize, choice: Choice) {
        self.history.push(arc as u32);
        let both_ways = [arc, self.reverse(arc)];
        for arc in both_ways {
            self.choices[arc] = choice;
            self.set_flow(arc, false);
        }
        if choice == Choice::Forced {
            for arc in both_ways {
                self.reduce_need(self.graph.target(arc));
            }
        }
    }

    fn reduce_need(&mut self, node: Node) {
        self.needs[node as usize] -= 1;
        for arc in self.graph.arcs(node) {
            for (port, arc) in [(sender(node), arc), (taker(node), self.reverse(arc))] {
                if self.loads[port as usize] > self.need(node) {
                    self.set_flow(arc, false);
                }
            }
        }
    }

    pub fn undo_to(&mut self, made: usize) {
        for arc in self.history.split_off(made) {
            for arc in [arc as usize, self.reverse(arc as usize)] {
                self.needs[self.graph.target(arc) as usize] += u8::from(self.choices[arc] == Choice::Forced);
                self.choices[arc] = Choice::Free;
            }
        }
    }

    fn set_flow(&mut self, arc: usize, flows: bool) {
        if std::mem::replace(&mut self.is_flowing[arc], flows) == flows {
            return;
        }
        for port in [sender(self.graph.target(self.reverse(arc))), taker(self.graph.target(arc))] {
            let load = &mut self.loads[port as usize];
            *load = if flows { *load + 1 } else { *load - 1 };
        }
    }

    /// Returns where a unit could move from `port` along `arc`: out by an idle arc, or back by a busy one.
    #[inline]
    pub fn onward(&self, port: Port, arc: usize) -> Option<Port> {
        if port == sender(port / 2) {
            (self.of(arc) == Choice::Free && !self.is_flowing[arc]).then(|| taker(self.graph.target(arc)))
        } else {
            self.is_flowing[self.reverse(arc)].then(|| sender(self.graph.target(arc)))
        }
    }

    fn needs_more_flow(&self, port: Port) -> bool {
        self.loads[port as usize] < self.need(port / 2)
    }

    /// Completes the flow, or returns `false` if the steps run out. An error holds nodes that need more than their
    /// neighbours can take.
    pub fn fill(&mut self, effort: &mut Effort<'_>) -> Result<bool, Vec<Node>> {
        for index in 0..self.ports.len() {
            let port = self.ports[index];
            while port == sender(port / 2) && self.needs_more_flow(port) {
                if effort.is_spent() {
                    return Ok(false);
                }
                self.send_one_more(port, effort)?;
            }
        }
        Ok(true)
    }

    /// Finds an augmenting path by breadth-first search, and sends one unit along it.
    fn send_one_more(&mut self, source_port: Port, effort: &mut Effort<'_>) -> Result<(), Vec<Node>> {
        let mut queue = vec![source_port];
        let mut sink_port = None;
        let mut queue_head = 0;
        while let (None, Some(&port)) = (sink_port, queue.get(queue_head)) {
            queue_head += 1;
            effort.spend(self.graph.arcs(port / 2).len());
            for arc in self.graph.arcs(port / 2) {
                let Some(next) = self.onward(port, arc) else { continue };
                if next != source_port && self.arrivals[next as usize] == NO_NODE {
                    self.arrivals[next as usize] = arc as u32;
                    queue.push(next);
                    if next == taker(next / 2) && self.needs_more_flow(next) {
                        sink_port = Some(next);
                    }
                }
            }
        }
        let mut port = sink_port.unwrap_or(source_port);
        while port != source_port {
            let arc = self.arrivals[port as usize] as usize;
            let previous_node = self.graph.target(self.reverse(arc));
            if port == taker(port / 2) {
                self.set_flow(arc, true);
                port = sender(previous_node);
            } else {
                self.set_flow(self.reverse(arc), false);
                port = taker(previous_node);
            }
        }
        for &port in &queue {
            self.arrivals[port as usize] = NO_NODE;
        }
        match sink_port {
            Some(_) => Ok(()),
            None => Err(queue.into_iter().filter(|&port| port == sender(port / 2)).map(|port| port / 2).collect()),
        }
    }

    /// Returns the graph of the edges that are not barred.
    pub fn usable(&self) -> Graph {
        let graph = self.graph;
        Graph::new(graph.node_count(), graph.arc_count(), |node, list| {
            list.extend(graph.arcs(node).filter(|&arc| self.of(arc) != Choice::Barred).map(|arc| graph.target(arc)));
        })
    }
}
