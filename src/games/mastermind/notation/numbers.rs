//! Numbers in digits and in words, German and English. All words are in folded spelling.

use super::hint::Position;

/// Each list counts up from zero.
const CARDINALS: [&str; 2] = [
    "null eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf",
    "zero one two three four five six seven eight nine ten eleven twelve",
];
/// These lists count up from one. The German ordinals are given without their endings.
const GERMAN_ORDINALS: &str = "erst zweit dritt viert fuenft sechst siebt acht neunt zehnt \
    elft zwoelft dreizehnt vierzehnt fuenfzehnt sechzehnt siebzehnt achtzehnt neunzehnt zwanzigst";
const ENGLISH_ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const MULTIPLES: [&str; 2] = ["einfach doppelt dreifach", "once twice thrice"];

/// Reads digits alone, without a sign.
pub fn digits(word: &str) -> Option<u64> {
    let has_only_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|_| has_only_digits)
}

/// Reads `2`, `zwei` or `two`.
pub fn cardinal(word: &str) -> Option<u64> {
    digits(word).or_else(|| CARDINALS.iter().find_map(|list| index_in(list, word)))
}

/// Reads `zweimal`, `2mal`, `2x`, `x2`, `doppelt` or `twice`.
pub fn times(word: &str) -> Option<u64> {
    if let Some(index) = MULTIPLES.iter().find_map(|list| index_in(list, word)) {
        return Some(index + 1);
    }
    match word
        .strip_suffix("mal")
        .or(word.strip_suffix('x'))
        .or(word.strip_prefix('x'))?
    {
        "ein" => Some(1),
        number => cardinal(number),
    }
}

/// Reads `zweiter`, `2te`, `second` or `2nd`, and from the end `letzte`, `vorletzte` or `drittletzte`.
pub fn ordinal(word: &str) -> Option<Position> {
    match word {
        "last" | "final" => return Some(Position::FromEnd(1)),
        "penultimate" => return Some(Position::FromEnd(2)),
        _ => {}
    }
    if let Some(stem) = without_german_ending(word) {
        return match stem.strip_suffix("letzt") {
            None => german_ordinal(stem).map(Position::FromStart),
            Some("") => Some(Position::FromEnd(1)),
            Some("vor") => Some(Position::FromEnd(2)),
            Some(which) => german_ordinal(which).map(Position::FromEnd),
        };
    }
    let mut endings = ["st", "nd", "rd", "th"].into_iter();
    let in_digits = endings.find_map(|ending| digits(word.strip_suffix(ending)?));
    let in_words = || Some(index_in(ENGLISH_ORDINALS, word)? + 1);
    in_digits.or_else(in_words).map(Position::FromStart)
}

/// Reads `zweit` or `2t`.
fn german_ordinal(stem: &str) -> Option<u64> {
    match index_in(GERMAN_ORDINALS, stem) {
        Some(index) => Some(index + 1),
        None => digits(stem.strip_suffix('t')?),
    }
}

/// The stem of a German adjective, such as `gelb` for `gelben`.
pub fn without_german_ending(word: &str) -> Option<&str> {
    let mut endings = ["e", "er", "en", "es", "em"].into_iter();
    endings.find_map(|ending| word.strip_suffix(ending))
}

fn index_in(list: &str, word: &str) -> Option<u64> {
    let index = list.split(' ').position(|known| known == word)?;
    Some(index as u64)
}
