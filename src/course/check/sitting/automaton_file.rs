//! An automaton from a file: the exam's own lines, or what JFLAP saves.

use super::jflap::{self, NumberedLine};
use super::text;
use crate::course::decoding::decode;
use crate::dialogue::{Lang, Text, input};
use crate::exam::automaton::{Automaton, END};

/// This is far more than JFLAP needs for the puzzle's automaton.
pub const MOST_BYTES: usize = 1 << 20;

/// The lines to send to the exam, or why the file cannot be read.
pub fn read(bytes: &[u8]) -> Result<Vec<String>, Text> {
    if bytes.len() > MOST_BYTES {
        return Err(text::file_too_large(MOST_BYTES >> 20));
    }
    let (content, _) = decode(bytes);
    let content = content.replace("\r\n", "\n").replace('\r', "\n");
    if jflap::is_xml(&content) {
        return jflap::lines(&content)
            .and_then(normalised)
            .map_err(text::unreadable_jflap);
    }
    let numbered = |(number, text): (u32, &str)| NumberedLine {
        number,
        text: text.to_owned(),
    };
    let lines = (1..).zip(content.lines()).map(numbered);
    normalised(lines.collect()).map_err(text::unreadable_text)
}

/// Reads the lines here first, so that an error can name its line in the file.
fn normalised(lines: Vec<NumberedLine>) -> Result<Vec<String>, Text> {
    let mut automaton = Automaton::default();
    for line in lines {
        if input::is(line.text.trim(), END) {
            break;
        }
        automaton
            .read(&line.text)
            .map_err(|cause| text::in_line(line.number, cause))?;
    }
    automaton.check_complete()?;
    Ok(automaton.lines(Lang::German).collect())
}
