//! The chain's matrices, whose rows are sources: P, its blocks Q and R, F = (I − Q)⁻¹ and B = FR.

use std::ops::{AddAssign, Mul, Range};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Pow, ToPrimitive, Zero};
use rayon::prelude::*;

use super::solve::{self, System};
use crate::analysis::exact::fraction::{Fraction, over_power, to_float};
use crate::analysis::graph::chain::{Chain, Outside, State};
use crate::analysis::graph::symmetry::{Symmetry, orbit_count};
use crate::analysis::{Cost, Progress, exact};
use crate::chess::Case;
use crate::error::Result;
use crate::parse::choice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// Between all states.
    P,
    /// Between on-board states.
    Q,
    /// From on-board states to the outside.
    R,
    /// Expected visits.
    F,
    /// Where the walk ends.
    B,
}

choice!(Part, "part": P = "p", Q = "q", R = "r", F = "f", B = "b");

impl Part {
    pub fn is_solved(self) -> bool {
        matches!(self, Self::F | Self::B)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Request {
    pub part: Part,
    pub power: u64,
    pub outside: Outside,
    pub orbits: bool,
    pub exact: bool,
}

impl Request {
    pub fn board_states(self, case: &Case) -> usize {
        if self.orbits { orbit_count(case.board()) } else { case.board().area() }
    }

    /// Q and F are the same whatever the walk falls into, so one sink serves for them.
    pub fn needed_outside(self) -> Outside {
        match self.part {
            Part::Q | Part::F if self.outside != Outside::None => Outside::Sink,
            _ => self.outside,
        }
    }

    /// The most rows and columns that the matrix can have.
    pub fn size(self, case: &Case) -> (f64, f64) {
        let inside = self.board_states(case) as f64;
        let outside = if self.orbits { self.outside.most_orbits(case) } else { self.outside.most_states(case) };
        match self.part {
            Part::P => (inside + outside, inside + outside),
            Part::Q | Part::F => (inside, inside),
            Part::R | Part::B => (inside, outside),
        }
    }

    /// The most entries in the matrix, or in the F that B is made from.
    pub fn most_entries(self, case: &Case) -> f64 {
        let (rows, columns) = self.size(case);
        rows * if self.part == Part::B { columns.max(rows) } else { columns }
    }
}

type Rows<T> = Vec<Vec<T>>;

#[derive(Debug, Clone)]
pub(crate) struct Matrix {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub values: Rows<f64>,
    pub exact: Option<Rows<Fraction>>,
}

impl Matrix {
    pub fn cost(case: &Case, request: Request) -> Cost {
        let (rows, columns) = request.size(case);
        let entries = request.most_entries(case);
        let products = 2.0 * libm::log2(request.power.max(1) as f64) * entries * rows;
        // The legal walk's denominator is the least common multiple of its squares' move counts.
        let bits_per_step =
            libm::log2(case.knight().move_count().into()) * if request.outside == Outside::None { 2.0 } else { 1.0 };
        let bytes = 32.0 + request.power as f64 * bits_per_step / 8.0;
        let work = match (request.part.is_solved(), request.exact) {
            (true, true) => {
                exact::solve_cost(case, rows as usize, columns as usize)
                    + Cost::new(entries * 500.0, entries * 130.0, 0.0)
            }
            (true, false) => {
                let solve = solve::visits_cost(case);
                Cost::new(solve.work * rows + entries * rows, 0.0, solve.memory() + entries * 16.0)
            }
            (false, true) => {
                let work = products * (10.0 + bytes * bytes / 4_000.0) + entries * exact::print_work(bytes);
                Cost::new(work, entries * (64.0 + 2.0 * bytes), entries * 3.0 * bytes)
            }
            (false, false) => Cost::new(products * 0.3, 0.0, entries * 24.0),
        };
        let names = (rows + columns) * 60.0;
        Chain::cost(case, request.needed_outside(), request.orbits)
            + work
            + Cost::new(entries * 100.0, entries * 8.0 + names, 0.0)
    }

    pub fn new(case: &Case, request: Request, progress: Progress<'_>) -> Result<Self> {
        let chain = Chain::new(case, request.needed_outside(), Symmetry::whole_if(request.orbits));
        let (inside, outside) = (0..chain.board_states(), chain.board_states()..chain.states());
        let (rows, columns) = match request.part {
            Part::P => (0..chain.states(), 0..chain.states()),
            Part::Q | Part::F => (inside.clone(), inside),
            Part::R | Part::B => (inside, outside),
        };
        let block = Block { chain: &chain, rows, columns };
        let exact = request.exact.then(|| match request.part {
            Part::F | Part::B => block.solved_exactly(request.part),
            _ => block.exact_power(request.power),
        });
        let values = match &exact {
            Some(exact) => exact.iter().map(|row| row.iter().map(to_float).collect()).collect(),
            None if request.part.is_solved() => block.solved(case, request.part, progress)?,
            None => power(block.entries(|moves, total| f64::from(moves) / f64::from(total)), request.power, 1.0),
        };
        let names = |states: Range<State>| states.map(|state| chain.name(state)).collect();
        Ok(Self { rows: names(block.rows), columns: names(block.columns), values, exact })
    }
}

struct Block<'a> {
    chain: &'a Chain,
    rows: Range<State>,
    columns: Range<State>,
}

impl Block<'_> {
    /// This block of P, each entry made from its moves and its row's total.
    fn entries<T: Zero + Clone>(&self, entry: impl Fn(u32, u32) -> T) -> Rows<T> {
        let mut arcs = Vec::new();
        let row = |state: State| {
            let mut row = vec![T::zero(); self.columns.len()];
            let total = self.chain.transitions(state, &mut arcs);
            for arc in arcs.iter().filter(|arc| self.columns.contains(&arc.to)) {
                row[(arc.to - self.columns.start) as usize] = entry(arc.moves, total);
            }
            row
        };
        self.rows.clone().map(row).collect()
    }

