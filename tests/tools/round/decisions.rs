//! The tutor's decisions, through later runs, a spreadsheet, and `spield grade --from`.

use std::fs;
use std::process::Command;

use super::SANDBOX;
use super::course::{Course, STRATEGY, expect_concern, stubborn};
use crate::support::players::{sit_exam, smallest_possible};
use crate::support::{Daemon, Outcome, SPIELD, run};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_second_run_keeps_the_edits_and_adds_what_is_new: SANDBOX,
        only_edits_are_stored_as_decisions_whatever_has_saved_the_file: SANDBOX,
        a_suggestion_that_a_later_run_does_not_repeat_is_named: SANDBOX,
        a_file_that_cannot_be_read_is_not_overwritten: SANDBOX,
        a_folder_of_version_0_1_loses_no_decision: SANDBOX,
    ]
}

const LIST: &str = "id,name\n01,A\n02,B\n03,C\n04,D\n";

fn a_second_run_keeps_the_edits_and_adds_what_is_new() {
    let course = Course::empty().listing(LIST);
    course.write("download/01/a.c", stubborn(1));
    course.write("download/02/a.c", stubborn(2));
    course.write("download/03/a.pdf", "");
    course.check("bits", &[]);
    course.edit("01", "2,5", Some("Fast richtig."));
    course.edit("02", "1", None);
    course.write("sheet3/sources/01/a.c", "my notes");
    let with_own_row = course.read("sheet3/grades.csv") + "99,Gast,bits,,3,,,\n";
    course.write("sheet3/grades.csv", with_own_row);

    course.write("download/02/a.c", STRATEGY);
    course.write("download/04/a.c", stubborn(4));
    let second = course.check("bits", &[]);
    let expected = [
        "01 bits failed 2.5 a.c",
        "02 bits failed 1 a.c",
        "03 bits unbuilt",
        "04 bits failed 0 a.c",
        "99 bits 3",
    ];
    assert_eq!(course.table(), expected);
    assert!(second.err.contains("Checking 2 of 4"), "{second:?}");
    expect_concern(&second.out, "edited", "02 B: bits: the hand-in has changed");
    expect_concern(&second.out, "edited", "99 Gast");
    assert!(!second.out.contains("01 A"), "{second:?}");
    let feedback = &course.feedback()["01/feedback-bits.txt"];
    assert_eq!(
        feedback.lines().nth(1),
        Some("  bits: Punkte: 2,5. Fast richtig.")
    );
    assert_eq!(course.read("sheet3/sources/01/a.c"), "my notes");
    assert_eq!(course.read("sheet3/sources/02/a.c"), STRATEGY);

    let grades = course.read("sheet3/grades.csv");
    course.check("bits", &[]);
    assert_eq!(course.read("sheet3/grades.csv"), grades);

    // The folder goes on to hold the whole sheet.
    course.check("blatt3", &[]);
    assert_eq!(
        course.table()[..2],
        ["01 bits-programm missing", expected[0]]
    );
}

#[track_caller]
fn spield(course: &Course, command: &str) -> Outcome {
    let mut spield = Command::new(SPIELD);
    spield
        .args(command.split(' '))
        .args(["--state-dir", "state"]);
    let outcome = run(spield.current_dir(&course.folder), "");
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    outcome
}

/// The file as a German Excel saves it, after the tutor has sorted it backwards.
fn as_excel_saves(grades: &str) -> Vec<u8> {
    let mut reader = csv::Reader::from_reader(grades.as_bytes());
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    writer.write_record(reader.headers().unwrap()).unwrap();
    for row in Vec::from_iter(reader.records()).into_iter().rev() {
        let mut cells = Vec::from_iter(row.unwrap().iter().map(String::from));
        cells[0] = cells[0].trim_start_matches('0').to_owned();
        cells[4] = cells[4].replace('.', ",");
        writer.write_record(cells).unwrap();
    }
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    encoding_rs::WINDOWS_1252.encode(&text).0.into()
}

