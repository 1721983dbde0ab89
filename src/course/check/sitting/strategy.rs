//! `bits` and `geheimcode`: sits an exam with a program that reads and writes lines.

use std::io;
use std::time::Duration;

use super::exchange::{NoAnswer, Sitting};
use super::relay::Relay;
use super::{language, text};
use crate::course::check::obstacle::Obstacle;
use crate::course::check::program::{
    Invocation, Process, Program, ProgramState, Streams, can_be_watched,
};
use crate::course::check::talk::{Exchange, Transcript};
use crate::course::check::verdict::{Finding, Verdict};
use crate::dialogue::{Dice, Lang, Outcome};
use crate::job::Job;
use crate::tasks::Task;

/// A strategy that gives so many guesses, in several games, understands its input.
const REHEARSED_GUESSES: usize = 60;

pub fn with_strategy(
    sitting: Sitting,
    command: Invocation,
    job: &Job,
) -> Result<Verdict, Obstacle> {
    let cannot_start = |cause| Obstacle::cannot_start(command, cause);
    // A strategy keeps the real clock, because it may limit its thought by it.
    let program = Program::new(command, Dice::unpredictable(), job);
    let grounds = sitting.grounds();
    if let Some(transcript) = spinning_on_a_word(&program).map_err(cannot_start)? {
        return Ok(grounds.broken_off(transcript.lost(text::reads_only_numbers())));
    }
    let input = match input_language(&program, sitting.task, sitting.lang)? {
        Ok(lang) => lang,
        Err(finding) => {
            let mut verdict = grounds.broken_off(finding);
            program.qualify(&mut verdict);
            return Ok(verdict);
        }
    };
    let mut relay = Relay::start(&program, sitting.task).map_err(cannot_start)?;
    let spoken = sitting.lang;
    let mut verdict = sitting.sit(|question| {
        let lines = question
            .lines()
            .map(|line| language::translated(line, spoken, input));
        relay
            .ask(&Vec::from_iter(lines).join("\n"))
            .map_err(NoAnswer::Finding)
    })?;

    let is_ruled = verdict.attempted;
    let is_out_of_step = verdict.outcome() == Outcome::Failed && relay.has_guesses_to_spare();
    if is_out_of_step && !(is_ruled && grounds.has_token) {
        verdict = grounds.broken_off(relay.lost(text::out_of_step()));
    } else if !is_ruled {
        verdict.attempted = relay.has_played();
    }
    program.qualify(&mut verdict);
    Ok(verdict)
}

/// The `preferred` language, unless the program gets further in the other. A program
/// that hangs before its first guess would do so again, so that is the finding already.
fn input_language(
    program: &Program,
    task: Task,
    preferred: Lang,
) -> Result<Result<Lang, Finding>, Obstacle> {
    let first = rehearse(program, task, preferred)?;
    if let Some(finding) = first.hang().filter(|_| first.guesses == 0) {
        return Ok(Err(finding));
    }
    let guesses = first.guesses;
    drop(first);
    let other = language::other(preferred);
    let prefers_other =
        guesses < REHEARSED_GUESSES && rehearse(program, task, other)?.guesses > guesses;
    Ok(Ok(if prefers_other { other } else { preferred }))
}

fn rehearse<'a>(program: &'a Program<'a>, task: Task, lang: Lang) -> Result<Relay<'a>, Obstacle> {
    let cannot_start = |cause| Obstacle::cannot_start(program.command, cause);
    let mut relay = Relay::start(program, task).map_err(cannot_start)?;
    Sitting::rehearsal(task, lang).sit(|question| match relay.guesses {
        REHEARSED_GUESSES.. => Err(NoAnswer::Finding(Finding::NotReached)),
        _ => relay.ask(question).map_err(NoAnswer::Finding),
    })?;
    Ok(relay)
}

/// A program that rests after numbers and computes after a word reads only numbers, so it is
/// no strategy. The exam would have to wait long to tell its loop from a strategy's thought.
fn spinning_on_a_word(program: &Program) -> io::Result<Option<Transcript>> {
    const GLANCE: Duration = Duration::from_millis(150);
    let after = |line: &str| {
        let mut process = Process::start(program, Streams::ErrorsApart, program.seed())?;
        let (output, state) = process.reply(GLANCE);
        if state != ProgramState::Waiting {
            return Ok::<_, io::Error>(None);
        }
        let mut exchanges = vec![Exchange {
            input: None,
            output,
        }];
        process.type_line(line);
        let (output, state) = process.reply(GLANCE);
        let input = Some(line.to_owned());
        exchanges.push(Exchange { input, output });
        Ok(Some(Transcript::new(exchanges, state)))
    };
    if !can_be_watched() {
        return Ok(None);
    }
    let Some(on_a_word) = after("x")?.filter(|transcript| transcript.state.is_looping()) else {
        return Ok(None);
    };
    let rests = after("17 1")?.is_some_and(|transcript| transcript.state.is_waiting());
    Ok(rests.then_some(on_a_word))
}
