//! The definitions, followed as plainly as they can be. It shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;
use proptest::sample::Index;

/// A square is `(x, y)`.
pub type Square = (i64, i64);

#[derive(Debug, Clone)]
pub struct Model {
    pub parts: Vec<(i64, i64)>,
    pub width: i64,
    pub height: i64,
    pub topology: &'static str,
    pub start: Square,
    pub blocked: BTreeSet<Square>,
}

pub fn any_model(longest_leap: i64, longest_side: i64) -> impl Strategy<Value = Model> {
    let part = prop_oneof![3 => (1..=3i64, 0..=2i64), 1 => (1..=longest_leap, 0..=longest_leap)];
    let parts = prop_oneof![3 => prop::collection::vec(part.clone(), 1), 1 => prop::collection::vec(part, 2)];
    let topology = prop::sample::select(&["bounded", "bounded", "modular", "cylinder"][..]);
    let sides = (1..=longest_side, 1..=longest_side, any::<bool>());
    (parts, sides, topology, 0..1000i64, 0..1000i64).prop_map(|(parts, (width, height, square), topology, x, y)| {
        let height = if square { width } else { height };
        Model { parts, width, height, topology, start: (x % width, y % height), blocked: BTreeSet::new() }
    })
}

/// Generates models of which two in three have blocks. The blocks often keep some of the board's symmetries.
pub fn any_shaped_model(longest_leap: i64, longest_side: i64) -> impl Strategy<Value = Model> {
    let seeds = prop_oneof![1 => Just(Vec::new()), 2 => prop::collection::vec(any::<Index>(), 1..5)];
    let symmetries = prop::collection::vec(any::<Index>(), 0..3);
    (any_model(longest_leap, longest_side), seeds, symmetries, any::<Index>()).prop_map(
        |(whole, seeds, kept, start)| {
            let (squares, symmetries) = (whole.squares(), whole.symmetries());
            let mut blocked = BTreeSet::new();
            let mut waiting: Vec<Square> = seeds.iter().map(|seed| *seed.get(&squares)).collect();
            while let Some(square) = waiting.pop() {
                if blocked.insert(square) {
                    waiting.extend(kept.iter().map(|symmetry| whole.image(*symmetry.get(&symmetries), square)));
                }
            }
            let shaped = Model { blocked, ..whole.clone() };
            let left = shaped.squares();
            if left.is_empty() { whole } else { Model { start: *start.get(&left), ..shaped } }
        },
    )
}

/// A symmetry says whether x and y are swapped, whether each is then mirrored, and by how much the board is shifted.
type Symmetry = (bool, bool, bool, Square);

impl Model {
    pub fn arguments(&self) -> String {
        let knight: Vec<String> = self.parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
        let Self { width, height, topology, start: (x, y), .. } = self;
        let blocks: String = self.blocked.iter().map(|(x, y)| format!(" --block {x},{y}")).collect();
        format!("{} --board {width}x{height} --topology {topology} --from {x},{y}{blocks}", knight.join("+"))
    }

    pub fn moves(&self) -> BTreeSet<Square> {
        let signs = |(a, b): Square| [(a, b), (-a, b), (a, -b), (-a, -b)];
        self.parts.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(signs).collect()
    }

