//! Survival as a formula: the shortest recurrence, the generating function and the long-run form.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::fraction::{Fraction, to_float};
use super::{WalkCounts, counting_cost, recurrence};
use crate::analysis::Cost;
use crate::analysis::graph::symmetry::max_orbits;
use crate::chess::Case;

/// These formulas give c(n), the number of walks of n steps that stay on the board.
#[derive(Debug, Clone)]
pub(crate) struct Formula {
    /// The coefficients r₁…r_d satisfy c(n) = Σ rᵢ·c(n−i) for n ≥ d, and d is as small as possible.
    pub recurrence: Vec<BigInt>,
    /// The initial terms are c(0)…c(d−1).
    pub initial: Vec<BigInt>,
    /// The generating function's numerator is listed from its constant term. Its denominator is 1 − Σ rᵢxⁱ.
    pub numerator: Vec<BigInt>,
    /// There is no long-run form if the walk always falls at once.
    pub long_run: Option<LongRun>,
}

/// Survival tends to `steady`·λⁿ + `alternating`·(−λ)ⁿ, where λ is `rate`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LongRun {
    pub rate: f64,
    pub steady: f64,
    pub alternating: f64,
}

impl Formula {
    /// With s states, each of about s primes takes (2s)² steps of Berlekamp and Massey's method.
    pub fn cost(case: &Case) -> Cost {
        const KEPT_BYTES: f64 = 1e5;

        let states = max_orbits(case);
        let terms = 2.0 * states as f64;
        counting_cost(case, states, terms) + Cost::new(states as f64 * terms * terms, KEPT_BYTES, 0.0)
    }

    pub fn new(case: &Case) -> Self {
        let states = max_orbits(case);
        let terms: Vec<BigInt> = WalkCounts::surviving(case).sequence(case).take(2 * states).collect();
        let recurrence = recurrence::shortest(&terms);
        let initial = terms[..recurrence.len()].to_vec();
        let numerator = (0..initial.len()).map(|n| &initial[n] - recurrence::predicted(&recurrence, &initial[..n]));
        let mut formula = Self { numerator: numerator.collect(), recurrence, initial, long_run: None };
        if !terms[1].is_zero() {
            formula.long_run = Some(formula.find_long_run(case.knight().move_count()));
        }
        formula
    }

    /// Returns the limits of survival/λⁿ over even and over odd n.
    pub fn amplitude(&self) -> Option<[f64; 2]> {
        self.long_run.map(|form| [form.steady + form.alternating, form.steady - form.alternating])
    }

    /// The weight of a root ρ of χ(t) = tᵈ − Σ rᵢtᵈ⁻ⁱ in c(n) is N(ρ)/χ′(ρ), where N is the numerator with its
    /// coefficients reversed. The matrix of moves between squares is symmetric, so the roots are real and simple, and
    /// Newton's method descends from the number of moves to the largest without passing it.
    fn find_long_run(&self, move_count: u32) -> LongRun {
        // This precision is ample for the cancellation among coefficients of up to (moves + 1)ᵈ.
        let bits = 512 + 16 * self.recurrence.len();
        let characteristic: Vec<BigInt> =
            std::iter::once(BigInt::one()).chain(self.recurrence.iter().map(|r| -r)).collect();
        let newton_step = |point: &BigInt| {
            let (value, slope) = evaluate(&characteristic, point, bits);
            (value << bits).checked_div(&slope)
        };
        let is_negligible = |step: &BigInt| step.abs().bits() < bits as u64 / 2;
        let mut root = BigInt::from(move_count) << bits;
        while let Some(step) = newton_step(&root) {
            root -= &step;
            if is_negligible(&step) {
                break;
            }
        }
        let weight = |root: &BigInt| {
            let (numerator, _) = evaluate(&self.numerator, root, bits);
            let (_, slope) = evaluate(&characteristic, root, bits);
            // A fraction's denominator must be positive.
            let sign = slope.signum();
            to_float(&Fraction::new_raw(numerator * &sign, slope * &sign))
        };
        // Survival alternates if −ρ is a root too.
        let negated_root = -&root;
        let alternates = newton_step(&negated_root).is_some_and(|step| is_negligible(&step));
        LongRun {
            steady: weight(&root),
            alternating: if alternates { weight(&negated_root) } else { 0.0 },
            rate: to_float(&Fraction::new_raw(root, BigInt::from(move_count) << bits)),
        }
    }
}

/// Returns the value and slope at `point` of a polynomial, given highest power first, by Horner's rule. The point, the
/// value and the slope are in fixed point, with `bits` bits of fraction.
fn evaluate(polynomial: &[BigInt], point: &BigInt, bits: usize) -> (BigInt, BigInt) {
    let mut value = BigInt::ZERO;
    let mut slope = BigInt::ZERO;
    for coefficient in polynomial {
        slope = ((slope * point) >> bits) + &value;
        value = ((value * point) >> bits) + (coefficient << bits);
    }
    (value, slope)
}
