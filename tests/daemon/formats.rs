//! Gradebooks of every format version. The fixtures stand for what tutors have stored, so they never change.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::types::Value;

use crate::course::{Course, LIST};
use crate::programs::assert_refused;
use crate::support::SPIELD;

fn course_of_version(version: u32) -> Course {
    let course = Course::new();
    let fixture = format!("tests/fixtures/gradebook-v{version}.sqlite3");
    fs::copy(fixture, course.database()).unwrap();
    course
}

fn rows(course: &Course, query: &str) -> Vec<Vec<Value>> {
    let database = Connection::open(course.database()).unwrap();
    let mut query = database.prepare(query).unwrap();
    let width = query.column_count();
    let rows = query.query_map([], |row| (0..width).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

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
        assert_eq!(course.points(), ",3,,,3");
    }
    assert_eq!(course.tutor(&["tree", "007"]).out, tree);
    course.token = "wb9pxdepudyn9fe5kk9e".into();
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let course = Course::new();
    Connection::open(course.database())
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let before = fs::read(course.database()).unwrap();
    assert_refused(&course.tutor(&["--listen", "127.0.0.1:0"]), 1, "version 99");
    assert_refused(&course.tutor(&["results"]), 1, "version 99");
    assert_refused(&course.import(LIST), 1, "version 99");
    assert_eq!(fs::read(course.database()).unwrap(), before);
}

#[test]
fn a_migration_keeps_every_row_and_gives_the_schema_of_version_4() {
    const SCHEMA: &str = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name";
    let schema = rows(&course_of_version(4), SCHEMA);
    assert_eq!(rows(&Course::new(), SCHEMA), schema);
    // Each holds the version that brought the rows, and where they are before and after.
    let sources = [
        (1, "student", "student"),
        (1, "result", "result"),
        (2, "failure", "failure"),
        (2, "grade", "(SELECT student, task, halves FROM decision)"),
        (
            3,
            "comment",
            "(SELECT student, task, comment FROM decision WHERE comment NOTNULL)",
        ),
        (3, "extension", "extension"),
        (3, "automaton", "automaton"),
    ];
    for version in 1..=3 {
        let (old, new) = (course_of_version(version), course_of_version(version));
        new.succeed(&["points"]);
        for (_, before, after) in sources.iter().filter(|source| source.0 <= version) {
            let all =
                |course, source| rows(course, &format!("SELECT * FROM {source} ORDER BY 1, 2"));
            assert_eq!(all(&new, after), all(&old, before), "{before}");
        }
        assert_eq!(rows(&new, SCHEMA), schema);
        assert_eq!(rows(&new, "PRAGMA user_version"), [[Value::Integer(4)]]);
    }
}

#[test]
fn a_migration_keeps_only_what_the_tutor_changed_about_the_tasks() {
    let course = course_of_version(3);
    let changes = "UPDATE task SET deadline = NULL;
        UPDATE task SET halves = 28 WHERE name = 'bits-programm';
        UPDATE task SET deadline = '2027-01-12 22:59:00' WHERE name = 'donau'";
    let database = Connection::open(course.database()).unwrap();
    database.execute_batch(changes).unwrap();
    let tasks = course.succeed(&["task", "list"]).out;
    assert!(tasks.contains("\nbits-programm,14,\nbits,3,\ndonau,5,2027-01-1"));
    let stored = "SELECT format('%s %s %s', task, halves, deadline) FROM setting ORDER BY task";
    let expected = ["bits-programm 28 ", "donau  2027-01-12 22:59:00"];
    assert_eq!(
        rows(&course, stored),
        expected.map(|row| [Value::Text(row.into())])
    );
}

#[test]
fn a_version_2_gradebook_opens_whole() {
    let course = course_of_version(2);
    assert_eq!(course.points(), "6.5,0,,,6.5");
    assert!(
        course
            .tutor(&["show", "008"])
            .out
            .contains("  | Not passed: ")
    );
}

