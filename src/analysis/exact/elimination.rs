//! Exact linear solves by Bareiss's fraction-free elimination, which takes no gcd at all.
//!
//! After k pivots every entry is a minor of the matrix, so each division is exact. A row with a 0
//! under the pivot would only be rescaled. It is skipped instead, and its level, the number of pivots
//! that it reflects, says how to rescale it later. That keeps the work inside the band of the moves.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::fraction::Fraction;

/// An elimination holds the triangular matrix and the steps that made it, so that any right-hand side can follow them.
pub(crate) struct Elimination {
    rows: Vec<Row>,
    /// Entry k is the pivot of row k − 1, and entry 0 is 1.
    pivots: Vec<BigInt>,
}

struct Row {
    /// This lists each column that was cleared from the row, with the entry that stood under that column's pivot.
    cleared: Vec<(usize, BigInt)>,
    /// This lists the row's nonzero entries right of the diagonal, each with its column.
    upper: Vec<(usize, BigInt)>,
}

impl Elimination {
    /// Every leading minor must be nonzero, as in any chain that is sure to be absorbed.
    pub fn new(matrix: impl ExactSizeIterator<Item = Vec<i64>>) -> Self {
        let mut elimination = Self { rows: Vec::with_capacity(matrix.len()), pivots: vec![BigInt::one()] };
        for row in matrix {
            elimination.add_row(row.into_iter().map(BigInt::from).collect());
        }
        elimination
    }

    /// Clears the entries left of the diagonal by means of the rows above.
    fn add_row(&mut self, mut entries: Vec<BigInt>) {
        let diagonal = self.rows.len();
        let mut cleared = Vec::new();
        let mut level = 0;
        for column in 0..diagonal {
            if entries[column].is_zero() {
                continue;
            }
            let under_pivot = std::mem::take(&mut entries[column]);
            for entry in nonzero(&mut entries[column..]) {
                *entry *= &self.pivots[column + 1];
            }
            for (later_column, above) in &self.rows[column].upper {
                entries[*later_column] -= &under_pivot * above;
            }
            for entry in nonzero(&mut entries[column..]) {
                *entry /= &self.pivots[level];
            }
            cleared.push((column, under_pivot));
            level = column + 1;
        }
        let mut rest = entries.into_iter().enumerate().skip(diagonal).filter(|(_, entry)| !entry.is_zero());
        let pivot = rest.next().map(|(_, entry)| self.rescaled(entry, level, diagonal)).unwrap_or_default();
        let upper = rest.map(|(column, entry)| (column, self.rescaled(entry, level, diagonal))).collect();
        self.pivots.push(pivot);
        self.rows.push(Row { cleared, upper });
    }

    /// Converts an entry of a row at `level` to what it would be at the level `wanted`.
    fn rescaled(&self, entry: BigInt, level: usize, wanted: usize) -> BigInt {
        if level == wanted { entry } else { entry * &self.pivots[wanted] / &self.pivots[level] }
    }

    /// Returns the determinant, which is the denominator of every solution.
    pub fn determinant(&self) -> &BigInt {
        &self.pivots[self.rows.len()]
    }

    /// Returns the solution in lowest terms. `right` gives each row's entry of the right-hand side.
    pub fn fractions(&self, right: impl Fn(usize) -> i64) -> Vec<Fraction> {
        let numerators = self.numerators(right);
        numerators.into_iter().map(|numerator| Fraction::new(numerator, self.determinant().clone())).collect()
    }

    /// Returns the solution times the determinant.
    pub fn numerators(&self, right: impl Fn(usize) -> i64) -> Vec<BigInt> {
        let mut values: Vec<BigInt> = Vec::with_capacity(self.rows.len());
        // The right-hand side goes through the same steps as the rows did.
        for (index, row) in self.rows.iter().enumerate() {
            let mut value = BigInt::from(right(index));
            let mut level = 0;
            for (column, under_pivot) in &row.cleared {
                value = (value * &self.pivots[column + 1] - under_pivot * &values[*column]) / &self.pivots[level];
                level = column + 1;
            }
            values.push(self.rescaled(value, level, index));
        }
        // Back substitution then finds the values from last to first.
        for (index, row) in self.rows.iter().enumerate().rev() {
            let known: BigInt = row.upper.iter().map(|(column, entry)| entry * &values[*column]).sum();
            values[index] = (&values[index] * self.determinant() - known) / &self.pivots[index + 1];
        }
        values
    }
}

fn nonzero(entries: &mut [BigInt]) -> impl Iterator<Item = &mut BigInt> {
    entries.iter_mut().filter(|entry| !entry.is_zero())
}