fn only_edits_are_stored_as_decisions_whatever_has_saved_the_file() {
    let course = Course::empty().listing(LIST);
    for id in ["01", "02", "03"] {
        course.write(&format!("download/{id}.c"), stubborn(1));
    }
    course.write("download/04.c", STRATEGY);
    course.check("bits", &[]);
    course.edit("03", "2.5", Some("Schön erklärt."));
    let written = course.read("sheet3/grades.csv");

    for saved in [written.clone().into_bytes(), as_excel_saves(&written)] {
        let _ = fs::remove_dir_all(course.path("state"));
        let tokens = spield(&course, "roster import list.csv");
        spield(&course, "task set bits --points 6");
        pass_the_exam(&course, tokens.out.lines().nth(1).unwrap());
        spield(&course, "grade 02 bits 4");
        let store = || {
            spield(&course, "grade --from sheet3/grades.csv");
            course.write("points.csv", "id,name,points\n01,,\n02,,\n03,,\n04,,\n");
            spield(
                &course,
                "points --into points.csv --column points --task bits",
            )
            .out
        };
        course.write("sheet3/grades.csv", saved);
        assert_eq!(store(), "id,name,points\n01,,6\n02,,4\n03,,2.5\n04,,6\n");

        // Neither another run nor storing its file again undoes a later decision.
        spield(&course, "grade 03 bits 5");
        spield(&course, "grade 04 bits 1");
        course.check("bits", &[]);
        assert_eq!(course.read("sheet3/grades.csv"), written);
        assert_eq!(store(), "id,name,points\n01,,6\n02,,4\n03,,5\n04,,1\n");
    }
}

fn a_suggestion_that_a_later_run_does_not_repeat_is_named() {
    let course = Course::empty().listing(LIST);
    spield(&course, "roster import list.csv");
    let check_and_store = || {
        course.check("bits", &[]);
        spield(&course, "grade --from sheet3/grades.csv").err
    };
    course.write("download/01.c", STRATEGY);
    assert!(!check_and_store().contains("stays"));

    fs::rename(course.path("download/01.c"), course.path("download/02.c")).unwrap();
    let remarks = check_and_store();
    let advice = "suggestion of 3 stays; `spield grade 01 bits none` removes it";
    assert!(remarks.contains(advice), "{remarks}");
}

/// The token is the last cell of the `issued` row.
fn pass_the_exam(course: &Course, issued: &str) {
    let daemon = Daemon::start(&["--state-dir", course.path("state").to_str().unwrap()]);
    let token = issued.rsplit(',').next().unwrap();
    let mut student = daemon.play(&format!("pruefung bits token={token}"));
    sit_exam(&mut student, smallest_possible);
    student.until("Gespeichert.");
}

fn a_file_that_cannot_be_read_is_not_overwritten() {
    let course = Course::with(&[("1.pdf", "")]);
    course.write("sheet3/grades.csv", "my notes");
    let outcome = run(&mut course.command("bits", &[]), "");
    assert!(
        outcome.code == Some(1) && outcome.err.contains("it stays as it is"),
        "{outcome:?}"
    );
    assert_eq!(course.read("sheet3/grades.csv"), "my notes");
}

const OLD_GRADES: &str = "id,name,task,verdict,points,comment
01,A,bits,failed,0,Nicht bestanden.
02,B,bits,unbuilt,,Nicht übersetzt.
03,C,bits,missing,,Keine Abgabe.
04,D,bits,missing,,Keine Abgabe.
";
/// Version 0.1 made this name from the hash of [`OLD_GRADES`].
const OLD_MARK: &str = "d291b30f6e3d4743c56f1c29832e860ed484534211800b0ea7e7669ae6206e1b.written";

fn a_folder_of_version_0_1_loses_no_decision() {
    let after_a_run = |grades: &str| {
        let entries = ["01.pdf", "02.pdf", "03.pdf", "04.pdf"].map(|name| (name, name));
        let course = Course::with(&entries).listing(LIST);
        course.write("sheet3/grades.csv", grades);
        course.write("sheet3/grades-2.csv", OLD_GRADES);
        course.write("sheet3/progress/task", "bits");
        course.write(&format!("sheet3/progress/{OLD_MARK}"), "");
        let grade = r#"{"verdict":"unbuilt","points":null,"comment":"Nicht übersetzt."}"#;
        course.write("sheet3/progress/0.json", grade);
        let summary = course.check("bits", &[]).out;
        expect_concern(&summary, "note", "grades-2.csv is no longer read");
        (course, summary)
    };
    let (untouched, _) = after_a_run(OLD_GRADES);
    assert!(
        untouched
            .table()
            .iter()
            .all(|row| row.ends_with("bits unbuilt"))
    );

    let (edited, summary) = after_a_run(&OLD_GRADES.replacen("Keine Abgabe.", "Attest.", 1));
    let expected = [
        "01 bits failed 0",
        "02 bits unbuilt",
        "03 bits missing",
        "04 bits unbuilt",
    ];
    assert_eq!(edited.table(), expected);
    assert!(edited.rows()[1].comment.ends_with("02.pdf"));
    assert_eq!(edited.rows()[2].comment, "Attest.");
    expect_concern(
        &summary,
        "edited",
        "01 A; 03 C: bits: the check now finds something else",
    );
}
