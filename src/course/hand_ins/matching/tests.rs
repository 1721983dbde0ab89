use super::*;
use crate::course::hand_ins::archive::{SourceEntry, divide};
use crate::course::lists::roster;
use crate::strings::join;

/// Expects each student's id with the files that count for them, and then the unmatched paths.
/// An empty list stands for none. Returns the doubts.
#[track_caller]
fn expect(list: &str, paths: &[&str], expected: &[&str]) -> String {
    let entries = Vec::from_iter(paths.iter().map(|path| SourceEntry::new(path, true, 0, 0)));
    let read = |list: &str| Roll::listed(roster::read(list.as_bytes(), None).unwrap().students);
    let listed = (!list.is_empty()).then(|| read(list));
    let hand_ins = divide(&entries, &|tag| {
        listed.iter().any(|roll| roll.find(tag).is_some())
    });
    let roll = listed.unwrap_or_else(|| Roll::named_by(&hand_ins));
    let ownership = Ownership::new(&roll, &hand_ins);

    let mut found = Vec::new();
    for (person, holding) in roll.people.iter().zip(&ownership.holdings) {
        let uploads = holding.iter().flat_map(|holding| &holding.hand_in.uploads);
        let files = join(uploads.map(|upload| &upload.path), " ");
        found.push(format!("{}: {files}", person.id).trim_end().to_owned());
    }
    let unmatched = ownership.unmatched();
    found.extend(unmatched.iter().map(|(hand_in, _)| hand_in.path.clone()));
    assert_eq!(found, expected);
    ownership.doubts.join("\n")
}

#[test]
fn moodles_hand_ins_are_matched_by_number_in_every_layout() {
    let list = "ID,Name,Matrikelnummer\n\
        Participant 7001,Testkonto Eins,1\nParticipant 7002,Testkonto Eins,2\n\
        Participant 7003,Übungskonto_3,3\nParticipant 7004,Testkonto Vier,4\n\
        Participant 7005,Testkonto Fünf,5\n";
    let paths = [
        "Testkonto Eins_7002_assignsubmission_file/b.c",
        "Testkonto Eins_7002_assignsubmission_file/X_7005_assignsubmission_file/c.c",
        "Testkonto Eins_7001_assignsubmission_file_/a.c",
        "Testkonto Eins_7001_assignsubmission_onlinetext_/onlinetext.html",
        "U\u{308}bungskonto_3_7003_assignsubmission_file_1_2_d.c",
        "Umbenannt_7004_assignsubmission_file/e.c",
        "Testkonto Fünf_7999_assignsubmission_file/f.c",
    ];
    let expected = [
        "1: a.c onlinetext.html",
        "2: b.c X_7005_assignsubmission_file/c.c",
        "3: 1_2_d.c",
        "4: e.c",
        "5:",
        "Testkonto Fünf_7999_assignsubmission_file",
    ];
    let doubts = expect(list, &paths, &expected);
    assert!(doubts.starts_with("4 Testkonto Vier has the number in Umbenannt_7004"));
}

#[test]
fn a_teams_number_is_never_a_participants() {
    let list = "ID,Name,Matrikelnummer,Gruppe\n\
        Teilnehmer/in1,Testkonto Eins,1,Paar_A\nTeilnehmer/in2,Testkonto Zwei,2,Paar_A\n\
        Teilnehmer/in3,Testkonto Drei,3,A/B: Test?\nTeilnehmer/in4,Testkonto Vier,4,2\n\
        Teilnehmer/in5,Testkonto Fünf,5,Paar C\n";
    let paths = [
        "Paar A_5_assignsubmission_file/a.c",
        "AB Test__1_assignsubmission_file/b.c",
        "2_3_assignsubmission_file/c.c",
        "Paar Z_2_assignsubmission_file/z.c",
    ];
    let unknown = "Paar Z_2_assignsubmission_file";
    expect(
        list,
        &paths,
        &["1: a.c", "2: a.c", "3: b.c", "4: c.c", "5:", unknown],
    );

    let without_teams = "ID,Name,Matrikelnummer\nTeilnehmer/in2,Testkonto Zwei,2\n";
    let doubts = expect(without_teams, &paths[3..], &["2:", unknown]);
    assert!(doubts.starts_with("no hand-in fits the list"));
}

#[test]
fn the_worksheet_of_another_assignment_gives_nobody_a_strangers_hand_in() {
    let list = "ID,Name,Matrikelnummer\nParticipant 1,Konto A,1\nParticipant 2,Konto B,2\n";
    let [first, second] = [
        "Konto A_2_assignsubmission_file",
        "Konto B_1_assignsubmission_file",
    ];
    let paths = [&*format!("{first}/a.c"), &format!("{second}/b.c")];
    expect(list, &paths, &["1:", "2:", first, second]);
}

#[test]
fn moodles_group_of_those_without_a_team_is_no_team() {
    for group in ["Default group", "Standard-Gruppe", "Groupe par défaut"] {
        let list = format!(
            "ID,Name,Matrikelnummer,Group\nParticipant 1,A,1,{group}\nParticipant 2,B,2,{group}\n"
        );
        let folder = format!("{group}_assignsubmission_file");
        expect(&list, &[&format!("{folder}/a.c")], &["1:", "2:", &folder]);
    }
}

