//! Whoever holds an exam: this process, or a daemon.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::codec::{LONGEST_LINE, typed_line};
use crate::dialogue::input::is_unprintable;
use crate::dialogue::{Lang, Text};
use crate::job::Job;
use crate::lobby::{self, Conversation, Need};

/// A daemon reports each second while it works, and waits three for its gradebook.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_LINES_AT_ONCE: usize = 1000;

pub enum Examiner {
    Here(Box<Conversation>),
    Daemon {
        stream: BufReader<TcpStream>,
        menu_prompt: String,
    },
}

/// What the examiner said, in whole lines. Unless the exam is `over`, the last is a prompt.
pub struct Said {
    pub lines: String,
    pub over: bool,
}

impl Examiner {
    /// Both constructors need `zeilen=ja` in the start line.
    pub fn here(mut conversation: Conversation, start_line: &str) -> Result<(Self, Said), Text> {
        conversation
            .open(start_line)
            .map_err(|refusal| refusal.line())?;
        let said = settle(&mut conversation);
        Ok((Self::Here(Box::new(conversation)), said))
    }

    pub fn daemon(address: &str, lang: Lang, start_line: &str) -> io::Result<(Self, Said)> {
        let attempts = address
            .to_socket_addrs()?
            .map(|address| TcpStream::connect_timeout(&address, PATIENCE / 6));
        let mut failure = io::ErrorKind::NotFound.into();
        let stream = attempts
            .filter_map(|attempt| attempt.map_err(|error| failure = error).ok())
            .next()
            .ok_or(failure)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let menu_prompt = format!("{}\n", lobby::menu_prompt().get(lang));
        let mut examiner = Self::Daemon {
            stream: BufReader::new(stream),
            menu_prompt,
        };
        // On a direct port, `menue` takes no keys until the menu is open.
        let language = if lang == Lang::German { "de" } else { "en" };
        let greeting = examiner.tell(&format!("/menue\nmenue zeilen=ja sprache={language}"))?;
        if !greeting.lines.contains("spield") {
            return Err(io::Error::other(greeting.lines.trim_end().to_owned()));
        }
        let said = examiner.tell(start_line)?;
        Ok((examiner, said))
    }

    pub fn tell(&mut self, line: &str) -> io::Result<Said> {
        let (stream, menu_prompt) = match self {
            Self::Here(conversation) => {
                conversation.handle(typed_line(line));
                return Ok(settle(conversation));
            }
            Self::Daemon {
                stream,
                menu_prompt,
            } => (stream, menu_prompt),
        };
        stream
            .get_mut()
            .write_all(format!("{line}\r\n").as_bytes())?;
        let mut lines = String::new();
        for _ in 0..MOST_LINES_AT_ONCE {
            let mut bytes = Vec::new();
            stream
                .take(4 * LONGEST_LINE as u64)
                .read_until(b'\n', &mut bytes)?;
            let line =
                String::from_utf8_lossy(&bytes).replace(|c| c != '\n' && is_unprintable(c), "");
            if line.is_empty() || line == *menu_prompt {
                return Ok(Said { lines, over: true });
            } else if !line.ends_with(" %\n") && !line.ends_with(" ...\n") {
                lines.push_str(&line);
            }
            // Only a prompt ends in a blank.
            if line.ends_with(" \n") {
                return Ok(Said { lines, over: false });
            }
        }
        Err(io::Error::other("this is not a spield"))
    }
}

/// Runs the conversation's work until it wants a line or is over.
fn settle(conversation: &mut Conversation) -> Said {
    loop {
        let over = match conversation.take_need() {
            Need::Work(_, work) => {
                conversation.resume(
                    work.run(&Job::default())
                        .expect("nobody else holds this job"),
                );
                continue;
            }
            need => matches!(need, Need::Close(_)),
        };
        return Said {
            lines: conversation.screen().take(),
            over,
        };
    }
}
