//! Every wrong guess gets the right hint.
//!
//! - It must occur: 0, 255 and other wrong guesses get hints that fit the secret.
//! - It is broken by hints that fit no secret, by a reply that cannot hold a hint, and by a
//!   crash or an endless loop after a wrong guess.

use std::collections::{HashMap, HashSet};

use super::game::{BitsRecord, Miss};
use super::wording::{BitsWording, unexplained_spots};
use super::{mistakes, text, trial};
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;

pub const REQUIREMENT: Requirement = Requirement {
    name: "hints",
    wording: text::must_hint,
    half_points: 4,
};

pub fn judge(games: &[&BitsRecord], wording: &BitsWording) -> Finding {
    let mut games = games.to_vec();
    games.retain(|game| !game.may_have_won);
    let breakdown = games.iter().find_map(|game| breakdown_after_a_miss(game));
    let judged = if wording.hint.is_empty() {
        lack_of_hints(&games)
    } else if let Some(game) = games.iter().find(|game| has_wrong_hints(game)) {
        contradiction(game)
    } else {
        let misses = games.iter().flat_map(|game| &game.misses);
        let guesses: HashSet<u8> = misses.map(|miss| miss.guess).collect();
        let has_both_ends = guesses.contains(&0) && guesses.contains(&u8::MAX);
        // A program that gives up early may leave no room for those two.
        let is_cut_short = games.iter().all(|game| game.hit().is_none()) && guesses.len() > 20;
        Finding::met_if(has_both_ends || is_cut_short).or_weightier(unread_replies(&games, wording))
    };
    breakdown.unwrap_or_default().or_weightier(judged)
}

/// A secret above 255 is a fault of the number, as long as its hints are right.
pub fn has_wrong_hints(game: &BitsRecord) -> bool {
    let is_excused = || game.is_unwinnable() && mistakes::higher_ones(&game.hints).is_some();
    !game.may_have_won && game.possible.is_nothing() && !is_excused()
}

fn breakdown_after_a_miss(game: &BitsRecord) -> Option<Finding> {
    let was_the_secret = game.last.as_ref().is_some_and(|last| last.was_certain);
    game.transcript.breakdown().filter(|_| !was_the_secret)
}

/// The evidence is the fewest hints that fit no secret.
fn contradiction(game: &BitsRecord) -> Finding {
    let proof = mistakes::shortest_proof(&game.hints);
    let is_shown = |index| proof.iter().any(|hint| hint.exchange == index);
    let evidence = game.transcript.show_only(is_shown);
    let cause = game
        .number()
        .and_then(|number| mistakes::cause(&game.hints, number));
    let expected = Text::join(
        [mistakes::expected_hint(&proof)].into_iter().chain(cause),
        "\n",
    );
    game.transcript
        .fault_shown_by(evidence, text::hints_contradict(), expected)
}

/// A hint in a rare wording, or in words alone, is none of those that were learnt. Such a
/// reply holds no hint if it says nothing of its own, or the same for two different hints.
fn unread_replies(games: &[&BitsRecord], wording: &BitsWording) -> Finding {
    let mut meanings: HashMap<String, u8> = HashMap::new();
    for game in games {
        let Some(secret) = game.possible.only_secret() else {
            continue;
        };
        for miss in game
            .misses
            .iter()
            .filter(|miss| wording.hint_in(&miss.reply).is_none())
        {
            let ones = secret.ones(miss.guess);
            let news = miss
                .reply
                .sentences
                .iter()
                .filter(|sentence| wording.is_news(&sentence.shape));
            let news = Vec::from_iter(news);
            if news
                .iter()
                .flat_map(|sentence| &sentence.numbers)
                .any(|number| number.value == i64::from(ones))
            {
                continue;
            }
            let said = String::from_iter(news.iter().map(|sentence| sentence.text.as_str()));
            if said.is_empty() || *meanings.entry(said).or_insert(ones) != ones {
                let transcript = game.transcript.up_to(miss.exchange + 1);
                return transcript.fault(text::no_hint(miss.guess), text::expected_a_hint());
            }
        }
    }
    Finding::NotReached
}

/// Replies that say at most "too high" or "too low" cannot hold the hints.
/// Others may hold them in a form that we cannot read.
fn lack_of_hints(games: &[&BitsRecord]) -> Finding {
    /// Two secrets give one hint for all guesses, so this must show with three numbers.
    const DIFFERENT_NUMBERS: usize = 3;
    let Some(first) = games.iter().find(|game| game.misses.len() > 2) else {
        return Finding::NotReached;
    };
    let beginning = |game: &'_ BitsRecord| game.misses.len().min(2 * trial::GUESSES);
    let beginnings = Vec::from_iter(games.iter().map(|game| &game.misses[..beginning(game)]));
    let numbers: HashSet<u8> = games.iter().filter_map(|game| game.number()).collect();
    let transcript = first.transcript.up_to(first.misses[2].exchange + 1);
    let is_proved = numbers.len() >= DIFFERENT_NUMBERS
        && unexplained_spots(&beginnings).is_empty()
        && beginnings.iter().all(|misses| changes_once_at_most(misses));
    if !is_proved {
        return transcript.unreadable(text::hint_not_found());
    }
    let expected = [text::expected_a_hint(), text::cause_of_constant_hints()];
    transcript.fault(text::hints_tell_nothing(), Text::join(expected, "\n"))
}

/// Whether the replies' words, in the order of the guesses' sizes, change once at most.
fn changes_once_at_most(misses: &[Miss]) -> bool {
    let mut misses = Vec::from_iter(misses);
    misses.sort_by_key(|miss| miss.guess);
    let without_digits = |miss: &Miss| {
        String::from_iter(miss.reply.texts())
            .replace(|character: char| character.is_ascii_digit(), "")
    };
    let mut forms = Vec::from_iter(misses.into_iter().map(without_digits));
    forms.dedup();
    forms.len() <= 2
}
