//! Finds a cycle through every node of a connected graph, or shows that there is none, by the cheapest means first.

use super::choices::{Choice, Choices};
use super::deduce::{Flaw, deduce};
use super::effort::Effort;
use super::factor::TwoFactor;
use super::graph::{Graph, Node};
use super::join::{Joiner, join_across_rhombuses};
use super::search::{Ending, Search};
use super::trails::Trails;

/// Joining counts as stuck after this many steps without a gain. The first try also gets four steps for each arc.
const PATIENCE: u64 = 50_000;
/// A proof takes three times the memory of a tour, which a larger graph cannot spare.
pub(super) const MAX_ARCS_IN_A_PROOF: usize = 30_000_000;

pub(super) enum Outcome {
    Found(Vec<Node>),
    /// Each set of nodes needs more edges than its neighbours can take. With two colours, each colour may have a set.
    Bottleneck(Vec<Vec<Node>>),
    /// The deductions ended in this flaw, after making these choices for the arcs.
    Forced(Flaw, Vec<Choice>),
    Exhausted,
    Unknown,
}

/// Searches for about `steps` steps at most. `colour` gives a node's colour, if edges alternate between two.
pub(super) fn solve(
    graph: &Graph,
    colour: impl Fn(Node) -> Option<bool> + Copy,
    steps: u64,
    effort: &mut Effort<'_>,
) -> Outcome {
    solve_from(TwoFactor::greedy(graph), graph, colour, steps, effort)
}

/// Does as [`solve`], with `factor` as the first links.
pub(super) fn solve_from(
    mut factor: TwoFactor,
    graph: &Graph,
    colour: impl Fn(Node) -> Option<bool> + Copy,
    steps: u64,
    effort: &mut Effort<'_>,
) -> Outcome {
    let may_prove = graph.arc_count() <= MAX_ARCS_IN_A_PROOF;
    // Where no proof can follow, joining may use all the steps.
    let patience = if may_prove { PATIENCE + 4 * graph.arc_count() as u64 } else { steps };
    let last_step = effort.spent().saturating_add(steps);
    effort.allow(steps);
    if Trails::new(graph).complete(graph, &mut factor, effort).is_ok() {
        if join_across_rhombuses(graph, &mut factor) {
            return found(&factor);
        }
        let mut joiner = Joiner::new(graph, factor);
        if joiner.join(patience, effort) {
            return found(&joiner.cycles.factor);
        }
        factor = joiner.cycles.factor;
    }
    if !may_prove {
        return Outcome::Unknown;
    }

    let mut choices = Choices::new(graph, colour, &factor);
    if let Err(starved) = choices.fill(effort) {
        // The flow of `Choices` finds a starved set only in the colour that sends, so the colours swap roles to find
        // the other set.
        choices = Choices::new(graph, |node| colour(node).map(|colour| !colour), &factor);
        return Outcome::Bottleneck([starved].into_iter().chain(choices.fill(effort).err()).collect());
    }
    if let Err(flaw) = deduce(&mut choices, effort) {
        return Outcome::Forced(flaw, (0..graph.arc_count()).map(|arc| choices.of(arc)).collect());
    }
    let usable = choices.usable();
    drop(choices);
    factor.keep_within(&usable);
    take_turns(&usable, colour, factor, last_step, effort)
}

fn found(factor: &TwoFactor) -> Outcome {
    Outcome::Found(factor.only_cycle())
}

/// Alternates joining, which finds most tours sooner, with the exhaustive search, which alone can prove there is none.
fn take_turns(
    graph: &Graph,
    colour: impl Fn(Node) -> Option<bool> + Copy,
    mut factor: TwoFactor,
    last_step: u64,
    effort: &mut Effort<'_>,
) -> Outcome {
    let steps_per_turn = 4 * PATIENCE + 16 * graph.arc_count() as u64;
    let mut search = Search::new(Choices::new(graph, colour, &factor));
    let mut trails = Trails::new(graph);
    let mut joiner = None;
    while effort.spent() < last_step {
        effort.allow(steps_per_turn);
        while joiner.is_none() && !effort.is_spent() {
            match trails.complete(graph, &mut factor, effort) {
                Ok(()) => joiner = Some(Joiner::new(graph, factor.clone())),
                Err(node) => factor.pass_on(graph, node, effort),
            }
        }
        while let Some(joiner) = joiner.as_mut().filter(|_| !effort.is_spent()) {
            if joiner.join(PATIENCE, effort) {
                return found(&joiner.cycles.factor);
            }
            if !effort.is_spent() {
                joiner.force_join(effort);
            }
        }
        effort.allow(steps_per_turn);
        match search.run(effort) {
            Some(Ending::Found(cycle)) => return Outcome::Found(cycle),
            Some(Ending::Exhausted) => return Outcome::Exhausted,
            None => {}
        }
    }
    Outcome::Unknown
}
