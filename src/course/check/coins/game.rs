//! Plays one coin game, keeps the true count, and writes down what happens. It judges nothing.
//!
//! After a slip of the program's, the game goes on with the coins that the program
//! shows, so that one fault does not hide the other requirements.

use std::io;

use super::opening::{MORE_COINS, pile_of};
use super::plan::GamePlan;
use super::record::{CoinRecord, Happening, LastCoin, LogEntry, TypedMove};
use super::sides::Names;
use super::trial::{self, asks_an_earlier_question};
use super::wording::{CoinWording, Told};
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
    if referee.has_declined(pile, &plan.usual_opening) {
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

// The opening
impl Referee<'_> {
    /// A program may ask again, end, or put a number of its own in the place of an unusual one.
    fn has_declined(&self, pile: Option<u32>, usual_opening: &Reply) -> bool {
        let (Some(pile), Some(usual)) = (pile, pile_of(self.entrance.way)) else {
            return false;
        };
        let opening = Reply::of(&self.run.output_since(0));
        let Told { take, rest } = self.wording.read_opening(&self.run, self.entered);
        if pile == usual || matches!(self.run.state(), ProgramState::Crashed(_)) {
            false
        } else if self.is_over() {
            take.is_none() || !self.names_a_winner(&opening)
        } else if (usual..=usual + MORE_COINS).contains(&pile) {
            !self.wording.is_a_moves_prompt(&self.run.question)
        } else {
            let shows_another = rest
                .is_some_and(|rest| ![0, take.unwrap_or(0)].contains(&(i64::from(pile) - rest)));
            let is_complete = opening.sentences.len() >= usual_opening.sentences.len();
            shows_another
                || !is_complete
                || self.wording.has_news(&opening)
                || asks_an_earlier_question(self.entrance, &self.run)
        }
    }

    /// Reads the opening, and returns who has begun.
    fn begin(&mut self, chosen: Option<Side>, dice: &mut Dice) -> Side {
        let Told { take, rest } = self.wording.read_opening(&self.run, self.entered);
        let reply = self.run.reply();
        // A take of 0 is a move only if the computer had to make one.
        let take = take.or(self
            .wording
            .read(&reply)
            .take
            .filter(|_| chosen == Some(Side::Computer)));
        self.note_names(&reply);
        self.latest_take = take;
        self.is_count_sure = rest.is_some() || self.wording.rests.is_empty();
        let hidden_pile = self.wording.fixed_pile.filter(|_| rest.is_none());
        match (self.entered.or(hidden_pile), rest) {
            _ if self.has_broken_down() => self.stop(Happening::BrokeDown(None)),
            (Some(pile), Some(rest)) if rest != pile && rest != pile - take.unwrap_or(0) => {
                let expected = pile - take.unwrap_or(0);
                self.note(Happening::OtherPile { expected });
                self.begin_with_shown(rest, take);
            }
            (Some(pile), _) => {
                self.coins = pile;
                match take {
                    Some(_) if self.is_over() => self.finish(take, reply),
                    Some(take) => self.computer_takes(take, reply),
                    None => {}
                }
            }
            (None, Some(rest)) => self.begin_with_shown(rest, take),
            // The first move is made blindly, and the reply to it shows the coins.
            (None, None) => self.coins = 20 + dice.below(4) as i64,
        }
        if take.is_some() {
            Side::Computer
        } else {
            Side::Player
        }
    }

    /// The coins that are shown may be those from before the computer's first `take`.
    fn begin_with_shown(&mut self, rest: i64, take: Option<i64>) {
        self.coins = rest;
        self.entered = None;
        self.is_count_sure = take.is_none();
    }
}

