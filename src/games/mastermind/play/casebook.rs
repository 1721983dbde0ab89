//! What the breaker and the assistant know: the clues, and the codes they leave.

use std::collections::VecDeque;

use super::super::candidates::Candidates;
use super::super::notation;
use super::super::rules::{Board, Clue, Code, Count, Symbols};
use super::super::solver::{Strategy, climb};
use super::{Resources, text};
use crate::dialogue::{Dice, Refusal, Screen, Text, input, join};
use crate::job::{Cancelled, Job};

pub const MOST_CLUES: usize = 200;

/// Where the computer's guesses come from.
pub struct Guesser {
    /// What `zuege=` still asks for.
    pub prescribed: VecDeque<Code>,
    pub strategy: Strategy,
    pub dice: Dice,
    pub resources: Resources,
}

pub struct Casebook {
    pub board: Board,
    pub symbols: Symbols,
    clues: Vec<Clue>,
    /// As of the last [`Self::update`].
    candidates: Candidates,
    guesser: Guesser,
}

impl Casebook {
    pub fn new(board: Board, symbols: Symbols, candidates: Candidates, guesser: Guesser) -> Self {
        Self {
            board,
            symbols,
            clues: Vec::new(),
            candidates,
            guesser,
        }
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn is_full(&self) -> bool {
        self.clues.len() == MOST_CLUES
    }

    /// The index of the clue whose number, from 1, the player typed.
    pub fn index(&self, typed: &str) -> Result<usize, Refusal> {
        if self.clues.is_empty() {
            return Err(Refusal::invalid(text::no_entries_yet()));
        }
        Ok(input::number(typed, 1..=self.clues.len())? - 1)
    }

    /// Replaces the clue at `index`, or adds one behind the last.
    pub fn put(&mut self, index: usize, clue: Clue) {
        if index < self.clues.len() {
            self.remove(index);
        } else if matches!(clue, Clue::Move { guess, .. } if self.guesser.prescribed.front() == Some(&guess))
        {
            // Only now, so that a question which is taken back does not use it up.
            self.guesser.prescribed.pop_front();
        }
        self.clues.insert(index, clue);
    }

    pub fn take_clues(&mut self) -> Vec<Clue> {
        std::mem::take(&mut self.clues)
    }

    pub fn remove(&mut self, index: usize) {
        self.clues.remove(index);
    }

    /// The most bytes that anything but a guess allocates.
    pub fn memory(&self) -> u64 {
        self.candidates.memory()
    }

    /// For [`Self::update`], and then a guess by `strategy`.
    pub fn memory_to_guess(&self, strategy: Strategy) -> u64 {
        self.memory()
            + match (
                strategy.rates_guesses(),
                strategy.can_analyse(self.board, false),
            ) {
                (false, _) => 0,
                (true, true) => strategy.memory(self.board),
                (true, false) => climb::MEMORY,
            }
    }

    pub fn strategy(&self) -> Strategy {
        self.guesser.strategy
    }

    /// Catches up with the clues. Unless it is `counting`, a count above one may mean nothing more.
    pub fn update(&mut self, counting: bool, job: &Job) -> Result<Count, Cancelled> {
        self.candidates
            .update(&self.clues, counting, &mut self.guesser.dice, job)
    }

    pub fn count(&self) -> Count {
        self.candidates.count()
    }

    /// Up to `most` of the codes that are left, in alphabetical order.
    pub fn possible(&self, most: usize, job: &Job) -> Result<Vec<Code>, Cancelled> {
        self.candidates.first(most, job)
    }

    /// The computer's next guess; some code must be left.
    pub fn guess(&mut self, job: &Job) -> Result<Code, Cancelled> {
        match self.guesser.prescribed.front() {
            Some(&prescribed) => Ok(prescribed),
            None => self.guess_by(self.guesser.strategy, job),
        }
    }

    pub fn guess_by(&mut self, strategy: Strategy, job: &Job) -> Result<Code, Cancelled> {
        let Guesser {
            dice, resources, ..
        } = &mut self.guesser;
        match strategy {
            Strategy::Random => self.candidates.random(dice, job),
            Strategy::First => Ok(self.candidates.first(1, job)?[0]),
            _ if strategy.can_analyse(self.board, false) => {
                resources.guess(self.board, strategy, &self.clues, job)
            }
            _ => climb::climb(
                self.board,
                strategy,
                &self.candidates.sample(climb::SAMPLE, dice, job)?,
                dice,
                job,
            ),
        }
    }

    /// All codes that are left, or up to `most` of them at random.
    pub fn sample(&mut self, most: usize, job: &Job) -> Result<Vec<Code>, Cancelled> {
        self.candidates.sample(most, &mut self.guesser.dice, job)
    }

    /// Leaves the game's own dice as they are.
    pub fn with_other_dice<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.guesser.dice, Dice::seeded(0));
        let result = work(self);
        self.guesser.dice = own;
        result
    }

    /// Whether `code` could be the secret.
    pub fn allows(&self, code: &Code) -> bool {
        (self.board.repeats || !code.has_repeats())
            && self.clues.iter().all(|clue| clue.allows(code))
    }

    pub fn show(&self, code: &Code) -> String {
        self.symbols.show(code)
    }

    pub fn read_code(&self, typed: &str) -> Result<Code, Refusal> {
        notation::code(typed, self.board, &self.symbols).map_err(Refusal::invalid)
    }

    pub fn history(&self) -> Text {
        let rows = (1..)
            .zip(&self.clues)
            .map(|(number, clue)| text::entry(number, text::clue(clue, &self.symbols)));
        Text::join(rows, "\n")
    }

    /// Shows the clues, and names each without which the others agree.
    pub fn report_contradiction(&self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let suspects = self.candidates.suspects(self.board, &self.clues, job)?;
        out.say(text::contradiction());
        out.say(self.history());
        out.say(match suspects[..] {
            [] => text::no_single_suspect(),
            _ => text::suspects(&join(suspects.iter().map(|index| index + 1), " ")),
        });
        Ok(())
    }

    /// Shows which clues are wrong if `secret` is the real code.
    pub fn report_mistakes(&self, secret: &Code, out: &mut Screen) {
        let wrong: Vec<_> = (1..)
            .zip(&self.clues)
            .filter(|(_, clue)| !clue.allows(secret))
            .collect();
        if wrong.is_empty() {
            return out.say(text::no_mistakes());
        }
        out.say(text::wrong_answers(&join(
            wrong.iter().map(|(number, _)| number),
            " ",
        )));
        for (number, clue) in wrong {
            out.say(text::should_be(
                number,
                text::clue(&clue.corrected(secret), &self.symbols),
            ));
        }
    }
}
