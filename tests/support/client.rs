use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

use socket2::Socket;

use super::{PATIENCE, SPIEL};

/// One end of a conversation. Text is returned as it came, line endings and all.
pub struct Client {
    pub socket: Socket,
    /// Drops the lines that a slow machine adds to a transcript.
    pub hide_progress: bool,
    unread: Vec<u8>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        Self::over(stream.into())
    }

    /// Starts `spiel` with a socket for its input and output, which can time out.
    pub fn spiel(start_line: &str) -> (Self, Child) {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let stdin = OwnedFd::from(theirs.try_clone().unwrap());
        let stdout = OwnedFd::from(theirs);
        let child = Command::new(SPIEL)
            .args(start_line.split_whitespace())
            .stdin(stdin)
            .stdout(stdout)
            .spawn();
        (Self::over(ours.into()), child.unwrap())
    }

    pub fn over(socket: Socket) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self {
            socket,
            hide_progress: false,
            unread: Vec::new(),
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket.write_all(bytes.as_ref()).unwrap();
    }

    pub fn line(&mut self, line: &str) {
        self.send(format!("{line}\r\n"));
    }

    /// Sends a line, and reads up to and including `end`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, end: &str) -> String {
        self.line(line);
        self.until(end)
    }

    /// Reads up to and including `end`.
    #[track_caller]
    pub fn until(&mut self, end: &str) -> String {
        self.until_any(&[end])
    }

    #[track_caller]
    pub fn until_any(&mut self, ends: &[&str]) -> String {
        let mut length = 0;
        loop {
            if ends
                .iter()
                .any(|end| self.unread[..length].ends_with(end.as_bytes()))
            {
                return self.take(length);
            }
            if length < self.unread.len() {
                length += 1;
            } else if !self.fill() {
                panic!("no {ends:?} in {:?}", String::from_utf8_lossy(&self.unread));
            }
        }
    }

    /// Reads exactly these bytes.
    #[track_caller]
    pub fn expect(&mut self, expected: impl AsRef<[u8]>) {
        let expected = expected.as_ref();
        while self.unread.len() < expected.len()
            && expected.starts_with(&self.unread)
            && self.fill()
        {}
        let got = String::from_utf8_lossy(&self.unread);
        let wanted = String::from_utf8_lossy(expected);
        assert!(
            self.unread.starts_with(expected),
            "\nexpected {wanted:?}\n     got {got:?}"
        );
        self.take(expected.len());
    }

    /// Reads until the other side closes.
    pub fn rest(&mut self) -> String {
        while self.fill() {}
        self.take(self.unread.len())
    }

    /// Ends our input, as `nc -N` does, and reads the rest.
    pub fn finish(&mut self) -> String {
        self.socket.shutdown(Shutdown::Write).unwrap();
        self.rest()
    }

    /// False at the end of the input. True does not mean that there is more to read yet.
    fn fill(&mut self) -> bool {
        let mut buffer = [0; 4096];
        let count = match self.socket.read(&mut buffer) {
            Ok(count) => count,
            // The SIGCHLD of another test's program ends a read that has a timeout.
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => return true,
            Err(error) => panic!("{error} after {:?}", String::from_utf8_lossy(&self.unread)),
        };
        let progress = [
            "Ich rechne ...",
            "Working ...",
            "Ich warte auf einen freien",
            "Waiting for a free",
        ];
        for line in buffer[..count].split_inclusive(|&byte| byte == b'\n') {
            if !(self.hide_progress
                && progress
                    .iter()
                    .any(|start| line.starts_with(start.as_bytes())))
            {
                self.unread.extend(line);
            }
        }
        count > 0
    }

    fn take(&mut self, length: usize) -> String {
        String::from_utf8_lossy(self.unread.drain(..length).as_slice()).into_owned()
    }
}
