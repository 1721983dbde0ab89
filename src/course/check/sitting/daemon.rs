//! A client for an exam on a daemon. Only text crosses the network, so this is
//! the one place that reads our own wording, as protocol.md fixes it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::said::{Ruling, Said};
use crate::codec::LONGEST_LINE;
use crate::dialogue::{Lang, Outcome};
use crate::strings::is_unprintable;
use crate::{exam, lobby};

const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
/// A daemon reports each second while it works, so this much silence means that it is gone.
const TIME_TO_REPLY: Duration = Duration::from_secs(60);
const MOST_LINES_AT_ONCE: usize = 1000;

const VERDICT_LINES: [(&str, Outcome); 6] = [
    ("Bestanden: ", Outcome::Passed),
    ("Passed: ", Outcome::Passed),
    ("Nicht bestanden: ", Outcome::Failed),
    ("Not passed: ", Outcome::Failed),
    ("Nicht beurteilt: ", Outcome::Unjudged),
    ("Not judged: ", Outcome::Unjudged),
];

pub struct Daemon {
    stream: BufReader<TcpStream>,
    lang: Lang,
}

impl Daemon {
    /// Connects, and goes to the menu.
    pub fn connect(address: &str, lang: Lang) -> io::Result<Self> {
        let stream = connect_to_any(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIME_TO_REPLY))?;
        let stream = BufReader::new(stream);
        let mut daemon = Self { stream, lang };
        let language = match lang {
            Lang::German => "de",
            Lang::English => "en",
        };
        // On a direct port, `menue` takes no keys until the menu is open.
        match daemon.tell(&format!("/menue\nmenue zeilen=ja sprache={language}"))? {
            Said::Nothing(greeting) if greeting.contains("spield") => Ok(daemon),
            Said::Nothing(lines) | Said::Question(lines) => Err(io::Error::other(lines.trim_end())),
            Said::Verdict(_) => Err(not_a_spield()),
        }
    }

    pub fn tell(&mut self, line: &str) -> io::Result<Said> {
        let message = format!("{line}\r\n");
        self.stream.get_mut().write_all(message.as_bytes())?;
        let menu_prompt = format!("{}\n", lobby::menu_prompt().get(self.lang));
        let mut lines = String::new();
        for _ in 0..MOST_LINES_AT_ONCE {
            let line = self.read_line()?;
            if line.is_empty() || line == menu_prompt {
                return Ok(self.last_words(lines));
            }
            let is_progress = line.ends_with(" %\n") || line.ends_with(" ...\n");
            if !is_progress {
                lines.push_str(&line);
            }
            // Up to the verdict, only a prompt ends in a blank.
            if line.ends_with(" \n") && lines.lines().all(|line| outcome_of(line).is_none()) {
                return Ok(Said::Question(lines));
            }
        }
        Err(not_a_spield())
    }

    /// The line is empty once the daemon has closed the connection.
    fn read_line(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        let mut limited = (&mut self.stream).take(4 * LONGEST_LINE as u64);
        limited.read_until(b'\n', &mut bytes)?;
        let is_harmful = |character| character != '\n' && is_unprintable(character);
        Ok(String::from_utf8_lossy(&bytes).replace(is_harmful, ""))
    }

    fn last_words(&self, words: String) -> Said {
        let lines: Vec<&str> = words.lines().collect();
        let saved = exam::text::stored();
        for (index, line) in lines.iter().enumerate() {
            if let Some(outcome) = outcome_of(line) {
                return Said::Verdict(Ruling {
                    outcome,
                    report: lines[index..].join("\n"),
                    is_saved: lines[index..].contains(&saved.get(self.lang)),
                });
            }
        }
        Said::Nothing(words)
    }
}

fn outcome_of(line: &str) -> Option<Outcome> {
    let mut verdicts = VERDICT_LINES.into_iter();
    verdicts.find_map(|(start, outcome)| line.starts_with(start).then_some(outcome))
}

/// A host name may stand for several addresses, of which only one answers.
fn connect_to_any(address: &str) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::NotFound.into();
    for candidate in address.to_socket_addrs()? {
        match TcpStream::connect_timeout(&candidate, TIME_TO_CONNECT) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn not_a_spield() -> io::Error {
    io::Error::other("this is not a spield")
}
