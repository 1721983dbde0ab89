//! `spiel`: a game in the terminal, or a check of a student's own work.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use super::Error;
use super::args::check::CheckArgs;
use super::args::player::Spiel;
use crate::check::examiner::{Examiner, Said};
use crate::check::{self, JUDGES, Notes, Setting, Stop, TOKEN_VARIABLE, automaton_file, strategy};
use crate::dialogue::input::{self, quote};
use crate::dialogue::{Keys, Outcome, Screen, Style, Text};
use crate::exam::{self, automaton};
use crate::games::Shared;
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::MEBIBYTE;
use crate::terminal;

pub fn run(mut args: Spiel) -> Result<ExitCode, Error> {
    let catalogue = Catalogue::new(GAMES, Shared::alone(args.table_memory * MEBIBYTE));
    let is_exam = |word: &str| {
        catalogue
            .find(word)
            .is_some_and(|game| game.names == exam::GAME.names)
    };
    let mut start_line = args.start_line.join(" ");
    if !Keys::split(&start_line)
        .0
        .first()
        .is_some_and(|game| is_exam(game))
    {
        // Anywhere else, `--` only ends the flags.
        args.check
            .program
            .drain(..)
            .for_each(|word| start_line.extend([" ", &word.to_string_lossy()]));
        if args.check.server.is_some() || args.check.file.is_some() {
            return Err(Error::Usage(
                "--server and --datei go with pruefung; see --help".into(),
            ));
        }
    }
    if Keys::split(&start_line).0.is_empty() {
        start_line.insert_str(0, "bits ");
    }
    let conversation = Conversation::new(Arc::new(catalogue), Style::default());
    let failed = match args.check.program.is_empty()
        && args.check.server.is_none()
        && args.check.file.is_none()
    {
        true => play(conversation, &start_line)?,
        false => !Check::new(&args, &start_line)?.run(conversation)?,
    };
    Ok(ExitCode::from(u8::from(failed)))
}

/// True means a failed exam.
fn play(mut conversation: Conversation, start_line: &str) -> Result<bool, Error> {
    if let Err(refusal) = conversation.open(start_line) {
        return Err(refused(refusal.line(), conversation.screen().style));
    }
    match terminal::play(conversation) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::failed(error)),
        Ok(outcome) => Ok(outcome.is_some_and(|outcome| outcome != Outcome::Passed)),
    }
}

fn refused(reason: Text, style: Style) -> Error {
    let mut screen = Screen::new(style);
    screen.say(reason);
    Error::Usage(screen.take().trim_end().into())
}

struct Check<'a> {
    args: &'a Spiel,
    task: &'a str,
    keys: Keys<'a>,
    /// For an exam, here or on a daemon.
    start_line: String,
    is_recorded: bool,
    screen: Screen,
}

impl<'a> Check<'a> {
    fn new(args: &'a Spiel, typed: &'a str) -> Result<Self, Error> {
        let ((words, keys), mut style) = (Keys::split(typed), Style::default());
        keys.restyle(&mut style)
            .map_err(|refusal| refused(refusal.line(), style))?;
        keys.check(exam::GAME.keys)
            .map_err(|refusal| refused(refusal.line(), style))?;
        if let Some(stray) = words.get(2) {
            return Err(Error::Usage(format!(
                "unexpected {}; a program stands behind --",
                quote(stray)
            )));
        }
        let pairs = typed
            .split_whitespace()
            .filter(|word| Keys::split(word).1.text(Keys::LINES).is_none());
        let mut start_line = format!("{} zeilen=ja", crate::dialogue::join(pairs, " "));
        let token = std::env::var(TOKEN_VARIABLE)
            .ok()
            .filter(|token| !token.trim().is_empty());
        let token =
            token.filter(|_| args.check.server.is_some() && keys.text(exam::TOKEN).is_none());
        if let Some(token) = &token {
            start_line.extend([
                " token=",
                &token.replace(|c: char| !c.is_ascii_graphic(), ""),
            ]);
        }
        Ok(Self {
            args,
            task: words.get(1).copied().unwrap_or(exam::SUBJECTS[0][0]),
            is_recorded: token.is_some() || keys.text(exam::TOKEN).is_some(),
            keys,
            start_line,
            screen: Screen::new(style),
        })
    }

