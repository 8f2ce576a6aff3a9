//! Checks a tour, or a reason against one, from its squares alone. It shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::naive::{Model, Square};
use crate::support::read;

type Set = BTreeSet<usize>;

/// A puzzle numbers the squares to be toured, and knows the neighbours of each.
pub struct Puzzle {
    numbers: BTreeMap<Square, usize>,
    neighbours: Vec<Set>,
    first: usize,
    /// This is true if an open tour must begin on `first`.
    keeps_start: bool,
}

fn spread(from: usize, onward: impl Fn(usize) -> Vec<usize>) -> BTreeMap<usize, usize> {
    let (mut sources, mut waiting) = (BTreeMap::from([(from, from)]), vec![from]);
    while let Some(node) = waiting.pop() {
        for next in onward(node) {
            sources.entry(next).or_insert_with(|| {
                waiting.push(next);
                node
            });
        }
    }
    sources
}

impl Puzzle {
    pub fn new(model: &Model, squares: &[Square], keeps_start: bool) -> Self {
        let numbers: BTreeMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        let others = |&from: &Square| {
            model.landings(from).iter().filter(|&&to| to != from).filter_map(|to| numbers.get(to).copied()).collect()
        };
        Self { neighbours: squares.iter().map(others).collect(), first: numbers[&model.start], numbers, keeps_start }
    }

    fn size(&self) -> usize {
        self.neighbours.len()
    }

    fn reached(&self) -> BTreeMap<usize, usize> {
        spread(self.first, |node| self.neighbours[node].iter().copied().collect())
    }

    pub fn reachable(&self) -> Vec<Square> {
        let reached = self.reached();
        self.numbers.iter().filter(|(_, number)| reached.contains_key(number)).map(|(&square, _)| square).collect()
    }

    /// Searches exhaustively, and tries each pair of visited set and last square only once.
    pub fn has_tour(&self, is_open: bool) -> bool {
        let starts = if is_open && !self.keeps_start { 0..self.size() } else { self.first..self.first + 1 };
        let mut waiting: Vec<(u32, usize)> = starts.map(|start| (1 << start, start)).collect();
        let mut seen = std::collections::HashSet::new();
        while let Some((visited, last)) = waiting.pop() {
            let closes = self.size() > 2 && self.neighbours[last].contains(&self.first);
            if visited.count_ones() as usize == self.size() && (is_open || closes) {
                return true;
            }
            let onward = self.neighbours[last].iter().filter(|&&next| visited >> next & 1 == 0);
            waiting.extend(onward.map(|&next| (visited | 1 << next, next)).filter(|&state| seen.insert(state)));
        }
        false
    }

    fn numbered(&self, squares: &Value) -> Vec<usize> {
        read::<Vec<Square>>(squares).iter().map(|square| self.numbers[square]).collect()
    }

    /// Panics unless the tour and the reasons of a JSON record bear out its verdicts.
    pub fn confirm(&self, record: &Value) {
        assert_eq!(record["tour"].is_null(), record["closed"] != "found" && record["open"] != "found");
        if !record["tour"].is_null() {
            let tour = self.numbered(&record["tour"]);
            assert_eq!((tour.len(), Set::from_iter(tour.clone()).len()), (self.size(), self.size()));
            assert!(tour.windows(2).all(|leap| self.neighbours[leap[0]].contains(&leap[1])));
            let closes = self.size() > 2 && self.neighbours[tour[0]].contains(&tour[tour.len() - 1]);
            assert_eq!(closes, record["closed"] == "found");
            assert!(tour[0] == self.first || !(closes || self.keeps_start));
        }
        for (goal, is_open) in [("closed", false), ("open", true)] {
            let reason = &record["reasons"][goal];
            assert_eq!(reason.is_null(), record[goal] != "impossible");
            if let Some(kind) = reason["kind"].as_str() {
                let marked = self.numbered(&reason["squares"]).into_iter().collect();
                assert!(self.proves(kind, &marked, is_open), "{goal}: {record}");
            }
        }
    }

    /// Returns the squares that are an even number of moves from the first, or `None` if there is no two-colouring.
    fn one_colour(&self) -> Option<Set> {
        let onward = |state: usize| self.neighbours[state / 2].iter().map(|next| 2 * next + 1 - state % 2).collect();
        let states = spread(2 * self.first, onward);
        (states.len() == self.size())
            .then(|| states.keys().filter(|&state| state % 2 == 0).map(|state| state / 2).collect())
    }

    /// Returns the squares on which each end of an open tour may be, going by the start and the colours.
    fn ends(&self) -> [Set; 2] {
        let all: Set = (0..self.size()).collect();
        let [first, mut last] = match self.one_colour() {
            None => [all.clone(), all],
            Some(own) if 2 * own.len() == self.size() => [own.clone(), &all - &own],
            Some(own) if 2 * own.len() > self.size() => [own.clone(), own],
            Some(own) => [&all - &own, &all - &own],
        };
        last.retain(|&end| !self.keeps_start || end != self.first);
        [if self.keeps_start { Set::from([self.first]) } else { first }, last]
    }

