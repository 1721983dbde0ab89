//! Points, deadlines and extensions, and what the tutor sees of a student.

use std::process::Command;

use rusqlite::Connection;

use crate::course::{Course, first_token};
use crate::programs::assert_refused;
use crate::support::players::{sit_exam, smallest_possible};
use crate::support::{MENU, SPIELD, run};

#[test]
fn a_late_pass_earns_nothing_until_the_deadline_moves() {
    let course = Course::new();
    let daemon = course.daemon();
    let set_deadline = |time| {
        assert_eq!(
            course
                .tutor(&["task", "set", "danube", "--deadline", time])
                .code,
            Some(0)
        )
    };
    assert_eq!(
        course.tutor(&["points"]).out,
        "id,name,bits-programm,bits,donau,muenzen-programm,total\n007,Testkonto Ä,,,,,0\n8,'=1+1,,,,,0\n"
    );
    set_deadline("2004-12-01 12:00");
    let verdict = course.pass_donau(&daemon);
    assert!(verdict.contains("\nNach der Frist: Sie endete 2004-12-01 12:00"));
    assert!(verdict.contains("keine Punkte") && !verdict.contains("Fehlversuch"));
    assert!(
        course
            .standing(&daemon)
            .contains(" 0 von 5, zu spät bestanden; Frist 2004-12-01")
    );
    assert_eq!(course.points(), ",,0,,0");
    for later in ["2127-01-12 23:59", "none"] {
        set_deadline(later);
        assert_eq!(course.points(), ",,5,,5");
        assert!(!course.pass_donau(&daemon).contains("Frist"));
    }
    Connection::open(course.database())
        .unwrap()
        .execute("UPDATE result SET first_pass = '2004-11-30 00:00:00'", [])
        .unwrap();
    set_deadline("2004-12-01 12:00");
    assert!(
        course
            .pass_donau(&daemon)
            .contains("Ihr früheres Bestehen zählt")
    );
    assert!(
        course
            .standing(&daemon)
            .contains(" 5 von 5, bestanden; Frist")
    );
    assert_eq!(course.points(), ",,5,,5");
}

#[test]
fn a_deadline_is_in_the_tutors_time_zone() {
    let course = Course::new();
    let tutor = |zone, arguments: &[&str]| {
        run(
            Command::new(SPIELD)
                .args(["--state-dir", course.state_dir()])
                .args(arguments)
                .env("TZ", zone),
            "",
        )
    };
    tutor(
        "CET-1CEST,M3.5.0,M10.5.0/3",
        &[
            "task",
            "set",
            "bits",
            "--deadline",
            "2027-07-01 00:30",
            "--points",
            "2,5",
        ],
    );
    assert!(
        tutor("UTC0", &["task", "list"])
            .out
            .contains("\nbits,2.5,2027-06-30 22:30 UTC\n")
    );
}

#[test]
fn a_grade_outranks_a_pass_stays_within_the_task_and_can_be_taken_back() {
    let course = Course::new();
    let daemon = course.daemon();
    course.pass_donau(&daemon);
    course.tutor(&["grade", "007", "donau", "2,5"]);
    course.tutor(&["grade", "007", "bits-ersatz", "3"]);
    assert_refused(
        &course.tutor(&["grade", "007", "donau", "5.5"]),
        1,
        "only 5 points",
    );
    assert_refused(
        &course.tutor(&["grade", "007", "donau", "-1"]),
        2,
        "half points",
    );
    assert_refused(
        &course.tutor(&["grade", "7", "donau", "1"]),
        1,
        "no student",
    );
    assert_refused(
        &course.tutor(&["task", "set", "bits", "--points", "2"]),
        1,
        "007 has the grade 3",
    );
    assert_eq!(course.points(), ",3,2.5,,5.5");
    assert!(
        course
            .tutor(&["points", "--excel"])
            .out
            .contains(";;3;2,5;;5,5\r\n")
    );
    let standing = course.standing(&daemon);
    assert!(
        standing.contains(" 2,5 von 5, vom Tutor\r\n") && standing.contains(" - von 5, offen\r\n")
    );
    assert!(
        standing.ends_with("\r\nPunkte: 5,5 von 20\r\nAuswahl? "),
        "{standing}"
    );
    assert!(
        daemon
            .play("punkte token=x")
            .until(MENU)
            .starts_with("Ungültige Eingabe: ")
    );
    course.tutor(&["grade", "007", "donau", "none"]);
    assert_eq!(course.points(), ",3,5,,8");

    let removed = course.tutor(&["roster", "remove", "007"]).err;
    assert!(
        removed.contains("spield grade 007 bits 3\n")
            && removed.contains("spield grade 007 donau 5\n"),
        "{removed}"
    );
}

#[test]
fn the_tutor_sees_why_the_last_attempt_failed_and_who_shares_a_tree() {
    let mut course = Course::new();
    let daemon = course.daemon();
    course.fail(&daemon);
    assert!(
        course
            .tutor(&["show", "007"])
            .out
            .contains("\n  | Not passed: in game 1, 5 inputs")
    );
    for (id, groups) in [("007", 0), ("8", 2)] {
        course.token = first_token(&course.tutor(&["roster", "reissue", id]).out);
        let mut client = course.begin(&daemon);
        sit_exam(&mut client, smallest_possible);
        client.until("Gespeichert.");
        assert_eq!(
            course
                .tutor(&["same-trees"])
                .out
                .matches(",1,4941,9\n")
                .count(),
            groups
        );
    }
    assert!(!course.tutor(&["show", "007"]).out.contains("Not passed"));
}

