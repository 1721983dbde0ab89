//! Comments, and grades from a file.

use crate::course::Course;
use crate::programs::assert_refused;
use crate::support::Outcome;

const HEADER: &str = "id,name,task,verdict,points,comment\n";

fn grade_from(course: &Course, content: impl AsRef<[u8]>) -> Outcome {
    course.tutor(&["grade", "--from", &course.write("grades.csv", content)])
}

#[test]
fn a_student_reads_the_comment_as_one_harmless_line() {
    let course = Course::new();
    let daemon = course.daemon();
    course.succeed(&[
        "grade",
        "007",
        "bits",
        "2",
        "--comment",
        "-1: \x1b[2J\u{202e}\nPunkte: 20",
    ]);
    let expected = "2 von 3, vom Tutor\r\n  Kommentar: -1: ? Punkte: 20\r\n";
    assert!(course.standing(&daemon).contains(expected));

    assert!(
        course
            .succeed(&["grade", "007", "bits", "1"])
            .err
            .contains("stays")
    );
    assert!(course.standing(&daemon).contains("Kommentar"));
    course.succeed(&["grade", "007", "bits", "1", "--comment", ""]);
    assert!(!course.standing(&daemon).contains("Kommentar"));

    course.succeed(&["grade", "007", "bits", "1", "--comment", "alt"]);
    course.succeed(&["grade", "007", "bits", "none"]);
    course.succeed(&["grade", "007", "bits", "1"]);
    assert!(!course.standing(&daemon).contains("Kommentar"));

    let grade =
        |points, comment| course.tutor(&["grade", "007", "bits", points, "--comment", comment]);
    assert_refused(&grade("none", "x"), 2, "needs a grade");
    assert_refused(&grade("1", &"x".repeat(1001)), 2, "at most 1000");
}

#[test]
fn a_file_gives_the_same_grades_however_a_spreadsheet_saved_it() {
    let as_written = format!(
        "{HEADER}007,Testkonto Ä,bits-programm,failed,4.5,\"'=Zählung,' -1\"\n\
         007,Testkonto Ä,bits-ersatz,passed,3,\n\
         007,Testkonto Ä,geheimcode,passed,,\n\
         8,'=1+1,bits-programm,unbuilt,,Fehler\n\
         ,fremd/bits.c,bits-programm,unmatched,7,\n"
    );
    let by_german_excel = encoding_rs::WINDOWS_1252.encode(
        "id;name;task;verdict;points;comment\r\n\
         7;Testkonto Ä;bits-programm;failed;4,5;'=Zählung,' -1\r\n\
         7;Testkonto Ä;bits-ersatz;passed;3;\r\n;;;;;\r\n",
    );
    let in_one_column = as_written
        .lines()
        .map(|line| format!("\"{}\"\r\n", line.replace('"', "\"\"")));
    let in_one_column = String::from_iter(in_one_column);
    for content in [
        as_written.as_bytes(),
        &by_german_excel.0,
        in_one_column.as_bytes(),
    ] {
        let course = Course::new();
        let outcome = grade_from(&course, content);
        assert!(outcome.err.contains("grades stored: 2;"), "{outcome:?}");
        assert!(
            course
                .tutor(&["points"])
                .out
                .ends_with(",4.5,3,,,7.5\n8,'=1+1,,,,,0\n")
        );
        assert!(
            course
                .tutor(&["show", "007"])
                .out
                .contains("\n  | =Zählung, -1\n")
        );
    }
}

#[test]
fn one_bad_row_stores_nothing() {
    let course = Course::new();
    for (row, cause) in [
        (
            "9,x,bits,passed,3,",
            "there is no student with the id \"9\"",
        ),
        ("8,x,bits,passed,4,", "bits has only 3 points"),
        (
            "8,x,geheimcode,passed,1,",
            "there is no task \"geheimcode\" here",
        ),
        (
            "8,x,bits,failed,02. Mai,",
            "the points \"02. Mai\" were turned into a date",
        ),
        (
            "8,x,bits,failed,2,5,",
            "the comment is just 5; if 2,5 points are meant",
        ),
        ("8,x,bits,failed,1,a,b", "it has more cells than the header"),
        ("8;x;bits;failed;1;", "the file is split partly at commas"),
        ("Summe,,,,3,", "the row has points but no task"),
        (",x,bits,passed,3,", "the id is missing"),
        (
            "7,x,bits-ersatz,failed,1,",
            "7 has another grade for bits on line 2",
        ),
    ] {
        let outcome = grade_from(&course, format!("{HEADER}007,x,bits,passed,3,\n{row}\n"));
        assert_refused(&outcome, 1, &format!("grades.csv: line 3: {cause}"));
    }
    assert_refused(
        &grade_from(&course, "id,name\n007,x\n"),
        1,
        "id, task and points",
    );
    assert_eq!(course.points(), ",,,,0");
}

#[test]
fn a_file_names_the_grades_that_it_changes() {
    let course = Course::new();
    course.succeed(&["grade", "007", "bits", "1", "--comment", "von Hand"]);
    course.succeed(&["grade", "8", "bits", "3"]);
    let rows = format!("{HEADER}007,x,bits,failed,2,\n8,x,bits,passed,3,\n");
    assert_eq!(
        grade_from(&course, rows).err,
        "spield: 007 (Testkonto Ä), bits: the grade was 1 and is 2; the comment was: von Hand\n\
         spield: grades stored: 2; rows skipped for having no points: 0\n"
    );
}
