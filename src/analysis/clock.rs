//! A hand stepped round a dial: a modular board in one dimension.

use num_integer::gcd;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Dial {
    pub modulus: u64,
    pub stride: u64,
    pub start: u64,
}

impl Dial {
    /// Returns the greatest factor that the stride and the modulus share.
    pub fn common_factor(self) -> u64 {
        gcd(self.modulus, self.stride)
    }

    /// Returns how many hours the hand stops at, which is also the number of steps that bring it back.
    pub fn reached(self) -> u64 {
        self.modulus / self.common_factor()
    }

    /// Returns whether the hand stops at every hour.
    pub fn is_complete(self) -> bool {
        self.reached() == self.modulus
    }

    pub fn hour(self, step: u64) -> u64 {
        (self.start % self.modulus + step * (self.stride % self.modulus)) % self.modulus
    }

    /// Returns the hours in the order of their visits.
    pub fn hours(self) -> impl Iterator<Item = u64> {
        (0..self.reached()).map(move |step| self.hour(step))
    }
}
