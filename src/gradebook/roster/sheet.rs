//! A file's rows and cells, whether it is text or a workbook.

use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::Reader;
use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Error;

pub const MOST_MEBIBYTES: u64 = 2;

pub struct Row {
    pub line: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    /// Where each cell stands in [`Source::text`], with its quotes.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A text file, with all that it takes to write it again to the byte.
pub struct Source {
    pub text: String,
    pub encoding: &'static Encoding,
    pub separator: u8,
}

/// The rows that hold anything.
pub struct Sheet {
    pub rows: Vec<Row>,
    /// `None` for a workbook.
    pub source: Option<Source>,
}

impl Sheet {
    /// A text has several possible separators, and a workbook several sheets.
    /// The right one is that with the earliest header, or else the widest row.
    pub fn read(file: impl Read, is_header: impl Fn(&Row) -> bool) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if file
            .take((MOST_MEBIBYTES << 20) + 1)
            .read_to_end(&mut bytes)? as u64
            > MOST_MEBIBYTES << 20
        {
            return Err(Error::TooLarge);
        }
        let fit = |rows: &[Row]| {
            let widest = rows.iter().map(|row| row.cells.len()).max();
            let header = rows.iter().find(|row| is_header(row));
            (
                header.map_or(usize::MAX, |header| header.line),
                std::cmp::Reverse(header.map_or(widest, |header| Some(header.cells.len()))),
            )
        };
        if bytes.starts_with(b"%PDF") {
            return Err(Error::Pdf);
        } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            let rows = worksheets(&bytes)?
                .into_iter()
                .min_by_key(|rows| !rows.iter().any(&is_header));
            return Ok(Self {
                rows: rows.unwrap_or_default(),
                source: None,
            });
        }
        let (text, encoding) = decode(&bytes)?;
        let declared = text
            .trim_start_matches(['\u{feff}', '"', ' '])
            .as_bytes()
            .split_at_checked(4);
        let separators = match declared {
            Some((start, [separator @ (b'\t' | b' '..=b'~'), ..]))
                if start.eq_ignore_ascii_case(b"sep=") =>
            {
                vec![*separator]
            }
            _ => b",;\t|".to_vec(),
        };
        let tables = separators
            .into_iter()
            .map(|separator| (records(&text, separator), separator));
        let (mut rows, separator) = tables
            .min_by_key(|(rows, _)| fit(rows))
            .expect("there is a separator");
        match rows.pop() {
            Some(last) if last.cells != [END] => Err(Error::Line(
                last.line,
                "a quotation mark is never closed".into(),
            )),
            _ => Ok(Self {
                rows,
                source: Some(Source {
                    text,
                    encoding,
                    separator,
                }),
            }),
        }
    }
}

impl Source {
    pub fn encode(&self, text: &str) -> Vec<u8> {
        // encoding_rs writes no UTF-16.
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(text).0.into_owned(),
        }
    }
}

/// A byte order mark stays in the text.
fn decode(bytes: &[u8]) -> Result<(String, &'static Encoding), Error> {
    // A detector such as chardetng knows no UTF-16, and would read a list that is
    // only partly UTF-8 as some code page instead of refusing it.
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (_, [_, 0, ..]) => UTF_16LE,
        (_, [0, ..]) => UTF_16BE,
        // Windows-1252 text is next to never valid UTF-8, even in part.
        _ if bytes.is_ascii() || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
            UTF_8
        }
        _ => WINDOWS_1252,
    };
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
        Some(at) => {
            let cause = format!(
                "this line is not {} like the rest; save the list as UTF-8",
                encoding.name()
            );
            Err(Error::Line(1 + line_breaks(&text[..at]), cause))
        }
        None => Ok((text.into_owned(), encoding)),
    }
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// A last row that we add. An unclosed quotation mark swallows it, and so shows itself.
const END: &str = "\u{0}";

fn records(text: &str, separator: u8) -> Vec<Row> {
    // Old tools end a file with Ctrl-Z.
    let text = format!("{}\n{END}\n", text.trim_end_matches(['\x1a', '\0']));
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut content) = (Vec::new(), vec![0; text.len()]);
    let mut row = Row {
        line: 1,
        cells: Vec::new(),
        spans: Vec::new(),
    };
    let (mut at, mut counted) = (0, 0);
    while at < text.len() {
        let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut content);
        let mut start = at;
        if row.cells.is_empty() {
            // The reader skips empty lines along with a row's first cell.
            start = text.len()
                - text[at..]
                    .trim_start_matches(['\u{feff}', '\r', '\n'])
                    .len();
            row.line += line_breaks(&text[counted..start]);
            counted = start;
        }
        at += read;
        row.cells
            .push(trimmed(&String::from_utf8_lossy(&content[..written])));
        row.spans.push(start..(at - 1).max(start));
        if result != (ReadFieldResult::Field { record_end: false }) {
            let next = Row {
                line: row.line,
                cells: Vec::new(),
                spans: Vec::new(),
            };
            rows.extend(Some(std::mem::replace(&mut row, next)).filter(holds_anything));
        }
    }
    rows
}

fn worksheets(bytes: &[u8]) -> Result<Vec<Vec<Row>>, Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let names = workbook.sheet_names();
    let sheet = |name: &String| {
        let cells = workbook.worksheet_range(name)?;
        let lines = cells.start().map_or(1, |(row, _)| row as usize + 1)..;
        // A whole number prints without a fraction.
        let rows = lines.zip(cells.rows()).map(|(line, cells)| Row {
            line,
            cells: cells
                .iter()
                .map(|cell| trimmed(&cell.to_string()))
                .collect(),
            spans: Vec::new(),
        });
        Ok(rows.filter(holds_anything).collect())
    };
    names.iter().map(sheet).collect()
}

fn trimmed(cell: &str) -> String {
    cell.replace(['\u{200b}', '\u{feff}'], "").trim().to_owned()
}

fn holds_anything(row: &Row) -> bool {
    row.cells.iter().any(|cell| !cell.is_empty())
}
