//! Writes points and comments into the rows of a list, and notes what the tutor should check.

use super::columns::IdColumn;
use super::fault::RowFault;
use super::layout::Layout;
use super::moodle::{self, GradingWorksheet};
use super::numbers::{Maximum, decimal_separator, number};
use super::table::Table;
use crate::course::lists::spreadsheet::{Editor, Error, Row, formula};
use crate::gradebook::{Card, FilledSums, Points};
use crate::strings::{join, quote};
use crate::tasks::Task;

/// Canvas writes this in place of the points of a student who is excused.
const EXCUSED: &str = "EX";

/// What to fill in, and under which headings.
pub struct FillRequest<'a> {
    pub tasks: &'a [Task],
    pub points_column: &'a str,
    pub comment_column: Option<&'a str>,
    pub id_column: Option<&'a str>,
    /// What earlier runs have filled in for these tasks.
    pub earlier_sums: &'a FilledSums,
}

/// A changed copy of a list, and what the tutor should know about it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub remarks: Vec<String>,
}

pub struct Filler<'a> {
    editor: Editor<'a>,
    request: &'a FillRequest<'a>,
    points_column: usize,
    comment_column: Option<usize>,
    decimal_separator: char,
    maximum: Maximum,
    moodle: Option<GradingWorksheet>,
    remarks: Vec<String>,
    sums_written: FilledSums,
    comments_written: usize,
}

impl<'a> Filler<'a> {
    pub fn new(
        mut editor: Editor<'a>,
        table: &Table<'a>,
        layout: &Layout,
        request: &'a FillRequest<'a>,
    ) -> Result<Self, Error> {
        let writable_column = |heading| {
            let column = table.column(heading)?;
            layout.check_writable(table, column).map(|()| column)
        };
        let points_column = writable_column(request.points_column)?;
        let comment_column = request.comment_column.map(writable_column).transpose()?;
        if comment_column == Some(points_column) {
            return Err(Error::in_row(table.header, RowFault::OneColumnForBoth));
        }
        let moodle = GradingWorksheet::find(table);
        if let Some(moodle) = moodle {
            for row in &table.rows {
                moodle.keep_comment_as_text(row, &mut editor);
            }
        }
        Ok(Self {
            decimal_separator: decimal_separator(table, points_column, editor.file().separator),
            maximum: Maximum::find(table, points_column),
            moodle,
            editor,
            request,
            points_column,
            comment_column,
            remarks: Vec::new(),
            sums_written: FilledSums::new(),
            comments_written: 0,
        })
    }

    pub fn fill_row(&mut self, row: &'a Row, card: &Card) -> Result<(), Error> {
        let old = row.cell(self.points_column);
        let is_excused = old.eq_ignore_ascii_case(EXCUSED);
        let Some(points) = card.sum(self.request.tasks) else {
            // The list may still hold a grade that the tutor has taken back.
            if !old.is_empty() && !is_excused {
                let note = format!("has no points in the gradebook, so {} stays", quote(old));
                self.remark_on(row, card, &note);
            }
            return Ok(());
        };
        if is_excused {
            let note = format!("is excused, so {EXCUSED} stays in place of {points} points");
            self.remark_on(row, card, &note);
        } else if self.would_replace_a_decision(old, card, points) {
            let note = format!(
                "keeps {}, which spield did not write, in place of the suggested {points}; `spield grade` overrules it",
                quote(old)
            );
            self.remark_on(row, card, &note);
        } else {
            self.write_points(row, card, points)?;
            self.write_comments(row, card);
        }
        Ok(())
    }

    /// A value that the gradebook never gave out was entered in the course system, by the tutor.
    fn would_replace_a_decision(&self, old: &str, card: &Card, points: Points) -> bool {
        let is_ours = old.parse().is_ok_and(|old: Points| {
            old == points || self.request.earlier_sums.contains(&(card.id.clone(), old))
        });
        !old.is_empty() && !is_ours && card.is_only_suggested(self.request.tasks)
    }

