//! Why a code, an answer or a whole line was not taken, and how a player is told.

use super::super::rules::{Answer, Board, Clue, Code};
use super::super::text;
use super::Notation;
use crate::dialogue::input::{self, Word};
use crate::dialogue::{Refusal, Text};
use crate::strings::quote;

/// Whoever types one of these wants the key `symbole=`.
const COLOUR_NAMES: Word = &[
    "rot", "gruen", "blau", "gelb", "weiss", "schwarz", "orange", "lila", "violett", "braun",
    "grau", "rosa", "pink", "tuerkis", "red", "green", "blue", "yellow", "white", "black",
    "purple", "violet", "brown", "grey", "gray",
];

#[derive(Clone, Debug, PartialEq)]
pub enum BadCode {
    /// It is none of this board's codes.
    NotOn(Board),
    /// This word is no colour, or the beginning of several.
    NoColour(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum BadAnswer {
    Missing,
    NumberMissing,
    NumberTooMany,
    NoWhitePegs,
    UnknownWord(String),
    /// Its letters may be pegs or colours, as in `2 C`.
    MayBeAHint(String),
    /// `1B` is a black peg, or a cow.
    LoneB(u8),
    /// One count is larger than the number of places.
    OutOfRange,
    /// Two numbers that make sense only as black and white pegs.
    NumbersAsPegs(u8, u8),
    /// Two numbers such as `2/1`, which elsewhere mean black and white pegs.
    UnclearPair(Answer, Answer),
    /// No code gives any of the following to any guess.
    MoreThanPlaces,
    MoreMatchThanOccur,
    AllButOne,
    TooFewOccur,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BadEntry {
    Empty,
    UnknownWord(String),
    /// The line stops behind this word, in the middle of a sentence.
    EndsAfter(String),
    /// These words say something that no clue can.
    Inexpressible(String),
    /// "Not twice" may mean "less often", or any other count.
    NotExactly(u64),
    TwoReadings(Vec<Clue>, Vec<Clue>),
    /// `1<5` can only mean that a place holds a small digit, which this clue says.
    ComparesDigits(Clue),
    TooManyHints,
    NoSuchPlace,
    /// No code has a colour that often.
    NoSuchCount,
    Code(BadCode),
    Answer(Code, BadAnswer),
}

/// The pointer to `symbole=`, if `word` is the name of a colour.
pub fn colour_name(word: &str) -> Option<Text> {
    input::is(word, COLOUR_NAMES).then(|| text::names_need_symbols(&quote(word)))
}

impl BadCode {
    pub fn reason(&self, notation: Notation) -> Text {
        let symbols = notation.symbols;
        match self {
            Self::NotOn(board) => text::codes(*board, symbols),
            Self::NoColour(word) => match &symbols.beginning_with(word)[..] {
                several @ [_, _, ..] => text::ambiguous_name(&quote(word), &symbols.show(several)),
                _ => colour_name(word)
                    .filter(|_| !symbols.are_names())
                    .unwrap_or_else(|| text::unknown_name(&quote(word), &symbols.all())),
            },
        }
    }

    pub fn refusal(&self, notation: Notation) -> Refusal {
        Refusal::invalid(self.reason(notation))
    }
}

impl BadAnswer {
    /// The `guess` is what the line began with. An answer to a question has none.
    pub fn reason(&self, guess: Option<&Code>, notation: Notation) -> Text {
        let Notation { board, symbols } = notation;
        let start = guess.map_or_else(String::new, |guess| symbols.show(guess) + " ");
        let in_pegs =
            |answer: Answer| text::in_pegs(&start, answer.matching, answer.whites(), symbols);
        let cause = match self {
            Self::Missing => text::answer_missing(),
            Self::NumberMissing => text::number_missing(),
            Self::NumberTooMany => text::number_too_many(),
            Self::NoWhitePegs => text::no_white_pegs(),
            Self::UnknownWord(word) => text::not_understood(&quote(word)),
            Self::MayBeAHint(words) => text::may_be_a_hint(&quote(words)),
            Self::LoneB(number) => text::b_alone(*number),
            Self::OutOfRange => return text::pegs_up_to(board.places),
            Self::NumbersAsPegs(blacks, whites) => {
                return text::numbers_are_not_pegs(in_pegs(Answer::of_pegs(*blacks, *whites)));
            }
            Self::UnclearPair(first, second) => {
                return text::two_readings(in_pegs(*first), in_pegs(*second));
            }
            Self::MoreThanPlaces => return text::more_than_places(board.places),
            Self::MoreMatchThanOccur => return text::more_match_than_occur(),
            Self::AllButOne => return text::all_but_one(),
            Self::TooFewOccur => return text::too_few_occur(board.fewest_occurring()),
        };
        let example = match guess {
            Some(_) => notation.example_move(),
            None => notation.example_answer(),
        };
        text::with_example(cause, example)
    }

    /// Refuses a pair of numbers that no code gives, whatever the guess.
    pub fn check(answer: Answer, board: Board) -> Result<Answer, Self> {
        let Some(occur) = answer.occur else {
            return Ok(answer);
        };
        if occur > board.places {
            Err(Self::MoreThanPlaces)
        } else if occur < answer.matching {
            Err(Self::MoreMatchThanOccur)
        } else if occur == board.places && answer.matching + 1 == occur {
            // The one misplaced symbol would have no other place to go to.
            Err(Self::AllButOne)
        } else if occur < board.fewest_occurring() {
            Err(Self::TooFewOccur)
        } else {
            Ok(answer)
        }
    }
}

impl BadEntry {
    pub fn reason(&self, notation: Notation) -> Text {
        let Notation { board, symbols } = notation;
        let with_examples = |cause| text::with_examples(cause, notation.examples());
        match self {
            Self::Empty => with_examples(text::empty_line()),
            Self::UnknownWord(word) => match colour_name(word) {
                Some(_) if symbols.colour(word).is_none() => {
                    BadCode::NoColour(word.clone()).reason(notation)
                }
                _ => with_examples(text::not_understood(&quote(word))),
            },
            Self::EndsAfter(word) => with_examples(text::ends_after(&quote(word))),
            Self::Inexpressible(words) => text::inexpressible(&quote(words)),
            Self::NotExactly(times) => text::not_exactly(*times),
            Self::TwoReadings(first, second) => {
                text::two_readings(notation.show(first), notation.show(second))
            }
            Self::ComparesDigits(clue) => text::no_comparing_digits(notation.show(&[*clue])),
            Self::TooManyHints => text::too_many_hints(),
            Self::NoSuchPlace => text::places(board.places),
            Self::NoSuchCount => text::times_up_to(board.most_of_a_colour()),
            Self::Code(fault) => fault.reason(notation),
            Self::Answer(guess, fault) => fault.reason(Some(guess), notation),
        }
    }
}
