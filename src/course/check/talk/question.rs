//! The question with which a reply ends, and the answers that it offers.
//!
//! Words only suggest what to try first. What an answer does is learnt from the program.

use super::offers::{PRESS, QuestionWord, is_menu_entry, is_whole_menu, tokens};
use super::reply::{Sentence, Shape};
use super::words::{Words, mend_umlauts};

pub const YES: &str = "ja j yes y";
pub const NO: &str = "nein n no";

const KEYS: &str = "enter return eingabetaste taste key";

const BEFORE_A_KEY: &str = "press hit any mit beliebige";
const BEHIND_A_KEY: &str =
    "to for when or key um zum zur fuer wenn oder taste drueck* druck* weiter";
const AFTER_TYPING: &str = "and und then dann confirm bestaetig* type eingeben";
const GO_ON: &str = "weiter* continue fortfahren fortsetzen next keep";
const STOP: &str = "aufgeben aufhoeren abbrechen beenden give quit stop exit tipp hint";
const NAME: &str = "name* vorname* spielername* nickname username heiss*";
const HOW_MANY: &str = "wieviel* viele* anzahl many";
const WANTS_TEXT: &str = "zahl anzahl number many viele wieviel* name* choice wahl";

#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The shape of the last line's last sentence with words, which comes again with the question.
    pub prompt: Shape,
    pub last_line: Words,
    /// The words of the last line, and of the menu or heading that belongs to it.
    pub tokens: Vec<QuestionWord>,
    pub has_question_mark: bool,
    pub is_menu: bool,
}

impl Question {
    pub fn ending(output: &str) -> Self {
        let is_text = |line: &&str| line.contains(char::is_alphanumeric);
        let last_line = output.trim_end().lines().next_back().unwrap_or_default();
        let mut earlier = output.lines().rev().filter(is_text).peekable();
        earlier.next_if(|line| line.trim_end() == last_line);

        let mut lines = vec![mend_umlauts(last_line)];
        while let Some(entry) = earlier.next_if(|line| is_menu_entry(line)) {
            lines.insert(0, mend_umlauts(entry));
        }
        let prompt = prompt_in(last_line);
        let has_entries = lines.iter().filter(|line| is_menu_entry(line)).count() > 1;
        let is_menu = has_entries || lines.iter().any(|line| is_whole_menu(line));
        // One helper may ask for every number, in the line below the real question.
        let is_asked_above = earlier.peek().is_some_and(|line| line.contains('?'));
        let stands_alone = lines.len() == 1 && prompt.word_count() > 2 && !is_asked_above;
        if !stands_alone {
            lines.splice(..0, earlier.next().map(mend_umlauts));
        }
        Self {
            prompt,
            last_line: Words::of(last_line),
            tokens: lines.iter().flat_map(|line| tokens(line)).collect(),
            is_menu,
            has_question_mark: lines.iter().any(|line| line.contains('?')),
        }
    }

    pub fn has(&self, wanted: &str) -> bool {
        let mut words = self.tokens.iter().map(|token| &token.folded);
        words.any(|word| Words::is_among(word, wanted))
    }

    pub fn figures(&self) -> impl Iterator<Item = i64> {
        self.tokens.iter().flat_map(|token| token.text.parse())
    }

    pub fn offers(&self) -> Vec<String> {
        let mut offers = Vec::new();
        for token in self.tokens.iter().filter(|token| token.is_offer) {
            if !offers.contains(&token.text) {
                offers.push(token.text.clone());
            }
        }
        offers
    }

    /// A prompt such as `> ` or `Ihre Wahl: ` may follow several different questions.
    pub fn is_generic(&self) -> bool {
        self.prompt.word_count() <= 2
    }

