//! A heuristic's guess on a board with too many guesses to try them all.
//!
//! This is hill climbing. It rates some of the secrets as guesses, and then changes
//! the best ones peg by peg, keeping each change that does no harm.

use fearless_simd::{Level, dispatch};

use super::super::rules::{Board, Code};
use super::measure::{Entropy, LargestPart, Measure, MostParts, Squares};
use super::strategy::Strategy;
use crate::dialogue::Dice;
use crate::job::{Cancelled, Cost, Job};

/// A guess is rated on at most this many secrets.
pub const SAMPLE: usize = 8192;
pub const COST: Cost = Cost::brief(2 << 20);
/// One climb scores this many pairs of guess and secret, which takes about a twentieth of a second.
const EFFORT: usize = 40_000_000;
/// Beside its secrets, rating a guess costs as much as this many more of them.
const OVERHEAD: usize = 200;

/// `secrets` are all that are left, or a sample of them.
pub fn climb(
    board: Board,
    strategy: Strategy,
    secrets: &[Code],
    dice: &mut Dice,
    job: &Job,
) -> Result<Code, Cancelled> {
    let mut climber = Climber::new(board, secrets);
    match strategy {
        Strategy::Minimax => climber.best(&LargestPart, dice, job),
        Strategy::Parts => climber.best(&MostParts, dice, job),
        Strategy::Entropy => climber.best(&Entropy::up_to(secrets.len()), dice, job),
        _ => climber.best(&Squares, dice, job),
    }
}

/// How high a guess is on the hill. Less is better, and the fields count in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fitness {
    value: u64,
    surely_wrong: bool,
    /// Some measures tie all the time, and the sum of the squared sizes shows a slope even then.
    squared_sizes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RatedGuess {
    fitness: Fitness,
    guess: Code,
}

/// Holds the secrets in columns, so that the compiler can score many of them at once.
struct Climber<'a> {
    board: Board,
    secrets: &'a [Code],
    /// For each place, every secret's colour.
    pegs: Vec<Vec<u8>>,
    /// For each colour, how often every secret has it. Without white pegs, this is empty.
    counts: Vec<Vec<u8>>,
    /// The last three fields are room for [`Self::rate`] to work in.
    matching: Vec<u8>,
    occurring: Vec<u8>,
    part_sizes: Vec<u32>,
}

impl<'a> Climber<'a> {
    fn new(board: Board, secrets: &'a [Code]) -> Self {
        let counted_colours = if board.whites { board.colours } else { 0 };
        let mut pegs = vec![Vec::new(); board.places.into()];
        let mut counts = vec![Vec::new(); counted_colours.into()];
        for secret in secrets {
            for (column, &colour) in pegs.iter_mut().zip(secret.iter()) {
                column.push(colour);
            }
            for (column, count) in counts.iter_mut().zip(secret.counts()) {
                column.push(count);
            }
        }
        Self {
            board,
            secrets,
            pegs,
            counts,
            matching: vec![0; secrets.len()],
            occurring: vec![0; secrets.len()],
            part_sizes: vec![0; (usize::from(board.places) + 1).pow(2)],
        }
    }

