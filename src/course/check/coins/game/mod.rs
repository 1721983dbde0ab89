//! Plays one coin game, keeps the true count, and writes down what happens. It judges nothing.
//!
//! After a slip of the program's, the game goes on with the coins that the program
//! shows, so that one fault does not hide the other requirements.

mod beginning;
mod computer;
mod end;
mod player;

use std::io;

use super::opening::pile_of;
use super::plan::GamePlan;
use super::record::{CoinRecord, Happening, LogEntry};
use super::sides::Names;
use super::trial;
use super::wording::CoinWording;
use crate::course::check::program::ProgramState;
use crate::course::check::talk::{Entrance, Reply, Run};
use crate::dialogue::Dice;
use crate::games::coins::{MOST_PER_MOVE, Side};

const MOST: i64 = MOST_PER_MOVE as i64;
/// A game with more entries than this in its log will never end.
const LONGEST_LOG: usize = 400;

struct Referee<'a> {
    entrance: Entrance<'a>,
    wording: &'a CoinWording,
    run: Run<'a>,
    /// How many coins are left. The game has stopped if there are none.
    coins: i64,
    /// Whether the program has borne that count out, or never shows one.
    is_count_sure: bool,
    /// The number of coins that was entered.
    entered: Option<i64>,
    /// A program that draws its screen anew repeats the computer's latest take.
    latest_take: Option<i64>,
    had_invalid_move: bool,
    names: Names,
    log: Vec<LogEntry>,
}

/// `None` if the program does not take the plan's number of coins.
pub fn play(
    plan: &GamePlan,
    entrance: Entrance,
    wording: &CoinWording,
    seed: u64,
) -> io::Result<Option<CoinRecord>> {
    let mut run = plan.way.walk(entrance.program, seed)?;
    trial::go_on(entrance, &mut run);
    // Unless both sides were seen to begin, the opening may hold a move that we cannot read.
    run.transcript.is_doubtful |= plan.may_hide_a_move && wording.rests.is_empty();
    let pile = pile_of(&plan.way);
    let mut referee = Referee {
        entrance,
        wording,
        run,
        coins: 0,
        is_count_sure: true,
        entered: pile.map(i64::from),
        latest_take: None,
        had_invalid_move: false,
        names: Names::default(),
        log: Vec::new(),
    };
    if pile.is_some_and(|pile| referee.has_declined(pile, &plan.usual_opening)) {
        return Ok(None);
    }
    let mut dice = Dice::seeded(seed);
    let began = referee.begin(plan.first, &mut dice);
    while referee.coins > 0 && referee.log.len() < LONGEST_LOG {
        for line in plan.invalid_moves(referee.coins) {
            referee.try_invalid(&line);
        }
        // If a valid move is refused, another one keeps the game going.
        let mut takes = plan.tactic.takes(referee.coins, &mut dice).into_iter();
        if !takes.any(|take| referee.take(take)) {
            break;
        }
    }
    Ok(Some(CoinRecord {
        pile,
        chosen: plan.first,
        began,
        is_greedy: plan.is_greedy,
        log: referee.log,
        names: referee.names,
        transcript: referee.run.transcript,
    }))
}

impl Referee<'_> {
    fn note(&mut self, happening: Happening) {
        self.log.push(LogEntry {
            happening,
            length: self.run.length(),
            follows_invalid_move: self.had_invalid_move,
        });
    }

    fn stop(&mut self, happening: Happening) {
        self.note(happening);
        self.coins = 0;
    }

    fn note_names(&mut self, reply: &Reply) {
        let take = self.wording.takes.number_in(reply);
        self.names
            .learn(reply, take.map(|number| &number.spot.shape));
    }

    fn is_over(&self) -> bool {
        trial::is_over(self.entrance, &self.run)
    }

    /// An exception ends a program with an exit code, but so does a `void main`.
    fn has_broken_down(&self) -> bool {
        let has_error = matches!(self.run.state(), ProgramState::Exited(1..));
        self.run.has_broken_down() || has_error && !self.names_a_winner(&self.run.reply())
    }

    fn winner_in(&self, reply: &Reply) -> Option<Side> {
        let mut news = self.wording.news_in(reply);
        news.find_map(|sentence| self.names.winner_in(sentence))
    }

    fn names_a_winner(&self, reply: &Reply) -> bool {
        self.winner_in(reply).is_some()
    }
}
