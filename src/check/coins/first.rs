//! Feature 2: finds the answers that let the player and the computer begin.

use std::io;

use super::opening::{WHO_BEGINS, asks_who_begins, pile_of, spellings};
use super::reading::is_legal;
use super::requirements::FIRST;
use super::sides::{COMPUTER_NOUNS, LISTENER, PLAYER_NOUNS};
use super::text;
use super::trial::is_over;
use super::wording::Wording;
use crate::check::program::side_by_side;
use crate::check::talk::{Answer, NO, Question, Reply, Run, Step, Table, Token, Way, Words, YES};
use crate::check::verdict::Finding;
use crate::dialogue::input::fold;
use crate::games::coins::Side;

/// A way into the game, and who was seen to begin after it.
pub struct Start<'a> {
    pub way: Way,
    pub side: Option<Side>,
    pub opening: Reply,
    run: Run<'a>,
}

pub struct Choice<'a> {
    /// The ways that let each side begin, or else only the known way.
    pub starts: Vec<Start<'a>>,
    pub finding: Finding,
}

pub fn find<'a>(table: Table<'a>, wording: &Wording) -> io::Result<Choice<'a>> {
    let known = Start::after(table.way.clone(), table, wording)?;
    if known.side.is_none() {
        return Ok(Choice {
            starts: vec![known],
            finding: Finding::NotReached,
        });
    }
    let mut steps: Vec<(usize, &Step)> = table.way.steps.iter().enumerate().collect();
    steps.retain(|(_, step)| {
        !matches!(step.answer, Answer::Pile(_)) && !step.question.asks_for_a_name()
    });
    steps.sort_by_key(|(_, step)| !asks_who_begins(&step.question));
    let mut looks_different = false;
    for &(index, step) in &steps {
        for answers in other_answers(step) {
            let ways = answers
                .into_iter()
                .map(|answer| table.way.with_answer(index, answer));
            for other in side_by_side(ways, |way| Start::after(way, table, wording))? {
                if other.side == known.side.map(Side::other) {
                    let finding = judge_labels(index, &known, &other);
                    let starts = vec![known, other];
                    return Ok(Choice { starts, finding });
                }
                let is_offered = step
                    .question
                    .offers()
                    .contains(&other.way.steps[index].answer.line());
                looks_different |= is_offered && !other.opening.shapes().eq(known.opening.shapes());
            }
        }
    }
    // An open question may take an answer that we have not tried, and a first move of 0 may mean "after you".
    let has_open_question = steps
        .iter()
        .any(|(_, step)| step.question.offers().len() < 2);
    let may_pass = table.question.figures().any(|figure| figure == 0);
    let was_helped = !table.program.first_lines.is_empty();
    let has_seen_all = !(looks_different || has_open_question || may_pass || was_helped);
    let finding = if has_seen_all {
        known
            .run
            .fault((FIRST.wording)(), text::expected_a_choice())
    } else {
        known.run.lost(text::choice_not_found())
    };
    let starts = vec![known];
    Ok(Choice { starts, finding })
}

impl<'a> Start<'a> {
    fn after(way: Way, table: Table<'a>, wording: &Wording) -> io::Result<Self> {
        let mut run = way.walk(table.program)?;
        table.go_on(&mut run, |run| is_over(table, run));
        let opening = Reply::of(&run.output_since(0));
        let entered = pile_of(&way).map(i64::from);
        let shown_take = entered
            .zip(wording.rest_in(&opening))
            .map(|(entered, rest)| entered - rest);
        let has_moved =
            wording.first_take_in(&opening).is_some() || shown_take.is_some_and(is_legal);
        let side = if has_moved {
            Side::Computer
        } else {
            Side::Player
        };
        let side = table.asks_for_a_move(&run).then_some(side);
        run.stop();
        Ok(Self {
            way,
            side,
            opening,
            run,
        })
    }
}

