//! A whole sheet in one run, with programs that are known by what they do.

use super::SANDBOX;
use super::course::{Course, GAME, STRATEGY, expect_concern, stubborn};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        each_program_counts_for_the_task_that_it_attempts: SANDBOX,
        a_game_gets_no_points_as_a_strategy: SANDBOX,
        an_automaton_is_found_among_other_files: SANDBOX,
        the_summary_names_copies_drafts_and_late_hand_ins: SANDBOX,
        the_shell_works_on_a_copy_and_checks_nothing: SANDBOX,
    ]
}

/// Prints the smallest number that fits all hints, once its input ends.
const FALLBACK: &str = include_str!("fallback.c");

fn each_program_counts_for_the_task_that_it_attempts() {
    let miscounting = GAME.replace("secret, tries)", "secret, tries + 1)");
    let course = Course::with(&[
        ("1/bits.c", STRATEGY),
        ("1/strategie_latest_test.c", GAME),
        ("2/a.c", &miscounting),
        ("2/b.c", &stubborn(77)),
        ("2/c.c", FALLBACK),
        ("3/a.c", &stubborn(77)),
    ]);
    course.check("sheet3", &[]);
    let table = course.table();
    let points = &course.rows()[2].points;
    let expected = [
        "1 bits-programm passed 7 strategie_latest_test.c",
        "1 bits passed 3 bits.c",
        &format!("2 bits-programm failed {points} a.c"),
        "2 bits passed 3 c.c",
        "3 bits-programm missing",
        "3 bits failed 0 a.c",
    ];
    assert_eq!(table, expected);
    assert!(points.parse::<f64>().unwrap() < 7.0);
    assert!(course.rows()[2].comment.starts_with("Nicht erfüllt: "));

    let report = course.report("2");
    let [game, strategy] = [
        "== bits-programm ==\nGeprüft wurde a.c.",
        "== bits ==\nGeprüft wurde c.c.",
    ];
    assert!(
        report.contains(game) && report.contains(strategy),
        "{report}"
    );
    // Only the first line, which leaves them to the tutor, speaks of points.
    assert_eq!(report.matches("Punkt").count(), 1, "{report}");
    assert_eq!(course.feedback()["2/feedback-blatt3.txt"], report);
    assert_eq!(course.read("sheet3/sources/1/bits.c"), STRATEGY);
}

fn a_game_gets_no_points_as_a_strategy() {
    let course = Course::with(&[
        ("1/strategie.c", GAME),
        ("2/a.c", "int main(void) { return 1; }"),
    ]);
    let summary = course.check("bits", &[]).out;
    assert_eq!(
        course.table(),
        ["1 bits unjudged strategie.c", "2 bits unjudged a.c"]
    );
    expect_concern(&summary, "unjudged", "strategie.c");
}

fn an_automaton_is_found_among_other_files() {
    let crossings = "0 kalle 1,1 allein 2,2 samantha 3,2 golf 4,3 kalle 5,4 kalle 6,5 golf 7,6 samantha 7,7 allein 8,8 kalle 9";
    let mut right = "start: 0\nziel: 9\n".to_owned();
    for crossing in crossings.split(',') {
        let back = Vec::from_iter(crossing.rsplit(' ')).join(" ");
        right += &format!("{crossing}\n{back}\n");
    }
    let course = Course::with(&[
        ("drawn/automat.pdf", "%PDF-1.7\n"),
        ("prose/donau.txt", "Zuerst bringe ich Kalle hinüber.\n"),
        ("right/README.txt", "Hallo"),
        ("right/aufgabe12.txt", &right),
        ("wrong/-donau.txt", &right.replace("ziel: 9", "ziel: 8")),
    ]);
    course.check("blatt6", &["--lang", "en"]);
    let expected = [
        "drawn donau unjudged",
        "drawn muenzen-programm unbuilt",
        "prose donau unjudged donau.txt",
        "prose muenzen-programm unbuilt",
        "right donau passed 5 aufgabe12.txt",
        "right muenzen-programm unjudged",
        "wrong donau failed 0 '-donau.txt",
        "wrong muenzen-programm missing",
    ];
    assert_eq!(course.table(), expected);
    course.expect("right", "passed", "Passed: ");
}

fn the_summary_names_copies_drafts_and_late_hand_ins() {
    let list = "ID,Name,Matrikelnummer,Status\n\
        Teilnehmer/in1,A,1,Zur Bewertung abgegeben - 1 Tag zu spät\n\
        Teilnehmer/in2,B,2,Entwurf (nicht abgegeben)\n\
        Teilnehmer/in3,C,3,Zur Bewertung abgegeben\n\
        Teilnehmer/in4,D,4,Keine Abgabe - Abgabeende überschritten seit: 1 Tag\n";
    let course = Course::with(&[
        ("A_1_assignsubmission_file/a.pdf", "same"),
        ("B_2_assignsubmission_file/a.pdf", "other"),
        ("C_3_assignsubmission_file/renamed.pdf", "same"),
    ])
    .listing(list);
    let summary = course.check("blatt3", &[]).out;
    let lines = "  missing    4 D\n  late       1 A\n  draft      2 B\n  identical  1, 3\n";
    assert!(summary.contains(lines), "{summary}");
}

fn the_shell_works_on_a_copy_and_checks_nothing() {
    let course = Course::empty();
    course.write("download/01/a.c", "int main(void) { return 41; }");
    course.write("download/02/b.c", "");
    let typed = format!(
        "ls; sed -i s/41/42/ a.c; cc a.c; ./a.out; echo $?; ls {:?}",
        course.path("")
    );
    let outcome = run(&mut course.command("blatt3", &["--shell", "1"]), typed);
    assert_eq!(
        (outcome.code, &*outcome.out),
        (Some(0), "a.c\n42\n"),
        "{outcome:?}"
    );
    assert!(course.read("download/01/a.c").contains("41") && !course.path("sheet3").exists());

    let outcome = run(&mut course.command("blatt3", &["--shell", "3"]), "");
    assert!(
        outcome.code == Some(1) && outcome.err.contains("the id 3"),
        "{outcome:?}"
    );
}
