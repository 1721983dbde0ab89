//! A game's last words give the number of guesses.
//!
//! - It must occur: games of different lengths end with their number of guesses.
//! - It is broken by a count that is always one too high, by one that is always one too low
//!   and is called the guesses, and by last words that are the same for different counts.

use super::game::BitsRecord;
use super::text;
use super::wording::BitsWording;
use crate::course::check::talk::{Reply, Sentence, Transcript, Words};
use crate::course::check::verdict::{Finding, Requirement};

pub const REQUIREMENT: Requirement = Requirement {
    name: "count",
    wording: text::must_count,
    half_points: 2,
};

const GUESSES: &str = "versuch* rateversuch* tipp* guess* attempt* try tries";
/// With these, a number counts the wrong guesses only.
const MISSES: &str = "fehl* falsch* daneben hinweis* wrong miss* fail* incorrect hint*";

struct LastWords<'a> {
    transcript: &'a Transcript,
    reply: &'a Reply,
    guesses: i64,
}

pub fn judge(games: &[&BitsRecord], wording: &BitsWording) -> Finding {
    // A guess that got no hint may not have been counted.
    let is_count_sure =
        |game: &&&BitsRecord| wording.hint.is_empty() || game.hints.len() == game.misses.len();
    let mut endings = Vec::from_iter(
        games
            .iter()
            .filter(is_count_sure)
            .filter_map(|game| LastWords::of(game)),
    );
    endings.sort_by_key(|ending| ending.guesses);
    // A count can be told from a constant only by games of different lengths.
    let [shortest, _, _, .., longest] = &endings[..] else {
        return Finding::NotReached;
    };
    if shortest.guesses == longest.guesses {
        return Finding::NotReached;
    }

    // A line that numbers every guess is no total, so only new sentences count here.
    let always_says = |error: i64, is_meant: fn(&Sentence, i64) -> bool| {
        endings.iter().all(|ending| {
            let total = ending.guesses + error;
            let mut news = ending
                .reply
                .sentences
                .iter()
                .filter(|sentence| wording.is_news(&sentence.shape));
            news.any(|sentence| {
                sentence.written_values().any(|value| value == total) && is_meant(sentence, total)
            })
        })
    };
    let says_one_less = always_says(-1, |_, _| true);
    let is_one_too_low = always_says(-1, is_called_guesses) && !always_says(0, |_, _| true);
    if always_says(1, |_, _| true) || is_one_too_low {
        return shortest.fault();
    }

    let lacking = Vec::from_iter(
        endings
            .iter()
            .filter(|ending| !ending.reply.writes(ending.guesses)),
    );
    // A count in words that we do not know would change the shapes along with the count.
    let has_twin = |ending: &&&LastWords| {
        lacking
            .iter()
            .any(|other| other.guesses != ending.guesses && other.reply.is_like(ending.reply))
    };
    match (lacking.first(), lacking.iter().find(has_twin)) {
        (None, _) => Finding::Met,
        (_, Some(ending)) if !says_one_less => ending.fault(),
        (Some(ending), _) => ending.transcript.unreadable(text::count_not_found()),
    }
}

/// Whether the word for guesses follows `total`, or comes just before it at the sentence's end.
fn is_called_guesses(sentence: &Sentence, total: i64) -> bool {
    let words = &sentence.words.0;
    let neighbour = |index: usize| words.get(index + 1).or(words[..index].last());
    let places = (0..words.len()).filter(|&index| words[index] == total.to_string());
    let is_called = places
        .filter_map(neighbour)
        .any(|word| Words::is_among(word, GUESSES));
    is_called && !sentence.words.has(MISSES)
}

impl<'a> LastWords<'a> {
    fn of(game: &'a BitsRecord) -> Option<Self> {
        Some(Self {
            transcript: &game.transcript,
            reply: &game.hit()?.reply,
            guesses: game.guesses() as i64,
        })
    }

    fn fault(&self) -> Finding {
        self.transcript
            .fault(text::wrong_count(), text::expected_count(self.guesses))
    }
}
