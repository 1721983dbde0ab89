//! Secrets and their hints.

use crate::dialogue::input::Word;

/// A hint counts from zero to eight ones.
pub const HINTS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    And,
    Or,
    Xor,
}

impl Operation {
    pub const ALL: [Self; 3] = [Self::And, Self::Or, Self::Xor];

    pub fn word(self) -> Word {
        match self {
            Self::And => &["und", "and"],
            Self::Or => &["oder", "or"],
            Self::Xor => &["xor"],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Secret {
    pub number: u8,
    pub operation: Operation,
}

impl Secret {
    /// All 768 secrets, ordered by number. Every list of secrets keeps this order.
    pub fn all() -> Vec<Self> {
        let with_number = |number| Operation::ALL.map(|operation| Self { number, operation });
        (0..=u8::MAX).flat_map(with_number).collect()
    }

    /// The hint for `guess`, or `None` if the guess is right.
    pub fn hint(self, guess: u8) -> Option<u8> {
        (guess != self.number).then(|| self.ones(guess))
    }

    pub fn ones(self, guess: u8) -> u8 {
        let combined = match self.operation {
            Operation::And => self.number & guess,
            Operation::Or => self.number | guess,
            Operation::Xor => self.number ^ guess,
        };
        combined.count_ones() as u8
    }
}

/// For each hint, the secrets that give it. Those that `guess` finds are left out.
pub fn split(secrets: &[Secret], guess: u8) -> [Vec<Secret>; HINTS] {
    let mut parts = [const { Vec::new() }; HINTS];
    for &secret in secrets {
        if let Some(hint) = secret.hint(guess) {
            parts[usize::from(hint)].push(secret);
        }
    }
    parts
}

/// The different numbers among `secrets`.
pub fn numbers(secrets: &[Secret]) -> impl Iterator<Item = u8> {
    let runs = secrets.chunk_by(|a, b| a.number == b.number);
    runs.map(|run| run[0].number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheets_hints_narrow_the_numbers_down_to_two() {
        let secret = Secret {
            number: 199,
            operation: Operation::And,
        };
        let mut left = Secret::all();
        let counts = [17, 250, 255, 0, 103, 111, 231, 167].map(|guess| {
            left.retain(|other| other.hint(guess) == secret.hint(guess));
            numbers(&left).count()
        });
        assert_eq!(counts, [134, 40, 10, 10, 6, 3, 3, 2]);
        assert!(numbers(&left).eq([199, 229]));
    }

    /// The strategy of docs/solutions/bits.md; returns the number of guesses.
    fn with_pencil_and_paper(secret: Secret) -> usize {
        let Some(base) = secret.hint(0) else { return 1 };
        let mut sum = 0;
        for (guesses, bit) in (2..).zip([1, 2, 4, 8, 16, 32, 64, 128]) {
            match secret.hint(bit) {
                None => return guesses,
                Some(hint) if base == 0 && hint == 1 => sum += bit,
                Some(hint) if base > 0 && hint <= base => sum += bit,
                Some(_) => {}
            }
        }
        assert_eq!(secret.hint(sum), None, "{secret:?}");
        10
    }

    #[test]
    fn the_pencil_strategy_needs_at_most_ten_guesses() {
        let guesses: Vec<_> = Secret::all()
            .into_iter()
            .map(with_pencil_and_paper)
            .collect();
        assert_eq!((guesses.len(), guesses.iter().max()), (768, Some(&10)));
    }
}
