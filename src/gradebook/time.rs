//! Moments: stored in UTC, typed and shown in local time.

use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};

const STORED: &str = "%Y-%m-%d %H:%M:%S";

/// A point in time, exact to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(Timestamp);

#[derive(Debug, thiserror::Error)]
pub enum NotAMoment {
    #[error("expected a time such as '2027-01-12 23:59', or none")]
    Malformed,
    #[error("that time does not exist, because the clocks go forward that night")]
    Skipped,
    #[error(
        "that time comes twice, because the clocks go back that night; add {0} for the first or {1} for the second"
    )]
    Repeated(Offset, Offset),
}

impl Moment {
    pub fn ago(time: std::time::Duration) -> Self {
        let then = Timestamp::now() - time;
        Self(then - SignedDuration::from_nanos(then.subsec_nanosecond().into()))
    }

    /// Reads `2027-01-12 23:59` or `12.01.2027 23:59`. The time is that of `zone`, unless
    /// it ends in an offset. A day or a minute stands for its last second.
    pub fn parse(typed: &str, zone: &TimeZone) -> Result<Self, NotAMoment> {
        let iso = in_iso_form(typed.trim()).ok_or(NotAMoment::Malformed)?;
        if let Ok(with_offset) = iso.parse() {
            return Ok(Self(with_offset));
        }
        let local = zone.to_ambiguous_timestamp(iso.parse().map_err(|_| NotAMoment::Malformed)?);
        match local.offset() {
            AmbiguousOffset::Unambiguous { .. } => {
                let timestamp = local.unambiguous().map_err(|_| NotAMoment::Malformed)?;
                Ok(Self(timestamp))
            }
            AmbiguousOffset::Gap { .. } => Err(NotAMoment::Skipped),
            AmbiguousOffset::Fold { before, after } => Err(NotAMoment::Repeated(before, after)),
        }
    }

    pub fn utc(self) -> String {
        self.0.strftime(STORED).to_string()
    }

    /// The local time comes with the zone's name, because a student may be in another zone.
    pub fn local(self) -> String {
        let local = self.0.to_zoned_datetime(TimeZone::system());
        // A deadline that was typed without seconds is shown without them.
        let format = if matches!(local.second(), 0 | 59) {
            "%Y-%m-%d %H:%M %Z"
        } else {
            "%Y-%m-%d %H:%M:%S %Z"
        };
        local.strftime(format).to_string()
    }
}

/// Rewrites what a person typed as `2027-01-12T09:15:59`.
fn in_iso_form(typed: &str) -> Option<String> {
    let (day, time) = typed.split_once([' ', 'T']).unwrap_or((typed, "23:59"));
    let german = strtime::parse("%d.%m.%Y", day).and_then(|parsed| parsed.to_date());
    let day = german.or_else(|_| day.parse::<Date>()).ok()?;
    // In "12.01.27", the year would be 27 AD.
    if !(2000..9999).contains(&day.year()) {
        return None;
    }
    let time = time.replace(' ', "");
    let (clock, offset) = time.split_at(time.find(['+', '-', 'Z', 'z']).unwrap_or(time.len()));
    let clock = match Vec::from_iter(clock.split(':'))[..] {
        [hour, minute] => format!("{hour:0>2}:{minute}:59"),
        [hour, minute, second] => format!("{hour:0>2}:{minute}:{second}"),
        _ => clock.to_owned(),
    };
    Some(format!("{day}T{clock}{offset}"))
}

impl ToSql for Moment {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.utc().to_sql(target)
    }
}

impl FromSql for Moment {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let stored = DateTime::strptime(STORED, value.as_str()?);
        stored
            .and_then(|time| TimeZone::UTC.to_timestamp(time))
            .map(Self)
            .map_err(FromSqlError::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_ulm(typed: &str) -> Result<String, String> {
        Moment::parse(
            typed,
            &TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap(),
        )
        .map(Moment::utc)
        .map_err(|cause| cause.to_string())
    }

    #[test]
    fn a_deadline_lasts_to_its_end_with_the_offset_of_its_own_day() {
        for (typed, utc) in [
            ("2027-01-12 23:59", "2027-01-12 22:59:59"),
            ("2027-01-12 23:59:00", "2027-01-12 22:59:00"),
            ("2027-07-12T23:59:30", "2027-07-12 21:59:30"),
            (" 1.7.2027 9:15", "2027-07-01 07:15:59"),
            ("2027-01-12", "2027-01-12 22:59:59"),
            ("2027-10-31 02:30 +02", "2027-10-31 00:30:59"),
            ("2027-10-31 02:30+01:00", "2027-10-31 01:30:59"),
        ] {
            assert_eq!(in_ulm(typed).as_deref(), Ok(utc));
        }
    }

    #[test]
    fn a_time_that_is_not_one_moment_is_refused() {
        for (typed, cause) in [
            ("2027-03-28 02:30", "does not exist"),
            ("2027-10-31 02:30", "add +02 for the first or +01"),
            ("2027-02-30 12:00", "expected"),
            ("12.01.27 12:00", "expected"),
            ("01/02/2027", "expected"),
            ("2027-01-12 25:00", "expected"),
        ] {
            assert!(in_ulm(typed).unwrap_err().contains(cause), "{typed}");
        }
    }
}
