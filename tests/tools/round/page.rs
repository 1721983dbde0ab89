//! Runs the `bash` blocks of docs/tutors.md in their order, on a download of each system.

use std::fs;
use std::process::Command;

use super::SANDBOX;
use super::course::{Course, GAME, zip};
use crate::support::players::{sit_exam, smallest_possible};
use crate::support::{Daemon, SPIEL, SPIELD, run};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_tutors_page_leads_from_moodle_and_back: SANDBOX,
        the_tutors_page_leads_from_canvas_and_back: SANDBOX,
        the_tutors_page_leads_from_ilias_and_back: SANDBOX,
    ]
}

/// Three students. The first hands in a right program, the second a broken one, the third none.
struct System {
    /// With `GRADE` where a student's points go.
    list: &'static str,
    ids: [&'static str; 3],
    /// What stands before each of the two files' names in the download, and in the feedback.
    download: [&'static str; 2],
    feedback: [&'static str; 2],
    column: &'static str,
}

fn the_tutors_page_leads_from_moodle_and_back() {
    let folders = [
        "Testkonto Eins_7001_assignsubmission_file/",
        "Testkonto Zwei_7002_assignsubmission_file/",
    ];
    follow_the_page(&System {
        list: "\u{feff}ID,Vollständiger Name,Matrikelnummer,Bewertung,Bestwertung\r\n\
            Teilnehmer/in7001,Testkonto Eins,0100001,GRADE,\"10,00\"\r\n\
            Teilnehmer/in7002,Testkonto Zwei,0100002,GRADE,\"10,00\"\r\n\
            Teilnehmer/in7003,Testkonto Drei,0100003,GRADE,\"10,00\"\r\n",
        ids: ["0100001", "0100002", "0100003"],
        download: folders,
        feedback: folders,
        column: "Bewertung",
    });
}

fn the_tutors_page_leads_from_canvas_and_back() {
    let prefixes = ["einstestkonto_501_90001_", "zweitestkonto_LATE_502_90002_"];
    follow_the_page(&System {
        list: "Student,ID,SIS User ID,SIS Login ID,Section,Blatt 3 (4711)\n\
            \x20   Points Possible,,,,,10.00\n\
            \"Eins, Testkonto\",501,0100001,konto1,Gruppe 1,GRADE\n\
            \"Zwei, Testkonto\",502,0100002,konto2,Gruppe 1,GRADE\n\
            \"Drei, Testkonto\",503,0100003,konto3,Gruppe 1,GRADE\n",
        ids: ["0100001", "0100002", "0100003"],
        download: prefixes,
        feedback: prefixes,
        column: "'Blatt 3 (4711)'",
    });
}

fn the_tutors_page_leads_from_ilias_and_back() {
    follow_the_page(&System {
        list: "update,usr_id,login,lastname,firstname,status,mark\n\
            0,301,konto1,Eins,Testkonto,notgraded,GRADE\n\
            0,302,konto2,Zwei,Testkonto,notgraded,GRADE\n\
            0,303,konto3,Drei,Testkonto,notgraded,GRADE\n",
        ids: ["konto1", "konto2", "konto3"],
        download: [
            "Blatt 3/Abgaben/Eins_Testkonto_konto1_301/",
            "Blatt 3/Abgaben/Zwei_Testkonto_konto2_302/",
        ],
        feedback: [
            "multi_feedback_Blatt_3/Eins_Testkonto_konto1_301/",
            "multi_feedback_Blatt_3/Zwei_Testkonto_konto2_302/",
        ],
        column: "mark",
    });
}

fn follow_the_page(system: &System) {
    let course = Course::empty().listing(&system.list.replace("GRADE", ""));
    let [right, broken] = system.download.map(|prefix| format!("{prefix}bits.c"));
    course.write(
        "download.zip",
        zip(&[(right, GAME), (broken, "int main( {")]),
    );
    // The page's deadlines must not pass while this test exists.
    let mut page = fs::read_to_string("docs/tutors.md")
        .unwrap()
        .replace("2027-", "2127-");
    page = page.replace("Bewertung", system.column);
    page = page.replace("0100002", system.ids[1]);
    for block in page.split("```bash\n").skip(1) {
        let block = block.split("```").next().unwrap();
        if block.contains("spield results") {
            pass_the_exam(&course);
        }
        let functions = r#"sudo() { "$@"; }; spiel() { "$SPIEL" "$@"; }; spield() { "$SPIELD" --state-dir state "$@"; }"#;
        let mut shell = Command::new("bash");
        shell.args(["-euc", &format!("{functions}\n{block}")]);
        shell.envs([("SPIEL", SPIEL), ("SPIELD", SPIELD)]);
        let outcome = run(shell.current_dir(&course.folder), "");
        assert_eq!(outcome.code, Some(0), "{block}{outcome:?}");
    }

    let rows = course.rows();
    let games = rows.iter().step_by(2);
    let verdicts = Vec::from_iter(games.map(|row| [&row.id, &row.verdict, &row.points]));
    let [first, second, third] = system.ids;
    assert_eq!(
        verdicts,
        [
            [first, "passed", "7"],
            [second, "unbuilt", ""],
            [third, "missing", ""]
        ]
    );

    let feedback = course.feedback();
    let [right, broken] = system
        .feedback
        .map(|prefix| format!("{prefix}feedback-blatt3.txt"));
    assert_eq!(feedback.len(), 2);
    assert!(feedback[&right].contains("Bestanden: "), "{feedback:?}");
    assert!(feedback[&broken].contains("bits.c:1:"), "{feedback:?}");

    // The first student has 7 points and 3 from the exam, and the page grades the second by hand.
    let filled = system
        .list
        .replacen("GRADE", "10", 1)
        .replacen("GRADE", "4", 1);
    assert_eq!(course.read("upload.csv"), filled.replace("GRADE", ""));
}

fn pass_the_exam(course: &Course) {
    let daemon = Daemon::start(&["--state-dir", course.path("state").to_str().unwrap()]);
    let tokens = course.read("tokens.csv");
    let token = tokens.lines().nth(1).unwrap().rsplit(',').next().unwrap();
    let mut student = daemon.play(&format!("pruefung bits token={token}"));
    sit_exam(&mut student, smallest_possible);
    student.until("Gespeichert.");
}
