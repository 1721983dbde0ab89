//! The questions that both the breaker and the assistant ask.

use super::super::notation::answer::{self, Form, TypedAnswer};
use super::super::notation::{BadAnswer, BadEntry, Notation, colour_name};
use super::super::rules::{Answer, Board, Clue, Code};
use super::instruction::{BadInstruction, Instruction};
use super::knowledge::Knowledge;
use super::text;
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Refusal, Screen, Text};
use crate::strings::{fold, quote};

pub enum OpenQuestion {
    Pegs(PegQuestions),
    /// The player has rejected the solution, and is asked for their code.
    RealCode,
}

/// The two questions on a guess: how many of its pegs occur, and how many match.
pub struct PegQuestions {
    guess: Code,
    /// The index among the clues of the move that is corrected. A new move has none.
    index: Option<usize>,
    /// The answer to the first question, while the second is open.
    occur: Option<u8>,
    /// The answer to the previous guess, if the player's last line was that answer.
    previous: Option<TypedAnswer>,
}

/// What a line did to a question.
pub enum Heard<'a> {
    StillOpen,
    /// The move is now among the clues, with this answer.
    Entered(TypedAnswer),
    RealCode(Code),
    /// The line is no answer, but may be typed at a question.
    Instruction(Instruction<'a>),
}

impl OpenQuestion {
    /// Asks about a new `guess`. The `previous` answer is the line that the player has just typed.
    pub fn about(guess: Code, previous: Option<TypedAnswer>) -> Self {
        Self::Pegs(PegQuestions {
            guess,
            index: None,
            occur: None,
            previous,
        })
    }

    /// Asks again about the `guess` of the move at `index`.
    pub fn again(guess: Code, index: usize) -> Self {
        Self::Pegs(PegQuestions {
            guess,
            index: Some(index),
            occur: None,
            previous: None,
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

    /// Whether `line` is a code that this asks for, even though it reads like a command.
    pub fn claims(&self, line: &str, knowledge: &Knowledge) -> bool {
        matches!(self, Self::RealCode) && knowledge.notation().secret(line).is_ok()
    }

    pub fn answer<'a>(
        &mut self,
        line: &'a str,
        knowledge: &mut Knowledge,
    ) -> Result<Heard<'a>, Refusal> {
        let Self::Pegs(pegs) = self else {
            let notation = knowledge.notation();
            return match notation.secret(line) {
                Ok(code) => Ok(Heard::RealCode(code)),
                Err(fault) => interruption(line, knowledge)
                    .map(Heard::Instruction)
                    .ok_or_else(|| fault.refusal(notation)),
            };
        };
        pegs.answer(line, knowledge)
    }
}

/// The hint or command in `line`, if it may be typed at a question.
pub fn interruption<'a>(line: &'a str, knowledge: &Knowledge) -> Option<Instruction<'a>> {
    let instruction = Instruction::read(line, knowledge).ok();
    instruction.filter(Instruction::may_interrupt)
}

/// Announces the computer's `guess`.
pub fn announce(guess: &Code, knowledge: &Knowledge, out: &mut Screen) {
    out.say(text::my_guess(&knowledge.show(guess)));
}

impl PegQuestions {
    fn asks_for_occurring(&self, board: Board) -> bool {
        board.whites && self.occur.is_none()
    }

    fn answer<'a>(
        &mut self,
        line: &'a str,
        knowledge: &mut Knowledge,
    ) -> Result<Heard<'a>, Refusal> {
        if self.occur.is_some() && input::is(line, UNDO) {
            self.occur = None;
            return Ok(Heard::StillOpen);
        }
        let notation = knowledge.notation();
        refuse_unclear_numbers(line, notation)?;
        let typed = match answer::peg_count(line, notation.board) {
            Some(occur) if self.asks_for_occurring(notation.board) => {
                self.occur = Some(occur);
                return Ok(Heard::StillOpen);
            }
            Some(matching) => self.with_second_answer(matching, notation)?,
            // A line such as `1s 1w` answers both questions.
            None => match answer::read(line, notation) {
                Ok(typed) if typed.form == Form::TwoNumbers => {
                    return Err(input::not_a_number_in(0..=notation.board.places));
                }
                Ok(typed) => match self.objection(typed, knowledge) {
                    Some(objection) => return Err(Refusal::invalid(objection)),
                    None => typed,
                },
                Err(fault) => return instead_of_an_answer(line, &fault, knowledge),
            },
        };
        let clue = Clue::Move {
            guess: self.guess,
            answer: typed.answer,
        };
        match self.index {
            Some(index) => knowledge.replace(index, clue),
            None => knowledge.add(clue),
        }
        Ok(Heard::Entered(typed))
    }

    fn with_second_answer(
        &mut self,
        matching: u8,
        notation: Notation,
    ) -> Result<TypedAnswer, Refusal> {
        // Either number may be the wrong one, so after a refusal both are asked again.
        let occur = self.occur.take();
        match BadAnswer::check(Answer { occur, matching }, notation.board) {
            Ok(answer) => Ok(TypedAnswer {
                answer,
                form: Form::Explicit,
            }),
            Err(fault) => Err(Refusal::invalid(fault.reason(None, notation))),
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
        BadAnswer::check(Answer::of_pegs(all_blacks, all_whites), knowledge.board).ok()?;
        Some(text::half_of_the_last_answer(
            in_pegs(blacks, whites),
            in_pegs(all_blacks, all_whites),
        ))
    }
}

/// Refuses `2 1`, which some mean as black and white pegs, and a number that is also a hint.
fn refuse_unclear_numbers(line: &str, notation: Notation) -> Result<(), Refusal> {
    let words = line.split([' ', ',', ':', '/', '(', ')']);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let counts = words
        .iter()
        .map(|word| answer::peg_count(word, notation.board));
    match counts.collect::<Option<Vec<u8>>>().as_deref() {
        Some([first, _, ..]) => Err(Refusal::invalid(text::one_number_each(*first))),
        // `0x1` is a number in hexadecimal, and says that the digit 1 does not occur.
        Some([count]) if line.contains(['x', 'X']) => match notation.read(line) {
            Ok(hint) => Err(Refusal::invalid(text::two_readings(
                Text::literal(count.to_string()),
                notation.show(&hint.clues),
            ))),
            Err(_) => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Reads a line that is no answer because of this `fault`. If it is nothing else either,
/// the refusal comes from the reading that understood more of it.
fn instead_of_an_answer<'a>(
    line: &'a str,
    fault: &BadAnswer,
    knowledge: &Knowledge,
) -> Result<Heard<'a>, Refusal> {
    let notation = knowledge.notation();
    let places = notation.board.places;
    let other_fault = match Instruction::read(line, knowledge) {
        Ok(instruction) if instruction.may_interrupt() => {
            return Ok(Heard::Instruction(instruction));
        }
        Ok(_) => return Err(Refusal::invalid(text::question_is_open(places))),
        Err(other_fault) => other_fault,
    };
    if !line.contains(char::is_alphabetic) {
        return Err(input::not_a_number_in(0..=places));
    }
    let begins_like_an_answer =
        !matches!(fault, BadAnswer::UnknownWord(word) if fold(line).starts_with(word));
    Err(match other_fault {
        _ if begins_like_an_answer => Refusal::invalid(fault.reason(None, notation)),
        BadInstruction::Entry(BadEntry::UnknownWord(word)) if colour_name(&word).is_none() => {
            Refusal::invalid(text::no_count(&quote(&word), places))
        }
        _ => other_fault.refusal(notation),
    })
}
