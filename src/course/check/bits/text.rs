use crate::dialogue::{Text, texts};

// The requirements
texts! {
    must_hint() =>
        "Jeder falsche Versuch bekommt den richtigen Hinweis.",
        "Every wrong guess gets the right hint.";
    must_end_on_secret() =>
        "Das Spiel endet genau dann, wenn die Zahl erraten ist.",
        "The game ends just when the number has been guessed.";
    must_count() =>
        "Am Ende steht die Anzahl der Versuche.",
        "The game ends with the number of guesses.";
    must_draw_the_number() =>
        "Die Zahl wird zufällig aus 0 bis 255 gewählt.",
        "The number is drawn by chance from 0 to 255.";
    must_draw_the_operation() =>
        "UND, ODER und XOR kommen alle vor.",
        "AND, OR and XOR all occur.";
    must_keep_the_secret() =>
        "Zahl und Operation bleiben geheim.",
        "The number and the operation stay secret.";
    passed(games: usize, secrets: usize) =>
        "In {games} Spielen mit {secrets} verschiedenen Zahlen stimmte alles.",
        "all was right in {games} games with {secrets} different numbers.";
}

// Hints
texts! {
    no_hint(guess: u8) =>
        "Auf den falschen Versuch {guess} muss ein Hinweis folgen.",
        "the wrong guess {guess} must get a hint.";
    hints_tell_nothing() =>
        "Auf jeden Versuch muss ein Hinweis folgen, der von ihm abhängt.",
        "every guess must get a hint that depends on it.";
    expected_a_hint() =>
        "die Anzahl der Einsen, etwa so: Hinweis fuer 17: 1",
        "the number of ones, as in: Hinweis fuer 17: 1";
    hint_not_found() =>
        "Die Prüfung findet den Hinweis nicht (auf dem Blatt: Hinweis fuer 17: 1).",
        "the check cannot find the hint (on the sheet: Hinweis fuer 17: 1).";
    hints_contradict() =>
        "Die Hinweise passen zu keiner Zahl von 0 bis 255 samt Operation.",
        "the hints fit no number from 0 to 255 with one operation.";
    expected_hints(guess: u8, possible: &str, given: i64) =>
        "als Hinweis für {guess} nicht {given}; möglich ist hier nur: {possible}",
        "as the hint for {guess}, not {given}; here it can only be: {possible}";
    cause_of_constant_hints() =>
        "Falls der Hinweis immer gleich ist: Zählt das Programm die Einsen im Ergebnis?",
        "If the hint is always the same: does the program count the ones in the result?";
    cause_seven_bits() =>
        "Wahrscheinliche Ursache: Es werden nur 7 der 8 Bits gezählt.",
        "Likely cause: only 7 of the 8 bits are counted.";
    cause_zeros() =>
        "Wahrscheinliche Ursache: Es werden die Nullen gezählt statt der Einsen.",
        "Likely cause: the zeros are counted instead of the ones.";
    cause_not_counted() =>
        "Wahrscheinliche Ursache: Das Ergebnis wird ausgegeben, nicht seine Einsen.",
        "Likely cause: the result is printed, not the number of its ones.";
    cause_logical_operator() =>
        "Wahrscheinliche Ursache: || oder && statt | oder &; das ergibt immer 1.",
        "Likely cause: || or && instead of | or &, which always gives 1.";
    cause_new_operation() =>
        "Wahrscheinliche Ursache: Die Operation wird während des Spiels neu gewählt.",
        "Likely cause: the operation is drawn anew during the game.";
}

// The ending
texts! {
    ends_too_early() =>
        "Das Spiel endet, obwohl die Zahl nicht erraten ist.",
        "the game ends although the number has not been guessed.";
    expected_no_end(guess: u8) =>
        "die nächste Frage, denn nach diesen Hinweisen kann {guess} nicht die Zahl sein.",
        "the next question, because after these hints {guess} cannot be the number.";
    expected_more_guesses(games: usize) =>
        "ein Hinweis und die nächste Frage. Alle {games} Spiele endeten so früh.",
        "a hint and the next question. All {games} games ended this early.";
    does_not_end(number: u8) =>
        "Das Spiel geht weiter, obwohl {number} die Zahl sein muss.",
        "the game goes on although {number} must be the number.";
    expected_the_end(guess: u8) =>
        "das Ende, denn zu diesen Hinweisen passt von 0 bis 255 nur die {guess}.",
        "the end, because from 0 to 255 only {guess} fits these hints.";
    never_ends() =>
        "Keine der Zahlen von 0 bis 255 beendet das Spiel.",
        "none of the numbers from 0 to 255 ends the game.";
    expected_an_end() =>
        "das Ende, sobald die geheime Zahl geraten ist.",
        "the end, as soon as the secret number has been guessed.";
    expected_a_first_guess() =>
        "die Frage nach dem ersten Versuch, auch wenn die geheime Zahl 0 ist.",
        "the question for the first guess, even if the secret number is 0.";
    wrong_count() =>
        "Am Ende muss die richtige Anzahl der Versuche stehen.",
        "the game must end with the right number of guesses.";
    expected_count(guesses: i64) =>
        "{guesses} Versuche; der richtige zählt mit.",
        "{guesses} guesses; the right one counts too.";
    count_not_found() =>
        "Die Prüfung findet am Ende die Anzahl aller Versuche nicht.",
        "the check cannot find the number of all guesses at the end.";
}

