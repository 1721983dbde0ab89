use crate::dialogue::{Text, texts};

texts! {
    summary() =>
        "Ihr Programm gegen alle Fälle: pruefung bits",
        "Your program against every case: exam bits";
    rules() =>
"Eine Prüfung lässt Ihr Programm jeden möglichen Fall spielen, gemischt:
  pruefung bits         768 Spiele mit je höchstens 10 Versuchen
  pruefung geheimcode   1296 Spiele mit je höchstens 6 Versuchen
Nach denselben Hinweisen muss es immer denselben Vorschlag machen; sonst ist es
keine Strategie. Fünf ungültige Eingaben in Folge beenden die Prüfung.
Schlüssel: token=... trägt das Ergebnis ins Notenbuch ein; ohne ihn üben Sie.",
"An exam has your program play every possible case, in shuffled order:
  exam bits         768 games of at most 10 guesses each
  exam secretcode   1296 games of at most 6 guesses each
After the same hints it must always make the same guess; otherwise it is not a
strategy. Five invalid inputs in a row end the exam.
Key: token=... enters the result in the gradebook. Without a token you practise.";
    subjects() =>
        "erlaubt sind pruefung bits und pruefung geheimcode.",
        "expected exam bits or exam secretcode.";
    no_gradebook() =>
        "hier wird kein Notenbuch geführt; ohne token= können Sie üben.",
        "no gradebook is kept here; without token= you can practise.";
    no_seed() =>
        "eine Prüfung mit token= erlaubt kein seed=.",
        "an exam with token= takes no seed=.";
    unknown_token() =>
        "unbekanntes Token; erlaubt ist das Token von Ihrem Tutor, oder keines zum Üben.",
        "unknown token; expected the token from your tutor, or none for practice.";
    token_unchecked() =>
        "Das Notenbuch ist gerade nicht lesbar; ich versuche es am Ende noch einmal.",
        "The gradebook cannot be read just now; I will try again at the end.";
    game(number: usize, games: usize) =>
        "Spiel {number} von {games}",
        "Game {number} of {games}";
    no_giving_up() =>
        "in der Prüfung sind nur Vorschläge erlaubt; menue oder ende bricht sie ab.",
        "only guesses are allowed in an exam; menu or quit abandons it.";
    passed(games: usize, total: u32, maximum: u32, best_total: u32, best_maximum: u32) =>
        "Bestanden: {games} Spiele, Summe {total}, Maximum {maximum} (bestmöglich: {best_total} und {best_maximum})",
        "Passed: {games} games, total {total}, maximum {maximum} (best possible: {best_total} and {best_maximum})";
    failed(game: usize, reason: Text) =>
        "Nicht bestanden: In Spiel {game} {reason}",
        "Not passed: in game {game}, {reason}";
    too_many_guesses(guesses: usize) =>
        "haben {guesses} Versuche nicht gereicht.",
        "{guesses} guesses were not enough.";
    not_a_strategy(turn: usize, now: &str, game: u16, earlier: &str) =>
"war Versuch {turn} {now}, in Spiel {game} nach denselben Hinweisen aber {earlier}.
Eine Strategie rät nach denselben Hinweisen immer gleich: ohne Zufall und ohne
Wissen aus früheren Spielen.",
"guess {turn} was {now}, but after the same hints in game {game} it was {earlier}.
A strategy always makes the same guess after the same hints: without chance, and
without knowledge from earlier games.";
    too_many_refusals(refusals: u32) =>
        "kamen {refusals} ungültige Eingaben in Folge.",
        "{refusals} inputs in a row were invalid.";
    turn(number: usize, guess: &str, hint: Text) =>
        "  Versuch {number:>2}: {guess:>4}  {hint}",
        "  Guess {number:>2}: {guess:>4}  {hint}";
    ones(ones: u8) =>
        "Hinweis {ones}",
        "hint {ones}";
    right() =>
        "richtig",
        "correct";
    replay(start_line: Text) =>
        "Zum Nachspielen: {start_line}",
        "To replay it: {start_line}";
    replay_bits(number: u8, operation: Text) =>
        "bits zahl={number} op={operation}",
        "bits number={number} op={operation}";
    replay_code(code: &str) =>
        "geheimcode code={code}",
        "secretcode code={code}";
    stored() =>
        "Gespeichert.",
        "Saved.";
    token_gone() =>
        "Nicht gespeichert: Das Notenbuch kennt Ihr Token nicht. Bitte fragen Sie Ihren Tutor.",
        "Not saved: the gradebook does not know your token. Please ask your tutor.";
    not_stored() =>
        "Nicht gespeichert: Das Notenbuch ist gerade nicht beschreibbar. Bitte sagen Sie es Ihrem Tutor, und wiederholen Sie die Prüfung später.",
        "Not saved: the gradebook cannot be written just now. Please tell your tutor, and repeat the exam later.";
}
