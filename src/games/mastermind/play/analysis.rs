//! `analyse`: a strategy against every secret, as a histogram, a tree or a comparison.

use super::super::rules::{Board, Code, Symbols};
use super::super::solver::{Analysis, Strategy, analyse};
use super::board_keys::BoardKeys;
use super::export::{self, Format};
use super::{MOVES, SHOW, STRATEGY, strategy_keys, text};
use crate::dialogue::input::{self, Word, spelling};
use crate::dialogue::{Dialogue, Dice, Keys, Refusal, Screen, Started, Step, Text, WorkResult};
use crate::games::Shared;
use crate::job::{Cancelled, Cost, Job};

const EVERY_STRATEGY: Word = &["alle", "all"];
const LONGEST_BAR: u64 = 50;
/// A daemon holds a tree's text, about 60 bytes a code, until its client has read it.
const MOST_EXPORTED_BY_A_DAEMON: u64 = 50_000;

struct Analyser {
    board: Board,
    symbols: Symbols,
    /// One, or all that finish.
    strategies: Vec<Strategy>,
    opening: Vec<Code>,
    format: Option<Format>,
    seed: u64,
    seed_was_given: bool,
}

pub fn start(keys: &Keys, shared: &Shared) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let (hurried, format) = (shared.is_daemon(), keys.choice(SHOW, Format::WORDS)?);
    let finishes = |strategy: Strategy| strategy.can_analyse(board, hurried);
    let is_comparison = keys
        .text(STRATEGY)
        .is_some_and(|typed| input::is(typed, EVERY_STRATEGY));
    let strategies = match is_comparison {
        // Even without a time limit, a table should not take hours.
        true => strategy_keys::tune(
            keys,
            Strategy::ALL
                .into_iter()
                .filter(|strategy| strategy.can_analyse(board, true))
                .collect(),
        )?,
        false => vec![strategy_keys::read(keys, Strategy::Minimax)?],
    };
    if !finishes(Strategy::First) {
        return Err(Refusal::Unavailable(text::too_large_to_analyse(
            text::amount(board.guesses().magnitude()),
            Strategy::MOST_ANALYSED,
        )));
    } else if format.is_some() && is_comparison {
        return Err(Refusal::invalid(text::one_tree_only()));
    } else if format.is_some() && hurried && board.size() > MOST_EXPORTED_BY_A_DAEMON {
        return Err(Refusal::Unavailable(text::too_large_to_export(
            MOST_EXPORTED_BY_A_DAEMON,
        )));
    }
    strategy_keys::check(strategies[0], finishes)?;
    let opening = strategy_keys::opening(keys.text(MOVES).unwrap_or_default(), board, &symbols)?;
    let seed = keys.seed()?;
    Ok(Box::new(Analyser {
        board,
        symbols,
        strategies,
        opening,
        format,
        seed: seed.unwrap_or_else(|| Dice::unpredictable().below(1_000_000_000)),
        seed_was_given: seed.is_some(),
    }))
}

impl Dialogue for Analyser {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        let memory = self
            .strategies
            .iter()
            .map(|strategy| strategy.memory(self.board))
            .max()
            .unwrap_or(0);
        let for_text = self.format.map_or(0, |_| 256 * self.board.size());
        Ok(Step::compute(
            Cost::open_ended(memory + for_text),
            if self.strategies.len() == 1 {
                Self::report
            } else {
                Self::compare
            },
        ))
    }
}

impl Analyser {
    fn analyse(&self, strategy: Strategy, job: &Job) -> Result<Option<Analysis>, Cancelled> {
        analyse(
            self.board,
            strategy,
            Dice::seeded(self.seed).below(u64::MAX),
            &self.opening,
            job,
        )
    }

    fn mean(&self, analysis: &Analysis) -> Text {
        Text::decimal(&format!(
            "{:.4}",
            analysis.total() as f64 / self.board.magnitude()
        ))
    }

    fn report(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let strategy = self.strategies[0];
        let Some(analysis) = self.analyse(strategy, job)? else {
            out.say(text::depth_too_small());
            return Ok(Step::Done);
        };
        if let Some(format) = self.format {
            export::print(&analysis, format, &self.symbols, job, out)?;
            return Ok(Step::Done);
        }
        out.say(text::analysis_heading(
            spelling(strategy.word()),
            self.board.size(),
            &self.symbols.show(analysis.opening()),
        ));
        let histogram = analysis.histogram();
        let most = histogram.iter().copied().max().unwrap_or(1);
        for (guesses, games) in (1..).zip(histogram) {
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(most) as usize);
            out.print(format!("{guesses:>8} {games:>8}  {bar}").trim_end());
        }
        out.say(text::analysis_totals(
            analysis.total(),
            analysis.maximum(),
            self.mean(&analysis),
        ));
        if strategy == Strategy::Random && !self.seed_was_given {
            out.aside(text::seed_to_repeat(self.seed));
        }
        Ok(Step::Done)
    }

    fn compare(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        out.say(text::comparison_heading(self.board.size()));
        for &strategy in &self.strategies {
            if let Some(analysis) = self.analyse(strategy, job)? {
                let opening = self.symbols.show(analysis.opening());
                out.say(text::comparison_row(
                    spelling(strategy.word()),
                    analysis.total(),
                    analysis.maximum(),
                    self.mean(&analysis),
                    &opening,
                ));
            }
        }
        if !self.seed_was_given {
            out.say(text::seed_to_repeat(self.seed));
        }
        Ok(Step::Done)
    }
}
