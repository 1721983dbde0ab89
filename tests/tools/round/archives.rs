//! An archive is a stranger's input: what breaks a limit costs only its own hand-in.

use std::io::Cursor;
use std::os::unix::fs::symlink;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::SANDBOX;
use super::course::{Course, STRATEGY, zip};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_bad_entry_is_refused_by_name_and_costs_one_hand_in: SANDBOX,
        a_link_in_a_folder_is_not_followed: SANDBOX,
        names_and_messages_stay_text: SANDBOX,
        a_wrong_command_line_is_named: SANDBOX,
    ]
}

/// A zip file with the entry `claim`, whose headers claim another size than it has.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("claim", [0; 5000])]);
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let header = bytes
            .windows(4)
            .position(|start| start == signature)
            .unwrap();
        bytes[header + offset..][..4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

fn a_bad_entry_is_refused_by_name_and_costs_one_hand_in() {
    let mut linking = ZipWriter::new(Cursor::new(Vec::new()));
    linking
        .add_symlink("link.c", "../list.csv", SimpleFileOptions::default())
        .unwrap();
    let nested = (0..3).fold(zip(&[("a.c", "")]), |inner, _| zip(&[("inner.zip", inner)]));
    let many = Vec::from_iter((0..2001).map(|number| (number.to_string(), "")));
    let windows = zip(&[
        ("Blatt\\strategy.c", STRATEGY),
        ("__MACOSX/Blatt/._strategy.c", ""),
    ]);
    let course = Course::with(&[
        ("dots/../../escaped.c", Vec::new()),
        ("inner-dots/a.zip", zip(&[("..\\escaped.c", "")])),
        ("absolute/a.zip", zip(&[("/escaped.c", "")])),
        ("link/a.zip", linking.finish().unwrap().into_inner()),
        ("large/a.zip", claiming(65 << 20)),
        ("lying/a.zip", claiming(10)),
        ("nested/a.zip", nested),
        ("many/a.zip", zip(&many)),
        (&format!("deep/{}a.c", "d/".repeat(40)), Vec::new()),
        (&format!("long/{}.c", "l".repeat(300)), Vec::new()),
        ("damaged/a.zip", b"PK".into()),
        ("clash/a", b"a file".into()),
        ("clash/a/strategy.c", STRATEGY.into()),
        ("right/a.zip", windows),
        ("../escaped.c", Vec::new()),
    ]);
    course.check("bits", &[]);
    for (id, words) in [
        ("dots", "dots/../../escaped.c zeigt aus der Abgabe hinaus"),
        ("inner-dots", "../escaped.c zeigt aus der Abgabe hinaus"),
        ("absolute", "/escaped.c zeigt aus der Abgabe hinaus"),
        ("link", "link.c ist ein Link"),
        ("large", "claim macht die Abgabe größer als 64 MiB"),
        ("lying", "a.zip lässt sich nicht lesen"),
        ("nested", "inner.zip ist eine Zip-Datei in 3 anderen"),
        ("many", "mehr als 2000 Dateien"),
        ("deep", "d/d liegt mehr als 32 Ebenen tief"),
        ("long", "hat einen zu langen Namen"),
        ("damaged", "a.zip lässt sich nicht lesen"),
    ] {
        course.expect(id, "unbuilt", words);
    }
    course.expect("clash", "passed", "Bestanden: ");
    course.expect("right", "passed", "Bestanden: ");
    let last = course.rows().pop().unwrap();
    assert_eq!([last.name, last.verdict], ["../escaped.c", "unmatched"]);
}

fn a_link_in_a_folder_is_not_followed() {
    let course = Course::empty();
    course.write("private/strategy.c", STRATEGY);
    course.write("download/file/notes.txt", "");
    course.write("download/right.c.txt", STRATEGY);
    symlink(
        course.path("private/strategy.c"),
        course.path("download/file/strategy.c"),
    )
    .unwrap();
    symlink(course.path("private"), course.path("download/folder")).unwrap();
    course.check("bits", &[]);
    course.expect("file", "unbuilt", "file/strategy.c ist ein Link");
    course.expect("folder", "unbuilt", "folder ist ein Link");
    course.expect("right", "passed", "Bestanden: ");
}

fn names_and_messages_stay_text() {
    let course = Course::with(&[
        ("1/-o '$(exit 1)' \";.c", STRATEGY),
        ("2/\x1b[2J.c", "#error \x1b]0;title\x07\n"),
        ("=1+1\x1b[2J\n/a.c", ""),
    ])
    .listing("id,name\n1,A\n2,B\n");
    let outcome = course.check("bits", &[]);
    course.expect("1", "passed", "Bestanden: ");
    course.expect("2", "unbuilt", "title");
    assert_eq!(course.rows()[2].name, "'=1+1?[2J?");
    let all = [
        outcome.out,
        outcome.err,
        course.read("sheet3/grades.csv"),
        course.report("2"),
    ]
    .concat();
    assert!(!all.contains(['\x1b', '\x07']), "{all:?}");
}

fn a_wrong_command_line_is_named() {
    let course = Course::with(&[("1/a.pdf", "")]);
    let expect = |task, flags: &[&str], code, words| {
        let outcome = run(&mut course.command(task, flags), "");
        assert!(
            outcome.code == Some(code) && outcome.err.contains(words),
            "{outcome:?}"
        );
    };
    expect("schach", &[], 2, "the tasks are bits-programm, ");
    expect("bits", &["--build", "cc 'a.c"], 2, "no whole shell command");
    expect("donau", &["--run", "cat"], 2, "an automaton is a file");
    expect("bits", &["--list", "nothing.csv"], 1, "nothing.csv: ");
    course.check("bits", &[]);
    expect("donau", &[], 1, "holds the grades for bits");
    course.write("download", "<html>");
    expect(
        "bits",
        &[],
        1,
        "download: neither a folder nor a whole zip file",
    );
}
