//! Judges a program whose games do not last long enough to show Viele Bits.
//!
//! Programs for other tasks ask for a number up to 255 too. So only three ways to go wrong
//! show that this one is the game: it breaks down on its first guess, it gives something like
//! a hint and then stops, or its replies come one line late.

use std::collections::HashSet;
use std::io;

use super::trial::{BitsTrial, GUESSES};
use super::{VieleBits, ending, hints, text};
use crate::course::check::program::ProgramState;
use crate::course::check::series::of_one;
use crate::course::check::talk::{Entrance, Quarry, Spots};
use crate::course::check::text::{cause_reads_ahead, expected_a_reply, no_reply};
use crate::course::check::verdict::Verdict;
use crate::dialogue::Text;

const SOME_GUESSES: [u8; GUESSES] = [17, 250, 103, 111, 231, 167, 42, 84];

pub fn judge(entrance: Entrance, trials: &[BitsTrial]) -> io::Result<Option<Verdict>> {
    let mut transcripts = trials.iter().map(|trial| &trial.transcript);
    if let Some(transcript) = transcripts.find(|transcript| transcript.state.is_accident()) {
        let finding = transcript.breakdown().unwrap_or_default();
        return Ok(Some(Verdict::with_only(VieleBits::REQUIREMENTS, finding)));
    } else if !trials[0].names_the_range {
        return Ok(None);
    }
    let is_mute = trials
        .iter()
        .all(|trial| trial.first_reply.is_empty() && trial.transcript.state.is_waiting());
    let is_one_line_late = is_mute && replies_one_line_late(entrance)?;
    let gives_a_hint = gives_a_first_hint(trials);
    let all_stop = trials
        .iter()
        .all(|trial| !trial.transcript.state.is_waiting());

    let judge = |trial: &BitsTrial| {
        let transcript = &trial.transcript;
        let mut verdict = Verdict::new(VieleBits::REQUIREMENTS);
        match transcript.state {
            ProgramState::Waiting if is_one_line_late => {
                let expected = Text::join([expected_a_reply(), cause_reads_ahead()], "\n");
                verdict.record(hints::REQUIREMENT, transcript.fault(no_reply(), expected));
            }
            ProgramState::Exited(_) if gives_a_hint && all_stop => {
                let expected = text::expected_more_guesses(trials.len());
                verdict.record(
                    ending::REQUIREMENT,
                    transcript.fault(text::ends_too_early(), expected),
                );
            }
            _ if gives_a_hint || !trial.has_got_going() => {
                verdict.record(
                    hints::REQUIREMENT,
                    transcript.breakdown().unwrap_or_default(),
                );
            }
            _ => {}
        }
        verdict
    };
    let play = |seed| BitsTrial::play(entrance, &SOME_GUESSES, seed);
    let mut verdict = of_one(entrance.program, play, judge)?;
    verdict.attempted = !verdict.broken().is_empty();
    let first = &trials[0].transcript;
    verdict.record(hints::REQUIREMENT, first.unreadable(text::hint_not_found()));
    Ok(Some(verdict))
}

/// Whether every line but the first gets a reply, as with `scanf("%d\n")`.
fn replies_one_line_late(entrance: Entrance) -> io::Result<bool> {
    let mut run = entrance.enter(entrance.program.seed())?;
    let replies = SOME_GUESSES[..4].iter().map(|guess| {
        run.try_out(&guess.to_string());
        !run.reply().is_empty()
    });
    Ok(replies.eq([false, true, true, true]))
}

/// Whether the replies to the first guesses have a number that varies as a hint would.
fn gives_a_first_hint(trials: &[BitsTrial]) -> bool {
    let replies = Vec::from_iter(trials.iter().map(|trial| &trial.first_reply));
    Spots::all_in(&replies).into_iter().any(|spot| {
        let values: HashSet<i64> = replies.iter().filter_map(|reply| reply.at(spot)).collect();
        values.len() > 1 && values.iter().all(|value| (0..=8).contains(value))
    })
}
