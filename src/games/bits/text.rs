use super::Operation;
use crate::dialogue::input::spelling;
use crate::dialogue::{Text, texts};

pub fn operation(operation: Operation) -> Text {
    Text::new(|lang| spelling(operation.word()).get(lang).to_uppercase().into())
}

// `bits`
texts! {
    summary() =>
        "Viele Bits: Erraten Sie meine Zahl",
        "Viele Bits: guess my number";
    rules() =>
"Ich wähle geheim eine Zahl von 0 bis 255 und eine Operation: UND, ODER oder
XOR. Raten Sie falsch, verknüpfe ich Ihre Zahl bitweise mit meiner und nenne
die Anzahl der Einsen im Ergebnis. Ein Beispiel mit 199 und UND:
  11000111 UND 00010001 (17) = 00000001, also lautet der Hinweis 1.
Zahlen gehen auch als 0x11 oder 0b10001. verlauf zeigt Ihre Versuche binär,
und aufgeben verrät die Lösung.
Optionen: zahl=0..255 und op=und|oder|xor legen das Geheimnis fest;
modus=gemein legt sich nicht fest und gibt den ungünstigsten wahren Hinweis.",
"I secretly pick a number from 0 to 255 and an operation: AND, OR or XOR. When
you guess wrong, I combine your number with mine bit by bit and tell you how
many ones the result has. An example with 199 and AND:
  11000111 AND 00010001 (17) = 00000001, so the hint is 1.
Numbers may also be typed as 0x11 or 0b10001. history shows your guesses in
binary, and resign reveals the secret.
Options: number=0..255 and op=and|or|xor fix the secret; mode=mean fixes none
and gives the truthful hint that is worst for you.";
    prompt() =>
        "Bitte eine Zahl (0-255) raten: ",
        "Please guess a number (0-255): ";
    hint(guess: u8, ones: u8) =>
        "Hinweis fuer {guess}: {ones}",
        "Hint for {guess}: {ones}";
    found(number: u8, guesses: u64) =>
        "{number} wurde nach {guesses} Versuchen erraten",
        "{number} was found after {guesses} guesses";
    operation_was(operation: Text) =>
        "Die geheime Operation war {operation}.",
        "The secret operation was {operation}.";
    revealed(number: u8, operation: Text) =>
        "Die Zahl war {number}, die Operation {operation}.",
        "The number was {number}, the operation {operation}.";
    no_guess_yet() =>
        "Sie haben noch nicht geraten.",
        "You have made no guess yet.";
    past_guess(number: usize, guess: u8, binary: &str, ones: u8) =>
        "{number:>3}. {binary} ({guess:>3}): Hinweis {ones}",
        "{number:>3}. {binary} ({guess:>3}): hint {ones}";
    more_guesses(count: usize) =>
        "... und {count} weitere",
        "... and {count} more";
    limit_kept(guesses: usize) =>
        "Die Grenze von {guesses} Versuchen haben Sie eingehalten.",
        "You kept to the limit of {guesses} guesses.";
    limit_exceeded(guesses: usize) =>
        "Die Grenze von {guesses} Versuchen haben Sie überschritten.",
        "You went over the limit of {guesses} guesses.";
    mean_has_no_secret() =>
        "modus=gemein geht nur ohne zahl= und op=.",
        "mode=mean works only without number= and op=.";
}

// `bitknacker`
texts! {
    cracker_summary() =>
        "Viele Bits umgekehrt: Ich errate Ihre Zahl",
        "Viele Bits reversed: I guess your number";
    cracker_rules() =>
"Denken Sie sich eine Zahl von 0 bis 255 und eine Operation: UND, ODER oder XOR.
Verknüpfen Sie meinen Vorschlag bitweise mit Ihrer Zahl und zählen Sie die
Einsen im Ergebnis. Ich brauche höchstens 7 Versuche; manchmal rate ich dazu
eine schon ausgeschlossene Zahl, weil ihr Hinweis mehr verrät.
  3           der Hinweis zu meinem Vorschlag: 0 bis 8 Einsen
  richtig     mein Vorschlag ist Ihre Zahl
  17 1        ein eigener Versuch mit seinem Hinweis; Sie können auch die
              Zeilen eines Spiels einfügen, etwa: Hinweis fuer 17: 1
  liste       die Zahlen, die keinem Hinweis widersprechen
  erklaeren   was ich weiß, und warum ich so rate
  zurueck     den letzten Hinweis zurücknehmen",
"Think of a number from 0 to 255 and an operation: AND, OR or XOR. Combine my
guess with your number bit by bit and count the ones in the result. I need at
most 7 guesses; some of them are numbers already ruled out, whose hints tell
me more.
  3           the hint for my guess: 0 to 8 ones
  correct     my guess is your number
  17 1        a guess of your own and its hint; you can also paste the lines
              of a game, such as: Hint for 17: 1
  list        the numbers that contradict no hint
  explain     what I know, and why I guess as I do
  undo        take back the last hint";
    cracker_is_hidden() =>
        "bitknacker löst eine Aufgabe des Blatts und ist hier zurzeit abgeschaltet.",
        "bitcracker solves a task of the sheet, and is switched off here for now.";
    my_guess(guess: u8) =>
        "Mein Vorschlag: {guess}",
        "My guess: {guess}";
    hint_prompt() =>
        "Hinweis? ",
        "Hint? ";
    still_possible(numbers: usize) =>
        "Noch möglich: {numbers}",
        "Still possible: {numbers}";
    fitting(numbers: &str) =>
        "Passende Zahlen: {numbers}",
        "Matching numbers: {numbers}";
    contradiction() =>
        "Widerspruch: Keine Zahl passt zu allen Hinweisen. zurueck nimmt den letzten weg.",
        "Contradiction: no number fits all the hints. undo takes back the last one.";
    known() =>
        "So viele Zahlen passen noch zu Ihren Hinweisen, je nach Operation:",
        "This many numbers still fit your hints, depending on the operation:";
    numbers_under(operation: Text, count: usize) =>
        "  mit {operation}: {count}",
        "  with {operation}: {count}";
    ruled_out(operation: Text) =>
        "  mit {operation}: 0, ausgeschlossen",
        "  with {operation}: 0, ruled out";
    only_number(number: u8) =>
        "Es kann nur noch {number} sein.",
        "It can only be {number}.";
    why(guess: u8, binary: &str) =>
        "Ich rate {guess} (binär {binary}), weil dann jeder Hinweis viel ausschließt:",
        "I guess {guess} (binary {binary}), because then every hint rules out a lot:";
    hint_leaves(hint: usize, numbers: usize) =>
        "  beim Hinweis {hint} noch möglich: {numbers}",
        "  still possible after the hint {hint}: {numbers}";
    outlook(worst: u32, mean: Text) =>
        "So brauche ich noch höchstens {worst} Versuche, im Durchschnitt {mean}.",
        "This way I need at most {worst} more guesses, and {mean} on average.";
    cracker_inputs() =>
        "erlaubt sind 0 bis 8, richtig, ein Zug wie 17 1, hilfe.",
        "expected 0 to 8, correct, a move such as 17 1, or help.";
    undo_first() =>
        "die Hinweise widersprechen sich; erlaubt ist zurueck.",
        "the hints contradict each other; expected undo.";
    nothing_to_undo() =>
        "es gibt noch keinen Hinweis; erlaubt ist 0 bis 8.",
        "there is no hint to take back yet; expected 0 to 8.";
    too_many_hints(most: usize) =>
        "höchstens {most} Hinweise; erlaubt ist zurueck.",
        "I keep at most {most} hints; expected undo.";
}
