//! Learns from a few trial games where a program's replies have their hint.
//!
//! In `Versuch 3: 17 ergibt 1 (0-255)?`, the counter and the range are the same
//! in every game, and 17 echoes the guess. Only the hint is left.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;
use std::{io, thread};

use super::requirements::{ENDING, HINTS};
use super::text;
use super::trial::{Trial, Turn};
use crate::course::check::program::side_by_side;
use crate::course::check::talk::{Question, Reply, Sentence, Shape, Spot, Table};
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::{Dice, Text};

const TRIALS: usize = 4;
const GUESSES: usize = 6;
/// Two secrets give one hint for all guesses, so a lack of hints must show in so many seconds.
const ATTEMPTS: usize = 3;

const GUESS: &str = "255 zahl number guess rate* tipp versuch attempt try";

pub fn asks_for_a_guess(question: &Question) -> bool {
    let offers = question.offers().into_iter();
    let offers_letters = offers.filter(|offer| offer.parse::<u8>().is_err()).count() > 1;
    question.has(GUESS) && !offers_letters && !question.is_choice() && !question.asks_for_a_name()
}

pub struct Wording {
    pub hint: Spot,
    /// The shapes of the sentences in which the hint stood.
    pub hint_shapes: HashSet<Shape>,
    /// The shapes of all sentences that follow a wrong guess.
    misses: HashSet<Shape>,
}

impl Wording {
    /// Whether no wrong guess was answered like this.
    pub fn is_news(&self, sentence: &Sentence) -> bool {
        !self.misses.contains(&sentence.shape)
    }

    pub fn has_news(&self, reply: &Reply) -> bool {
        reply
            .sentences
            .iter()
            .any(|sentence| self.is_news(sentence))
    }
}

pub enum Lesson {
    Learnt(Wording),
    /// If this is the game, it gets no further than this finding.
    Stopped(Requirement, Finding),
    /// This is not the game.
    Nothing,
}

pub fn learn(table: Table, dice: &mut Dice) -> io::Result<Lesson> {
    let attempts = if asks_for_a_guess(table.question) {
        ATTEMPTS
    } else {
        1
    };
    let mut without_hints = Vec::new();
    for attempt in 0..attempts {
        if attempt > 0 {
            thread::sleep(Duration::from_secs(1));
        }
        // No guess is made twice, so that at most one trial hits a secret that they share.
        let mut guesses: Vec<u8> = (1..u8::MAX).collect();
        dice.shuffle(&mut guesses);
        let plans = guesses.chunks(GUESSES).take(TRIALS);
        let trials = side_by_side(plans, |guesses| Trial::play(table, guesses))?;
        if let Some(lesson) = lack_of_a_game(&trials) {
            return Ok(lesson);
        }
        if let Some(hint) = find_hint(&trials) {
            return Ok(wording(&trials, hint).map_or(Lesson::Nothing, Lesson::Learnt));
        }
        without_hints.extend(trials);
    }
    Ok(Lesson::Stopped(HINTS, lack_of_hints(&without_hints)))
}

/// What it means if the program does not even take guess after guess.
fn lack_of_a_game(trials: &[Trial]) -> Option<Lesson> {
    // A lucky guess ends one trial early, but not all of them.
    if trials.iter().any(|trial| trial.turns.len() > 1) {
        return None;
    }
    let run = &trials[0].run;
    let breakdown = trials.iter().find_map(|trial| trial.run.breakdown());
    Some(if let Some(finding) = breakdown {
        Lesson::Stopped(HINTS, finding)
    } else if run.is_mute() {
        Lesson::Stopped(HINTS, run.lacks_a_reply())
    } else {
        let expected = text::expected_more_guesses(trials.len());
        Lesson::Stopped(ENDING, run.fault(text::ends_too_early(), expected))
    })
}

/// The spot that fits a secret in most trials. If none fits at all, the hints are
/// wrong, and it is the one number that varies without echoing the guess.
fn find_hint(trials: &[Trial]) -> Option<Spot> {
    let turns = || trials.iter().flat_map(|trial| &trial.turns);
    let spots: BTreeSet<&Spot> = turns().flat_map(|turn| turn.reply.spots()).collect();
    let most_turns = |is_so: &dyn Fn(&Turn) -> bool| {
        let count = turns().filter(|turn| is_so(turn)).count();
        2 * count > turns().count()
    };
    let may_be_hint = |spot: &&Spot| {
        let is_there = most_turns(&|turn| turn.reply.at(spot).is_some());
        is_there && !most_turns(&|turn| is_echo(turn, spot)) && varies(trials, spot)
    };
    let candidates: Vec<&Spot> = spots.into_iter().filter(may_be_hint).collect();

    let fitting_trials = |spot: &Spot| trials.iter().filter(|trial| trial.fits(spot)).count();
    let best = candidates
        .iter()
        .rev()
        .max_by_key(|spot| fitting_trials(spot))?;
    if fitting_trials(best) > 0 {
        return Some((*best).clone());
    }
    let mut written = candidates
        .into_iter()
        .filter(|spot| !matches!(spot, Spot::Drawn(_)));
    let first = written.next()?;
    let agrees =
        |other: &Spot| most_turns(&|turn| turn.reply.value_at(other) == turn.reply.value_at(first));
    written.all(agrees).then(|| first.clone())
}

