//! The exhaustive search: it forces an edge, deduces what follows, and bars the edge if that leaves no tour.

use super::choices::{Choice, Choices};
use super::deduce::{deduce, forced_path};
use super::effort::Effort;
use super::graph::Node;

pub(super) enum Ending {
    Found(Vec<Node>),
    Exhausted,
}

/// A search can be stopped and resumed.
pub(super) struct Search<'a> {
    choices: Choices<'a>,
    /// These arcs are forced on trial. Each is listed with the count of choices made before it.
    trials: Vec<(usize, usize)>,
    /// The last choice was about this arc.
    latest: Option<usize>,
    /// A node's blame grows whenever a choice at it fails, and recent failures count most.
    blame: Vec<f64>,
    next_blame: f64,
}

impl<'a> Search<'a> {
    pub fn new(choices: Choices<'a>) -> Self {
        let blame = vec![1.0; choices.graph.node_count()];
        Self { choices, trials: Vec::new(), latest: None, blame, next_blame: 1.0 }
    }

    /// Returns `None` if the steps run out first.
    pub fn run(&mut self, effort: &mut Effort<'_>) -> Option<Ending> {
        while !effort.is_spent() {
            match deduce(&mut self.choices, effort) {
                // The steps ran out before the deductions ended.
                Ok(false) => {}
                Ok(true) => {
                    let Some(arc) = self.next_trial() else {
                        return Some(Ending::Found([0].into_iter().chain(forced_path(&self.choices, 0)).collect()));
                    };
                    self.trials.push((arc, self.choices.made()));
                    self.choose(arc, Choice::Forced);
                }
                Err(_) => {
                    self.blame_latest();
                    if !self.backtrack() {
                        return Some(Ending::Exhausted);
                    }
                }
            }
        }
        None
    }

    /// Bars the last edge that was forced on trial, so that the search goes on to other cycles. Returns `false` if
    /// there is no such edge, and so no other cycle.
    pub fn backtrack(&mut self) -> bool {
        let Some((arc, made)) = self.trials.pop() else { return false };
        self.choices.undo_to(made);
        self.choose(arc, Choice::Barred);
        true
    }

    fn choose(&mut self, arc: usize, choice: Choice) {
        self.choices.choose(arc, choice);
        self.latest = Some(arc);
    }

    fn blame_latest(&mut self) {
        const GROWTH: f64 = 1.02;
        const MAX_BLAME: f64 = 1e100;
        let Some(arc) = self.latest else { return };
        for arc in [arc, self.choices.reverse(arc)] {
            self.blame[self.choices.graph.target(arc) as usize] += self.next_blame;
        }
        self.next_blame *= GROWTH;
        if self.next_blame > MAX_BLAME {
            self.blame.iter_mut().for_each(|blame| *blame /= MAX_BLAME);
            self.next_blame /= MAX_BLAME;
        }
    }

    /// Picks a free arc of the node with the most blame for the fewest free arcs, so that failures are met early.
    fn next_trial(&self) -> Option<usize> {
        let (choices, graph) = (&self.choices, self.choices.graph);
        let free_arcs = |node: Node| graph.arcs(node).filter(|&arc| choices.of(arc) == Choice::Free);
        let urgency =
            |node: Node| self.blame[node as usize] / (free_arcs(node).count() * usize::from(choices.need(node))) as f64;
        let needy = graph.nodes().rev().filter(|&node| choices.need(node) > 0);
        let (node, _) = needy.map(|node| (node, urgency(node))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        free_arcs(node).max_by(|&a, &b| urgency(graph.target(a)).total_cmp(&urgency(graph.target(b))))
    }
}
