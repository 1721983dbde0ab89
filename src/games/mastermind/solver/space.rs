//! All codes of a board, numbered alphabetically and ready for fast scoring.

use super::super::rules::{Board, Code};

/// A code's number in its [`Space`].
pub type Id = u32;

/// A code's features, one bit each, so that an answer is two population counts.
#[derive(Clone, Copy, Default)]
struct Features {
    /// "Place p has colour c."
    at: u128,
    /// "Colour c occurs at least k times." All zero on a board without white pegs.
    at_least: u128,
}

pub struct Space {
    pub board: Board,
    codes: Vec<Code>,
    features: Vec<Features>,
}

impl Space {
    /// The strategies' limits keep colours × places within the 128 bits.
    pub fn new(board: Board) -> Self {
        let codes: Vec<Code> = board.codes().collect();
        let features = codes.iter().map(|code| {
            let mut features = Features::default();
            for (place, (colour, times)) in (0..).zip(code.numbered()) {
                features.at |= 1 << (colour * board.places + place);
                features.at_least |=
                    u128::from(board.whites) << (colour * board.places + times - 1);
            }
            features
        });
        Self {
            board,
            features: features.collect(),
            codes,
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.codes.len() as Id
    }

    pub fn code(&self, id: Id) -> &Code {
        &self.codes[id as usize]
    }

    /// The same for two codes exactly if every answer says that equally many of their pegs occur.
    pub fn bag(&self, id: Id) -> u128 {
        self.features[id as usize].at_least
    }

    /// The answer as one number.
    pub fn outcome(&self, guess: Id, secret: Id) -> u32 {
        let (guess, secret) = (
            self.features[guess as usize],
            self.features[secret as usize],
        );
        let occur = (guess.at_least & secret.at_least).count_ones();
        occur * (occur + 1) / 2 + (guess.at & secret.at).count_ones()
    }

    /// How many answers there are at most, beside the one for the right guess.
    pub fn wrong_answers(&self) -> u32 {
        let places = u32::from(self.board.places);
        match self.board.whites {
            // All pairs of counts, less "all match" and "all occur and all but one match".
            true => (places + 1) * (places + 2) / 2 - 2,
            false => places,
        }
    }

    /// The `secrets` that give each answer, in their order, without `guess` itself.
    pub fn split(&self, secrets: &[Id], guess: Id) -> Vec<Vec<Id>> {
        let others = secrets.iter().filter(|&&secret| secret != guess);
        let mut keyed: Vec<u64> = others
            .map(|&secret| u64::from(self.outcome(guess, secret)) << 32 | u64::from(secret))
            .collect();
        keyed.sort_unstable();
        let parts = keyed.chunk_by(|a, b| a >> 32 == b >> 32);
        parts
            .map(|part| part.iter().map(|&key| key as Id).collect())
            .collect()
    }

    /// The first of a few `secrets` whose answers tell all of them apart. No guess is better.
    pub fn perfect_guess(&self, secrets: &[Id]) -> Option<Id> {
        if secrets.len() as u32 > self.wrong_answers() + 1 {
            return None;
        }
        secrets.iter().copied().find(|&guess| {
            let mut seen = [0_u64; 9];
            secrets.iter().all(|&secret| {
                let outcome = self.outcome(guess, secret) as usize;
                seen[outcome / 64] ^= 1 << (outcome % 64);
                seen[outcome / 64] & 1 << (outcome % 64) != 0
            })
        })
    }
}
