use proptest::prelude::*;

use super::super::samples::{any_board, any_clue};
use super::*;
use crate::dialogue::{Dice, Lang};
use crate::invariants::seeded;

/// What the history says of a line, or its refusal.
fn read(line: &str, symbols: &str) -> Result<String, String> {
    let symbols = Symbols::parse(symbols).unwrap();
    let board = Board {
        colours: symbols.count(),
        ..Board::CLASSIC
    };
    let notation = Notation {
        board,
        symbols: &symbols,
    };
    match notation.read(line) {
        Ok(entries) => Ok(notation.show(&entries.clues).get(Lang::English).into()),
        Err(fault) => Err(fault.reason(notation).get(Lang::German).into()),
    }
}

/// Each of the lines, which have a bar between them, means the same.
#[track_caller]
fn assert_all_mean(symbols: &str, lines: &str, meaning: &str) {
    for line in lines.split(" | ") {
        assert_eq!(read(line, symbols).as_deref(), Ok(meaning), "{line}");
    }
}

const LETTERS: &str = "ABCDEF";
const DIGITS: &str = "0123456789";
const NAMES: &str = "rot,grün,blau,gelb,weiß,schwarz";

#[test]
fn a_move_may_be_typed_in_many_ways() {
    let answer = "present 3, in the right place 1";
    let lines = "CBDA 3 1 | cbda 1s 2w | CBDA 2W 1S | CBDA 1b2w | C B D A 3 1 | C,B,D,A, 3, 1 | CB DA 0x3 0b1 | CBDA 1A2B | CBDA 1 schwarz und 2 weiße | Hinweis für CBDA: vorhanden 3, an richtiger Stelle 1";
    assert_all_mean(LETTERS, lines, &format!("CBDA: {answer}"));
    assert_all_mean(
        "0123456789",
        "1234 1A2B | 1234 1 bull 2 cows | 1 2 3 4 3 1 | 1234 1B2C | 1234 2 cows, 1 bull",
        &format!("1234: {answer}"),
    );
    assert_all_mean(
        NAMES,
        "ROT gruen Weiss schwarz 3 1 | r,gr,w,s 1 schwarz 2 weiß",
        &format!("rot grün weiß schwarz: {answer}"),
    );
    assert_all_mean(
        "ABCDEF_",
        "A_B_ 1s | a_b_ 1b | A_B_ 1 1",
        "A_B_: present 1, in the right place 1",
    );
}

#[test]
fn a_hint_about_a_place_may_be_typed_in_many_ways() {
    let second = "2=C | 2 = c | -3=C | Der zweite Buchstabe lautet C. | »Der 2. Stecker ist ein C.« | An zweiter Stelle steht ein C | Die drittletzte Farbe ist C | The 2nd letter is C. | C steht an zweiter Stelle | The third from the end is a C | 2. Stelle ist C | Der 2te Buchstabe ist C | C ist der zweite Buchstabe | C is second | C kommt an zweiter Stelle vor | C occurs in position 2 | Position 2: C | Stelle 2=C | Der zweite ist nicht A, sondern C | second=C | The letter in the second place is C | 2. Stelle = C";
    assert_all_mean(LETTERS, second, "place 2 holds C");
    assert_all_mean(
        LETTERS,
        "The second last is C | the second-to-last peg is C | Der vorletzte ist C | Der 2. letzte Buchstabe ist C | Der zweite von hinten ist C",
        "place 3 holds C",
    );
    assert_all_mean(
        LETTERS,
        "4!=A | Der letzte Buchstabe ist kein A | The last letter isn't an A | A steht nicht an letzter Stelle | Am Ende steht kein A | A is not last | It doesn't end with an A",
        "place 4 does not hold A",
    );
    assert_all_mean(
        LETTERS,
        "1=A,B | 1=ab | The first letter is A or B | Vorne steht A oder B | Der Code beginnt mit einem A oder B | Der erste ist entweder ein A oder ein B",
        "place 1 holds A or B",
    );
    assert_all_mean(
        LETTERS,
        "The first letter is A, B or C",
        "place 1 holds A or B or C",
    );
    assert_all_mean(
        LETTERS,
        "1!=A/B | 1≠AB | Die erste Farbe ist weder A noch B",
        "place 1 does not hold A or B",
    );
    let lines = "Der erste Buchstabe ist ein Vokal | apparently it starts with a vowel";
    assert_all_mean(LETTERS, lines, "place 1 holds A or E");
    assert_all_mean(
        NAMES,
        "2=GRUEN | Die zweite Farbe ist grün",
        "place 2 holds grün",
    );
}

