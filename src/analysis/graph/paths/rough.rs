//! Counts that are too large for a float, kept to a float's precision.

use std::f64::consts::LOG10_2;
use std::ops::AddAssign;

/// The count is `mantissa × 2^exponent`. A picture shows only the first digits of a huge count, and these cost the same
/// however long the count is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RoughCount {
    mantissa: f64,
    exponent: i32,
}

impl RoughCount {
    /// Returns the count if it has at most 15 digits, all of which are then right.
    pub fn exact(self) -> Option<u64> {
        (self.exponent == 0 && self.mantissa < 1e15).then_some(self.mantissa as u64)
    }

    pub fn log10(self) -> f64 {
        libm::log10(self.mantissa) + f64::from(self.exponent) * LOG10_2
    }
}

impl From<u8> for RoughCount {
    fn from(count: u8) -> Self {
        Self { mantissa: count.into(), exponent: 0 }
    }
}

impl AddAssign<&Self> for RoughCount {
    fn add_assign(&mut self, other: &Self) {
        /// The mantissa is scaled down by `SHIFT` bits when it passes this, long before it could overflow.
        const MAX_MANTISSA: f64 = 1e200;
        const SHIFT: i32 = 512;
        let exponent = self.exponent.max(other.exponent);
        let aligned = |count: &Self| libm::scalbn(count.mantissa, count.exponent - exponent);
        let mantissa = aligned(self) + aligned(other);
        let shift = if mantissa > MAX_MANTISSA { SHIFT } else { 0 };
        *self = Self { mantissa: libm::scalbn(mantissa, -shift), exponent: exponent + shift };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_grows_past_the_range_of_a_float() {
        let (mut previous, mut count) = (RoughCount::from(0), RoughCount::from(1));
        for _ in 1..10_000 {
            previous += &count;
            std::mem::swap(&mut previous, &mut count);
        }
        // Binet's formula gives the 10,000th Fibonacci number.
        let root = 5.0_f64.sqrt();
        let expected = 10_000.0 * libm::log10((1.0 + root) / 2.0) - libm::log10(root);
        assert!((count.log10() - expected).abs() < 1e-9);
    }
}
