//! What can be wrong with one row of a class list. A heading or a value is held with its quotes.

use super::cells::{LONGEST_ID, LONGEST_NAME};
use crate::course::lists::spreadsheet::Place;

#[derive(Debug, thiserror::Error)]
pub enum RowFault {
    #[error("there is no column {0}")]
    NoColumn(String),
    #[error(
        "neither here nor further down is a header row with an id column (id, Matrikelnummer) and a name column (Name, or Vorname and Nachname)"
    )]
    NoHeader,
    #[error("several columns are called {0}; rename one")]
    SameHeading(String),
    #[error("no column holds a matriculation number, a login or an e-mail address")]
    NoIdColumn,
    #[error("both {0} and {1} could be the id")]
    TwoIdColumns(String, String),
    #[error("both {0} and {1} could be the same name; rename one")]
    TwoNameColumns(String, String),
    #[error("the names are unclear; use one column Name, or the two columns Vorname and Nachname")]
    UnclearNames,
    #[error("{fault}; the columns are {headings}")]
    AmongColumns { fault: Box<Self>, headings: String },
    #[error("{0}, and --id-column chooses one")]
    NeedsIdColumn(Box<Self>),
    #[error("{0} holds the ids or the names")]
    NotWritable(String),
    #[error("the points and the comments need a column each")]
    OneColumnForBoth,

    #[error("it has more cells than the header; a text with a separator in it needs quotes")]
    TooWide,
    #[error("the id is missing")]
    NoId,
    #[error(
        "the id {0} was turned into a date; format that column as text, and enter the id again"
    )]
    IdIsADate(String),
    #[error("the id {0} was formatted as a number; format that column as text")]
    IdIsFormatted(String),
    #[error(
        "{0} is not an id: an e-mail address, or letters and digits with - _ . @ / + ' between them, up to {LONGEST_ID} bytes"
    )]
    NotAnId(String),
    #[error("the id {0} is already on {1}")]
    RepeatedId(String, Place),
    #[error("the name {0} holds a line break or a control character")]
    UnprintableName(String),
    #[error("the name is longer than {LONGEST_NAME} characters")]
    LongName,
    #[error(
        "{student} would get {points}, which is above the list's maximum of {maximum}, and Moodle skips such a row without a word; --task chooses the sheet or the tasks that are added up"
    )]
    AboveMaximum {
        student: String,
        points: String,
        maximum: f64,
    },
}