#[test]
fn a_hint_about_a_colour_may_be_typed_in_many_ways() {
    assert_all_mean(
        LETTERS,
        "+C | C kommt vor | There is a C | Es gibt ein C | C ist enthalten | C kommt mindestens einmal vor",
        "C occurs",
    );
    assert_all_mean(
        LETTERS,
        "-C | C kommt nicht vor | There is no C | There are no Cs | There's no C | There isn't a C | Im Code ist kein C | C doesn't occur | Es kommt kein C vor | 0xC",
        "C does not occur",
    );
    assert_all_mean(
        LETTERS,
        "2xB | B kommt zweimal vor | B kommt doppelt vor | B occurs exactly twice | There are two B's | B kommt genau 2 mal vor",
        "B occurs exactly 2x",
    );
    assert_all_mean(
        LETTERS,
        ">=2xB | B>=2 | B kommt mindestens zweimal vor | B appears more than once | There are at least 2 B | There are two or more Bs",
        "B occurs at least 2x",
    );
    assert_all_mean(
        LETTERS,
        "<=1xB | B<2 | B ist nicht doppelt | B kommt höchstens einmal vor | Es gibt höchstens ein B | B kommt nicht mehr als ein Mal vor",
        "B occurs at most 1x",
    );
    let lines = "There is one B | genau ein B | B x1";
    assert_all_mean(LETTERS, lines, "B occurs exactly 1x");
    assert_all_mean(
        NAMES,
        "-gelb | Es gibt keinen gelben Stecker",
        "gelb does not occur",
    );
    assert_all_mean(
        "0123456789",
        "+0 | Die Null kommt vor | It contains a zero",
        "0 occurs",
    );
}

#[test]
fn an_answer_may_be_in_words() {
    assert_all_mean(
        LETTERS,
        "CBDA schwarz 2 weiß 1 | CBDA weiß: 1, schwarz: 2 | CBDA zwei schwarze und ein weißer | CBDA black 2 white 1",
        "CBDA: present 3, in the right place 2",
    );
    assert_all_mean(
        LETTERS,
        "CBDA richtig | CBDA correct",
        "CBDA: present 4, in the right place 4",
    );
    assert_all_mean(
        LETTERS,
        "CBDA keine | CBDA none | CBDA keine schwarzen, keine weißen",
        "CBDA: present 0, in the right place 0",
    );
}

#[test]
fn a_line_may_hold_several_hints() {
    assert_all_mean(
        LETTERS,
        "4!=A 2xB | 4!=A, 2xB | 4!=A,2xB | 4!=A;2xB | Der letzte Buchstabe ist kein A. B kommt zweimal vor. | The last is not A and B occurs twice | -1!=A B occurs twice",
        "place 4 does not hold A; B occurs exactly 2x",
    );
    assert_all_mean(
        LETTERS,
        "-A -B | There is no A or B | Es gibt kein A und kein B | A und B kommen nicht vor | Weder A noch B kommt vor | There is neither A nor B",
        "A does not occur; B does not occur",
    );
    assert_all_mean(
        LETTERS,
        "2=C  2!=C  1=AB",
        "place 2 holds C; place 2 does not hold C; place 1 holds A or B",
    );
    assert_all_mean(
        DIGITS,
        "1=2 3=4 | Die erste Ziffer ist 2. Die dritte ist 4.",
        "place 1 holds 2; place 3 holds 4",
    );
}

#[test]
fn a_sentence_keeps_to_one_language() {
    let lines = "Die Ziffer 3 steht an 2. | Die 3 steht an 2. Stelle | Die Zahl 3 steht an Stelle 2. | Stelle 2 ist 3. | The digit 3 is second.";
    assert_all_mean(DIGITS, lines, "place 2 holds 3");
}

