//! Plays one coin game against a student's program, and keeps the true count.

use super::reading::is_legal;
use super::requirements::{MOVES, PILE, REFUSALS, WINNER};
use super::sides::Names;
use super::text;
use super::trial::is_over;
use super::wording::Wording;
use crate::course::check::talk::{Reply, Run, Table};
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;
use crate::games::coins::{MOST_PER_MOVE, Side, winning_move};

/// What ends a game before its last coin.
pub struct Stop {
    pub requirement: Requirement,
    pub finding: Finding,
}

/// Who has taken the last coin.
#[derive(Clone, Copy)]
pub struct LastCoin {
    pub winner: Side,
    /// Whether the program has told the last move, or only one was possible.
    pub is_sure: bool,
}

pub struct Game<'a> {
    pub table: Table<'a>,
    pub wording: &'a Wording,
    pub run: Run<'a>,
    /// How many are really left.
    pub coins: i64,
    pub names: Names,
    pub last_coin: Option<LastCoin>,
    /// Whether the computer had a winning move, and made another.
    pub missed_a_win: bool,
}

impl<'a> Game<'a> {
    /// `run` has been through the opening.
    pub fn new(table: Table<'a>, wording: &'a Wording, run: Run<'a>) -> Self {
        Self {
            table,
            wording,
            run,
            coins: 0,
            names: Names::default(),
            last_coin: None,
            missed_a_win: false,
        }
    }

    /// Reads the opening of a game for which `entered` coins were typed, and returns who began.
    /// After a fault in the number of coins, [`Self::coins`] is the number that the program shows.
    pub fn begin(&mut self, entered: Option<i64>, chosen: Option<Side>) -> Result<Side, Stop> {
        self.check_health(PILE)?;
        let opening = Reply::of(&self.run.output_since(0));
        // A table that lists the computer's latest move shows a 0 before the first.
        let is_move = |&take: &i64| take != 0 || chosen == Some(Side::Computer);
        let take = self.wording.first_take_in(&self.run).filter(is_move);
        self.note_names(&opening);
        let rest = self.wording.rest_in(&opening);
        let Some(entered) = entered.or(rest.map(|rest| rest + take.unwrap_or(0))) else {
            return Err(self.lost(MOVES, text::pile_not_found()));
        };
        self.coins = entered;
        if is_over(self.table, &self.run) {
            // The program has moved for the player, or the computer has taken all.
            if chosen == Some(Side::Player) && take.is_none() {
                return self.end(Side::Player, false).map(|()| Side::Player);
            }
            return self.finish(&opening).map(|()| Side::Computer);
        }
        let shown_take = rest.map(|rest| entered - rest);
        let is_another_pile = match (take, shown_take) {
            (Some(take), Some(shown)) => shown != take && shown != 0,
            (None, Some(shown)) => !is_legal(shown) && shown != 0,
            (_, None) => false,
        };
        if let Some(rest) = rest.filter(|_| is_another_pile) {
            self.coins = rest;
            return Err(self.fault(PILE, text::expected_coins(entered - take.unwrap_or(0))));
        }
        match take.or(shown_take.filter(|&shown| shown != 0)) {
            Some(take) => self.computer_takes(take, &opening).map(|()| Side::Computer),
            None => Ok(Side::Player),
        }
    }

    /// Makes a legal move, and follows the computer's.
    pub fn take(&mut self, take: i64) -> Result<(), Stop> {
        let before = self.coins;
        self.run.say(&take.to_string());
        self.go_on();
        self.check_health(MOVES)?;
        self.coins -= take;
        let reply = self.run.reply();
        if self.coins > 0 {
            self.note_names(&reply);
        }
        if is_over(self.table, &self.run) || self.coins == 0 && self.may_be_the_end(&reply) {
            return self.finish(&reply);
        }
        let told = self.wording.take_in(&reply);
        let rest = self.wording.rest_in(&reply);
        if told.is_none() && (rest == Some(before) || rest.is_none() && self.is_refusal(&reply)) {
            return Err(self.fault(REFUSALS, text::expected_acceptance(take, before)));
        } else if self.coins == 0 {
            return Err(self.fault(WINNER, text::expected_winner(Side::Player)));
        }
        // The rest that is shown may be the one after the player's move.
        let shown = rest
            .map(|rest| self.coins - rest)
            .filter(|&shown| shown != 0);
        match (told, shown) {
            (Some(told), Some(shown)) if told != shown && is_legal(told) => {
                Err(self.fault(MOVES, text::expected_coins(self.coins - told)))
            }
            (Some(take), _) | (None, Some(take)) => self.computer_takes(take, &reply),
            (None, None) if rest.is_some() && !self.wording.has_news(&reply) => {
                self.computer_takes(0, &reply)
            }
            (None, None) => {
                let likely = self.wording.likely_take(&reply, self.coins);
                let take = likely.ok_or_else(|| self.lost(MOVES, text::move_not_found()))?;
                self.run.is_doubtful = true;
                self.computer_takes(take, &reply)
            }
        }
    }

