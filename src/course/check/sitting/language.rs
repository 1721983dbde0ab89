//! Translates an exam's questions, because a strategy reads them in the language that its
//! author chose, whichever the report is in.

use crate::dialogue::{Lang, Text};
use crate::exam;
use crate::games::mastermind::Answer;
use crate::games::{bits, mastermind};

pub fn other(lang: Lang) -> Lang {
    match lang {
        Lang::German => Lang::English,
        Lang::English => Lang::German,
    }
}

/// A line that is none of a game's stays as it is.
pub fn translated(line: &str, from: Lang, to: Lang) -> String {
    let candidates = (from != to).then(|| texts_with_the_values_of(line));
    let text = candidates
        .into_iter()
        .flatten()
        .find(|text| text.get(from) == line);
    text.map_or_else(|| line.to_owned(), |text| text.get(to).to_owned())
}

fn texts_with_the_values_of(line: &str) -> Vec<Text> {
    let words = || line.split(|character: char| !character.is_alphanumeric());
    let numbers = Vec::from_iter(words().flat_map(str::parse::<usize>));
    let is_code = |word: &&str| word.len() > 1 && word.chars().all(char::is_uppercase);
    match (&numbers[..], words().find(is_code)) {
        (&[first, second], None) => vec![
            exam::text::game(first, second),
            bits::text::prompt(),
            bits::text::hint(first as u8, second as u8),
            bits::text::found(first as u8, second as u64),
        ],
        (&[occur, matching], Some(guess)) => {
            let (occur, matching) = (Some(occur as u8), matching as u8);
            let answer = mastermind::text::answer(Answer { occur, matching });
            vec![mastermind::text::hint(guess, answer)]
        }
        (&[guesses], Some(code)) => vec![mastermind::text::found(code, guesses as u64)],
        _ => vec![mastermind::text::ask_guess()],
    }
}

#[cfg(test)]
mod tests {
    use super::super::exchange::{NoAnswer, Sitting};
    use super::*;
    use crate::course::check::verdict::Finding;
    use crate::tasks::Task;

    /// The lines of an exam that is given up after these guesses.
    fn lines(task: Task, lang: Lang, guesses: &[String]) -> Vec<String> {
        let mut lines = Vec::new();
        let mut guesses = guesses.iter().cloned();
        let answer = |question: &str| {
            lines.extend(question.lines().map(String::from));
            guesses.next().ok_or(NoAnswer::Finding(Finding::NotReached))
        };
        Sitting::rehearsal(task, lang).sit(answer).unwrap();
        lines
    }

    #[test]
    fn every_line_of_an_exam_becomes_the_other_languages_own() {
        let codes = (0..1296).map(|code: u32| {
            [1, 6, 36, 216].map(|place| char::from(b'A' + (code / place % 6) as u8))
        });
        let exams = [
            (
                Task::Bits,
                Vec::from_iter((0..=255).map(|number: u8| number.to_string())),
            ),
            (Task::SecretCode, codes.map(String::from_iter).collect()),
        ];
        for (task, all) in exams {
            let wins = |guess: &&String| lines(task, Lang::German, &[guess.to_string()]).len() > 4;
            let secret = all.iter().find(wins).unwrap();
            let guesses = [all[7].clone(), secret.clone()];
            let [german, english] =
                [Lang::German, Lang::English].map(|lang| lines(task, lang, &guesses));
            assert_eq!(german.len(), 7);
            for (german, english) in german.iter().zip(&english) {
                assert_eq!(&translated(german, Lang::German, Lang::English), english);
                assert_eq!(&translated(english, Lang::English, Lang::German), german);
            }
        }
    }
}
