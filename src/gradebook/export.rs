//! The gradebook as CSV.

use std::io::{self, Write};
use std::iter::once;

use csv::{Terminator, WriterBuilder};

use super::spreadsheet::formula;
use super::{Card, Issued, Moment, Standing, TASKS, Task};

/// Writes plain CSV in which no cell can run as a formula.
pub fn write_csv(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    out: impl Write,
) -> io::Result<()> {
    let guard = |row: Vec<String>| row.iter().map(|cell| formula::guard(cell)).collect();
    Format::default().write(&header.join(","), rows.into_iter().map(guard), out)
}

/// Plain CSV, or for a German Excel: that splits at semicolons, takes a decimal
/// comma, and reads UTF-8 only behind a byte order mark.
#[derive(Clone, Copy, Default)]
pub struct Format {
    pub excel: bool,
}

impl Format {
    pub fn tokens(self, issued: &[Issued], out: impl Write) -> io::Result<()> {
        let rows = issued
            .iter()
            .map(|Issued { id, name, token }| self.row(id, name, [token.reveal().to_owned()]));
        self.write("id,name,token", rows, out)
    }

    /// From ids, names and the fingerprints of their tokens.
    pub fn class(self, students: &[[String; 3]], out: impl Write) -> io::Result<()> {
        let rows = students
            .iter()
            .map(|[id, name, fingerprint]| self.row(id, name, [fingerprint.clone()]));
        self.write("id,name,token_fingerprint", rows, out)
    }

    pub fn results(self, standings: &[Standing], out: impl Write) -> io::Result<()> {
        let rows = standings.iter().map(|standing| {
            let status = match (standing.first_pass, standing.attempts) {
                (Some(_), _) => "passed",
                (None, 0) => "untried",
                (None, _) => "failed",
            };
            let times = [standing.first_pass, standing.last_attempt]
                .map(|time| time.map(Moment::utc).unwrap_or_default());
            let cells = [
                standing.exam.clone(),
                status.into(),
                standing.attempts.to_string(),
            ];
            self.row(
                &standing.id,
                &standing.name,
                cells.into_iter().chain(best(standing)).chain(times),
            )
        });
        self.write(
            "id,name,exam,status,attempts,best_total,best_maximum,first_pass_utc,last_attempt_utc",
            rows,
            out,
        )
    }

    pub fn same_trees(self, groups: &[Vec<Standing>], out: impl Write) -> io::Result<()> {
        let members = (1_usize..)
            .zip(groups)
            .flat_map(|(number, group)| group.iter().map(move |member| (number, member)));
        let rows = members.map(|(number, member)| {
            self.row(
                &member.id,
                &member.name,
                once(number.to_string()).chain(best(member)),
            )
        });
        self.write("id,name,group,total,maximum", rows, out)
    }

    pub fn points(self, cards: &[Card], out: impl Write) -> io::Result<()> {
        let mark = if self.excel { ',' } else { '.' };
        let rows = cards.iter().map(|card| {
            let points = card
                .marks
                .iter()
                .map(|mark| mark.points())
                .chain([Some(card.total().unwrap_or_default())]);
            self.row(
                &card.id,
                &card.name,
                points.map(|points| {
                    points
                        .map(|points| points.with_mark(mark))
                        .unwrap_or_default()
                }),
            )
        });
        self.write(
            &format!("id,name,{},total", TASKS.map(|names| names[0]).join(",")),
            rows,
            out,
        )
    }

    pub fn tasks(self, tasks: &[Task], out: impl Write) -> io::Result<()> {
        let rows = tasks.iter().map(|task| {
            vec![
                task.names[0].into(),
                task.points.to_string(),
                task.deadline.map(Moment::local).unwrap_or_default(),
            ]
        });
        write_csv(&["task", "points", "deadline"], rows, out)
    }

    fn row(self, id: &str, name: &str, rest: impl IntoIterator<Item = String>) -> Vec<String> {
        let id = if self.excel {
            excel_id(id)
        } else {
            id.to_owned()
        };
        [id, formula::guard(name)].into_iter().chain(rest).collect()
    }

    fn write(
        self,
        header: &str,
        rows: impl Iterator<Item = Vec<String>>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let mut format = WriterBuilder::new();
        if self.excel {
            format.delimiter(b';').terminator(Terminator::CRLF);
            out.write_all("\u{feff}".as_bytes())?;
        }
        // Through a buffer, because the csv crate would hide the kind of an I/O error.
        let mut table = format.from_writer(Vec::new());
        table.write_record(header.split(','))?;
        for row in rows {
            table.write_record(row)?;
        }
        out.write_all(&table.into_inner().map_err(io::Error::other)?)?;
        out.flush()
    }
}

fn best(standing: &Standing) -> [String; 2] {
    standing
        .best
        .map(|best| [best.total, best.maximum].map(|figure| figure.to_string()))
        .unwrap_or_default()
}

/// Excel would turn `0100001` into 100001, and `12-3` or `mar01` into a date. Ids
/// hold no quotes, so this formula is always just the text.
fn excel_id(id: &str) -> String {
    const MONTHS: &str = "january february march maerz mrz april mai may juni june juli july august september oktober october november dezember december";
    let lower = id.to_ascii_lowercase();
    let (word, rest) = lower.split_at(
        lower
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(id.len()),
    );
    let is_changed = match word {
        "" => id
            .parse::<u32>()
            .map_or(true, |number| number.to_string() != id),
        "true" | "false" | "wahr" | "falsch" => rest.is_empty(),
        _ => {
            let is_month =
                word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
            is_month && !rest.is_empty() && !rest.contains(|c: char| c.is_ascii_alphabetic())
        }
    };
    if is_changed {
        format!("=\"{id}\"")
    } else {
        id.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excel_gets_a_formula_only_for_an_id_that_it_would_change() {
        for id in ["100001", "ab01", "markus1", "mai", "jan01@example.org"] {
            assert_eq!(excel_id(id), id);
        }
        for id in [
            "0100001",
            "1e5",
            "123456789012",
            "mar01",
            "SEPT2",
            "dez-24",
            "True",
        ] {
            assert_eq!(excel_id(id), format!("=\"{id}\""));
        }
    }
}
