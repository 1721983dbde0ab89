//! How the strategies rate the parts into which a guess splits the secrets.
//!
//! The logarithms come from the crate libm, because the platform's own may round
//! differently, and a strategy must choose the same guesses everywhere.

use std::ops::{Add, Mul};

/// A measure gives each part a value by its size. A guess's value is the sum, or the
/// maximum, of its parts' values, and less is better. A part's value must be convex in
/// its size and zero for an empty part, so that no split is better than an even one.
pub trait Measure: Sync {
    type Value: Copy
        + Default
        + Ord
        + Add<Output = Self::Value>
        + Mul<Output = Self::Value>
        + From<u32>
        + Into<u64>
        + Send;

    /// This is added to the value of a guess that cannot be the secret.
    const IF_WRONG: u32 = 0;

    fn part(&self, size: u32) -> Self::Value;

    /// Combines the values of two parts.
    #[inline(always)]
    fn join(a: Self::Value, b: Self::Value) -> Self::Value {
        a + b
    }

    /// What `count` parts of this value come to.
    #[inline(always)]
    fn repeat(value: Self::Value, count: u32) -> Self::Value {
        value * count.into()
    }

    /// The least value that `size` secrets can have in so many `parts`.
    #[inline(always)]
    fn even_split(&self, size: u32, parts: u32) -> Self::Value {
        // Vector units cannot divide integers, so this multiplies. It is exact for sizes below 2^26.
        let reciprocal = (1_u32 << 31).div_ceil(parts);
        let small = ((u64::from(size) * u64::from(reciprocal)) >> 31) as u32;
        // The remainder goes to so many parts, which get one secret more.
        let larger = size - small * parts;
        Self::join(
            Self::repeat(self.part(small), parts - larger),
            Self::repeat(self.part(small + 1), larger),
        )
    }
}

/// `minimax`: the smallest largest part.
pub struct LargestPart;

impl Measure for LargestPart {
    type Value = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        size
    }

    #[inline(always)]
    fn join(a: u32, b: u32) -> u32 {
        a.max(b)
    }

    #[inline(always)]
    fn repeat(value: u32, count: u32) -> u32 {
        if count > 0 { value } else { 0 }
    }
}

/// `teile`: the most parts, which is the fewest secrets that are not first in theirs.
pub struct MostParts;

impl Measure for MostParts {
    type Value = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        size.saturating_sub(1)
    }
}

/// `erwartung`: the least sum of squared sizes.
pub struct Squares;

impl Measure for Squares {
    type Value = u64;

    #[inline(always)]
    fn part(&self, size: u32) -> u64 {
        u64::from(size) * u64::from(size)
    }
}

/// `entropie`: the most information, which is the least sum of size × log size.
pub struct Entropy(Vec<u64>);

impl Entropy {
    /// Only the logarithms of primes are rounded, and all others are their sums.
    /// So two splits with the same information get exactly the same value.
    pub fn up_to(largest: usize) -> Self {
        const SCALE: f64 = (1_u64 << 38) as f64;
        let mut logs = vec![0; largest + 1];
        for number in 2..=largest {
            let is_prime = logs[number] == 0;
            if is_prime {
                logs[number] = (libm::log2(number as f64) * SCALE).round() as u64;
            }
            for factor in 2..=number.min(largest / number) {
                logs[number * factor] = logs[number] + logs[factor];
            }
        }
        Self((0..).zip(logs).map(|(size, log)| size * log).collect())
    }
}

impl Measure for Entropy {
    type Value = u64;

    #[inline(always)]
    fn part(&self, size: u32) -> u64 {
        self.0[size as usize]
    }
}

/// A lower bound for `optimal`. Even a perfect strategy finds one secret with one
/// guess, one more per wrong answer with two, and so on. This counts the guesses
/// beyond each secret's first.
pub struct LowerBound {
    /// The most secrets that 1, 2, 3 and 4 guesses can find.
    capacities: [u32; 4],
}

impl LowerBound {
    pub fn new(wrong_answers: u32) -> Self {
        let mut found = 0;
        let capacities = [(); 4].map(|()| {
            found = found * wrong_answers + 1;
            found
        });
        Self { capacities }
    }

    /// No strategy finds more secrets with so many guesses.
    pub fn capacity(&self, guesses: u8) -> u32 {
        match guesses {
            0 => 0,
            1..=4 => self.capacities[usize::from(guesses) - 1],
            _ => u32::MAX,
        }
    }
}

impl Measure for LowerBound {
    type Value = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        self.capacities
            .iter()
            .map(|&found| size.saturating_sub(found))
            .sum()
    }
}

/// For `vorausschau`: the total that a part of some size is likely to need, in
/// fractions of a guess. The third secret adds a little over two guesses, and
/// each further one more, with the logarithm of the size.
pub struct Estimate(Vec<u32>);

impl Estimate {
    /// One guess counts this much, so that fractions of a guess are whole numbers.
    const GUESS: u32 = 256;

    pub fn up_to(largest: usize, wrong_answers: u32) -> Self {
        let slope = 1.35 / libm::log(f64::from(wrong_answers + 1));
        let added = |size: usize| {
            if size < 3 {
                size as f64
            } else {
                2.0 + slope * libm::log((size as f64 + 3.5) / 5.5)
            }
        };
        let totals = (0..=largest).scan(0, |total, size| {
            *total += (added(size) * f64::from(Self::GUESS)).round() as u32;
            Some(*total)
        });
        Self(totals.collect())
    }

    /// How far behind the best a guess's estimate may be and still be worth trying.
    pub fn margin(secrets: usize, width: usize) -> u64 {
        (f64::from(Self::GUESS) / 4.0 * ((secrets * width) as f64).sqrt()) as u64
    }
}

impl Measure for Estimate {
    type Value = u32;
    const IF_WRONG: u32 = Self::GUESS;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        self.0[size as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_information_is_an_exact_tie() {
        let entropy = Entropy::up_to(100);
        // 6^6 = (3^3)^2 × (2^2)^3, and 10^10 = (5^5)^2 × (2^2)^5.
        assert_eq!(entropy.part(6), 2 * entropy.part(3) + 3 * entropy.part(2));
        assert_eq!(entropy.part(10), 2 * entropy.part(5) + 5 * entropy.part(2));
    }
}
