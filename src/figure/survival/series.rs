//! The curves as they are drawn, and what can be read off them.

use std::collections::HashMap;

use crate::analysis::markov::survival::Survival;
use crate::text::prose::Digits;

/// Logarithms count as equal if they differ by at most this share of their size, or by this much if that is below 1.
const ROUNDING: f64 = 1e-11;

/// One line of the plot. Cases whose chances agree at every step share a line, since one would hide the others.
pub(crate) struct Series<'a> {
    pub cases: Vec<usize>,
    pub curve: &'a Survival,
    /// How many digits its labels give a chance.
    pub digits: Digits,
}

/// Returns whether two logarithms, either of which may be −∞, are equal but for rounding.
pub(crate) fn is_same(first: f64, second: f64) -> bool {
    first == second || (first - second).abs() <= ROUNDING * first.abs().min(second.abs()).max(1.0)
}

impl<'a> Series<'a> {
    pub fn group(curves: &'a [Survival], digits: Digits) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        // Only curves that end alike need be compared. Subtracting 1 lets a rounding error near 0 round away too.
        let mut by_final_log: HashMap<u32, Vec<usize>> = HashMap::new();
        for (case, curve) in curves.iter().enumerate() {
            let series = Self { cases: vec![case], curve, digits };
            let alike = by_final_log.entry(((series.final_log() - 1.0) as f32).to_bits()).or_default();
            match alike.iter().copied().find(|&known| all[known].agrees_with(&series)) {
                Some(known) => all[known].cases.push(case),
                None => {
                    alike.push(all.len());
                    all.push(series);
                }
            }
        }
        all
    }

    pub fn last_step(&self) -> usize {
        self.curve.log10().len() - 1
    }

    /// Returns the logarithm of the chance at the last step.
    pub fn final_log(&self) -> f64 {
        self.curve.log10()[self.last_step()]
    }

    fn paired_logarithms(&self, other: &Self) -> impl Iterator<Item = (f64, f64)> {
        self.curve.log10().iter().copied().zip(other.curve.log10().iter().copied())
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.paired_logarithms(other).all(|(ours, theirs)| is_same(ours, theirs))
    }

    /// A walk that can make one move can always go back, so only the first step can end every walk.
    pub fn falls_at_once(&self) -> bool {
        self.final_log().is_infinite()
    }

    /// Returns the first step by which more than half of the walks have fallen.
    pub fn median_step(&self) -> Option<usize> {
        self.curve.chances().iter().position(|&chance| chance < 0.5 - ROUNDING)
    }

    /// Returns the share of the surviving walks that the last step loses, if it is within 1% of that share three
    /// quarters of the way along.
    pub fn steady_loss(&self) -> Option<f64> {
        const MIN_STEPS: usize = 8;
        const MAX_DRIFT: f64 = 0.01;
        let last = self.last_step();
        if last < MIN_STEPS || self.falls_at_once() || is_same(self.final_log(), 0.0) {
            return None;
        }
        // Odd and even steps can lose different shares for ever, so they are taken in pairs.
        let logs = self.curve.log10();
        let loss_at = |step: usize| 1.0 - libm::pow(10.0, (logs[step] - logs[step - 2]) / 2.0);
        let (earlier, latest) = (loss_at(last * 3 / 4), loss_at(last));
        ((latest - earlier).abs() <= MAX_DRIFT * latest).then_some(latest)
    }
}
