//! Remembers what is known of the sets of secrets seen so far, in a fixed amount of memory.
//!
//! The memo is a hash table that never grows: a key belongs to one bucket of four
//! slots, and a new entry replaces an old one. It stores no sets, only their hashes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::subgame::Depth;
use crate::job::{Cancelled, Job};

const SLOTS_PER_BUCKET: usize = 4;

/// What is known of a set's least total: the fewest guesses that find all its secrets, summed over their games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TotalBound {
    pub at_least: u32,
    /// Whether some strategy reaches `at_least`, so that it is the least total itself.
    pub is_exact: bool,
}

/// Identifies a set of secrets together with the number of guesses that may still be made.
///
/// A slot keeps 96 bits of the hash. So a billion look-ups confuse two sets with
/// a probability below 10^-18.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetKey {
    first_64_bits: u64,
    next_32_bits: u32,
    /// These further bits of the hash choose the bucket.
    bucket_bits: u32,
    size: u32,
}

impl SetKey {
    /// Each number stands for one secret, and is below 2^56. Their hashes are added up, so their order does not matter.
    pub fn new(numbers: impl ExactSizeIterator<Item = u64>, depth: Depth) -> Self {
        let size = numbers.len() as u32;
        let mut first_sum = 0_u64;
        let mut second_sum = 0_u64;
        for number in numbers {
            let number_and_depth = number << 8 | u64::from(depth.as_byte());
            let hash = mix(number_and_depth);
            // The constants are arbitrary, with about half of their bits set.
            first_sum = first_sum.wrapping_add(folded_multiply(hash, 0xbf58_476d_1ce4_e5b9));
            let second_hash = folded_multiply(hash ^ 0x1319_8a2e_0370_7344, 0x94d0_49bb_1331_11eb);
            second_sum = second_sum.wrapping_add(second_hash);
        }
        Self {
            first_64_bits: first_sum,
            next_32_bits: second_sum as u32,
            bucket_bits: (second_sum >> 32) as u32,
            size,
        }
    }
}

/// A quick hash of one number.
pub fn mix(number: u64) -> u64 {
    folded_multiply(number ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15)
}

/// Multiplies to 128 bits, and XORs the two halves, so that every bit affects the whole result.
fn folded_multiply(value: u64, factor: u64) -> u64 {
    let product = u128::from(value) * u128::from(factor);
    (product >> 64) as u64 ^ product as u64
}

pub struct SetMemo {
    buckets: Vec<[MemoSlot; SLOTS_PER_BUCKET]>,
}

impl SetMemo {
    pub fn new(bytes: u64, job: &Job) -> Result<Self, Cancelled> {
        let count = 1 + bytes as usize / size_of::<[MemoSlot; SLOTS_PER_BUCKET]>();
        let buckets = job.collect((0..count).map(|_| Default::default()))?;
        Ok(Self { buckets })
    }

    pub fn get(&self, key: SetKey) -> Option<TotalBound> {
        self.bucket(key).iter().find_map(|slot| slot.read(key))
    }

    /// Replaces the key's own entry if there is one. Otherwise the smallest set
    /// makes way, because it is the quickest to work out again.
    pub fn put(&self, key: SetKey, bound: TotalBound) {
        let bucket = self.bucket(key);
        let own = bucket.iter().find(|slot| slot.read(key).is_some());
        let smallest = || bucket.iter().min_by_key(|slot| slot.set_size());
        let slot = own.or_else(smallest).expect("a bucket has slots");
        slot.write(key, bound);
    }

    fn bucket(&self, key: SetKey) -> &[MemoSlot; SLOTS_PER_BUCKET] {
        // Scaling the bits to the table's length is quicker than taking a remainder.
        let scaled = u64::from(key.bucket_bits) * self.buckets.len() as u64;
        &self.buckets[(scaled >> 32) as usize]
    }
}

/// One entry, in two words that threads share without a lock:
///
/// ```text
/// data    | 32 bits of the hash | 7 bits: set size | 24 bits: at_least | 1 bit: is_exact |
/// check   | the first 64 bits of the hash, XOR data                                      |
/// ```
///
/// If two threads write at once, the words may come from different entries.
/// The XOR then gives a wrong hash, so such a slot matches no key.
#[derive(Default)]
struct MemoSlot {
    check: AtomicU64,
    data: AtomicU64,
}

impl MemoSlot {
    const HASH_SHIFT: u32 = 32;
    const SIZE_SHIFT: u32 = 25;
    const LARGEST_SIZE: u32 = (1 << 7) - 1;
    const LARGEST_TOTAL: u32 = (1 << 24) - 1;

    fn read(&self, key: SetKey) -> Option<TotalBound> {
        let check = self.check.load(Relaxed);
        let data = self.data.load(Relaxed);
        let next_32_bits = (data >> Self::HASH_SHIFT) as u32;
        let is_match = check ^ data == key.first_64_bits && next_32_bits == key.next_32_bits;
        is_match.then_some(TotalBound {
            at_least: (data >> 1) as u32 & Self::LARGEST_TOTAL,
            is_exact: data & 1 == 1,
        })
    }

    fn write(&self, key: SetKey, bound: TotalBound) {
        let size = key.size.min(Self::LARGEST_SIZE);
        // Only a total that is impossible anyway is this large, so cutting it changes nothing.
        let at_least = bound.at_least.min(Self::LARGEST_TOTAL);
        let low_half = size << Self::SIZE_SHIFT | at_least << 1 | u32::from(bound.is_exact);
        let data = u64::from(key.next_32_bits) << Self::HASH_SHIFT | u64::from(low_half);
        self.check.store(key.first_64_bits ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }

    fn set_size(&self) -> u32 {
        self.data.load(Relaxed) as u32 >> Self::SIZE_SHIFT
    }
}
