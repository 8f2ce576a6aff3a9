//! The search for a cycle through a folded graph that unfolds into one tour.

use super::fold::{Direction, Fold};
use super::orbits::Orbits;
use crate::analysis::tours::choices::Choices;
use crate::analysis::tours::effort::Effort;
use crate::analysis::tours::factor::TwoFactor;
use crate::analysis::tours::graph::{Graph, Node};
use crate::analysis::tours::search::{Ending, Search};
use crate::analysis::tours::solve::{MAX_ARCS_IN_A_PROOF, Outcome, solve};

/// About half of all cycles unfold, so after this many that do not, it is likely that none does.
const MAX_FAILURES_BEFORE_A_PROOF: usize = 8;

pub(super) enum Answer {
    Found(Vec<Node>),
    Impossible,
    Unknown,
}

/// Searches for about `steps` steps at most. The turn must take every edge of `whole` to an edge.
pub(super) fn search(
    whole: &Graph,
    orbits: &Orbits,
    direction: Direction,
    steps: u64,
    effort: &mut Effort<'_>,
) -> Answer {
    let last_step = effort.spent().saturating_add(steps);
    let try_a_fold =
        |effort: &mut Effort<'_>| try_cycle(&Fold::new(whole, orbits, direction, effort), last_step, effort);
    let may_prove = whole.arc_count() / orbits.turn.order() <= MAX_ARCS_IN_A_PROOF;
    for _ in 0..if may_prove { MAX_FAILURES_BEFORE_A_PROOF } else { usize::MAX } {
        if let Some(answer) = try_a_fold(effort) {
            return answer;
        }
    }

    // Listing every cycle of one fold takes turns with trying new folds, and each gets as many steps as the other.
    let fold = Fold::new(whole, orbits, direction, effort);
    let mut listing = Search::new(Choices::new(&fold.graph, |node| fold.colour(node), &TwoFactor::greedy(&fold.graph)));
    loop {
        let spent_before = effort.spent();
        if let Some(answer) = try_a_fold(effort) {
            return answer;
        }
        effort.allow(effort.spent() - spent_before);
        while let Some(ending) = listing.run(effort) {
            let Ending::Found(cycle) = ending else { return Answer::Impossible };
            if let Some(tour) = fold.unfold(cycle) {
                return Answer::Found(tour);
            }
            if !listing.backtrack() {
                return Answer::Impossible;
            }
        }
    }
}

/// Seeks one cycle through the fold. Returns `None` if that one does not unfold, although another might.
fn try_cycle(fold: &Fold<'_>, last_step: u64, effort: &mut Effort<'_>) -> Option<Answer> {
    let graph = &fold.graph;
    if !fold.is_connected() {
        return Some(Answer::Impossible);
    }
    // One or two orbits have only one order, which is no cycle of the folded graph.
    if graph.node_count() < 3 {
        return Some(fold.unfold(graph.nodes().collect()).map_or(Answer::Impossible, Answer::Found));
    }
    if fold.fails_a_count() {
        return Some(Answer::Impossible);
    }
    let Some(steps) = last_step.checked_sub(effort.spent()) else { return Some(Answer::Unknown) };
    match solve(graph, |node| fold.colour(node), steps, effort) {
        Outcome::Found(cycle) => fold.unfold(cycle).map(Answer::Found),
        Outcome::Bottleneck(_) | Outcome::Forced(..) | Outcome::Exhausted => Some(Answer::Impossible),
        Outcome::Unknown => Some(Answer::Unknown),
    }
}
