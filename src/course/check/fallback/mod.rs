//! `bits-ersatz`: given guesses and their hints, does it name a number that fits them all?
//!
//! The output may hold other numbers too, as in "2 passt zu allen 1 Hinweisen".
//! The answer is whichever of them fits most histories. The sheet does not say how
//! the hints are entered, so several formats are tried.

mod format;
mod histories;
mod history_run;
mod text;

use std::cmp::Reverse;
use std::io;
use std::time::Duration;

use super::program::Program;
use super::series::{self, Series};
use super::talk::{Run, TIME_TO_START};
use super::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::{Dice, Text};
use crate::games::bits::{Operation, Secret};
use format::InputFormat;
use histories::{HintLine, History, LONGEST, histories};
use history_run::{AnswerAt, HistoryRun};

/// Each earns one of the 3 points.
const REQUIREMENTS: [Requirement; 3] = [
    requirement("one-hint", text::must_fit_one),
    requirement("ten-hints", text::must_fit_ten),
    requirement("many-hints", text::must_fit_many),
];

const fn requirement(name: &'static str, wording: fn() -> Text) -> Requirement {
    Requirement {
        name,
        wording,
        half_points: 2,
    }
}

fn requirement_for(history: &History) -> Requirement {
    let [one_hint, ten_hints, many_hints] = REQUIREMENTS;
    match history.len() {
        ..=1 => one_hint,
        2..=10 => ten_hints,
        11.. => many_hints,
    }
}

/// So many of the shortest histories show whether a program attempts the task.
const FIRST_HISTORIES: usize = 20;

struct FallbackSeries<'a> {
    program: &'a Program<'a>,
    histories: Vec<History>,
    format: InputFormat,
}

pub fn check(program: &Program) -> io::Result<Verdict> {
    let histories = histories(&mut Dice::seeded(program.seed()));
    let format = match find_format(program, &histories)? {
        Ok(format) => format,
        Err(finding) => return Ok(Verdict::with_only(&REQUIREMENTS, finding)),
    };
    let fallback = FallbackSeries {
        program,
        histories,
        format,
    };
    let (mut verdict, runs) = series::play(program, &fallback)?;
    verdict.attempted = heeds_the_hints(&runs);
    verdict.summarise(text::passed(runs.len(), LONGEST));
    Ok(verdict)
}

impl Series for FallbackSeries<'_> {
    type Record = HistoryRun;

    fn most_games(&self) -> usize {
        self.histories.len()
    }

    fn has_seen_enough(&self, runs: &[HistoryRun]) -> bool {
        let costly = runs.iter().filter(|run| run.transcript.state.was_costly());
        costly.count() > 1 || runs.len() >= FIRST_HISTORIES && !heeds_the_hints(runs)
    }

    fn play(&self, index: usize, seed: u64, _: &[HistoryRun]) -> io::Result<HistoryRun> {
        HistoryRun::put(
            self.program,
            &self.histories[index],
            self.format,
            TIME_TO_START,
            seed,
        )
    }

    fn judge(&self, runs: &[HistoryRun]) -> Verdict {
        let at = find_answer(runs);
        let mut verdict = Verdict::new(&REQUIREMENTS);
        for run in runs {
            verdict.record(requirement_for(&run.history), run.judge(at, runs));
        }
        verdict
    }
}

/// The format in which the program heeds the hints best, or else what it did with the usual one.
fn find_format(
    program: &Program,
    histories: &[History],
) -> io::Result<Result<InputFormat, Finding>> {
    let run = Run::start(program, program.seed())?;
    if let Some(finding) = run.transcript.breakdown() {
        return Ok(Err(finding));
    }
    let asks_nothing = run.reply().is_empty() || !run.is_waiting();
    drop(run);
    // A game, which asks questions, often spins on these lines, and is soon let go.
    let allowed = program.glance() * if asks_nothing { 10 } else { 1 };
    let easy = Vec::from_iter(
        histories
            .iter()
            .filter(|history| matches!(history.len(), 1 | 2)),
    );
    let mut tried = Vec::new();
    for format in InputFormat::ALL {
        let runs = try_format(program, &easy, format, allowed)?;
        let right = hits(find_answer(&runs), &runs);
        if let Some(run) = runs.iter().find(|run| run.transcript.state.is_accident()) {
            return Ok(Err(run.transcript.breakdown().unwrap_or_default()));
        } else if right == easy.len() {
            return Ok(Ok(format));
        }
        tried.push((format, right, runs));
    }
    // A program that asks nothing is held to the usual format.
    tried.truncate(if asks_nothing { 1 } else { tried.len() });
    let (_, _, usual) = &tried[0];
    let best = tried.iter().min_by_key(|(_, right, _)| Reverse(right));
    Ok(match best {
        Some(&(format, 1.., _)) => Ok(format),
        _ => Err(usual[0].transcript.lost(text::other_input())),
    })
}

/// Stops early if the program breaks down, or has named no number twice.
fn try_format(
    program: &Program,
    histories: &[&History],
    format: InputFormat,
    allowed: Duration,
) -> io::Result<Vec<HistoryRun>> {
    let mut runs = Vec::new();
    for history in histories {
        let run = HistoryRun::put(program, history, format, allowed, program.seed())?;
        let has_broken_down = !run.transcript.state.has_exited();
        runs.push(run);
        let at = find_answer(&runs);
        let is_mute = runs.len() > 1 && runs.iter().all(|run| run.answer(at).is_none());
        if has_broken_down || is_mute {
            break;
        }
    }
    Ok(runs)
}

/// Whether the answers nearly always fit their history's first hint, or nearly always its last.
/// Every usual mistake leaves one of those alone, and chance fits about half of them.
fn heeds_the_hints(runs: &[HistoryRun]) -> bool {
    const TELLING_ANSWERS: usize = 10;
    let heeds = |at: AnswerAt, hint: fn(&[HintLine]) -> Option<&HintLine>| {
        let fits = |run: &HistoryRun| {
            let (line, number) = (hint(&run.history)?, run.answer(at)?);
            Some(Operation::ALL.into_iter().any(|operation| {
                Secret { number, operation }.ones(line.guess) == line.hint && number != line.guess
            }))
        };
        let answers = Vec::from_iter(runs.iter().filter_map(fits));
        let fitting = answers.iter().filter(|&&fits| fits).count();
        fitting >= TELLING_ANSWERS && 5 * fitting >= 4 * answers.len()
    };
    let at = find_answer(runs);
    heeds(at, <[_]>::first) || heeds(at, <[_]>::last)
}

fn find_answer(runs: &[HistoryRun]) -> AnswerAt {
    let best = AnswerAt::all().min_by_key(|&at| Reverse(hits(at, runs)));
    best.unwrap_or(AnswerAt::End(0))
}

fn hits(at: AnswerAt, runs: &[HistoryRun]) -> usize {
    runs.iter().filter(|run| run.fits(at)).count()
}
