//! Finding and building the sources. Each program is a strategy that makes the same guess
//! ten times: its check is over at once, and shows that it ran.

use super::SANDBOX;
use super::course::{Course, expect_concern};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let with = |tool: &str| format!("command -v /usr/bin/{tool} && {SANDBOX}");
    trials![
        c_is_built_as_students_hand_it_in: &with("make"),
        cpp_is_built: &with("c++"),
        java_is_built_whatever_its_file_is_called: &with("javac"),
        a_java_project_is_built_without_its_tests: &with("javac"),
        a_compact_java_file_runs_or_blames_nobody: &with("javac"),
        python_is_run_and_what_cannot_start_gets_no_points: &with("python3"),
        pascal_is_built_with_its_units: &with("fpc"),
        oberon_goes_to_obnc_under_its_modules_names: SANDBOX,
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
        ("brackets/main.c", c("#include <guess.h>", "CHOICE")),
        ("brackets/guess.h", b"#define CHOICE 77".into()),
        ("included/main.c", c("#include \"guess.c\"", "guess()")),
        ("included/guess.c", b"int guess(void) { return 77; }".into()),
        (
            "2004/main.c",
            c("int shared; getline(a) { return a; }", "getline(guess())"),
        ),
        ("2004/guess.c", b"int shared; guess() { return 77; }".into()),
        (
            "c23/main.c",
            c(
                "bool yes = true; int *none = nullptr; static_assert(true);",
                "yes * 77",
            ),
        ),
        ("make/main.c", c("", "CHOICE")),
        (
            "make/Makefile",
            b"game: main.c\n\tcc -DCHOICE=77 -o game main.c\n".into(),
        ),
        ("make/game", b"\x7fELF".into()),
    ]);
    course.check("bits", &[]);
    assert_eq!(course.rows().len(), 8);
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

const JAVA_BODY: &str = r#"var input = new java.util.Scanner(System.in);
    while (input.hasNextLine()) if (input.nextLine().startsWith("B")) System.out.println(Wahl.ZAHL);"#;

fn java_is_built_whatever_its_file_is_called() {
    let main = r#"package de.blatt3; // Übung: class Falsch
        class Vorne {}
        public class Raten { public static void main(String[] words) { BODY } }"#;
    let course = Course::with(&[
        (
            "1/raten (1).java",
            windows_1252(&main.replace("BODY", JAVA_BODY)),
        ),
        (
            "1/Wahl.java",
            b"package de.blatt3; class Wahl { static int ZAHL = 77; }".into(),
        ),
    ]);
    course.check("bits", &[]);
    expect_all_to_guess_77(&course);
}

fn a_java_project_is_built_without_its_tests() {
    let main = format!(
        "package uni; class Raten {{ String smile = \"\"\"\n:-}}\n\"\"\"; public static void main(String[] words) {{ {JAVA_BODY} }} }}"
    );
    let course = Course::with(&[
        ("1/pom.xml", ""),
        ("1/src/main/java/module-info.java", "module uni {}"),
        ("1/src/main/java/uni/Raten.java", &main),
        (
            "1/src/main/java/uni/Wahl.java",
            "package uni; class Wahl { static int ZAHL = 77; }",
        ),
        (
            "1/src/test/java/uni/WahlTest.java",
            "package uni; import org.junit.Test; class WahlTest { Wahl wahl; }",
        ),
    ]);
    course.check("bits", &[]);
    assert_eq!(
        course.table(),
        ["1 bits failed 0 src/main/java/uni/Raten.java"]
    );
    expect_all_to_guess_77(&course);
}

fn a_compact_java_file_runs_or_blames_nobody() {
    let source = format!("class Wahl {{ static int ZAHL = 77; }}\nvoid main() {{ {JAVA_BODY} }}");
    let course = Course::with(&[("1/blatt-3.java", source)]);
    let summary = course.check("bits", &[]).out;
    if summary.contains("install a JDK 25") {
        course.expect("1", "unjudged", "Das sagt nichts über die Abgabe.");
    } else {
        expect_all_to_guess_77(&course);
    }
}

fn python_is_run_and_what_cannot_start_gets_no_points() {
    let main = "import sys, wahl  # Übung\nfor line in sys.stdin:\n    if line[0] == 'B': print(wahl.ZAHL)\n";
    let course = Course::with(&[
        ("right/Abgabe.pdf", Vec::new()),
        ("right/code/raten.py", windows_1252(main)),
        (
            "right/code/wahl.py",
            b"ZAHL = int(open('zahl.txt').read())".into(),
        ),
        ("right/code/zahl.txt", b"77".into()),
        ("syntax/raten.py", b"print 77".into()),
        ("python2/raten.py", b"print(raw_input())".into()),
        ("module/raten.py", main.into()),
        ("module/wahl.py", b"import not_installed_here".into()),
    ]);
    course.check("bits", &[]);
    course.expect("right", "failed", "77");
    course.expect("syntax", "unbuilt", "SyntaxError");
    course.expect("python2", "unjudged", "NameError");
    course.expect("module", "unjudged", "not_installed_here");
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

/// Debian has no OBNC. This stand-in builds the C in a module's comment, if the files' names are right.
const OBNC: &str =
    r#"test -f Wahl.obn && sed -n 's/^(\*C //p' "$3" | cc -include stdio.h -x c -o "$2" -"#;

fn oberon_goes_to_obnc_under_its_modules_names() {
    let body = BODY.replace("GUESS", "77");
    let main = format!(
        "(*C int main() {{ {body} }}\n MODULE Falsch; *)\nMODULE Raten; IMPORT In, W := Wahl; END Raten."
    );
    let course = Course::with(&[
        ("1/aufgabe14.om", &*main),
        ("1/WAHL.Mod", "MODULE Wahl; END Wahl."),
    ]);
    let check = |obnc| {
        let mut command = course.command("bits", &["--no-sandbox"]);
        run(command.env("PATH", course.path_with("obnc", obnc)), "").out
    };
    expect_concern(&check("exit 127"), "note", "install OBNC");
    course.expect("1", "unjudged", "Das sagt nichts über die Abgabe.");
    check(OBNC);
    assert_eq!(course.table(), ["1 bits failed 0 aufgabe14.om"]);
    expect_all_to_guess_77(&course);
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