/// The question's own offers, then other spellings and the usual answers.
fn other_answers(step: &Step) -> [Vec<Answer>; 2] {
    let offers = step.question.offers();
    let mut others: Vec<String> = offers.iter().flat_map(|offer| spellings(offer)).collect();
    if asks_who_begins(&step.question) || offers.len() < 2 {
        let nouns = step
            .question
            .tokens
            .iter()
            .filter(|token| side_of(token).is_some());
        others.extend(nouns.map(|token| token.text.clone()));
        others.extend(WHO_BEGINS.split_whitespace().map(String::from));
    }
    others.retain(|other| !offers.contains(other));
    others.sort();
    others.dedup();
    [offers, others].map(|mut lines| {
        lines.retain(|line| *line != step.answer.line());
        Answer::lines(lines)
    })
}

/// Both sides can begin. That is a fault only if the question clearly promises the opposite.
fn judge_labels(index: usize, known: &Start, other: &Start) -> Finding {
    let promise = |start: &Start| {
        let Step { question, answer } = &start.way.steps[index];
        promised_side(question, &answer.line())
    };
    match promise(known) {
        Some(side) if Some(side) == other.side && promise(other) == known.side => known
            .run
            .fault((FIRST.wording)(), text::expected_first(side)),
        _ => Finding::Met,
    }
}

fn side_of(token: &Token) -> Option<Side> {
    if Words::is_among(&token.folded, COMPUTER_NOUNS) {
        Some(Side::Computer)
    } else {
        Words::is_among(&token.folded, PLAYER_NOUNS).then_some(Side::Player)
    }
}

/// Who should begin after `answer`, if the question leaves no doubt.
fn promised_side(question: &Question, answer: &str) -> Option<Side> {
    if question.has("second zweite* nicht not last ich i me") {
        return None;
    }
    if question.is_yes_or_no() {
        let after_yes = match (question.has(COMPUTER_NOUNS), question.has(LISTENER)) {
            (true, false) if !question.has(PLAYER_NOUNS) => Side::Computer,
            (false, true) => Side::Player,
            _ => return None,
        };
        let choices = [(YES, after_yes), (NO, after_yes.other())];
        let is_meant = |word| Words::is_among(&fold(answer), word);
        return choices
            .into_iter()
            .find_map(|(word, side)| is_meant(word).then_some(side));
    }
    let mut named = question
        .tokens
        .iter()
        .filter(|token| token.folded.starts_with(&fold(answer)))
        .filter_map(side_of);
    if let Some(side) = named.next() {
        return named.all(|other| other == side).then_some(side);
    }
    // Offers and sides may alternate, as in "1 = Spieler, 2 = Computer" or "Spieler (1), Computer (2)".
    let marks: Vec<&Token> = question
        .tokens
        .iter()
        .filter(|token| token.is_offer || side_of(token).is_some())
        .collect();
    let pairs = <[&Token; 4]>::try_from(marks).ok()?;
    pairs.chunks(2).find_map(|pair| {
        let has_answer = pair.iter().any(|token| token.text == answer);
        let alternates =
            pairs[0].is_offer == pairs[2].is_offer && pair[0].is_offer != pair[1].is_offer;
        pair.iter()
            .find_map(|token| side_of(token))
            .filter(|_| has_answer && alternates)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_question_promises_a_side() {
        for (question, answer, side) in [
            (
                "Wer beginnt, Spieler oder Computer? (C/S) ",
                "S",
                Some(Side::Player),
            ),
            (
                "Wer fängt an? 1 = Computer, 2 = Mensch: ",
                "1",
                Some(Side::Computer),
            ),
            (
                "Who starts, player (1) or computer (2)? ",
                "2",
                Some(Side::Computer),
            ),
            ("Möchten Sie anfangen? (j/n) ", "n", Some(Side::Computer)),
            (
                "Soll der Computer anfangen? (j/n) ",
                "j",
                Some(Side::Computer),
            ),
            ("Wer beginnt, Spieler oder Computer? (0/1) ", "0", None),
            ("Wer beginnt? 1 = ich, 2 = du: ", "1", None),
            ("Do you want the computer to start? (y/n) ", "y", None),
        ] {
            assert_eq!(
                promised_side(&Question::ending(question), answer),
                side,
                "{question}"
            );
        }
    }
}
