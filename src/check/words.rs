//! The words and numbers in a program's output, whatever its case and spelling.

use crate::dialogue::input::fold;

const SPELT_OUT: [&[&str]; 9] = [
    &["null", "zero", "kein", "keine", "no", "none"],
    &["eine", "eins", "one"],
    &["zwei", "two"],
    &["drei", "three"],
    &["vier", "four"],
    &["fuenf", "five"],
    &["sechs", "six"],
    &["sieben", "seven"],
    &["acht", "eight"],
];

/// Runs of letters and runs of digits, folded. A minus that stands alone before digits is theirs.
pub struct Words(pub Vec<String>);

impl Words {
    pub fn of(output: &str) -> Self {
        let folded: Vec<char> = fold(output).chars().collect();
        let class = |c: &char| (c.is_alphabetic(), c.is_ascii_digit());
        let (mut words, mut at) = (Vec::new(), 0_usize);
        for run in folded.chunk_by(|a, b| class(a) == class(b)) {
            if class(&run[0]) != (false, false) {
                let negative =
                    run[0].is_ascii_digit() && matches!(folded[..at], [.., ' ', '-'] | ['-']);
                words.push(negative.then_some(&'-').into_iter().chain(run).collect());
            }
            at += run.len();
        }
        Self(words)
    }

    /// Where the first of `wanted` stands. One that ends in `*` may go on in any way.
    pub fn find(&self, wanted: &[&str]) -> Option<usize> {
        let fits = |word: &str, wanted: &str| match wanted.strip_suffix('*') {
            Some(beginning) => word.starts_with(beginning),
            None => word == wanted,
        };
        self.0
            .iter()
            .position(|word| wanted.iter().any(|wanted| fits(word, wanted)))
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.find(wanted).is_some()
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.0.iter().filter_map(|word| number(word))
    }
}

/// In digits or spelt out.
pub fn number(word: &str) -> Option<i64> {
    let spelt_out = || SPELT_OUT.iter().position(|names| names.contains(&word));
    word.parse()
        .ok()
        .or_else(|| spelt_out().map(|value| value as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_no_minus_but_a_negative_number_has() {
        let words = Words::of("ZWEI Münzen (0-255): -3, 4x");
        assert!(words.numbers().eq([2, 0, 255, -3, 4]));
        assert_eq!(
            (words.find(&["muenz*"]), words.find(&["muenz"])),
            (Some(1), None)
        );
    }
}