    fn best(
        &mut self,
        measure: &impl Measure,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Code, Cancelled> {
        let mut ratings_left = EFFORT / (self.secrets.len() + OVERHEAD);

        // A quarter of the effort goes into finding good guesses to start from.
        let mut shuffled = self.secrets.to_vec();
        dice.shuffle(&mut shuffled);
        let mut starts = Vec::new();
        for guess in shuffled.into_iter().take(ratings_left / 4) {
            job.check()?;
            starts.push(self.rate(guess, measure));
        }
        starts.sort_unstable();
        ratings_left -= starts.len();

        // A climb ends after this many changes in a row that gained nothing.
        let patience = 2 * usize::from(self.board.places) * usize::from(self.board.colours);
        let mut best = starts[0];
        let mut starts = starts.into_iter().cycle();
        let mut current = best;
        let mut tries_left = 0;
        while ratings_left > 0 && !self.tells_all_secrets_apart(best) {
            if ratings_left.is_multiple_of(16) {
                job.check()?;
            }
            if tries_left == 0 {
                current = starts.next().expect("a cycle does not end");
                tries_left = patience;
            }
            let neighbour = self.neighbour(&current.guess, dice);
            let neighbour = self.rate(neighbour, measure);
            ratings_left -= 1;
            tries_left -= 1;
            if neighbour.fitness < current.fitness {
                tries_left = patience;
            }
            if neighbour.fitness <= current.fitness {
                current = neighbour;
                best = best.min(current);
            }
        }
        Ok(best.guess)
    }

    fn tells_all_secrets_apart(&self, rated: RatedGuess) -> bool {
        rated.fitness.squared_sizes == self.secrets.len() as u64
    }

    /// A legal guess that differs from `guess` by one changed peg, or by two swapped ones.
    fn neighbour(&self, guess: &Code, dice: &mut Dice) -> Code {
        let place = dice.below(self.board.places.into()) as usize;
        let other_place = dice.below(self.board.places.into()) as usize;
        let colour = dice.below(self.board.colours.into()) as u8;
        let swaps = dice.below(3) == 0;

        let mut pegs = *guess.padded();
        let place_of_colour = guess.iter().position(|&peg| peg == colour);
        match place_of_colour {
            _ if swaps => pegs.swap(place, other_place),
            Some(taken) if !self.board.guesses().repeats => pegs.swap(place, taken),
            _ => pegs[place] = colour,
        }
        pegs[..guess.len()].iter().copied().collect()
    }

    fn rate<M: Measure>(&mut self, guess: Code, measure: &M) -> RatedGuess {
        self.score_all_secrets(&guess);
        // The parts form a table, with a row for each number of matches.
        let row_length = usize::from(self.board.places) + 1;
        self.part_sizes.fill(0);
        for (&matching, &occurring) in self.matching.iter().zip(&self.occurring) {
            self.part_sizes[usize::from(matching) * row_length + usize::from(occurring)] += 1;
        }
        let values = self.part_sizes.iter().map(|&size| measure.part(size));
        let all_match = &self.part_sizes[(row_length - 1) * row_length..];
        let fitness = Fitness {
            value: values.fold(M::Value::default(), M::join).into(),
            surely_wrong: all_match.iter().all(|&size| size == 0),
            squared_sizes: self.part_sizes.iter().map(|&size| Squares.part(size)).sum(),
        };
        RatedGuess { fitness, guess }
    }

    /// Writes each secret's answer to `guess` into `matching` and `occurring`.
    fn score_all_secrets(&mut self, guess: &Code) {
        self.matching.fill(0);
        self.occurring.fill(0);
        dispatch!(Level::new(), _ => {
            for (column, &colour) in self.pegs.iter().zip(guess.iter()) {
                for (matching, &peg) in self.matching.iter_mut().zip(column) {
                    *matching += u8::from(peg == colour);
                }
            }
            for (column, guessed) in self.counts.iter().zip(guess.counts()) {
                if guessed == 0 {
                    continue;
                }
                for (occurring, &count) in self.occurring.iter_mut().zip(column) {
                    *occurring += count.min(guessed);
                }
            }
        });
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
            let mut climber = Climber::new(board, &secrets);
            let guess = climber.neighbour(&secrets[0], &mut dice);
            prop_assert!(board.guesses().repeats || !guess.has_repeats());
            let mut sizes = HashMap::<_, u64>::new();
            secrets.iter().for_each(|secret| *sizes.entry(board.answer(&guess, secret)).or_default() += 1);
            let expected = Fitness {
                value: *sizes.values().max().unwrap(),
                surely_wrong: !secrets.contains(&guess),
                squared_sizes: sizes.values().map(|size| size * size).sum(),
            };
            prop_assert_eq!(climber.rate(guess, &LargestPart).fitness, expected);
        }
    }
}
