//! What the breaker and the assistant know: the clues, and the codes they leave.

use std::collections::VecDeque;

use super::super::rules::{Board, Clue, Code, Symbols};
use super::super::solver::Strategy;
use super::super::strikes::{StrikeTable, suspects};
use super::{Resources, text};
use crate::dialogue::{Dice, Refusal, Screen, Text, input, join};
use crate::job::{Cancelled, Job};
use crate::memory::Reservation;

pub const MOST_CLUES: usize = 200;

/// Where the computer's guesses come from.
pub struct Guesser {
    /// What `zuege=` still asks for.
    pub prescribed: VecDeque<Code>,
    pub strategy: Strategy,
    pub dice: Dice,
}

pub struct Casebook {
    pub board: Board,
    pub symbols: Symbols,
    clues: Vec<Clue>,
    /// How many of the clues the table has been struck with.
    struck: usize,
    table: StrikeTable,
    _reservation: Reservation,
    guesser: Guesser,
    resources: Resources,
}

impl Casebook {
    pub fn new(
        board: Board,
        symbols: Symbols,
        guesser: Guesser,
        _reservation: Reservation,
        resources: &Resources,
    ) -> std::io::Result<Self> {
        let table = StrikeTable::new(board, resources.memory.disposal)?;
        Ok(Self {
            board,
            symbols,
            clues: Vec::new(),
            struck: 0,
            table,
            _reservation,
            guesser,
            resources: resources.clone(),
        })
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

    /// A struck bit does not say who struck it, so the table starts afresh.
    pub fn remove(&mut self, index: usize) {
        self.table.refill();
        self.struck = 0;
        self.clues.remove(index);
    }

    pub fn memory_to_update(&self) -> u64 {
        StrikeTable::memory_for_a_pass(self.board)
    }

    /// For [`Self::update`], and then [`Self::guess`].
    pub fn memory_to_guess(&self) -> u64 {
        match self.guesser.strategy {
            Strategy::Random | Strategy::First => self.memory_to_update(),
            strategy => strategy.memory(self.board).max(self.memory_to_update()),
        }
    }

    /// Brings the table up to date, and returns how many codes are left.
    pub fn update(&mut self, job: &Job) -> Result<u64, Cancelled> {
        if self.struck < self.clues.len() {
            self.table.strike(&self.clues[self.struck..], job)?;
            self.struck = self.clues.len();
        }
        Ok(self.count())
    }

    pub fn count(&self) -> u64 {
        self.table.count()
    }

    /// The codes that are left, in alphabetical order.
    pub fn possible(&self) -> impl Iterator<Item = Code> {
        (0..).map_while(|rank| self.table.nth(rank))
    }

    /// The only code that is left, if it is the only one.
    pub fn solution(&self) -> Option<Code> {
        self.possible().next().filter(|_| self.count() == 1)
    }

    /// The computer's next guess; some code must be left.
    pub fn guess(&mut self, job: &Job) -> Result<Code, Cancelled> {
        if let Some(&prescribed) = self.guesser.prescribed.front() {
            return Ok(prescribed);
        }
        let rank = match self.guesser.strategy {
            Strategy::Random => self.guesser.dice.below(self.table.count()),
            Strategy::First => 0,
            strategy => return self.resources.guess(self.board, strategy, &self.clues, job),
        };
        Ok(self.table.nth(rank).expect("the rank is below the count"))
    }

    pub fn show(&self, code: &Code) -> String {
        self.symbols.show(code)
    }

    pub fn read_code(&self, typed: &str) -> Result<Code, Refusal> {
        let code = self.symbols.code(typed, self.board);
        code.ok_or_else(|| Refusal::invalid(text::codes(self.board, &self.symbols)))
    }

    pub fn history(&self) -> Text {
        let rows = (1..)
            .zip(&self.clues)
            .map(|(number, clue)| text::entry(number, text::clue(clue, &self.symbols)));
        Text::join(rows, "\n")
    }

    /// Shows the clues, and names each without which the others agree.
    pub fn report_contradiction(&self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let suspects = suspects(self.board, &self.clues, job)?;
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
