//! Exact linear solves by Bareiss's fraction-free elimination, which takes no gcd at all.
//!
//! After k pivots every entry is a minor of the matrix, so each division is exact. A row with a 0
//! under the pivot would only be rescaled; it is left behind instead, and remembers the pivot that
//! it last met. That keeps the work inside the band of the moves.

use num_bigint::BigInt;
use num_traits::{One, Zero};

/// A matrix made triangular, with the steps kept so that any right-hand side can follow them.
pub(crate) struct Eliminated {
    rows: Vec<Row>,
    /// 1, and then each pivot in turn.
    pivots: Vec<BigInt>,
}

struct Row {
    /// Each pivot that was cleared from it, with the entry that stood under that pivot.
    cleared: Vec<(usize, BigInt)>,
    /// Its nonzero entries right of the diagonal.
    upper: Vec<(usize, BigInt)>,
}

impl Eliminated {
    /// Every leading minor must be nonzero, as in any chain that is sure to be absorbed.
    pub fn new(matrix: impl ExactSizeIterator<Item = Vec<i64>>) -> Self {
        let mut done = Self { rows: Vec::with_capacity(matrix.len()), pivots: vec![BigInt::one()] };
        for (own, entries) in matrix.enumerate() {
            let mut entries: Vec<BigInt> = entries.into_iter().map(BigInt::from).collect();
            let (mut cleared, mut level) = (Vec::new(), 0);
            for column in 0..own {
                if entries[column].is_zero() {
                    continue;
                }
                let under = std::mem::take(&mut entries[column]);
                let live = |entry: &&mut BigInt| !entry.is_zero();
                entries[column..].iter_mut().filter(live).for_each(|entry| *entry *= &done.pivots[column + 1]);
                for (place, above) in &done.rows[column].upper {
                    entries[*place] -= &under * above;
                }
                entries[column..].iter_mut().filter(live).for_each(|entry| *entry /= &done.pivots[level]);
                cleared.push((column, under));
                level = column + 1;
            }
            let mut rest = entries.into_iter().enumerate().skip(own).filter(|(_, entry)| !entry.is_zero());
            let pivot = rest.next().map(|(_, entry)| done.caught_up(entry, level, own)).unwrap_or_default();
            let upper = rest.map(|(place, entry)| (place, done.caught_up(entry, level, own))).collect();
            done.pivots.push(pivot);
            done.rows.push(Row { cleared, upper });
        }
        done
    }

    fn caught_up(&self, entry: BigInt, level: usize, wanted: usize) -> BigInt {
        if level == wanted { entry } else { entry * &self.pivots[wanted] / &self.pivots[level] }
    }

    /// The denominator of every solution.
    pub fn determinant(&self) -> &BigInt {
        &self.pivots[self.rows.len()]
    }

    /// The solution's numerators.
    pub fn solve(&self, right: impl Fn(usize) -> i64) -> Vec<BigInt> {
        let mut values: Vec<BigInt> = Vec::with_capacity(self.rows.len());
        for (own, row) in self.rows.iter().enumerate() {
            let (mut value, mut level) = (BigInt::from(right(own)), 0);
            for (column, under) in &row.cleared {
                value = (value * &self.pivots[column + 1] - under * &values[*column]) / &self.pivots[level];
                level = column + 1;
            }
            values.push(self.caught_up(value, level, own));
        }
        for (own, row) in self.rows.iter().enumerate().rev() {
            let known: BigInt = row.upper.iter().map(|(place, entry)| entry * &values[*place]).sum();
            values[own] = (&values[own] * self.determinant() - known) / &self.pivots[own + 1];
        }
        values
    }
}
