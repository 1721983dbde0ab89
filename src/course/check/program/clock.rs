//! Gives each start of a program a date and a chance of its own, and a clock that runs fast.
//!
//! So a program that is seeded with the time draws anew at each start, and its pauses
//! are short. The library in preload.rs does that. It lies in memory, where no mount
//! option forbids to load it, and programs open it as a descriptor of a process that
//! does nothing but hold it. `spiel` cannot be that process, because a sandbox closes
//! `spiel`'s descriptors to the program.

use std::ffi::OsString;
use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io, ops};

use crate::dialogue::Dice;

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));

/// So much real time is more than a second on the program's clock, which runs 50 times as fast.
pub const FAST_SECOND: Duration = Duration::from_millis(25);

/// The dates lie between 2001 and 2023, in nanoseconds. A deadline that the library
/// does not convert has then passed, where a date in the future would never come.
const DATES: ops::Range<u64> = 1_000_000_000_000_000_000..1_700_000_000_000_000_000;

pub struct Clock {
    holder: Child,
}

impl Clock {
    /// `None` on a system for which there is no library.
    pub fn new() -> io::Result<Option<Self>> {
        let Some(library) = library_in_memory()?.filter(|_| !LIBRARY.is_empty()) else {
            return Ok(None);
        };
        let holder = Command::new("/bin/sh")
            .args(["-c", "read line"])
            .stdin(Stdio::piped())
            .stdout(library)
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Some(Self { holder }))
    }

    /// The variables for one start. The `seed` chooses its date.
    pub fn environment(&self, seed: u64) -> [(&'static str, OsString); 3] {
        let date = DATES.start + Dice::seeded(!seed).below(DATES.end - DATES.start);
        let library = format!("/proc/{}/fd/1", self.holder.id());
        [
            ("SPIELD_CLOCK", date.to_string().into()),
            extended("LD_PRELOAD", &library),
            // A program that is built with AddressSanitizer would refuse to start otherwise.
            extended("ASAN_OPTIONS", "verify_asan_link_order=0"),
        ]
    }
}

impl Drop for Clock {
    fn drop(&mut self) {
        // Waiting closes the pipe first, which ends the holder.
        let _ = self.holder.wait();
    }
}

fn extended(name: &'static str, item: &str) -> (&'static str, OsString) {
    let mut list = env::var_os(name).unwrap_or_default();
    if !list.is_empty() {
        list.push(":");
    }
    list.push(item);
    (name, list)
}

/// The file is sealed, so that no start can change it for the next.
#[cfg(target_os = "linux")]
fn library_in_memory() -> io::Result<Option<File>> {
    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
    let mut file = File::from(memfd_create(
        "clock",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    io::Write::write_all(&mut file, LIBRARY)?;
    fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::SHRINK | SealFlags::GROW,
    )?;
    Ok(Some(file))
}

#[cfg(not(target_os = "linux"))]
fn library_in_memory() -> io::Result<Option<File>> {
    Ok(None)
}
