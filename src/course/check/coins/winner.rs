//! The game ends with the last coin, and names the side that took it.
//!
//! - It must occur: each side takes the last coin. One side's last words are understood to
//!   name it, and the other's differ. If one side can never win, the claim says so.
//! - It is broken by a game that ends early or goes on, by last words that name the loser,
//!   and by last words that are the same whoever has won.

use super::record::{CoinRecord, Happening, Incident};
use super::text;
use super::wording::CoinWording;
use crate::course::check::talk::Sentence;
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;
use crate::games::coins::Side;

pub const REQUIREMENT: Requirement = Requirement {
    name: "winner",
    wording: text::must_name_the_winner,
    half_points: 2,
};

/// If one side has won all of so many games, the other cannot win.
const GAMES_TO_GIVE_UP: usize = 60;

/// How one game has ended.
struct Finale<'a> {
    game: &'a CoinRecord,
    winner: Side,
    is_sure: bool,
    /// The sentences that no other part of a game has.
    news: Vec<Sentence>,
}

/// What a game's last words say of its winner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Announcement {
    /// They name this side, in words that the other side's wins do not have.
    Names(Side),
    /// They name this side, in words that follow either side's win.
    AlwaysNames(Side),
    /// They name nobody, and are the same after the other side's win.
    SaysNothing,
    /// They have words of their own that we do not understand.
    OwnWords,
    /// They speak of a "Spieler 2", in a game too short to show which side that is.
    Stranger,
    Unclear,
}

/// What goes wrong only after invalid moves is their doing, and is left to `refusals`.
pub fn judge(games: &[&CoinRecord], wording: &CoinWording) -> Finding {
    let incidents = Incident::all_in(games).filter(|incident| !incident.entry.follows_invalid_move);
    let breaches = incidents.filter_map(|incident| breach(incident, text::must_name_the_winner));
    let mut finales = Finale::all_in(games, wording);
    for finale in &mut finales {
        finale.is_sure &= finale
            .game
            .log
            .iter()
            .all(|entry| !entry.follows_invalid_move);
    }
    Finding::weightiest(breaches).or_weightier(judge_last_words(&finales))
}

/// Judges the last words of all games, also of those with invalid moves.
pub fn judge_all_last_words(games: &[&CoinRecord], wording: &CoinWording) -> Finding {
    judge_last_words(&Finale::all_in(games, wording))
}

/// The finding, under this `heading`, for a game that does not end with its last coin.
pub fn breach(incident: Incident, heading: fn() -> Text) -> Option<Finding> {
    let expected = match incident.entry.happening {
        Happening::EndedEarly { left } => text::expected_play_to_go_on(left),
        Happening::WentOn { winner } => text::expected_winner(winner),
        _ => return None,
    };
    Some(incident.evidence().fault(heading(), expected))
}

fn judge_last_words(finales: &[Finale]) -> Finding {
    let mut read = Vec::from_iter(
        finales
            .iter()
            .map(|finale| (finale, finale.announcement(finales))),
    );
    // Where we are not sure who took the last coin, words may acquit but not convict.
    read.retain(|&(finale, said)| {
        finale.is_sure && said != Announcement::Stranger
            || said == Announcement::Names(finale.winner)
    });
    let is_said = |winner: Side, wanted| {
        read.iter()
            .any(|&(finale, said)| finale.winner == winner && said == wanted)
    };
    let has_won = |side: Side| finales.iter().any(|finale| finale.winner == side);

    let findings = read.iter().map(|&(finale, said)| {
        let (winner, loser) = (finale.winner, finale.winner.other());
        // Our reading of the words may be wrong, so the other side's wins must bear it out.
        let is_swapped = !has_won(loser) || is_said(loser, Announcement::Names(winner));
        match said {
            Announcement::Names(side) | Announcement::AlwaysNames(side) if side == winner => {
                Finding::NotReached
            }
            Announcement::OwnWords if is_said(loser, Announcement::Names(loser)) => {
                Finding::NotReached
            }
            Announcement::Names(_) if is_swapped => finale.fault(),
            Announcement::AlwaysNames(_) | Announcement::SaysNothing => finale.fault(),
            _ => finale.doubt(),
        }
    });

    let is_read = |side: Side| read.iter().any(|(finale, _)| finale.winner == side);
    let seen = match finales.iter().find(|finale| !is_read(finale.winner)) {
        Some(finale) => finale.doubt(),
        None if has_won(Side::Player) && has_won(Side::Computer) => Finding::Met,
        None if finales.len() >= GAMES_TO_GIVE_UP => {
            Finding::MetAsFarAs(text::names_the_only_winner(finales[0].winner))
        }
        None => Finding::NotReached,
    };
    Finding::weightiest(findings).or_weightier(seen)
}

