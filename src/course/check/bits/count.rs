//! Judges whether a game's last words give the number of guesses.

use super::played::Played;
use super::text;
use super::wording::Wording;
use crate::course::check::talk::{Number, Reply, Run, Spot};
use crate::course::check::verdict::Finding;

/// With these, a number may count the wrong guesses only.
const MISSES: &str = "fehl* falsch* daneben hinweis* wrong miss* fail* incorrect hint*";

struct Ending<'a> {
    run: &'a Run<'a>,
    reply: Reply,
    guesses: i64,
}

pub fn judge(games: &[Played], wording: &Wording) -> Finding {
    let mut endings: Vec<Ending> = games.iter().filter_map(Ending::of).collect();
    endings.sort_by_key(|ending| ending.guesses);
    // A number can be told from a constant only by games of different lengths.
    let [shortest, _, _, .., longest] = &endings[..] else {
        return Finding::NotReached;
    };
    if shortest.guesses == longest.guesses {
        return Finding::NotReached;
    }
    // A line that numbers the guesses may hold the right count beside a wrong total.
    let is_off_by = |error: i64, spot: &Spot| {
        endings.iter().all(|ending| {
            let is_wrong_total = |number: Number| {
                number.value == ending.guesses + error && wording.is_news(number.sentence)
            };
            ending.reply.at(spot).is_some_and(is_wrong_total)
        })
    };
    let counts_misses = |spot: &Spot| {
        shortest
            .reply
            .at(spot)
            .is_some_and(|number| number.sentence.words.has(MISSES))
    };
    let is_wrong = |spot: &Spot| is_off_by(1, spot) || is_off_by(-1, spot) && !counts_misses(spot);
    if shortest.reply.spots().any(is_wrong) {
        return shortest.fault();
    }

    let lacking: Vec<&Ending> = endings
        .iter()
        .filter(|ending| !ending.has_count())
        .collect();
    let Some(first) = lacking.first() else {
        return Finding::Met;
    };
    // A count in words that we do not know would change the shape along with the count.
    let is_twin = |other: &Ending| {
        other.guesses != first.guesses && other.reply.shapes().eq(first.reply.shapes())
    };
    let is_in_digits = endings.iter().any(is_twin);
    if is_in_digits && !shortest.reply.spots().any(|spot| is_off_by(-1, spot)) {
        first.fault()
    } else {
        first.run.lost(text::count_not_found())
    }
}

impl<'a> Ending<'a> {
    fn of(game: &'a Played<'a>) -> Option<Self> {
        Some(Self {
            guesses: game.guesses? as i64,
            run: &game.run,
            reply: game.run.reply(),
        })
    }

    fn has_count(&self) -> bool {
        self.reply
            .numbers()
            .any(|number| number.value == self.guesses)
    }

    fn fault(&self) -> Finding {
        self.run
            .fault(text::wrong_count(), text::expected_count(self.guesses))
    }
}
