//! All codes of a board, numbered alphabetically and ready for fast scoring.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::super::rules::{Board, Code, MOST_PLACES};
use crate::job::{Cancelled, Job};

/// A code's number in its [`Space`].
pub type CodeId = u32;

/// The number of every answer on any board is below this.
const MOST_ANSWERS: usize = (MOST_PLACES as usize + 1) * (MOST_PLACES as usize + 2) / 2;

/// A code's features, one bit each, so that an answer is two population counts.
#[derive(Clone, Copy, Default)]
struct FeatureBits {
    /// "Place p has colour c."
    at: u128,
    /// "Colour c occurs at least k times." All zero on a board without white pegs.
    at_least: u128,
}

pub struct Space {
    pub board: Board,
    codes: Vec<Code>,
    features: Vec<FeatureBits>,
    /// This and `bags` stay empty until [`Self::prepare_for_scans`].
    numbered_pegs: Vec<Code>,
    /// The codes that have the same colours, or all of them on a board without white pegs.
    pub bags: Vec<Vec<CodeId>>,
}

/// Secrets, sorted by the answer that they give to a guess.
pub struct Partition {
    secrets: Vec<CodeId>,
    parts: Vec<Range<usize>>,
}

/// A secret that is tried as a guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Separator {
    /// How many secrets get the same answer to it as an earlier secret.
    pub clashes: usize,
    pub guess: CodeId,
}

impl Partition {
    /// The parts come largest first, and the guess itself is in none. Each keeps the secrets' order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &[CodeId]> {
        self.parts.iter().map(|part| &self.secrets[part.clone()])
    }
}

impl Space {
    /// The strategies' limits keep colours × places within the 128 bits of [`FeatureBits`].
    pub fn new(board: Board, job: &Job) -> Result<Self, Cancelled> {
        let codes = job.collect(board.codes())?;
        let features = codes.iter().map(|code| {
            let mut features = FeatureBits::default();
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
        let mut bag_numbers = FxHashMap::default();
        job.for_each((0..).zip(&self.features), |(id, features)| {
            let bag = *bag_numbers.entry(features.at_least).or_insert_with(|| {
                self.bags.push(Vec::new());
                self.bags.len() - 1
            });
            self.bags[bag].push(id);
        })
    }

    pub fn ids(&self) -> Range<CodeId> {
        0..self.codes.len() as CodeId
    }

    pub fn id(&self, code: &Code) -> CodeId {
        self.codes.partition_point(|other| other < code) as CodeId
    }

    #[inline(always)]
    pub fn code(&self, id: CodeId) -> &Code {
        &self.codes[id as usize]
    }

    /// A code with a number from 1 for each "first A", "second A", "first B" and
    /// so on. The pegs that occur in two codes are the numbers that they share.
    pub fn numbered_pegs(&self, id: CodeId) -> &Code {
        &self.numbered_pegs[id as usize]
    }

    /// The colours that none of the `secrets` has, one bit each.
    pub fn absent_colours(&self, secrets: &[CodeId]) -> u32 {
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
    fn answer_number(&self, guess: CodeId, secret: CodeId) -> usize {
        let guess = &self.features[guess as usize];
        let secret = &self.features[secret as usize];
        let occur = (guess.at_least & secret.at_least).count_ones();
        let matching = (guess.at & secret.at).count_ones();
        // No more pegs match than occur, so the triangular number keeps all answers apart.
        (occur * (occur + 1) / 2 + matching) as usize
    }

    /// Sorts the `secrets` by their answer to `guess`, with a counting sort. Within
    /// `dispatch!`, the compiler may use the processor's own population count.
    pub fn split(&self, secrets: &[CodeId], guess: CodeId) -> Partition {
        let mut parts = vec![0..0; self.wrong_answers() as usize + 2];
        let mut answer_numbers = vec![0; secrets.len()];
        let mut sorted = vec![0; secrets.len()];
        dispatch!(Level::new(), _ => {
            for (&secret, answer_number) in secrets.iter().zip(&mut answer_numbers) {
                *answer_number = self.answer_number(guess, secret) as u16;
                parts[usize::from(*answer_number)].end += 1;
            }
            let mut start = 0;
            for part in &mut parts {
                let size = part.end;
                *part = start..start;
                start += size;
            }
            for (&secret, answer_number) in secrets.iter().zip(answer_numbers) {
                let part = &mut parts[usize::from(answer_number)];
                sorted[part.end] = secret;
                part.end += 1;
            }
        });
        parts.retain(|part| !part.is_empty() && sorted[part.start] != guess);
        parts.sort_by_key(|part| Reverse(part.len()));
        Partition {
            secrets: sorted,
            parts,
        }
    }

    /// The first secret that gives each of the `secrets` an answer of its own. No guess is better.
    pub fn perfect_separator(&self, secrets: &[CodeId]) -> Option<CodeId> {
        let answers = self.wrong_answers() as usize + 1;
        if secrets.len() > answers {
            return None;
        }
        let best = self.best_separator(secrets);
        (best.clashes == 0).then_some(best.guess)
    }

    /// Tries the `secrets` as guesses, and returns the first with the fewest clashes.
    pub fn best_separator(&self, secrets: &[CodeId]) -> Separator {
        dispatch!(Level::new(), _ => {
            let mut best = Separator { clashes: usize::MAX, guess: 0 };
            for &guess in secrets {
                let mut seen = [false; MOST_ANSWERS];
                let mut clashes = 0;
                for &secret in secrets {
                    let answer = self.answer_number(guess, secret);
                    clashes += usize::from(seen[answer]);
                    seen[answer] = true;
                }
                best = best.min(Separator { clashes, guess });
                if best.clashes == 0 {
                    break;
                }
            }
            best
        })
    }
}