    /// Which side is "Spieler 1" may depend on who has begun.
    fn note_names(&mut self, reply: &Reply) {
        if let Some(take) = self.wording.told_take(reply) {
            self.names.note_take(&take.sentence.words);
        }
        if self.table.asks_for_a_move(&self.run) {
            self.names.note_prompt(&self.run.question().last_line);
        }
    }

    pub fn go_on(&mut self) {
        let table = self.table;
        table.go_on(&mut self.run, |run| is_over(table, run));
    }

    /// Whether a move that is surely invalid gets the same `reply`.
    fn is_refusal(&mut self, reply: &Reply) -> bool {
        self.run.try_out("9");
        !reply.is_empty() && self.run.reply().shapes().eq(reply.shapes())
    }

    fn computer_takes(&mut self, take: i64, reply: &Reply) -> Result<(), Stop> {
        self.check_take(take)?;
        let best = u32::try_from(self.coins).ok().and_then(winning_move);
        self.missed_a_win |= best.is_some_and(|best| i64::from(best) != take);
        self.coins -= take;
        if self.coins > 0 {
            return Ok(());
        } else if !self.may_be_the_end(reply) {
            return Err(self.fault(WINNER, text::expected_winner(Side::Computer)));
        }
        self.end(Side::Computer, true)
    }

    fn check_take(&self, take: i64) -> Result<(), Stop> {
        if is_legal(take) && take <= self.coins {
            return Ok(());
        }
        let most = self.coins.min(MOST_PER_MOVE.into());
        Err(self.fault(MOVES, text::expected_legal_move(self.coins, most, take)))
    }

    /// The game is over after the player's move. Works out who took the last coin.
    fn finish(&mut self, reply: &Reply) -> Result<(), Stop> {
        if self.coins == 0 {
            return self.end(Side::Player, true);
        }
        let shown = self.wording.rest_in(reply).map(|rest| self.coins - rest);
        // The rest may be 0 because the program has made the player's last move too.
        let shown = shown.filter(|&shown| shown != 0 && shown != self.coins);
        let told = self.wording.take_in(reply);
        let take = told.or(shown).or((self.coins == 1).then_some(1));
        if let Some(take) = take {
            self.check_take(take)?;
        }
        let most = i64::from(MOST_PER_MOVE);
        match take.map(|take| self.coins - take) {
            Some(0) => self.end(Side::Computer, true),
            // A program may spare the player a last move that is obvious.
            Some(left) if left <= most => self.end(Side::Player, true),
            None if self.coins <= most => self.end(Side::Computer, false),
            None if self.coins == most + 1 => self.end(Side::Player, false),
            left => {
                // A computer that sees its defeat may resign, and an open question may ask for a move.
                let has_resigned = self.winner_in(reply) == Some(Side::Player) && take.is_none();
                let may_go_on = self.run.is_waiting() && !self.run.question().is_choice();
                self.run.is_doubtful |= has_resigned || may_go_on;
                Err(self.fault(
                    WINNER,
                    text::expected_play_to_go_on(left.unwrap_or(self.coins)),
                ))
            }
        }
    }

    fn end(&mut self, winner: Side, is_sure: bool) -> Result<(), Stop> {
        self.coins = 0;
        self.last_coin = Some(LastCoin { winner, is_sure });
        Ok(())
    }

    /// After the last coin, only the question for another move shows that the game goes on.
    fn may_be_the_end(&self, reply: &Reply) -> bool {
        !self.table.asks_for_a_move(&self.run) || self.names_a_winner(reply)
    }

    fn winner_in(&self, reply: &Reply) -> Option<Side> {
        let mut news = reply
            .sentences
            .iter()
            .filter(|sentence| self.wording.is_news(sentence));
        news.find_map(|sentence| self.names.winner_in(sentence))
    }

    pub fn names_a_winner(&self, reply: &Reply) -> bool {
        self.winner_in(reply).is_some()
    }

    pub fn check_health(&self, requirement: Requirement) -> Result<(), Stop> {
        match self.run.breakdown() {
            Some(finding) => Err(Stop {
                requirement,
                finding,
            }),
            None => Ok(()),
        }
    }

    pub fn fault(&self, requirement: Requirement, expected: Text) -> Stop {
        let finding = self.run.fault((requirement.wording)(), expected);
        Stop {
            requirement,
            finding,
        }
    }

    pub fn lost(&self, requirement: Requirement, reason: Text) -> Stop {
        let finding = self.run.lost(reason);
        Stop {
            requirement,
            finding,
        }
    }
}
