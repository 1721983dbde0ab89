//! Comparing, joining and safely showing what people have typed.

use std::fmt::Display;

/// Folds text into the spelling in which words are compared: lower case, with `ue` for `ü` and so on.
pub fn fold(typed: &str) -> String {
    let mut folded = String::with_capacity(typed.len());
    for character in typed.chars().flat_map(char::to_lowercase) {
        match character {
            'ä' => folded.push_str("ae"),
            'ö' => folded.push_str("oe"),
            'ü' => folded.push_str("ue"),
            'ß' => folded.push_str("ss"),
            // macOS writes an umlaut as the vowel and a combining diaeresis.
            '\u{308}' => folded.push('e'),
            _ => folded.push(character),
        }
    }
    folded
}

/// Whether a terminal would obey this character instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    let breaks_the_line = matches!(character, '\u{2028}' | '\u{2029}');
    character.is_control() || breaks_the_line || is_direction_mark(character)
}

/// Whether this character changes the direction of writing.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text, fit to appear in a message: short, harmless and in quotes.
pub fn quote(typed: &str) -> String {
    const LONGEST: usize = 32;
    let shown: String = typed.chars().take(LONGEST).collect();
    let more = if shown.len() < typed.len() { "..." } else { "" };
    format!("\"{}{more}\"", shown.replace(is_unprintable, "?"))
}

/// The items with `separator` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_short_and_harmless() {
        assert_eq!(quote("a\x1b[2J\u{202e}"), "\"a?[2J?\"");
        assert_eq!(quote(&"ä".repeat(99)), format!("\"{}...\"", "ä".repeat(32)));
    }
}
