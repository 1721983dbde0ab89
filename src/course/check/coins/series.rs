//! Plays coin games until every requirement is decided, and puts the rules to them.

use std::io;
use std::time::{Duration, Instant};

use super::first::ChoiceOfSides;
use super::opening::{MORE_COINS, pile_of};
use super::plan::GamePlan;
use super::record::CoinRecord;
use super::wording::CoinWording;
use super::{CoinGame, first, game, moves, pile, refusals, text, winner};
use crate::course::check::series::{self, Series};
use crate::course::check::talk::{Entrance, Quarry};
use crate::course::check::verdict::{Finding, Verdict};

/// Every program gets the first so many games, and the second if they fit into the time.
const LEAST_GAMES: usize = 28;
const USUAL_GAMES: usize = 54;
const TIME_FOR_USUAL_GAMES: Duration = Duration::from_secs(15);

struct CoinSeries<'a> {
    entrance: Entrance<'a>,
    wording: CoinWording,
    choice: ChoiceOfSides,
    began: Instant,
}

pub fn play(entrance: Entrance, mut wording: CoinWording) -> io::Result<Verdict> {
    let choice = first::find(entrance, &wording)?;
    for start in &choice.starts {
        wording.get_used_to(&start.opening);
    }
    let series = CoinSeries {
        entrance,
        wording,
        choice,
        began: Instant::now(),
    };
    let (mut verdict, games) = series::play(entrance.program, &series)?;
    if pile_of(entrance.way).is_some() && !verdict.broken().contains(&refusals::REQUIREMENT) {
        verdict.absorb(refusals::try_letter_as_pile(entrance)?);
    }
    let games = Vec::from_iter(games.iter().flatten());
    if games.iter().any(|game| moves::misses_a_win(game)) {
        verdict.remark(text::plays_weakly());
    }
    if games.iter().any(|game| refusals::quits_on_a_letter(game)) {
        verdict.remark(text::quits_on_a_letter());
    }
    verdict.summarise(text::passed(games.len()));
    Ok(verdict)
}

impl Series for CoinSeries<'_> {
    /// `None` if the program has declined the game's number of coins.
    type Record = Option<CoinRecord>;

    fn most_games(&self) -> usize {
        120
    }

    fn has_seen_enough(&self, games: &[Self::Record]) -> bool {
        let is_costly = |game: &&CoinRecord| game.transcript.state.was_costly();
        let has_time = self.began.elapsed() < TIME_FOR_USUAL_GAMES;
        let wanted = if has_time { USUAL_GAMES } else { LEAST_GAMES };
        games.iter().flatten().filter(is_costly).count() > 3
            || games.len() >= wanted
                && games.len().is_multiple_of(2)
                && self.judge(games).has_reached_all()
    }

    fn play(&self, index: usize, seed: u64, _: &[Self::Record]) -> io::Result<Self::Record> {
        let may_hide_a_move = matches!(self.choice.finding, Finding::Lost(_));
        let plan = GamePlan::new(index, &self.choice.starts, may_hide_a_move);
        let record = game::play(&plan, self.entrance, &self.wording, seed)?;
        // A computer may think for long about many coins.
        let is_large =
            pile_of(&plan.way) > pile_of(self.entrance.way).map(|usual| usual + MORE_COINS);
        Ok(record.filter(|game| !(is_large && game.transcript.state.is_looping())))
    }

    fn judge(&self, games: &[Self::Record]) -> Verdict {
        // The shortest dialogue is the easiest proof to read.
        let mut games = Vec::from_iter(games.iter().flatten());
        games.sort_by_key(|game| game.transcript.exchanges.len());
        let mut verdict = Verdict::new(CoinGame::REQUIREMENTS);
        verdict.record(pile::REQUIREMENT, pile::judge(&games, self.entrance));
        verdict.record(first::REQUIREMENT, first::judge(&games, &self.choice));
        verdict.record(
            refusals::REQUIREMENT,
            refusals::judge(&games, &self.wording),
        );
        verdict.record(moves::REQUIREMENT, moves::judge(&games));
        verdict.record(winner::REQUIREMENT, winner::judge(&games, &self.wording));
        verdict
    }
}
