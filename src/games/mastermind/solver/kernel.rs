//! The two vector loops. Each is written once and compiled for every
//! instruction set; `scan` picks one at run time.
//!
//! Guesses stand in columns, one byte each, so that one comparison serves 32 of
//! them. With three guesses against the secret BEBA:
//!
//! ```text
//!            AABB  ABBA  BABA      secret
//! place 1     A     A     B    ==    B      0 0 1
//! place 2     A     B     A    ==    E      0 0 0
//! place 3     B     B     B    ==    B      1 1 1
//! place 4     B     A     A    ==    A      0 1 1
//!                                   match   1 2 3
//! ```
//!
//! The sums are then compared with 0, 1, 2, …, and each hit adds one to that
//! guess's counter for that answer. Nothing branches, and nothing leaves the registers.

use fearless_simd::{prelude::*, u8x32};

use super::super::rules::Code;

pub const LANES: usize = 32;
/// A byte for each of 32 guesses, or of 32 bags.
pub type Column = [u8; LANES];
/// A count for each of them.
pub type Sizes = [u32; LANES];

/// The number of places that the loops work on. A loop of fixed length keeps its counters
/// in registers, so the loops are compiled for a few widths, and a code is padded to the next.
pub fn width(places: u8) -> usize {
    match places {
        ..=4 => 4,
        5..=6 => places.into(),
        7..=9 => 9,
        _ => 20,
    }
}

/// Calls the instance of `$function` for a width, and one counter more than that.
macro_rules! for_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            4 => $function::<_, 4, 5>($($argument),*),
            5 => $function::<_, 5, 6>($($argument),*),
            6 => $function::<_, 6, 7>($($argument),*),
            9 => $function::<_, 9, 10>($($argument),*),
            _ => $function::<_, 20, 21>($($argument),*),
        }
    };
}

/// For 32 bags: how many of their pegs occur in each secret, and in `sizes`
/// how many secrets have each such number. A secret is given as the `columns`
/// of its pegs, each of which is 1 for the bags that hold that peg.
#[inline(always)]
pub fn count_occurring<S: Simd>(
    simd: S,
    width: usize,
    columns: &[Column],
    secrets: &[Code],
    occurring: &mut [Column],
    sizes: &mut [Sizes],
) {
    for_width!(
        width,
        occurring_with_width(simd, columns, secrets, occurring, sizes)
    );
}

/// For 32 guesses, with a column per place: how many of the `secrets` match
/// them in no place, in one, in two, and so on.
#[inline(always)]
pub fn count_matching<S: Simd>(
    simd: S,
    columns: &[Column],
    secrets: &[&Code],
    sizes: &mut [Sizes],
) {
    for_width!(
        columns.len(),
        matching_with_width(simd, columns, secrets, sizes)
    );
}

/// The counters are bytes, so they are written out after this many secrets.
const BATCH: usize = u8::MAX as usize;

#[inline(always)]
fn occurring_with_width<S: Simd, const WIDTH: usize, const COUNTERS: usize>(
    simd: S,
    columns: &[Column],
    secrets: &[Code],
    occurring: &mut [Column],
    sizes: &mut [Sizes],
) {
    let batches = secrets.chunks(BATCH).zip(occurring.chunks_mut(BATCH));
    for (batch, (secrets, occurring)) in batches.enumerate() {
        let mut histogram = Histogram::<S, COUNTERS>::new(simd);
        for (secret, occurring) in secrets.iter().zip(occurring) {
            let mut sum = u8x32::splat(simd, 0);
            for &peg in &secret.padded()[..WIDTH] {
                sum += u8x32::from_slice(simd, &columns[usize::from(peg)]);
            }
            sum.store_array(occurring);
            histogram.count(sum);
        }
        histogram.write(sizes, batch > 0);
    }
}

#[inline(always)]
fn matching_with_width<S: Simd, const WIDTH: usize, const COUNTERS: usize>(
    simd: S,
    columns: &[Column],
    secrets: &[&Code],
    sizes: &mut [Sizes],
) {
    let columns = &columns[..WIDTH];
    for (batch, secrets) in secrets.chunks(BATCH).enumerate() {
        let mut histogram = Histogram::<S, COUNTERS>::new(simd);
        for secret in secrets {
            let mut sum = u8x32::splat(simd, 0);
            for (column, &peg) in columns.iter().zip(secret.padded()) {
                sum -= minus_one_where_equal(u8x32::from_slice(simd, column), peg);
            }
            histogram.count(sum);
        }
        histogram.write(sizes, batch > 0);
    }
}

/// For each lane, how often it has seen 0, 1, 2, …
struct Histogram<S: Simd, const COUNTERS: usize>([u8x32<S>; COUNTERS]);

impl<S: Simd, const COUNTERS: usize> Histogram<S, COUNTERS> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([u8x32::splat(simd, 0); COUNTERS])
    }

    #[inline(always)]
    fn count(&mut self, numbers: u8x32<S>) {
        for (number, counter) in self.0.iter_mut().enumerate() {
            *counter -= minus_one_where_equal(numbers, number as u8);
        }
    }

    #[inline(always)]
    fn write(self, sizes: &mut [Sizes], add: bool) {
        for (sizes, counter) in sizes.iter_mut().zip(self.0) {
            for (size, count) in sizes.iter_mut().zip(counter.to_array()) {
                *size = u32::from(count) + if add { *size } else { 0 };
            }
        }
    }
}

/// A vector comparison sets all bits of an equal lane, which is -1. Subtracting that counts one up.
#[inline(always)]
fn minus_one_where_equal<S: Simd>(lanes: u8x32<S>, value: u8) -> u8x32<S> {
    lanes.simd_eq(value).to_vector().cast_unsigned()
}
