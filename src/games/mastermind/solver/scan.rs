//! Rates every guess against a set of secrets, skipping all that cannot win.
//!
//! A bag sorts the secrets into classes by how many of its pegs occur. Its
//! guesses can only split those classes further, by matching pegs. Even splits
//! bound what they can reach, which rules out most bags unseen, and most blocks
//! after their largest class.

use fearless_simd::{Level, Simd, dispatch};

use super::super::rules::Code;
use super::guesses::{Bag, Column, Guesses, LANES};
use super::kernel::{self, Sizes};
use super::measure::Measure;
use super::space::{Id, Space};
use crate::dialogue::{Cancelled, Job};

/// Less is better. Ties go to a guess that may be right, then to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    pub cost: u64,
    pub surely_wrong: bool,
    pub guess: Id,
}

impl Rating {
    pub const WORST: Self = Self {
        cost: u64::MAX,
        surely_wrong: true,
        guess: Id::MAX,
    };
}

/// The secrets of one bag in which equally many of its pegs occur.
#[derive(Clone, Copy)]
struct Class<Cost> {
    occur: usize,
    size: u32,
    /// The least that the classes after this one can cost.
    rest: Cost,
}

pub struct Scan<'a, M: Measure> {
    space: &'a Space,
    guesses: &'a Guesses,
    measure: &'a M,
    secrets: Vec<Code>,
    /// For each 32 secrets, a column per colour with how often it occurs.
    counts: Vec<Column>,
    /// The colours that none of the secrets has, one bit each.
    absent: u32,
}

impl<'a, M: Measure> Scan<'a, M> {
    pub fn new(space: &'a Space, guesses: &'a Guesses, measure: &'a M, secrets: &[Id]) -> Self {
        let colours = usize::from(space.board.colours);
        let secrets: Vec<Code> = secrets.iter().map(|&id| *space.code(id)).collect();
        let mut counts = vec![[0; LANES]; secrets.len().div_ceil(LANES) * colours];
        let mut absent = (1 << colours) - 1;
        for (at, secret) in secrets.iter().enumerate() {
            for &colour in secret.iter() {
                counts[at / LANES * colours + usize::from(colour)][at % LANES] += 1;
                absent &= !(1 << colour);
            }
        }
        Self {
            space,
            guesses,
            measure,
            secrets,
            counts,
            absent,
        }
    }

    /// The best guess of `bags`.
    pub fn best(&self, bags: &[Bag], job: &Job) -> Result<Rating, Cancelled> {
        let mut best = Rating::WORST;
        self.run(bags, best, job, &mut |rating| {
            best = rating;
            best
        })?;
        Ok(best)
    }

    /// Calls `visit` with each guess of `bags` that beats `bar`. What it returns is the new bar.
    pub fn run(
        &self,
        bags: &[Bag],
        bar: Rating,
        job: &Job,
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        dispatch!(Level::new(), simd => self.run_with(simd, bags, bar, job, visit))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &self,
        simd: S,
        bags: &[Bag],
        mut bar: Rating,
        job: &Job,
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        let board = self.space.board;
        let places = usize::from(board.places);
        let words = self.secrets.len().div_ceil(LANES);
        let mut members = vec![0; (places + 1) * words];
        let mut sizes: Vec<Sizes> = vec![[0; LANES]; places + 1];
        let mut classes = Vec::with_capacity(places + 1);
        for bag in bags.iter().filter(|bag| !self.has_earlier_twin(bag)) {
            self.classify(simd, bag, &mut members);
            let mut least = M::Cost::default();
            classes.clear();
            for (occur, members) in members.chunks_exact(words).enumerate() {
                let size = members.iter().map(|word| word.count_ones()).sum();
                if size > 0 {
                    least = M::join(least, self.even_split(size, occur));
                    classes.push(Class {
                        occur,
                        size,
                        rest: least,
                    });
                }
            }
            let surely_wrong = classes.last().is_none_or(|class| class.occur < places);
            let beats = |cost: M::Cost, block, bar| {
                Rating {
                    cost: cost.into(),
                    surely_wrong,
                    guess: self.guesses.ids(block)[0],
                } < bar
            };
            if !beats(least, bag.blocks.start, bar) {
                continue;
            }
            self.order(&mut classes);
            'blocks: for block in bag.blocks.clone() {
                job.check()?;
                let mut costs = [M::Cost::default(); LANES];
                let mut right = [0; LANES];
                for class in &classes {
                    let sizes = &mut sizes[..=class.occur];
                    let members = &members[class.occur * words..][..words];
                    kernel::count_matches(
                        simd,
                        self.guesses.columns(block),
                        &self.secrets,
                        members,
                        sizes,
                    );
                    for sizes in sizes.iter() {
                        for (cost, &size) in costs.iter_mut().zip(sizes) {
                            *cost = M::join(*cost, self.measure.part(size));
                        }
                    }
                    if class.occur == places {
                        right = sizes[places];
                    }
                    let best = costs.iter().copied().fold(costs[0], Ord::min);
                    if !beats(M::join(best, class.rest), block, bar) {
                        continue 'blocks;
                    }
                }
                for ((&guess, cost), right) in self.guesses.ids(block).iter().zip(costs).zip(right)
                {
                    let rating = Rating {
                        cost: cost.into(),
                        surely_wrong: right == 0,
                        guess,
                    };
                    if rating < bar {
                        bar = visit(rating);
                    }
                }
            }
        }
        Ok(())
    }

    /// Colours that no secret has are all alike, so only the first ones need trying.
    #[inline(always)]
    fn has_earlier_twin(&self, bag: &Bag) -> bool {
        let used = bag.colours & self.absent;
        let available = if self.space.board.repeats {
            self.absent
        } else {
            self.absent & !used
        };
        used.checked_ilog2()
            .is_some_and(|last| available.trailing_zeros() < last)
    }

    /// Fills `members` with one bitmap of the secrets for each class.
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, bag: &Bag, members: &mut [u32]) {
        let board = self.space.board;
        let (places, words) = (
            usize::from(board.places),
            self.secrets.len().div_ceil(LANES),
        );
        for (word, counts) in self.counts.chunks_exact(board.colours.into()).enumerate() {
            let present = u32::MAX >> (LANES * (word + 1)).saturating_sub(self.secrets.len());
            if board.whites {
                kernel::classify(
                    simd,
                    &bag.counts,
                    counts,
                    |occur, bits| members[occur * words + word] = bits & present,
                    places + 1,
                );
            } else {
                // Any number of pegs may match, just as if all of them occurred.
                members[places * words + word] = present;
            }
        }
    }

    /// The least that a class can cost: from none to all of its occurring pegs may match.
    #[inline(always)]
    fn even_split(&self, size: u32, occur: usize) -> M::Cost {
        let parts = occur as u32 + 1;
        let (small, larger) = (size / parts, size % parts);
        let mut cost = M::Cost::default();
        for part in 0..parts {
            cost = M::join(cost, self.measure.part(small + u32::from(part < larger)));
        }
        cost
    }

    /// Puts the largest class first, where it rules out the most.
    #[inline(always)]
    fn order(&self, classes: &mut [Class<M::Cost>]) {
        classes.sort_unstable_by_key(|class| std::cmp::Reverse(class.size));
        let mut rest = M::Cost::default();
        for class in classes.iter_mut().rev() {
            class.rest = rest;
            rest = M::join(rest, self.even_split(class.size, class.occur));
        }
    }
}
