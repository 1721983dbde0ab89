//! Turns the bytes that real clients send into lines and signals.
//!
//! Both layers are byte-at-a-time state machines, so it makes no difference how
//! the input is split. A bad line is an item, never an error: the stream goes on.

mod editor;
mod telnet;

use std::collections::VecDeque;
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
    /// What was decoded and has not been taken yet.
    pub events: VecDeque<Event>,
    /// `None` for a terminal or a pipe, where 0xff is just an undecodable byte.
    telnet: Option<Telnet>,
    editor: Editor,
    awaits_timing_mark: bool,
    stalled: bool,
    ended: bool,
}

impl Codec {
    /// For a network connection. The default is for standard input.
    pub fn telnet() -> Self {
        Self {
            telnet: Some(Telnet::default()),
            ..Self::default()
        }
    }

    /// Queues the events in `bytes`, and returns the answers to any telnet negotiations.
    /// No bytes, as from a read at the end of the input, mean that it has ended.
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<u8> {
        // A burst must not leave a large queue behind.
        self.events.shrink_to(4);
        let mut replies = Vec::new();
        for &byte in bytes {
            let parsed = match &mut self.telnet {
                Some(telnet) => telnet.push(byte),
                None => Some(Parsed::Data(byte)),
            };
            if let Some(event) = parsed.and_then(|parsed| self.push(parsed, &mut replies)) {
                self.events.push_back(event);
            }
        }
        if bytes.is_empty() {
            (self.ended, self.awaits_timing_mark) = (true, false);
            let end = self.end();
            self.events.push_back(end);
        }
        replies
    }

    /// Whether no more bytes will come. [`Event::End`] alone does not say so: it may be Ctrl-D.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Takes the first Ctrl-C, if there is one, and drops what was typed before it.
    pub fn take_interrupt(&mut self) -> bool {
        let found = self
            .events
            .iter()
            .position(|event| *event == Event::Interrupt);
        found.map(|index| self.events.drain(..=index)).is_some()
    }

    /// Whether the input stops behind a telnet signal, where a timing mark usually follows.
    pub fn awaits_timing_mark(&self) -> bool {
        self.awaits_timing_mark
    }

    /// Whether a line has begun that has not stalled yet. The reader should then
    /// wait for at most [`STALL`], and call [`Self::stall`] if nothing came.
    pub fn may_stall(&self) -> bool {
        !self.editor.is_empty() && !self.stalled
    }

    pub fn stall(&mut self) {
        if self.may_stall() {
            self.stalled = true;
            self.events.push_back(Event::Stalled);
        }
    }

    fn push(&mut self, parsed: Parsed, replies: &mut Vec<u8>) -> Option<Event> {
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
            Parsed::Reply(reply) => {
                replies.extend(reply);
                None
            }
            Parsed::EndOfFile => Some(self.end()),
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
    fn end(&mut self) -> Event {
        if !self.editor.is_empty() {
            self.events.push_back(Event::Line(self.editor.finish()));
        }
        Event::End
    }
}

#[cfg(test)]
mod tests;
