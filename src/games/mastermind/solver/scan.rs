//! Rates every guess against a set of secrets, skipping all that cannot win.
//!
//! A guess's *bag* is its colours without their order, and how many of its pegs
//! occur depends on that alone. So a bag sorts the secrets into *classes*, and its
//! guesses can only split each class further, by how many pegs match.
//!
//! Take minimax on the classic board, with the best guess so far, the *bar*, at 256:
//!
//! ```text
//! bag AAAB   pegs that occur          0    1    2    3    4
//!            secrets in that class  256  625  340   71    4
//!            parts at most            1    2    3    4    5
//!            largest part at least  256  313  114   18    1
//! ```
//!
//! No order of AAAB can do better than 313, so none of them is scored. A bag that
//! survives is scored class by class, 32 guesses at once, and the same bound for
//! the classes still to come ends that early.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::super::rules::Code;
use super::guesses::{Bag, BagBlock};
use super::kernel::{self, Column, LANES, Sizes};
use super::measure::Measure;
use super::space::{CodeId, Space};
use super::symmetry::has_earlier_twin;
use crate::job::{Cancelled, Job};

/// A check of the job values as much as looking at a few dozen secrets, so it is made this rarely.
const SECRETS_PER_CHECK: usize = 4096;

/// A guess with its value under a measure. Less is better. Ties go to a guess that may be right, then to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    pub value: u64,
    pub surely_wrong: bool,
    pub guess: CodeId,
}

impl Rating {
    pub const WORST: Self = Self {
        value: u64::MAX,
        surely_wrong: true,
        guess: CodeId::MAX,
    };

    /// What decides between guesses of equal value. Less is better.
    pub fn tie_break(self) -> (bool, CodeId) {
        (self.surely_wrong, self.guess)
    }
}

/// The secrets in which equally many of a bag's pegs occur.
struct OccurClass<Value> {
    occur: usize,
    /// Where they are in [`Scan::members`].
    members: Range<usize>,
    /// The least value that this class can have.
    least: Value,
    /// The least value that all classes after this one can have together.
    rest: Value,
}

pub struct Scan<'a, M: Measure> {
    space: &'a Space,
    measure: &'a M,
    job: &'a Job<'a>,
    secrets: &'a [CodeId],
    /// A guess is visited only if its rating is less than this.
    bar: Rating,
    /// How many secrets have been looked at since the last check of the job.
    unchecked: usize,
    /// For the bag at hand: its classes, and their secrets.
    classes: Vec<OccurClass<M::Value>>,
    members: Vec<&'a Code>,
    part_sizes: Vec<Sizes>,
}

impl<'a, M: Measure> Scan<'a, M> {
    /// A scan for the guesses that beat `bar`.
    pub fn new(
        space: &'a Space,
        measure: &'a M,
        secrets: &'a [CodeId],
        bar: Rating,
        job: &'a Job<'a>,
    ) -> Self {
        let counts = usize::from(space.board.places) + 1;
        Self {
            space,
            measure,
            job,
            secrets,
            bar,
            // A scan checks the job before it does anything else.
            unchecked: SECRETS_PER_CHECK,
            classes: Vec::with_capacity(counts),
            members: vec![space.code(0); secrets.len()],
            part_sizes: vec![[0; LANES]; counts],
        }
    }

    /// Calls `visit` with each guess that beats the bar. What it returns is the new bar.
    pub fn run(
        mut self,
        bag_blocks: &[BagBlock],
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        dispatch!(Level::new(), simd => self.scan_bag_blocks(simd, bag_blocks, visit))
    }

