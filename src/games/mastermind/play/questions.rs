//! The one or two questions that follow a guess of the computer's.

use super::super::rules::{Answer, Board, Clue, Code};
use super::casebook::Casebook;
use super::text;
use crate::dialogue::{Refusal, Screen, Text, input};

pub struct Questions {
    board: Board,
    guess: Code,
    /// Where the move goes in the casebook.
    position: usize,
    /// The first answer, while the second is open.
    occur: Option<u8>,
}

impl Questions {
    /// Announces `guess` as the move at `position`: a new one, or one to correct.
    pub fn pose(guess: Code, position: usize, casebook: &Casebook, out: &mut Screen) -> Self {
        out.say(text::my_guess(&casebook.show(&guess)));
        Self {
            board: casebook.board,
            guess,
            position,
            occur: None,
        }
    }

    pub fn prompt(&self) -> Text {
        if self.asks_occurring() {
            text::ask_occurring()
        } else {
            text::ask_matching()
        }
    }

    /// Takes one answer. With the last one it enters the move and returns true.
    pub fn answer(&mut self, line: &str, casebook: &mut Casebook) -> Result<bool, Refusal> {
        let count = input::number(line, 0..=self.board.places)?;
        if self.asks_occurring() {
            self.occur = Some(count);
            return Ok(false);
        }
        // Either number may be the wrong one, so a refusal asks for both again.
        let answer = check(
            Answer {
                occur: self.occur.take(),
                matching: count,
            },
            self.board,
        )?;
        casebook.put(
            self.position,
            Clue::Move {
                guess: self.guess,
                answer,
            },
        );
        Ok(true)
    }

    /// Takes back the first answer; false if it has not been given.
    pub fn undo(&mut self) -> bool {
        self.occur.take().is_some()
    }

    fn asks_occurring(&self) -> bool {
        self.board.whites && self.occur.is_none()
    }
}

/// Refuses a pair of numbers that no code gives, whatever the guess.
pub fn check(answer: Answer, board: Board) -> Result<Answer, Refusal> {
    let reason = match answer.occur {
        Some(occur) if occur > board.places => text::more_than_places(board.places),
        Some(occur) if occur < answer.matching => text::more_match_than_occur(),
        Some(occur) if occur == board.places && answer.matching + 1 == occur => text::all_but_one(),
        Some(occur) if occur < board.fewest_occurring() => {
            text::too_few_occur(board.fewest_occurring())
        }
        _ => return Ok(answer),
    };
    Err(Refusal::invalid(reason))
}
