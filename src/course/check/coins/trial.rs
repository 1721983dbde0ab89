//! Games that are played before anything is understood, with moves that must be legal.

use std::collections::HashSet;
use std::io;

use super::opening::{COINS, MORE_COINS, pile_of, with_pile};
use super::sides::Names;
use super::{CoinGame, moves, text};
use crate::course::check::program::ProgramState;
use crate::course::check::series::of_one;
use crate::course::check::talk::{
    Entrance, Quarry, Question, Reply, Run, Transcript, WayStep, Words,
};
use crate::course::check::verdict::Verdict;
use crate::games::coins::MOST_PER_MOVE;

/// So many trials show whether more are worth it.
const FIRST_TRIALS: u32 = 4;
const USUAL_TRIALS: u32 = 12;
/// Where games break off early, there are up to so many trials, to see enough moves.
const MOST_TRIALS: u32 = 48;
const ENOUGH_MOVES: usize = 24;
const MOST_MOVES: usize = 60;

const AGAIN: &str = "nochmal* noch erneut neu* weitere* revanche again another new replay rematch";

pub struct CoinTrial {
    /// The number of coins that was entered.
    pub pile: Option<i64>,
    /// All output before the first move.
    pub opening: Reply,
    /// The part of it that follows the last answer.
    pub first_reply: Reply,
    /// The moves after which the game went on.
    pub moves: Vec<TrialMove>,
    /// The move after which it was over.
    pub last_move: Option<TrialMove>,
    /// Whether the first move was followed by the very question that it answered.
    pub repeats_its_question: bool,
    transcript: Transcript,
}

pub struct TrialMove {
    pub take: i64,
    pub reply: Reply,
}

pub fn play_all(entrance: Entrance) -> io::Result<Vec<CoinTrial>> {
    let program = entrance.program;
    let mut trials = Vec::new();
    for first in (0..MOST_TRIALS).step_by(FIRST_TRIALS as usize) {
        let moves: usize = trials
            .iter()
            .map(|trial: &CoinTrial| trial.moves.len())
            .sum();
        let is_enough = first >= USUAL_TRIALS && moves >= ENOUGH_MOVES;
        let is_costly = trials
            .iter()
            .any(|trial| trial.transcript.state.was_costly());
        if is_enough || is_costly || first > 0 && !gets_anywhere(&trials) {
            break;
        }
        let batch = (first..first + FIRST_TRIALS).map(|number| (number, program.seed()));
        let played = program.for_each(batch, |(number, seed)| play(entrance, number, seed))?;
        trials.extend(played.into_iter().flatten());
    }
    Ok(trials)
}

/// Whether the moves do more than to be refused, or to end the program in good order.
fn gets_anywhere(trials: &[CoinTrial]) -> bool {
    let moves = trials.iter().flat_map(|trial| &trial.moves);
    let replies: HashSet<String> = moves.map(|made| made.reply.texts().collect()).collect();
    replies.len() > 2 || trials.iter().any(CoinTrial::has_ended_badly)
}

impl CoinTrial {
    fn has_ended_badly(&self) -> bool {
        let state = self.transcript.state;
        !state.is_waiting() && state != ProgramState::Exited(0)
    }
}

/// `None` if the program does not take this trial's number of coins.
fn play(entrance: Entrance, number: u32, seed: u64) -> io::Result<Option<CoinTrial>> {
    const LEAST_FIXED_PILE: u32 = 10;
    let pile = pile_of(entrance.way).map(|coins| coins + number % (MORE_COINS + 1));
    let mut run = with_pile(entrance.way, pile.unwrap_or_default()).walk(entrance.program, seed)?;
    if !run.is_waiting() || asks_an_earlier_question(entrance, &run) {
        return Ok(None);
    }
    let (opening, first_reply) = (Reply::of(&run.output_since(0)), run.reply());
    let most = i64::from(MOST_PER_MOVE);
    // The computer may have begun, and may always take the most.
    let mut surely_left = i64::from(pile.unwrap_or(LEAST_FIXED_PILE)) - most;
    let mut moves = Vec::new();
    let mut last_move = None;
    let mut repeats_its_question = false;
    while last_move.is_none() && moves.len() < MOST_MOVES {
        // A program that wrongly refuses 3 must be understood too.
        let wish = 1 + (i64::from(number + number / FIRST_TRIALS) + moves.len() as i64) % 2;
        let take = wish.min(surely_left).max(1);
        surely_left -= take + most;
        run.say(&take.to_string());
        go_on(entrance, &mut run);
        let reply = run.reply();
        if is_over(entrance, &run) {
            last_move = Some(TrialMove { take, reply });
        } else {
            repeats_its_question |= moves.is_empty() && entrance.is_asked_by(&run);
            moves.push(TrialMove { take, reply });
        }
    }
    Ok(Some(CoinTrial {
        pile: pile.map(i64::from),
        opening,
        first_reply,
        moves,
        last_move,
        repeats_its_question,
        transcript: run.transcript,
    }))
}

pub fn go_on(entrance: Entrance, run: &mut Run) {
    entrance.go_on(run, |run| is_over(entrance, run));
}

/// Whether the game has ended. The program itself may go on, and offer another.
pub fn is_over(entrance: Entrance, run: &Run) -> bool {
    if !run.is_waiting() {
        return true;
    } else if entrance.is_asked_by(run) && !entrance.is_ambiguous() {
        return false;
    }
    let names = Names::default();
    let mut sentences = run.reply().sentences.into_iter();
    let has_winner = sentences.any(|sentence| names.winner_in(&sentence).is_some());
    let offers_another = run.question.is_choice() && run.question.last_line.has(AGAIN);
    has_winner
        || offers_another && !entrance.is_asked_by(run)
        || asks_an_earlier_question(entrance, run)
}

/// Whether the question is one from before the game. A menu may come before every move.
fn asks_an_earlier_question(entrance: Entrance, run: &Run) -> bool {
    let is_it = |step: &WayStep| run.question.is_like(&step.question) && !step.question.is_menu;
    !entrance.is_asked_by(run) && entrance.way.steps.iter().any(is_it)
}

/// Judges a program whose moves cannot be read. A crash after a legal move is a
/// fault all the same, if the program has spoken of coins.
pub fn judge_unread(entrance: Entrance, trials: &[CoinTrial]) -> io::Result<Option<Verdict>> {
    let telling = trials.iter().find(|trial| trial.has_ended_badly());
    let has_come_again = trials.iter().find(|trial| trial.repeats_its_question);
    let Some(trial) = telling.or(has_come_again).filter(|_| gets_anywhere(trials)) else {
        return Ok(None);
    };
    let mut verdict = Verdict::new(CoinGame::REQUIREMENTS);
    let speaks_of_coins = trial.opening.texts().any(|text| Words::of(text).has(COINS));
    let may_be_the_move = |question: &Question| !super::opening::asks_who_begins(question);
    if speaks_of_coins && may_be_the_move(entrance.question) && pile_of(entrance.way).is_some() {
        let judge = |trial: &Option<CoinTrial>| {
            let mut verdict = Verdict::new(CoinGame::REQUIREMENTS);
            let breakdown = trial
                .as_ref()
                .and_then(|trial| trial.transcript.breakdown());
            verdict.record(moves::REQUIREMENT, breakdown.unwrap_or_default());
            verdict
        };
        verdict = of_one(entrance.program, |seed| play(entrance, 0, seed), judge)?;
        verdict.attempted = !verdict.broken().is_empty();
    }
    verdict.record(
        moves::REQUIREMENT,
        trial.transcript.unreadable(text::move_not_found()),
    );
    Ok(Some(verdict))
}
