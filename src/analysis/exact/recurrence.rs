//! The shortest linear recurrence of a sequence of walk counts, with a proof.
//!
//! Counts on a chain of N states obey a monic integer recurrence of order at most N. Berlekamp and Massey's method
//! finds the shortest one modulo a prime, whose order cannot exceed the true one's. Coefficients are joined across
//! primes until they fit 2N terms in whole numbers. The error of such a recurrence is again a sequence of order at most
//! N, and it begins with N zeros, so it is 0 for ever. The recurrence is therefore valid, and no valid one is shorter.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

/// Returns r₁…r_d such that c(n) = Σ rᵢ·c(n−i) for n ≥ d. There must be twice as many terms as states.
pub(crate) fn shortest(terms: &[BigInt]) -> Vec<BigInt> {
    // The coefficients so far are right modulo the product of the primes used.
    let mut known: Vec<BigInt> = Vec::new();
    let mut modulus = BigInt::one();
    let mut prime = 1 << 31;
    loop {
        prime = prime_below(prime);
        let residue = |value: &BigInt| value.mod_floor(&prime.into()).to_u64().unwrap_or(0);
        let residues: Vec<u64> = terms.iter().map(residue).collect();
        let found = berlekamp_massey(&residues, prime);
        match found.len().cmp(&known.len()) {
            // A prime that divides the sequence's determinant sees a shorter recurrence.
            Ordering::Less => continue,
            // The earlier primes all saw a recurrence that was too short, so their work is discarded.
            Ordering::Greater => {
                known = vec![BigInt::ZERO; found.len()];
                modulus = BigInt::one();
            }
            Ordering::Equal => {}
        }
        // By the Chinese remainder theorem, adding some multiple of the modulus makes a coefficient right modulo this
        // prime too. The multiple nearest 0 is taken, since coefficients may be negative.
        let modulus_inverse = inverse(residue(&modulus), prime);
        let mut is_unchanged = true;
        for (coefficient, wanted) in known.iter_mut().zip(found) {
            let multiple = (wanted + prime - residue(coefficient)) * modulus_inverse % prime;
            let nearest_multiple = if multiple > prime / 2 { multiple as i64 - prime as i64 } else { multiple as i64 };
            *coefficient += &modulus * nearest_multiple;
            is_unchanged &= multiple == 0;
        }
        modulus *= prime;
        if is_unchanged && (known.len()..terms.len()).all(|n| predicted(&known, &terms[..n]) == terms[n]) {
            return known;
        }
    }
}

/// Returns the term that the recurrence puts after `earlier`. Terms before the first count as 0.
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

/// Returns the shortest recurrence of `terms` modulo `prime`.
fn berlekamp_massey(terms: &[u64], prime: u64) -> Vec<u64> {
    // `current` is the polynomial 1 − Σ rᵢxⁱ of the recurrence so far.
    let mut current = vec![1];
    let mut order = 0;
    // `previous` is that polynomial as it was before the order last grew, which was `gap` terms ago.
    let mut previous = vec![1];
    let mut previous_discrepancy = 1;
    let mut gap = 1;
    for n in 0..terms.len() {
        let products = current.iter().zip(terms[..=n].iter().rev());
        let discrepancy = products.fold(0, |sum, (coefficient, term)| (sum + coefficient * term) % prime);
        if discrepancy != 0 {
            let uncorrected = current.clone();
            let multiplier = prime - discrepancy * inverse(previous_discrepancy, prime) % prime;
            current.resize(current.len().max(previous.len() + gap), 0);
            for (coefficient, earlier) in current[gap..].iter_mut().zip(&previous) {
                *coefficient = (*coefficient + multiplier * earlier) % prime;
            }
            if 2 * order <= n {
                order = n + 1 - order;
                previous = uncorrected;
                previous_discrepancy = discrepancy;
                gap = 0;
            }
        }
        gap += 1;
    }
    current.resize(order + 1, 0);
    current[1..].iter().map(|coefficient| (prime - coefficient) % prime).collect()
}
