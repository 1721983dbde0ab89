//! The guesses that are worth searching, and lower bounds on the totals that they lead to.

use rustc_hash::FxHashSet;

use super::rules::{HINTS, Secret, numbers};

/// No strategy needs this many guesses in total, so it stands for "cannot be done".
pub const IMPOSSIBLE: u32 = 1 << 20;

/// The size of a set of secrets. Up to three secrets share a number, one for each operation.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub secrets: u32,
    pub numbers: u32,
}

impl Size {
    pub fn of(secrets: &[Secret]) -> Self {
        Self {
            secrets: secrets.len() as u32,
            numbers: numbers(secrets).count() as u32,
        }
    }

    /// A lower bound on the total for a set of this size, with at most so many `guesses` a game.
    /// Even a perfect strategy finds one number with its first guess, nine more with its second, and so on.
    pub fn least_total(self, guesses: u32) -> u32 {
        let secrets_that_share = self.secrets - self.numbers;
        let mut total = 0;
        let mut numbers_found = 0;
        for _ in 0..guesses {
            if numbers_found >= self.numbers {
                break;
            }
            // Each secret that is not found yet takes another guess.
            let secrets_found = numbers_found + secrets_that_share.min(2 * numbers_found);
            total += self.secrets - secrets_found;
            numbers_found = numbers_found * HINTS as u32 + 1;
        }
        if numbers_found < self.numbers {
            IMPOSSIBLE
        } else {
            total
        }
    }
}

/// Contenders sort by their fields in this order, so the most promising comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Contender {
    /// A lower bound on the total that the guess leads to.
    pub at_least: u32,
    /// This is less the more evenly the guess splits the secrets.
    squared_sizes: u32,
    pub guess: u8,
}

/// The distinct guesses whose totals may stay below `limit`, with the most promising first.
pub fn contenders(secrets: &[Secret], guesses: u32, limit: u32) -> Vec<Contender> {
    let interchangeable = interchangeable_bits(secrets);
    let all = secrets.len() as u32;
    let mut contenders = Vec::new();
    for guess in 0..=u8::MAX {
        // Swapping two interchangeable bits may give a smaller guess that is just as good.
        let has_smaller_twin = |&(low, high): &(u8, u8)| guess & high != 0 && guess & low == 0;
        if interchangeable.iter().any(has_smaller_twin) {
            continue;
        }
        let parts = part_sizes(secrets, guess);
        let of_the_parts: u32 = parts.iter().map(|part| part.least_total(guesses - 1)).sum();
        let at_least = all + of_the_parts;
        let tells_something = parts.iter().all(|part| part.secrets < all);
        if at_least < limit && tells_something {
            contenders.push(Contender {
                at_least,
                squared_sizes: parts.iter().map(|part| part.secrets * part.secrets).sum(),
                guess,
            });
        }
    }
    contenders.sort_unstable();
    contenders
}

/// For each hint, the size of the part that gives it to `guess`.
fn part_sizes(secrets: &[Secret], guess: u8) -> [Size; HINTS] {
    let mut sizes = [Size::default(); HINTS];
    // The secrets are ordered by number, so a part's number is new if it differs from its last one.
    let mut last_number = [None; HINTS];
    for secret in secrets {
        if let Some(hint) = secret.hint(guess).map(usize::from) {
            sizes[hint].secrets += 1;
            sizes[hint].numbers += u32::from(last_number[hint] != Some(secret.number));
            last_number[hint] = Some(secret.number);
        }
    }
    sizes
}

/// The pairs of bits, as masks, that can be swapped without changing the set of secrets.
fn interchangeable_bits(secrets: &[Secret]) -> Vec<(u8, u8)> {
    let members: FxHashSet<Secret> = secrets.iter().copied().collect();
    let pairs = (0..8).flat_map(|high| (0..high).map(move |low| (1 << low, 1 << high)));
    let keeps_set = |&(low, high): &(u8, u8)| {
        secrets.iter().all(|&secret| {
            let bits_are_equal = (secret.number & low == 0) == (secret.number & high == 0);
            let number = secret.number ^ low ^ high;
            bits_are_equal || members.contains(&Secret { number, ..secret })
        })
    };
    pairs.filter(keeps_set).collect()
}
