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
        Ok(reading) => Ok(notation.show(&reading.clues).get(Lang::English).into()),
        Err(Fault::Wrong(fault) | Fault::Unknown(fault)) => Err(fault.get(Lang::German).into()),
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
    let second = "2=C | 2 = c | -3=C | Der zweite Buchstabe lautet C. | »Der 2. Stecker ist ein C.« | An zweiter Stelle steht ein C | Die drittletzte Farbe ist C | The 2nd letter is C. | C steht an zweiter Stelle | The third from the end is a C | 2. Stelle ist C | Der 2te Buchstabe ist C | C ist der zweite Buchstabe | C is second | C kommt an zweiter Stelle vor | C occurs in position 2 | Position 2: C | 2. Stelle = C";
    assert_all_mean(LETTERS, second, "place 2 holds C");
    assert_all_mean(
        LETTERS,
        "The second last is C | the second-to-last peg is C | Der vorletzte ist C | 2. letzter Buchstabe ist C | Der zweite von hinten ist C",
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
        "<=1xB | B<2 | B kommt höchstens einmal vor | Es gibt höchstens ein B | B kommt nicht mehr als ein Mal vor",
        "B occurs at most 1x",
    );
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
    let lines = "Die Ziffer 3 steht an 2. | Die 3 steht an 2. Stelle | Die Zahl 3 steht an Stelle 2. | The digit 3 is second.";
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
    for line in ["2. kein C", "- 2=C"] {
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
fn the_example_is_the_nearest_form() {
    let symbols = Symbols::letters(6);
    let notation = Notation {
        board: Board::CLASSIC,
        symbols: &symbols,
    };
    for (line, example) in [
        ("3:=D", "3=D"),
        ("D=3", "3=D"),
        (
            "A kommt vor, aber nicht an Stelle 1",
            "an Stelle 1 steht nicht A",
        ),
        ("B kommt nicht doppelt vor", "B kommt höchstens 1-mal vor"),
        ("3!D", "3!=D"),
        ("Der dritte Vokal ist E", "Der 3. Buchstabe ist E"),
        ("D kommt wohl nicht vor", "D kommt nicht vor"),
        (
            "B kommt mindestens wohl zweimal vor",
            "B kommt mindestens 2-mal vor",
        ),
        ("there is surely no F", "Es gibt kein F"),
    ] {
        assert_eq!(
            notation
                .nearest_form(line, Vec::new())
                .unwrap()
                .get(Lang::German),
            example
        );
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
        (LETTERS, "B kommt nicht zweimal vor", "\"zweimal\""),
        (LETTERS, "Der zweite Buchstabe ist", "fehlt"),
        (LETTERS, "Der fünfte Buchstabe lautet C.", "Stellen 1 bis 4"),
        (LETTERS, "0=C", "Stellen 1 bis 4"),
        (LETTERS, "2=G", "ABCDEF"),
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
        (LETTERS, "The first is A C or D", "\"C\""),
        ("0123456789", "1234 2B", "0A2B"),
        (NAMES, "rot g blau blau 1 1", "grün gelb"),
        (NAMES, "rot lila blau blau 1 1", "\"lila\""),
    ] {
        let refusal = read(line, symbols).unwrap_err();
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_example_of_a_hint_works(board in any_board(1 << 24), line in "[A-C0-9] (nicht )?[0-9]x?", digits: bool) {
        let symbols = if digits { Symbols::digits(board.colours) } else { Symbols::letters(board.colours) };
        let notation = Notation { board, symbols: &symbols };
        for form in suggestion::hints_like(&line, notation) {
            for lang in [Lang::German, Lang::English] {
                prop_assert!(notation.read(form.get(lang)).is_ok(), "{}", form.get(lang));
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
