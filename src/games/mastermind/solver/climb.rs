//! A heuristic's guess on a board with too many guesses to try them all.
//!
//! It rates some of the secrets as guesses, and improves the best ones peg by peg.

use fearless_simd::{Level, dispatch};

use super::super::rules::{Board, Code};
use super::Strategy;
use super::measure::{Entropy, Largest, Measure, Parts, Squares};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};

/// How many secrets are worth rating a guess on.
pub const SAMPLE: usize = 8192;
pub const MEMORY: u64 = 2 << 20;
/// Pairs of guess and secret for one move: about a twentieth of a second.
const EFFORT: usize = 40_000_000;
/// Rating a guess costs as much as this many more secrets.
const OVERHEAD: usize = 200;

/// `secrets` are all that are left, or a sample of them.
pub fn climb(
    board: Board,
    strategy: Strategy,
    secrets: &[Code],
    dice: &mut Dice,
    job: &Job,
) -> Result<Code, Cancelled> {
    let mut judge = Judge::new(board, secrets);
    match strategy {
        Strategy::Minimax => judge.best(&Largest, dice, job),
        Strategy::Parts => judge.best(&Parts, dice, job),
        Strategy::Entropy => judge.best(&Entropy::up_to(secrets.len()), dice, job),
        _ => judge.best(&Squares, dice, job),
    }
}

/// The measure's cost; then whether the guess is surely wrong; then, for the
/// measures that tie all the time, the sum of squared sizes.
type Rating = (u64, bool, u64);

/// The secrets in columns, so that the compiler scores many at once.
struct Judge<'a> {
    board: Board,
    secrets: &'a [Code],
    /// For each place, every secret's colour; for each colour, every secret's count.
    pegs: Vec<Vec<u8>>,
    counts: Vec<Vec<u8>>,
    matching: Vec<u8>,
    occurring: Vec<u8>,
    sizes: Vec<u32>,
}

impl<'a> Judge<'a> {
    fn new(board: Board, secrets: &'a [Code]) -> Self {
        let counts: Vec<_> = secrets.iter().map(Code::counts).collect();
        let colours = if board.whites {
            board.colours.into()
        } else {
            0
        };
        Self {
            board,
            secrets,
            pegs: (0..board.places.into())
                .map(|place| secrets.iter().map(|secret| secret[place]).collect())
                .collect(),
            counts: (0..colours)
                .map(|colour| counts.iter().map(|counts| counts[colour]).collect())
                .collect(),
            matching: vec![0; secrets.len()],
            occurring: vec![0; secrets.len()],
            sizes: vec![0; (usize::from(board.places) + 1).pow(2)],
        }
    }

    fn best(
        &mut self,
        measure: &impl Measure,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Code, Cancelled> {
        let mut ratings_left = EFFORT / (self.secrets.len() + OVERHEAD);
        let mut starts = self.secrets.to_vec();
        dice.shuffle(&mut starts);
        let mut rated = Vec::new();
        for start in starts.into_iter().take(ratings_left / 4) {
            job.check()?;
            rated.push((self.rate(&start, measure), start));
        }
        rated.sort_unstable();
        ratings_left -= rated.len();
        let (mut best, patience) = (
            rated[0],
            2 * usize::from(self.board.places) * usize::from(self.board.colours),
        );
        for mut top in rated.into_iter().cycle() {
            let mut tries_left = patience;
            while tries_left > 0 {
                // A guess that tells all secrets apart is as good as it gets.
                if ratings_left == 0 || best.0.2 == self.secrets.len() as u64 {
                    return Ok(best.1);
                } else if ratings_left.is_multiple_of(16) {
                    job.check()?;
                }
                let neighbour = self.neighbour(&top.1, dice);
                let rating = self.rate(&neighbour, measure);
                (ratings_left, tries_left) = (
                    ratings_left - 1,
                    if rating < top.0 {
                        patience
                    } else {
                        tries_left - 1
                    },
                );
                if rating <= top.0 {
                    top = (rating, neighbour);
                    best = best.min(top);
                }
            }
        }
        unreachable!("there is a secret to start from, again and again");
    }

    /// With one peg changed, or two swapped.
    fn neighbour(&self, guess: &Code, dice: &mut Dice) -> Code {
        let mut pegs = *guess.padded();
        let [place, other] = [(); 2].map(|()| dice.below(self.board.places.into()) as usize);
        let colour = dice.below(self.board.colours.into()) as u8;
        match guess.iter().position(|&peg| peg == colour) {
            _ if dice.below(3) == 0 => pegs.swap(place, other),
            Some(taken) if !self.board.guesses().repeats => pegs.swap(place, taken),
            _ => pegs[place] = colour,
        }
        pegs[..guess.len()].iter().copied().collect()
    }

    fn rate<M: Measure>(&mut self, guess: &Code, measure: &M) -> Rating {
        let width = usize::from(self.board.places) + 1;
        self.matching.fill(0);
        self.occurring.fill(0);
        self.sizes.fill(0);
        dispatch!(Level::new(), _ => {
            for (column, &colour) in self.pegs.iter().zip(guess.iter()) {
                for (matching, &peg) in self.matching.iter_mut().zip(column) {
                    *matching += u8::from(peg == colour);
                }
            }
            for (column, guessed) in self.counts.iter().zip(guess.counts()).filter(|(_, guessed)| *guessed > 0) {
                for (occurring, &count) in self.occurring.iter_mut().zip(column) {
                    *occurring += count.min(guessed);
                }
            }
        });
        for (&matching, &occurring) in self.matching.iter().zip(&self.occurring) {
            self.sizes[usize::from(matching) * width + usize::from(occurring)] += 1;
        }
        let cost = self.sizes.iter().fold(M::Cost::default(), |cost, &size| {
            M::join(cost, measure.part(size))
        });
        let surely_wrong = self.sizes[(width - 1) * width..]
            .iter()
            .all(|&size| size == 0);
        (
            cost.into(),
            surely_wrong,
            self.sizes.iter().map(|&size| Squares.part(size)).sum(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::super::super::samples::any_board;
    use super::*;
    use crate::invariants::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_neighbour_is_a_legal_guess_and_is_rated_as_by_the_plain_rules(board in any_board(u64::MAX), seed: u64) {
            let mut dice = Dice::seeded(seed);
            let secrets = Vec::from_iter((0..70).map(|_| board.random_code(&mut dice)));
            let mut judge = Judge::new(board, &secrets);
            let guess = judge.neighbour(&secrets[0], &mut dice);
            prop_assert!(board.guesses().repeats || !guess.has_repeats());
            let mut sizes = HashMap::<_, u64>::new();
            secrets.iter().for_each(|secret| *sizes.entry(board.answer(&guess, secret)).or_default() += 1);
            let expected = (*sizes.values().max().unwrap(), !secrets.contains(&guess), sizes.values().map(|size| size * size).sum());
            prop_assert_eq!(judge.rate(&guess, &Largest), expected);
        }
    }
}
