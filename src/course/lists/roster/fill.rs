//! Writes points and comments into a course system's own list, and changes no other byte.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::cells;
use super::columns::{IdColumn, name_columns};
use super::layout::Layout;
use super::numbers::{Maximum, decimal_separator, number};
use super::table::{Table, find_header};
use crate::course::lists::spreadsheet::{Editor, Error, Row, Spreadsheet};
use crate::gradebook::{Card, Points, loose_id};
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
}

/// A changed copy of a list, and what the tutor should know about it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub remarks: Vec<String>,
}

pub fn fill(file: impl Read, request: &FillRequest, cards: &[Card]) -> Result<Filled, Error> {
    let spreadsheet = Spreadsheet::read(file, |rows| find_header(rows, request.id_column))?;
    let editor = spreadsheet.editor()?;
    // Only a CSV file has an editor, and such a file is one worksheet.
    let table = Table::find(&spreadsheet.worksheets[0].rows, request.id_column)?;
    let class = Class::new(cards);
    let id_column = match request.id_column {
        Some(heading) => IdColumn::chosen(&table, heading)?,
        None => class.best_id_column(&table)?,
    };
    // Filling in needs no names, so unclear ones are no reason to refuse the list.
    let names = name_columns(&table).unwrap_or_default();
    let layout = Layout::new(&table, id_column, names);
    let mut filler = Filler::new(editor, &table, &layout, request)?;

    let mut ids_in_the_file = HashSet::new();
    for row in &table.rows {
        if let Some(card) = class.card_in(row, id_column) {
            table.check_width(row)?;
            let is_repeated = !ids_in_the_file.insert(&card.id);
            if is_repeated {
                filler.remark_on(row, card, "is in the file more than once");
            }
            filler.fill_row(row, card);
        } else if layout.why_skipped(row).is_none() {
            let student = layout.describe(row);
            filler.remark(format!("only in the file, on {}: {student}", row.place));
        }
    }
    for card in cards {
        if !ids_in_the_file.contains(&card.id) {
            filler.remark(format!("only in the gradebook: {}", who(card)));
        }
    }
    Ok(filler.finish(&table, id_column))
}

/// The gradebook's cards, by loose id.
struct Class<'a>(HashMap<String, &'a Card>);

impl<'a> Class<'a> {
    fn new(cards: &'a [Card]) -> Self {
        let by_id = cards.iter().map(|card| (loose_id(&card.id), card));
        Self(by_id.collect())
    }

    fn card_in(&self, row: &Row, id_column: IdColumn) -> Option<&'a Card> {
        let id = cells::known_id(id_column.text(row)).ok()?;
        self.0.get(&loose_id(&id)).copied()
    }

    /// The gradebook may have its id_column from another list than this one,
    /// so the id column is that in which most of the class is found.
    fn best_id_column(&self, table: &Table) -> Result<IdColumn, Error> {
        let unknown_rows = |&id_column: &IdColumn| {
            let rows = table.rows.iter();
            rows.filter(|row| self.card_in(row, id_column).is_none())
                .count()
        };
        let candidates = IdColumn::candidates(table).into_iter();
        let best = candidates.min_by_key(unknown_rows);
        best.ok_or_else(|| table.needs_id_column("no column holds ids"))
    }
}

/// Writes the cells, and notes whatever the tutor should check before the upload.
struct Filler<'a> {
    editor: Editor<'a>,
    tasks: &'a [Task],
    points_column: usize,
    comment_column: Option<usize>,
    decimal_separator: char,
    maximum: Maximum,
    remarks: Vec<String>,
    points_written: usize,
    comments_written: usize,
    above_maximum: usize,
}

