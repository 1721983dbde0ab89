//! What a game knows of the secret: the clues, and the codes that they leave.

use std::collections::VecDeque;

use super::super::candidates::Candidates;
use super::super::notation::Notation;
use super::super::rules::{Board, Clue, Code, Count, Symbols};
use super::super::solver::{Strategy, climb};
use super::{Resources, text};
use crate::dialogue::{Dice, Refusal, Screen, Text, input};
use crate::job::{Cancelled, Cost, Job};
use crate::strings::join;

pub const MOST_CLUES: usize = 200;

/// Where the computer's guesses come from.
pub struct Guesser {
    /// The guesses of `zuege=` that have not been made yet.
    pub prescribed: VecDeque<Code>,
    pub strategy: Strategy,
    pub dice: Dice,
    pub resources: Resources,
}

pub struct Knowledge {
    pub board: Board,
    pub symbols: Symbols,
    clues: Vec<Clue>,
    /// The candidates lag behind the clues until the next [`Self::update`].
    candidates: Candidates,
    guesser: Guesser,
}

impl Knowledge {
    pub fn new(board: Board, symbols: Symbols, candidates: Candidates, guesser: Guesser) -> Self {
        Self {
            board,
            symbols,
            clues: Vec::new(),
            candidates,
            guesser,
        }
    }

    pub fn notation(&self) -> Notation<'_> {
        Notation {
            board: self.board,
            symbols: &self.symbols,
        }
    }

    pub fn show(&self, code: &Code) -> String {
        self.symbols.show(code)
    }

    pub fn strategy(&self) -> Strategy {
        self.guesser.strategy
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn has_room_for(&self, clues: usize) -> bool {
        self.clues.len() + clues <= MOST_CLUES
    }

    pub fn require_a_code(&self) -> Result<(), Refusal> {
        match self.count() {
            Count::Exact(0) => Err(Refusal::invalid(text::nothing_fits())),
            _ => Ok(()),
        }
    }

    pub fn last_index(&self) -> Result<usize, Refusal> {
        let last = self.clues.len().checked_sub(1);
        last.ok_or_else(|| Refusal::invalid(text::no_entries_yet()))
    }

    /// The index of the clue whose number, from 1, the player typed.
    pub fn index(&self, typed: &str) -> Result<usize, Refusal> {
        let last_number = self.last_index()? + 1;
        Ok(input::number(typed, 1..=last_number)? - 1)
    }

    pub fn add(&mut self, clue: Clue) {
        // A prescribed guess is used up only once it has its answer, since the question may be taken back.
        if let Clue::Move { guess, .. } = clue {
            self.guesser
                .prescribed
                .pop_front_if(|prescribed| *prescribed == guess);
        }
        self.clues.push(clue);
    }

    pub fn replace(&mut self, index: usize, clue: Clue) {
        self.clues[index] = clue;
    }

    pub fn remove(&mut self, index: usize) {
        self.clues.remove(index);
    }

    pub fn clear(&mut self) {
        self.clues.clear();
    }

    /// Whether `code` could be the secret.
    pub fn allows(&self, code: &Code) -> bool {
        self.board.allows(code) && self.clues.iter().all(|clue| clue.allows(code))
    }

    /// The cost of a reply that has a line for each clue.
    pub fn cost_of_history(&self) -> Cost {
        Cost::reply(text::longest_history(
            self.clues.len(),
            self.board,
            &self.symbols,
        ))
    }

    /// The cost of [`Self::update`], and of a report on the result.
    pub fn cost_of_update(&self) -> Cost {
        self.candidates.cost() + self.cost_of_history()
    }

    /// The cost of an update, and then of a guess by `strategy`.
    pub fn cost_of_guess(&self, strategy: Strategy) -> Cost {
        let choosing = if !strategy.rates_guesses() {
            Cost::brief(0)
        } else if strategy.can_analyse(self.board, false) {
            strategy.cost_of_a_guess(self.board)
        } else {
            climb::COST
        };
        self.cost_of_update() + choosing
    }

    /// Catches up with the clues. Unless it is `counting`, a count above one may only mean "several".
    pub fn update(&mut self, counting: bool, job: &Job) -> Result<Count, Cancelled> {
        let dice = &mut self.guesser.dice;
        self.candidates.update(&self.clues, counting, dice, job)
    }

    pub fn count(&self) -> Count {
        self.candidates.count()
    }

    /// Up to `most` of the codes that are left, in alphabetical order.
    pub fn possible(&self, most: usize, job: &Job) -> Result<Vec<Code>, Cancelled> {
        self.candidates.first(most, job)
    }

    /// All codes that are left, or up to `most` of them at random.
    pub fn sample(&mut self, most: usize, job: &Job) -> Result<Vec<Code>, Cancelled> {
        self.candidates.sample(most, &mut self.guesser.dice, job)
    }

    /// The computer's next guess. Some code must be left.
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
            _ => {
                let sample = self.candidates.sample(climb::SAMPLE, dice, job)?;
                climb::climb(self.board, strategy, &sample, dice, job)
            }
        }
    }

    /// Does `work` with dice of its own, so that it changes none of the game's later guesses.
    pub fn with_other_dice<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.guesser.dice, Dice::seeded(0));
        let result = work(self);
        self.guesser.dice = own;
        result
    }

    pub fn history(&self) -> Text {
        text::history(&self.clues, &self.symbols)
    }

    /// Names the one code that is left.
    pub fn report_solution(&self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let solution = self.possible(1, job)?[0];
        out.say(text::solution(&self.show(&solution)));
        Ok(())
    }

    /// Shows the clues, and names each one without which the others agree.
    pub fn report_contradiction(&self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let suspects = self.candidates.suspects(self.board, &self.clues, job)?;
        out.say(text::contradiction());
        out.say(self.history());
        if suspects.is_empty() {
            out.say(text::no_single_suspect());
        } else {
            let numbers = suspects.iter().map(|index| index + 1);
            out.say(text::suspects(&join(numbers, " ")));
        }
        Ok(())
    }

    /// Shows which clues are wrong if `secret` is the real code.
    pub fn report_mistakes(&self, secret: &Code, out: &mut Screen) {
        let numbered = (1..).zip(&self.clues);
        let wrong: Vec<_> = numbered.filter(|(_, clue)| !clue.allows(secret)).collect();
        if wrong.is_empty() {
            return out.say(text::no_mistakes());
        }
        let numbers = wrong.iter().map(|(number, _)| number);
        out.say(text::wrong_answers(&join(numbers, " ")));
        for (number, clue) in wrong {
            let corrected = text::clue(&clue.corrected(secret), &self.symbols);
            out.say(text::should_be(number, corrected));
        }
    }
}
