//! The dialogues.

use crate::dialogue::{Text, texts};

// The computer guesses
texts! {
    my_guess(guess: &str) =>
        "Mein Vorschlag: {guess}",
        "My guess: {guess}";
    ask_occurring() =>
        "Wieviele Buchstaben kommen in der Lösung vor? ",
        "How many letters occur in the solution? ";
    ask_matching() =>
        "Wieviele Buchstaben stimmen überein? ",
        "How many letters match? ";
    more_than_places(places: u8) =>
        "Schwarz und Weiß sind zusammen höchstens {places}.",
        "there are at most {places} black and white pegs together.";
    more_match_than_occur() =>
        "es können nicht mehr übereinstimmen als vorkommen.",
        "no more can match than occur.";
    all_but_one() =>
        "wenn alle vorkommen, kann nicht genau einer falsch stehen.",
        "if all occur, it cannot be that just one is misplaced.";
    too_few_occur(fewest: u8) =>
        "auf diesem Brett kommen immer mindestens {fewest} vor.",
        "at least {fewest} always occur on this board.";
    almost_there() =>
        "Moment mal, hab gleich die richtige Lösung ...",
        "Just a moment, I almost have the solution ...";
    solution(code: &str) =>
        "Sie lautet: {code}",
        "It is: {code}";
    ask_agreed() =>
        "Einverstanden? ",
        "Agreed? ";
    agree_or_not() =>
        "erlaubt ist J (ja), Ok, eine leere Zeile oder N (nein).",
        "expected Y (yes), Ok, an empty line or N (no).";
    giving_up(moves: usize) =>
        "Nach {moves} Zügen gebe ich auf.",
        "After {moves} moves I give up.";
}

// Clues, and mistakes in them
texts! {
    entry(number: usize, clue: Text) =>
        "{number:>3}. {clue}",
        "{number:>3}. {clue}";
    played(guess: &str, answer: Text) =>
        "{guess}: {answer}",
        "{guess}: {answer}";
    occur_and_match(occur: u8, matching: u8) =>
        "vorhanden {occur}, an richtiger Stelle {matching}",
        "present {occur}, in the right place {matching}";
    match_only(matching: u8) =>
        "an richtiger Stelle {matching}",
        "in the right place {matching}";
    either(first: Text, second: Text) =>
        "{first} oder {second}",
        "{first} or {second}";
    is_at(place: u8, symbol: Text) =>
        "an Stelle {place} steht {symbol}",
        "place {place} holds {symbol}";
    is_not_at(place: u8, symbol: Text) =>
        "an Stelle {place} steht nicht {symbol}",
        "place {place} does not hold {symbol}";
    occurs(symbol: &str) =>
        "{symbol} kommt vor",
        "{symbol} occurs";
    does_not_occur(symbol: &str) =>
        "{symbol} kommt nicht vor",
        "{symbol} does not occur";
    occurs_times(symbol: &str, times: u8) =>
        "{symbol} kommt genau {times}-mal vor",
        "{symbol} occurs exactly {times}x";
    occurs_at_least(symbol: &str, times: u8) =>
        "{symbol} kommt mindestens {times}-mal vor",
        "{symbol} occurs at least {times}x";
    occurs_at_most(symbol: &str, times: u8) =>
        "{symbol} kommt höchstens {times}-mal vor",
        "{symbol} occurs at most {times}x";
    only(symbols: &str) =>
        "nur {symbols}",
        "only {symbols}";
    all_different() =>
        "alle verschieden",
        "all different";
    each_at_most(times: u8) =>
        "jede Farbe kommt höchstens {times}-mal vor",
        "each colour occurs at most {times}x";
    contradiction() =>
        "Widerspruch: Dazu passt kein Code. Verzählt, oder etwa geschummelt? ;-)",
        "Contradiction: no code fits all that. A miscount, or are you cheating? ;-)";
    suspects(numbers: &str) =>
        "Verdächtig: {numbers}",
        "Suspect: {numbers}";
    no_single_suspect() =>
        "Verdächtig: keiner allein; mindestens zwei Angaben sind falsch.",
        "Suspect: none alone; at least two entries are wrong.";
    ask_which_move() =>
        "Welchen Zug korrigieren? ",
        "Which move to correct? ";
    ask_real_code() =>
        "Wie lautet Ihre Kombination? ",
        "What is your combination? ";
    wrong_answers(numbers: &str) =>
        "Falsch beantwortet: {numbers}",
        "Answered wrongly: {numbers}";
    should_be(number: usize, clue: Text) =>
        "Eintrag {number} müsste lauten: {clue}",
        "Entry {number} should read: {clue}";
    no_mistakes() =>
        "Das ist genau meine Lösung; alle Antworten waren richtig.",
        "That is just my solution; all answers were right.";
}

