//! Adds students to the gradebook, and issues their tokens.

use std::collections::HashMap;
use std::io;

use rusqlite::{Connection, params};

use super::error::{Cause, Error};
use super::identity::{loose_id, same_name};
use super::store::Gradebook;
use super::students::{Member, class, name_of};
use super::token::Issued;

/// A function that passes new tokens on to the tutor.
pub type Deliver<'a> = &'a mut dyn FnMut(&[Issued]) -> io::Result<()>;

/// A student on a class list, who may be in the gradebook already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Applicant<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub aliases: &'a [Alias],
}

/// Another cell of a student's row, which an earlier import may have taken for the id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub id: String,
    pub heading: String,
    /// Whether the heading is that of an id. A running number may equal an id by chance.
    pub is_id: bool,
}

impl Gradebook {
    /// Adds the students who are new, and returns how many they are.
    pub fn import(&self, students: &[Applicant], deliver: Deliver) -> Result<usize, Error> {
        self.create()?;
        let new = self.read(|database| newcomers(database, students))?;
        let issued: Vec<Issued> = new
            .iter()
            .map(|student| Issued::to(student.id, student.name))
            .collect();
        self.deliver_and_store(&issued, deliver, |database| {
            if newcomers(database, students)? != new {
                return Err(Cause::Overtaken);
            }
            let mut insert = database.prepare("INSERT INTO student VALUES (?1, ?2, ?3)")?;
            for Issued { id, name, token } in &issued {
                insert.execute(params![id, name, token.hash()])?;
            }
            Ok(())
        })?;
        Ok(issued.len())
    }

    /// Replaces the token of the student with this id, or else everyone's.
    pub fn reissue(&self, id: Option<&str>, deliver: Deliver) -> Result<(), Error> {
        let issued = self.read(|database| match id {
            Some(id) => Ok(vec![Issued::to(id, &name_of(database, id)?)]),
            None => {
                let issue = |member: &Member| Issued::to(&member.id, &member.name);
                Ok(class(database)?.iter().map(issue).collect())
            }
        })?;
        self.deliver_and_store(&issued, deliver, |database| {
            let mut update =
                database.prepare("UPDATE student SET token_hash = ?2 WHERE id = ?1")?;
            for Issued { id, token, .. } in &issued {
                let updated_rows = update.execute(params![id, token.hash()])?;
                if updated_rows == 0 {
                    return Err(Cause::Overtaken);
                }
            }
            Ok(())
        })
    }

    /// The gradebook keeps only hashes, so it stores tokens only once the tutor has them.
    /// It holds no lock until then, because a pager may take its time.
    fn deliver_and_store(
        &self,
        issued: &[Issued],
        deliver: Deliver,
        store: impl FnOnce(&Connection) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        deliver(issued).map_err(|cause| self.error(Cause::Undelivered(cause)))?;
        self.change(store).map_err(|error| match error.cause {
            Cause::Unsynced => error,
            cause => self.error(Cause::Void(Box::new(cause))),
        })
    }
}

/// Those of `students` whom the gradebook does not have, under this id or another.
fn newcomers<'a>(
    database: &Connection,
    students: &[Applicant<'a>],
) -> Result<Vec<Applicant<'a>>, Cause> {
    let mut not_on_the_list: HashMap<String, Member> = class(database)?
        .into_iter()
        .map(|member| (loose_id(&member.id), member))
        .collect();
    let mut new = Vec::new();
    for (index, &student) in students.iter().enumerate() {
        match not_on_the_list.remove(&loose_id(student.id)) {
            None => new.push((index, student)),
            Some(member) if member.id == student.id => {}
            Some(member) => {
                let cause = Cause::SimilarId {
                    new: student.id.to_owned(),
                    old: member.id,
                };
                return Err(cause.in_row(index));
            }
        }
    }
    for &(index, student) in &new {
        check_aliases(student, &not_on_the_list).map_err(|cause| cause.in_row(index))?;
    }
    Ok(new.into_iter().map(|(_, student)| student).collect())
}

/// Refuses a student who is one of the `members`, with an id from another column of the list.
fn check_aliases(student: Applicant, members: &HashMap<String, Member>) -> Result<(), Cause> {
    for alias in student.aliases {
        if let Some(member) = members.get(&loose_id(&alias.id))
            && (alias.is_id || same_name(&member.name, student.name))
        {
            return Err(Cause::OtherColumn {
                new: student.id.to_owned(),
                old: member.id.clone(),
                heading: alias.heading.clone(),
            });
        }
    }
    Ok(())
}
