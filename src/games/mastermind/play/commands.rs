//! Reads what the assistant is told: moves, a moderator's hints, and commands.

use super::super::rules::{Answer, Board, Clue, Symbols};
use super::breaker::OK;
use super::{questions, text};
use crate::dialogue::Refusal;
use crate::dialogue::input::{self, HISTORY, LIST, NO, UNDO, Word, YES};

const GUESS: Word = &["raten", "guess", "rate"];
const DELETE: Word = &["streiche", "delete", "streichen", "strike", "drop"];
const CORRECT: Word = &["korrigiere", "correct", "korrigieren"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    Enter(Clue),
    Guess,
    List,
    History,
    Undo,
    /// With the entry's number as typed.
    Delete(&'a str),
    Correct(&'a str),
    /// Yes or no to the solution.
    Agree(bool),
}

pub struct Reader<'a> {
    pub board: Board,
    pub symbols: &'a Symbols,
}

impl Reader<'_> {
    pub fn command<'l>(&self, line: &'l str) -> Result<Command<'l>, Refusal> {
        let plain = [
            (GUESS, Command::Guess),
            (LIST, Command::List),
            (HISTORY, Command::History),
            (UNDO, Command::Undo),
            (YES, Command::Agree(true)),
            (OK, Command::Agree(true)),
            (NO, Command::Agree(false)),
        ];
        if let Some(command) = input::choice(line, &plain) {
            return Ok(command);
        }
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        // A word that is also a code is the code, as everywhere.
        let is = |word| input::is(first, word) && self.symbols.code(first, self.board).is_none();
        if is(DELETE) {
            Ok(Command::Delete(rest.trim()))
        } else if is(CORRECT) {
            Ok(Command::Correct(rest.trim()))
        } else {
            self.clue(line).map(Command::Enter)
        }
    }

    fn clue(&self, line: &str) -> Result<Clue, Refusal> {
        let line = input::fold(line);
        let line = line.trim_matches(|c: char| c.is_whitespace() || ".!\"»«„“”".contains(c));
        let words: Vec<&str> = line
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let unknown = || {
            Err(Refusal::invalid(text::assistant_inputs(
                self.board,
                self.symbols,
            )))
        };
        let hint = || {
            self.sentence(&words)
                .or_else(|| self.formula(&words.concat()))
        };
        // With X among digit symbols, `2 X 3` could be a move; then it is one.
        match self.played(&words) {
            Some(Ok(played)) => Ok(played),
            refused => hint().or(refused).unwrap_or_else(unknown),
        }
    }

    /// `CBDA 2 1` or `CBDA 1s 1w`; `None` unless the line ends like an answer.
    fn played(&self, words: &[&str]) -> Option<Result<Clue, Refusal>> {
        let answers = if self.board.whites { 2 } else { 1 };
        let (code, answer) = words.split_at(words.len().checked_sub(answers).filter(|&at| at > 0)?);
        if !answer
            .iter()
            .all(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        {
            return None;
        }
        let misfit = || Refusal::invalid(text::codes(self.board, self.symbols));
        let guess = self
            .symbols
            .code(&code.concat(), self.board)
            .ok_or_else(misfit);
        Some(guess.and_then(|guess| {
            Ok(Clue::Move {
                guess,
                answer: self.answer(answer)?,
            })
        }))
    }

    fn answer(&self, words: &[&str]) -> Result<Answer, Refusal> {
        let count = |typed| input::number(typed, 0..=self.board.places);
        let blacks = words.iter().find_map(|word| word.strip_suffix(['s', 'b']));
        let whites = words.iter().find_map(|word| word.strip_suffix('w'));
        let (occur, matching) = match (words, blacks, whites) {
            ([_, _], Some(blacks), Some(whites)) => {
                (Some(count(blacks)? + count(whites)?), count(blacks)?)
            }
            ([occur, matching], None, None) => (Some(count(occur)?), count(matching)?),
            ([matching], _, None) => (None, count(blacks.unwrap_or(matching))?),
            _ => {
                return Err(Refusal::invalid(text::assistant_inputs(
                    self.board,
                    self.symbols,
                )));
            }
        };
        questions::check(Answer { occur, matching }, self.board)
    }

    /// `2=C`, `2!=C`, `+C`, `-C` or `2xC`.
    fn formula(&self, typed: &str) -> Option<Result<Clue, Refusal>> {
        let (head, symbol) = typed.split_at_checked(typed.len().checked_sub(1)?)?;
        let (number, sign) = head.split_at(head.find(|c: char| !c.is_ascii_digit())?);
        let colour = || self.colour(symbol);
        let place = |there| {
            Ok(Clue::Place {
                place: self.place(number)?,
                colours: 1 << colour()?,
                there,
            })
        };
        let count = |times| {
            Ok(Clue::Count {
                least: times,
                most: times,
                colour: colour()?,
            })
        };
        let most = if self.board.repeats {
            self.board.places
        } else {
            1
        };
        Some(match (number.is_empty(), sign) {
            (true, "+") => colour().map(|colour| Clue::Count {
                colour,
                least: 1,
                most: 32,
            }),
            (true, "-") => count(0),
            (false, "=") => place(true),
            (false, "!=") => place(false),
            (false, "x" | "*" | "×") => input::number(number, 0..=most).and_then(count),
            _ => return None,
        })
    }

    /// `Der zweite Buchstabe lautet C`, `The 2nd letter is not C` and the like.
    fn sentence(&self, words: &[&str]) -> Option<Result<Clue, Refusal>> {
        let [
            "der" | "die" | "das" | "the",
            which,
            _noun,
            "lautet" | "ist" | "heisst" | "is",
            rest @ ..,
        ] = words
        else {
            return None;
        };
        let (there, symbol) = match rest {
            [symbol] | ["ein" | "eine" | "a" | "an", symbol] => (true, symbol),
            ["nicht" | "kein" | "keine" | "not", symbol] => (false, symbol),
            _ => return None,
        };
        let number = match *which {
            "letzte" | "last" => self.board.places.to_string(),
            _ => ordinal(which)?.to_string(),
        };
        Some(self.place(&number).and_then(|place| {
            Ok(Clue::Place {
                place,
                colours: 1 << self.colour(symbol)?,
                there,
            })
        }))
    }

    fn place(&self, typed: &str) -> Result<u8, Refusal> {
        let number = input::number(typed, 1..=self.board.places);
        number
            .map(|number| number - 1)
            .map_err(|_| Refusal::invalid(text::places(self.board.places)))
    }

    fn colour(&self, typed: &str) -> Result<u8, Refusal> {
        let colour = typed
            .parse()
            .ok()
            .and_then(|symbol| self.symbols.colour(symbol));
        colour.ok_or_else(|| Refusal::invalid(text::colours(&self.symbols.all())))
    }
}

/// `zweite`, `second`, `2.` or `2nd`.
fn ordinal(word: &str) -> Option<usize> {
    const GERMAN: &str = "erste zweite dritte vierte fuenfte sechste siebte achte neunte zehnte \
        elfte zwoelfte dreizehnte vierzehnte fuenfzehnte sechzehnte siebzehnte achtzehnte neunzehnte zwanzigste";
    const ENGLISH: &str = "first second third fourth fifth sixth seventh eighth ninth tenth \
        eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
    let spelled = [GERMAN, ENGLISH]
        .iter()
        .find_map(|words| words.split(' ').position(|known| known == word));
    let digits = [".", "st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending)?.parse().ok());
    spelled.map(|position| position + 1).or(digits)
}