    /// Whether it is the same question, as far as its form tells.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_form =
            self.is_menu == other.is_menu && self.is_yes_or_no() == other.is_yes_or_no();
        self.prompt == other.prompt && (has_same_form || !self.is_generic())
    }

    pub fn asks_for_a_name(&self) -> bool {
        let asks_who = self.has("wer who") && self.has("bist sind are");
        self.offers().len() < 2 && (asks_who || self.has(NAME))
    }

    pub fn asks_how_many(&self) -> bool {
        self.last_line.has(HOW_MANY) && !self.last_line.has("bits")
    }

    /// The offer that is one of the `wanted` words, or else the one that stands before such a word.
    pub fn offer_for(&self, wanted: &str) -> Option<&str> {
        let is_wanted = |token: &QuestionWord| Words::is_among(&token.folded, wanted);
        let itself = self
            .tokens
            .iter()
            .find(|token| token.is_offer && is_wanted(token));
        let labelled = || {
            let label = self.tokens.iter().rposition(is_wanted)?;
            self.tokens[..label].iter().rfind(|token| token.is_offer)
        };
        itself.or_else(labelled).map(|token| token.text.as_str())
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.offer_for(YES).is_some() && self.offer_for(NO).is_some()
    }

    pub fn is_choice(&self) -> bool {
        self.is_menu || self.is_yes_or_no()
    }

    /// Whether it only waits for Enter. "Enter your guess" and "Type 1 and press Enter" do not.
    pub fn is_pause(&self) -> bool {
        let line = &self.last_line;
        let is_key = |index: usize| {
            let is_pressed = index > 0 && Words::is_among(&line.0[index - 1], BEFORE_A_KEY);
            let is_noun = line
                .0
                .get(index + 1)
                .is_none_or(|next| Words::is_among(next, BEHIND_A_KEY));
            Words::is_among(&line.0[index], KEYS) && (is_pressed || is_noun)
        };
        let is_request = line
            .0
            .first()
            .is_some_and(|first| Words::is_among(first, PRESS));
        let offers_numbers = line.figures().count() > usize::from(is_request);
        let wants_more =
            line.has(WANTS_TEXT) || line.has(AFTER_TYPING) || offers_numbers || self.is_yes_or_no();
        (0..line.0.len()).any(is_key) && !wants_more
    }

    /// The answer that keeps a game going, if this is a question between two moves.
    pub fn answer_to_go_on(&self) -> Option<&str> {
        if self.is_yes_or_no() {
            let would_stop = self.has(STOP) && !self.has(GO_ON);
            return self.offer_for(if would_stop { NO } else { YES });
        }
        if self.is_menu {
            return self.offer_for(GO_ON);
        }
        let line = &self.last_line;
        let is_short = self.has_question_mark && line.0.len() <= 3 && line.figures().count() == 0;
        (is_short && line.has("weiter*") && !line.has(WANTS_TEXT)).then_some("j")
    }
}

fn prompt_in(line: &str) -> Shape {
    let says_something = |sentence: &Sentence| {
        sentence.shape.word_count() > 0 && !sentence.text.starts_with(['(', '['])
    };
    let sentence = Sentence::all_in(line).into_iter().rfind(says_something);
    sentence.map(|sentence| sentence.shape).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_offers_what_it_sets_off() {
        for (output, offers) in [
            ("Wer beginnt, Spieler oder Computer? (S/C) ", "S C"),
            ("Moechten Sie anfangen? 0 = nein, 1 = ja: ", "0 1"),
            ("Wer f?ngt an, 'mensch' oder 'pc'? ", "mensch pc"),
            ("Computer first (true/false): ", "true false"),
            (
                "Noch 7 Münzen.\nMenü\n1) Spielen\n2) Ende\n---\nWahl: ",
                "1 2",
            ),
            ("Wer beginnt, du oder der Rechner? ", "du Rechner"),
            ("(S)pieler oder (C)omputer?\n> ", "S C"),
            (
                "Who starts (human_first/ai_first)? ",
                "human_first ai_first",
            ),
            ("Let's go: I need a number of coin(s) (1-9): ", ""),
        ] {
            assert_eq!(
                Question::ending(output).offers().join(" "),
                offers,
                "{output}"
            );
        }
    }

    #[test]
    fn only_a_wait_for_enter_is_a_pause() {
        for pause in [
            "Weiter mit Enter ...",
            "Enter für den nächsten Versuch",
            "Press any key",
            "[ENTER]",
            "Dr?cken Sie Return",
        ] {
            assert!(Question::ending(pause).is_pause(), "{pause}");
        }
        for other in [
            "Enter your next guess:",
            "Press 1 or 2, then Enter",
            "Enter 1 to continue",
            "Type a number and press Enter",
        ] {
            assert!(!Question::ending(other).is_pause(), "{other}");
        }
    }

    #[test]
    fn a_question_between_moves_gets_the_answer_that_goes_on() {
        for (output, answer) in [
            ("Weiter raten? (j/n) ", Some("j")),
            ("Weiter raten? ", Some("j")),
            ("Give up? [yes/no] ", Some("no")),
            ("Noch ein Versuch? 0 = nein, 1 = ja: ", Some("1")),
            ("1) Aufgeben\n2) Weiter\n> ", Some("2")),
            ("[a] Aufgeben [w] Weiter\n> ", Some("w")),
            ("I take 2.\nNext move, 1 or 2: ", None),
            ("Nächste Zahl: ", None),
        ] {
            assert_eq!(
                Question::ending(output).answer_to_go_on(),
                answer,
                "{output}"
            );
        }
    }
}
