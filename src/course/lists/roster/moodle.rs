//! What Moodle's importer needs of a grading worksheet (`mod/assign/feedback/offline`).

use jiff::civil::DateTime;

use super::headings::Heading;
use super::table::Table;
use crate::course::lists::spreadsheet::{Editor, Row, formula};
use crate::strings::fold;

const GERMAN_MONTHS: [&str; 12] = [
    "januar",
    "februar",
    "maerz",
    "april",
    "mai",
    "juni",
    "juli",
    "august",
    "september",
    "oktober",
    "november",
    "dezember",
];

/// What stands for a character in HTML. The ampersand is last, as it must be for reading.
const REFERENCES: [(char, &str); 7] = [
    ('=', "&#61;"),
    ('+', "&#43;"),
    ('-', "&#45;"),
    ('@', "&#64;"),
    ('<', "&lt;"),
    ('>', "&gt;"),
    ('&', "&amp;"),
];

/// The columns that make a list a grading worksheet.
#[derive(Clone, Copy)]
pub struct GradingWorksheet {
    last_graded: Option<usize>,
    can_be_changed: Option<usize>,
    feedback: Option<usize>,
}

impl GradingWorksheet {
    pub fn find(table: &Table) -> Option<Self> {
        let column = |heading| table.columns_of(heading).first().copied();
        let last_graded = column(Heading::LastGraded);
        last_graded.or(column(Heading::MaximumGrade))?;
        Some(Self {
            last_graded,
            can_be_changed: column(Heading::CanBeChanged),
            feedback: column(Heading::Feedback),
        })
    }

    /// Moodle downloads the text of a comment, but takes the same cell back as HTML.
    /// So an upload would cut `i<n` short, also in a row that nobody has touched.
    pub fn keep_comment_as_text<'a>(self, row: &'a Row, editor: &mut Editor<'a>) {
        if let Some(column) = self.feedback {
            let cell = row.cell(column);
            let escaped = html(&text(cell));
            if escaped != cell {
                editor.set(row, column, &escaped);
            }
        }
    }

    /// Moodle skips a row if its own record is newer than the row's date. It writes that date
    /// in the tutor's language but reads only English, so it would skip every German row.
    pub fn make_date_readable<'a>(self, row: &'a Row, editor: &mut Editor<'a>) {
        if let Some(column) = self.last_graded
            && let Some(date) = german_date(row.cell(column))
        {
            editor.set(row, column, &date.strftime("%Y-%m-%d %H:%M").to_string());
        }
    }

    /// Moodle skips a row whose grade is locked, or overridden in its gradebook.
    pub fn is_locked(self, row: &Row) -> bool {
        let answer = self.can_be_changed.map(|column| fold(row.cell(column)));
        matches!(answer.as_deref(), Some("nein" | "no"))
    }
}

/// Reads `Mittwoch, 30. Dezember 2026, 05:37`.
fn german_date(cell: &str) -> Option<DateTime> {
    let cell = fold(cell).replace([',', '.'], " ");
    let [_weekday, day, month, year, time] = Vec::from_iter(cell.split_whitespace())[..] else {
        return None;
    };
    let month = 1 + GERMAN_MONTHS.iter().position(|&name| name == month)?;
    DateTime::strptime("%Y %m %d %H:%M", format!("{year} {month} {day} {time}")).ok()
}

/// A comment as the HTML that shows it. A character that would start a formula becomes a
/// reference too, because Moodle would show the apostrophe that guards it otherwise.
pub fn html(comment: &str) -> String {
    let mut html = String::new();
    for character in comment.chars() {
        let is_harmful = "&<>".contains(character) || formula::would_start(&html, character);
        match REFERENCES.iter().find(|(plain, _)| *plain == character) {
            Some((_, reference)) if is_harmful => html.push_str(reference),
            _ => html.push(character),
        }
    }
    html
}

/// The comment in a cell, as Moodle downloaded it or as [`html`] wrote it.
pub fn text(cell: &str) -> String {
    let mut text = formula::unguard(cell);
    for (plain, reference) in REFERENCES {
        text = text.replace(reference, &plain.to_string());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_german_date_is_read() {
        let read = |cell| german_date(cell).map(|date| date.to_string());
        let march = read("Montag, 1. März 2027, 05:37");
        assert_eq!(march.as_deref(), Some("2027-03-01T05:37:00"));
        for cell in ["-", "Monday, 5 April 2027, 9:58 PM", "2027-03-01 05:37"] {
            assert_eq!(read(cell), None);
        }
    }

    #[test]
    fn a_comment_stays_text() {
        assert_eq!(html("i<=n && a-b"), "i&lt;&#61;n &amp;&amp; a-b");
        assert_eq!(html("-1 für a; +1"), "&#45;1 für a; &#43;1");
    }

    proptest::proptest! {
        #[test]
        fn the_html_needs_no_guard(comment in "[a=@,;'\" <&+-]{0,9}") {
            proptest::prop_assert_eq!(formula::guard(&html(&comment)), html(&comment));
        }

        #[test]
        fn the_html_gives_its_text_back(comment in "([a=@,;' <&+-]|&lt;|&#45;){0,9}") {
            proptest::prop_assert_eq!(text(&html(&comment)), comment);
        }
    }
}