// The player's moves
impl Referee<'_> {
    fn type_move(&mut self, line: &str) -> (TypedMove, Reply) {
        let typed = TypedMove {
            line: line.to_owned(),
            of: self.coins,
            was_offered: self.run.question.offers().iter().any(|offer| offer == line),
        };
        match typed.is_valid() {
            true => self.run.say(line),
            false => self.run.try_out(line),
        }
        trial::go_on(self.entrance, &mut self.run);
        (typed, self.run.reply())
    }

    fn try_invalid(&mut self, line: &str) {
        if self.coins <= 0 || !self.is_count_sure && self.wording.takes.is_empty() {
            return;
        }
        let (typed, reply) = self.type_move(line);
        let Told { take, rest } = self.wording.read(&reply);
        // A program may echo the move in the very words in which it tells its own.
        let take = take.filter(|_| take != typed.take());
        let has_moved = match rest {
            Some(rest) if self.is_count_sure && rest != self.coins => true,
            Some(_) => take.is_some() && take != self.latest_take,
            None => take.is_some(),
        };
        let takes_all =
            typed.take().is_some_and(|take| take >= self.coins) && self.names_a_winner(&reply);
        if self.run.has_broken_down() {
            self.stop(Happening::BrokeDown(Some(typed)));
        } else if has_moved || takes_all {
            self.stop(Happening::Accepted(typed));
        } else if self.is_over() {
            self.stop(Happening::Quit(typed));
        } else {
            self.note(Happening::Refused(typed));
        }
        self.had_invalid_move = true;
    }

    /// Makes a valid move, and follows the computer's. Returns whether the move was accepted.
    fn take(&mut self, take: i64) -> bool {
        let (typed, reply) = self.type_move(&take.to_string());
        let told = self.wording.read(&reply);
        let may_be_the_end = self.coins - take - told.take.unwrap_or(0) <= MOST + 1;
        if self.run.has_broken_down() || self.has_broken_down() && !may_be_the_end {
            self.stop(Happening::BrokeDown(Some(typed)));
            return true;
        } else if self.is_refusal(&typed, told, &reply) {
            self.note(Happening::Refused(typed));
            return false;
        }
        self.note(Happening::Accepted(typed));
        self.coins -= take;
        if self.coins > 0 {
            self.note_names(&reply);
        }
        if self.coins == 0 {
            self.player_takes_the_last(take, told, reply);
        } else if self.is_over() {
            // The rest may be 0 because the program has made the player's last move too.
            let shown = told.rest.filter(|&rest| rest != 0 && rest != self.coins);
            self.finish(told.take.or(shown.map(|rest| self.coins - rest)), reply);
        } else if self.is_count_sure {
            self.follow_the_computer(told, reply);
        } else {
            self.take_up_the_count(told, reply);
        }
        self.latest_take = told.take;
        true
    }

    /// A refusal shows the same coins again. If it shows nothing, it repeats itself.
    fn is_refusal(&mut self, typed: &TypedMove, told: Told, reply: &Reply) -> bool {
        if self.is_over() {
            return false;
        } else if let Some(rest) = told.rest {
            let is_no_new_take = told.take.is_none() || told.take == self.latest_take;
            return self.is_count_sure && rest == self.coins && is_no_new_take;
        }
        let left = self.coins - typed.take().unwrap_or(0);
        let may_have_ended = left == 0 && !self.wording.is_a_moves_prompt(&self.run.question);
        if told.take.is_some() || may_have_ended || self.wording.likely_take(reply, left).is_some()
        {
            return false;
        }
        self.run.try_out(&typed.line);
        self.run.is_waiting() && self.run.reply().texts().eq(reply.texts())
    }

    fn player_takes_the_last(&mut self, take: i64, told: Told, reply: Reply) {
        let is_own_move =
            |told: &i64| ![Some(0), Some(take), self.latest_take].contains(&Some(*told));
        if let Some(take) = told.take.filter(is_own_move) {
            self.note(Happening::ComputerTook { take, of: 0 });
        }
        self.last_coin_goes_to(Side::Player, reply);
    }
}

