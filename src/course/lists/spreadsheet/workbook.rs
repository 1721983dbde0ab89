//! Reads the worksheets of an xlsx, xls or ods file, in bounded memory.
//!
//! The crate calamine likes to fill the whole rectangle around a worksheet's cells, so that
//! one stray cell far from the list costs gigabytes. An xlsx file is therefore read cell
//! by cell. The other kinds cannot be, and are refused if their rectangle is too large.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions};
use roxmltree::Node;
use zip::ZipArchive;

use super::error::Error;
use super::row::{Place, Row, Worksheet};

/// Both xlsx and ods files are zip archives.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const MOST_UNPACKED_MEBIBYTES: u64 = 32;
const MOST_UNPACKED_BYTES: u64 = MOST_UNPACKED_MEBIBYTES << 20;
const MOST_CELLS: usize = 2_000_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE)
}

/// The worksheets that hold anything, or a single empty one.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, Error> {
    let mut workbook = open(bytes)?;
    let mut worksheets = Vec::new();
    let mut text_bytes = 0;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut rows = Vec::new();
        for_each_cell(&mut workbook, &sheet.name, |row, column, text| {
            // A workbook stores a text once, however many cells show it.
            text_bytes += text.len() as u64;
            if text_bytes > MOST_UNPACKED_BYTES {
                return Err(Error::UnpacksTooLarge(MOST_UNPACKED_MEBIBYTES));
            }
            add_cell(&mut rows, row + 1, column, &text);
            Ok(())
        })?;
        rows.retain(|row| !row.cells.is_empty());
        if !rows.is_empty() {
            worksheets.push(Worksheet {
                name: sheet.name,
                is_hidden: sheet.visible != SheetVisible::Visible,
                rows,
            });
        }
    }
    match worksheets.len() {
        0 => worksheets.push(Worksheet::only(Vec::new())),
        1 => {}
        _ => worksheets.iter_mut().for_each(name_in_places),
    }
    Ok(worksheets)
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, Error> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        check_archive(bytes)?;
        return Ok(calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?);
    }
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(workbook) => Ok(Sheets::Xls(workbook)),
        Err(XlsError::CellLimitExceeded { .. }) => Err(Error::TooManyCells(MOST_CELLS)),
        Err(cause) => Err(unreadable(cause)),
    }
}

/// Calls `visit` with the row, the column and the text of each cell. Both count from 0.
fn for_each_cell(
    workbook: &mut Workbook,
    worksheet: &str,
    mut visit: impl FnMut(usize, usize, String) -> Result<(), Error>,
) -> Result<(), Error> {
    if let Sheets::Xlsx(xlsx) = workbook {
        let mut cells = xlsx.worksheet_cells_reader(worksheet).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            let value = Data::from(cell.get_value().clone());
            visit(row as usize, column as usize, shown(&value))?;
        }
        return Ok(());
    }
    let rectangle = workbook.worksheet_range(worksheet)?;
    let (top, left) = rectangle.start().unwrap_or_default();
    for (row, column, value) in rectangle.used_cells() {
        visit(top as usize + row, left as usize + column, shown(value))?;
    }
    Ok(())
}

/// A cell's text. A workbook stores a date as a count of days, which must not pass for an id.
fn shown(value: &Data) -> String {
    match value {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DurationIso(duration) => format!("the time {duration}"),
        _ => value.to_string(),
    }
}

/// Cells arrive row by row, from left to right.
fn add_cell(rows: &mut Vec<Row>, line: usize, column: usize, text: &str) {
    if rows.last().is_none_or(|row| row.place.line != line) {
        rows.push(Row::new(Place::line(line)));
    }
    let row = rows.last_mut().expect("a row was just added");
    row.push(column, text);
}

fn name_in_places(worksheet: &mut Worksheet) {
    let name = Arc::<str>::from(worksheet.name.as_str());
    for row in &mut worksheet.rows {
        row.place.worksheet = Some(name.clone());
    }
}

/// Refuses an archive that unpacks to too much, or an ods file that spans too many cells.
fn check_archive(bytes: &[u8]) -> Result<(), Error> {
    let damaged = |cause| unreadable(io::Error::other(cause));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        // An archive may lie about its sizes, so each entry is really unpacked.
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room
            .checked_sub(size)
            .ok_or(Error::UnpacksTooLarge(MOST_UNPACKED_MEBIBYTES))?;
    }
    let Ok(ods_content) = archive.by_name("content.xml") else {
        return Ok(());
    };
    let xml = io::read_to_string(ods_content).map_err(unreadable)?;
    let document =
        roxmltree::Document::parse(&xml).map_err(|cause| unreadable(io::Error::other(cause)))?;
    let tables = document
        .descendants()
        .filter(|node| node.has_tag_name("table"));
    if tables.map(spanned_cells).fold(0, usize::saturating_add) > MOST_CELLS {
        return Err(Error::TooManyCells(MOST_CELLS));
    }
    Ok(())
}

/// The size of the rectangle from the corner of an ods table to its last filled cells.
fn spanned_cells(table: Node) -> usize {
    let mut height = 0;
    let mut width = 0;
    let mut rows_so_far = 0_usize;
    let rows = table
        .descendants()
        .filter(|node| node.has_tag_name("table-row"));
    for row in rows {
        rows_so_far = rows_so_far.saturating_add(repeats(row, "number-rows-repeated"));
        let mut columns_so_far = 0_usize;
        for cell in row.children().filter(Node::is_element) {
            columns_so_far =
                columns_so_far.saturating_add(repeats(cell, "number-columns-repeated"));
            if attribute(cell, "value-type")
                .or(attribute(cell, "formula"))
                .is_some()
            {
                height = rows_so_far;
                width = width.max(columns_so_far);
            }
        }
    }
    height.saturating_mul(width)
}

/// An ods file writes a run of equal rows or cells once, with their number.
fn repeats(node: Node, name: &str) -> usize {
    let count = attribute(node, name).and_then(|count| count.parse().ok());
    count.unwrap_or(1)
}

/// The attribute `name`, in whichever namespace.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|found| found.name() == name)?;
    Some(found.value())
}

fn unreadable(cause: impl Into<calamine::Error>) -> Error {
    Error::Workbook(cause.into())
}
