//! Fourier transforms of any length, for eight sequences at once, by Stockham's method.
//!
//! Every lane goes through the same operations in the same order, and the roots come from `libm`,
//! so every processor gets the same bits.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

/// The lanes hold eight complex numbers: first their real parts, and then their imaginary parts. They also serve as
/// sixteen real numbers.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; LANES]);

pub(super) const LANES: usize = 16;
const HALF: usize = LANES / 2;

impl Lanes {
    #[inline(always)]
    fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut lanes = [0.0; LANES];
        for (lane, slot) in lanes.iter_mut().enumerate() {
            *slot = value(lane);
        }
        Self(lanes)
    }

    #[inline(always)]
    pub fn times_i(self) -> Self {
        Self::from_fn(|lane| if lane < HALF { -self.0[lane + HALF] } else { self.0[lane - HALF] })
    }

    #[inline(always)]
    pub fn times(self, [real, imaginary]: [f32; 2]) -> Self {
        self * real + self.times_i() * imaginary
    }

    /// Multiplies the lanes as sixteen real numbers.
    #[inline(always)]
    pub fn times_each(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] * other.0[lane])
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] + other.0[lane])
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] - other.0[lane])
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self::from_fn(|lane| self.0[lane] * factor)
    }
}

/// Returns e to the power −2πi·`turns`.
pub(super) fn root(turns: f64) -> [f32; 2] {
    let (sine, cosine) = libm::sincos(-TAU * turns);
    [cosine as f32, sine as f32]
}

/// Splits a length into factors: fours, perhaps a two, and then the odd primes.
pub(super) fn radices(mut length: usize) -> Vec<usize> {
    let mut radices = Vec::new();
    for radix in [4, 2].into_iter().chain((3..).step_by(2)) {
        if radix > 4 && radix * radix > length {
            break;
        }
        while length.is_multiple_of(radix) {
            radices.push(radix);
            length /= radix;
        }
    }
    if length > 1 {
        radices.push(length);
    }
    radices
}

pub(super) struct Fft {
    radices: Vec<usize>,
    /// These are the powers of the first root of unity.
    roots: Vec<[f32; 2]>,
}

impl Fft {
    pub fn new(length: usize) -> Self {
        Self { radices: radices(length), roots: (0..length).map(|power| root(power as f64 / length as f64)).collect() }
    }

    /// Transforms `values`. `spare` must be as long, and the two may be swapped.
    #[inline]
    pub fn run(&self, values: &mut Vec<Lanes>, spare: &mut Vec<Lanes>) {
        let mut stride = 1;
        for &radix in &self.radices {
            stage(&self.roots, radix, stride, values, spare);
            std::mem::swap(values, spare);
            stride *= radix;
        }
    }
}

/// Splits each of `stride` interleaved transforms into `radix` shorter ones.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn stage(roots: &[[f32; 2]], radix: usize, stride: usize, from: &[Lanes], to: &mut [Lanes]) {
    let part_length = from.len() / radix;
    // Each pair of inputs that mirror each other is held as its sum, and i times its difference.
    let mut pairs = vec![[Lanes::default(); 2]; radix / 2];
    let radix_roots: Vec<[f32; 2]> = (0..radix).map(|power| roots[power * part_length]).collect();
    for (first, to) in (0..part_length).step_by(stride).zip(to.chunks_mut(radix * stride)) {
        let twiddle = |output: usize| roots[first * output];
        for offset in 0..stride {
            let input = |number: usize| from[first + offset + number * part_length];
            match radix {
                2 => {
                    to[offset] = input(0) + input(1);
                    to[offset + stride] = (input(0) - input(1)).times(twiddle(1));
                }
                4 => {
                    let (even_sum, even_difference) = (input(0) + input(2), input(0) - input(2));
                    let (odd_sum, odd_difference) = (input(1) + input(3), (input(1) - input(3)).times_i());
                    to[offset] = even_sum + odd_sum;
                    to[offset + stride] = (even_difference - odd_difference).times(twiddle(1));
                    to[offset + 2 * stride] = (even_sum - odd_sum).times(twiddle(2));
                    to[offset + 3 * stride] = (even_difference + odd_difference).times(twiddle(3));
                }
                _ => {
                    let mut total = input(0);
                    for (number, pair) in (1..).zip(&mut pairs) {
                        let (value, mirrored) = (input(number), input(radix - number));
                        *pair = [value + mirrored, (value - mirrored).times_i()];
                        total = total + pair[0];
                    }
                    to[offset] = total;
                    for output in 1..=radix / 2 {
                        let (mut cosines, mut sines, mut power) = (input(0), Lanes::default(), 0);
                        for &[sum, difference] in &pairs {
                            power = if power + output < radix { power + output } else { power + output - radix };
                            let [cosine, sine] = radix_roots[power];
                            cosines = cosines + sum * cosine;
                            sines = sines + difference * sine;
                        }
                        to[offset + output * stride] = cosines + sines;
                        to[offset + (radix - output) * stride] = cosines - sines;
                    }
                    // A twiddle swaps the halves of the lanes. Joined to the loop above, it makes the compiler shuffle
                    // the sums at every term, which is over three times as slow for a large radix.
                    for output in 1..radix {
                        to[offset + output * stride] = to[offset + output * stride].times(twiddle(output));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_sum_that_defines_it() {
        for length in (1..=40).chain([210, 256, 2 * 53]) {
            let value = |index: usize| Lanes::from_fn(|lane| ((index * 7 + lane * lane) % 11) as f32 - 5.0);
            let mut values: Vec<Lanes> = (0..length).map(value).collect();
            Fft::new(length).run(&mut values, &mut vec![Lanes::default(); length]);
            for (frequency, found) in values.into_iter().enumerate() {
                let terms =
                    (0..length).map(|index| value(index).times(root((index * frequency) as f64 / length as f64)));
                let error = terms.fold(found, Sub::sub);
                assert!(error.0.iter().all(|error| error.abs() < 1e-3), "{length}: {error:?}");
            }
        }
    }
}
