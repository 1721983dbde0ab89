//! A student's secret. It has no `Debug` or `Display`, so it cannot slip into a log.

use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

/// No letters and digits that look alike.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
/// 99 bits: too many to guess, so a plain hash is enough.
const LENGTH: usize = 20;

#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> Self {
        let symbols = ALPHABET
            .choose_iter(&mut rand::rng())
            .into_iter()
            .flatten()
            .take(LENGTH)
            .copied()
            .map(char::from)
            .collect();
        Self(symbols)
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn fingerprint(&self) -> String {
        fingerprint(&self.hash())
    }

    pub(super) fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}

/// The first digits of a token's hash: enough to find its holder, and harmless in a log.
pub fn fingerprint(hash: &[u8]) -> String {
    hash.iter()
        .take(4)
        .fold("#".into(), |digits, byte| format!("{digits}{byte:02x}"))
}

impl From<&str> for Token {
    fn from(typed: &str) -> Self {
        Self(typed.to_ascii_lowercase())
    }
}