    fn write_points(&mut self, row: &'a Row, card: &Card, points: Points) -> Result<(), Error> {
        let old = row.cell(self.points_column);
        let new = points.with_separator(self.decimal_separator);
        if !old.is_empty() && number(old) != Some(points.into()) {
            self.remark_on(row, card, &format!("changes from {} to {new}", quote(old)));
        }
        if let Some(maximum) = self.maximum.of(row)
            && f64::from(points) > maximum
        {
            if self.moodle.is_some() {
                let fault = RowFault::AboveMaximum {
                    student: who(card),
                    points: new,
                    maximum,
                };
                return Err(Error::in_row(row, fault));
            }
            // Canvas takes such a value as extra credit.
            let note = format!("gets {new}, which is above the list's maximum of {maximum}");
            self.remark_on(row, card, &note);
        }
        if let Some(moodle) = self.moodle {
            moodle.make_date_readable(row, &mut self.editor);
            if moodle.is_locked(row) {
                self.remark_on(
                    row,
                    card,
                    "has a locked grade, which Moodle will not change",
                );
            }
        }
        self.editor.set(row, self.points_column, &new);
        self.sums_written.insert((card.id.clone(), points));
        Ok(())
    }

    fn write_comments(&mut self, row: &'a Row, card: &Card) {
        let (Some(column), Some(mut text)) = (self.comment_column, self.comments(card)) else {
            return;
        };
        let old = match self.moodle {
            Some(_) => moodle::text(row.cell(column)),
            None => formula::unguard(row.cell(column)),
        };
        if !old.is_empty() && old != text {
            let note = if self.would_only_repeat_a_suggestion(row, card) {
                text.clone_from(&old);
                "keeps the comment"
            } else {
                "gets a new comment in place of"
            };
            self.remark_on(row, card, &format!("{note} {}", quote(&old)));
        }
        if !self.editor.file().can_hold(&text) {
            let note =
                "has a comment with characters that the file's encoding lacks; each is now ?";
            self.remark_on(row, card, note);
        }
        if self.moodle.is_some() {
            text = moodle::html(&text);
        }
        self.editor.set(row, column, &text);
        self.comments_written += 1;
    }

    /// If the list has the suggested points already, another comment beside them is the tutor's.
    fn would_only_repeat_a_suggestion(&self, row: &Row, card: &Card) -> bool {
        let tasks = self.request.tasks;
        card.is_only_suggested(tasks)
            && row.cell(self.points_column).parse().ok() == card.sum(tasks)
    }

    /// The comments in one line. If there are several tasks, each comment names its own.
    fn comments(&self, card: &Card) -> Option<String> {
        let tasks = self.request.tasks;
        let mut comments = Vec::new();
        for &task in tasks {
            match card.mark(task).comment() {
                None => {}
                Some(comment) if tasks.len() == 1 => comments.push(comment.to_string()),
                Some(comment) => comments.push(format!("{task}: {comment}")),
            }
        }
        (!comments.is_empty()).then(|| join(comments, " / "))
    }

    pub fn remark_on(&mut self, row: &Row, card: &Card, note: &str) {
        self.remark(format!("{}: {} {note}", row.place, who(card)));
    }

    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    pub fn finish(mut self, table: &Table, id_column: IdColumn) -> (Filled, FilledSums) {
        let comments = self.comment_column.map_or(String::new(), |column| {
            format!(
                " and {} of {}",
                self.comments_written,
                table.heading(column)
            )
        });
        self.remark(format!(
            "filled in {} cells of {}{comments}, by the ids in {}",
            self.sums_written.len(),
            table.heading(self.points_column),
            table.heading(id_column.index)
        ));
        let filled = Filled {
            bytes: self.editor.finish(),
            remarks: self.remarks,
        };
        (filled, self.sums_written)
    }
}

pub fn who(card: &Card) -> String {
    format!("{} ({})", card.id, card.name)
}
