//! Reads what `bitknacker` is told: hints, commands, and lines pasted from a game of `bits`.

use super::rules::HINTS;
use crate::dialogue::input::{self, LIST, UNDO, Word};

const RIGHT: Word = &["richtig", "correct", "right", "ja", "yes", "j", "y"];
const EXPLAIN: Word = &["erklaeren", "explain"];
/// The prompts of `bits`, folded.
const PASTED_PROMPTS: [&str; 2] = [
    "bitte eine zahl (0-255) raten:",
    "please guess a number (0-255):",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnsweredGuess {
    pub guess: u8,
    /// `None` says that the guess was right.
    pub hint: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The hint for the computer's guess, or `None` if it was right.
    Reply(Option<u8>),
    /// A guess of the player's own, typed or pasted.
    Own(AnsweredGuess),
    /// A pasted prompt of `bits`. It can be passed over, because its guess comes again with the hint.
    PastedPrompt,
    Undo,
    List,
    Explain,
}

impl Input {
    pub fn parse(line: &str) -> Option<Self> {
        let commands = [
            (RIGHT, Self::Reply(None)),
            (UNDO, Self::Undo),
            (LIST, Self::List),
            (EXPLAIN, Self::Explain),
        ];
        if let Some(command) = input::choice(line, &commands) {
            return Some(command);
        }
        let line = crate::strings::fold(line);
        // In a log without echo, the game's reply stands directly behind its prompt.
        let behind_prompt = PASTED_PROMPTS
            .iter()
            .find_map(|prompt| line.strip_prefix(prompt));
        let words = behind_prompt.unwrap_or(&line).split([' ', ':']);
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] | [_] if behind_prompt.is_some() => Some(Self::PastedPrompt),
            [ones] => Some(Self::Reply(Some(hint(ones)?))),
            [guess, right] if input::is(right, RIGHT) => own_move(guess, None),
            [guess, ones] | ["hinweis", "fuer", guess, ones] | ["hint", "for", guess, ones] => {
                own_move(guess, Some(hint(ones)?))
            }
            [guess, "wurde", "nach", ..] | [guess, "was", "found", ..] => own_move(guess, None),
            _ => None,
        }
    }
}

fn hint(word: &str) -> Option<u8> {
    input::number(word, 0..=HINTS as u8 - 1).ok()
}

fn own_move(guess: &str, hint: Option<u8>) -> Option<Input> {
    let guess = input::number(guess, 0..=u8::MAX).ok()?;
    Some(Input::Own(AnsweredGuess { guess, hint }))
}
