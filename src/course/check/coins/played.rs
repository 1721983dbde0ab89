//! Carries out one plan, and keeps what came of it.

use std::io;

use super::game::{Game, Stop};
use super::invalid::{self, Refusal};
use super::opening::{MORE_COINS, pile_of};
use super::plan::Plan;
use super::requirements::{FIRST, PILE};
use super::text;

use super::wording::Wording;
use crate::course::check::talk::{Reply, Table};
use crate::dialogue::{Dice, Text};
use crate::games::coins::MOST_PER_MOVE;

pub struct Played<'a> {
    pub game: Game<'a>,
    pub pile: Option<u32>,
    pub stops: Vec<Stop>,
    pub had_invalid_moves: bool,
    pub remark: Option<Text>,
}

impl<'a> Played<'a> {
    /// `None` if the program does not take the plan's number of coins.
    pub fn by(plan: &Plan, table: Table<'a>, wording: &'a Wording) -> io::Result<Option<Self>> {
        let mut played = Self {
            game: Game::new(table, wording, plan.way.walk(table.program)?),
            pile: pile_of(&plan.way),
            stops: Vec::new(),
            had_invalid_moves: false,
            remark: None,
        };
        // Unless both sides were seen to begin, the opening may hold a move that we cannot read.
        played.game.run.is_doubtful |= !plan.has_counterpart && !wording.knows_the_rest();
        played.game.go_on();
        if played.is_declined() {
            return Ok(None);
        }
        let stop = played.play(plan).err();
        // A computer may think for long about many coins.
        let is_slow = played.game.run.is_looping() && played.pile > pile_of(table.way);
        played.stops.extend(stop.filter(|_| !is_slow));
        played.game.run.stop();
        Ok(Some(played))
    }

    /// Whether the program has asked again, ended without a game, or named a number of its own.
    fn is_declined(&self) -> bool {
        let game = &self.game;
        let (Some(pile), Some(usual)) = (self.pile, pile_of(game.table.way)) else {
            return false;
        };
        let opening = Reply::of(&game.run.output_since(0));
        if pile == usual {
            return false;
        } else if !game.table.asks_for_a_move(&game.run) {
            let is_over_at_once = pile <= MOST_PER_MOVE && game.names_a_winner(&opening);
            return !is_over_at_once;
        }
        let is_near = (usual..=usual + MORE_COINS).contains(&pile);
        let shows_more = game.wording.rest_in(&opening) > Some(pile.into());
        let mut numbers = opening.numbers();
        !is_near && shows_more || numbers.any(|number| game.wording.is_news(number.sentence))
    }

    fn play(&mut self, plan: &Plan) -> Result<(), Stop> {
        self.begin(plan)?;
        let mut dice = Dice::seeded(plan.seed);
        while let Ok(coins @ 1..) = u32::try_from(self.game.coins) {
            let too_many = (coins + 1).to_string();
            let mut invalid_moves = plan.invalid_moves.to_vec();
            if plan.is_greedy && coins < MOST_PER_MOVE {
                invalid_moves.push(&too_many);
            }
            for line in invalid_moves {
                self.had_invalid_moves = true;
                if let Refusal::Quits(remark) = invalid::try_move(&mut self.game, line)? {
                    self.remark = remark;
                    return Ok(());
                }
            }
            let take = plan.tactic.choose(coins, &mut dice);
            self.game.take(take.into())?;
        }
        Ok(())
    }

    fn begin(&mut self, plan: &Plan) -> Result<(), Stop> {
        match (
            self.game.begin(self.pile.map(i64::from), plan.first),
            plan.first,
        ) {
            (Ok(began), Some(chosen)) if began != chosen => {
                // A third answer to who begins may leave it to chance.
                let mut questions = plan.way.steps.iter().map(|step| &step.question);
                self.game.run.is_doubtful |= questions.any(|question| question.offers().len() > 2);
                let expected = text::expected_same_first(chosen);
                self.stops.push(self.game.fault(FIRST, expected));
            }
            (Ok(_), _) => {}
            // The game goes on with the number that the program shows, unless that is absurd.
            (Err(stop), _) if stop.requirement == PILE && (1..100).contains(&self.game.coins) => {
                self.stops.push(stop);
            }
            (Err(stop), _) => return Err(stop),
        }
        Ok(())
    }
}
