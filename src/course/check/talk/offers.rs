//! Finds the words of a line that are set off as something to type.

use super::words::Words;
use crate::strings::fold;

pub const PRESS: &str = "drueck* druck* press hit beliebige any";
pub const ARTICLES: &str = "der die das the";

#[derive(Clone, Debug)]
pub struct QuestionWord {
    /// As the program spells it.
    pub text: String,
    pub folded: String,
    /// Whether it is set off as something to type, as in `(S/C)`, `1 = ja` or `'pc'`.
    pub is_offer: bool,
}

/// Whether `line` starts like `1) Spielen`, `[q] Ende` or `Press 2 to quit`.
pub fn is_menu_entry(line: &str) -> bool {
    let tokens = tokens(line);
    let is_key = |token: &QuestionWord| token.is_offer && token.text.len() == 1;
    match &tokens[..] {
        [first, _, ..] if is_key(first) => true,
        [first, second, _, ..] => {
            let is_verb = Words::is_among(&first.folded, "enter type tippe");
            is_key(second) && (is_verb || Words::is_among(&first.folded, PRESS))
        }
        _ => false,
    }
}

/// Whether `line` is like `[r] Raten [q] Ende`.
pub fn is_whole_menu(line: &str) -> bool {
    let has_bracket = |token: &&QuestionWord| {
        [") ", "] "]
            .iter()
            .any(|bracket| line.contains(&format!("{}{bracket}", token.text)))
    };
    let tokens = tokens(line);
    let keys = tokens
        .iter()
        .filter(|token| token.is_offer && token.text.len() == 1);
    is_menu_entry(line) && keys.filter(has_bracket).count() > 1
}

pub fn tokens(line: &str) -> Vec<QuestionWord> {
    let characters: Vec<char> = line.chars().collect();
    let mut tokens = Vec::new();
    let mut start = 0;
    let is_in_word = |character: &char| character.is_alphanumeric() || *character == '_';
    for run in characters.chunk_by(|a, b| is_in_word(a) == is_in_word(b)) {
        let end = start + run.len();
        if run.iter().any(|character| character.is_alphanumeric()) {
            // What lies further off cannot set a word off.
            let before = String::from_iter(&characters[start.saturating_sub(8)..start]);
            let after = String::from_iter(characters[end..].iter().take(8));
            let text = String::from_iter(run);
            tokens.push(QuestionWord {
                is_offer: is_offer(&before, &text, &after),
                folded: fold(&text),
                text,
            });
        }
        start = end;
    }
    if line.contains('?') && !tokens.iter().any(|token| token.is_offer) {
        offer_alternatives(&mut tokens);
    }
    tokens
}

/// A question that sets nothing off may still ask "first or second?".
fn offer_alternatives(tokens: &mut [QuestionWord]) {
    let is_or = |token: &QuestionWord| Words::is_among(&token.folded, "oder or");
    let Some(or) = tokens.iter().rposition(is_or) else {
        return;
    };
    let (before, after) = tokens.split_at_mut(or);
    let is_noun = |token: &&mut QuestionWord| !Words::is_among(&token.folded, ARTICLES);
    if let (Some(first), Some(second)) = (before.last_mut(), after[1..].iter_mut().find(is_noun)) {
        first.is_offer = true;
        second.is_offer = true;
    }
}

fn is_offer(before: &str, word: &str, after: &str) -> bool {
    const OPENING: [char; 7] = ['(', '[', '<', '\'', '"', '„', '`'];
    const CLOSING: [char; 7] = [')', ']', '>', '\'', '"', '“', '`'];
    // The letters in "Münze(n)" and "let's" belong to the word before them.
    let is_ending = before
        .strip_suffix(OPENING)
        .is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    let is_enclosed = before.ends_with(OPENING) && after.starts_with(CLOSING);
    let is_listed =
        before.trim_end().ends_with(['/', '|']) || after.trim_start().starts_with(['/', '|']);
    let is_defined = after.trim_start().starts_with('=');
    let is_lone = word.chars().count() == 1 && !["I", "a", "A"].contains(&word);
    let is_entry = word.len() == 1 && after.starts_with([')', ':']);
    let is_set_off =
        is_enclosed || is_listed || is_lone || is_entry || is_defined && word.len() <= 2;
    is_set_off && (is_listed || !is_ending) && !is_in_range(before, after)
}

fn is_in_range(before: &str, after: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    ["-", "..", "bis", "to"].iter().any(|dash| {
        let lower = before.trim_end().strip_suffix(dash);
        let upper = after.trim_start().strip_prefix(dash);
        lower.is_some_and(|rest| rest.trim_end().ends_with(is_digit))
            || upper.is_some_and(|rest| rest.trim_start().starts_with(is_digit))
    })
}