#[test]
fn a_students_own_hand_in_never_counts_for_their_tutorial() {
    let list = |statuses: &[&str]| {
        let row =
            |(index, status)| format!("Teilnehmer/in{index},Konto {index},{index},Mo,{status}\n");
        "ID,Name,Matrikelnummer,Gruppe,Status\n".to_owned()
            + &String::from_iter((1..).zip(statuses).map(row))
    };
    let (sent, nothing) = ("Zur Bewertung abgegeben", "Keine Abgabe");
    let own = ["Konto 1_1_assignsubmission_file/a.c"];
    let doubts = expect(&list(&[sent, "", ""]), &own, &["1: a.c", "2:", "3:"]);
    assert!(doubts.ends_with("does not count for 2 more of their group"));
    expect(&list(&[sent, nothing]), &own, &["1: a.c", "2:"]);

    // Before version 4.1, this is how Moodle names a team's hand-in.
    let teams = ["Mo-Konto 1_1_assignsubmission_file_/a.c"];
    expect(
        &list(&[sent, sent, nothing]),
        &teams,
        &["1: a.c", "2: a.c", "3:"],
    );
}

#[test]
fn a_folder_per_id_is_shared_by_a_pair_but_not_by_a_tutorial() {
    let list = "id,name,Gruppe\n01,A,Paar\n02,B,Paar\n03,C,Montag\n04,D,Montag\n05,E,Montag\n\
        06,F,Trio\n07,G,Trio\n08,H,Trio\n";
    let paths = [
        "alle/01/05/a.c",
        "alle/3.c",
        "alle/003/spät.c",
        "alle/Trio/t.c",
        "alle/08/own.c",
        "liesmich.txt",
    ];
    let expected = [
        "01: 05/a.c",
        "02: 05/a.c",
        "03: spät.c",
        "04:",
        "05:",
        "06: t.c",
        "07: t.c",
        "08: own.c",
        "alle/3.c",
        "liesmich.txt",
    ];
    let doubts = expect(list, &paths, &expected);
    assert!(doubts.contains("02 B shares alle/01, since the list makes the two a pair"));
}

#[test]
fn canvas_hand_ins_are_matched_by_number() {
    let list = "Student,ID,SIS User ID,SIS Login ID,Section\n\
        A,501,1,k1,A\nB,502,2,k2,A\nC,503,3,k3,A\nD,504,4,k4,A\nE,505,5,k5,A\n";
    let paths = [
        "a_501_90001_a.c",
        "a_501_90002_505_1_b.c",
        "b_b_LATE_502_90003_X_7_assignsubmission_file_c.c",
        "team_1_503_90004_d.c",
        "d_504_text.html",
        "e_999_90005_505_1_e.c",
        "anon_505_90006_f.c",
    ];
    let expected = [
        "1: a.c 505_1_b.c",
        "2: X_7_assignsubmission_file_c.c",
        "3: d.c",
        "4: text.html",
        "5:",
        "anon_505_90006_f.c",
        "e_999_90005_505_1_e.c",
    ];
    expect(list, &paths, &expected);
}

#[test]
fn ilias_hand_ins_are_matched_by_login_or_number() {
    let paths = [
        "Blatt_3_WS_2026/Blatt_3_2026_WS.xlsx",
        "Blatt_3_WS_2026/Abgaben/Eins_Test_konto_301/a.c",
        "Blatt_3_WS_2026/Abgaben/von_Zwei_Test_test_konto_302/Late Submission - b.c",
        "Blatt_3_WS_2026/Abgaben/Team 12/Drei_Test_konto3_303/c.c",
        "Blatt_3_WS_2026/Abgaben/Team 12/Vier_Test_konto4_304/d.c",
        "Blatt_3_WS_2026/Feedback_files/to_Eins_Test_konto_301/from_Vier/review.c",
    ];
    let by_login = "login,name\nkonto,A\ntest_konto,B\nkonto3,C\nkonto4,D\n";
    let expected = [
        "konto: a.c",
        "test_konto: b.c",
        "konto3: c.c d.c",
        "konto4: c.c d.c",
    ];
    expect(by_login, &paths, &expected);

    let by_number =
        "usr_id,login,name,team\n301,neu,A,\n399,test_konto,B,\n303,konto3,C,12\n305,konto5,E,12\n";
    let expected = [
        "neu: a.c",
        "test_konto:",
        "konto3: c.c d.c",
        "konto5: c.c d.c",
        "Blatt_3_WS_2026/Abgaben/von_Zwei_Test_test_konto_302",
    ];
    expect(by_number, &paths, &expected);
}

#[test]
fn without_a_list_the_hand_ins_name_their_students() {
    let moodles = ["Konto_7001_assignsubmission_file/a.c", "liesmich.txt"];
    expect("", &moodles, &["7001: a.c", "liesmich.txt"]);
    expect("", &["Blatt/Eins_Test_konto1_301/a.c"], &["konto1: a.c"]);
    expect("", &["anon_x7Yz_90001_a.c"], &["anon_x7Yz: a.c"]);
    expect(
        "",
        &["1/a.c", "2/blatt_1_2_b.c"],
        &["1: a.c", "2: blatt_1_2_b.c"],
    );
    expect("", &["alle/1/a.c", "alle/2/b.c"], &["1: a.c", "2: b.c"]);
}
