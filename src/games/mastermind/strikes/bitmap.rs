//! Loops over bitmaps. `dispatch!` compiles each one for several instruction
//! sets and picks the best at run time; the compiler does the vectorising.

use fearless_simd::{Level, dispatch};

/// Sets the first `count` bits, and clears the padding in the last word.
pub fn fill(bits: &mut [u64], count: u32) {
    bits.fill(u64::MAX);
    bits[bits.len() - 1] >>= count.next_multiple_of(64) - count;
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

/// Returns how many bits are left.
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

/// The bits that are set in exactly `wanted` of the `addends`, each `length` bits long.
pub fn exactly<'a>(
    wanted: u8,
    addends: impl ExactSizeIterator<Item = &'a [u64]>,
    length: u32,
) -> Vec<u64> {
    let words = length.div_ceil(64) as usize;
    let digits = |number: usize| (usize::BITS - number.leading_zeros()) as usize;
    // A binary counter for every bit position: one bitmap per digit.
    let mut counter = vec![0; digits(addends.len()) * words];
    let mut carry = vec![0; words];
    dispatch!(Level::new(), _ => {
        for (added, addend) in addends.enumerate() {
            let (ones, higher) = counter[..digits(added + 1) * words].split_at_mut(words);
            for ((digit, carry), addend) in ones.iter_mut().zip(&mut carry).zip(addend) {
                (*digit, *carry) = (*digit ^ addend, *digit & addend);
            }
            for digit in higher.chunks_exact_mut(words) {
                for (digit, carry) in digit.iter_mut().zip(&mut carry) {
                    (*digit, *carry) = (*digit ^ *carry, *digit & *carry);
                }
            }
        }
        let mut equal = carry;
        fill(&mut equal, length);
        for (place, digit) in counter.chunks_exact(words).enumerate() {
            let flip = if wanted >> place & 1 == 1 { 0 } else { u64::MAX };
            for (equal, digit) in equal.iter_mut().zip(digit) {
                *equal &= digit ^ flip;
            }
        }
        equal
    })
}

/// The positions of the set bits that have so many set bits before them; `ranks` must ascend.
pub fn select(bits: &[u64], ranks: impl Iterator<Item = u32>) -> impl Iterator<Item = usize> {
    let (mut at, mut before) = (0, 0);
    ranks.map(move |rank| {
        while before + bits[at].count_ones() <= rank {
            (at, before) = (at + 1, before + bits[at].count_ones());
        }
        let word = (before..rank).fold(bits[at], |word, _| word & (word - 1));
        64 * at + word.trailing_zeros() as usize
    })
}
