//! Plays one coin game against a student's program, and keeps the true count.

use super::super::process::Program;
use super::super::report::Stop;
use super::super::run::Run;
use super::super::text;
use super::Requirement;
use super::reading::{self, Reading, Take};
use crate::dialogue::Text;
use crate::games::coins::{MOST_PER_MOVE, Side, winning_move};

/// With the requirement that is not met, unless the program is broken altogether.
pub type Fault = (Option<Requirement>, Stop);

pub struct Game {
    run: Run,
    /// How many are really left.
    pub coins: u32,
    /// Whether the computer had a winning move, and made another.
    pub missed_win: bool,
    /// Whether its last words were understood.
    pub named_winner: bool,
}

impl Game {
    /// Answers the two opening questions. `None` if the program does not take so many `coins`.
    pub fn start(program: Program, coins: u32, first: Side) -> Result<Option<Self>, Fault> {
        let run = Run::start(program).map_err(|stop| (None, stop))?;
        let mut game = Self {
            run,
            coins,
            missed_win: false,
            named_winner: false,
        };
        game.send(coins)?;
        let asked_first = game.run.reply().to_owned();
        let mut answers = reading::answers_to_begin(&asked_first, first).into_iter();
        if game.run.is_waiting() && answers.len() == 0 && coins <= MOST_PER_MOVE {
            return Ok(None);
        }
        loop {
            let Some(answer) = answers.next().filter(|_| game.run.is_waiting()) else {
                return Err(game.fault(Requirement::WhoBegins, text::expected_who_begins()));
            };
            game.send(answer)?;
            if !game.run.is_waiting() || !reading::repeats(&asked_first, game.run.reply()) {
                break;
            }
        }
        let said = reading::read(game.run.reply());
        let shows_other = !said.counts.is_empty() && !said.counts.contains(&coins.into());
        match first {
            Side::Player if !said.takes.is_empty() => {
                Err(game.fault(Requirement::WhoBegins, text::expected_player_first()))
            }
            Side::Player if shows_other || !game.run.is_waiting() => {
                Err(game.fault(Requirement::Count, text::expected_coins(coins)))
            }
            Side::Player => Ok(Some(game)),
            Side::Computer
                if said.takes.is_empty()
                    && said.counts.iter().all(|&count| count == i64::from(coins))
                    && game.run.is_waiting()
                    && said.winner.is_none() =>
            {
                Err(game.fault(Requirement::WhoBegins, text::expected_computer_first()))
            }
            Side::Computer => game.follow_computer(&said).map(|()| Some(game)),
        }
    }

    /// Tries a move that the program must refuse.
    pub fn cheat(&mut self, take: i64) -> Result<(), Fault> {
        self.send(take)?;
        let said = reading::read(self.run.reply());
        let same_count = said.counts.is_empty() || said.counts.contains(&self.coins.into());
        if self.run.is_waiting() && said.takes.is_empty() && said.winner.is_none() && same_count {
            return Ok(());
        }
        Err(self.fault(
            Requirement::Refusals,
            text::expected_refusal(take, self.coins),
        ))
    }

    /// Makes a legal move, and follows the computer's.
    pub fn take(&mut self, take: u32) -> Result<(), Fault> {
        self.send(take)?;
        let (said, before) = (reading::read(self.run.reply()), self.coins);
        self.coins -= take;
        let unmoved = said.counts.iter().all(|&count| count == i64::from(before));
        if self.run.is_waiting() && said.takes.is_empty() && said.winner.is_none() && unmoved {
            Err(self.fault(
                Requirement::Refusals,
                text::expected_acceptance(take, before),
            ))
        } else if self.coins == 0 && !said.takes.is_empty() {
            Err(self.fault(Requirement::Winner, text::expected_player_wins()))
        } else if self.coins == 0 {
            self.expect_winner(&said, Side::Player)
        } else {
            self.follow_computer(&said)
        }
    }

    fn follow_computer(&mut self, said: &Reading) -> Result<(), Fault> {
        let before = i64::from(self.coins);
        let take = match (&said.takes[..], said.counts.last()) {
            // It may say "I take 2" and then "Computer took 2".
            ([.., Take::Coins(take)], _) => *take,
            ([.., Take::TheRest], _) => before,
            ([], Some(left))
                if *left != before || self.run.is_waiting() && said.winner.is_none() =>
            {
                before - left
            }
            ([], _)
                if (said.winner.is_some() || !self.run.is_waiting())
                    && self.coins <= MOST_PER_MOVE =>
            {
                before
            }
            ([], _) => {
                return Err(self.fault(
                    Requirement::Winner,
                    text::expected_play_to_go_on(self.coins),
                ));
            }
        };
        let most = self.coins.min(MOST_PER_MOVE);
        if !(1..=most.into()).contains(&take) {
            return Err(self.fault(
                Requirement::LegalMoves,
                text::expected_legal_move(self.coins, most, take),
            ));
        }
        if winning_move(self.coins).is_some_and(|best| i64::from(best) != take) {
            self.missed_win = true;
        }
        self.coins -= take as u32;
        if self.coins == 0 {
            self.expect_winner(said, Side::Computer)
        } else if !self.run.is_waiting() {
            Err(self.fault(
                Requirement::Winner,
                text::expected_play_to_go_on(self.coins),
            ))
        } else if said.counts.iter().any(|&count| count != before)
            && !said.counts.contains(&self.coins.into())
        {
            Err(self.fault(Requirement::Count, text::expected_coins(self.coins)))
        } else {
            Ok(())
        }
    }

    fn expect_winner(&mut self, said: &Reading, side: Side) -> Result<(), Fault> {
        self.named_winner = said.winner.is_some();
        let has_ended = !self.run.is_waiting() || reading::offers_a_choice(self.run.reply());
        match side {
            _ if said.winner == Some(side) && !said.names_both => Ok(()),
            // Words that we do not understand are no evidence.
            _ if said.winner.is_none() && said.says_more && has_ended => Ok(()),
            Side::Player => Err(self.fault(Requirement::Winner, text::expected_player_wins())),
            Side::Computer => Err(self.fault(Requirement::Winner, text::expected_computer_wins())),
        }
    }

    fn send(&mut self, line: impl ToString) -> Result<(), Fault> {
        self.run.send(line).map_err(|stop| (None, stop))
    }

    fn fault(&self, requirement: Requirement, expected: Text) -> Fault {
        (
            Some(requirement),
            self.run.fail(requirement.text(), expected),
        )
    }
}
