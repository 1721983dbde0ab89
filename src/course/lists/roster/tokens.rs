//! Writes new students' tokens into the list from which they are imported.

use std::collections::HashMap;
use std::io::Read;

use super::class_list::{ClassList, find_list};
use super::filler::Filled;
use super::moodle::GradingWorksheet;
use super::table::find_header;
use crate::course::lists::spreadsheet::{Editor, Error, Row, Spreadsheet, TextFile};
use crate::gradebook::Issued;
use crate::strings::quote;

/// A class list that has been found fit to take tokens, before any are issued.
pub struct TokenList {
    pub class_list: ClassList,
    file: TextFile,
    /// The header, and the rows below it.
    rows: Vec<Row>,
    column: usize,
    moodle: Option<GradingWorksheet>,
    /// The heading of the column, if the list does not have it yet.
    new_heading: Option<String>,
}

impl TokenList {
    /// `heading` is that of the column for the tokens.
    pub fn read(file: impl Read, id_column: Option<&str>, heading: &str) -> Result<Self, Error> {
        let mut spreadsheet = Spreadsheet::read(file, |rows| find_header(rows, id_column))?;
        let class_list = ClassList::of(&spreadsheet, id_column)?;
        let file = spreadsheet.text.ok_or(Error::WorkbookToFill)?;
        let worksheet = spreadsheet.worksheets.remove(0);

        let (table, layout) = find_list(&worksheet, id_column)?;
        let existing_column = table.optional_column(heading)?;
        let column = existing_column.unwrap_or(table.header.width());
        layout.check_writable(&table, column)?;
        let moodle = GradingWorksheet::find(&table);
        let header_line = table.header.place.line;

        let mut rows = worksheet.rows;
        rows.retain(|row| row.place.line >= header_line);
        Ok(Self {
            class_list,
            file,
            rows,
            column,
            moodle,
            new_heading: existing_column.is_none().then(|| heading.to_owned()),
        })
    }

    /// The list with the tokens of these students. Everyone else's cell stays as it is.
    pub fn fill(&self, issued: &[Issued]) -> Filled {
        let tokens_by_line = self.tokens_by_line(issued);
        let mut editor = Editor::new(&self.file);
        let mut remarks = Vec::new();
        let header = &self.rows[0];
        for row in &self.rows {
            if let Some(moodle) = self.moodle {
                moodle.keep_comment_as_text(row, &mut editor);
            }
            if let Some(token) = tokens_by_line.get(&row.place.line) {
                let old = row.cell(self.column);
                if !old.is_empty() {
                    remarks.push(format!("{}: the token replaces {}", row.place, quote(old)));
                }
                editor.set(row, self.column, token);
                if let Some(moodle) = self.moodle {
                    moodle.make_date_readable(row, &mut editor);
                }
            } else if let Some(heading) = &self.new_heading {
                // Every row gets the new cell, because some readers insist on rows of one length.
                let is_header = row.cells == header.cells;
                editor.set(row, self.column, if is_header { heading } else { "" });
            }
        }
        Filled {
            bytes: editor.finish(),
            remarks,
        }
    }

    fn tokens_by_line<'a>(&self, issued: &'a [Issued]) -> HashMap<usize, &'a str> {
        let students = self.class_list.students.iter();
        let lines: HashMap<&str, usize> = students
            .map(|student| (student.id.as_str(), student.place.line))
            .collect();
        let with_line = |issued: &'a Issued| (lines[issued.id.as_str()], issued.token.reveal());
        issued.iter().map(with_line).collect()
    }
}
