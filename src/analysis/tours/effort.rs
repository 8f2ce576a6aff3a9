//! A search's steps and its random choices. Steps are counted and never timed, so every machine agrees.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::analysis::Progress;

const STEPS_PER_REPORT: u64 = 1 << 20;

/// A step is about the work of looking along one move.
pub(super) struct Effort<'a> {
    spent: u64,
    /// The current phase must stop when `spent` reaches this.
    limit: u64,
    random: Xoshiro256PlusPlus,
    /// Progress is reported in steps.
    progress: Progress<'a>,
    reported: u64,
}

impl<'a> Effort<'a> {
    pub fn new(seed: u64, progress: Progress<'a>) -> Self {
        Self { spent: 0, limit: 0, random: Xoshiro256PlusPlus::seed_from_u64(seed), progress, reported: 0 }
    }

    /// Allows this many steps from now, in place of any that were left.
    pub fn allow(&mut self, steps: u64) {
        self.limit = self.spent.saturating_add(steps);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
        if self.spent - self.reported >= STEPS_PER_REPORT {
            (self.progress)((self.spent - self.reported) as f64);
            self.reported = self.spent;
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    #[inline]
    pub fn random_below(&mut self, bound: usize) -> usize {
        ((u128::from(self.random.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn random_item<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random_below(items.len())]
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn steps_are_reported_while_the_search_runs() {
        let reports = Mutex::new(Vec::new());
        let record = |steps: f64| reports.lock().unwrap().push(steps);
        let mut effort = Effort::new(1, &record);
        (0..5).for_each(|_| effort.spend(600_000));
        assert_eq!(*reports.lock().unwrap(), [1_200_000.0, 1_200_000.0]);
    }
}
