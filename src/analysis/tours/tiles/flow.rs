//! Gives every node of a two-coloured graph its two links, by the push-relabel method for a maximum flow.
//!
//! A long leap leaves many nodes of a tile short of a link, and a trail for each would search most of the tile. Here
//! they share one map of distances, each the length of a shortest trail to a node that has room. One colour gives and
//! the other takes. A giver that lacks a link is linked to the neighbour with the least distance. If that taker is full
//! it drops another giver, which then lacks a link in turn. Only edges are ever linked, and no node gets a third link,
//! so the distances decide only how soon the work ends.

use std::collections::VecDeque;

use crate::analysis::tours::effort::Effort;
use crate::analysis::tours::factor::TwoFactor;
use crate::analysis::tours::graph::{Graph, NO_NODE, Node};

const UNREACHED: u32 = u32::MAX;

/// Returns `None` if the links cannot be completed. The givers are one colour, and the takers are the other, which must
/// be as many.
pub(super) fn complete(
    graph: &Graph,
    is_giver: impl Fn(Node) -> bool,
    mut factor: TwoFactor,
    effort: &mut Effort<'_>,
) -> Option<TwoFactor> {
    let mut waiting: VecDeque<Node> = graph.nodes().filter(|&node| is_giver(node) && factor.lacks_link(node)).collect();
    while !waiting.is_empty() {
        let mut distances = distances(graph, &is_giver, &factor);
        effort.spend(2 * graph.arc_count());
        // The distances grow stale, so they are measured again once the pushes have cost about as much.
        for _ in 0..graph.node_count() {
            let Some(giver) = waiting.pop_front() else { break };
            if !factor.lacks_link(giver) {
                continue;
            }
            let takers = graph.neighbours(giver).iter().copied().filter(|&taker| !factor.has_link(giver, taker));
            let taker = takers.min_by_key(|&taker| distances[taker as usize])?;
            if distances[taker as usize] == UNREACHED {
                return None;
            }
            distances[giver as usize] = distances[taker as usize] + 1;
            if !factor.lacks_link(taker) {
                let mut givers = factor.links(taker);
                givers.sort_by_key(|&giver| distances[giver as usize]);
                let [nearer, farther] = givers.map(|giver| distances[giver as usize]);
                // Every push must lead nearer, or the lack could go round in a circle. So a stale taker is only
                // corrected.
                if nearer >= distances[taker as usize] {
                    distances[taker as usize] = nearer.saturating_add(1);
                    waiting.push_front(giver);
                    continue;
                }
                factor.unlink(taker, givers[0]);
                waiting.push_back(givers[0]);
                distances[taker as usize] = farther.min(distances[giver as usize]) + 1;
            }
            factor.link(giver, taker);
            waiting.extend(factor.lacks_link(giver).then_some(giver));
        }
    }
    Some(factor)
}

/// Returns the length of each node's shortest trail to a taker that lacks a link. A trail leaves a giver by an edge
/// that is not linked, and a taker by one that is.
fn distances(graph: &Graph, is_giver: impl Fn(Node) -> bool, factor: &TwoFactor) -> Vec<u32> {
    let mut distances = vec![UNREACHED; graph.node_count()];
    let mut takers: VecDeque<Node> = graph.nodes().filter(|&node| !is_giver(node) && factor.lacks_link(node)).collect();
    takers.iter().for_each(|&taker| distances[taker as usize] = 0);
    while let Some(taker) = takers.pop_front() {
        let distance = distances[taker as usize];
        for &giver in graph.neighbours(taker) {
            if distances[giver as usize] != UNREACHED || factor.has_link(taker, giver) {
                continue;
            }
            distances[giver as usize] = distance + 1;
            for further in factor.links(giver) {
                if further != NO_NODE && distances[further as usize] == UNREACHED {
                    distances[further as usize] = distance + 2;
                    takers.push_back(further);
                }
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::analysis::tours::graph_of;
    use crate::analysis::tours::trails::Trails;
    use crate::chess::{Board, Case, Square, Topology};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_flow_completes_the_links_just_where_trails_do(
            knight in prop::sample::select(&["2,1", "3,2", "4,1", "4,3", "5,2"][..]),
            (half_width, height) in (7..14_u32, 14..28_u32),
        ) {
            let board = Board::new(2 * half_width, height, Topology::Bounded).unwrap();
            let case = Case::new(knight.parse().unwrap(), board, Square::new(0, 0)).unwrap();
            let mut effort = Effort::new(1, UNWATCHED);
            effort.allow(u64::MAX);
            let (colouring, _, graph, _) = graph_of(&case, |_| true, &mut effort);
            let by_trails = Trails::new(&graph).complete(&graph, &mut TwoFactor::greedy(&graph), &mut effort);
            let factor = complete(&graph, |node| colouring.of(node) == Some(true), TwoFactor::greedy(&graph), &mut effort);
            prop_assert_eq!(factor.is_some(), by_trails.is_ok());
            for (factor, node) in factor.iter().flat_map(|factor| graph.nodes().map(move |node| (factor, node))) {
                let linked = graph.neighbours(node).iter().filter(|&&other| factor.has_link(other, node));
                prop_assert_eq!(linked.count(), 2);
            }
        }
    }
}
