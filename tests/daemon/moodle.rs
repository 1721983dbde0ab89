//! What is filled into Moodle's grading worksheet must arrive there.

use crate::course::Course;
use crate::programs::assert_refused;
use crate::support::Outcome;

const HEADER: &str = "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Bewertung,Bestwertung,\
    Bewertung kann geändert werden,Zuletzt geändert (Bewertung),Feedback als Kommentar\n";
const GERMAN_DATE: &str = "\"Montag, 1. März 2027, 05:37\"";
const READABLE_DATE: &str = "\"2027-03-01 05:37\"";

/// The row of the student who has no ID number.
fn row(grade: &str, date: &str, comment: &str) -> String {
    format!("Teilnehmer/in5,Testkonto,,k@example.org,{grade},10,Ja,{date},{comment}\n")
}

fn fill(course: &Course, rows: &str) -> Outcome {
    let list = course.write("worksheet.csv", format!("{HEADER}{rows}"));
    let flags = ["--column", "Bewertung", "--task", "blatt3"];
    let comments = ["--comment-column", "Feedback als Kommentar"];
    course.tutor(&[&["points", "--into", &list], &flags[..], &comments].concat())
}

fn with_tokens(course: &Course, rows: &str) -> String {
    let list = course.write("list.csv", format!("{HEADER}{rows}"));
    let output = course.write("tokens.csv", "") + ".new";
    let flags = ["--tokens-into", "Feedback als Kommentar", "--output"];
    course.succeed(&[&["roster", "import", &list], &flags[..], &[&output]].concat());
    std::fs::read_to_string(output).unwrap()
}

#[test]
fn a_token_and_a_correction_get_a_date_that_moodle_reads() {
    let course = Course::new();
    let known = format!("Teilnehmer/in4,a,007,,,10,Ja,{GERMAN_DATE},\n");
    let tokens = with_tokens(&course, &(known.clone() + &row("", GERMAN_DATE, "")));
    let before_the_token = format!("{HEADER}{known}{}", row("", READABLE_DATE, ""));
    assert!(tokens.starts_with(before_the_token.trim_end()), "{tokens}");

    course.succeed(&["grade", "k@example.org", "bits", "2", "--comment", "i<n;-1"]);
    let filled = fill(&course, &(known.clone() + &row("3", GERMAN_DATE, "alt")));
    let corrected = row("2", READABLE_DATE, "bits: i&lt;n;&#45;1");
    assert_eq!(filled.out, format!("{HEADER}{known}{corrected}"));
}

#[test]
fn what_moodle_would_skip_is_refused_or_named() {
    let course = Course::new();
    course.succeed(&["grade", "007", "bits-programm", "7"]);
    let too_many = fill(&course, "Teilnehmer/in4,a,007,,,\"6,50\",Ja,-,\n");
    assert_refused(&too_many, 1, "above the list's maximum of 6.5");
    assert_eq!(too_many.out, "");
    let locked = fill(&course, "Teilnehmer/in4,a,007,,,10,Nein,-,\n");
    assert!(locked.err.contains("locked"), "{locked:?}");
}

/// Moodle downloads the text of a comment, and takes the same cell back as HTML.
#[test]
fn a_comment_that_stays_goes_back_as_text() {
    let course = Course::new();
    let downloaded = "Teilnehmer/in4,a,007,,,10,Ja,-,'-1: i<n && a>b\n";
    let uploaded = "Teilnehmer/in4,a,007,,,10,Ja,-,&#45;1: i&lt;n &amp;&amp; a&gt;b\n";
    for rows in [downloaded, uploaded] {
        assert_eq!(fill(&course, rows).out, format!("{HEADER}{uploaded}"));
    }

    let tokens = with_tokens(&course, &(downloaded.to_owned() + &row("", "-", "")));
    assert!(tokens.contains(uploaded), "{tokens}");
}
