//! The chain's matrices, with a row for each state that a step leaves: P, its blocks Q and R, F = (I − Q)⁻¹ and B = FR.

use std::ops::{AddAssign, Mul, Range};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;
use rayon::prelude::*;

use super::solve;
use crate::analysis::exact::fraction::{Fraction, reducer, to_float};
use crate::analysis::graph::chain::{Chain, Outside, State};
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::graph::symmetry::max_orbits;
use crate::analysis::{Cost, FLOATS_PER_OPERATION, LOOKUP, Progress, exact};
use crate::chess::Case;
use crate::error::Result;
use crate::text::parse::choice;

const FLOAT_BYTES: f64 = 8.0;

/// A part names one of a chain's matrices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// P holds the chances of a step between any two states.
    P,
    /// Q holds the chances of a step between on-board states.
    Q,
    /// R holds the chances of a step from an on-board state to an outside one.
    R,
    /// F holds the expected visits to each on-board state.
    F,
    /// B holds the chances that the walk ends in each outside state.
    B,
}

choice!(Part, "part": P = "p", Q = "q", R = "r", F = "f", B = "b");

impl Part {
    pub(crate) fn has_powers(self) -> bool {
        matches!(self, Self::P | Self::Q)
    }

    /// Returns `true` if the matrix comes from solving a linear system.
    pub(crate) fn is_solved(self) -> bool {
        matches!(self, Self::F | Self::B)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct MatrixQuery {
    pub part: Part,
    pub power: u64,
    pub outside: Outside,
    pub orbits: bool,
    pub exact: bool,
}

impl MatrixQuery {
    pub fn board_states(self, case: &Case) -> usize {
        if self.orbits { max_orbits(case) } else { case.square_count() }
    }

    /// Q and F are the same whatever the walk falls into, so one sink serves for them.
    pub fn needed_outside(self) -> Outside {
        match self.part {
            Part::Q | Part::F if self.outside != Outside::None => Outside::Sink,
            _ => self.outside,
        }
    }

    /// Returns upper bounds on the rows and columns of the matrix.
    pub fn size(self, case: &Case) -> (f64, f64) {
        let inside = self.board_states(case) as f64;
        let outside = if self.orbits { self.outside.max_orbits(case) } else { self.outside.max_states(case) };
        match self.part {
            Part::P => (inside + outside, inside + outside),
            Part::Q | Part::F => (inside, inside),
            Part::R | Part::B => (inside, outside),
        }
    }

    /// Returns an upper bound on the entries in the matrix, or in the F that B is made from.
    pub fn max_entries(self, case: &Case) -> f64 {
        let (rows, columns) = self.size(case);
        if self.part == Part::B { rows * columns.max(rows) } else { rows * columns }
    }
}

/// A dense matrix is stored row by row.
type Entries<T> = Vec<Vec<T>>;

#[derive(Debug, Clone)]
pub(crate) struct Matrix {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub values: Entries<f64>,
    pub exact: Option<Entries<Fraction>>,
}

impl Matrix {
    pub fn cost(case: &Case, query: MatrixQuery) -> Cost {
        const BYTES_PER_NAME: f64 = 60.0;

        let (rows, columns) = query.size(case);
        let entries = query.max_entries(case);
        let chain = Chain::cost(case, query.needed_outside(), query.orbits);
        let arithmetic = if query.part.is_solved() { solving_cost(case, query) } else { power_cost(case, query) };
        let name_bytes = (rows + columns) * BYTES_PER_NAME;
        chain + arithmetic + Cost::new(entries * LOOKUP, entries * FLOAT_BYTES + name_bytes, 0.0)
    }

    pub fn new(case: &Case, query: MatrixQuery, progress: Progress<'_>) -> Result<Self> {
        let chain = Chain::folded_if(case, query.needed_outside(), query.orbits);
        let inside = 0..chain.board_states();
        let outside = chain.board_states()..chain.states();
        let (rows, columns) = match query.part {
            Part::P => (0..chain.states(), 0..chain.states()),
            Part::Q | Part::F => (inside.clone(), inside),
            Part::R | Part::B => (inside, outside),
        };
        let submatrix = Submatrix { chain: &chain, rows, columns };
        let exact = if !query.exact {
            None
        } else if query.part.is_solved() {
            Some(submatrix.solved_exactly(case, query.part))
        } else {
            Some(submatrix.exact_power(query.power))
        };
        let values = if let Some(exact) = &exact {
            exact.iter().map(|row| row.iter().map(to_float).collect()).collect()
        } else if query.part.is_solved() {
            submatrix.solved(case, query.part, progress)?
        } else {
            power(submatrix.chances(), query.power, 1.0)
        };
        Ok(Self { rows: names(&chain, submatrix.rows), columns: names(&chain, submatrix.columns), values, exact })
    }
}

fn names(chain: &Chain, states: Range<State>) -> Vec<String> {
    states.map(|state| chain.name(state)).collect()
}

/// Returns the cost of finding F or B.
fn solving_cost(case: &Case, query: MatrixQuery) -> Cost {
    let (rows, columns) = query.size(case);
    let entries = query.max_entries(case);
    if query.exact {
        let fractions = exact::small_fractions_cost(entries);
        return exact::Solve::Matrix { is_folded: query.orbits, columns: columns as usize }.cost(case) + fractions;
    }
    // Each row of F is one solve, and B is then the product of two matrices.
    let one_row = solve::visits_cost(case);
    Cost::new(
        one_row.operations * rows + entries * rows / FLOATS_PER_OPERATION,
        0.0,
        one_row.memory() + entries * 2.0 * FLOAT_BYTES,
    )
}

/// Returns the cost of raising P, Q or R to the query's power, which holds three matrices at a time.
fn power_cost(case: &Case, query: MatrixQuery) -> Cost {
    let (rows, _) = query.size(case);
    let entries = query.max_entries(case);
    // An entry is 0, and is skipped, unless a walk of that many moves can join its two squares.
    let moves = f64::from(case.knight().move_count());
    let class_count = Lattice::of_case(case).index().max(1) as f64;
    let nonzero_per_row = |power: u64| (moves * power as f64 * power as f64).min(rows / class_count);
    // Repeated squaring takes a product of matrices for each bit of the power.
    let products_at = |bit: u32| entries * nonzero_per_row(query.power >> bit);
    let products: f64 = (1..=query.power.max(1).ilog2()).map(products_at).sum();
    if !query.exact {
        return Cost::new(products / FLOATS_PER_OPERATION, 0.0, entries * 3.0 * FLOAT_BYTES);
    }
    let mut bits_per_step = libm::log2(case.knight().move_count().into());
    if query.outside == Outside::None {
        // The legal walk's denominator is the least common multiple of its squares' move counts, which is taken to
        // have twice the bits.
        bits_per_step *= 2.0;
    }
    let integer_bytes = exact::INTEGER_BYTES + query.power as f64 * bits_per_step / 8.0;
    let fraction_bytes = 2.0 * exact::INTEGER_BYTES + 2.0 * integer_bytes;
    // The last squaring has by far the longest numbers. Each has half of the result's 64-bit words.
    let words = integer_bytes / 8.0 / 2.0;
    let last_squaring = products_at(1) * words * words;
    let printing = rows * nonzero_per_row(query.power) * exact::fraction_operations(integer_bytes);
    let operations = (entries + products) * LOOKUP + last_squaring + printing;
    Cost::new(operations, entries * fraction_bytes, entries * 3.0 * integer_bytes)
}

/// A submatrix is the rows and columns of P that a [`Part`] has.
struct Submatrix<'a> {
    chain: &'a Chain,
    rows: Range<State>,
    columns: Range<State>,
}

impl Submatrix<'_> {
    /// Returns the submatrix's entries. `entry` makes each from the number of its moves and the total of its row.
    fn entries<T: Zero + Clone>(&self, entry: impl Fn(u32, u32) -> T) -> Entries<T> {
        let mut entries = Vec::with_capacity(self.rows.len());
        let mut arcs = Vec::new();
        for state in self.rows.clone() {
            let mut row = vec![T::zero(); self.columns.len()];
            let total = self.chain.transitions(state, &mut arcs);
            for arc in &arcs {
                if self.columns.contains(&arc.to) {
                    row[(arc.to - self.columns.start) as usize] = entry(arc.moves, total);
                }
            }
            entries.push(row);
        }
        entries
    }

