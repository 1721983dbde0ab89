//! Who should begin after an answer, going by the question's words.

use super::sides::{COMPUTER_NOUNS, LISTENER, PLAYER_NOUNS};
use crate::course::check::talk::{NO, Question, QuestionWord, Words, YES};
use crate::games::coins::Side;
use crate::strings::fold;

pub fn side_of(token: &QuestionWord) -> Option<Side> {
    if Words::is_among(&token.folded, COMPUTER_NOUNS) {
        Some(Side::Computer)
    } else {
        Words::is_among(&token.folded, PLAYER_NOUNS).then_some(Side::Player)
    }
}

/// Who should begin after `answer`, if the question leaves no doubt.
pub fn promised_side(question: &Question, answer: &str) -> Option<Side> {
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
    let marks: Vec<&QuestionWord> = question
        .tokens
        .iter()
        .filter(|token| token.is_offer || side_of(token).is_some())
        .collect();
    let [first, second, third, _] = marks[..] else {
        return None;
    };
    let alternates = first.is_offer != second.is_offer && first.is_offer == third.is_offer;
    let has_answer = |pair: &&[&QuestionWord]| pair.iter().any(|token| token.text == answer);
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
