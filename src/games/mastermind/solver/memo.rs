//! Bounds for the sets of secrets seen so far, in a fixed amount of memory.
//!
//! Sets that differ only in the names of their colours and the order of their
//! places have the same total. So a set is first renamed into a standard form:
//! its places are sorted by how their colours are spread, and its colours by how
//! often they stand at each place.
//!
//! ```text
//! AB AC DD    with the places swapped, and A, B, C, D renamed to F, E, D, C, is
//! EF DF CC    so both get the same form, and only one of them is searched
//! ```
//!
//! Ties may leave two such sets with different forms, which only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::super::rules::MOST_COLOURS;
use super::space::{Id, Space};
use crate::job::{Cancelled, Job};

/// The searches that use a memo take no wider boards.
pub const MOST_PLACES: usize = 16;
const WAYS: usize = 4;

/// What is known of the least total for a set of secrets.
#[derive(Clone, Copy)]
pub struct Bound {
    pub at_least: u32,
    pub exact: bool,
}

/// A hash of a set. A slot holds 96 bits of it, so that a billion look-ups
/// confuse two sets with a probability below 10^-18.
#[derive(Clone, Copy)]
pub struct Key {
    hash: [u64; 2],
    size: u32,
}

/// A slot is two words, the first of them XORed with the second. So threads need
/// no lock: a slot that two of them have half written matches no key.
pub struct Memo(Vec<[[AtomicU64; 2]; WAYS]>);

impl Memo {
    pub fn new(bytes: u64, job: &Job) -> Result<Self, Cancelled> {
        job.collect((0..1 + bytes / (16 * WAYS as u64)).map(|_| Default::default()))
            .map(Self)
    }

    pub fn get(&self, key: Key) -> Option<Bound> {
        let data = self.bucket(key).iter().find_map(|slot| key.read(slot))?;
        Some(Bound {
            at_least: (data >> 1) as u32 & 0xff_ffff,
            exact: data & 1 == 1,
        })
    }

    /// In a full bucket, the smallest set makes way, being the quickest to work out again.
    pub fn put(&self, key: Key, bound: Bound) {
        let worth =
            |slot: &&[AtomicU64; 2]| (key.read(slot).is_none(), slot[1].load(Relaxed) as u32 >> 25);
        let slot = self
            .bucket(key)
            .iter()
            .min_by_key(worth)
            .expect("a bucket has slots");
        let data = key.hash[1] << 32
            | u64::from(
                key.size.min(127) << 25
                    | bound.at_least.min(0xff_ffff) << 1
                    | u32::from(bound.exact),
            );
        slot[0].store(key.hash[0] ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    fn bucket(&self, key: Key) -> &[[AtomicU64; 2]; WAYS] {
        &self.0[(((key.hash[1] >> 32) * self.0.len() as u64) >> 32) as usize]
    }
}

impl Key {
    /// For just these secrets, and so many guesses.
    pub fn plain(secrets: &[Id], depth: u8) -> Self {
        Self::of(secrets.iter().map(|&id| id.into()), depth)
    }

    /// For these secrets under any names.
    pub fn standard(space: &Space, secrets: &[Id], depth: u8) -> Self {
        let (colours, places) = (
            usize::from(space.board.colours),
            usize::from(space.board.places),
        );
        let mut counts = [[0_u16; MOST_PLACES]; MOST_COLOURS as usize];
        for &secret in secrets {
            for (place, &colour) in space.code(secret).iter().enumerate() {
                counts[usize::from(colour)][place] += 1;
            }
        }
        let mut spread = [0_u64; MOST_PLACES];
        for counts in &counts[..colours] {
            let pattern: u64 = counts[..places]
                .iter()
                .map(|&count| u64::from(count) * (u64::from(count) + 64))
                .sum();
            for (spread, &count) in spread.iter_mut().zip(&counts[..places]) {
                *spread = spread.wrapping_add(fold(
                    pattern << 16 | u64::from(count),
                    0x9e37_79b9_7f4a_7c15,
                ));
            }
        }
        // A code becomes a number with a digit for each place, in their new order.
        let digit = 56 / places as u8;
        let shifts = ranks::<MOST_PLACES>(&spread[..places]).map(|rank| rank * digit);
        let mut usage = [0_u64; MOST_COLOURS as usize];
        for (usage, counts) in usage.iter_mut().zip(&counts[..colours]) {
            let digits = counts[..places].iter().zip(shifts);
            *usage = digits
                .map(|(&count, shift)| u64::from(count) << shift)
                .sum();
        }
        let names = ranks::<{ MOST_COLOURS as usize }>(&usage[..colours]);
        let renamed = |&secret: &Id| {
            let digits = space.code(secret).iter().zip(shifts);
            digits
                .map(|(&colour, shift)| u64::from(names[usize::from(colour)]) << shift)
                .sum()
        };
        Self::of(secrets.iter().map(renamed), depth)
    }

    /// A sum, so that the order does not matter.
    fn of(numbers: impl ExactSizeIterator<Item = u64>, depth: u8) -> Self {
        let size = numbers.len() as u32;
        let hash = numbers.fold([0_u64; 2], |sums, number| {
            let first = fold(
                number << 8 ^ u64::from(depth) ^ 0x243f_6a88_85a3_08d3,
                0x9e37_79b9_7f4a_7c15,
            );
            [
                sums[0].wrapping_add(fold(first, 0xbf58_476d_1ce4_e5b9)),
                sums[1].wrapping_add(fold(first ^ 0x1319_8a2e_0370_7344, 0x94d0_49bb_1331_11eb)),
            ]
        });
        Self { hash, size }
    }

    fn read(self, slot: &[AtomicU64; 2]) -> Option<u64> {
        let [check, data] = [slot[0].load(Relaxed), slot[1].load(Relaxed)];
        (check ^ data == self.hash[0] && data >> 32 == self.hash[1] & 0xffff_ffff).then_some(data)
    }
}

/// Each value's position once they are sorted; equal ones keep their order.
fn ranks<const N: usize>(values: &[u64]) -> [u8; N] {
    let mut ranks = [0; N];
    for (at, &value) in values.iter().enumerate() {
        let before = values[..at].iter().filter(|&&other| other <= value);
        let after = values[at + 1..].iter().filter(|&&other| other < value);
        ranks[at] = (before.count() + after.count()) as u8;
    }
    ranks
}

/// Mixes bits: both halves of the full product, XORed.
fn fold(value: u64, factor: u64) -> u64 {
    let product = u128::from(value) * u128::from(factor);
    (product >> 64) as u64 ^ product as u64
}
