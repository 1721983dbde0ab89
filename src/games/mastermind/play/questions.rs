//! The questions that both the breaker and the assistant ask.

use super::super::notation::answer::{self, Form, TypedAnswer};
use super::super::rules::{Answer, Board, Clue, Code};
use super::knowledge::Knowledge;
use super::text;
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Refusal, Screen, Text};

pub enum Question {
    Pegs(PegQuestions),
    /// The player has rejected the solution, and is asked for their code.
    RealCode,
}

/// The two questions on a guess: how many of its pegs occur, and how many match.
pub struct PegQuestions {
    guess: Code,
    /// The index among the clues that the move gets.
    index: usize,
    /// The answer to the first question, while the second is open.
    occur: Option<u8>,
    /// The answer to the previous guess, if the player's last line was that answer.
    previous: Option<TypedAnswer>,
}

/// What a line did to a question.
pub enum Reply {
    StillOpen,
    /// The move is now among the clues, with this answer.
    Entered(TypedAnswer),
    RealCode(Code),
}

impl Question {
    /// Asks about `guess` as the move at `index`, which is a new one or one to correct.
    pub fn about(guess: Code, index: usize, previous: Option<TypedAnswer>) -> Self {
        Self::Pegs(PegQuestions {
            guess,
            index,
            occur: None,
            previous,
        })
    }

    pub fn prompt(&self, board: Board) -> Text {
        match self {
            Self::Pegs(pegs) if pegs.asks_for_occurring(board) => text::ask_occurring(),
            Self::Pegs(_) => text::ask_matching(),
            Self::RealCode => text::ask_real_code(),
        }
    }

    pub fn help(&self, board: Board) -> Text {
        match self {
            Self::Pegs(_) if board.whites => text::at_peg_questions(),
            Self::Pegs(_) => text::at_match_question(),
            Self::RealCode => text::at_real_code(),
        }
    }

    /// Whether `line` is for this question, even though it reads like a command.
    pub fn claims(&self, line: &str, knowledge: &Knowledge) -> bool {
        match self {
            Self::Pegs(pegs) => pegs.occur.is_some() && input::is(line, UNDO),
            Self::RealCode => knowledge.notation().secret(line).is_ok(),
        }
    }

    pub fn answer(&mut self, line: &str, knowledge: &mut Knowledge) -> Result<Reply, Refusal> {
        match self {
            Self::Pegs(pegs) => pegs.answer(line, knowledge),
            Self::RealCode => {
                let code = knowledge
                    .notation()
                    .secret(line)
                    .map_err(Refusal::invalid)?;
                Ok(Reply::RealCode(code))
            }
        }
    }
}

/// Announces the computer's `guess`.
pub fn announce(guess: &Code, knowledge: &Knowledge, out: &mut Screen) {
    out.say(text::my_guess(&knowledge.show(guess)));
}

impl PegQuestions {
    fn asks_for_occurring(&self, board: Board) -> bool {
        board.whites && self.occur.is_none()
    }

    fn answer(&mut self, line: &str, knowledge: &mut Knowledge) -> Result<Reply, Refusal> {
        if self.occur.is_some() && input::is(line, UNDO) {
            self.occur = None;
            return Ok(Reply::StillOpen);
        }
        let board = knowledge.board;
        let typed = match answer::peg_count(line, board) {
            Some(occur) if self.asks_for_occurring(board) => {
                self.occur = Some(occur);
                return Ok(Reply::StillOpen);
            }
            Some(matching) => {
                // Either number may be the wrong one, so after a refusal both are asked again.
                let occur = self.occur.take();
                let answer =
                    answer::check(Answer { occur, matching }, board).map_err(Refusal::invalid)?;
                TypedAnswer {
                    answer,
                    form: Form::Explicit,
                }
            }
            None => self.read_whole_answer(line, knowledge)?,
        };
        let clue = Clue::Move {
            guess: self.guess,
            answer: typed.answer,
        };
        knowledge.put(self.index, clue);
        Ok(Reply::Entered(typed))
    }

    /// Reads a line such as `1s 1w`, which answers both questions.
    fn read_whole_answer(&self, line: &str, knowledge: &Knowledge) -> Result<TypedAnswer, Refusal> {
        let has_letters = line.contains(char::is_alphabetic);
        let has_digits = line.contains(|c: char| c.is_ascii_digit());
        if !has_letters
            && let Some((first, _)) = line.split_once(' ')
            && first.parse::<u8>().is_ok()
        {
            return Err(Refusal::invalid(text::one_number_each(first)));
        }
        let typed = match answer::read(line, "", knowledge.notation()) {
            Ok(typed) if typed.form != Form::TwoNumbers => typed,
            Err(fault) if has_letters && has_digits => return Err(Refusal::invalid(fault)),
            _ => return Err(input::not_a_number_in(0..=knowledge.board.places)),
        };
        match self.objection(typed, knowledge) {
            Some(objection) => Err(Refusal::invalid(objection)),
            None => Ok(typed),
        }
    }

    /// If `typed` clashes with what the player typed before, or may be meant to complete it, this says so.
    fn objection(&self, typed: TypedAnswer, knowledge: &Knowledge) -> Option<Text> {
        let in_pegs = |blacks, whites| text::in_pegs("", blacks, whites, &knowledge.symbols);
        let blacks = typed.answer.matching;
        let whites = typed.answer.whites();
        if let Some(occur) = self.occur {
            if blacks > occur || whites > occur {
                return Some(text::more_than_first_answer(occur, in_pegs(blacks, whites)));
            }
            let matching = match typed.form {
                Form::WhitesOnly => occur - whites,
                _ => blacks,
            };
            let conflict =
                || text::conflicts_with_first_answer(occur, matching, in_pegs(blacks, whites));
            return (occur != blacks + whites).then(conflict);
        }

        let previous = self.previous?;
        let (all_blacks, all_whites) = match (previous.form, typed.form) {
            (Form::BlacksOnly, Form::WhitesOnly) => (previous.answer.matching, whites),
            (Form::WhitesOnly, Form::BlacksOnly) => (blacks, previous.answer.whites()),
            _ => return None,
        };
        let together = Answer {
            occur: Some(all_blacks + all_whites),
            matching: all_blacks,
        };
        answer::check(together, knowledge.board).ok()?;
        Some(text::half_of_the_last_answer(
            in_pegs(blacks, whites),
            in_pegs(all_blacks, all_whites),
        ))
    }
}