// The computer's moves
impl Referee<'_> {
    fn follow_the_computer(&mut self, told: Told, reply: Reply) {
        // A rest that has not fallen may be the one after the player's move.
        let shown_take = told
            .rest
            .map(|rest| self.coins - rest)
            .filter(|&take| take != 0);
        let has_passed =
            told.rest.is_some() && (self.coins > MOST + 1 || !self.wording.has_news(&reply));
        match (told.take, shown_take) {
            (Some(take), Some(shown)) if take != shown => {
                let (of, expected) = (self.coins, self.coins - take);
                self.note(Happening::ComputerTook { take, of });
                self.note(Happening::Miscounted { expected });
                self.coins -= shown;
            }
            (Some(take), _) | (None, Some(take)) => self.computer_takes(take, reply),
            (None, None) => match self.wording.likely_take(&reply, self.coins) {
                Some(take) => {
                    self.run.transcript.is_doubtful = true;
                    self.computer_takes(take, reply);
                }
                None if has_passed => self.computer_takes(0, reply),
                None => self.stop(Happening::Unread),
            },
        }
    }

    /// Reads the first reply that shows the coins. They may not be those that were entered.
    fn take_up_the_count(&mut self, told: Told, reply: Reply) {
        let Some(rest) = told.rest else {
            return self.follow_the_computer(told, reply);
        };
        self.is_count_sure = true;
        let shown_take = self.coins - rest;
        let is_as_entered = told
            .take
            .map_or((0..=MOST + 1).contains(&shown_take), |take| {
                take == shown_take
            });
        if self.entered.is_some() && is_as_entered {
            return self.follow_the_computer(told, reply);
        } else if self.entered.is_some() {
            // So few coins may have gone in a first move that we could not read.
            self.run.transcript.is_doubtful |= (1..=2 * MOST).contains(&shown_take);
            let expected = self.coins - told.take.unwrap_or(1);
            self.note(Happening::OtherPile { expected });
        }
        self.coins = rest;
    }

    fn computer_takes(&mut self, take: i64, reply: Reply) {
        let of = self.coins;
        self.note(Happening::ComputerTook { take, of });
        self.coins -= take;
        if self.coins == 0 {
            self.last_coin_goes_to(Side::Computer, reply);
        }
    }
}

// The end
impl Referee<'_> {
    /// The game is over although the player has left coins. Works out who took the last one.
    fn finish(&mut self, take: Option<i64>, reply: Reply) {
        let of = self.coins;
        let take = take.or((of == 1).then_some(1));
        if let Some(take) = take {
            self.note(Happening::ComputerTook { take, of });
        }
        let (winner, is_sure) = match take.map(|take| of - take) {
            Some(..=0) => (Side::Computer, true),
            // A program may spare the player a last move that is obvious.
            Some(..=MOST) => (Side::Player, true),
            None if of <= MOST => (Side::Computer, false),
            None if of == MOST + 1 => (Side::Player, false),
            left => {
                // A computer that sees its defeat may resign, and an open question may ask for a move.
                let has_resigned = self.winner_in(&reply) == Some(Side::Player);
                let may_go_on = self.run.is_waiting() && !self.run.question.is_choice();
                self.run.transcript.is_doubtful |= has_resigned || may_go_on || !self.is_count_sure;
                let left = left.unwrap_or(of);
                return self.stop(Happening::EndedEarly { left });
            }
        };
        self.end(winner, is_sure, reply);
    }

    /// After the last coin, only the question for another move shows that the game goes on.
    fn last_coin_goes_to(&mut self, winner: Side, reply: Reply) {
        let may_ask_something_else = self.entrance.is_ambiguous() && self.wording.has_news(&reply);
        let asks_for_a_move = self.entrance.is_asked_by(&self.run) && !may_ask_something_else;
        if asks_for_a_move && !self.names_a_winner(&reply) {
            self.stop(Happening::WentOn { winner });
        } else {
            self.end(winner, true, reply);
        }
    }

    fn end(&mut self, winner: Side, is_sure: bool, last_words: Reply) {
        // Last words before an error may be the error's.
        let is_sure = is_sure && !self.has_broken_down();
        self.stop(Happening::Ended(LastCoin {
            winner,
            is_sure,
            last_words,
        }));
    }
}

// Helpers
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
