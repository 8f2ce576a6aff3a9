//! The communicating classes of a chain, numbered in state order, and the graph between them.

use std::collections::{BTreeMap, HashSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use super::chain::{Chain, Outside, State};
use super::kernels::flood;
use super::lattice::Lattice;
use crate::analysis::{Cost, LOOKUP, Progress};
use crate::chess::{Case, Square};

const KEPT_PER_STATE: f64 = 20.0;
const SCRATCH_PER_STATE: f64 = 60.0;

/// A Markov chain, split into its communicating classes.
#[derive(Debug)]
pub struct Classes {
    chain: Chain,
    class_of_state: Vec<u32>,
    /// This lists the states of each class in turn.
    members: Vec<State>,
    properties: Vec<ClassProperties>,
    arcs: usize,
    components: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct ClassProperties {
    /// The class's states begin at this index in [`Classes::members`].
    first_member: u32,
    size: u32,
    closed: bool,
    period: Option<u8>,
}

/// A class is a largest set of states that can all reach each other. [`Classes`] holds those of one chain.
#[derive(Debug, Clone, Copy)]
pub struct Class<'a> {
    classes: &'a Classes,
    properties: ClassProperties,
}

impl<'a> Class<'a> {
    /// Returns the number of states in the class.
    pub fn size(self) -> usize {
        self.properties.size as usize
    }

    /// Returns `true` if the walk can never leave the class.
    pub fn is_closed(self) -> bool {
        self.properties.closed
    }

    /// Returns the greatest common divisor of the lengths of the class's cycles, or `None` if it has no cycle.
    pub fn period(self) -> Option<u32> {
        self.properties.period.map(u32::from)
    }

    /// Returns the class's squares, in state order. The sink has none.
    pub fn squares(self) -> impl Iterator<Item = Square> + 'a {
        self.states().iter().filter_map(|&state| self.classes.chain.square(state))
    }

    pub(crate) fn states(self) -> &'a [State] {
        &self.classes.members[self.properties.first_member as usize..][..self.size()]
    }

    pub(crate) fn is_outside(self) -> bool {
        self.states()[0] >= self.classes.chain.board_states()
    }
}

impl Classes {
    pub(crate) fn cost(case: &Case, outside: Outside, orbits: bool) -> Cost {
        let states = case.board().area() as f64 + outside.max_states(case);
        let operations = states * f64::from(case.knight().move_count()) * LOOKUP;
        Chain::cost(case, outside, orbits) + Cost::new(operations, states * KEPT_PER_STATE, states * SCRATCH_PER_STATE)
    }

    pub(crate) fn new(case: &Case, outside: Outside, orbits: bool, progress: Progress<'_>) -> Self {
        let chain = Chain::folded_if(case, outside, orbits);
        let states = chain.states() as usize;
        let found = if flood::suits(&chain) { flood::classes(&chain) } else { strong_components(&chain) };
        progress(Self::cost(case, outside, orbits).operations / 2.0);
        let mut class_of_state = vec![0; states];
        for (found_index, members) in (0..).zip(&found) {
            for &state in members {
                class_of_state[state as usize] = found_index;
            }
        }

        // One pass in state order numbers the classes by their first states, and sorts each class's members.
        let mut numbers: Vec<Option<u32>> = vec![None; found.len()];
        let mut properties: Vec<ClassProperties> = Vec::with_capacity(found.len());
        let mut members = vec![0; states];
        let mut next_first_member = 0;
        for (state, class) in (0..).zip(&mut class_of_state) {
            let found_index = *class as usize;
            *class = *numbers[found_index].get_or_insert_with(|| {
                properties.push(ClassProperties { first_member: next_first_member, ..ClassProperties::default() });
                next_first_member += found[found_index].len() as u32;
                properties.len() as u32 - 1
            });
            let class_properties = &mut properties[*class as usize];
            members[(class_properties.first_member + class_properties.size) as usize] = state;
            class_properties.size += 1;
        }
        drop(found);

        let mut classes = Self { chain, class_of_state, members, properties, arcs: 0, components: 0 };
        classes.examine_arcs();
        classes
    }

