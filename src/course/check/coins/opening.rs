//! The answers to try before a coin game's first move, the likeliest first.

use std::ops::RangeInclusive;

use crate::course::check::talk::{NAME, Question, Response, Responses, Way};
use crate::games::coins::MOST_PER_MOVE;

/// Ten coins satisfy most programs, and are quick for a computer that tries every move.
const USUAL_PILE: u32 = 10;
const OTHER_PILES: [u32; 3] = [15, 21, 5];
/// The games use the way's number of coins, and up to so many more.
pub const MORE_COINS: u32 = 3;

const BEGIN: &str = "beginn* anfang* anzufangen faeng* fueng* zuerst erste* begin* start* first";
const HOW_MANY: &str = "wieviel* viele* anzahl many number amount size count total";
pub const COINS: &str =
    "muenz* coin* stick* stone* stein* streichh* hoelz* match* token* pile heap";
const PER_MOVE: &str = "zug runde turn move take* nehmen genommen remove*";

/// What programs take as the answer to who begins, if their question does not say.
pub const WHO_BEGINS: &str =
    "s c S C j n y p 1 2 0 spieler computer Spieler Computer player ja nein yes no true false";

pub fn pile_of(way: &Way) -> Option<u32> {
    way.steps.iter().find_map(|step| match step.answer {
        Response::Pile(coins) => Some(coins),
        _ => None,
    })
}

pub fn with_pile(way: &Way, coins: u32) -> Way {
    let mut way = way.clone();
    for step in &mut way.steps {
        if let Response::Pile(pile) = &mut step.answer {
            *pile = coins;
        }
    }
    way
}

pub fn asks_who_begins(question: &Question) -> bool {
    let is_question = question.has_question_mark || question.offers().len() > 1;
    let names_a_start = question.has(BEGIN) || question.has("wer who");
    // "Enter a number" may follow any question.
    let is_clear = question.has("wer who") && question.offers().len() > 1;
    let is_another = question.last_line.has(HOW_MANY) && !is_clear || question.asks_for_a_name();
    is_question && names_a_start && !is_another
}

pub fn responses(way: &Way, question: &Question) -> Responses {
    let offers = Response::lines(question.offers());
    let piles = piles(way, question);
    let settings = [MOST_PER_MOVE, 1].map(Response::Setting).to_vec();
    let has_pile = pile_of(way).is_some();
    // A menu may ask for its "number", and numbered rules may come before the question for the coins.
    let follows_rules = question.asks_how_many() || question.last_line.has(COINS);
    let is_choice = question.is_yes_or_no() || question.is_menu && !follows_rules;
    let asks_for_coins = !is_choice && (question.has(HOW_MANY) || question.last_line.has(COINS));

    let mut choices = Vec::new();
    let guesses = if question.asks_for_a_name() {
        // Two sides of one name could not be told apart.
        let is_second = way.steps.iter().any(|step| step.question.asks_for_a_name());
        [
            Response::lines([if is_second { "Zweitkonto" } else { NAME }]),
            piles,
        ]
        .concat()
    } else if asks_who_begins(question) && !question.is_menu {
        // A bare "Startmenge?" speaks of the start too.
        let is_vague = !has_pile && offers.is_empty() && !question.has("wer who");
        let offered = question.offers();
        let respelt = Response::lines(offered.iter().flat_map(|offer| spellings(offer)));
        let usual = Response::lines(WHO_BEGINS.split_whitespace());
        let own_words = Response::lines(&question.last_line.0);
        let sides = [offers, respelt, usual, own_words].concat();
        if is_vague {
            [piles, sides]
        } else {
            [sides, piles]
        }
        .concat()
    } else if asks_for_coins && has_pile && question.has(PER_MOVE) {
        settings
    } else if asks_for_coins {
        [piles, offers, settings].concat()
    } else {
        choices = offers;
        let lines = Response::lines([NAME, "", "j", "y", "n", "s", "start"]);
        if has_pile {
            [lines, settings].concat()
        } else {
            [piles, lines, settings].concat()
        }
    };
    Responses { choices, guesses }
}

/// A program that offers "Computer" may want `computer`, `C` or `c`.
pub fn spellings(offer: &str) -> [String; 4] {
    let initial = String::from_iter(offer.chars().take(1));
    [
        offer.to_lowercase(),
        offer.to_uppercase(),
        initial.to_lowercase(),
        initial.to_uppercase(),
    ]
}

/// The numbers of coins to try. The check also needs room for a few more.
fn piles(way: &Way, question: &Question) -> Vec<Response> {
    if let Some(coins) = pile_of(way) {
        return vec![Response::Pile(coins)];
    }
    let limits = limits_in(question);
    let mut piles = Vec::new();
    if let [.., _, most @ 8..=12] = limits[..] {
        piles.push(most - MORE_COINS);
    }
    piles.push(USUAL_PILE);
    for limit in limits.into_iter().filter(|limit| (5..1000).contains(limit)) {
        piles.extend([limit, limit + 1]);
    }
    piles.extend(OTHER_PILES);
    piles.into_iter().map(Response::Pile).collect()
}

fn limits_in(question: &Question) -> Vec<u32> {
    question.figures().flat_map(u32::try_from).collect()
}

/// A question such as "Wieviele Münzen (10 bis 50)?" says which numbers need not work.
pub fn stated_limits(way: &Way) -> RangeInclusive<u32> {
    for step in &way.steps {
        if let Response::Pile(usual) = step.answer {
            let limits = limits_in(&step.question).into_iter();
            let least = limits.clone().filter(|&limit| limit <= usual).max();
            let most = limits.filter(|&limit| limit > usual).min();
            return least.unwrap_or(0)..=most.unwrap_or(u32::MAX);
        }
    }
    0..=u32::MAX
}
