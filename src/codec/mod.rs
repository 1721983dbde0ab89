//! Turns the bytes that real clients send into lines and signals.
//!
//! Both layers are byte-at-a-time state machines, so it makes no difference how
//! the input is split. A bad line is an item, never an error: the stream goes on.

mod editor;
mod telnet;

use std::time::Duration;

use editor::{CTRL_BACKSLASH, CTRL_C, CTRL_Z, Editor};
use telnet::{Parsed, Telnet};

/// The most bytes that a line may hold.
pub const LONGEST_LINE: usize = 1024;

/// How long a line may stay unfinished before the player may need a hint.
pub const STALL: Duration = Duration::from_secs(4);

/// A line without its ending, free of control characters.
pub type Line = Result<String, BadLine>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    TooLong,
    Undecodable,
    ControlCharacter,
    /// Arrow keys moved the cursor, so the line is not what the player saw.
    Edited,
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
    /// A line has lacked its line break for [`STALL`]. Only a reader with a clock says this.
    Stalled,
    /// Ctrl-D, or the end of the client's input.
    End,
    /// The first line is a web request. Nothing after it may reach a game.
    Browser,
}

#[derive(Debug, Default)]
pub struct Codec {
    /// `None` for a terminal or a pipe, where 0xff is just an undecodable byte.
    telnet: Option<Telnet>,
    editor: Editor,
    awaits_timing_mark: bool,
    stalled: bool,
}

impl Codec {
    /// For a network connection. The default is for standard input.
    pub fn telnet() -> Self {
        Self {
            telnet: Some(Telnet::default()),
            ..Self::default()
        }
    }

    /// Passes each event in `bytes` to `emit`. No bytes, as from a read at the
    /// end of the input, mean that it has ended.
    pub fn decode(&mut self, bytes: &[u8], mut emit: impl FnMut(Event)) {
        if bytes.is_empty() {
            let end = self.end(&mut emit);
            emit(end);
        }
        for &byte in bytes {
            let parsed = match &mut self.telnet {
                Some(telnet) => telnet.push(byte),
                None => Some(Parsed::Data(byte)),
            };
            if let Some(event) = parsed.and_then(|parsed| self.push(parsed, &mut emit)) {
                emit(event);
            }
        }
    }

    /// Whether the input stops behind a telnet signal, where a timing mark usually follows.
    pub fn awaits_timing_mark(&self) -> bool {
        self.awaits_timing_mark
    }

    /// Whether a line has begun that has not stalled yet. The reader should then
    /// wait for at most [`STALL`], and call [`Self::stalled`] if nothing came.
    pub fn may_stall(&self) -> bool {
        !self.editor.is_empty() && !self.stalled
    }

    pub fn stalled(&mut self) -> Event {
        self.stalled = true;
        Event::Stalled
    }

    fn push(&mut self, parsed: Parsed, emit: &mut impl FnMut(Event)) -> Option<Event> {
        self.awaits_timing_mark = false;
        self.stalled &= !self.editor.is_empty();
        let on_network = self.telnet.is_some();
        match parsed {
            Parsed::Data(b'\r' | b'\n') if on_network && self.editor.holds_web_request() => {
                Some(Event::Browser)
            }
            Parsed::Data(key @ (CTRL_Z | CTRL_BACKSLASH)) if on_network => self.signal(key),
            Parsed::Data(byte) => self.editor.push(byte),
            Parsed::Garbled(byte) => {
                self.editor.spoil(BadLine::Undecodable);
                self.editor.push(byte)
            }
            // Inetutils telnet ignores the eighth bit when it looks for such keys,
            // and so takes the second byte of a capital Ü for Ctrl-\.
            Parsed::Signal(key) if self.editor.is_completed_by(key | 0x80) => {
                self.editor.push(key | 0x80)
            }
            Parsed::Signal(key) => {
                self.awaits_timing_mark = true;
                self.signal(key)
            }
            Parsed::Reply(reply) => Some(Event::Negotiation(reply)),
            Parsed::EndOfFile => Some(self.end(emit)),
        }
    }

    fn signal(&mut self, key: u8) -> Option<Event> {
        self.editor.clear();
        Some(if key == CTRL_C {
            Event::Interrupt
        } else {
            Event::Attention
        })
    }

    /// A last line needs no line break.
    fn end(&mut self, emit: &mut impl FnMut(Event)) -> Event {
        self.awaits_timing_mark = false;
        if !self.editor.is_empty() {
            emit(Event::Line(self.editor.finish()));
        }
        Event::End
    }
}

#[cfg(test)]
mod tests;
