//! What can be wrong with a row of `grades.csv`.

use std::str::FromStr;

use crate::course::lists::spreadsheet::{Error, Place};
use crate::gradebook::Points;
use crate::tasks::Task;

#[derive(Debug, thiserror::Error)]
pub enum GradesFault {
    #[error("neither here nor further down is a header row with the columns id, task and points")]
    NoHeader,
    #[error(
        "the file is split partly at commas and partly at semicolons; open the original with the comma as its separator"
    )]
    SplitTwice,
    #[error("the comment is just 5; if {0},5 points are meant, write {0}.5")]
    SplitPoints(String),
    #[error("the points {0} were turned into a date; type them again with a comma, as in 2,5")]
    Date(String),
    #[error("the points are {0}; {1}")]
    NoNumber(String, <Points as FromStr>::Err),
    #[error("the row has points but no task; if it is a sum, delete it")]
    NoTask,
    #[error("{id} has another grade for {task} on {first}")]
    Contradiction {
        id: String,
        task: Task,
        first: Place,
    },
}

impl GradesFault {
    pub fn at(self, place: &Place) -> Error {
        Error::At(place.clone(), self.into())
    }
}
