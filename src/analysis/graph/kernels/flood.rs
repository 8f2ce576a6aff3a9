//! Tuned classes: one flood from each state that no earlier flood has reached.
//!
//! Every move between on-board states has its reverse, and no move leaves an outside state. So an
//! on-board class is whatever one search of the board finds, and each outside state is a class
//! alone. That visits each arc once, where Kosaraju's algorithm visits it three times.

use crate::analysis::graph::chain::{Chain, State};

/// Chains up to this size are left to the general algorithm.
const MAX_GENERAL_STATES: State = 2_000;

pub(crate) fn suits(chain: &Chain) -> bool {
    chain.states() > MAX_GENERAL_STATES
}

/// Calls `visit` with the states of each class.
pub(crate) fn for_each_class(chain: &Chain, mut visit: impl FnMut(&[State])) {
    let mut is_found = vec![false; chain.board_states() as usize];
    // The class so far also serves as the queue of the search.
    let mut class = Vec::new();
    for first in 0..chain.board_states() {
        if is_found[first as usize] {
            continue;
        }
        is_found[first as usize] = true;
        class.clear();
        class.push(first);
        let mut queue_head = 0;
        while let Some(&state) = class.get(queue_head) {
            chain.on_board_neighbours(state).for_each(|to| {
                if !std::mem::replace(&mut is_found[to as usize], true) {
                    class.push(to);
                }
            });
            queue_head += 1;
        }
        visit(&class);
    }
    for outside_state in chain.board_states()..chain.states() {
        visit(&[outside_state]);
    }
}

pub(crate) fn classes(chain: &Chain) -> Vec<Vec<State>> {
    let mut classes = Vec::new();
    for_each_class(chain, |class| classes.push(class.to_vec()));
    classes
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::analysis::graph::chain::Outside;
    use crate::testing::{any_case, seeded};
    use crate::text::parse::Choice;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn flooding_finds_kosarajus_classes(
            case in any_case(7, 12),
            outside in prop::sample::select(Outside::WORDS),
            orbits: bool,
        ) {
            let chain = Chain::folded_if(&case, outside.0, orbits);
            let sets = |classes: Vec<Vec<State>>| BTreeSet::from_iter(classes.into_iter().map(BTreeSet::from_iter));
            prop_assert_eq!(sets(classes(&chain)), sets(petgraph::algo::kosaraju_scc(&chain)));
        }
    }
}
