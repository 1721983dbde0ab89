//! The four board questions that open the breaker and the assistant.

use super::super::rules::{Board, Code, MOST_COLOURS, MOST_PLACES, Symbols};
use super::super::solver::Strategy;
use super::board_keys::BoardKeys;
use super::casebook::{Casebook, Guesser, MOST_CLUES};
use super::{MOVES, Resources, check_strategy, strategy, text};
use crate::dialogue::input::{self, quote};
use crate::dialogue::{Dialogue, Dice, Keys, Refusal, Screen, Started, Step, Text};

type Sequel = fn(Casebook) -> Box<dyn Dialogue>;

pub struct Setup {
    board: BoardKeys,
    strategy: Strategy,
    /// `zuege=` as typed; only the board gives it a meaning.
    moves: String,
    seed: Option<u64>,
    resources: Resources,
    sequel: Sequel,
}

impl Setup {
    pub fn start(keys: &Keys, resources: &Resources, sequel: Sequel) -> Started {
        let setup = Self {
            board: BoardKeys::read(keys)?,
            strategy: strategy(keys)?.unwrap_or(Strategy::Random),
            moves: keys.text(MOVES).unwrap_or_default().to_owned(),
            seed: keys.seed()?,
            resources: resources.clone(),
            sequel,
        };
        if let Some((board, symbols)) = setup.board.complete() {
            setup.check(board, &symbols)?;
        }
        Ok(Box::new(setup))
    }

    /// Everything that can be refused before anything is allocated. Returns `zuege=`.
    fn check(&self, board: Board, symbols: &Symbols) -> Result<Vec<Code>, Refusal> {
        self.resources.check_size(board)?;
        check_strategy(self.strategy, |strategy| strategy.can_play(board))?;
        let moves = self.moves.split(',').filter(|typed| !typed.is_empty());
        if moves.clone().count() > MOST_CLUES {
            return Err(Refusal::invalid(text::too_many_moves(MOST_CLUES)));
        }
        let misfit =
            |typed| Refusal::invalid(text::bad_move(&quote(typed), text::codes(board, symbols)));
        moves
            .map(|typed| symbols.code(typed, board).ok_or_else(|| misfit(typed)))
            .collect()
    }

    fn next(&self) -> Result<Step, Refusal> {
        let Some((board, symbols)) = self.board.complete() else {
            return Ok(Step::Ask);
        };
        let guesser = Guesser {
            prescribed: self.check(board, &symbols)?.into(),
            strategy: self.strategy,
            dice: self.seed.map_or_else(Dice::unpredictable, Dice::seeded),
        };
        let reservation = self.resources.reserve(board)?;
        Ok(Step::compute(0, move |setup: &mut Self, _, out| {
            let Ok(casebook) =
                Casebook::new(board, symbols, guesser, reservation, &setup.resources)
            else {
                out.say(text::out_of_memory(board));
                return Ok(Step::Done);
            };
            Ok(Step::Become((setup.sequel)(casebook)))
        }))
    }
}

impl Dialogue for Setup {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        self.next()
    }

    fn prompt(&self) -> Option<Text> {
        Some(match self.board {
            BoardKeys { colours: None, .. } => text::ask_colours(),
            BoardKeys { places: None, .. } => text::ask_places(),
            BoardKeys { repeats: None, .. } => text::ask_repeats(),
            _ => text::ask_whites(),
        })
    }

    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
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
        // Any of the four may be why the board is refused, even one from the
        // start line, so all are asked again.
        self.next().inspect_err(|_| {
            let symbols = self.board.symbols.take();
            self.board = BoardKeys {
                colours: symbols.as_ref().map(Symbols::count),
                symbols,
                ..BoardKeys::default()
            };
        })
    }
}
