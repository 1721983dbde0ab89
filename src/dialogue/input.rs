//! Reading words, numbers and yes or no as people type them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Lang, Refusal, Text, text};
use crate::strings::fold;

/// The spellings of one word: German, English, then any others. All are written as [`fold`] gives them.
pub type Word = &'static [&'static str];

pub const YES: Word = &["ja", "yes", "j", "y"];
pub const NO: Word = &["nein", "no", "n"];
pub const HELP: Word = &["hilfe", "help", "?"];
pub const UNDO: Word = &["zurueck", "undo", "back"];
pub const LIST: Word = &["liste", "list"];
pub const HISTORY: Word = &["verlauf", "history"];
pub const REVIEW: Word = &["auswertung", "review"];
pub const TIP: Word = &["tipp", "tip", "hint"];
pub const GIVE_UP: Word = &["aufgeben", "resign", "giveup", "give up"];

/// A word as each language spells it.
pub fn spelling(word: Word) -> Text {
    Text::new(|lang| match (lang, word) {
        (Lang::English, [_, english, ..]) => (*english).into(),
        _ => word[0].into(),
    })
}

/// Whether `typed` is that word. A command may carry a leading `/`.
#[inline]
pub fn is(typed: &str, word: &[&str]) -> bool {
    let typed = typed.strip_prefix('/').unwrap_or(typed);
    if typed.is_ascii() {
        word.iter().any(|known| known.eq_ignore_ascii_case(typed))
    } else {
        word.contains(&fold(typed).as_str())
    }
}

/// The meaning of `typed` among `choices`.
pub fn choice<T: Copy>(typed: &str, choices: &[(Word, T)]) -> Option<T> {
    let found = choices.iter().find(|(word, _)| is(typed, word));
    found.map(|&(_, meaning)| meaning)
}

pub fn yes_or_no(typed: &str) -> Result<bool, Refusal> {
    choice(typed, &[(YES, true), (NO, false)]).ok_or_else(|| Refusal::invalid(text::yes_or_no()))
}

/// A whole number in `range`: decimal (`017` is seventeen), `0x11` or `0b10001`.
pub fn number<T>(typed: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    let value = any_number(typed).and_then(|value| T::try_from(value).ok());
    value
        .filter(|value| range.contains(value))
        .ok_or_else(|| not_a_number_in(range))
}

/// The refusal of anything but a number in `range`.
pub fn not_a_number_in<T: PartialEq + Display>(range: RangeInclusive<T>) -> Refusal {
    if range.start() == range.end() {
        Refusal::invalid(text::only(range.start()))
    } else {
        Refusal::invalid(text::number(range.start(), range.end()))
    }
}

fn any_number(typed: &str) -> Option<u64> {
    const LONGEST: usize = "0b".len() + 64;
    let (digits, radix) = match typed.get(..2) {
        Some("0x" | "0X") => (&typed[2..], 16),
        Some("0b" | "0B") => (&typed[2..], 2),
        _ => (typed, 10),
    };
    // The standard library would take a plus sign, and any number of leading zeros.
    if typed.len() > LONGEST || digits.starts_with('+') {
        return None;
    }
    u64::from_str_radix(digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_three_bases() {
        for typed in ["17", "017", "0x11", "0X11", "0b10001"] {
            assert_eq!(number(typed, 0..=255), Ok(17_u8), "{typed}");
        }
    }

    #[test]
    fn other_numbers_are_refused() {
        let zeros = "0".repeat(500);
        let nines = "9".repeat(500);
        for typed in [
            "", "256", "-1", "+1", "1.0", "1 7", "0x", "0x+1", "ä", &zeros, &nines,
        ] {
            assert!(number(typed, 0..=255_u8).is_err(), "{typed}");
        }
    }

    #[test]
    fn words_match_in_any_case_and_spelling() {
        for typed in ["zurück", "ZURÜCK", "Zurueck", "zuru\u{308}ck", "/undo"] {
            assert!(is(typed, UNDO), "{typed}");
        }
        assert!(!is("zuruck", UNDO));
    }
}
