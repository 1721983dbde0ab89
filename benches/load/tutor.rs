//! The tutor's commands on a large class in which everyone has passed.

use std::fs;
use std::time::Instant;

use rusqlite::Connection;

use crate::support::{median, spield};

const STUDENTS: usize = 5000;

pub fn report() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let state = folder.path().to_str().unwrap();
    let rows: String = (1..=STUDENTS)
        .map(|id| format!("{id},Testkonto {id},k{id}@example.org,\n"))
        .collect();
    fs::write(
        folder.path().join("list.csv"),
        format!("id,name,email,Note\n{rows}"),
    )
    .unwrap();
    let time = |command: &str| {
        let command = command.replace("DIR", state);
        let start = Instant::now();
        let outcome = spield(
            &[
                &Vec::from_iter(command.split(' '))[..],
                &["--state-dir", state],
            ]
            .concat(),
        );
        assert_eq!(outcome.code, Some(0), "{outcome:?}");
        1e3 * start.elapsed().as_secs_f64()
    };
    let once = |command| println!("| `{command}` | {:.0} |", time(command));
    println!("| command, {STUDENTS} students | ms |");
    once("roster import DIR/list.csv --output DIR/tokens.csv");
    // A tree is about 20 KB, and here a tenth of the class shares each.
    let passes = "INSERT INTO result SELECT id, 'bits', 1, datetime(), datetime(), 4941, 9, hex(zeroblob(10000)) || (id % 10) FROM student";
    let database = folder.path().join("gradebook.sqlite3");
    Connection::open(&database)
        .unwrap()
        .execute(passes, [])
        .unwrap();
    for command in [
        "roster import DIR/list.csv",
        "roster list",
        "roster reissue --all",
        "task set bits --points 3",
        "grade 1 donau 2",
        "points",
        "points --into DIR/list.csv --column Note",
        "results",
        "show 1",
        "tree 1",
        "same-trees",
    ] {
        println!(
            "| `{command}` | {:.0} |",
            median((0..5).map(|_| time(command)))
        );
    }
    once("roster remove 1");
    once("backup DIR/copy");
    let (start, copy) = (Instant::now(), folder.path().join("baseline"));
    fs::write(&copy, fs::read(database).unwrap()).unwrap();
    fs::File::open(copy).unwrap().sync_all().unwrap();
    println!(
        "| baseline: copying the file and syncing it | {:.0} |",
        1e3 * start.elapsed().as_secs_f64()
    );
}
