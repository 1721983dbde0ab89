//! Rating a guess, tips and the review.

use crate::dialogue::{Text, texts};

texts! {
    splits(guess: &str) =>
        "So viele Codes blieben nach {guess} bei jeder Antwort:",
        "This many codes would be left by {guess} with each answer:";
    part(answer: Text, count: Text) =>
        "  {answer}: {count}",
        "  {answer}: {count}";
    rating(parts: Text, largest: Text) =>
        "Teile: {parts}\nGrößter Teil: {largest}",
        "Parts: {parts}\nLargest part: {largest}";
    may_be_right() =>
        "Dieser Vorschlag kann die Lösung sein.",
        "This guess may be the solution.";
    cannot_be_right() =>
        "Dieser Vorschlag kann nicht die Lösung sein.",
        "This guess cannot be the solution.";
    best_guess(strategy: Text, guess: &str, parts: Text, largest: Text) =>
        "Am besten nach {strategy} ist {guess} (Teile {parts}, der größte {largest}).",
        "The best by {strategy} is {guess} (parts {parts}, the largest {largest}).";
    tip(guess: &str, largest: Text) =>
        "Tipp: {guess} (danach schlimmstenfalls noch möglich: {largest})",
        "Tip: {guess} (still possible after it, at worst: {largest})";
    review_follows() =>
        "Die Auswertung folgt nach dem Spiel.",
        "The review follows after the game.";
    review_heading() =>
        "Auswertung; der beste Vorschlag lässt schlimmstenfalls am wenigsten übrig:",
        "Review; the best guess is the one that leaves the fewest codes at worst:";
    reviewed(number: usize, guess: &str, possible: Text, left: Text) =>
        "{number:>3}. {guess} {possible}. Danach übrig: {left}",
        "{number:>3}. {guess} {possible}. Left after it: {left}";
    could_be_right() =>
        "konnte die Lösung sein",
        "could have been the secret";
    could_not_be_right() =>
        "konnte nicht die Lösung sein",
        "could not have been the secret";
    would_have_left(best: &str, left: Text, largest: Text) =>
        "     Am besten war {best}. Danach übrig: {left}, schlimmstenfalls {largest}",
        "     The best was {best}. Left after it: {left}, at worst {largest}";
}
