//! Runs the `bash` blocks of docs/tutors.md in their order, with students in between.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::players::{sit_exam, smallest_possible};
use crate::support::{Daemon, SPIEL, SPIELD, run};

const LIST: &str = "\u{feff}ID,Name,Matrikelnummer,Bewertung,Bestwertung\r\n\
    Teilnehmer/in1,Testkonto Eins,0100001,,\"20,00\"\r\n\
    Teilnehmer/in2,Testkonto Zwei,0100002,,\"20,00\"\r\n\
    Teilnehmer/in3,Testkonto Drei,0100003,alt,\"20,00\"\r\n";

const SANDBOX: &str = "command -v cc && bwrap --unshare-all --ro-bind / / true";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_tutors_page_leads_from_download_to_upload: SANDBOX,
    ]
}

fn the_tutors_page_leads_from_download_to_upload() {
    let folder = TempDir::new().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::write(file("list.csv"), LIST).unwrap();
    let right = fs::read_to_string("tests/tools/programs/bits.c").unwrap();
    // In the sandbox every process has the same id, so the seed must come from elsewhere.
    let right = right.replace("getpid() << 8", "(long)&argc >> 4");
    for (id, source) in [
        ("0100001", right.clone()),
        ("0100002", right.replace("tries - is", "tries - 1 - is")),
    ] {
        fs::create_dir_all(file(&format!("hand-ins/{id}"))).unwrap();
        fs::write(file(&format!("hand-ins/{id}/bits.c")), source).unwrap();
    }
    let preamble = r#"sudo() { "$@"; }; spiel() { "$SPIEL" "$@"; }; spield() { "$SPIELD" --state-dir state "$@"; }"#;
    // The page's deadlines must not pass while this test exists.
    let page = fs::read_to_string("docs/tutors.md")
        .unwrap()
        .replace("'2027-", "'2127-");
    for block in page
        .split("```bash\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
    {
        if block.contains("spield results") {
            let daemon = Daemon::start(&["--state-dir", file("state").to_str().unwrap()]);
            let tokens = fs::read_to_string(file("new-tokens.csv")).unwrap();
            let token = tokens.lines().nth(1).unwrap().rsplit(',').next().unwrap();
            let mut student = daemon.play(&format!("pruefung bits token={token}"));
            sit_exam(&mut student, smallest_possible);
            student.until("Gespeichert.");
        }
        let mut shell = Command::new("bash");
        shell
            .args(["-euc", &format!("{preamble}\n{block}")])
            .envs([("SPIEL", SPIEL), ("SPIELD", SPIELD)]);
        let outcome = run(shell.current_dir(&folder), "");
        assert_eq!(outcome.code, Some(0), "{block}{outcome:?}");
    }
    let read = |name| fs::read_to_string(file(name)).unwrap();
    assert!(
        read("hand-ins/0100002.txt").contains("Anzahl der Versuche"),
        "{}",
        read("hand-ins/0100002.txt")
    );
    assert_eq!(
        read("upload.csv"),
        LIST.replace("0100001,", "0100001,10")
            .replace("0100002,", "0100002,\"4,5\"")
    );
    assert_eq!(
        read("upload-bits.csv"),
        LIST.replace("0100001,", "0100001,3")
    );
}
