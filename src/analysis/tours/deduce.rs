//! Decides the edges that every tour uses or that none does, until nothing more follows or no tour is left.

use super::choices::{Choice, Choices, Port, sender, taker};
use super::effort::Effort;
use super::graph::{NO_NODE, Node};

/// A flaw says why the choices so far allow no tour.
#[derive(Debug)]
pub(super) enum Flaw {
    /// These nodes need more edges than their neighbours can take.
    Starved(Vec<Node>),
    /// The usable edges join `part` to the rest nowhere, or only at `gate`.
    Apart { part: Vec<Node>, gate: Option<Node> },
}

/// Returns `false` if the steps run out before the deductions end.
pub(super) fn deduce(choices: &mut Choices<'_>, effort: &mut Effort<'_>) -> Result<bool, Flaw> {
    const PASSES_OVER_THE_ARCS: usize = 3;
    loop {
        if !choices.fill(effort).map_err(Flaw::Starved)? {
            return Ok(false);
        }
        effort.spend(PASSES_OVER_THE_ARCS * choices.graph.arc_count());
        decide_by_flow(choices);
        check_joined(choices)?;
        if !bar_short_cycles(choices) {
            return Ok(true);
        }
    }
}

/// Two flows differ by cycles along [`Choices::onward`], so an arc between strong components is the same in all flows.
fn decide_by_flow(choices: &mut Choices<'_>) {
    let graph = choices.graph;
    let components = strong_components(choices);
    let mut decided = Vec::new();
    for &port in choices.ports.iter().filter(|&&port| port == sender(port / 2)) {
        for arc in graph.arcs(port / 2).filter(|&arc| choices.of(arc) == Choice::Free) {
            if components[port as usize] != components[taker(graph.target(arc)) as usize] {
                decided.push((arc, if choices.is_flowing(arc) { Choice::Forced } else { Choice::Barred }));
            }
        }
    }
    for (arc, choice) in decided {
        if choices.of(arc) == Choice::Free {
            choices.choose(arc, choice);
        }
    }
}

/// Numbers each port by its strong component. This is Tarjan's method, with an explicit stack in place of recursion.
fn strong_components(choices: &Choices<'_>) -> Vec<u32> {
    let graph = choices.graph;
    // `lows` holds the earliest port that each port is known to reach, counted from 1. The ports of finished components
    // hold their component's number instead, which counts down from `u32::MAX`.
    let mut lows = vec![0; 2 * graph.node_count()];
    let mut next_component = u32::MAX;
    let mut visit_count = 0;
    let mut unfinished: Vec<Port> = Vec::new();
    let mut path = Vec::new();
    for &root in &choices.ports {
        let mut entering = Some(root).filter(|&root| lows[root as usize] == 0);
        loop {
            if let Some(port) = entering.take() {
                visit_count += 1;
                lows[port as usize] = visit_count;
                path.push((port, visit_count, unfinished.len() as u32, graph.arcs(port / 2)));
                unfinished.push(port);
            }
            let Some((port, order, stack_height, arcs)) = path.last_mut() else { break };
            let port = *port as usize;
            for next in arcs.filter_map(|arc| choices.onward(port as Port, arc)) {
                if lows[next as usize] == 0 {
                    entering = Some(next);
                    break;
                }
                lows[port] = lows[port].min(lows[next as usize]);
            }
            if entering.is_some() {
                continue;
            }
            if lows[port] == *order {
                unfinished.drain(*stack_height as usize..).for_each(|member| lows[member as usize] = next_component);
                next_component -= 1;
            }
            path.pop();
            if let Some(&(parent, ..)) = path.last() {
                lows[parent as usize] = lows[parent as usize].min(lows[port]);
            }
        }
    }
    lows
}

/// Looks for a disconnected part or a cut vertex by depth-first search, since a cycle through every node stays in one
/// piece when any one node is removed. The part in the error never holds the last node.
fn check_joined(choices: &Choices<'_>) -> Result<(), Flaw> {
    let graph = choices.graph;
    let root = graph.nodes().end - 1;
    let mut orders = vec![NO_NODE; graph.node_count()];
    let mut visited = vec![root];
    // The path holds each node on the way down, the earliest node that its descendants touch, and its untried arcs.
    let mut path = vec![(root, 0, graph.arcs(root))];
    let mut behind_a_gate = None;
    orders[root as usize] = 0;
    while let Some((node, low, arcs)) = path.last_mut() {
        if let Some(next) = arcs.find(|&arc| choices.of(arc) != Choice::Barred).map(|arc| graph.target(arc)) {
            if orders[next as usize] == NO_NODE {
                orders[next as usize] = visited.len() as u32;
                path.push((next, visited.len() as u32, graph.arcs(next)));
                visited.push(next);
            } else {
                *low = orders[next as usize].min(*low);
            }
            continue;
        }
        let (below, low) = (orders[*node as usize] as usize..visited.len(), *low);
        path.pop();
        if let Some((parent, parent_low, _)) = path.last_mut() {
            *parent_low = low.min(*parent_low);
            // The parent is a gate if no edge from below passes it, and some other node is left on its far side.
            if low >= orders[*parent as usize] && below.len() + 1 < graph.node_count() {
                behind_a_gate.get_or_insert((below, *parent));
            }
        }
    }
    if visited.len() < graph.node_count() {
        let part = graph.nodes().filter(|&node| orders[node as usize] == NO_NODE).collect();
        return Err(Flaw::Apart { part, gate: None });
    }
    behind_a_gate.map_or(Ok(()), |(below, gate)| Err(Flaw::Apart { part: visited[below].to_vec(), gate: Some(gate) }))
}

/// Returns the nodes after `first` along its forced edges, up to the end of their path or the last of their cycle.
pub(super) fn forced_path(choices: &Choices<'_>, first: Node) -> impl Iterator<Item = Node> {
    let graph = choices.graph;
    let onward = move |&(previous, node): &(Node, Node)| {
        let arc = graph.arcs(node).find(|&arc| choices.of(arc) == Choice::Forced && graph.target(arc) != previous)?;
        Some((node, graph.target(arc))).filter(|&(_, next)| next != first)
    };
    std::iter::successors(Some((NO_NODE, first)), onward).skip(1).map(|(_, node)| node)
}

/// Bars each edge that would close a path of forced edges too soon. Returns `true` if there was one.
fn bar_short_cycles(choices: &mut Choices<'_>) -> bool {
    let graph = choices.graph;
    let made_before = choices.made();
    for first in graph.nodes() {
        if choices.need(first) != 1 {
            continue;
        }
        let (length, last) = forced_path(choices, first).fold((1, first), |(length, _), node| (length + 1, node));
        let closing = graph.arcs(first).find(|&arc| graph.target(arc) == last && choices.of(arc) == Choice::Free);
        if let Some(arc) = closing.filter(|_| length < graph.node_count()) {
            choices.choose(arc, Choice::Barred);
        }
    }
    choices.made() > made_before
}