    fn chances(&self) -> Entries<f64> {
        self.entries(|moves, total| f64::from(moves) / f64::from(total))
    }

    /// The power is taken of whole numerators over one denominator, and reduced only at the end.
    fn exact_power(&self, exponent: u64) -> Entries<Fraction> {
        let mut arcs = Vec::new();
        let mut denominator = BigInt::from(1);
        for state in self.rows.clone() {
            let total = self.chain.transitions(state, &mut arcs);
            denominator = denominator.lcm(&BigInt::from(total));
        }
        let one_step = self.entries(|moves, total| &denominator / total * moves);
        let numerators = power(one_step, exponent, BigInt::from(1));
        let reduce = reducer(denominator, exponent);
        numerators.into_par_iter().map(|row| row.into_iter().map(&reduce).collect()).collect()
    }

    /// Computes F or B in floats. A row of F is the expected visits from one state.
    fn solved(&self, case: &Case, part: Part, progress: Progress<'_>) -> Result<Entries<f64>> {
        let row = |state: State| {
            let mut visits = vec![0.0; self.rows.len()];
            if let Some(start) = self.chain.square(state) {
                let from_there = Case::on(case.knight().clone(), case.surface().clone(), start)?;
                let on_squares = solve::visits(&from_there, progress)?;
                for (square, count) in on_squares.iter().filter(|&(square, _)| case.contains(square)) {
                    visits[self.chain.board_state(square) as usize] += count;
                }
            }
            Ok(visits)
        };
        // The rows are collected first, so that the error is the first row's whichever thread met it.
        let rows: Vec<Result<Vec<f64>>> = self.rows.clone().into_par_iter().map(row).collect();
        let fundamental: Entries<f64> = rows.into_iter().collect::<Result<_>>()?;
        // B has the rows and columns of R, so the chances here are R.
        Ok(if part == Part::B { product(&fundamental, &self.chances()) } else { fundamental })
    }

