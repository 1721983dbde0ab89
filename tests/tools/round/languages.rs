//! Finding and building the sources. Each program is a strategy that makes the same guess
//! ten times: its check is over at once, and shows that it ran.

use super::SANDBOX;
use super::course::{Course, GAME, STRATEGY};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let with = |tool: &str| format!("command -v /usr/bin/{tool} && {SANDBOX}");
    trials![
        c_is_built_as_students_hand_it_in: &with("make"),
        cpp_is_built: &with("c++"),
        java_is_built_whatever_its_file_is_called: &with("javac"),
        python_is_run_and_a_missing_module_blames_nobody: &with("python3"),
        pascal_is_built_with_its_units: &with("fpc"),
        the_program_for_the_task_is_chosen_among_several: SANDBOX,
        a_fault_gets_the_suggested_points_and_a_comment: SANDBOX,
        an_automaton_is_found_among_other_files: SANDBOX,
        the_tutors_commands_serve_any_other_language: SANDBOX,
    ]
}

const BODY: &str =
    r#"char line[256]; while (fgets(line, 256, stdin)) if (line[0] == 'B') printf("%d\n", GUESS);"#;

fn c(head: &str, guess: &str) -> Vec<u8> {
    let body = BODY.replace("GUESS", guess);
    format!("#include <stdio.h>\n{head}\nint main() {{ {body} return 0; }}\n").into()
}

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252
        .encode(&text.replace('\n', "\r\n"))
        .0
        .into()
}

#[track_caller]
fn expect_all_to_guess_77(course: &Course) {
    for row in course.rows() {
        course.expect(&row.id, "failed", "77");
    }
}

