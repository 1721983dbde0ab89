//! Reads CSV, and remembers enough of it to write it again byte for byte.

use std::cmp::Reverse;

use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::Error;
use super::row::{Place, Row};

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
    /// Reads the text with each possible separator, and keeps the best reading.
    pub fn read(
        bytes: &[u8],
        find_header: impl Fn(&[Row]) -> Option<usize>,
    ) -> Result<(Self, Vec<Row>), Error> {
        let encoding = encoding_of(bytes);
        let text = decode(bytes, encoding)?;
        let separators = match declared_separator(&text) {
            Some(declared) => vec![declared],
            None => possible_separators(&text),
        };
        let readings = separators
            .into_iter()
            .map(|separator| Reading::of(&text, separator));
        let best = readings.min_by_key(|reading| reading.rank(&find_header));
        let best = best.expect("a comma is always possible");
        if let Some(place) = best.unclosed_quote {
            return Err(Error::At(place, "a quotation mark is never closed".into()));
        }
        let file = Self {
            text,
            encoding,
            separator: char::from(best.separator),
        };
        Ok((file, best.rows))
    }

    /// Whether the encoding is only a guess: any bytes at all are valid Windows-1252.
    pub fn is_guessed(&self) -> bool {
        self.encoding == WINDOWS_1252
    }

    /// Whether the file's encoding has every character of `text`.
    pub fn can_hold(&self, text: &str) -> bool {
        let (_, _, lacks_a_character) = self.encoding.encode(text);
        !lacks_a_character
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        // The crate encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, _) = self.encoding.encode(text);
            bytes.into_owned()
        }
    }
}

/// A detector such as chardetng would not do here. It knows no UTF-16, and it reads a list
/// that is only partly UTF-8 as some code page, where the list should be refused.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // Umlauts in Windows-1252 almost never form valid UTF-8.
    let has_utf8_beyond_ascii = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if bytes.is_ascii() || has_utf8_beyond_ascii => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Error> {
    let (text, is_damaged) = encoding.decode_without_bom_handling(bytes);
    if is_damaged && let Some(damage) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = 1 + line_breaks(&text[..damage]);
        let cause = format!(
            "this line is not {} like the rest; save the list as UTF-8",
            encoding.name()
        );
        return Err(Error::At(Place::line(line), cause));
    }
    Ok(text.into_owned())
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

/// A text as it reads with one separator.
struct Reading {
    separator: u8,
    rows: Vec<Row>,
    unclosed_quote: Option<Place>,
}

impl Reading {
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

    /// The best reading has the least rank. It shows a header earliest, or else has the widest row.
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
        let mut reading = Reading::of(line, b',');
        let row = reading.rows.pop()?;
        let is_one_whole_row = reading.rows.is_empty() && reading.unclosed_quote.is_none();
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
