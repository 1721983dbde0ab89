//! Class lists on their way in, and on their way back with tokens or points.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::course::{Course, LIST, first_token};
use crate::programs::assert_refused;

#[test]
fn importing_again_adds_only_the_new_and_changes_no_token() {
    let course = Course::new();
    let again = course.import(&format!("{LIST}9;Testkonto Neu\n")).out;
    assert!(again.starts_with("id,name,token\n9,Testkonto Neu,") && again.lines().count() == 2);
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

#[test]
fn an_ambiguous_list_imports_nothing() {
    let course = Course::new();
    let before = course.results();
    assert_refused(
        &course.import("id,name\n1,a\n2,b\n1,c\n"),
        1,
        "line 4: the id 1 is already on line 2",
    );
    assert_refused(
        &course.import("id,name\n1,a\n7,Testkonto Ä\n"),
        1,
        "leading zeros",
    );
    assert_eq!(course.results(), before);
}

#[test]
fn a_file_of_tokens_is_private_and_never_overwritten() {
    let mut course = Course::new();
    let path = course.file("tokens.csv");
    let reissue = || {
        course.tutor(&[
            "roster",
            "reissue",
            "--all",
            "--output",
            path.to_str().unwrap(),
        ])
    };
    assert_eq!(
        (
            reissue().out.as_str(),
            path.metadata().unwrap().permissions().mode() & 0o777
        ),
        ("", 0o600)
    );
    let tokens = fs::read_to_string(&path).unwrap();
    assert_refused(&reissue(), 1, "only a new file");
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), tokens.lines().count()),
        (tokens.clone(), 3)
    );
    course.token = first_token(&tokens);
    assert!(course.fail(&course.daemon()).contains("Gespeichert."));
}

#[test]
fn students_stored_under_another_columns_id_are_not_doubled() {
    let course = Course::new();
    for list in [
        "Student,ID,SIS User ID\n\"Ä, Testkonto\",007,0100001\n",
        "Nr,Matrikel,Name\n007,0100001,Testkonto Ä\n",
    ] {
        assert_refused(&course.import(list), 1, "already there as 007");
    }
    assert_eq!(
        course
            .import("Nr,Matrikel,Name\n8,0100002,Testkonto Neu\n")
            .code,
        Some(0)
    );
}

#[test]
fn filling_in_names_who_is_on_one_side_only() {
    let course = Course::new();
    let list = course.file("other.csv");
    fs::write(&list, "id;name;Note\n007;a;\n9;Testkonto Neu;\nSumme;;\n").unwrap();
    let remarks = course
        .tutor(&[
            "points",
            "--into",
            list.to_str().unwrap(),
            "--column",
            "Note",
        ])
        .err;
    let one_sided = Vec::from_iter(remarks.lines().filter(|line| line.contains("only in")));
    assert_eq!(
        one_sided,
        [
            "spield: only in the file, on line 3: \"9 Testkonto Neu\"",
            "spield: only in the gradebook: 8 (=1+1)"
        ]
    );
}

#[test]
fn tokens_go_into_a_column_of_the_list_which_is_added_if_need_be() {
    let mut course = Course::new();
    let import = |list: &str, column: &str, output: &str| {
        let list = course.write("list.csv", list);
        let output = course.file(output);
        let output = output.to_str().unwrap();
        course.tutor(&[
            "roster",
            "import",
            &list,
            "--tokens-into",
            column,
            "--output",
            output,
        ])
    };
    let read = |name| fs::read_to_string(course.file(name)).unwrap();

    let list = "id;name\r\n007;a\r\n9;b\r\n";
    assert_refused(
        &import(list, "name", "added.csv"),
        1,
        "holds the ids or the names",
    );
    assert_eq!(import(list, "Token", "added.csv").out, "");
    let added = read("added.csv");
    let token = added
        .strip_prefix("id;name;Token\r\n007;a;\r\n9;b;")
        .unwrap()
        .trim_end();
    assert_eq!(
        course
            .file("added.csv")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );

    let replaced = import(
        "id,Feedback,name\n9,alt,b\n10,weg,c\n",
        "feedback",
        "replaced.csv",
    );
    assert!(replaced.err.contains("line 3: the token replaces \"weg\""));
    let replaced = read("replaced.csv");
    assert!(replaced.starts_with("id,Feedback,name\n9,alt,b\n10,") && replaced.ends_with(",c\n"));

    course.token = token.to_owned();
    course.fail(&course.daemon());
    assert!(course.results().contains(&"9,b,bits,failed,1,,".to_owned()));
}

#[test]
fn filling_in_adds_up_the_chosen_tasks_and_names_what_the_tutor_should_check() {
    let course = Course::new();
    course.succeed(&[
        "grade",
        "007",
        "bits-programm",
        "6,5",
        "--comment",
        "=gut, -0,5 für \"x\"",
    ]);
    course.succeed(&["grade", "007", "bits", "3", "--comment", "a;=b"]);
    course.succeed(&["grade", "007", "donau", "5", "--comment", "Blatt 6"]);
    course.succeed(&["grade", "8", "bits", "2"]);
    let fill = |list: &str, flags: &str| {
        let list = course.write("upload.csv", list);
        let flags = Vec::from_iter(flags.split(' '));
        course.succeed(&[&["points", "--into", &list, "--column"], &flags[..]].concat())
    };
    let moodle = |first: &str, second: &str| {
        format!(
            "Matrikelnummer,Name,Bestwertung,Bewertung,Feedback\n007,a,\"10,00\",{first}\n8,b,\"10,00\",{second}\n"
        )
    };
    let list = moodle("\"4,00\",", "\"2,00\",bleibt");

    let sheet = fill(
        &list,
        "Bewertung --task bits-programm --task bits --task bits-ersatz --comment-column Feedback",
    );
    let first = r#""9,5","bits-programm: =gut, &#45;0,5 für ""x"" / bits: a;&#61;b""#;
    assert_eq!(sheet.out, moodle(first, "\"2\",bleibt"));
    assert_eq!(sheet.err.matches("changes").count(), 1);
    assert!(
        sheet
            .err
            .contains("line 2: 007 (Testkonto Ä) changes from \"4,00\" to 9,5")
    );
    assert!(!sheet.err.contains("maximum"));

    let one_task = fill(
        &list,
        "Bewertung --task bits-programm --comment-column Feedback",
    );
    assert!(one_task.out.contains(r#","&#61;gut, &#45;0,5 für ""x""""#));

    let canvas = "Student,ID,SIS User ID,Blatt\n    Points Possible,,,10.00\na,1,007,\nb,2,8,EX\n";
    let filled = fill(canvas, "Blatt");
    assert_eq!(filled.out, canvas.replace("007,", "007,14.5"));
    assert!(filled.err.contains("maximum of 10") && filled.err.contains("8 (=1+1) is excused"));
}

#[test]
fn an_address_with_an_apostrophe_is_an_id_and_stays_one_word_for_the_shell() {
    let course = Course::new();
    course.import("Name,E-Mail\nTestkonto,o'konto@example.org\n");
    course.succeed(&[
        "grade",
        "o'konto@example.org",
        "bits",
        "3",
        "--comment",
        "$(x)",
    ]);
    let removed = course
        .succeed(&["roster", "remove", "o'konto@example.org"])
        .err;
    assert!(removed.contains(r"spield grade 'o'\''konto@example.org' bits 3 --comment '$(x)'"));
}
