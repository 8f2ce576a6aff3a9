//! Exact values. They are computed as whole numbers over a shared denominator, and reduced only here.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

/// A fraction is displayed in lowest terms, as `1` or `3/16`.
pub(crate) type Fraction = BigRational;

/// Returns `count / power` in lowest terms, where `power` is `base` to the `exponent`.
///
/// Only factors of `base` can cancel, so no long gcd is needed.
pub(crate) fn over_power(mut count: BigInt, base: u32, exponent: u64, mut power: BigInt) -> Fraction {
    if count.is_zero() {
        return Fraction::zero();
    }
    let twos = count.trailing_zeros().min(power.trailing_zeros()).unwrap_or(0);
    count >>= twos;
    power >>= twos;
    let odd_part = base >> base.trailing_zeros();
    for _ in 0..exponent {
        let common_factor = odd_part.gcd(&(&count % odd_part).to_u32().unwrap_or(1));
        if common_factor == 1 {
            break;
        }
        count /= common_factor;
        power /= common_factor;
    }
    Fraction::new_raw(count, power)
}

/// Returns the nearest float.
pub(crate) fn to_float(fraction: &Fraction) -> f64 {
    fraction.to_f64().unwrap_or(f64::NAN)
}

/// Returns a function that divides a numerator by `base` to the power `exponent`, in lowest terms.
pub(crate) fn reducer(base: BigInt, exponent: u64) -> impl Fn(BigInt) -> Fraction + Sync {
    let small_base = base.to_u32();
    let denominator = Pow::pow(base, exponent);
    move |numerator| match small_base {
        Some(base) => over_power(numerator, base, exponent, denominator.clone()),
        None => Fraction::new(numerator, denominator.clone()),
    }
}
