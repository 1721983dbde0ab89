//! Reads the students of a class list.

use std::collections::HashMap;
use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use super::cells::{self, loose_id, same_name};
use super::columns::IdColumn;
use super::headings::Heading;
use super::keys::{KeyColumns, SystemKeys, first_filled};
use super::layout::Layout;
use super::table::{Table, find_header};
use crate::dialogue::input::quote;
use crate::dialogue::join;
use crate::gradebook::spreadsheet::{Error, Place, Row, Spreadsheet, TextFile, Worksheet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    pub id: String,
    /// The name may be empty.
    pub name: String,
    pub keys: SystemKeys,
    /// The team or group, if the list has such a column.
    pub team: Option<String>,
    pub place: Place,
    /// The row's other cells that an earlier import may have taken for the id.
    pub aliases: Vec<Alias>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub id: String,
    pub heading: String,
    /// Whether the heading is that of an id. A running number may equal an id by chance.
    pub is_id: bool,
}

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
        let mut reader = Reader {
            is_encoding_guessed: spreadsheet.text.as_ref().is_some_and(TextFile::is_guessed),
            ..Reader::default()
        };
        let mut faults = Vec::new();
        // Hidden worksheets come last, because they count only if no other has a list.
        let mut worksheets = Vec::from_iter(&spreadsheet.worksheets);
        worksheets.sort_by_key(|worksheet| worksheet.is_hidden);
        for worksheet in worksheets {
            match find_list(worksheet, id_column) {
                Ok((table, layout)) => reader.add_worksheet(worksheet, &table, &layout)?,
                Err(fault) => {
                    reader.skip_worksheet(worksheet, &format!("which has no list ({fault})"));
                    let has_header = find_header(&worksheet.rows, id_column).is_some();
                    faults.push((has_header, fault));
                }
            }
        }
        if reader.list.students.is_empty() {
            // The fault of a worksheet with a header says more than that of a title page.
            let telling = faults.into_iter().min_by_key(|(has_header, _)| !has_header);
            return Err(telling.map_or(Error::Empty, |(_, fault)| fault));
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
    is_encoding_guessed: bool,
    /// The id column of the first worksheet that was read.
    first_ids: Option<IdColumn>,
    /// The index of each student so far, by loose id.
    indices: HashMap<String, usize>,
}

impl Reader {
    fn add_worksheet(
        &mut self,
        worksheet: &Worksheet,
        table: &Table,
        layout: &Layout,
    ) -> Result<(), Error> {
        match self.first_ids {
            None => self.first_ids = Some(layout.ids),
            Some(_) if worksheet.is_hidden => {
                self.skip_worksheet(worksheet, "which is hidden");
                return Ok(());
            }
            // Logins beside matriculation numbers would put each student in twice.
            Some(first) if first.kind != layout.ids.kind => {
                let heading = table.heading(layout.ids.index);
                let reason = format!("which has another kind of id, in {heading}");
                self.skip_worksheet(worksheet, &reason);
                return Ok(());
            }
            Some(_) => {}
        }
        self.list.remarks.push(columns_taken(table, layout));
        let columns = StudentColumns::find(table, layout);
        for row in &table.rows {
            table.check_width(row)?;
            match layout.why_skipped(row) {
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

    fn skip_worksheet(&mut self, worksheet: &Worksheet, reason: &str) {
        let remark = format!("skipped sheet {}, {reason}", quote(&worksheet.name));
        self.list.remarks.push(remark);
    }

    fn add_student(&mut self, student: Student) -> Result<(), Error> {
        let fault = |cause| Error::At(student.place.clone(), cause);
        for (what, text) in [("name", &student.name), ("id", &student.id)] {
            if self.is_encoding_guessed && cells::looks_garbled(text) {
                return Err(fault(format!(
                    "the {what} reads {} as Windows-1252; save the list as UTF-8",
                    quote(text)
                )));
            }
        }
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
        Err(fault(format!(
            "the id {} is already on {}",
            student.id, earlier.place
        )))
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

/// The columns of one table from which a [`Student`] is read.
struct StudentColumns<'a> {
    table: &'a Table<'a>,
    layout: &'a Layout,
    keys: KeyColumns,
    teams: Vec<usize>,
    /// The columns whose heading is that of an id, by index.
    id_like: HashMap<usize, IdColumn>,
}

impl<'a> StudentColumns<'a> {
    fn find(table: &'a Table, layout: &'a Layout) -> Self {
        let id_like = IdColumn::candidates(table).into_iter();
        let mut teams = table.columns_of(Heading::Team);
        // Beside a column "Team", a column "Gruppe" is the larger tutorial group.
        teams.sort_by_key(|&column| !table.header.cell(column).to_lowercase().contains("team"));
        teams.truncate(1);
        Self {
            table,
            layout,
            keys: KeyColumns::find(table),
            teams,
            id_like: id_like.map(|column| (column.index, column)).collect(),
        }
    }

    fn read(&self, row: &Row) -> Result<Student, Error> {
        let fault = |cause| Error::in_row(row, cause);
        Ok(Student {
            id: cells::id(self.layout.ids.text(row)).map_err(fault)?,
            name: cells::name(&self.layout.name(row)).map_err(fault)?,
            keys: self.keys.read(row),
            team: first_filled(row, &self.teams).map(|team| team.nfc().collect()),
            place: row.place.clone(),
            aliases: self.aliases(row),
        })
    }

    fn aliases(&self, row: &Row) -> Vec<Alias> {
        let mut aliases = Vec::new();
        for cell in &row.cells {
            let id_like = self.id_like.get(&cell.column);
            let text = id_like.map_or(cell.text.as_str(), |column| column.text(row));
            if cell.column != self.layout.ids.index
                && let Ok(id) = cells::known_id(text)
            {
                aliases.push(Alias {
                    id,
                    heading: self.table.heading(cell.column),
                    is_id: id_like.is_some(),
                });
            }
        }
        aliases
    }
}