fn c_is_built_as_students_hand_it_in() {
    let utf16 = "\u{feff}".to_owned() + str::from_utf8(&c("", "77")).unwrap();
    let course = Course::with(&[
        (
            "maths/Bits.C",
            c(
                "#include <math.h>\nvolatile double x = 5929;",
                "(int)sqrt(x)",
            ),
        ),
        ("maths/Bits", b"\x7fELF".into()),
        (
            "notepad/bits.c.txt",
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("parts/src/main.c", c("#include \"Guess.h\"", "guess()")),
        (
            "parts/src/guess.c",
            windows_1252("/* früher: main() */\nint guess(void) { return 77; }\n"),
        ),
        ("parts/old/guess.c", b"int guess(void) { return 1; }".into()),
        ("parts/include/guess.h", b"int guess(void);".into()),
        ("included/main.c", c("#include \"guess.c\"", "guess()")),
        ("included/guess.c", b"int guess(void) { return 77; }".into()),
        (
            "2004/main.c",
            c("int shared; getline(a) { return a; }", "getline(guess())"),
        ),
        ("2004/guess.c", b"int shared; guess() { return 77; }".into()),
        ("make/main.c", c("", "CHOICE")),
        (
            "make/Makefile",
            b"game: main.c\n\tcc -DCHOICE=77 -o game main.c\n".into(),
        ),
        ("make/game", b"\x7fELF".into()),
    ]);
    course.check("bits", &[]);
    assert_eq!(course.rows().len(), 6);
    expect_all_to_guess_77(&course);
}

fn cpp_is_built() {
    let source = c(
        "#include <new>\ntemplate <int N> int guess() { return N; }",
        "guess<77>()",
    );
    let course = Course::with(&[("1.cc", source)]);
    course.check("bits", &[]);
    expect_all_to_guess_77(&course);
}

fn java_is_built_whatever_its_file_is_called() {
    let main = r#"package de.blatt3; // Übung: class Falsch
        class Vorne {}
        public class Raten { public static void main(String[] words) {
            var input = new java.util.Scanner(System.in);
            while (input.hasNextLine()) if (input.nextLine().startsWith("B")) System.out.println(Wahl.ZAHL);
        } }"#;
    let course = Course::with(&[
        ("1/raten (1).java", windows_1252(main)),
        (
            "1/Wahl.java",
            b"package de.blatt3; class Wahl { static int ZAHL = 77; }".into(),
        ),
    ]);
    course.check("bits", &[]);
    expect_all_to_guess_77(&course);
}

fn python_is_run_and_a_missing_module_blames_nobody() {
    let main = "import sys, wahl  # Übung\nfor line in sys.stdin:\n    if line[0] == 'B': print(wahl.ZAHL)\n";
    let course = Course::with(&[
        ("right/raten.py", windows_1252(main)),
        ("right/wahl.py", b"ZAHL = 77".into()),
        ("syntax/raten.py", b"print 77".into()),
        ("module/raten.py", b"import not_installed_here".into()),
    ]);
    let summary = course.check("bits", &[]).out;
    course.expect("right", "failed", "77");
    course.expect("syntax", "unbuilt", "SyntaxError");
    course.expect("module", "unjudged", "Das sagt nichts über die Abgabe.");
    assert!(
        summary.contains("no module not_installed_here"),
        "{summary}"
    );
}

fn pascal_is_built_with_its_units() {
    let main = "program raten; uses Wahl; var line: string;\n\
        begin while not eof do begin readln(line); if line[1] = 'B' then writeln(Zahl) end end.";
    let unit = "unit Wahl; interface function Zahl: integer;\n\
        implementation function Zahl: integer; begin Result := 77 end; end.";
    let course = Course::with(&[
        ("1/quelle/RATEN.PAS", main),
        ("1/quelle/WAHL.PAS", unit),
        ("1/a.pdf", ""),
    ]);
    course.check("bits", &[]);
    expect_all_to_guess_77(&course);
}

fn the_program_for_the_task_is_chosen_among_several() {
    let course = Course::with(&[
        ("named/bits.c", GAME.into()),
        ("named/bits_strategie.c", c("", "77")),
        ("passes/a.c", c("", "77")),
        ("passes/b.c", STRATEGY.into()),
        ("unclear/a.c", c("", "77")),
        ("unclear/b.c", b"int main( {".into()),
    ]);
    let summary = course.check("bits", &["--lang", "de"]).out;
    course.expect("named", "failed", "77");
    course.expect("passes", "passed", "Geprüft wurde b.c.");
    course.expect(
        "unclear",
        "unjudged",
        "welche dieser Dateien gemeint ist: a.c, b.c",
    );
    assert!(summary.contains("the first to pass is b.c"), "{summary}");
}

fn a_fault_gets_the_suggested_points_and_a_comment() {
    let course = Course::with(&[("1.c", GAME.replace("secret, tries)", "secret, tries + 1)"))]);
    course.check("bits-programm", &[]);
    let row = &course.rows()[0];
    course.expect("1", "failed", "Nicht bestanden: ");
    assert!(row.points.parse::<f64>().unwrap() < 7.0, "{row:?}");
    assert!(
        row.comment.starts_with("Nicht erfüllt: ") && row.comment.contains("Versuche"),
        "{row:?}"
    );
}

fn an_automaton_is_found_among_other_files() {
    let crossings = "0 kalle 1,1 allein 2,2 samantha 3,2 golf 4,3 kalle 5,4 kalle 6,5 golf 7,6 samantha 7,7 allein 8,8 kalle 9";
    let mut right = "start: 0\nziel: 9\n".to_owned();
    for crossing in crossings.split(',') {
        let back = Vec::from_iter(crossing.rsplit(' ')).join(" ");
        right += &format!("{crossing}\n{back}\n");
    }
    let course = Course::with(&[
        ("right/README.txt", "Hallo"),
        ("right/muenzen.c", GAME),
        ("right/aufgabe12.txt", &right),
        ("wrong/-donau.txt", &right.replace("ziel: 9", "ziel: 8")),
        ("drawn/automat.pdf", "%PDF-1.7\n"),
    ]);
    course.check("danube", &["--lang", "en"]);
    course.expect("right", "passed", "Passed: ");
    course.expect("wrong", "failed", "");
    course.expect("drawn", "unjudged", "Not judged: ");
}

fn the_tutors_commands_serve_any_other_language() {
    let course = Course::with(&[("1/game.om", c("", "77"))]);
    let build = "cc -x c -o game *.om";
    for flags in [
        &["--build", build, "--run", "./game"][..],
        &["--build", build],
    ] {
        course.check("bits", flags);
        course.expect("1", "failed", "77");
    }
    course.check(
        "bits",
        &["--build", "echo line 3 >&2; false", "--run", "./game"],
    );
    course.expect("1", "unbuilt", "line 3");
    for flags in [
        ["--build", "no-such-compiler game.om"],
        ["--run", "no-such-interpreter game.om"],
    ] {
        let summary = course.check("bits", &flags).out;
        course.expect("1", "unjudged", "Das sagt nichts über die Abgabe.");
        assert!(summary.contains("no-such-"), "{summary}");
    }
}
