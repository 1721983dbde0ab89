use crate::dialogue::{Text, texts};

texts! {
    summary() =>
        "Prüft Ihre Lösung zum Übungsblatt; mehr: hilfe pruefung",
        "Checks your solution to the sheet; more: help exam";
    rules(exams: Text, tasks: Text) =>
"Eine Prüfung probiert an Ihrer Lösung jeden möglichen Fall aus:
{exams}
Eine Strategie muss nach denselben Hinweisen immer denselben Vorschlag machen;
fünf ungültige Eingaben in Folge beenden ihre Prüfung.
Mit token=... kommt das Ergebnis ins Notenbuch; ohne Token üben Sie.
Ohne Netzwerkcode, im Terminal, prüft spiel jede Aufgabe:
{tasks}",
"An exam tries every possible case on your solution:
{exams}
After the same hints, a strategy must always make the same guess; five invalid
inputs in a row end its exam.
With token=... the result enters the gradebook; without a token you practise.
Without network code, in a terminal, spiel checks every task:
{tasks}";
    exam_help(task: Text, help: Text) =>
        "  pruefung {task}: {help}",
        "  exam {task}: {help}";
    games_to_play(games: usize, guesses: usize) =>
        "{games} Spiele, gemischt, mit je höchstens {guesses} Versuchen",
        "{games} games, shuffled, of at most {guesses} guesses each";
    with_program(task: Text) =>
        "spiel pruefung {task} -- ./programm",
        "spiel exam {task} -- ./program";
    with_file(task: Text) =>
        "spiel pruefung {task} --datei automat.txt",
        "spiel exam {task} --file automaton.txt";
    subjects(exams: Text) =>
        "erlaubt sind pruefung {exams}.",
        "expected exam {exams}.";
    needs_a_program(command: Text) =>
        "so geht es: {command}",
        "this is how: {command}";
    switched_off(subject: Text) =>
        "pruefung {subject} ist hier abgeschaltet.",
        "exam {subject} is switched off here.";
    line_break_missing() =>
        "Ihre Eingabe hat noch kein Zeilenende. Fehlt ein \\n, oder ein flush?",
        "Your input has no line break yet. Is a \\n missing, or a flush?";
    only_practice() =>
        "Das war nur eine Übung: Ohne Token kommt nichts ins Notenbuch.",
        "That was only practice: without a token, nothing enters the gradebook.";
    failure_noted() =>
        "Das Notenbuch vermerkt einen Fehlversuch. Sie dürfen es erneut versuchen.",
        "The gradebook notes a failed attempt. You may try again.";
    figures(total: u32, maximum: u32) =>
        "Alle Spiele zusammen brauchten {total} Versuche (Summe), das längste {maximum} (Maximum).",
        "All games together took {total} guesses (total), the longest {maximum} (maximum).";
    other_guess() =>
        "<- hier ein anderer Vorschlag",
        "<- another guess here";
    earlier_game(game: usize, start_line: Text) =>
        "Zum Vergleich Spiel {game} ({start_line}):",
        "Compare game {game} ({start_line}):";
    invalid_lines() =>
        "Ungültig waren in diesem Spiel zuletzt:",
        "The latest invalid lines of this game:";
    invalid_line(line: &str, cause: Text) =>
        "  {line}: {cause}",
        "  {line}: {cause}";
    no_gradebook() =>
        "hier gibt es kein Notenbuch; üben Sie ohne token=.",
        "no gradebook is kept here; without token= you can practise.";
    no_seed() =>
        "eine Prüfung mit token= erlaubt kein seed=.",
        "an exam with token= takes no seed=.";
    unknown_token() =>
        "unbekanntes Token; ohne token= können Sie üben.",
        "unknown token; without token= you can practise.";
    token_unchecked() =>
        "Das Notenbuch ist gerade nicht lesbar; ich versuche es am Ende noch einmal.",
        "The gradebook cannot be read just now; I will try again at the end.";
    game(number: usize, games: usize) =>
        "Spiel {number} von {games}",
        "Game {number} of {games}";
    no_giving_up() =>
        "hier zählen nur Vorschläge; menue oder ende bricht ab.",
        "only guesses count in an exam; menu or quit abandons it.";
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
"war Versuch {turn} der Vorschlag {now}, in Spiel {game} nach denselben Hinweisen aber {earlier}.
Eine Strategie rät nach denselben Hinweisen immer gleich: ohne Zufall und ohne
Wissen aus früheren Spielen.",
"guess {turn} was {now}, but after the same hints in game {game} it was {earlier}.
A strategy always makes the same guess after the same hints: without chance, and
without knowledge from earlier games.";
    too_many_refusals(refusals: usize) =>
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
        "Nicht gespeichert: Ihr Token ist unbekannt. Bitte fragen Sie Ihren Tutor.",
        "Not saved: the gradebook does not know your token. Please ask your tutor.";
    not_stored() =>
        "Nicht gespeichert: Das Notenbuch ist gestört. Bitte sagen Sie es Ihrem Tutor.",
        "Not saved: the gradebook cannot be written just now. Please tell your tutor.";
}

// Deadlines
texts! {
    late(deadline: &str) =>
        "Nach der Frist: Sie endete {deadline}; dafür gibt es keine Punkte.",
        "After the deadline: it ended {deadline}; this earns no points.";
    late_but_passed_before(deadline: &str) =>
        "Nach der Frist: Sie endete {deadline}; Ihr früheres Bestehen zählt.",
        "After the deadline: it ended {deadline}; your earlier pass counts.";
}
