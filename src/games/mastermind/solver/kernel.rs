//! The two vector loops. Each is written once and compiled for every
//! instruction set; `scan` picks one at run time.

use fearless_simd::{prelude::*, u8x32};

use super::super::rules::Code;
use super::guesses::{Column, LANES};

/// A count for each guess of a block.
pub type Sizes = [u32; LANES];

/// Loops of a fixed length keep their columns in registers, so there are a few.
pub fn width(places: usize) -> usize {
    match places {
        ..=4 => 4,
        5..=6 => places,
        7..=9 => 9,
        _ => 20,
    }
}

/// Sorts 32 secrets by how many of a bag's pegs occur in them: bit `s` of
/// `classes[n]` is set if secret `s` has `n`. `counts` has a column per colour.
#[inline(always)]
pub fn classify<S: Simd>(
    simd: S,
    bag: &[(u8, u8)],
    counts: &[Column],
    mut each_class: impl FnMut(usize, u32),
    classes: usize,
) {
    let mut occur = u8x32::splat(simd, 0);
    for &(colour, count) in bag {
        occur += u8x32::from_slice(simd, &counts[usize::from(colour)]).min(count);
    }
    for class in 0..classes {
        each_class(class, occur.simd_eq(class as u8).to_bitmask() as u32);
    }
}

/// For each guess in `columns`, and each number of matching pegs, counts the
/// `secrets` that `members` selects, one bit each.
#[inline(always)]
pub fn count_matches<S: Simd>(
    simd: S,
    columns: &[Column],
    secrets: &[Code],
    members: &[u32],
    sizes: &mut [Sizes],
) {
    match columns.len() {
        4 => count::<S, 4, 5>(simd, columns, secrets, members, sizes),
        5 => count::<S, 5, 6>(simd, columns, secrets, members, sizes),
        6 => count::<S, 6, 7>(simd, columns, secrets, members, sizes),
        9 => count::<S, 9, 10>(simd, columns, secrets, members, sizes),
        _ => count::<S, 20, 21>(simd, columns, secrets, members, sizes),
    }
}

#[inline(always)]
fn count<S: Simd, const WIDTH: usize, const COUNTERS: usize>(
    simd: S,
    columns: &[Column],
    secrets: &[Code],
    members: &[u32],
    sizes: &mut [Sizes],
) {
    /// So many words of 32 secrets cannot overflow a byte.
    const BATCH: usize = 7;
    let zero = u8x32::splat(simd, 0);
    let columns = &columns[..WIDTH];
    sizes.fill([0; LANES]);
    for (members, secrets) in members.chunks(BATCH).zip(secrets.chunks(BATCH * 32)) {
        let mut counters = [zero; COUNTERS];
        for (word, mut members) in members.iter().copied().enumerate() {
            while members != 0 {
                let secret = secrets[32 * word + members.trailing_zeros() as usize].padded();
                members &= members - 1;
                let mut matching = zero;
                for (column, &peg) in columns.iter().zip(secret) {
                    matching -= all_ones_where_equal(u8x32::from_slice(simd, column), peg);
                }
                for (number, counter) in counters.iter_mut().enumerate() {
                    *counter -= all_ones_where_equal(matching, number as u8);
                }
            }
        }
        for (sizes, counter) in sizes.iter_mut().zip(counters) {
            for (size, count) in sizes.iter_mut().zip(counter.to_array()) {
                *size += u32::from(count);
            }
        }
    }
}

/// All ones is minus one, so subtracting this counts.
#[inline(always)]
fn all_ones_where_equal<S: Simd>(lanes: u8x32<S>, value: u8) -> u8x32<S> {
    lanes.simd_eq(value).to_vector().cast_unsigned()
}
