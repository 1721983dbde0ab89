//! Points, deadlines, and the slips of a tutor's round.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::automata::right_lines;
use crate::course::{Course, first_token};
use crate::programs::assert_refused;
use crate::support::players::{sit_exam, smallest_possible};
use crate::support::{Daemon, MENU, SPIELD, run};

fn pass_donau(course: &Course, daemon: &Daemon) -> String {
    daemon
        .play(&format!("pruefung donau token={}", course.token))
        .ask(&(right_lines() + "fertig"), MENU)
}

/// The student 007's.
fn standing(course: &Course, daemon: &Daemon) -> String {
    daemon
        .play(&format!("punkte token={}", course.token))
        .until(MENU)
}

fn points(course: &Course) -> String {
    let table = course.tutor(&["points"]).out;
    table
        .lines()
        .nth(1)
        .unwrap()
        .strip_prefix("007,Testkonto Ä,")
        .unwrap()
        .to_owned()
}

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
    let verdict = pass_donau(&course, &daemon);
    assert!(verdict.contains("\nNach der Frist: Sie endete 2004-12-01 12:00"));
    assert!(verdict.contains("keine Punkte") && !verdict.contains("Fehlversuch"));
    assert!(standing(&course, &daemon).contains(" 0 von 5, zu spät bestanden; Frist 2004-12-01"));
    assert_eq!(points(&course), ",,0,,0");
    for later in ["2127-01-12 23:59", "none"] {
        set_deadline(later);
        assert_eq!(points(&course), ",,5,,5");
        assert!(!pass_donau(&course, &daemon).contains("Frist"));
    }
    Connection::open(course.database())
        .unwrap()
        .execute("UPDATE result SET first_pass = '2004-11-30 00:00:00'", [])
        .unwrap();
    set_deadline("2004-12-01 12:00");
    assert!(pass_donau(&course, &daemon).contains("Ihr früheres Bestehen zählt"));
    assert!(standing(&course, &daemon).contains(" 5 von 5, bestanden; Frist"));
    assert_eq!(points(&course), ",,5,,5");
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
    pass_donau(&course, &daemon);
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
    assert_eq!(points(&course), ",3,2.5,,5.5");
    assert!(
        course
            .tutor(&["points", "--excel"])
            .out
            .contains(";;3;2,5;;5,5\r\n")
    );
    let standing = standing(&course, &daemon);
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
    assert_eq!(points(&course), ",3,5,,8");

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
fn a_file_of_tokens_is_private_and_never_overwritten() {
    let mut course = Course::new();
    let path = course.file("tokens.csv");
    let reissue = || {
        course.tutor(&[
            "roster",
            "reissue",
            "--all",
            "--output",
            path.to_str().unwrap(),
        ])
    };
    assert_eq!(
        (
            reissue().out.as_str(),
            path.metadata().unwrap().permissions().mode() & 0o777
        ),
        ("", 0o600)
    );
    let tokens = fs::read_to_string(&path).unwrap();
    assert_refused(&reissue(), 1, "only a new file");
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), tokens.lines().count()),
        (tokens.clone(), 3)
    );
    course.token = first_token(&tokens);
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

#[test]
fn students_stored_under_another_columns_id_are_not_doubled() {
    let course = Course::new();
    for list in [
        "Student,ID,SIS User ID\n\"Ä, Testkonto\",007,0100001\n",
        "Nr,Matrikel,Name\n007,0100001,Testkonto Ä\n",
    ] {
        assert_refused(&course.import(list), 1, "already there as 007");
    }
    assert_eq!(
        course
            .import("Nr,Matrikel,Name\n8,0100002,Testkonto Neu\n")
            .code,
        Some(0)
    );
}

#[test]
fn filling_in_names_who_is_on_one_side_only() {
    let course = Course::new();
    let list = course.file("other.csv");
    fs::write(&list, "id;name;Note\n007;a;\n9;Testkonto Neu;\nSumme;;\n").unwrap();
    let remarks = course
        .tutor(&[
            "points",
            "--into",
            list.to_str().unwrap(),
            "--column",
            "Note",
        ])
        .err;
    let one_sided = Vec::from_iter(remarks.lines().filter(|line| line.contains("only in")));
    assert_eq!(
        one_sided,
        [
            "spield: only in the file, on line 3: \"9 Testkonto Neu\"",
            "spield: only in the gradebook: 8 (=1+1)"
        ]
    );
}

/// The fixture must never change: it stands for what tutors have stored.
#[test]
fn a_version_1_gradebook_opens_whole_wherever_its_migration_is_killed() {
    const FIXTURE: &str = "tests/fixtures/gradebook-v1.sqlite3";
    let mut course = Course::new();
    fs::copy(FIXTURE, course.database()).unwrap();
    let tree: String = Connection::open(course.database())
        .unwrap()
        .query_row("SELECT tree FROM result WHERE student = '007'", [], |row| {
            row.get(0)
        })
        .unwrap();
    let began = Instant::now();
    course.tutor(&["points"]);
    let duration = began.elapsed().min(Duration::from_millis(200));
    for moment in 0..40 {
        fs::copy(FIXTURE, course.database()).unwrap();
        let mut migration = Command::new(SPIELD)
            .args(["points", "--state-dir", course.state_dir()])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(duration * moment / 40);
        migration.kill().unwrap();
        migration.wait().unwrap();
        assert_eq!(
            course.tutor(&["results"]).out,
            include_str!("../fixtures/gradebook-v1.csv")
        );
        assert_eq!(points(&course), ",3,,,3");
    }
    assert_eq!(course.tutor(&["tree", "007"]).out, tree);
    course.token = "wb9pxdepudyn9fe5kk9e".into();
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

/// So must this one.
#[test]
fn a_version_2_gradebook_opens_whole() {
    let course = Course::new();
    fs::copy("tests/fixtures/gradebook-v2.sqlite3", course.database()).unwrap();
    assert_eq!(points(&course), "6.5,0,,,6.5");
    assert!(
        course
            .tutor(&["show", "008"])
            .out
            .contains("  | Not passed: ")
    );
}
