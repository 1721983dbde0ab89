//! Feature 2: one can choose who begins.
//!
//! - It must occur: after some answers the player always begins, and after others the computer.
//! - It is broken if no answer does that and no question may hide one, if the question
//!   clearly promises the opposite, and if the same answers later let the other side begin.

use std::io;

use super::opening::{WHO_BEGINS, asks_who_begins, pile_of, spellings};
use super::promise::{promised_side, side_of};
use super::record::CoinRecord;
use super::wording::CoinWording;
use super::{text, trial};
use crate::course::check::talk::{Entrance, Reply, Response, Transcript, Way, WayStep};
use crate::course::check::text::advise_first_lines;
use crate::course::check::verdict::{Finding, Requirement};
use crate::games::coins::Side;

pub const REQUIREMENT: Requirement = Requirement {
    name: "first",
    wording: text::must_ask_who_begins,
    half_points: 2,
};

/// A side that begins in so many starts in a row was hardly drawn by lot.
const STEADY_STARTS: usize = 8;

/// A way into the game, and what was seen after it.
#[derive(Clone)]
pub struct Start {
    pub way: Way,
    /// `None` if the way does not lead to the game, or lets chance decide.
    pub side: Option<Side>,
    pub opening: Reply,
    /// Whether it may lead to a choice, or to a first move, that we have not seen.
    may_hide_more: bool,
    transcript: Transcript,
}

pub struct ChoiceOfSides {
    /// The ways that let each side begin, or else only the known way.
    pub starts: Vec<Start>,
    pub finding: Finding,
}

/// Tries other answers on the known way, until each side has a way on which it begins.
pub fn find(entrance: Entrance, wording: &CoinWording) -> io::Result<ChoiceOfSides> {
    let observe = |way: Way| Start::observe(way, entrance, wording);
    let known = observe(entrance.way.clone())?.confirmed(entrance, wording)?;
    // A first move of 0 may mean "after you", and `--vorab` may have chosen already.
    let may_pass = entrance.question.figures().any(|figure| figure == 0);
    let mut may_be_hidden = may_pass || !entrance.program.command.first_lines.is_empty();
    for index in steps_that_may_choose(entrance.way) {
        let step = &entrance.way.steps[index];
        let offers = step.question.offers();
        may_be_hidden |= offers.len() < 2;
        let mut steady = known.side.map(|_| known.clone());
        for line in other_answers(step) {
            let mut other = observe(
                entrance
                    .way
                    .with_answer(index, Response::Line(line.clone())),
            )?;
            may_be_hidden |= offers.contains(&line) && other.may_hide_more;
            if other.side.is_none()
                || steady
                    .as_ref()
                    .is_some_and(|steady| steady.side == other.side)
            {
                continue;
            }
            other = other.confirmed(entrance, wording)?;
            match steady.take_if(|_| other.side.is_some()) {
                Some(steady) => {
                    let finding = judge_promises(index, &steady, &other);
                    let starts = vec![steady, other];
                    return Ok(ChoiceOfSides { starts, finding });
                }
                None => steady = steady.or(other.side.map(|_| other)),
            }
        }
    }
    let finding = match (may_be_hidden, known.side) {
        (true, _) => known
            .transcript
            .lost_with_advice(text::choice_not_found(), advise_first_lines()),
        (false, Some(_)) => known
            .transcript
            .fault(text::must_ask_who_begins(), text::expected_a_choice()),
        (false, None) => known
            .transcript
            .fault(text::must_ask_who_begins(), text::expected_no_lot()),
    };
    let starts = vec![known];
    Ok(ChoiceOfSides { starts, finding })
}

/// The games must bear out what `find` has seen.
pub fn judge(games: &[&CoinRecord], choice: &ChoiceOfSides) -> Finding {
    let breach = |game: &&CoinRecord| {
        let chosen = game
            .chosen
            .filter(|&chosen| chosen != game.began && choice.starts.len() > 1)?;
        let mut evidence = game.transcript.up_to(game.log.first()?.length);
        // A third answer to who begins may leave it to chance.
        let mut steps = choice.starts[0].way.steps.iter();
        evidence.is_doubtful |= steps.any(|step| step.question.offers().len() > 2);
        Some(evidence.fault(
            text::must_ask_who_begins(),
            text::expected_same_first(chosen),
        ))
    };
    choice
        .finding
        .clone()
        .or_weightier(games.iter().find_map(breach).unwrap_or_default())
}

