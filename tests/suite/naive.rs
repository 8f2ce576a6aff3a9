//! The definitions, followed as plainly as they can be. It shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;

/// `(x, y)`.
pub type Square = (i64, i64);

#[derive(Debug, Clone)]
pub struct Model {
    pub parts: Vec<(i64, i64)>,
    pub width: i64,
    pub height: i64,
    pub topology: &'static str,
    pub start: Square,
}

pub fn any_model(longest_leap: i64, longest_side: i64) -> impl Strategy<Value = Model> {
    let part = prop_oneof![3 => (1..=3i64, 0..=2i64), 1 => (1..=longest_leap, 0..=longest_leap)];
    let parts = prop_oneof![3 => prop::collection::vec(part.clone(), 1), 1 => prop::collection::vec(part, 2)];
    let topology = prop::sample::select(&["bounded", "bounded", "modular", "cylinder"][..]);
    let sides = (1..=longest_side, 1..=longest_side, any::<bool>());
    (parts, sides, topology, 0..1000i64, 0..1000i64).prop_map(|(parts, (width, height, square), topology, x, y)| {
        let height = if square { width } else { height };
        Model { parts, width, height, topology, start: (x % width, y % height) }
    })
}

impl Model {
    pub fn arguments(&self) -> String {
        let knight: Vec<String> = self.parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
        let Self { width, height, topology, start: (x, y), .. } = self;
        format!("{} --board {width}x{height} --topology {topology} --from {x},{y}", knight.join("+"))
    }

    pub fn moves(&self) -> BTreeSet<Square> {
        let signs = |(a, b): Square| [(a, b), (-a, b), (a, -b), (-a, -b)];
        self.parts.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(signs).collect()
    }

    /// In state order.
    pub fn squares(&self) -> Vec<Square> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))).collect()
    }

    pub fn holds(&self, (x, y): Square) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn wrap(&self, (x, y): Square) -> Square {
        let x = if self.topology == "bounded" { x } else { x.rem_euclid(self.width) };
        (x, if self.topology == "modular" { y.rem_euclid(self.height) } else { y })
    }

    /// One for each move, on or off the board.
    pub fn landings(&self, (x, y): Square) -> Vec<Square> {
        self.moves().into_iter().map(|(dx, dy)| self.wrap((x + dx, y + dy))).collect()
    }

    pub fn legal(&self, square: Square) -> Vec<Square> {
        self.landings(square).into_iter().filter(|&to| self.holds(to)).collect()
    }

    /// By growing the set of squares that are within n moves.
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

    /// Where the falling walk is after each step, from step 0.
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

    /// The states, in order, with `None` for the sink; and for each, where each of its moves leads.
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

    /// The first square of an orbit, found by applying the symmetries until nothing new comes.
    pub fn orbit(&self, square: Square) -> Square {
        let mut orbit = BTreeSet::from([square]);
        loop {
            let images = |&(x, y): &Square| {
                let turned =
                    (self.width == self.height && self.topology != "cylinder").then_some((self.width - 1 - y, x));
                let shifts = [
                    (self.topology != "bounded").then_some((x + 1, y)),
                    (self.topology == "modular").then_some((x, y + 1)),
                ];
                [Some((x, y)), Some((self.width - 1 - x, y)), Some((x, self.height - 1 - y)), turned]
                    .into_iter()
                    .chain(shifts)
                    .flatten()
            };
            let grown: BTreeSet<Square> = orbit.iter().flat_map(images).map(|image| self.wrap(image)).collect();
            if grown == orbit {
                return orbit.into_iter().min_by_key(|&(x, y)| (y, x)).unwrap();
            }
            orbit = grown;
        }
    }
}

/// Which states can reach which, by Warshall's method.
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

/// The gcd of the lengths of the walks that return to `state`.
pub fn period(rows: &[Vec<usize>], state: usize) -> Option<usize> {
    let mut now = BTreeSet::from([state]);
    let returns = (1..=2 * rows.len() + 2).filter(|_| {
        now = now.iter().flat_map(|&from| rows[from].clone()).collect();
        now.contains(&state)
    });
    returns.reduce(num_integer::gcd)
}
