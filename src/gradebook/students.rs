//! Looks students up: by id, by token or by name.

use rusqlite::{Connection, OptionalExtension};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::error::{Cause, Error};
use super::identity::loose_id;
use super::store::Gradebook;
use super::token::{Token, fingerprint};
use crate::strings::fold;

/// A student who is in the gradebook.
pub struct Member {
    pub id: String,
    pub name: String,
    pub token_fingerprint: String,
}

impl Gradebook {
    /// The id of the student who holds `token`.
    pub fn holder(&self, token: &Token) -> Result<Option<String>, Error> {
        self.read(|database| Ok(holder(database, token)?))
    }

    /// Every student, in the order of their ids.
    pub fn class(&self) -> Result<Vec<Member>, Error> {
        self.read(|database| Ok(class(database)?))
    }

    /// The student whose id is `typed`, or else all whose names hold each of its words.
    pub fn search(&self, typed: &str) -> Result<Vec<Member>, Error> {
        let mut class = self.class()?;
        let id = loose_id(typed.trim());
        let has_the_id = |member: &Member| !typed.is_empty() && loose_id(&member.id) == id;
        if class.iter().any(has_the_id) {
            class.retain(has_the_id);
        } else {
            class.retain(|member| has_each_word(&member.name, typed));
        }
        Ok(class)
    }
}

/// "Müller" is found by "müller", "mueller" and "muller".
fn has_each_word(name: &str, typed: &str) -> bool {
    let mut words = typed.split([' ', ',']).filter(|word| !word.is_empty());
    words.all(|word| {
        fold(name).contains(&fold(word)) || without_accents(name).contains(&without_accents(word))
    })
}

fn without_accents(text: &str) -> String {
    let letters = text.nfd().filter(|&part| !is_combining_mark(part));
    fold(&String::from_iter(letters))
}

pub fn class(database: &Connection) -> rusqlite::Result<Vec<Member>> {
    let mut query = database.prepare("SELECT id, name, token_hash FROM student ORDER BY id")?;
    let members = query.query_map([], |row| {
        let token_hash: Vec<u8> = row.get("token_hash")?;
        Ok(Member {
            id: row.get("id")?,
            name: row.get("name")?,
            token_fingerprint: fingerprint(&token_hash),
        })
    })?;
    members.collect()
}

pub fn holder(database: &Connection, token: &Token) -> rusqlite::Result<Option<String>> {
    let query = "SELECT id FROM student WHERE token_hash = ?1";
    let id = database.query_row(query, [token.hash()], |row| row.get("id"));
    id.optional()
}

pub fn name_of(database: &Connection, id: &str) -> Result<String, Cause> {
    let query = "SELECT name FROM student WHERE id = ?1";
    let name = database.query_row(query, [id], |row| row.get("name"));
    name.optional()?
        .ok_or_else(|| Cause::UnknownStudent(id.to_owned()))
}
