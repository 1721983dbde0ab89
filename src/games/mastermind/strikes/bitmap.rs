//! Loops over bitmaps. `dispatch!` compiles each one for several instruction
//! sets and picks the best at run time; the compiler does the vectorising.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

/// The words of one vector.
pub const LANES: usize = 8;

/// Sets the first `count` bits, and clears the padding in the last word.
pub fn fill(bits: &mut [u64], count: u32) {
    bits.fill(u64::MAX);
    clear_padding(bits, count);
}

fn clear_padding(bits: &mut [u64], length: u32) {
    bits[bits.len() - 1] &= u64::MAX >> (length.next_multiple_of(64) - length);
}

pub fn count(bits: &[u64]) -> u32 {
    dispatch!(Level::new(), _ => {
        let mut count = 0;
        for word in bits {
            count += u64::from(word.count_ones());
        }
        count as u32
    })
}

/// Clears the bits that `mask` does not have, and returns how many are left.
pub fn intersect(bits: &mut [u64], mask: &[u64]) -> u32 {
    dispatch!(Level::new(), _ => {
        let mut count = 0;
        for (word, mask) in bits.iter_mut().zip(mask) {
            *word &= mask;
            count += u64::from(word.count_ones());
        }
        count as u32
    })
}

/// Overwrites `bits` with those that both masks have, and returns how many they are.
pub fn write_both(bits: &mut [u64], first: &[u64], second: &[u64]) -> u32 {
    dispatch!(Level::new(), _ => {
        let mut count = 0;
        for (word, (first, second)) in bits.iter_mut().zip(first.iter().zip(second)) {
            *word = first & second;
            count += u64::from(word.count_ones());
        }
        count as u32
    })
}

/// Sets the bits of `source` in `bits`, from the position `at` on.
pub fn insert(bits: &mut [u64], at: usize, source: &[u64]) {
    let mut carry = 0;
    for (word, &source) in bits[at / 64..].iter_mut().zip(source.iter().chain([&0])) {
        let shifted = u128::from(source) << (at % 64);
        *word |= shifted as u64 | carry;
        carry = (shifted >> 64) as u64;
    }
}

/// Moves what is not `allowed` from `first` to `second`, and from there out.
/// Returns whether anything is left.
pub fn demote(first: &mut [u64], second: &mut [u64], allowed: &[u64]) -> bool {
    dispatch!(Level::new(), _ => {
        let mut left = 0;
        for ((first, second), allowed) in first.iter_mut().zip(second).zip(allowed) {
            *second = *second & allowed | *first & !allowed;
            *first &= allowed;
            left |= *first | *second;
        }
        left != 0
    })
}

/// The first `length` bits that are set in exactly `wanted` of at most 63
/// `addends`. These must be padded to whole vectors.
pub fn exactly(wanted: u8, addends: &[&[u64]], length: u32) -> Vec<u64> {
    let words = length.div_ceil(64) as usize;
    let mut equal = vec![0; words.next_multiple_of(LANES)];
    dispatch!(Level::new(), simd => {
        // A binary counter for every bit position, one vector per digit. It
        // starts `wanted` below zero, and never leaves the registers.
        let mut start = [u64x8::splat(simd, 0); 6];
        for (place, digit) in start.iter_mut().enumerate() {
            *digit -= u64::from(wanted.wrapping_neg() >> place & 1);
        }
        for (vector, equal) in equal.chunks_exact_mut(LANES).enumerate() {
            let mut counter = start;
            for addend in addends {
                let mut carry = u64x8::from_slice(simd, &addend[vector * LANES..][..LANES]);
                for digit in &mut counter {
                    let sum = *digit ^ carry;
                    carry &= *digit;
                    *digit = sum;
                }
            }
            // The count was `wanted` wherever all six digits have come to zero.
            let [a, b, c, d, e, f] = counter;
            (!(a | b | c | d | e | f)).store_slice(equal);
        }
    });
    equal.truncate(words);
    clear_padding(&mut equal, length);
    equal
}

/// The positions of the set bits that have so many set bits before them; `ranks` must ascend.
pub fn select(bits: &[u64], ranks: impl Iterator<Item = u32>) -> impl Iterator<Item = usize> {
    // The word at `at` has so many set bits `before` it.
    let mut at = 0;
    let mut before = 0;
    ranks.map(move |rank| {
        while before + bits[at].count_ones() <= rank {
            before += bits[at].count_ones();
            at += 1;
        }
        // `word & (word - 1)` clears the lowest set bit.
        let word = (before..rank).fold(bits[at], |word, _| word & (word - 1));
        64 * at + word.trailing_zeros() as usize
    })
}