    /// Computes F or B exactly, a column at a time. With m moves, m(I − Q)F = mI and m(I − Q)B = mR are integral.
    fn solved_exactly(&self, case: &Case, part: Part) -> Entries<Fraction> {
        let system = exact::eliminate_falling(case, self.chain);
        let move_count = self.chain.moves().len() as i64;
        let falls = self.entries(|moves, _| i64::from(moves));
        let right_side = |row: usize, column: usize| {
            if part == Part::B {
                falls[row][column]
            } else if row == column {
                move_count
            } else {
                0
            }
        };
        let solve_column = |column: usize| system.fractions(|row| right_side(row, column));
        let columns: Vec<Vec<Fraction>> = (0..self.columns.len()).into_par_iter().map(solve_column).collect();
        let mut rows = vec![Vec::new(); self.rows.len()];
        for column in columns {
            for (row, value) in rows.iter_mut().zip(column) {
                row.push(value);
            }
        }
        rows
    }
}

fn product<T>(left: &Entries<T>, right: &Entries<T>) -> Entries<T>
where
    T: Zero + Clone + AddAssign + Send + Sync,
    for<'a> &'a T: Mul<&'a T, Output = T>,
{
    let row = |weights: &Vec<T>| {
        let mut sums = vec![T::zero(); right[0].len()];
        for (weight, right_row) in weights.iter().zip(right) {
            if !weight.is_zero() {
                sums.iter_mut().zip(right_row).for_each(|(sum, value)| *sum += weight * value);
            }
        }
        sums
    };
    left.par_iter().map(row).collect()
}

/// Raises `matrix` to a power by repeated squaring.
fn power<T>(matrix: Entries<T>, exponent: u64, one: T) -> Entries<T>
where
    T: Zero + Clone + AddAssign + Send + Sync,
    for<'a> &'a T: Mul<&'a T, Output = T>,
{
    if exponent == 0 {
        let mut identity = vec![vec![T::zero(); matrix.len()]; matrix.len()];
        for (index, row) in identity.iter_mut().enumerate() {
            row[index] = one.clone();
        }
        return identity;
    }
    if exponent == 1 {
        return matrix;
    }
    let mut result = matrix.clone();
    for bit in (0..exponent.ilog2()).rev() {
        result = product::<T>(&result, &result);
        if exponent >> bit & 1 == 1 {
            result = product::<T>(&matrix, &result);
        }
    }
    result
}
