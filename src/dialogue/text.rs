use std::fmt::Display;

use super::{Text, texts};

texts! {
    invalid(reason: Text) =>
        "Ungültige Eingabe: {reason}",
        "Invalid input: {reason}";
    number(least: impl Display, most: impl Display) =>
        "erlaubt ist eine ganze Zahl von {least} bis {most}.",
        "expected a whole number from {least} to {most}.";
    only(number: impl Display) =>
        "erlaubt ist nur {number}.",
        "expected {number}.";
    yes_or_no() =>
        "erlaubt ist J (ja) oder N (nein).",
        "expected Y (yes) or N (no).";
    one_of(words: Text) =>
        "erlaubt sind {words}.",
        "expected one of {words}.";
    unknown_key(name: &str) =>
        "unbekannte Option {name}; hilfe SPIEL nennt alle.",
        "unknown option {name}; help GAME lists them all.";
    repeated_key(key: Text) =>
        "die Option {key} darf nur einmal vorkommen.",
        "the option {key} may be given only once.";
    bad_value(key: Text, value: &str, allowed: Text) =>
        "{key}={value}: {allowed}",
        "{key}={value}: {allowed}";
}
