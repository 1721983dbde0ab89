//! Reads the values that a tutor types as arguments.

use jiff::tz::TimeZone;

use crate::cli::Error;
use crate::course::lists::export::Format;
use crate::dialogue::input::{self, Word};
use crate::gradebook::{Comment, Moment, Points, Update};
use crate::strings::quote;

/// In place of a grade or a deadline, this word takes it back.
const NONE: Word = &["none", "keine", "-"];

pub fn is_none(typed: &str) -> bool {
    input::is(typed, NONE)
}

/// The format that the flag `--excel` chooses.
pub fn format(excel: bool) -> Format {
    if excel {
        Format::GermanExcel
    } else {
        Format::Plain
    }
}

pub fn points(typed: &str) -> Result<Points, Error> {
    typed
        .parse()
        .map_err(|cause| Error::Usage(format!("{}: {cause}", quote(typed))))
}

pub fn comment(typed: Option<&str>) -> Result<Update<Comment>, Error> {
    match typed {
        Some(typed) => Comment::parse(typed)
            .map(Update::Set)
            .map_err(|cause| Error::Usage(cause.to_string())),
        None => Ok(Update::Keep),
    }
}

pub fn deadline(typed: &str) -> Result<Option<Moment>, Error> {
    if is_none(typed) {
        return Ok(None);
    }
    let moment = Moment::parse(typed, &time_zone()?)
        .map_err(|cause| Error::Usage(format!("--deadline {}: {cause}", quote(typed))))?;
    Ok(Some(moment))
}

/// Like the C library, this takes a machine without any time zone to be on UTC.
fn time_zone() -> Result<TimeZone, Error> {
    match TimeZone::try_system() {
        Ok(zone) => Ok(zone),
        Err(cause) if std::env::var_os("TZ").is_some() => Err(Error::Usage(format!("TZ: {cause}"))),
        Err(_) => Ok(TimeZone::UTC),
    }
}