#[test]
fn an_extension_counts_for_one_student_and_never_shortens_their_time() {
    let mut course = Course::new();
    let daemon = course.daemon();
    course.succeed(&["task", "set", "donau", "--deadline", "2004-12-01"]);
    course.succeed(&[
        "task",
        "extend",
        "donau",
        "007",
        "--deadline",
        "2127-01-19 12:00",
    ]);
    assert!(!course.pass_donau(&daemon).contains("Frist"));
    let standing = course.standing(&daemon);
    assert!(
        standing.contains("5 von 5, bestanden; Frist 2127-01-19 12:00"),
        "{standing}"
    );
    assert!(standing.contains(" (verlängert)\r\n"));
    assert!(
        course
            .succeed(&["task", "list"])
            .err
            .contains("007 (Testkonto Ä), donau: extended to 2127")
    );

    course.token = first_token(&course.tutor(&["roster", "reissue", "8"]).out);
    assert!(
        course
            .pass_donau(&daemon)
            .contains("Nach der Frist: Sie endete 2004-12-01")
    );
    assert!(
        course
            .tutor(&["points"])
            .out
            .ends_with(",,,5,,5\n8,'=1+1,,,0,,0\n")
    );

    course.succeed(&["task", "extend", "donau", "007", "--deadline", "none"]);
    assert_eq!(course.points(), ",,0,,0");
    course.succeed(&["task", "set", "donau", "--deadline", "2127-01-12"]);
    let earlier = course.succeed(&["task", "extend", "donau", "007", "--deadline", "2005-01-01"]);
    assert!(earlier.err.contains("gives no more time"));
    assert_eq!(course.points(), ",,5,,5");
    let stranger = course.tutor(&["task", "extend", "donau", "9", "--deadline", "none"]);
    assert_refused(&stranger, 1, "no student");
}

#[test]
fn a_student_is_found_by_part_of_the_name() {
    let course = Course::new();
    course.import("id,name\n1,\"Müller, Testkonto\"\n2,Übungskonto 007\n");
    for (typed, id) in [
        (&["müll"][..], "1 "),
        (&["MUELLER"], "1 "),
        (&["testkonto", "muller"], "1 "),
        (&["007"], "007 "),
        (&["7"], "007 "),
    ] {
        assert!(
            course
                .succeed(&[&["show"], typed].concat())
                .out
                .starts_with(id),
            "{typed:?}"
        );
    }
    let several = "fits 2 students: 007 (Testkonto Ä), 1 (Müller, Testkonto)";
    assert_refused(&course.tutor(&["show", "testkonto"]), 1, several);
    assert_refused(&course.tutor(&["show", "%"]), 1, "no student");
}

#[test]
fn the_tutor_sees_the_automata_and_a_late_one_erases_no_punctual_one() {
    let course = Course::new();
    let daemon = course.daemon();
    let fail_with = |goal: &str| {
        let lines = format!("start: a\nziel: {goal}\na golf {goal}\n");
        let mut client = daemon.play(&format!("pruefung donau token={}", course.token));
        assert!(
            client
                .ask(&format!("{lines}fertig"), MENU)
                .contains("Nicht bestanden")
        );
        lines
    };
    let automaton = || course.succeed(&["tree", "007", "donau"]);
    assert_refused(&course.tutor(&["tree", "007", "donau"]), 1, "no automaton");
    fail_with("first");
    let punctual = fail_with("second");
    assert_eq!(automaton().out, punctual);

    let backdate = "UPDATE automaton SET handed_in = '2004-11-30 00:00:00'";
    Connection::open(course.database())
        .unwrap()
        .execute(backdate, [])
        .unwrap();
    course.succeed(&["task", "set", "donau", "--deadline", "2004-12-01"]);
    course.pass_donau(&daemon);
    fail_with("third");
    assert_eq!(automaton().out, punctual);
    let shown = course.succeed(&["show", "007"]).out;
    assert!(
        shown.contains(", after the deadline: passed\n  | start: q0\n"),
        "{shown}"
    );
    assert!(shown.contains("  | a golf second\n") && shown.contains("  | a golf third\n"));
    assert!(!shown.contains("a golf first"));

    course.succeed(&["task", "set", "donau", "--deadline", "none"]);
    let mut practice = daemon.play("pruefung donau");
    assert!(
        practice
            .ask(&(automaton().out + "fertig"), MENU)
            .contains("Bestanden: ")
    );
}

#[test]
fn a_sheet_stands_for_its_tasks() {
    let course = Course::new();
    course.succeed(&["task", "set", "sheet6", "--deadline", "2127-01-19 12:00"]);
    course.succeed(&[
        "task",
        "extend",
        "blatt6",
        "007",
        "--deadline",
        "2127-01-20",
    ]);
    let list = course.succeed(&["task", "list"]);
    assert!(list.out.contains("bits,3,\n"));
    assert_eq!(list.out.matches(",5,2127-01-19 12:00 ").count(), 2);
    assert_eq!(list.err.matches("extended to 2127-01-20").count(), 2);
    let points = course.tutor(&["task", "set", "blatt3", "--points", "4"]);
    assert_refused(&points, 2, "one task");
}

#[test]
fn punkte_alone_asks_until_it_has_a_known_token() {
    let course = Course::new();
    let daemon = course.daemon();
    for answer in [course.token.clone(), format!("token={}", course.token)] {
        let mut client = daemon.play("punkte");
        client.expect("Ihr Token? ");
        for wrong in ["", "falsch"] {
            assert!(
                client
                    .ask(wrong, "Ihr Token? ")
                    .starts_with("Ungültige Eingabe: ")
            );
        }
        assert_eq!(client.ask(&answer, MENU), course.standing(&daemon));
    }
}
