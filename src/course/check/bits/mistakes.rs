//! Explains hints that fit no secret: the fewest that prove it, and the likely cause.

use std::collections::BTreeSet;

use super::text;
use crate::dialogue::Text;
use crate::games::bits::{Operation, Secret};
use crate::strings::join;

#[derive(Clone, Copy)]
pub struct Hint {
    pub guess: u8,
    pub ones: i64,
    /// Where it stands in the dialogue.
    pub exchange: usize,
}

impl Hint {
    pub fn fits(self, secret: Secret) -> bool {
        secret.hint(self.guess).map(i64::from) == Some(self.ones)
    }
}

fn fitting(hints: &[Hint]) -> impl Iterator<Item = Secret> {
    let fits_all = |&secret: &Secret| hints.iter().all(|hint| hint.fits(secret));
    Secret::all().into_iter().filter(fits_all)
}

/// Leaves out every hint without which the others still fit no secret.
pub fn shortest_proof(hints: &[Hint]) -> Vec<Hint> {
    let mut proof = hints.to_vec();
    for index in (0..hints.len() - 1).rev() {
        let left_out = proof.remove(index);
        if fitting(&proof).next().is_some() {
            proof.insert(index, left_out);
        }
    }
    proof
}

/// What the last hint of a `proof` could have been.
pub fn expected_hint(proof: &[Hint]) -> Text {
    let (last, earlier) = proof.split_last().expect("a proof has a hint");
    let possible: BTreeSet<u8> = fitting(earlier)
        .filter_map(|secret| secret.hint(last.guess))
        .collect();
    if possible.is_empty() {
        return text::expected_the_end(last.guess);
    }
    text::expected_hints(last.guess, &join(possible, ", "), last.ones)
}

/// The usual mistake that gives just these `hints` when the secret is `number`.
pub fn cause(hints: &[Hint], number: u8) -> Option<Text> {
    let secrets = Operation::ALL.map(|operation| Secret { number, operation });
    let explains = |mistake: fn(u8) -> u32| {
        let gives = |secret: Secret, hint: &Hint| {
            i64::from(mistake(combined(secret, hint.guess))) == hint.ones
        };
        secrets
            .iter()
            .any(|&secret| hints.iter().all(|hint| gives(secret, hint)))
    };
    let fits_some_operation = |hint: &Hint| secrets.iter().any(|&secret| hint.fits(secret));
    if explains(|bits| (bits & 0x7f).count_ones()) || explains(|bits| (bits >> 1).count_ones()) {
        Some(text::cause_seven_bits())
    } else if explains(|bits| bits.count_zeros()) {
        Some(text::cause_zeros())
    } else if explains(u32::from) {
        Some(text::cause_not_counted())
    } else if hints.len() > 1 && hints.iter().all(|hint| hint.ones == 1) {
        Some(text::cause_logical_operator())
    } else if hints.iter().all(fits_some_operation) {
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

    fn hints(ones: impl Fn(u8) -> u32) -> Vec<Hint> {
        let hint = |guess| Hint {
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
