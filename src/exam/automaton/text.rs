use crate::dialogue::{Text, texts};

texts! {
    help() =>
"Ihr Automat; die Namen der Zustände wählen Sie:
    start: q0       der Startzustand; ebenso ziel: q9 und verboten: q5 q6
    q0 golf q1      ein Übergang, mit allein, samantha, kalle oder golf
    q0 <-golf-> q1  ein Übergang in beide Richtungen
    fertig          das Urteil; liste zeigt alles, zurueck streicht eine Zeile",
"your automaton; you choose the names of the states:
    start: q0       the start state; likewise goal: q9 and forbidden: q5 q6
    q0 golf q1      a transition, with alone, samantha, kalle or golf
    q0 <-golf-> q1  a transition in both directions
    done            the verdict; list shows all, undo takes a line back";
    ask_transition() =>
        "Übergang? ",
        "Transition? ";
    in_line(number: usize, cause: Text) =>
        "Zeile {number}: {cause}",
        "line {number}: {cause}";
    transition_form() =>
        "erwartet: q0 golf q1, start: q0, ziel: q9, fertig",
        "expected: q0 golf q1, start: q0, goal: q9, done";
    unknown_move(typed: &str, moves: Text) =>
        "{typed} ist kein Zug: {moves}",
        "{typed} is no move: {moves}";
    unknown_arrow() =>
        "erlaubte Pfeile: -golf->, <-golf-, <-golf->",
        "expected an arrow: -golf->, <-golf-, <-golf->";
    arrow_in_name(name: &str) =>
        "{name} ist ein Pfeil und kein Name.",
        "{name} is an arrow, not a name.";
    bad_name(name: &str, longest: usize) =>
        "{name} ist kein Text bis {longest} Zeichen.",
        "{name} is not text of up to {longest} characters.";
    too_many_states(most: usize) =>
        "erlaubt sind höchstens {most} Zustände.",
        "at most {most} states are allowed.";
    no_start() =>
        "der Startzustand fehlt, etwa: start: q0",
        "the start state is missing, as in: start: q0";
    no_goal() =>
        "der Endzustand fehlt, etwa: ziel: q9",
        "the final state is missing, as in: goal: q9";
    taken_back(line: &str) =>
        "Zurückgenommen: {line}",
        "Taken back: {line}";
    nothing_to_take_back() =>
        "es gibt keine Zeile, die ich zurücknehmen könnte.",
        "there is no line to take back.";
    empty() =>
        "Der Automat ist noch leer.",
        "The automaton is still empty.";
    more_lines(count: usize) =>
        "... und {count} weitere",
        "... and {count} more";
    passed() =>
        "Bestanden: Der Automat akzeptiert alle erlaubten Wege und keinen anderen.",
        "Passed: the automaton accepts every allowed way, and no other.";
    accepts_too_much() =>
        "Nicht bestanden: Der Automat akzeptiert einen Weg, der eine Regel bricht.",
        "Not passed: the automaton accepts a way that breaks a rule.";
    accepts_too_early() =>
        "Nicht bestanden: Der Automat akzeptiert, obwohl nicht alle in Neu-Ulm sind.",
        "Not passed: the automaton accepts although not everyone is in Neu-Ulm.";
    accepts_too_little() =>
        "Nicht bestanden: Der Automat akzeptiert einen erlaubten Weg nicht.",
        "Not passed: the automaton does not accept an allowed way.";
    too_tangled() =>
        "Nicht beurteilt: Der Automat ist zu nichtdeterministisch, um ihn zu prüfen.",
        "Not judged: the automaton is too nondeterministic to be checked.";
    counterexample(moves: Text) =>
        "Gegenbeispiel: {moves}",
        "Counterexample: {moves}";
    on_the_other_bank(name: Text) =>
"Der letzte Zug geht nicht, denn {name} ist am anderen Ufer.
Trotzdem kann Ihr Automat von dort aus noch einen Endzustand erreichen.",
"The last move cannot be made, because {name} is on the other bank.
Even so, your automaton can still reach a final state after it.";
    goes_on_despite(why: Text) =>
        "{why}\nTrotzdem kann Ihr Automat von dort aus noch einen Endzustand erreichen.",
        "{why}\nEven so, your automaton can still reach a final state after the last move.";
    ends_here(banks: Text) =>
        "Danach ist Ihr Automat in einem Endzustand, aber die Lage ist diese:\n{banks}",
        "After that your automaton is in a final state, but this is how things stand:\n{banks}";
    stuck() =>
"Diese Züge sind erlaubt, doch danach führt in Ihrem Automaten kein Weg mehr
zum Ziel. Fehlt der letzte Übergang, oder führt er in den falschen Zustand?",
"These moves are allowed, but after the last one your automaton can no longer
reach a final state. Is the transition missing, or does it lead astray?";
    not_at_a_goal() =>
        "Danach sind alle in Neu-Ulm, aber Ihr Automat ist in keinem Endzustand.",
        "After that everyone is in Neu-Ulm, but your automaton is in no final state.";
    detours_count() =>
"Anmerkung: Einen kürzesten Weg akzeptiert Ihr Automat. Auch Umwege zählen:
Er muss jeden erlaubten Zug kennen, auch einen, der zurückführt.",
"Remark: your automaton accepts a shortest way. Detours count too: it must know
every allowed move, even one that leads back.";
    marked_as_forbidden(name: &str) =>
        "Anmerkung: Der Weg führt nach {name}, und das ist als verboten markiert.",
        "Remark: the way leads to {name}, which is marked as forbidden.";
    in_no_transition(name: &str) =>
        "Anmerkung: {name} kommt in keinem Übergang vor.",
        "Remark: {name} occurs in no transition.";
    lines_left_out(count: usize) =>
        "Anmerkung: Ungültige Zeilen zählen nicht zum Automaten; es waren {count}.",
        "Remark: invalid lines are no part of the automaton; there were {count}.";
    two_spellings(first: &str, second: &str) =>
        "Anmerkung: {first} und {second} gelten als zwei Zustände.",
        "Remark: {first} and {second} count as two states.";
}
