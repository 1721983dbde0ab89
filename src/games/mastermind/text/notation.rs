//! What is wrong with a move or a hint.

use crate::dialogue::{Text, texts};

texts! {
    assistant_input_kinds(guess: &str, answer: &str, hint: Text) =>
        "erlaubt sind Züge wie {guess} {answer}, {hint}, hilfe.",
        "expected a move such as {guess} {answer}, {hint}, or help.";
    first_is(symbol: &str) =>
        "1={symbol}",
        "1={symbol}";
    with_whites() =>
        "2 1 oder 1s 1w",
        "2 1 or 1b 1w";
    not_understood(word: &str, example: Text) =>
        "{word} verstehe ich hier nicht; so geht es: {example}",
        "I do not understand {word} here; this works: {example}";
    unfinished(example: Text) =>
        "dem Satz fehlt das Ende; so geht es: {example}",
        "the sentence lacks its end; this works: {example}";
    ambiguous(example: Text) =>
        "der Satz ist mehrdeutig; so geht es: {example}",
        "the sentence is ambiguous; this works: {example}";
    answer_missing(example: Text) =>
        "die Antwort fehlt hinter dem Code, etwa {example}.",
        "the answer behind the code is missing, such as {example}.";
    number_missing(example: Text) =>
        "eine Zahl fehlt; eine Antwort ist etwa {example}.",
        "a number is missing; an answer is like {example}.";
    number_too_many(example: Text) =>
        "eine Zahl zu viel; eine Antwort ist etwa {example}.",
        "a number too many; an answer is like {example}.";
    one_number_each() =>
        "eine Zahl zu viel; jede Frage braucht nur eine.",
        "a number too many; each question takes only one.";
    no_white_pegs() =>
        "eine Zahl zu viel; hier gibt es keine weißen Stecker.",
        "a number too many; this board has no white pegs.";
    b_alone() =>
        "B allein ist mehrdeutig; so geht es: 0A2B oder 2A0B",
        "B alone is ambiguous; this works: 0A2B or 2A0B";
    pegs_up_to(places: u8) =>
        "eine Antwort zählt von 0 bis {places} Stecker.",
        "an answer counts from 0 to {places} pegs.";
    times_up_to(times: u8) =>
        "eine Farbe kommt hier höchstens {times}-mal vor.",
        "a colour occurs at most {times} times here.";
}
