//! Feature 3: tries input that a coin game must refuse.

use std::io;

use super::game::{Game, Stop};
use super::requirements::REFUSALS;
use super::text;
use super::trial::is_over;
use crate::course::check::program::State;
use crate::course::check::talk::{Answer, Step, Table};
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;

pub const LETTER: &str = "x";

/// What became of an invalid move that the program did not accept.
pub enum Refusal {
    AsksAgain,
    /// The program has ended, which the sheet does not forbid for this input. There may be a remark.
    Quits(Option<Text>),
}

pub fn try_move(game: &mut Game, line: &str) -> Result<Refusal, Stop> {
    let number: Option<i64> = line.parse().ok();
    // "0 = aufgeben" makes 0 a command.
    let is_command = game
        .run
        .question()
        .offers()
        .iter()
        .any(|offer| offer == line);
    let take_before = game.wording.take_in(&game.run.reply());
    game.run.try_out(line);
    game.go_on();

    let expected = text::expected_refusal(line, game.coins);
    let has_crashed = matches!(game.run.state, State::Crashed(_) | State::Exited(1..));
    if number.is_none() && game.run.is_looping() {
        let expected = [expected, text::cause_unread_letter()];
        return Err(game.fault(REFUSALS, Text::join(expected, "\n")));
    } else if number.is_none() && has_crashed {
        return Ok(Refusal::Quits(Some(text::quits_on_a_letter())));
    }
    game.check_health(REFUSALS)?;

    let reply = game.run.reply();
    let take = game.wording.take_in(&reply);
    let has_moved = match game.wording.rest_in(&reply) {
        // A program that draws its screen anew repeats the latest move.
        Some(rest) => rest != game.coins || take.is_some() && take != take_before,
        None => take.is_some(),
    };
    let has_ended = is_over(game.table, &game.run);
    let takes_all =
        number.is_some_and(|take| take >= game.coins) && has_ended && game.names_a_winner(&reply);
    if has_moved && !has_crashed || takes_all {
        Err(game.fault(REFUSALS, expected))
    } else if !has_ended {
        Ok(Refusal::AsksAgain)
    } else if number.is_none() {
        Ok(Refusal::Quits(Some(text::quits_on_a_letter())))
    } else if is_command {
        Ok(Refusal::Quits(None))
    } else {
        Err(game.lost(REFUSALS, text::quits_on_a_number(line)))
    }
}

/// A program need not refuse a letter as the number of coins, but it must not spin on it.
pub fn try_letter_as_pile(table: Table) -> io::Result<Finding> {
    let mut way = table.way.clone();
    let is_pile = |step: &Step| matches!(step.answer, Answer::Pile(_));
    let Some(index) = way.steps.iter().position(is_pile) else {
        return Ok(Finding::NotReached);
    };
    way.steps.truncate(index);
    let mut run = way.walk(table.program)?;
    run.try_out(LETTER);
    if !run.is_looping() {
        return Ok(Finding::NotReached);
    }
    let expected = [text::expected_question_again(), text::cause_unread_letter()];
    Ok(run.fault((REFUSALS.wording)(), Text::join(expected, "\n")))
}
