//! Reads what the assistant is told.

use super::super::notation::{Fault, Notation, Reading};
use super::super::rules::Code;
use super::breaker::OK;
use super::knowledge::MOST_CLUES;
use super::text;
use crate::dialogue::input::{self, HISTORY, LIST, NO, UNDO, Word, YES, spelling};
use crate::dialogue::{Refusal, Text};

const GUESS: Word = &["raten", "guess", "rate"];
const RATE: Word = &["bewerte", "rate", "bewerten"];
const DELETE: Word = &["streiche", "delete", "streichen", "strike", "drop"];
const CORRECT: Word = &["korrigiere", "correct", "korrigieren"];
const ALL: Word = &["alle", "all", "alles"];

/// The words that may follow `hilfe`, each with its lines of the help.
const TOPICS: [(Word, fn() -> Text); 11] = [
    (&["zug", "move", "zuege", "moves"], text::on_moves),
    (&["hinweis", "hint", "hinweise", "hints"], text::on_hints),
    (RATE, text::on_rate),
    (GUESS, text::on_guess),
    (LIST, text::on_list),
    (HISTORY, text::on_history),
    (UNDO, text::on_delete),
    (DELETE, text::on_delete),
    (CORRECT, text::on_correct),
    (YES, text::on_agree),
    (NO, text::on_agree),
];

pub enum Command<'a> {
    /// A move, or one or more hints.
    Enter(Reading),
    Guess,
    Rate(Code),
    List,
    ListAll,
    History,
    Undo,
    /// These two carry the entry's number as it was typed.
    Delete(&'a str),
    Correct(&'a str),
    /// The player agrees with the solution, or does not.
    Agree,
    Disagree,
}

impl<'a> Command<'a> {
    pub fn read(line: &'a str, notation: Notation) -> Result<Self, Refusal> {
        if let Some(command) = Self::one_word(line) {
            return Ok(command);
        }
        // No entry has the number 0, so `DELETE 0` can only be a move.
        let last_word = line.rsplit(' ').next().unwrap_or_default();
        let names_an_entry = input::number(last_word, 1..=MOST_CLUES).is_ok()
            && line.split_whitespace().count() == 2;
        let as_command = Self::with_argument(line, notation);
        let fault = match (notation.read(line), as_command) {
            // With enough colours, `delete 1` is also a code with its answer.
            (Ok(reading), Some(Ok(_))) if names_an_entry => {
                let as_move = notation.show(&reading.clues);
                text::two_readings(Text::literal(format!("/{line}")), as_move)
            }
            (Ok(reading), _) => return Ok(Self::Enter(reading)),
            (Err(_), Some(Ok(command))) => return Ok(command),
            (Err(_), Some(Err(fault))) | (Err(Fault::Wrong(fault)), None) => fault,
            (Err(Fault::Unknown(cause)), None) => {
                match notation.nearest_form(line, examples(notation)) {
                    Some(example) => text::with_example(cause, example),
                    None => text::with_pointer_to_help(cause),
                }
            }
        };
        Err(Refusal::invalid(fault))
    }

    fn one_word(line: &str) -> Option<Self> {
        let commands = [
            (GUESS, Self::Guess),
            (LIST, Self::List),
            (HISTORY, Self::History),
            (UNDO, Self::Undo),
            (YES, Self::Agree),
            (OK, Self::Agree),
            (NO, Self::Disagree),
        ];
        let (_, command) = commands
            .into_iter()
            .find(|(word, _)| input::is(line, word))?;
        Some(command)
    }

    /// Returns `None` unless the line begins with a command that takes an argument.
    fn with_argument(line: &'a str, notation: Notation) -> Option<Result<Self, Text>> {
        let (first, argument) = line.split_once(' ').unwrap_or((line, ""));
        let argument = argument.trim();
        let with_number = |command: Self, word| match argument {
            "" => Err(text::with_example(
                text::number_missing(),
                example(word, "1"),
            )),
            _ => Ok(command),
        };
        if input::is(first, DELETE) {
            Some(with_number(Self::Delete(argument), DELETE))
        } else if input::is(first, CORRECT) {
            Some(with_number(Self::Correct(argument), CORRECT))
        } else if input::is(first, RATE) {
            Some(notation.guess(argument).map(Self::Rate))
        } else if input::is(first, LIST) && input::is(argument, ALL) {
            Some(Ok(Self::ListAll))
        } else {
            None
        }
    }
}

pub fn help_on(topic: &str) -> Option<Text> {
    input::choice(topic, &TOPICS).map(|help| help())
}

/// One example of each command.
fn examples(notation: Notation) -> Vec<Text> {
    let code = notation.symbols.show(&notation.board.code_at(0));
    let mut examples = Vec::from([GUESS, LIST, HISTORY, UNDO, input::HELP].map(spelling));
    examples.push(Text::join([LIST, ALL].map(spelling), " "));
    examples.extend([
        example(RATE, &code),
        example(DELETE, "1"),
        example(CORRECT, "1"),
    ]);
    examples.push(notation.example_move());
    examples
}

fn example(command: Word, argument: &str) -> Text {
    Text::join([spelling(command), Text::literal(argument.to_owned())], " ")
}