#[test]
fn a_line_with_two_readings_is_refused_with_both() {
    for (line, first, second) in [
        (
            "1<3",
            "1 kommt höchstens 2-mal vor",
            "an Stelle 1 steht 0 oder 1 oder 2",
        ),
        (
            "2>3",
            "2 kommt mindestens 4-mal vor",
            "an Stelle 2 steht 4 oder 5",
        ),
        (
            "4 >= 2",
            "4 kommt mindestens 2-mal vor",
            "an Stelle 4 steht 2 oder 3",
        ),
        (
            "Die Ziffer 3 ist die 2.",
            "an Stelle 3 steht 2",
            "an Stelle 2 steht 3",
        ),
    ] {
        let refusal = read(line, DIGITS).unwrap_err();
        assert!(
            refusal.contains(first) && refusal.contains(second),
            "{line}: {refusal}"
        );
    }
    // No place has the number 7, so this has only one reading.
    assert_all_mean(DIGITS, "7>=2", "7 occurs at least 2x");
    for line in ["2. kein C", "- 2=C", "2. letzter Buchstabe ist C"] {
        assert!(
            read(line, LETTERS).unwrap_err().starts_with("zweideutig"),
            "{line}"
        );
    }
    assert_all_mean(LETTERS, "2. C fehlt | 2. -C", "C does not occur");
    for line in ["!2=C", "!+A", "CBDA keine schwarzen"] {
        assert!(read(line, LETTERS).is_err(), "{line}");
    }
}

#[test]
fn a_hint_may_rule_colours_out() {
    let lines = "ohne F | kein F | F ist nicht dabei | F ist leider raus | Es ist kein F drin | F kommt gar nicht vor | Hinweis: kein 'F' | without an F | F is out | !F | F scheidet aus | nicht dabei: F | Laut Spielleiter kommt kein F vor | rule out F | F gibt's nicht | Der Moderator sagt, dass kein F vorkommt | ok so he said there is no F | It doesn't have any Fs | F is not in the code at all | nur A bis E | only letters A-E";
    assert_all_mean(LETTERS, lines, "F does not occur");
    let lines = "ohne E und F | ohne E, F | weder E noch F | E und F fehlen | Im Code tauchen E und F nicht auf | kein E, kein F | E fehlt, F auch nicht | no Es or Fs | E and F are not used";
    assert_all_mean(LETTERS, lines, "E does not occur; F does not occur");
    let lines = "A, B, C kommen vor | We know that A, B, C are used";
    assert_all_mean(LETTERS, lines, "A occurs; B occurs; C occurs");
    let lines = "nur A, B und C | Nur A, B und C kommen vor | Es kommen nur die Farben A bis C vor | Der Code besteht nur aus A, B und C | only As, Bs and Cs | It only uses A B C | Only A, B, and C appear";
    assert_all_mean(LETTERS, lines, "only A, B, C");
}

#[test]
fn a_hint_may_limit_every_colour() {
    let lines = "alle verschieden | Alle vier Buchstaben sind unterschiedlich | keine Wiederholungen | Keine Farbe kommt doppelt vor | nichts doppelt | jede Farbe nur einmal | vier verschiedene Farben | no repeats | All letters are different | No colour appears more than once | There are no duplicates";
    assert_all_mean(LETTERS, lines, "all different");
    let lines = "Keine Farbe kommt mehr als zweimal vor | each letter at most twice";
    assert_all_mean(LETTERS, lines, "each colour occurs at most 2x");
}

#[test]
fn a_hint_may_name_several_places() {
    let lines = "?C?D | *c*d | xCxD | .C.D | -C-D | 2 ist C, 4:D | #2 is C and pos4 is D | zweiter C letzter D | _ C _ D | Muster: ?C?D | It looks like ?C?D | Stelle 2 C, hinten D";
    assert_all_mean(LETTERS, lines, "place 2 holds C; place 4 holds D");
    let lines = "Der Code beginnt mit AB | The first two letters are AB | AB?? | AB.. | AB--";
    assert_all_mean(LETTERS, lines, "place 1 holds A; place 2 holds B");
    let lines = "A steht an Stelle 1 und 4 | vorne und hinten A | It starts and ends with A | The first and last letters are A";
    assert_all_mean(LETTERS, lines, "place 1 holds A; place 4 holds A");
    let lines = "In der Mitte steht kein A | A steht weder an zweiter noch an dritter Stelle | A is not in position 2 or 3 | Neither of the middle two is A";
    assert_all_mean(
        LETTERS,
        lines,
        "place 2 does not hold A; place 3 does not hold A",
    );
    let lines = "B nur an letzter Stelle | B appears only at the end";
    assert_all_mean(LETTERS, lines, "place 4 holds B; B occurs exactly 1x");
    assert_all_mean(NAMES, "? rot ? ?", "place 2 holds rot");
    assert!(read("A_B_", "ABCDEF_").is_err());
}

