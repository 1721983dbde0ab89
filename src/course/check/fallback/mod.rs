//! `bits-ersatz`: given guesses and their hints, does it name a number that fits them all?
//!
//! The output may hold other numbers too, as in "2 passt zu allen 1 Hinweisen".
//! The answer is whichever of them fits most histories. The sheet does not say how
//! the hints are entered, so several formats are tried.

mod format;
mod histories;
mod query;
mod text;

use std::cmp::Reverse;
use std::io;

use super::program::Program;
use super::series::{self, Series};
use super::talk::{Run, TIME_TO_START};
use super::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::{Dice, Text};
use crate::games::bits::{Operation, Secret};
use format::InputFormat;
use histories::{HintLine, History, LONGEST, histories};
use query::{AnswerAt, Query};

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

struct Inquiry<'a> {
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
    let inquiry = Inquiry {
        program,
        histories,
        format,
    };
    let (mut verdict, queries) = series::play(program, &inquiry)?;
    verdict.attempted = heeds_the_hints(&queries);
    verdict.summarise(text::passed(queries.len(), LONGEST));
    Ok(verdict)
}

impl Series for Inquiry<'_> {
    type Record = Query;

    fn most_games(&self) -> usize {
        self.histories.len()
    }

    fn has_seen_enough(&self, queries: &[Query]) -> bool {
        let costly = queries
            .iter()
            .filter(|query| query.transcript.state.was_costly());
        costly.count() > 1 || queries.len() >= FIRST_HISTORIES && !heeds_the_hints(queries)
    }

    fn play(&self, index: usize, seed: u64, _: &[Query]) -> io::Result<Query> {
        Query::put(
            self.program,
            &self.histories[index],
            self.format,
            TIME_TO_START,
            seed,
        )
    }

    fn judge(&self, queries: &[Query]) -> Verdict {
        let at = find_answer(queries);
        let mut verdict = Verdict::new(&REQUIREMENTS);
        for query in queries {
            verdict.record(requirement_for(&query.history), query.judge(at, queries));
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
    let asks_nothing = run.reply().is_empty() || !run.is_waiting();
    drop(run);
    // A program that is given the wrong format often spins.
    let allowed = program.glance();
    let easy = Vec::from_iter(
        histories
            .iter()
            .filter(|history| matches!(history.len(), 1 | 2)),
    );
    let mut tried: Vec<(InputFormat, Vec<Query>)> = Vec::new();
    for format in InputFormat::ALL {
        let mut queries = Vec::new();
        for history in &easy {
            queries.push(Query::put(
                program,
                history,
                format,
                allowed,
                program.seed(),
            )?);
            if queries
                .iter()
                .all(|query| query.answer(find_answer(&queries)).is_none())
                && queries.len() > 1
                || queries
                    .iter()
                    .any(|query| query.transcript.state.is_looping())
            {
                break;
            }
        }
        if hits(find_answer(&queries), &queries) == easy.len() {
            return Ok(Ok(format));
        }
        tried.push((format, queries));
    }
    let hits_of = |queries: &[Query]| hits(find_answer(queries), queries);
    let usual = &tried[0].1[0].transcript;
    let candidates = &tried[..if asks_nothing { 1 } else { tried.len() }];
    let best = candidates
        .iter()
        .min_by_key(|(_, queries)| Reverse(hits_of(queries)));
    let best = best.filter(|(_, queries)| hits_of(queries) > 0);
    Ok(best
        .map(|&(format, _)| format)
        .ok_or_else(|| usual.lost(text::other_input())))
}

/// Whether the answers nearly always fit their history's first hint, or nearly always its last.
/// Every usual mistake leaves one of those alone, and chance fits about half of them.
fn heeds_the_hints(queries: &[Query]) -> bool {
    const TELLING_ANSWERS: usize = 10;
    let heeds = |at: AnswerAt, hint: fn(&[HintLine]) -> Option<&HintLine>| {
        let fits = |query: &Query| {
            let (line, number) = (hint(&query.history)?, query.answer(at)?);
            Some(Operation::ALL.into_iter().any(|operation| {
                Secret { number, operation }.ones(line.guess) == line.hint && number != line.guess
            }))
        };
        let answers = Vec::from_iter(queries.iter().filter_map(fits));
        let fitting = answers.iter().filter(|&&fits| fits).count();
        fitting >= TELLING_ANSWERS && 5 * fitting >= 4 * answers.len()
    };
    let at = find_answer(queries);
    heeds(at, <[_]>::first) || heeds(at, <[_]>::last)
}

fn find_answer(queries: &[Query]) -> AnswerAt {
    let best = AnswerAt::all().min_by_key(|&at| Reverse(hits(at, queries)));
    best.unwrap_or(AnswerAt::End(0))
}

fn hits(at: AnswerAt, queries: &[Query]) -> usize {
    queries.iter().filter(|query| query.fits(at)).count()
}
