//! The names under which each course system takes the reports back.

use super::SANDBOX;
use super::course::{Course, expect_concern, zip};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        moodle_gets_a_file_for_each_layout: SANDBOX,
        a_moodle_team_shares_a_file_that_shows_no_other_members_grade: SANDBOX,
        canvas_gets_reports_only_under_the_name_of_a_text: SANDBOX,
        ilias_gets_a_folder_for_each_student_and_team: SANDBOX,
    ]
}

/// Each file holds its own path, and is no program.
fn course(list: &str, paths: &[&str]) -> Course {
    let entries = Vec::from_iter(paths.iter().map(|&path| (path, path)));
    Course::with(&entries).listing(list)
}

#[track_caller]
fn expect_feedback(course: &Course, prefixes: &[&str]) {
    let name = |prefix| format!("{prefix}feedback-blatt3.txt");
    assert_eq!(
        Vec::from_iter(course.feedback().into_keys()),
        Vec::from_iter(prefixes.iter().map(name))
    );
}

fn moodle_gets_a_file_for_each_layout() {
    let list = "ID,Name,Matrikelnummer,Gruppe\n\
        Participant 1,Konto A,1,\nParticipant 2,Konto B,2,\nParticipant 3,Konto_C,3,\n\
        Participant 4,Konto D,4,Paar\nParticipant 5,Konto E,5,Paar\n";
    let paths = [
        "Konto A_1_assignsubmission_file/a.pdf",
        "Konto B_2_assignsubmission_file_/b.pdf",
        "Konto_C_3_assignsubmission_file_c.pdf",
        "Paar-Konto D_4_assignsubmission_file/d.pdf",
    ];
    let course = course(list, &paths);
    course.check("blatt3", &[]);
    let prefixes = [
        "Konto A_1_assignsubmission_file/",
        "Konto B_2_assignsubmission_file_/",
        "Konto C_3_assignsubmission_file_",
        "Konto E_5_assignsubmission_file/",
        "Paar-Konto D_4_assignsubmission_file/",
    ];
    expect_feedback(&course, &prefixes);
}

fn a_moodle_team_shares_a_file_that_shows_no_other_members_grade() {
    let list = "ID,Name,Matrikelnummer,Group,Status\n\
        Participant 1,A,1,A/B: Test?,\nParticipant 2,B,2,A/B: Test?,\n\
        Participant 3,C,3,Default group,Submitted for grading\n";
    let paths = [
        "AB Test__5_assignsubmission_file/a.pdf",
        "Default group_assignsubmission_file/b.pdf",
    ];
    let course = course(list, &paths);
    let summary = course.check("blatt3", &["--lang", "en"]).out;
    expect_feedback(&course, &["AB Test_5_assignsubmission_file/"]);
    expect_concern(&summary, "unmatched", "takes no feedback");
    expect_concern(
        &summary,
        "missing",
        "3 C: the list says that they have handed in",
    );

    let shared = || course.feedback().into_values().next().unwrap();
    course.edit("1", "5", Some("Vorgeführt."));
    let summary = course.check("blatt3", &[]).out;
    expect_concern(&summary, "note", "1, 2 share a feedback file");
    assert!(!shared().contains("Vorgeführt.") && course.report("1").contains("Vorgeführt."));
    course.edit("2", "5", Some("Vorgeführt."));
    course.check("blatt3", &[]);
    assert!(shared().contains("Punkte: 5. Vorgeführt."));
}

fn canvas_gets_reports_only_under_the_name_of_a_text() {
    let list = "Student,ID,SIS User ID,Section\nA,501,1,A\nB,502,2,A\nC,503,3,A\n";
    let entries = [
        ("a_LATE_501_90001_bericht.pdf", Vec::new()),
        ("a_LATE_501_90002_bits.h", Vec::new()),
        ("b_502_90003_blatt3.zip", zip(&[("bits.h", "")])),
        ("c_503_text.html", Vec::new()),
    ];
    let course = Course::with(&entries).listing(list);
    let summary = course.check("blatt3", &[]).out;
    expect_feedback(&course, &["a_LATE_501_90002_"]);
    expect_concern(
        &summary,
        "note",
        "2 B gets no feedback file, since Canvas would give it the name of blatt3.zip",
    );
    expect_concern(&summary, "note", "3 C gets no feedback file");
    assert!(summary.contains("  late       1 A\n"), "{summary}");
}

fn ilias_gets_a_folder_for_each_student_and_team() {
    let list = "login,name\nk1,A\nk2,B\nk3,C\n";
    let paths = [
        "Blatt 3/Abgaben/Eins_Test_k1_301/a.h",
        "Blatt 3/Abgaben/Eins_Test_k1_301/Verspaetete Abgabe - a (2).h",
        "Blatt 3/Abgaben/Team 12/Zwei_Test_k2_302/b.pdf",
        "Blatt 3/Abgaben/Team 12/Drei_Test_k3_303/c.pdf",
    ];
    let course = course(list, &paths);
    let summary = course.check("blatt3", &[]).out;
    let prefixes = [
        "multi_feedback_Blatt_3/Drei_Test_k3_303/",
        "multi_feedback_Blatt_3/Eins_Test_k1_301/",
        "multi_feedback_Blatt_3/Team_t12/",
        "multi_feedback_Blatt_3/Zwei_Test_k2_302/",
    ];
    expect_feedback(&course, &prefixes);
    assert_eq!(course.read("sheet3/sources/k1/a.h"), paths[1]);
    expect_concern(&summary, "late", "k1 A");
    expect_concern(
        &summary,
        "note",
        "of several uploads of a.h, the newest counts",
    );
    expect_concern(&summary, "note", "k2, k3 are in teams");
}
