//! A search's steps and its random choices. Steps are counted and never timed, so every machine agrees.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A step is about the work of looking along one move.
pub(super) struct Effort {
    spent: u64,
    /// The count at which the work in hand must stop.
    limit: u64,
    random: Xoshiro256PlusPlus,
}

impl Effort {
    pub fn new(seed: u64) -> Self {
        Self { spent: 0, limit: 0, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Allows so many steps from now, in place of any that were left.
    pub fn allow(&mut self, steps: u64) {
        self.limit = self.spent.saturating_add(steps);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// A random number below `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.random.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
