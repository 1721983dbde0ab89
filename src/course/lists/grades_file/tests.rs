use super::*;
use crate::gradebook::Origin;

/// A file with one row of a check.
fn written() -> String {
    written_with("failed")
}

fn written_with(verdict: &str) -> String {
    let row = GradeRow {
        id: "0100001".into(),
        task: "bits-programm".into(),
        verdict: verdict.into(),
        points: "4.5".into(),
        comment: Some("Nicht erfüllt: Zahl ≤ 255".into()),
        ..GradeRow::default()
    };
    String::from_utf8(write_rows([row.sealed("files")].iter()).unwrap()).unwrap()
}

#[track_caller]
fn read_back(file: impl AsRef<[u8]>) -> (Origin, String) {
    let (_, entry) = read(file.as_ref()).unwrap().entries.remove(0);
    (entry.origin, entry.points.to_string())
}

#[test]
fn what_a_spreadsheet_does_to_a_row_is_no_edit() {
    let untouched = (Origin::Check, "4.5".into());
    let german = written().replace(',', ";").replace("0100001", "100001");
    for points in [
        "4.5",
        "4,5",
        "4,50",
        "04. Mai",
        "4-May",
        "04.05.2027",
        "2027-05-04",
    ] {
        let saved = german.replace("4.5", points).replace('≤', "?");
        let (bytes, _, _) = encoding_rs::WINDOWS_1252.encode(&saved);
        assert_eq!(read_back(bytes), untouched, "{points}");
    }
    let written = written();
    let (garbled, _, _) = encoding_rs::WINDOWS_1252.decode(written.as_bytes());
    assert_eq!(read_back(&*garbled), untouched);
    assert_eq!(read_back(written.replace('ü', "u\u{308}")), untouched);
}

#[test]
fn each_kind_of_edit_is_told_apart() {
    let edited = |old, new| read_back(written().replace(old, new));
    assert_eq!(edited("4.5", "5"), (Origin::EditedPoints, "5".into()));
    assert_eq!(edited("255", "256"), (Origin::EditedComment, "4.5".into()));
    assert_eq!(edited("0100001", "0100002").0, Origin::Tutor);
    assert_eq!(edited("bits-programm", "donau").0, Origin::Tutor);
    assert_eq!(edited(",seal", ",other").0, Origin::Tutor);
}

#[test]
fn a_date_that_is_not_the_suggestion_is_refused() {
    for date in ["05. Mai", "04. Jun", "2027-04-05"] {
        let error = read(written().replace("4.5", date).as_bytes()).err();
        assert!(error.unwrap().to_string().contains("turned into a date"));
    }
}

#[test]
fn a_checks_comment_is_stored_only_with_points_that_it_explains() {
    let keeps_comment = |verdict, points, comment| {
        let file = written_with(verdict).replace(verdict, "passed");
        let file = file
            .replace("4.5", points)
            .replace("Nicht erfüllt", comment);
        let (_, entry) = read(file.as_bytes()).unwrap().entries.remove(0);
        entry.comment != Update::Set(None)
    };
    for (verdict, points, is_explained) in [
        ("failed", "4.5", true),
        ("failed", "6", true),
        ("failed", "7", false),
        ("passed", "7", true),
        ("passed", "0", false),
        ("unjudged", "5", false),
    ] {
        assert_eq!(
            keeps_comment(verdict, points, "Nicht erfüllt"),
            is_explained
        );
        assert!(keeps_comment(verdict, points, "My own words"));
    }
}
