//! The tutor's commands beside a running daemon, and what happens when the disk does not.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::Signal;
use rusqlite::Connection;

use crate::course::{Course, LIST, first_token};
use crate::programs::assert_refused;
use crate::support::players::{History, sit_exam, smallest_possible};
use crate::support::{Daemon, GUESS, MENU, SPIELD, eventually, run};

/// Passes, but wastes its first guess twice.
fn wasteful(history: &History) -> String {
    if history.len() == 1 {
        history[0].0.clone()
    } else {
        smallest_possible(history)
    }
}

#[test]
fn the_best_pass_outlasts_worse_attempts_and_kill_9() {
    let course = Course::new();
    let mut daemon = course.daemon();
    assert!(
        course
            .fail(&daemon)
            .ends_with("erneut versuchen.\r\nGespeichert.\r\nAuswahl? ")
    );
    assert_eq!(course.results()[0], "007,Testkonto Ä,bits,failed,1,,");
    for strategy in [wasteful, smallest_possible, wasteful] {
        let mut client = course.begin(&daemon);
        assert_eq!(sit_exam(&mut client, strategy), "Bestanden: ");
        client.until("\nGespeichert.\r\n");
        daemon.stop(Signal::SIGKILL);
        assert!(!daemon.log().contains(&course.token));
        daemon = course.daemon();
    }
    course.fail(&daemon);
    assert_eq!(
        course.results(),
        [
            "007,Testkonto Ä,bits,passed,5,4941,9",
            "007,Testkonto Ä,geheimcode,untried,0,,",
            "8,'=1+1,bits,untried,0,,",
            "8,'=1+1,geheimcode,untried,0,,"
        ]
    );
    assert!(
        course
            .tutor(&["tree", "007"])
            .out
            .starts_with("0\n  hint 0 -> 1\n    hint 0 -> 2\n")
    );
    assert_refused(&course.tutor(&["tree", "8"]), 1, "has not passed");
    let stored = fs::read(course.database()).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(&course.token));
    assert_eq!(
        course.database().metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn a_verdict_is_stored_even_if_the_student_has_already_left() {
    let course = Course::new();
    let daemon = Daemon::start(&["--state-dir", course.state_dir(), "--time-slice", "1"]);
    for attempts in 1..=5 {
        let mut client = course.begin(&daemon);
        client.ask("x\nx\nx\nx", GUESS);
        (0..4).for_each(|_| _ = client.until(GUESS));
        client.socket.set_linger(Some(Duration::ZERO)).unwrap();
        client.send("x\r\nmore\r\n");
        drop(client);
        eventually(|| course.results()[0].contains(&format!("failed,{attempts},")));
    }
}

#[test]
fn an_automaton_is_recorded_and_listed_only_on_request() {
    let course = Course::new();
    let daemon = course.daemon();
    fs::write(course.file("automaton"), crate::automata::right_lines()).unwrap();
    let mut spiel = Command::new(crate::support::SPIEL);
    spiel.args([
        "pruefung",
        "donau",
        "--server",
        &daemon.address(0).to_string(),
        "--file",
    ]);
    let outcome = run(
        spiel
            .arg(course.file("automaton"))
            .env("SPIELD_TOKEN", &course.token),
        "",
    );
    assert!(
        outcome.out.ends_with("\nGespeichert.\n") && outcome.code == Some(0),
        "{outcome:?}"
    );
    assert!(
        course
            .tutor(&["results", "--exam", "danube"])
            .out
            .contains("\n007,Testkonto Ä,donau,passed,1,,,20")
    );
    assert_eq!(course.results().len(), 4);
}

#[test]
fn tokens_that_cannot_be_printed_are_not_issued() {
    let course = Course::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let arguments = [
        "roster",
        "reissue",
        "007",
        "--state-dir",
        course.state_dir(),
    ];
    assert_eq!(
        Command::new(SPIELD)
            .args(arguments)
            .stdout(writer)
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

#[test]
fn a_token_can_be_replaced_and_a_student_removed() {
    let mut course = Course::new();
    let daemon = course.daemon();
    let with_seed = daemon
        .play(&format!("pruefung bits seed=1 token={}", course.token))
        .until(MENU);
    assert!(with_seed.starts_with("Ungültige Eingabe: ") && with_seed.contains("seed="));

    let new = first_token(&course.tutor(&["roster", "reissue", "007"]).out);
    assert!(
        course
            .begin(&daemon)
            .until(MENU)
            .starts_with("Ungültige Eingabe: unbekanntes Token")
    );
    course.token = new.to_uppercase();
    assert!(course.fail(&daemon).contains("Gespeichert."));

    assert_eq!(course.tutor(&["roster", "remove", "007"]).code, Some(0));
    assert!(!String::from_utf8_lossy(&fs::read(course.database()).unwrap()).contains("Testkonto"));
    assert_refused(&course.tutor(&["roster", "remove", "007"]), 1, "no student");
    course.import(LIST);
    assert_eq!(course.results()[0], "007,Testkonto Ä,bits,untried,0,,");
}

#[test]
fn the_excel_export_has_a_mark_semicolons_and_leading_zeros() {
    let export = Course::new().tutor(&["results", "--excel"]).out;
    assert!(export.starts_with("\u{feff}id;name;exam;status;"));
    assert!(export.contains("\r\n\"=\"\"007\"\"\";Testkonto Ä;bits;untried;"));
}

#[test]
fn a_backup_restores_and_overwrites_nothing() {
    let course = Course::new();
    let daemon = course.daemon();
    course.fail(&daemon);
    let backup = course.file("backup");
    let before = course.results();
    assert_eq!(
        course.tutor(&["backup", backup.to_str().unwrap()]).code,
        Some(0)
    );
    course.tutor(&["roster", "remove", "007"]);
    assert_refused(
        &course.tutor(&["backup", backup.to_str().unwrap()]),
        1,
        "exists",
    );
    fs::copy(backup, course.database()).unwrap();
    assert_eq!(course.results(), before);
}

#[track_caller]
fn assert_not_stored(reply: &str, daemon: &Daemon, cause: &str) {
    assert!(
        reply.contains("\nNicht gespeichert: ") && !reply.contains("Gespeichert."),
        "{reply}"
    );
    daemon.await_log(cause);
    daemon.play("bits zahl=1").ask("1", "erraten");
}

#[test]
fn a_locked_database_is_reported_and_used_again_afterwards() {
    let course = Course::new();
    let daemon = course.daemon();
    daemon.address(0);
    let lock = Connection::open(course.database()).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_not_stored(&course.fail(&daemon), &daemon, "database is locked");
    drop(lock);
    assert!(course.fail(&daemon).contains("Gespeichert."));
}

#[test]
fn sigterm_under_a_lock_tells_each_student_and_logs_each_verdict() {
    const STUDENTS: usize = 40;
    let course = Course::new();
    let mut daemon = Daemon::start(&["--state-dir", course.state_dir(), "--log-rate", "1"]);
    let mut class = [(); STUDENTS].map(|()| course.begin(&daemon));
    class
        .iter_mut()
        .for_each(|student| _ = student.until(GUESS));
    let lock = Connection::open(course.database()).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    class
        .iter_mut()
        .for_each(|student| student.line("x\nx\nx\nx\nx"));
    // The daemon has read all that once it answers a later line.
    (0..10).for_each(|_| _ = daemon.play("bits").until(GUESS));
    assert_eq!(daemon.stop(Signal::SIGTERM), Some(0));
    for student in &mut class {
        assert!(student.rest().contains("\nNicht gespeichert: "));
    }
    let line = r#"student="007" exam="bits" verdict="failed""#;
    eventually(|| daemon.log().matches(line).count() == STUDENTS);
}

#[test]
fn an_import_whose_output_waits_for_a_pager_keeps_no_result_out() {
    let course = Course::new();
    let rows: String = (100..5000).map(|id| format!("{id},Testkonto\n")).collect();
    fs::write(course.file("many.csv"), format!("id,name\n{rows}")).unwrap();
    let mut import = Command::new(SPIELD);
    import
        .args(["roster", "import", "--state-dir", course.state_dir()])
        .arg(course.file("many.csv"));
    let mut import = import
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    import
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut [0])
        .unwrap();
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
    assert!(import.wait_with_output().unwrap().status.success());
    assert_eq!(course.results().len(), 2 * 4902);
}

#[test]
fn a_state_directory_that_reads_like_a_uri_is_a_directory() {
    let course = Course::new();
    let mut import = Command::new(SPIELD);
    import.args(["roster", "import", "list.csv", "--state-dir", "file:x"]);
    assert_eq!(
        run(import.current_dir(course.state_dir()), "").code,
        Some(0)
    );
    assert!(
        course
            .file("file:x/gradebook.sqlite3")
            .metadata()
            .unwrap()
            .len()
            > 0
    );
}

#[test]
fn a_damaged_database_is_reported_and_left_alone() {
    let course = Course::new();
    fs::write(course.database(), "damaged ".repeat(999)).unwrap();
    let daemon = course.daemon();
    assert_not_stored(&course.fail(&daemon), &daemon, "not a database");
    assert_eq!(
        fs::read_to_string(course.database()).unwrap(),
        "damaged ".repeat(999)
    );
}

#[test]
fn a_disk_that_takes_no_more_is_reported() {
    let course = Course::new();
    // Without privileges, a limit on file sizes is the nearest thing to a full disk.
    let script = "ulimit -f 0; exec \"$0\" --listen 127.0.0.1:0 --state-dir \"$1\"";
    let daemon = Daemon::spawn(Command::new("sh").args(["-c", script, SPIELD, course.state_dir()]));
    assert_not_stored(&course.fail(&daemon), &daemon, "disk");
    assert_eq!(course.results()[0], "007,Testkonto Ä,bits,untried,0,,");
}
