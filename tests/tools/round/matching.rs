//! Whose a hand-in is. Each one holds only a PDF, whose name its comment then repeats.

use super::SANDBOX;
use super::course::Course;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        moodles_hand_ins_are_matched_by_number_in_every_layout: SANDBOX,
        a_moodle_teams_number_is_never_a_participants: SANDBOX,
        canvas_hand_ins_are_matched_by_number: SANDBOX,
        ilias_hand_ins_are_matched_by_login_or_number: SANDBOX,
        a_folder_per_id_is_shared_by_a_pair_but_not_by_a_tutorial: SANDBOX,
        without_a_list_the_hand_ins_name_their_students: SANDBOX,
    ]
}

/// Expects these rows: an id or an unmatched path, with the file that counts or the verdict.
#[track_caller]
fn expect(list: Option<&str>, entries: &[&str], expected: &[(&str, &str)]) -> Course {
    let course = Course::with(&Vec::from_iter(entries.iter().map(|&name| (name, name))));
    if let Some(list) = list {
        course.write("list.csv", list);
    }
    course.check("bits-programm", &[]);
    let rows = course.rows();
    let found = rows
        .iter()
        .map(|row| match row.comment.split_once(", nur ") {
            Some((_, files)) => (row.id.as_str(), files),
            None if row.id.is_empty() => (row.name.as_str(), row.verdict.as_str()),
            None => (row.id.as_str(), row.verdict.as_str()),
        });
    assert_eq!(Vec::from_iter(found), expected);
    course
}

#[track_caller]
fn expect_feedback(course: &Course, prefixes: &[&str]) {
    let names = prefixes
        .iter()
        .map(|prefix| format!("{prefix}feedback-bits-programm.txt"));
    assert_eq!(
        Vec::from_iter(course.feedback().into_keys()),
        Vec::from_iter(names)
    );
}

fn moodles_hand_ins_are_matched_by_number_in_every_layout() {
    let list = "ID,Name,Matrikelnummer\n\
        Participant 7001,Testkonto Eins,1\nParticipant 7002,Testkonto Eins,2\n\
        Participant 7003,Übungskonto_3,3\nParticipant 7004,Testkonto Vier,4\n\
        Participant 7005,Testkonto Fünf,5\n";
    let entries = [
        "Testkonto Eins_7002_assignsubmission_file/b.pdf",
        "Testkonto Eins_7002_assignsubmission_file/X_7005_assignsubmission_file/c.pdf",
        "Testkonto Eins_7001_assignsubmission_file_/a.pdf",
        "Testkonto Eins_7001_assignsubmission_onlinetext_/onlinetext.html",
        "U\u{308}bungskonto_3_7003_assignsubmission_file_1_2_d.pdf",
        "Umbenannt_7004_assignsubmission_file/e.pdf",
        "Testkonto Fünf_7999_assignsubmission_file/f.pdf",
        "__MACOSX/Umbenannt_7004_assignsubmission_file/._e.pdf",
    ];
    let expected = [
        ("1", "a.pdf, onlinetext.html"),
        ("2", "X_7005_assignsubmission_file/c.pdf, b.pdf"),
        ("3", "1_2_d.pdf"),
        ("4", "e.pdf"),
        ("5", "missing"),
        ("Testkonto Fünf_7999_assignsubmission_file", "unmatched"),
    ];
    let course = expect(Some(list), &entries, &expected);
    let prefixes = [
        "Testkonto Eins_7001_assignsubmission_file_/",
        "Testkonto Eins_7002_assignsubmission_file/",
        "Umbenannt_7004_assignsubmission_file/",
        "U\u{308}bungskonto_3_7003_assignsubmission_file_",
    ];
    expect_feedback(&course, &prefixes);
    let summary = course.check("bits-programm", &[]).out;
    assert!(
        summary.contains("4 Testkonto Vier has the number in Umbenannt_7004"),
        "{summary}"
    );
}

fn a_moodle_teams_number_is_never_a_participants() {
    let list = "ID,Name,Matrikelnummer,Gruppe\n\
        Teilnehmer/in11,Testkonto Eins,1,Paar_A\nTeilnehmer/in12,Testkonto Zwei,2,Paar_A\n\
        Teilnehmer/in13,Testkonto Drei,3,Paar B\nTeilnehmer/in14,Testkonto Vier,4,Paar B\n\
        Teilnehmer/in15,Testkonto Fünf,5,Paar C\n";
    let entries = [
        "Paar A_15_assignsubmission_file/a.pdf",
        "Paar B-Testkonto Drei_13_assignsubmission_file/b.pdf",
        "Paar Z_11_assignsubmission_file/z.pdf",
    ];
    let expected = [
        ("1", "a.pdf"),
        ("2", "a.pdf"),
        ("3", "b.pdf"),
        ("4", "b.pdf"),
        ("5", "missing"),
        ("Paar Z_11_assignsubmission_file", "unmatched"),
    ];
    let course = expect(Some(list), &entries, &expected);
    let prefixes = [
        "Paar A_15_assignsubmission_file/",
        "Paar B-Testkonto Drei_13_assignsubmission_file/",
        "Testkonto Vier_14_assignsubmission_file/",
    ];
    expect_feedback(&course, &prefixes);
}

