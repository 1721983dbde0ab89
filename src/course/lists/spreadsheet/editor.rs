//! Changes cells of a CSV file, and leaves every other byte as it was.

use std::collections::BTreeMap;

use super::formula;
use super::row::Row;
use super::text::TextFile;

pub struct Editor<'a> {
    file: &'a TextFile,
    /// The changes by their line and column.
    changes: BTreeMap<(usize, usize), Change<'a>>,
}

struct Change<'a> {
    row: &'a Row,
    column: usize,
    text: String,
}

impl<'a> Editor<'a> {
    pub fn new(file: &'a TextFile) -> Self {
        Self {
            file,
            changes: BTreeMap::new(),
        }
    }

    pub fn file(&self) -> &'a TextFile {
        self.file
    }

    /// Gives a cell a new text, guarded against formulas, and with `?` for characters that the
    /// file's encoding lacks.
    pub fn set(&mut self, row: &'a Row, column: usize, text: &str) {
        let lacks = |character: char| !self.file.can_hold(character.encode_utf8(&mut [0; 4]));
        let text = formula::guard_in_file(&text.replace(lacks, "?"), self.file.separator);
        let change = Change { row, column, text };
        self.changes.insert((row.place.line, column), change);
    }

    /// The bytes of the changed file.
    pub fn finish(self) -> Vec<u8> {
        let all_changes = Vec::from_iter(self.changes.values());
        let old = &self.file.text;
        let mut new = String::new();
        let mut copied_up_to = 0;
        for changes in all_changes.chunk_by(|a, b| a.row.place == b.row.place) {
            let row = changes[0].row;
            let row_end = row.spans.last().expect("a row has a cell").end;
            let mut width = row.width();
            for change in changes {
                // A row may end before the cell. It then gets the separators that it lacks.
                let span = row.spans.get(change.column).cloned();
                let span = span.unwrap_or(row_end..row_end);
                new.push_str(&old[copied_up_to..span.start]);
                while width <= change.column {
                    new.push(self.file.separator);
                    width += 1;
                }
                new.push_str(&self.quoted_like(&old[span.clone()], &change.text));
                copied_up_to = span.end;
            }
        }
        new.push_str(&old[copied_up_to..]);
        self.file.encode(&new)
    }

    /// Puts `text` in quotes if it needs them, or if the cell had them before.
    fn quoted_like(&self, old_cell: &str, text: &str) -> String {
        let needs_quotes = text.contains([self.file.separator, '"', '\r', '\n']);
        if needs_quotes || old_cell.starts_with('"') {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        }
    }
}
