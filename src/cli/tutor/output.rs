//! Prints data and remarks.

use std::io::{self, Stdout, Write};

use crate::cli::Error;
use crate::strings::is_unprintable;

/// Lets `write` print to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print_with(write: impl FnOnce(&Stdout) -> io::Result<()>) -> Result<(), Error> {
    let mut out = io::stdout();
    match write(&out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    print_with(|mut out| out.write_all(bytes.as_ref()))
}

/// Writes one line to standard error. It may quote a file, so control characters are replaced.
pub fn remark(line: &str) {
    let line = format!("spield: {}\n", line.replace(is_unprintable, "?"));
    // There is nowhere left to report that standard error is closed.
    _ = io::stderr().write_all(line.as_bytes());
}

pub fn remarks(lines: &[String]) {
    for line in lines {
        remark(line);
    }
}
