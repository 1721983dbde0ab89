use super::{expected, students};
use crate::course::lists::roster::{Error, read};

#[test]
fn a_workbook_gives_its_numbers_as_they_are_shown() {
    for kind in ["xlsx", "xls", "ods"] {
        let bytes = std::fs::read(format!("tests/fixtures/class.{kind}")).unwrap();
        assert_eq!(
            students(&bytes),
            [
                expected()[0].clone(),
                ("4711000".into(), "Testkonto Soße".into())
            ]
        );
    }
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/{name}")).unwrap()
}

#[test]
fn every_sheet_of_a_workbook_is_read_or_named() {
    let bytes = fixture("class-sheets.xlsx");
    assert_eq!(students(&bytes), expected());
    let remarks = read(&bytes[..], None).unwrap().remarks;
    let starts = [
        "skipped sheet \"Titel\", which has no header",
        "sheet \"Montag\": ids from \"Matrikelnummer\"",
        "sheet \"Dienstag\": ids from \"Matr.-Nr.\"",
        "skipped sheet \"Konten\", which has another kind of id",
        "skipped sheet \"Vorjahr\", which is hidden",
    ];
    assert_eq!(remarks.len(), starts.len());
    for (remark, start) in remarks.iter().zip(starts) {
        assert!(remark.starts_with(start), "{remark}");
    }
}

#[test]
fn a_cell_far_out_is_passed_over_or_refused() {
    assert_eq!(students(&fixture("class-far.xlsx")), expected());
    for name in ["class-far.xls", "class-far.ods"] {
        let result = read(&fixture(name)[..], None);
        assert!(matches!(result, Err(Error::TooManyCells(_))), "{name}");
    }
}

#[test]
fn an_id_that_became_a_date_is_refused() {
    let lists = ["2-Jan", "02. Jan", "Mrz 01", "1/2/2020", "02.01.2020"]
        .map(|date| format!("id,name\n1,a\n{date},b\n").into_bytes());
    let workbooks = ["xlsx", "xls", "ods"].map(|kind| fixture(&format!("class-date.{kind}")));
    for bytes in lists.iter().chain(&workbooks) {
        let error = read(&bytes[..], None).unwrap_err().to_string();
        assert!(
            error.starts_with("line 3: ") && error.contains("turned into a date"),
            "{error}"
        );
    }
}
