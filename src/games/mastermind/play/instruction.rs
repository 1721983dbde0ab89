//! Reads what a player types other than the answer to a question: an entry or a command.

use super::super::notation::{BadEntry, Entries, Notation};
use super::super::rules::Clue;
use super::inquiry::Inquiry;
use super::knowledge::{Knowledge, MOST_CLUES};
use super::listing::Listing;
use super::text;
use crate::dialogue::input::{self, HELP, HISTORY, LIST, NO, UNDO, Word, YES, spelling};
use crate::dialogue::{Refusal, Text};
use crate::strings::{fold, quote};

pub const OK: Word = &["ok", "okay"];
const GUESS: Word = &["raten", "guess", "rate"];
const RATE: Word = &["bewerte", "rate", "bewerten"];
const DELETE: Word = &["streiche", "delete", "streichen", "strike", "drop"];
const CORRECT: Word = &["korrigiere", "correct", "korrigieren"];
const ALL: Word = &["alle", "all", "alles"];

const COMMANDS: [Word; 8] = [GUESS, RATE, LIST, HISTORY, UNDO, DELETE, CORRECT, HELP];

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

pub enum Instruction<'a> {
    /// A move, or one or more hints.
    Enter(Entries),
    Guess,
    Show(Inquiry),
    Undo,
    /// These two carry the entry's number as it was typed.
    Delete(&'a str),
    Correct(&'a str),
    /// The player agrees with the solution, or does not.
    Agree,
    Disagree,
}

pub enum BadInstruction<'a> {
    Entry(BadEntry),
    /// This command lacks the number of an entry.
    NumberMissing(Word),
    /// With enough colours, a line such as `delete 1` is also a code with its answer.
    AlsoAMove(&'a str, Vec<Clue>),
    /// This word is one slip of the finger from that command.
    Mistyped(&'a str, &'static str),
}

impl<'a> Instruction<'a> {
    pub fn read(line: &'a str, knowledge: &Knowledge) -> Result<Self, BadInstruction<'a>> {
        if let Some(command) = Self::one_word(line, knowledge) {
            return Ok(command);
        }
        let (first, argument) = line.split_once(' ').unwrap_or((line, ""));
        let argument = argument.trim();
        // No entry has the number 0, so `DELETE 0` can only be a move.
        let names_an_entry = input::number(argument, 1..=MOST_CLUES).is_ok();
        let as_command = Self::with_argument(first, argument, knowledge);
        match (knowledge.notation().read(line), as_command) {
            (Ok(entries), Some(Ok(_))) if names_an_entry => {
                Err(BadInstruction::AlsoAMove(line, entries.clues))
            }
            (Ok(entries), _) => Ok(Self::Enter(entries)),
            (Err(_), Some(command)) => command,
            (Err(fault), None) => {
                let is_unknown = fault == BadEntry::UnknownWord(first.to_owned());
                match command_like(first).filter(|_| is_unknown) {
                    Some(command) => Err(BadInstruction::Mistyped(first, command)),
                    None => Err(BadInstruction::Entry(fault)),
                }
            }
        }
    }

    fn one_word(line: &str, knowledge: &Knowledge) -> Option<Self> {
        let commands = [
            (GUESS, Self::Guess),
            (
                LIST,
                Self::Show(Inquiry::List(Listing::screenful(knowledge))),
            ),
            (HISTORY, Self::Show(Inquiry::History)),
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

    /// Returns `None` unless the `first` word is a command.
    fn with_argument(
        first: &str,
        argument: &'a str,
        knowledge: &Knowledge,
    ) -> Option<Result<Self, BadInstruction<'a>>> {
        let with_number = |command: Self, word| match argument {
            "" => Err(BadInstruction::NumberMissing(word)),
            _ => Ok(command),
        };
        if input::is(first, DELETE) {
            Some(with_number(Self::Delete(argument), DELETE))
        } else if input::is(first, CORRECT) {
            Some(with_number(Self::Correct(argument), CORRECT))
        } else if input::is(first, RATE) {
            Some(match knowledge.notation().guess(argument) {
                Ok(guess) => Ok(Self::Show(Inquiry::Rating(guess))),
                Err(fault) => Err(BadInstruction::Entry(BadEntry::Code(fault))),
            })
        } else if input::is(first, LIST) && input::is(argument, ALL) {
            Some(Ok(Self::Show(Inquiry::List(Listing::all(knowledge)))))
        } else if [LIST, HISTORY, UNDO]
            .iter()
            .any(|word| input::is(first, word))
        {
            let surplus = BadEntry::UnknownWord(argument.to_owned());
            Some(Err(BadInstruction::Entry(surplus)))
        } else {
            None
        }
    }

    /// Whether this may be typed while a question is open. A move or another guess must wait.
    pub fn may_interrupt(&self) -> bool {
        match self {
            Self::Enter(entries) => entries.are_hints(),
            Self::Show(_) | Self::Undo | Self::Delete(_) | Self::Correct(_) => true,
            Self::Guess | Self::Agree | Self::Disagree => false,
        }
    }
}

impl BadInstruction<'_> {
    pub fn refusal(&self, notation: Notation) -> Refusal {
        Refusal::invalid(match self {
            Self::Entry(fault) => fault.reason(notation),
            Self::NumberMissing(command) => text::entry_number_missing(spelling(command)),
            Self::AlsoAMove(line, clues) => {
                text::two_readings(Text::literal(format!("/{line}")), notation.show(clues))
            }
            Self::Mistyped(typed, command) => text::mistyped_command(&quote(typed), command),
        })
    }
}

pub fn help_on(topic: &str) -> Option<Text> {
    input::choice(topic, &TOPICS).map(|help| help())
}

/// The command that `typed` misses by one letter, or by two that are swapped.
fn command_like(typed: &str) -> Option<&'static str> {
    let typed = fold(typed);
    // Only the German and the English spelling count: `?` is one letter from every short word.
    let mut spellings = COMMANDS.into_iter().flat_map(|word| &word[..2]).copied();
    spellings.find(|spelling| strsim::osa_distance(&typed, spelling) == 1)
}
