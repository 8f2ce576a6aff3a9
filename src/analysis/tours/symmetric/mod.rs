//! Closed tours that a turn leaves unchanged.
//!
//! Such a turn either moves every square the same number of steps along the tour, or reverses the tour. Only a half
//! turn can reverse it, and then keeps two places on it fixed: each is the middle square, or a crossing, which is a
//! move between opposite squares. Counting rules out one direction or both, and `search` looks for what is left in a
//! `fold`.

mod fold;
mod orbits;
mod search;

use self::fold::Direction;
use self::orbits::Orbits;
use self::search::{Answer, search};
use super::effort::Effort;
use super::goal::Goal;
use super::graph::{Graph, Node};
use super::reason::{Proof, Reason};
use super::symmetry::Turn;

/// On more squares than this, the eye no longer finds a tour's symmetry.
const MAX_SQUARES_FOR_AUTO: usize = 400;
/// A search that nobody asked for gives up after this many steps.
const QUICK_STEPS: u64 = 1_000_000;

/// Returns a closed tour with the highest symmetry that the board has and a quick search finds.
pub(super) fn find_quickly(goal: &Goal<'_>, effort: &mut Effort<'_>) -> Option<(Turn, Vec<Node>)> {
    if goal.graph.node_count() > MAX_SQUARES_FOR_AUTO {
        return None;
    }
    [Turn::Quarter, Turn::Half].into_iter().find_map(|turn| {
        // A cylinder's quarter-turn tour would never cross the joined edge, and so would not show the cylinder.
        let symmetric = SymmetricGoal::new(goal, turn).ok().filter(|symmetric| symmetric.symmetric_moves.is_none())?;
        Some((turn, symmetric.find(QUICK_STEPS, effort).ok()??))
    })
}

/// Returns a closed tour that the turn leaves unchanged, or `None` if the steps run out. The error says why there is
/// none. It may take twice `steps`, since a proof against all closed tours is sought if the first search is undecided.
pub(super) fn find(
    goal: &Goal<'_>,
    turn: Turn,
    steps: u64,
    effort: &mut Effort<'_>,
) -> Result<Option<Vec<Node>>, Reason> {
    let answer = SymmetricGoal::new(goal, turn).and_then(|symmetric| symmetric.find(steps, effort));
    let answer = match answer {
        Ok(None) => goal.find(steps, effort).and(Ok(None)),
        // A search has no squares to show, and a proof against all closed tours may have some.
        Err(reason) if matches!(reason.proof, Proof::Search) => {
            goal.find(QUICK_STEPS + 10 * goal.graph.arc_count() as u64, effort).and(Err(reason))
        }
        answer => answer,
    };
    answer.map_err(|reason| Reason { turn: Some(turn), ..reason })
}

struct SymmetricGoal<'a> {
    goal: &'a Goal<'a>,
    orbits: Orbits,
    /// This graph holds only the moves whose turned copies are moves too. It is absent if all are.
    symmetric_moves: Option<Graph>,
}

impl<'a> SymmetricGoal<'a> {
    fn new(goal: &'a Goal<'a>, turn: Turn) -> Result<Self, Reason> {
        let orbits =
            Orbits::new(turn, goal.numbering, goal.graph).map_err(|strays| goal.reason(Proof::Asymmetric, strays))?;
        let may_lose_moves = turn == Turn::Quarter && goal.numbering.board().wraps_x();
        let symmetric_moves = may_lose_moves.then(|| orbits.without_lopsided_edges(goal.graph)).flatten();
        Ok(Self { goal, orbits, symmetric_moves })
    }

    fn find(&self, steps: u64, effort: &mut Effort<'_>) -> Result<Option<Vec<Node>>, Reason> {
        self.goal.check_counts()?;
        let directions = self.directions()?;
        let graph = self.symmetric_moves.as_ref().unwrap_or(self.goal.graph);
        let mut answer = Err(self.goal.reason(Proof::Search, []));
        for &direction in directions {
            match search(graph, &self.orbits, direction, steps / directions.len() as u64, effort) {
                Answer::Found(tour) => return Ok(Some(tour)),
                Answer::Unknown => answer = Ok(None),
                Answer::Impossible => {}
            }
        }
        answer
    }

    /// Returns the directions that counting allows, or the reason that it allows neither.
    fn directions(&self) -> Result<&'static [Direction], Reason> {
        let Self { goal, orbits, .. } = self;
        let (graph, colouring) = (goal.graph, goal.colouring);
        let is_half = orbits.turn == Turn::Half;
        let crossings = graph.nodes().filter(|&node| is_half && orbits.has_crossing(graph, node)).count() / 2;
        if let Some(middle) = orbits.middle() {
            return if crossings > 0 { Ok(&[Direction::Reversed]) } else { Err(goal.reason(Proof::Middle, [middle])) };
        }
        let shift = graph.node_count() / orbits.turn.order();
        let swaps_colours = graph.nodes().all(|node| colouring.of(node) != colouring.of(orbits.turned(node, 1)));
        // Each move changes colour, so a turn that swaps the colours must shift the tour by an odd number of moves.
        let may_go_onward = !swaps_colours || shift % 2 == 1;
        match (may_go_onward, crossings >= 2) {
            (true, true) => Ok(&[Direction::Onward, Direction::Reversed]),
            (true, false) => Ok(&[Direction::Onward]),
            (false, true) => Ok(&[Direction::Reversed]),
            (false, false) => {
                let one_colour = graph.nodes().filter(|&node| colouring.of(node) == Some(true));
                Err(goal.reason(Proof::TurnedColours { shift: shift as u64, has_crossing: crossings > 0 }, one_colour))
            }
        }
    }
}
