//! The least linear recurrence of a sequence of walk counts, with a proof.
//!
//! Counts on a chain of N states obey a monic integer recurrence of order at most N. Berlekamp and
//! Massey's method finds the least one modulo a prime, whose order cannot exceed the true one's.
//! Coefficients are joined across primes until they fit 2N terms in whole numbers. What such a
//! recurrence leaves over is again a sequence of order at most N, and it begins with N zeros, so it
//! is 0 for ever. Being valid and no longer than the least, the recurrence is the least.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

/// r₁…r_d such that c(n) = Σ rᵢ·c(n−i) for n ≥ d, from twice as many terms as there are states.
pub(crate) fn least(terms: &[BigInt]) -> Vec<BigInt> {
    let (mut known, mut modulus) = (Vec::<BigInt>::new(), BigInt::one());
    let mut prime = 1 << 31;
    loop {
        prime = prime_below(prime);
        let residue = |value: &BigInt| value.mod_floor(&prime.into()).to_u64().unwrap_or(0);
        let found = modulo(&terms.iter().map(residue).collect::<Vec<_>>(), prime);
        match found.len().cmp(&known.len()) {
            // A prime that divides the sequence's determinant sees a shorter recurrence.
            Ordering::Less => continue,
            Ordering::Greater => (known, modulus) = (vec![BigInt::ZERO; found.len()], BigInt::one()),
            Ordering::Equal => {}
        }
        let (scale, mut settled) = (inverse(residue(&modulus), prime), true);
        for (coefficient, wanted) in known.iter_mut().zip(found) {
            let steps = (wanted + prime - residue(coefficient)) * scale % prime;
            *coefficient += &modulus * (steps as i64 - if steps > prime / 2 { prime as i64 } else { 0 });
            settled &= steps == 0;
        }
        modulus *= prime;
        if settled && (known.len()..terms.len()).all(|n| predicted(&known, &terms[..n]) == terms[n]) {
            return known;
        }
    }
}

/// The term after `earlier`, taking those before the first as 0.
pub(crate) fn predicted(recurrence: &[BigInt], earlier: &[BigInt]) -> BigInt {
    recurrence.iter().zip(earlier.iter().rev()).map(|(coefficient, term)| coefficient * term).sum()
}

fn prime_below(bound: u64) -> u64 {
    let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    (2..bound).rev().find(is_prime).unwrap_or(2)
}

fn inverse(value: u64, prime: u64) -> u64 {
    (value as i64).extended_gcd(&(prime as i64)).x.rem_euclid(prime as i64) as u64
}

/// Berlekamp and Massey's method over the integers modulo `prime`.
fn modulo(terms: &[u64], prime: u64) -> Vec<u64> {
    let (mut current, mut previous) = (vec![1], vec![1]);
    let (mut order, mut gap, mut previous_miss) = (0, 1, 1);
    for n in 0..terms.len() {
        let products = current.iter().zip(terms[..=n].iter().rev());
        let miss = products.fold(0, |sum, (coefficient, term)| (sum + coefficient * term) % prime);
        if miss != 0 {
            let (before, times) = (current.clone(), prime - miss * inverse(previous_miss, prime) % prime);
            current.resize(current.len().max(previous.len() + gap), 0);
            for (coefficient, earlier) in current[gap..].iter_mut().zip(&previous) {
                *coefficient = (*coefficient + times * earlier) % prime;
            }
            if 2 * order <= n {
                (order, previous, previous_miss, gap) = (n + 1 - order, before, miss, 0);
            }
        }
        gap += 1;
    }
    current.resize(order + 1, 0);
    current[1..].iter().map(|coefficient| (prime - coefficient) % prime).collect()
}
