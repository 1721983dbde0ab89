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
use super::guesses::{Bag, Shelf};
use super::kernel::{self, Column, LANES, Sizes};
use super::measure::Measure;
use super::space::{Id, Space};
use super::symmetry::has_earlier_twin;
use crate::job::{Cancelled, Job};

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

/// The secrets in which equally many of a bag's pegs occur.
struct Class<Cost> {
    occur: usize,
    /// Where they are in [`Scan::members`].
    members: Range<usize>,
    /// The least that it can cost, and that the classes after it can.
    least: Cost,
    rest: Cost,
}

pub struct Scan<'a, M: Measure> {
    space: &'a Space,
    measure: &'a M,
    job: &'a Job<'a>,
    secrets: &'a [Id],
    bar: Rating,
    /// How many secrets have been looked at since the last check of the job.
    unchecked: usize,
    /// For the bag at hand: its classes, and their secrets.
    classes: Vec<Class<M::Cost>>,
    members: Vec<&'a Code>,
    part_sizes: Vec<Sizes>,
}

impl<'a, M: Measure> Scan<'a, M> {
    /// A scan for the guesses that beat `bar`.
    pub fn new(
        space: &'a Space,
        measure: &'a M,
        secrets: &'a [Id],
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
            unchecked: usize::MAX / 2,
            classes: Vec::with_capacity(counts),
            members: vec![space.code(0); secrets.len()],
            part_sizes: vec![[0; LANES]; counts],
        }
    }

    /// Calls `visit` with each guess that beats the bar. What it returns is the new bar.
    pub fn run(
        mut self,
        shelves: &[Shelf],
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        dispatch!(Level::new(), simd => self.scan_shelves(simd, shelves, visit))
    }

    #[inline(always)]
    fn scan_shelves<S: Simd>(
        &mut self,
        simd: S,
        shelves: &[Shelf],
        visit: &mut dyn FnMut(Rating) -> Rating,
    ) -> Result<(), Cancelled> {
        let places = self.space.board.places;
        let pegs = self
            .job
            .collect(self.secrets.iter().map(|&id| *self.space.numbered_pegs(id)))?;
        let absent = self.space.absent_colours(self.secrets);
        let mut occurring = vec![[0; LANES]; pegs.len()];
        let mut class_sizes = self.part_sizes.clone();
        let mut class_floors = vec![[M::Cost::default(); LANES]; class_sizes.len()];
        for shelf in shelves {
            self.check_now_and_then()?;
            kernel::count_occurring(
                simd,
                kernel::width(places),
                &shelf.columns,
                &pegs,
                &mut occurring,
                &mut class_sizes,
            );
            let mut floors = [M::Cost::default(); LANES];
            for (occur, (sizes, class_floors)) in
                (0..).zip(class_sizes.iter().zip(&mut class_floors))
            {
                for lane in 0..LANES {
                    // From none to all of the occurring pegs may match.
                    class_floors[lane] = self.measure.even_split(sizes[lane], occur + 1);
                    floors[lane] = M::join(floors[lane], class_floors[lane]);
                }
            }
            for (lane, bag) in shelf.bags.iter().enumerate() {
                let surely_wrong = class_sizes[usize::from(places)][lane] == 0;
                let best_case = Self::rating(floors[lane], surely_wrong, bag.guesses[0]);
                if best_case < self.bar && !has_earlier_twin(self.space.board, bag.colours, absent)
                {
                    self.sort_into_classes(lane, &occurring, &class_sizes, &class_floors);
                    self.scan_bag(simd, bag, surely_wrong, visit)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn rating(parts: M::Cost, surely_wrong: bool, guess: Id) -> Rating {
        Rating {
            cost: parts.into() + u64::from(M::IF_WRONG) * u64::from(surely_wrong),
            surely_wrong,
            guess,
        }
    }

    /// A check costs as much as looking at a few dozen secrets.
    #[inline(always)]
    fn check_now_and_then(&mut self) -> Result<(), Cancelled> {
        self.unchecked += self.secrets.len();
        if self.unchecked < 4096 {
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
        floors: &[[M::Cost; LANES]],
    ) {
        let (mut next, mut end) = ([0; 32], 0);
        self.classes.clear();
        for (occur, (sizes, floors)) in sizes.iter().zip(floors).enumerate() {
            next[occur] = end;
            end += sizes[lane] as usize;
            if sizes[lane] > 0 {
                self.classes.push(Class {
                    occur,
                    members: next[occur]..end,
                    least: floors[lane],
                    rest: M::Cost::default(),
                });
            }
        }
        for (&secret, occurring) in self.secrets.iter().zip(occurring) {
            let next = &mut next[usize::from(occurring[lane])];
            self.members[*next] = self.space.code(secret);
            *next += 1;
        }

        let mut rest = M::Cost::default();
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
            let mut costs = [M::Cost::default(); LANES];
            let mut right = [0; LANES];
            for class in &self.classes {
                let sizes = &mut self.part_sizes[..=class.occur];
                kernel::count_matching(simd, columns, &self.members[class.members.clone()], sizes);
                for sizes in sizes.iter() {
                    for lane in 0..LANES {
                        costs[lane] = M::join(costs[lane], self.measure.part(sizes[lane]));
                    }
                }
                let least = costs.iter().copied().fold(costs[0], Ord::min);
                let best_case = Self::rating(M::join(least, class.rest), surely_wrong, guesses[0]);
                if best_case >= self.bar {
                    continue 'blocks;
                }
                right = sizes.get(usize::from(places)).copied().unwrap_or(right);
            }
            for (lane, &guess) in guesses.iter().enumerate() {
                let rating = Self::rating(costs[lane], right[lane] == 0, guess);
                if rating < self.bar {
                    self.bar = visit(rating);
                }
            }
        }
        Ok(())
    }
}