    fn exact_power(&self, exponent: u64) -> Rows<Fraction> {
        let mut arcs = Vec::new();
        let totals = self.rows.clone().map(|state| BigInt::from(self.chain.transitions(state, &mut arcs)));
        let shared = totals.fold(BigInt::from(1), |shared, total| shared.lcm(&total));
        let counts = power(self.entries(|moves, total| &shared / total * moves), exponent, BigInt::from(1));
        let (base, below) = (shared.to_u32(), shared.pow(exponent));
        let reduce = |count: BigInt| match base {
            Some(base) => over_power(count, base, exponent, below.clone()),
            None => Fraction::new(count, below.clone()),
        };
        counts.into_par_iter().map(|row| row.into_iter().map(reduce).collect()).collect()
    }

    fn solved(&self, case: &Case, part: Part, progress: Progress<'_>) -> Result<Rows<f64>> {
        let system = System::falling(case, false, progress);
        let row = |state: State| {
            let mut visits = vec![0.0; self.rows.len()];
            if let Some(start) = self.chain.square(state) {
                let grid = system.visits(start)?;
                grid.iter().for_each(|(square, count)| visits[self.chain.board_state(square) as usize] += count);
            }
            Ok(visits)
        };
        let fundamental = self.rows.clone().into_par_iter().map(row).collect::<Result<Rows<f64>>>()?;
        let falls = || self.entries(|moves, total| f64::from(moves) / f64::from(total));
        Ok(if part == Part::B { product(&fundamental, &falls()) } else { fundamental })
    }

    /// Column by column: m(I − Q) times F is mI, and times B it is mR.
    fn solved_exactly(&self, part: Part) -> Rows<Fraction> {
        let system = exact::eliminate_falling(self.chain);
        let (moves, falls) = (self.chain.moves().len() as i64, self.entries(|moves, _| i64::from(moves)));
        let column = |column: usize| -> Vec<Fraction> {
            let right =
                |row: usize| if part == Part::B { falls[row][column] } else { moves * i64::from(row == column) };
            system.solve(right).into_iter().map(|value| Fraction::new(value, system.determinant().clone())).collect()
        };
        let mut rows: Rows<Fraction> = vec![Vec::new(); self.rows.len()];
        for column in (0..self.columns.len()).into_par_iter().map(column).collect::<Rows<Fraction>>() {
            rows.iter_mut().zip(column).for_each(|(row, value)| row.push(value));
        }
        rows
    }
}

fn product<T>(left: &Rows<T>, right: &Rows<T>) -> Rows<T>
where
    T: Zero + Clone + AddAssign + Send + Sync,
    for<'a> &'a T: Mul<&'a T, Output = T>,
{
    let row = |weights: &Vec<T>| {
        let mut sums = vec![T::zero(); right[0].len()];
        for (weight, other) in weights.iter().zip(right).filter(|(weight, _)| !weight.is_zero()) {
            sums.iter_mut().zip(other).for_each(|(sum, value)| *sum += weight * value);
        }
        sums
    };
    left.par_iter().map(row).collect()
}

/// By repeated squaring.
fn power<T>(matrix: Rows<T>, exponent: u64, one: T) -> Rows<T>
where
    T: Zero + Clone + AddAssign + Send + Sync,
    for<'a> &'a T: Mul<&'a T, Output = T>,
{
    let size = matrix.len();
    let unit_row = |own: usize| (0..size).map(|column| if column == own { one.clone() } else { T::zero() }).collect();
    match exponent {
        0 => (0..size).map(unit_row).collect(),
        1 => matrix,
        _ => (0..exponent.ilog2()).rev().fold(matrix.clone(), |so_far, bit| {
            let squared = product::<T>(&so_far, &so_far);
            if exponent >> bit & 1 == 1 { product::<T>(&matrix, &squared) } else { squared }
        }),
    }
}