impl<'a> Finale<'a> {
    fn all_in(games: &[&'a CoinRecord], wording: &CoinWording) -> Vec<Self> {
        games
            .iter()
            .filter_map(|game| Self::of(game, wording))
            .collect()
    }

    fn of(game: &'a CoinRecord, wording: &CoinWording) -> Option<Self> {
        let last_coin = game.last_coin()?;
        let last_words = &last_coin.last_words;
        let mut news = Vec::from_iter(wording.news_in(last_words));
        // The winner's sentence may look like an earlier one by chance.
        let names = |sentence: &Sentence| game.names.winner_in(sentence);
        if news.iter().all(|sentence| names(sentence).is_none()) {
            news.extend(
                last_words
                    .sentences
                    .iter()
                    .find(|sentence| names(sentence) == Some(last_coin.winner)),
            );
        }
        // A line such as "Gewinner:" may leave the name to the next.
        let news = Vec::from_iter(news.iter().map(|sentence| sentence.text.as_str()));
        Some(Self {
            game,
            winner: last_coin.winner,
            is_sure: last_coin.is_sure,
            news: Sentence::all_in(&news.join("\n").replace(":\n", ": ")),
        })
    }

    fn announcement(&self, all: &[Self]) -> Announcement {
        let names = &self.game.names;
        let others = || {
            all.iter()
                .filter(|other| other.is_sure && other.winner != self.winner)
        };
        // "Spieler 1 gewinnt" means either side, if the side that begins is number 1.
        let is_shared = |sentence: &&Sentence| {
            others().any(|other| {
                let is_the_same = |theirs: &Sentence| {
                    theirs.text == sentence.text
                        && other.game.names.winner_in(theirs) == names.winner_in(sentence)
                };
                other.news.iter().any(is_the_same)
            })
        };
        let (shared, own): (Vec<&Sentence>, Vec<&Sentence>) = self.news.iter().partition(is_shared);
        let named_in = |sentences: &[&Sentence]| {
            sentences
                .iter()
                .find_map(|sentence| names.winner_in(sentence))
        };
        // A score, which has figures, may follow the result.
        let mut plain = own
            .iter()
            .filter(|sentence| sentence.words.figures().count() == 0);
        let has_stranger = self
            .news
            .iter()
            .any(|sentence| names.has_stranger(&sentence.words));
        let has_own_shape = own.iter().any(|sentence| {
            others()
                .flat_map(|other| &other.news)
                .all(|theirs| theirs.shape != sentence.shape)
        });
        match (named_in(&own), named_in(&shared)) {
            (Some(side), _)
                if plain.any(|sentence| names.winner_in(sentence) == Some(side.other())) =>
            {
                Announcement::Unclear
            }
            (Some(side), _) => Announcement::Names(side),
            (None, Some(side)) if !has_own_shape => Announcement::AlwaysNames(side),
            (None, None) if own.is_empty() && others().next().is_some() && !has_stranger => {
                Announcement::SaysNothing
            }
            (None, None) if has_own_shape => Announcement::OwnWords,
            (None, None) if has_stranger => Announcement::Stranger,
            (None, _) => Announcement::Unclear,
        }
    }

    fn fault(&self) -> Finding {
        self.game.transcript.fault(
            text::must_name_the_winner(),
            text::expected_winner(self.winner),
        )
    }

    fn doubt(&self) -> Finding {
        self.game.transcript.unreadable(text::winner_not_found())
    }
}
