//! Gives the same key to sets of secrets that differ only in names.
//!
//! Renaming the colours or reordering the places of a set does not change its least
//! total. So a set is brought into a *canonical form* before it is hashed: its places
//! and colours are sorted by properties that do not depend on their names.
//!
//! ```text
//! AB AC DD    with the places swapped, and A, B, C, D renamed to F, E, D, C, is
//! EF DF CC    so both get the same key, and only one of them is searched
//! ```
//!
//! Ties in the sorting may leave two such sets with different keys. That costs time,
//! but is never wrong: whatever order is chosen, the form is a renaming of the set.

use super::super::rules::MOST_COLOURS;
use super::memo::{SetKey, mix};
use super::space::{CodeId, Space};
use super::subgame::Depth;

/// The searches that use a memo take no wider boards.
pub const MOST_PLACES: usize = 16;
const COLOURS: usize = MOST_COLOURS as usize;
/// A renamed code is a number of this many bits, with one digit for each place.
const CODE_BITS: u8 = 56;

pub fn key(space: &Space, secrets: &[CodeId], depth: Depth) -> SetKey {
    if space.board.has_independent_places() {
        key_with_names_per_place(space, secrets, depth)
    } else {
        key_with_shared_names(space, secrets, depth)
    }
}

/// Sorts the places by how their colours are spread, and then the colours by how
/// often they stand at each place.
fn key_with_shared_names(space: &Space, secrets: &[CodeId], depth: Depth) -> SetKey {
    let colours = usize::from(space.board.colours);
    let places = usize::from(space.board.places);
    let mut counts = [[0_u16; MOST_PLACES]; COLOURS];
    for &secret in secrets {
        for (place, &colour) in space.code(secret).iter().enumerate() {
            counts[usize::from(colour)][place] += 1;
        }
    }
    let counts_by_colour = || counts[..colours].iter().map(|counts| &counts[..places]);

    let mut place_labels = [0_u64; MOST_PLACES];
    for counts in counts_by_colour() {
        // A sum over the places does not depend on their order.
        let squares = counts
            .iter()
            .map(|&count| u64::from(count) * (u64::from(count) + 64));
        let colour_label: u64 = squares.sum();
        for (label, &count) in place_labels.iter_mut().zip(counts) {
            *label = label.wrapping_add(mix(colour_label << 16 | u64::from(count)));
        }
    }
    let shifts = digit_shifts(&place_labels[..places]);

    let mut colour_labels = [0_u64; COLOURS];
    for (label, counts) in colour_labels.iter_mut().zip(counts_by_colour()) {
        let digits = counts.iter().zip(shifts);
        *label = digits
            .map(|(&count, shift)| u64::from(count) << shift)
            .sum();
    }
    let names: [u8; COLOURS] = ranks(&colour_labels[..colours]);
    renamed_key(space, secrets, depth, shifts, |_, colour| names[colour])
}

/// Without white pegs, the A of one place has nothing to do with the A of another.
/// Each place can then rename its colours by itself, which makes far more sets alike.
///
/// Each peg (a colour at a place) gets a label by *colour refinement*: all start alike,
/// and in each round a peg's new label is a hash of the secrets that have it.
fn key_with_names_per_place(space: &Space, secrets: &[CodeId], depth: Depth) -> SetKey {
    const ROUNDS: usize = 3;
    let colours = usize::from(space.board.colours);
    let places = usize::from(space.board.places);
    let pegs_of = |secret: CodeId| {
        let code = space.code(secret).iter().enumerate();
        code.map(move |(place, &colour)| place * colours + usize::from(colour))
    };

    let mut labels = vec![0_u64; places * colours];
    for _ in 0..ROUNDS {
        let mut refined = vec![0_u64; labels.len()];
        for &secret in secrets {
            let secret_label = mix(wrapping_sum(pegs_of(secret).map(|peg| labels[peg])));
            for peg in pegs_of(secret) {
                refined[peg] = refined[peg].wrapping_add(secret_label);
            }
        }
        labels = refined.into_iter().map(mix).collect();
    }

    let mut place_labels = [0; MOST_PLACES];
    let mut names = [[0; COLOURS]; MOST_PLACES];
    for (place, labels) in labels.chunks(colours).enumerate() {
        place_labels[place] = wrapping_sum(labels.iter().copied());
        names[place] = ranks(labels);
    }
    let shifts = digit_shifts(&place_labels[..places]);
    renamed_key(space, secrets, depth, shifts, |place, colour| {
        names[place][colour]
    })
}

/// For each place, where its digit goes once the places are sorted by their `labels`.
fn digit_shifts(labels: &[u64]) -> [u8; MOST_PLACES] {
    let digit_bits = CODE_BITS / labels.len() as u8;
    ranks(labels).map(|rank| rank * digit_bits)
}

/// `name` gives the new name of a colour at a place.
fn renamed_key(
    space: &Space,
    secrets: &[CodeId],
    depth: Depth,
    shifts: [u8; MOST_PLACES],
    name: impl Fn(usize, usize) -> u8,
) -> SetKey {
    let renamed = secrets.iter().map(|&secret| {
        let pegs = space.code(secret).iter().zip(shifts).enumerate();
        let digits =
            pegs.map(|(place, (&colour, shift))| u64::from(name(place, colour.into())) << shift);
        digits.sum()
    });
    SetKey::new(renamed, depth)
}

/// Each value's position once they are sorted. Equal values keep their order.
fn ranks<const N: usize>(values: &[u64]) -> [u8; N] {
    let mut ranks = [0; N];
    for (at, &value) in values.iter().enumerate() {
        let before = values[..at].iter().filter(|&&other| other <= value);
        let after = values[at + 1..].iter().filter(|&&other| other < value);
        ranks[at] = (before.count() + after.count()) as u8;
    }
    ranks
}

fn wrapping_sum(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::super::super::samples::board;
    use super::*;
    use crate::job::Job;

    fn key_of(codes: &str, whites: bool) -> SetKey {
        let space = Space::new(board(6, 2, true, whites), &Job::default()).unwrap();
        let ids: Vec<CodeId> = codes
            .split(' ')
            .map(|code| space.id(&code.into()))
            .collect();
        key(&space, &ids, Depth::UNLIMITED)
    }

    #[test]
    fn renamed_sets_share_a_key() {
        assert_eq!(key_of("AB AC DD", true), key_of("EF DF CC", true));
        assert_ne!(key_of("AB AC DD", true), key_of("AB AC AD", true));
    }

    #[test]
    fn places_rename_by_themselves_only_without_white_pegs() {
        assert_eq!(key_of("AB AC DD", false), key_of("AA AB CE", false));
        assert_ne!(key_of("AB AC DD", true), key_of("AA AB CE", true));
    }
}