// The secret
texts! {
    constant_number() =>
        "Die geheime Zahl muss von Spiel zu Spiel wechseln.",
        "the secret number must change from game to game.";
    few_numbers(different: usize) =>
        "Es kommen nur {different} verschiedene geheime Zahlen vor.",
        "only {different} different secret numbers occur.";
    never_within(least: u8, most: u8) =>
        "Die geheime Zahl liegt nie im Bereich von {least} bis {most}.",
        "the secret number is never in the range from {least} to {most}.";
    never_is(number: u8) =>
        "Die geheime Zahl ist nie {number}.",
        "the secret number is never {number}.";
    never_won_by(starts: usize, number: u8) =>
        "  In {starts} Spielen war {number} kein einziges Mal richtig.",
        "  In {starts} games, {number} was not right a single time.";
    draws_within(least: u8, most: u8) =>
        "Die Zahl ist zufällig; gesehen wurden Zahlen von {least} bis {most}.",
        "The number is drawn by chance; numbers from {least} to {most} were seen.";
    above_255() =>
        "Die geheime Zahl liegt hier über 255: Keine von 0 bis 255 ist richtig.",
        "the secret number is above 255 here: none from 0 to 255 is right.";
    expected_a_byte() =>
        "eine Zahl von 0 bis 255, etwa durch rand() % 256.",
        "a number from 0 to 255, as with rand() % 256.";
    bit_is_never(weight: u32, value: u8) =>
        "In der geheimen Zahl ist das Bit mit dem Wert {weight} nie {value}.",
        "in the secret number, the bit that is worth {weight} is never {value}.";
    numbers_seen(games: usize, least: u8, most: u8) =>
        "  In {games} Spielen war die kleinste Zahl {least} und die größte {most}.",
        "  In {games} games the least number was {least} and the greatest {most}.";
    expected_all_numbers(draws: usize) =>
"jede Zahl von 0 bis 255, etwa durch rand() % 256. Bloßer Zufall ergibt so
etwas bei {draws} Ziehungen seltener als einmal in 10000 Prüfungen.",
"any number from 0 to 255, as with rand() % 256. In {draws} draws, mere chance
gives this in fewer than one check in 10000.";
    cause_no_seed() =>
        "Fehlt zu Beginn ein srand(time(NULL))?",
        "Is srand(time(NULL)) missing at the start?";
    operation_missing(missing: Text) =>
        "Alle drei Operationen müssen vorkommen; es fehlt: {missing}.",
        "all three operations must occur; missing: {missing}.";
    operations_seen(and: usize, or: usize, xor: usize) =>
        "  Spiele mit UND: {and}, mit ODER: {or}, mit XOR: {xor}",
        "  games with AND: {and}, with OR: {or}, with XOR: {xor}";
    expected_all_operations(draws: usize) =>
"jede in etwa einem Drittel der Spiele. Dass eine bei {draws} Ziehungen nur
zufällig fehlt, kommt seltener vor als einmal in 10000 Prüfungen.",
"each in about a third of the games. That one is missing from {draws} draws
by mere chance happens in fewer than one check in 10000.";
    tells_the_secret(word: &str) =>
        "Das Programm verrät sein Geheimnis vorab: {word}.",
        "the program gives its secret away beforehand: {word}.";
    expected_secrecy(games: usize) =>
        "nur Hinweise. In allen {games} Spielen stand das Geheimnis an dieser Stelle.",
        "only hints. In all {games} games the secret stood at this place.";
    spins_on_a_letter() =>
        "Auf die Eingabe x läuft das Programm endlos; das Blatt verlangt hier nichts.",
        "on the input x the program runs for ever; the sheet asks nothing here.";
}
