//! Who is in the gradebook, and with which token.

use std::collections::HashMap;
use std::io;

use rusqlite::{Connection, OptionalExtension, params};

use super::roster::{self, Student};
use super::{Cause, Error, Gradebook, Token};

/// A student with a new token.
pub struct Issued {
    pub id: String,
    pub name: String,
    pub token: Token,
}

impl Gradebook {
    pub fn knows(&self, token: &Token) -> Result<bool, Error> {
        self.with(|database| Ok(holder(database, token)?.is_some()))
    }

    /// Adds the students who are new, and returns how many. Their tokens exist
    /// nowhere else, so nothing is stored unless `deliver` succeeds.
    pub fn import(
        &self,
        students: &[Student],
        deliver: impl FnOnce(&[Issued]) -> io::Result<()>,
    ) -> Result<usize, Error> {
        self.create()?;
        self.change(|change| {
            let mut known = HashMap::new();
            for id in change
                .prepare("SELECT id FROM student")?
                .query_map([], |row| row.get::<_, String>(0))?
            {
                let id = id?;
                known.insert(roster::essence(&id), id);
            }
            let mut issued = Vec::new();
            for Student { id, name, line } in students {
                match known.get(&roster::essence(id)) {
                    Some(old) if old == id => continue,
                    Some(old) => {
                        return Err(Cause::SimilarId {
                            line: *line,
                            new: id.clone(),
                            old: old.clone(),
                        });
                    }
                    None => {}
                }
                let token = Token::random();
                change.execute(
                    "INSERT INTO student VALUES (?1, ?2, ?3)",
                    params![id, name, token.hash()],
                )?;
                issued.push(Issued {
                    id: id.clone(),
                    name: name.clone(),
                    token,
                });
            }
            deliver(&issued).map_err(Cause::Undelivered)?;
            Ok(issued.len())
        })
    }

    pub fn reissue(
        &self,
        id: &str,
        deliver: impl FnOnce(&[Issued]) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.change(|change| {
            let issued = Issued {
                id: id.to_owned(),
                name: name_of(change, id)?,
                token: Token::random(),
            };
            change.execute(
                "UPDATE student SET token_hash = ?2 WHERE id = ?1",
                params![id, issued.token.hash()],
            )?;
            deliver(&[issued]).map_err(Cause::Undelivered)
        })
    }

    /// Deletes a student and their results, and returns their name.
    pub fn remove(&self, id: &str) -> Result<String, Error> {
        self.change(|change| {
            let name = name_of(change, id)?;
            change.execute("DELETE FROM student WHERE id = ?1", [id])?;
            Ok(name)
        })
    }
}

/// The id of the student who holds `token`.
pub fn holder(database: &Connection, token: &Token) -> rusqlite::Result<Option<String>> {
    let query = "SELECT id FROM student WHERE token_hash = ?1";
    database
        .query_row(query, [token.hash()], |row| row.get(0))
        .optional()
}

pub fn name_of(database: &Connection, id: &str) -> Result<String, Cause> {
    let name = database.query_row("SELECT name FROM student WHERE id = ?1", [id], |row| {
        row.get(0)
    });
    name.optional()?
        .ok_or_else(|| Cause::UnknownStudent(id.to_owned()))
}
