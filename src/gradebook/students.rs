//! Who is in the gradebook, and with which token.

use std::collections::HashMap;
use std::io;

use rusqlite::{Connection, OptionalExtension, Transaction, params};

use super::results::{Dossier, dossier};
use super::roster::{Student, loose_id, same_name};
use super::token::fingerprint;
use super::{Cause, Error, Gradebook, Token};

/// A student with a new token.
pub struct Issued {
    pub id: String,
    pub name: String,
    pub token: Token,
}

impl Issued {
    fn to(id: &str, name: &str) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            token: Token::random(),
        }
    }
}

/// Passes new tokens on to the tutor.
pub trait Deliver: FnOnce(&[Issued]) -> io::Result<()> {}
impl<F: FnOnce(&[Issued]) -> io::Result<()>> Deliver for F {}

impl Gradebook {
    /// The id of the student who holds `token`.
    pub fn holder(&self, token: &Token) -> Result<Option<String>, Error> {
        self.with(|database| Ok(holder(database, token)?))
    }

    /// Adds the students who are new, and returns how many.
    pub fn import(&self, students: &[Student], deliver: impl Deliver) -> Result<usize, Error> {
        self.create()?;
        let new = self.with(|database| newcomers(database, students))?;
        let issued: Vec<_> = new
            .iter()
            .map(|student| Issued::to(&student.id, &student.name))
            .collect();
        self.hand_out(&issued, deliver, |change| {
            if newcomers(change, students)? != new {
                return Err(Cause::Overtaken);
            }
            let mut insert = change.prepare("INSERT INTO student VALUES (?1, ?2, ?3)")?;
            for Issued { id, name, token } in &issued {
                insert.execute(params![id, name, token.hash()])?;
            }
            Ok(())
        })?;
        Ok(issued.len())
    }

    /// Every student's id, name and token fingerprint.
    pub fn class(&self) -> Result<Vec<[String; 3]>, Error> {
        self.with(|database| {
            let mut query =
                database.prepare("SELECT id, name, token_hash FROM student ORDER BY id")?;
            let rows = query.query_map([], |row| {
                Ok([
                    row.get(0)?,
                    row.get(1)?,
                    fingerprint(&row.get::<_, Vec<u8>>(2)?),
                ])
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// Replaces one student's token, or everyone's.
    pub fn reissue(&self, id: Option<&str>, deliver: impl Deliver) -> Result<(), Error> {
        let issued = match id {
            Some(id) => vec![Issued::to(
                id,
                &self.with(|database| name_of(database, id))?,
            )],
            None => self
                .class()?
                .iter()
                .map(|[id, name, _]| Issued::to(id, name))
                .collect(),
        };
        self.hand_out(&issued, deliver, |change| {
            let mut update = change.prepare("UPDATE student SET token_hash = ?2 WHERE id = ?1")?;
            for Issued { id, token, .. } in &issued {
                if update.execute(params![id, token.hash()])? == 0 {
                    return Err(Cause::Overtaken);
                }
            }
            Ok(())
        })
    }

    /// Tokens exist nowhere else, so they are stored only once they have been
    /// delivered. No lock is held until then: a pager may take its time.
    fn hand_out(
        &self,
        issued: &[Issued],
        deliver: impl Deliver,
        store: impl FnOnce(&Transaction) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        deliver(issued).map_err(|cause| self.error(Cause::Undelivered(cause)))?;
        self.change(store)
            .map_err(|error| self.error(Cause::Void(Box::new(error.cause))))
    }

    /// Deletes a student, and returns all that was known of them.
    pub fn remove(&self, id: &str) -> Result<Dossier, Error> {
        self.change(|change| {
            let dossier = dossier(change, id)?;
            change.execute("DELETE FROM student WHERE id = ?1", [id])?;
            Ok(dossier)
        })
    }
}

/// Those of `students` whom the gradebook does not have.
fn newcomers<'a>(
    database: &Connection,
    students: &'a [Student],
) -> Result<Vec<&'a Student>, Cause> {
    let mut query = database.prepare("SELECT id, name FROM student")?;
    let rows = query.query_map([], |row| {
        let (id, name): (String, String) = (row.get(0)?, row.get(1)?);
        Ok((loose_id(&id), (id, name)))
    })?;
    let mut known: HashMap<_, _> = rows.collect::<Result<_, _>>()?;
    let mut new = Vec::new();
    for student in students {
        match known.remove(&loose_id(&student.id)) {
            None => new.push(student),
            Some((old, _)) if old == student.id => {}
            Some((old, _)) => {
                return Err(Cause::SimilarId {
                    place: student.place.clone(),
                    new: student.id.clone(),
                    old,
                });
            }
        }
    }
    // Whoever is still in `known` may be on the list under another column's id.
    for (student, alias) in new
        .iter()
        .flat_map(|student| student.aliases.iter().map(move |alias| (student, alias)))
    {
        if let Some((old, name)) = known.get(&loose_id(&alias.id))
            && (alias.is_id || same_name(name, &student.name))
        {
            return Err(Cause::OtherColumn {
                place: student.place.clone(),
                new: student.id.clone(),
                old: old.clone(),
                heading: alias.heading.clone(),
            });
        }
    }
    Ok(new)
}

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