fn canvas_hand_ins_are_matched_by_number() {
    let list = "Student,ID,SIS User ID,SIS Login ID,Section\n\
        \"Eins, Testkonto\",501,1,k1,A\n\"Zwei, Testkonto\",502,2,k2,A\n\
        \"Drei, Testkonto\",503,3,k3,A\n\"Vier, Testkonto\",504,4,k4,A\n\"Fünf, Testkonto\",505,5,k5,A\n";
    let entries = [
        "einstestkonto_501_90001_a-1.pdf",
        "einstestkonto_501_90002_505_1_b.pdf",
        "zwei_testkonto_LATE_502_90003_X_7_assignsubmission_file_c.pdf",
        "team_1_503_90004_d.pdf",
        "viertestkonto_504_text.html",
        "fünftestkonto_999_90005_505_1_e.pdf",
    ];
    let expected = [
        ("1", "505_1_b.pdf, a.pdf"),
        ("2", "X_7_assignsubmission_file_c.pdf"),
        ("3", "d.pdf"),
        ("4", "text.html"),
        ("5", "missing"),
        ("fünftestkonto_999_90005_505_1_e.pdf", "unmatched"),
    ];
    let summary = expect(Some(list), &entries, &expected)
        .check("bits-programm", &[])
        .out;
    let late = Vec::from_iter(
        summary
            .lines()
            .filter(|line| line.ends_with("has handed in late")),
    );
    assert!(
        matches!(late[..], [line] if line.contains("Zwei")),
        "{summary}"
    );
}

fn ilias_hand_ins_are_matched_by_login_or_number() {
    let entries = [
        "Blatt_3_WS_2026/Blatt_3_2026_WS.xlsx",
        "Blatt_3_WS_2026/Eins_Test_konto_301/a.pdf",
        "Blatt_3_WS_2026/von_Zwei_Test_test_konto_302/Late Submission - b.pdf",
        "Blatt_3_WS_2026/Team 12/Drei_Test_konto3_303/c.pdf",
        "Blatt_3_WS_2026/Team 12/Vier_Test_konto4_304/d.pdf",
    ];
    let expected = [
        ("konto", "a.pdf"),
        ("test_konto", "b.pdf"),
        ("konto3", "c.pdf, d.pdf"),
        ("konto4", "c.pdf, d.pdf"),
    ];
    let by_login = "login,name\nkonto,A\ntest_konto,B\nkonto3,C\nkonto4,D\n";
    let course = expect(Some(by_login), &entries, &expected);
    let prefixes = [
        "multi_feedback_Blatt_3_WS_2026/Drei_Test_konto3_303/",
        "multi_feedback_Blatt_3_WS_2026/Eins_Test_konto_301/",
        "multi_feedback_Blatt_3_WS_2026/Team_t12/",
        "multi_feedback_Blatt_3_WS_2026/Vier_Test_konto4_304/",
        "multi_feedback_Blatt_3_WS_2026/von_Zwei_Test_test_konto_302/",
    ];
    expect_feedback(&course, &prefixes);

    let by_number =
        "usr_id,login,name,team\n301,neu,A,\n399,test_konto,B,\n303,konto3,C,12\n305,konto5,E,12\n";
    let expected = [
        ("neu", "a.pdf"),
        ("test_konto", "missing"),
        ("konto3", "c.pdf, d.pdf"),
        ("konto5", "c.pdf, d.pdf"),
        ("Blatt_3_WS_2026/von_Zwei_Test_test_konto_302", "unmatched"),
    ];
    expect(Some(by_number), &entries, &expected);
}

fn a_folder_per_id_is_shared_by_a_pair_but_not_by_a_tutorial() {
    let list = "id,name,Gruppe\n01,A,Paar\n02,B,Paar\n03,C,Montag\n04,D,Montag\n05,E,Montag\n\
        06,F,Trio\n07,G,Trio\n08,H,Trio\n";
    let entries = [
        "alle/01/05/a.pdf",
        "alle/3.pdf",
        "alle/003/spät.pdf",
        "alle/Trio/t.pdf",
        "liesmich.txt",
    ];
    let expected = [
        ("01", "a.pdf"),
        ("02", "a.pdf"),
        ("03", "spät.pdf"),
        ("04", "missing"),
        ("05", "missing"),
        ("06", "t.pdf"),
        ("07", "t.pdf"),
        ("08", "t.pdf"),
        ("alle/3.pdf", "unmatched"),
        ("liesmich.txt", "unmatched"),
    ];
    expect(Some(list), &entries, &expected);
}

fn without_a_list_the_hand_ins_name_their_students() {
    let entries = [
        "Testkonto Eins_7001_assignsubmission_file/a.pdf",
        "liesmich.txt",
    ];
    expect(
        None,
        &entries,
        &[("7001", "a.pdf"), ("liesmich.txt", "unmatched")],
    );
    expect(
        None,
        &["Blatt/Eins_Test_konto1_301/a.pdf"],
        &[("konto1", "a.pdf")],
    );
    let entries = ["1/a.pdf", "2/b.pdf", "3/blatt_1_2_c.pdf"];
    expect(
        None,
        &entries,
        &[("1", "a.pdf"), ("2", "b.pdf"), ("3", "blatt_1_2_c.pdf")],
    );
    expect(
        None,
        &["alle/1/a.pdf", "alle/2/b.pdf"],
        &[("1", "a.pdf"), ("2", "b.pdf")],
    );
}
