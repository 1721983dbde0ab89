use super::rules::{Bank, Cargo, State};
use crate::dialogue::{Text, texts};

pub fn show_banks(state: State) -> Text {
    let [ulm, neu_ulm] = [Bank::Ulm, Bank::NeuUlm].map(|bank| {
        let present = Cargo::ALL
            .into_iter()
            .filter(|&cargo| state.bank(cargo) == bank);
        match present.map(name).collect::<Vec<_>>() {
            names if names.is_empty() => nobody(),
            names => Text::join(names, ", "),
        }
    });
    banks(ulm, neu_ulm)
}

pub fn why_forbidden(state: State) -> Text {
    match [Cargo::Samantha, Cargo::Golf].map(|other| state.leaves_kalle_with(other)) {
        [true, true] => joyride_with_samantha(),
        [true, false] => flirt(),
        [false, _] => joyride(),
    }
}

pub fn name(cargo: Cargo) -> Text {
    match cargo {
        Cargo::Nothing => you(),
        Cargo::Samantha => Text::literal("Samantha"),
        Cargo::Kalle => Text::literal("Kalle"),
        Cargo::Golf => Text::literal("Golf"),
    }
}

// The game
texts! {
    summary() =>
        "Über die Donaubrücke, mit Samantha, Kalle und dem Golf",
        "Cross the Danube with Samantha, Kalle and the Golf";
    rules() =>
"Bringen Sie Ihre Freundin Samantha, Ihren Kumpel Kalle und Ihren Golf von Ulm
nach Neu-Ulm. Über die Brücke können Sie nur eine Person oder das Auto
mitnehmen. Ohne Sie darf Kalle weder bei Samantha noch beim Golf bleiben.
  samantha, kalle, golf, allein   die Brücke überqueren
  zurueck   einen Zug zurücknehmen",
"Take your girlfriend Samantha, your mate Kalle and your Golf from Ulm to
Neu-Ulm. You can take only one person or the car across the bridge. Without
you, Kalle must not stay with Samantha or with the Golf.
  samantha, kalle, golf, alone   cross the bridge
  undo        take a move back";
    help_on_spoilers() =>
"  tipp      ein bester Zug von hier aus
  loesung   die kürzesten Lösungen
  automat   der endliche Automat als Tabelle und Diagramm
Option: zeige=automat|loesung|dot gibt nur das aus; dot ist für Graphviz.",
"  tip         a best move from here
  solution    the shortest solutions
  automaton   the finite automaton as a table and a diagram
Option: show=automaton|solution|dot prints just that; dot is for Graphviz.";
    you() =>
        "Sie",
        "you";
    nobody() =>
        "niemand",
        "nobody";
    banks(ulm: Text, neu_ulm: Text) =>
        "Ulm:     {ulm}\n~~~~~~~~ Donau ~~~~~~~~~~~~~~~~~~~~~\nNeu-Ulm: {neu_ulm}",
        "Ulm:     {ulm}\n~~~~~~~~ Danube ~~~~~~~~~~~~~~~~~~~~\nNeu-Ulm: {neu_ulm}";
    prompt() =>
        "Wen oder was nehmen Sie mit? ",
        "Who or what will you take? ";
    flirt() =>
        "Verboten: Kalle bliebe mit Samantha allein und würde mit ihr flirten.",
        "Forbidden: Kalle would be alone with Samantha, and would flirt with her.";
    joyride() =>
        "Verboten: Kalle bliebe mit dem Golf allein und würde eine Spritztour machen.",
        "Forbidden: Kalle would be alone with the Golf, and would go for a joyride.";
    joyride_with_samantha() =>
        "Verboten: Kalle würde mit Samantha eine Spritztour in Ihrem Golf machen.",
        "Forbidden: Kalle would take Samantha for a joyride in your Golf.";
    done(crossings: u64) =>
        "Geschafft: Alle sind nach {crossings} Überquerungen in Neu-Ulm.",
        "Done: everyone is in Neu-Ulm after {crossings} crossings.";
    tip(cargo: Text, crossings: usize) =>
        "Tipp: {cargo} (Überquerungen bis zum Ziel: {crossings})",
        "Tip: {cargo} (crossings to go: {crossings})";
    on_the_other_bank(name: Text, choices: Text) =>
        "{name} ist drüben; erlaubt sind {choices}.",
        "{name} is across; expected {choices}.";
    nothing_to_undo(choices: Text) =>
        "noch kein Zug; erlaubt sind {choices}.",
        "no move yet; expected one of {choices}.";
    inputs(choices: Text) =>
        "erlaubt sind {choices}, hilfe.",
        "expected one of {choices}, help.";
}

// The automaton
texts! {
    automaton(states: usize, allowed: usize, alphabet: Text, rows: Text, diagram: Text) =>
"Der Automat hat {states} Zustände, davon sind {allowed} erlaubt. Ein Zustand nennt links vom
Strich, wer in Ulm ist, und rechts, wer in Neu-Ulm ist: I steht für Sie,
S ist Samantha, K ist Kalle, G ist der Golf. Die Spalten sind das Alphabet.
Ein Ziel in Klammern ist verboten; bei - gibt es keinen Übergang.

Zustand   {alphabet}Art
{rows}

Die erlaubten Übergänge; jeder gilt in beide Richtungen:

{diagram}",
"The automaton has {states} states, of which {allowed} are allowed. A state names those in
Ulm to the left of the bar and those in Neu-Ulm to the right: I is the player,
S is Samantha, K is Kalle, G is the Golf. The alphabet heads the columns.
A target in brackets is forbidden; - means that there is no transition.

State     {alphabet}kind
{rows}

The allowed transitions; each works in both directions:

{diagram}";
    table_row(state: &str, targets: &str, kind: Text) =>
        "{state:<10}{targets}{kind}",
        "{state:<10}{targets}{kind}";
    start_state() =>
        "Startzustand",
        "start state";
    final_state() =>
        "Endzustand",
        "final state";
    allowed_state() =>
        "erlaubt",
        "allowed";
    forbidden_state() =>
        "verboten",
        "forbidden";
    solutions(count: usize, crossings: usize, lines: Text) =>
        "Es gibt {count} kürzeste Lösungen mit je {crossings} Überquerungen:\n{lines}",
        "There are {count} shortest solutions of {crossings} crossings each:\n{lines}";
    solution(number: usize, moves: Text) =>
        "Lösung {number}: {moves}",
        "Solution {number}: {moves}";
}
