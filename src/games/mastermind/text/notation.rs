//! What is wrong with a move or a hint, and examples that would work.

use super::super::rules::Symbols;
use crate::dialogue::{Text, texts};

/// An answer in pegs. Players with digits know them as bulls and cows.
pub fn in_pegs(guess: &str, blacks: u8, whites: u8, symbols: &Symbols) -> Text {
    if symbols.has_digits() {
        Text::literal(format!("{guess}{blacks}A{whites}B"))
    } else {
        black_and_white(guess, blacks, whites)
    }
}

// Causes that an example follows
texts! {
    with_example(cause: Text, example: Text) =>
        "{cause}; so geht es: {example}",
        "{cause}; this works: {example}";
    with_pointer_to_help(cause: Text) =>
        "{cause}; hilfe zeigt, was geht.",
        "{cause}; help shows what works.";
    not_understood(word: &str) =>
        "{word} verstehe ich hier nicht",
        "I do not understand {word} here";
    unfinished() =>
        "dem Satz fehlt das Ende",
        "the sentence lacks its end";
    too_many_hints() =>
        "zu viele Hinweise für eine Zeile",
        "too many hints for one line";
    no_comparing_digits() =>
        "Ziffern vergleiche ich nicht",
        "I do not compare digits";
    answer_missing() =>
        "die Antwort fehlt",
        "the answer is missing";
    number_missing() =>
        "eine Zahl fehlt",
        "a number is missing";
    number_too_many() =>
        "eine Zahl zu viel",
        "a number too many";
    no_white_pegs() =>
        "eine Zahl zu viel, denn Weiß gibt es hier nicht",
        "a number too many, as this board has no white pegs";
    count_above_places(places: u8) =>
        "es gibt nur {places} Stecker",
        "there are only {places} pegs";
    numbers_are_not_pegs() =>
        "es können nicht mehr übereinstimmen als vorkommen",
        "no more can match than occur";
    b_alone(number: u8) =>
        "B allein kann {number}A0B oder 0A{number}B heißen",
        "B alone may mean {number}A0B or 0A{number}B";
}

// Other refusals
texts! {
    two_readings(first: Text, second: Text) =>
        "zweideutig; tippen Sie \"{first}\" oder \"{second}\".",
        "ambiguous; type \"{first}\" or \"{second}\".";
    half_of_the_last_answer(alone: Text, together: Text) =>
        "zweideutig; für diesen Vorschlag: {alone}; für den vorigen: zurueck, dann {together}.",
        "ambiguous; for this guess: {alone}; for the previous one: undo, then {together}.";
    conflicts_with_first_answer(occur: u8, matching: u8, otherwise: Text) =>
        "zweideutig; bleibt es bei {occur} vorkommenden: {matching}; sonst zurueck, dann {otherwise}.",
        "ambiguous; if {occur} still occur: {matching}; otherwise undo, then {otherwise}.";
    more_than_first_answer(occur: u8, otherwise: Text) =>
        "eben kamen nur {occur} vor; so geht es: zurueck, dann {otherwise}.",
        "you said that only {occur} occur; this works: undo, then {otherwise}.";
    one_number_each(first: &str) =>
        "eine Zahl zu viel; jede Frage braucht nur eine, hier {first}.",
        "a number too many; each question takes only one, here {first}.";
    pegs_up_to(places: u8) =>
        "eine Antwort zählt von 0 bis {places} Stecker.",
        "an answer counts from 0 to {places} pegs.";
    times_up_to(times: u8) =>
        "eine Farbe kommt hier höchstens {times}-mal vor.",
        "a colour occurs at most {times} times here.";
}

// Examples
texts! {
    black_and_white(guess: &str, blacks: u8, whites: u8) =>
        "{guess}{blacks}s {whites}w",
        "{guess}{blacks}b {whites}w";
    both_forms(guess: &str, occur: u8, blacks: u8, whites: u8) =>
        "{guess}{occur} {blacks} oder {guess}{blacks}s {whites}w",
        "{guess}{occur} {blacks} or {guess}{blacks}b {whites}w";
    numbered_is(place: u8, symbol: &str) =>
        "Der {place}. Buchstabe ist {symbol}",
        "The letter number {place} is {symbol}";
    numbered_is_not(place: u8, symbol: &str) =>
        "Der {place}. Buchstabe ist nicht {symbol}",
        "The letter number {place} is not {symbol}";
    stands_at(symbol: &str, place: u8) =>
        "{symbol} steht an Stelle {place}",
        "{symbol} is in place {place}";
    there_is(symbol: &str) =>
        "Es gibt ein {symbol}",
        "There is {symbol}";
    there_is_no(symbol: &str) =>
        "Es gibt kein {symbol}",
        "There is no {symbol}";
}