impl<'a> Filler<'a> {
    fn new(
        editor: Editor<'a>,
        table: &Table,
        layout: &Layout,
        request: &FillRequest<'a>,
    ) -> Result<Self, Error> {
        let writable_column = |heading| {
            let column = table.column(heading)?;
            layout.check_writable(table, column).map(|()| column)
        };
        let points_column = writable_column(request.points_column)?;
        let comment_column = request.comment_column.map(writable_column).transpose()?;
        if comment_column == Some(points_column) {
            let cause = "the points and the comments need a column each";
            return Err(Error::in_row(table.header, cause));
        }
        Ok(Self {
            decimal_separator: decimal_separator(table, points_column, editor.file().separator),
            maximum: Maximum::find(table, points_column),
            editor,
            tasks: request.tasks,
            points_column,
            comment_column,
            remarks: Vec::new(),
            points_written: 0,
            comments_written: 0,
            above_maximum: 0,
        })
    }

    fn fill_row(&mut self, row: &'a Row, card: &Card) {
        let old = row.cell(self.points_column);
        let is_excused = old.eq_ignore_ascii_case(EXCUSED);
        let Some(points) = card.sum(self.tasks) else {
            // The list may still hold a grade that the tutor has taken back.
            if !old.is_empty() && !is_excused {
                let note = format!("has no points in the gradebook, so {} stays", quote(old));
                self.remark_on(row, card, &note);
            }
            return;
        };
        if is_excused {
            let note = format!("is excused, so {EXCUSED} stays in place of {points} points");
            return self.remark_on(row, card, &note);
        }
        self.write_points(row, card, points);
        if let Some(column) = self.comment_column
            && let Some(comments) = comments(card, self.tasks)
        {
            self.write_comments(row, card, column, &comments);
        }
    }

    fn write_points(&mut self, row: &'a Row, card: &Card, points: Points) {
        let old = row.cell(self.points_column);
        let new = points.with_separator(self.decimal_separator);
        if !old.is_empty() && number(old) != Some(points.into()) {
            self.remark_on(row, card, &format!("changes from {} to {new}", quote(old)));
        }
        if let Some(maximum) = self.maximum.of(row)
            && f64::from(points) > maximum
        {
            let note = format!("gets {new}, which is above the list's maximum of {maximum}");
            self.remark_on(row, card, &note);
            self.above_maximum += 1;
        }
        self.editor.set(row, self.points_column, &new);
        self.points_written += 1;
    }

    fn write_comments(&mut self, row: &'a Row, card: &Card, column: usize, comments: &str) {
        if !self.editor.file().can_hold(comments) {
            let note =
                "has a comment with characters that the file's encoding lacks; each is now ?";
            self.remark_on(row, card, note);
        }
        let old = row.cell(column);
        let new = self.editor.set(row, column, comments);
        if !old.is_empty() && old != new {
            let note = format!("gets a new comment in place of {}", quote(old));
            self.remark_on(row, card, &note);
        }
        self.comments_written += 1;
    }

    fn remark_on(&mut self, row: &Row, card: &Card, note: &str) {
        self.remark(format!("{}: {} {note}", row.place, who(card)));
    }

    fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    fn finish(mut self, table: &Table, id_column: IdColumn) -> Filled {
        let comments = self.comment_column.map_or(String::new(), |column| {
            format!(
                " and {} of {}",
                self.comments_written,
                table.heading(column)
            )
        });
        self.remark(format!(
            "filled in {} cells of {}{comments}, by the ids in {}",
            self.points_written,
            table.heading(self.points_column),
            table.heading(id_column.index)
        ));
        if self.above_maximum > 0 {
            self.remark(format!(
                "values above the list's maximum: {}. Moodle skips such rows without a word; --task chooses the tasks that are added up",
                self.above_maximum
            ));
        }
        Filled {
            bytes: self.editor.finish(),
            remarks: self.remarks,
        }
    }
}

/// The comments on `tasks` in one line. If there are several tasks, each comment names its own.
fn comments(card: &Card, tasks: &[Task]) -> Option<String> {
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

fn who(card: &Card) -> String {
    format!("{} ({})", card.id, card.name)
}
