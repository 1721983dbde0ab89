//! Turns the bytes that real clients send into lines and signals.
//!
//! [`LineCodec`] is a tokio-util [`Decoder`] of two layers: `telnet` separates
//! commands from text, and `editor` assembles the text into lines. Both take one
//! byte at a time, so it makes no difference how the input is split into packets.
//! A bad line is an item and never an error, because an error would end the stream.

mod editor;
mod telnet;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use editor::{CTRL_BACKSLASH, CTRL_C, CTRL_Z, LineEditor};
use telnet::{Telnet, TelnetItem};

/// The most bytes that a line may hold.
pub const LONGEST_LINE: usize = 1024;

/// A player whose line stays unfinished for this long may need a hint.
const STALL_TIMEOUT: Duration = Duration::from_secs(4);

/// After a signal, telnet sends a timing mark and discards all text until that is
/// answered. A signal waits this long for its mark, so that our reply to it is shown.
const TIMING_MARK_TIMEOUT: Duration = Duration::from_millis(200);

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

/// Something that the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Line(Line),
    /// Ctrl-C abandons the game.
    Interrupt,
    /// Ctrl-Z, Ctrl-\ and telnet's "are you there" ask for the prompt again.
    Attention,
    /// A line has lacked its line break for some seconds.
    Stalled,
    /// The player typed Ctrl-D, or their input has ended.
    End,
    /// The first line is a web request. Nothing after it may reach a game.
    Browser,
}

/// What the codec makes of the next bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Event(Event),
    /// These bytes answer a telnet negotiation, and go back to the client.
    TelnetReply([u8; 3]),
    /// The bytes completed nothing. The reader hears of them all the same, so that
    /// it can look at [`LineCodec::timeout`], and need not follow an endless line.
    Incomplete,
}

/// The default codec is for standard input, and [`Self::telnet`] is for the network.
#[derive(Debug, Default)]
pub struct LineCodec {
    /// A terminal or a pipe has no telnet layer, so 0xff is just an undecodable byte there.
    telnet: Option<Telnet>,
    editor: LineEditor,
    /// One byte can complete several frames, which wait here to be handed out.
    frames: VecDeque<Frame>,
    /// This telnet signal is held back until its timing mark has been answered.
    held_signal: Option<Event>,
    /// Whether [`Event::Stalled`] was already reported for the current line.
    has_stalled: bool,
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        let had_input = input.has_remaining();
        while self.frames.is_empty() && input.has_remaining() {
            self.push_byte(input.get_u8());
        }
        let incomplete = had_input.then_some(Frame::Incomplete);
        Ok(self.frames.pop_front().or(incomplete))
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        if input.is_empty() {
            self.release_signal();
            self.finish_last_line();
        }
        self.decode(input)
    }
}

impl LineCodec {
    pub fn telnet() -> Self {
        Self {
            telnet: Some(Telnet::default()),
            ..Self::default()
        }
    }

    /// How long the reader should wait for more bytes before it calls [`Self::time_out`].
    /// The codec has no clock of its own.
    pub fn timeout(&self) -> Option<Duration> {
        if self.held_signal.is_some() {
            Some(TIMING_MARK_TIMEOUT)
        } else if !self.editor.is_empty() && !self.has_stalled {
            Some(STALL_TIMEOUT)
        } else {
            None
        }
    }

    /// The event that results when no bytes have come for [`Self::timeout`].
    pub fn time_out(&mut self) -> Event {
        if let Some(signal) = self.held_signal.take() {
            return signal;
        }
        self.has_stalled = true;
        Event::Stalled
    }

    fn push_byte(&mut self, byte: u8) {
        let parsed = match &mut self.telnet {
            Some(telnet) => telnet.push(byte),
            None => Some(TelnetItem::Data(byte)),
        };
        let Some(parsed) = parsed else {
            return;
        };
        if let TelnetItem::Reply(reply) = parsed {
            self.frames.push_back(Frame::TelnetReply(reply));
        }
        // Whatever follows a signal ends its wait: it is the timing mark, or none will come.
        self.release_signal();
        if self.editor.is_empty() {
            self.has_stalled = false;
        }
        if let Some(event) = self.interpret(parsed) {
            self.emit(event);
        }
    }

    fn interpret(&mut self, parsed: TelnetItem) -> Option<Event> {
        let on_network = self.telnet.is_some();
        match parsed {
            TelnetItem::Data(b'\r' | b'\n') if on_network && self.editor.holds_web_request() => {
                Some(Event::Browser)
            }
            // PuTTY sends these keys as they are, in place of telnet commands.
            TelnetItem::Data(key @ (CTRL_Z | CTRL_BACKSLASH)) if on_network => {
                Some(self.signal(key))
            }
            TelnetItem::Data(byte) => self.editor.push(byte),
            TelnetItem::Garbled(byte) => {
                self.editor.spoil(BadLine::Undecodable);
                self.editor.push(byte)
            }
            // Inetutils telnet ignores the eighth bit when it looks for such keys,
            // and so takes the second byte of a capital Ü for Ctrl-\.
            TelnetItem::Signal(key) if self.editor.is_completed_by(key | 0x80) => {
                self.editor.push(key | 0x80)
            }
            TelnetItem::Signal(key) => {
                self.held_signal = Some(self.signal(key));
                None
            }
            TelnetItem::Reply(_) => None,
            TelnetItem::EndOfFile => {
                self.finish_last_line();
                Some(Event::End)
            }
        }
    }

    /// A signal discards the line that was being typed, as it does in a terminal.
    fn signal(&mut self, key: u8) -> Event {
        self.editor.clear();
        match key {
            CTRL_C => Event::Interrupt,
            _ => Event::Attention,
        }
    }

    fn release_signal(&mut self) {
        if let Some(signal) = self.held_signal.take() {
            self.emit(signal);
        }
    }

    /// The last line of the input counts even without a line break.
    fn finish_last_line(&mut self) {
        if !self.editor.is_empty() {
            let line = self.editor.finish();
            self.emit(Event::Line(line));
        }
    }

    fn emit(&mut self, event: Event) {
        self.frames.push_back(Frame::Event(event));
    }
}

/// The line that a player would have typed if they had sent this text to standard input.
pub fn typed_line(text: &str) -> Event {
    let mut editor = LineEditor::default();
    let keys = text.bytes().chain([b'\n']);
    let events = keys.filter_map(|key| editor.push(key));
    events.last().unwrap_or(Event::End)
}

#[cfg(test)]
mod tests;
