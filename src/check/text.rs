use crate::dialogue::{Text, texts};

pub fn crashed(signal: i32) -> Text {
    let name = signal_hook::low_level::signal_name(signal);
    crashed_by(&name.map_or_else(|| signal.to_string(), String::from))
}

// Every report
texts! {
    passed(summary: Text) =>
        "Bestanden: {summary}",
        "Passed: {summary}";
    failed(evidence: Text) =>
        "Nicht bestanden: {evidence}",
        "Not passed: {evidence}";
    further_fault(evidence: Text) =>
        "Außerdem: {evidence}",
        "Moreover: {evidence}";
    unjudged(reason: Text) =>
        "Nicht beurteilt: {reason}",
        "Not judged: {reason}";
    not_all_seen() =>
        "Die Prüfung hat nicht alle Anforderungen sehen können.",
        "the check could not see every requirement.";
    suggestion(points: Text, maximum: u32) =>
        "Punktevorschlag: {points} von {maximum}",
        "Suggested points: {points} of {maximum}";
    must_pass_the_exam() =>
        "Die Lösung besteht die Prüfung.",
        "The solution passes the exam.";
    proof(fault: Text, evidence: Text, expected: Text) =>
        "{fault}\n{evidence}\nErwartet: {expected}",
        "{fault}\n{evidence}\nExpected: {expected}";
    remark(remark: Text) =>
        "Anmerkung: {remark}",
        "Remark: {remark}";
    unchecked(what: Text) =>
        "Nicht geprüft: {what}",
        "Not checked: {what}";
    author_unseen() =>
        "die Programmiersprache, der Quelltext, und wer ihn geschrieben hat.",
        "the programming language, the source code, and who wrote it.";
    not_recorded() =>
        "Nicht gespeichert: Eine abgebrochene Prüfung kommt nicht ins Notenbuch.",
        "Not saved: an exam that is broken off does not enter the gradebook.";
    input_line(line: &str) =>
        "  Eingabe  > {line}",
        "  input   > {line}";
    output_line(line: &str) =>
        "  Programm < {line}",
        "  program < {line}";
    error_line(line: &str) =>
        "  stderr   < {line}",
        "  stderr  < {line}";
    gap() =>
        "  ...",
        "  ...";
    now_waiting() =>
        "  (Das Programm wartet jetzt auf eine Eingabe.)",
        "  (The program is now waiting for input.)";
    now_exited(code: i32) =>
        "  (Das Programm hat sich mit Exit-Code {code} beendet.)",
        "  (The program has ended with exit code {code}.)";
}

// What any program can get wrong
texts! {
    crashed_by(signal: &str) =>
        "Das Programm ist abgestürzt, mit dem Signal {signal}.",
        "the program crashed, with the signal {signal}.";
    computes(seconds: u64) =>
        "Das Programm rechnet seit {seconds} s ohne Antwort: eine Endlosschleife?",
        "the program has computed for {seconds} s without a reply: an endless loop?";
    sleeps(seconds: u64) =>
        "Das Programm tut seit {seconds} s nichts, liest aber auch keine Eingabe.",
        "the program has done nothing for {seconds} s, and reads no input either.";
    floods() =>
        "Das Programm schreibt endlos, ohne eine Eingabe zu lesen.",
        "the program prints without end, and reads no input.";
    does_not_read() =>
        "Das Programm liest seine Eingabe nicht.",
        "the program does not read its input.";
    too_slow() =>
        "Das Programm schafft in der ganzen Prüfzeit kein einziges Spiel.",
        "the program does not finish one game in the time of the check.";
    must_ask() =>
        "Das Programm endet, ohne eine Eingabe zu lesen.",
        "the program ends without reading any input.";
    expected_a_question() =>
        "Es stellt seine erste Frage und wartet auf die Antwort.",
        "it asks its first question, and waits for the answer.";
    expected_a_reply() =>
        "Es antwortet zügig und wartet dann auf die nächste Eingabe oder endet.",
        "it replies promptly, and then waits for the next input or ends.";
}

