//! Games that are played before anything is understood, with moves that must be legal.

use std::io;

use super::opening::{MORE_COINS, pile_of, with_pile};
use super::sides::Names;
use crate::course::check::program::side_by_side;
use crate::course::check::talk::{Question, Reply, Run, Step, Table};
use crate::games::coins::MOST_PER_MOVE;

const TRIALS: u32 = 12;

const MOST_MOVES: usize = 60;

const AGAIN: &str = "nochmal* noch erneut neu* weitere* revanche again another new replay rematch";

pub struct Trial<'a> {
    pub run: Run<'a>,
    pub pile: Option<u32>,
    /// All output before the first move.
    pub opening: Reply,
    /// The part of it that follows the last answer.
    pub first_reply: Reply,
    /// The moves after which the game went on.
    pub turns: Vec<Turn>,
    /// The move after which it was over.
    pub last_take: Option<i64>,
}

pub struct Turn {
    pub take: i64,
    pub reply: Reply,
}

/// Whether the question behaves like the one for a move: after a 1 it comes again,
/// and the game gets on.
pub fn takes_moves(table: Table) -> io::Result<bool> {
    let mut run = table.way.walk(table.program)?;
    let mut first_reply = None;
    for _ in 0..MOST_MOVES {
        run.try_out("1");
        table.go_on(&mut run, |run| is_over(table, run));
        let reply = run.reply();
        let texts: Vec<String> = reply
            .sentences
            .into_iter()
            .map(|sentence| sentence.text)
            .collect();
        match &first_reply {
            None if !table.asks_for_a_move(&run) => return Ok(false),
            None => first_reply = Some(texts),
            Some(first) if *first != texts => return Ok(true),
            Some(_) => {}
        }
    }
    Ok(false)
}

pub fn play_all(table: Table) -> io::Result<Vec<Trial>> {
    let trials = side_by_side(0..TRIALS, |number| play(table, number))?;
    Ok(trials.into_iter().flatten().collect())
}

/// `None` if the program does not take this trial's number of coins.
fn play(table: Table, number: u32) -> io::Result<Option<Trial>> {
    let pile = pile_of(table.way).map(|coins| coins + number % (MORE_COINS + 1));
    let mut run = with_pile(table.way, pile.unwrap_or_default()).walk(table.program)?;
    if !table.asks_for_a_move(&run) {
        return Ok(None);
    }
    let opening = Reply::of(&run.output_since(0));
    let first_reply = run.reply();
    let most = i64::from(MOST_PER_MOVE);
    // The computer may have begun, and may always take the most.
    let mut surely_left = i64::from(pile.unwrap_or(10)) - most;
    let mut turns = Vec::new();
    let mut last_take = None;
    while last_take.is_none() && turns.len() < MOST_MOVES {
        let wish = 1 + (i64::from(number) + turns.len() as i64) % most;
        let take = wish.min(surely_left).max(1);
        surely_left -= take + most;
        run.say(&take.to_string());
        table.go_on(&mut run, |run| is_over(table, run));
        if is_over(table, &run) {
            last_take = Some(take);
        } else {
            let reply = run.reply();
            turns.push(Turn { take, reply });
        }
    }
    run.stop();
    Ok(Some(Trial {
        run,
        pile,
        opening,
        first_reply,
        turns,
        last_take,
    }))
}

/// Whether the game has ended. The program itself may go on, and offer another.
pub fn is_over(table: Table, run: &Run) -> bool {
    if !run.is_waiting() {
        return true;
    }
    let question = run.question();
    // A prompt without words, such as `> `, tells nothing.
    if question.is_like(table.question) && question.prompt.word_count() > 0 {
        return false;
    }
    let names = Names::default();
    let reply = run.reply();
    let has_winner = reply
        .sentences
        .iter()
        .any(|sentence| names.winner_in(sentence).is_some());
    has_winner || !question.is_like(table.question) && starts_again(table, &question)
}

fn starts_again(table: Table, question: &Question) -> bool {
    let is_repeated = |step: &Step| question.is_like(&step.question) && !step.question.is_menu;
    question.is_choice() && question.last_line.has(AGAIN) || table.way.steps.iter().any(is_repeated)
}
