//! `geheimcode` outside an exam: the game, with a history, tips and a review.

use super::super::candidates::Candidates;
use super::super::notation::Notation;
use super::super::rules::{Board, Clue, Code, Symbols};
use super::super::search;
use super::super::solver::Strategy;
use super::advice::Advice;
use super::board_keys::BoardKeys;
use super::knowledge::{Guesser, Knowledge, MOST_CLUES};
use super::{CODE, Resources, SecretGame, text};
use crate::dialogue::input::{self, HISTORY, REVIEW, TIP};
use crate::dialogue::{Dialogue, Dice, Keys, Refusal, Screen, Started, Step, Text, WorkResult};
use crate::games::Shared;
use crate::job::{Cost, Job};

struct CoachedGame {
    game: SecretGame,
    board: Board,
    symbols: Symbols,
    secret: Code,
    /// The first guesses with their answers, up to [`MOST_CLUES`].
    moves: Vec<Clue>,
    /// This is `None` on a board that is too large for advice.
    knowledge: Option<Knowledge>,
    resources: Resources,
    wants_review: bool,
    /// The game has ended, and is kept only for its review.
    is_over: bool,
    pending: Option<Coaching>,
}

enum Coaching {
    History,
    Tip,
    Review,
}

pub fn start(keys: &Keys, shared: &Shared) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let notation = Notation {
        board,
        symbols: &symbols,
    };
    let fixed = keys.parse(CODE, |typed| {
        notation
            .secret(typed)
            .map_err(|fault| fault.reason(notation))
    })?;
    let mut dice = keys.dice()?;
    // A code is drawn even if one is given, so that `code=` leaves a seed's tips as they are.
    let drawn = board.random_code(&mut dice);
    let secret = fixed.unwrap_or(drawn);
    let game = CoachedGame {
        game: SecretGame::new(board, symbols.clone(), secret),
        board,
        secret,
        moves: Vec::new(),
        knowledge: blank_knowledge(board, &symbols, dice, &shared.mastermind),
        symbols,
        resources: shared.mastermind.clone(),
        is_over: false,
        wants_review: keys.flag(REVIEW)?.unwrap_or(false),
        pending: None,
    };
    if game.wants_review {
        game.cost_of_advice()?;
    }
    Ok(Box::new(game))
}

fn blank_knowledge(
    board: Board,
    symbols: &Symbols,
    dice: Dice,
    resources: &Resources,
) -> Option<Knowledge> {
    let candidates = Candidates::new(board, &resources.memory)?;
    let guesser = Guesser {
        prescribed: Default::default(),
        strategy: Strategy::Minimax,
        dice,
        resources: resources.clone(),
    };
    Some(Knowledge::new(board, symbols.clone(), candidates, guesser))
}

impl CoachedGame {
    /// Refuses advice on a board that is too large for it.
    fn cost_of_advice(&self) -> Result<Cost, Refusal> {
        let Some(knowledge) = &self.knowledge else {
            let most_places = search::most_places(self.board);
            return Err(Refusal::Unavailable(text::too_large(
                self.board.colours,
                most_places,
            )));
        };
        Ok(Advice::cost(knowledge))
    }

    fn cost_of_history(&self) -> Cost {
        Cost::reply(text::longest_history(
            self.moves.len(),
            self.board,
            &self.symbols,
        ))
    }

    fn record(&mut self, guess: Code) {
        if self.moves.len() == MOST_CLUES {
            return;
        }
        let answer = self.board.answer(&guess, &self.secret);
        let played = Clue::Move { guess, answer };
        self.moves.push(played);
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.add(played);
        }
    }

    fn compute(&mut self, cost: Cost, computation: Coaching) -> Step {
        self.pending = Some(computation);
        Step::compute(cost)
    }

    fn tip(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let knowledge = self.knowledge.as_mut().expect("advice was not refused");
        let count = knowledge.update(true, job)?;
        let advice = Advice::on(knowledge, job)?;
        let parts = advice.parts(&advice.best, self.board, job)?;
        out.say(text::still_possible(text::count(count)));
        out.say(text::tip(&knowledge.show(&advice.best), parts.largest()));
        Ok(Step::Ask)
    }

    /// Plays the game again from its start, and compares each guess with the best one.
    fn review(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let knowledge = self.knowledge.as_mut().expect("advice was not refused");
        out.say(text::review_heading());
        knowledge.clear();
        knowledge.update(true, job)?;
        for (number, &played) in (1..).zip(&self.moves) {
            let Clue::Move { guess, .. } = played else {
                continue;
            };
            let advice = Advice::on(knowledge, job)?;
            let best_parts = advice.parts(&advice.best, self.board, job)?;
            let left_by_best = best_parts.behind(self.board.answer(&advice.best, &self.secret));
            let possible = if knowledge.allows(&guess) {
                text::could_be_right()
            } else {
                text::could_not_be_right()
            };
            knowledge.add(played);
            let left = text::count(knowledge.update(true, job)?);
            out.say(text::reviewed(
                number,
                &knowledge.show(&guess),
                possible,
                left,
            ));
            let best = knowledge.show(&advice.best);
            out.say(text::would_have_left(
                &best,
                left_by_best,
                best_parts.largest(),
            ));
        }
        Ok(Step::Done)
    }

    fn play(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let step = self.game.answer(line, out)?;
        if self.is_move(line) {
            let (guess, _) = self.game.last_move();
            self.record(guess);
        }
        if !matches!(step, Step::Done) || !self.wants_review {
            return Ok(step);
        }
        self.begin_review()
    }

    fn begin_review(&mut self) -> Result<Step, Refusal> {
        // A review gives advice once for each move, in two lines.
        const MOST_MOVES_OF_A_BRIEF_REVIEW: usize = 20;
        let mut cost = self.cost_of_advice()? + self.cost_of_history();
        cost.is_brief &= self.moves.len() <= MOST_MOVES_OF_A_BRIEF_REVIEW;
        Ok(self.compute(cost, Coaching::Review))
    }
}

impl Dialogue for CoachedGame {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        if self.is_over {
            self.begin_review()
        } else {
            Ok(Step::Ask)
        }
    }

    fn prompt(&self) -> Option<Text> {
        self.game.prompt()
    }

    fn help(&self) -> Option<Text> {
        Some(text::at_guess(text::codes(
            self.board.guesses(),
            &self.symbols,
        )))
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let is_command = |word| input::is(line, word) && !self.is_move(line);
        if is_command(HISTORY) {
            Ok(self.compute(self.cost_of_history(), Coaching::History))
        } else if is_command(TIP) {
            Ok(self.compute(self.cost_of_advice()?, Coaching::Tip))
        } else if is_command(REVIEW) {
            self.cost_of_advice()?;
            self.wants_review = true;
            out.say(text::review_follows());
            Ok(Step::Ask)
        } else {
            self.play(line, out)
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        match self.pending.take() {
            Some(Coaching::History) => out.say(text::history(&self.moves, &self.symbols)),
            Some(Coaching::Tip) => return self.tip(job, out),
            Some(Coaching::Review) => return self.review(job, out),
            None => {}
        }
        Ok(Step::Ask)
    }

    fn is_move(&self, line: &str) -> bool {
        self.game.is_move(line)
    }

    fn into_review(mut self: Box<Self>) -> Option<Box<dyn Dialogue>> {
        // The old knowledge may hold a strike table, and this gives it back.
        let dice = Dice::seeded(0);
        self.knowledge = blank_knowledge(self.board, &self.symbols, dice, &self.resources);
        self.is_over = true;
        Some(self)
    }
}