    /// Returns whether the work passed.
    fn run(mut self, conversation: Conversation) -> Result<bool, Error> {
        let CheckArgs {
            program,
            server,
            file,
        } = &self.args.check;
        let (judge, is_automaton) = (
            input::choice(self.task, &JUDGES),
            input::is(self.task, automaton::NAMES),
        );
        let mistake = match (judge, is_automaton) {
            (_, false) if file.is_some() => Some("--datei goes with pruefung donau"),
            (_, true) if !program.is_empty() => {
                Some("pruefung donau takes --datei FILE, not a program")
            }
            (Some(_), _) if server.is_some() || self.is_recorded => Some(
                "only bits, geheimcode and donau can be recorded; a daemon runs no student's program",
            ),
            _ => None,
        };
        if let Some(mistake) = mistake {
            return Err(Error::Usage(mistake.into()));
        }
        let dice = self
            .keys
            .dice()
            .map_err(|refusal| refused(refusal.line(), self.screen.style))?;
        let mut notes = Notes::default();
        let outcome = terminal::with_progress(|job| -> Result<_, Error> {
            let setting = || Setting::new(program, dice, job).map_err(Stop::CannotStart);
            Ok(match (judge, file) {
                (Some(judge), _) => setting()
                    .and_then(|mut setting| judge(&mut setting, &mut notes))
                    .map(check::text::passed),
                (None, Some(file)) => self.hand_in(file, conversation)?,
                (None, None) => {
                    let (mut examiner, said) = self.examiner(conversation)?;
                    let last_words = match program.is_empty() {
                        true => by_hand(&mut examiner, said).map_err(Stop::LostDaemon),
                        false => setting()
                            .and_then(|setting| strategy::relay(&setting, &mut examiner, said)),
                    };
                    last_words.and_then(from_the_verdict_on)
                }
            })
        })?;
        let verdict = match outcome {
            Ok(verdict) => verdict,
            Err(Stop::Failed(report)) => Text::join(
                [report]
                    .into_iter()
                    .chain(self.is_recorded.then(check::text::not_recorded)),
                "\n",
            ),
            Err(Stop::CannotStart(cause)) => {
                let name = program[0].to_string_lossy();
                let advice = if Path::new(&*name).exists() && !name.contains('/') {
                    format!("; try ./{name}")
                } else {
                    String::new()
                };
                return Err(Error::Usage(format!(
                    "cannot start {name}: {cause}{advice}"
                )));
            }
            Err(Stop::LostDaemon(cause)) => {
                return Err(Error::Usage(format!("the exam was broken off: {cause}")));
            }
        };
        let passed = exam::text::outcome_in(verdict.get(self.screen.style.lang)) == Some(true);
        notes.print(verdict, &mut self.screen);
        // The exit code tells the verdict even to one who has stopped reading.
        let _ = io::stdout().write_all(self.screen.take().as_bytes());
        Ok(passed)
    }

    fn examiner(&self, conversation: Conversation) -> Result<(Examiner, Said), Error> {
        let (examiner, said) = match &self.args.check.server {
            None => Examiner::here(conversation, &self.start_line)
                .map_err(|reason| refused(reason, self.screen.style))?,
            Some(address) => Examiner::daemon(address, self.screen.style.lang, &self.start_line)
                .map_err(|cause| Error::Usage(format!("no exam at {address}: {cause}")))?,
        };
        if said.over {
            return Err(Error::Usage(said.lines.trim_end().into()));
        }
        Ok((examiner, said))
    }

    fn hand_in(
        &self,
        path: &Path,
        conversation: Conversation,
    ) -> Result<Result<Text, Stop>, Error> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| {
            file.take(automaton_file::MOST_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        });
        read.map_err(|cause| Error::Usage(format!("{}: {cause}", path.display())))?;
        let lines = match automaton_file::read(&bytes) {
            Ok(lines) => lines,
            Err(report) => return Ok(Err(Stop::Failed(report))),
        };
        let (mut examiner, said) = self.examiner(conversation)?;
        let mut lines = lines.iter().map(String::as_str).chain([automaton::END[0]]);
        let said = lines.try_fold(said, |said, line| {
            if said.over {
                Ok(said)
            } else {
                examiner.tell(line)
            }
        });
        Ok(said
            .map_err(Stop::LostDaemon)
            .and_then(|said| from_the_verdict_on(said.lines)))
    }
}

/// An exam on a daemon, with the answers from standard input.
fn by_hand(examiner: &mut Examiner, mut said: Said) -> io::Result<String> {
    let mut lines = io::stdin().lines();
    while !said.over {
        write!(io::stdout(), "{}", said.lines.trim_end_matches('\n'))?;
        io::stdout().flush()?;
        let line = loop {
            match lines.next().ok_or(io::ErrorKind::UnexpectedEof)?? {
                line if line.trim().is_empty() => {}
                line => break line,
            }
        };
        said = examiner.tell(&line)?;
    }
    Ok(said.lines)
}

/// Without the end of the last game, which stands before it.
fn from_the_verdict_on(last_words: String) -> Result<Text, Stop> {
    let lines: Vec<&str> = last_words.lines().collect();
    let Some(verdict) = lines
        .iter()
        .position(|line| exam::text::outcome_in(line).is_some())
    else {
        return Err(Stop::LostDaemon(io::Error::other(
            lines.last().copied().unwrap_or("the connection was closed"),
        )));
    };
    let report = lines[verdict..].join("\n");
    Ok(Text::new(|_| report.clone().into()))
}