#[test]
fn a_hint_may_leave_out_what_was_said_before() {
    let lines = "A kommt vor, aber nicht an erster Stelle | A ist dabei, steht aber nicht vorne | There is an A, but it's not first | A is in the code but not at the start";
    assert_all_mean(LETTERS, lines, "A occurs; place 1 does not hold A");
    let lines = "A ist dabei, B nicht | A is in the code but B isn't | Es gibt ein A, aber kein B | has A but not B";
    assert_all_mean(LETTERS, lines, "A occurs; B does not occur");
    let lines = "Es gibt kein A, aber ein B | no A but a B";
    assert_all_mean(LETTERS, lines, "A does not occur; B occurs");
    let lines = "A kommt genau einmal vor, und zwar hinten | nur ein A, am Ende";
    assert_all_mean(LETTERS, lines, "A occurs exactly 1x; place 4 holds A");
}

#[test]
fn an_answer_may_be_a_row_of_pegs() {
    let lines = "CBDA sww | CBDA WSW | CBDA bww | CBDA s w w | C B D A b w w | CBDA schwarz, weiß, weiß | Tipp CBDA ergab sww | I guessed CBDA and got 1 black and 2 whites | Runde 3: CBDA = bww | 1x schwarz + 2x weiß für CBDA | CBDA s=1 w=2 | CBDA: 1 an richtiger Stelle, zwei an falscher Stelle | CBDA 1 correct, 2 misplaced | Ich habe CBDA geraten und sww bekommen | CBDA = schwarz=1 weiß=2";
    assert_all_mean(LETTERS, lines, "CBDA: present 3, in the right place 1");
}

#[test]
fn what_no_clue_can_say_is_refused_as_such() {
    let lines = "first equals last | Der erste und der letzte Buchstabe sind gleich | Es ist nicht ABCD | A steht vor B | A is next to B | A oder B kommt vor | There is an A or a B | A steht an Stelle 1 oder 2 | Eine Farbe kommt doppelt vor | genau drei verschiedene Farben | It is a palindrome | A steht in der Mitte | A is in the first half | A kommt zweimal vor, aber nicht nebeneinander";
    for line in lines.split(" | ") {
        let refusal = read(line, LETTERS).unwrap_err();
        assert!(refusal.contains("nicht ausdrücken"), "{line}: {refusal}");
    }
}

/// Each of these says more, less or something else than a line that it resembles.
#[test]
fn a_likeness_is_not_taken_for_the_meaning() {
    let on_letters = "ABCD no | Kein A und B vorne | Es gibt einen Vokal | The first is A C or D | ABCD 2 + 1 | 2/1 für ABCD | ABC. | 1: kein F | one is A | A ist möglich | A kann nur vorne stehen | Vorne kein A kein B | ABCD A1 B2 | ABCD 2 richtig | ABCD 2 richtig, 2 falsch | ABCD 2/1 | ABCD (1,1) | ABCD 2,1 | ABCD 2:0 | ABCD 2=C | ABCD 1=A | ABCD 2 C | ABCD 2:C | ABCD 1A 2C | ABCD kein A und kein B | ABCD ß | C B D A B | 2 A | B: 2. | A oder B fehlt | A und B kommen nicht beide vor | A kommt nicht sicher vor | A kommt nicht einmal vor | ein zweites A | Es gibt ein A und ein A | There isn't an A and a B | mindestens zwei A und zwei B | A steht vorne, B nicht | A steht in der Mitte | An den ersten beiden Stellen steht ein A | Die ersten beiden sind A und B | Die ersten beiden sind verschieden | Vorne kein A, kein B | Kein A und B im Code | Only A appears twice | Der Code ist AB | A* | ???? | A und B kommen vor, aber nur einer vorne";
    for line in on_letters.split(" | ") {
        assert_eq!(read(line, LETTERS).ok(), None, "{line}");
    }
    for line in ["1234 2=1", "eins null", "2 1.", "Stelle 1-2"] {
        assert_eq!(read(line, DIGITS).ok(), None, "{line}");
    }
    let alphabet = String::from_iter('A'..='Z');
    assert_all_mean(&alphabet, "1=A or B | 1 = A oder B", "place 1 holds A or B");
    assert_eq!(read("The first is", &alphabet).ok(), None);
}