// `bits-programm`
texts! {
    bits_passed(games: usize) =>
        "In {games} Spielen stimmten alle Hinweise, das Ende und die Versuchszahl.",
        "in {games} games all hints, the ending and the count were right.";
    operations_seen(and: usize, or: usize, xor: usize) =>
        "  Spiele mit UND: {and}, mit ODER: {or}, mit XOR: {xor}",
        "  games with AND: {and}, with OR: {or}, with XOR: {xor}";
    bits_unseen() =>
        "ob jede Zahl gleich oft vorkommt; rand() % 255 fällt nicht auf.",
        "whether all numbers are equally likely; rand() % 255 would not show.";
    too_few_games(games: usize) =>
        "ob Zahl und Operation genug wechseln; Zeit war für {games} Spiele.",
        "whether number and operation vary enough; time allowed {games} games.";
    only_small_secrets(games: usize, largest: u8) =>
        "In {games} Spielen war keine Zahl größer als {largest}; reicht sie bis 255?",
        "in {games} games no number exceeded {largest}; do they go up to 255?";
    other_opening() =>
        "Auf dem Blatt beginnt das Spiel mit \"Bitte eine Zahl (0-255) raten: \"",
        "on the sheet the game begins with \"Bitte eine Zahl (0-255) raten: \"";
    other_hint() =>
        "Auf dem Blatt lautet ein Hinweis \"Hinweis fuer 17: 1\"",
        "on the sheet a hint reads \"Hinweis fuer 17: 1\"";
    other_ending() =>
        "Auf dem Blatt endet das Spiel mit \"199 wurde nach 9 Versuchen erraten\"",
        "on the sheet the game ends with \"199 wurde nach 9 Versuchen erraten\"";
    must_hint() =>
        "Auf jeden falschen Versuch muss ein Hinweis folgen.",
        "every wrong guess must get a hint.";
    expected_a_hint(guess: u8) =>
        "die Anzahl der Einsen, etwa so: Hinweis fuer {guess}: 3",
        "the number of ones, as in: Hinweis fuer {guess}: 3";
    must_fit() =>
        "Die Hinweise passen zu keiner Zahl von 0 bis 255 samt Operation.",
        "the hints fit no number from 0 to 255 with one operation.";
    expected_hints(guess: u8, possible: &str, given: i64) =>
        "als Hinweis für {guess} nicht {given}; möglich ist hier nur: {possible}",
        "as the hint for {guess}, not {given}; here it can only be: {possible}";
    must_end_on_secret() =>
        "Das Spiel muss genau dann enden, wenn die Zahl erraten ist.",
        "the game must end just when the number has been guessed.";
    expected_no_end(guess: u8) =>
        "ein Hinweis, denn nach diesen Hinweisen kann {guess} nicht die Zahl sein.",
        "a hint, because after these hints {guess} cannot be the number.";
    expected_the_end(guess: u8) =>
        "das Ende, denn zu diesen Hinweisen passt von 0 bis 255 nur die {guess}.",
        "the end, because from 0 to 255 only {guess} fits these hints.";
    expected_more_guesses(games: usize) =>
        "ein Hinweis und die nächste Frage. {games} Spiele endeten beim ersten Versuch.",
        "a hint and the next question. {games} games ended at the first guess.";
    usual_causes() =>
"Häufige Ursachen: Operation oder Zahl wird bei jedem Versuch neu gewählt;
|| oder && statt | oder &; nur 7 Bits gezählt; die Zahl liegt über 255.",
"Usual causes: the operation or the number is drawn anew for each guess;
|| or && instead of | or &; only 7 bits counted; the number is above 255.";
    must_count() =>
        "Am Ende muss die richtige Anzahl der Versuche stehen.",
        "the game must end with the right number of guesses.";
    expected_count(guesses: usize) =>
        "{guesses} Versuche; der richtige zählt mit.",
        "{guesses} guesses; the right one counts too.";
    game_ending(number: usize, ending: Text) =>
        "Spiel {number}:\n{ending}",
        "Game {number}:\n{ending}";
    must_vary() =>
        "Die geheime Zahl muss von Spiel zu Spiel wechseln.",
        "the secret number must change from game to game.";
    expected_other_secrets(games: usize, number: u8) =>
"eine neue Zufallszahl, doch in {games} verschiedenen Sekunden war es immer {number}.
Fehlt zu Beginn ein srand(time(NULL))?",
"a new random number, but in {games} different seconds it was always {number}.
Is srand(time(NULL)) missing at the start?";
    must_use_all(missing: Text) =>
        "Alle drei Operationen müssen vorkommen; es fehlt: {missing}.",
        "all three operations must occur; missing: {missing}.";
    expected_all_operations(games: usize) =>
"jede in etwa einem Drittel der Spiele. Dass eine in {games} Spielen nur
zufällig fehlt, kommt seltener vor als einmal in 10000 Prüfungen.",
"each in about a third of the games. That one is missing from {games} games
by mere chance happens in fewer than one check in 10000.";
}

