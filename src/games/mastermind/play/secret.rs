//! `geheimcode`: the player guesses. It needs no table, so any board will do.

use super::super::notation::Notation;
use super::super::rules::{Answer, Board, Code, Symbols};
use super::text;
use crate::dialogue::input::{self, GIVE_UP};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text};

pub struct SecretGame {
    board: Board,
    symbols: Symbols,
    secret: Code,
    guesses: u64,
    last_guess: Code,
}

impl SecretGame {
    pub fn new(board: Board, symbols: Symbols, secret: Code) -> Self {
        Self {
            board,
            symbols,
            secret,
            guesses: 0,
            last_guess: Code::default(),
        }
    }

    /// The latest guess and its answer, which the right guess does not get.
    pub fn last_move(&self) -> (Code, Option<Answer>) {
        let answer = self.board.answer(&self.last_guess, &self.secret);
        let is_wrong = self.last_guess != self.secret;
        (self.last_guess, is_wrong.then_some(answer))
    }
}

impl Dialogue for SecretGame {
    fn prompt(&self) -> Option<Text> {
        Some(text::ask_guess())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let notation = Notation {
            board: self.board,
            symbols: &self.symbols,
        };
        let guess = notation.guess(line);
        if guess.is_err() && input::is(line, GIVE_UP) {
            out.say(text::revealed(&self.symbols.show(&self.secret)));
            return Ok(Step::Done);
        }
        let guess = guess.map_err(|fault| fault.refusal(notation))?;
        self.last_guess = guess;
        self.guesses += 1;
        Ok(match self.last_move() {
            (guess, Some(answer)) => {
                out.say(text::hint(&self.symbols.show(&guess), text::answer(answer)));
                Step::Ask
            }
            (secret, None) => {
                out.say(text::found(&self.symbols.show(&secret), self.guesses));
                Step::Done
            }
        })
    }

    fn is_move(&self, line: &str) -> bool {
        self.symbols.code(line, self.board.guesses()).is_some()
    }
}