fn is_echo(turn: &Turn, spot: &Spot) -> bool {
    let spellings = [turn.guess.to_string(), format!("{:b}", turn.guess)];
    let value = turn.reply.value_at(spot);
    value.is_some_and(|value| spellings.contains(&value.to_string()))
}

/// A constant and a counter have the same value at the same turn of every game.
/// They may differ once, where a lucky guess has ended a game.
fn varies(trials: &[Trial], spot: &Spot) -> bool {
    let differs_at = |&index: &usize| {
        let turns = trials.iter().filter_map(|trial| trial.turns.get(index));
        let values: HashSet<i64> = turns.filter_map(|turn| turn.reply.value_at(spot)).collect();
        values.len() > 1
    };
    (0..GUESSES).filter(differs_at).count() > 1
}

/// `None` if the first guess got no hint, because it answered some other question.
fn wording(trials: &[Trial], hint: Spot) -> Option<Wording> {
    let hint_shape = |turn: &Turn| Some(turn.reply.at(&hint)?.sentence.shape.clone());
    // The first hint may have a sentence of its own, if it fits like all the others.
    let always_fits = trials.iter().all(|trial| trial.fits(&hint));
    let skipped = if always_fits { 0 } else { 1 };
    let turns = trials
        .iter()
        .flat_map(|trial| trial.turns.iter().skip(skipped));
    let hint_shapes: HashSet<Shape> = turns.filter_map(hint_shape).collect();
    let mut first_shapes = trials
        .iter()
        .filter_map(|trial| hint_shape(trial.turns.first()?));
    if !first_shapes.any(|shape| hint_shapes.contains(&shape)) {
        return None;
    }
    // A lucky guess adds the shapes of an ending to its trial, and those must stay news.
    let mut misses = usual_shapes(trials);
    for trial in trials.iter().filter(|trial| trial.fits(&hint)) {
        let replies = trial.sure_misses(&hint).into_iter().map(|turn| &turn.reply);
        misses.extend(replies.flat_map(Reply::shapes).cloned());
    }
    Some(Wording {
        hint,
        hint_shapes,
        misses,
    })
}

/// The shapes that most trials have.
fn usual_shapes(trials: &[Trial]) -> HashSet<Shape> {
    let shapes_of = |trial: &Trial| {
        let replies = trial.turns.iter().map(|turn| &turn.reply);
        replies.flat_map(Reply::shapes).cloned().collect()
    };
    // A trial that has ended early has had too few replies to count.
    let whole = trials.iter().filter(|trial| trial.turns.len() > 1);
    let sets: Vec<HashSet<Shape>> = whole.map(shapes_of).collect();
    let is_usual =
        |shape: &&Shape| 2 * sets.iter().filter(|set| set.contains(shape)).count() > sets.len();
    sets.iter().flatten().filter(is_usual).cloned().collect()
}

/// Replies that say at most "too high" or "too low" cannot hold the hints.
/// Others may hold them in a form that we cannot read.
fn lack_of_hints(trials: &[Trial]) -> Finding {
    let changes_once_at_most = |trial: &Trial| {
        let mut turns: Vec<&Turn> = trial.turns.iter().collect();
        turns.sort_by_key(|turn| turn.guess);
        let mut forms: Vec<String> = turns.into_iter().map(without_digits).collect();
        forms.dedup();
        forms.len() <= 2
    };
    let turns = || trials.iter().flat_map(|trial| &trial.turns);
    let is_variable =
        |spot: &Spot| varies(trials, spot) && !turns().any(|turn| is_echo(turn, spot));
    let has_a_variable = turns().any(|turn| turn.reply.spots().any(is_variable));
    let run = &trials[0].run;
    if has_a_variable || !trials.iter().all(changes_once_at_most) {
        return run.lost(text::hint_not_found());
    }
    let expected = [text::expected_a_hint(), text::cause_of_constant_hints()];
    run.fault(text::hints_tell_nothing(), Text::join(expected, "\n"))
}

fn without_digits(turn: &Turn) -> String {
    let texts = turn
        .reply
        .sentences
        .iter()
        .map(|sentence| sentence.text.as_str());
    String::from_iter(texts).replace(|character: char| character.is_ascii_digit(), "")
}
