//! What is wrong with a move or a hint, and examples.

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
        "{cause}. Ein Beispiel: {example}",
        "{cause}. An example: {example}";
    with_examples(cause: Text, examples: Text) =>
        "{cause}. Beispiele: {examples}",
        "{cause}. Examples: {examples}";
    not_understood(word: &str) =>
        "{word} verstehe ich hier nicht",
        "I do not understand {word} here";
    ends_after(word: &str) =>
        "nach {word} fehlt etwas",
        "something is missing after {word}";
    empty_line() =>
        "die Zeile ist leer",
        "the line is empty";
    may_be_a_hint(words: &str) =>
        "{words} sieht nach einem Hinweis aus, nicht nach einer Antwort",
        "{words} looks like a hint, not like an answer";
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
    b_alone(number: u8) =>
        "B allein kann {number}A0B oder 0A{number}B heißen",
        "B alone may mean {number}A0B or 0A{number}B";
}

// Other refusals
texts! {
    inexpressible(words: &str) =>
        "{words} kann ich nicht ausdrücken; ich merke mir nur, wo und wie oft bestimmte Farben vorkommen.",
        "I cannot express {words}; I only keep track of where and how often given colours occur.";
    not_exactly(times: u64) =>
        "\"nicht {times}-mal\" kann seltener oder öfter heißen; sagen Sie höchstens oder mindestens.",
        "\"not {times}x\" may mean fewer or more; say at most or at least.";
    mistyped_command(word: &str, command: &str) =>
        "{word} kenne ich nicht; meinten Sie {command}?",
        "I do not know {word}; did you mean {command}?";
    entry_number_missing(command: Text) =>
        "nach {command} fehlt die Nummer eines Eintrags; verlauf zeigt sie.",
        "{command} needs the number of an entry; history shows them.";
    no_count(word: &str, places: u8) =>
        "{word} verstehe ich hier nicht; erlaubt ist eine Zahl von 0 bis {places}.",
        "I do not understand {word} here; expected a number from 0 to {places}.";
    too_many_hints() =>
        "das ist zu viel für eine Zeile; tippen Sie die Hinweise einzeln.",
        "that is too much for one line; type the hints one by one.";
    no_comparing_digits(hint: Text) =>
        "Ziffern vergleiche ich nicht; so geht es: {hint}",
        "I do not compare digits; this works: {hint}";
    numbers_are_not_pegs(in_pegs: Text) =>
        "es können nicht mehr übereinstimmen als vorkommen; so geht es: {in_pegs}",
        "no more can match than occur; this works: {in_pegs}";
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
    one_number_each(first: u8) =>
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
    without(symbol: &str) =>
        "ohne {symbol}",
        "no {symbol}";
}
