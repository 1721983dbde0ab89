//! The `key=value` part of a start line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::input::{self, NO, Word, YES, spelling};
use super::{Dice, Lang, Refusal, Style, Text, text};
use crate::strings::quote;

/// The spellings of a key.
pub type Key = Word;

const LANGUAGE: Key = &["sprache", "lang", "language"];
const SEED: Key = &["seed"];
const CHARSET: Key = &["zeichensatz", "charset"];

#[derive(Debug, Default)]
pub struct Keys<'a> {
    /// The word behind the game's name, as in `pruefung bits`.
    pub subject: Option<&'a str>,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Keys<'a> {
    pub const LINES: Key = &["zeilen", "lines"];
    /// The keys that every game takes.
    const COMMON: [Key; 4] = [LANGUAGE, SEED, CHARSET, Self::LINES];

    /// Splits a start line into its plain words and its keys.
    pub fn split(line: &'a str) -> (Vec<&'a str>, Self) {
        let mut words = Vec::new();
        let mut keys = Self::default();
        for word in line.split_whitespace() {
            match word.split_once('=') {
                Some(pair) => keys.pairs.push(pair),
                None => words.push(word),
            }
        }
        (words, keys)
    }

    /// Refuses a key that is given twice, or is neither common nor one of `own`.
    pub fn check(&self, own: &[Key]) -> Result<(), Refusal> {
        let known = || own.iter().chain(&Self::COMMON);
        for (at, (name, _)) in self.pairs.iter().enumerate() {
            let Some(key) = known().find(|key| input::is(name, key)) else {
                return Err(Refusal::invalid(text::unknown_key(&quote(name))));
            };
            let earlier = &self.pairs[..at];
            if earlier.iter().any(|(name, _)| input::is(name, key)) {
                return Err(Refusal::invalid(text::repeated_key(spelling(key))));
            }
        }
        // A bad seed is refused even by a game that draws nothing.
        self.seed()?;
        Ok(())
    }

    pub fn text(&self, key: Key) -> Option<&'a str> {
        let pair = self.pairs.iter().find(|(name, _)| input::is(name, key));
        pair.map(|&(_, value)| value)
    }

    /// The key's value as `read` understands it. If `read` fails, its text must say what is allowed.
    pub fn parse<T>(
        &self,
        key: Key,
        read: impl FnOnce(&'a str) -> Result<T, Text>,
    ) -> Result<Option<T>, Refusal> {
        let Some(value) = self.text(key) else {
            return Ok(None);
        };
        read(value).map(Some).map_err(|allowed| {
            Refusal::invalid(text::bad_value(spelling(key), &quote(value), allowed))
        })
    }

    pub fn number<T>(&self, key: Key, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
    where
        T: TryFrom<u64> + PartialOrd + Display + Copy,
    {
        self.parse(key, |value| {
            input::number(value, range.clone())
                .map_err(|_| text::number(range.start(), range.end()))
        })
    }

    pub fn choice<T: Copy>(&self, key: Key, choices: &[(Word, T)]) -> Result<Option<T>, Refusal> {
        self.parse(key, |value| {
            input::choice(value, choices).ok_or_else(|| {
                let words = choices.iter().map(|(word, _)| spelling(word));
                text::one_of(Text::join(words, ", "))
            })
        })
    }

    /// Like [`Self::choice`], for a key whose value may also stand behind the game's name.
    pub fn subject_or_choice<T: Copy>(
        &self,
        key: Key,
        choices: &[(Word, T)],
    ) -> Result<Option<T>, Refusal> {
        match self.subject {
            None => self.choice(key, choices),
            Some(_) if self.text(key).is_some() => {
                Err(Refusal::invalid(text::repeated_key(spelling(key))))
            }
            Some(subject) => {
                let pairs = vec![(key[0], subject)];
                let subject = None;
                Self { subject, pairs }.choice(key, choices)
            }
        }
    }

    pub fn flag(&self, key: Key) -> Result<Option<bool>, Refusal> {
        self.choice(key, &[(YES, true), (NO, false)])
    }

    pub fn seed(&self) -> Result<Option<u64>, Refusal> {
        self.number(SEED, 0..=u64::MAX)
    }

    /// The game's source of chance: from `seed=`, or else unpredictable.
    pub fn dice(&self) -> Result<Dice, Refusal> {
        Ok(self.seed()?.map_or_else(Dice::unpredictable, Dice::seeded))
    }

    /// Applies the keys that change how the text looks.
    pub fn restyle(&self, style: &mut Style) -> Result<(), Refusal> {
        let charsets: &[(Word, bool)] = &[(&["ascii"], true), (&["utf8", "utf8", "utf-8"], false)];
        style.lang = self.choice(LANGUAGE, Lang::WORDS)?.unwrap_or(style.lang);
        style.ascii = self.choice(CHARSET, charsets)?.unwrap_or(style.ascii);
        style.line_prompts = self.flag(Self::LINES)?.unwrap_or(style.line_prompts);
        Ok(())
    }
}
