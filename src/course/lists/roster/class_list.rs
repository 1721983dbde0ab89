//! Reads the students of a class list.

use std::collections::HashMap;
use std::io::Read;

use super::columns::IdColumn;
use super::fault::RowFault;
use super::layout::Layout;
use super::student::{Student, StudentColumns};
use super::table::{Table, find_header};
use crate::course::lists::spreadsheet::{Error, Spreadsheet, Worksheet};
use crate::gradebook::{loose_id, same_name};
use crate::strings::{join, quote};

#[derive(Debug, Default)]
pub struct ClassList {
    pub students: Vec<Student>,
    /// The remarks name the columns that were taken, and the rows and sheets that were not.
    pub remarks: Vec<String>,
}

/// Reads a class list. `id_column` is the heading that the tutor chose for the ids, if any.
pub fn read(file: impl Read, id_column: Option<&str>) -> Result<ClassList, Error> {
    let spreadsheet = Spreadsheet::read(file, |rows| find_header(rows, id_column))?;
    ClassList::of(&spreadsheet, id_column)
}

impl ClassList {
    /// Takes the students from every worksheet that has the same kind of id as the first list.
    pub(super) fn of(spreadsheet: &Spreadsheet, id_column: Option<&str>) -> Result<Self, Error> {
        let mut reader = Reader::default();
        // Hidden worksheets come last, because they count only if no other has a list.
        let mut worksheets = Vec::from_iter(&spreadsheet.worksheets);
        worksheets.sort_by_key(|worksheet| worksheet.is_hidden);
        for worksheet in &worksheets {
            reader.add_worksheet(worksheet, id_column)?;
        }
        if reader.first_ids.is_none() {
            // No worksheet has a list, so the first one's fault is reported.
            find_list(worksheets[0], id_column)?;
        }
        if reader.list.students.is_empty() {
            return Err(Error::Empty);
        }
        Ok(reader.list)
    }
}

pub(super) fn find_list<'a>(
    worksheet: &'a Worksheet,
    id_column: Option<&str>,
) -> Result<(Table<'a>, Layout), Error> {
    let table = Table::find(&worksheet.rows, id_column)?;
    let layout = Layout::find(&table, id_column)?;
    Ok((table, layout))
}

/// Collects the students of one file.
#[derive(Default)]
struct Reader {
    list: ClassList,
    /// The id column of the first worksheet that was read.
    first_ids: Option<IdColumn>,
    /// The index of each student so far, by loose id.
    indices: HashMap<String, usize>,
}

impl Reader {
    /// Reads a worksheet's students, or notes why it is left out.
    fn add_worksheet(
        &mut self,
        worksheet: &Worksheet,
        id_column: Option<&str>,
    ) -> Result<(), Error> {
        let is_first_list = self.first_ids.is_none();
        let reason = if find_header(&worksheet.rows, id_column).is_none() {
            "which has no header row of a class list".to_owned()
        } else if worksheet.is_hidden && !is_first_list {
            "which is hidden".to_owned()
        } else {
            match find_list(worksheet, id_column) {
                Ok((table, layout)) if self.takes(layout.ids) => {
                    return self.add_table(&table, &layout);
                }
                Ok((table, layout)) => {
                    let heading = table.heading(layout.ids.index);
                    format!("which has another kind of id, in {heading}")
                }
                Err(Error::Empty) => "which has no students".to_owned(),
                Err(fault) if is_first_list => return Err(fault),
                Err(fault) => format!("which is unclear ({fault})"),
            }
        };
        let remark = format!("skipped sheet {}, {reason}", quote(&worksheet.name));
        self.list.remarks.push(remark);
        Ok(())
    }

    /// All ids must be of one kind. Logins beside matriculation numbers would put each student in twice.
    fn takes(&self, ids: IdColumn) -> bool {
        self.first_ids.is_none_or(|first| first.kind == ids.kind)
    }

    fn add_table(&mut self, table: &Table, layout: &Layout) -> Result<(), Error> {
        self.first_ids.get_or_insert(layout.ids);
        self.list.remarks.push(columns_taken(table, layout));
        let columns = StudentColumns::find(table, layout);
        for row in &table.rows {
            table.check_width(row)?;
            match layout.why_skipped(row) {
                None if layout.ids.text(row).is_empty() => {
                    let student = columns.read(row)?;
                    self.list.remarks.push(format!(
                        "{} has no id, so its e-mail address {} stands in",
                        row.place, student.id
                    ));
                    self.add_student(student)?;
                }
                None => self.add_student(columns.read(row)?)?,
                Some(reason) => self.list.remarks.push(format!(
                    "skipped {}, {reason}: {}",
                    row.place,
                    layout.describe(row)
                )),
            }
        }
        Ok(())
    }

    fn add_student(&mut self, student: Student) -> Result<(), Error> {
        let students = &mut self.list.students;
        let Some(&index) = self.indices.get(&loose_id(&student.id)) else {
            self.indices.insert(loose_id(&student.id), students.len());
            students.push(student);
            return Ok(());
        };
        // A workbook may list a student once on each worksheet, as ILIAS's does.
        let earlier = &students[index];
        let is_on_another_worksheet = earlier.place.worksheet != student.place.worksheet;
        let is_the_same = student.name.is_empty() || same_name(&earlier.name, &student.name);
        if is_on_another_worksheet && is_the_same {
            return Ok(());
        }
        let fault = RowFault::RepeatedId(student.id, earlier.place.clone());
        Err(Error::At(student.place, fault.into()))
    }
}

fn columns_taken(table: &Table, layout: &Layout) -> String {
    let worksheet = match &table.header.place.worksheet {
        Some(name) => format!("sheet {}: ", quote(name)),
        None => String::new(),
    };
    let ids = table.heading(layout.ids.index);
    let name_headings = layout.names.iter().map(|&column| table.heading(column));
    let names = match layout.names[..] {
        [] => "no column".into(),
        _ => join(name_headings, " and "),
    };
    format!("{worksheet}ids from {ids}, names from {names}")
}
