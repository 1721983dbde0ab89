//! What a tutor or a check says about a grade.

use std::fmt::{self, Display};

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use unicode_normalization::UnicodeNormalization;

use crate::strings::is_unprintable;

const LONGEST: usize = 1000;

/// One line of text. It may quote a student's program, so it holds nothing that a terminal obeys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment(String);

#[derive(Debug, thiserror::Error)]
#[error("the comment has {0} characters, and at most {LONGEST} are allowed")]
pub struct CommentTooLong(usize);

impl Comment {
    /// Makes one printable line of `typed`. Blank text is no comment.
    pub fn parse(typed: &str) -> Result<Option<Self>, CommentTooLong> {
        let one_line = typed.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
        let without_colours = strip_ansi_escapes::strip_str(one_line);
        let printable = without_colours.trim().replace(is_unprintable, "?");
        let line: String = printable.nfc().collect();
        match line.chars().count() {
            0 => Ok(None),
            1..=LONGEST => Ok(Some(Self(line))),
            length => Err(CommentTooLong(length)),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for Comment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl ToSql for Comment {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(target)
    }
}

impl FromSql for Comment {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        String::column_result(value).map(Self)
    }
}
