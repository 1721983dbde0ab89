//! Turns the bytes that real clients send into lines and signals.
//!
//! Both layers are byte-at-a-time state machines, so it makes no difference how
//! the input is split. A bad line is an item, never an error: the stream goes on.

mod editor;
mod telnet;

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use editor::Editor;
use telnet::{Parsed, Telnet};

/// The most bytes that a line may hold.
pub const LONGEST_LINE: usize = 1024;

/// A line without its ending, free of control characters.
pub type Line = Result<String, BadLine>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    TooLong,
    Undecodable,
    ControlCharacter,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Line(Line),
    /// A telnet negotiation, with the bytes that answer it.
    Negotiation([u8; 3]),
    /// Ctrl-C: abandon the game.
    Interrupt,
    /// Ctrl-Z, Ctrl-\ or "are you there": show the prompt again.
    Attention,
    /// Ctrl-D, or the end of the client's input.
    End,
    /// The first line is a web request. Nothing after it may reach a game.
    Browser,
}

#[derive(Debug)]
pub struct Codec {
    telnet: Option<Telnet>,
    editor: Editor,
    /// Telnet's EOF command has come, and `Event::End` is still due.
    ended: bool,
}

impl Codec {
    /// For a network connection.
    pub fn telnet() -> Self {
        Self {
            telnet: Some(Telnet::default()),
            editor: Editor::default(),
            ended: false,
        }
    }

    /// For a terminal or a pipe, where 0xff is just an undecodable byte.
    pub fn plain() -> Self {
        Self {
            telnet: None,
            editor: Editor::default(),
            ended: false,
        }
    }

    fn push(&mut self, byte: u8) -> Option<Event> {
        let Some(telnet) = &mut self.telnet else {
            return self.editor.push(byte);
        };
        match telnet.push(byte)? {
            Parsed::Data(b'\r' | b'\n') if self.editor.holds_web_request() => Some(Event::Browser),
            Parsed::Data(byte) => self.editor.push(byte),
            Parsed::Garbled(byte) => {
                self.editor.spoil(BadLine::Undecodable);
                self.editor.push(byte)
            }
            Parsed::Signal(signal) => {
                self.editor.clear();
                Some(signal)
            }
            Parsed::Reply(reply) => Some(Event::Negotiation(reply)),
            Parsed::EndOfFile => {
                self.ended = true;
                None
            }
        }
    }

    /// The last line, if the input ended without a line break.
    fn unfinished_line(&mut self) -> Option<Event> {
        (!self.editor.is_empty()).then(|| Event::Line(self.editor.finish()))
    }
}

impl Decoder for Codec {
    type Item = Event;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Event>> {
        while !self.ended {
            if !bytes.has_remaining() {
                return Ok(None);
            }
            if let Some(event) = self.push(bytes.get_u8()) {
                // The rest of a CR LF is not input that was sent ahead.
                if self.editor.awaits_line_feed() && matches!(bytes.first(), Some(0 | b'\n')) {
                    self.push(bytes.get_u8());
                }
                return Ok(Some(event));
            }
        }
        let last_line = self.unfinished_line();
        self.ended = last_line.is_some();
        Ok(last_line.or(Some(Event::End)))
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Event>> {
        Ok(self.decode(bytes)?.or_else(|| self.unfinished_line()))
    }
}

#[cfg(test)]
mod tests;