    /// Counts the arcs and components, and finds each class's closure and period, in one visit to each arc.
    ///
    /// Inside a class every arc has its reverse, so the period is 2 if the class can be coloured in
    /// two colours, and otherwise 1.
    fn examine_arcs(&mut self) {
        let mut joined = UnionFind::<u32>::new(self.properties.len());
        let mut colours: Vec<Option<bool>> = vec![None; self.members.len()];
        let mut waiting = Vec::new();
        let mut row = Vec::new();
        self.components = self.properties.len();
        for (class, properties) in (0u32..).zip(&mut self.properties) {
            let first = self.members[properties.first_member as usize];
            let mut closed = true;
            let mut odd_cycle = false;
            colours[first as usize] = Some(false);
            waiting.push((first, false));
            while let Some((state, colour)) = waiting.pop() {
                self.chain.transitions(state, &mut row);
                self.arcs += row.len();
                for arc in &row {
                    let target_class = self.class_of_state[arc.to as usize];
                    if target_class != class {
                        closed = false;
                        if joined.union(class, target_class) {
                            self.components -= 1;
                        }
                    } else if let Some(other) = colours[arc.to as usize] {
                        odd_cycle |= other == colour;
                    } else {
                        colours[arc.to as usize] = Some(!colour);
                        waiting.push((arc.to, !colour));
                    }
                }
            }
            properties.closed = closed;
            properties.period = if odd_cycle {
                Some(1)
            } else if properties.size > 1 {
                Some(2)
            } else {
                // A single state without a loop lies on no cycle.
                None
            };
        }
    }

    /// Returns the classes, in the order of their first states.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Class<'_>> {
        self.properties.iter().map(|&properties| Class { classes: self, properties })
    }

    /// Returns the number of classes.
    pub fn count(&self) -> usize {
        self.properties.len()
    }

    /// Returns the number of states, including those outside the board.
    pub fn states(&self) -> usize {
        self.members.len()
    }

    /// Returns the number of arcs, including loops.
    pub fn arcs(&self) -> usize {
        self.arcs
    }

    /// Returns the number of weakly connected components.
    pub fn components(&self) -> usize {
        self.components
    }

    pub(crate) fn chain(&self) -> &Chain {
        &self.chain
    }

    pub(crate) fn class(&self, number: u32) -> Class<'_> {
        Class { classes: self, properties: self.properties[number as usize] }
    }

    pub(crate) fn class_of(&self, state: State) -> u32 {
        self.class_of_state[state as usize]
    }

    /// Returns the graph of the classes, without loops. Its nodes are in the order of [`Self::iter`], and an edge's
    /// weight is the number of moves between its ends.
    ///
    /// ```
    /// use leapers::{Board, Case, Outside, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// // Of the 512 moves from all the squares, 336 stay on the board.
    /// assert!(leapers::classes(&case, Outside::Sink)?.condensed().edge_weights().eq(&[176]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn condensed(&self) -> DiGraph<(), u32> {
        let mut moves_between = BTreeMap::new();
        let mut row = Vec::new();
        for state in 0..self.chain.board_states() {
            self.chain.transitions(state, &mut row);
            for arc in &row {
                let from = self.class_of(state);
                let to = self.class_of(arc.to);
                if from != to {
                    *moves_between.entry((from, to)).or_insert(0) += arc.moves;
                }
            }
        }
        let mut graph = DiGraph::with_capacity(self.count(), moves_between.len());
        for _ in 0..self.count() {
            graph.add_node(());
        }
        for ((from, to), moves) in moves_between {
            graph.add_edge(NodeIndex::from(from), NodeIndex::from(to), moves);
        }
        graph
    }
}

/// Uses Kosaraju's algorithm, because petgraph's `tarjan_scc` recurses and would overflow the stack.
fn strong_components(chain: &Chain) -> Vec<Vec<State>> {
    kosaraju_scc(chain)
}

/// Counts the on-board classes without keeping them. On the plane, it counts those that the window shows.
pub(crate) fn count_on_board(case: &Case) -> usize {
    if case.board().is_window() {
        let lattice = Lattice::of(case.knight());
        return case.squares().map(|square| lattice.reduced(square)).collect::<HashSet<Square>>().len();
    }
    let mut count = 0;
    flood::for_each_class(&Chain::legal(case), |_| count += 1);
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Board, Knight, Topology};

    #[test]
    fn the_general_algorithm_does_not_overflow_the_stack_on_a_long_chain() {
        let board = Board::new(1_000_000, 1, Topology::Bounded).unwrap();
        let case = Case::new(Knight::new(1, 0).unwrap(), board, Square::new(0, 0)).unwrap();
        let sizes: Vec<usize> = strong_components(&Chain::legal(&case)).iter().map(Vec::len).collect();
        assert_eq!(sizes, [1_000_000]);
    }
}
