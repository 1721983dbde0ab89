//! The exhaustive search for the best strategy, by branch and bound.
//!
//! A set of secrets costs one guess for each of them, plus what each part costs
//! that the guess's hints leave. Of 100 secrets in parts of 60 and 39, with a
//! total of 420 to beat: the parts' sizes show that they need at least, say, 170
//! and 105, so the first is searched only for totals below 420 - 100 - 105 = 215.

use rustc_hash::FxHashMap;

use super::contenders::{IMPOSSIBLE, Size, contenders};
use super::plan::Plan;
use super::rules::{Secret, numbers, split};
use crate::job::{Cancelled, Cost, Job};

/// Each memo holds at most this many entries, which bounds the search's memory.
const MOST_REMEMBERED: usize = 7000;

/// What is known for some secrets and a number of guesses.
type Memo<T> = FxHashMap<(Vec<Secret>, u32), T>;

/// What is known of the least total for some secrets and a number of guesses.
#[derive(Clone, Copy)]
struct Bound {
    at_least: u32,
    is_exact: bool,
}

pub struct PlanSearch<'a> {
    job: &'a Job<'a>,
    memo_capacity: usize,
    totals: Memo<Bound>,
    solvable: Memo<bool>,
}

impl<'a> PlanSearch<'a> {
    /// Once one hint is known, a search is quick. A test shows that its memos stay within this memory.
    pub const COST: Cost = Cost::brief(2 << 20);

    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            memo_capacity: MOST_REMEMBERED,
            totals: FxHashMap::default(),
            solvable: FxHashMap::default(),
        }
    }

    /// For the whole game, which takes more than [`Self::COST`].
    #[cfg(test)]
    pub fn unbounded(job: &'a Job) -> Self {
        Self {
            memo_capacity: usize::MAX,
            ..Self::new(job)
        }
    }

    /// How many guesses the best strategy needs in its worst case.
    pub fn worst_case(&mut self, secrets: &[Secret]) -> Result<u32, Cancelled> {
        let mut guesses = 0;
        while !self.is_solvable(secrets, guesses)? {
            guesses += 1;
        }
        Ok(guesses)
    }

    /// Whether some strategy finds each of `secrets` within `guesses`.
    pub fn is_solvable(&mut self, secrets: &[Secret], guesses: u32) -> Result<bool, Cancelled> {
        // With so many guesses, the numbers can simply be tried one by one.
        if numbers(secrets).count() as u32 <= guesses {
            return Ok(true);
        }
        if guesses < 2 {
            return Ok(false);
        }
        let key = (secrets.to_vec(), guesses);
        if let Some(&known) = self.solvable.get(&key) {
            return Ok(known);
        }
        self.job.check()?;
        let mut found = false;
        for contender in contenders(secrets, guesses, IMPOSSIBLE) {
            if self.is_solvable_with(contender.guess, secrets, guesses)? {
                found = true;
                break;
            }
        }
        remember(&mut self.solvable, self.memo_capacity, key, found);
        Ok(found)
    }

    /// Like [`Self::is_solvable`], with the first guess given.
    fn is_solvable_with(
        &mut self,
        guess: u8,
        secrets: &[Secret],
        guesses: u32,
    ) -> Result<bool, Cancelled> {
        // The largest part is the most likely to fail.
        for part in largest_first(secrets, guess) {
            if !self.is_solvable(&part, guesses - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The strategy with the least total among those that need at most
    /// `guesses`, which must be enough. Ties go to the smallest guess.
    pub fn plan(&mut self, secrets: &[Secret], guesses: u32) -> Result<Plan, Cancelled> {
        let least = self.least_total(secrets, guesses, IMPOSSIBLE)?;
        let mut contenders = contenders(secrets, guesses, least + 1);
        contenders.sort_by_key(|contender| contender.guess);
        for guess in contenders.iter().map(|contender| contender.guess) {
            if self.total_with(guess, secrets, guesses, least + 1)? > least {
                continue;
            }
            let mut next = Vec::new();
            for (hint, part) in (0..).zip(split(secrets, guess)) {
                if !part.is_empty() {
                    next.push((hint, self.plan(&part, guesses - 1)?));
                }
            }
            return Ok(Plan { guess, next });
        }
        unreachable!("some guess reaches the least total");
    }

    /// The least total if it is below `limit`, or else a lower bound that is not.
    fn least_total(
        &mut self,
        secrets: &[Secret],
        guesses: u32,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let known = self.bound(secrets, guesses);
        if known.is_exact || known.at_least >= limit {
            return Ok(known.at_least);
        }
        self.job.check()?;
        let mut best = limit;
        for contender in contenders(secrets, guesses, limit) {
            if contender.at_least >= best {
                break;
            }
            let total = self.total_with(contender.guess, secrets, guesses, best)?;
            best = best.min(total);
        }
        let found = Bound {
            at_least: best,
            is_exact: best < limit,
        };
        remember(
            &mut self.totals,
            self.memo_capacity,
            (secrets.to_vec(), guesses),
            found,
        );
        Ok(best)
    }

    /// Like [`Self::least_total`], with the first guess given.
    fn total_with(
        &mut self,
        guess: u8,
        secrets: &[Secret],
        guesses: u32,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let parts = largest_first(secrets, guess);
        let bounds: Vec<u32> = parts
            .iter()
            .map(|part| self.bound(part, guesses - 1).at_least)
            .collect();
        let mut total = secrets.len() as u32 + bounds.iter().sum::<u32>();
        for (part, bound) in parts.iter().zip(bounds) {
            if total >= limit {
                break;
            }
            total -= bound;
            total += self.least_total(part, guesses - 1, limit - total)?;
        }
        Ok(total)
    }

    fn bound(&self, secrets: &[Secret], guesses: u32) -> Bound {
        let size = Size::of(secrets);
        let by_size = Bound {
            at_least: size.least_total(guesses),
            is_exact: size.numbers <= 1,
        };
        let known = self.totals.get(&(secrets.to_vec(), guesses));
        known.copied().unwrap_or(by_size)
    }
}

/// A full memo forgets its smaller half, which is the quicker one to work out again.
fn remember<T>(memo: &mut Memo<T>, capacity: usize, key: (Vec<Secret>, u32), value: T) {
    if memo.len() == capacity {
        let mut sizes: Vec<usize> = memo.keys().map(|(secrets, _)| secrets.len()).collect();
        let (_, &mut median, _) = sizes.select_nth_unstable(capacity / 2);
        memo.retain(|(secrets, _), _| secrets.len() > median);
    }
    memo.insert(key, value);
}

fn largest_first(secrets: &[Secret], guess: u8) -> Vec<Vec<Secret>> {
    let mut parts = Vec::from(split(secrets, guess));
    parts.retain(|part| !part.is_empty());
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::seeded;

    /// Tries every guess that tells anything, with no bound and no symmetry.
    fn naive_total(
        secrets: &[Secret],
        guesses: u32,
        known: &mut FxHashMap<(Vec<Secret>, u32), u32>,
    ) -> u32 {
        if secrets.is_empty() || guesses == 0 {
            return if secrets.is_empty() { 0 } else { IMPOSSIBLE };
        }
        let key = (secrets.to_vec(), guesses);
        if !known.contains_key(&key) {
            let totals = (0..=u8::MAX).map(|guess| {
                let parts = split(secrets, guess);
                parts
                    .iter()
                    .map(|part| naive_total(part, guesses - 1, known))
                    .sum::<u32>()
            });
            let least = secrets.len() as u32 + totals.min().unwrap();
            known.insert(key.clone(), least.min(IMPOSSIBLE));
        }
        known[&key]
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn the_search_agrees_with_trying_everything(at in 0..768_usize, played: [u8; 2], guesses in 1..=4_u32) {
            let mut secrets = Secret::all();
            let secret = secrets[at];
            secrets.retain(|other| played.iter().all(|&guess| other.hint(guess) == secret.hint(guess)));
            secrets.truncate(13);
            let expected = naive_total(&secrets, guesses, &mut FxHashMap::default());
            let job = Job::default();
            let mut search = PlanSearch::new(&job);
            prop_assert_eq!(search.is_solvable(&secrets, guesses), Ok(expected < IMPOSSIBLE));
            if expected < IMPOSSIBLE {
                prop_assert_eq!(search.plan(&secrets, guesses).unwrap().guesses_for(&secrets).total, expected);
            }
        }
    }

    #[test]
    fn a_search_after_a_poor_first_guess_stays_within_its_memory() {
        // These leave the largest parts.
        for part in [0, 255].map(|guess| largest_first(&Secret::all(), guess).remove(0)) {
            let used = allocation_counter::measure(|| {
                let job = Job::default();
                let mut search = PlanSearch::new(&job);
                let guesses = search.worst_case(&part).unwrap().max(6);
                search.plan(&part, guesses).unwrap();
            });
            assert!(used.bytes_max <= PlanSearch::COST.memory, "{used:?}");
        }
    }

    #[test]
    fn six_guesses_are_not_enough() {
        assert_eq!(
            PlanSearch::new(&Job::default()).worst_case(&Secret::all()),
            Ok(7)
        );
    }
}
