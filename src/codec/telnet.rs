//! Separates telnet commands (RFC 854) from text, and refuses every option.

use super::editor::{BACKSPACE, CTRL_BACKSLASH, CTRL_C, CTRL_U, CTRL_Z};

const EOF: u8 = 236;
const SUSPEND: u8 = 237;
const ABORT: u8 = 238;
const SUBNEGOTIATION_END: u8 = 240;
const BREAK: u8 = 243;
const INTERRUPT: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const ERASE_LINE: u8 = 248;
const SUBNEGOTIATION: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
/// "Interpret as command".
const IAC: u8 = 255;

/// Without a cap, a subnegotiation that never ends would swallow all input.
const LONGEST_SUBNEGOTIATION: u16 = 1024;

#[derive(Clone, Copy)]
pub enum TelnetItem {
    Data(u8),
    /// Data that follows something which was not valid telnet.
    Garbled(u8),
    /// A command that stands for this key.
    Signal(u8),
    Reply([u8; 3]),
    EndOfFile,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        after_iac: bool,
    },
}

impl Telnet {
    pub fn push(&mut self, byte: u8) -> Option<TelnetItem> {
        match (std::mem::take(self), byte) {
            (Self::Data, IAC) => self.enter(Self::Command),
            (Self::Data, _) => Some(TelnetItem::Data(byte)),
            (Self::Command, _) => self.command(byte),
            (Self::Option { verb: WILL }, option) => Some(TelnetItem::Reply([IAC, DONT, option])),
            // WONT also answers a timing mark (RFC 860).
            (Self::Option { verb: DO }, option) => Some(TelnetItem::Reply([IAC, WONT, option])),
            // Confirming a refusal would make two such peers loop (RFC 1143).
            (Self::Option { .. }, _) => None,
            (Self::Subnegotiation { length, after_iac }, _) => {
                self.subnegotiation(length, after_iac, byte)
            }
        }
    }

    fn command(&mut self, byte: u8) -> Option<TelnetItem> {
        match byte {
            IAC => Some(TelnetItem::Data(IAC)),
            WILL | WONT | DO | DONT => self.enter(Self::Option { verb: byte }),
            SUBNEGOTIATION => self.enter(Self::Subnegotiation {
                length: 0,
                after_iac: false,
            }),
            INTERRUPT => Some(TelnetItem::Signal(CTRL_C)),
            SUSPEND | ARE_YOU_THERE => Some(TelnetItem::Signal(CTRL_Z)),
            ABORT | BREAK => Some(TelnetItem::Signal(CTRL_BACKSLASH)),
            ERASE_CHARACTER => Some(TelnetItem::Data(BACKSPACE)),
            ERASE_LINE => Some(TelnetItem::Data(CTRL_U)),
            EOF => Some(TelnetItem::EndOfFile),
            ..EOF => Some(TelnetItem::Garbled(byte)),
            _ => None,
        }
    }

    fn subnegotiation(&mut self, length: u16, after_iac: bool, byte: u8) -> Option<TelnetItem> {
        if after_iac && byte == SUBNEGOTIATION_END {
            None
        } else if length == LONGEST_SUBNEGOTIATION {
            Some(TelnetItem::Garbled(byte))
        } else {
            self.enter(Self::Subnegotiation {
                length: length + 1,
                after_iac: byte == IAC && !after_iac,
            })
        }
    }

    fn enter(&mut self, state: Self) -> Option<TelnetItem> {
        *self = state;
        None
    }
}
