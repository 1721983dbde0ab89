//! Assembles a line from keystrokes, for clients that do no editing themselves.

use super::{BadLine, Event, LONGEST_LINE, Line};
use crate::strings::is_unprintable;

pub const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
pub const BACKSPACE: u8 = 0x08;
pub const CTRL_U: u8 = 0x15;
pub const CTRL_Z: u8 = 0x1a;
const ESCAPE: u8 = 0x1b;
pub const CTRL_BACKSLASH: u8 = 0x1c;
const DELETE: u8 = 0x7f;

/// What the previous byte was, where that changes the meaning of the next.
#[derive(Clone, Copy, Debug, Default)]
enum After {
    #[default]
    Text,
    CarriageReturn,
    LineFeed,
    Escape,
    /// `ESC [` or `ESC O`, as arrow and function keys send.
    KeySequence,
}

#[derive(Debug, Default)]
pub struct LineEditor {
    bytes: Vec<u8>,
    fault: Option<BadLine>,
    after: After,
    past_first_line: bool,
}

impl LineEditor {
    /// Takes one keystroke, and returns the event that it completes, if any.
    pub fn push(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::take(&mut self.after), byte) {
            // NUL means nothing in telnet; it pads a bare CR.
            (_, 0) => {}
            // CR LF and LF CR are one line break each.
            (After::CarriageReturn, b'\n') | (After::LineFeed, b'\r') => {}
            (_, b'\r') => {
                self.after = After::CarriageReturn;
                return Some(Event::Line(self.finish()));
            }
            (_, b'\n') => {
                self.after = After::LineFeed;
                return Some(Event::Line(self.finish()));
            }
            (_, ESCAPE) => self.after = After::Escape,
            (After::Escape, b'[' | b'O') | (After::KeySequence, 0x20..=0x3f) => {
                self.after = After::KeySequence;
            }
            (After::KeySequence, 0x40..=0x7e) if self.is_empty() => {}
            (After::KeySequence, 0x40..=0x7e) => self.spoil(BadLine::Edited),
            (_, CTRL_C) => {
                self.clear();
                return Some(Event::Interrupt);
            }
            (_, CTRL_D) if self.is_empty() => return Some(Event::End),
            (_, CTRL_U) => self.clear(),
            (_, BACKSPACE | DELETE) => self.erase_character(),
            _ if self.bytes.len() == LONGEST_LINE => self.spoil(BadLine::TooLong),
            (_, b'\t') => self.bytes.push(b' '),
            _ => self.bytes.push(byte),
        }
        None
    }

    /// Whether the line ends in a UTF-8 character that lacks only `byte`.
    pub fn is_completed_by(&self, byte: u8) -> bool {
        let last_chunk = self.bytes.utf8_chunks().last();
        let unfinished = last_chunk.map_or(&[][..], |chunk| chunk.invalid());
        let character = [unfinished, &[byte]].concat();
        str::from_utf8(&character).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty() && self.fault.is_none()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.fault = None;
    }

    /// Marks the line as bad, whatever else it holds.
    pub fn spoil(&mut self, fault: BadLine) {
        self.fault.get_or_insert(fault);
    }

    /// Whether this is the first line and begins like an HTTP request. Only the
    /// beginning counts, because a web page chooses how long the rest is.
    pub fn holds_web_request(&self) -> bool {
        const METHODS: [&str; 7] = ["GET", "POST", "HEAD", "PUT", "OPTIONS", "DELETE", "PATCH"];
        !self.past_first_line
            && METHODS.iter().any(|method| {
                let rest = self.bytes.strip_prefix(method.as_bytes());
                rest.is_some_and(|rest| rest.starts_with(b" /") || rest.starts_with(b" http"))
            })
    }

    pub fn finish(&mut self) -> Line {
        self.past_first_line = true;
        let bytes = std::mem::take(&mut self.bytes);
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let mut line =
            String::from_utf8(bytes).or_else(|error| from_code_page(error.as_bytes()))?;
        if line.starts_with('\u{feff}') {
            line.remove(0);
        }
        if line.contains(is_unprintable) {
            return Err(BadLine::ControlCharacter);
        }
        Ok(line)
    }

    fn erase_character(&mut self) {
        let length = self.bytes.len();
        // The shortest tail that is valid UTF-8 is one character; in a code page it is one byte.
        let is_character = |width: &usize| str::from_utf8(&self.bytes[length - width..]).is_ok();
        let width = (1..=length.min(4)).find(is_character).unwrap_or(1);
        self.bytes.truncate(length.saturating_sub(width));
    }
}

/// Reads the German letters of Latin-1 and of code page 850, which do not overlap.
fn from_code_page(bytes: &[u8]) -> Line {
    let letter = |&byte| match byte {
        0xe4 | 0x84 => Ok('ä'),
        0xf6 | 0x94 => Ok('ö'),
        0xfc | 0x81 => Ok('ü'),
        0xc4 | 0x8e => Ok('Ä'),
        0xd6 | 0x99 => Ok('Ö'),
        0xdc | 0x9a => Ok('Ü'),
        0xdf | 0xe1 => Ok('ß'),
        ..=0x7f => Ok(char::from(byte)),
        _ => Err(BadLine::Undecodable),
    };
    bytes.iter().map(letter).collect()
}
