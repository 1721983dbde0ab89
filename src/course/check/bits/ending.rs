//! The game ends just when the number is guessed.
//!
//! - It must occur: a game ends on its secret.
//! - It is broken by an end before the first guess or on a guess that the hints have ruled
//!   out, by a crash on the secret, and by a program whose games never end.

use super::game::BitsRecord;
use super::{hints, mistakes, text};
use crate::course::check::talk::Transcript;
use crate::course::check::verdict::{Finding, Requirement};

pub const REQUIREMENT: Requirement = Requirement {
    name: "ending",
    wording: text::must_end_on_secret,
    half_points: 3,
};

pub fn judge(games: &[&BitsRecord]) -> Finding {
    // Wrong hints rule out the wrong numbers, so they make a right ending look wrong.
    let can_trust_hints = !games.iter().any(|game| hints::has_wrong_hints(game));
    let has_a_hit = games.iter().any(|game| game.hit().is_some());
    let has_no_end = never_comes(games.iter().copied());
    let breach = |game: &&BitsRecord| {
        let transcript = &game.transcript;
        match &game.last {
            _ if game.may_have_won => None,
            None if game.misses.is_empty() => end_without_a_guess(transcript),
            None if game.is_unwinnable() && has_no_end => {
                Some(transcript.fault(text::never_ends(), text::expected_an_end()))
            }
            None => None,
            Some(last) if game.outlasts_its_end => {
                let expected = text::expected_the_end(last.guess);
                Some(transcript.fault(text::does_not_end(last.guess), expected))
            }
            Some(last) if last.was_certain => transcript.breakdown(),
            Some(last)
                if last.was_ruled_out && can_trust_hints && transcript.breakdown().is_none() =>
            {
                Some(transcript.fault(text::ends_too_early(), text::expected_no_end(last.guess)))
            }
            Some(_) => None,
        }
    };
    Finding::weightiest(games.iter().filter_map(breach)).or_weightier(Finding::met_if(has_a_hit))
}

/// Whether many games could not be won, and none could, although no hint shows a number above 255.
pub fn never_comes<'a>(mut games: impl ExactSizeIterator<Item = &'a BitsRecord>) -> bool {
    const TELLING_GAMES: usize = 12;
    let is_endless = |game: &BitsRecord| {
        game.is_unwinnable() && mistakes::higher_ones(&game.hints).is_none_or(|ones| ones == 0)
    };
    games.len() >= TELLING_GAMES && games.all(is_endless)
}

/// A loop such as `while (guess != secret)` never begins if `guess` starts as the secret.
pub fn end_without_a_guess(transcript: &Transcript) -> Option<Finding> {
    let fault = || transcript.fault(text::ends_too_early(), text::expected_a_first_guess());
    transcript.state.has_exited().then(fault)
}