// The assistant
texts! {
    ask_command() =>
        "Befehl? ",
        "Command? ";
    about(count: u128) =>
        "etwa {count}",
        "about {count}";
    still_possible(count: Text) =>
        "Noch möglich: {count}",
        "Still possible: {count}";
    at_least(count: usize) =>
        "mindestens {count}",
        "at least {count}";
    in_bulls_and_cows(bulls: u8, cows: u8) =>
        "Gelesen als {bulls}A{cows}B (Bullen {bulls}, Kühe {cows}). Anders gemeint? zurueck, dann mit A und B.",
        "Read as {bulls}A{cows}B (bulls {bulls}, cows {cows}). Meant otherwise? undo, then use A and B.";
    more_codes(count: Text) =>
        "... und {count} weitere",
        "... and {count} more";
    empty_history() =>
        "Noch keine Einträge.",
        "No entries yet.";
    move_again(number: usize, guess: &str) =>
        "Zug {number} war {guess}.",
        "Move {number} was {guess}.";
    places(places: u8) =>
        "erlaubt sind die Stellen 1 bis {places}.",
        "expected a place from 1 to {places}.";
    no_entries_yet() =>
        "es gibt noch keinen Eintrag.",
        "there is no entry yet.";
    too_many_entries(most: usize) =>
        "höchstens {most} Einträge; es gehen zurueck, streiche N.",
        "at most {most} entries; expected undo or delete N.";
    nothing_fits() =>
        "kein Code passt; es gehen zurueck, streiche, korrigiere.",
        "no code fits; expected undo, delete N or correct N.";
    no_solution_yet() =>
        "ja und nein gehen erst, wenn genau ein Code übrig ist.",
        "yes and no work only once exactly one code is left.";
    question_is_open(places: u8) =>
        "erst fehlt noch die Antwort: eine Zahl von 0 bis {places}.",
        "the answer comes first: a number from 0 to {places}.";
    hints_need_the_assistant() =>
        "das ist ein Hinweis und keine Antwort; Hinweise nimmt das Spiel assistent.",
        "that is a hint, not an answer; the game assistant takes hints.";
    not_a_move(number: usize) =>
        "Eintrag {number} ist ein Hinweis; erlaubt ist streiche {number}.",
        "entry {number} is a hint; expected delete {number}.";
}

// The player guesses
texts! {
    ask_guess() =>
        "Ihr Vorschlag? ",
        "Your guess? ";
    hint(guess: &str, answer: Text) =>
        "Hinweis für {guess}: {answer}",
        "Hint for {guess}: {answer}";
    found(code: &str, guesses: u64) =>
        "{code} wurde nach {guesses} Versuchen erraten",
        "{code} was found after {guesses} guesses";
    revealed(code: &str) =>
        "Der Code war {code}.",
        "The code was {code}.";
}

// The analysis
texts! {
    analysis_heading(strategy: Text, codes: u64, opening: &str) =>
        "Strategie {strategy} gegen alle {codes} Codes\nErster Vorschlag: {opening}\nVersuche   Spiele",
        "Strategy {strategy} against all {codes} codes\nFirst guess: {opening}\n Guesses    Games";
    comparison_heading(codes: u64) =>
        "Alle Strategien gegen alle {codes} Codes\nStrategie       Summe  Maximum  Durchschnitt  Erster Vorschlag",
        "All strategies against all {codes} codes\nStrategy        Total  Maximum       Average  First guess";
    comparison_row(strategy: Text, total: u64, maximum: usize, mean: Text, opening: &str) =>
        "{strategy:<12} {total:>8} {maximum:>8} {mean:>13}  {opening}",
        "{strategy:<12} {total:>8} {maximum:>8} {mean:>13}  {opening}";
    seed_to_repeat(seed: u64) =>
        "Derselbe Zufall noch einmal: seed={seed}",
        "The same chance once more: seed={seed}";
    depth_too_small() =>
        "Unmöglich: Keine Strategie kommt hier immer mit so wenigen Versuchen aus.",
        "Impossible: no strategy always gets by with so few guesses here.";
    lookahead_misses_depth() =>
        "Nicht gefunden: vorausschau braucht hier mehr Versuche; vielleicht hilft breite=.",
        "Not found: lookahead needs more guesses here; a larger width= may help.";
    analysis_totals(total: u64, maximum: usize, mean: Text) =>
        "Summe: {total}\nMaximum: {maximum}\nDurchschnitt: {mean}",
        "Total: {total}\nMaximum: {maximum}\nAverage: {mean}";
}
