//! Feature 2: finds the answers that let the player and the computer begin.

use std::io;

use super::opening::{WHO_BEGINS, asks_who_begins, pile_of, spellings, steady_offers};
use super::reading::is_legal;
use super::requirements::FIRST;
use super::sides::{COMPUTER_NOUNS, LISTENER, PLAYER_NOUNS};
use super::text;
use super::trial::is_over;
use super::wording::Wording;
use crate::course::check::program::side_by_side;
use crate::course::check::talk::{
    Answer, NO, Question, Reply, Run, Step, Table, Token, Way, Words, YES,
};
use crate::course::check::verdict::Finding;
use crate::games::coins::Side;
use crate::strings::fold;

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
    let Some(known_side) = known.side else {
        return Ok(known.alone(Finding::NotReached));
    };
    // We can claim that there is no choice only if no question may hide one.
    // A first move of 0 may mean "after you", and `--vorab` may have chosen already.
    let may_pass = table.question.figures().any(|figure| figure == 0);
    let mut may_be_hidden = may_pass || !table.program.first_lines.is_empty();
    for index in steps_that_may_choose(table.way) {
        let step = &table.way.steps[index];
        let offers = step.question.offers();
        may_be_hidden |= offers.len() < 2;
        for answers in other_answers(step) {
            let start = |answer| Start::after(table.way.with_answer(index, answer), table, wording);
            for other in side_by_side(answers, start)? {
                if other.side == Some(known_side.other()) {
                    let finding = judge_labels(index, &known, &other);
                    let starts = vec![known, other];
                    return Ok(Choice { starts, finding });
                }
                let is_offered = offers.contains(&other.way.steps[index].answer.line());
                let leads_elsewhere = !other.opening.shapes().eq(known.opening.shapes());
                may_be_hidden |= is_offered && leads_elsewhere;
            }
        }
    }
    let finding = if may_be_hidden {
        known.run.lost(text::choice_not_found())
    } else {
        known
            .run
            .fault((FIRST.wording)(), text::expected_a_choice())
    };
    Ok(known.alone(finding))
}

/// Their indices, the likeliest first.
fn steps_that_may_choose(way: &Way) -> Vec<usize> {
    let may_choose = |&index: &usize| {
        let Step { question, answer } = &way.steps[index];
        !matches!(answer, Answer::Pile(_)) && !question.asks_for_a_name()
    };
    let mut indices: Vec<usize> = (0..way.steps.len()).filter(may_choose).collect();
    indices.sort_by_key(|&index| !asks_who_begins(&way.steps[index].question));
    indices
}

impl<'a> Start<'a> {
    fn alone(self, finding: Finding) -> Choice<'a> {
        let starts = vec![self];
        Choice { starts, finding }
    }

    fn after(way: Way, table: Table<'a>, wording: &Wording) -> io::Result<Self> {
        let mut run = way.walk(table.program)?;
        table.go_on(&mut run, |run| is_over(table, run));
        let opening = Reply::of(&run.output_since(0));
        let entered = pile_of(&way).map(i64::from);
        let shown_take = entered
            .zip(wording.rest_in(&opening))
            .map(|(entered, rest)| entered - rest);
        let has_moved = wording.first_take_in(&run).is_some_and(|take| take != 0)
            || shown_take.is_some_and(is_legal);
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
    let offers = steady_offers(&step.question);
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
    others.retain(|other| !step.question.offers().contains(other));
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
    let [first, second, third, _] = marks[..] else {
        return None;
    };
    let alternates = first.is_offer != second.is_offer && first.is_offer == third.is_offer;
    let has_answer = |pair: &&[&Token]| pair.iter().any(|token| token.text == answer);
    let pair = marks.chunks(2).find(has_answer).filter(|_| alternates)?;
    pair.iter().find_map(|token| side_of(token))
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
