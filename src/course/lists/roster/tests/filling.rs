use encoding_rs::WINDOWS_1252;

use crate::course::lists::roster::{Error, FillRequest, fill};
use crate::gradebook::{Assignment, Card, Grade, Mark};
use crate::tasks::Task;

/// Gives 007 two and a half points, and 0815 none.
fn filled(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let points = "2.5".parse().unwrap();
    let cards = ["007", "0815"].map(|id| Card {
        id: id.into(),
        name: String::new(),
        marks: vec![Mark {
            assignment: Assignment {
                task: Task::BitsProgram,
                points,
                deadline: None,
            },
            suggestion: None,
            decision: (id == "007").then_some(Grade {
                points,
                comment: None,
            }),
            first_pass: None,
            extension: None,
        }],
    });
    let request = FillRequest {
        tasks: &[Task::BitsProgram],
        points_column: "note",
        comment_column: None,
        id_column: None,
        earlier_sums: &Default::default(),
    };
    fill(bytes, &request, &cards).map(|(filled, _)| filled.bytes)
}

#[test]
fn filling_in_changes_one_cell_in_the_files_own_style() {
    // What stands between the bars is the cell before, and then after.
    for case in [
        "id,name,Note\n007,Ä,||2.5|\n0815,b,alt",
        "\u{feff}Titel;;\r\n\r\nid;name;Note\r\n7;\"a\r\n\"\"b\"\"\";|1|2,5|\r\nendHISsheet;;\r\n\x1a",
        "id,name,Note,Max\r007,a,||\"2,5\"|,\"10,00\"\r",
        "Note;id;name;Max\n\n|\"\"|\"2.5\"|;\"007\";\"a\";\"10.0\"\n",
        "id\tname\tx\tNote\n007\ta||\t\t2.5|",
        "ID,Login,Name,Note\n1,007,a,||2.5|\n",
    ] {
        let [start, before, after, end] = Vec::from_iter(case.split('|'))[..] else {
            panic!()
        };
        let encodings: [fn(&str) -> Vec<u8>; 3] = [
            |text| text.into(),
            |text| {
                let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
            },
            |text| {
                WINDOWS_1252
                    .encode(text.trim_start_matches('\u{feff}'))
                    .0
                    .into()
            },
        ];
        for encode in encodings {
            assert_eq!(
                filled(&encode(&[start, before, end].concat())).unwrap(),
                encode(&[start, after, end].concat()),
                "{case}"
            );
        }
    }
    let workbook = std::fs::read("tests/fixtures/class.xlsx").unwrap();
    assert!(matches!(filled(&workbook), Err(Error::WorkbookToFill)));
    assert!(
        filled(b"id,name,Punkte\n")
            .unwrap_err()
            .to_string()
            .contains("\"Punkte\"")
    );
}
