//! `analyse`: a strategy against every secret, as a histogram.

use super::super::rules::{Board, Symbols};
use super::super::solver::{Strategy, analyse};
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, Worked};
use crate::job::Job;

const LONGEST_BAR: u64 = 50;

pub struct Analyser {
    pub board: Board,
    pub symbols: Symbols,
    pub strategy: Strategy,
    pub seed: u64,
}

impl Dialogue for Analyser {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(Step::compute(
            self.strategy.memory(self.board),
            Self::report,
        ))
    }
}

impl Analyser {
    fn report(&mut self, job: &Job, out: &mut Screen) -> Worked {
        let analysis = analyse(self.board, self.strategy, self.seed, job)?;
        let opening = self.symbols.show(&analysis.opening);
        out.say(text::analysis_heading(
            spelling(self.strategy.word()),
            self.board.size(),
            &opening,
        ));
        let most = analysis.histogram.iter().copied().max().unwrap_or(1);
        for (guesses, &games) in (1..).zip(&analysis.histogram) {
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(most) as usize);
            out.print(format!("{guesses:>8} {games:>8}  {bar}").trim_end());
        }
        let mean = format!("{:.4}", analysis.total() as f64 / self.board.magnitude());
        out.say(text::analysis_totals(
            analysis.total(),
            analysis.maximum(),
            Text::decimal(&mean),
        ));
        Ok(Step::Done)
    }
}
