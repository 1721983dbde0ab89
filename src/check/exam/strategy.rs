//! `bits` and `geheimcode`: relays between an exam and a program that reads and writes lines.

use std::time::Duration;

use super::sitting::{Sitting, Stop};
use crate::check::process::{Program, State};
use crate::check::report::{self, Exchange};
use crate::check::verdict::{Finding, Verdict};
use crate::check::{Obstacle, Setting, family, text};
use crate::dialogue::Text;
use crate::dialogue::input::quote;
use crate::lobby;
use crate::tasks::StrategyKind;

/// A strategy may think for longer than a game, above all before its first guess.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn with_strategy(
    sitting: Sitting,
    kind: StrategyKind,
    setting: &Setting,
) -> Result<Verdict, Obstacle> {
    let program = Program {
        errors_apart: true,
        patience: PATIENCE,
        ..setting.program
    };
    let started = family::adopt().and_then(|()| program.start());
    let mut process = started.map_err(|cause| setting.cannot_start(cause))?;
    sitting.sit(|question| {
        let (mut guess, mut state) = process.next_line(question);
        for _ in 0..100 {
            if state == State::Speaking
                && !crate::exam::is_guess(kind, &guess)
                && !lobby::is_command(&guess)
            {
                (guess, state) = process.next_line("");
            }
        }
        let fault = match &state {
            State::Speaking if lobby::is_command(&guess) => text::must_only_guess(&quote(&guess)),
            State::Speaking => return Ok(guess),
            State::Broken(fault) => fault.clone(),
            State::Exited(code) => text::ended_early(*code),
            State::Waiting if guess.is_empty() => text::waits_without_a_guess(),
            State::Waiting => text::no_line_break(&quote(&guess)),
        };
        let exchange = Exchange {
            input: Some(question.trim_end().to_owned()),
            output: guess,
        };
        let mut evidence = vec![report::dialogue(&[exchange], |_| true, &state)];
        evidence.extend(report::excerpt(&process.errors(), text::error_line));
        let proof = text::proof(fault, Text::join(evidence, "\n"), text::expected_a_guess());
        Err(Stop::Finding(Finding::Fault(proof)))
    })
}
