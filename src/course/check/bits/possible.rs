//! What the hints of one game have left possible, and what to guess next.

use super::mistakes::GivenHint;
use crate::dialogue::Dice;
use crate::games::bits::{Operation, Secret, numbers};

pub struct Possible {
    secrets: Vec<Secret>,
    /// These are kept in random order.
    pub unguessed: Vec<u8>,
    dice: Dice,
}

impl Possible {
    pub fn new(mut dice: Dice) -> Self {
        let mut unguessed: Vec<u8> = (0..=u8::MAX).collect();
        dice.shuffle(&mut unguessed);
        Self {
            secrets: Secret::all(),
            unguessed,
            dice,
        }
    }

    pub fn note_guess(&mut self, guess: u8) {
        self.unguessed.retain(|&other| other != guess);
    }

    pub fn note_hint(&mut self, hint: GivenHint) {
        self.secrets.retain(|&secret| hint.fits(secret));
    }

    pub fn is_nothing(&self) -> bool {
        self.secrets.is_empty()
    }

    pub fn only_number(&self) -> Option<u8> {
        let first = self.secrets.first()?.number;
        numbers(&self.secrets)
            .all(|number| number == first)
            .then_some(first)
    }

    pub fn only_secret(&self) -> Option<Secret> {
        match self.secrets[..] {
            [secret] => Some(secret),
            _ => None,
        }
    }

    /// The operation, if only one fits with this `number`.
    pub fn operation_with(&self, number: u8) -> Option<Operation> {
        let mut secrets = self.secrets.iter().filter(|secret| secret.number == number);
        let first = secrets.next()?;
        secrets.next().is_none().then_some(first.operation)
    }

    pub fn has_number(&self, number: u8) -> bool {
        self.secrets
            .binary_search_by_key(&number, |secret| secret.number)
            .is_ok()
    }

    /// Of some guesses that cannot be right, the one whose hint leaves the fewest secrets.
    pub fn telling_guess(&mut self) -> u8 {
        const TRIED: usize = 8;
        // No hint tells 0 with OR from 255 with AND.
        if numbers(&self.secrets).eq([0, u8::MAX]) && self.unguessed.contains(&u8::MAX) {
            return u8::MAX;
        }
        let skipped = self.dice.below(self.unguessed.len() as u64) as usize;
        self.unguessed.rotate_left(skipped);
        let most_left = |&guess: &u8| {
            let mut secrets_by_hint = [0; u8::BITS as usize + 1];
            for secret in &self.secrets {
                secrets_by_hint[usize::from(secret.ones(guess))] += 1;
            }
            secrets_by_hint.into_iter().max()
        };
        let wrong = self
            .unguessed
            .iter()
            .copied()
            .filter(|&guess| !self.has_number(guess));
        wrong
            .take(TRIED)
            .min_by_key(most_left)
            .unwrap_or(self.unguessed[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_secret_is_hit_or_narrowed_down_in_few_guesses() {
        for (seed, secret) in (0..).zip(Secret::all()) {
            let mut possible = Possible::new(Dice::seeded(seed));
            while possible.only_number() != Some(secret.number) {
                let guess = possible.telling_guess();
                possible.note_guess(guess);
                let Some(ones) = secret.hint(guess) else {
                    break;
                };
                let ones = ones.into();
                possible.note_hint(GivenHint {
                    guess,
                    ones,
                    exchange: 0,
                });
                assert!(possible.unguessed.len() > 256 - 15, "{secret:?}");
            }
        }
    }
}