#[test]
fn a_version_3_gradebook_opens_whole() {
    let course = course_of_version(3);
    assert_eq!(course.points(), "6.5,3,0,,9.5");
    let shown = course.tutor(&["show", "007"]).out;
    for part in [
        "your grade\n  | Die Zählung ist um 1 daneben.\n",
        "task bits: 3 of 3, extended to 2127-",
        "task donau: 0 of 5, passed late",
        ": did not pass\n  | start: a\n  | ziel: b\n  | a golf b\n",
        ", after the deadline: passed\n  | start: q0\n",
    ] {
        assert!(shown.contains(part), "{part}\n{shown}");
    }
}

#[test]
fn a_version_4_gradebook_opens_whole() {
    let course = course_of_version(4);
    assert_eq!(course.points(), "6.5,3,0,8,17.5");
    let shown = course.tutor(&["show", "007"]).out;
    assert!(shown.contains("8 of 10, suggested by a check\n  | Nicht erfüllt"));
}

#[test]
fn a_suggestion_replaces_only_a_value_that_was_filled_in_before() {
    // The fixture suggests 8 points, and has filled in 6 before.
    let course = course_of_version(4);
    let fill = |cells: &str| {
        let list = course.write("list.csv", format!("id,name,Note,Text\n007,a,{cells}\n"));
        let flags = "--column Note --comment-column Text --task muenzen-programm".split(' ');
        let command = Vec::from_iter(["points", "--into", &list].into_iter().chain(flags));
        let filled = course.succeed(&command).out;
        filled.split_once("007,a,").unwrap().1.to_owned()
    };
    assert!(fill("6,alt").starts_with("8,\"Nicht erfüllt"));
    assert_eq!(fill("7,von Hand"), "7,von Hand\n");
    assert_eq!(fill("8,von Hand"), "8,von Hand\n");
    course.succeed(&["task", "set", "muenzen-programm", "--points", "5"]);
    assert!(fill("8,alt").starts_with("4,"));
    course.succeed(&["grade", "007", "muenzen-programm", "1", "--comment", "neu"]);
    assert_eq!(fill("7,von Hand"), "1,neu\n");
}

#[test]
fn an_old_gradebook_that_cannot_be_written_is_read_all_the_same() {
    // File permissions do not bind root. But SQLite only reads a file whose header
    // asks for a newer writer, whoever opens it.
    const WRITE_VERSION: usize = 18;
    for (version, points) in [(1, ",3,,,3"), (2, "6.5,0,,,6.5"), (3, "6.5,3,0,,9.5")] {
        let course = course_of_version(version);
        let mut bytes = fs::read(course.database()).unwrap();
        bytes[WRITE_VERSION] = 3;
        fs::write(course.database(), &bytes).unwrap();
        assert_eq!(course.points(), points);
        let extension =
            course.tutor(&["task", "extend", "bits", "007", "--deadline", "2127-01-01"]);
        assert_refused(&extension, 1, "can only be read");
        assert_eq!(fs::read(course.database()).unwrap(), bytes);
    }
}

#[test]
fn an_old_gradebook_is_read_and_backed_up_when_its_journal_cannot_be_written() {
    // As in a read-only folder or on a full disk, the file itself opens for writing.
    let course = course_of_version(2);
    let before = fs::read(course.database()).unwrap();
    let journal = course.file("gradebook.sqlite3-journal");
    std::os::unix::fs::symlink("no/such/folder", journal).unwrap();
    assert_eq!(course.points(), "6.5,0,,,6.5");
    let restored = Course::new();
    fs::remove_file(restored.database()).unwrap();
    course.succeed(&["backup", restored.database().to_str().unwrap()]);
    assert_eq!(restored.points(), "6.5,0,,,6.5");
    assert_eq!(course.tutor(&["grade", "007", "bits", "1"]).code, Some(1));
    assert_eq!(fs::read(course.database()).unwrap(), before);
}