    #[inline(always)]
    fn scan_bag_blocks<S: Simd>(
        &mut self,
        simd: S,
        bag_blocks: &[BagBlock],
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        let places = self.space.board.places;
        let pegs = self.secrets.iter().map(|&id| *self.space.numbered_pegs(id));
        let pegs = self.job.collect(pegs)?;
        let absent = self.space.absent_colours(self.secrets);
        let mut occurring = vec![[0; LANES]; pegs.len()];
        let mut class_sizes = self.part_sizes.clone();
        let mut class_bounds = vec![[M::Value::default(); LANES]; class_sizes.len()];
        for bag_block in bag_blocks {
            self.check_now_and_then()?;
            kernel::count_occurring(
                simd,
                kernel::width(places),
                &bag_block.columns,
                &pegs,
                &mut occurring,
                &mut class_sizes,
            );
            let mut bounds = [M::Value::default(); LANES];
            let classes = class_sizes.iter().zip(&mut class_bounds);
            for (occur, (sizes, class_bounds)) in (0..).zip(classes) {
                for lane in 0..LANES {
                    // From none to all of the occurring pegs may match.
                    class_bounds[lane] = self.measure.even_split(sizes[lane], occur + 1);
                    bounds[lane] = M::join(bounds[lane], class_bounds[lane]);
                }
            }
            for (lane, bag) in bag_block.bags.iter().enumerate() {
                // A guess can be right only if all of its pegs occur in some secret.
                let surely_wrong = class_sizes[usize::from(places)][lane] == 0;
                let best_case = Self::rating(bounds[lane], surely_wrong, bag.guesses[0]);
                if best_case < self.bar && !has_earlier_twin(self.space.board, bag.colours, absent)
                {
                    self.sort_into_classes(lane, &occurring, &class_sizes, &class_bounds);
                    self.scan_bag(simd, bag, surely_wrong, visit)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn rating(parts: M::Value, surely_wrong: bool, guess: CodeId) -> Rating {
        Rating {
            value: parts.into() + u64::from(M::IF_WRONG) * u64::from(surely_wrong),
            surely_wrong,
            guess,
        }
    }

    #[inline(always)]
    fn check_now_and_then(&mut self) -> Result<(), Cancelled> {
        self.unchecked += self.secrets.len();
        if self.unchecked < SECRETS_PER_CHECK {
            return Ok(());
        }
        self.unchecked = 0;
        self.job.check()
    }

    #[inline(always)]
    fn sort_into_classes(
        &mut self,
        lane: usize,
        occurring: &[Column],
        sizes: &[Sizes],
        bounds: &[[M::Value; LANES]],
    ) {
        // This is a counting sort. `next` says where the next member of each class goes.
        let mut next = [0; 32];
        let mut end = 0;
        self.classes.clear();
        for (occur, (sizes, bounds)) in sizes.iter().zip(bounds).enumerate() {
            next[occur] = end;
            end += sizes[lane] as usize;
            if sizes[lane] > 0 {
                self.classes.push(OccurClass {
                    occur,
                    members: next[occur]..end,
                    least: bounds[lane],
                    rest: M::Value::default(),
                });
            }
        }
        for (&secret, occurring) in self.secrets.iter().zip(occurring) {
            let next = &mut next[usize::from(occurring[lane])];
            self.members[*next] = self.space.code(secret);
            *next += 1;
        }

        let mut rest = M::Value::default();
        for class in self.classes.iter_mut().rev() {
            class.rest = rest;
            rest = M::join(rest, class.least);
        }
    }

    #[inline(always)]
    fn scan_bag<S: Simd>(
        &mut self,
        simd: S,
        bag: &Bag,
        surely_wrong: bool,
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        let places = self.space.board.places;
        let blocks = bag
            .guesses
            .chunks(LANES)
            .zip(bag.columns.chunks(kernel::width(places)));
        'blocks: for (guesses, columns) in blocks {
            self.check_now_and_then()?;
            let mut values = [M::Value::default(); LANES];
            // For each guess, this counts the secrets in which all of its pegs match.
            let mut right = [0; LANES];
            for class in &self.classes {
                let sizes = &mut self.part_sizes[..=class.occur];
                kernel::count_matching(simd, columns, &self.members[class.members.clone()], sizes);
                for sizes in sizes.iter() {
                    for lane in 0..LANES {
                        values[lane] = M::join(values[lane], self.measure.part(sizes[lane]));
                    }
                }
                let least = values.iter().copied().fold(values[0], Ord::min);
                let best_case = Self::rating(M::join(least, class.rest), surely_wrong, guesses[0]);
                if best_case >= self.bar {
                    continue 'blocks;
                }
                if let Some(&all_match) = sizes.get(usize::from(places)) {
                    right = all_match;
                }
            }
            for (lane, &guess) in guesses.iter().enumerate() {
                let rating = Self::rating(values[lane], right[lane] == 0, guess);
                if rating < self.bar {
                    self.bar = visit(rating);
                }
            }
        }
        Ok(())
    }
}
