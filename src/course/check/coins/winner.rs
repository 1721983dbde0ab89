//! Judges whether the endings tell who has taken the last coin.

use super::game::Game;
use super::requirements::WINNER;
use super::text;
use crate::course::check::talk::{Run, Sentence};
use crate::course::check::verdict::Finding;
use crate::games::coins::Side;

struct Ending<'a> {
    run: &'a Run<'a>,
    winner: Side,
    /// The sentences that no other part of a game has.
    news: Vec<Sentence>,
    /// The sides that they call the winner.
    claims: Vec<Claim>,
}

struct Claim {
    side: Side,
    sentence: Sentence,
}

pub fn judge(games: &[&Game]) -> Finding {
    let endings: Vec<Ending> = games.iter().filter_map(|game| Ending::of(game)).collect();
    let won_by = |side| endings.iter().filter(move |ending| ending.winner == side);
    if won_by(Side::Player).next().is_none() || won_by(Side::Computer).next().is_none() {
        let is_finished = |game: &&&Game| game.last_coin.is_some();
        let finished = games.iter().find(is_finished);
        return finished.map_or(Finding::NotReached, |game| {
            game.run.lost(text::winner_not_found())
        });
    }
    let mut verdict = Finding::Met;
    for ending in &endings {
        let others: Vec<&Ending> = won_by(ending.winner.other()).collect();
        match ending.judge(&others) {
            fault @ Finding::Fault(_) => return fault,
            doubt @ Finding::Lost(_) if matches!(verdict, Finding::Met) => verdict = doubt,
            _ => {}
        }
    }
    verdict
}

impl<'a> Ending<'a> {
    fn of(game: &'a Game) -> Option<Self> {
        let winner = game.last_coin.filter(|last_coin| last_coin.is_sure)?.winner;
        let mut news = game.run.reply().sentences;
        news.retain(|sentence| game.wording.is_news(sentence));
        // A line such as "Gewinner:" may leave the name to the next.
        let text: Vec<&str> = news.iter().map(|sentence| sentence.text.as_str()).collect();
        let news = Sentence::all_in(&text.join("\n").replace(":\n", ": "));
        let claim = |sentence: &Sentence| {
            let side = game.names.winner_in(sentence)?;
            let sentence = sentence.clone();
            Some(Claim { side, sentence })
        };
        let claims: Vec<Claim> = news.iter().filter_map(claim).collect();
        let has_stranger = news
            .iter()
            .any(|sentence| game.names.has_stranger(&sentence.words));
        if claims.is_empty() && has_stranger {
            return None;
        }
        Some(Self {
            run: &game.run,
            winner,
            claims,
            news,
        })
    }

    /// `others` are the endings of the games that the other side has won.
    fn judge(&self, others: &[&Ending]) -> Finding {
        let fault = || {
            self.run
                .fault((WINNER.wording)(), text::expected_winner(self.winner))
        };
        let doubt = || self.run.lost(text::winner_not_found());
        let others_say = |sentence: &Sentence| {
            let mut sentences = others.iter().flat_map(|other| &other.news);
            sentences.any(|other| other.text == sentence.text)
        };
        let others_claim = |claim: &Claim| {
            let mut claims = others.iter().flat_map(|other| &other.claims);
            claims
                .any(|other| other.side == claim.side && other.sentence.text == claim.sentence.text)
        };
        // A score, which has figures, may follow the result.
        let is_plain = |claim: &&Claim| claim.sentence.words.figures().count() == 0;
        // A heading that both endings share is no claim, unless there is no other.
        let own_claims: Vec<&Claim> = self
            .claims
            .iter()
            .filter(|claim| !others_claim(claim))
            .collect();
        let names_the_loser = self
            .claims
            .iter()
            .filter(is_plain)
            .any(|claim| claim.side != self.winner);
        match own_claims.first().copied().or(self.claims.first()) {
            Some(claim) if claim.side == self.winner && !names_the_loser => Finding::Met,
            Some(claim) if claim.side == self.winner => doubt(),
            // Our reading of the words may be wrong, so the other side's endings must bear it out.
            Some(claim) => {
                let is_swapped = |other: &&Ending| {
                    other
                        .claims
                        .first()
                        .is_some_and(|claim| claim.side == self.winner)
                };
                let is_borne_out = others_claim(claim) || others.iter().any(is_swapped);
                if is_borne_out { fault() } else { doubt() }
            }
            None if self.news.iter().all(others_say) => fault(),
            // Words of its own say that this side has won, if the other side's are understood.
            None if others.iter().all(|other| !other.claims.is_empty()) => Finding::Met,
            None => doubt(),
        }
    }
}
