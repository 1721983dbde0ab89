//! Feature 3: invalid input is refused, and only that.
//!
//! - It must occur: 0, −1, 4 and more coins than are left are refused, and 1, 2 and 3 are
//!   accepted. Some computers never leave fewer than three coins; the claim then says so.
//! - It is broken by an invalid move that is made, by a valid one that is refused, by a crash
//!   on a number, by an endless loop, and by a game that goes wrong only after invalid moves.

use std::io;

use super::record::{CoinRecord, Happening, Incident, TypedMove};
use super::wording::CoinWording;
use super::{CoinGame, moves, text, winner};
use crate::course::check::series::of_one;
use crate::course::check::talk::{Entrance, Quarry, Response, Transcript};
use crate::course::check::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::Text;

pub const REQUIREMENT: Requirement = Requirement {
    name: "refusals",
    wording: text::must_refuse,
    half_points: 2,
};

pub const LETTER: &str = "x";

/// If so many games that aim at it never leave the player fewer than three coins, none will.
const GAMES_TO_GIVE_UP: usize = 40;

pub fn judge(games: &[&CoinRecord], wording: &CoinWording) -> Finding {
    let breaches = Incident::all_in(games).filter_map(breach);
    Finding::weightiest(breaches)
        .or_weightier(aftermath(games, wording))
        .or_weightier(situations(games))
}

fn breach(incident: Incident) -> Option<Finding> {
    let fault = |expected| Some(incident.evidence().fault(text::must_refuse(), expected));
    let expected_refusal = |typed: &TypedMove| text::expected_refusal(&typed.line, typed.of);
    match &incident.entry.happening {
        Happening::Accepted(typed) if !typed.is_valid() => fault(expected_refusal(typed)),
        Happening::Refused(typed) if typed.is_valid() => {
            fault(text::expected_acceptance(&typed.line, typed.of))
        }
        Happening::BrokeDown(Some(typed)) if typed.line == LETTER => {
            let expected = Text::join([expected_refusal(typed), text::cause_unread_letter()], "\n");
            fault(expected).filter(|_| incident.game.transcript.state.is_looping())
        }
        Happening::BrokeDown(Some(typed)) if !typed.is_valid() => incident.evidence().breakdown(),
        // The sheet says only that it must not be accepted.
        Happening::Quit(typed) if typed.line != LETTER && !typed.was_offered => Some(
            incident
                .evidence()
                .lost(text::quits_on_a_number(&typed.line)),
        ),
        _ => None,
    }
}

/// What goes wrong after an invalid move, and never without one, shows that the move had an effect.
fn aftermath(games: &[&CoinRecord], wording: &CoinWording) -> Finding {
    let breach = |incident| {
        moves::breach(incident, text::must_refuse)
            .or_else(|| winner::breach(incident, text::must_refuse))
    };
    let (after, without): (Vec<_>, Vec<_>) =
        Incident::all_in(games).partition(|incident| incident.entry.follows_invalid_move);
    if without
        .into_iter()
        .any(|incident| breach(incident).is_some())
    {
        return Finding::NotReached;
    }
    let last_words = winner::judge_all_last_words(games, wording);
    let is_their_doing =
        last_words.is_fault() && matches!(winner::judge(games, wording), Finding::Met);
    let last_words = is_their_doing.then_some(last_words);
    Finding::weightiest(after.into_iter().filter_map(breach).chain(last_words))
}

fn situations(games: &[&CoinRecord]) -> Finding {
    let happenings = || games.iter().flat_map(|game| game.happenings());
    let was_refused = |is_it: &dyn Fn(&TypedMove) -> bool| {
        happenings().any(|happening| matches!(happening, Happening::Refused(typed) | Happening::Quit(typed) if is_it(typed)))
    };
    let was_accepted = |line| {
        happenings()
            .any(|happening| matches!(happening, Happening::Accepted(typed) if typed.line == line))
    };
    let has_the_usual = ["0", "-1", "4"]
        .into_iter()
        .all(|line| was_refused(&|typed| typed.line == line))
        && ["1", "2", "3"].into_iter().all(was_accepted);
    let tries = games
        .iter()
        .filter(|game| game.is_greedy && game.last_coin().is_some());
    match (has_the_usual, was_refused(&TypedMove::is_overdraft)) {
        (true, true) => Finding::Met,
        (true, false) if tries.count() >= GAMES_TO_GIVE_UP => {
            Finding::MetAsFarAs(text::refuses_as_far_as_seen())
        }
        _ => Finding::NotReached,
    }
}

/// Whether the program has ended on a letter. The sheet does not forbid that.
pub fn quits_on_a_letter(game: &CoinRecord) -> bool {
    let has_ended = |happening: &Happening| matches!(happening, Happening::Quit(typed) | Happening::BrokeDown(Some(typed)) if typed.line == LETTER);
    game.happenings().any(has_ended) && !game.transcript.state.is_looping()
}

/// A program need not refuse a letter as the number of coins, but it must not spin on it.
pub fn try_letter_as_pile(entrance: Entrance) -> io::Result<Verdict> {
    let mut way = entrance.way.clone();
    let before_the_pile = way
        .steps
        .iter()
        .position(|step| matches!(step.answer, Response::Pile(_)));
    way.steps.truncate(before_the_pile.unwrap_or_default());
    let play = |seed| {
        let mut run = way.walk(entrance.program, seed)?;
        run.try_out(LETTER);
        Ok(run.transcript)
    };
    let judge = |transcript: &Transcript| {
        let mut verdict = Verdict::new(CoinGame::REQUIREMENTS);
        if transcript.state.is_looping() {
            let expected = Text::join(
                [text::expected_question_again(), text::cause_unread_letter()],
                "\n",
            );
            verdict.record(REQUIREMENT, transcript.fault(text::must_refuse(), expected));
        }
        verdict
    };
    of_one(entrance.program, play, judge)
}