#[test]
fn the_examples_do_not_depend_on_the_line() {
    for (line, word) in [("sans F", "sans"), ("D kommt wohl nicht vor", "wohl")] {
        let refusal =
            format!("\"{word}\" verstehe ich hier nicht. Beispiele: 1=A | ohne F | CAAA 1s 1w");
        assert_eq!(read(line, LETTERS), Err(refusal));
    }
}

#[test]
fn a_refusal_names_the_real_cause() {
    for (symbols, line, cause) in [
        (LETTERS, "Der zweite Vokal ist E", "\"Vokal\""),
        (LETTERS, "Der erste Tipp ist A", "\"Tipp\""),
        (LETTERS, "Der zweite Buchstabe ist C und D", "fehlt"),
        (
            LETTERS,
            "Der zweite Buchstabe ist vielleicht C",
            "\"vielleicht\"",
        ),
        (LETTERS, "Der zweite Buchstabe ist C?", "\"C?\""),
        (LETTERS, "B kommt nicht zweimal vor", "seltener oder öfter"),
        (LETTERS, "Der zweite Buchstabe ist", "fehlt"),
        (LETTERS, "Der fünfte Buchstabe lautet C.", "Stellen 1 bis 4"),
        (LETTERS, "0=C", "Stellen 1 bis 4"),
        (LETTERS, "2=G", "\"G\" ist keine der Farben ABCDEF"),
        (LETTERS, "2=rot", "symbole="),
        (LETTERS, "ohne grün", "symbole="),
        (LETTERS, "rot grün blau gelb 2 1", "symbole="),
        (LETTERS, "CBDA sswww", "höchstens 4"),
        (LETTERS, "5xC", "höchstens 4"),
        (LETTERS, "CBDA", "Antwort fehlt"),
        (LETTERS, "CBDA 2", "Zahl fehlt"),
        (LETTERS, "CBDA 2 1 0", "Zahl zu viel"),
        (LETTERS, "CBD 2 1", "genau 4 Zeichen"),
        (LETTERS, "CBDG 2 1", "genau 4 Zeichen"),
        (LETTERS, "CBDA 1s 1", "\"1\""),
        (LETTERS, "CBDA 3s 2w", "höchstens 4"),
        ("0123456789", "123 2 1 0", "genau 4 Zeichen"),
        (LETTERS, "CBDA 2B", "0A2B"),
        (LETTERS, "CBDA 2/1", "\"CBDA 2s 1w\" oder \"CBDA 1s 1w\""),
        ("0123456789", "1234 2B", "0A2B"),
        (NAMES, "rot g blau blau 1 1", "grün gelb"),
        (NAMES, "rot lila blau blau 1 1", "\"lila\""),
    ] {
        let refusal = read(line, symbols).unwrap_err();
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_example_works(board in any_board(1 << 24), digits: bool) {
        let symbols = if digits { Symbols::digits(board.colours) } else { Symbols::letters(board.colours) };
        let notation = Notation { board, symbols: &symbols };
        for lang in [Lang::German, Lang::English] {
            for example in notation.examples().get(lang).split(" | ") {
                prop_assert!(notation.read(example).is_ok(), "{example}");
            }
        }
    }

    #[test]
    fn every_line_of_the_history_can_be_typed_back_in(board in any_board(u64::MAX), seed: u64, kind in 0..3) {
        let mut dice = Dice::seeded(seed);
        let names = Vec::from_iter((b'a'..=b'z').take(board.colours.into()).map(|letter| format!("Tön{},", char::from(letter))));
        let symbols = [Symbols::letters(board.colours), Symbols::digits(board.colours), Symbols::parse(&names.concat()).unwrap()][kind as usize].clone();
        let entry = any_clue(board, &mut dice).corrected(&board.random_code(&mut dice));
        for line in [text::clue(&entry, &symbols), text::entry(12, text::clue(&entry, &symbols))] {
            for lang in [Lang::German, Lang::English] {
                let reading = Notation { board, symbols: &symbols }.read(line.get(lang));
                prop_assert_eq!(reading.map(|reading| reading.clues), Ok(vec![entry]), "{}", line.get(lang));
            }
        }
    }
}