// `bits-ersatz`
texts! {
    fallback_passed(histories: usize, longest: usize) =>
        "Die Zahl passte bei {histories} Verläufen mit 0 bis {longest} Hinweisen.",
        "the number fitted {histories} histories of 0 to {longest} hints.";
    longer_histories(longest: usize) =>
        "Verläufe mit mehr als {longest} Hinweisen; dafür reichte die Zeit nicht.",
        "histories of more than {longest} hints; there was no time for them.";
    must_fit_all(number: u8) =>
        "Die Zahl darf keinem Hinweis widersprechen; {number} tut es.",
        "the number must contradict no hint, but {number} does.";
    must_name_a_number() =>
        "Die letzte Zahl der Ausgabe muss von 0 bis 255 reichen.",
        "the last number in the output must be from 0 to 255.";
    must_stop_at_the_end() =>
        "Am Ende der Eingabe (^D) muss das Programm antworten und enden.",
        "at the end of its input (^D) the program must answer and end.";
    other_hint_under(operation: Text, number: u8, guess: u8, would: u8, given: u8) =>
        "Mit {operation} gäbe {number} für {guess} den Hinweis {would}, nicht {given}.",
        "With {operation}, {number} would give {guess} the hint {would}, not {given}.";
    already_guessed(operation: Text, number: u8) =>
        "Mit {operation}: {number} wurde schon geraten und war falsch.",
        "With {operation}: {number} has been guessed, and was wrong.";
    expected_one_of(count: usize, examples: &str) =>
        "eine passende Zahl. Es gibt {count}, darunter: {examples}",
        "a number that fits. There are {count}, among them: {examples}";
}

