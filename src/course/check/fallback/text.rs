use crate::dialogue::{Text, texts};

texts! {
    must_fit_one() =>
        "Die Zahl passt bei höchstens einem Hinweis.",
        "The number fits when there is at most one hint.";
    must_fit_ten() =>
        "Die Zahl passt bei 2 bis 10 Hinweisen.",
        "The number fits when there are 2 to 10 hints.";
    must_fit_many() =>
        "Die Zahl passt bei mehr als 10 Hinweisen.",
        "The number fits when there are more than 10 hints.";
    passed(histories: usize, longest: usize) =>
        "Die Zahl passte bei {histories} Verläufen mit 0 bis {longest} Hinweisen.",
        "the number fitted {histories} histories of 0 to {longest} hints.";
    contradicts(number: u8) =>
        "Die Zahl darf keinem Hinweis widersprechen; {number} tut es.",
        "the number must contradict no hint, but {number} does.";
    no_number() =>
        "Die Ausgabe muss eine Zahl von 0 bis 255 nennen.",
        "the output must name a number from 0 to 255.";
    other_hint_under(operation: Text, number: u8, guess: u8, would: u8, given: u8) =>
        "Mit {operation} gäbe {number} für {guess} den Hinweis {would}, nicht {given}.",
        "With {operation}, {number} would give {guess} the hint {would}, not {given}.";
    already_guessed(operation: Text, number: u8) =>
        "Mit {operation}: {number} wurde schon geraten und war falsch.",
        "With {operation}: {number} has been guessed, and was wrong.";
    expected_one_of(count: usize, examples: &str) =>
        "eine passende Zahl. Es gibt {count}, darunter: {examples}",
        "a number that fits. There are {count}, among them: {examples}";
    other_input() =>
"Das Programm erwartet vielleicht eine andere Eingabe. Es bekommt
je Zeile einen Versuch und seinen Hinweis, bis die Eingabe endet.",
"the program may expect other input. It gets a guess and its hint
on each line, until the input ends.";
}
