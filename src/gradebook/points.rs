//! The sheets' tasks, and what each student has earned.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::iter::Sum;
use std::str::FromStr;

use rusqlite::{Connection, params};

use super::students::name_of;
use super::{Cause, Error, Gradebook, Moment};
use crate::dialogue::input::Word;

pub const BITS_PROGRAM: Word = &["bits-programm", "bits-program"];
pub const COINS_PROGRAM: Word = &["muenzen-programm", "coins-program"];
/// The gradebook stores the first name of each. The fallback earns the strategy's points.
pub const TASKS: [Word; 4] = [
    BITS_PROGRAM,
    &["bits", "bits", "bits-ersatz", "bits-fallback"],
    &["donau", "danube"],
    COINS_PROGRAM,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points {
    halves: u32,
}

impl Points {
    pub fn with_mark(self, decimal_mark: char) -> String {
        match self.halves % 2 {
            0 => (self.halves / 2).to_string(),
            _ => format!("{}{decimal_mark}5", self.halves / 2),
        }
    }
}

impl Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.with_mark('.'))
    }
}

impl FromStr for Points {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (whole, fraction) = typed
            .trim()
            .split_once(['.', ','])
            .unwrap_or((typed.trim(), ""));
        // Three places would be a thousands separator.
        let half = ["", "0", "00", "5", "50"]
            .iter()
            .position(|known| *known == fraction)
            .map(|at| u32::from(at >= 3));
        let whole = if whole.is_empty() && half == Some(1) {
            Some(0)
        } else {
            whole.parse::<u16>().ok()
        };
        let halves = whole
            .zip(half)
            .map(|(whole, half)| 2 * u32::from(whole) + half);
        halves
            .map(|halves| Self { halves })
            .ok_or("expected whole or half points, such as 3, 2.5 or 2,5")
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self {
            halves: points.map(|points| points.halves).sum(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Task {
    pub names: Word,
    pub points: Points,
    pub deadline: Option<Moment>,
}

/// How one student stands in one task.
#[derive(Clone, Copy)]
pub struct Mark {
    pub task: Task,
    /// The tutor's own, which outranks an exam.
    pub grade: Option<Points>,
    pub first_pass: Option<Moment>,
}

impl Mark {
    /// WorkResult out each time, so that it follows the task's deadline and points.
    pub fn points(&self) -> Option<Points> {
        let earned = if self.is_late() {
            Points::default()
        } else {
            self.task.points
        };
        self.grade.or(self.first_pass.map(|_| earned))
    }

    pub fn is_late(&self) -> bool {
        self.first_pass
            .zip(self.task.deadline)
            .is_some_and(|(pass, deadline)| pass > deadline)
    }
}

pub struct Card {
    pub id: String,
    pub name: String,
    /// In the order of [`TASKS`].
    pub marks: Vec<Mark>,
}

impl Card {
    /// `None` without any grade or pass.
    pub fn total(&self) -> Option<Points> {
        let points: Vec<Points> = self.marks.iter().filter_map(Mark::points).collect();
        (!points.is_empty()).then(|| points.into_iter().sum())
    }
}

impl Gradebook {
    pub fn tasks(&self) -> Result<Vec<Task>, Error> {
        self.with(|database| Ok(tasks(database)?))
    }

    /// Changes what is given, and returns the task as it is then.
    pub fn set_task(
        &self,
        names: Word,
        points: Option<Points>,
        deadline: Option<Option<Moment>>,
    ) -> Result<Task, Error> {
        self.create()?;
        self.change(|change| {
            let old = task(change, names)?;
            let new = Task {
                names,
                points: points.unwrap_or(old.points),
                deadline: deadline.unwrap_or(old.deadline),
            };
            let mut above = change
                .prepare("SELECT student, halves FROM grade WHERE task = ?1 AND halves > ?2")?;
            if let Some(row) = above.query(params![names[0], new.points.halves])?.next()? {
                return Err(Cause::GradeAbove {
                    id: row.get(0)?,
                    grade: Points {
                        halves: row.get(1)?,
                    },
                });
            }
            let update = "UPDATE task SET halves = ?2, deadline = ?3 WHERE name = ?1";
            change.execute(update, params![names[0], new.points.halves, new.deadline])?;
            Ok(new)
        })
    }

    /// Sets the tutor's grade, or with `None` takes it back. Returns the student's card before that.
    pub fn grade(&self, id: &str, names: Word, grade: Option<Points>) -> Result<Card, Error> {
        self.change(|change| {
            let (before, most) = (card(change, id)?, task(change, names)?.points);
            match grade {
                Some(points) if points > most => {
                    return Err(Cause::TooManyPoints {
                        task: names[0],
                        most,
                    });
                }
                Some(Points { halves }) => change.execute(
                    "REPLACE INTO grade VALUES (?1, ?2, ?3)",
                    params![id, names[0], halves],
                )?,
                None => change.execute(
                    "DELETE FROM grade WHERE student = ?1 AND task = ?2",
                    [id, names[0]],
                )?,
            };
            Ok(before)
        })
    }

    /// Every student's, by id.
    pub fn cards(&self) -> Result<Vec<Card>, Error> {
        self.with(|database| Ok(cards(&*database.transaction()?, None)?))
    }

    pub fn card(&self, id: &str) -> Result<Card, Error> {
        self.with(|database| card(&*database.transaction()?, id))
    }
}

fn task(database: &Connection, names: Word) -> rusqlite::Result<Task> {
    database.query_row(
        "SELECT halves, deadline FROM task WHERE name = ?1",
        [names[0]],
        |row| {
            Ok(Task {
                names,
                points: Points {
                    halves: row.get(0)?,
                },
                deadline: row.get(1)?,
            })
        },
    )
}

fn tasks(database: &Connection) -> rusqlite::Result<Vec<Task>> {
    TASKS
        .into_iter()
        .map(|names| task(database, names))
        .collect()
}

pub fn card(database: &Connection, id: &str) -> Result<Card, Cause> {
    name_of(database, id)?;
    Ok(cards(database, Some(id))?.remove(0))
}

fn cards(database: &Connection, only: Option<&str>) -> rusqlite::Result<Vec<Card>> {
    // A condition that also allowed all would keep SQLite from its index.
    let condition = if only.is_some() {
        "id = ?2"
    } else {
        "?2 IS NULL"
    };
    let mut query = database.prepare(&format!(
        "SELECT id, name, halves, first_pass FROM student
         LEFT JOIN grade ON grade.student = id AND task = ?1
         LEFT JOIN result ON result.student = id AND exam = ?1 WHERE {condition}"
    ))?;
    let mut cards = BTreeMap::new();
    for task in tasks(database)? {
        let mut rows = query.query(params![task.names[0], only])?;
        while let Some(row) = rows.next()? {
            let (id, name): (String, _) = (row.get(0)?, row.get(1)?);
            let card = cards.entry(id.clone()).or_insert(Card {
                id,
                name,
                marks: Vec::new(),
            });
            let grade = row
                .get::<_, Option<u32>>(2)?
                .map(|halves| Points { halves });
            card.marks.push(Mark {
                task,
                grade,
                first_pass: row.get(3)?,
            });
        }
    }
    Ok(cards.into_values().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_come_in_halves_with_either_mark() {
        let read = |typed: &str| typed.parse::<Points>().map(|points| points.to_string());
        assert_eq!(
            ["3", "3,0", "2,5", "2.50", ".5"].map(|typed| read(typed).unwrap()),
            ["3", "3", "2.5", "2.5", "0.5"]
        );
        for typed in ["", ",", "-1", "2.25", "1.000", "2,5,", "1e1", "NaN"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
