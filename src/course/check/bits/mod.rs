//! `bits-programm`: is this the game Viele Bits?
//!
//! `trial` plays some games blindly, and `wording` learns from them where the hint stands.
//! `game` then plays one game and records it, and `series` plays until it has seen enough.
//! Each requirement is a rule over those records, in the file of its name.

mod count;
mod draws;
mod ending;
mod false_start;
mod game;
mod hints;
mod mistakes;
mod number;
mod operation;
mod possible;
mod secrecy;
mod series;
mod survey;
mod text;
mod trial;
mod wording;

use std::io;

use super::talk::{Entrance, NAME, Quarry, Question, Response, Responses, Way};
use super::verdict::{Requirement, Verdict};
use trial::BitsTrial;
use wording::BitsWording;

const GUESS: &str = "255 zahl number guess rate* tipp versuch attempt try";

pub struct VieleBits;

impl Quarry for VieleBits {
    const REQUIREMENTS: &[Requirement] = &[
        hints::REQUIREMENT,
        ending::REQUIREMENT,
        count::REQUIREMENT,
        number::REQUIREMENT,
        operation::REQUIREMENT,
        secrecy::REQUIREMENT,
    ];

    fn seems_begun(Entrance { question, .. }: Entrance) -> io::Result<bool> {
        let is_open = question.offers().is_empty() && !question.asks_for_a_name();
        Ok(is_open || asks_for_a_guess(question))
    }

    fn responses(_: &Way, question: &Question) -> Responses {
        let mut guesses = Response::lines([NAME, "", "j", "y", "ja", "yes", "start", "n"]);
        if question.asks_how_many() {
            guesses.clear();
        }
        guesses.push(Response::Setting(1));
        Responses {
            choices: Response::lines(question.offers()),
            guesses,
        }
    }

    fn judge(entrance: Entrance) -> io::Result<Option<Verdict>> {
        let mut trials = trial::play_all(entrance)?;
        let mut wording = BitsWording::learn(&trials);
        if wording.hint.is_empty() && may_be_guessing(entrance, &trials) {
            // With `&&` and `||`, only one game in three has hints that vary.
            trials.extend(trial::play_all(entrance)?);
            trials.extend(trial::play_all(entrance)?);
            wording = BitsWording::learn(&trials);
        }
        if !is_the_game(entrance, &trials, &wording)? {
            return false_start::judge(entrance, &trials);
        }
        let mut verdict = series::play(entrance, &wording)?;
        verdict.attempted = true;
        if spins_on_a_letter(entrance)? {
            verdict.remark(text::spins_on_a_letter());
        }
        Ok(Some(verdict))
    }
}

fn asks_for_a_guess(question: &Question) -> bool {
    let offers = question.offers().into_iter();
    let offers_letters = offers.filter(|offer| offer.parse::<u8>().is_err()).count() > 1;
    question.has(GUESS) && !offers_letters && !question.is_choice() && !question.asks_for_a_name()
}

fn may_be_guessing(entrance: Entrance, trials: &[BitsTrial]) -> bool {
    let speaks_of_guessing = trials[0].names_the_range || asks_for_a_guess(entrance.question);
    speaks_of_guessing && trials.iter().any(BitsTrial::keeps_asking)
}

/// Hints that fit a secret show the game. Where they are wrong or missing, a guessing game
/// still shows: its question comes again and again, until one number ends it.
fn is_the_game(
    entrance: Entrance,
    trials: &[BitsTrial],
    wording: &BitsWording,
) -> io::Result<bool> {
    const GAMES: usize = 4;
    if trials.iter().any(|trial| trial.fits(&wording.hint)) {
        // Otherwise the first guess has answered some other question.
        return Ok(trials.iter().any(|trial| trial.begins_with(&wording.hint)));
    }
    let has_a_variable = !wording.hint.is_empty() && trials.iter().any(BitsTrial::keeps_asking);
    if !has_a_variable && !may_be_guessing(entrance, trials) {
        return Ok(false);
    }
    for _ in 0..GAMES {
        let game = game::play(
            entrance,
            wording,
            game::Detour::None,
            entrance.program.seed(),
        )?;
        if game.is_a_guessing_game() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The sheet says nothing of invalid input, so this is only worth a remark.
fn spins_on_a_letter(entrance: Entrance) -> io::Result<bool> {
    let mut run = entrance.enter(entrance.program.seed())?;
    run.glance_at("x");
    Ok(run.state().is_looping())
}
