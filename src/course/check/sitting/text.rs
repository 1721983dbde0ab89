use crate::dialogue::{Text, texts};

texts! {
    must_pass_the_exam() =>
        "Die Lösung besteht die Prüfung.",
        "The solution passes the exam.";
    not_recorded() =>
        "Nicht gespeichert: Eine abgebrochene Prüfung kommt nicht ins Notenbuch.",
        "Not saved: an exam that is broken off does not enter the gradebook.";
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
    guess_not_found() =>
        "Keine Zeile des Programms besteht nur aus einem Vorschlag.",
        "no line of the program's consists of a guess alone.";
    reads_only_numbers() =>
        "Das Programm liest nur Zahlen; eine Strategie bekommt aber ganze Zeilen.",
        "the program reads only numbers, but a strategy gets whole lines.";
    out_of_step() =>
        "Das Programm schreibt mehr Zahlen, als Vorschläge gefragt sind.",
        "the program prints more numbers than guesses are asked for.";
    lost(reason: Text, dialogue: Text) =>
"{reason}
{dialogue}
Das beweist keinen Fehler. So kommen Sie zu einem Urteil: Schreiben Sie je Frage
eine Zeile, in der nur der Vorschlag steht, und Notizen auf stderr.",
"{reason}
{dialogue}
That proves no fault. To get a verdict, print one line with nothing but the
guess for each question, and print notes to stderr.";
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
    unreadable_text(reason: Text) =>
"{reason}
Das beweist keinen Fehler im Automaten. So kann die Prüfung ihn lesen:
  start: q0
  ziel: q9
  q0 kalle q1",
"{reason}
That proves no fault in the automaton. This is how the check can read it:
  start: q0
  goal: q9
  q0 kalle q1";
    unreadable_jflap(reason: Text) =>
"{reason}
Das beweist keinen Fehler im Automaten. Die Prüfung liest einen
\"Finite Automaton\" mit Start- und Endzustand, und mit einem Zug wie kalle
oder k an jedem Pfeil.",
"{reason}
That proves no fault in the automaton. The check reads a \"Finite Automaton\"
with a start and a final state, whose arrows bear moves such as kalle or k.";
    file_too_large(mebibytes: usize) =>
        "Die Datei darf höchstens {mebibytes} MiB groß sein.",
        "the file may hold at most {mebibytes} MiB.";
    bad_xml() =>
        "die JFLAP-Datei ist hier beschädigt.",
        "the JFLAP file is damaged here.";
    not_a_finite_automaton() =>
        "Die JFLAP-Datei enthält keinen endlichen Automaten.",
        "the JFLAP file holds no finite automaton.";
}