    pub fn proves(&self, kind: &str, marked: &Set, is_open: bool) -> bool {
        let is_start = |node: usize| is_open && self.keeps_start && node == self.first;
        let is_marked = |node: &usize| marked.contains(node);
        let moves = || (0..self.size()).flat_map(|from| self.neighbours[from].iter().map(move |&to| (from, to)));
        let others = self.size() - marked.len();
        match kind {
            "disconnected" => {
                !marked.is_empty() && others > 0 && moves().all(|(from, to)| is_marked(&from) == is_marked(&to))
            }
            "colours" => {
                let may_start_there = is_open && (!self.keeps_start || is_marked(&self.first));
                moves().all(|(from, to)| is_marked(&from) != is_marked(&to))
                    && marked.len() > others + usize::from(may_start_there)
            }
            "dead-end" if self.size() < 3 => !is_open,
            "dead-end" => {
                let free_ends = if is_open { 2 - usize::from(self.keeps_start) } else { 0 };
                marked.iter().all(|&node| self.neighbours[node].len() < 2)
                    && marked.iter().filter(|&&node| !is_start(node)).count() > free_ends
            }
            "bottleneck" => {
                let takes = |node: usize| (&self.neighbours[node] & marked).len().min(2 - usize::from(is_start(node)));
                let ends = if is_open { self.ends().iter().filter(|end| !end.is_disjoint(marked)).count() } else { 0 };
                (0..self.size()).map(takes).sum::<usize>() + ends < 2 * marked.len()
            }
            "forced" => self.is_cut_off(marked, is_open),
            // Only another search can confirm this kind of reason.
            "search" => marked.is_empty(),
            _ => false,
        }
    }

    /// Rules out moves round by round, until the marked squares are cut off or starved, or no more can go.
    fn is_cut_off(&self, marked: &Set, is_open: bool) -> bool {
        let size = self.size();
        let mut usable = self.neighbours.clone();
        if is_open {
            // Three more squares lead from one end to the other.
            let [first, last] = self.ends();
            usable.extend([first, last, Set::from([size, size + 1])]);
            for extra in size..size + 3 {
                usable[extra].clone().into_iter().for_each(|node| _ = usable[node].insert(extra));
            }
        }
        let mut forced = vec![Set::new(); usable.len()];
        loop {
            let Some(flow) = Flow::new(&usable) else {
                let with_extras = |bits: usize| {
                    marked
                        .iter()
                        .copied()
                        .chain((size..usable.len()).filter(|extra| bits >> (extra - size) & 1 == 1))
                        .collect()
                };
                return (0..8).any(|bits| is_starved(&with_extras(bits), &usable, &forced));
            };
            (usable, forced) = flow.settled();
            let outside: Set = marked.iter().flat_map(|&node| &usable[node] - marked).collect();
            let gates = outside.range(..size).count();
            if !marked.is_empty() && marked.len() + gates < size && (gates == 0 || outside.len() == 1) {
                return true;
            }
            let before = usable.clone();
            for end in (0..usable.len()).filter(|&node| forced[node].len() == 1) {
                let path = spread(end, |node| forced[node].iter().copied().collect());
                if path.len() < before.len() {
                    usable[end].retain(|next| !path.contains_key(next) || forced[end].contains(next));
                }
            }
            if usable == before {
                return false;
            }
        }
    }
}

fn is_starved(nodes: &Set, usable: &[Set], forced: &[Set]) -> bool {
    let need = |node: usize| 2 - forced[node].len();
    let takes = |node: usize| (&(&usable[node] - &forced[node]) & nodes).len().min(need(node));
    (0..usable.len()).map(takes).sum::<usize>() < nodes.iter().map(|&node| need(node)).sum()
}

/// Every square picks two neighbours and is picked by two, as it is in a tour.
struct Flow<'a> {
    usable: &'a [Set],
    pickers: Vec<Set>,
}

impl<'a> Flow<'a> {
    fn new(usable: &'a [Set]) -> Option<Self> {
        let mut flow = Self { usable, pickers: vec![Set::new(); usable.len()] };
        for picker in (0..usable.len()).flat_map(|node| [2 * node; 2]) {
            let sources = flow.changes(picker);
            let mut state = *sources.keys().find(|&&state| state % 2 == 1 && flow.pickers[state / 2].len() < 2)?;
            while state != picker {
                let source = sources[&state];
                match state % 2 {
                    1 => flow.pickers[state / 2].insert(source / 2),
                    _ => flow.pickers[source / 2].remove(&(state / 2)),
                };
                state = source;
            }
        }
        Some(flow)
    }

    /// A state is twice a square that picks anew, or one more than twice a square that must shed a picker.
    fn changes(&self, from: usize) -> BTreeMap<usize, usize> {
        spread(from, |state| {
            let node = state / 2;
            let unpicked = self.usable[node].iter().filter(|&&next| !self.pickers[next].contains(&node));
            match state % 2 {
                0 => unpicked.map(|next| 2 * next + 1).collect(),
                _ => self.pickers[node].iter().map(|picker| 2 * picker).collect(),
            }
        })
    }

    /// Returns, for each square, the neighbours that pick it in some flow, and those that pick it in every flow.
    fn settled(&self) -> (Vec<Set>, Vec<Set>) {
        let changes: Vec<_> = (0..2 * self.usable.len()).map(|state| self.changes(state)).collect();
        let of_node = |node: usize| {
            let may_pick = |&other: &usize| {
                self.pickers[node].contains(&other) || changes[2 * node + 1].contains_key(&(2 * other))
            };
            let must_pick = |&other: &usize| !changes[2 * other].contains_key(&(2 * node + 1));
            (
                self.usable[node].iter().copied().filter(may_pick).collect::<Set>(),
                self.pickers[node].iter().copied().filter(must_pick).collect::<Set>(),
            )
        };
        (0..self.usable.len()).map(of_node).unzip()
    }
}
