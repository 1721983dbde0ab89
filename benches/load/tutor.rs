//! The tutor's commands on a large class in which everyone has passed.

use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use rusqlite::Connection;

use crate::support::{median, spield};

const STUDENTS: usize = 5000;
const REPETITIONS: usize = 5;
/// These commands can be repeated. `DIR` stands for the state directory.
const COMMANDS: [&str; 14] = [
    "roster import DIR/list.csv",
    "roster list",
    "roster reissue --all",
    "task set bits --points 3",
    "grade 1 donau 2",
    "grade --from DIR/grades.csv",
    "points",
    "points --into DIR/list.csv --column Note",
    "points --into DIR/list.csv --column Note --comment-column Feedback",
    "results",
    "show 1",
    "show Testkonto 4711",
    "tree 1",
    "same-trees",
];

pub fn report() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let state = folder.path();
    write_files(state);
    let print = |what: &str, milliseconds: f64| println!("| {what} | {milliseconds:.0} |");
    let once = |command| print(&format!("`{command}`"), time(state, command));

    println!("| command, {STUDENTS} students | ms |");
    once("roster import DIR/list.csv --output DIR/tokens.csv");
    let database = state.join("gradebook.sqlite3");
    let_everyone_pass(&database);
    for command in COMMANDS {
        let times = (0..REPETITIONS).map(|_| time(state, command));
        print(&format!("`{command}`"), median(times));
    }
    once("roster remove 1");
    once("backup DIR/copy");

    let copy = state.join("baseline");
    let start = Instant::now();
    fs::write(&copy, fs::read(database).unwrap()).unwrap();
    File::open(copy).unwrap().sync_all().unwrap();
    print(
        "baseline: copying the file and syncing it",
        milliseconds_since(start),
    );
}

fn write_files(state: &Path) {
    let mut list = String::from("id,name,email,Note,Feedback\n");
    let mut grades = String::from("id,task,points,comment\n");
    for id in 1..=STUDENTS {
        list += &format!("{id},Testkonto {id},k{id}@example.org,,\n");
        grades += &format!("{id},bits-programm,4.5,Die Anzahl der Versuche stimmt nicht.\n");
    }
    fs::write(state.join("list.csv"), list).unwrap();
    fs::write(state.join("grades.csv"), grades).unwrap();
}

/// A real tree takes about 20 KB. Here a tenth of the class shares each.
fn let_everyone_pass(database: &Path) {
    let passes = "INSERT INTO result
        SELECT id, 'bits', 1, datetime(), datetime(), 4941, 9, hex(zeroblob(10000)) || (id % 10)
        FROM student";
    let database = Connection::open(database).unwrap();
    database.execute(passes, []).unwrap();
}

/// The milliseconds that a command takes.
fn time(state: &Path, command: &str) -> f64 {
    let line = format!("{command} --state-dir DIR").replace("DIR", state.to_str().unwrap());
    let arguments = Vec::from_iter(line.split(' '));
    let start = Instant::now();
    let outcome = spield(&arguments);
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    milliseconds_since(start)
}

fn milliseconds_since(start: Instant) -> f64 {
    1e3 * start.elapsed().as_secs_f64()
}
