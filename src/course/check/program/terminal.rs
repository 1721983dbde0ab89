//! The pseudo-terminal on which a program runs, so that a missing `fflush` does not matter.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use pty_process::blocking::Pts;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use crate::strings::is_unprintable;

/// Pascal's `crt` asks where the cursor is, and waits a second for the answer.
const WHERE_IS_THE_CURSOR: &[u8] = b"\x1b[6n";
const AT_THE_TOP_LEFT: &[u8] = b"\x1b[1;1R";

/// The loader says this if the clock's library does not suit the program, and then goes on.
const LOADERS_COMPLAINT: &str = "ERROR: ld.so: object '/proc/";

pub struct Terminal {
    /// The end at which a person would sit.
    keyboard_and_screen: File,
    /// A second handle on the program's end, to see whether it is reading.
    probe: File,
    pub device: u64,
}

impl Terminal {
    /// Returns the terminal, and the end that the program gets.
    pub fn open() -> io::Result<(Self, Pts)> {
        let (our_end, its_end) = pty_process::blocking::open().map_err(io::Error::other)?;
        let size = pty_process::Size::new(24, 80);
        our_end.resize(size).map_err(io::Error::other)?;

        let mut modes = tcgetattr(&its_end)?;
        modes.local_modes -= LocalModes::ECHO;
        modes.output_modes -= OutputModes::OPOST;
        tcsetattr(&its_end, OptionalActions::Now, &modes)?;

        let name = rustix::pty::ptsname(&our_end, [])?;
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let probe = File::from(rustix::fs::open(name, flags, Mode::empty())?);
        let terminal = Self {
            keyboard_and_screen: unblocked(our_end.into())?,
            device: probe.metadata()?.rdev(),
            probe,
        };
        Ok((terminal, its_end))
    }

    /// Types as many of `keys` as fit, and returns how many that were.
    pub fn type_keys(&mut self, keys: &[u8]) -> usize {
        self.keyboard_and_screen.write(keys).unwrap_or(0)
    }

    /// Returns up to `most` bytes that the program has written.
    pub fn read(&mut self, most: usize) -> Vec<u8> {
        let bytes = read_available(&self.keyboard_and_screen, most);
        if bytes.ends_with(WHERE_IS_THE_CURSOR) {
            self.type_keys(AT_THE_TOP_LEFT);
        }
        bytes
    }

    pub fn await_output(&self, longest: Duration) {
        is_readable(&self.keyboard_and_screen, longest);
    }

    pub fn has_unread_input(&self) -> bool {
        is_readable(&self.probe, Duration::ZERO)
    }

    /// Linux lets one process at a time read a terminal, so a read of no bytes
    /// fails just while the program is inside a read of its own.
    pub fn is_being_read(&self) -> bool {
        rustix::io::read(&self.probe, &mut [0_u8; 0]).is_err()
    }

    /// Whether the program takes each key itself. It then echoes them itself, too.
    pub fn is_raw(&self) -> bool {
        tcgetattr(&self.probe).is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }
}

pub fn unblocked(descriptor: OwnedFd) -> io::Result<File> {
    rustix::io::ioctl_fionbio(&descriptor, true)?;
    Ok(descriptor.into())
}

/// Up to `most` bytes from a file that does not block.
pub fn read_available(file: &File, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    // The read ends with `WouldBlock`, and keeps what came before.
    let _ = file.take(most as u64).read_to_end(&mut bytes);
    bytes
}

fn is_readable(file: &File, within: Duration) -> bool {
    let timeout = Timespec::try_from(within).unwrap_or_default();
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)).is_ok_and(|ready| ready > 0)
}

/// Output without colours, and with nothing else that a terminal would obey.
pub fn as_text(bytes: &[u8]) -> String {
    let output = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let output = output.replace('\r', "\n").replace('\t', " ");
    let is_the_programs = |line: &&str| !line.starts_with(LOADERS_COMPLAINT);
    let output = String::from_iter(output.split_inclusive('\n').filter(is_the_programs));
    let mut spaced = String::new();
    for piece in output.split_inclusive('\x1b') {
        if spaced.ends_with('\x1b') && moves_the_cursor(piece) {
            spaced.insert(spaced.len() - 1, '\n');
        }
        spaced.push_str(piece);
    }
    let is_harmful = |character| character != '\n' && is_unprintable(character);
    strip_ansi_escapes::strip_str(spaced).replace(is_harmful, "?")
}

/// Whether this escape sequence puts the cursor at another place, which ends a line as well.
fn moves_the_cursor(behind_escape: &str) -> bool {
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    let parameters = behind_escape.strip_prefix('[').unwrap_or_default();
    parameters.trim_start_matches(is_parameter).starts_with('H')
}
