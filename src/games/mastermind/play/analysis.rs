//! `analyse`: a strategy against every secret, as a histogram, a tree or a comparison.

use super::super::rules::{Board, Code, Symbols};
use super::super::solver::{Analysis, AnalysisRequest, Strategy};
use super::board_keys::BoardKeys;
use super::export::{self, TreeFormat};
use super::{MOVES, SHOW, STRATEGY, strategy_keys, text};
use crate::dialogue::input::{self, Word, spelling};
use crate::dialogue::{Dialogue, Dice, Keys, Refusal, Screen, Started, Step, Text, WorkResult};
use crate::games::Shared;
use crate::job::{Cost, Job};
use crate::memory::MEBIBYTE;

const EVERY_STRATEGY: Word = &["alle", "all"];
const LONGEST_BAR: u64 = 50;
/// A daemon holds a tree's text until its client has read it, so it limits both codes and bytes.
const MOST_EXPORTED_CODES: u64 = 50_000;
const MOST_EXPORTED_BYTES: u64 = 80 * MEBIBYTE;

struct Analyser {
    board: Board,
    symbols: Symbols,
    /// There is one strategy, unless all that finish are compared.
    strategies: Vec<Strategy>,
    opening: Vec<Code>,
    /// With a format, the tree is printed in place of the histogram.
    format: Option<TreeFormat>,
    seed: u64,
    seed_was_given: bool,
}

pub fn start(keys: &Keys, shared: &Shared) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let format = keys.choice(SHOW, TreeFormat::WORDS)?;
    let is_comparison = keys
        .text(STRATEGY)
        .is_some_and(|typed| input::is(typed, EVERY_STRATEGY));
    let strategies = if is_comparison {
        // Even without a time limit, a comparison should not take hours.
        let quick = Strategy::ALL
            .into_iter()
            .filter(|strategy| strategy.can_analyse(board, true));
        strategy_keys::tune(keys, quick.collect())?
    } else {
        vec![strategy_keys::read(keys, Strategy::Minimax)?]
    };

    let finishes = |strategy: Strategy| strategy.can_analyse(board, shared.is_daemon());
    if !finishes(Strategy::First) {
        let codes = text::amount(board.guesses().magnitude());
        return Err(Refusal::Unavailable(text::too_large_to_analyse(
            codes,
            Strategy::MOST_ANALYSED,
        )));
    }
    if format.is_some() && is_comparison {
        return Err(Refusal::invalid(text::one_tree_only()));
    }
    let limits_export = format.is_some() && shared.is_daemon();
    if limits_export && board.size() > MOST_EXPORTED_CODES {
        return Err(Refusal::Unavailable(text::too_large_to_export(
            MOST_EXPORTED_CODES,
        )));
    }
    strategy_keys::check(strategies[0], finishes)?;

    let opening = strategy_keys::opening(keys.text(MOVES).unwrap_or_default(), board, &symbols)?;
    let seed = keys.seed()?;
    let analyser = Analyser {
        board,
        symbols,
        strategies,
        opening,
        format,
        // A drawn seed is kept short, because the player may want to type it.
        seed: seed.unwrap_or_else(|| Dice::unpredictable().below(1_000_000_000)),
        seed_was_given: seed.is_some(),
    };
    if limits_export && analyser.most_exported_bytes() > MOST_EXPORTED_BYTES {
        return Err(Refusal::Unavailable(text::tree_too_long()));
    }
    Ok(Box::new(analyser))
}

impl Dialogue for Analyser {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        if let [strategy] = self.strategies[..] {
            strategy_keys::warn_if_slow(strategy, self.board, out);
            let cost = self.request(strategy).cost() + Cost::reply(self.most_exported_bytes());
            return Ok(Step::compute(cost));
        }
        // The strategies run one after another, so the largest of them decides the memory.
        let costs = || {
            self.strategies
                .iter()
                .map(|&strategy| self.request(strategy).cost())
        };
        let cost = Cost {
            memory: costs().map(|cost| cost.memory).max().unwrap_or(0),
            is_brief: costs().all(|cost| cost.is_brief),
        };
        Ok(Step::compute(cost))
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        match self.strategies[..] {
            [_] => self.report(job, out),
            _ => self.compare(job, out),
        }
    }
}

impl Analyser {
    fn request(&self, strategy: Strategy) -> AnalysisRequest<'_> {
        AnalysisRequest {
            board: self.board,
            strategy,
            seed: Dice::seeded(self.seed).below(u64::MAX),
            opening: &self.opening,
            keeps_whole_tree: self.format.is_some(),
        }
    }

    fn most_exported_bytes(&self) -> u64 {
        match self.format {
            Some(_) => export::most_bytes(&self.request(self.strategies[0]), &self.symbols),
            None => 0,
        }
    }

    fn mean(&self, analysis: &Analysis) -> Text {
        let mean = analysis.total() as f64 / self.board.magnitude();
        Text::decimal(&format!("{mean:.4}"))
    }

    fn report(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let strategy = self.strategies[0];
        match (self.request(strategy).run(job)?, self.format) {
            (Some(analysis), Some(format)) => {
                export::print(&analysis, format, &self.symbols, job, out)?
            }
            (Some(analysis), None) => self.print_histogram(strategy, &analysis, out),
            // Only a search that tries every guess proves that the depth is too small.
            (None, _) if matches!(strategy, Strategy::Optimal { .. }) => {
                out.say(text::depth_too_small())
            }
            (None, _) => out.say(text::lookahead_misses_depth()),
        }
        Ok(Step::Done)
    }

    fn print_histogram(&self, strategy: Strategy, analysis: &Analysis, out: &mut Screen) {
        let first_guess = self.symbols.show(analysis.first_guess());
        out.say(text::analysis_heading(
            spelling(strategy.word()),
            self.board.size(),
            &first_guess,
        ));
        let histogram = analysis.histogram();
        let most_games = histogram.iter().copied().max().unwrap_or(1);
        for (guesses, games) in (1..).zip(histogram) {
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(most_games) as usize);
            out.print(format!("{guesses:>8} {games:>8}  {bar}").trim_end());
        }
        out.say(text::analysis_totals(
            analysis.total(),
            analysis.maximum(),
            self.mean(analysis),
        ));
        if strategy == Strategy::Random && !self.seed_was_given {
            out.aside(text::seed_to_repeat(self.seed));
        }
    }

    fn compare(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        out.say(text::comparison_heading(self.board.size()));
        for &strategy in &self.strategies {
            let Some(analysis) = self.request(strategy).run(job)? else {
                continue;
            };
            out.say(text::comparison_row(
                spelling(strategy.word()),
                analysis.total(),
                analysis.maximum(),
                self.mean(&analysis),
                &self.symbols.show(analysis.first_guess()),
            ));
        }
        if !self.seed_was_given {
            out.say(text::seed_to_repeat(self.seed));
        }
        Ok(Step::Done)
    }
}
