//! A rough solve on a graph, by elimination and then by ever coarser graphs.
//!
//! A cycle is a sweep of Gauss and Seidel's method, a correction that is constant on each group of nodes, and the same
//! sweep backwards. Such corrections fall short by a factor that would compound from level to level. So each level
//! takes the best combination of two cycles, as conjugate gradients would. That is Notay's K-cycle.

use super::elimination::Elimination;
use super::graph::{Graph, Link};
use crate::analysis::markov::dot_product::dot;

/// A level's allowance of work is this share of that of the one above, so that the whole is a geometric series. The
/// allowance decides only whether the level takes a second cycle.
const MAX_WORK_SHARE: f64 = 0.8;

pub(super) struct Level {
    elimination: Elimination,
    /// This is `None` if the elimination leaves no node.
    core: Option<Box<Core>>,
}

impl Level {
    /// The level takes a second cycle only if both together visit at most `max_links` links.
    pub fn new(graph: Graph, max_links: f64) -> Self {
        let (elimination, rest) = Elimination::new(graph);
        Self { elimination, core: (rest.node_count() > 0).then(|| Box::new(Core::new(rest, max_links))) }
    }

    /// Turns a right-hand side into its rough solution.
    pub fn solve(&mut self, values: &mut [f64]) {
        self.elimination.pass_on(values);
        if let Some(core) = &mut self.core {
            let kept = &self.elimination.kept;
            let solution = core.solve(kept.iter().map(|&node| values[node as usize]));
            kept.iter().zip(solution).for_each(|(&node, &value)| values[node as usize] = value);
        }
        self.elimination.substitute(values);
    }
}

/// The core of a level is the nodes that elimination leaves.
struct Core {
    cycle: Cycle,
    takes_two_cycles: bool,
    residual: Vec<f64>,
    guesses: [Guess; 2],
}

struct Guess {
    values: Vec<f64>,
    /// The image is the matrix times the values.
    image: Vec<f64>,
}

impl Core {
    fn new(graph: Graph, max_links: f64) -> Self {
        let zeros = vec![0.0; graph.node_count()];
        let takes_two_cycles = 2.0 * graph.links.len() as f64 <= max_links;
        let max_coarser_links = MAX_WORK_SHARE * max_links / if takes_two_cycles { 2.0 } else { 1.0 };
        Self {
            cycle: Cycle::new(graph, max_coarser_links),
            takes_two_cycles,
            guesses: [(); 2].map(|()| Guess { values: zeros.clone(), image: zeros.clone() }),
            residual: zeros,
        }
    }

    fn solve(&mut self, right: impl Iterator<Item = f64>) -> &[f64] {
        let Self { cycle, takes_two_cycles, residual, guesses: [first, second] } = self;
        residual.iter_mut().zip(right).for_each(|(residual, right)| *residual = right);
        cycle.run(residual, first);
        let first_energy = dot(&first.values, &first.image);
        let mut first_factor = ratio(dot(&first.values, residual), first_energy);
        let mut second_factor = 0.0;
        if *takes_two_cycles {
            residual.iter_mut().zip(&first.image).for_each(|(residual, image)| *residual -= first_factor * image);
            cycle.run(residual, second);
            let overlap = dot(&second.values, &first.image);
            let share_of_first = ratio(overlap, first_energy);
            let new_energy = dot(&second.values, &second.image) - share_of_first * overlap;
            second_factor = ratio(dot(&second.values, residual), new_energy);
            first_factor -= second_factor * share_of_first;
        }
        for (first, second) in first.values.iter_mut().zip(&second.values) {
            *first = first_factor * *first + second_factor * second;
        }
        &first.values
    }
}

/// The energy of a guess is its product with its image. A guess with none is 0 or adds nothing new, so it gets 0.
fn ratio(product: f64, energy: f64) -> f64 {
    if energy > 0.0 { product / energy } else { 0.0 }
}

struct Cycle {
    graph: Graph,
    /// Each node has this many links to earlier nodes, which are listed first.
    earlier_counts: Vec<u32>,
    inverse_diagonal: Vec<f64>,
    groups: Vec<u32>,
    group_values: Vec<f64>,
    coarser: Level,
}

impl Cycle {
    fn new(graph: Graph, max_coarser_links: f64) -> Self {
        let nodes = 0..graph.node_count();
        let earlier_count = |node: usize| graph.links_of(node).partition_point(|link| (link.to as usize) < node) as u32;
        let diagonal =
            |node: usize| graph.links_of(node).iter().fold(graph.leaks[node], |sum, link| sum + f64::from(link.weight));
        let (groups, of_groups) = graph.coarsened();
        Self {
            earlier_counts: nodes.clone().map(earlier_count).collect(),
            inverse_diagonal: nodes.map(|node| ratio(1.0, diagonal(node))).collect(),
            groups,
            group_values: vec![0.0; of_groups.node_count()],
            coarser: Level::new(of_groups, max_coarser_links),
            graph,
        }
    }

    fn run(&mut self, right: &[f64], Guess { values, image }: &mut Guess) {
        let Self { graph, earlier_counts, inverse_diagonal, groups, group_values, coarser } = self;
        let (values, image) = (&mut values[..], &mut image[..]);
        let split_links = |node: usize| graph.links_of(node).split_at(earlier_counts[node] as usize);
        let nodes = 0..graph.node_count();
        // The sweep starts from 0, so a node's residual is what its later neighbours then add to its equation.
        image.fill(0.0);
        for node in nodes.clone() {
            let (earlier, _) = split_links(node);
            let value = weighted_sum(right[node], earlier.iter(), values) * inverse_diagonal[node];
            values[node] = value;
            earlier.iter().for_each(|link| image[link.to as usize] += f64::from(link.weight) * value);
        }
        group_values.fill(0.0);
        groups.iter().zip(&*image).for_each(|(&group, residual)| group_values[group as usize] += residual);
        coarser.solve(group_values);
        values.iter_mut().zip(&*groups).for_each(|(value, &group)| *value += group_values[group as usize]);
        // A node's equation holds just after its turn, and only the changes of earlier nodes then disturb it.
        for node in nodes.rev() {
            let (earlier, later) = split_links(node);
            let sum = weighted_sum(right[node], earlier.iter(), values);
            let value = weighted_sum(sum, later.iter().rev(), values) * inverse_diagonal[node];
            let change = value - std::mem::replace(&mut values[node], value);
            image[node] = right[node];
            later.iter().for_each(|link| image[link.to as usize] -= f64::from(link.weight) * change);
        }
    }
}

#[inline(always)]
fn weighted_sum<'a>(first: f64, links: impl Iterator<Item = &'a Link>, values: &[f64]) -> f64 {
    links.fold(first, |sum, link| sum + f64::from(link.weight) * values[link.to as usize])
}
