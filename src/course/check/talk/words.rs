//! The words and numbers in a program's output, whatever their case and spelling.

use crate::strings::fold;

/// Each number's names stand at its index.
const SPELT_OUT: [&[&str]; 13] = [
    &["null", "zero", "kein", "keine", "keinen", "no", "none"],
    &["ein", "eine", "einen", "eins", "one"],
    &["zwei", "two"],
    &["drei", "three"],
    &["vier", "four"],
    &["fuenf", "five"],
    &["sechs", "six"],
    &["sieben", "seven"],
    &["acht", "eight"],
    &["neun", "nine"],
    &["zehn", "ten"],
    &["elf", "eleven"],
    &["zwoelf", "twelve"],
];

/// Runs of letters and runs of digits, folded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(pub Vec<String>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum CharacterKind {
    Letter,
    Digit,
    Other,
}

impl Words {
    pub fn of(output: &str) -> Self {
        let characters: Vec<char> = in_decimal(&fold(&mend_umlauts(output))).chars().collect();
        let mut words = Vec::new();
        let mut start = 0;
        for run in characters.chunk_by(|&a, &b| class(a) == class(b)) {
            // The minus in "0-255" is no sign, but the one in "rest: -2" is.
            let has_sign = matches!(
                characters[..start],
                [.., ' ' | ':' | '=' | '(', '-'] | ['-']
            );
            match class(run[0]) {
                CharacterKind::Digit if has_sign => {
                    words.push(format!("-{}", String::from_iter(run)))
                }
                CharacterKind::Digit | CharacterKind::Letter => words.push(String::from_iter(run)),
                CharacterKind::Other => {}
            }
            start += run.len();
        }
        Self(words)
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| Self::is_among(word, wanted))
    }

    /// `wanted` is a list with blanks between its words. One that ends in `*` may go on in any way.
    pub fn is_among(word: &str, wanted: &str) -> bool {
        wanted
            .split(' ')
            .any(|wanted| match wanted.strip_suffix('*') {
                Some(beginning) => word.starts_with(beginning),
                None => word == wanted,
            })
    }

    /// The numbers that are written in digits.
    pub fn figures(&self) -> impl Iterator<Item = i64> {
        self.0.iter().filter_map(|word| word.parse().ok())
    }
}

/// The number that `word` gives, in digits or spelt out.
pub fn number(word: &str) -> Option<i64> {
    let spelt_out = || {
        (0..)
            .zip(SPELT_OUT)
            .find(|(_, names)| names.contains(&word))
    };
    // A longer row of digits is no number of these games, and sums of it could overflow.
    let in_digits = word.parse::<i32>().ok().map(i64::from);
    in_digits.or_else(|| Some(spelt_out()?.0))
}

fn class(character: char) -> CharacterKind {
    match character {
        '0'..='9' => CharacterKind::Digit,
        _ if character.is_alphabetic() => CharacterKind::Letter,
        _ => CharacterKind::Other,
    }
}

/// A number such as `0xab` would fall apart into digits and words.
fn in_decimal(folded: &str) -> String {
    let convert = |piece: &str| {
        let digits = piece
            .strip_prefix("0x")?
            .trim_end_matches(|last: char| !last.is_alphanumeric());
        let value = u32::from_str_radix(digits, 16).ok()?;
        Some(format!("{value} "))
    };
    let pieces = folded.split_inclusive(|character: char| !character.is_alphanumeric());
    pieces
        .map(|piece| convert(piece).unwrap_or_else(|| piece.to_owned()))
        .collect()
}

/// An umlaut in another encoding arrives as `M?nzen`, and must not split its word.
/// Most umlauts in these games are a `ü`.
pub fn mend_umlauts(output: &str) -> String {
    let mut mended = String::with_capacity(output.len());
    let mut characters = output.chars().peekable();
    while let Some(character) = characters.next() {
        let is_in_word = characters.peek().is_some_and(|next| next.is_lowercase());
        match character {
            '?' | char::REPLACEMENT_CHARACTER if is_in_word => mended.push('ü'),
            _ => mended.push(character),
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_no_minus_but_a_negative_number_has() {
        let words = Words::of("ZWEI M?nzen (0-255): -3, 4x");
        assert_eq!(words.0, ["zwei", "muenzen", "0", "255", "-3", "4", "x"]);
        assert_eq!(number(&words.0[0]), Some(2));
        assert!(words.has("muenz*") && !words.has("muenz"));
    }
}