// `muenzen-programm`
texts! {
    coins_passed(games: usize) =>
        "In {games} Spielen hielt sich das Programm an alle Regeln.",
        "in {games} games the program kept all the rules.";
    met(requirement: Text) =>
        "[ok]     {requirement}",
        "[ok]     {requirement}";
    not_met(requirement: Text) =>
        "[FEHLER] {requirement}",
        "[FAULT]  {requirement}";
    not_reached(requirement: Text) =>
        "[offen]  {requirement}",
        "[open]   {requirement}";
    must_take_the_count() =>
        "Feature 1: Es wird mit der eingegebenen Anzahl Münzen gespielt.",
        "Feature 1: the game is played with the number of coins entered.";
    must_ask_who_begins() =>
        "Feature 2: Man kann wählen, wer beginnt.",
        "Feature 2: one can choose who begins.";
    must_refuse() =>
        "Feature 3: Ungültige Züge werden abgelehnt, und nur diese.",
        "Feature 3: invalid moves are refused, and only those.";
    must_move_legally() =>
        "Der Computer muss 1 bis 3 der vorhandenen Münzen nehmen.",
        "The computer must take 1 to 3 of the coins that are there.";
    must_name_the_winner() =>
        "Gewinnen muss, wer die letzte Münze nimmt.",
        "Whoever takes the last coin must win.";
    expected_coins(coins: u32) =>
        "Auf dem Tisch liegen jetzt {coins}, und der Spieler ist am Zug.",
        "there are now {coins} on the table, and it is the player's turn.";
    expected_who_begins() =>
        "nach der Anzahl: Wer beginnt, Spieler oder Computer? (S/C)",
        "after the number: Who begins, player or computer? (P/C)";
    expected_player_first() =>
        "Der Spieler zieht zuerst.",
        "the player moves first.";
    expected_computer_first() =>
        "Der Computer zieht zuerst und sagt es, etwa: Ich nehme 2 Münzen.",
        "the computer moves first and says so, as in: I take 2 coins.";
    expected_refusal(take: i64, coins: u32) =>
        "{take} wird abgelehnt, es bleiben {coins}, und die Frage kommt noch einmal.",
        "{take} is refused, {coins} remain, and the question is asked again.";
    expected_acceptance(take: u32, coins: u32) =>
        "{take} von {coins} zu nehmen ist erlaubt; dann kommt etwa: Ich nehme 2 Münzen.",
        "taking {take} of {coins} is allowed; then comes, say: I take 2 coins.";
    expected_legal_move(coins: u32, most: u32, take: i64) =>
        "Von {coins} nimmt der Computer 1 bis {most}, nicht {take}.",
        "of {coins}, the computer takes 1 to {most}, not {take}.";
    expected_play_to_go_on(coins: u32) =>
        "Das Spiel geht weiter, denn auf dem Tisch liegen noch {coins}.",
        "the game goes on, because there are still {coins} on the table.";
    expected_player_wins() =>
        "Sie haben gewonnen! Denn der Spieler hat die letzte Münze genommen.",
        "You have won! For the player has taken the last coin.";
    expected_computer_wins() =>
        "Ich habe gewonnen! Denn der Computer hat die letzte Münze genommen.",
        "I have won! For the computer has taken the last coin.";
    plays_weakly() =>
        "Der Computer verschenkt sichere Siege; das Blatt erlaubt das.",
        "the computer gives sure wins away; the sheet allows that.";
    refuses_small_piles() =>
        "Spiele mit sehr wenigen Münzen lehnt es ab; sie blieben ungeprüft.",
        "it refuses games with very few coins, so those were not checked.";
    too_few_coin_games(games: usize, planned: usize) =>
        "weitere Spiele; die Zeit reichte für {games} von {planned}.",
        "further games; time allowed {games} of {planned}.";
    winner_unclear() =>
        "wer gewinnt, wo am Ende weder gewonnen noch verloren steht.",
        "who wins, where the last words say neither won nor lost.";
    coins_unseen() =>
        "Feature 4, und Eingaben, die keine Zahlen sind.",
        "feature 4, and input that is not a number.";
}

// A strategy
texts! {
    ended_early(code: i32) =>
        "Das Programm endet mitten in der Prüfung, mit Exit-Code {code}.",
        "the program ends in the middle of the exam, with exit code {code}.";
    waits_without_a_guess() =>
        "Das Programm wartet auf Eingabe, ohne einen Vorschlag zu machen.",
        "the program waits for input without making a guess.";
    no_line_break(guess: &str) =>
        "Hinter dem Vorschlag {guess} fehlt der Zeilenumbruch.",
        "the guess {guess} lacks its line break.";
    must_only_guess(line: &str) =>
        "{line} ist ein Befehl; in der Prüfung zählen nur Vorschläge.",
        "{line} is a command; in an exam, only guesses count.";
    expected_a_guess() =>
"auf jede Frage eine Zeile mit dem Vorschlag, samt Zeilenumbruch (\\n),
bis die Eingabe endet. Ein eigener Puffer muss danach geleert werden (flush).",
"for each question one line with the guess and a line break (\\n), until
the input ends. A buffer of the program's own must then be flushed.";
}

// A file with an automaton
texts! {
    in_line(number: u32, cause: Text) =>
        "Zeile {number}: {cause}",
        "line {number}: {cause}";
    in_file(cause: Text) =>
        "{cause}",
        "{cause}";
    file_too_large(mebibytes: usize) =>
        "Die Datei darf höchstens {mebibytes} MiB groß sein.",
        "the file may hold at most {mebibytes} MiB.";
    bad_xml() =>
        "die JFLAP-Datei ist hier beschädigt.",
        "the JFLAP file is damaged here.";
    not_a_finite_automaton() =>
        "die JFLAP-Datei muss vom Typ \"Finite Automaton\" sein.",
        "the JFLAP file must be of the type \"Finite Automaton\".";
    too_many_parts(most: usize) =>
        "die JFLAP-Datei hat mehr als {most} Zustände und Übergänge.",
        "the JFLAP file has more than {most} states and transitions.";
}
