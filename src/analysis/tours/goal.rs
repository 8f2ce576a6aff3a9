//! The search for one kind of tour on one graph. It tries the reasons that counting gives, then searches, and turns the
//! outcome into squares.

use std::collections::BTreeMap;

use super::choices::Choice;
use super::deduce::Flaw;
use super::effort::Effort;
use super::ends::{End, Ends};
use super::graph::{Colouring, Graph, Node};
use super::numbering::Numbering;
use super::reason::{Fault, Forced, Proof, Reason, Use};
use super::solve::{Outcome, solve};
use crate::chess::{Square, SquareSet};

/// The moves of a larger board are too fine to draw, so a reason does not keep them.
const MAX_SQUARES_WITH_MOVES: usize = 10_000;

pub(super) struct Goal<'a> {
    pub numbering: &'a Numbering,
    pub graph: &'a Graph,
    pub colouring: &'a Colouring,
    pub is_open: bool,
    /// An open tour must start on this node, if there is one.
    pub start: Option<Node>,
}

impl Goal<'_> {
    /// Returns the nodes of a tour in order, or `None` if the steps run out. The error says why there is no tour.
    pub fn find(&self, steps: u64, effort: &mut Effort<'_>) -> Result<Option<Vec<Node>>, Reason> {
        let graph = self.graph;
        if self.is_open && graph.node_count() == 1 {
            return Ok(Some(vec![0]));
        }
        let larger = self.check_counts()?;
        if !self.is_open {
            return self.interpret(solve(graph, |node| self.colouring.of(node), steps, effort), graph, None);
        }
        let ends = Ends::new(graph, self.colouring, larger, self.start);
        let closed = ends.closed_graph();
        let cycle = self.interpret(solve(&closed, |node| ends.colour(node), steps, effort), &closed, Some(&ends))?;
        Ok(cycle.map(|cycle| ends.opened(cycle)))
    }

    /// Tries the reasons that need no search. Returns the colour that has one square more, if either has.
    pub fn check_counts(&self) -> Result<Option<bool>, Reason> {
        if !self.is_open && self.graph.node_count() < 3 {
            return Err(self.reason(Proof::TooFewSquares, self.graph.nodes()));
        }
        self.check_connected()?;
        let larger = self.check_colours()?;
        self.check_dead_ends()?;
        Ok(larger)
    }

    pub fn reason(&self, proof: Proof, nodes: impl IntoIterator<Item = Node>) -> Reason {
        let start = self.start.map(|start| self.numbering.square(start));
        let mut squares = SquareSet::empty(self.numbering.board());
        nodes.into_iter().for_each(|node| squares.insert(self.numbering.square(node)));
        Reason { proof, squares, rules_out_open: self.is_open, start, turn: None }
    }

    fn reason_for_any_start(&self, proof: Proof, nodes: impl IntoIterator<Item = Node>) -> Reason {
        Reason { start: None, ..self.reason(proof, nodes) }
    }

    /// Marks the squares that were reached or those that were not, whichever are fewer.
    fn check_connected(&self) -> Result<(), Reason> {
        let reached = self.colouring.reached;
        let missed = self.graph.node_count() - reached;
        if missed == 0 {
            return Ok(());
        }
        let is_marked = |&node: &Node| self.colouring.reaches(node) == (reached <= missed);
        let proof = Proof::Disconnected { others: reached.max(missed) as u64 };
        Err(self.reason_for_any_start(proof, self.graph.nodes().filter(is_marked)))
    }

    /// Returns the colour that has one square more, if either has.
    fn check_colours(&self) -> Result<Option<bool>, Reason> {
        let of_colour = |colour: bool| self.graph.nodes().filter(move |&node| self.colouring.of(node) == Some(colour));
        let [false_count, true_count] = [false, true].map(|colour| of_colour(colour).count());
        let larger = true_count > false_count;
        let proof = Proof::Colours { others: false_count.min(true_count) as u64 };
        match false_count.abs_diff(true_count) {
            0 => Ok(None),
            1 if self.start.is_some_and(|start| self.colouring.of(start) != Some(larger)) => {
                Err(self.reason(proof, of_colour(larger)))
            }
            1 if self.is_open => Ok(Some(larger)),
            _ => Err(self.reason_for_any_start(proof, of_colour(larger))),
        }
    }

    fn check_dead_ends(&self) -> Result<(), Reason> {
        let mut dead_ends: Vec<Node> = self.graph.nodes().filter(|&node| self.graph.arcs(node).len() < 2).collect();
        let max_dead_ends = if self.is_open { 2 } else { 0 };
        if dead_ends.len() > max_dead_ends {
            return Err(self.reason_for_any_start(Proof::DeadEnds, dead_ends));
        }
        // A fixed start is one of the tour's two ends, so only one other square may be a dead end.
        dead_ends.retain(|&node| self.start.is_some_and(|start| start != node));
        if dead_ends.len() > 1 { Err(self.reason(Proof::DeadEnds, dead_ends)) } else { Ok(()) }
    }

    /// Turns an outcome into a tour or a reason. The outcome is about `solved`, which for an open tour has extra nodes.
    fn interpret(
        &self,
        outcome: Outcome,
        solved: &Graph,
        ends: Option<&Ends<'_>>,
    ) -> Result<Option<Vec<Node>>, Reason> {
        let reason = match outcome {
            Outcome::Found(cycle) => return Ok(Some(cycle)),
            Outcome::Unknown => return Ok(None),
            Outcome::Bottleneck(sets) => {
                let reasons = sets.into_iter().filter_map(|nodes| self.bottleneck(self.on_board(nodes), ends));
                reasons.min_by_key(|reason| reason.squares.count())
            }
            Outcome::Forced(flaw, choices) => self.forced(flaw, solved, &choices, ends),
            Outcome::Exhausted => None,
        };
        // A flaw in the ends of an open tour has no squares to show, so it is reported as an exhausted search.
        Err(reason.unwrap_or_else(|| self.reason(Proof::Search, [])))
    }

    fn on_board(&self, mut nodes: Vec<Node>) -> Vec<Node> {
        nodes.retain(|node| self.graph.nodes().contains(node));
        nodes
    }

    /// Checks a bottleneck by counting again on the board itself, as a reader would.
    fn bottleneck(&self, nodes: Vec<Node>, ends: Option<&Ends<'_>>) -> Option<Reason> {
        let mut takers: BTreeMap<Node, u8> = BTreeMap::new();
        for &taker in nodes.iter().flat_map(|&node| self.graph.neighbours(node)) {
            let moves = takers.entry(taker).or_default();
            *moves = if Some(taker) == self.start { 1 } else { 2.min(*moves + 1) };
        }
        let needed = needed_by(&nodes, ends);
        let is_proof = takers.values().map(|&moves| u64::from(moves)).sum::<u64>() < needed;
        let takers = takers.into_iter().map(|(node, moves)| (self.numbering.square(node), moves)).collect();
        is_proof.then(|| self.reason(Proof::Bottleneck { needed, takers }, nodes))
    }

    fn forced(&self, flaw: Flaw, solved: &Graph, choices: &[Choice], ends: Option<&Ends<'_>>) -> Option<Reason> {
        let board_arcs = |node: Node| solved.arcs(node).filter(|&arc| self.graph.nodes().contains(&solved.target(arc)));
        let (fault, nodes) = match flaw {
            Flaw::Starved(nodes) => (Fault::Starved, self.on_board(nodes)),
            Flaw::Apart { part, gate: Some(gate) } if self.graph.nodes().contains(&gate) => {
                (Fault::Gate(self.numbering.square(gate)), self.on_board(part))
            }
            Flaw::Apart { part, .. } => {
                let usable = Graph::new(self.graph.node_count(), self.graph.arc_count(), |node, list| {
                    list.extend(
                        board_arcs(node).filter(|&arc| choices[arc] != Choice::Barred).map(|arc| solved.target(arc)),
                    );
                });
                let (captors, part) = self.clearest_part(&usable, *self.on_board(part).first()?, ends);
                if !captors.is_empty() {
                    return Some(self.reason(Proof::Captors(captors), part));
                }
                (Fault::Apart, part)
            }
        };
        let mut moves = Vec::new();
        for node in self.graph.nodes().filter(|_| self.graph.node_count() <= MAX_SQUARES_WITH_MOVES) {
            for arc in board_arcs(node).filter(|&arc| solved.target(arc) > node) {
                let used = match choices[arc] {
                    Choice::Forced => Use::Always,
                    Choice::Free => Use::Maybe,
                    Choice::Barred => Use::Never,
                };
                moves.push(([node, solved.target(arc)].map(|end| self.numbering.square(end)), used));
            }
        }
        (!nodes.is_empty()).then(|| self.reason(Proof::Forced(Forced { fault, moves }), nodes))
    }

    /// Returns the part that holds `first`, or all the rest, after any [`Proof::Captors`] among its squares. It prefers
    /// a part with captors, and then the smaller.
    fn clearest_part(&self, usable: &Graph, first: Node, ends: Option<&Ends<'_>>) -> (Vec<Square>, Vec<Node>) {
        let reached = Colouring::new(usable, first);
        let side = |is_reached: bool| {
            let is_inside = |node: Node| reached.reaches(node) == is_reached;
            let part: Vec<Node> = self.graph.nodes().filter(|&node| is_inside(node)).collect();
            let of_colour =
                |colour| part.iter().copied().filter(|&node| self.colouring.of(node) == Some(colour)).collect();
            let are_captors = |nodes: &Vec<Node>| {
                let stays_inside = |&node: &Node| self.graph.neighbours(node).iter().all(|&other| is_inside(other));
                needed_by(nodes, ends) == 2 * (part.len() - nodes.len()) as u64 && nodes.iter().all(stays_inside)
            };
            let captors = [false, true].map(of_colour).into_iter().find(are_captors).unwrap_or_default();
            (self.numbering.squares(captors), part)
        };
        let obscurity = |(captors, part): &(Vec<_>, Vec<_>)| (captors.is_empty(), part.len());
        std::cmp::min_by_key(side(true), side(false), obscurity)
    }
}

