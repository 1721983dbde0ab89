//! The questions that both the breaker and the assistant ask.

use super::super::notation::answer;
use super::super::rules::{Answer, Board, Clue, Code};
use super::casebook::Casebook;
use super::text;
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Refusal, Screen, Text};

pub enum Question {
    /// How many pegs of a guess occur, and how many match.
    Pegs {
        guess: Code,
        /// Where the move goes in the casebook.
        index: usize,
        /// The first answer, while the second is open.
        occur: Option<u8>,
    },
    /// What the code was, after the player has rejected the solution.
    RealCode,
}

/// What became of a question.
pub enum Reply {
    StillOpen,
    /// The casebook has a new move.
    Entered,
    /// The player has been shown their mistakes.
    Reviewed,
}

impl Question {
    /// Announces `guess` as the move at `index`: a new one, or one to correct.
    pub fn pose(guess: Code, index: usize, casebook: &Casebook, out: &mut Screen) -> Self {
        out.say(text::my_guess(&casebook.show(&guess)));
        Self::about(guess, index)
    }

    pub fn about(guess: Code, index: usize) -> Self {
        Self::Pegs {
            guess,
            index,
            occur: None,
        }
    }

    pub fn prompt(&self, board: Board) -> Text {
        match self {
            Self::Pegs { occur: None, .. } if board.whites => text::ask_occurring(),
            Self::Pegs { .. } => text::ask_matching(),
            Self::RealCode => text::ask_real_code(),
        }
    }

    /// Whether `line` is for this question, even if it reads like a command.
    pub fn claims(&self, line: &str, casebook: &Casebook) -> bool {
        match self {
            Self::Pegs { occur, .. } => occur.is_some() && input::is(line, UNDO),
            Self::RealCode => casebook.read_code(line).is_ok(),
        }
    }

    pub fn answer(
        &mut self,
        line: &str,
        casebook: &mut Casebook,
        out: &mut Screen,
    ) -> Result<Reply, Refusal> {
        let Self::Pegs {
            guess,
            index,
            occur,
        } = self
        else {
            casebook.report_mistakes(&casebook.read_code(line)?, out);
            return Ok(Reply::Reviewed);
        };
        if input::is(line, UNDO) && occur.take().is_some() {
            return Ok(Reply::StillOpen);
        }
        let board = casebook.board;
        let answer = match input::number(line, 0..=board.places) {
            Ok(count) if board.whites && occur.is_none() => {
                *occur = Some(count);
                return Ok(Reply::StillOpen);
            }
            // Either number may be the wrong one, so a refusal asks for both again.
            Ok(matching) => answer::check(
                Answer {
                    occur: occur.take(),
                    matching,
                },
                board,
            ),
            // Such as `1s 1w`, which answers both questions.
            Err(_)
                if line.starts_with(|c: char| c.is_ascii_digit())
                    && line.contains(char::is_alphabetic) =>
            {
                answer::read(line, board, casebook.symbols.has_digits())
            }
            Err(_)
                if line
                    .split_once(' ')
                    .is_some_and(|(first, _)| first.parse::<u8>().is_ok()) =>
            {
                Err(text::one_number_each())
            }
            Err(refusal) => return Err(refusal),
        };
        let answer = answer.map_err(Refusal::invalid)?;
        casebook.put(
            *index,
            Clue::Move {
                guess: *guess,
                answer,
            },
        );
        Ok(Reply::Entered)
    }
}