    /// Returns the unblocked squares, in the order of the chain's states.
    pub fn squares(&self) -> Vec<Square> {
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| (x, y)))
            .filter(|&square| self.holds(square))
            .collect()
    }

    pub fn holds(&self, (x, y): Square) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y) && !self.blocked.contains(&(x, y))
    }

    pub fn wrap(&self, (x, y): Square) -> Square {
        let x = if self.topology == "bounded" { x } else { x.rem_euclid(self.width) };
        (x, if self.topology == "modular" { y.rem_euclid(self.height) } else { y })
    }

    /// Returns the square that each move lands on, even if it is off the board.
    pub fn landings(&self, (x, y): Square) -> Vec<Square> {
        self.moves().into_iter().map(|(dx, dy)| self.wrap((x + dx, y + dy))).collect()
    }

    pub fn legal(&self, square: Square) -> Vec<Square> {
        self.landings(square).into_iter().filter(|&to| self.holds(to)).collect()
    }

    /// Finds the distances by growing the set of squares that are within n moves.
    pub fn distances(&self) -> BTreeMap<Square, usize> {
        let mut found = BTreeMap::from([(self.start, 0)]);
        for moves in 1.. {
            let fresh: Vec<Square> =
                found.keys().flat_map(|&from| self.legal(from)).filter(|to| !found.contains_key(to)).collect();
            if fresh.is_empty() {
                break;
            }
            found.extend(fresh.into_iter().map(|to| (to, moves)));
        }
        found
    }

    /// Returns true if some move leaves the board from a square that `square` can reach.
    pub fn falls_from(&self, square: Square) -> bool {
        let reached = Self { start: square, ..self.clone() }.distances();
        reached.keys().any(|&from| self.legal(from).len() < self.moves().len())
    }

    /// Returns the falling walk's chance of being on each square after each step, from step 0.
    pub fn occupancies(&self, steps: usize) -> Vec<BTreeMap<Square, BigRational>> {
        let share = BigRational::new(1.into(), self.moves().len().into());
        let next = |now: &BTreeMap<Square, BigRational>| {
            let mut next = BTreeMap::<Square, BigRational>::new();
            for (&from, chance) in now {
                self.legal(from)
                    .into_iter()
                    .for_each(|to| *next.entry(to).or_insert_with(Zero::zero) += chance * &share);
            }
            Some(next)
        };
        std::iter::successors(Some(BTreeMap::from([(self.start, One::one())])), next).take(steps + 1).collect()
    }

    /// Returns the states in order, with `None` for the sink, and the state to which each move of each state leads.
    pub fn chain(&self, outside: &str) -> (Vec<Option<Square>>, Vec<Vec<usize>>) {
        let leap = self.parts.iter().map(|&(a, b)| a.max(b)).max().unwrap();
        let mut off: Vec<Square> = match outside {
            "landings" => self.squares().into_iter().flat_map(|from| self.landings(from)).collect(),
            "rim" => (-leap..self.height + leap)
                .flat_map(|y| (-leap..self.width + leap).map(move |x| self.wrap((x, y))))
                .collect(),
            _ => Vec::new(),
        };
        off.retain(|&square| !self.holds(square));
        off.sort_by_key(|&(x, y)| (y, x));
        off.dedup();
        let states: Vec<_> =
            self.squares().into_iter().chain(off).map(Some).chain((outside == "sink").then_some(None)).collect();
        let number = |square: Square| states.iter().position(|&state| state == Some(square) || state.is_none());
        let row = |(own, state): (usize, &Option<Square>)| {
            let landings =
                state.filter(|&square| self.holds(square)).map_or(Vec::new(), |square| self.landings(square));
            let targets: Vec<usize> = landings.into_iter().filter_map(number).collect();
            if targets.is_empty() { vec![own] } else { targets }
        };
        let rows = states.iter().enumerate().map(row).collect();
        (states, rows)
    }

    fn image(&self, (swaps, mirrors_x, mirrors_y, (dx, dy)): Symmetry, (x, y): Square) -> Square {
        let (x, y) = if swaps { (y, x) } else { (x, y) };
        let x = if mirrors_x { self.width - 1 - x } else { x };
        self.wrap((x + dx, dy + if mirrors_y { self.height - 1 - y } else { y }))
    }

    /// Returns those symmetries of the whole board that map blocks to blocks.
    fn symmetries(&self) -> Vec<Symmetry> {
        let turns = if self.width == self.height && self.topology != "cylinder" { 8 } else { 4 };
        let across = if self.topology == "bounded" { 1 } else { self.width };
        let along = if self.topology == "modular" { self.height } else { 1 };
        let shifts = || (0..across).flat_map(|dx| (0..along).map(move |dy| (dx, dy)));
        let all =
            (0..turns).flat_map(|turn| shifts().map(move |shift| (turn & 4 > 0, turn & 2 > 0, turn & 1 > 0, shift)));
        all.filter(|&own| self.blocked.iter().all(|&square| self.blocked.contains(&self.image(own, square)))).collect()
    }

    /// Returns the first square of the orbit of `square`.
    pub fn orbit(&self, square: Square) -> Square {
        self.symmetries().into_iter().map(|own| self.image(own, square)).min_by_key(|&(x, y)| (y, x)).unwrap()
    }
}

/// Finds which states can reach which, by Warshall's method.
pub fn closure(rows: &[Vec<usize>]) -> Vec<Vec<bool>> {
    let size = rows.len();
    let mut reaches: Vec<Vec<bool>> =
        (0..size).map(|from| (0..size).map(|to| from == to || rows[from].contains(&to)).collect()).collect();
    for via in 0..size {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(own, onward)| *own |= onward);
        }
    }
    reaches
}

/// Returns the gcd of the lengths of the walks that return to `state`.
pub fn period(rows: &[Vec<usize>], state: usize) -> Option<usize> {
    let mut now = BTreeSet::from([state]);
    let returns = (1..=2 * rows.len() + 2).filter(|_| {
        now = now.iter().flat_map(|&from| rows[from].clone()).collect();
        now.contains(&state)
    });
    returns.reduce(num_integer::gcd)
}
