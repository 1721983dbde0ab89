//! Explains hints that fit no secret: the fewest that prove it, and the likely cause.

use std::collections::BTreeSet;

use super::text;
use crate::dialogue::Text;
use crate::games::bits::{Operation, Secret};
use crate::strings::join;

#[derive(Clone, Copy)]
pub struct GivenHint {
    pub guess: u8,
    pub ones: i64,
    /// Where it stands in the dialogue.
    pub exchange: usize,
}

impl GivenHint {
    pub fn fits(self, secret: Secret) -> bool {
        secret.hint(self.guess).map(i64::from) == Some(self.ones)
    }
}

fn fitting(hints: &[GivenHint]) -> impl Iterator<Item = Secret> {
    let fits_all = |&secret: &Secret| hints.iter().all(|hint| hint.fits(secret));
    Secret::all().into_iter().filter(fits_all)
}

/// How many ones a number must have above its lowest 8 bits, if the hints fit one of any size.
pub fn higher_ones(hints: &[GivenHint]) -> Option<i64> {
    let for_secret = |secret: Secret| {
        let mut surpluses = hints
            .iter()
            .map(|hint| hint.ones - i64::from(secret.ones(hint.guess)));
        let first = surpluses.next()?;
        (first >= 0 && surpluses.all(|other| other == first)).then_some(first)
    };
    Secret::all().into_iter().filter_map(for_secret).min()
}

/// Takes the hints up to the first contradiction, and leaves out each that it does not need.
pub fn shortest_proof(hints: &[GivenHint]) -> Vec<GivenHint> {
    let is_contradiction = |&length: &usize| fitting(&hints[..length]).next().is_none();
    let length = (1..hints.len())
        .find(is_contradiction)
        .unwrap_or(hints.len());
    let mut proof = hints[..length].to_vec();
    for index in (0..length - 1).rev() {
        let left_out = proof.remove(index);
        if fitting(&proof).next().is_some() {
            proof.insert(index, left_out);
        }
    }
    proof
}

/// What the last hint of a `proof` could have been.
pub fn expected_hint(proof: &[GivenHint]) -> Text {
    let (last, earlier) = proof.split_last().expect("a proof has a hint");
    let possible: BTreeSet<u8> = fitting(earlier)
        .filter_map(|secret| secret.hint(last.guess))
        .collect();
    if possible.is_empty() {
        return text::expected_the_end(last.guess);
    }
    text::expected_hints(last.guess, &join(possible, ", "), last.ones)
}

/// A usual slip in counting the ones: what it makes of the combined bits, and its description.
type Miscount = (fn(u8) -> u32, fn() -> Text);

const MISCOUNTS: [Miscount; 4] = [
    (|bits| (bits & 0x7f).count_ones(), text::cause_seven_bits),
    (|bits| (bits >> 1).count_ones(), text::cause_seven_bits),
    (|bits| bits.count_zeros(), text::cause_zeros),
    (|bits| bits.into(), text::cause_not_counted),
];

/// Each operation and slip that give just these `hints` when the secret is `number`.
fn miscounts(hints: &[GivenHint], number: u8) -> impl Iterator<Item = (Operation, Miscount)> {
    let with_each_slip = |operation| MISCOUNTS.map(|miscount| (operation, miscount));
    let pairs = Operation::ALL.into_iter().flat_map(with_each_slip);
    pairs.filter(move |&(operation, (count, _))| {
        let secret = Secret { number, operation };
        hints
            .iter()
            .all(|hint| i64::from(count(combined(secret, hint.guess))) == hint.ones)
    })
}

pub fn miscounted_operation(hints: &[GivenHint], number: u8) -> Option<Operation> {
    let mut operations = miscounts(hints, number).map(|(operation, _)| operation);
    let first = operations.next()?;
    operations.all(|other| other == first).then_some(first)
}

/// The operations that alone explain some hint, provided that each hint has an explanation.
/// There are several if the program draws a new operation within a game.
pub fn operations_behind(hints: &[GivenHint], number: u8) -> Vec<Operation> {
    let explanations_of = |hint: &GivenHint| {
        let explains = |&operation: &Operation| hint.fits(Secret { number, operation });
        Vec::from_iter(Operation::ALL.into_iter().filter(explains))
    };
    let explanations = Vec::from_iter(hints.iter().map(explanations_of));
    if explanations.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let explains_alone = |&operation: &Operation| explanations.contains(&vec![operation]);
    Operation::ALL.into_iter().filter(explains_alone).collect()
}

/// The usual mistake that gives just these `hints` when the secret is `number`.
pub fn cause(hints: &[GivenHint], number: u8) -> Option<Text> {
    let is_truth_value = |hint: &GivenHint| hint.ones == 1 || hint.guess == 0;
    if let Some((_, (_, description))) = miscounts(hints, number).next() {
        Some(description())
    } else if hints.len() > 1 && hints.iter().all(is_truth_value) {
        Some(text::cause_logical_operator())
    } else if operations_behind(hints, number).len() > 1 {
        Some(text::cause_new_operation())
    } else {
        None
    }
}

fn combined(secret: Secret, guess: u8) -> u8 {
    match secret.operation {
        Operation::And => secret.number & guess,
        Operation::Or => secret.number | guess,
        Operation::Xor => secret.number ^ guess,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hints(ones: impl Fn(u8) -> u32) -> Vec<GivenHint> {
        let hint = |guess| GivenHint {
            guess,
            ones: ones(guess).into(),
            exchange: guess.into(),
        };
        [17, 250, 255, 0, 103].map(hint).into()
    }

    #[test]
    fn a_cause_is_named_only_if_it_explains_every_hint() {
        let cause_of = |ones: fn(u8) -> u32| cause(&hints(ones), 199);
        assert_eq!(
            cause_of(|guess| (guess & 199 & 127).count_ones()),
            Some(text::cause_seven_bits())
        );
        assert_eq!(
            cause_of(|guess| (guess | 199).count_zeros()),
            Some(text::cause_zeros())
        );
        assert_eq!(
            cause_of(|guess| (guess ^ 199).into()),
            Some(text::cause_not_counted())
        );
        assert_eq!(cause_of(|_| 1), Some(text::cause_logical_operator()));
        let changing = |guess: u8| {
            if guess < 200 {
                guess & 199
            } else {
                guess | 199
            }
            .count_ones()
        };
        assert_eq!(cause_of(changing), Some(text::cause_new_operation()));
        assert_eq!(cause_of(|guess| (guess & 199).count_ones() + 1), None);
    }

    #[test]
    fn operations_show_although_they_change_within_a_game() {
        let behind = |ones: fn(u8) -> u32| operations_behind(&hints(ones), 199);
        assert_eq!(behind(|guess| (guess ^ 199).count_ones()), [Operation::Xor]);
        let changing = |guess: u8| match guess {
            17 => (guess & 199).count_ones(),
            _ => (guess | 199).count_ones(),
        };
        assert_eq!(behind(changing), [Operation::And, Operation::Or]);
        assert_eq!(behind(|_| 1), []);
    }

    #[test]
    fn a_proof_keeps_only_the_hints_that_it_needs() {
        let impossible_last = hints(|guess| {
            if guess == 103 {
                9
            } else {
                (guess & 199).count_ones()
            }
        });
        assert_eq!(shortest_proof(&impossible_last).len(), 1);
    }
}
