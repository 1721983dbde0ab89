//! All codes of a board, numbered alphabetically and ready for fast scoring.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::super::rules::{Board, Code, MOST_PLACES};
use crate::job::{Cancelled, Job};

/// A code's number in its [`Space`].
pub type Id = u32;

/// Every outcome on any board is below this.
const MOST_OUTCOMES: usize = (MOST_PLACES as usize + 1) * (MOST_PLACES as usize + 2) / 2;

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
    /// Only the strategies that scan need these two.
    numbered_pegs: Vec<Code>,
    /// The codes that have the same colours, or all of them on a board without white pegs.
    pub bags: Vec<Vec<Id>>,
}

/// Secrets, sorted by the answer that they give to a guess.
pub struct Split {
    secrets: Vec<Id>,
    parts: Vec<Range<usize>>,
}

impl Split {
    /// Largest first, and without the guess itself. Each keeps the secrets' order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &[Id]> {
        self.parts.iter().map(|part| &self.secrets[part.clone()])
    }
}

impl Space {
    /// The strategies' limits keep colours × places within the 128 bits.
    pub fn new(board: Board, job: &Job) -> Result<Self, Cancelled> {
        let codes = job.collect(board.codes())?;
        let features = codes.iter().map(|code| {
            let mut features = Features::default();
            for (place, (colour, times)) in (0..).zip(code.numbered()) {
                features.at |= 1 << (colour * board.places + place);
                features.at_least |=
                    u128::from(board.whites) << (colour * board.places + times - 1);
            }
            features
        });
        Ok(Self {
            board,
            features: job.collect(features)?,
            codes,
            numbered_pegs: Vec::new(),
            bags: Vec::new(),
        })
    }

    pub fn prepare_for_scans(&mut self, job: &Job) -> Result<(), Cancelled> {
        let places = self.board.places;
        let number = |code: &Code| {
            code.numbered()
                .map(|(colour, times)| colour * places + times)
                .collect()
        };
        self.numbered_pegs = job.collect(self.codes.iter().map(number))?;
        let mut numbers = FxHashMap::default();
        job.for_each((0..).zip(&self.features), |(id, features)| {
            let bag = *numbers.entry(features.at_least).or_insert(self.bags.len());
            self.bags.resize_with(numbers.len(), Vec::new);
            self.bags[bag].push(id);
        })
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.codes.len() as Id
    }

    pub fn id(&self, code: &Code) -> Id {
        self.codes.partition_point(|other| other < code) as Id
    }

    #[inline(always)]
    pub fn code(&self, id: Id) -> &Code {
        &self.codes[id as usize]
    }

    /// A code with a number from 1 for each "first A", "second A", "first B" and
    /// so on. The pegs that occur in two codes are the numbers that they share.
    pub fn numbered_pegs(&self, id: Id) -> &Code {
        &self.numbered_pegs[id as usize]
    }

    /// The colours that none of the `secrets` has, one bit each.
    pub fn absent_colours(&self, secrets: &[Id]) -> u32 {
        let all = (1 << self.board.colours) - 1;
        secrets
            .iter()
            .fold(all, |absent, &secret| absent & !self.code(secret).colours())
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

    /// The answer as one number, at most two above [`Self::wrong_answers`].
    #[inline(always)]
    fn outcome(&self, guess: Id, secret: Id) -> usize {
        let (guess, secret) = (
            &self.features[guess as usize],
            &self.features[secret as usize],
        );
        let occur = (guess.at_least & secret.at_least).count_ones();
        (occur * (occur + 1) / 2 + (guess.at & secret.at).count_ones()) as usize
    }

    /// A counting sort. `dispatch!` is here for the processor's own population count.
    pub fn split(&self, secrets: &[Id], guess: Id) -> Split {
        let mut parts = vec![0..0; self.wrong_answers() as usize + 2];
        let (mut outcomes, mut sorted) = (vec![0; secrets.len()], vec![0; secrets.len()]);
        dispatch!(Level::new(), _ => {
            for (&secret, outcome) in secrets.iter().zip(&mut outcomes) {
                *outcome = self.outcome(guess, secret) as u16;
                parts[usize::from(*outcome)].end += 1;
            }
            let mut start = 0;
            for part in &mut parts {
                (*part, start) = (start..start, start + part.end);
            }
            for (&secret, outcome) in secrets.iter().zip(outcomes) {
                let part = &mut parts[usize::from(outcome)];
                sorted[part.end] = secret;
                part.end += 1;
            }
        });
        parts.retain(|part| !part.is_empty() && sorted[part.start] != guess);
        parts.sort_by_key(|part| Reverse(part.len()));
        Split {
            secrets: sorted,
            parts,
        }
    }

    /// Of the `secrets` as guesses, the first that leaves the fewest of them with the
    /// same answer as another, behind that number. With none, no guess is better.
    pub fn best_separator(&self, secrets: &[Id]) -> (usize, Id) {
        dispatch!(Level::new(), _ => {
            let mut best = (usize::MAX, 0);
            for &guess in secrets {
                let (mut seen, mut clashes) = ([false; MOST_OUTCOMES], 0);
                for &secret in secrets {
                    let was_seen = std::mem::replace(&mut seen[self.outcome(guess, secret)], true);
                    clashes += usize::from(was_seen);
                }
                best = best.min((clashes, guess));
                if best.0 == 0 {
                    break;
                }
            }
            best
        })
    }
}