impl Start {
    fn observe(way: Way, entrance: Entrance, wording: &CoinWording) -> io::Result<Self> {
        let mut run = way.walk(entrance.program, entrance.program.seed())?;
        trial::go_on(entrance, &mut run);
        let told = wording.read_opening(&run, pile_of(&way).map(i64::from));
        let opening = Reply::of(&run.output_since(0));
        // A program may wait for the first move without a word.
        let asks_for_a_move = wording.is_a_moves_prompt(&run.question) || run.reply().is_empty();
        let has_begun = run.is_waiting() && asks_for_a_move;
        let is_known_question = way
            .steps
            .iter()
            .any(|step| step.question.is_like(&run.question));
        let may_hide_more = match has_begun {
            true => {
                told.take.is_none()
                    && told.rest.is_none()
                    && wording
                        .news_in(&run.reply())
                        .any(|sentence| !sentence.numbers.is_empty())
            }
            false => run.is_waiting() && !is_known_question || run.has_broken_down(),
        };
        let side = if told.take.is_some() {
            Side::Computer
        } else {
            Side::Player
        };
        Ok(Self {
            way,
            side: has_begun.then_some(side),
            opening,
            may_hide_more,
            transcript: run.transcript,
        })
    }

    /// Keeps the side only if it begins every time.
    fn confirmed(mut self, entrance: Entrance, wording: &CoinWording) -> io::Result<Self> {
        let side_again = |_| Ok(Self::observe(self.way.clone(), entrance, wording)?.side);
        let sides = entrance.program.for_each(1..STEADY_STARTS, side_again)?;
        // A start that has broken down shows no side.
        self.side = self
            .side
            .filter(|side| !sides.contains(&Some(side.other())));
        Ok(self)
    }
}

/// Their indices, the likeliest first.
fn steps_that_may_choose(way: &Way) -> Vec<usize> {
    // A number of coins that was typed twice may have answered another question once.
    let is_pile = |step: &&WayStep| matches!(step.answer, Response::Pile(_));
    let is_pile_sure = way.steps.iter().filter(is_pile).count() == 1;
    let may_choose = |&index: &usize| {
        let step = &way.steps[index];
        let asks_for_coins = step.question.asks_how_many() && !step.question.is_menu;
        let gives_the_pile = is_pile(&step) && (is_pile_sure || asks_for_coins);
        !gives_the_pile && !step.question.asks_for_a_name()
    };
    let mut indices: Vec<usize> = (0..way.steps.len()).filter(may_choose).collect();
    indices.sort_by_key(|&index| !asks_who_begins(&way.steps[index].question));
    indices
}

/// The question's own offers, then other spellings and the usual answers.
fn other_answers(WayStep { question, answer }: &WayStep) -> Vec<String> {
    let mut lines = question.offers();
    let takes_numbers = !lines.is_empty() && lines.iter().all(|offer| offer.parse::<i64>().is_ok());
    lines.extend(question.offers().iter().flat_map(|offer| spellings(offer)));
    if asks_who_begins(question) || question.offers().len() < 2 {
        let nouns = question
            .tokens
            .iter()
            .filter(|token| side_of(token).is_some());
        lines.extend(nouns.map(|token| token.text.clone()));
        lines.extend(WHO_BEGINS.split_whitespace().map(String::from));
    }
    // A program that reads a number may spin on every word.
    let mut tried = vec![answer.line()];
    lines.retain(|line| {
        let is_new = !tried.contains(line);
        tried.push(line.clone());
        is_new && (!takes_numbers || line.parse::<i64>().is_ok())
    });
    lines
}

/// Both sides can begin. That is a fault only if the question clearly promises the opposite.
fn judge_promises(index: usize, one: &Start, other: &Start) -> Finding {
    let promise = |start: &Start| {
        let WayStep { question, answer } = &start.way.steps[index];
        promised_side(question, &answer.line())
    };
    match promise(one) {
        Some(side) if Some(side) == other.side && promise(other) == one.side => one
            .transcript
            .fault(text::must_ask_who_begins(), text::expected_first(side)),
        _ => Finding::Met,
    }
}
