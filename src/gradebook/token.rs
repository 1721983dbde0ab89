//! A student's secret. It has no `Debug` or `Display`, so it cannot slip into a log.

use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

/// The alphabet leaves out letters and digits that look alike.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
/// A token of this length has 99 bits. That is too many to guess, so a plain hash protects it.
const LENGTH: usize = 20;

#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> Self {
        let mut chance = rand::rng();
        let symbols = ALPHABET.choose_iter(&mut chance);
        let symbols = symbols.expect("the alphabet is not empty").take(LENGTH);
        Self(symbols.map(|&symbol| char::from(symbol)).collect())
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

/// The first digits of a token's hash. They are enough to find its holder, and harmless in a log.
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

/// A student with a new token.
pub struct Issued {
    pub id: String,
    pub name: String,
    pub token: Token,
}

impl Issued {
    pub(super) fn to(id: &str, name: &str) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            token: Token::random(),
        }
    }
}
