//! Types the player's moves, and tells whether the program has made them.

use super::{MOST, Referee};
use crate::course::check::coins::record::{Happening, TypedMove};
use crate::course::check::coins::trial;
use crate::course::check::coins::wording::Told;
use crate::course::check::talk::Reply;
use crate::games::coins::Side;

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

    pub(super) fn try_invalid(&mut self, line: &str) {
        if self.coins <= 0 || !self.is_count_sure && self.wording.takes.is_empty() {
            return;
        }
        let (typed, reply) = self.type_move(line);
        let Told { take, rest } = self.wording.read(&reply);
        // A program may echo the move in the very words in which it tells its own.
        let take = take.filter(|_| take != typed.take());
        let is_new_take = take.is_some() && take != self.latest_take;
        let has_moved = match rest {
            // The computer's take can make up for a negative one.
            Some(rest) if self.is_count_sure => {
                rest != self.coins || is_new_take && line.starts_with('-')
            }
            Some(_) => is_new_take,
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
    pub(super) fn take(&mut self, take: i64) -> bool {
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