/// Returns the fewest moves that a tour makes into and out of some nodes: two each, less one for each end that may lie
/// there.
fn needed_by(nodes: &[Node], ends: Option<&Ends<'_>>) -> u64 {
    let may_hold = |ends: &Ends<'_>, end: End| u64::from(nodes.iter().any(|&node| ends.allows(end, node)));
    2 * nodes.len() as u64 - ends.map_or(0, |ends| may_hold(ends, ends.first) + may_hold(ends, ends.last))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::chess::{Board, Case, Topology};

    /// By Schwenk's theorem, 3×10 has a closed tour and 3×8 has none.
    #[test]
    fn running_out_of_steps_proves_nothing() {
        for (width, has_tour) in [(10, true), (8, false)] {
            let board = Board::new(width, 3, Topology::Bounded).unwrap();
            let case = Case::new("knight".parse().unwrap(), board, Square::new(0, 0)).unwrap();
            let (numbering, graph) = Numbering::new(&case, |_| true, &mut Effort::new(1, UNWATCHED));
            let colouring = Colouring::new(&graph, 0);
            let goal =
                Goal { numbering: &numbering, graph: &graph, colouring: &colouring, is_open: false, start: None };
            let answer = |power: u32| {
                goal.find(1 << power, &mut Effort::new(1, UNWATCHED)).map_or(Some(false), |tour| tour.map(|_| true))
            };
            let mut answers: Vec<Option<bool>> = (0..24).map(answer).collect();
            answers.dedup();
            assert_eq!(answers, [None, Some(has_tour)]);
        }
    }
}
