//! An archive is a stranger's input: an entry that breaks a limit is skipped and named, and costs no other.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::SANDBOX;
use super::course::{Course, STRATEGY, expect_concern, stubborn, zip};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_bad_entry_is_named_and_spoils_nothing: SANDBOX,
        each_kind_of_archive_is_unpacked_or_named: SANDBOX,
        a_link_in_a_folder_is_not_followed: SANDBOX,
        names_and_messages_stay_text: SANDBOX,
        a_wrong_command_line_is_named: SANDBOX,
    ]
}

/// Where a field stands in a zip file's local header. In the central one it is 2 bytes further on.
const FLAGS: usize = 6;
const METHOD: usize = 8;
const SIZE: usize = 22;

/// A zip file with one entry, whose headers claim another `value` in this `field`.
fn claiming(field: usize, value: &[u8], content: &str) -> Vec<u8> {
    let mut bytes = zip(&[("claim.c", content)]);
    for (signature, offset) in [(b"PK\x03\x04", field), (b"PK\x01\x02", field + 2)] {
        let header = bytes.windows(4).position(|start| start == signature);
        bytes[header.unwrap() + offset..][..value.len()].copy_from_slice(value);
    }
    bytes
}

fn a_bad_entry_is_named_and_spoils_nothing() {
    let mut linking = ZipWriter::new(Cursor::new(Vec::new()));
    linking
        .add_symlink("link.c", "../list.csv", SimpleFileOptions::default())
        .unwrap();
    let nested = (0..3).fold(zip(&[("a.c", "")]), |inner, _| zip(&[("inner.zip", inner)]));
    let many = Vec::from_iter((0..2001).map(|number| (number.to_string(), "")));
    let sized = |size: u32| claiming(SIZE, &size.to_le_bytes(), STRATEGY);
    let (deep, long) = ("d/".repeat(40) + "a.c", "l".repeat(300) + ".c");
    let bad_entries = [
        (
            "../../escaped.c",
            Vec::new(),
            "../../escaped.c zeigt aus der Abgabe hinaus",
        ),
        (
            "dots.zip",
            zip(&[("..\\escaped.c", "")]),
            "dots.zip/../escaped.c zeigt aus",
        ),
        (
            "root.zip",
            zip(&[("/escaped.c", "")]),
            "root.zip//escaped.c zeigt aus",
        ),
        (
            "link.zip",
            linking.finish().unwrap().into_inner(),
            "link.c ist ein Link",
        ),
        (
            "video.zip",
            sized(65 << 20),
            "claim.c macht die Abgabe größer als 64 MiB",
        ),
        (
            "lying.zip",
            sized(10),
            "lying.zip/claim.c lässt sich nicht lesen",
        ),
        (
            "locked.zip",
            claiming(FLAGS, &[1], ""),
            "ist mit einem Passwort geschützt",
        ),
        (
            "nested.zip",
            nested,
            "inner.zip ist ein Archiv in 3 anderen",
        ),
        (
            "damaged.zip",
            b"PK".into(),
            "damaged.zip lässt sich nicht lesen",
        ),
        ("empty.zip", Vec::new(), "empty.zip ist leer"),
        ("hollow.zip", zip(&[("", ""); 0]), "hollow.zip ist leer"),
        (&deep, Vec::new(), "d/d liegt mehr als 32 Ebenen tief"),
        (&long, Vec::new(), "hat einen zu langen Namen"),
    ];
    let entry = |path: &str, bytes: &[u8]| (path.to_owned(), bytes.to_vec());
    let mut entries = vec![
        entry("all/bits.c", STRATEGY.as_bytes()),
        entry("clash/a", b"a file"),
        entry("clash/a/bits.c", STRATEGY.as_bytes()),
        entry("many/many.zip", &zip(&many)),
        entry("../escaped.c", b""),
    ];
    for (path, bytes, _) in &bad_entries {
        entries.push(entry(&format!("all/{path}"), bytes));
    }
    let course = Course::with(&entries);
    let summary = course.check("bits", &[]).out;
    for (_, _, words) in bad_entries {
        course.expect("all", "passed", words);
        expect_concern(&summary, "note", words);
    }
    course.expect("clash", "passed", "Bestanden: ");
    course.expect("many", "unbuilt", "mehr als 2000 Dateien");
    let last = course.rows().pop().unwrap();
    assert_eq!([last.name, last.verdict], ["..", "unmatched"]);
}

fn each_kind_of_archive_is_unpacked_or_named() {
    let source = stubborn(77);
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(source.len() as u64);
    tar.append_data(&mut header, "./Blatt/a.c", source.as_bytes())
        .unwrap();
    let tar = tar.into_inner().unwrap();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&tar).unwrap();
    let gzip = gzip.finish().unwrap();
    let windows = zip(&[("Blatt\\a.c", &*source), ("__MACOSX/Blatt/._a.c", "")]);
    let course = Course::with(&[
        ("tar/a.tar", tar),
        ("tgz.tar.gz", gzip.clone()),
        ("renamed/a.zip", gzip),
        ("windows/a.ZIP", windows),
        // Deflate64 reads Deflate's data alike, as long as that repeats nothing of 258 bytes.
        ("deflate64/a.zip", claiming(METHOD, &[9], &source)),
        ("bzip2/a.zip", claiming(METHOD, &[12], &source)),
        ("7z/a.7z", b"7z\xbc\xaf\x27\x1c".into()),
        ("rar/a.zip", b"Rar!\x1a\x07".into()),
    ]);
    course.check("bits", &[]);
    for id in ["tar", "tgz", "renamed", "windows", "deflate64"] {
        course.expect(id, "failed", "77");
    }
    course.expect("bzip2", "unbuilt", "ist mit bzip2 komprimiert");
    course.expect("7z", "unbuilt", "a.7z ist ein 7z-Archiv");
    course.expect("rar", "unbuilt", "a.zip ist ein rar-Archiv");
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
    course.expect("file", "unbuilt", "strategy.c ist ein Link");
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
    expect("schach", &[], 2, "one of blatt3, blatt6, bits-programm, ");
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
