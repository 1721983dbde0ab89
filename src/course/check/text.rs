use crate::dialogue::{Text, texts};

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
        "Die Lagen, auf die es bei den offenen Anforderungen ankommt, traten nicht ein.",
        "the situations that the open requirements are about did not occur.";
    time_limit(minutes: u64) =>
        "Die Zeitgrenze von {minutes} Minuten hat die Prüfung beendet.",
        "The time limit of {minutes} minutes has ended the check.";
    suggestion(points: Text, maximum: u32) =>
        "Punktevorschlag: {points} von {maximum}",
        "Suggested points: {points} of {maximum}";
    proof(fault: Text, evidence: Text, expected: Text) =>
        "{fault}\n{evidence}\nErwartet: {expected}",
        "{fault}\n{evidence}\nExpected: {expected}";
    remark(remark: Text) =>
        "Anmerkung: {remark}",
        "Remark: {remark}";
    met(requirement: Text) =>
        "[ok]     {requirement}",
        "[ok]     {requirement}";
    not_met(requirement: Text) =>
        "[FEHLER] {requirement}",
        "[FAULT]  {requirement}";
    not_reached(requirement: Text) =>
        "[offen]  {requirement}",
        "[open]   {requirement}";
    unchecked() =>
        "Nicht geprüft: die Programmiersprache, der Quelltext, und wer ihn schrieb.",
        "Not checked: the programming language, the source code, and who wrote it.";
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
    crashed(signal: &str) =>
        "Das Programm ist abgestürzt, mit dem Signal {signal}.",
        "the program crashed, with the signal {signal}.";
    spins(seconds: u64) =>
        "Das Programm rechnet seit {seconds} s ohne Antwort: eine Endlosschleife?",
        "the program has computed for {seconds} s without a reply: an endless loop?";
    ends_with_an_error() =>
        "Das Programm bricht mitten im Spiel mit einem Fehler ab.",
        "the program breaks off with an error in the middle of the game.";
    floods() =>
        "Das Programm schreibt endlos, ohne eine Eingabe zu lesen.",
        "the program prints without end, and reads no input.";
    no_reply() =>
        "Das Programm wartet auf die nächste Eingabe, ohne zu antworten.",
        "the program waits for the next input without replying.";
    asks_nothing() =>
        "Das Programm endet, ohne eine Eingabe zu lesen.",
        "the program ends without reading any input.";
    expected_a_question() =>
        "Es stellt seine erste Frage und wartet auf die Antwort.",
        "it asks its first question, and waits for the answer.";
    expected_a_reply() =>
        "Es antwortet und wartet dann auf die nächste Eingabe oder endet.",
        "it replies, and then waits for the next input or ends.";
    cause_missing_address() =>
        "Wahrscheinliche Ursache: Bei scanf fehlt das & vor der Variablen.",
        "Likely cause: in scanf, the & before the variable is missing.";
    cause_reads_ahead() =>
"Wahrscheinliche Ursache: scanf(\"%d\\n\") liest weiter, bis die nächste Zahl
kommt; richtig ist scanf(\"%d\"). Oder ein eigener Puffer wird nicht geleert.",
"Likely cause: scanf(\"%d\\n\") reads on until the next number comes; it should
be scanf(\"%d\"). Or a buffer of the program's own is not flushed.";
}

// Where the check got lost
texts! {
    lost(reason: Text, dialogue: Text) =>
        "{reason}\n{dialogue}\nDas beweist keinen Fehler.",
        "{reason}\n{dialogue}\nThat proves no fault.";
    advise_the_sample() =>
        "Den Wortlaut des Musters (spiel bits, spiel muenzen) versteht die Prüfung immer.",
        "The check always understands the sample's wording (spiel bits, spiel coins).";
    advise_first_lines() =>
        "Antworten vor dem Spiel können Sie mit --vorab ZEILE nennen.",
        "You can give the answers before the game with --first LINE.";
    not_shown_twice() =>
        "Dies war vielleicht Zufall, denn allein wiederholt kam es nicht wieder.",
        "this may have been an accident, because it did not come back when replayed alone.";
    doubted(reason: Text, evidence: Text) =>
        "{reason}\nFalls nicht, ist dies ein Fehler: {evidence}",
        "{reason}\nIf not, this is a fault: {evidence}";
    not_attempted() =>
        "Das Programm löst vielleicht eine andere Aufgabe, oder startet hier nicht.",
        "the program may be for another task, or may be unable to start here.";
    guessed_a_setting() =>
"Eine geratene Antwort hat vielleicht die Regeln geändert. Nennen Sie
die Antworten vor dem Spiel mit --vorab ZEILE.",
"an answer that was guessed may have changed the rules. Give the
answers before the game with --first LINE.";
    cannot_follow() =>
        "Die Prüfung kann dem Programm hier nicht sicher folgen.",
        "the check cannot follow the program here for sure.";
    no_way_in() =>
        "Die Prüfung findet keinen Weg zu einem Spiel, das sie versteht.",
        "the check finds no way to a game that it understands.";
    does_not_start() =>
        "Das Programm endet mit einem Fehler, bevor es etwas fragt.",
        "the program ends with an error before it asks anything.";
    killed() =>
        "Das Programm wurde von außen beendet.",
        "the program was killed from outside.";
    out_of_time() =>
        "Die Zeit für die Prüfung ist hier abgelaufen.",
        "the time for the check has run out here.";
    stalled() =>
        "Das Programm kommt nicht weiter; vielleicht ist der Rechner überlastet.",
        "the program gets no further; perhaps the machine is overloaded.";
}
