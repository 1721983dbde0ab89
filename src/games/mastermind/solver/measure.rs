//! How the strategies judge the parts into which a guess splits the secrets.

use std::ops::{Add, Mul};

/// A guess costs the sum, or the maximum, of what its parts cost; less is better.
/// A part's cost must be convex in its size and zero for none, so that no split
/// costs less than an even one.
pub trait Measure: Sync {
    type Cost: Copy
        + Default
        + Ord
        + Add<Output = Self::Cost>
        + Mul<Output = Self::Cost>
        + From<u32>
        + Into<u64>
        + Send;

    /// What a guess costs beside its parts if it cannot be the secret.
    const IF_WRONG: u32 = 0;

    fn part(&self, size: u32) -> Self::Cost;

    #[inline(always)]
    fn join(a: Self::Cost, b: Self::Cost) -> Self::Cost {
        a + b
    }

    /// What `count` parts of this cost come to.
    #[inline(always)]
    fn repeat(cost: Self::Cost, count: u32) -> Self::Cost {
        cost * count.into()
    }

    /// The least that `size` secrets can cost in so many `parts`.
    #[inline(always)]
    fn even_split(&self, size: u32, parts: u32) -> Self::Cost {
        // Vector units cannot divide integers. This is exact for sizes below 2^26.
        let reciprocal = (1_u32 << 31).div_ceil(parts);
        let small = ((u64::from(size) * u64::from(reciprocal)) >> 31) as u32;
        let larger = size - small * parts;
        Self::join(
            Self::repeat(self.part(small), parts - larger),
            Self::repeat(self.part(small + 1), larger),
        )
    }
}

/// `minimax`: the smallest largest part.
pub struct Largest;

impl Measure for Largest {
    type Cost = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        size
    }

    #[inline(always)]
    fn join(a: u32, b: u32) -> u32 {
        a.max(b)
    }

    #[inline(always)]
    fn repeat(cost: u32, count: u32) -> u32 {
        if count > 0 { cost } else { 0 }
    }
}

/// `teile`: the most parts, which is the fewest secrets that are not first in theirs.
pub struct Parts;

impl Measure for Parts {
    type Cost = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        size.saturating_sub(1)
    }
}

/// `erwartung`: the least sum of squared sizes.
pub struct Squares;

impl Measure for Squares {
    type Cost = u64;

    #[inline(always)]
    fn part(&self, size: u32) -> u64 {
        u64::from(size) * u64::from(size)
    }
}

/// `entropie`: the most information, which is the least sum of size × log size.
pub struct Entropy(Vec<u64>);

impl Entropy {
    /// Only the logarithms of primes are rounded, and all others are their sums.
    /// So two splits with the same information get exactly the same cost.
    pub fn up_to(largest: usize) -> Self {
        const SCALE: f64 = (1_u64 << 38) as f64;
        let mut logs = vec![0; largest + 1];
        for number in 2..=largest {
            if logs[number] == 0 {
                logs[number] = ((number as f64).log2() * SCALE).round() as u64;
            }
            for factor in 2..=number.min(largest / number) {
                logs[number * factor] = logs[number] + logs[factor];
            }
        }
        Self((0..).zip(logs).map(|(size, log)| size * log).collect())
    }
}

impl Measure for Entropy {
    type Cost = u64;

    #[inline(always)]
    fn part(&self, size: u32) -> u64 {
        self.0[size as usize]
    }
}

/// A lower bound for `optimal`. Even a perfect strategy finds one secret with one
/// guess, one more per wrong answer with two, and so on. This counts the guesses
/// beyond each secret's first.
pub struct Floor {
    /// The most secrets that 1, 2, 3 and 4 guesses can find.
    capacities: [u32; 4],
}

impl Floor {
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
        let known = usize::from(guesses)
            .checked_sub(1)
            .map_or(Some(0), |at| self.capacities.get(at).copied());
        known.unwrap_or(u32::MAX)
    }
}

impl Measure for Floor {
    type Cost = u32;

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
    const GUESS: u32 = 256;

    pub fn up_to(largest: usize, wrong_answers: u32) -> Self {
        let slope = 1.35 / f64::from(wrong_answers + 1).ln();
        let added = |size: usize| {
            if size < 3 {
                size as f64
            } else {
                2.0 + slope * ((size as f64 + 3.5) / 5.5).ln()
            }
        };
        let totals = (0..=largest).scan(0, |total, size| {
            *total += (added(size) * f64::from(Self::GUESS)).round() as u32;
            Some(*total)
        });
        Self(totals.collect())
    }

    /// How far behind the best a guess's estimate may be and still be worth trying.
    pub fn doubt(&self, secrets: usize, width: usize) -> u64 {
        (f64::from(Self::GUESS) / 4.0 * ((secrets * width) as f64).sqrt()) as u64
    }
}

impl Measure for Estimate {
    type Cost = u32;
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
