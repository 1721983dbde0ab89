//! The four board questions that open the breaker and the assistant.

use super::super::candidates::Candidates;
use super::super::notation::colour_name;
use super::super::rules::{Board, MOST_COLOURS, MOST_PLACES, Symbols};
use super::super::search;
use super::super::solver::Strategy;
use super::board_keys::BoardKeys;
use super::knowledge::{Guesser, Knowledge};
use super::{MOVES, Resources, strategy_keys, text};
use crate::dialogue::{Dialogue, Dice, Keys, Refusal, Screen, Started, Step, Text, input};
use crate::games::Shared;

/// Starts the game that follows the questions.
type Sequel = fn(Knowledge) -> Box<dyn Dialogue>;

pub struct BoardQuestions {
    board: BoardKeys,
    strategy: Strategy,
    /// This is `zuege=` as it was typed, because only the finished board gives it a meaning.
    moves: String,
    seed: Option<u64>,
    resources: Resources,
    has_time_limit: bool,
    sequel: Sequel,
}

impl BoardQuestions {
    pub fn start(keys: &Keys, shared: &Shared, sequel: Sequel) -> Started {
        let setup = Self {
            board: BoardKeys::read(keys)?,
            strategy: strategy_keys::read(keys, Strategy::Random)?,
            moves: keys.text(MOVES).unwrap_or_default().to_owned(),
            seed: keys.seed()?,
            resources: shared.mastermind.clone(),
            has_time_limit: shared.is_daemon(),
            sequel,
        };
        Ok(match setup.board.complete() {
            Some((board, symbols)) => setup.open(board, symbols)?,
            None => Box::new(setup),
        })
    }

    fn open(&self, board: Board, symbols: Symbols) -> Started {
        let too_large =
            || Refusal::Unavailable(text::too_large(board.colours, search::most_places(board)));
        let candidates = Candidates::new(board, &self.resources.memory).ok_or_else(too_large)?;
        strategy_keys::check(self.strategy, |strategy| {
            strategy.can_play(board, self.has_time_limit)
        })?;
        let guesser = Guesser {
            prescribed: strategy_keys::opening(&self.moves, board, &symbols)?.into(),
            strategy: self.strategy,
            dice: self.seed.map_or_else(Dice::unpredictable, Dice::seeded),
            resources: self.resources.clone(),
        };
        let knowledge = Knowledge::new(board, symbols, candidates, guesser);
        Ok((self.sequel)(knowledge))
    }
}

impl Dialogue for BoardQuestions {
    fn prompt(&self) -> Option<Text> {
        Some(match self.board {
            BoardKeys { colours: None, .. } => text::ask_colours(),
            BoardKeys { places: None, .. } => text::ask_places(),
            BoardKeys { repeats: None, .. } => text::ask_repeats(),
            _ => text::ask_whites(),
        })
    }

    fn help(&self) -> Option<Text> {
        Some(text::at_board_questions())
    }

    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        if let Some(advice) = line.split([' ', ',']).find_map(colour_name) {
            return Err(Refusal::invalid(advice));
        }
        let mut board = self.board.clone();
        match board {
            BoardKeys { colours: None, .. } => {
                board.colours = Some(input::number(line, 1..=MOST_COLOURS)?)
            }
            BoardKeys { places: None, .. } => {
                board.places = Some(input::number(line, 1..=MOST_PLACES)?)
            }
            BoardKeys { repeats: None, .. } => board.repeats = Some(input::yes_or_no(line)?),
            _ => board.whites = Some(input::yes_or_no(line)?),
        }
        board.check()?;
        self.board = board;
        let Some((board, symbols)) = self.board.complete() else {
            return Ok(Step::Ask);
        };
        // Any of the four values may be why the board is refused, even one from
        // the start line. So after a refusal, all are asked again.
        self.board = self.board.reopened();
        self.open(board, symbols).map(Step::Become)
    }
}
