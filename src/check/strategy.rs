//! `bits` and `geheimcode`: relays between an exam and a program that reads and writes lines.

use std::time::{Duration, Instant};

use super::examiner::{Examiner, Said};
use super::process::{Program, State};
use super::report::{self, Exchange, Stop};
use super::words::Words;
use super::{Setting, text};
use crate::codec::LONGEST_LINE;
use crate::dialogue::Text;
use crate::dialogue::input::quote;
use crate::lobby;

/// A strategy may think for longer than a game, above all before its first guess.
const PATIENCE: Duration = Duration::from_secs(10);
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Returns the examiner's last words, which hold the verdict.
pub fn relay(setting: &Setting, examiner: &mut Examiner, mut said: Said) -> Result<String, Stop> {
    let mut process = Program {
        errors_apart: true,
        patience: PATIENCE,
        ..setting.program
    }
    .start()?;
    let (began, mut game) = (Instant::now(), Vec::new());
    while !said.over {
        // `Spiel 2 von 768` stands before the first prompt of each game.
        let announcement = said
            .lines
            .lines()
            .map(Words::of)
            .find(|words| words.0.len() == 4 && words.find(&["spiel", "game"]) == Some(0));
        if let [number, games] = Vec::from_iter(announcement.iter().flat_map(Words::numbers))[..] {
            setting.job.plan(games as u64);
            setting.job.advance(number as u64);
            game.clear();
        }
        let (guess, state) = process.next_line(&said.lines);
        let fault = match &state {
            State::Speaking if lobby::is_command(&guess) => {
                Some(text::must_only_guess(&quote(&guess)))
            }
            State::Speaking => {
                (began.elapsed() > TIME_LIMIT).then(|| text::exam_too_long(TIME_LIMIT.as_secs()))
            }
            State::Broken(fault) => Some(fault.clone()),
            State::Exited(code) => Some(text::ended_early(*code)),
            State::Waiting if guess.is_empty() => Some(text::waits_without_a_guess()),
            State::Waiting => Some(text::no_line_break(&quote(&guess))),
        };
        game.push(Exchange {
            input: Some(said.lines.trim_end().to_owned()),
            output: guess.clone(),
        });
        if let Some(fault) = fault {
            let mut evidence = vec![report::dialogue(&game, |_| true, &state)];
            evidence.extend(report::excerpt(&process.errors(), text::error_line));
            return Err(Stop::failed(
                fault,
                Text::join(evidence, "\n"),
                text::expected_a_guess(),
            ));
        }
        // Just too long for the exam, which then says so.
        said = examiner
            .tell(&guess[..guess.ceil_char_boundary(LONGEST_LINE + 1)])
            .map_err(Stop::LostDaemon)?;
    }
    Ok(said.lines)
}
