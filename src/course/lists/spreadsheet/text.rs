//! Reads CSV, and remembers enough of it to write it again byte for byte.

use std::cmp::Reverse;

use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::error::Error;
use super::row::{Place, Row};
use crate::course::decoding::decode;

/// The parser adds a last row with this text. A quotation mark that is never closed
/// swallows that row, which is how the parser notices it.
const END_MARKER: &str = "\0";

pub struct TextFile {
    /// A byte order mark stays in the text, so that it is written again.
    pub text: String,
    pub encoding: &'static Encoding,
    pub separator: char,
}

impl TextFile {
    /// Reads the text with each possible separator, and keeps the best split.
    pub fn read(
        bytes: &[u8],
        find_header: impl Fn(&[Row]) -> Option<usize>,
    ) -> Result<(Self, Vec<Row>), Error> {
        let (text, encoding) = decode_whole(bytes)?;
        let separators = match declared_separator(&text) {
            Some(declared) => vec![declared],
            None => possible_separators(&text),
        };
        let splits = separators
            .into_iter()
            .map(|separator| Split::of(&text, separator));
        let best = splits.min_by_key(|split| split.rank(&find_header));
        let best = best.expect("a comma is always possible");
        if let Some(place) = best.unclosed_quote {
            return Err(Error::UnclosedQuote(place));
        }
        let file = Self {
            text,
            encoding,
            separator: char::from(best.separator),
        };
        Ok((file, best.rows))
    }

    /// Whether the file's encoding has every character of `text`.
    pub fn can_hold(&self, text: &str) -> bool {
        let (_, _, lacks_a_character) = self.encoding.encode(text);
        !lacks_a_character
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        encode(text, self.encoding)
    }
}

/// The text with its byte order mark, which must give the same bytes when it is written again.
fn decode_whole(bytes: &[u8]) -> Result<(String, &'static Encoding), Error> {
    let (mut text, encoding) = decode(bytes);
    if Encoding::for_bom(bytes).is_some() {
        text.insert(0, '\u{feff}');
    }
    if encode(&text, encoding) != bytes {
        let damage = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let line = 1 + line_breaks(&text[..damage]);
        return Err(Error::Damaged(Place::line(line), encoding.name()));
    }
    Ok((text, encoding))
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // The crate encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        let (bytes, _, _) = encoding.encode(text);
        bytes.into_owned()
    }
}

/// Excel understands a first line such as `sep=;`, so some systems write one.
fn declared_separator(text: &str) -> Option<u8> {
    let start = text.trim_start_matches(['\u{feff}', '"', ' ']).as_bytes();
    let (keyword, rest) = start.split_at_checked("sep=".len())?;
    let separator = *rest.first()?;
    let is_printable = matches!(separator, b'\t' | b' '..=b'~');
    (keyword.eq_ignore_ascii_case(b"sep=") && is_printable).then_some(separator)
}

/// The usual separators that occur in `text`. A list with one column has none, so a comma always counts.
fn possible_separators(text: &str) -> Vec<u8> {
    let mut separators = b",;\t|".to_vec();
    separators.retain(|&separator| separator == b',' || text.contains(char::from(separator)));
    separators
}

/// A text as one separator splits it.
struct Split {
    separator: u8,
    rows: Vec<Row>,
    unclosed_quote: Option<Place>,
}

impl Split {
    fn of(text: &str, separator: u8) -> Self {
        let mut rows = parse(text, separator);
        let end_marker = rows.pop_if(|last| last.cell(0) == END_MARKER);
        let unclosed_quote = match end_marker {
            Some(_) => None,
            None => rows.last().map(|row| row.place.clone()),
        };
        Self {
            separator,
            rows,
            unclosed_quote,
        }
    }

    /// The best split has the least rank. It shows a header earliest, or else has the widest row.
    fn rank(&self, find_header: impl Fn(&[Row]) -> Option<usize>) -> (usize, Reverse<usize>) {
        match find_header(&self.rows) {
            Some(index) => {
                let header = &self.rows[index];
                (header.place.line, Reverse(header.width()))
            }
            None => {
                let widest = self.rows.iter().map(Row::width).max().unwrap_or(0);
                (usize::MAX, Reverse(widest))
            }
        }
    }
}

impl Row {
    /// Splits one line at its commas, or returns `None` if it is not a single row of CSV.
    pub fn from_csv(line: &str, place: Place) -> Option<Self> {
        let mut split = Split::of(line, b',');
        let row = split.rows.pop()?;
        let is_one_whole_row = split.rows.is_empty() && split.unclosed_quote.is_none();
        is_one_whole_row.then_some(Self { place, ..row })
    }
}

/// Splits `text` into rows, the last of which is the [`END_MARKER`].
fn parse(text: &str, separator: u8) -> Vec<Row> {
    // Old tools end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\x1a', '\0']);
    let text = format!("{text}\n{END_MARKER}\n");
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let mut content = vec![0; text.len()];
    let mut rows = Vec::new();
    let mut line = 1;
    let mut previous_row_start = 0;
    let mut position = 0;
    while position < text.len() {
        // The reader passes over empty lines, so the row starts behind them.
        let rest = text[position..].trim_start_matches(['\u{feff}', '\r', '\n']);
        let row_start = text.len() - rest.len();
        line += line_breaks(&text[previous_row_start..row_start]);
        previous_row_start = row_start;

        let mut row = Row::new(Place::line(line));
        loop {
            let cell_start = position.max(row_start);
            let (result, read, written) =
                reader.read_field(&text.as_bytes()[position..], &mut content);
            position += read;
            // The last byte read is the separator or the line break behind the cell.
            let cell_end = (position - 1).max(cell_start);
            row.push(row.width(), &String::from_utf8_lossy(&content[..written]));
            row.spans.push(cell_start..cell_end);
            if result != (ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        if !row.cells.is_empty() {
            rows.push(row);
        }
    }
    rows
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}
